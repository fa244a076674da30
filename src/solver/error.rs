//! Why a question has no payment for an answer.

use crate::{Limit, Symbol};
use core::fmt;

/// Why there is no payment, or no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PayError {
    /// No payment exists. [`Query::explain`](crate::Query::explain) says why.
    CannotPay,
    /// The card has no mana cost, which is not `{0}` and cannot be paid.
    NoCost,
    /// The cost has a joke symbol, or a reduction has X, Y or Z.
    UnpayableSymbol(Symbol),
    /// The work budget ran out. Nothing is known about whether a payment exists.
    OutOfBudget,
    /// The query names a source that the board does not have.
    NoSuchSource(usize),
    /// The query names an ability that its source does not have.
    NoSuchAbility {
        /// The source's index.
        source: usize,
        /// The ability's index.
        ability: usize,
    },
    /// A source that the query requires is tapped or excluded, or cannot be activated.
    RequiredSourceUnusable,
    /// The query is too large.
    Limit(Limit),
}

impl PayError {
    /// Whether this means "no", as against "no answer".
    #[must_use]
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::CannotPay | Self::NoCost | Self::RequiredSourceUnusable)
    }

    /// A stable name for the cause, as the protocol gives it.
    #[must_use]
    pub fn code(&self) -> &'static str {
        match self {
            Self::CannotPay => "cannot_pay",
            Self::NoCost => "no_cost",
            Self::UnpayableSymbol(_) => "unpayable_symbol",
            Self::OutOfBudget => "out_of_budget",
            Self::NoSuchSource(_) => "no_such_source",
            Self::NoSuchAbility { .. } => "no_such_ability",
            Self::RequiredSourceUnusable => "required_source_unusable",
            Self::Limit(_) => "limit",
        }
    }
}

/// Turns a refusal into `None`, and leaves other errors as they are.
pub(super) fn unless_refused<T>(result: Result<T, PayError>) -> Result<Option<T>, PayError> {
    match result {
        Err(error) if error.is_refusal() => Ok(None),
        other => other.map(Some),
    }
}

impl From<Limit> for PayError {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl fmt::Display for PayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotPay => f.write_str("the sources cannot pay the cost"),
            Self::NoCost => f.write_str("there is no mana cost, which is not {0} and cannot be paid"),
            Self::UnpayableSymbol(symbol) if symbol.is_joke() => {
                write!(f, "the joke symbol {symbol} cannot be paid")
            }
            Self::UnpayableSymbol(symbol) => write!(f, "a reduction cannot have {symbol}: give its value"),
            Self::OutOfBudget => f.write_str("the work budget ran out before there was an answer"),
            Self::NoSuchSource(index) => write!(f, "there is no source {index}"),
            Self::NoSuchAbility { source, ability } => write!(f, "source {source} has no ability {ability}"),
            Self::RequiredSourceUnusable => f.write_str("a source that is required cannot be activated"),
            Self::Limit(limit) => write!(f, "the query is {limit}"),
        }
    }
}

impl core::error::Error for PayError {}
