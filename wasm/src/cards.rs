//! The card reader's module. It gives costs and sources as text, which the solver's module takes.

use crate::Outcome;
use manasolve::cards::{Catalog, Facts};
use manasolve::protocol::{self, CardFacts, Cards, NamedSpell};
use serde::{Deserialize, Serialize};
use slab::Slab;
use std::cell::RefCell;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// A card as a spell. These are fields of a request, so they can be spread into one.
#[derive(Serialize, Tsify)]
pub struct CardSpell {
    /// The printed cost, in braces.
    cost: String,
    /// The tags that restricted mana looks for.
    spell: Vec<String>,
    /// The only types of mana that may be spent on X, where the card names any.
    #[serde(skip_serializing_if = "Option::is_none")]
    spend_on_x: Option<String>,
}

/// A fact that a card's mana abilities need.
#[derive(Serialize, Tsify)]
pub struct CardQuestion {
    /// The field of `CardFacts` that answers it.
    #[tsify(type = "keyof CardFacts")]
    fact: &'static str,
    /// The card's words that call for it.
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Circumstances {
    facts: CardFacts,
    spell: Vec<String>,
}

thread_local! {
    static CATALOGS: RefCell<Slab<Catalog>> = const { RefCell::new(Slab::new()) };
}

pub(crate) fn with<T>(cards: usize, job: impl FnOnce(&Catalog) -> T) -> T {
    CATALOGS.with_borrow(|catalogs| job(&catalogs[cards]))
}

#[wasm_bindgen]
pub fn cards_new(file: &[u8]) -> Outcome<usize> {
    CATALOGS.with_borrow_mut(|catalogs| Ok(catalogs.insert(Catalog::read(file)?)))
}

#[wasm_bindgen]
pub fn cards_free(cards: usize) {
    CATALOGS.with_borrow_mut(|catalogs| catalogs.remove(cards));
}

#[wasm_bindgen]
pub fn cards_has(cards: usize, name: &str) -> bool {
    with(cards, |catalog| catalog.contains(name))
}

#[wasm_bindgen]
pub fn cards_spell(cards: usize, name: &str) -> Outcome<String> {
    let NamedSpell { cost, tags, spend_on_x } = with(cards, |catalog| Cards::spell(catalog, name))?;
    let (spell, spend_on_x) =
        (tags.iter().map(String::from).collect(), spend_on_x.map(|types| types.to_string()));
    Ok(protocol::to_json(&CardSpell { cost: cost.to_string(), spell, spend_on_x }))
}

#[wasm_bindgen]
pub fn cards_source(cards: usize, name: &str, circumstances: &str) -> Outcome<String> {
    let Circumstances { facts, spell } = protocol::from_json(circumstances.as_bytes())?;
    Ok(with(cards, |catalog| catalog.source(name, &facts, &[&spell.into_iter().collect()]))?.to_string())
}

#[wasm_bindgen]
pub fn cards_questions(cards: usize, name: &str) -> Outcome<String> {
    let mana = with(cards, |catalog| catalog.permanent(name))?.mana()?;
    if !mana.unread().is_empty()
        && let Err(error) = mana.source(&Facts::default())
    {
        return Err(error.into());
    }
    let questions = mana
        .questions()
        .iter()
        .map(|question| CardQuestion { fact: question.fact.name(), text: question.text.clone() });
    Ok(protocol::to_json(&questions.collect::<Vec<_>>()))
}
