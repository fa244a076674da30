//! The default order of payments, as one number.

use crate::solver::board::Entry;
use core::ops::{Add, Mul};

/// What a payment, or a part of one, takes from the player. Lower is better.
///
/// Each preference is a digit, so prices add and compare as plain numbers. The planner takes only questions that
/// are small enough for no digit to carry into the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Price(u128);

impl Price {
    pub(super) const ZERO: Self = Self(0);
    /// The sources that are used will be missed by this much. It is the one digit that is not proved least.
    pub(super) const USEFULNESS: Self = Self(1);
    /// An activation that gains no mana. Counting them keeps needless ones out.
    pub(super) const EVEN_TRADE: Self = Self(1 << 14);
    /// A mana that the sources make, net of their fees.
    pub(super) const MANA: Self = Self(1 << 20);
    /// A source that is used up.
    pub(super) const CONSUMED: Self = Self(1 << 33);
    const LOWEST_RANK: Self = Self(1 << 42);
    pub(super) const LIFE: Self = Self(1 << 110);
    /// More than any payment takes. A price can still be added to it.
    pub(super) const UNPAYABLE: Self = Self(1 << 126);

    /// The most life in one price that keeps every sum below [`Self::UNPAYABLE`].
    pub(super) const MOST_LIFE: u32 = 200;

    /// The gap between two of these leaves room for snow.
    #[inline]
    pub(super) fn of_usefulness(usefulness: u8) -> Self {
        Self::USEFULNESS * (2 * u32::from(usefulness))
    }

    /// For the price of one mana: the usefulness of the most useful single that costs no more.
    #[inline]
    pub(super) fn usefulness(self) -> u8 {
        if self < Self::CONSUMED { (self.0 % Self::EVEN_TRADE.0 / 2) as u8 } else { u8::MAX }
    }

    /// The digits that are proved least.
    #[inline]
    pub(super) fn exact(self) -> Self {
        Self(self.0 - self.0 % Self::EVEN_TRADE.0)
    }

    #[inline]
    pub(super) fn life(self) -> u32 {
        (self.0 / Self::LIFE.0) as u32
    }
}

impl Add for Price {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<u32> for Price {
    type Output = Self;

    #[inline]
    fn mul(self, count: u32) -> Self {
        Self(self.0 * u128::from(count))
    }
}

/// The caller's ranks. Those of the lowest rank are not counted.
pub(super) struct Ranks<'a> {
    ranks: &'a [i32],
    entries: &'a [Entry],
    lowest: i32,
}

impl<'a> Ranks<'a> {
    #[inline]
    pub(super) fn new(ranks: &'a [i32], entries: &'a [Entry]) -> Self {
        let past_the_end = if ranks.len() < entries.len() { 0 } else { i32::MAX };
        Self { ranks, entries, lowest: ranks.iter().copied().fold(past_the_end, i32::min) }
    }

    #[inline]
    fn of(&self, index: usize) -> i32 {
        self.ranks.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn is_lowest(&self, index: usize) -> bool {
        self.ranks.is_empty() || self.of(index) == self.lowest
    }

    /// What an entry's rank adds to the price of each copy: more than all the copies of lower ranks together.
    /// `None` if that does not fit in a price.
    #[inline]
    pub(super) fn price(&self, index: usize) -> Option<Price> {
        if self.is_lowest(index) {
            return Some(Price::ZERO);
        }
        let rank = self.of(index);
        let (mut bits_below, mut bits_up_to) = (0, 0);
        for (other, entry) in self.entries.iter().enumerate() {
            let bits = u32::from(self.of(other) > self.lowest) * (u8::BITS - entry.untapped.leading_zeros());
            bits_below += u32::from(self.of(other) < rank) * bits;
            bits_up_to += u32::from(self.of(other) <= rank) * bits;
        }
        let room = Price::LIFE.0.ilog2() - Price::LOWEST_RANK.0.ilog2();
        (bits_up_to <= room).then(|| Price(Price::LOWEST_RANK.0 << bits_below))
    }
}
