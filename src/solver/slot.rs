//! One entry of a board's list, in two bytes.

use super::singles::Single;

/// A single, which is a lone source that makes one mana, with its state; or else a place among the
/// board's [others](super::others::Others).
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot(u16);

const CLASS: u16 = 63;
const SNOW: u16 = 1 << 6;
const TAPPED: u16 = 1 << 7;
const OTHER: u16 = 1 << 15;

impl Slot {
    #[inline]
    pub(super) fn of_single(single: Single, snow: bool) -> Self {
        Self(single.class() as u16 | if snow { SNOW } else { 0 })
    }

    pub(super) fn of_other(place: usize) -> Self {
        Self(OTHER | place as u16)
    }

    #[inline]
    pub(super) fn other(self) -> Option<usize> {
        (self.0 & OTHER != 0).then_some(usize::from(self.0 & !OTHER))
    }

    #[inline]
    pub(super) fn single(self) -> Option<Single> {
        Single::of_class(if self.0 & OTHER == 0 { self.0 & CLASS } else { 0 } as u8)
    }

    /// The class of an untapped single that is or is not snow, and otherwise 0.
    #[inline]
    pub(super) fn ready_class(self, snow: bool) -> usize {
        if self.0 & !CLASS == if snow { SNOW } else { 0 } { usize::from(self.0 & CLASS) } else { 0 }
    }

    /// For a single only, as are the next two.
    #[inline]
    pub(super) fn is_snow(self) -> bool {
        self.0 & SNOW != 0
    }

    #[inline]
    pub(super) fn is_tapped(self) -> bool {
        self.0 & TAPPED != 0
    }

    #[inline]
    pub(super) fn set_tapped(&mut self, is_tapped: bool) {
        self.0 = self.0 & !TAPPED | if is_tapped { TAPPED } else { 0 };
    }
}
