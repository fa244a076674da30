//! Random card sets that use the whole language. The fuzz targets use this too.

use manasolve::duel::{self, Duel};
use manasolve::framework::Random;
use manasolve::rules::{CardSet, Match, Seat, Setup};

const CARDS: usize = 10;

/// Each `<word>` in a pattern stands for one of that word's patterns.
const GRAMMAR: &[(&str, &[&str])] = &[
    ("cost", &["0", "1", "W", "1U", "W/U", "2/W", "U/P", "X", "2"]),
    ("side", &["friendly", "enemy", "card", "other"]),
    (
        "test",
        &[
            "card",
            "card",
            "card",
            "damaged",
            "!tapped",
            "attack>=2",
            "cost<=1",
            "odd",
            "flying|white",
            "new",
            "!spawned",
        ],
    ),
    ("near", &["", "", "", "neighboring", "facing", "front"]),
    (
        "units",
        &[r#""<side> <near> unit <test>""#, r#""<side> unit|structure <test>""#, r#""<side> unit|source""#],
    ),
    ("pile", &["hand", "deck", "discard", "exile"]),
    ("piled", &[r#""friendly <pile> <test>""#, r#""enemy <pile>""#, r#""other <pile> unit""#]),
    ("present", &["<units>", "Random(1, <units>)", "Random(2, <units>)", r#""<side> base""#]),
    ("any", &["<units>", "Random(1, <piled>)", r#"Top(2, "<side> deck")"#, "<piled>"]),
    ("number", &["0", "1", "1", "2", "3"]),
    (
        "amount",
        &[
            "<number>",
            "<number>",
            "-1",
            "Count(<units>)",
            r#"Count("friendly hand")"#,
            r#"Stat(This, "attack")"#,
            "Product([2, <amount>])",
        ],
    ),
    (
        "stat",
        &[
            "attack",
            "attack",
            "health",
            "health",
            "restore",
            "recover",
            "no_trigger",
            "no_activate",
            "swift",
            "venom",
            "energy",
            "pierce",
        ],
    ),
    ("stats", &[r#"{"<stat>": <amount>}"#]),
    (
        "condition",
        &[
            "YourTurn",
            "Exists(<units>)",
            "AtLeast(<amount>, 2)",
            "Not(<condition>)",
            "Any([<condition>, <condition>])",
        ],
    ),
    ("if", &["", "", "if: <condition>,"]),
    ("pile_to", &["Hand", "Top", "Bottom", "Deck", "Exile", r#"Zone("reserve")"#]),
    ("to", &["<pile_to>", "<pile_to>", "Play"]),
    ("until", &["Always", "ThisTurn", "NextTurn"]),
    ("card", &["C0", "C1"]),
    ("trait", &["card", "odd", "attack>=2", "cost<=1"]),
    (
        "effect",
        &[
            "Damage(<present>, Sum([<amount>]))",
            "Damage(<present>, 2)",
            "Heal(<present>, 2)",
            "Destroy(Random(1, <units>))",
            "Destroy(<units>)",
            "Discard(<any>)",
            "Move(<any>, <to>)",
            "Take(<any>, <to>)",
            "Give(<present>, <stats>, <until>)",
            "Tap(<present>)",
            "Untap(Random(1, <units>))",
            "Reveal(<any>)",
            "Copy(Random(1, <units>))",
            "Draw(<number>)",
            "Look(3)",
            "Shuffle",
            r#"Spawn("<card>")"#,
            r#"AddMana("WC")"#,
            r#"ExtraPlay("source")"#,
            r#"Do("strike", Random(1, <units>), 0)"#,
            "Choose(<units>), Damage(Target, 2)",
            "Choose(<piled>), Move(Target, <to>)",
            "Choose(<piled>), May([Discard(Target)])",
            "OneOf([[<effect>], [<effect>]])",
            "IfElse(<condition>, [<effect>], [<effect>])",
            "Repeat(2, [<effect>])",
            "For(Everyone, [<effect>])",
            "For(Enemies, [<effect>])",
        ],
    ),
    ("effects", &["<effect>", "<effect>, <effect>", "<effect>, Move(This, <to>)"]),
    ("happens", &["Played", "AfterPlayed", "Summoned", "Damaged", "Destroyed", "Drawn", "Discarded"]),
    ("in_slot", &["Played", "AfterPlayed", "Summoned", "Damaged", "Destroyed"]),
    ("befalls", &["Summoned", "Damaged", "Destroyed", "Drawn", "Discarded"]),
    (
        "anywhere",
        &[
            "OnPlay(do: [<effects>])",
            "OnPlay(target: <units>, do: [Move(Target, <to>), <effect>])",
            r#"Keyword("recover")"#,
            r#"Triggered(when: <happens>("<side> card"), in: Hand, <if> do: [<effects>])"#,
            "Triggered(when: Destroyed(<units>), in: Deck, do: [<effects>])",
            "Triggered(when: TurnEnd(Yours), in: Discard, do: [<effects>])",
            "Triggered(when: Drawn(This), do: [<effects>])",
            r#"Cheaper(on: This, by: "1", times: <amount>)"#,
            "Instead(when: Discarded(This), then: Move(<pile_to>))",
        ],
    ),
    (
        "in_play",
        &[
            "<anywhere>",
            "<anywhere>",
            "Restore(1)",
            r#"Activated(cost: "<cost>", do: [<effects>])"#,
            "Triggered(when: <befalls>(This), do: [<effects>])",
            "Triggered(when: <in_slot>(<units>), <if> do: [<effects>])",
            r#"Triggered(when: <happens>("<side> card"), do: [<effects>])"#,
            r#"Triggered(when: <happens>("<side> unit"), do: [May([Move(It, <to>)])])"#,
            "Triggered(when: TurnStart(Any), do: [<effects>])",
            r#"Triggered(when: Event("attack", <units>), do: [Move(Target, <to>)])"#,
            "Aura(on: <units>, <if> stats: <stats>)",
            "Aura(on: <units>, stats: <stats>)",
            "Aura(on: This, <if> stats: <stats>)",
            r#"Dearer(on: "<side> card", by: "1")"#,
            r#"Cheaper(on: "<side> unit", by: "W")"#,
            "OwnMana(1, 1)",
            "Instead(when: Destroyed(<units>), <if> then: Prevent)",
            "Instead(when: Destroyed(<units>), then: Move(<pile_to>))",
            "Instead(when: Damaged(<units>), then: Add(<amount>))",
            r#"Instead(when: Discarded("<side> unit"), then: Prevent)"#,
        ],
    ),
    ("mana", &["W", "U", "W|U", "CC", "{1}: WU", "consume: any", "C; 1 life: W|U"]),
    (
        "unit",
        &[
            r#"type: "unit", cost: "<cost>", stats: {"attack": <number>, "health": <number>}, abilities: [<in_play>]"#,
            r#"type: "unit", tags: "odd", cost: "<cost>", stats: {"attack": 2, "health": 3}, abilities: [<in_play>, <in_play>]"#,
        ],
    ),
    (
        "body",
        &[
            "<unit>",
            r#"type: "structure", cost: "<cost>", stats: {"health": 2}, abilities: [<in_play>]"#,
            r#"type: "action", cost: "<cost>", abilities: [<anywhere>, <anywhere>]"#,
            r#"type: "source", abilities: [Mana("<mana>")]"#,
        ],
    ),
];

/// Past some depth it takes first patterns, none of which leads back to itself.
fn expand(pattern: &str, depth: u32, banned: &[&str], random: &mut Random) -> String {
    let found = GRAMMAR
        .iter()
        .filter_map(|(word, options)| Some((pattern.find(&format!("<{word}>"))?, word, options)))
        .min();
    let Some((at, word, options)) = found else { return pattern.into() };
    let options: Vec<_> =
        options.iter().filter(|option| !banned.iter().any(|ban| option.starts_with(ban))).collect();
    let part =
        expand(options[if depth > 9 { 0 } else { random.below(options.len()) }], depth + 1, banned, random);
    [&pattern[..at], &part, &expand(&pattern[at + word.len() + 2..], depth, banned, random)].concat()
}

/// It uses no pattern that starts with one of the `banned` words.
pub(crate) fn random_file(seed: u64, banned: &[&str]) -> String {
    let cards: String = (0..CARDS)
        .map(|index| format!("(name: \"C{index}\", <{}>),\n", if index < 2 { "unit" } else { "body" }))
        .collect();
    let base = r#"(name: "Keep", type: "base", tags: "odd", stats: {"health": 12, "energy": 2})"#;
    let mods =
        r#"(name: "M", changes: [(on: "unit <trait>", stats: {"attack": 1}, abilities: [<in_play>])])"#;
    expand(
        &format!("(version: 1, cards: [{base},\n{cards}], mods: [{mods}])"),
        0,
        banned,
        &mut Random::new(seed),
    )
}

/// A match with two copies of each card on each side, if the set allows one.
pub(crate) fn match_of(set: &CardSet) -> Option<Match<Duel>> {
    let (bases, cards): (Vec<_>, _) =
        set.cards().partition(|card| card.is(duel::VOCABULARY.card_type("base")));
    let seat = cards
        .iter()
        .take(30)
        .fold(Seat::default().with(duel::BASE, bases.first()?.name(), 1), |seat, card| {
            seat.with(duel::DECK, card.name(), 2)
        });
    let mods =
        set.mods().iter().filter(|found| !found.is_environment()).map(|found| found.name().into()).collect();
    Match::new(set, Setup { seats: vec![Seat { mods, ..seat.clone() }, seat], ..Setup::default() }).ok()
}
