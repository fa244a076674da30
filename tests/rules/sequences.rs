//! When triggers are validated, and in which order they fire. Where one must not fire, a twin shows that it can.

use crate::stage::*;
use manasolve::duel::{DECK, HAND, LANES};
use manasolve::framework::{Game, Outcome, Session};

#[test]
fn whenever_then_the_effect_then_after_with_damage_nested() {
    let cards = unit(
        "After",
        r#"Triggered(when: AfterPlayed("friendly action"), do: [Repeat(2, [Damage("enemy base", 1)])])"#,
    ) + &unit("Whenever", r#"Triggered(when: Played("friendly action"), do: [])"#)
        + &unit("Flinch", r#"Triggered(when: Damaged("card"), do: [])"#);
    let mut stage = stage(&cards, "lane: After, Whenever; hand: Zap", "lane: Flinch");
    let log = stage.act("Play Zap > Flinch").log();
    assert_eq!(
        log,
        ["Whenever", "Zap 3 Flinch", "Flinch", "After", "After 1 Keep", "Flinch", "After 1 Keep", "Flinch"]
    );
}

#[test]
fn a_trap_that_arrives_during_the_play_does_not_copy_it() {
    let cards = unit("Hunter", r#"OnPlay(target: "enemy unit", do: [Destroy(Target)])"#)
        + &unit(
            "Trapper",
            r#"Triggered(when: Destroyed(This), do: [Move(Top(1, "friendly deck structure"), Play)])"#,
        )
        + r#"(name: "Mirror", type: "structure", abilities: [Triggered(when: AfterPlayed("enemy unit"), do: [Copy(It)])]),"#;
    let mut stage = stage(&cards, "hand: Hunter, Ox", "lane: Trapper; deck: Mirror");
    assert_eq!(stage.act("Play Hunter > lane 1").log(), ["Trapper"]);
    assert_eq!((stage.names(YOU, manasolve::duel::WORKS), stage.names(YOU, LANES)), (vec!["Mirror"], vec![]));
    assert_eq!(stage.act("Play Ox > lane 2").names(YOU, LANES), ["Ox"]);
}

#[test]
fn a_unit_spawned_by_one_death_does_not_see_the_other() {
    let cards = unit("Egg", r#"Triggered(when: Destroyed(This), do: [Spawn("Mourner")])"#)
        + &unit("Mourner", r#"Triggered(when: Destroyed("other friendly unit"), do: [Draw(1)])"#)
        + &doing("Sweep", r#"Destroy("unit")"#);
    let mut stage = stage(&cards, "lane: Egg, Pawn; hand: Sweep, Ox, Slay", "");
    assert_eq!(stage.act("Play Sweep").log(), ["Egg"]);
    assert_eq!((stage.names(ME, LANES), stage.names(ME, DECK).len()), (vec!["Mourner"], 3));
    assert_eq!(stage.act("Play Ox > lane 5 > Play Slay > Ox").names(ME, DECK).len(), 2);
}

#[test]
fn cards_that_die_together_see_each_other_die() {
    let cards = unit("Mourner", r#"Triggered(when: Destroyed("other friendly unit"), do: [Draw(1)])"#)
        + &doing("Sweep", r#"Damage("unit", 9)"#);
    let mut stage = stage(&cards, "lane: Mourner, Pawn, Ox; hand: Sweep", "");
    assert_eq!(stage.act("Play Sweep").names(ME, HAND), ["W", "W"]);
}

#[test]
fn a_unit_that_a_summon_leads_to_ignores_that_summon() {
    let cards = unit("Scout", r#"Triggered(when: Summoned("friendly beast"), do: [Draw(1)])"#)
        + &spell("Quake", "9", r#"Triggered(when: Drawn(This), do: [Damage("friendly unit", 1)])"#)
        + &unit("Hive", r#"Triggered(when: Damaged(This), do: [Spawn("Greeter")])"#)
        + &unit("Greeter", r#"Triggered(when: Summoned("friendly unit"), do: [])"#);
    let mut stage = stage(&cards, "lane: Scout, Hive; hand: Ox, Pawn; deck: Quake", "");
    assert_eq!(
        stage.act("Play Ox > lane 7").log(),
        ["Scout", "Quake", "Quake 1 Scout", "Quake 1 Hive", "Quake 1 Ox", "Hive"]
    );
    assert_eq!(stage.act("Play Pawn > lane 6").log(), ["Greeter"]);
}

#[test]
fn a_target_that_becomes_friendly_was_not_friendly() {
    let cards = spell("Abduct", "0", r#"OnPlay(target: "unit", do: [Take(Target, Deck)])"#)
        + &unit(
            "Echo",
            r#"Triggered(when: AfterPlayed("friendly action"), if: Is(Target, "other friendly unit"), do: [])"#,
        );
    let mut stage = stage(&cards, "lane: Echo, Pawn; hand: Abduct, Abduct", "lane: Ox");
    assert_eq!(stage.act("Play Abduct > enemy Ox").log(), [""; 0]);
    assert!(stage.names(ME, DECK).contains(&"Ox"));
    assert_eq!(stage.act("Play Abduct > Pawn").log(), ["Echo"]);
}

#[test]
fn a_card_that_a_trigger_puts_in_hand_does_not_trigger_there() {
    let cards = unit(
        "Medium",
        r#"Triggered(when: Destroyed("friendly unit"), do: [Move("friendly discard cost>=9", Hand)])"#,
    ) + &spell("Grudge", "9", r#"Triggered(when: Destroyed("friendly unit"), in: Hand, do: [])"#);
    let mut stage = stage(&cards, "lane: Medium, Pawn, Ox; hand: Slay, Slay; discard: Grudge", "");
    assert_eq!(stage.act("Play Slay > Pawn").log(), ["Medium"]);
    assert_eq!(stage.act("Play Slay > Ox").log(), ["Medium", "Grudge"]);
}

#[test]
fn all_are_validated_before_any_fires() {
    let watcher = |name| {
        unit(
            name,
            r#"Triggered(when: Played("action"), if: Exists("enemy unit"), do: [Destroy("enemy unit")])"#,
        )
    };
    let latecomer =
        unit("Late", r#"Triggered(when: AfterPlayed("action"), if: Not(Exists("enemy unit")), do: [])"#);
    let mut stage = stage(
        &(watcher("One") + &watcher("Two") + &latecomer + &doing("Nothing", "")),
        "lane: One, Two, Late; hand: Nothing",
        "lane: Ox",
    );
    assert_eq!(stage.act("Play Nothing").log(), ["One", "Two"]);
}

#[test]
fn triggers_go_by_player_then_play_hand_and_deck_and_the_oldest_first() {
    let watcher =
        |name, zone| unit(name, &format!(r#"Triggered(when: Played("action"), in: {zone}, do: [])"#));
    let names = [
        ("Old", "Play"),
        ("Young", "Play"),
        ("Held", "Hand"),
        ("Buried", "Deck"),
        ("Their", "Play"),
        ("TheirHeld", "Hand"),
        ("TheirBuried", "Deck"),
    ];
    let cards = names.map(|(name, zone)| watcher(name, zone)).concat() + &doing("Nothing", "");
    let mut stage = stage(
        &cards,
        "hand: Held, Young, Old; deck: Buried",
        "deck: W, TheirBuried; hand: TheirHeld, Nothing; lane: Their",
    );
    // The order holds in the second player's turn too, and age is not position.
    assert_eq!(
        stage.act("Play Old > lane 7 > Play Young > lane 1 > End > Play Nothing").log(),
        names.map(|(name, _)| name)
    );
}

#[test]
fn a_loop_ends_with_an_outcome_of_its_own() {
    for effects in [
        "Heal(This, 3), Damage(This, 1)",
        "Heal(This, 3), Damage(This, 1), Draw(0)",
        r#"Heal(This, 3), Repeat(2, [Damage(This, 1)])"#,
    ] {
        let mut stage = stage(
            &unit("Ouroboros", &format!("Triggered(when: Damaged(This), do: [{effects}])")),
            "lane: Ouroboros; hand: Zap",
            "",
        );
        stage.act("Play Zap > Ouroboros");
        assert_eq!(
            (stage.session.state().table.outcome(), stage.labels().len()),
            (Some(Outcome::Endless), 0)
        );
    }
}

#[test]
fn a_sweep_of_a_table_full_of_watchers_is_no_loop() {
    let mourner = unit(
        "M",
        r#"Triggered(when: Destroyed("unit"), do: [Heal("friendly base", 1)]), Triggered(when: Damaged("unit"), do: [])"#,
    );
    let mut stage = stage(
        &(mourner + &doing("Sweep", r#"Damage("unit", 9)"#)),
        "lane: M, M, M, M, M, M, M; hand: Sweep",
        "lane: M, M, M, M, M, M, M",
    );
    let firings = stage.act("Play Sweep").log().iter().filter(|line| *line == "M").count();
    assert_eq!((stage.session.state().table.outcome(), firings), (None, 2 * 14 * 14));
}

#[test]
fn a_choice_in_the_middle_is_a_state_that_can_be_saved() {
    let cards = doing(
        "Rummage",
        r#"For(Enemies, [Choose("friendly hand"), Discard(Target)]), OneOf([[Draw(1)], [Damage("enemy base", 2)]])"#,
    );
    let mut stage = stage(&cards, "hand: Rummage", "hand: Ox, Pawn, Ox");
    assert_eq!(stage.act("Play Rummage").session.to_act(), Some(YOU));
    assert_eq!(stage.labels(), ["Ox", "Pawn"]);
    let (game, saved) = (stage.session.game().clone(), stage.session.record().to_string());
    assert_eq!(game.step(stage.session.state()).name, "main");
    stage.session = Session::resume(game, &saved.parse().unwrap()).unwrap();
    assert_eq!(stage.act("Pawn").labels(), ["draw 1", "deal 2 damage to the enemy base"]);
    assert_eq!((stage.act("deal 2").life(YOU), stage.names(YOU, HAND)), (18, vec!["Ox", "Ox"]));
}

#[test]
fn a_drawn_card_on_the_stack_stays_hidden() {
    let cards = unit("Seer", r#"Triggered(when: Drawn("friendly card"), do: [May([Discard(It)])])"#)
        + &doing("Study", "Draw(1)");
    let [one, other] = ["Ox, Pawn", "Pawn, Ox"].map(|deck| {
        // The kinds are numbered alike in both.
        let mut stage = stage(&cards, &format!("exile: Ox, Pawn; lane: Seer; hand: Study; deck: {deck}"), "");
        stage.act("Play Study");
        stage.session
    });
    assert_eq!(one.view(YOU), other.view(YOU));
    assert_ne!(one.view(ME), other.view(ME));
}

#[test]
fn the_damage_of_one_effect_is_validated_together_and_by_age() {
    let watcher =
        |name| unit(name, r#"Triggered(when: Damaged(This), if: AtLeast(Count("damaged unit"), 2), do: [])"#);
    let cards = watcher("Old") + &watcher("Young") + &doing("Rain", r#"Damage("unit", 1)"#);
    let mut rain = stage(&cards, "hand: Old, Young, Rain", "");
    assert_eq!(rain.act("Play Old > lane 5 > Play Young > lane 1 > Play Rain").log()[2..], ["Old", "Young"]);
    assert_eq!(stage(&cards, "lane: Young", "lane: Old").act("Attack Old").log()[2..], ["Young", "Old"]);
}

#[test]
fn a_hand_full_of_watchers_is_no_loop() {
    let cards = spell(
        "G",
        "9",
        r#"Triggered(when: Destroyed("unit"), in: Hand, do: [Choose("enemy base"), Heal(Target, 1)])"#,
    ) + &doing("Sweep", r#"Destroy("unit")"#);
    let row = "lane: Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn";
    let mut stage = stage(&cards, &format!("{row}; hand: Sweep, G, G, G, G"), row);
    assert_eq!((stage.act("Play Sweep").log().len(), stage.session.state().table.outcome()), (56, None));
}

#[test]
fn undo_stops_wherever_a_secret_shaped_the_result() {
    for (effect, can_undo) in [
        (r#"Damage("enemy base", Count("enemy hand"))"#, true),
        (r#"Damage("enemy base", Count("enemy hand unit"))"#, false),
        (r#"Copy("enemy hand")"#, false),
        (r#"If(Is(Top(1, "friendly deck"), "unit"), [Damage("enemy base", 1)])"#, false),
    ] {
        let mut stage = stage(&doing("Probe", effect), "hand: Probe; deck: W, Ox", "hand: Ox");
        assert_eq!(stage.act("Play Probe").session.can_undo(ME), can_undo, "{effect}");
    }
}
