//! Seeded random numbers, for shuffles and for keys.

pub(super) use rand_xoshiro::Xoshiro256PlusPlus as Random;
pub(super) use rand_xoshiro::rand_core::Rng;
use rand_xoshiro::rand_core::SeedableRng;

/// One of many unrelated generators for one seed.
pub(super) fn stream(seed: u64, index: u64) -> Random {
    Random::seed_from_u64(Random::seed_from_u64(seed).next_u64() ^ index)
}
