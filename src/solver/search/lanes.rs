//! The sets of needs that Hall's theorem has to check.

use super::sorts::ManaSet;
use crate::PayError;
use crate::solver::meter::Meter;
use foldhash::fast::FixedState;
use hashbrown::HashMap;
use smallvec::SmallVec;

/// Every union of the needs in a query, each as the mana that pays one of them. Lane 0 is the empty union.
#[derive(Default)]
pub(super) struct Lanes {
    /// Each distinct need, as the mana that pays it.
    pub(super) needs: SmallVec<[ManaSet; 16]>,
    pub(super) sets: SmallVec<[ManaSet; 64]>,
    /// The lane that is the union of all.
    pub(super) top: usize,
    by_set: HashMap<ManaSet, u32, FixedState>,
}

impl Lanes {
    /// The index of the need that this mana pays.
    #[inline]
    pub(super) fn need(&mut self, mana: ManaSet) -> u32 {
        let index = self.needs.iter().position(|&need| need == mana).unwrap_or(self.needs.len());
        if index == self.needs.len() {
            self.needs.push(mana);
        }
        index as u32
    }

    /// Lays the lanes out, once all needs are known.
    pub(super) fn build(&mut self, meter: &Meter) -> Result<(), PayError> {
        let Self { needs, sets, by_set, .. } = self;
        by_set.reserve(1 << needs.len().min(6));
        by_set.insert(0, 0);
        sets.push(0);
        for &need in needs.iter() {
            meter.spend(sets.len())?;
            meter.hold(sets.len(), 128)?;
            for lane in 0..sets.len() {
                let (union, next) = (sets[lane] | need, sets.len() as u32);
                if union != sets[lane] && *by_set.entry(union).or_insert(next) == next {
                    sets.push(union);
                }
            }
        }
        self.top = self.find(self.needs.iter().fold(0, |all, need| all | need));
        Ok(())
    }

    /// The lane that is this union of needs.
    #[inline]
    pub(super) fn find(&self, mana: ManaSet) -> usize {
        self.by_set[&mana] as usize
    }
}
