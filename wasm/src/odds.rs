//! Casting odds, which are part of the card reader's module.

use crate::seed::Seed;
use crate::{Outcome, cards};
use manasolve::cards::{DeckError, Decklist};
use manasolve::odds::{self, Format, OddsError, Options};
use manasolve::protocol::{self, Problem};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../js/progress.ts")]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, all: f64);
}

/// How to deal, and what to rate.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct OddsOptions {
    /// How many hands to deal: 100,000 by default.
    #[tsify(optional)]
    hands: Option<u64>,
    /// With the same options, the command line gets the same result.
    #[tsify(optional, type = "number | bigint")]
    seed: Option<Seed>,
    /// The commanders, where the list does not mark them.
    #[serde(default)]
    commanders: Vec<String>,
    /// By default it is Commander for a deck with a commander, or of 98 to 101 cards.
    #[tsify(optional)]
    format: Option<Format>,
    /// Whether a card is drawn on the first turn. By default only Commander draws one.
    #[tsify(optional)]
    draw: Option<bool>,
    /// `karsten`, `never`, or the lands to keep with seven cards, six and so on, such as `2-5,2-4`.
    #[tsify(optional)]
    mulligan: Option<String>,
    /// The value of X, which is 0 by default.
    #[serde(default)]
    x: u32,
    /// Whether to try each swap of one basic land for another.
    #[serde(default)]
    suggest: bool,
}

/// The library that a cost is to be cast from.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct SourcesOptions {
    /// Its cards: 60 by default.
    #[tsify(optional)]
    deck_size: Option<u32>,
    /// The lands among them: five twelfths by default.
    #[tsify(optional)]
    lands: Option<u32>,
    /// By default it is Commander for 99 cards.
    #[tsify(optional)]
    format: Option<Format>,
}

fn problem(error: OddsError) -> Problem {
    Problem::new(error.code(), error)
}

#[wasm_bindgen]
pub fn cards_odds(cards: usize, list: &str, options: &str) -> Outcome<String> {
    let OddsOptions { hands, seed, commanders, format, draw, mulligan, x, suggest } =
        protocol::from_json(options.as_bytes())?;
    let mulligan =
        mulligan.map(|text| text.parse()).transpose().map_err(|error| problem(error).within("mulligan"))?;
    let (hands, seed) = (hands.unwrap_or(Options::default().hands), seed.unwrap_or_default().0);
    let options =
        Options { hands, seed, threads: 1, format, draw, mulligan: mulligan.unwrap_or_default(), x, suggest };
    // The catalog is let go before any progress is reported: the listener may use it, or free it.
    let deck = cards::with(cards, |catalog| {
        let mut deck = Decklist::read(list, catalog)?;
        commanders.iter().try_for_each(|name| deck.set_commander(name, catalog)).map(|()| deck)
    });
    let deck = deck.map_err(|error: DeckError| Problem::new(error.code(), error))?;
    Ok(protocol::to_json(
        &odds::rate(&deck, &options, |done, all| report_progress(done as f64, all as f64))
            .map_err(problem)?,
    ))
}

#[wasm_bindgen]
pub fn sources_needed(cost: &str, options: &str) -> Outcome<String> {
    let SourcesOptions { deck_size, lands, format } = protocol::from_json(options.as_bytes())?;
    Ok(protocol::to_json(
        &odds::sources_needed(&cost.parse()?, deck_size.unwrap_or(60), lands, format).map_err(problem)?,
    ))
}
