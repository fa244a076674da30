//! What has to be paid, and on which turn.

use super::kind::Id;
use crate::ManaTable;
use crate::{Cost, ManaTypes, Symbol, SymbolKind, Tags};
use std::{string::String, vec};

/// The last turn that is played. The dearest card outside the joke sets costs 16.
pub(super) const LAST_TURN: u32 = 20;

/// A spell to rate.
#[derive(Clone, Debug)]
pub(super) struct Rated {
    pub(super) name: String,
    pub(super) printed: Cost,
    /// Its mana value, which is how many lands are enough.
    pub(super) value: u32,
    /// The mana that it takes: X is filled in, and life pays the Phyrexian symbols.
    pub(super) cost: Cost,
    pub(super) tags: Tags,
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
        if printed.is_absent() || printed.joke().is_some() || value > f64::from(LAST_TURN) {
            return None;
        }
        let in_mana = |&symbol: &Symbol| match (symbol.kind(), on_x) {
            (SymbolKind::X, Some(types)) => vec![Symbol::new(SymbolKind::Typed, types); x as usize],
            (SymbolKind::X, None) => vec![Symbol::generic(x)],
            (SymbolKind::Y | SymbolKind::Z | SymbolKind::Phyrexian, _) => vec![Symbol::generic(0)],
            _ => vec![symbol],
        };
        let cost = Cost::from_symbols(printed.symbols().iter().flat_map(in_mana)).ok()?.normalized();
        Some(Self { name: name.into(), printed: printed.clone(), value: value as u32, cost, tags })
    }

    pub(super) fn turn(&self) -> u32 {
        self.value.max(1)
    }
}

/// Two bounds on a cost, for the tables.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    /// A supply that meets this pays the cost. None does where the cost has `{S}`.
    pub(super) most: ManaTable,
    /// A supply that falls short of this does not.
    pub(super) least: ManaTable,
}

impl Demand {
    pub(super) fn of(cost: &Cost) -> Self {
        let two_hybrids =
            cost.symbols().iter().filter(|symbol| symbol.kind() == SymbolKind::TwoHybrid).count() as u32;
        let least =
            cost.demand().with(ManaTypes::empty(), 0).with(ManaTypes::all(), cost.fixed_mana() + two_hybrids);
        let most = least.with(ManaTypes::all(), cost.fixed_mana() + 2 * two_hybrids);
        let most = most.with(ManaTypes::empty(), cost.has(SymbolKind::Snow).into());
        Self { most, least }
    }

    #[inline]
    pub(super) fn plus(&self, other: &Self) -> Self {
        Self { most: self.most.plus(&other.most), least: self.least.plus(&other.least) }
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
        Self { demand: Demand::of(&spell.cost), spell: spell.clone(), own, copies: 0, key }
    }
}
