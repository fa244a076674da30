//! Trading one basic land for another.

use super::condition::LandTypes;
use super::piece::Piece;
use super::reading::Reading;
use super::report::Swap;
use crate::interval::Z;
use crate::{ManaType, ManaTypes};
use std::{format, string::String, vec::Vec};

/// How many swaps are reported.
const BEST: usize = 5;

/// A deck with one card changed.
pub(super) struct Trial {
    remove: usize,
    add: Reading,
}

/// Each basic land of the deck, for each other that makes one of these colors.
pub(super) fn trials(cards: &[Reading], colors: ManaTypes) -> Vec<Trial> {
    let basics = cards.iter().enumerate().filter(|(_, card)| card.piece.types.contains(LandTypes::BASIC));
    let trials = basics.flat_map(|(remove, card)| {
        let is_snow = card.piece.forms.iter().any(|form| form.mana.is_snow());
        let others =
            colors.types().map(move |color| basic(color, is_snow)).filter(|add| add.piece != card.piece);
        others.map(move |add| Trial { remove, add })
    });
    trials.collect()
}

fn basic(color: ManaType, is_snow: bool) -> Reading {
    let name = crate::cards::LAND_TYPES[color as usize];
    let name = if is_snow { format!("Snow-Covered {name}") } else { String::from(name) };
    Reading { name, copies: 1, piece: Piece::basic(color, is_snow), ..Reading::default() }
}

impl Trial {
    /// The new land takes the old one's place, so the same seed deals the same hands but for that card.
    pub(super) fn deck(&self, cards: &[Reading]) -> Vec<Reading> {
        let mut deck = cards.to_vec();
        deck[self.remove].copies -= 1;
        deck.insert(self.remove + 1, self.add.clone());
        deck
    }

    /// The gain, from the scores of the same batches before and after.
    pub(super) fn swap(&self, cards: &[Reading], before: &[f64], after: &[f64]) -> Swap {
        let spells: u32 = cards.iter().map(|card| card.copies * card.spells.len() as u32).sum();
        let gains: Vec<_> =
            after.iter().zip(before).map(|(after, before)| (after - before) / f64::from(spells)).collect();
        let batches = gains.len() as f64;
        let gain = gains.iter().sum::<f64>() / batches;
        let error =
            (gains.iter().map(|one| (one - gain).powi(2)).sum::<f64>() / (batches * (batches - 1.0))).sqrt();
        let (remove, add) = (cards[self.remove].name.clone(), self.add.name.clone());
        Swap { remove, add, gain, gain_interval: (gain - Z * error, gain + Z * error) }
    }
}

/// The swaps that are sure to help, the best first.
pub(super) fn best(mut swaps: Vec<Swap>) -> Vec<Swap> {
    swaps.retain(|swap| swap.gain_interval.0 > 0.0);
    swaps.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    swaps.truncate(BEST);
    swaps
}
