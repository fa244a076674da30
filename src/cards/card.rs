//! A card and its faces.

use super::{CardError, ManaAbilities, oracle};
use crate::{Ability, Cost, ManaType, ManaTypes, Restriction, SymbolKind, Tags};
use serde::{Deserialize, Serialize};
use std::{format, string::String, vec, vec::Vec};

/// The keywords that become tags, since they bear on what can pay.
const KEYWORDS: [&str; 5] = ["convoke", "delve", "improvise", "devoid", "changeling"];

/// A card, under Scryfall's field names. Other fields are ignored.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Card {
    pub(super) name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) layout: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mana_cost: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) type_line: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) oracle_text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) colors: Option<Vec<char>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) card_faces: Option<Vec<Face>>,
}

/// One face of a card: a whole card, one side, or one half.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Face {
    pub(super) name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mana_cost: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) type_line: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) oracle_text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) colors: Option<Vec<char>>,
}

impl Card {
    /// A card with no fields, to be filled in.
    pub(super) fn unnamed() -> Self {
        let face =
            Face { name: String::new(), mana_cost: None, type_line: None, oracle_text: None, colors: None };
        Self::with_one_face(face, None)
    }

    pub(super) fn with_one_face(face: Face, layout: Option<String>) -> Self {
        let Face { name, mana_cost, type_line, oracle_text, colors } = face;
        Self { name, layout, mana_cost, type_line, oracle_text, colors, card_faces: None }
    }

    /// The full name, with ` // ` between faces.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The faces, front first. Most cards have one.
    #[must_use]
    pub fn into_faces(self) -> Vec<Face> {
        let Self { name, layout, mana_cost, type_line, oracle_text, colors, card_faces } = self;
        let Some(mut faces) = card_faces.filter(|faces| !faces.is_empty()) else {
            return vec![Face { name, mana_cost, type_line, oracle_text, colors }];
        };
        let lines: Vec<_> = type_line.iter().flat_map(|line| line.split(" // ")).collect();
        for (at, face) in faces.iter_mut().enumerate() {
            face.type_line = face
                .type_line
                .take()
                .or_else(|| lines.get(at).filter(|_| lines.len() > 1).map(|&line| line.into()));
            // Flipping a card changes neither its cost nor its color.
            face.colors =
                face.colors.take().or_else(|| colors.clone().filter(|_| layout.as_deref() == Some("flip")));
        }
        faces
    }

    pub(super) fn face_names(&self) -> impl Iterator<Item = &str> {
        self.card_faces.iter().flatten().map(Face::name)
    }

    pub(super) fn is_token_or_emblem(&self) -> bool {
        matches!(self.layout(), "token" | "double_faced_token" | "emblem")
    }

    pub(crate) fn layout(&self) -> &str {
        self.layout.as_deref().unwrap_or("normal")
    }
}

impl Face {
    /// The face's own name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    fn field<'a>(&self, value: &'a Option<String>, field: &'static str) -> Result<&'a str, CardError> {
        value.as_deref().ok_or_else(|| CardError::MissingField { name: self.name.clone(), field })
    }

    /// The printed cost. Additional costs and reductions in the card's text are left to the caller.
    ///
    /// # Errors
    /// The file has no cost for the face, or one that cannot be read.
    pub fn cost(&self) -> Result<Cost, CardError> {
        self.field(&self.mana_cost, "mana_cost")?
            .parse()
            .map_err(|error| CardError::Cost { name: self.name.clone(), error })
    }

    /// The only types of mana that the card lets be spent on X, if it names any.
    ///
    /// # Errors
    /// The card limits its payment in another way, or the file lacks its text or a readable cost.
    pub fn spend_on_x(&self) -> Result<Option<ManaTypes>, CardError> {
        let has_x = self.cost()?.has(SymbolKind::X);
        oracle::own_limit(self.field(&self.oracle_text, "oracle_text")?, has_x)
            .map_err(|unread| CardError::NotUnderstood { name: self.name.clone(), unread })
    }

    /// The tags that restricted mana looks for, all in lower case:
    /// - each word of the type line, and `noncreature` and `nonartifact` where they apply;
    /// - each color's name, and `colorless`, `monocolored` or `multicolored`;
    /// - `convoke`, `delve`, `improvise`, `devoid` and `changeling`, and `x` for a cost with `{X}`.
    ///
    /// # Errors
    /// The file has no type line for the face.
    pub fn tags(&self) -> Result<Tags, CardError> {
        self.field(&self.type_line, "type_line")?;
        let mut tags = self.types();
        tags.extend(oracle::more_types(self.oracle_text.as_deref().unwrap_or_default(), &self.name));
        for kind in ["creature", "artifact"] {
            tags.extend((!self.is(kind)).then(|| format!("non{kind}")));
        }
        if let Some(colors) = self.colors().or(self.is("land").then_some(ManaTypes::empty())) {
            tags.extend(colors.types().map(|color| color.name().into()));
            tags.push(["colorless", "monocolored", "multicolored"][colors.count().min(2) as usize].into());
        }
        tags.extend(KEYWORDS.into_iter().filter(|keyword| self.has_keyword(keyword)).map(String::from));
        tags.extend(self.cost().is_ok_and(|cost| cost.has(SymbolKind::X)).then(|| "x".into()));
        Ok(tags.into_iter().collect())
    }

    /// The mana abilities that the face has as a permanent.
    ///
    /// # Errors
    /// The file has no type line for the face, or no text for a permanent.
    pub fn mana(&self) -> Result<ManaAbilities, CardError> {
        let tags = self.tags()?;
        Ok(oracle::read(
            self,
            tags,
            if self.is_permanent() { self.field(&self.oracle_text, "oracle_text")? } else { "" },
        ))
    }

    /// How the permanent can stand in for mana toward a spell with these tags: by convoke or improvise.
    ///
    /// # Errors
    /// The permanent could convoke, and the file does not tell its colors.
    pub fn stand_ins(&self, spell: &Tags) -> Result<Vec<Ability>, CardError> {
        let ways =
            [("convoke", "creature", self.colors()), ("improvise", "artifact", Some(ManaTypes::empty()))];
        let ways = ways
            .into_iter()
            .filter(|(keyword, kind, _)| self.is(kind) && spell.iter().any(|tag| tag == *keyword));
        let stand_in = |(keyword, _, colors): (&str, _, Option<_>)| {
            let colors =
                colors.ok_or_else(|| CardError::MissingField { name: self.name.clone(), field: "colors" })?;
            Ok(Ability::covers(colors).restricted(Restriction::nothing().or_spells([keyword])))
        };
        ways.map(stand_in).collect()
    }

    pub(crate) fn types(&self) -> Vec<String> {
        let words = self.type_line.iter().flat_map(|line| line.split_whitespace());
        words.filter(|word| word.chars().any(char::is_alphanumeric)).map(str::to_lowercase).collect()
    }

    /// Whether the type line has this word.
    pub(crate) fn is(&self, kind: &str) -> bool {
        self.type_line
            .iter()
            .flat_map(|line| line.split_whitespace())
            .any(|word| word.eq_ignore_ascii_case(kind))
    }

    pub(super) fn is_permanent(&self) -> bool {
        !self.is("instant") && !self.is("sorcery")
    }

    /// Unknown where the file gives none, and there is no cost to tell them by.
    fn colors(&self) -> Option<ManaTypes> {
        match &self.colors {
            _ if self.has_keyword("devoid") => Some(ManaTypes::empty()),
            Some(letters) => Some(
                letters
                    .iter()
                    .filter_map(|&letter| ManaType::from_letter(letter))
                    .map(ManaTypes::of)
                    .collect(),
            ),
            None => self.cost().ok().filter(|cost| !cost.is_absent()).map(|cost| cost.colors()),
        }
    }

    /// The lines of the text, without reminders, and with `~` for the card.
    #[cfg(feature = "odds")]
    pub(crate) fn plain_lines(&self) -> Vec<String> {
        let lines = self.oracle_text.iter().flat_map(|text| text.lines());
        lines
            .map(|line| oracle::words::plain(line, &self.name).replace("enters the battlefield", "enters"))
            .collect()
    }

    #[cfg(feature = "odds")]
    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { oracle_text: Some(text), ..self.clone() }
    }

    pub(crate) fn has_keyword(&self, keyword: &str) -> bool {
        let lines =
            self.oracle_text.iter().flat_map(|text| text.lines()).filter_map(|line| line.split('(').next());
        lines
            .filter(|line| !line.contains('.'))
            .flat_map(|line| line.split([',', ';']))
            .any(|word| word.trim().eq_ignore_ascii_case(keyword))
    }
}
