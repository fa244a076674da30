//! Late Commander games: 25 to 60 permanents, a spell with a large X, and a hand of 30 cards.

use crate::support::Dice;
use manasolve::cards::{Catalog, Face, Facts};
use manasolve::{Ability, Board, Cost, ManaType, ManaTypes, Source, Tags};

pub(crate) const HAND: usize = 30;

pub(crate) struct Game {
    pub(crate) board: Board,
    pub(crate) cost: Cost,
    pub(crate) tags: Tags,
    pub(crate) hand: Vec<(Cost, Tags)>,
    pub(crate) ranks: Vec<i32>,
    /// X is this many hundredths of the largest that can be paid.
    pub(crate) share_for_x: u32,
}

/// What the cards of a file that are understood can do.
pub(crate) struct Collection {
    lands: Vec<Face>,
    others: Vec<Face>,
    spells: Vec<(Cost, Tags)>,
}

/// The widely played cards that take other permanents or gain life, with `A` for a color of the deck.
const INTRICATE: [&str; 10] = [
    "[artifact] tap creature: any",
    "[artifact] repeat + sacrifice creature: CC",
    "[artifact] repeat + sacrifice creature: any",
    "[artifact] repeat + sacrifice artifact: CC",
    "[land] C; sacrifice creature: AA",
    "[land] C; tap creature: any",
    "utility [creature&elf] repeat + tap 3 elf: AAA",
    "utility [creature] once: A",
    "3 utility [creature] once + consume: C",
    "[artifact] gain 1 life: C",
];

impl Collection {
    pub(crate) fn new(catalog: &Catalog) -> Self {
        let mut collection = Self { lands: Vec::new(), others: Vec::new(), spells: Vec::new() };
        for face in catalog.cards().flat_map(|card| card.unwrap().into_faces()) {
            let (Ok(tags), Ok(mana), Ok(cost)) = (face.tags(), face.mana(), face.cost()) else { continue };
            if !mana.is_empty() && mana.unread().is_empty() {
                if has(&tags, "land") { &mut collection.lands } else { &mut collection.others }.push(face);
            } else if (1.0..=8.0).contains(&cost.mana_value()) && Board::default().can_pay(&cost).is_ok() {
                collection.spells.push((cost, tags));
            }
        }
        collection
    }

    pub(crate) fn game(&self, dice: &mut Dice) -> Game {
        let count = dice.between(2, 5);
        let colors = dice.some(&ManaType::ALL[..5], count);
        let identity: ManaTypes = colors.iter().copied().map(ManaTypes::of).collect();
        let has_convoke = dice.between(1, 6) == 1;
        let mut sources = Vec::new();
        for _ in 0..dice.between(25, 60) {
            let color = dice.pick(&colors);
            let source = match dice.between(1, 100) {
                1..=25 => Source::from(color),
                26..=62 => draw(dice, &self.lands, identity),
                63..=84 => draw(dice, &self.others, identity),
                85..=86 => dice.pick(&INTRICATE).replace('A', &color.to_string()).parse().unwrap(),
                87..=88 => format!("{} [artifact] Treasure", dice.between(1, 5)).parse().unwrap(),
                _ => dice
                    .pick(&["utility [creature] none", "utility [creature&elf] none", "none"])
                    .parse()
                    .unwrap(),
            };
            sources.push(if has_convoke { with_convoke(source, color) } else { source });
        }
        let symbols: String =
            (0..dice.between(1, 4)).map(|_| format!("{{{}}}", dice.pick(&colors))).collect();
        let in_colors = |(cost, _): &(Cost, Tags)| identity.contains(cost.colors());
        Game {
            board: Board::new(&sources).unwrap(),
            cost: format!("{{X}}{symbols}").parse().unwrap(),
            tags: dice.pick(&self.spells).1,
            ranks: sources.iter().map(|_| dice.between(0, 3) as i32).collect(),
            share_for_x: dice.between(40, 100) as u32,
            hand: std::iter::repeat_with(|| dice.pick(&self.spells)).filter(in_colors).take(HAND).collect(),
        }
    }
}

fn has(tags: &Tags, wanted: &str) -> bool {
    tags.iter().any(|tag| tag == wanted)
}

/// One of the cards whose mana a deck of these colors can use.
fn draw(dice: &mut Dice, faces: &[Face], identity: ManaTypes) -> Source {
    loop {
        let face = &faces[dice.between(0, faces.len() - 1)];
        let amount = Some(dice.between(1, 6) as u32);
        let facts =
            Facts { amount, condition: Some(true), colors: Some(identity), chosen_type: Some("Elf".into()) };
        let Ok(source) = face.mana().unwrap().source(&facts) else { continue };
        let colors = source.abilities().iter().map(Ability::types).collect::<ManaTypes>() & ManaTypes::COLORS;
        if colors == ManaTypes::COLORS || identity.contains(colors) {
            let tags = face.tags().unwrap();
            let types: Tags =
                ["land", "artifact", "creature", "elf"].into_iter().filter(|it| has(&tags, it)).collect();
            return match types.iter().collect::<Vec<_>>()[..] {
                ["land"] => source,
                _ if has(&tags, "creature") => source.tagged(types).utility(),
                _ => source.tagged(types),
            };
        }
    }
}

fn with_convoke(source: Source, color: ManaType) -> Source {
    if !has(source.tags(), "creature") {
        return source;
    }
    let abilities = source.abilities().iter().cloned().chain([Ability::covers(color.into())]);
    Source::new(abilities).unwrap().tagged(source.tags().clone()).utility().times(source.count())
}
