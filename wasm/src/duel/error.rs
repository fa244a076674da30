//! The library's errors, as a `ManasolveError`.

use manasolve::duel::DeckError;
use manasolve::framework::{IllegalAction, RecordError, SetupError};
use manasolve::protocol::{self, Problem};
use manasolve::rules::{self, Mistakes};
use serde::Serialize;
use std::fmt::Display;
use tsify::Tsify;
use wasm_bindgen::JsValue;

pub type Fallible<T> = Result<T, Failure>;

/// One mistake in a card set or a deck.
#[derive(Serialize, Tsify)]
struct Mistake {
    /// The name of the card file. A deck has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    /// From 1. A mistake in a deck as a whole has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    message: String,
    /// How to put a card file right.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

#[derive(Serialize)]
pub struct Failure {
    #[serde(flatten)]
    problem: Problem,
    mistakes: Vec<Mistake>,
}

impl Failure {
    pub fn new(code: &'static str, message: impl Display) -> Self {
        Problem::new(code, message).into()
    }

    pub fn within(self, field: impl Display) -> Self {
        Self { problem: self.problem.within(field), ..self }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem, mistakes: Vec::new() }
    }
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        Self::new("invalid_setup", error)
    }
}

impl From<IllegalAction> for Failure {
    fn from(error: IllegalAction) -> Self {
        Self::new("illegal_action", error)
    }
}

impl From<RecordError> for Failure {
    fn from(error: RecordError) -> Self {
        Self::new(error.code(), error)
    }
}

impl From<Mistakes> for Failure {
    fn from(error: Mistakes) -> Self {
        let problem = Problem::new("invalid_cards", &error);
        let mistakes = error.0.into_iter().map(|rules::Mistake { file, line, message, hint, .. }| Mistake {
            file: Some(file),
            line: Some(line),
            message,
            hint: Some(hint),
        });
        Self { problem, mistakes: mistakes.collect() }
    }
}

impl From<DeckError> for Failure {
    fn from(error: DeckError) -> Self {
        let problem = Problem::new("invalid_deck", &error);
        let mistakes =
            error.0.into_iter().map(|(line, message)| Mistake { file: None, line, message, hint: None });
        Self { problem, mistakes: mistakes.collect() }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        crate::error_from_json(&protocol::to_json(&failure))
    }
}
