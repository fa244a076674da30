//! The decision procedure, and the search for the best solution that is built on it.

use super::allowance::{Allowance, Resource};
use super::order::Uses;
use super::space::{Job, Space};
use super::table::LaneTable;
use super::totals::{Total, UNREACHABLE};
use super::trim::trim;
use crate::PayError;

/// The work that may go into wasting less mana, once a payment is known.
const WASTE_EFFORT: u64 = 4000;
/// With no more untapped sources than this, that search always runs to its end.
const FEW_SOURCES: u32 = 8;

/// A total, and uses that pay it.
#[derive(Clone, Debug, Default)]
pub(super) struct Solution {
    pub(super) total: Total,
    pub(super) uses: Uses,
}

/// Whether there is any solution.
pub(super) struct Decide;

impl Job for Decide {
    type Output = bool;

    fn run<T: LaneTable>(self, space: &Space<'_, T>) -> Result<bool, PayError> {
        space.probe(&space.allow(space.model.payer.spare_life()), 0, &mut Solution::default())
    }
}

/// Finds the solution that takes the least of each resource in turn.
pub(super) struct Optimize<'a>(pub(super) &'a mut Solution);

impl Job for Optimize<'_> {
    type Output = ();

    fn run<T: LaneTable>(self, space: &Space<'_, T>) -> Result<(), PayError> {
        let (model, solution) = (space.model, self.0);
        let (mut allowance, life) = (space.allow(0), model.payer.spare_life());
        let is_painless = space.probe(&allowance, 0, solution)?;
        if !(is_painless
            || life > 0 && model.can_use_life() && space.probe(&space.allow(life), 0, solution)?)
        {
            return Err(PayError::CannotPay);
        }
        space.trim(solution)?;
        if !is_painless {
            space.minimize(solution, &mut allowance, Resource::Life, 1)?;
        }
        for resource in (1..=model.highest_rank).rev().map(Resource::Rank).chain([Resource::Consumed]) {
            space.minimize(solution, &mut allowance, resource, 0)?;
        }
        let least = model
            .totals
            .least_size(&solution.total, allowance[Resource::Life])
            .saturating_sub(model.payer.pool.total);
        let is_small = space.groups.iter().map(|group| group.count).sum::<u32>() <= FEW_SOURCES;
        let effort = if is_small { u64::MAX } else { WASTE_EFFORT };
        let is_least =
            space.meter.within(effort, || space.minimize(solution, &mut allowance, Resource::Made, least))?;
        // A source that makes no mana on balance can be needless even where the least is made.
        let is_even =
            |(mode, &copies): (usize, &u32)| copies > 0 && space.modes[mode].takes(Resource::Made) == 0;
        if model.totals.has_choices() && (!is_least || solution.uses.counts.iter().enumerate().any(is_even)) {
            while space.announce_anew(solution)? {}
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

impl<T: LaneTable> Space<'_, T> {
    #[inline]
    pub(super) fn allow(&self, life: u32) -> Allowance {
        Allowance::of_life(life, self.model.highest_rank)
    }

    /// Offers `visit` each total that is within the means, and its demand, until it accepts one.
    pub(super) fn find_total(
        &self,
        Means { have, mana, life, forgiven }: Means<'_, T>,
        found: &mut Total,
        visit: &mut dyn FnMut(&Total, &T) -> Result<bool, PayError>,
    ) -> Result<bool, PayError> {
        let mana = u64::from(mana.min(have.get(self.model.lanes.top) as u32)) + u64::from(forgiven);
        self.model.totals.find(found, &mut |total, is_whole| {
            self.spend(2 + self.model.totals.work(total))?;
            if total.life > life || total.size >= UNREACHABLE || total.least_size(life) > mana {
                return Ok(false);
            }
            let demand = self.demand(total, forgiven);
            Ok(have.covers(&demand) && (!is_whole || visit(total, &demand)?))
        })
    }

    /// The one decision procedure: finds a solution within the allowance, or proves that there is none.
    pub(super) fn probe(
        &self,
        allowance: &Allowance,
        forgiven: u32,
        solution: &mut Solution,
    ) -> Result<bool, PayError> {
        let (life, mut rest) = (allowance[Resource::Life], allowance.clone());
        let mana = allowance[Resource::Made].saturating_add(self.model.payer.pool.total);
        self.find_total(
            Means { have: &self.ceiling, mana, life, forgiven },
            &mut solution.total,
            &mut |total, demand| {
                rest[Resource::Life] = life - total.life;
                self.solve(demand, &rest, &mut solution.uses)
            },
        )
    }

    fn trim(&self, solution: &mut Solution) -> Result<(), PayError> {
        trim(self, &self.demand(&solution.total, 0), &mut solution.uses)
    }

    fn taken(&self, solution: &Solution, resource: Resource) -> u32 {
        let by_modes =
            solution.uses.counts.iter().zip(self.modes).map(|(&copies, mode)| copies * mode.takes(resource));
        by_modes.sum::<u32>() + if resource == Resource::Life { solution.total.life } else { 0 }
    }

    /// Improves a solution until it takes the least of a resource, and limits the allowance to that.
    fn minimize(
        &self,
        solution: &mut Solution,
        allowance: &mut Allowance,
        resource: Resource,
        mut least: u32,
    ) -> Result<(), PayError> {
        let mut taken = self.taken(solution, resource);
        // A trimmed solution is usually the best already, so the first probe is just below it.
        let mut aim = taken.saturating_sub(1);
        allowance.focus = resource;
        while least < taken {
            allowance[resource] = aim;
            let mut better = Solution::default();
            if self.probe(allowance, 0, &mut better)? {
                self.trim(&mut better)?;
                *solution = better;
                taken = self.taken(solution, resource);
            } else {
                least = aim + 1;
            }
            aim = least + taken.saturating_sub(least) / 2;
        }
        allowance[resource] = taken;
        Ok(())
    }

    /// Looks for another announcement of the cost that does without one of the solution's sources.
    fn announce_anew(&self, solution: &mut Solution) -> Result<bool, PayError> {
        for (index, mode) in self.modes.iter().enumerate().rev() {
            if solution.uses.counts[index] == 0 || self.group(index).is_required {
                continue;
            }
            for uses in solution.uses.without(index, mode.has_fee(), 1) {
                self.spend(self.modes.len() + 8 * uses.sequence.len())?;
                let (Some(have), mut total) = (self.replay(&uses), Total::default()) else { continue };
                let means = Means::new(&have, solution.total.life + mode.takes(Resource::Life));
                if self.find_total(means, &mut total, &mut |_, _| Ok(true))? {
                    *solution = Solution { total, uses };
                    return self.trim(solution).map(|()| true);
                }
            }
        }
        Ok(false)
    }
}
