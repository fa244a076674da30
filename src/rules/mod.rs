//! Cards as data, and the engine that plays them.
//!
//! A game names its zones, types and stats in a [`Vocabulary`], and implements [`Variant`] for what is
//! particular to it. Its cards are RON files, loaded as a [`CardSet`]. A [`Setup`] then gives a [`Match`],
//! which is a [`Game`](crate::framework::Game) of the framework.
//!
//! `docs/tutorial.md` builds a game from nothing, `docs/language.md` is the reference for cards, and
//! `docs/engine.md` has the rules by which they resolve.

mod action;
mod code;
mod definition;
mod dependence;
mod digest;
mod engine;
mod frame;
mod language;
mod live;
mod mana;
mod matchup;
mod offer;
mod rulebook;
mod scene;
mod select;
mod set;
mod setup;
mod variant;
mod version_1;
mod vocabulary;
mod words;

pub use action::{Action, Question};
pub use code::{Destination, Until};
pub use definition::{Definition, Rarity};
pub use engine::Engine;
pub use language::{Mistake, Mistakes};
pub use matchup::{Data, Match};
pub use scene::Scene;
pub use set::{CardSet, Mod};
pub use setup::{Placement, Seat, Setup};
pub use variant::Variant;
pub use vocabulary::{CardType, Effect, Occasion, Relation, Stat, Stats, Type, Vocabulary, Wording};
