//! The numbered places of zones that have slots.

use serde::{Deserialize, Serialize};
use std::{fmt, ops};

/// A place for one card. The slots of all zones are numbered together, in the order of their declaration
/// and then by player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Slot(u8);

impl Slot {
    /// The most slots that a game can have.
    pub const MOST: usize = 64;

    /// The slot's number, which is below [`Self::MOST`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::MOST
    }

    #[cfg(feature = "rules")]
    #[inline]
    pub(crate) const fn wrapping(index: usize) -> Self {
        Self((index % Self::MOST) as u8)
    }
}

/// A set of slots, which is also an iterator over them, from the lowest.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Slots(u64);

impl Slots {
    /// No slot.
    pub const NONE: Self = Self(0);
    /// Every slot.
    pub const ALL: Self = Self(u64::MAX);

    /// `count` slots in a row.
    #[inline]
    pub(super) const fn run(first: usize, count: usize) -> Self {
        Self((((1u128 << count) - 1) << first) as u64)
    }

    /// Whether the set holds this slot.
    #[inline]
    pub const fn contains(self, slot: Slot) -> bool {
        self.0 >> slot.index() & 1 != 0
    }

    /// Whether the set holds no slot.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// The lowest slot.
    #[inline]
    pub const fn first(self) -> Option<Slot> {
        if self.0 == 0 { None } else { Some(Slot(self.0.trailing_zeros() as u8)) }
    }

    /// The lowest slot alone, or none.
    #[inline]
    pub const fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The slot, if there is exactly one.
    #[inline]
    pub const fn only(self) -> Option<Slot> {
        if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
    }

    /// The slots whose numbers are one above or one below one of these.
    #[inline]
    pub const fn beside(self) -> Self {
        Self(self.0 << 1 | self.0 >> 1)
    }

    /// The slots that pass a test.
    #[inline]
    pub fn such_that(self, mut passes: impl FnMut(Slot) -> bool) -> Self {
        self.fold(Self::NONE, |set, slot| Self(set.0 | u64::from(passes(slot)) << slot.index()))
    }
}

impl Iterator for Slots {
    type Item = Slot;

    #[inline]
    fn next(&mut self) -> Option<Slot> {
        let first = self.first()?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Slots {}

impl From<Slot> for Slots {
    #[inline]
    fn from(slot: Slot) -> Self {
        Self(1 << slot.index())
    }
}

impl From<Option<Slot>> for Slots {
    #[inline]
    fn from(slot: Option<Slot>) -> Self {
        slot.map_or(Self::NONE, Self::from)
    }
}

impl FromIterator<Slot> for Slots {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        slots.into_iter().fold(Self::NONE, |set, slot| set | slot)
    }
}

macro_rules! set_operation {
    ($name:ident::$method:ident, $assigning:ident::$assign:ident, $combine:expr) => {
        impl<S: Into<Slots>> ops::$name<S> for Slots {
            type Output = Self;

            #[inline]
            fn $method(self, other: S) -> Self {
                let combine: fn(u64, u64) -> u64 = $combine;
                Self(combine(self.0, other.into().0))
            }
        }

        impl<S: Into<Slots>> ops::$assigning<S> for Slots {
            #[inline]
            fn $assign(&mut self, other: S) {
                *self = ops::$name::$method(*self, other);
            }
        }
    };
}

set_operation!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operation!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operation!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl fmt::Debug for Slots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.map(Slot::index)).finish()
    }
}

// As a list, since JavaScript's numbers cannot hold 64 bits.
impl Serialize for Slots {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl<'de> Deserialize<'de> for Slots {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let slots = Vec::<Slot>::deserialize(deserializer)?;
        match slots.iter().find(|slot| usize::from(slot.0) >= Slot::MOST) {
            Some(slot) => Err(serde::de::Error::custom(format_args!("there is no slot {}", slot.0))),
            None => Ok(slots.into_iter().collect()),
        }
    }
}
