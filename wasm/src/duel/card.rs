//! Cards as plain objects.

use super::Game;
use manasolve::duel::VOCABULARY;
use manasolve::framework::{Card as CardId, Player};
use manasolve::rules::{self, Rarity, Stat, Stats};
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

/// What a card is and does.
#[derive(Serialize, Tsify)]
pub struct Definition {
    name: String,
    /// In braces, such as `{1}{R}`. It is empty if the card has no cost.
    cost: String,
    /// Letters of `WUBRG`.
    colors: String,
    /// Such as `unit`, `structure`, `action`, `source` or `base`.
    types: Vec<String>,
    /// Such as `fighter` or `leader`.
    tags: Vec<String>,
    rarity: Rarity,
    /// The stats that are not 0, such as `attack` and `health`. For a card in play, they are as they are now.
    #[tsify(type = "Partial<Record<string, number>>")]
    stats: BTreeMap<&'static str, i16>,
    /// Such as `flying`. For a card in play, they are as they are now.
    keywords: Vec<&'static str>,
    /// Its mana abilities, as a source that the solver takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    mana: Option<String>,
    /// A line of English for each ability.
    text: Vec<String>,
}

impl Definition {
    pub fn new(card: &rules::Definition, stats: &Stats) -> Self {
        let named = |are_keywords| {
            VOCABULARY.all_stats().filter(move |&(stat, _)| VOCABULARY.is_keyword(stat) == are_keywords)
        };
        let value = |(stat, name): (Stat, _)| (stats[stat] != 0).then(|| (name, stats[stat]));
        Self {
            name: card.name().into(),
            cost: card.cost().to_string(),
            colors: card.colors().to_string(),
            types: card.type_names().map(Into::into).collect(),
            tags: card.tags().map(Into::into).collect(),
            rarity: card.rarity(),
            stats: named(false).filter_map(value).collect(),
            keywords: named(true).filter(|&(stat, _)| stats.has(stat)).map(|(_, name)| name).collect(),
            mana: card.mana().map(ToString::to_string),
            text: card.text().to_vec(),
        }
    }
}

/// A card of a duel, as its deck's mods and the environment have changed it.
#[derive(Serialize, Tsify)]
pub struct Card {
    id: CardId,
    #[serde(flatten)]
    definition: Definition,
}

impl Card {
    /// Nothing, if the card is hidden.
    pub fn new(game: &Game, id: CardId) -> Option<Self> {
        (!id.is_hidden()).then(|| Self::with_stats(game, id, game.definition(id).stats()))
    }

    pub fn with_stats(game: &Game, id: CardId, stats: &Stats) -> Self {
        Self { id, definition: Definition::new(game.definition(id), stats) }
    }
}

/// A card that an event names.
#[derive(Serialize, Tsify)]
pub struct Mention {
    id: CardId,
    name: String,
    owner: Option<Player>,
}

impl Mention {
    /// Nothing, if the card is hidden.
    pub fn new(game: &Game, id: CardId) -> Option<Self> {
        (!id.is_hidden()).then(|| Self { id, name: game.definition(id).name().into(), owner: id.owner() })
    }
}
