//! Walks a card file's JSON as it streams by, and puts each card on the shelf.

use super::gauge::{self, Gauge, Gauged};
use super::mtgjson;
use super::scryfall::{Field, Object};
use super::shelf::Shelf;
use super::unpack::Unpacked;
use crate::cards::CardError;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::io::{BufReader, Read};
use std::{fmt, string::String};

/// The first line of the text of a file that lacks some pages of its list.
pub(super) const PARTIAL: &str = "partial\n";

/// The catalog's text for a file.
pub(super) fn read(file: impl Read) -> Result<String, CardError> {
    let mut unpacked = Unpacked::new(file)?;
    let text = read_json(&mut unpacked);
    if let Err(CardError::Json(_) | CardError::Mtgjson(_)) = text {
        unpacked.verify(gauge::FILE.most)?;
    }
    text
}

fn read_json(bytes: &mut dyn Read) -> Result<String, CardError> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let gauge = Gauge::default();
    let stream = BufReader::with_capacity(1 << 16, Gauged(decoded, &gauge));
    let mut json = serde_json::Deserializer::from_reader(stream);
    let mut reader = Reader { shelf: Shelf::new(&gauge), pages: Pages::default(), is_mtgjson: false };
    // `end` gives a syntax error as long as another value follows, and takes nothing of it.
    while let Err(error) = json.end() {
        let outcome = if error.is_io() { Err(error) } else { (&mut reader).deserialize(&mut json) };
        outcome.map_err(|error| match gauge.verdict(error) {
            CardError::Json(error) if reader.is_mtgjson && error.is_data() => CardError::Mtgjson(error),
            error => error,
        })?;
    }
    if reader.shelf.is_empty() {
        return Err(CardError::Empty);
    } else if reader.shelf.has_only_names() {
        return Err(CardError::OnlyNames);
    }
    let mut text = String::from(if reader.pages.are_partial() { PARTIAL } else { "" });
    reader.shelf.write(&mut text);
    Ok(text)
}

/// What the pages of Scryfall's lists say about the whole list.
#[derive(Default)]
struct Pages {
    cards_read: u64,
    total_cards: u64,
    last_has_more: bool,
}

impl Pages {
    fn are_partial(&self) -> bool {
        self.last_has_more || self.cards_read < self.total_cards
    }
}

/// Takes cards, pages of them, or arrays of either.
struct Reader<'a> {
    shelf: Shelf<'a>,
    pages: Pages,
    is_mtgjson: bool,
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a card or an array of cards")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cards: A) -> Result<(), A::Error> {
        while cards.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let mut object = Object::default();
        let mut contents = None;
        while let Some(field) = fields.next_key()? {
            if matches!(field, Field::Data) && object.name.is_none() && object.other_kind().is_none() {
                self.is_mtgjson |= object.has_meta;
                contents = Some(fields.next_value_seed(Data(&mut *self))?);
            } else {
                object.read(field, &mut fields)?;
            }
        }
        if let Some(description) = object.other_kind() {
            return Err(Error::custom(description));
        }
        match contents {
            Some(Contents::Array) if object.kind.as_deref() == Some("list") => {
                self.pages.last_has_more = object.has_more.unwrap_or(false);
                self.pages.total_cards = self.pages.total_cards.max(object.total_cards.unwrap_or(0));
                Ok(())
            }
            Some(Contents::Array) if object.has_meta => {
                self.is_mtgjson = true;
                Err(Error::custom("its `data` is an array, not cards by name"))
            }
            Some(Contents::AtomicCards) if object.name.is_none() => Ok(()),
            _ => {
                let printing = object.into_printing().ok_or_else(|| Error::missing_field("name"))?;
                self.pages.cards_read += 1;
                self.shelf.add(printing).map_err(Error::custom)
            }
        }
    }
}

/// Takes the field `data`, where both Scryfall's lists and MTGJSON's files have their contents.
struct Data<'r, 'a>(&'r mut Reader<'a>);

enum Contents {
    Array,
    AtomicCards,
}

impl<'de> DeserializeSeed<'de> for Data<'_, '_> {
    type Value = Contents;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Contents, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Data<'_, '_> {
    type Value = Contents;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cards under `data`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, cards: A) -> Result<Contents, A::Error> {
        self.0.visit_seq(cards).map(|()| Contents::Array)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut by_name: A) -> Result<Contents, A::Error> {
        self.0.is_mtgjson = true;
        while let Some((IgnoredAny, entries)) = by_name.next_entry()? {
            for printing in mtgjson::printings(entries) {
                self.0.shelf.add(printing).map_err(Error::custom)?;
            }
        }
        Ok(Contents::AtomicCards)
    }
}
