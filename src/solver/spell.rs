//! The thing that is being paid for.

use super::life::LIFE_FOR_MANA;
use crate::{
    Cost, Limit, ManaTable, ManaTypes, Modifiers, PayError, Purpose, Restriction, Symbol, SymbolKind, Tags,
};

/// A cost with all that bears on it: X, tags and modifiers. It may be an ability's cost, too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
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
    #[inline]
    pub fn tags(self, tags: &'a Tags) -> Self {
        Self { tags, ..self }
    }

    /// Makes this the cost of an ability, which restricted mana tells apart from a spell.
    pub fn as_ability(self) -> Self {
        Self { purpose: Purpose::Ability, ..self }
    }

    /// Sets the increases, reductions and other effects on the cost.
    #[inline]
    pub fn modifiers(self, modifiers: &'a Modifiers) -> Self {
        Self { modifiers: Some(modifiers).filter(|modifiers| modifiers.has_effect()), ..self }
    }

    /// Whether [`Self::check`] can find nothing but too many tags, which matter only to restricted mana.
    #[inline(always)]
    pub(super) fn is_ordinary(&self) -> bool {
        self.cost.is_payable() && self.modifiers.is_none_or(Modifiers::is_generic)
    }

    /// Refuses a cost that no mana could pay, and too many tags.
    pub(super) fn check(&self) -> Result<(), PayError> {
        let in_modifiers = |modifiers: &Modifiers| {
            let mut reducers =
                modifiers.reductions.iter().flat_map(|reduction| reduction.by.symbols()).copied();
            modifiers
                .increase
                .joke()
                .or_else(|| reducers.find(|symbol| symbol.is_joke() || symbol.variable().is_some()))
        };
        let colored = self.modifiers.filter(|modifiers| !modifiers.is_generic());
        match self.cost.joke().or_else(|| colored.and_then(in_modifiers)) {
            Some(symbol) => Err(PayError::UnpayableSymbol(symbol)),
            None if self.cost.is_absent() => Err(PayError::NoCost),
            None => Ok(Limit::Tags.check(self.tags.len()).map(drop)?),
        }
    }

    /// Whether mana with this restriction might pay for some part of it.
    #[inline]
    pub(super) fn may_be_paid_with(&self, restriction: &Restriction) -> bool {
        restriction.allows(self.purpose, self.tags) || self.modifiers.is_some_and(|it| it.tagged.is_some())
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

    /// The generic mana that a number or a variable stands for. It is 0 for any other symbol.
    #[inline]
    pub(super) fn generic_in(&self, symbol: Symbol) -> u32 {
        symbol.variable().map_or(symbol.number(), |variable| self.variables[variable])
    }

    /// The most mana that any way to pay takes.
    pub(super) fn most_mana(&self) -> u64 {
        let size = |symbol: Symbol| u64::from(self.generic_in(symbol).max(symbol.number()).max(1));
        let minimum = self.modifiers.map_or(0, |modifiers| modifiers.minimum);
        self.symbols().map(size).sum::<u64>().max(minimum.into())
    }

    /// The mana of the cost or of its increase, by kind.
    #[inline]
    pub(super) fn size_of(&self, cost: &Cost) -> Size {
        let colored = cost.fixed_mana() - cost.generic();
        let mut size = Size { generic: cost.generic().into(), colored, two_hybrids: 0, phyrexians: 0 };
        if !cost.is_simple() || self.variables != [0; 3] {
            for symbol in cost.symbols() {
                size.generic += symbol.variable().map_or(0, |variable| u64::from(self.variables[variable]));
                size.two_hybrids += u32::from(symbol.kind() == SymbolKind::TwoHybrid);
                size.phyrexians += u32::from(symbol.kind() == SymbolKind::Phyrexian);
            }
        }
        size
    }

    /// What the cost's typed symbols demand, with this much mana in all.
    #[inline]
    pub(super) fn demand(&self, mana: u64) -> ManaTable {
        self.cost.demand().with(ManaTypes::empty(), 0).with(ManaTypes::all(), mana.min(255) as u32)
    }

    /// No total that takes at most this much life has less mana.
    #[inline]
    pub(super) fn least_mana(&self, life: u32) -> u64 {
        let own = self.size_of(self.cost);
        let Some(modifiers) = self.modifiers else { return own.least_mana(life) };
        let life_left = life.saturating_sub(own.phyrexians * LIFE_FOR_MANA);
        let mana = own.least_mana(life) + self.size_of(&modifiers.increase).least_mana(life_left);
        mana.saturating_sub(modifiers.most_reduced()).max(modifiers.minimum.into())
    }

    /// The mana and the life of the total that asks for the fewest colors: each `{2/W}` takes two mana, and each
    /// Phyrexian symbol life. Any modifiers have to be generic.
    #[inline]
    pub(super) fn plainest_total(&self) -> (u64, u32) {
        let size = self.size_of(self.cost);
        let generic = size.generic + u64::from(2 * size.two_hybrids);
        let mana = match self.modifiers {
            Some(by) => (by.change_generic(generic) + u64::from(size.colored)).max(by.minimum.into()),
            None => generic + u64::from(size.colored),
        };
        (mana, size.phyrexians * LIFE_FOR_MANA)
    }
}

pub(super) struct Size {
    pub(super) generic: u64,
    /// The symbols that take one mana of some type, or of snow.
    pub(super) colored: u32,
    pub(super) two_hybrids: u32,
    pub(super) phyrexians: u32,
}

impl Size {
    #[inline]
    fn least_mana(&self, life: u32) -> u64 {
        let phyrexians = self.phyrexians.saturating_sub(life / LIFE_FOR_MANA);
        self.generic + u64::from(self.colored + self.two_hybrids + phyrexians)
    }
}

impl<'a> From<&'a Cost> for Spell<'a> {
    #[inline]
    fn from(cost: &'a Cost) -> Self {
        Self::new(cost)
    }
}
