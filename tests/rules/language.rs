//! Loading card files, and the mistakes in them.

use manasolve::duel::{self, VOCABULARY};
use manasolve::framework::Game;
use manasolve::rules::{CardSet, Match, Seat, Setup};

fn mistakes(text: &str) -> Vec<String> {
    let found = duel::load_cards(&[("set.ron", text)]).unwrap_err().0;
    found
        .iter()
        .map(|mistake| {
            format!(
                "{} `{}`: {} ({})",
                mistake.line,
                &text[mistake.span.clone()],
                mistake.message,
                mistake.hint
            )
        })
        .collect()
}

#[test]
fn every_mistake_is_reported_with_its_place_and_a_hint() {
    let text = r#"(version: 1, cards: [
        (name: "A", type: "unti", cost: "2Q", rarity: Rar,
         stats: {"helth": 2, "attack": "3"}),
        (name: "B", type: "unit", abilities: [
            OnPlay(target: "enemy unti", do: [Damge(Target, 1), Draw(X), Spawn("Bee")]),
            Triggered(when: TurnStart(Yours), do: [Destroy(It)]),
            Aura(on: This, stats: {"attack": Count("enemy hand unit")}),
        ]),
        (name: "b", type: "action", abilities: [Mana("W")]),
        (name: "C", type: "action", abilities: [Mana("W")]),
        (name: "D", typ: "unit"),
    ], mods: [(name: "M", changes: [(on: "enemy unit")])])"#;
    let expected = r#"2 `unti`: unknown type `unti` (did you mean `unit`?)
        2 `Q`: unknown mana symbol `Q` (that symbol is not mana)
        2 `Rar`: unknown rarity `Rar` (did you mean `Rare`?)
        3 `helth`: unknown stat or keyword `helth` (did you mean `health`?)
        3 `"`: expected integer (write a whole number from -32768 to 32767)
        5 `unti`: unknown word `unti` in a filter (did you mean `unit`?)
        5 `Damge`: unknown effect `Damge` (did you mean `Damage`?)
        5 `X`: there is no X here (put X in the cost that is paid for this)
        5 `"Bee"`: unknown card `Bee` (there are A, B, C)
        6 `It`: there is no `It` here (`It` is the card that an event happens to)
        7 `enemy hand unit`: this would give hidden cards away (an aura or a cost change can count a hidden zone, but only as a whole)
        9 `"b"`: `b` is defined twice (names must differ in more than letter case)
        10 `Mana("W")`: a card of type `action` does not stay in play (this ability works only on a card that does)
        11 `typ`: unknown field `typ` (did you mean `type`?)
        12 `"enemy unit"`: a mod changes cards before they are anywhere (name only types, tags, colors and stats)"#;
    assert_eq!(mistakes(text), expected.lines().map(str::trim).collect::<Vec<_>>());
}

#[test]
fn a_file_that_is_empty_cut_short_deep_or_huge_is_refused_at_once() {
    let deep = format!(
        r#"(version: 1, cards: [(name: "A", type: "unit", abilities: [OnPlay(do: [{}"#,
        "May([".repeat(100_000)
    );
    for (text, expected) in [
        ("", "1 ``: expected opening `(`"),
        ("(version: 1, cards: [\n(name: \"A\",", "2 `"),
        ("(cards: [])", "`version` is missing"),
        ("(version: 2, cards: [])", "this file has format version 2"),
        (&deep, "nested too deeply"),
        (&" ".repeat(CardSet::BYTES + 1), "this set is too large"),
    ] {
        let found = mistakes(text);
        assert!(found.len() == 1 && found[0].contains(expected), "{:.300}", found.join("\n"));
    }
}

#[test]
fn a_file_reads_alike_however_it_is_saved() {
    let clean = "(version: 1, cards: [\n(name: \"Bee\", type: \"unit\", tags: \"insect\", cost: \"1G\", // Small.\n abilities: [Aura(on: \"enemy insect\", stats: {\"attack\": -1})]),\n])";
    let read = |text: &str| {
        let set = duel::load_cards(&[("set.ron", text)]).unwrap();
        let seat = Seat::default().with(duel::BASE, "Stronghold", 1).with(duel::DECK, "bee", 1);
        let game =
            Match::<duel::Duel>::new(&set, Setup { seats: vec![seat; 2], ..Setup::default() }).unwrap();
        (VOCABULARY.describe(set.card("BEE").unwrap()), game.fingerprint())
    };
    assert_eq!(
        read(
            &format!(
                "\u{feff}// My cards\n\n{}\n\n",
                clean.replace("// Small.", "/* Tiny. */").replace(": ", ":\t")
            )
            .replace('\n', "\r\n")
        ),
        read(clean)
    );
    assert_eq!(
        read(&clean.replace("unit", "Unit").replace("enemy insect", "Enemy  INSECT").replace("1G", "1g")).0,
        read(clean).0
    );
    assert_ne!(read(&clean.replace("-1", "-2")).1, read(clean).1);
}

/// Each block is a whole file, or a list of abilities.
#[test]
fn the_cards_in_the_manual_load() {
    for manasolve_docs::Block { page, text, .. } in manasolve_docs::blocks("ron") {
        let card = format!(
            r#"(version: 1, cards: [(name: "Scout", type: "unit", tags: "beast", cost: "X G", abilities: [{text}])])"#
        );
        duel::load_cards(&[(&page, if text.contains("version:") { &text } else { &card })]).unwrap();
    }
}

#[test]
fn a_bad_setup_is_refused_with_its_cause() {
    let refusal = |change: fn(&mut Setup<duel::Duel>)| {
        let mut setup =
            Setup { seats: vec![Seat::default().with(duel::BASE, "Stronghold", 1); 2], ..Setup::default() };
        change(&mut setup);
        Match::new(duel::built_in_cards(), setup).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(|setup| setup.seats[0].cards[0].card = "Strongold".into()),
        "unknown card `Strongold`: did you mean `Stronghold`?"
    );
    assert_eq!(
        refusal(|setup| setup.seats[0].cards[0].zone = "lane".into()),
        "`Stronghold` is not of a type that goes in `lane`"
    );
    assert!(refusal(|setup| setup.seats[0].cards[0].damage = 99).ends_with("health and 99 damage"));
    assert_eq!(refusal(|setup| setup.seats[1].cards.clear()), "player 2 needs a card in `home`");
    assert_eq!(refusal(|setup| setup.seats.truncate(1)), "the game takes 2 players, not 1");
    assert_eq!(
        refusal(|setup| setup.seats[0].mods.push("Ley Surge".into())),
        "`Ley Surge` is an environment, not a deck mod"
    );
}

#[test]
fn what_could_do_nothing_is_a_mistake() {
    for (ability, expected) in [
        ("Restore(1)", "does not stay in play"),
        (r#"Instead(when: Destroyed("unit"), then: Prevent)"#, "does not stay in play"),
        (r#"Forms({"action": Aura(on: "unit", stats: {"attack": 1})})"#, "does not stay in play"),
        (r#"OnPlay(do: [Spawn("A")])"#, "`A` does not stay in play"),
        (r#"Cheaper(on: "neighboring unit", by: "1")"#, "lies in no slot"),
        (r#"Triggered(when: Drawn("lane"), in: Hand, do: [])"#, "lies in no slot"),
        (r#"OnPlay(do: [Destroy(Random(0, "unit"))])"#, "picks no card"),
        ("OnPlay(do: [Draw(-1)])", "this cannot be -1"),
        ("OnPlay(do: [Repeat(1000, [])])", "this cannot be 1000"),
    ] {
        let found = mistakes(&format!(
            r#"(version: 1, cards: [(name: "A", type: "action", abilities: [{ability}])])"#
        ));
        assert!(found.len() == 1 && found[0].contains(expected), "{found:?}");
    }
}

#[test]
fn the_english_keeps_the_grouping_and_every_keyword() {
    let card = r#"(version: 1, cards: [(name: "A", type: "unit", cost: "X", stats: {"flying": 1}, abilities: [
        OnPlay(do: [If(YourTurn, [Draw(Product([2, Sum([X, 1])])), Shuffle]), Draw(1)])])])"#;
    let text = duel::load_cards(&[("set.ron", card.replace('\n', " // Note\r"))])
        .unwrap()
        .card("A")
        .unwrap()
        .text()
        .join(" ");
    assert_eq!(
        text,
        "Flying. On play: if it is your turn, [draw 2 × (X + 1), then shuffle your deck]; then draw 1."
    );
}

#[test]
fn a_position_can_be_in_the_middle_of_a_turn() {
    let seat = Seat::default().with(duel::BASE, "Stronghold", 1).with(duel::HAND, "Old Grove", 1).with(
        duel::HAND,
        "Clockwork Hound",
        1,
    );
    let mut setup = Setup::<duel::Duel> {
        seats: vec![seat.with(duel::LANES, "Moss Stalker", 1); 2],
        turn: 4,
        active: 1,
        step: Some("main".into()),
        ..Setup::default()
    };
    let labels = |setup: &Setup<_>| {
        let session =
            manasolve::framework::Session::new(Match::new(duel::built_in_cards(), setup.clone()).unwrap(), 0);
        session
            .legal_actions()
            .into_iter()
            .map(|action| session.game().describe(session.state(), action)[..8].to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(labels(&setup), ["Play Old", "Attack M", "End the "]);
    (setup.played[0], setup.floating[5], setup.seats[1].cards[3].new) = (1, 2, true);
    assert_eq!(labels(&setup), ["Play Clo", "End the "]);
}
