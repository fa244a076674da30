//! The four stages of a card's life, and the classes of moves between them.

use serde::Serialize;

/// Where a card is in its life. Each zone belongs to one stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are the game's own")]
pub enum Stage {
    Deck,
    Hand,
    Play,
    Discard,
}

/// The class of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Transition {
    /// From Deck to Hand.
    Draw,
    /// From Deck or Hand into Play. A spawned card's arrival in Play counts too.
    Play,
    /// Into Discard.
    Discard,
    /// Into Discard, by being destroyed.
    Destroy,
    /// From Play to Hand or Deck, or from Hand to Deck.
    Return,
    /// Out of Discard, to any other stage.
    Recover,
    /// No move at all: one that was prevented.
    Secure,
}

impl Transition {
    /// Every class.
    pub const ALL: [Self; 7] =
        [Self::Draw, Self::Play, Self::Discard, Self::Destroy, Self::Return, Self::Recover, Self::Secure];

    /// The class of a move between two stages. Within one stage there is none.
    #[inline]
    pub const fn between(from: Stage, to: Stage, is_destroyed: bool) -> Option<Self> {
        use Stage::{Deck, Discard, Hand, Play};
        Some(match (from, to) {
            (Deck, Deck) | (Hand, Hand) | (Play, Play) | (Discard, Discard) => return None,
            (Discard, _) => Self::Recover,
            (_, Discard) if is_destroyed => Self::Destroy,
            (_, Discard) => Self::Discard,
            (_, Play) => Self::Play,
            (Deck, Hand) => Self::Draw,
            (Play, Hand) | (_, Deck) => Self::Return,
        })
    }
}

/// A set of classes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Transitions(u8);

impl Transitions {
    /// Whether the set holds this class.
    pub const fn contains(self, transition: Transition) -> bool {
        self.0 >> transition as u8 & 1 != 0
    }

    /// The classes, in the order of [`Transition::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Transition> {
        Transition::ALL.into_iter().filter(move |&transition| self.contains(transition))
    }
}

impl Extend<Transition> for Transitions {
    fn extend<I: IntoIterator<Item = Transition>>(&mut self, transitions: I) {
        transitions.into_iter().for_each(|transition| self.0 |= 1 << transition as u8);
    }
}

impl FromIterator<Transition> for Transitions {
    fn from_iter<I: IntoIterator<Item = Transition>>(transitions: I) -> Self {
        let mut set = Self::default();
        set.extend(transitions);
        set
    }
}

impl std::fmt::Debug for Transitions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
