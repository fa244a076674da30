//! The cards of a file, by name.

mod cache;
mod gauge;
mod index;
mod mtgjson;
mod name;
mod printing;
mod reader;
mod scryfall;
mod shelf;
mod unpack;

use super::{Card, CardError, Face};
use index::{Found, Index};
use name::key;
use std::io::Read;
use std::{string::String, vec::Vec};

/// The token as the rules define it. The notation has a `Treasure` too, and the word means the same with any file.
const TREASURE: &str = r#"{"name": "Treasure", "layout": "token", "mana_cost": "", "colors": [],
    "type_line": "Token Artifact — Treasure",
    "oracle_text": "{T}, Sacrifice this token: Add one mana of any color."}"#;

/// Cards by name. A name is a card's or a face's, or one that any printing has in its place. Letter case and
/// accents are ignored.
pub struct Catalog {
    /// A line for each card, as [`index`] describes. A card is parsed only when it is asked for, so this text
    /// is also what the cache holds.
    text: String,
    index: Index,
}

impl Catalog {
    /// Reads Scryfall's cards as JSON Lines, an array or pages of a list, or MTGJSON's AtomicCards. Any of them
    /// may be gzipped. It streams, and keeps only the fields that it needs.
    ///
    /// Where entries share a name, a real card wins over a playtest card, a token and the like. Of equals, the
    /// first does.
    ///
    /// # Errors
    /// The file cannot be read or unpacked, is of another format, holds no cards, or is past a limit.
    pub fn read(file: impl Read) -> Result<Self, CardError> {
        reader::read(file).map(Self::from_text)
    }

    fn from_text(text: String) -> Self {
        Self { index: Index::new(&text), text }
    }

    /// Whether the file is pages of a Scryfall list, of which some are missing.
    #[must_use]
    pub fn is_partial(&self) -> bool {
        self.text.starts_with(reader::PARTIAL)
    }

    /// Whether a card or a face has this name.
    #[must_use]
    pub fn contains(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Every card, once for each full name, in the order of the file.
    pub fn cards(&self) -> impl Iterator<Item = Result<Card, CardError>> {
        index::lines(&self.text).map(|(_, json)| Ok(serde_json::from_str(json)?))
    }

    /// The card that has this name, or a face with it.
    ///
    /// # Errors
    /// No card has the name.
    pub fn card(&self, name: &str) -> Result<Card, CardError> {
        self.card_and_name(name).map(|(card, _)| card)
    }

    /// The face that is cast under this name. A card's full name means its front, except that a split
    /// card's half has to be named.
    ///
    /// # Errors
    /// No card has the name, or it could mean several faces.
    pub fn spell(&self, name: &str) -> Result<Face, CardError> {
        let (card, name) = self.card_and_name(name)?;
        let is_split = card.layout() == "split";
        choose(&name, card.into_faces(), is_split)
    }

    /// The face that is on the battlefield under this name. The name of an instant or a sorcery means
    /// the permanent that shares its card.
    ///
    /// # Errors
    /// No card has the name, or it could mean several faces.
    pub fn permanent(&self, name: &str) -> Result<Face, CardError> {
        let (card, name) = self.card_and_name(name)?;
        let is_modal = matches!(card.layout(), "split" | "modal_dfc");
        let mut faces = card.into_faces();
        if faces.iter().any(Face::is_permanent) {
            faces.retain(Face::is_permanent);
        }
        choose(&name, faces, is_modal)
    }

    fn find(&self, name: &str) -> Option<Found<'_>> {
        match key(name).as_str() {
            "treasure" => Some(Found { json: TREASURE, face: None }),
            key => self.index.get(&self.text, key),
        }
    }

    /// The card, and the name to choose its face by: a face's own in place of its alias.
    fn card_and_name(&self, name: &str) -> Result<(Card, String), CardError> {
        let found = self.find(name).ok_or_else(|| CardError::UnknownCard {
            name: name.into(),
            suggestion: self.suggest(name),
            is_file_partial: self.is_partial(),
        })?;
        let card: Card = serde_json::from_str(found.json)?;
        let name = found.face.and_then(|face| card.face_names().nth(face)).unwrap_or(name).into();
        Ok((card, name))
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
