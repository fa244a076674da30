//! The cards that a player sees in one game.

use super::goal::LAST_TURN;
use super::kind::Id;
use super::model::BLANK;
use core::ops::Range;

/// Two commanders and seven cards are there before the first turn.
pub(super) const OPENING: Range<usize> = 2..9;
pub(super) const SLOTS: usize = 32;
const _: () = assert!(OPENING.end + LAST_TURN as usize <= SLOTS);

/// The kind of card in each slot: the commanders, the opening hand, then the draw of each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hand(pub(super) [Id; SLOTS]);

impl Hand {
    /// The slot of a turn's draw.
    #[inline]
    pub(super) const fn draw(turn: u32) -> usize {
        OPENING.end - 1 + turn as usize
    }

    /// A bit for each slot that has been seen by this turn.
    #[inline]
    pub(super) const fn seen_by(turn: u32) -> u32 {
        (2 << Self::draw(turn)) - 1
    }

    /// The hand as it is on this turn, without a card.
    #[inline]
    pub(super) fn as_of(&self, turn: u32, without: Option<Id>) -> Self {
        let (mut hand, last, without) = (*self, Self::draw(turn) as u8, without.unwrap_or(BLANK));
        for (kind, slot) in hand.0.iter_mut().zip(0..SLOTS as u8) {
            *kind *= u8::from((slot <= last) & (*kind != without));
        }
        hand
    }

    #[inline]
    pub(super) fn count(&self, kind: Id) -> u32 {
        self.0.iter().fold(0u8, |count, &own| count + u8::from(own == kind)).into()
    }
}

/// The places of the bits that are set.
#[inline]
pub(super) fn bits(mut set: u32) -> impl Iterator<Item = usize> + Clone {
    core::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize % SLOTS);
        set &= set.wrapping_sub(1);
        first
    })
}
