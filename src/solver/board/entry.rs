//! One source of a board's list, in four bytes. That keeps a board small enough to be built and copied in
//! registers.

use super::Copies;

const SNOW: u16 = 1 << 14;
const HAS_UPGRADES: u16 = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(in crate::solver) struct Entry {
    /// The profile's id, with two flags above it.
    bits: u16,
    /// These two stop at 255. [`Board::untapped`](crate::Board::untapped) is exact.
    pub(super) count: u8,
    pub(in crate::solver) untapped: u8,
}

impl Entry {
    /// How many profiles an entry can tell apart.
    pub(super) const IDS: usize = SNOW as usize;

    #[inline(always)]
    pub(in crate::solver) fn new(id: u16, snow: bool, has_upgrades: bool, count: u32) -> Self {
        let bits = id | (u16::from(snow) * SNOW) | (u16::from(has_upgrades) * HAS_UPGRADES);
        let count = count.min(255) as u8;
        Self { bits, count, untapped: count }
    }

    pub(super) fn with_id(self, id: u16) -> Self {
        Self { bits: self.bits - self.id() + id, ..self }
    }

    #[inline]
    pub(super) fn copies(self) -> Copies {
        Copies { count: self.count.into(), untapped: self.untapped.into(), ..Copies::default() }
    }

    /// Two entries of a board have the same id exactly when their profiles are equal.
    #[inline]
    pub(in crate::solver) fn id(self) -> u16 {
        self.bits & (SNOW - 1)
    }

    /// A number that two entries share exactly when their sources are alike. Without snow, a single's is its id.
    #[inline]
    pub(in crate::solver) fn kind(self) -> u16 {
        self.bits
    }

    #[inline]
    pub(in crate::solver) fn is_snow(self) -> bool {
        self.bits & SNOW != 0
    }

    /// Whether it has an untapped copy that can do more than its floor.
    #[inline]
    pub(in crate::solver) fn has_upgrades(self) -> bool {
        (self.bits & HAS_UPGRADES != 0) & (self.untapped > 0)
    }
}
