//! Boards with every kind of source, and the worst boards that we could build.

use super::Dice;
use manasolve::{Board, Cost, Source};

const COLORS: [&str; 5] = ["W", "U", "B", "R", "G"];

pub(crate) struct Case {
    pub(crate) sources: Vec<String>,
    pub(crate) board: Board,
    pub(crate) cost: Cost,
}

fn board(sources: &[String]) -> Board {
    Board::new(&sources.iter().map(|text| text.parse().unwrap()).collect::<Vec<Source>>()).unwrap()
}

fn case(cost: &str, sources: Vec<String>) -> Case {
    Case { board: board(&sources), cost: cost.parse().unwrap(), sources }
}

fn filter_land(a: &str, b: &str) -> String {
    format!("C; {{{a}/{b}}}: {a}{a}|{a}{b}|{b}{b}")
}

fn source(dice: &mut Dice, colors: &[&str]) -> String {
    let pair = dice.some(colors, 2);
    let (a, b) = (pair[0], pair[1]);
    match dice.between(0, 23) {
        0..=4 => a.into(),
        5..=9 => format!("{a}|{b}"),
        10 => "any".into(),
        11 => format!("C; 1 life: {a}|{b}"),
        12 => filter_land(a, b),
        13 | 14 => format!("{{1}}: {a}{b}"),
        15 => "C; {1}: any".into(),
        16 => dice.pick(&["CC", "2 life: CC", "CCC"]).into(),
        17 => format!("{a}{b}"),
        18 => "WWW|UUU|BBB|RRR|GGG".into(),
        19 => "Treasure".into(),
        20 => "C; any only *".into(),
        21 => format!("{a}; covers {a}"),
        22 => format!("snow {a}"),
        _ => dice.pick(&["1 life: any", "C; {5}: WUBRG", "covers 1"]).into(),
    }
}

/// The cost of these symbols and as much generic mana as the board can pay besides, plus `beyond`.
fn at_the_edge(symbols: &str, sources: Vec<String>, beyond: i64) -> Case {
    let largest = board(&sources).query(&format!("{{X}}{symbols}").parse().unwrap()).max_x().unwrap();
    case(&format!("{{{}}}{symbols}", (largest.map_or(0, i64::from) + beyond).max(0)), sources)
}

/// Boards of this size from decks of two to five colors, each with a cost near the most that it can pay.
pub(crate) fn mixed(size: usize, count: usize) -> Vec<Case> {
    let mut dice = Dice::new(size as u64);
    let draw = |_| {
        let in_deck = dice.between(2, 5);
        let colors = dice.some(&COLORS, in_deck);
        let sources = (0..size).map(|_| source(&mut dice, &colors)).collect();
        let symbols = dice.between(1, size.min(100) * 3 / 4);
        let symbol = |_| {
            let pair = dice.some(&colors, 2);
            match dice.between(0, 15) {
                0 => format!("{{{}/{}}}", pair[0], pair[1]),
                1 => format!("{{{}/P}}", pair[0]),
                _ => format!("{{{}}}", pair[0]),
            }
        };
        let symbols: String = (0..symbols).map(symbol).collect();
        at_the_edge(&symbols, sources, dice.pick(&[-3, -1, 0, 0, 1]))
    };
    (0..count).map(draw).collect()
}

/// Boards made to be hard, each with whether its cost can be paid.
pub(crate) fn worst() -> Vec<(&'static str, Case, bool)> {
    let pairs = || (0..5).flat_map(|a| (a + 1..5).map(move |b| (COLORS[a], COLORS[b])));
    let list = |texts: &[&str]| texts.iter().map(|text| text.to_string()).collect::<Vec<_>>();
    let filters: Vec<_> = pairs().flat_map(|(a, b)| [filter_land(a, b), format!("{{1}}: {a}{b}")]).collect();
    let with = |some: &[String], more: &[&str]| [some, &list(more)].concat();
    let chain: Vec<_> =
        (0..40).map(|at| format!("{{{}}}: {}", COLORS[at % 5], COLORS[(at + 1) % 5].repeat(2))).collect();
    let signets: Vec<_> = pairs()
        .filter(|&(a, b)| !"BG".contains(a) && !"BG".contains(b))
        .flat_map(|(a, b)| [format!("6 {{1}}: {a}{b}"), format!("3 {}", filter_land(a, b))])
        .collect();
    let triples: Vec<_> = pairs().map(|(a, b)| format!("5 {}|{}", a.repeat(3), b.repeat(3))).collect();
    let mut dice = Dice::new(250);
    let crowd: Vec<_> = (0..250).map(|_| source(&mut dice, &COLORS)).collect();
    let each = |count: usize| COLORS.map(|color| format!("{{{color}}}").repeat(count)).concat();
    vec![
        (
            "20 different filter lands and a Plains, all 21 mana",
            case(&format!("{{W}}{}", each(4)), with(&filters, &["W"])),
            true,
        ),
        (
            "the same, one mana out of reach",
            case(&format!("{{1}}{{W}}{}", each(4)), with(&filters, &["W"])),
            false,
        ),
        ("the same, the most white that they make", case(&"{W}".repeat(13), with(&filters, &["W"])), true),
        ("the same, one white more", case(&"{W}".repeat(14), with(&filters, &["W"])), false),
        (
            "20 different filter lands, with nothing colored to start them",
            case("{10}{C}{C}{C}{C}{C}{C}{C}{C}{C}{C}", filters.clone()),
            false,
        ),
        (
            "a chain of 40 converters, all 41 mana",
            case(&format!("{{1}}{}", each(8)), with(&chain, &["W"])),
            true,
        ),
        ("the same, one mana out of reach", case(&format!("{{2}}{}", each(8)), with(&chain, &["W"])), false),
        (
            "a filter land that would have to fund itself, beside 27 that work",
            case("{20}{S}{B}", with(&signets, &["W", "snow G", &filter_land("B", "G")])),
            false,
        ),
        (
            "50 sources of three mana, which cannot be split evenly",
            case(&each(29).replacen("{W}", "{W}{W}{W}", 1), triples),
            false,
        ),
        ("250 mixed sources, all their mana", at_the_edge(&each(30), crowd.clone(), 0), true),
        ("the same, one mana out of reach", at_the_edge(&each(30), crowd, 1), false),
        ("250,000 Treasures", case("{249990}{W}{U}{B}{R}{G}", list(&["250000 Treasure", "3 Island"])), true),
        (
            "all 20 Phyrexian and {2/W} symbols",
            case(
                &(pairs().map(|(a, b)| format!("{{{a}/{b}/P}}")).collect::<String>()
                    + &COLORS.map(|c| format!("{{{c}/P}}{{2/{c}}}")).concat()),
                with(&filters[..12], &["W"]),
            ),
            true,
        ),
    ]
}
