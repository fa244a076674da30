//! The duel's module. Objects cross as JSON, and tsify declares their types.

mod action;
mod ai;
mod card;
mod deck;
mod error;
mod event;
mod session;
mod set;
mod view;

use crate::seed::Seed;
use manasolve::duel::Duel;
use manasolve::rules::Match;
use wasm_bindgen::prelude::*;

type Game = Match<Duel>;

#[wasm_bindgen(typescript_custom_section)]
const LIBRARY_TYPES: &str = r#"
/** A seat. Seat 0 takes the first turn, and English calls it player 1. */
export type Player = 0 | 1;

/** The number of a place for one card in play. The slots of both players are numbered together. */
export type Slot = number;

/** Names a card and its owner within one duel. Copies of a card have the same id. */
export type CardId = number;

/** A safe integer from 0, or a bigint from 0 to 2^64 - 1. */
export type Seed = number | bigint;

/** An AI player. The search takes a number of playouts, or a time, with which its move may vary. */
export type Agent = "random" | "greedy" | `mcts:${number}` | `mcts:${number}ms`;

export type Tactic = "units" | "defensive" | "control" | "balanced";

export type Rarity = "Common" | "Uncommon" | "Rare" | "Elite" | "Token";

/** The class of a card's move. */
export type Transition = "draw" | "play" | "discard" | "destroy" | "return" | "recover" | "secure";
"#;
