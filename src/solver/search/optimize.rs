//! The decision procedure, and the search for the best solution that is built on it.

use super::allowance::{Allowance, Resource, UNLIMITED};
use super::model::Role;
use super::order::Uses;
use super::space::{Job, Space};
use super::table::LaneTable;
use super::totals::{Total, UNREACHABLE};
use super::trim::trim;
use crate::PayError;

/// The share of the effort that goes to each of the two last preferences, which seldom gain from more.
const SHARE_FOR_WASTE: u64 = 8;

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
        space.probe(&space.allow(space.model.most_life), 0, &mut Solution::default())
    }
}

/// Finds the solution that takes the least of each resource in turn, and says whether that was proved.
pub(super) struct Optimize<'a>(pub(super) &'a mut Solution);

impl Job for Optimize<'_> {
    type Output = bool;

    fn run<T: LaneTable>(self, space: &Space<'_, T>) -> Result<bool, PayError> {
        let (model, solution) = (space.model, self.0);
        let mut allowance = space.find_any(solution)?;
        space.meter.overdraw(|| space.trim(solution))?;
        // The first solution has shown that these cannot be 0, unless it was allowed none.
        let least_sacrificed = allowance[Resource::Sacrificed].min(1);
        let least_life = u32::from(least_sacrificed == 0 && allowance[Resource::Life] > 0);
        let mut improve = |solution: &mut Solution, resource, least, effort| {
            let is_least =
                space.meter.within(effort, || space.minimize(solution, &mut allowance, resource, least));
            allowance[resource] = space.taken(solution, resource);
            is_least
        };
        let effort = if model.payer.has_few_sources() { u64::MAX } else { model.payer.effort };
        let mut is_proved = improve(solution, Resource::Sacrificed, least_sacrificed, effort)?;
        is_proved &= improve(solution, Resource::Life, least_life, u64::MAX)?;
        let mut left = effort;
        for resource in (1..=model.highest_rank).rev().map(Resource::Rank).chain([Resource::Consumed]) {
            // Each gets half of what is left, so that a hard one cannot starve the rest.
            let before = space.meter.left();
            is_proved &= improve(solution, resource, 0, left / 2)?;
            left -= before - space.meter.left();
        }
        let life = space.taken(solution, Resource::Life);
        let in_hand = space.pool.get(model.lanes.top) as u32;
        let least_made = model.totals.least_size(&solution.total, life).saturating_sub(in_hand);
        is_proved &= improve(solution, Resource::Made, least_made, effort / SHARE_FOR_WASTE)?;
        is_proved &= improve(solution, Resource::Utility, 0, effort / SHARE_FOR_WASTE)?;
        // A source that makes no mana on balance can be needless even where the least is made.
        let is_even =
            |(mode, &copies): (usize, &u32)| copies > 0 && space.modes[mode].takes(Resource::Made) == 0;
        if model.totals.has_choices() && (!is_proved || solution.uses.counts.iter().enumerate().any(is_even))
        {
            while space.meter.overdraw(|| space.announce_anew(solution))? {}
        }
        Ok(is_proved)
    }
}

/// The least value from `least` up that `passes`, if any up to `most` does. It is usually small.
pub(super) fn least_passing(
    mut least: u32,
    most: u32,
    passes: &mut dyn FnMut(u32) -> Result<bool, PayError>,
) -> Result<Option<u32>, PayError> {
    let mut known = least;
    while !passes(known)? {
        if known >= most {
            return Ok(None);
        }
        least = known + 1;
        known = known.saturating_mul(2).clamp(least, most);
    }
    while least < known {
        let middle = least + (known - least) / 2;
        if passes(middle)? { known = middle } else { least = middle + 1 }
    }
    Ok(Some(known))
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

    /// Finds a solution with no life and no sacrifice, or else with life, or else with both. Returns that allowance.
    fn find_any(&self, solution: &mut Solution) -> Result<Allowance, PayError> {
        let mut allowance = self.allow(0);
        allowance[Resource::Sacrificed] = 0;
        let mut is_found = self.probe(&allowance, 0, solution)?;
        let most_life = self.model.most_life.min(UNLIMITED - 1);
        for (resource, most) in [(Resource::Life, most_life), (Resource::Sacrificed, UNLIMITED)] {
            if !is_found && most > 0 && self.model.can_take(resource) {
                allowance[resource] = most;
                is_found = self.probe(&allowance, 0, solution)?;
            }
        }
        if is_found { Ok(allowance) } else { Err(PayError::CannotPay) }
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
        if self.unfunded.is_some() {
            return Ok(false);
        }
        let (life, mut rest) = (allowance[Resource::Life], allowance.clone());
        let mana = allowance[Resource::Made].saturating_add(self.pool.get(self.model.lanes.top) as u32);
        self.find_total(
            Means { have: &self.ceiling, mana, life, forgiven },
            &mut solution.total,
            &mut |total, demand| {
                rest[Resource::Life] = life - total.life;
                Ok(self.has_use_for_progress(total) && self.solve(demand, &rest, &mut solution.uses)?)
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

    /// Improves a solution until it takes the least of a resource, within the allowance of the others.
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
        Ok(())
    }

    /// Looks for another announcement of the cost that does without one of the solution's sources.
    fn announce_anew(&self, solution: &mut Solution) -> Result<bool, PayError> {
        for (index, mode) in self.modes.iter().enumerate().rev() {
            let is_activation = matches!(mode.role, Role::Activate { .. });
            if solution.uses.counts[index] == 0 || !is_activation || self.group(index).is_required {
                continue;
            }
            for uses in self.without(&solution.uses, index, 1) {
                self.spend(self.modes.len() + 8 * uses.sequence.len())?;
                let (Some(have), mut total) = (self.replay(&uses), Total::default()) else { continue };
                let means = Means::new(&have, solution.total.life + mode.takes(Resource::Life));
                if self.find_total(means, &mut total, &mut |total, _| Ok(self.has_use_for_progress(total)))? {
                    *solution = Solution { total, uses };
                    return self.trim(solution).map(|()| true);
                }
            }
        }
        Ok(false)
    }
}
