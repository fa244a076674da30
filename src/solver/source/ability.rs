//! One way in which a source makes mana, or stands in for it.

use super::bundle::{Bundle, Units, independent, size, sorted, supply};
use crate::{Amounts, Cost, Limit, ManaTable, ManaTypes, PermanentCost, Restriction, Symbol, SymbolKind};
use alloc::{vec, vec::Vec};
use core::fmt;
use smallvec::smallvec;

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
    pub(in crate::solver) damage: u32,
    pub(in crate::solver) gain: u32,
    pub(in crate::solver) consumes: bool,
    pub(in crate::solver) frequency: Frequency,
    pub(in crate::solver) permanents: Vec<PermanentCost>,
    pub(in crate::solver) restriction: Restriction,
}

/// What limits how often a copy of a source activates an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::solver) enum Frequency {
    /// It takes the copy's one tap.
    Tap,
    Once,
    Repeat,
}

/// Why an ability cannot be given a cost or an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AbilityError {
    /// It stands in for mana, which takes its source's tap and no other permanent, and has no effect on life.
    StandIn,
    /// It would repeat without end.
    Endless,
    /// It would be past a limit.
    Limit(Limit),
}

impl AbilityError {
    pub(super) const STAND_IN: &str =
        "a stand-in taps its source and no other, deals no damage and gains no life";
    pub(super) const ENDLESS: &str =
        "an ability that repeats has to tap or sacrifice permanents; otherwise give a count";
}

impl From<Limit> for AbilityError {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl fmt::Display for AbilityError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StandIn => f.write_str(Self::STAND_IN),
            Self::Endless => f.write_str(Self::ENDLESS),
            Self::Limit(limit) => limit.fmt(f),
        }
    }
}

impl core::error::Error for AbilityError {}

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

    /// An ability that cannot be activated. It keeps the indices of the later ones.
    pub(in crate::solver) fn unusable() -> Self {
        Self::unchecked(Vec::new())
    }

    fn unchecked(options: Vec<Bundle>) -> Self {
        Self {
            options,
            covers: false,
            fee: Vec::new(),
            life: 0,
            damage: 0,
            gain: 0,
            consumes: false,
            frequency: Frequency::Tap,
            permanents: Vec::new(),
            restriction: Restriction::default(),
        }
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

    /// The ability costs this much life, which the player has to have.
    ///
    /// # Errors
    /// That is too much life.
    pub fn paying_life(mut self, life: u32) -> Result<Self, Limit> {
        self.life = Limit::Life.check(life)?;
        Ok(self)
    }

    /// The ability deals this much damage to the player. That is lost as life is, but the player need not have it.
    ///
    /// # Errors
    /// That is too much damage, or it is a stand-in.
    pub fn dealing_damage(self, damage: u32) -> Result<Self, AbilityError> {
        Ok(Self { damage: Limit::Life.check(damage)?, ..self.unless_stand_in()? })
    }

    /// The player gains this much life from the ability, and can then pay it.
    ///
    /// # Errors
    /// That is too much life, or it is a stand-in.
    pub fn gaining_life(self, life: u32) -> Result<Self, AbilityError> {
        Ok(Self { gain: Limit::Life.check(life)?, ..self.unless_stand_in()? })
    }

    /// The ability also taps or sacrifices permanents. Each of them pays for one part of its cost.
    ///
    /// # Errors
    /// The ability takes too many permanents in all, the cost has too many tags, or it is a stand-in.
    pub fn using(mut self, cost: PermanentCost) -> Result<Self, AbilityError> {
        Limit::Permanents.check(self.permanent_count().saturating_add(cost.count))?;
        Limit::Tags.check(cost.size())?;
        self.permanents.extend((cost.count > 0).then_some(cost));
        self.unless_stand_in()
    }

    /// The ability does not tap its source. Each copy can activate it once, whatever else it does.
    ///
    /// # Errors
    /// It is a stand-in.
    pub fn once(self) -> Result<Self, AbilityError> {
        Ok(Self { frequency: Frequency::Once, ..self.unless_stand_in()? })
    }

    /// The ability does not tap its source, and can be activated as often as there are
    /// [permanents](Self::using) to pay for it.
    ///
    /// # Errors
    /// It is a stand-in, or it takes no permanents.
    pub fn repeating(self) -> Result<Self, AbilityError> {
        let ability = Self { frequency: Frequency::Repeat, ..self.unless_stand_in()? };
        if ability.permanents.is_empty() { Err(AbilityError::Endless) } else { Ok(ability) }
    }

    fn unless_stand_in(self) -> Result<Self, AbilityError> {
        if self.covers { Err(AbilityError::StandIn) } else { Ok(self) }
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

    /// The damage that the ability deals to the player.
    #[must_use]
    pub fn damage(&self) -> u32 {
        self.damage
    }

    /// The life that the player gains from the ability.
    #[must_use]
    pub fn life_gained(&self) -> u32 {
        self.gain
    }

    /// Whether the ability takes its source's one tap. All do, but for those made by [`Self::once`] and
    /// [`Self::repeating`].
    #[must_use]
    pub fn taps(&self) -> bool {
        self.frequency == Frequency::Tap
    }

    /// The permanents that the ability taps or sacrifices.
    pub fn permanent_costs(&self) -> &[PermanentCost] {
        &self.permanents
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
        let fee = self.typed_fee();
        let net = |option: &Bundle| match supply(option) {
            // A count that has stopped at 255 stands for any amount, so nothing may be taken from it.
            made if made.total() == u8::MAX => made,
            made => made.minus(&fee),
        };
        self.options.iter().fold(ManaTable::ZERO, |most, option| most.max(&net(option)))
    }

    /// What the fee demands of each set of types, with each symbol as one mana.
    pub(in crate::solver) fn typed_fee(&self) -> ManaTable {
        self.fee.iter().fold(ManaTable::ZERO, |sum, symbol| sum.plus(ManaTable::demand(symbol.types())))
    }

    /// The life that it takes, paid or as damage.
    #[inline]
    pub(in crate::solver) fn loss(&self) -> u32 {
        self.life + self.damage
    }

    /// Whether it taps its source and takes no other, so that it competes only with that source's abilities.
    #[inline]
    pub(in crate::solver) fn is_self_contained(&self) -> bool {
        self.taps() && self.permanents.is_empty()
    }

    pub(in crate::solver) fn permanent_count(&self) -> u32 {
        self.permanents.iter().map(PermanentCost::count).sum()
    }

    pub(in crate::solver) fn sacrifices_permanents(&self) -> bool {
        self.permanents.iter().any(PermanentCost::is_sacrifice)
    }

    /// The most mana that one activation adds.
    pub(in crate::solver) fn most_mana(&self) -> u32 {
        self.options.iter().map(|option| size(option) as u32).max().unwrap_or(0)
    }

    /// The same, less its fee.
    pub(in crate::solver) fn net_mana(&self) -> u32 {
        self.most_mana().saturating_sub(self.fee_size())
    }

    /// The option that an activation has taken, given what it adds. A stand-in has only one.
    pub(in crate::solver) fn option_taken(&self, adds: &Amounts) -> Bundle {
        let units = adds.iter().map(|(mana, amount)| Units { types: mana.into(), amount });
        if self.covers { self.options[0].clone() } else { units.collect() }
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

    /// Whether the ability makes mana that pays for anything, at no cost but its source.
    pub(in crate::solver) fn is_unconditional(&self) -> bool {
        let is_free = self.fee.is_empty() && self.loss() == 0 && self.is_self_contained();
        is_free && !self.covers && self.restriction.is_free()
    }
}
