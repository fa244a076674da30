//! The count of work. A unit is about one operation on a small table.

use std::cell::Cell;

/// Some seconds of work, so that no record can hang the reader.
const FOR_A_RECORD: u64 = 100_000_000;

#[derive(Debug, thiserror::Error)]
#[error("working out the payments of this version 1 record takes too long")]
pub(in crate::rules) struct OutOfWork;

pub(super) struct Work {
    left_for_the_record: Cell<u64>,
    /// What is left to a job that version 1 cut off. Its count has to be exactly that version's.
    effort: Cell<Option<u64>>,
}

impl Work {
    pub(super) fn for_a_record() -> Self {
        Self { left_for_the_record: Cell::new(FOR_A_RECORD), effort: Cell::new(None) }
    }

    /// Charges for work that version 1 counted.
    pub(super) fn spend(&self, units: usize) -> Result<(), OutOfWork> {
        self.note(units);
        if let Some(effort) = self.effort.get() {
            self.effort.set(Some(effort.checked_sub(units as u64).ok_or(OutOfWork)?));
        }
        if self.left_for_the_record.get() > 0 { Ok(()) } else { Err(OutOfWork) }
    }

    /// Charges the record alone, for work that version 1 did not count.
    pub(super) fn note(&self, units: usize) {
        self.left_for_the_record.update(|left| left.saturating_sub(units as u64));
    }

    /// Charges for the memory of some tables: a unit for two bytes past the first mebibyte.
    pub(super) fn hold(&self, tables: usize, lanes: usize) -> Result<(), OutOfWork> {
        self.spend(tables.saturating_mul(4 * lanes.max(64)).saturating_sub(1 << 20) / 2)
    }

    /// Stops a job after this much work, and says whether it had finished.
    pub(super) fn within(
        &self,
        effort: u64,
        job: impl FnOnce() -> Result<(), OutOfWork>,
    ) -> Result<bool, OutOfWork> {
        self.effort.set(Some(effort));
        let has_finished = job().is_ok();
        self.effort.set(None);
        self.spend(0).map(|()| has_finished)
    }
}
