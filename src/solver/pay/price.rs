//! The default order of payments, as one number.

use super::Unplanned;
use crate::solver::board::Entry;
use core::ops::{Add, Mul, Sub};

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
    pub(super) const fn of_usefulness(usefulness: u8) -> Self {
        Self(2 * usefulness as u128)
    }

    /// The price of a source that makes one mana for nothing.
    pub(super) const fn of_single(usefulness: u8) -> Self {
        Self(Self::MANA.0 + Self::of_usefulness(usefulness).0)
    }

    /// The least price that takes more than this much life.
    #[inline]
    pub(super) fn more_than_life(life: u32) -> Self {
        Self::LIFE * (life.min(Self::UNPAYABLE.life() - 1) + 1)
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

impl Sub for Price {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<u32> for Price {
    type Output = Self;

    #[inline]
    fn mul(self, count: u32) -> Self {
        Self(self.0 * u128::from(count))
    }
}

/// The caller's ranks. The sources of the lowest rank are not counted.
pub(super) struct Ranks<'a> {
    /// The entries past these have rank 0.
    ranks: &'a [i32],
    entries: usize,
    lowest: i32,
    /// The bits that count all the untapped copies, and those that count the copies of any one entry.
    total_width: u32,
    entry_width: u32,
    highest: i32,
}

/// The bits of a price that are for ranks.
const RANK_BITS: u32 = (Price::LIFE.0 / Price::LOWEST_RANK.0).ilog2();

impl<'a> Ranks<'a> {
    #[inline]
    pub(super) fn new(ranks: &'a [i32], entries: &[Entry]) -> Self {
        let (mut lowest, mut highest) = (i32::MAX, i32::MIN);
        let (mut total, mut any) = (0u32, 0);
        for (index, entry) in entries.iter().enumerate() {
            let rank = ranks.get(index).copied().unwrap_or(0);
            lowest = lowest.min(rank);
            highest = highest.max(rank);
            total += u32::from(entry.untapped);
            any |= u32::from(entry.untapped);
        }
        let width = |count: u32| u32::BITS - count.leading_zeros();
        Self {
            ranks,
            entries: entries.len(),
            lowest,
            highest,
            total_width: width(total),
            entry_width: width(any),
        }
    }

    #[inline]
    pub(super) fn is_lowest(&self, index: usize) -> bool {
        self.ranks.get(index).copied().unwrap_or(0) == self.lowest
    }

    /// What an entry's rank adds to the price of each copy: more than all the copies of lower ranks together.
    #[inline]
    pub(super) fn price(&self, index: usize) -> Result<Price, Unplanned> {
        let rank = self.ranks.get(index).copied().unwrap_or(0);
        // Where they fit, each number up to the highest rank gets a digit. Otherwise each entry does.
        let shift = if self.highest.abs_diff(self.lowest).saturating_mul(self.total_width) <= RANK_BITS {
            rank.abs_diff(self.lowest).saturating_sub(1) * self.total_width
        } else {
            let is_between = |other: i32| u32::from((self.lowest < other) & (other < rank));
            let unlisted = (self.entries - self.ranks.len()) as u32 * is_between(0);
            self.entry_width * (unlisted + self.ranks.iter().map(|&other| is_between(other)).sum::<u32>())
        };
        let unit = Price::LOWEST_RANK.0 * u128::from(rank > self.lowest);
        if shift + self.total_width > RANK_BITS { Err(Unplanned) } else { Ok(Price(unit << shift)) }
    }
}
