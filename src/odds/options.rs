//! What a run can be told, and how it can fail.

use super::Mulligan;
use crate::Limit;
use serde::{Deserialize, Serialize};
use std::string::String;

/// The rules of the first turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Two players, in Constructed or Limited.
    Constructed,
    /// Several opponents, a free mulligan, and a draw on the first turn.
    Commander,
}

/// How to deal and what to rate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// How many hands to deal: 100,000 by default, and at most [`Self::HANDS`].
    pub hands: u64,
    /// The result depends on this, and not on the threads.
    pub seed: u64,
    /// How many threads. With 0, the default, there is one for each core.
    pub threads: usize,
    /// By default it is Commander for a deck with a commander, or of 98 to 101 cards.
    pub format: Option<Format>,
    /// Whether a card is drawn on the first turn. By default only Commander draws one.
    pub draw: Option<bool>,
    /// Which hands are kept.
    pub mulligan: Mulligan,
    /// The value of X, which is 0 by default.
    pub x: u32,
    /// Whether to try each swap of one basic land for another, with as many hands each.
    pub suggest: bool,
}

impl Options {
    /// The most hands in a run.
    pub const HANDS: u64 = 1_000_000_000;
}

impl Default for Options {
    fn default() -> Self {
        let mulligan = Mulligan::default();
        Self { hands: 100_000, seed: 0, threads: 0, format: None, draw: None, mulligan, x: 0, suggest: false }
    }
}

/// Why there are no odds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// An option or an argument makes no sense.
    #[error("{0}")]
    Option(String),
    /// The deck's cards are too many or too intricate.
    #[error("the deck is {0}")]
    Limit(#[from] Limit),
}

impl OddsError {
    /// A stable name for the cause.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Option(_) => "invalid_option",
            Self::Limit(_) => "limit",
        }
    }
}
