//! One source of a board's list, in four bytes. That keeps a board small enough to be built and copied in
//! registers.

/// A count that has reached this is kept [beside the list](super::Overflow).
pub(super) const MANY: u8 = u8::MAX;

const SNOW: u16 = 1 << 14;
const HAS_UPGRADES: u16 = 1 << 15;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub(in crate::solver) struct Entry {
    /// The profile's id, with two flags above it.
    bits: u16,
    pub(super) count: u8,
    /// It stops at 255. [`Board::untapped`](crate::Board::untapped) is exact.
    pub(in crate::solver) untapped: u8,
}

impl Entry {
    #[inline(always)]
    pub(super) fn new(id: u16, snow: bool, has_upgrades: bool, count: u8) -> Self {
        let bits = id | u16::from(snow) * SNOW | u16::from(has_upgrades) * HAS_UPGRADES;
        Self { bits, count, untapped: count }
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
