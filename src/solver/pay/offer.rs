//! What one copy of a source offers the planner. It is worked out once, as a part of the source's profile.

use super::bill::{MOST_MANA, Needs};
use super::price::Price;
use crate::solver::source::bundle::{self, Bundle};
use crate::solver::source::profile::Definition;
use crate::{Ability, ManaTable, ManaTypes, Restriction, Spell};
use alloc::{boxed::Box, vec::Vec};

/// Some interchangeable mana, each at the same price.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lot {
    pub(super) price: Price,
    /// The second way is for a source with two abilities of one price, such as `C; any only creature`.
    pub(super) ways: [Way; 2],
    pub(super) holder: Holder,
    pub(super) amount: u8,
    pub(super) snow: bool,
}

/// Where a lot's mana is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    /// In the copies of this entry.
    Entry(u8),
    /// In the output of the plan's step with this index.
    Output(u8),
    /// In this part of the pool.
    Pool(u8),
    /// It is not mana, but life for a Phyrexian symbol.
    Life,
}

/// One ability that makes a mana, and what that mana then pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Way {
    pub(super) for_spell: Needs,
    pub(super) for_fees: Needs,
    /// Empty for a stand-in.
    pub(super) types: ManaTypes,
    pub(super) ability: u8,
}

/// What some mana may be spent on in one question.
#[derive(Clone, Copy)]
pub(super) struct Permits {
    pub(super) spell: bool,
    pub(super) fees: bool,
}

/// One option of one ability.
#[derive(Debug)]
pub(super) struct Mode {
    /// Its price on a source that is neither ranked nor snow.
    pub(super) price: Price,
    /// The mana that it adds, less its fee.
    pub(super) net: i32,
    /// Each mana of its fee.
    pub(super) fee: Vec<Needs>,
    pub(super) output: Vec<Lot>,
}

#[derive(Debug, Default)]
pub(super) struct Offer {
    /// The cheapest use for one mana, which the greedy pass can take.
    pub(super) single: Option<Lot>,
    /// The other uses, among which a plan chooses. The cheapest is first.
    pub(super) modes: Vec<Mode>,
    /// One of those that makes several mana, and takes nothing else from the player.
    pub(super) free_mode: Option<u8>,
    /// What a plan that takes none of the modes goes without, by colors alone.
    pub(super) forgone: Option<Box<ManaTable>>,
}

#[derive(Debug)]
pub(in crate::solver) struct Offers {
    /// The restriction of some of the abilities, and the offer for each of its permits.
    pub(super) restricted: Option<(Restriction, [[Offer; 2]; 2])>,
    pub(super) unrestricted: Offer,
}

impl Permits {
    const ALL: Self = Self { spell: true, fees: true };
}

impl Offers {
    /// `None` for a source that is left to the search: a very large one, or one with two different restrictions.
    pub(in crate::solver) fn new(definition: &Definition, usefulness: u8) -> Option<Self> {
        let abilities = &definition.abilities;
        let missed = Price::of_usefulness(usefulness) + Price::UTILITY * definition.is_utility.into();
        let is_small = |ability: &Ability| {
            let mana = ability.options.iter().map(|option| bundle::size(option));
            mana.fold(ability.fee_size().into(), u64::max) <= MOST_MANA as u64
                && ability.loss() <= Price::MOST_LIFE
        };
        let modes: usize = abilities.iter().map(|ability| ability.options.len()).sum();
        let mut restrictions = abilities.iter().map(Ability::restriction).filter(|it| it.uses.is_some());
        let restriction = restrictions.next();
        let is_alike = restrictions.all(|other| restriction.is_some_and(|first| first.uses == other.uses));
        if modes > 32 || !is_alike || !abilities.iter().all(is_small) {
            return None;
        }
        let offer = |spell, fees| Offer::new(abilities, missed, Permits { spell, fees });
        let by_permits = || [false, true].map(|spell| [false, true].map(|fees| offer(spell, fees)));
        let restricted = restriction.map(|restriction| (restriction.clone(), by_permits()));
        let unrestricted = if restricted.is_some() { Offer::default() } else { offer(true, true) };
        Some(Self { restricted, unrestricted })
    }

    /// The offer for a spell, unless restricted mana may pay for it.
    #[inline(always)]
    pub(super) fn free(&self, spell: &Spell<'_>) -> Option<&Offer> {
        let Some((restriction, offers)) = &self.restricted else { return Some(&self.unrestricted) };
        (!restriction.allows(spell.purpose, spell.tags)).then_some(&offers[0][0])
    }
}

impl Offer {
    #[inline]
    pub(super) fn free_mode(&self) -> Option<&Mode> {
        self.modes.get(usize::from(self.free_mode?))
    }

    /// `missed` is what any use of the source adds to a price.
    fn new(abilities: &[Ability], missed: Price, if_restricted: Permits) -> Self {
        let mut modes = Vec::new();
        for (index, ability) in (0..).zip(abilities).filter(|(_, ability)| ability.is_self_contained()) {
            let mut permits = if ability.restriction.uses.is_some() { if_restricted } else { Permits::ALL };
            permits.fees &= !ability.covers;
            let options = ability.options.iter().filter(|option| !option.is_empty());
            if permits.spell || permits.fees {
                modes.extend(options.map(|option| Mode::new(index, ability, option, missed, permits)));
            }
        }
        modes.sort_by_key(|mode| mode.price);
        let mut offer = Self::default();
        for mode in modes {
            let is_single = mode.net == 1 && mode.fee.is_empty();
            match &mut offer.single {
                None if is_single => offer.single = Some(Lot { price: mode.price, ..mode.output[0] }),
                Some(Lot { price, ways: [_, second], .. })
                    if is_single && *price == mode.price && *second == Way::default() =>
                {
                    *second = mode.output[0].ways[0];
                }
                _ => offer.modes.push(mode),
            }
        }
        let single = offer.single.map_or(ManaTable::ZERO, |lot| {
            let [first, second] = lot.ways.map(|way| abilities[usize::from(way.ability)].ceiling());
            first.max(&second)
        });
        let of_modes =
            offer.modes.iter().map(|mode| abilities[usize::from(mode.output[0].ways[0].ability)].ceiling());
        let most = of_modes.reduce(|most, ceiling| most.max(&ceiling));
        offer.forgone = most.map(|most| Box::new(most.minus(&single).with(ManaTypes::all(), 0)));
        let is_free = |mode: &Mode| {
            mode.net > 1 && mode.fee.is_empty() && mode.price.exact() == Price::MANA * mode.net as u32
        };
        let pays_spell = |mode: &Mode| mode.output[0].ways[0].for_spell.contains(Needs::GENERIC);
        offer.free_mode =
            offer.modes.iter().position(|mode| is_free(mode) && pays_spell(mode)).map(|at| at as u8);
        offer
    }
}

impl Mode {
    fn new(index: u8, ability: &Ability, option: &Bundle, missed: Price, permits: Permits) -> Self {
        let each_mana = |&symbol| core::iter::repeat_n(Needs::of(symbol), symbol.number().max(1) as usize);
        let fee: Vec<_> = ability.fee.iter().flat_map(each_mana).collect();
        let net = bundle::size(option) as i32 - fee.len() as i32;
        let gain = if net > 0 { Price::MANA * net as u32 } else { Price::EVEN_TRADE };
        // Where a plain ability does as well, a converter is not run.
        let missed = missed + Price::USEFULNESS * (!fee.is_empty()).into();
        let payment = Price::LIFE * ability.loss() + Price::CONSUMED * ability.consumes.into();
        let output = option.iter().map(|units| {
            let way = Way::new(units.types, ability.covers, &ability.restriction, permits);
            // Where some mana has to float, it is the unrestricted mana of a source.
            let price = Price::USEFULNESS * if ability.restriction.is_free() { 3 } else { 1 };
            Lot::new(price, Way { ability: index, ..way }, Holder::Output(0), units.amount)
        });
        Self { price: payment + gain + missed, net, fee, output: output.collect() }
    }
}

impl Lot {
    #[inline]
    pub(super) fn new(price: Price, way: Way, holder: Holder, amount: u32) -> Self {
        Self { price, ways: [way, Way::default()], holder, amount: amount.min(255) as u8, snow: false }
    }
}

impl Way {
    /// Any mana counts as snow here. Its lot says whether it is.
    #[inline]
    pub(super) fn new(
        types: ManaTypes,
        is_stand_in: bool,
        restriction: &Restriction,
        permits: Permits,
    ) -> Self {
        let mut needs = Needs::typed(if is_stand_in { types & ManaTypes::COLORS } else { types });
        needs.set(Needs::GENERIC, !restriction.nongeneric);
        needs.set(Needs::SNOW, !is_stand_in);
        let only_if = |holds: bool| if holds { needs } else { Needs::empty() };
        let types = if is_stand_in { ManaTypes::empty() } else { types };
        Self { for_spell: only_if(permits.spell), for_fees: only_if(permits.fees), types, ability: 0 }
    }
}
