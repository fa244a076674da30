//! The built-in card set, and loading others.

use super::VOCABULARY;
use super::board::HOME;
use crate::rules::{CardSet, Mistakes};
use std::sync::LazyLock;

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("cards/", $name)))),*] };
}

/// The name and the text of each file of the built-in set. The first has only the base.
pub const BUILT_IN_FILES: &[(&str, &str)] = files!(
    "base.ron",
    "white.ron",
    "blue.ron",
    "black.ron",
    "red.ron",
    "green.ron",
    "mixed.ron",
    "colorless.ron",
    "sources.ron",
    "mods.ron"
);

/// The built-in cards, mods and environments.
pub fn built_in_cards() -> &'static CardSet {
    static CARDS: LazyLock<CardSet> =
        LazyLock::new(|| load_cards(BUILT_IN_FILES).expect("the built-in cards are sound"));
    &CARDS
}

/// Compiles a set for the duel from files, each given as its name and its text. One without a base gets the
/// built-in base.
pub fn load_cards<N: AsRef<str>, T: AsRef<str>>(files: &[(N, T)]) -> Result<CardSet, Mistakes> {
    let set = CardSet::load(&VOCABULARY, files)?;
    if set.cards().any(|card| card.is(HOME)) {
        return Ok(set);
    }
    let files = files.iter().map(|(name, text)| (name.as_ref(), text.as_ref()));
    CardSet::load(&VOCABULARY, &BUILT_IN_FILES[..1].iter().copied().chain(files).collect::<Vec<_>>())
}
