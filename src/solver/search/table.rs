//! A signed number for each lane, in three sizes.
//!
//! The search is compiled once for each, so that on the usual board a table is a few vector registers.

use alloc::{vec, vec::Vec};

pub(super) trait LaneTable: Clone {
    /// More than any lane holds, and still safe to add to one.
    const PLENTY: i32;

    /// A table with room for this many lanes. Any lanes past those repeat lane 0.
    fn zeros(lanes: usize) -> Self;
    fn len(&self) -> usize;
    fn get(&self, lane: usize) -> i32;
    fn set(&mut self, lane: usize, value: i32);
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn max(&self, other: &Self) -> Self;
    fn min(&self, other: &Self) -> Self;
    fn times(&self, factor: i32) -> Self;
    /// `amount` in each lane that shares a bit with `bits`, and 0 in the others.
    fn where_meeting(&self, bits: u8, amount: i32) -> Self;
    /// This table in each lane of `sets` that has all of `bits`, and 0 in the others.
    fn where_holding(&self, sets: &Self, bits: u8) -> Self;
    /// Each lane plus `offset`, and then kept within the bounds.
    fn shifted(&self, offset: i32, least: i32, most: i32) -> Self;
    /// Whether no lane is negative.
    fn holds(&self) -> bool;
    fn largest(&self) -> i32;

    #[inline]
    fn covers(&self, need: &Self) -> bool {
        self.minus(need).holds()
    }

    #[inline]
    fn add(&mut self, other: &Self, times: i32) {
        *self = self.plus(&other.times(times));
    }

    #[inline]
    fn add_at(&mut self, lane: usize, amount: i32) {
        self.set(lane, self.get(lane) + amount);
    }

    fn lanes(&self) -> impl Iterator<Item = i32> {
        (0..self.len()).map(|lane| self.get(lane))
    }
}

/// For a query in which no amount of mana is above [`SMALL`].
#[derive(Clone)]
#[repr(align(16))]
pub(super) struct Narrow<const N: usize>([i16; N]);

/// For any query.
#[derive(Clone)]
pub(super) struct Wide(Vec<i32>);

/// A lane sums a few amounts, and [`LaneTable::PLENTY`], within 16 bits.
pub(super) const SMALL: u64 = 4000;

impl<const N: usize> Narrow<N> {
    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        let mut result = Self([0; N]);
        for lane in 0..N {
            result.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        result
    }

    #[inline(always)]
    fn filled(_: usize) -> Self {
        Self([0; N])
    }
}

impl Wide {
    #[inline]
    fn zip(&self, other: &Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(&a, &b)| combine(a, b)).collect())
    }

    fn filled(lanes: usize) -> Self {
        Self(vec![0; lanes])
    }
}

macro_rules! operations {
    ($lane:ty, $plenty:expr) => {
        const PLENTY: i32 = $plenty;

        #[inline]
        fn zeros(lanes: usize) -> Self {
            Self::filled(lanes)
        }

        #[inline]
        fn len(&self) -> usize {
            self.0.len()
        }

        #[inline]
        fn get(&self, lane: usize) -> i32 {
            self.0[lane].into()
        }

        #[inline]
        fn set(&mut self, lane: usize, value: i32) {
            self.0[lane] = value as $lane;
        }

        #[inline]
        fn plus(&self, other: &Self) -> Self {
            self.zip(other, |a, b| a + b)
        }

        #[inline]
        fn minus(&self, other: &Self) -> Self {
            self.zip(other, |a, b| a - b)
        }

        #[inline]
        fn max(&self, other: &Self) -> Self {
            self.zip(other, Ord::max)
        }

        #[inline]
        fn min(&self, other: &Self) -> Self {
            self.zip(other, Ord::min)
        }

        #[inline]
        fn times(&self, factor: i32) -> Self {
            self.zip(self, |a, _| a * factor as $lane)
        }

        #[inline]
        fn where_meeting(&self, bits: u8, amount: i32) -> Self {
            self.zip(self, |set, _| if set & <$lane>::from(bits) != 0 { amount as $lane } else { 0 })
        }

        #[inline]
        fn where_holding(&self, sets: &Self, bits: u8) -> Self {
            self.zip(sets, |value, set| if <$lane>::from(bits) & !set == 0 { value } else { 0 })
        }

        #[inline]
        fn shifted(&self, offset: i32, least: i32, most: i32) -> Self {
            self.zip(self, |a, _| (a + offset as $lane).max(least as $lane).min(most as $lane))
        }

        #[inline]
        fn holds(&self) -> bool {
            // No early exit, so that the compiler uses vector instructions.
            self.0.iter().fold(0, |signs, lane| signs | lane) >= 0
        }

        #[inline]
        fn largest(&self) -> i32 {
            self.0.iter().copied().fold(0, Ord::max).into()
        }
    };
}

impl<const N: usize> LaneTable for Narrow<N> {
    operations!(i16, 4 * SMALL as i32);
}

impl LaneTable for Wide {
    operations!(i32, 1 << 30);
}
