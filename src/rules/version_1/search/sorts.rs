//! Sorts of mana: what, besides its type, decides which needs a mana can pay.

use crate::rules::version_1::Question;
use crate::rules::version_1::source::{Ability, Source};
use crate::{ManaTypes, Purpose, Restriction, Symbol, SymbolKind, Tags};

/// A set of mana, with a bit for each type of each sort. A *need* is the set of the mana that pays it.
pub(super) type ManaSet = u128;

const TYPES: usize = 6;

pub(super) fn mana_set(sort: usize, types: ManaTypes) -> ManaSet {
    ManaSet::from(types.bits()) << (TYPES * sort)
}

pub(super) fn types_in(set: ManaSet, sort: usize) -> ManaTypes {
    ManaTypes::from_bits_truncate((set >> (TYPES * sort)) as u8)
}

/// What one mana of a cost has to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Want {
    Generic,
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
}

#[derive(PartialEq)]
pub(super) struct Sort<'a> {
    pays_the_cost: bool,
    funds: Funds<'a>,
    is_snow: bool,
    is_nongeneric: bool,
    is_stand_in: bool,
}

/// The mana abilities whose fees a sort may pay.
#[derive(PartialEq)]
enum Funds<'a> {
    All,
    Some(&'a Restriction),
    None,
}

impl Sort<'_> {
    pub(super) fn is_useless(&self) -> bool {
        !self.pays_the_cost && self.funds == Funds::None
    }

    fn types_for(&self, want: Want) -> ManaTypes {
        match want {
            Want::Generic if !self.is_nongeneric => ManaTypes::all(),
            Want::Snow if self.is_snow => ManaTypes::all(),
            Want::Typed(types) if self.is_stand_in => types & ManaTypes::COLORS,
            Want::Typed(types) => types,
            Want::Generic | Want::Snow => ManaTypes::empty(),
        }
    }
}

/// The sorts that one question tells apart.
pub(super) struct Sorts<'a> {
    question: &'a Question<'a>,
    list: Vec<Sort<'a>>,
    has_fees: bool,
    needs_snow: bool,
}

impl<'a> Sorts<'a> {
    pub(super) fn new(question: &'a Question<'a>) -> Self {
        let abilities = question.board.iter().flat_map(|entry| &entry.source.abilities);
        let fees = abilities.flat_map(|ability| &ability.fee);
        let has_fees = fees.clone().next().is_some();
        let needs_snow = fees.chain(question.cost).any(|symbol| symbol.kind() == SymbolKind::Snow);
        Self { question, list: Vec::new(), has_fees, needs_snow }
    }

    pub(super) fn describe(&self, source: &Source, ability: &'a Ability) -> Sort<'a> {
        let Ability { restriction, is_stand_in, .. } = ability;
        let funds = match restriction.uses() {
            _ if *is_stand_in || !self.has_fees => Funds::None,
            None => Funds::All,
            Some(uses) if uses.iter().any(|(purpose, _)| *purpose == Purpose::Ability) => {
                Funds::Some(restriction)
            }
            Some(_) => Funds::None,
        };
        let sort = Sort {
            pays_the_cost: restriction.allows(self.question.purpose, self.question.tags),
            funds,
            is_snow: source.is_snow && self.needs_snow && !is_stand_in,
            is_nongeneric: restriction.is_nongeneric(),
            is_stand_in: *is_stand_in,
        };
        if sort.is_useless() { Sort { is_snow: false, is_nongeneric: false, ..sort } } else { sort }
    }

    /// The sort's number, unless a [`ManaSet`] has no room for it. Version 1 then found no payment.
    pub(super) fn number(&mut self, sort: Sort<'a>) -> Option<usize> {
        let number = self.list.iter().position(|known| *known == sort).unwrap_or(self.list.len());
        if number == self.list.len() {
            self.list.push(sort);
        }
        (number < ManaSet::BITS as usize / TYPES).then_some(number)
    }

    fn need(&self, want: Want, may_pay: impl Fn(&Sort<'a>) -> bool) -> ManaSet {
        let able = self.list.iter().enumerate().filter(|(_, sort)| may_pay(sort));
        able.fold(0, |need, (number, sort)| need | mana_set(number, sort.types_for(want)))
    }

    /// What pays a symbol in the fee of a source with these tags.
    pub(super) fn funding(&self, symbol: Symbol, tags: &Tags) -> ManaSet {
        self.need(Want::of(symbol), |sort| match sort.funds {
            Funds::All => true,
            Funds::Some(restriction) => restriction.allows(Purpose::Ability, tags),
            Funds::None => false,
        })
    }

    /// What pays a part of the cost.
    pub(super) fn paying(&self, want: Want) -> ManaSet {
        self.need(want, |sort| sort.pays_the_cost)
    }
}
