//! The general solver, for everything that one table cannot decide.
//!
//! [`model`] restates a query as tables, [`totals`] lists what the cost can come to, [`select`] chooses
//! modes, and [`order`] sequences the abilities that cost mana. Together they answer one question, "can
//! it be paid within this allowance?", and everything here is built on that.

mod allowance;
mod assign;
mod diagnose;
mod failures;
mod lanes;
mod model;
mod order;
mod select;
mod sorts;
mod totals;
mod trim;
mod untangle;

pub(super) use diagnose::{Replay, replay, shortfall};

use super::meter::Meter;
use crate::{ManaTypes, PayError, Payer, Payment, Spell};
use alloc::vec::Vec;
use allowance::{Allowance, resource};
use lanes::{Block, Table, covers};
use model::Model;
use order::Uses;
use totals::Total;

/// The work that may go into wasting less mana, once a payment is known.
const WASTE_EFFORT: u64 = 4000;
/// With no more untapped sources than this, that search always runs to its end.
const FEW_SOURCES: u32 = 8;

/// What the caller asks of a payment, besides that it pays.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Goal<'a> {
    pub(super) ranks: &'a [i32],
    pub(super) required: &'a [usize],
    pub(super) is_all_required: bool,
    pub(super) required_colors: ManaTypes,
    pub(super) barred_colors: ManaTypes,
}

impl Goal<'_> {
    pub(super) fn is_default(&self) -> bool {
        self.ranks.is_empty()
            && self.required.is_empty()
            && (self.required_colors | self.barred_colors).is_empty()
    }

    fn requires(&self, source: usize) -> bool {
        self.is_all_required || self.required.contains(&source)
    }

    /// For each of the sources, how many different ranks are below its own. Empty without ranks.
    #[inline]
    pub(super) fn rank_levels(&self, sources: usize) -> Vec<u16> {
        if self.ranks.is_empty() {
            return Vec::new();
        }
        let rank =
            |source| (i64::from(self.ranks.get(source).copied().unwrap_or(0)) - i64::from(i32::MIN)) as u64;
        let mut distinct: Vec<_> = (0..sources).map(rank).collect();
        distinct.sort_unstable();
        distinct.dedup();
        (0..sources).map(|source| distinct.partition_point(|&lower| lower < rank(source)) as u16).collect()
    }
}

/// A total, and uses that pay it.
#[derive(Clone, Debug, Default)]
struct Plan {
    total: Total,
    uses: Uses,
}

/// Whether the spells can all be paid for.
pub(super) fn can_pay(
    payer: &Payer<'_>,
    spells: &[Spell<'_>],
    goal: &Goal<'_>,
    meter: &Meter,
) -> Result<bool, PayError> {
    let mut model = Model::new(payer, spells);
    model.build(goal, meter)?;
    model.probe(&Allowance::of_life(&model, payer.spare_life()), 0, &mut Plan::default(), meter)
}

/// The best payment for the spells.
pub(super) fn pay(
    payer: &Payer<'_>,
    spells: &[Spell<'_>],
    goal: &Goal<'_>,
    meter: &Meter,
) -> Result<Payment, PayError> {
    let mut model = Model::new(payer, spells);
    model.build(goal, meter)?;
    let (mut plan, mut payment) = (Plan::default(), Payment::default());
    model.optimize(&mut plan, meter)?;
    assign::assign(&model, &plan, &mut payment);
    Ok(payment)
}

impl Model<'_> {
    /// The demand of a total in each lane, where `forgiven` of its mana need not be paid.
    fn demand(&self, total: &Total, forgiven: u32, demand: &mut Table) {
        demand.clear();
        demand.resize(self.lanes.width, Block::ZERO);
        total.mana().for_each(|part| lanes::add(demand, self.lanes.demand(part.need), part.amount as i32));
        if forgiven > 0 {
            demand.iter_mut().for_each(|block| *block = block.map(|lane| (lane - forgiven as i32).max(0)));
        }
    }

    /// Offers `visit` each total that takes at most `life` and that `have` covers, until it accepts one.
    fn find_total(
        &self,
        (have, life, forgiven): (&[Block], u32, u32),
        found: &mut Total,
        meter: &Meter,
        mut visit: impl FnMut(&Total, &[Block]) -> Result<bool, PayError>,
    ) -> Result<bool, PayError> {
        let mut demand = Table::new();
        self.totals.find(found, &mut |total, is_whole| {
            meter.spend(1 + total.parts.len() * have.len() / 2)?;
            if total.life > life {
                return Ok(false);
            }
            self.demand(total, forgiven, &mut demand);
            Ok(covers(have, &demand) && (!is_whole || visit(total, &demand)?))
        })
    }

    /// The one decision procedure: finds a plan within the allowance, or proves that there is none.
    fn probe(
        &self,
        allowance: &Allowance,
        forgiven: u32,
        plan: &mut Plan,
        meter: &Meter,
    ) -> Result<bool, PayError> {
        let (life, mut rest) = (allowance.left[resource::LIFE], allowance.clone());
        self.find_total((self.ceiling(), life, forgiven), &mut plan.total, meter, |total, demand| {
            rest.left[resource::LIFE] = life - total.life;
            order::solve(self, demand, &rest, &mut plan.uses, meter)
        })
    }

    fn trim(&self, plan: &mut Plan, meter: &Meter) -> Result<(), PayError> {
        let mut demand = Table::new();
        self.demand(&plan.total, 0, &mut demand);
        trim::trim(self, &demand, &mut plan.uses, meter)
    }

    fn taken(&self, plan: &Plan, resource: usize) -> u32 {
        let by_modes =
            plan.uses.counts.iter().enumerate().map(|(mode, &copies)| copies * self.price(mode, resource));
        by_modes.sum::<u32>() + if resource == resource::LIFE { plan.total.life } else { 0 }
    }

    /// Finds the plan that takes the least of each resource in turn.
    fn optimize(&self, plan: &mut Plan, meter: &Meter) -> Result<(), PayError> {
        let (mut allowance, life) = (Allowance::of_life(self, 0), self.payer.spare_life());
        let is_painless = self.probe(&allowance, 0, plan, meter)?;
        if !is_painless {
            let life_helps =
                self.totals.has_choices() || self.modes.iter().any(|mode| mode.prices[resource::LIFE] > 0);
            if life == 0 || !life_helps || !self.probe(&Allowance::of_life(self, life), 0, plan, meter)? {
                return Err(PayError::CannotPay);
            }
        }
        self.trim(plan, meter)?;
        self.minimize(plan, &mut allowance, resource::LIFE, u32::from(!is_painless), meter)?;
        for resource in (resource::RANKS..resource::RANKS + self.ranks).rev().chain([resource::CONSUMED]) {
            self.minimize(plan, &mut allowance, resource, 0, meter)?;
        }
        let floating = self.pool().iter().map(|lot| lot.amount).sum();
        let least =
            if self.totals.has_choices() { 0 } else { (plan.total.size() as u32).saturating_sub(floating) };
        let is_small = self.groups.iter().map(|group| group.count).sum::<u32>() <= FEW_SOURCES;
        let effort = if is_small { u64::MAX } else { WASTE_EFFORT };
        let is_least = meter
            .within(effort, |meter| self.minimize(plan, &mut allowance, resource::MADE, least, meter))?;
        // A source that makes no mana on balance can be needless even where the least is made.
        let is_even = |(mode, &copies): (usize, &u32)| copies > 0 && self.price(mode, resource::MADE) == 0;
        if self.totals.has_choices() && (!is_least || plan.uses.counts.iter().enumerate().any(is_even)) {
            while self.announce_anew(plan, meter)? {}
        }
        Ok(())
    }

    /// Improves a plan until it takes the least of a resource, and limits the allowance to that.
    fn minimize(
        &self,
        plan: &mut Plan,
        allowance: &mut Allowance,
        resource: usize,
        mut least: u32,
        meter: &Meter,
    ) -> Result<(), PayError> {
        let mut taken = self.taken(plan, resource);
        // A trimmed plan is usually the best already, so the first probe is just below it.
        let mut aim = taken.saturating_sub(1);
        allowance.focus = resource;
        while least < taken {
            allowance.left[resource] = aim;
            let mut better = Plan::default();
            if self.probe(allowance, 0, &mut better, meter)? {
                self.trim(&mut better, meter)?;
                *plan = better;
                taken = self.taken(plan, resource);
            } else {
                least = aim + 1;
            }
            aim = least + taken.saturating_sub(least) / 2;
        }
        allowance.left[resource] = taken;
        Ok(())
    }

    /// Looks for another announcement of the cost that does without one of the plan's sources.
    fn announce_anew(&self, plan: &mut Plan, meter: &Meter) -> Result<bool, PayError> {
        for mode in (0..self.modes.len()).rev() {
            if plan.uses.counts[mode] == 0 || self.group(mode).is_required {
                continue;
            }
            for uses in plan.uses.without(self, mode, 1) {
                let (Some(have), mut total) = (self.replay(&uses), Total::default()) else { continue };
                let life = plan.total.life + self.price(mode, resource::LIFE);
                if self.find_total((&have, life, 0), &mut total, meter, |_, _| Ok(true))? {
                    *plan = Plan { total, uses };
                    return self.trim(plan, meter).map(|()| true);
                }
            }
        }
        Ok(false)
    }
}
