//! What a board and a pool offer toward one spell: lots of mana that is taken one at a time, and the choices that
//! a plan makes.

use super::Unplanned;
use super::offer::{Mode, Modes, Offers, Permits, Way};
use super::price::{Price, Ranks};
use crate::solver::source::intern::COMMON_SINGLES;
use crate::solver::source::profile::Profile;
use crate::solver::spell::PHYREXIAN_LIFE;
use crate::{Board, Payer, Purpose, Restriction, Spell, SymbolKind};
use arrayvec::ArrayVec;

pub(super) const MOST_LOTS: usize = 32;
pub(super) const MOST_CHOICES: usize = 24;
const MOST_ENTRIES: usize = 255;

/// Some interchangeable mana, each at the same price.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lot {
    pub(super) price: Price,
    pub(super) ways: [Way; 2],
    pub(super) holder: Holder,
    pub(super) amount: u8,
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

/// One copy of a source, of whose modes a plan takes at most one.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    /// What its rank and its snow add to a mode's price.
    pub(super) surcharge: Price,
    pub(super) profile: &'a Profile,
    pub(super) offers: &'a Offers,
    pub(super) permits: Permits,
    pub(super) modes: Modes,
    /// See [`Offer::free`](super::offer::Offer::free).
    pub(super) free: Modes,
    pub(super) entry: u8,
    pub(super) snow: bool,
    /// Whether the copy is also a part of a lot.
    pub(super) has_lot: bool,
}

impl<'a> Choice<'a> {
    #[inline]
    pub(super) fn mode(&self, index: impl Into<usize>) -> &'a Mode {
        &self.offers.modes[index.into()]
    }
}

/// The entries of a board in linked lists: one for each common single, one for all other sources, and one for
/// those that are tapped.
pub(super) struct Shelves {
    /// By list: its first entry, and its untapped copies.
    pub(super) first: [u8; 64],
    pub(super) amounts: [u8; 64],
    /// By entry: the next of its list.
    pub(super) next: [u8; MOST_ENTRIES + 1],
    /// The lists that have a copy, and those that have two or more.
    pub(super) stocked: u64,
    pub(super) twins: u64,
}

const OTHERS: usize = COMMON_SINGLES;
const TAPPED: usize = COMMON_SINGLES + 1;

pub(super) struct Stock<'a> {
    pub(super) payer: &'a Payer<'a>,
    pub(super) singles: Shelves,
    /// The other lots, the dearest first. Each pass adds those of its plan and of the pool, which cost nothing.
    pub(super) lots: ArrayVec<Lot, MOST_LOTS>,
    pub(super) choices: ArrayVec<Choice<'a>, MOST_CHOICES>,
}

impl<'a> Stock<'a> {
    /// An empty stock. It is large, so it is filled in place.
    #[inline(always)]
    pub(super) fn new(payer: &'a Payer<'a>) -> Self {
        let singles = Shelves { first: [0; 64], amounts: [0; 64], next: [0; MOST_ENTRIES + 1], stocked: 0, twins: 0 };
        Self { payer, singles, lots: ArrayVec::new(), choices: ArrayVec::new() }
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, spell: &Spell<'_>, ranks: &[i32]) -> Result<(), Unplanned> {
        let entries = &self.payer.board.entries[..];
        if entries.len() > MOST_ENTRIES {
            return Err(Unplanned);
        }
        let ranks = Ranks::new(ranks, entries);
        let shelves = &mut self.singles;
        let mut others = 0;
        for (index, entry) in entries.iter().enumerate().rev() {
            let list = if ranks.is_lowest(index) { usize::from(entry.kind()).min(OTHERS) } else { OTHERS };
            let list = if entry.untapped == 0 { TAPPED } else { list };
            shelves.next[index] = core::mem::replace(&mut shelves.first[list], index as u8);
            shelves.amounts[list] = shelves.amounts[list].saturating_add(entry.untapped);
            shelves.stocked |= 1 << list;
            shelves.twins |= u64::from(shelves.amounts[list] > 1) << list;
            others += u8::from(list == OTHERS);
        }
        if others > 0 {
            self.add_sources(others, spell, &ranks)?;
        }
        if spell.cost.has(SymbolKind::Phyrexian) {
            let price = Price::LIFE * PHYREXIAN_LIFE;
            self.add_lot(Lot { price, ways: [Way::default(); 2], holder: Holder::Life, amount: u8::MAX })?;
        }
        Ok(())
    }

    /// Each source's first use for one mana becomes a lot, and each copy gets a choice among the others.
    #[inline(never)]
    fn add_sources(&mut self, count: u8, spell: &Spell<'_>, ranks: &Ranks<'_>) -> Result<(), Unplanned> {
        let board = self.payer.board;
        let mut index = self.singles.first[OTHERS];
        for _ in 0..count {
            let entry = board.entries[usize::from(index)];
            let profile = board.profile(entry);
            let offers = profile.offers.as_ref().ok_or(Unplanned)?;
            let (restricted, mut permits) = (core::cell::OnceCell::new(), Permits::ALL);
            let offer = match &offers.always {
                Some(offer) => offer,
                None => {
                    permits = self.permits(profile, offers, spell)?;
                    restricted.get_or_init(|| offers.under(permits))
                }
            };
            let snow = entry.is_snow();
            // Of equally useful sources, a snow one is kept.
            let surcharge = ranks.price(index.into()).ok_or(Unplanned)? + Price::USEFULNESS * snow.into();
            if let Some((price, [first, second])) = offer.single {
                let ways = [first.with_snow(snow), second.with_snow(snow)];
                let holder = Holder::Entry(index);
                self.add_lot(Lot { price: price + surcharge, ways, holder, amount: entry.untapped })?;
            }
            for _ in 0..if offer.others == 0 { 0 } else { entry.untapped } {
                let (modes, free, has_lot) = (offer.others, offer.free, offer.single.is_some());
                let choice = Choice { surcharge, profile, offers, permits, modes, free, entry: index, snow, has_lot };
                self.choices.try_push(choice).map_err(|_| Unplanned)?;
            }
            index = self.singles.next[usize::from(index)];
        }
        Ok(())
    }

    /// Keeps the lots in the order of their prices. Of equals, the earlier one counts as cheaper.
    #[inline(always)]
    fn add_lot(&mut self, lot: Lot) -> Result<(), Unplanned> {
        self.lots.try_push(lot).map_err(|_| Unplanned)?;
        let mut place = self.lots.len() - 1;
        while place > 0 && self.lots[place - 1].price <= lot.price {
            self.lots[place] = self.lots[place - 1];
            place -= 1;
            self.lots[place] = lot;
        }
        Ok(())
    }

    fn permits(&self, profile: &Profile, offers: &Offers, spell: &Spell<'_>) -> Result<Permits, Unplanned> {
        let mut permits = Permits { spell: 0, fees: 0 };
        for (index, mode) in offers.modes.iter().enumerate() {
            let restriction = &profile.abilities[usize::from(mode.ability)].restriction;
            permits.spell |= Modes::from(restriction.allows(spell.purpose, spell.tags)) << index;
            permits.fees |= Modes::from(pays_fees(restriction, self.payer.board)?) << index;
        }
        Ok(permits)
    }

    /// Adds the mana that one step of a plan makes.
    #[inline(always)]
    pub(super) fn add_output(&mut self, step: usize, choice: usize, mode: usize) -> Result<(), Unplanned> {
        let choice = &self.choices[choice];
        for units in &choice.mode(mode).output {
            let way = choice.offers.way(mode, units.types, choice.permits).with_snow(choice.snow);
            let holder = Holder::Output(step as u8);
            let lot = Lot { price: Price::ZERO, ways: [way, Way::default()], holder, amount: units.amount as u8 };
            self.lots.try_push(lot).map_err(|_| Unplanned)?;
        }
        Ok(())
    }

    /// Adds the pool, so that it is spent before what sources make. Restricted mana is spent before all else.
    #[inline(never)]
    pub(super) fn add_pool(&mut self, spell: &Spell<'_>) -> Result<(), Unplanned> {
        for (index, part) in self.payer.pool.parts.iter().enumerate().rev() {
            let restriction = &part.restriction;
            let pays_spell = restriction.allows(spell.purpose, spell.tags);
            let pays_fees = pays_fees(restriction, self.payer.board)?;
            let way = Way::new(part.mana.kind.into(), !restriction.nongeneric, pays_spell, pays_fees);
            let holder = Holder::Pool(index.try_into().map_err(|_| Unplanned)?);
            let ways = [way.with_snow(part.mana.snow), Way::default()];
            let lot = Lot { price: Price::ZERO, ways, holder, amount: part.amount.min(255) as u8 };
            self.lots.try_push(lot).map_err(|_| Unplanned)?;
        }
        Ok(())
    }
}

/// Whether mana pays the fees of the board's converters. The planner cannot have it pay only some.
#[inline]
fn pays_fees(restriction: &Restriction, board: &Board) -> Result<bool, Unplanned> {
    if !restriction.names_abilities() {
        return Ok(restriction.uses.is_none());
    }
    let mut answers = (board.entries.iter().filter(|entry| entry.has_upgrades()))
        .map(|&entry| board.profile(entry))
        .filter(|profile| profile.abilities.iter().any(|ability| !ability.fee.is_empty()))
        .map(|converter| restriction.allows(Purpose::Ability, &converter.tags));
    let first = answers.next().unwrap_or(false);
    if answers.all(|answer| answer == first) { Ok(first) } else { Err(Unplanned) }
}
