//! The thing that is being paid for.

use super::restriction::Purpose;
use super::supply::PHYREXIAN_LIFE;
use super::{PayError, Tags};
use crate::{Cost, Modifiers, Symbol, SymbolKind};

/// A cost with all that bears on it: X, tags and modifiers. It may be an ability's cost, too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spell<'a> {
    pub(super) cost: &'a Cost,
    pub(super) variables: [u32; 3],
    pub(super) purpose: Purpose,
    pub(super) tags: &'a Tags,
    pub(super) modifiers: Option<&'a Modifiers>,
}

impl<'a> Spell<'a> {
    /// A spell with this cost, no tags, and X as 0.
    #[inline]
    pub fn new(cost: &'a Cost) -> Self {
        Self { cost, variables: [0; 3], purpose: Purpose::Spell, tags: Tags::NONE, modifiers: None }
    }

    /// Sets the value of X.
    #[inline]
    pub fn x(mut self, x: u32) -> Self {
        self.variables[0] = x;
        self
    }

    /// Sets the values of Y and Z.
    pub fn y_and_z(mut self, y: u32, z: u32) -> Self {
        self.variables = [self.variables[0], y, z];
        self
    }

    /// Sets the tags that restricted mana looks for.
    pub fn tags(self, tags: &'a Tags) -> Self {
        Self { tags, ..self }
    }

    /// Makes this the cost of an ability, which restricted mana tells apart from a spell.
    pub fn as_ability(self) -> Self {
        Self { purpose: Purpose::Ability, ..self }
    }

    /// Sets the increases, reductions and other effects on the cost.
    pub fn modifiers(self, modifiers: &'a Modifiers) -> Self {
        Self { modifiers: Some(modifiers).filter(|modifiers| modifiers.has_effect()), ..self }
    }

    /// Whether a table of supply decides this cost, given mana that is chosen independently.
    #[inline]
    pub(super) fn is_tabular(&self) -> bool {
        use SymbolKind::*;
        self.modifiers.is_none() && self.cost.has_only([Generic, Typed, X, Y, Z, Phyrexian, TwoHybrid])
    }

    /// Refuses a cost that no mana could pay.
    #[inline]
    pub(super) fn check(&self) -> Result<(), PayError> {
        let in_modifiers = |modifiers: &Modifiers| {
            let mut reducers =
                modifiers.reductions.iter().flat_map(|reduction| reduction.by.symbols()).copied();
            modifiers
                .increase
                .joke()
                .or_else(|| reducers.find(|symbol| symbol.is_joke() || symbol.variable().is_some()))
        };
        match self.cost.joke().or_else(|| self.modifiers.and_then(in_modifiers)) {
            Some(symbol) => Err(PayError::UnpayableSymbol(symbol)),
            None if self.cost.is_absent() => Err(PayError::NoCost),
            None => Ok(()),
        }
    }

    /// The symbols of the cost and of its increases.
    pub(super) fn symbols(&self) -> impl Iterator<Item = Symbol> {
        let increase = self.modifiers.map_or(&[][..], |modifiers| modifiers.increase.symbols());
        self.cost.symbols().iter().chain(increase).copied()
    }

    /// How many times X is paid.
    pub(super) fn count_of_x(&self) -> u64 {
        self.symbols().filter(|symbol| symbol.kind() == SymbolKind::X).count() as u64
    }

    /// No total that takes at most this much life has less mana.
    pub(super) fn least_mana(&self, life: u32) -> u64 {
        let (mut mana, mut phyrexians) = (0, 0);
        for symbol in self.symbols() {
            let fixed = if symbol.kind() == SymbolKind::Generic { symbol.number() } else { 1 };
            mana += u64::from(symbol.variable().map_or(fixed, |variable| self.variables[variable]));
            phyrexians += u32::from(symbol.kind() == SymbolKind::Phyrexian);
        }
        let mana = mana - u64::from(phyrexians.min(life / PHYREXIAN_LIFE));
        self.modifiers.map_or(mana, |modifiers| {
            mana.saturating_sub(modifiers.most_reduced()).max(modifiers.minimum.into())
        })
    }
}

impl<'a> From<&'a Cost> for Spell<'a> {
    #[inline]
    fn from(cost: &'a Cost) -> Self {
        Self::new(cost)
    }
}
