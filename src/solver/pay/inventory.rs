//! All the lots of one question: the common singles, and the others in the order of their prices.

use super::Unplanned;
use super::bill::Needs;
use super::greedy::{Lots, Stocked};
use super::offer::{Lot, Way};
use super::price::Price;
use super::singles::{self, SINGLES, Singles};
use crate::solver::source::intern::COMMON_SINGLES;
use arrayvec::ArrayVec;

const MOST_OTHERS: usize = Lots::BITS as usize - COMMON_SINGLES;

/// The bit for the lot at this place among the others, and the other way around.
#[inline]
pub(super) fn flip(place: usize) -> usize {
    63 - place
}

/// Puts a lot in its place among the others. Of equal prices, the earlier one counts as cheaper.
#[inline(always)]
pub(super) fn insert(others: &mut ArrayVec<Lot, MOST_OTHERS>, lot: Lot) -> Result<(), Unplanned> {
    others.try_push(lot).map_err(|_| Unplanned)?;
    let mut place = others.len() - 1;
    while place > 0 && others[place - 1].price <= lot.price {
        others[place] = others[place - 1];
        place -= 1;
        others[place] = lot;
    }
    Ok(())
}

/// In this order of fields, a new one is built in place.
#[repr(C)]
pub(super) struct Inventory<'a, 'b> {
    pub(super) singles: &'a mut Singles<'b>,
    /// By place, the unspent mana of the others, and those that have any.
    amounts: [u8; MOST_OTHERS],
    stocked: Lots,
    /// By kind of need, the others that pay it for the spell, in the high half of their set.
    paying_spell: [u32; 8],
    /// The dearest first, so that the cheapest has the lowest bit.
    pub(super) others: ArrayVec<Lot, MOST_OTHERS>,
}

impl<'a, 'b> Inventory<'a, 'b> {
    #[inline(always)]
    pub(super) fn new(singles: &'a mut Singles<'b>) -> Self {
        Self { singles, amounts: [0; MOST_OTHERS], stocked: 0, paying_spell: [0; 8], others: ArrayVec::new() }
    }

    /// Fills the others. Call it after the last is added.
    #[inline(always)]
    pub(super) fn fill(&mut self) {
        /// For each set of four kinds of need: a full word for each kind that is in it.
        static KINDS: [[u32; 4]; 16] = {
            let mut kinds = [[0; 4]; 16];
            let mut cell = 0;
            while cell < 64 {
                kinds[cell / 4][cell % 4] = ((cell / 4) >> (cell % 4) & 1) as u32 * u32::MAX;
                cell += 1;
            }
            kinds
        };
        let mut paying = [[0; 4]; 2];
        for (place, lot) in self.others.iter().enumerate() {
            self.amounts[place % MOST_OTHERS] = lot.amount;
            let pays = usize::from((lot.ways[0].for_spell | lot.ways[1].for_spell).bits());
            let bit = 1 << (flip(place) - COMMON_SINGLES);
            for (paying, kinds) in paying.iter_mut().zip([&KINDS[pays % 16], &KINDS[pays / 16]]) {
                *paying = core::array::from_fn(|kind| paying[kind] | kinds[kind] & bit);
            }
        }
        self.paying_spell = bytemuck::cast(paying);
        self.stocked = !(Lots::MAX >> self.others.len());
    }

    /// The others that are such.
    #[inline(always)]
    pub(super) fn such_that(&self, is_such: impl Fn(&Lot) -> bool) -> Lots {
        self.others.iter().rev().fold(0, |lots, lot| lots >> 1 | Lots::from(is_such(lot)) << 63)
    }

    /// The lots that pay any need, where `pays` says what a way does.
    #[inline]
    pub(super) fn paying(&self, needs: Needs, pays: impl Fn(Way) -> Needs) -> Lots {
        let fits = |lot: &Lot| needs.intersects(pays(lot.ways[0]) | pays(lot.ways[1]));
        self.singles.paying_spell(needs)
            | self.such_that(|lot| fits(lot) & (lot.snow | (needs != Needs::SNOW)))
    }

    /// The price of one mana of a lot.
    #[inline(always)]
    pub(super) fn price(&self, lot: usize) -> Price {
        if lot < COMMON_SINGLES { singles::price(lot) } else { self.others[flip(lot)].price }
    }

    #[inline(always)]
    pub(super) fn take_other(&mut self, lot: usize) {
        let amount = &mut self.amounts[flip(lot) % MOST_OTHERS];
        *amount -= 1;
        self.stocked ^= Lots::from(*amount == 0) << lot;
    }
}

impl Stocked for Inventory<'_, '_> {
    #[inline(always)]
    fn stocked(&self) -> Lots {
        self.singles.stocked() | self.stocked
    }

    #[inline(always)]
    fn paying_spell(&self, needs: Needs) -> Lots {
        debug_assert!(matches!(needs.bits().count_ones(), 1 | 2), "no symbol has three types");
        let kinds = [needs.bits().trailing_zeros(), (needs.bits() | 1).ilog2()];
        let [first, last] = kinds.map(|kind| self.paying_spell[kind as usize % 8]);
        self.singles.paying_spell(needs) | Lots::from(first | last) << COMMON_SINGLES
    }

    #[inline(always)]
    fn take_cheapest(&mut self, lots: Lots) -> usize {
        let (singles, others) = (lots & SINGLES, lots & !SINGLES);
        let other = others.trailing_zeros() as usize;
        if others != 0
            && (singles == 0 || self.price(other) < singles::price(singles.trailing_zeros() as usize))
        {
            self.take_other(other);
            other
        } else {
            self.singles.take_cheapest(singles)
        }
    }
}
