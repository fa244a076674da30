//! How many colored sources a cost needs, by Frank Karsten's method, with every hand counted.

use super::goal::{LAST_TURN, Rated};
use super::mulligan::{DRAWN, Look};
use super::{Format, Mulligan, OddsError, reason};
use crate::cards::Decklist;
use crate::{Cost, ManaTypes, SymbolKind, Tags};
use serde::Serialize;
use std::{format, string::String, string::ToString, vec::Vec};

/// The sources that a cost needs. A chance is that of having the symbols' sources on the spell's turn, in the
/// hands that have seen as many lands as its mana value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SourcesNeeded {
    /// The cost, in braces.
    pub cost: String,
    /// The fewest sources that reach the target, for the color that needs the most.
    pub sources: u32,
    /// The chance with that many.
    pub probability: f64,
    /// The chance to reach: 89% plus the mana value, and at most 99%.
    pub target: f64,
    /// The cards in the library.
    pub deck_size: u32,
    /// The lands among them.
    pub lands: u32,
    /// The rules that were played by.
    pub format: Format,
    /// Each color, by itself, the most demanding first.
    pub colors: Vec<ColorNeeded>,
}

/// The sources of one color, or of the colors of a hybrid symbol together.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ColorNeeded {
    /// Such as `white`, `white or blue`, `colorless` or `snow`.
    pub color: String,
    /// How many symbols only those sources pay.
    pub symbols: u32,
    /// The fewest that reach the target.
    pub sources: u32,
    /// The chance with each number of sources, from none to all the lands.
    pub probabilities: Vec<f64>,
}

/// The sources that a cost needs in a library of this size, where no land enters tapped.
///
/// X is 0, life pays Phyrexian symbols, and `{2/W}` takes any two lands. A library of 99 cards plays Commander,
/// unless a format is given. By default five twelfths of it are lands, as in 17 of 40, 25 of 60 and 41 of 99.
///
/// ```
/// let needed = manasolve::odds::sources_needed(&"1WW".parse()?, 60, Some(25), None)?;
/// assert_eq!(needed.sources, 18);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sources_needed(
    cost: &Cost,
    deck_size: u32,
    lands: Option<u32>,
    format: Option<Format>,
) -> Result<SourcesNeeded, OddsError> {
    let refuse = |message: String| Err(OddsError::Option(message));
    let Some(spell) = Rated::new("", cost, Tags::default(), 0, None) else {
        return refuse(format!("the cost has to be one that can be paid, of at most {LAST_TURN} mana"));
    };
    let format = format.unwrap_or(if deck_size == 99 { Format::Commander } else { Format::Constructed });
    let lands = lands.unwrap_or(deck_size.saturating_mul(5).saturating_add(6) / 12);
    let draws = spell.turn() - u32::from(format == Format::Constructed);
    if !(DRAWN + draws..=Decklist::CARDS).contains(&deck_size) {
        return refuse(format!(
            "for this cost a deck has {} to {} cards, not {deck_size}",
            DRAWN + draws,
            Decklist::CARDS
        ));
    } else if !(spell.value..=deck_size).contains(&lands) {
        return refuse(format!(
            "for this cost and deck there are {} to {deck_size} lands, not {lands}",
            spell.value
        ));
    }
    let looks = Mulligan::default().looks(format == Format::Commander);
    let game = Game { deck_size, lands, draws, value: spell.value, looks };
    let target = f64::from((89 + spell.value).min(99)) / 100.0;
    let needed = |(color, symbols)| {
        let probabilities: Vec<_> = (0..=lands).map(|sources| game.chance(sources, symbols)).collect();
        let sources =
            probabilities.iter().position(|&chance| chance >= target).map_or(lands, |sources| sources as u32);
        ColorNeeded { color, symbols, sources, probabilities }
    };
    let mut colors: Vec<_> = demands(&spell.cost).into_iter().map(needed).collect();
    if colors.iter().any(|color| color.probabilities[0].is_nan()) {
        return refuse(format!("with {lands} lands, no hand that is kept reaches {} of them", spell.value));
    }
    colors.sort_by_key(|color| core::cmp::Reverse(color.sources));
    let (sources, probability) =
        colors.first().map_or((0, 1.0), |most| (most.sources, most.probabilities[most.sources as usize]));
    Ok(SourcesNeeded {
        cost: cost.to_string(),
        sources,
        probability,
        target,
        deck_size,
        lands,
        format,
        colors,
    })
}

/// Each sort of source that the cost names, with how many symbols need one.
fn demands(cost: &Cost) -> Vec<(String, u32)> {
    let of_kind = |kind| cost.symbols().iter().filter(move |symbol| symbol.kind() == kind);
    let mut sets: Vec<ManaTypes> = of_kind(SymbolKind::Typed).map(|symbol| symbol.types()).collect();
    sets.dedup();
    let within = |set: ManaTypes| {
        of_kind(SymbolKind::Typed).filter(|symbol| set.contains(symbol.types())).count() as u32
    };
    let snow = cost.has(SymbolKind::Snow).then(|| ("snow".into(), of_kind(SymbolKind::Snow).count() as u32));
    sets.into_iter().map(|set| (reason::names(set), within(set))).chain(snow).collect()
}

struct Game {
    deck_size: u32,
    lands: u32,
    draws: u32,
    value: u32,
    looks: Vec<Look>,
}

impl Game {
    fn chance(&self, sources: u32, symbols: u32) -> f64 {
        let deck = [sources, self.lands - sources, self.deck_size - self.lands];
        let (mut reached, mut enough, mut paid) = (1.0, 0.0, 0.0);
        for look in &self.looks {
            let mut rejected = 0.0;
            for (hand, chance) in hands(deck, DRAWN) {
                let Some((bottom, _)) = look.keep(hand[0] + hand[1]) else {
                    rejected += chance;
                    continue;
                };
                // Lands of other colors go to the bottom first.
                let (lands, colored) = (hand[0] + hand[1] - bottom, hand[0] - bottom.saturating_sub(hand[1]));
                let rest = hands(core::array::from_fn(|sort| deck[sort] - hand[sort]), self.draws);
                for (drawn, then) in rest.filter(|(drawn, _)| lands + drawn[0] + drawn[1] >= self.value) {
                    enough += reached * chance * then;
                    paid += if colored + drawn[0] >= symbols { reached * chance * then } else { 0.0 };
                }
            }
            reached *= rejected;
        }
        paid / enough
    }
}

/// Each way to draw this many of three sorts of cards, with its chance.
fn hands(deck: [u32; 3], size: u32) -> impl Iterator<Item = ([u32; 3], f64)> {
    let (all, table) = (ways(deck.iter().sum(), size)[size as usize], deck.map(|cards| ways(cards, size)));
    let hands = (0..=size)
        .flat_map(move |first| (0..=size - first).map(move |second| [first, second, size - first - second]));
    let chance =
        move |hand: [u32; 3]| (0..3).map(|sort| table[sort][hand[sort] as usize]).product::<f64>() / all;
    hands.map(move |hand| (hand, chance(hand))).filter(|&(_, chance)| chance > 0.0)
}

/// The ways to choose each number of these cards, up to `most`.
fn ways(cards: u32, most: u32) -> [f64; LAST_TURN as usize + 1] {
    let mut ways = [1.0; _];
    for size in 1..=most {
        ways[size as usize] =
            ways[size as usize - 1] * f64::from((cards + 1).saturating_sub(size)) / f64::from(size);
    }
    ways
}
