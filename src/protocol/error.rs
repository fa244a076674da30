//! The error reply.

use crate::{AbilityError, Fault, Limit, ParseError, PayError, TapError};
use alloc::string::{String, ToString};
use alloc::{boxed::Box, format};
use core::fmt;
use serde::Serialize;

/// Why a request got no answer, or what is wrong with a payment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Problem {
    /// A stable name for the cause.
    pub code: &'static str,
    /// The cause and the place, in words.
    pub message: String,
    /// The field that is at fault, such as `sources[2].abilities[0].adds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<Box<str>>,
    /// The first byte of that field's text that is at fault, and the one after the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<(usize, usize)>,
}

impl Problem {
    /// An error that concerns no one field.
    #[cold]
    pub fn new(code: &'static str, message: impl fmt::Display) -> Self {
        Self { code, message: message.to_string(), field: None, span: None }
    }

    pub(super) fn invalid(message: &'static str) -> Self {
        Self::new("invalid_request", message)
    }

    /// A fault among the activations of a field.
    pub(super) fn of_fault(fault: &Fault, field: &str) -> Self {
        let field = fault.step().map(|step| format!("{field}.activations[{step}]").into());
        Self { field, ..Self::new(fault.code(), fault) }
    }

    /// Refuses a field that has more than `most` of something.
    pub(super) fn unless_within(most: u64, size: u64, what: &str, field: &str) -> Result<(), Self> {
        if size <= most {
            return Ok(());
        }
        Err(Self::new("limit", format_args!("past the limit of {most} {what}")).within(field))
    }

    /// Says that the error is within this field.
    #[cold]
    pub fn within(mut self, field: impl fmt::Display) -> Self {
        let (path, message) = match &self.field {
            Some(inner) => (format!("{field}.{inner}"), format!("{field}.{}", self.message)),
            None => (field.to_string(), format!("{field}: {}", self.message)),
        };
        (self.field, self.message) = (Some(path.into()), message);
        self
    }
}

impl From<ParseError> for Problem {
    fn from(error: ParseError) -> Self {
        Self { span: Some((error.span().start, error.span().end)), ..Self::new(error.code(), error) }
    }
}

impl From<PayError> for Problem {
    fn from(error: PayError) -> Self {
        Self::new(error.code(), error)
    }
}

impl From<Limit> for Problem {
    fn from(limit: Limit) -> Self {
        Self::new("limit", limit)
    }
}

impl From<AbilityError> for Problem {
    fn from(error: AbilityError) -> Self {
        Self::new(if matches!(error, AbilityError::Limit(_)) { "limit" } else { "invalid_request" }, error)
    }
}

impl From<TapError> for Problem {
    fn from(error: TapError) -> Self {
        let code = match error {
            TapError::NoSuchSource(_) => "no_such_source",
            TapError::AlreadyTapped(_) => "already_tapped",
            TapError::NotTapped(_) => "not_tapped",
            TapError::NoSuchAbility(_) => "no_such_ability",
            TapError::WrongPermanents(_) => "wrong_permanents",
            #[expect(unreachable_patterns, reason = "the lint tells of a new variant, which needs an arm")]
            _ => unreachable!(),
        };
        Self::new(code, error)
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        Self::of_fault(&fault, "verify")
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Problem {}
