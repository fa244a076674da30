//! Sorts of mana: what, besides its type, decides which needs a mana can pay.

use crate::solver::meter::Meter;
use crate::solver::source::pool::Traits;
use crate::{
    Limit, ManaTypes, PayError, Pool, Purpose, Restriction, Spell, SpendAs, Symbol, SymbolKind, Tags,
};
use alloc::vec::Vec;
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
    /// The same for their tagged increases, and for the parts of the reserve that it can be.
    increases: u32,
    reserves: u32,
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
        self.spells | self.increases | self.reserves == 0 && self.funds == Funds::None
    }
}

/// The sorts that one query tells apart. Differences that the query cannot observe are left out, since
/// each sort multiplies the lanes.
pub(super) struct Sorts<'a> {
    pub(super) list: ArrayVec<Sort<'a>, { Limit::Sorts.max() as usize }>,
    spells: &'a [Spell<'a>],
    /// For each spell with a tagged increase, its index and the tags of that part.
    increases: Vec<(usize, Tags)>,
    reserve: Option<&'a Pool>,
    tags: usize,
    has_fees: bool,
    has_snow_needs: bool,
}

impl<'a> Sorts<'a> {
    #[inline]
    pub(super) fn new(spells: &'a [Spell<'a>], reserve: Option<&'a Pool>) -> Self {
        let needs_snow = |spell: &Spell<'_>| {
            spell.cost.has(SymbolKind::Snow)
                || spell.modifiers.is_some_and(|m| m.increase.has(SymbolKind::Snow))
        };
        let of_increase = |(index, spell): (usize, &Spell<'_>)| {
            Some((index, spell.tags.iter().chain(spell.modifiers?.tagged.as_ref()?.tags.iter()).collect()))
        };
        Self {
            list: ArrayVec::new(),
            spells,
            increases: spells.iter().enumerate().filter_map(of_increase).collect(),
            reserve,
            tags: spells.iter().map(|spell| spell.tags.len()).sum(),
            has_fees: false,
            has_snow_needs: spells.iter().any(needs_snow),
        }
    }

    /// Every symbol of every fee has to be noted before any mana is described.
    pub(super) fn note_fee(&mut self, symbol: Symbol) {
        self.has_fees = true;
        self.has_snow_needs |= symbol.kind() == SymbolKind::Snow;
    }

    #[inline]
    pub(super) fn describe(
        &self,
        traits: Traits<'a>,
        is_stand_in: bool,
        meter: &Meter,
    ) -> Result<Sort<'a>, PayError> {
        let Traits { snow, restriction, origin } = traits;
        meter.spend(1 + restriction.size() * self.tags / 8)?;
        let bit_for = |index: usize, tags: &Tags| {
            let Spell { purpose, modifiers, .. } = self.spells[index];
            let is_accepted = is_stand_in || modifiers.is_none_or(|it| it.accepts_mana_from(origin));
            u32::from(is_accepted && restriction.allows(purpose, tags)) << index
        };
        let spells =
            self.spells.iter().enumerate().fold(0, |bits, (at, spell)| bits | bit_for(at, spell.tags));
        let increases = self.increases.iter().fold(0, |bits, (at, tags)| bits | bit_for(*at, tags));
        let reserves = self.reserve.iter().flat_map(|reserve| &reserve.parts).rev().fold(0, |bits, part| {
            bits << 1 | u32::from(!is_stand_in && traits.is_as_good_as(&part.traits()))
        });
        let limited = restriction.uses.is_some().then_some(restriction);
        let funds = match limited {
            _ if is_stand_in || !self.has_fees => Funds::None,
            None => Funds::All,
            Some(restriction) if restriction.names_abilities() => Funds::Some(restriction),
            Some(_) => Funds::None,
        };
        let nongeneric = restriction.nongeneric;
        let sort = Sort {
            spells,
            increases,
            reserves,
            funds,
            snow: snow && self.has_snow_needs && !is_stand_in,
            nongeneric,
            is_stand_in,
        };
        Ok(if sort.is_useless() { Sort { snow: false, nongeneric: false, ..sort } } else { sort })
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

    /// What pays a part of the cost of one of the query's spells, or of its tagged increase.
    pub(super) fn paying(&self, spell: usize, want: Want, is_tagged: bool) -> ManaSet {
        let spend_as = self.spells[spell].modifiers.and_then(|modifiers| modifiers.spend_as);
        self.collect(|sort| {
            let spells = if is_tagged { sort.increases } else { sort.spells };
            if spells >> spell & 1 == 0 { ManaTypes::empty() } else { want.paid_by(sort, spend_as) }
        })
    }

    /// What can be the mana of these types in a part of the reserve.
    pub(super) fn reserving(&self, part: u16, types: ManaTypes) -> ManaSet {
        self.collect(|sort| if sort.reserves >> part & 1 == 0 { ManaTypes::empty() } else { types })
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
