//! Scryfall's cards, as sources and as spells. No card data is included: `docs/cards.md` says where to
//! get it, and what is and is not read.
//!
//! ```
//! use manasolve::Board;
//! use manasolve::cards::{Catalog, Facts};
//!
//! let file = r#"
//!     {"name": "Tidal Kiln", "type_line": "Land", "oracle_text": "{T}: Add {U} or {R}."}
//!     {"name": "Ember Flick", "type_line": "Instant", "mana_cost": "{R}", "oracle_text": ""}
//! "#;
//! let catalog = Catalog::read(file.as_bytes())?;
//! let kiln = catalog.permanent("tidal kiln")?.mana()?.source(&Facts::default())?;
//! let flick = catalog.spell("Ember Flick")?;
//! assert!(Board::new(&[kiln])?.query(&flick.cost()?).tags(&flick.tags()?).can_pay()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod card;
mod catalog;
mod decklist;
mod error;
mod mana;
mod oracle;
#[cfg(feature = "protocol")]
mod protocol;

pub use card::{Card, Face};
pub use catalog::Catalog;
pub use decklist::{DeckError, DeckMistake, Decklist};
pub use error::CardError;
pub use mana::{Cause, Fact, Facts, ManaAbilities, Question, Unread};
#[cfg(feature = "odds")]
pub(crate) use oracle::{LAND_TYPES, is_mana_ability, words};
