//! The duel: a whole game on the rules engine, with its cards and its deck generator.
//!
//! ```
//! use manasolve::ai::Agent;
//! use manasolve::duel::{self, Recipe, Tactic};
//! use manasolve::framework::{Random, Session};
//! use manasolve::ManaType::{Green, Red, White};
//!
//! let cards = duel::built_in_cards();
//! let first = Recipe::new(Red, Green, Tactic::Units).generate(cards)?.deck;
//! let second = Recipe::new(White, White, Tactic::Control).generate(cards)?.deck;
//! let mut session = Session::new(duel::matchup(cards, [&first, &second], None)?, 7);
//!
//! let mut random = Random::new(1);
//! while let Some(player) = session.to_act() {
//!     let action = Agent::Greedy.choose(session.game(), &session.view(player), &mut random).unwrap();
//!     session.apply(action)?;
//! }
//! println!("{}", session.state().table.outcome().unwrap());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/duel.md` has the rules.

mod board;
mod cards;
mod combat;
mod dealing;
mod deck;
mod generator;
mod label;
mod mana_base;
mod rules;

pub use board::{BASE, DECK, DISCARD, EXILE, HAND, LANES, RESERVE, SOURCES, VOCABULARY, WORKS};
pub use cards::{BUILT_IN_FILES, built_in_cards, load_cards};
pub use dealing::{Dealing, matchup};
pub use deck::{Deck, DeckError};
pub use generator::{Generated, Recipe, Tactic, parse_colors};
pub use rules::{Duel, Move, Phase};
