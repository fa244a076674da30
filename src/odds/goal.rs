//! What has to be paid, and on which turn.

use super::kind::Id;
use crate::{Cost, ManaTable, ManaTypes, Modifiers, Spell, Symbol, SymbolKind, Tags};
use core::iter::repeat_n;
use std::{string::String, vec::Vec};

/// The last turn that is played. The dearest card outside the joke sets costs 16.
pub(super) const LAST_TURN: u32 = 20;

/// The cost `{0}`.
pub(super) fn free() -> Cost {
    "{0}".parse().expect("it is a cost")
}

/// A spell to rate.
#[derive(Clone, Debug)]
pub(super) struct Rated {
    pub(super) name: String,
    pub(super) printed: Cost,
    /// Its mana value, which is how many lands are enough.
    pub(super) value: u32,
    /// The mana that it takes: life pays the Phyrexian symbols, and X is filled in unless it is restricted.
    pub(super) cost: Cost,
    pub(super) tags: Tags,
    /// The value of a restricted X, and the types that pay it.
    pub(super) restricted_x: Option<(u32, ManaTypes)>,
    modifiers: Modifiers,
}

impl Rated {
    /// `None` if the cost cannot be paid, or is due after the last turn.
    pub(super) fn new(
        name: &str,
        printed: &Cost,
        tags: Tags,
        x: u32,
        on_x: Option<ManaTypes>,
    ) -> Option<Self> {
        let value = printed.mana_value_with_x(x);
        let has_joke = printed.symbols().iter().any(|symbol| symbol.is_joke());
        if printed.is_absent() || has_joke || value > f64::from(LAST_TURN) {
            return None;
        }
        let on_x = on_x.filter(|_| x > 0 && printed.has(SymbolKind::X));
        let in_mana = |&symbol: &Symbol| match symbol.kind() {
            SymbolKind::X if on_x.is_none() => Symbol::from_number(x),
            SymbolKind::Y | SymbolKind::Z | SymbolKind::Phyrexian => Symbol::from_number(0),
            _ => Ok(symbol),
        };
        let symbols = printed.symbols().iter().map(in_mana).collect::<Result<Vec<_>, _>>().ok()?;
        Some(Self {
            name: name.into(),
            printed: printed.clone(),
            value: value as u32,
            cost: Cost::from_symbols(symbols).ok()?.normalized(),
            tags,
            restricted_x: on_x.map(|types| (x, types)),
            modifiers: on_x.map_or_else(Modifiers::new, |types| Modifiers::new().spend_on_x(types)),
        })
    }

    pub(super) fn turn(&self) -> u32 {
        self.value.max(1)
    }

    /// What the solver is asked about.
    #[inline]
    pub(super) fn spell(&self) -> Spell<'_> {
        let spell = Spell::new(&self.cost).tags(&self.tags);
        self.restricted_x.map_or(spell, |(x, _)| spell.x(x).modifiers(&self.modifiers))
    }

    /// The most mana that it takes, which is with two for each `{2/W}`.
    pub(super) fn most_mana(&self) -> u32 {
        self.cost.mana_value_with_x(self.restricted_x.map_or(0, |(x, _)| x)) as u32
    }

    /// For each mana that only some types pay, those types.
    pub(super) fn typed_mana(&self) -> impl Iterator<Item = ManaTypes> {
        self.cost.symbols().iter().flat_map(|symbol| match (symbol.kind(), self.restricted_x) {
            (SymbolKind::X, Some((x, types))) => repeat_n(types, x as usize),
            (kind, _) => repeat_n(symbol.types(), usize::from(kind == SymbolKind::Typed)),
        })
    }
}

/// Two bounds on a cost, for pruning the hands and the lines of play.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    /// A supply that meets this pays the cost, unless that has `{S}`.
    pub(super) most: ManaTable,
    /// A supply that falls short of this does not.
    pub(super) least: ManaTable,
}

impl Demand {
    fn of(spell: &Rated) -> Self {
        let typed = spell.typed_mana().fold(ManaTable::ZERO, |sum, types| sum.plus(ManaTable::demand(types)));
        let two_hybrids = spell.cost.symbols().iter().filter(|symbol| symbol.kind() == SymbolKind::TwoHybrid);
        Self {
            most: typed.with(ManaTypes::all(), spell.most_mana()),
            least: typed.with(ManaTypes::all(), spell.most_mana() - two_hybrids.count() as u32),
        }
    }
}

/// All the spells of a deck that are paid for in exactly the same hands.
#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub(super) demand: Demand,
    pub(super) spell: Rated,
    /// The spell's own card, if that makes mana. It cannot pay for itself.
    pub(super) own: Option<Id>,
    /// How many cards of the deck have this goal.
    pub(super) copies: u32,
    pub(super) key: u64,
}

impl Goal {
    pub(super) fn new(spell: &Rated, own: Option<Id>, key: u64) -> Self {
        Self { demand: Demand::of(spell), spell: spell.clone(), own, copies: 0, key }
    }
}
