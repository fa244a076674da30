//! The states from which a search has found no way.

use alloc::vec::Vec;

/// A cache of fixed-length keys. It may forget a state, which costs time, but never mistakes one.
#[derive(Default)]
pub(super) struct Failures {
    /// For each place, a 1 if it is in use, then the key.
    cells: Vec<i32>,
    places: usize,
    inserted: usize,
}

/// Most searches end before remembering would pay for itself.
const FAILURES_BEFORE_USE: usize = 32;
const MOST_CELLS: usize = 1 << 22;

impl Failures {
    pub(super) fn is_in_use(&self) -> bool {
        self.places > 0
    }

    fn start(&self, key: &[i32]) -> usize {
        let mix = |hash: u64, &word: &i32| {
            (hash.rotate_left(26) ^ u64::from(word as u32)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        (key.iter().fold(0, mix) >> 32) as usize % self.places * (key.len() + 1)
    }

    pub(super) fn contains(&self, key: &[i32]) -> bool {
        let start = self.start(key);
        self.cells[start] == 1 && self.cells[start + 1..][..key.len()] == *key
    }

    /// Counts a failure, and says whether it is worth the work of making its key.
    pub(super) fn wants_one(&mut self) -> bool {
        self.inserted += 1;
        self.inserted > FAILURES_BEFORE_USE
    }

    pub(super) fn insert(&mut self, key: &[i32]) {
        if self.inserted > self.places / 2 && (self.cells.len() < MOST_CELLS / 4 || self.places == 0) {
            let old = core::mem::take(&mut self.cells);
            self.places = (self.places * 4).max((MOST_CELLS / (key.len() + 1)).clamp(1, 256));
            self.cells.resize(self.places * (key.len() + 1), 0);
            old.chunks(key.len() + 1).filter(|cell| cell[0] == 1).for_each(|cell| self.write(&cell[1..]));
        }
        self.write(key);
    }

    fn write(&mut self, key: &[i32]) {
        let start = self.start(key);
        self.cells[start] = 1;
        self.cells[start + 1..][..key.len()].copy_from_slice(key);
    }
}
