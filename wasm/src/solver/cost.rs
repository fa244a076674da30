//! Costs, and lists of them.

use super::{in_text, parse_cost, store};
use crate::Outcome;
use manasolve::{Amounts, Cost, Notation};
use wasm_bindgen::prelude::*;

fn notation(index: usize) -> Option<Notation> {
    [Notation::Braces, Notation::Spaced, Notation::Compact].get(index).copied()
}

#[inline(never)]
pub(super) fn print(cost: &Cost, notation_index: usize) -> String {
    cost.display(notation(notation_index).unwrap_or(Notation::Braces)).to_string()
}

#[wasm_bindgen]
pub fn cost_new(text: &str, notation_index: usize) -> Outcome<usize> {
    let named = |notation| Cost::parse(text, notation).map_err(|error| in_text(error, text));
    let cost = notation(notation_index).map_or_else(|| parse_cost(text), named)?;
    Ok(store(|store| store.costs.insert(cost)))
}

#[wasm_bindgen]
pub fn cost_free(cost: usize) {
    store(|store| store.costs.remove(cost));
}

/// The halves in braces, each followed by `//`.
#[wasm_bindgen]
pub fn cost_split(text: &str, notation_index: usize) -> Outcome<String> {
    let halves = Cost::parse_split(text, notation(notation_index)).map_err(|error| in_text(error, text))?;
    Ok(halves.iter().fold(String::new(), |all, half| all + &print(half, 0) + "//"))
}

#[wasm_bindgen]
pub fn cost_print(cost: usize, notation_index: usize) -> String {
    store(|store| print(&store.costs[cost], notation_index))
}

#[wasm_bindgen]
pub fn cost_mana_value(cost: usize, x: u32) -> f64 {
    store(|store| store.costs[cost].mana_value_with_x(x))
}

#[wasm_bindgen]
pub fn cost_colors(cost: usize) -> String {
    store(|store| store.costs[cost].colors().to_string())
}

#[wasm_bindgen]
pub fn cost_devotion(cost: usize, colors: &str) -> Outcome<u32> {
    let colors = colors.parse::<Amounts>().map_err(|error| in_text(error, colors))?.types();
    Ok(store(|store| store.costs[cost].devotion(colors)))
}

#[wasm_bindgen]
pub fn cost_normalized(cost: usize) -> String {
    store(|store| print(&store.costs[cost].normalized(), 0))
}

#[wasm_bindgen]
pub fn cost_plus(cost: usize, other: &str) -> Outcome<String> {
    store(|store| Ok(print(&store.costs[cost].checked_add(&parse_cost(other)?)?, 0)))
}

#[wasm_bindgen]
pub fn costs_new() -> usize {
    store(|store| store.cost_lists.insert(Vec::new()))
}

#[wasm_bindgen]
pub fn costs_free(list: usize) {
    store(|store| store.cost_lists.remove(list));
}

#[wasm_bindgen]
pub fn costs_push(list: usize, cost: &str) -> Outcome<usize> {
    store(|store| {
        store.cost_lists[list].push(parse_cost(cost)?);
        Ok(store.cost_lists[list].len() - 1)
    })
}
