//! The cards of a file, by name.

mod gauge;
mod index;

use super::{Card, CardError, Face};

use encoding_rs_io::DecodeReaderBytesBuilder;
use gauge::{Gauge, Gauged};
use index::Index;
use serde::Deserialize;
use serde::de::{
    DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer,
};
use std::collections::HashSet;
use std::io::{self, BufReader, Read};
use std::{fmt, string::String, vec::Vec};

/// Cards by name. A name is a card's or a face's, in any letter case, with or without its accents.
pub struct Catalog {
    /// A line for each card: its names as keys, and its JSON, with tabs between them. A card is parsed
    /// only when it is asked for, so this text is also what the cache holds.
    pub(super) text: String,
    index: Index,
}

/// A name as it is looked up.
fn key(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase();
    let halves = plain.split('/').filter(|half| !half.is_empty());
    halves.map(|half| half.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("/")
}

impl Catalog {
    /// Reads a JSON array of cards, as in Scryfall's bulk files, or JSON Lines. It streams, and keeps
    /// only the fields that it needs. Of several printings it keeps the first.
    pub fn read(file: impl Read) -> Result<Self, CardError> {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let gauge = Gauge::default();
        let stream = BufReader::with_capacity(1 << 16, Gauged(decoded, &gauge));
        let mut json = serde_json::Deserializer::from_reader(stream);
        let (cards, extras, seen) = Default::default();
        let mut shelf = Shelf { cards, extras, seen, gauge: &gauge };
        // `end` fails as long as another value follows, and takes nothing of it.
        while json.end().is_err() {
            (&mut shelf).deserialize(&mut json).map_err(|error| gauge.verdict(error))?;
        }
        if shelf.seen.is_empty() {
            return Err(CardError::Empty);
        }
        Ok(Self::from_text(shelf.cards + &shelf.extras))
    }

    pub(super) fn from_text(text: String) -> Self {
        Self { index: Index::new(&text), text }
    }

    /// Whether a card or a face has this name.
    pub fn contains(&self, name: &str) -> bool {
        self.index.get(&self.text, &key(name)).is_some()
    }

    /// Every card, in the order of the file.
    pub fn cards(&self) -> impl Iterator<Item = Result<Card, CardError>> {
        self.text
            .lines()
            .filter_map(|line| line.rsplit_once('\t'))
            .map(|(_, json)| Ok(serde_json::from_str(json)?))
    }

    /// The card that has this name, or a face with it.
    pub fn card(&self, name: &str) -> Result<Card, CardError> {
        match self.index.get(&self.text, &key(name)) {
            Some(json) => Ok(serde_json::from_str(json)?),
            None => Err(CardError::UnknownCard { name: name.into(), suggestion: self.suggest(name) }),
        }
    }

    /// The face that is cast under this name. A card's full name means its front, except that a split
    /// card's half has to be named.
    pub fn spell(&self, name: &str) -> Result<Face, CardError> {
        let card = self.card(name)?;
        let is_split = card.layout() == "split";
        choose(name, card.into_faces(), is_split)
    }

    /// The face that is on the battlefield under this name. The name of an instant or a sorcery means
    /// the permanent that shares its card.
    pub fn permanent(&self, name: &str) -> Result<Face, CardError> {
        let card = self.card(name)?;
        let is_modal = matches!(card.layout(), "split" | "modal_dfc");
        let mut faces = card.into_faces();
        if faces.iter().any(Face::is_permanent) {
            faces.retain(Face::is_permanent);
        }
        choose(name, faces, is_modal)
    }

    fn suggest(&self, name: &str) -> Option<String> {
        // Comparing two names takes the product of their lengths.
        let wanted = Some(key(name)).filter(|wanted| wanted.len() <= 200)?;
        let most = (wanted.len() / 3).clamp(1, 6);
        let near = self.index.keys(&self.text).filter(|known| known.len().abs_diff(wanted.len()) <= most);
        let typos = near
            .map(|known| (strsim::osa_distance(known, &wanted), known))
            .filter(|(edits, _)| *edits <= most);
        // `Thalia` for `Thalia, Guardian of Thraben`.
        let is_longer_form =
            |known: &&str| known.strip_prefix(&wanted).is_some_and(|rest| rest.starts_with([',', ' ']));
        let best = typos
            .min()
            .map(|(_, known)| known)
            .or_else(|| self.index.keys(&self.text).filter(is_longer_form).min())?;
        let card = self.card(best).ok()?;
        Some(card.face_names().find(|face| key(face) == best).unwrap_or(card.name()).into())
    }
}

fn choose(name: &str, mut faces: Vec<Face>, are_equals: bool) -> Result<Face, CardError> {
    match faces.iter().position(|face| key(face.name()) == key(name)) {
        None if are_equals && faces.len() > 1 => Err(CardError::WhichFace {
            name: name.into(),
            faces: faces.iter().map(|face| face.name().into()).collect(),
        }),
        named => Ok(faces.swap_remove(named.unwrap_or(0))),
    }
}

/// Takes cards, or arrays of them, one at a time.
struct Shelf<'a> {
    cards: String,
    extras: String,
    seen: HashSet<(String, bool)>,
    gauge: &'a Gauge,
}

impl Shelf<'_> {
    fn add(&mut self, card: &Card) -> io::Result<()> {
        let is_extra = card.is_extra();
        if self.seen.insert((key(card.name()), is_extra)) {
            let json = serde_json::to_string(card)?;
            self.gauge.check(gauge::TEXT, json.len() as u64)?;
            // An extra has no first key, so that even a real card's face wins over it.
            let (text, first) = if is_extra { (&mut self.extras, "\t") } else { (&mut self.cards, "") };
            text.push_str(first);
            [card.name()]
                .into_iter()
                .chain(card.face_names())
                .for_each(|name| text.extend([&key(name), "\t"]));
            text.extend([&json, "\n"]);
            self.gauge.check(gauge::CARDS, self.seen.len() as u64)?;
            self.gauge.check(gauge::ALL_TEXT, (self.cards.len() + self.extras.len()) as u64)?;
        }
        self.gauge.count_card()
    }
}

impl<'de> DeserializeSeed<'de> for &mut Shelf<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Shelf<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a card or an array of cards")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cards: A) -> Result<(), A::Error> {
        while cards.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        self.add(&Card::deserialize(MapAccessDeserializer::new(fields))?).map_err(A::Error::custom)
    }
}
