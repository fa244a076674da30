//! Finds a card's line in the catalog's text. It holds only places in that, since every run builds it anew.

use core::hash::BuildHasher;
use core::ops::Range;
use hashbrown::HashTable;
use std::hash::RandomState;
use std::vec::Vec;

pub(super) struct Index {
    /// The place of a key, and of its card's JSON. The limits keep the text far below 4 GiB.
    entries: HashTable<[Range<u32>; 2]>,
    hasher: RandomState,
}

fn at<'a>(text: &'a str, place: &Range<u32>) -> &'a str {
    &text[place.start as usize..place.end as usize]
}

impl Index {
    pub(super) fn new(text: &str) -> Self {
        let place = |part: &str| {
            let start = nom::Offset::offset(text, part) as u32;
            start..start + part.len() as u32
        };
        // A card's own name wins over another card's face.
        let (mut own, mut later) = (Vec::new(), Vec::new());
        for (keys, json) in text.lines().filter_map(|line| line.rsplit_once('\t')) {
            let mut names = keys.split('\t').map(|key| [place(key), place(json)]);
            own.extend(names.next().filter(|[key, _]| !key.is_empty()));
            later.extend(names);
        }
        let (mut entries, hasher) = (HashTable::with_capacity(own.len() + later.len()), RandomState::new());
        let hash = |[key, _]: &[Range<u32>; 2]| hasher.hash_one(at(text, key));
        for entry in own.into_iter().chain(later) {
            entries
                .entry(hash(&entry), |[key, _]| at(text, key) == at(text, &entry[0]), hash)
                .or_insert(entry);
        }
        Self { entries, hasher }
    }

    /// The JSON of the card with this key.
    pub(super) fn get<'a>(&self, text: &'a str, key: &str) -> Option<&'a str> {
        self.entries
            .find(self.hasher.hash_one(key), |[known, _]| at(text, known) == key)
            .map(|[_, json]| at(text, json))
    }

    pub(super) fn keys<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.entries.iter().map(|[key, _]| at(text, key))
    }
}
