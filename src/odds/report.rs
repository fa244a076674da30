//! The results for a deck.

use super::Format;
use serde::Serialize;
use std::{string::String, vec::Vec};

/// How often a deck can cast its spells. Chances are fractions, and intervals are at 95%.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Odds {
    /// The cards in the deck, with its commanders.
    pub deck_size: u32,
    /// The cards whose front is a land.
    pub lands: u32,
    /// The spells whose back is a land.
    pub modal_lands: u32,
    /// The cards that are always at hand.
    pub commanders: Vec<String>,
    /// The cards of the list that are not in the deck: its sideboard, its tokens and the like.
    pub left_out: u32,
    /// The rules that were played by.
    pub format: Format,
    /// Whether a card was drawn on the first turn.
    pub draw: bool,
    /// The mulligan policy, as text.
    pub mulligan: String,
    /// How many hands were dealt.
    pub hands: u32,
    /// The mean chance of all the spells, each copy counted.
    pub on_curve: f64,
    /// Each face that can be cast, the worst first.
    pub spells: Vec<SpellOdds>,
    /// Each card that is not followed exactly.
    pub notes: Vec<Note>,
    /// What was assumed about the list as a whole.
    pub remarks: Vec<String>,
    /// If they were asked for, up to five swaps that help, the best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swaps: Option<Vec<Swap>>,
}

/// How often one spell can be paid for on its turn, if it is in the hand.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SpellOdds {
    /// The name of the face.
    pub name: String,
    /// The full name of its card.
    pub card: String,
    /// How many the deck has.
    pub copies: u32,
    /// The printed cost.
    pub cost: String,
    /// Its mana value, or 1 if that is 0.
    pub turn: u32,
    /// The chance in all hands.
    pub on_curve: f64,
    /// Its interval.
    pub on_curve_interval: (f64, f64),
    /// The chance in the hands that have seen as many lands as the mana value. It is 0 if none has.
    pub given_lands: f64,
    /// Its interval.
    pub given_lands_interval: (f64, f64),
    /// What it most often lacks in those hands, such as `second white source`. If it fails only in others,
    /// this is `lands`. It is absent if the spell never fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The hands in which the search ran out of work. They count as failures, and widen the intervals.
    pub undecided: u32,
}

/// A way in which a card is not followed exactly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Note {
    /// The card's full name.
    pub card: String,
    /// Whether its text was understood.
    pub kind: NoteKind,
    /// What was done instead. `~` stands for the card.
    pub message: String,
}

/// Why a card has a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum NoteKind {
    /// It is played in a simpler way.
    Approximated,
    /// Its text or its data could not be read.
    NotUnderstood,
}

/// One basic land for another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Swap {
    /// The land to take out.
    pub remove: String,
    /// The land to put in.
    pub add: String,
    /// What the deck's `on_curve` gains.
    pub gain: f64,
    /// Its interval.
    pub gain_interval: (f64, f64),
}
