//! The sorts of cards in a deck, prepared for the search.

use super::condition::Condition;
use super::piece::{Form, Piece};
use super::purse::{Maker, Ramp};
use crate::{ManaTable, ManaTypes};
use std::vec::Vec;

/// The index of a kind, or of a permanent.
pub(super) type Id = u8;

/// The cards that do the same for mana.
pub(super) struct Kind {
    pub(super) hope: Hope,
    /// The same, if it is played on the last turn.
    pub(super) late_hope: Hope,
    /// Whether it may enter tapped.
    pub(super) is_slow: bool,
    /// Whether it makes the turns on which the cards were drawn matter.
    pub(super) is_timed: bool,
    /// Whether it returns a land, which may then come down as another of its forms.
    pub(super) returns: bool,
    /// Whether it may gain from a land drop that is passed up.
    pub(super) likes_waiting: bool,
    pub(super) piece: Piece,
    pub(super) copies: u32,
    pub(super) permanents: core::ops::Range<usize>,
    /// The kinds that it can find.
    pub(super) targets: Vec<Id>,
    /// Its own forms, then those of its targets.
    pub(super) ways: Vec<Way>,
    pub(super) ramp: Option<Ramp>,
    pub(super) key: u64,
}

/// One way to put a card on the battlefield.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// What the card is from then on.
    pub(super) kind: Id,
    pub(super) permanent: Id,
    pub(super) ready: Condition,
}

/// A form, prepared.
pub(super) struct Permanent {
    pub(super) ceiling: ManaTable,
    pub(super) form: Form,
    /// Its mana, and its mana while the form's condition holds.
    pub(super) mana: [Maker; 2],
    /// The part of each that may pay for ramp: what is there again next turn.
    pub(super) lasting: [Maker; 2],
    pub(super) key: u64,
}

/// A bound on the mana that some cards can make.
#[derive(Clone, Copy)]
pub(super) struct Hope {
    pub(super) all: ManaTable,
    /// What they make beyond one mana for each land drop.
    beyond: ManaTable,
}

impl Hope {
    pub(super) const NONE: Self = Self { all: ManaTable::ZERO, beyond: ManaTable::ZERO };

    #[inline]
    pub(super) fn new(ceiling: ManaTable, is_land: bool) -> Self {
        let one = ManaTable::supply(if is_land { ManaTypes::all() } else { ManaTypes::empty() });
        Self { all: ceiling, beyond: ceiling.minus(one) }
    }

    #[inline(always)]
    pub(super) fn plus(&self, other: &Self) -> Self {
        Self { all: self.all.plus(&other.all), beyond: self.beyond.plus(&other.beyond) }
    }

    /// For a tapped land that takes others, each of which would have made a mana.
    pub(super) fn taking(mut self, count: u32, returns: bool) -> Self {
        let less = |table: &mut ManaTable, count| {
            *table = table.with(ManaTypes::all(), u32::from(table.total()).saturating_sub(count));
        };
        less(&mut self.beyond, count);
        less(&mut self.all, if returns { 0 } else { count });
        self
    }

    #[inline(always)]
    pub(super) fn with_drops(&self, drops: u32) -> ManaTable {
        self.all.min(&self.beyond.plus(&ManaTable::filled(drops as u8)))
    }
}

impl Permanent {
    /// The types of which it is sure to make one mana, whatever its condition.
    pub(super) fn sure_types(&self) -> ManaTypes {
        types_in(&self.mana[0].source.floor().min(self.mana[1].source.floor()))
    }
}

/// The most that any one of these makes.
pub(super) fn most<'a>(forms: impl IntoIterator<Item = &'a Permanent>) -> ManaTable {
    forms.into_iter().fold(ManaTable::ZERO, |most, one| most.max(&one.ceiling))
}

/// The types of which a supply has some.
pub(super) fn types_in(supply: &ManaTable) -> ManaTypes {
    ManaTypes::all().iter().filter(|&one| supply.get(one) > 0).collect()
}
