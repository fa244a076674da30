//! What can go wrong with a card file or a card.

use super::{Question, Unread};
use crate::abridge::abridged;
use crate::{Limit, ParseError};
use std::{fmt, format, io, string::String, vec::Vec};

/// Why a card file could not be read, or a card could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is explained by its variant's message")]
pub enum CardError {
    /// The file could not be opened, read or unpacked.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is not JSON, or holds something other than cards.
    #[error("not Scryfall cards in JSON: {}", abridged(.0))]
    Json(#[from] serde_json::Error),
    /// The file is laid out as MTGJSON's are, but does not read as AtomicCards.
    #[error("an MTGJSON file that does not read as AtomicCards, the only kind supported: {}", abridged(.0))]
    Mtgjson(#[source] serde_json::Error),
    /// The file holds no card.
    #[error("the file holds no cards")]
    Empty,
    /// The file's entries have names and nothing else of a card, as those of a decklist do.
    #[error(
        "no entry has a `mana_cost`, a `type_line` or an `oracle_text`, so these are not cards: \
         is the file a decklist?"
    )]
    OnlyNames,
    /// The file is past one of its limits. Its cards count from 1, with every printing.
    #[error("card {card} is past the limit of {most} {what}")]
    TooLarge { card: u64, most: u64, what: &'static str },
    /// No card has this name.
    #[error("no card is named `{}`{}", abridged(name), advice(suggestion.as_deref(), *is_file_partial))]
    UnknownCard { name: String, suggestion: Option<String>, is_file_partial: bool },
    /// The name is that of several faces, any of which could be meant.
    #[error("`{name}` has several faces: name one of `{}`", faces.join("`, `"))]
    WhichFace { name: String, faces: Vec<String> },
    /// The file leaves out a field that is needed.
    #[error("the card file has no `{field}` for {name}")]
    MissingField { name: String, field: &'static str },
    /// The card's cost cannot be read.
    #[error("the cost of {name}: {error}")]
    Cost { name: String, error: ParseError },
    /// A mana ability is not understood.
    #[error("{name} has an ability that is not understood, since {}: \"{}\"", unread.cause, unread.text)]
    NotUnderstood { name: String, unread: Unread },
    /// A mana ability depends on the game, and the fact was not given.
    #[error("{name} needs {question}")]
    NeedsFact { name: String, question: Question },
    /// A fact is too large.
    #[error("{name} is {limit}")]
    Limit { name: String, limit: Limit },
}

impl CardError {
    /// A stable name for the cause, as the protocol gives it.
    #[must_use]
    pub fn code(&self) -> &'static str {
        match self {
            Self::Io(_)
            | Self::Json(_)
            | Self::Mtgjson(_)
            | Self::Empty
            | Self::OnlyNames
            | Self::MissingField { .. }
            | Self::Cost { .. } => "card_data",
            Self::UnknownCard { .. } => "unknown_card",
            Self::WhichFace { .. } => "which_face",
            Self::NotUnderstood { .. } => "not_understood",
            Self::NeedsFact { .. } => "needs_fact",
            Self::Limit { .. } | Self::TooLarge { .. } => "limit",
        }
    }
}

fn advice(suggestion: Option<&str>, is_file_partial: bool) -> String {
    let mut advice = String::new();
    if is_file_partial {
        advice += " in the card file, which has only some pages of a Scryfall list";
    }
    advice.extend(suggestion.map(|near| format!("; did you mean `{near}`?")));
    advice
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fact `{}` for \"{}\"", self.fact.name(), self.text)
    }
}
