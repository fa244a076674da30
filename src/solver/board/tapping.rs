//! Taking sources out of use, and putting them back.

use super::{Board, Copies};
use crate::{Activation, ManaTypes, Payment, Step};
use core::fmt;
use smallvec::SmallVec;

/// Why a source cannot be tapped or untapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TapError {
    /// The board has no source with this index.
    NoSuchSource(usize),
    /// The source has too few untapped copies.
    AlreadyTapped(usize),
    /// No copy of the source is tapped.
    NotTapped(usize),
    /// The source does not have the ability that a step names.
    NoSuchAbility(usize),
    /// The permanents of a step do not pay for this source's ability.
    WrongPermanents(usize),
}

impl fmt::Display for TapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchSource(index) => write!(f, "there is no source {index}"),
            Self::AlreadyTapped(index) => write!(f, "source {index} is already tapped"),
            Self::NotTapped(index) => write!(f, "source {index} is not tapped"),
            Self::NoSuchAbility(index) => write!(f, "source {index} has no such ability"),
            Self::WrongPermanents(index) => {
                write!(f, "those permanents do not pay for the ability of source {index}")
            }
        }
    }
}

impl core::error::Error for TapError {}

impl Board {
    /// How many copies of the source are untapped: 1 or 0, unless it has a count.
    #[inline]
    #[must_use]
    pub fn untapped(&self, index: usize) -> u32 {
        if index < self.len() { self.copies(index).untapped } else { 0 }
    }

    /// Taps one copy of a source. It can still be sacrificed, and use the abilities that do not tap it.
    ///
    /// # Errors
    /// There is no such source, or no copy of it is untapped.
    #[inline]
    pub fn tap(&mut self, index: usize) -> Result<(), TapError> {
        self.tap_each([(index, 1)])
    }

    /// Taps and sacrifices all that the payment does.
    ///
    /// # Errors
    /// Some of that is no longer there to be used. Then nothing changes.
    pub fn tap_for(&mut self, payment: &Payment) -> Result<(), TapError> {
        if payment.takes_permanents() || !payment.activations().all(|activation| self.only_taps(activation)) {
            return self.tap_for_steps(payment.steps());
        }
        self.tap_each(payment.activations().map(|activation| (activation.source, activation.count)))
    }

    fn only_taps(&self, Activation { source, ability, .. }: Activation) -> bool {
        let consumes = || self.abilities(source).get(ability).is_some_and(|ability| ability.consumes);
        !self.is_intricate && (source >= self.len() || !self.is_more_than_a_tap(source) || !consumes())
    }

    /// The same for the [steps](Payment::steps) of a payment.
    ///
    /// # Errors
    /// A step cannot be taken, whatever its mana. Then nothing changes.
    pub fn tap_for_steps(&mut self, steps: impl IntoIterator<Item = Step>) -> Result<(), TapError> {
        let mut after = self.clone();
        steps.into_iter().try_for_each(|step| after.activate(&step))?;
        after.settle();
        after.overflow.iter_mut().flat_map(|overflow| &mut overflow.copies).for_each(|it| it.covering = 0);
        *self = after;
        Ok(())
    }

    /// Taps this many copies of each of these sources.
    ///
    /// # Errors
    /// One of them cannot be tapped. Then nothing changes.
    #[inline]
    pub fn tap_each(&mut self, copies: impl IntoIterator<Item = (usize, u32)>) -> Result<(), TapError> {
        let mut before = SmallVec::<[(usize, u32); 24]>::new();
        for (index, count) in copies {
            let Some(left) = self.untapped(index).checked_sub(count).filter(|_| index < self.len()) else {
                before.iter().rev().for_each(|&(index, untapped)| self.set_untapped(index, untapped));
                self.settle();
                let exists = index < self.len();
                return Err(if exists {
                    TapError::AlreadyTapped(index)
                } else {
                    TapError::NoSuchSource(index)
                });
            };
            before.push((index, left + count));
            self.set_untapped(index, left);
        }
        self.settle();
        Ok(())
    }

    /// Puts one tapped copy of a source back in use, or failing that, one that was sacrificed.
    ///
    /// # Errors
    /// There is no such source, or no copy of it is tapped.
    #[inline]
    pub fn untap(&mut self, index: usize) -> Result<(), TapError> {
        self.entries().get(index).ok_or(TapError::NoSuchSource(index))?;
        let copies = self.copies(index);
        if copies.untapped == copies.count {
            return Err(TapError::NotTapped(index));
        }
        self.set_untapped(index, copies.untapped + 1);
        if let Some(Copies { count, untapped, gone, .. }) =
            self.overflow.as_mut().map(|it| &mut it.copies[index])
        {
            *gone = (*count - *untapped).min(*gone);
        }
        self.settle();
        Ok(())
    }

    /// Puts every source back in use, with all of its abilities that can be activated once.
    pub fn untap_all(&mut self) {
        if let Some(overflow) = &mut self.overflow {
            overflow.unused.clear();
            overflow.copies.iter_mut().for_each(|copies| copies.gone = 0);
        }
        (0..self.len()).for_each(|index| self.set_untapped(index, self.copies(index).count));
        self.settle();
    }

    /// Sets how many copies of a source are untapped. Call [`Self::settle`] after the last such change.
    #[inline]
    pub(in crate::solver) fn set_untapped(&mut self, index: usize, untapped: u32) {
        let before = self.copies(index).untapped;
        let profile = self.profile_at(index);
        let change = profile.board_floor(untapped.abs_diff(before));
        self.headroom = self.headroom + profile.headroom * untapped - profile.headroom * before;
        if !self.is_saturated() {
            self.floor = if untapped < before { self.floor.minus(&change) } else { self.floor.plus(&change) };
        }
        if let Some(overflow) = &mut self.overflow {
            overflow.copies[index].untapped = untapped;
        }
        self.entry_mut(index).untapped = untapped.min(255) as u8;
    }

    #[inline]
    fn is_saturated(&self) -> bool {
        self.floor.total().max(self.floor.get(ManaTypes::empty())) == u8::MAX
    }

    /// A floor that has stopped counting at 255 cannot follow changes, so it is added up anew.
    #[inline]
    pub(in crate::solver) fn settle(&mut self) {
        if self.is_saturated() {
            let floors =
                self.entries().iter().map(|&entry| self.profile(entry).board_floor(entry.untapped.into()));
            self.floor = floors.fold(self.empty_floor(), |sum, floor| sum.plus(&floor));
        }
    }
}
