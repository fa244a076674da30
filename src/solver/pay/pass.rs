//! Carries out one plan: its sources make their mana, and the greedy pass pays their fees and the spell.

use super::Unplanned;
use super::bill::{Bill, MOST_MANA, Needs};
use super::greedy::{Greedy, Lots, SINGLES, each};
use super::offer::Mode;
use super::payment::Payee;
use super::price::Price;
use super::stock::{Choice, Holder, MOST_CHOICES, Stock};
use crate::SymbolKind;
use arrayvec::ArrayVec;
use core::hint::select_unpredictable;

/// One mode of one choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    pub(super) choice: u8,
    pub(super) mode: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Plan {
    /// Those with a fee are activated in this order, after all else.
    pub(super) steps: ArrayVec<Step, MOST_CHOICES>,
    /// A bit for each `{2/W}` that takes two mana, by its index in the cost.
    pub(super) doubled: u32,
}

/// Which mana may pay a converter's fee.
#[derive(Clone, Copy)]
pub(super) enum Funding {
    /// That of earlier activations.
    InOrder,
    /// The same, but from this step on, any but its own. No order of those steps can do better.
    OpenFrom(usize),
}

pub(super) struct Pass<'a> {
    pub(super) bill: Bill<'a>,
    pub(super) stock: Stock<'a>,
    pub(super) plan: Plan,
    pub(super) greedy: Greedy,
    /// How many of the stock's lots are there in any plan.
    own_lots: usize,
    /// What the passes so far have cost the budget.
    pub(super) work: usize,
}

impl<'a> Pass<'a> {
    /// It is large, so it is [filled](Self::fill) in place.
    #[inline(always)]
    pub(super) fn new(bill: Bill<'a>, stock: Stock<'a>) -> Self {
        Self { bill, stock, plan: Plan::default(), greedy: Greedy::new(), own_lots: 0, work: 0 }
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, ranks: &[i32]) -> Result<(), Unplanned> {
        self.stock.fill(self.bill.spell, ranks)?;
        self.own_lots = self.stock.lots.len();
        Ok(())
    }

    #[inline]
    pub(super) fn step(&self, step: Step) -> (&Choice<'a>, &'a Mode) {
        let choice = &self.stock.choices[usize::from(step.choice)];
        (choice, choice.mode(step.mode))
    }

    /// Puts the plan's mana and the pool in stock, and starts the greedy pass.
    #[inline(always)]
    pub(super) fn start(&mut self) -> Result<(), Unplanned> {
        self.stock.lots.truncate(self.own_lots);
        for (index, step) in self.plan.steps.iter().enumerate() {
            self.stock.add_output(index, step.choice.into(), step.mode.into())?;
        }
        if !self.stock.payer.pool.is_empty() {
            self.stock.add_pool(self.bill.spell)?;
            self.spend_restricted_mana_first();
        }
        self.greedy.start(&self.stock);
        for step in &self.plan.steps {
            let choice = &self.stock.choices[usize::from(step.choice)];
            if choice.has_lot {
                let own = self.stock.lots_where(|lot| lot.holder == Holder::Entry(choice.entry));
                self.greedy.take(own.trailing_zeros() as usize);
            }
        }
        Ok(())
    }

    fn spend_restricted_mana_first(&mut self) {
        let is_restricted = |holder| match holder {
            Holder::Pool(part) => !self.stock.payer.pool.parts[usize::from(part)].restriction.is_free(),
            Holder::Output(step) => {
                let (choice, mode) = self.step(self.plan.steps[usize::from(step)]);
                !choice.profile.abilities[usize::from(mode.ability)].restriction.is_free()
            }
            _ => false,
        };
        let free_of_charge = self.stock.lots[self.own_lots..].iter().copied();
        let (last, first): (ArrayVec<_, 32>, ArrayVec<_, 32>) = free_of_charge.partition(|lot| is_restricted(lot.holder));
        self.stock.lots.truncate(self.own_lots);
        self.stock.lots.extend(first.into_iter().chain(last));
    }

    /// Says whether the plan pays.
    #[inline(never)]
    pub(super) fn run(&mut self, funding: Funding) -> Result<bool, Unplanned> {
        let mana = self.plan.steps.iter().map(|&step| self.step(step).1.fee).sum::<u32>() + self.bill.mana();
        if (mana + self.plan.doubled.count_ones()) as usize > MOST_MANA {
            return Err(Unplanned);
        }
        self.work += 4 + mana as usize;
        self.start()?;
        Ok(self.pay_fees(funding) && self.pay_spell())
    }

    fn pay_fees(&mut self, funding: Funding) -> bool {
        let output = |this: &Self, step: usize| this.stock.lots_where(|lot| lot.holder == Holder::Output(step as u8));
        let converters = || (0..self.plan.steps.len()).filter(|&step| self.step(self.plan.steps[step]).1.fee > 0);
        let converters: ArrayVec<_, MOST_CHOICES> = converters().map(|step| (step, output(self, step))).collect();
        let mut waiting: Lots = converters.iter().fold(0, |all, (_, output)| all | output);
        for &(step, output) in &converters {
            let (choice, mode) = self.step(self.plan.steps[step]);
            let payee = Payee::Fee { source: choice.entry.into() };
            let is_open = matches!(funding, Funding::OpenFrom(first) if step >= first);
            for &symbol in &choice.profile.abilities[usize::from(mode.ability)].fee {
                let accepts = self.stock.paying_fee(Needs::of(symbol)) & !if is_open { output } else { waiting };
                if !self.pay_each(accepts, Needs::of(symbol), core::iter::repeat_n(payee, symbol.number().max(1) as usize)) {
                    return false;
                }
            }
            waiting &= !output;
        }
        true
    }

    #[inline(never)]
    fn pay_each(&mut self, accepts: Lots, needs: Needs, mut payees: impl Iterator<Item = Payee>) -> bool {
        payees.all(|payee| self.greedy.pay(accepts, needs, payee))
    }

    /// Reads the cost backward, so that its colored symbols come first. It is one loop over all the mana, since the
    /// end of each loop is a branch that the processor cannot predict.
    #[inline(always)]
    pub(super) fn pay_spell(&mut self) -> bool {
        let spell = self.bill.spell;
        let symbols = spell.cost.symbols();
        let life = if spell.cost.has(SymbolKind::Phyrexian) { self.stock.lots_where(|lot| lot.holder == Holder::Life) } else { 0 };
        let mut generic = self.bill.generic;
        // The symbol that is being paid, and the mana that it still takes.
        let mut index = symbols.len();
        let mut due = 0;
        for _ in 0..self.bill.own {
            let (symbol, is_doubled) = loop {
                let is_next = due == 0;
                index -= usize::from(is_next);
                let symbol = symbols[index];
                let is_generic = symbol.kind() <= SymbolKind::Generic;
                let amount = select_unpredictable(is_generic, spell.generic_in(symbol).min(generic), 1);
                due = select_unpredictable(is_next, amount, due);
                if due > 0 {
                    generic -= u32::from(is_generic);
                    break (symbol, self.plan.doubled != 0 && index < 32 && self.plan.doubled >> index & 1 != 0);
                }
            };
            due -= 1;
            let needs = if is_doubled { Needs::GENERIC } else { Needs::of(symbol) };
            let accepts = self.greedy.paying_spell(needs) | if symbol.kind() == SymbolKind::Phyrexian { life } else { 0 };
            if !self.greedy.pay(accepts, needs, Payee::Symbol { spell: 0, index: index as u8 }) {
                return false;
            }
        }
        self.bill.mana() == self.bill.own && self.plan.doubled == 0 || self.pay_more()
    }

    /// Pays what modifiers add, and the second mana of each `{2/W}` that takes two.
    #[inline(never)]
    fn pay_more(&mut self) -> bool {
        let second_halves = each(self.plan.doubled).map(|index| Payee::Symbol { spell: 0, index: index as u8 });
        let accepts = self.greedy.paying_spell(Needs::GENERIC);
        let greedy = &mut self.greedy;
        second_halves.chain(self.bill.surcharges()).all(|payee| greedy.pay(accepts, Needs::GENERIC, payee))
    }

    /// The price of the mana that the greedy pass has taken.
    #[inline]
    pub(super) fn price_of_lots(&self) -> Price {
        self.greedy.paid.iter().fold(Price::ZERO, |sum, need| sum + self.stock.price(need.lot.into()))
    }

    /// Whether a plan of free modes, which has paid, has done so with nothing but the mana that was needed.
    #[inline(always)]
    pub(super) fn is_ideal(&self) -> bool {
        let dear = self.stock.lots_where(|lot| lot.price >= Price::CONSUMED);
        let free_of_charge = Lots::MAX >> self.own_lots & !SINGLES;
        self.greedy.used & dear == 0 && self.greedy.stocked & free_of_charge == 0
    }
}
