//! What a board and a pool offer toward one spell: lots of mana that is taken one at a time, and the choices that
//! a plan makes.

use super::Unplanned;
use super::inventory;
use super::offer::{Holder, Lot, Offer, Permits, Way};
use super::others::Other;
use super::pass::Pass;
use super::price::{Price, Ranks};
use crate::solver::life::LIFE_FOR_MANA;
use crate::solver::source::pool::Traits;
use crate::{Limit, Purpose, Restriction, SymbolKind};

pub(super) const MOST_CHOICES: usize = 24;

/// One copy of a source, of whose modes a plan takes at most one.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    /// What its rank and its snow add to a price.
    pub(super) surcharge: Price,
    pub(super) offer: &'a Offer,
    pub(super) entry: u8,
    pub(super) snow: bool,
}

impl Choice<'_> {
    #[inline]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        core::ptr::eq(self.offer, other.offer) && self.surcharge == other.surcharge
    }
}

impl<'a> Pass<'a, '_> {
    /// Adds the sources that are not common singles. Each one's use for one mana becomes a lot, and each copy gets
    /// a choice among its other modes.
    #[inline(always)]
    pub(super) fn add_sources(
        &mut self,
        others: &[Other<'a>],
        ranks: Option<&Ranks<'_>>,
    ) -> Result<(), Unplanned> {
        for &Other { index, profile, .. } in others {
            let entry = self.lots.singles.entries[usize::from(index)];
            let offers = profile.offers.as_ref().ok_or(Unplanned)?;
            let offer = match &offers.restricted {
                None => &offers.unrestricted,
                Some((restriction, offers)) => {
                    let permits = self.permits(restriction)?;
                    &offers[usize::from(permits.spell)][usize::from(permits.fees)]
                }
            };
            let snow = entry.is_snow();
            // Of equally useful sources, a snow one is kept.
            let mut surcharge = Price::USEFULNESS * snow.into();
            if let Some(ranks) = ranks {
                surcharge = surcharge + ranks.price(index.into())?;
            }
            if let Some(lot) = offer.single {
                let (price, holder) = (lot.price + surcharge, Holder::Entry(index));
                inventory::insert(
                    &mut self.lots.others,
                    Lot { price, holder, amount: entry.untapped, snow, ..lot },
                )?;
            }
            for _ in 0..if offer.modes.is_empty() { 0 } else { entry.untapped } {
                self.choices
                    .try_push(Choice { surcharge, offer, entry: index, snow })
                    .map_err(|_| Unplanned)?;
            }
        }
        if self.bill.spell.cost.has(SymbolKind::Phyrexian) {
            let life = Lot::new(Price::LIFE * LIFE_FOR_MANA, Way::default(), Holder::Life, u32::MAX);
            inventory::insert(&mut self.lots.others, life)?;
        }
        self.own_lots = self.lots.others.len();
        Ok(())
    }

    /// Adds the pool, so that it is spent before what sources make. Restricted mana is spent before all else.
    #[inline(never)]
    pub(super) fn add_pool(&mut self) -> Result<(), Unplanned> {
        for mana in self.payer.pool.spending_order() {
            let Traits { snow, restriction, .. } = self.payer.pool.traits(mana);
            let way = Way::new(mana.kind.into(), false, restriction, self.permits(restriction)?);
            let price = Price::USEFULNESS * if restriction.is_free() { 2 } else { 0 };
            let holder = Holder::Pool(mana.part.try_into().map_err(|_| Unplanned)?);
            inventory::insert(
                &mut self.lots.others,
                Lot { snow, ..Lot::new(price, way, holder, mana.amount) },
            )?;
        }
        Ok(())
    }

    /// The planner cannot have mana pay the fees of only some of the board's converters.
    fn permits(&self, restriction: &Restriction) -> Result<Permits, Unplanned> {
        Limit::Tags.check(self.bill.spell.tags.len()).map_err(|_| Unplanned)?;
        let spell = restriction.allows(self.bill.spell.purpose, self.bill.spell.tags);
        if !restriction.names_abilities() {
            return Ok(Permits { spell, fees: restriction.uses.is_none() });
        }
        let converters = self.payer.board.upgradable().filter(|(profile, _)| profile.has_fees());
        let mut answers =
            converters.map(|(converter, _)| restriction.allows(Purpose::Ability, &converter.tags));
        let fees = answers.next().unwrap_or(false);
        if answers.all(|answer| answer == fees) { Ok(Permits { spell, fees }) } else { Err(Unplanned) }
    }
}
