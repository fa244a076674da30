//! An ability follows the very card that it speaks of, among equal copies.

use crate::stage::*;
use manasolve::duel::{DECK, DISCARD, EXILE, HAND, LANES};

#[test]
fn a_card_is_followed_past_the_discard_pile() {
    let cards = unit("Ghoul", r#"Keyword("recover")"#)
        + &unit(
            "Warden",
            r#"Triggered(when: Destroyed("enemy unit"), do: [For(Owner(It), [Damage("friendly base", 1)]), Exile(It)])"#,
        );
    let mut stage = stage(&cards, "lane: Warden; hand: Slay", "lane: Ghoul; discard: Ghoul");
    stage.act("Play Slay > Ghoul");
    assert_eq!(
        [DISCARD, EXILE, DECK].map(|zone| stage.names(YOU, zone)),
        [vec!["Ghoul"], vec!["Ghoul"], vec!["W"; 3]]
    );
    assert_eq!(stage.life(YOU), 19);
}

#[test]
fn a_token_that_has_vanished_had_an_owner() {
    let cards =
        spell("Pity", "0", r#"OnPlay(target: "unit", do: [Destroy(Target), For(Owner(Target), [Draw(1)])])"#);
    let mut stage = with_mods(&cards, r#"(name: "Pet", start: ["Ox"])"#, "hand: Pity", "mod: Pet");
    assert_eq!(stage.act("Play Pity").names(YOU, HAND), ["W"]);
}

#[test]
fn a_card_is_told_from_its_copy_in_a_pile() {
    let twin = unit(
        "Twin",
        r#"Triggered(when: Destroyed(This), do: [Choose("other friendly discard unit"), Move(Target, Play), Exile(This)])"#,
    );
    let mut swap = stage(&twin, "lane: Twin; hand: Slay; discard: Twin", "");
    swap.act("Play Slay > Twin");
    assert_eq!([LANES, EXILE, DISCARD].map(|zone| swap.names(ME, zone)), [["Twin"], ["Twin"], ["Slay"]]);

    let cards = unit("Riser", "Triggered(when: Destroyed(This), do: [Move(This, Play)])")
        + &unit("Warden", r#"Triggered(when: Destroyed("enemy unit"), do: [Repeat(1, [Exile(It)])])"#);
    let mut race = stage(&cards, "lane: Warden; hand: Slay", "lane: Riser; discard: Riser");
    race.act("Play Slay > Riser");
    assert_eq!([LANES, EXILE, DISCARD].map(|zone| race.names(YOU, zone).len()), [1, 0, 1]);
}

#[test]
fn each_copy_in_a_deck_goes_on_top() {
    let mut stage = stage(
        &doing("Call", r#"Move("friendly deck beast", Top)"#),
        "hand: Call; deck: Pawn, Ox, Pawn, Ox",
        "",
    );
    assert_eq!(stage.act("Play Call").names(ME, DECK)[3..], ["Pawn", "Pawn", "Ox", "Ox"]);
}

#[test]
fn a_card_that_is_searched_for_is_known_on_top() {
    let mut stage =
        stage(&doing("Seek", r#"Choose("friendly deck beast")"#), "hand: Seek; deck: Pawn, Pawn, Ox", "");
    stage.act("Play Seek > Ox");
    let hidden = |player| {
        stage
            .session
            .view(player)
            .visible()
            .table
            .pile(DECK.of(ME))
            .rev()
            .map(|card| card.is_hidden())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (stage.names(ME, DECK)[5], hidden(ME), hidden(YOU)),
        ("Ox", vec![false, true, true, true, true, true], vec![true; 6])
    );
}

#[test]
fn a_drawn_card_is_heard_by_its_copy_and_not_by_itself() {
    let cards = spell("Omen", "9", r#"Triggered(when: Drawn("other friendly card"), in: Hand, do: [])"#)
        + &doing("Study", "Draw(1)");
    let mut stage = stage(&cards, "hand: Study, Study; deck: Omen, Omen; reserve: Omen", "");
    assert_eq!([stage.act("Play Study").log().len(), stage.act("Play Study").log().len()], [0, 1]);
}
