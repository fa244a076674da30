//! What is left of each entry, and what an activation takes of that.
//!
//! The copies of an entry are only counted. Where one is sacrificed, it is taken to be one that has done all it can.

use super::{Board, TapError};
use crate::solver::source::ability::Frequency;
use crate::solver::source::permanents::Action;
use crate::{Activation, PermanentCost, Step};
use alloc::vec::Vec;

/// Something that each copy of a source has one of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) enum Asset {
    Tap,
    /// Its use of the ability with this index, which does not tap it.
    Once(u8),
    /// Its place on the battlefield.
    Presence,
    /// The freedom to give it up. A copy that stands in for mana has to stay.
    Sacrifice,
}

impl Asset {
    pub(in crate::solver) fn taken_by(cost: &PermanentCost) -> Self {
        if cost.is_sacrifice() { Self::Sacrifice } else { Self::Tap }
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Copies {
    pub(super) count: u32,
    pub(super) untapped: u32,
    /// Those that were sacrificed, or are kept out of use. It is 0 for a source that is no more than its tap.
    pub(super) gone: u32,
    /// Those that stand in for mana, in a payment that is under way.
    pub(in crate::solver) covering: u32,
    /// How many of the others the payment must not give up.
    pub(in crate::solver) spared: u32,
}

impl Board {
    /// How many copies of an entry still have an asset.
    pub(in crate::solver) fn left(&self, index: usize, asset: Asset) -> u32 {
        let Copies { count, untapped, gone, covering, spared } = self.copies(index);
        let present = count - gone;
        match asset {
            Asset::Tap => untapped,
            Asset::Presence => present,
            Asset::Sacrifice => present - covering - spared,
            Asset::Once(ability) => {
                let known =
                    self.overflow.as_ref().and_then(|overflow| overflow.unused.get(&(index, ability)));
                known.map_or(present, |&unused| unused.min(present))
            }
        }
    }

    /// Leaves an entry no more than this much of an asset, and takes no copy away.
    /// Call [`Self::settle`] after the last such change.
    pub(in crate::solver) fn limit(&mut self, index: usize, asset: Asset, most: u32) {
        let excess = self.left(index, asset).saturating_sub(most);
        match asset {
            _ if excess == 0 => {}
            Asset::Tap => self.set_untapped(index, most),
            Asset::Once(ability) => drop(self.overflow().unused.insert((index, ability), most)),
            Asset::Presence | Asset::Sacrifice => self.overflow().copies[index].spared += excess,
        }
    }

    /// Takes an asset from this many copies, and says whether they had it.
    /// Call [`Self::settle`] after the last such change.
    pub(in crate::solver) fn take(&mut self, index: usize, asset: Asset, copies: u32) -> bool {
        let Some(left) = self.left(index, asset).checked_sub(copies) else { return false };
        if matches!(asset, Asset::Tap | Asset::Once(_)) {
            self.limit(index, asset, left);
        } else if self.is_more_than_a_tap(index) {
            self.overflow().copies[index].gone += copies;
            let free = self.left(index, Asset::Presence) - self.copies(index).covering;
            self.limit(index, Asset::Tap, free);
        }
        true
    }

    /// Whether some copies can be tapped, but not consumed for that, which only the search knows.
    #[inline]
    pub(in crate::solver) fn spares_copies(&self) -> bool {
        let is_spared = |index: usize| {
            let consumes = || self.abilities(index).iter().any(|ability| ability.consumes);
            self.left(index, Asset::Sacrifice) < self.untapped(index) && consumes()
        };
        self.is_intricate && self.overflow.is_some() && (0..self.len()).any(is_spared)
    }

    /// Whether it can matter that a tapped copy is still there, now or once more sources are added.
    #[inline]
    pub(super) fn is_more_than_a_tap(&self, index: usize) -> bool {
        let profile = self.profile_at(index);
        profile.is_intricate || !profile.tags.is_empty()
    }

    /// Takes all that a step costs of the board, which has to [settle](Self::settle) after the last one. After an
    /// error the board is in no particular state.
    pub(in crate::solver) fn activate(&mut self, step: &Step) -> Result<(), TapError> {
        let Activation { source, ability: index, count, .. } = step.activation;
        let definition = self.source(source).ok_or(TapError::NoSuchSource(source))?;
        let ability = definition.abilities().get(index).ok_or(TapError::NoSuchAbility(source))?;
        let (mut taps, mut sacrifices) = (step.taps.iter(), step.sacrifices.iter());
        let mut payers = Vec::new();
        for cost in &ability.permanents {
            for _ in 0..cost.count {
                let payer = if cost.is_sacrifice() { sacrifices.next() } else { taps.next() };
                let is_accepted = |&&payer: &&usize| {
                    self.entries().get(payer).is_some_and(|&entry| cost.accepts(&self.profile(entry).tags))
                };
                payers.push((
                    cost.action,
                    *payer.filter(is_accepted).ok_or(TapError::WrongPermanents(source))?,
                ));
            }
        }
        if taps.chain(sacrifices).next().is_some() || !payers.is_empty() && count != 1 {
            return Err(TapError::WrongPermanents(source));
        }
        let pay = |board: &mut Self, action: Action, asset: Asset| {
            let mut paying = payers.iter().filter(|payer| payer.0 == action);
            let is_paid = paying.all(|&(_, payer)| board.take(payer, asset, 1));
            is_paid.then_some(()).ok_or(TapError::WrongPermanents(source))
        };
        // In this order, no copy pays two parts of the cost, and only `sacrifice` can take the one that is activated.
        pay(self, Action::SacrificeOther, Asset::Sacrifice)?;
        let has_a_use = match ability.frequency {
            Frequency::Tap => self.take(source, Asset::Tap, count),
            Frequency::Once => self.take(source, Asset::Once(index as u8), count),
            Frequency::Repeat => self.left(source, Asset::Presence) > 0,
        };
        if !has_a_use || ability.consumes && !self.take(source, Asset::Sacrifice, count) {
            return Err(TapError::AlreadyTapped(source));
        } else if ability.covers && !ability.consumes && self.is_intricate {
            self.overflow().copies[source].covering += count;
        }
        pay(self, Action::Sacrifice, Asset::Sacrifice)?;
        pay(self, Action::Tap, Asset::Tap)
    }
}
