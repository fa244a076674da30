//! The solver's recent answers. A search asks the same few questions millions of times.
//!
//! Each thread has tables of its own, with no heap and no lock. A key is the whole question, not a hash of it,
//! so an answer that is found is exactly what the solver would say.

use std::cell::Cell;

/// The match, the sources, the pool with the life, and what is asked. No match has the number 0.
pub(super) type Key = [u64; 4];

pub(super) struct Memo<const SIZE: usize> {
    entries: [(Cell<Key>, Cell<[u64; 2]>); SIZE],
}

impl<const SIZE: usize> Memo<SIZE> {
    pub(super) const fn new() -> Self {
        Self { entries: [const { (Cell::new([0; 4]), Cell::new([0; 2])) }; SIZE] }
    }

    #[inline]
    fn entry(&self, key: Key) -> &(Cell<Key>, Cell<[u64; 2]>) {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (key[1].wrapping_mul(ODD) ^ key[0] ^ key[2].rotate_left(11) ^ key[3].rotate_left(23))
            .wrapping_mul(ODD);
        &self.entries[(mixed >> (64 - SIZE.ilog2())) as usize]
    }

    #[inline]
    pub(super) fn get(&self, key: Key) -> Option<[u64; 2]> {
        let (known, answer) = self.entry(key);
        (known.get().iter().zip(key).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0).then(|| answer.get())
    }

    #[inline]
    pub(super) fn set(&self, key: Key, answer: [u64; 2]) {
        let entry = self.entry(key);
        entry.0.set(key);
        entry.1.set(answer);
    }
}
