//! The work budget of one question.

use super::PayError;
use core::cell::Cell;

const OVERDRAFT: u64 = 10_000_000;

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

    pub(super) fn left(&self) -> u64 {
        self.0.get()
    }

    /// Gives a job that can be done without at most this much of the budget, and says whether it finished.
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
            Err(PayError::OutOfBudget) => Ok(false),
            other => other.map(|()| true),
        }
    }

    /// Lets a job go past the budget, so that a payment that has been found is not lost for want of writing it out.
    pub(super) fn overdraw<T>(&self, job: impl FnOnce() -> T) -> T {
        let credit = OVERDRAFT.min(u64::MAX - self.0.get());
        self.0.update(|left| left + credit);
        let outcome = job();
        self.0.update(|left| left.saturating_sub(credit));
        outcome
    }
}
