//! The greedy pass: each mana that is needed takes the cheapest lot that pays it.
//!
//! Where a need finds no lot, or only a dearer one than is left, earlier needs may hand their mana on and take
//! other lots. That makes the pass exact: no other choice of lots has a lower price.

use super::bill::{Bill, MOST_MANA, Needs};
use super::payment::Payee;
use super::singles::SINGLES;
use crate::{ManaType, ManaTypes};
use arrayvec::ArrayVec;

/// A set of lots. The low half has a bit for each common single, and the high half for each other lot. In either
/// half, a lower bit is cheaper.
pub(super) type Lots = u64;

/// The lots that a pass takes from.
pub(super) trait Stocked {
    /// Those that have any mana left.
    fn stocked(&self) -> Lots;
    /// Those that pay such a need of the spell, unless it is for snow.
    fn paying_spell(&self, needs: Needs) -> Lots;
    /// Takes one mana from the cheapest of these, which all have some, and returns that lot.
    fn take_cheapest(&mut self, lots: Lots) -> usize;
}

/// One mana that is needed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Need {
    accepts: Lots,
    pub(super) payee: Payee,
    pub(super) needs: Needs,
    /// The bit of the lot that pays it.
    pub(super) lot: u8,
}

impl Need {
    /// The type that a mana of any of these types takes for it.
    #[inline(always)]
    pub(super) fn type_among(&self, types: ManaTypes) -> ManaType {
        let asked = types & self.needs.types();
        if asked.is_empty() { types } else { asked }.first()
    }
}

pub(super) struct Greedy {
    pub(super) paid: ArrayVec<Need, MOST_MANA>,
    /// The lots that the needs so far have taken from, and those that any of them accepts.
    pub(super) used: Lots,
    accepted: Lots,
}

impl Greedy {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { paid: ArrayVec::new(), used: 0, accepted: 0 }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.paid.clear();
        self.used = 0;
        self.accepted = 0;
    }

    /// The highest bit of the lots that have been taken from.
    #[inline(always)]
    pub(super) fn dearest(&self) -> usize {
        (self.used | 1).ilog2() as usize
    }

    /// Pays a [usual](Bill::is_usual) bill but for some `prepaid` generic mana, and says whether that was possible.
    /// It reads the cost backward, so that the colored symbols come first.
    #[inline(always)]
    pub(super) fn pay_usual(&mut self, left: &mut impl Stocked, bill: &Bill<'_>, prepaid: u32) -> bool {
        // This is one loop, since the end of each is a branch that the processor cannot predict.
        let mut index = bill.symbols.len();
        for _ in prepaid..bill.own {
            index = index.saturating_sub(1);
            let needs = Needs::typed_or_generic(bill.symbols[index].types());
            if !self.pay(
                left,
                left.paying_spell(needs),
                needs,
                Payee::Symbol { spell: 0, index: index as u8 },
            ) {
                return false;
            }
        }
        bill.mana == bill.own || self.pay_surcharges(left, bill)
    }

    #[inline(never)]
    pub(super) fn pay_surcharges(&mut self, left: &mut impl Stocked, bill: &Bill<'_>) -> bool {
        let accepts = left.paying_spell(Needs::GENERIC);
        bill.surcharges().all(|payee| self.pay(left, accepts, Needs::GENERIC, payee))
    }

    /// Pays one more need, and says whether that was possible. No more than [`MOST_MANA`] may be paid.
    #[inline(always)]
    pub(super) fn pay(&mut self, left: &mut impl Stocked, accepts: Lots, needs: Needs, payee: Payee) -> bool {
        let direct = left.stocked() & accepts;
        // A single that is no cheaper than one of those cannot do better. Any other lot might.
        let promising = direct.wrapping_sub(1) & !direct | !SINGLES;
        let indirect = left.stocked() & self.accepted & !accepts & promising;
        let lot = if indirect.min(self.used & accepts) != 0 {
            self.reassign(left, accepts)
        } else {
            (direct != 0).then(|| left.take_cheapest(direct))
        };
        let Some(lot) = lot else { return false };
        self.used |= 1 << lot;
        self.accepted |= accepts;
        self.paid.try_push(Need { accepts, needs, payee, lot: lot as u8 }).is_ok()
    }

    /// Takes from the cheapest lot that a chain of earlier needs can reach, and returns the lot whose mana that
    /// frees for the new need.
    #[inline(never)]
    fn reassign(&mut self, left: &mut impl Stocked, accepts: Lots) -> Option<usize> {
        // Each need that would move, with the lots that no need before it in this list reaches.
        let mut movers = ArrayVec::<(usize, Lots), 64>::new();
        let mut reached = accepts;
        let mut before = 0;
        while reached != before {
            before = reached;
            for (index, need) in self.paid.iter().enumerate() {
                if (reached >> need.lot & 1 != 0) & (need.accepts & !reached != 0) {
                    movers.push((index, need.accepts & !reached));
                    reached |= need.accepts;
                }
            }
        }
        let mut lot =
            (left.stocked() & reached != 0).then(|| left.take_cheapest(left.stocked() & reached))?;
        self.used |= 1 << lot;
        for &(mover, lots) in movers.iter().rev() {
            if lots >> lot & 1 != 0 {
                lot = core::mem::replace(&mut self.paid[mover].lot, lot as u8).into();
            }
        }
        Some(lot)
    }
}
