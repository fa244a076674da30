//! Why a cost cannot be paid.

use crate::{ManaTypes, PayError, Symbol, SymbolKind};
use alloc::vec::Vec;
use core::fmt;

/// The symbols that compete for too few sources, and by how much they fall short.
///
/// ```
/// use manasolve::{Board, Cost, Source};
///
/// let cost: Cost = "{1}{W}{W}{U}".parse()?;
/// let board = Board::new(&["2 W|U".parse::<Source>()?, "2 Forest".parse()?])?;
/// let shortfall = board.explain(&cost)?.expect("there are two duals for three symbols");
/// assert_eq!(shortfall.to_string(), "{W}{W}{U} needs 3 of white or blue; the sources make 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// The competing symbols of the total cost, with its generic mana as one number. The others can be
    /// left out without closing the gap.
    pub symbols: Vec<Symbol>,
    /// The types that those symbols accept.
    pub types: ManaTypes,
    /// The untapped sources that can help to pay them, by index.
    pub sources: Vec<usize>,
    /// The mana that the symbols need, announced in the way that comes closest.
    pub needed: u32,
    /// The most of it that the pool and the sources can pay at once.
    pub available: u32,
    /// Whether the sources make more than that, but not for these symbols together or not within the life.
    pub is_conflict: bool,
    /// Whether there is mana of those types that its restriction keeps out.
    pub has_barred_mana: bool,
    /// The life with which the cost could be paid, where that is more than the player can pay.
    pub life: Option<u32>,
}

impl Shortfall {
    /// How many more mana, each of the right type, would pay the whole cost. It is at least 1.
    #[must_use]
    pub fn missing(&self) -> u32 {
        self.needed - self.available
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbols.iter().try_for_each(|symbol| symbol.fmt(f))?;
        write!(f, " needs {} ", self.needed)?;
        if self.symbols.iter().all(|symbol| symbol.kind() == SymbolKind::Snow) {
            f.write_str("snow mana")?;
        } else if self.types.is_all() || self.types.is_empty() {
            f.write_str("mana")?;
        } else {
            let last = self.types.count() as usize - 1;
            for (index, mana) in self.types.types().enumerate() {
                let before = if index == 0 {
                    "of "
                } else if index == last {
                    " or "
                } else {
                    ", "
                };
                write!(f, "{before}{}", mana.name())?;
            }
        }
        match self.is_conflict {
            true => write!(f, "; the sources can pay only {} of that at once", self.available)?,
            false => write!(f, "; the sources make {}", self.available)?,
        }
        if self.has_barred_mana {
            f.write_str(", not counting mana that is restricted to other uses")?;
        }
        self.life.map_or(Ok(()), |life| write!(f, "; it could be paid with {life} life, which is too much"))
    }
}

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
