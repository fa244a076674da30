//! The labels by which spells, sources and restrictions refer to each other.

use alloc::{string::String, vec::Vec};
use core::hash::BuildHasher;
use foldhash::fast::FixedState;

/// Labels of the caller's own choosing, such as `"creature"`. They match letter for letter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags {
    /// One bit for each tag, by its hash. That rules out most matches without comparing text.
    bits: u64,
    names: Vec<String>,
}

impl Tags {
    pub(crate) const NONE: &'static Self = &Self { bits: 0, names: Vec::new() };

    /// The tags, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// How many tags there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there are no tags.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    #[inline]
    pub(crate) fn includes(&self, all: &Self) -> bool {
        all.bits & !self.bits == 0 && all.names.iter().all(|tag| self.names.contains(tag))
    }
}

impl<T: Into<String>> FromIterator<T> for Tags {
    fn from_iter<I: IntoIterator<Item = T>>(tags: I) -> Self {
        let names: Vec<String> = tags.into_iter().map(Into::into).collect();
        let bit = |name: &String| 1 << (FixedState::default().hash_one(name) % 64);
        Self { bits: names.iter().fold(0, |bits, name| bits | bit(name)), names }
    }
}

impl<T: Into<String>, const N: usize> From<[T; N]> for Tags {
    fn from(tags: [T; N]) -> Self {
        tags.into_iter().collect()
    }
}
