//! Seeded workloads that the benchmarks share. None comes from the tests.

pub(crate) mod boards;
pub(crate) mod lands;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::hint::black_box;
use std::time::Instant;

/// Enough distinct queries that the branch predictor cannot learn them.
pub(crate) const QUERIES: usize = 16_384;

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn between(&mut self, least: usize, most: usize) -> usize {
        least + (self.0.next_u64() % (most - least + 1) as u64) as usize
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.between(0, items.len() - 1)].clone()
    }

    /// This many different items, in random order.
    pub(crate) fn some<T: Clone>(&mut self, items: &[T], count: usize) -> Vec<T> {
        let mut left = items.to_vec();
        (0..count.min(items.len())).map(|_| left.swap_remove(self.between(0, left.len() - 1))).collect()
    }
}

/// Nanoseconds for each item, in the fastest of some passes over them all.
pub(crate) fn time<T, U>(items: &[T], passes: u32, mut job: impl FnMut(&T) -> U) -> f64 {
    let pass = |_| {
        let start = Instant::now();
        for item in items {
            black_box(&job(item));
        }
        start.elapsed().as_secs_f64() * 1e9 / items.len() as f64
    };
    (0..passes).map(pass).fold(f64::INFINITY, f64::min)
}
