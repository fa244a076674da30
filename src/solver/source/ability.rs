//! One way in which a source makes mana, or stands in for it.

use crate::{Amounts, Cost, Limit, ManaTable, ManaType, ManaTypes, Restriction, Symbol, SymbolKind};
use alloc::{vec, vec::Vec};
use core::fmt;
use smallvec::{SmallVec, smallvec};

/// Some mana, each of which is any one of `types`, chosen independently of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::solver) struct Units {
    pub(in crate::solver) types: ManaTypes,
    pub(in crate::solver) amount: u32,
}

/// The mana that one activation adds together.
pub(in crate::solver) type Bundle = SmallVec<[Units; 2]>;

#[inline]
pub(in crate::solver) fn size(bundle: &[Units]) -> u64 {
    bundle.iter().map(|units| u64::from(units.amount)).sum()
}

#[inline]
pub(in crate::solver) fn supply(bundle: &[Units]) -> ManaTable {
    let of_units = |units: &Units| ManaTable::supply(units.types).times(units.amount);
    bundle.iter().fold(ManaTable::ZERO, |sum, units| sum.plus(&of_units(units)))
}

/// A mana ability, or a stand-in for mana such as convoke.
///
/// It reads and prints in the [notation of sources](crate::Source), and the methods here build the same
/// thing in code.
///
/// ```
/// use manasolve::{Ability, ManaTypes};
///
/// let signet = Ability::adds_each(ManaTypes::W | ManaTypes::U).costing(&"{1}".parse()?)?;
/// assert_eq!(signet.to_string(), "{1}: WU");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Ability {
    pub(in crate::solver) options: Vec<Bundle>,
    /// A stand-in has one unit, which is colorless where it covers generic mana alone.
    pub(in crate::solver) covers: bool,
    pub(in crate::solver) fee: Vec<Symbol>,
    pub(in crate::solver) life: u32,
    pub(in crate::solver) consumes: bool,
    pub(in crate::solver) restriction: Restriction,
}

/// An activation cost holds a symbol that is not a number, a type, a hybrid of types or `{S}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnsupportedSymbol(pub Symbol);

impl fmt::Display for UnsupportedSymbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a mana ability cannot cost {}: write one ability for each way to pay it", self.0)
    }
}

impl core::error::Error for UnsupportedSymbol {}

impl Ability {
    /// Adds `amount` mana, each of any of these types.
    ///
    /// # Errors
    /// That is too much mana.
    pub fn adds(types: ManaTypes, amount: u32) -> Result<Self, Limit> {
        Self::from_options(vec![smallvec![Units { types, amount }]])
    }

    /// Adds one mana of each of these types together, as a Signet does.
    pub fn adds_each(types: ManaTypes) -> Self {
        Self::unchecked(vec![types.types().map(|mana| Units { types: mana.into(), amount: 1 }).collect()])
    }

    /// Adds the mana of one of these options. An option lists amounts that are added together, each with the
    /// types among which its mana is chosen.
    ///
    /// # Errors
    /// There are too many options, or one has too much mana.
    pub fn adds_one_of(
        options: impl IntoIterator<Item = impl IntoIterator<Item = (ManaTypes, u32)>>,
    ) -> Result<Self, Limit> {
        let units = |(types, amount)| Units { types, amount };
        Self::from_options(
            options.into_iter().map(|option| option.into_iter().map(units).collect()).collect(),
        )
    }

    /// Stands in for one generic mana, or for one of these colors, as convoke, delve and improvise do.
    /// It is not mana: it never pays `{C}`, `{S}` or another ability.
    pub fn covers(colors: ManaTypes) -> Self {
        let colors = colors & ManaTypes::COLORS;
        Self { covers: true, ..Self::single(if colors.is_empty() { ManaTypes::C } else { colors }) }
    }

    pub(in crate::solver) fn single(types: ManaTypes) -> Self {
        Self::unchecked(vec![smallvec![Units { types, amount: 1 }]])
    }

    pub(in crate::solver) fn from_options(mut options: Vec<Bundle>) -> Result<Self, Limit> {
        Limit::Options.check(options.len())?;
        let mut distinct = Vec::new();
        for option in &mut options {
            Limit::Mana.check(size(option))?;
            *option = sorted(option);
            if !distinct.contains(option) {
                distinct.push(option.clone());
            }
        }
        Ok(Self::unchecked(independent(&distinct).map_or(distinct, |merged| vec![merged])))
    }

    fn unchecked(options: Vec<Bundle>) -> Self {
        let restriction = Restriction::default();
        Self { options, covers: false, fee: Vec::new(), life: 0, consumes: false, restriction }
    }

    /// The ability needs this mana first, from the pool or from earlier activations.
    ///
    /// # Errors
    /// The cost has a symbol that leaves a choice, such as `{X}` or `{G/P}`.
    pub fn costing(mut self, cost: &Cost) -> Result<Self, UnsupportedSymbol> {
        let is_fixed = |kind| matches!(kind, SymbolKind::Generic | SymbolKind::Typed | SymbolKind::Snow);
        if let Some(&symbol) = cost.symbols().iter().find(|symbol| !is_fixed(symbol.kind())) {
            return Err(UnsupportedSymbol(symbol));
        }
        self.fee = cost.symbols().iter().copied().filter(|&symbol| symbol != Symbol::generic(0)).collect();
        Ok(self)
    }

    /// The ability costs this much life.
    ///
    /// # Errors
    /// That is too much life.
    pub fn paying_life(mut self, life: u32) -> Result<Self, Limit> {
        self.life = Limit::Life.check(life)?;
        Ok(self)
    }

    /// The ability uses its source up, as a Treasure's does. Payments avoid that where they can.
    pub fn consuming(mut self) -> Self {
        self.consumes = true;
        self
    }

    /// Limits what the ability's mana may be spent on.
    pub fn restricted(mut self, restriction: Restriction) -> Self {
        self.restriction = restriction;
        self
    }

    /// Every type of mana that the ability can add.
    #[must_use]
    pub fn types(&self) -> ManaTypes {
        let options = if self.covers { &[] } else { &self.options[..] };
        options.iter().flatten().map(|units| units.types).collect()
    }

    /// The options, as [`Self::adds_one_of`] takes them. A stand-in has one mana of the colors that it covers, or
    /// a colorless one if it covers generic mana alone.
    pub fn options(&self) -> impl Iterator<Item = impl Iterator<Item = (ManaTypes, u32)>> {
        self.options.iter().map(|option| option.iter().map(|units| (units.types, units.amount)))
    }

    /// The mana that the ability costs.
    #[must_use]
    pub fn fee(&self) -> &[Symbol] {
        &self.fee
    }

    /// The life that the ability costs.
    #[must_use]
    pub fn life(&self) -> u32 {
        self.life
    }

    /// Whether the ability uses its source up.
    #[must_use]
    pub fn consumes(&self) -> bool {
        self.consumes
    }

    /// Whether the ability stands in for mana, as convoke does.
    #[must_use]
    pub fn is_stand_in(&self) -> bool {
        self.covers
    }

    /// What the ability's mana may be spent on.
    pub fn restriction(&self) -> &Restriction {
        &self.restriction
    }

    /// Whether the ability can add exactly this mana.
    #[must_use]
    pub fn can_add(&self, mana: &Amounts) -> bool {
        let supplies = |option: &Bundle, set: ManaTypes| {
            let made: u32 = option.iter().filter(|units| units.types.intersects(set)).map(|u| u.amount).sum();
            set.types().map(|kind| u64::from(mana[kind])).sum::<u64>() <= made.into()
        };
        let mut options = self.options.iter().filter(|option| size(option) == mana.total());
        options.any(|option| (1..64).all(|set| supplies(option, ManaTypes::from_bits_retain(set))))
    }

    /// For each set of types, the most that it adds, less the part of its fee that only those types pay.
    pub(in crate::solver) fn ceiling(&self) -> ManaTable {
        let fee =
            self.fee.iter().fold(ManaTable::ZERO, |sum, symbol| sum.plus(ManaTable::demand(symbol.types())));
        let net = |option: &Bundle| match supply(option) {
            // A count that has stopped at 255 stands for any amount, so nothing may be taken from it.
            made if made.total() == u8::MAX => made,
            made => made.minus(&fee),
        };
        self.options.iter().fold(ManaTable::ZERO, |most, option| most.max(&net(option)))
    }

    /// The mana in the activation cost.
    #[inline]
    pub(in crate::solver) fn fee_size(&self) -> u32 {
        self.fee.iter().map(|symbol| symbol.number().max(1)).sum()
    }

    /// The types of the one mana that the ability adds, if it does just that.
    pub(in crate::solver) fn single_types(&self) -> Option<ManaTypes> {
        match &self.options[..] {
            [only] if size(only) == 1 && self.is_unconditional() => Some(only[0].types),
            _ => None,
        }
    }

    /// Whether the ability makes mana that pays for anything, at no cost in mana or life.
    pub(in crate::solver) fn is_unconditional(&self) -> bool {
        !self.covers && self.fee.is_empty() && self.life == 0 && self.restriction.is_free()
    }
}

/// The same mana with one entry for each set of types, in a fixed order.
fn sorted(bundle: &[Units]) -> Bundle {
    let mut merged = Bundle::new();
    for &units in bundle.iter().filter(|units| units.amount > 0 && !units.types.is_empty()) {
        let at = merged.iter().position(|other| other.types >= units.types).unwrap_or(merged.len());
        match merged.get_mut(at) {
            Some(same) if same.types == units.types => same.amount += units.amount,
            _ => merged.insert(at, units),
        }
    }
    merged
}

/// Options such as `W|U` and `WW|WU|UU` are one bundle whose mana is chosen independently. Hall's
/// theorem covers that form, so it needs no search.
fn independent(options: &[Bundle]) -> Option<Bundle> {
    let total = size(options.first()?);
    if options.len() < 2 || options.iter().any(|option| size(option) != total) {
        return None;
    }
    if total == 1 {
        return Some(smallvec![Units { types: options.iter().map(|o| o[0].types).collect(), amount: 1 }]);
    }
    if options.iter().flatten().any(|units| units.types.count() > 1) {
        return None;
    }
    let (mut merged, mut varying) = (Bundle::new(), ManaTypes::empty());
    for types in ManaType::ALL.map(ManaTypes::of) {
        let of_type = |option: &Bundle| option.iter().find(|u| u.types == types).map_or(0, |u| u.amount);
        let always = options.iter().map(of_type).min()?;
        merged.push(Units { types, amount: always });
        varying.set(types, options.iter().any(|option| of_type(option) > always));
    }
    let amount = total - size(&merged);
    let combinations =
        (1..varying.count().into()).try_fold(1u64, |ways, k| Some(ways.checked_mul(amount + k)? / k))?;
    merged.push(Units { types: varying, amount: amount as u32 });
    (combinations == options.len() as u64).then(|| sorted(&merged))
}
