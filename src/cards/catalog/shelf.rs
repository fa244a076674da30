//! Collects a file's printings, and decides which card each name means.

use super::gauge::{self, Gauge};
use super::index;
use super::name::key;
use super::printing::{Printing, Standing};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::{io, string::String, vec, vec::Vec};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NameKind {
    Card,
    Face,
    Alias,
}

/// How good a claim to a name is. The least wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Precedence {
    standing: Standing,
    kind: NameKind,
}

struct Claim {
    precedence: Precedence,
    /// An index of [`Shelf::cards`].
    card: usize,
    face: Option<usize>,
}

/// The best printing so far of one full name.
struct Kept {
    standing: Standing,
    json: String,
}

pub(super) struct Shelf<'a> {
    cards: Vec<Kept>,
    /// From the key of a full name to its index in `cards`.
    places: HashMap<String, usize>,
    /// From the key of any name to what it means.
    claims: HashMap<String, Claim>,
    bytes_kept: usize,
    has_only_names: bool,
    gauge: &'a Gauge,
}

impl<'a> Shelf<'a> {
    pub(super) fn new(gauge: &'a Gauge) -> Self {
        Self {
            cards: Vec::new(),
            places: HashMap::new(),
            claims: HashMap::new(),
            bytes_kept: 0,
            has_only_names: true,
            gauge,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cards.is_empty()
    }

    /// Whether no printing has said what its card is or does.
    pub(super) fn has_only_names(&self) -> bool {
        self.has_only_names
    }

    /// It fails only past a limit.
    pub(super) fn add(&mut self, mut printing: Printing) -> io::Result<()> {
        if let Some(standing) = printing.standing() {
            self.has_only_names &= printing.is_only_a_name();
            printing.merge_equal_sides();
            let card = self.keep(&printing, standing)?;
            for alias in &printing.aliases {
                // Even a novelty's own name wins over a real card's alias.
                let precedence =
                    Precedence { standing: standing.max(Standing::Novelty), kind: NameKind::Alias };
                self.claim(&alias.name, Claim { precedence, card, face: alias.face });
            }
            self.gauge.check(gauge::CARDS, self.cards.len() as u64)?;
            self.gauge.check(gauge::NAMES, self.claims.len() as u64)?;
            self.gauge.check(gauge::ALL_TEXT, self.bytes_kept as u64)?;
        }
        self.gauge.count_card()
    }

    /// Keeps the card unless one of its name stands as high, and returns the place of that name.
    fn keep(&mut self, printing: &Printing, standing: Standing) -> io::Result<usize> {
        let card = &printing.card;
        let place = *self.places.entry(key(card.name())).or_insert(self.cards.len());
        if self.cards.get(place).is_some_and(|kept| kept.standing <= standing) {
            return Ok(place);
        }
        let json = serde_json::to_string(card)?;
        self.gauge.check(gauge::TEXT, json.len() as u64)?;
        self.bytes_kept += json.len();
        match self.cards.get_mut(place) {
            Some(outranked) => *outranked = Kept { standing, json },
            None => self.cards.push(Kept { standing, json }),
        }
        let claim = |kind| Claim { precedence: Precedence { standing, kind }, card: place, face: None };
        self.claim(card.name(), claim(NameKind::Card));
        for name in card.face_names() {
            self.claim(name, claim(NameKind::Face));
        }
        Ok(place)
    }

    fn claim(&mut self, name: &str, claim: Claim) {
        match self.claims.entry(key(name)) {
            Entry::Occupied(mut held) if claim.precedence < held.get().precedence => *held.get_mut() = claim,
            Entry::Vacant(free) if !free.key().is_empty() => {
                self.bytes_kept += free.key().len();
                free.insert(claim);
            }
            _ => {}
        }
    }

    /// Appends a line for each card, with the names that it has won.
    pub(super) fn write(self, text: &mut String) {
        let mut names = vec![Vec::new(); self.cards.len()];
        for (key, claim) in &self.claims {
            names[claim.card].push((key.as_str(), claim.face));
        }
        for (card, mut names) in self.cards.into_iter().zip(names) {
            // The same file always gives the same text, so two programs can write one cache at once.
            names.sort_unstable();
            index::write_line(text, &names, &card.json);
        }
    }
}
