//! Chooses a plan: which of the sources that convert or make several mana to use, and in what order.
//!
//! A payment that takes no life, consumes nothing and wastes nothing cannot be beaten, and a first guess is usually
//! such. Otherwise, the least price that the amounts allow, whatever their colors, is a lower bound. Plans are tried
//! from the lowest bound up, until one meets it or none is left.

use super::Unplanned;
use super::greedy::each;
use super::pass::{Funding, Pass, Plan, Step};
use super::price::Price;
use crate::SymbolKind;
use arrayvec::ArrayVec;

/// The room for lower bounds: one for each choice and each amount of mana.
const MOST_BOUNDS: usize = 1024;
/// After this much work the question is left to the search, which prunes by color too.
const EFFORT: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// Any payment will do.
    Any,
    Best,
}

/// Says whether there is a payment. For [`Aim::Best`], the pass is then that of the best.
#[inline(always)]
pub(super) fn find(pass: &mut Pass<'_>, aim: Aim) -> Result<bool, Unplanned> {
    guess(pass);
    pass.start()?;
    let pays = pass.pay_spell();
    if pays && pass.is_ideal() && !pass.bill.spell.cost.has(SymbolKind::TwoHybrid) {
        return Ok(true);
    }
    Planner::run(pass, aim, pays)
}

/// Takes each source that makes several mana for nothing, as long as the generic mana can use all of it.
#[inline(always)]
fn guess(pass: &mut Pass<'_>) {
    let generic = pass.bill.generic + pass.bill.increase + pass.bill.minimum;
    let mut generic = generic.saturating_sub(pass.stock.payer.pool.total) as i32;
    for (choice, index) in pass.stock.choices.iter().zip(0..) {
        if let Some(mode) = each(choice.free).next()
            && choice.mode(mode).net <= generic
            && choice.surcharge < Price::CONSUMED
        {
            generic -= choice.mode(mode).net;
            pass.plan.steps.push(Step { choice: index, mode: mode as u8 });
        }
    }
}

struct Planner<'a, 'b> {
    pass: &'a mut Pass<'b>,
    aim: Aim,
    /// See [`Self::bound`].
    bounds: ArrayVec<Price, MOST_BOUNDS>,
    best: Option<Plan>,
    /// Only a lower price than this is of interest.
    to_beat: Price,
    /// Whether the last pass was that of the best plan.
    holds_best: bool,
}

impl Planner<'_, '_> {
    /// Goes on from the guess.
    #[inline(never)]
    fn run(pass: &mut Pass<'_>, aim: Aim, guess_pays: bool) -> Result<bool, Unplanned> {
        let life = pass.stock.payer.spare_life().min(Price::UNPAYABLE.life() - 1);
        let to_beat = Price::LIFE * (life + 1);
        let mut planner = Planner { pass, aim, bounds: ArrayVec::new(), best: None, to_beat, holds_best: false };
        if guess_pays {
            let of_step = |&step| planner.pass.step(step).1.price;
            planner.consider(planner.pass.plan.steps.iter().map(of_step).fold(Price::ZERO, |sum, price| sum + price));
        }
        if !planner.pass.stock.choices.is_empty() || planner.pass.bill.spell.cost.has(SymbolKind::TwoHybrid) {
            planner.try_others()?;
        }
        Ok(planner.best.is_some())
    }

    fn try_others(&mut self) -> Result<(), Unplanned> {
        self.pass.plan.steps.clear();
        self.work_out_bounds()?;
        self.announce(self.pass.bill.spell.cost.symbols().len())?;
        if let Some(best) = self.best.as_ref().filter(|_| self.aim == Aim::Best) {
            self.pass.plan.clone_from(best);
            if !self.holds_best {
                self.pass.run(Funding::InOrder)?;
            }
        }
        Ok(())
    }

    /// The least price of this much mana from the lots and the first `choices` choices, whatever its colors.
    #[inline]
    fn bound(&self, choices: usize, mana: i32) -> Price {
        // Fees can call for more than the bill. That costs no less than the bill does.
        let most = self.pass.bill.mana() as usize;
        self.bounds[choices * (most + 1) + (mana.max(0) as usize).min(most)]
    }

    fn work_out_bounds(&mut self) -> Result<(), Unplanned> {
        let row = self.pass.bill.mana() as usize + 1;
        if row * (self.pass.stock.choices.len() + 1) > MOST_BOUNDS {
            return Err(Unplanned);
        }
        self.pass.start()?;
        self.holds_best = false;
        let mut sum = Price::ZERO;
        for _ in 0..row {
            self.bounds.push(sum);
            sum = self.pass.greedy.take_cheapest().map_or(Price::UNPAYABLE, |lot| sum + self.pass.stock.price(lot));
        }
        for (before, choice) in self.pass.stock.choices.iter().enumerate() {
            let start = self.bounds.len();
            for mana in 0..row {
                self.bounds.push(self.bounds[start - row + mana]);
            }
            for mode in each(choice.modes).map(|mode| choice.mode(mode)) {
                for mana in 1..row {
                    let with_mode = mode.price + choice.surcharge + self.bound(before, mana as i32 - mode.net);
                    self.bounds[start + mana] = with_mode.min(self.bounds[start + mana]);
                }
            }
        }
        self.pass.work += self.bounds.len() / 4;
        Ok(())
    }

    /// Tries each `{2/W}` among the cost's first symbols with its color, and with two mana.
    fn announce(&mut self, symbols: usize) -> Result<(), Unplanned> {
        let cost = self.pass.bill.spell.cost;
        let last = cost.has(SymbolKind::TwoHybrid).then(|| cost.symbols()[..symbols].iter().rposition(|symbol| symbol.kind() == SymbolKind::TwoHybrid));
        let Some(index) = last.flatten() else {
            self.spend(1)?;
            let mana = self.pass.bill.mana() + self.pass.plan.doubled.count_ones();
            return self.choose(self.pass.stock.choices.len(), mana as i32, Price::ZERO);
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
    fn choose(&mut self, open: usize, mana: i32, price: Price) -> Result<(), Unplanned> {
        let bound = (price + self.bound(open, mana)).exact();
        if bound >= self.to_beat {
            return Ok(());
        }
        self.spend(1)?;
        let Some(index) = open.checked_sub(1) else { return self.try_orders(price, bound) };
        let choices = &self.pass.stock.choices;
        let choice = choices[index];
        // Of identical copies, only the first ones are used.
        let is_twin = |step: &Step| usize::from(step.choice) == open && choices[open].entry == choice.entry;
        let may_skip = !self.pass.plan.steps.last().is_some_and(is_twin);
        let skips_first = self.bound(index, mana) == self.bound(open, mana);
        if may_skip && skips_first {
            self.choose(index, mana, price)?;
        }
        for mode in each(choice.modes) {
            self.pass.plan.steps.push(Step { choice: index as u8, mode: mode as u8 });
            self.choose(index, mana - choice.mode(mode).net, price + choice.mode(mode).price + choice.surcharge)?;
            self.pass.plan.steps.pop();
        }
        if may_skip && !skips_first {
            self.choose(index, mana, price)?;
        }
        Ok(())
    }

    /// Tries the plan, whose own modes cost `price`, with its converters in each order that might do better.
    fn try_orders(&mut self, price: Price, bound: Price) -> Result<(), Unplanned> {
        self.try_as_ordered(price)?;
        if bound >= self.to_beat {
            return Ok(());
        }
        let original = self.pass.plan.steps.clone();
        let (mut steps, others): (ArrayVec<_, _>, ArrayVec<_, { super::stock::MOST_CHOICES }>) =
            original.iter().copied().partition(|&step| self.pass.step(step).1.fee > 0);
        let converters = steps.len();
        if converters > 1 {
            steps.extend(others);
            self.pass.plan.steps = steps;
            self.reorder(0, converters, price)?;
            self.pass.plan.steps = original;
        }
        Ok(())
    }

    /// Tries each order of the plan's first steps, its `converters`, but for the first `placed` of them.
    fn reorder(&mut self, placed: usize, converters: usize, price: Price) -> Result<(), Unplanned> {
        self.spend(1)?;
        if placed + 1 == converters {
            return self.try_as_ordered(price);
        }
        self.holds_best = false;
        if !self.pass.run(Funding::OpenFrom(placed))? {
            return Ok(());
        }
        let bound = (price + self.pass.price_of_lots()).exact();
        for next in placed..converters {
            if bound < self.to_beat {
                self.pass.plan.steps.swap(placed, next);
                self.reorder(placed + 1, converters, price)?;
                self.pass.plan.steps.swap(placed, next);
            }
        }
        Ok(())
    }

    fn try_as_ordered(&mut self, price: Price) -> Result<(), Unplanned> {
        self.holds_best = false;
        if self.pass.run(Funding::InOrder)? {
            self.consider(price);
        }
        Ok(())
    }

    /// Keeps the plan, which has just paid and whose own modes cost `price`, if it is the best so far.
    #[inline]
    fn consider(&mut self, price: Price) {
        let price = (price + self.pass.price_of_lots()).exact();
        if price < self.to_beat {
            self.to_beat = if self.aim == Aim::Any { Price::ZERO } else { price };
            self.best = Some(self.pass.plan.clone());
            self.holds_best = true;
        }
    }
}
