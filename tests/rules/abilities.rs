//! Keywords, replacements and effects.

use crate::stage::*;
use manasolve::duel::{DECK, DISCARD, EXILE, HAND, LANES};
use manasolve::framework::Transition::{self, *};

#[test]
fn restore_resets_a_card_so_many_times() {
    let cards = unit("Phoenix", "Restore(2)")
        + &doing("Maul", r#"Give("unit", {"attack": 3}, Always), Damage("unit", 9)"#);
    let mut stage = stage(&cards, "lane: Phoenix; hand: Maul, Slay, Slay", "");
    assert_eq!(
        (stage.act("Play Maul").body(ME, "Phoenix"), stage.transitions("Phoenix")),
        ((1, 9), vec![Secure])
    );
    assert_eq!(stage.act("Play Slay > Play Slay").transitions("Phoenix"), [Secure, Destroy]);
}

#[test]
fn recover_sends_units_and_actions_under_the_deck() {
    let cards = unit("Ghoul", r#"Keyword("recover")"#)
        + &spell("Again", "0", r#"Keyword("recover"), OnPlay(do: [Destroy("unit")])"#);
    let mut stage = stage(&cards, "lane: Ghoul; hand: Again", "");
    assert_eq!(stage.act("Play Again").transitions("Ghoul"), [Destroy, Recover]);
    assert_eq!(
        (stage.names(ME, DECK), stage.names(ME, DISCARD)),
        (vec!["Again", "Ghoul", "W", "W", "W"], vec![])
    );
}

#[test]
fn a_redirected_move_is_two_transitions_and_a_prevented_one_is_none() {
    let mourner = unit("Mourner", r#"Triggered(when: Destroyed("beast"), do: [])"#);
    for (instead, transitions, zone, triggers) in
        [("Move(Hand)", vec![Destroy, Recover], HAND, 1), ("Prevent", vec![Secure], LANES, 0)]
    {
        let cards =
            unit("Warden", &format!(r#"Instead(when: Destroyed("friendly beast"), then: {instead})"#))
                + &mourner;
        let play = || {
            let mut stage = stage(&cards, "lane: Ox, Warden, Mourner; hand: Zap, Zap", "");
            stage.act("Play Zap > Ox > Play Zap > Ox");
            stage
        };
        assert_eq!(
            (play().transitions("Ox"), play().names(ME, zone)[0], play().log().len() - 2),
            (transitions, "Ox", triggers)
        );
    }
}

#[test]
fn damage_can_be_changed_or_prevented() {
    let shield =
        |name, then| unit(name, &format!("Instead(when: Damaged(This), if: AtLeast(That, 2), then: {then})"));
    let cards = shield("Less", "Add(-1)")
        + &shield("Double", "Add(That)")
        + &shield("None", "Prevent")
        + &doing("Rain", r#"Damage("unit", 3), Damage("unit", 1)"#);
    let mut stage = stage(&cards, "lane: Less, Double, None; hand: Rain", "");
    stage.act("Play Rain");
    assert_eq!(["Less", "Double", "None"].map(|name| stage.body(ME, name).1), [6, 2, 8]);
}

#[test]
fn equal_cards_that_die_together_each_come_back() {
    let cards = unit("Boomerang", "Triggered(when: Destroyed(This), do: [Move(This, Hand)])")
        + &doing("Sweep", r#"Destroy("unit")"#);
    let mut stage = stage(&cards, "lane: Boomerang, Boomerang; hand: Sweep; discard: Boomerang", "");
    assert_eq!(
        (stage.act("Play Sweep").names(ME, HAND), stage.names(ME, DISCARD)),
        (vec!["Boomerang"; 2], vec!["Boomerang", "Sweep"])
    );
}

#[test]
fn a_target_is_needed_by_an_action_and_skipped_by_a_unit() {
    let cards = unit("Sniper", r#"OnPlay(target: "enemy unit", do: [Damage(Target, 1), Draw(1)])"#);
    let mut stage = stage(&cards, "hand: Slay, Sniper", "");
    assert_eq!(stage.find("Slay"), None);
    assert_eq!(stage.act("Play Sniper > lane 4").names(ME, HAND), ["Slay"]);
}

#[test]
fn looking_searching_milling_and_exiling() {
    let cards = doing("Scry", "Look(3), Draw(1)")
        + &doing("Tutor", r#"Choose("friendly deck unit|structure"), Move(Target, Hand)"#)
        + &doing("Mill", r#"Discard(Top(2, "enemy deck")), Exile(Top(1, "enemy discard"))"#);
    let mut stage =
        stage(&cards, "hand: Scry, Tutor, Mill; deck: Pawn, Ox, Pawn, Wall", "deck: Ox, Pawn, Wall");
    assert_eq!(stage.act("Play Scry").labels(), ["Pawn", "Ox", "Leave them all"]);
    assert_eq!(stage.act("Ox").names(ME, DECK), ["Pawn", "Pawn", "W", "W", "W", "Wall"]);
    assert_eq!(stage.act("Play Tutor").labels(), ["Pawn", "Wall"]);
    assert!(
        stage.act("Wall").session.view(ME).visible().table.pile(DECK.of(ME)).all(|card| card.is_hidden())
    );
    assert_eq!(
        (stage.act("Play Mill").names(YOU, DISCARD), stage.names(YOU, EXILE)),
        (vec!["Ox"], vec!["Pawn"])
    );
}

#[test]
fn a_unit_that_is_taken_keeps_its_damage() {
    let cards = spell(
        "Charm",
        "0",
        r#"OnPlay(target: "enemy unit", do: [Damage(Target, 1), Take(Target, Play), Give(Target, {"attack": 1}, Always)])"#,
    );
    let mut stage = stage(&cards, "hand: Charm", "lane: Ox");
    assert_eq!((stage.act("Play Charm").body(ME, "Ox"), stage.names(YOU, LANES)), ((3, 4), vec![]));
}

#[test]
fn a_spawn_with_no_room_does_nothing() {
    let mut stage = stage(&doing("Swarm", r#"Repeat(9, [Spawn("Pawn")])"#), "lane: Ox; hand: Swarm", "");
    assert_eq!(stage.act("Play Swarm").transitions("Pawn"), [Play; 6]);
}

#[test]
fn a_game_can_add_effects_and_events_of_its_own() {
    let cards = unit("Brawler", r#"Activated(target: "enemy unit", do: [Do("strike", Target, 2)])"#)
        + &unit(
            "Sentry",
            r#"Triggered(when: Event("attack", "enemy unit"), if: Is(Target, "beast"), do: [Destroy(It)])"#,
        );
    let mut stage = stage(&cards, "lane: Brawler, Pawn", "lane: Ox, Sentry");
    assert_eq!(stage.act("Use Brawler > Ox").log(), ["Brawler 3 Ox", "Ox 2 Brawler"]);
    assert_eq!(stage.act("Attack Ox (lane 1) with Pawn").log(), ["Sentry"]);
}

#[test]
fn abilities_are_classified_from_their_data() {
    let expected: [(&str, &[Transition]); 9] = [
        ("OnPlay(do: [Draw(1), Destroy(This)])", &[Draw]),
        (r#"OnPlay(do: [Destroy(This), Destroy("enemy unit")])"#, &[Destroy]),
        (r#"OnPlay(do: [Move("enemy unit", Bottom), Damage("unit", 9)])"#, &[Return]),
        (r#"OnPlay(do: [Choose("friendly discard"), Move(Target, Play)])"#, &[Recover]),
        (r#"OnPlay(do: [Discard(Random(1, "enemy hand")), Spawn("Pawn")])"#, &[Play, Discard]),
        ("Triggered(when: Destroyed(This), do: [Move(This, Hand)])", &[Recover]),
        (r#"Instead(when: Destroyed("unit"), then: Move(Hand))"#, &[Recover]),
        ("Instead(when: Discarded(This), then: Prevent)", &[Secure]),
        ("Restore(1)", &[Secure]),
    ];
    for (ability, classes) in expected {
        let stage = stage(&unit("Card", ability), "lane: Card", "");
        let card = stage.scene().table().card(stage.slot(ME, "Card")).unwrap();
        assert_eq!(
            stage.scene().definition(card).lifecycle().iter().collect::<Vec<_>>(),
            classes,
            "{ability}"
        );
    }
}

#[test]
fn a_discard_can_be_prevented_or_heard_and_resolving_is_none() {
    let purge = doing("Purge", r#"Discard("friendly hand"), Discard("friendly spawned")"#);
    let mut kept = stage(
        &(unit("Keeper", r#"Instead(when: Discarded("friendly card"), then: Prevent)"#) + &purge),
        "lane: Keeper; hand: Purge, Ox",
        "",
    );
    assert_eq!(
        (kept.act("Play Purge").names(ME, HAND), kept.names(ME, DISCARD)),
        (vec!["Ox"], vec!["Purge"])
    );
    let cards = unit("Wailer", r#"Keyword("recover"), Triggered(when: Discarded(This), do: [])"#) + &purge;
    let mut heard =
        with_mods(&cards, r#"(name: "Pet", start: ["Wailer"])"#, "hand: Purge, Wailer; mod: Pet", "");
    assert_eq!(heard.act("Play Purge").log(), ["Wailer", "Wailer"]);
}

#[test]
fn recover_applies_to_a_card_that_overflows_the_hand() {
    let cards = unit("Ghoul", r#"Keyword("recover")"#) + &doing("Bounce", r#"Move("enemy unit", Hand)"#);
    let mut stage = stage(&cards, "hand: Bounce", "lane: Ghoul; hand: U, U, U, U, U, U, U, U, U, U");
    assert_eq!(stage.act("Play Bounce").names(YOU, DECK)[0], "Ghoul");
}

#[test]
fn a_restore_that_was_lent_leaves_no_debt() {
    let mut stage = stage(
        &doing("Bless", r#"Give("unit", {"restore": 1}, ThisTurn)"#),
        "lane: Ox; hand: Bless, Slay, Bless, Slay",
        "",
    );
    assert_eq!(
        stage.act("Play Bless > Play Slay > End > End > Play Bless > Play Slay").names(ME, LANES),
        ["Ox"]
    );
}
