//! What the benchmarks share: seeded workloads, none of which comes from the tests, and timing.

pub(crate) mod boards;
pub(crate) mod lands;
pub(crate) mod measure;
pub(crate) mod positions;
pub(crate) mod realistic;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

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

    /// One of the items, each as likely as the weight before it.
    pub(crate) fn weighted<T: Copy>(&mut self, items: &[(usize, T)]) -> T {
        let mut roll = self.between(1, items.iter().map(|(weight, _)| weight).sum());
        for &(weight, item) in items {
            if roll <= weight {
                return item;
            }
            roll -= weight;
        }
        unreachable!("the roll is at most the sum of the weights")
    }

    /// This many different items, in random order.
    pub(crate) fn some<T: Clone>(&mut self, items: &[T], count: usize) -> Vec<T> {
        let mut left = items.to_vec();
        (0..count.min(items.len())).map(|_| left.swap_remove(self.between(0, left.len() - 1))).collect()
    }
}
