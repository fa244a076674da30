//! The catalog's text, and finding a name in it.
//!
//! A card is one line: its names and then its JSON, with a tab before each. A name is written as `:key`, or as
//! `1:key` for an alias of the face with that index. The index holds only places in the text, since every run
//! builds it anew.

use core::hash::BuildHasher;
use core::ops::Range;
use hashbrown::HashTable;
use std::hash::RandomState;
use std::string::{String, ToString};
use std::vec::Vec;

/// Each name is a key, with the face if it is an alias of one.
pub(super) fn write_line(text: &mut String, names: &[(&str, Option<usize>)], json: &str) {
    for (key, face) in names {
        let face = face.map(|face| face.to_string()).unwrap_or_default();
        text.extend(["\t", &face, ":", key]);
    }
    text.extend(["\t", json, "\n"]);
}

/// The names and the JSON of each card.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| line.rsplit_once('\t'))
}

/// The limits keep the text far below 4 GiB.
type Place = Range<u32>;

struct Entry {
    key: Place,
    json: Place,
    face: Option<u16>,
}

pub(super) struct Found<'a> {
    pub(super) json: &'a str,
    /// The face that is meant, where the name is an alias of one.
    pub(super) face: Option<usize>,
}

pub(super) struct Index {
    entries: HashTable<Entry>,
    hasher: RandomState,
}

fn at<'a>(text: &'a str, place: &Place) -> &'a str {
    &text[place.start as usize..place.end as usize]
}

impl Index {
    pub(super) fn new(text: &str) -> Self {
        let place = |part: &str| {
            let start = nom::Offset::offset(text, part) as u32;
            start..start + part.len() as u32
        };
        let mut listed = Vec::new();
        for (names, json) in lines(text) {
            for (face, key) in names.split('\t').filter_map(|name| name.split_once(':')) {
                listed.push(Entry { key: place(key), json: place(json), face: face.parse().ok() });
            }
        }
        let hasher = RandomState::new();
        let hash = |entry: &Entry| hasher.hash_one(at(text, &entry.key));
        let mut entries = HashTable::with_capacity(listed.len());
        for entry in listed {
            entries.insert_unique(hash(&entry), entry, hash);
        }
        Self { entries, hasher }
    }

    pub(super) fn get<'a>(&self, text: &'a str, key: &str) -> Option<Found<'a>> {
        let entry = self.entries.find(self.hasher.hash_one(key), |entry| at(text, &entry.key) == key)?;
        Some(Found { json: at(text, &entry.json), face: entry.face.map(usize::from) })
    }

    pub(super) fn keys<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.entries.iter().map(|entry| at(text, &entry.key))
    }
}
