//! The cards and deck mods that a game can use.

use super::code::{Ability, Filter, Op};
use super::{Definition, Mistakes, Stat, Vocabulary, language};
use std::collections::HashMap;
use std::sync::Arc;

/// Cards and mods, compiled from RON files. It never changes, and a clone shares it.
#[derive(Clone, Debug)]
pub struct CardSet(pub(super) Arc<Contents>);

#[derive(Debug)]
pub(super) struct Contents {
    pub(super) vocabulary: &'static Vocabulary,
    pub(super) code: Vec<Op>,
    pub(super) cards: Vec<Arc<Definition>>,
    /// By name in lower case.
    pub(super) indices: HashMap<String, u16>,
    pub(super) mods: Vec<Mod>,
    pub(super) mod_indices: HashMap<String, usize>,
}

/// A deck mod, which changes one player's cards before a match, or an environment, which changes everyone's.
#[derive(Clone, Debug)]
pub struct Mod {
    pub(super) name: String,
    pub(super) is_environment: bool,
    /// The cards that are spawned into play.
    pub(super) start: Vec<u16>,
    pub(super) changes: Vec<Change>,
    pub(super) text: Vec<String>,
    pub(super) fingerprint: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub(super) on: Filter,
    pub(super) stats: Vec<(Stat, i16)>,
    pub(super) abilities: Vec<Ability>,
}

impl Mod {
    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is for all players at once.
    pub fn is_environment(&self) -> bool {
        self.is_environment
    }

    /// A line of English for each thing that it does.
    pub fn text(&self) -> &[String] {
        &self.text
    }
}

impl CardSet {
    /// The most bytes that the files of a set may have together.
    pub const BYTES: usize = 4 << 20;

    /// Compiles files, each given as its name and its text, into one set. The error lists its mistakes.
    pub fn load<N: AsRef<str>, T: AsRef<str>>(
        vocabulary: &'static Vocabulary,
        files: &[(N, T)],
    ) -> Result<Self, Mistakes> {
        // RON ends a comment only at a line feed.
        let with_feeds =
            |text: &str| if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
        let texts: Vec<_> = files.iter().map(|(_, text)| with_feeds(text.as_ref())).collect();
        let files: Vec<_> =
            files.iter().zip(&texts).map(|((name, _), text)| (name.as_ref(), text.as_str())).collect();
        language::compile(vocabulary, &files).map(|contents| Self(Arc::new(contents)))
    }

    /// Every card, in the order of the files.
    pub fn cards(&self) -> impl ExactSizeIterator<Item = &Definition> + Clone {
        self.0.cards.iter().map(|card| &**card)
    }

    /// The card with this name, in any letter case.
    pub fn card(&self, name: &str) -> Result<&Definition, String> {
        self.index_of(name).map(|index| &*self.0.cards[usize::from(index)])
    }

    /// Every mod and environment, in the order of the files.
    pub fn mods(&self) -> &[Mod] {
        &self.0.mods
    }

    /// The mod or environment with this name, in any letter case.
    pub fn find_mod(&self, name: &str) -> Result<&Mod, String> {
        let found = self.0.mod_indices.get(&name.trim().to_lowercase()).map(|&index| &self.0.mods[index]);
        found.ok_or_else(|| language::unknown("mod or environment", name, self.mods().iter().map(Mod::name)))
    }

    /// Whether a card of the set taps itself as it is played.
    #[cfg(feature = "duel")]
    pub(crate) fn enters_tapped(&self, card: &Definition) -> bool {
        use super::code::{Deed, Selector};
        let mut openings = card.on_play.iter().map(|program| &self.0.code[usize::from(program.start)]);
        openings.any(|op| matches!(op, Op::Act(Selector::This, Deed::Tap(true))))
    }

    pub(super) fn index_of(&self, name: &str) -> Result<u16, String> {
        let found = self.0.indices.get(&name.trim().to_lowercase()).copied();
        found.ok_or_else(|| language::unknown("card", name, self.cards().map(Definition::name)))
    }
}
