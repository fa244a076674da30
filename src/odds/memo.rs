//! Answers that took work, shared among threads with no lock.
//!
//! A question is known by a random key of 64 bits. Two share one less than once in a million runs of a million
//! hands, and that would change one hand.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::vec::Vec;

/// An entry is a key with the answer in place of its last 16 bits, which its index holds.
pub(super) struct Memo(Vec<AtomicU64>);

impl Memo {
    /// With room for a run of this many hands, up to 16 MiB.
    pub(super) fn new(hands: u64) -> Self {
        Self((0..hands.next_power_of_two().clamp(1 << 16, 1 << 21)).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    fn entry(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<u16> {
        let known = self.entry(key).load(Relaxed);
        (known >> 16 == key >> 16).then_some(known as u16)
    }

    #[inline]
    pub(super) fn set(&self, key: u64, answer: u16) {
        self.entry(key).store(key >> 16 << 16 | u64::from(answer), Relaxed);
    }
}
