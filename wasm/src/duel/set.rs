//! Card sets.

use super::card::Definition;
use super::error::Fallible;
use manasolve::duel::{self, BUILT_IN_FILES};
use manasolve::protocol;
use manasolve::rules::{self, CardSet};
use serde::{Deserialize, Serialize};
use slab::Slab;
use std::cell::RefCell;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// A file in the card language.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct CardFile {
    /// What its mistakes call it.
    name: String,
    /// Its RON.
    text: String,
}

/// What a card set is made of.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct CardSetOptions {
    #[serde(default)]
    files: Vec<CardFile>,
    /// Whether it has the built-in cards too. By default it does only if there are no files.
    #[tsify(optional)]
    built_in: Option<bool>,
}

/// A deck mod, which changes one player's cards, or an environment, which changes everyone's.
#[derive(Serialize, Tsify)]
pub struct Mod {
    name: String,
    is_environment: bool,
    /// A line of English for each thing that it does.
    text: Vec<String>,
}

impl From<&rules::Mod> for Mod {
    fn from(found: &rules::Mod) -> Self {
        Self {
            name: found.name().into(),
            is_environment: found.is_environment(),
            text: found.text().to_vec(),
        }
    }
}

thread_local! {
    static SETS: RefCell<Slab<CardSet>> = const { RefCell::new(Slab::new()) };
}

pub fn get(set: usize) -> CardSet {
    SETS.with_borrow(|sets| sets[set].clone())
}

#[wasm_bindgen]
pub fn set_new(options: &str) -> Fallible<usize> {
    let CardSetOptions { files, built_in } = protocol::from_json(options.as_bytes())?;
    let built_in = if built_in.unwrap_or(files.is_empty()) { BUILT_IN_FILES } else { &[] };
    let own = files.iter().map(|file| (file.name.as_str(), file.text.as_str()));
    let set = duel::load_cards(&built_in.iter().copied().chain(own).collect::<Vec<_>>())?;
    Ok(SETS.with_borrow_mut(|sets| sets.insert(set)))
}

#[wasm_bindgen]
pub fn set_free(set: usize) {
    SETS.with_borrow_mut(|sets| sets.remove(set));
}

#[wasm_bindgen]
pub fn set_cards(set: usize) -> String {
    protocol::to_json(&get(set).cards().map(|card| Definition::new(card, card.stats())).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn set_mods(set: usize) -> String {
    protocol::to_json(&get(set).mods().iter().map(Mod::from).collect::<Vec<_>>())
}
