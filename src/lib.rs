//! An exact, fast mana-cost parser and payment solver.
//!
//! ```
//! use manasolve::{Board, Cost, Source};
//!
//! let cost: Cost = "2/G RB X U".parse()?;
//! let sources: Vec<Source> = vec!["Forest".parse()?, "Swamp".parse()?, "W|U".parse()?, "CC".parse()?];
//! let board = Board::new(&sources)?;
//!
//! assert!(board.can_pay(&cost)?);
//! assert_eq!(board.query(&cost).max_x()?, Some(2));
//!
//! let payment = board.pay(&cost)?;
//! let tapped: Vec<usize> = payment.activations().map(|activation| activation.source).collect();
//! assert_eq!(tapped.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Read, print and measure a cost | [`Cost`] |
//! | Describe what makes mana | [`Source`], [`Ability`], [`Pool`] |
//! | Ask whether and how a cost is paid | [`Board`], then [`Query`] for X, life, modifiers and choices |
//! | Bound what sources can make, in a search of your own | [`ManaTable`] |
//! | Cast several spells | [`Payer`] |
//! | Let a player tap by hand | [`PendingPayment`] |
//! | Rate a deck's mana | The module `odds`, with its feature |
//! | Build a card game | The modules `framework` and `rules`, with their features |
//!
//! # Features
//!
//! With no features the crate is `no_std`, and needs only `alloc`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` (default) | Costs, sources and pools serialize as their text, and payments as plain data |
//! | `std` | Each thread remembers the sources that it has parsed, which makes that several times faster |
//! | `protocol` | The JSON request and reply that the command line, JavaScript and C share |
//! | `cards` | Scryfall cards as sources and spells, and decklists. This and those below need `std` |
//! | `odds` | How often a deck can cast its spells |
//! | `framework` | Zones, phases, hidden information and records, for any card game |
//! | `rules` | Cards as data, and the engine that plays them |
//! | `ai` | Players and simulation for any game of the framework |
//! | `terminal` | Playing any such game in a terminal |
//! | `duel` | A whole game on the engine, with its cards and its deck generator |

#![cfg_attr(not(feature = "std"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg(any(feature = "protocol", feature = "cards", feature = "framework"))]
mod abridge;
#[cfg(feature = "ai")]
pub mod ai;
#[cfg(feature = "cards")]
pub mod cards;
mod cost;
#[cfg(feature = "duel")]
pub mod duel;
#[cfg(feature = "framework")]
pub mod framework;
#[cfg(any(feature = "ai", feature = "odds"))]
mod interval;
mod limits;
#[cfg(feature = "odds")]
pub mod odds;
#[cfg(feature = "protocol")]
pub mod protocol;

#[cfg(feature = "rules")]
pub mod rules;
mod solver;
#[cfg(feature = "terminal")]
pub mod terminal;
#[cfg(feature = "serde")]
mod text;
#[cfg(any(feature = "ai", feature = "odds"))]
mod threads;

pub use cost::{
    Cost, ManaTable, ManaType, ManaTypes, Modifiers, Notation, ParseError, ParseErrorKind, SpendAs, Symbol,
    SymbolKind, Tags,
};
pub use limits::Limit;
pub use solver::*;
