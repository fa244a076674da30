//! The game of `docs/tutorial.md`. Every block of that page is here.

use manasolve::ai::{Agent, Deal, Simulation};
use manasolve::framework::{Observer, Plan, Session, Slots, Stage, Step, WhenEmpty, Zone, conform};
use manasolve::rules::{
    CardSet, CardType, Effect, Engine, Match, Seat, Setup, Stat, Variant, Vocabulary, Wording,
};
use serde::{Deserialize, Serialize};

const DECK: Zone = Zone::new(0, "deck", Stage::Deck);
const HAND: Zone = Zone::new(1, "hand", Stage::Hand).capacity(7).overflowing();
const COMPOST: Zone = Zone::new(2, "compost", Stage::Discard);
const BEDS: Zone = Zone::new(3, "beds", Stage::Play).slots(4);
const SHED: Zone = Zone::new(4, "shed", Stage::Play).slots(5);

const WORDS: Vocabulary = Vocabulary {
    stats: &["fruit"],
    effects: &[Wording("harvest", "harvest {cards} {amount} times")],
    ..Vocabulary::new(
        "garden",
        Plan {
            plays: &[1],
            when_empty: WhenEmpty::Reshuffle,
            ..Plan::new(&[DECK, HAND, COMPOST, BEDS, SHED])
        },
        &[
            CardType::permanent("plant", BEDS),
            CardType::permanent("tool", SHED).limited(0),
            CardType::action("weather"),
        ],
    )
};
const FRUIT: Stat = WORDS.stat("fruit");
const HARVEST: Effect = WORDS.effect("harvest");

const CARDS: &str = r#"(version: 1, cards: [
    (name: "Can", type: "tool", abilities: [Mana("U|G")]),
    (name: "Bean", type: "plant", cost: "G", stats: {"fruit": 1, "health": 1}),
    (name: "Oak", type: "plant", cost: "2G", stats: {"fruit": 1, "health": 3}, abilities: [
        Aura(on: "other friendly plant", stats: {"fruit": 1}),
    ]),
    (name: "Hail", type: "weather", cost: "X U", abilities: [
        OnPlay(target: "enemy plant", do: [Damage(Target, X)]),
    ]),
    (name: "Sun", type: "weather", cost: "2", abilities: [
        OnPlay(target: "friendly plant", do: [Do("harvest", Target, 2), Draw(1)]),
    ]),
])"#;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Garden {
    baskets: [i16; 2],
}

#[derive(Clone, Copy)]
enum Time {
    Deal,
    Morning,
    Day,
    Evening,
}

impl Variant for Garden {
    type Move = ();
    type Step = Time;

    const VOCABULARY: &'static Vocabulary = &WORDS;
    const STEPS: &'static [Step<Time>] = &[
        Step::automatic(Time::Deal, "deal").opening(),
        Step::automatic(Time::Morning, "morning"),
        Step::input(Time::Day, "day"),
        Step::automatic(Time::Evening, "evening"),
    ];

    fn begin_step(engine: &mut Engine<'_, Self, impl Observer>, time: Time) {
        let player = engine.player();
        match time {
            Time::Deal => engine.draw(player, 3),
            Time::Morning => {
                engine.start_turn();
                engine.draw(player, 1);
            }
            Time::Day => {}
            Time::Evening => {
                Self::effect(engine, HARVEST, engine.scene().owned(player), 1);
                engine.end_turn();
            }
        }
    }

    fn effect(engine: &mut Engine<'_, Self, impl Observer>, _: Effect, plants: Slots, times: i16) {
        let (player, scene) = (engine.player(), engine.scene());
        let fruit: i16 = plants.map(|plant| scene.stat(plant, FRUIT)).sum();
        engine.own().baskets[player.index()] += fruit * times;
        if engine.own().baskets[player.index()] >= 30 {
            engine.table().finish(manasolve::framework::Outcome::Won(player));
        }
    }
}

fn garden() -> Result<Match<Garden>, Box<dyn std::error::Error>> {
    let cards = CardSet::load(&WORDS, &[("garden.ron", CARDS)])?;
    let list = [("Can", 8), ("Bean", 5), ("Oak", 3), ("Hail", 2), ("Sun", 2)];
    let seat = list.into_iter().fold(Seat::default(), |seat, (card, copies)| seat.with(DECK, card, copies));
    Ok(Match::new(&cards, Setup { seats: vec![seat.clone(), seat], ..Setup::default() })?)
}

#[test]
fn the_garden_conforms() -> Result<(), Box<dyn std::error::Error>> {
    Ok(conform(&garden()?, 0..20)?)
}

#[test]
fn the_garden_can_be_played() -> Result<(), Box<dyn std::error::Error>> {
    let mut session = Session::new(garden()?, 7);
    while let Some(&action) = session.legal_actions().first() {
        println!("{}", session.game().describe(session.state(), action));
        session.apply(action)?;
    }
    assert!(session.state().data.own.baskets.iter().any(|&fruit| fruit >= 30));

    let (game, simulation) = (garden()?, Simulation::new(vec![Agent::mcts(100), Agent::Random], 40));
    let report = simulation.run(|_, _| Ok(Deal { game: game.clone(), sides: Vec::new() }), |_| {})?;
    println!("{report}");
    assert!(report.players[0].win_rate() > 0.6);
    Ok(())
}

#[test]
fn the_page_shows_this_file() {
    let blocks = include_str!("../docs/tutorial.md").split("```rust\n").skip(1);
    let shown: Vec<_> = blocks.map(|rest| rest.split_once("```").unwrap().0).collect();
    let game = include_str!("tutorial.rs")
        .split_once("\n\n")
        .unwrap()
        .1
        .split_once("\n#[test]\nfn the_page")
        .unwrap()
        .0;
    assert_eq!(shown.join("\n"), game);
}
