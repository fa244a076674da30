//! Paying by hand.

use super::{cost, parse_cost, store};
use crate::Outcome;
use manasolve::protocol::Problem;
use manasolve::{Mana, ManaType, PendingCost};
use wasm_bindgen::prelude::*;

fn mana(letter: &str, snow: bool) -> Outcome<Mana> {
    let kind = letter.parse().ok().and_then(ManaType::from_letter);
    Ok(Mana {
        kind: kind.ok_or_else(|| Problem::new("invalid_argument", "mana is one letter of WUBRGC"))?,
        snow,
    })
}

#[wasm_bindgen]
pub fn pending_new(cost: &str, x: u32, y: u32, z: u32) -> Outcome<usize> {
    store(|store| Ok(store.pending.insert(PendingCost::with_variables(&parse_cost(cost)?, [x, y, z])?)))
}

#[wasm_bindgen]
pub fn pending_free(pending: usize) {
    store(|store| store.pending.remove(pending));
}

#[wasm_bindgen]
pub fn pending_is_needed(pending: usize, letter: &str, snow: bool) -> Outcome<bool> {
    store(|store| Ok(store.pending[pending].is_needed(mana(letter, snow)?)))
}

#[wasm_bindgen]
pub fn pending_add_mana(pending: usize, letter: &str, snow: bool) -> Outcome<()> {
    store(|store| {
        Ok(store.pending[pending].add_mana(mana(letter, snow)?).map_err(|e| Problem::new("not_needed", e))?)
    })
}

#[wasm_bindgen]
pub fn pending_is_life_needed(pending: usize) -> bool {
    store(|store| store.pending[pending].is_life_needed())
}

#[wasm_bindgen]
pub fn pending_pay_life(pending: usize) -> Outcome<()> {
    store(|store| Ok(store.pending[pending].pay_life().map_err(|error| Problem::new("not_needed", error))?))
}

#[wasm_bindgen]
pub fn pending_undo(pending: usize) -> bool {
    store(|store| store.pending[pending].undo().is_some())
}

#[wasm_bindgen]
pub fn pending_is_paid(pending: usize) -> bool {
    store(|store| store.pending[pending].is_paid())
}

#[wasm_bindgen]
pub fn pending_print(pending: usize, notation_index: usize) -> String {
    store(|store| cost::print(&store.pending[pending].remaining(), notation_index))
}
