//! An error that can be shown to a player.

use super::{PayError, Shortfall};
use core::fmt;

/// Why [`Query::pay_or_explain`](crate::Query::pay_or_explain) has no payment. It prints the shortfall, or
/// else the error.
///
/// ```
/// use manasolve::{Board, Cost, Source};
///
/// let cost: Cost = "{U}{U}".parse()?;
/// let board = Board::new(&["W|U".parse::<Source>()?])?;
/// let unpaid = board.query(&cost).pay_or_explain().unwrap_err();
/// assert!(unpaid.error.is_refusal());
/// assert_eq!(unpaid.to_string(), "{U}{U} needs 2 of blue; the sources make 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unpaid {
    /// The cause. [`PayError::is_refusal`] tells "no" from "no answer".
    pub error: PayError,
    /// What is missing, where the sources fall short and working that out stays within the limits.
    pub shortfall: Option<Shortfall>,
}

impl fmt::Display for Unpaid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.shortfall {
            Some(shortfall) => shortfall.fmt(f),
            None => self.error.fmt(f),
        }
    }
}

impl core::error::Error for Unpaid {}
