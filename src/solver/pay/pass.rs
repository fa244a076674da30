//! Carries out one plan: its sources make their mana, and the greedy pass pays their fees and the spell.

use super::Unplanned;
use super::bill::{Bill, MOST_MANA, Needs};
use super::greedy::{Greedy, Lots, Stocked};
use super::inventory::{self, Inventory};
use super::offer::{Holder, Lot, Mode};
use super::payment::Payee;
use super::price::Price;
use super::singles::SINGLES;
use super::stock::{Choice, MOST_CHOICES};
use crate::solver::source::intern::COMMON_SINGLES;
use crate::{Payer, SymbolKind};
use arrayvec::ArrayVec;

/// One mode of one choice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pick {
    pub(super) choice: u8,
    pub(super) mode: u8,
}

#[derive(Debug, Default)]
pub(super) struct Plan {
    /// In the order of activation, with those that have a fee last.
    pub(super) steps: ArrayVec<Pick, MOST_CHOICES>,
    /// A bit for each `{2/W}` that takes two mana, by its index in the cost.
    pub(super) doubled: u32,
}

impl Clone for Plan {
    // An `ArrayVec` would visit every place that it has room for.
    #[inline]
    fn clone(&self) -> Self {
        Self { steps: self.steps[..].try_into().unwrap_or_default(), doubled: self.doubled }
    }
}

pub(super) struct Pass<'a, 'b> {
    pub(super) payer: &'a Payer<'a>,
    pub(super) bill: &'a Bill<'a>,
    pub(super) lots: Inventory<'a, 'b>,
    pub(super) choices: ArrayVec<Choice<'a>, MOST_CHOICES>,
    pub(super) plan: Plan,
    pub(super) greedy: Greedy,
    /// How many of the stock's lots are there in any plan.
    pub(super) own_lots: usize,
    /// What the passes so far have cost the budget.
    pub(super) work: usize,
}

impl<'a> Pass<'a, '_> {
    #[inline]
    pub(super) fn step(&self, step: Pick) -> (Choice<'a>, &'a Mode) {
        let choice = self.choices[usize::from(step.choice)];
        (choice, &choice.offer.modes[usize::from(step.mode)])
    }

    /// Puts the plan's mana and the pool in stock.
    #[inline(always)]
    pub(super) fn start(&mut self) -> Result<(), Unplanned> {
        for (index, &step) in (0..).zip(&self.plan.steps) {
            let (choice, mode) = self.step(step);
            for &lot in &mode.output {
                inventory::insert(
                    &mut self.lots.others,
                    Lot { holder: Holder::Output(index), snow: choice.snow, ..lot },
                )?;
            }
        }
        if !self.payer.pool.is_empty() {
            self.add_pool()?;
        }
        self.lots.fill();
        for choice in self.plan.steps.iter().map(|step| &self.choices[usize::from(step.choice)]) {
            // The copy can no longer make its one mana.
            if choice.offer.single.is_some() {
                let own = self.lots.such_that(|lot| lot.holder == Holder::Entry(choice.entry));
                self.lots.take_other(own.trailing_zeros() as usize);
            }
        }
        Ok(())
    }

    /// Takes back all that the last pass has done.
    pub(super) fn undo(&mut self) {
        let taken = self.greedy.paid.iter().map(|need| usize::from(need.lot));
        taken.filter(|&lot| lot < COMMON_SINGLES).for_each(|id| self.lots.singles.put_back(id));
        self.greedy.clear();
        self.lots.others.truncate(self.own_lots);
    }

    /// Says whether the plan pays. The first `ordered` steps are funded by earlier mana, and the rest by any but
    /// their own. No order of the rest can do better than that.
    #[inline(never)]
    pub(super) fn run(&mut self, ordered: usize) -> Result<bool, Unplanned> {
        let fees: usize = self.plan.steps.iter().map(|&step| self.step(step).1.fee.len()).sum();
        let mana = fees + (self.bill.mana + self.plan.doubled.count_ones()) as usize;
        if mana > MOST_MANA {
            return Err(Unplanned);
        }
        self.work += 4 + mana;
        self.undo();
        self.start()?;
        Ok((fees == 0 || self.pay_fees(ordered)) && self.pay_spell())
    }

    /// Goes backward, so that each step's output joins that of the later ones, which cannot fund it either.
    fn pay_fees(&mut self, ordered: usize) -> bool {
        let mut later: Lots = 0;
        for (index, &step) in self.plan.steps.iter().enumerate().rev() {
            let (choice, mode) = self.step(step);
            if mode.fee.is_empty() {
                continue;
            }
            let own = self.lots.such_that(|lot| lot.holder == Holder::Output(index as u8));
            later |= own;
            let barred = if index < ordered { later } else { own };
            for &needs in &mode.fee {
                let accepts = self.lots.paying(needs, |way| way.for_fees) & !barred;
                if !self.greedy.pay(&mut self.lots, accepts, needs, Payee::fee(choice.entry.into())) {
                    return false;
                }
            }
        }
        true
    }

    #[inline(always)]
    pub(super) fn pay_spell(&mut self) -> bool {
        if self.bill.is_usual {
            self.greedy.pay_usual(&mut self.lots, self.bill, 0)
        } else {
            self.pay_any_spell()
        }
    }

    #[inline(never)]
    fn pay_any_spell(&mut self) -> bool {
        let spell = self.bill.spell;
        let mut generic = self.bill.own - self.bill.colored;
        for (index, &symbol) in self.bill.symbols.iter().enumerate().rev() {
            let (needs, amount) = if symbol.kind() <= SymbolKind::Generic {
                let amount = spell.generic_in(symbol).min(generic);
                generic -= amount;
                (Needs::GENERIC, amount)
            } else if index < 32 && self.plan.doubled >> index & 1 != 0 {
                (Needs::GENERIC, 2)
            } else {
                (Needs::of(symbol), 1)
            };
            let lots = &mut self.lots;
            let life =
                lots.such_that(|lot| lot.holder == Holder::Life && symbol.kind() == SymbolKind::Phyrexian);
            let accepts = lots.paying(needs, |way| way.for_spell) | life;
            let payee = Payee::Symbol { spell: 0, index: index as u8 };
            if !(0..amount).all(|_| self.greedy.pay(lots, accepts, needs, payee)) {
                return false;
            }
        }
        self.greedy.pay_surcharges(&mut self.lots, self.bill)
    }

    /// The price of the plan's modes, and of the mana that the greedy pass has taken.
    pub(super) fn price(&self) -> Price {
        let modes = self.plan.steps.iter().map(|&step| self.step(step));
        let of_modes = modes.fold(Price::ZERO, |sum, (choice, mode)| sum + choice.surcharge + mode.price);
        self.greedy.paid.iter().fold(of_modes, |sum, need| sum + self.lots.price(need.lot.into())).exact()
    }

    /// Whether a plan of free modes, which has paid, has done so with nothing but the mana that was needed.
    #[inline(always)]
    pub(super) fn is_ideal(&self) -> bool {
        let paid_for = Lots::MAX >> self.own_lots & !SINGLES;
        self.lots.stocked() & paid_for == 0 && self.lots.price(self.greedy.dearest()) < Price::PAST_PLAIN
    }
}
