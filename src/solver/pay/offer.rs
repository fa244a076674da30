//! What one copy of a source offers the planner. It is worked out once, as a part of the source's profile.

use super::bill::{MOST_MANA, Needs};
use super::price::Price;
use crate::solver::source::ability::{self, Bundle};
use crate::{Ability, ManaTypes};
use alloc::vec::Vec;

/// A set of one source's modes, with a bit for each.
pub(super) type Modes = u32;

/// One option of one ability.
#[derive(Debug)]
pub(super) struct Mode {
    /// Its price on a source that is neither ranked nor snow.
    pub(super) price: Price,
    /// The mana that it adds, less its fee.
    pub(super) net: i32,
    pub(super) fee: u32,
    pub(super) ability: u8,
    pub(super) output: Bundle,
    is_stand_in: bool,
    is_nongeneric: bool,
}

/// The modes whose mana may pay for the spell, and those whose mana may pay fees.
#[derive(Clone, Copy, Debug)]
pub(super) struct Permits {
    pub(super) spell: Modes,
    pub(super) fees: Modes,
}

/// One ability that makes a mana, and what that mana then pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Way {
    pub(super) for_spell: Needs,
    pub(super) for_fees: Needs,
    /// Empty for a stand-in.
    pub(super) types: ManaTypes,
    pub(super) ability: u8,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offer {
    /// The first use for one mana, which the greedy pass can take. A second way has the same price, as on
    /// `C; any only creature`.
    pub(super) single: Option<(Price, [Way; 2])>,
    /// The other modes, among which a plan chooses.
    pub(super) others: Modes,
    /// Those of them that make several mana, and take no mana, no life and not the source.
    pub(super) free: Modes,
}

#[derive(Debug)]
pub(in crate::solver) struct Offers {
    pub(super) modes: Vec<Mode>,
    /// The offer for any question, unless a restriction makes it depend on that.
    pub(super) always: Option<Offer>,
}

impl Permits {
    pub(super) const ALL: Self = Self { spell: Modes::MAX, fees: Modes::MAX };
}

impl Offers {
    /// `None` for a source that is left to the search.
    pub(in crate::solver) fn new(abilities: &[Ability], usefulness: u8) -> Option<Self> {
        let mut modes = Vec::new();
        for (index, ability) in (0..).zip(abilities) {
            for option in &ability.options {
                modes.push(Mode::new(index, ability, option, usefulness).filter(|_| modes.len() < Modes::BITS as usize)?);
            }
        }
        let mut offers = Self { modes, always: None };
        let is_free = abilities.iter().all(|ability| ability.restriction.uses.is_none());
        offers.always = is_free.then(|| offers.under(Permits::ALL));
        Some(offers)
    }

    pub(super) fn under(&self, permits: Permits) -> Offer {
        let mut offer = Offer::default();
        for (index, mode) in self.modes.iter().enumerate() {
            if (permits.spell | permits.fees) >> index & 1 == 0 {
                continue;
            }
            let way = (mode.net == 1 && mode.fee == 0).then(|| self.way(index, mode.output[0].types, permits));
            match (way, &mut offer.single) {
                (Some(way), None) => offer.single = Some((mode.price, [way, Way::default()])),
                (Some(way), Some((price, [_, second]))) if *price == mode.price && *second == Way::default() => *second = way,
                _ => {
                    let is_free = mode.net > 1 && mode.fee == 0 && mode.price < Price::CONSUMED;
                    offer.others |= 1 << index;
                    offer.free |= Modes::from(is_free) << index & permits.spell;
                }
            }
        }
        offer
    }

    /// What a mana of these types pays, when this mode has made it.
    #[inline]
    pub(super) fn way(&self, mode: usize, types: ManaTypes, permits: Permits) -> Way {
        let Mode { ability, is_stand_in, is_nongeneric, .. } = self.modes[mode];
        let is_permitted = |modes: Modes| modes >> mode & 1 != 0;
        let colors = if is_stand_in { types & ManaTypes::COLORS } else { types };
        let way = Way::new(colors, !is_nongeneric, is_permitted(permits.spell), is_permitted(permits.fees) && !is_stand_in);
        Way { ability, types: if is_stand_in { ManaTypes::empty() } else { types }, ..way }
    }
}

impl Mode {
    fn new(index: u8, ability: &Ability, option: &Bundle, usefulness: u8) -> Option<Self> {
        let (made, fee) = (ability::size(option), ability.fee_size());
        if made.max(fee.into()) > MOST_MANA as u64 || ability.life > Price::MOST_LIFE || ability.covers && fee > 0 {
            return None;
        }
        let net = made as i32 - fee as i32;
        let gain = if net > 0 { Price::MANA * net as u32 } else { Price::EVEN_TRADE };
        // Where a plain ability does as well, a converter is not run.
        let trouble = Price::USEFULNESS * (fee > 0).into();
        let payment = Price::LIFE * ability.life + Price::CONSUMED * ability.consumes.into();
        Some(Self {
            price: payment + gain + Price::of_usefulness(usefulness) + trouble,
            net,
            fee,
            ability: index,
            output: option.clone(),
            is_stand_in: ability.covers,
            is_nongeneric: ability.restriction.nongeneric,
        })
    }
}

impl Way {
    #[inline]
    pub(super) fn new(types: ManaTypes, pays_generic: bool, pays_spell: bool, pays_fees: bool) -> Self {
        let only_if = |holds: bool, needs| if holds { needs } else { Needs::empty() };
        let needs = Needs::typed(types) | only_if(pays_generic, Needs::GENERIC);
        Self { for_spell: only_if(pays_spell, needs), for_fees: only_if(pays_fees, needs), types, ability: 0 }
    }

    /// The same from a snow source. A stand-in is no mana, so it is not snow either.
    #[inline]
    pub(super) fn with_snow(self, snow: bool) -> Self {
        let add = |needs: Needs| if needs.is_empty() { needs } else { needs | Needs::SNOW };
        if snow && !self.types.is_empty() {
            Self { for_spell: add(self.for_spell), for_fees: add(self.for_fees), ..self }
        } else {
            self
        }
    }
}
