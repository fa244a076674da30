//! A card's three layers, auras, and abilities that adapt to their host.

use crate::stage::*;
use manasolve::duel::{DECK, DISCARD, HAND, LANES, WORKS};

#[test]
fn a_card_that_leaves_play_is_its_original_again_and_a_spawned_one_is_printed() {
    let cards =
        doing("Pump", r#"Give("unit", {"attack": 5}, Always), Damage("unit", 1), Copy("friendly unit")"#)
            + &doing("Recall", r#"Move("friendly unit", Hand)"#);
    let mods =
        r#"(name: "Drill", changes: [(on: "unit", stats: {"attack": 1}, abilities: [Keyword("flying")])])"#;
    let mut stage = with_mods(&cards, mods, "lane: Ox; hand: Pump, Recall; mod: Drill", "lane: Ox");
    assert_eq!(
        [ME, YOU].map(|player| (stage.body(player, "Ox"), stage.stat(player, "Ox", "flying"))),
        [((3, 5), 1), ((2, 5), 0)]
    );
    stage.act("Play Pump");
    let (scene, attack) = (stage.scene(), manasolve::duel::VOCABULARY.stat("attack"));
    let units = scene.layout().slots(LANES.of(ME)) & scene.table().occupied();
    assert_eq!(
        units.map(|slot| (scene.stat(slot, attack), scene.health_left(slot))).collect::<Vec<_>>(),
        [(8, 4), (2, 5)]
    );
    assert_eq!(stage.act("Play Recall").names(ME, HAND), ["Ox"]);
    assert_eq!(stage.act("Play Ox > lane 1").body(ME, "Ox"), (3, 5));
}

#[test]
fn a_mods_extra_cards_take_no_place_in_the_deck_and_vanish() {
    let mut stage = with_mods("", r#"(name: "Guard", start: ["Ox", "Wall"])"#, "hand: Slay; mod: Guard", "");
    assert_eq!(
        (stage.names(ME, LANES), stage.names(ME, WORKS), stage.names(ME, DECK).len()),
        (vec!["Ox"], vec!["Wall"], 3)
    );
    assert_eq!(stage.act("Play Slay").names(ME, DISCARD), ["Slay"]);
}

#[test]
fn auras_are_always_current() {
    let cards = unit("Shade", r#"Aura(on: This, stats: {"attack": Count("friendly black source")})"#)
        + &unit(
            "Captain",
            r#"Aura(on: "neighboring unit", stats: {"health": 2}), Aura(on: "friendly beast", stats: {"attack": Count("friendly hand")})"#,
        );
    let mut stage = stage(
        &cards,
        "lane: Captain, Pawn, Shade; field: B, W; hand: B, Ox, Slay, Pawn",
        "field: B; lane: Ox",
    );
    assert_eq!(["Shade", "Pawn"].map(|name| stage.body(ME, name)), [(2, 9), (1, 3)]);
    assert_eq!(stage.act("Play B").body(ME, "Shade"), (3, 9));
    assert_eq!((stage.act("Play Ox > lane 7").body(ME, "Ox"), stage.body(YOU, "Ox")), ((4, 5), (2, 5)));
    assert_eq!(stage.act("Attack Ox (lane 1) with Pawn").body(ME, "Pawn"), (1, 1));
    // Without the aura, its damage is lethal.
    assert_eq!(stage.act("Play Slay > Captain").names(ME, LANES), ["Shade", "Ox"]);
    assert_eq!(stage.body(ME, "Ox"), (2, 5));
}

#[test]
fn an_aura_that_lowers_health_kills_whenever_it_comes_to() {
    let cards = unit(
        "Plague",
        r#"Aura(on: "enemy unit", stats: {"health": Product([-1, Count("friendly source")])})"#,
    );
    let mut stage = stage(&cards, "lane: Plague; hand: B", "lane: Pawn, Ox");
    assert_eq!((stage.act("Play B").names(YOU, LANES), stage.body(YOU, "Ox")), (vec!["Ox"], (2, 4)));
}

#[test]
fn boosts_end_when_they_should() {
    let cards = doing(
        "Mix",
        r#"Give("unit", {"attack": 1}, Always), Give("unit", {"attack": 10}, ThisTurn), Give("unit", {"attack": 100}, NextTurn)"#,
    );
    let mut stage = stage(&cards, "lane: Pawn; hand: Mix", "lane: Pawn");
    let attacks = ["Play Mix", "End", "End", "End"].map(|action| {
        stage.act(action);
        [ME, YOU].map(|player| stage.stat(player, "Pawn", "attack"))
    });
    assert_eq!(attacks, [[112, 112], [102, 102], [102, 2], [2, 2]]);
}

#[test]
fn attacking_activating_and_triggering_are_disabled_separately() {
    for (keyword, expected) in [
        ("flying", [true; 3]),
        ("no_attack", [false, true, true]),
        ("no_activate", [true, false, true]),
        ("no_trigger", [true, true, false]),
    ] {
        let cards = unit("Busy", r#"Activated(do: [Draw(1)]), Triggered(when: Played("source"), do: [])"#)
            + &doing("Hex", &format!(r#"Give("unit", {{"{keyword}": 1}}, ThisTurn)"#));
        let mut stage = stage(&cards, "lane: Busy; hand: Hex, W", "");
        let has_triggered = stage.act("Play Hex > Play W").log() == ["Busy"];
        assert_eq!(
            [stage.find("Attack").is_some(), stage.find("Use").is_some(), has_triggered],
            expected,
            "{keyword}"
        );
    }
}

#[test]
fn mana_adapts_to_the_colors_of_its_host() {
    let card = |name, colors| format!(r#"(name: "{name}", type: "structure", colors: "{colors}"),"#);
    let cards = card("Two", "GU") + &card("One", "R") + &card("None", "");
    let stage = with_mods(
        &cards,
        r#"(name: "Wired", changes: [(on: "structure", abilities: [OwnMana(2, 1)])])"#,
        "works: Two, One, None; mod: Wired",
        "",
    );
    let mana = |name| {
        stage
            .scene()
            .definition(stage.scene().table().card(stage.slot(ME, name)).unwrap())
            .mana()
            .unwrap()
            .to_string()
    };
    assert_eq!(["Two", "One", "None"].map(mana), ["UGG", "RRC", "CCC"]);
}

#[test]
fn a_positional_ability_has_a_form_for_each_kind_of_card() {
    let mods = r#"(name: "Cover", changes: [(on: "unit|structure", abilities: [Forms({
        "structure": Aura(on: "front unit", stats: {"attack": 10}),
        "unit": Aura(on: This, if: Exists("behind structure"), stats: {"health": 20}),
    })])])"#;
    // The first structure is behind the second lane.
    let stage = with_mods("", mods, "lane: Pawn, Ox; works: Wall; mod: Cover", "");
    assert_eq!(["Pawn", "Ox", "Wall"].map(|name| stage.body(ME, name)), [(1, 1), (12, 25), (0, 5)]);
}

#[test]
fn what_a_death_at_the_end_of_a_turn_brings_ends_with_that_turn() {
    let cards = unit(
        "Egg",
        r#"Triggered(when: Destroyed(This), do: [Spawn("Ox"), Give("unit", {"attack": 5}, ThisTurn)])"#,
    ) + &doing("Strain", r#"Give("unit", {"health": 1}, ThisTurn), Damage("unit", 9)"#);
    let mut stage = stage(&cards, "hand: Strain", "lane: Egg");
    assert_eq!(
        (stage.act("Play Strain > End").body(YOU, "Ox"), stage.find("with Ox").is_some()),
        ((2, 5), true)
    );
}

#[test]
fn a_mod_that_gives_health_lets_a_card_be_damaged() {
    let mods = r#"(name: "Frail", changes: [(on: "source", stats: {"health": 1})])"#;
    let mut stage = with_mods(
        &doing("Blight", r#"Damage("source", 1)"#),
        mods,
        "hand: Blight; field: U; mod: Frail",
        "field: U",
    );
    stage.act("Play Blight");
    assert_eq!([ME, YOU].map(|player| stage.names(player, manasolve::duel::SOURCES).len()), [0, 1]);
}
