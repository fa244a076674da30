//! The card language: from RON files to compiled cards, with the English for each ability.
//!
//! Each part of a file is first taken as raw text, and parsed only when it is compiled. So a mistake in one
//! part hides none in the others, and every name knows its place in the file.

mod abilities;
mod cards;
mod effects;
mod filter;
mod mistake;
mod reader;
mod syntax;
mod values;

pub(super) use abilities::{mana_text, sentence};
pub(super) use cards::compile;
pub(super) use mistake::unknown;
pub use mistake::{Mistake, Mistakes};

/// Something compiled, with its English.
type Worded<T> = (T, String);
