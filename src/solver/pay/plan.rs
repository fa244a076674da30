//! Chooses a plan: which of the sources that convert or make several mana to use, and in what order.
//!
//! A payment that takes no life, consumes nothing and wastes nothing cannot be beaten, and the first plan is usually
//! such. Otherwise, the least price that the amounts allow, whatever their colors, is a lower bound. Plans are tried
//! from the lowest bound up, until one meets it or none is left.

use super::Unplanned;
use super::lower_bound::{Gain, LowerBounds};
use super::pass::{Pass, Pick, Plan};
use super::price::Price;
use crate::{ManaTable, SymbolKind};
use core::slice;

/// After this much work the question is left to the search, which is slower to start but prunes better.
const EFFORT: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// Any payment will do.
    Any,
    Best,
}

/// Says whether there is a payment. For [`Aim::Best`], the pass is then that of the best.
#[inline(always)]
pub(super) fn find(pass: &mut Pass<'_, '_>, aim: Aim, has_ranks: bool) -> Result<bool, Unplanned> {
    // Ranks seldom leave an ideal payment.
    if has_ranks && !pass.choices.is_empty() {
        return Planner::run(pass, aim, false);
    }
    take_free_modes(pass);
    pass.start()?;
    let pays = pass.pay_spell();
    if pays && pass.is_ideal() { Ok(true) } else { Planner::run(pass, aim, pays) }
}

/// Takes each source that makes several mana for nothing, as long as the generic mana can use all of it.
#[inline(always)]
fn take_free_modes(pass: &mut Pass<'_, '_>) {
    let generic = pass.bill.mana - pass.bill.colored;
    let mut generic = generic.saturating_sub(pass.payer.pool.total) as i32;
    for (choice, index) in pass.choices.iter().zip(0..) {
        if let Some(mode) = choice.offer.free_mode
            && let net = choice.offer.modes[usize::from(mode)].net
            && net <= generic
        {
            generic -= net;
            pass.plan.steps.push(Pick { choice: index, mode });
        }
    }
}

struct Planner<'a, 'b, 'c> {
    pass: &'a mut Pass<'b, 'c>,
    aim: Aim,
    bounds: LowerBounds,
    /// How much of the ceiling a plan can go without. It is worked out once a plan has failed.
    slack: Option<ManaTable>,
    best: Option<Plan>,
    /// Only a lower price than this is of interest.
    to_beat: Price,
    /// Whether the last pass was that of the best plan.
    holds_best: bool,
}

impl Planner<'_, '_, '_> {
    /// Goes on from the first plan.
    #[inline(never)]
    fn run(pass: &mut Pass<'_, '_>, aim: Aim, first_pays: bool) -> Result<bool, Unplanned> {
        let to_beat = Price::more_than_life(pass.payer.spare_life());
        let mut planner = Planner {
            pass,
            aim,
            bounds: LowerBounds::default(),
            slack: None,
            best: None,
            to_beat,
            holds_best: false,
        };
        if first_pays {
            planner.consider(planner.pass.price());
        }
        let (payer, spell) = (planner.pass.payer, planner.pass.bill.spell);
        let has_plans = !planner.pass.choices.is_empty() || spell.cost.has(SymbolKind::TwoHybrid);
        // Trying every plan is the slowest way to a "no".
        let may_pay =
            || payer.quick_verdict(spell).unwrap_or_else(|| !payer.tables_refuse(slice::from_ref(spell)));
        if has_plans && (first_pays || aim == Aim::Any || may_pay()) {
            planner.try_all_plans()?;
        }
        Ok(planner.best.is_some())
    }

    fn try_all_plans(&mut self) -> Result<(), Unplanned> {
        self.pass.undo();
        self.pass.plan.steps.clear();
        self.holds_best = false;
        self.pass.work += self.bounds.fill(self.pass)?;
        let has_two_hybrids = self.pass.bill.spell.cost.has(SymbolKind::TwoHybrid);
        self.announce(if has_two_hybrids { self.pass.bill.symbols.len() } else { 0 })?;
        if let Some(best) = self.best.as_ref().filter(|_| self.aim == Aim::Best) {
            self.pass.plan = best.clone();
            if !self.holds_best {
                self.pass.run(self.pass.plan.steps.len())?;
            }
        }
        Ok(())
    }

    /// Tries each `{2/W}` among the cost's first symbols with its color, and with two mana.
    fn announce(&mut self, symbols: usize) -> Result<(), Unplanned> {
        let symbols = &self.pass.bill.symbols[..symbols];
        let Some(index) = symbols.iter().rposition(|symbol| symbol.kind() == SymbolKind::TwoHybrid) else {
            self.spend(1)?;
            let mana = self.pass.bill.mana + self.pass.plan.doubled.count_ones();
            let mana = mana as i32 - self.pass.payer.pool.total as i32;
            return self.choose(self.pass.choices.len(), mana, Price::ZERO);
        };
        let bit = 1u32.checked_shl(index as u32).ok_or(Unplanned)?;
        self.announce(index)?;
        self.pass.plan.doubled |= bit;
        self.announce(index)?;
        self.pass.plan.doubled &= !bit;
        Ok(())
    }

    #[inline]
    fn spend(&mut self, work: usize) -> Result<(), Unplanned> {
        self.pass.work += work;
        if self.pass.work > EFFORT { Err(Unplanned) } else { Ok(()) }
    }

    /// Makes the first `open` choices in every way that might beat the best plan. The later ones are made: they
    /// cost `price`, and leave `mana` to be found.
    #[inline(always)]
    fn choose(&mut self, open: usize, mana: i32, price: Price) -> Result<(), Unplanned> {
        let bound = (price + self.bounds.get(open, mana)).exact();
        match open.checked_sub(1) {
            _ if bound >= self.to_beat => Ok(()),
            Some(last) => self.branch(last, mana, price),
            None => self.try_orders(),
        }
    }

    fn branch(&mut self, index: usize, mana: i32, price: Price) -> Result<(), Unplanned> {
        self.spend(1)?;
        let choices = &self.pass.choices;
        let choice = choices[index];
        // Of identical copies, only the first ones are used.
        let may_skip =
            !self.pass.plan.steps.iter().any(|step| choices[usize::from(step.choice)].is_like(&choice));
        let skips_first = self.bounds.get(index, mana) == self.bounds.get(index + 1, mana);
        if may_skip && skips_first {
            self.skip(index, mana, price)?;
        }
        for (mode, details) in (0..).zip(&choice.offer.modes) {
            let gain = Gain::of(&choice, details);
            self.pass.plan.steps.push(Pick { choice: index as u8, mode });
            self.choose(index, mana - gain.mana, price + gain.price)?;
            self.pass.plan.steps.pop();
        }
        if may_skip && !skips_first { self.skip(index, mana, price) } else { Ok(()) }
    }

    /// Goes on without a choice, unless the cost's colors are then out of reach.
    #[inline]
    fn skip(&mut self, index: usize, mana: i32, price: Price) -> Result<(), Unplanned> {
        if let Some(slack) = &self.slack {
            let is_skipped =
                |&at: &usize| self.pass.plan.steps.iter().all(|step| usize::from(step.choice) != at);
            let skipped = (index..self.pass.choices.len()).filter(is_skipped);
            let forgone = skipped.filter_map(|at| self.pass.choices[at].offer.forgone.as_deref());
            if !forgone.fold(ManaTable::ZERO, |sum, forgone| sum.plus(forgone)).fits(slack) {
                return Ok(());
            }
        }
        self.choose(index, mana, price)
    }

    /// Tries the plan with its converters last, and in each order that might do better.
    fn try_orders(&mut self) -> Result<(), Unplanned> {
        let has_fee = |&step: &Pick| !self.pass.step(step).1.fee.is_empty();
        let Some(first) = self.pass.plan.steps.iter().position(has_fee) else { return self.try_as_ordered() };
        let mut plan = self.pass.plan.clone();
        plan.steps[first..].sort_unstable_by_key(|step| (has_fee(step), step.choice));
        let placed = plan.steps.partition_point(|step| !has_fee(step));
        let original = core::mem::replace(&mut self.pass.plan, plan);
        self.reorder(placed)?;
        self.pass.plan = original;
        Ok(())
    }

    /// Tries each order of the plan's steps, but for the first `placed` of them.
    fn reorder(&mut self, placed: usize) -> Result<(), Unplanned> {
        let steps = self.pass.plan.steps.len();
        if placed + 1 == steps {
            return self.try_as_ordered();
        }
        let Some(bound) = self.try_pass(placed)? else { return Ok(()) };
        for next in placed..steps {
            if bound < self.to_beat {
                self.pass.plan.steps.swap(placed, next);
                self.reorder(placed + 1)?;
                self.pass.plan.steps.swap(placed, next);
            }
        }
        Ok(())
    }

    /// The price of a pass with this many steps in order, if it pays.
    fn try_pass(&mut self, ordered: usize) -> Result<Option<Price>, Unplanned> {
        self.spend(1)?;
        self.holds_best = false;
        let pays = self.pass.run(ordered)?;
        let (payer, spell) = (self.pass.payer, self.pass.bill.spell);
        // A table stops counting at 255.
        if !pays && self.slack.is_none() && payer.board.bulk + payer.pool.total < 255 {
            self.slack = Some(payer.tap_ceiling(slice::from_ref(spell)).minus(&spell.demand(0)));
        }
        Ok(pays.then(|| self.pass.price()))
    }

    fn try_as_ordered(&mut self) -> Result<(), Unplanned> {
        if let Some(price) = self.try_pass(self.pass.plan.steps.len())? {
            self.consider(price);
        }
        Ok(())
    }

    /// Keeps the plan, which has just paid, if it is the best so far.
    #[inline]
    fn consider(&mut self, price: Price) {
        if price < self.to_beat {
            self.to_beat = if self.aim == Aim::Any { Price::ZERO } else { price };
            self.best = Some(self.pass.plan.clone());
            self.holds_best = true;
        }
    }
}
