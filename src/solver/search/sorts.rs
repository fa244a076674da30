//! Sorts of mana: what, besides its type, decides which needs a mana can pay.

use crate::Purpose;
use crate::{Limit, ManaTypes, Restriction, Spell, SpendAs, Symbol, SymbolKind, Tags};
use arrayvec::ArrayVec;

/// A set of mana, with six bits, one for each type, for each sort. A mana pays a need where their sets meet.
pub(super) type ManaSet = u128;

#[inline]
pub(super) fn types_in(mana: ManaSet, sort: usize) -> ManaTypes {
    ManaTypes::from_bits_truncate((mana >> (6 * sort)) as u8)
}

/// Some mana of one sort, each of which is any one of `types`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lot {
    pub(super) sort: u8,
    pub(super) types: ManaTypes,
    pub(super) amount: u32,
}

impl Lot {
    #[inline]
    pub(super) fn mana(&self) -> ManaSet {
        ManaSet::from(self.types.bits()) << (6 * self.sort)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sort<'a> {
    /// A bit for each of the query's spells that it may pay for.
    spells: u32,
    funds: Funds<'a>,
    snow: bool,
    nongeneric: bool,
    pub(super) is_stand_in: bool,
}

/// The mana abilities that a sort may pay for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Funds<'a> {
    All,
    Some(&'a Restriction),
    None,
}

impl Sort<'_> {
    pub(super) fn is_useless(&self) -> bool {
        self.spells == 0 && self.funds == Funds::None
    }
}

/// The sorts that one query tells apart. Differences that the query cannot observe are left out, since
/// each sort multiplies the lanes.
pub(super) struct Sorts<'a> {
    pub(super) list: ArrayVec<Sort<'a>, { Limit::Sorts.max() as usize }>,
    spells: &'a [Spell<'a>],
    has_fees: bool,
    has_snow_needs: bool,
}

impl<'a> Sorts<'a> {
    #[inline]
    pub(super) fn new(spells: &'a [Spell<'a>]) -> Self {
        let needs_snow = |spell: &Spell<'_>| {
            spell.cost.has(SymbolKind::Snow)
                || spell.modifiers.is_some_and(|m| m.increase.has(SymbolKind::Snow))
        };
        Self { list: ArrayVec::new(), spells, has_fees: false, has_snow_needs: spells.iter().any(needs_snow) }
    }

    /// Every symbol of every fee has to be noted before any mana is described.
    pub(super) fn note_fee(&mut self, symbol: Symbol) {
        self.has_fees = true;
        self.has_snow_needs |= symbol.kind() == SymbolKind::Snow;
    }

    #[inline]
    pub(super) fn describe(&self, restriction: &'a Restriction, snow: bool, is_stand_in: bool) -> Sort<'a> {
        let everything = u32::MAX.checked_shr(32 - self.spells.len() as u32).unwrap_or(0);
        let limited = restriction.uses.is_some().then_some(restriction);
        let spells = limited.map_or(everything, |restriction| {
            let allowed = self.spells.iter().map(|spell| restriction.allows(spell.purpose, spell.tags));
            allowed.rev().fold(0, |bits, allowed| bits << 1 | u32::from(allowed))
        });
        let funds = match limited {
            _ if is_stand_in || !self.has_fees => Funds::None,
            None => Funds::All,
            Some(restriction) if restriction.names_abilities() => Funds::Some(restriction),
            Some(_) => Funds::None,
        };
        let nongeneric = restriction.nongeneric;
        let sort = Sort {
            spells,
            funds,
            snow: snow && self.has_snow_needs && !is_stand_in,
            nongeneric,
            is_stand_in,
        };
        if sort.is_useless() { Sort { snow: false, nongeneric: false, ..sort } } else { sort }
    }

    #[inline]
    pub(super) fn index(&mut self, sort: Sort<'a>) -> Result<u8, Limit> {
        if let Some(known) = self.list.iter().position(|known| *known == sort) {
            return Ok(known as u8);
        }
        self.list.try_push(sort).map_err(|_| Limit::Sorts)?;
        Ok(self.list.len() as u8 - 1)
    }

    fn collect(&self, types: impl Fn(&Sort<'a>) -> ManaTypes) -> ManaSet {
        self.list.iter().rev().fold(0, |mana, sort| mana << 6 | ManaSet::from(types(sort).bits()))
    }

    /// The mana, and not the stand-ins, of these types.
    pub(super) fn mana_of(&self, types: ManaTypes) -> ManaSet {
        self.collect(|sort| if sort.is_stand_in { ManaTypes::empty() } else { types })
    }

    /// What pays a symbol in the cost of a mana ability whose source has these tags.
    pub(super) fn funding(&self, symbol: Symbol, tags: &Tags) -> ManaSet {
        self.collect(|sort| match sort.funds {
            Funds::None => ManaTypes::empty(),
            Funds::Some(restriction) if !restriction.allows(Purpose::Ability, tags) => ManaTypes::empty(),
            _ => Want::of(symbol).paid_by(sort, None),
        })
    }

    /// What pays a part of the cost of one of the query's spells.
    pub(super) fn paying(&self, spell: usize, want: Want) -> ManaSet {
        let spend_as = self.spells[spell].modifiers.and_then(|modifiers| modifiers.spend_as);
        self.collect(|sort| {
            if sort.spells >> spell & 1 == 0 { ManaTypes::empty() } else { want.paid_by(sort, spend_as) }
        })
    }
}

/// What one mana in a total cost has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Want {
    Generic,
    /// Generic, where only mana of these types may be spent.
    X(ManaTypes),
    Typed(ManaTypes),
    Snow,
}

impl Want {
    pub(super) fn of(symbol: Symbol) -> Self {
        match symbol.kind() {
            SymbolKind::Snow => Self::Snow,
            _ if symbol.types().is_empty() => Self::Generic,
            _ => Self::Typed(symbol.types()),
        }
    }

    fn paid_by(self, sort: &Sort<'_>, spend_as: Option<SpendAs>) -> ManaTypes {
        let (all, none) = (ManaTypes::all(), ManaTypes::empty());
        let relaxed = |types: ManaTypes| match spend_as {
            Some(SpendAs::AnyType) if !types.is_empty() => all,
            Some(SpendAs::AnyColor) if types.intersects(ManaTypes::COLORS) => all,
            _ => types,
        };
        match self {
            Self::Generic | Self::X(_) if sort.nongeneric => none,
            Self::Generic => all,
            Self::X(_) if sort.is_stand_in => all,
            Self::Typed(types) if sort.is_stand_in => types & ManaTypes::COLORS,
            Self::X(types) | Self::Typed(types) => relaxed(types),
            Self::Snow if sort.snow => all,
            Self::Snow => none,
        }
    }
}
