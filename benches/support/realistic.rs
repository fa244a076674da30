//! Positions like those of real games: mostly basic and dual lands, and in Commander often a rock, a Signet or a
//! pain land among them. The weights follow boards that were dealt from public decklists.

use super::Dice;
use super::positions::{Format, Position, Spell};

const POSITIONS: usize = 2500;
const HAND: usize = 7;

/// In a pattern, `A`, `D` and `E` stand for colors of the deck, which differ if it has enough.
const PLACEHOLDERS: [&str; 3] = ["A", "D", "E"];

struct Mix {
    /// How many colors a deck has.
    colors: &'static [(usize, usize)],
    /// The fewest and the most sources on a board.
    board: (usize, usize),
    sources: &'static [(usize, &'static str)],
    costs: &'static [(usize, &'static str)],
}

const CONSTRUCTED: Mix = Mix {
    colors: &[(7, 2), (11, 3), (1, 4), (1, 5)],
    board: (2, 6),
    sources: &[
        (440, "A"),
        (380, "A|D"),
        (50, "C"),
        (25, "CC"),
        (20, "A|D|E"),
        (15, "snow A"),
        (15, "A only creature"),
        (12, "C; W|U|B|R|G only creature&human"),
        (10, "C; CC only colorless&eldrazi|ability:colorless&eldrazi"),
        (10, "CCC"),
        (8, "2 life: CC"),
        (5, "[artifact] {1}: W|U|B|R|G"),
        (5, "[land] C; {1}: W|U|B|R|G"),
        (5, "consume: A"),
    ],
    costs: &[
        (17, "{A}"),
        (17, "{1}{A}"),
        (10, "{1}{A}{D}"),
        (8, "{2}{A}"),
        (8, "{A}{D}"),
        (8, "{2}{A}{A}"),
        (7, "{3}{A}{D}"),
        (5, "{4}{A}"),
        (3, "{2}"),
        (3, "{7}"),
        (3, "{X}{A}{A}"),
        (3, "{A}{A}{D}{E}"),
        (2, "{A/P}"),
        (2, "{A/D}{A/D}"),
        (2, "{3}{C}"),
        (2, "{6}{A}{A}"),
    ],
};

const COMMANDER: Mix = Mix {
    colors: &[(1, 1), (2, 2), (3, 3), (1, 4)],
    board: (3, 13),
    sources: &[
        (430, "A"),
        (190, "A|D"),
        (90, "C"),
        (70, "A|D|E"),
        (45, "CC"),
        (25, "W|U|B|R|G"),
        (22, "C; 1 life: A|D"),
        (18, "[artifact] {1}: AD"),
        (18, "C; W|U|B|R|G only creature&human"),
        (15, "AD"),
        (15, "[land] C; {A/D}: AA|AD|DD"),
        (15, "CCC"),
        (12, "snow A"),
        (8, "[land] {1}: AD"),
        (8, "[artifact] {2} + consume: AD"),
        (5, "A; consume: W|U|B|R|G"),
        (4, "AAAA"),
        (4, "2 consume: CC"),
        (3, "1 life: W|U|B|R|G"),
        (3, "WW|UU|BB|RR|GG"),
    ],
    costs: &[
        (16, "{2}{A}"),
        (13, "{1}{A}"),
        (8, "{A}"),
        (8, "{1}{A}{A}"),
        (7, "{3}{A}"),
        (7, "{A}{D}"),
        (7, "{2}{A}{D}"),
        (6, "{3}{A}{A}"),
        (5, "{4}{A}{D}"),
        (5, "{4}{A}"),
        (4, "{X}{A}{D}"),
        (4, "{5}{A}{A}"),
        (3, "{A}{D}{E}"),
        (3, "{2}"),
        (3, "{4}"),
        (1, "{1}{A/D}{A/D}"),
    ],
};

const TAGS: [(usize, &str); 5] = [
    (3, "creature human soldier nonartifact monocolored"),
    (2, "legendary creature elf druid nonartifact multicolored"),
    (2, "instant noncreature nonartifact monocolored"),
    (2, "sorcery noncreature nonartifact monocolored"),
    (1, "artifact noncreature colorless"),
];

pub(crate) fn positions(format: Format) -> Vec<Position> {
    let mix = match format {
        Format::Constructed => &CONSTRUCTED,
        Format::Commander => &COMMANDER,
    };
    let mut dice = Dice::new(format as u64);
    let position = |_| {
        let color_count = dice.weighted(mix.colors);
        let colors = dice.some(&["W", "U", "B", "R", "G"], color_count);
        let size = dice.between(mix.board.0, mix.board.1);
        let sources = (0..size).map(|_| draw(&mut dice, mix.sources, &colors)).collect();
        let spell = |_| Spell {
            cost: draw(&mut dice, mix.costs, &colors),
            tags: dice.weighted(&TAGS).split(' ').map(String::from).collect(),
        };
        Position { format, sources, hand: (0..HAND).map(spell).collect() }
    };
    (0..POSITIONS).map(position).collect()
}

/// One of the patterns, in the deck's colors.
fn draw(dice: &mut Dice, patterns: &[(usize, &str)], colors: &[&str]) -> String {
    let mut pattern = dice.weighted(patterns);
    // A hybrid symbol needs two colors.
    while colors.len() == 1 && pattern.contains("A/D") {
        pattern = dice.weighted(patterns);
    }
    let shuffled = dice.some(colors, colors.len());
    let replacements = PLACEHOLDERS.into_iter().zip(shuffled.iter().cycle());
    replacements.fold(pattern.into(), |text: String, (placeholder, color)| text.replace(placeholder, color))
}
