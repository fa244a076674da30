//! The features that work on files, each as one whole job. C has none of them.

use crate::support::Dice;
use crate::support::measure::nanos_each;
use crate::{Programs, Timing};
use flate2::Compression;
use flate2::write::GzEncoder;
use manasolve::ManaType::{Green, Red};
use manasolve::ai::{Agent, Simulation};
use manasolve::cards::{Catalog, Decklist};
use manasolve::duel::{self, Dealing, Recipe, Tactic};
use manasolve::framework::{Random, Session};
use manasolve::odds::{self, Options};
use manasolve::rules::Match;
use serde_json::json;
use std::io::Write;

type Job = fn(&Programs, usize) -> Timing;

pub(crate) const JOBS: [(&str, Job); 11] = [
    ("Read 35,000 cards", |programs, scale| read_cards(programs, scale, false)),
    ("The same, from the cache", |programs, scale| read_cards(programs, scale, true)),
    ("Odds, 100,000 hands", |programs, scale| rate(programs, "hands", scale, 60, 100_000 * scale)),
    ("Odds, 100 cards with rocks", |programs, scale| rate(programs, "deck", scale, 100 * scale, 100_000)),
    ("Read a deck of 100", |programs, scale| rate(programs, "list", scale, 100 * scale, 1)),
    ("Sources, 60 cards", sources),
    ("Load 120 duel cards", load_set),
    ("Generate a deck from 120", generate),
    ("1,000 random duels", |programs, scale| simulate(programs, "games", scale, 1000 * scale, Agent::Random)),
    ("2 duels of mcts:100", |programs, scale| {
        simulate(programs, "search", scale, 2, format!("mcts:{}", 100 * scale).parse().unwrap())
    }),
    ("Replay a duel", replay),
];

/// `in_rust` gives a number, which JavaScript has to give too, and which the command line has to print.
fn everywhere(
    programs: &Programs,
    (job, scale): (&str, usize),
    arguments: &str,
    in_rust: impl Fn() -> usize,
) -> Timing {
    programs.write("input", "");
    let (answer, (nanos, megabytes, printed)) = (in_rust(), programs.run(arguments, job != "cards"));
    assert!(printed.contains(&answer.to_string()), "{answer} is not in {printed}");
    let in_javascript = programs.in_javascript(job, scale, answer);
    Timing {
        nanos: [
            Some(nanos_each(&format!("{job}, {scale}x"), &[()], |()| in_rust())),
            None,
            Some(in_javascript),
            Some(nanos),
        ],
        megabytes,
    }
}

/// Invented cards. Of every 20, 8 are lands and 2 are rocks.
fn cards(count: usize, padding: usize) -> String {
    let mut dice = Dice::new(35);
    let card = |at: usize| {
        let [a, b] = dice.some(&[("W", "Plains"), ("U", "Island"), ("G", "Forest")], 2)[..] else {
            unreachable!()
        };
        let (basic, dual) =
            (format!("Basic Land — {}", a.1), format!("{{T}}: Add {{{}}} or {{{}}}.", a.0, b.0));
        let pips = dice
            .pick(&[&[a][..], &[a], &[a, a], &[a, b]])
            .iter()
            .map(|color| format!("{{{}}}", color.0))
            .collect::<String>();
        let (types, cost, text) = match at % 20 {
            0..=3 => (&*basic, String::new(), String::new()),
            4 => ("Land", String::new(), format!("This land enters tapped.\n{dual}")),
            5 => (
                "Land",
                String::new(),
                format!("This land enters tapped unless you control a {} or a {}.\n{dual}", a.1, b.1),
            ),
            6 => {
                ("Land", String::new(), format!("{{T}}: Add {{C}}.\n{dual} This land deals 1 damage to you."))
            }
            7 => (
                "Land",
                String::new(),
                format!(
                    "{{T}}, Sacrifice this land: Search your library for a {} or {} card, put it onto the battlefield, then shuffle.",
                    a.1, b.1
                ),
            ),
            8 if count > 60 => {
                ("Artifact", "{2}".into(), format!("{{1}}, {{T}}: Add {{{}}}{{{}}}.", a.0, b.0))
            }
            9 if count > 60 => ("Artifact", format!("{{{}}}", dice.between(2, 3)), dual),
            _ => (
                "Creature",
                format!("{{{}}}{pips}", dice.between(0, 4)),
                "Flying\nWhen this creature enters, draw a card.".into(),
            ),
        };
        let more = json!(vec!["what is not read"; padding]);
        json!({"name": format!("Card-{at}"), "type_line": types, "mana_cost": cost, "oracle_text": text, "more": more}).to_string()
    };
    (0..count).map(card).collect::<Vec<_>>().join("\n")
}

fn read_cards(programs: &Programs, scale: usize, is_cached: bool) -> Timing {
    let mut archive = GzEncoder::new(Vec::new(), Compression::default());
    archive.write_all(cards(35_000 * scale, 40).as_bytes()).unwrap();
    let file = archive.finish().unwrap();
    std::fs::write(programs.folder.join("cards.jsonl.gz"), &file).unwrap();
    let arguments = "pay Card-34999 --cards cards.jsonl.gz --with (W|U|G)*7 --json";
    if !is_cached {
        let generic = |catalog: Catalog| {
            catalog.spell("Card-34999").unwrap().cost().unwrap().symbols()[0].number() as usize
        };
        return everywhere(programs, ("cards", scale), arguments, || {
            generic(Catalog::read(&file[..]).unwrap())
        });
    }
    let open = |_: &()| {
        Catalog::open(&programs.folder.join("cards.jsonl.gz"), &programs.folder.join("cache")).unwrap()
    };
    let (nanos, megabytes, _) = programs.run(arguments, true);
    Timing {
        nanos: [Some(nanos_each(&format!("cached cards, {scale}x"), &[()], open)), None, None, Some(nanos)],
        megabytes,
    }
}

fn rate(programs: &Programs, job: &str, scale: usize, size: usize, hands: usize) -> Timing {
    let (file, list) =
        (cards(size, 0), (0..size).map(|at| format!("1 Card-{at} (ABC) 12\n")).collect::<String>());
    programs.write("cards.jsonl", &file);
    programs.write("deck.txt", &list);
    let catalog = Catalog::read(file.as_bytes()).unwrap();
    let options = Options {
        hands: hands as u64,
        threads: 1,
        format: Some(odds::Format::Constructed),
        ..Options::default()
    };
    let arguments =
        format!("odds deck.txt --cards cards.jsonl --threads 1 --format constructed --hands {hands} --json");
    everywhere(programs, (job, scale), &arguments, || {
        let odds = odds::rate(&Decklist::read(&list, &catalog).unwrap(), &options, |_, _| {}).unwrap();
        if hands == 1 { odds.lands as usize } else { (odds.on_curve * 1e4) as usize }
    })
}

fn sources(programs: &Programs, scale: usize) -> Timing {
    everywhere(programs, ("sources", scale), &format!("sources 2WWU --deck-size {}", 60 * scale), || {
        odds::sources_needed(&"2WWU".parse().unwrap(), 60 * scale as u32, None, None).unwrap().sources
            as usize
    })
}

/// The built-in set, and as many invented cards again for each step of the scale.
fn set_files(programs: &Programs, scale: usize) -> Vec<(String, String)> {
    let mut dice = Dice::new(120);
    let card = |at| {
        let (cost, attack) =
            (format!("{}{}", dice.between(1, 4), dice.pick(&["R", "G", "W", "UU"])), dice.between(1, 4));
        let ability =
            r#"Triggered(when: Played("friendly source"), do: [Give(This, {"attack": 1}, Always)])"#;
        format!(
            r#"(name: "Unit {at}", type: "unit", cost: "{cost}", rarity: Common, stats: {{"attack": {attack}, "health": 2}}, abilities: [{ability}])"#
        )
    };
    let more =
        format!("(version: 1, cards: [{}])", (120..120 * scale).map(card).collect::<Vec<_>>().join(",\n"));
    programs.write("set.ron", &more);
    let built_in = duel::BUILT_IN_FILES.iter().map(|&(name, text)| (name.into(), text.into()));
    built_in.chain([("set.ron".into(), more)]).collect()
}

fn load_set(programs: &Programs, scale: usize) -> Timing {
    let files = set_files(programs, scale);
    everywhere(programs, ("set", scale), "duel check --built-in set.ron", || {
        duel::load_cards(&files).unwrap().cards().count()
    })
}

fn generate(programs: &Programs, scale: usize) -> Timing {
    let set = duel::load_cards(&set_files(programs, scale)).unwrap();
    let recipe = Recipe::new(Red, Green, Tactic::Balanced);
    everywhere(programs, ("generate", scale), "duel deck --colors RG --add set.ron", || {
        recipe
            .generate(&set)
            .unwrap()
            .deck
            .to_string()
            .lines()
            .find_map(|line| line.split(' ').next()?.parse().ok())
            .unwrap()
    })
}

fn simulate(programs: &Programs, job: &str, scale: usize, games: usize, agent: Agent) -> Timing {
    let arguments = format!("duel simulate --games {games} --players {agent},random --threads 1 --json");
    let simulation = Simulation { threads: 1, ..Simulation::new(vec![agent, Agent::Random], games as u64) };
    let dealing = Dealing::new(duel::built_in_cards());
    everywhere(programs, (job, scale), &arguments, || {
        simulation.run(|_, random| dealing.deal(random), |_| {}).unwrap().decisions as usize
    })
}

/// Of many random games, one of the usual length, or the longest.
fn replay(programs: &Programs, scale: usize) -> Timing {
    let (dealing, mut random) = (Dealing::new(duel::built_in_cards()), Random::new(9));
    let play = |_| {
        let mut session = Session::new(dealing.deal(&mut random).unwrap().game, random.bits());
        while let Some(action) = random.pick(session.legal_actions().into_iter()) {
            session.apply(action).unwrap();
        }
        session.record().to_string()
    };
    let mut records: Vec<_> = (0..1000).map(play).collect();
    records.sort_by_key(String::len);
    let text = &records[if scale == 1 { 500 } else { 999 }];
    programs.write("record.json", text);
    everywhere(programs, ("replay", scale), "duel replay record.json", || {
        let record: manasolve::framework::Record = text.parse().unwrap();
        let game =
            Match::<duel::Duel>::new(&dealing.set, record.setup::<Match<duel::Duel>>().unwrap()).unwrap();
        Session::resume(game, &record).unwrap().state().table.turn() as usize
    })
}
