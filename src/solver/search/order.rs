//! Puts the modes that need mana or counters in an order in which each is funded by earlier ones.

use super::allowance::Allowance;
use super::reorder::reorder;
use super::select::{Counts, select};
use super::space::Space;
use super::table::LaneTable;
use crate::PayError;
use smallvec::SmallVec;

/// Which modes are used, and in what order.
#[derive(Debug, Default)]
pub(super) struct Uses {
    pub(super) counts: Counts,
    /// The modes that have to wait, each with the copies that are activated at once. All others come before them.
    pub(super) sequence: SmallVec<[(u32, u32); 12]>,
}

impl Clone for Uses {
    // A `SmallVec` would copy its items one by one.
    fn clone(&self) -> Self {
        Self { counts: SmallVec::from_slice(&self.counts), sequence: SmallVec::from_slice(&self.sequence) }
    }
}

impl Uses {
    pub(super) fn none(modes: usize) -> Self {
        Self { counts: SmallVec::from_elem(0, modes), sequence: SmallVec::new() }
    }

    /// How many copies of a mode are in the sequence.
    #[inline]
    pub(super) fn ordered(&self, mode: usize) -> u32 {
        self.sequence.iter().filter(|step| step.0 as usize == mode).map(|step| step.1).sum()
    }
}

impl<T: LaneTable> Space<'_, T> {
    /// Finds uses that meet a demand, or proves that there are none.
    pub(super) fn solve(&self, demand: &T, allowance: &Allowance, uses: &mut Uses) -> Result<bool, PayError> {
        *uses = Uses::none(self.modes.len());
        Ok(select(self, self.pool.minus(demand), allowance, &[], &mut uses.counts)?
            && (self.arrange(uses, demand)? || reorder(self, demand, allowance, uses)?))
    }

    /// The pool, with everything that the modes that need not wait add.
    pub(super) fn before_fees(&self, counts: &[u32]) -> T {
        let mut have = self.pool.clone();
        for ((gain, mode), &copies) in self.gains.iter().zip(self.modes).zip(counts) {
            have.add(gain, if mode.is_ordered { 0 } else { copies as i32 });
        }
        have
    }

    /// What there is to spend after all the uses, or `None` if one of them cannot be funded.
    pub(super) fn replay(&self, uses: &Uses) -> Option<T> {
        uses.sequence.iter().try_fold(self.before_fees(&uses.counts), |have, &(mode, copies)| {
            self.activate(&have, mode as usize, copies)
        })
    }

    /// Whether each source is still there for the abilities that it is waiting to repeat.
    #[inline]
    fn is_present_for(&self, have: &T, waiting: &[(usize, u32)]) -> bool {
        let changes = waiting.iter().flat_map(|&(mode, _)| self.model.changes(&self.modes[mode]));
        let mut checks = changes.filter(|change| change.needs > change.takes);
        self.model.counters.initial.is_empty()
            || checks.all(|change| have.get(self.model.lane_of(change.counter)) > 0)
    }

    /// Orders the selected modes greedily, after any that are in the sequence already, and drops those
    /// that turn out not to be needed. A failure proves nothing.
    pub(super) fn arrange(&self, uses: &mut Uses, demand: &T) -> Result<bool, PayError> {
        if !self.model.is_ordered {
            return Ok(true);
        }
        // The demand, less all that the waiting modes can gain.
        let (mut waiting, mut owed) = (SmallVec::<[(usize, u32); 16]>::new(), demand.clone());
        for (mode, (&selected, details)) in uses.counts.iter().zip(self.modes).enumerate() {
            if (selected > 0) & details.is_ordered
                && let copies @ 1.. = selected - uses.ordered(mode)
            {
                waiting.push((mode, copies));
                owed.add(&self.gains[mode], -(copies as i32));
            }
        }
        if waiting.is_empty() && uses.sequence.is_empty() {
            return Ok(true);
        }
        self.spend(self.modes.len() + 8 * uses.sequence.len())?;
        let Some(mut have) = self.replay(uses) else { return Ok(false) };
        let (mut at, mut stuck) = (0, 0);
        while !have.covers(demand) || waiting.iter().any(|&(mode, _)| self.group(mode).is_required) {
            if stuck >= waiting.len() {
                return Ok(false);
            }
            at = if at < waiting.len() { at } else { 0 };
            let (mode, mut copies) = waiting[at];
            while copies > 0 {
                self.spend(10)?;
                let then_owed = owed.plus(&self.gains[mode].times(copies as i32));
                if let Some(after) = self
                    .activate(&have, mode, copies)
                    .filter(|after| after.covers(&then_owed) && self.is_present_for(after, &waiting))
                {
                    have = after;
                    owed = then_owed;
                    break;
                }
                copies /= 2;
            }
            if copies == 0 {
                at += 1;
                stuck += 1;
                continue;
            }
            uses.sequence.push((mode as u32, copies));
            waiting[at].1 -= copies;
            stuck = 0;
            if waiting[at].1 == 0 {
                waiting.remove(at);
            }
        }
        waiting.iter().for_each(|&(mode, copies)| uses.counts[mode] -= copies);
        Ok(true)
    }
}
