//! Walks over the different sets of [holdings](super::holdings) that pay a cost.
//!
//! A region gives each holding a least and a most that a payment may use. The best payment under the maxima splits a
//! region: every other payment worth having uses less of some holding than it does, and each part takes one holding as
//! the first of which that is true.

use crate::PayError;
use crate::solver::meter::Meter;
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

/// How much there is, or is used, of each holding.
pub(super) type Counts = Vec<u32>;

#[derive(Clone, Debug, Default)]
pub(super) struct Region {
    pub(super) least: Counts,
    pub(super) most: Counts,
}

impl Region {
    /// The parts of this region in which some holding is used less than in `used`, each with that holding.
    /// `order` has every holding once.
    pub(super) fn split(
        mut self,
        used: &[u32],
        order: impl Iterator<Item = usize>,
        meter: &Meter,
    ) -> Result<Vec<(usize, Self)>, PayError> {
        let mut parts = Vec::new();
        for holding in order {
            if used[holding] > self.least[holding] {
                meter.spend(20 + used.len())?;
                let mut part = self.clone();
                part.most[holding] = used[holding] - 1;
                parts.push((holding, part));
                self.least[holding] = used[holding];
            }
        }
        Ok(parts)
    }
}

/// Gives back the item with the lowest key first, and of equals the newest.
pub(super) struct Queue<K, T> {
    keys: BinaryHeap<(Reverse<K>, usize)>,
    items: Vec<Option<T>>,
}

impl<K: Ord, T> Queue<K, T> {
    pub(super) fn new() -> Self {
        Self { keys: BinaryHeap::new(), items: Vec::new() }
    }

    pub(super) fn push(&mut self, key: K, item: T) {
        self.keys.push((Reverse(key), self.items.len()));
        self.items.push(Some(item));
    }

    pub(super) fn lowest(&self) -> Option<&K> {
        self.keys.peek().map(|(Reverse(key), _)| key)
    }

    pub(super) fn pop(&mut self) -> Option<(K, T)> {
        let (Reverse(key), place) = self.keys.pop()?;
        Some((key, self.items[place].take()?))
    }
}
