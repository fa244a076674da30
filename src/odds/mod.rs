//! How often a deck can cast its spells on curve, and how many sources a cost needs. `docs/odds.md` has the
//! rules that are played by.
//!
//! ```
//! use manasolve::cards::{Catalog, Decklist};
//! use manasolve::odds::{self, Options};
//!
//! let cards = r#"
//!     {"name": "Kiln", "type_line": "Land", "oracle_text": "{T}: Add {R}."}
//!     {"name": "Reef", "type_line": "Land", "oracle_text": "{T}: Add {U}."}
//!     {"name": "Ember Drake", "type_line": "Creature", "mana_cost": "{1}{R}{R}", "oracle_text": ""}
//! "#;
//! let deck = Decklist::read("16 Kiln\n8 Reef\n36 Ember Drake", &Catalog::read(cards.as_bytes())?)?;
//! let drake = &odds::rate(&deck, &Options::default(), |_, _| {})?.spells[0];
//! assert!((0.88..0.91).contains(&drake.given_lands));
//! assert_eq!(drake.reason.as_deref(), Some("second red source"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod condition;
mod dealer;
mod glance;
mod goal;
mod hand;
mod hopes;
mod judge;
mod karsten;
mod kind;
mod memo;
mod model;
mod mulligan;
mod options;
mod piece;
mod position;
mod purse;
mod random;
mod rate;
mod reading;
mod reason;
mod report;
mod search;
mod setting;
mod swaps;
mod tally;
#[cfg(test)]
mod tests;
mod workshop;

pub use karsten::{ColorNeeded, SourcesNeeded, sources_needed};
pub use mulligan::Mulligan;
pub use options::{Format, OddsError, Options};
pub use rate::rate;
pub use report::{Note, NoteKind, Odds, SpellOdds, Swap};
