//! Decks, from their text or from a recipe.

use super::error::{Failure, Fallible};
use super::{Seed, set};
use manasolve::duel::{self, Generated, Tactic, parse_colors};
use manasolve::protocol;
use manasolve::rules::CardSet;
use serde::de::{self, Deserializer, MapAccess, value::MapAccessDeserializer};
use serde::{Deserialize, Serialize};
use std::fmt;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// A deck to generate. The same recipe and cards give the same deck.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The major and the minor color, such as `RG`, or one color.
    colors: String,
    /// By default it is `balanced`.
    #[tsify(optional, type = "Tactic")]
    tactic: Option<String>,
    /// From 0, the default, to 9. It favors rarer cards, and raises the stats of the base.
    #[serde(default)]
    difficulty: u8,
    /// By default it is 0.
    #[serde(default)]
    seed: Seed,
    /// How many cards, from 20 to 60, the default.
    #[tsify(optional)]
    size: Option<usize>,
    /// The names of deck mods to add.
    #[serde(default)]
    mods: Vec<String>,
}

impl Recipe {
    fn generate(self, set: &CardSet) -> Fallible<Generated> {
        let Self { colors, tactic, difficulty, seed: Seed(seed), size, mods } = self;
        let [major, minor] = parse_colors(&colors).map_err(|error| Failure::from(error).within("colors"))?;
        let tactic = tactic.map_or(Ok(Tactic::Balanced), |name| name.parse());
        let tactic = tactic.map_err(|error| Failure::from(error).within("tactic"))?;
        let size = size.unwrap_or(duel::Deck::LARGEST);
        let mut made = duel::Recipe { major, minor, tactic, difficulty, seed, size }.generate(set)?;
        made.deck.mods = mods;
        for name in &made.deck.mods {
            set.find_mod(name).map_err(|message| Failure::new("invalid_setup", message).within("mods"))?;
        }
        made.deck.seat(set)?;
        Ok(made)
    }
}

/// A deck's text, or a recipe for it.
#[derive(Tsify)]
#[serde(untagged)]
pub enum DeckInput {
    Text(String),
    Recipe(Recipe),
}

// Serde's own untagged enums do not say which field is at fault.
impl<'de> Deserialize<'de> for DeckInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = DeckInput;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a deck's text or a recipe")
            }

            fn visit_str<E>(self, text: &str) -> Result<DeckInput, E> {
                Ok(DeckInput::Text(text.into()))
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<DeckInput, M::Error> {
                Recipe::deserialize(MapAccessDeserializer::new(map)).map(DeckInput::Recipe)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

/// Reads the field `decks` of some options.
pub fn both((first, second): (DeckInput, DeckInput), set: &CardSet) -> Fallible<[duel::Deck; 2]> {
    let build = |input, field: &str| {
        let deck = match input {
            DeckInput::Text(text) => duel::Deck::parse(&text, set).map_err(Failure::from),
            DeckInput::Recipe(recipe) => recipe.generate(set).map(|made| made.deck),
        };
        deck.map_err(|failure| failure.within(field))
    };
    Ok([build(first, "decks[0]")?, build(second, "decks[1]")?])
}

/// A legal deck.
#[derive(Serialize, Tsify)]
struct Deck {
    /// The whole deck, as a duel and the command line take it.
    text: String,
    /// Each card's name, and its number of copies.
    cards: Vec<(String, u8)>,
    leader: Option<String>,
    mercenary: Option<String>,
    /// Its base, unless that is the first of the set.
    base: Option<String>,
    mods: Vec<String>,
    difficulty: u8,
}

impl From<duel::Deck> for Deck {
    fn from(deck: duel::Deck) -> Self {
        let text = deck.to_string();
        let duel::Deck { cards, leader, mercenary, base, mods, difficulty } = deck;
        Self { text, cards, leader, mercenary, base, mods, difficulty }
    }
}

/// A deck that was made from a recipe.
#[derive(Serialize, Tsify)]
struct GeneratedDeck {
    #[serde(flatten)]
    deck: Deck,
    /// Each way in which the set was too thin for the recipe.
    notes: Vec<String>,
    /// The share of spells that can be paid for on the first turn that has enough sources.
    on_time: f64,
}

#[wasm_bindgen]
pub fn deck_generate(set: usize, recipe: &str) -> Fallible<String> {
    let recipe: Recipe = protocol::from_json(recipe.as_bytes())?;
    let Generated { deck, notes, on_time } = recipe.generate(&set::get(set))?;
    Ok(protocol::to_json(&GeneratedDeck { deck: deck.into(), notes, on_time }))
}

#[wasm_bindgen]
pub fn deck_parse(set: usize, text: &str) -> Fallible<String> {
    Ok(protocol::to_json(&Deck::from(duel::Deck::parse(text, &set::get(set))?)))
}
