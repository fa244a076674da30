//! Random numbers that are the same on every platform and in every version: records depend on them.

use rand_xoshiro::Xoroshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The state of a xoroshiro128++ generator.
///
/// Ranges and shuffles are written here, because those of `rand` change between its versions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Random([u8; 16]);

impl Random {
    /// The generator for a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoroshiro128PlusPlus::seed_from_u64(seed).state())
    }

    /// One of many unrelated generators for one seed.
    #[inline]
    pub fn stream(seed: u64, index: u64) -> Self {
        Self::new(xxhash_rust::xxh64::xxh64(&index.to_le_bytes(), seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        let mut generator = Xoroshiro128PlusPlus::from_seed(self.0);
        let bits = generator.next_u64();
        self.0 = generator.state();
        bits
    }

    /// A number below `bound`, or 0 if that is 0. The bias is below one part in 2^32.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        // The top half of a 96-bit product, in halves: WebAssembly has no wide multiplication.
        let (bits, bound) = (self.bits(), u64::from(bound as u32));
        (((bits >> 32) * bound + (((bits & 0xffff_ffff) * bound) >> 32)) >> 32) as usize
    }

    /// One of the items, if there are any.
    #[inline]
    pub fn pick<I: ExactSizeIterator>(&mut self, mut items: I) -> Option<I::Item> {
        items.nth(self.below(items.len()))
    }

    /// Moves `count` of the items to the front, or all if there are fewer, and returns how many that was.
    pub fn pick_some<T>(&mut self, items: &mut [T], count: usize) -> usize {
        let count = count.min(items.len());
        (0..count).for_each(|first| items.swap(first, first + self.below(items.len() - first)));
        count
    }

    /// Puts the items in a random order.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // Each 64 bits serve two swaps. The bias is below one part in 2^24 for a table's worth of cards.
        let (mut generator, mut bits) = (Xoroshiro128PlusPlus::from_seed(self.0), 0);
        for (swaps, last) in (1..items.len()).rev().enumerate() {
            bits = if swaps % 2 == 0 { generator.next_u64() } else { bits << 32 };
            items.swap(last, (((bits >> 32) * (last as u64 + 1)) >> 32) as usize);
        }
        self.0 = generator.state();
    }

    pub(super) fn state(&self) -> [u8; 16] {
        self.0
    }
}

impl std::fmt::Debug for Random {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Random(..)")
    }
}
