//! The work budget of one question.

use super::PayError;
use core::cell::Cell;

/// What is left of a budget. A unit is about one operation on a table.
pub(super) struct Meter(Cell<u64>);

impl Meter {
    #[inline]
    pub(super) fn new(budget: u64) -> Self {
        Self(Cell::new(budget))
    }

    #[inline]
    pub(super) fn spend(&self, work: usize) -> Result<(), PayError> {
        let left = self.0.get().checked_sub(work as u64);
        self.0.set(left.unwrap_or(0));
        left.map(|_| ()).ok_or(PayError::OutOfBudget)
    }

    /// Charges for memory past the first mebibyte, so that a budget bounds that too: two bytes a unit.
    #[inline]
    pub(super) fn hold(&self, items: usize, bytes_each: usize) -> Result<(), PayError> {
        self.spend(items.saturating_mul(bytes_each).saturating_sub(1 << 20) / 2)
    }

    /// Gives an optional job at most this much of the budget, and says whether it finished. Only running
    /// out of the whole budget is an error, so that no budget changes an answer.
    pub(super) fn within(
        &self,
        effort: u64,
        job: impl FnOnce() -> Result<(), PayError>,
    ) -> Result<bool, PayError> {
        let reserve = self.0.get().saturating_sub(effort);
        self.0.update(|left| left - reserve);
        let outcome = job();
        self.0.update(|left| left + reserve);
        match outcome {
            Err(PayError::OutOfBudget) if reserve > 0 => Ok(false),
            other => other.map(|()| true),
        }
    }
}
