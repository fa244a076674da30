//! The states from which a search has found no way.

use alloc::boxed::Box;
use foldhash::fast::FixedState;
use hashbrown::HashSet;

/// Most searches end before remembering would pay for itself.
const FAILURES_BEFORE_USE: usize = 32;
/// Past this many numbers in all, the cache starts anew. That costs time, but never changes an answer.
const MOST_NUMBERS: usize = 1 << 22;

#[derive(Default)]
pub(super) struct FailureCache {
    states: HashSet<Box<[i32]>, FixedState>,
    failures: usize,
}

impl FailureCache {
    pub(super) fn is_in_use(&self) -> bool {
        !self.states.is_empty()
    }

    pub(super) fn contains(&self, state: &[i32]) -> bool {
        self.states.contains(state)
    }

    /// Counts a failure, and says whether it is worth the work of describing its state.
    pub(super) fn wants_one(&mut self) -> bool {
        self.failures += 1;
        self.failures > FAILURES_BEFORE_USE
    }

    pub(super) fn insert(&mut self, state: &[i32]) {
        if self.states.len() * (state.len() + 8) > MOST_NUMBERS {
            self.states.clear();
        }
        self.states.insert(state.into());
    }
}
