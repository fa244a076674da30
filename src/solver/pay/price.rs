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
    /// A source that has something else to do.
    pub(super) const UTILITY: Self = Self(1 << 19);
    /// A mana that the sources make, net of their fees.
    pub(super) const MANA: Self = Self(1 << 28);
    /// A source that is used up.
    pub(super) const CONSUMED: Self = Self(1 << 41);
    const LOWEST_RANK: Self = Self(1 << 50);
    pub(super) const LIFE: Self = Self(1 << 110);
    /// More than any payment takes. A price can still be added to it.
    pub(super) const UNPAYABLE: Self = Self(1 << 126);

    /// One mana that takes nothing else from the player costs less than this.
    pub(super) const PAST_PLAIN: Self = Self(Self::MANA.0 + Self::UTILITY.0);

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

/// The caller's ranks, as prices.
pub(super) struct Ranks<'a> {
    /// The entries past these have rank 0.
    ranks: &'a [i32],
    entries: usize,
    /// The rank that is not counted: 0, or one below all of them if any is negative.
    base: i64,
    highest: i64,
    /// The bits that count all the untapped copies, and those that count the copies of any one entry.
    total_width: u32,
    entry_width: u32,
}

/// The bits of a price that are for ranks.
const RANK_BITS: u32 = (Price::LIFE.0 / Price::LOWEST_RANK.0).ilog2();

impl<'a> Ranks<'a> {
    #[inline]
    pub(super) fn new(ranks: &'a [i32], entries: &[Entry]) -> Self {
        let (lowest, highest) =
            ranks.iter().fold((0, 0), |(low, high), &rank| (rank.min(low), rank.max(high)));
        let (mut total, mut any) = (0u32, 0);
        for entry in entries {
            total += u32::from(entry.untapped);
            any |= u32::from(entry.untapped);
        }
        let width = |count: u32| u32::BITS - count.leading_zeros();
        Self {
            ranks,
            entries: entries.len(),
            base: i64::from(lowest) - i64::from(lowest < 0),
            highest: highest.into(),
            total_width: width(total),
            entry_width: width(any),
        }
    }

    #[inline]
    pub(super) fn of(&self, index: usize) -> i64 {
        self.ranks.get(index).copied().unwrap_or(0).into()
    }

    #[inline]
    pub(super) fn is_counted(&self, index: usize) -> bool {
        self.of(index) > self.base
    }

    /// What an entry's rank adds to the price of each copy: more than all the copies of lower ranks together.
    #[inline]
    pub(super) fn price(&self, index: usize) -> Result<Price, Unplanned> {
        let rank = self.of(index);
        // Where they fit, each number up to the highest rank gets a digit. Otherwise each entry does.
        let shift = if (self.highest - self.base) * i64::from(self.total_width) <= RANK_BITS.into() {
            (rank - self.base - 1).max(0) as u32 * self.total_width
        } else {
            let is_between = |other: i64| (self.base < other) & (other < rank);
            self.entry_width * (0..self.entries).filter(|&other| is_between(self.of(other))).count() as u32
        };
        let unit = Price::LOWEST_RANK.0 * u128::from(rank > self.base);
        if shift + self.total_width > RANK_BITS { Err(Unplanned) } else { Ok(Price(unit << shift)) }
    }
}
