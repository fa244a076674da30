//! The decision procedure, and the search for the best plan that is built on it.

use super::allowance::{Allowance, resource};
use super::order::Uses;
use super::space::{Job, Space};
use super::table::Table;
use super::totals::{Total, UNREACHABLE};
use super::trim::trim;
use crate::PayError;

/// The work that may go into wasting less mana, once a payment is known.
const WASTE_EFFORT: u64 = 4000;
/// With no more untapped sources than this, that search always runs to its end.
const FEW_SOURCES: u32 = 8;

/// A total, and uses that pay it.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub(super) total: Total,
    pub(super) uses: Uses,
}

/// Whether there is any plan.
pub(super) struct Decide;

impl Job for Decide {
    type Output = bool;

    fn run<T: Table>(self, space: &Space<'_, T>) -> Result<bool, PayError> {
        space.probe(&space.allow(space.model.payer.spare_life()), 0, &mut Plan::default())
    }
}

/// Finds the plan that takes the least of each resource in turn.
pub(super) struct Optimize<'a>(pub(super) &'a mut Plan);

impl Job for Optimize<'_> {
    type Output = ();

    fn run<T: Table>(self, space: &Space<'_, T>) -> Result<(), PayError> {
        let (model, plan) = (space.model, self.0);
        let (mut allowance, life) = (space.allow(0), model.payer.spare_life());
        let is_painless = space.probe(&allowance, 0, plan)?;
        if !(is_painless || life > 0 && model.can_use_life() && space.probe(&space.allow(life), 0, plan)?) {
            return Err(PayError::CannotPay);
        }
        space.trim(plan)?;
        if !is_painless {
            space.minimize(plan, &mut allowance, resource::LIFE, 1)?;
        }
        for resource in (resource::RANKS..resource::RANKS + model.ranks).rev().chain([resource::CONSUMED]) {
            space.minimize(plan, &mut allowance, resource, 0)?;
        }
        let least =
            model.totals.least_size(&plan.total, allowance[resource::LIFE]).saturating_sub(model.floating());
        let is_small = space.groups.iter().map(|group| group.count).sum::<u32>() <= FEW_SOURCES;
        let effort = if is_small { u64::MAX } else { WASTE_EFFORT };
        let is_least =
            space.meter.within(effort, || space.minimize(plan, &mut allowance, resource::MADE, least))?;
        // A source that makes no mana on balance can be needless even where the least is made.
        let is_even =
            |(mode, &copies): (usize, &u32)| copies > 0 && space.modes[mode].prices[resource::MADE] == 0;
        if model.totals.has_choices() && (!is_least || plan.uses.counts.iter().enumerate().any(is_even)) {
            while space.announce_anew(plan)? {}
        }
        Ok(())
    }
}

/// What a total must stay within.
pub(super) struct Means<'a, T> {
    pub(super) have: &'a T,
    /// The most mana in all, where that is less than `have` says.
    pub(super) mana: u32,
    pub(super) life: u32,
    /// How much of the total need not be paid.
    pub(super) forgiven: u32,
}

impl<'a, T> Means<'a, T> {
    pub(super) fn new(have: &'a T, life: u32) -> Self {
        Self { have, mana: u32::MAX, life, forgiven: 0 }
    }
}

impl<T: Table> Space<'_, T> {
    #[inline]
    pub(super) fn allow(&self, life: u32) -> Allowance {
        Allowance::of_life(life, self.model.ranks)
    }

    /// Offers `visit` each total that is within the means, and its demand, until it accepts one.
    pub(super) fn find_total(
        &self,
        Means { have, mana, life, forgiven }: Means<'_, T>,
        found: &mut Total,
        visit: &mut dyn FnMut(&Total, &T) -> Result<bool, PayError>,
    ) -> Result<bool, PayError> {
        // The search for less waste is cut off by its work, and records depend on the payment that it has by then.
        // So its bound stays as loose as it is.
        let is_loose = mana != u32::MAX && self.model.totals.has_reductions();
        let mana = u64::from(mana.min(have.get(self.model.lanes.top) as u32)) + u64::from(forgiven);
        self.model.totals.find(found, &mut |total, is_whole| {
            self.spend(2 + self.model.totals.work(total))?;
            let least = if is_loose { total.size } else { total.least_size(life) };
            if total.life > life || total.size >= UNREACHABLE || least > mana {
                return Ok(false);
            }
            let demand = self.demand(total, forgiven);
            Ok(have.covers(&demand) && (!is_whole || visit(total, &demand)?))
        })
    }

    /// The one decision procedure: finds a plan within the allowance, or proves that there is none.
    pub(super) fn probe(
        &self,
        allowance: &Allowance,
        forgiven: u32,
        plan: &mut Plan,
    ) -> Result<bool, PayError> {
        let (life, mut rest) = (allowance[resource::LIFE], allowance.clone());
        let mana = allowance[resource::MADE].saturating_add(self.model.floating());
        self.find_total(
            Means { have: &self.ceiling, mana, life, forgiven },
            &mut plan.total,
            &mut |total, demand| {
                rest[resource::LIFE] = life - total.life;
                self.solve(demand, &rest, &mut plan.uses)
            },
        )
    }

    fn trim(&self, plan: &mut Plan) -> Result<(), PayError> {
        trim(self, &self.demand(&plan.total, 0), &mut plan.uses)
    }

    fn taken(&self, plan: &Plan, resource: usize) -> u32 {
        let by_modes =
            plan.uses.counts.iter().zip(self.modes).map(|(&copies, mode)| copies * mode.price(resource));
        by_modes.sum::<u32>() + if resource == resource::LIFE { plan.total.life } else { 0 }
    }

    /// Improves a plan until it takes the least of a resource, and limits the allowance to that.
    fn minimize(
        &self,
        plan: &mut Plan,
        allowance: &mut Allowance,
        resource: usize,
        mut least: u32,
    ) -> Result<(), PayError> {
        let mut taken = self.taken(plan, resource);
        // A trimmed plan is usually the best already, so the first probe is just below it.
        let mut aim = taken.saturating_sub(1);
        allowance.focus = resource;
        while least < taken {
            allowance[resource] = aim;
            let mut better = Plan::default();
            if self.probe(allowance, 0, &mut better)? {
                self.trim(&mut better)?;
                *plan = better;
                taken = self.taken(plan, resource);
            } else {
                least = aim + 1;
            }
            aim = least + taken.saturating_sub(least) / 2;
        }
        allowance[resource] = taken;
        Ok(())
    }

    /// Looks for another announcement of the cost that does without one of the plan's sources.
    fn announce_anew(&self, plan: &mut Plan) -> Result<bool, PayError> {
        for (index, mode) in self.modes.iter().enumerate().rev() {
            if plan.uses.counts[index] == 0 || self.group(index).is_required {
                continue;
            }
            for uses in plan.uses.without(index, mode.has_fee(), 1) {
                self.spend(self.modes.len() + 8 * uses.sequence.len())?;
                let (Some(have), mut total) = (self.replay(&uses), Total::default()) else { continue };
                let means = Means::new(&have, plan.total.life + mode.prices[resource::LIFE]);
                if self.find_total(means, &mut total, &mut |_, _| Ok(true))? {
                    *plan = Plan { total, uses };
                    return self.trim(plan).map(|()| true);
                }
            }
        }
        Ok(false)
    }
}
