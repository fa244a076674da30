//! The search, for what the greedy pass leaves: it finds any plan, and then better ones.
//!
//! [`model`] restates the question as tables, [`totals`] lists what the cost can come to, [`select`] and [`branch`]
//! choose modes, [`order`] and [`untangle`] put those with a fee in order, [`trim`] drops what is needless, and
//! [`assign`] says which mana pays what.

mod allowance;
mod assign;
mod branch;
mod failures;
mod model;
mod order;
mod select;
mod sorts;
mod table;
mod totals;
mod trim;
mod untangle;

use super::work::{OutOfWork, Work};
use super::{Answer, Question};
use allowance::{Allowance, Resource};
use model::Model;
use order::Uses;
use totals::{Means, Total};

/// The work that went into wasting less mana, once a payment was known.
const WASTE_EFFORT: u64 = 4000;
/// With no more sources than this, that search ran to its end.
const FEW_SOURCES: u32 = 8;

/// A total, and uses that pay it.
struct Plan {
    total: Total,
    uses: Uses,
}

/// The best payment. If `spares`, it takes as few spared sources as it can.
pub(super) fn pay(question: &Question<'_>, spares: bool, work: &Work) -> Result<Option<Answer>, OutOfWork> {
    let Some(model) = Model::new(question, spares, work)? else { return Ok(None) };
    model.best_plan(question.spare_life)?.map(|plan| model.assign(&plan)).transpose()
}

impl Model<'_> {
    /// Takes the least of each resource in turn.
    fn best_plan(&self, spare_life: u32) -> Result<Option<Plan>, OutOfWork> {
        let mut allowance = Allowance::of_life(0);
        let mut plan = match self.probe(allowance)? {
            Some(painless) => painless,
            None => {
                let Some(mut plan) = self.probe(Allowance::of_life(spare_life))? else { return Ok(None) };
                self.minimize(&mut plan, &mut allowance, Resource::Life, 1)?;
                plan
            }
        };
        if self.has_ranks {
            self.minimize(&mut plan, &mut allowance, Resource::Spared, 0)?;
        }
        self.minimize(&mut plan, &mut allowance, Resource::Consumed, 0)?;

        let least = self.totals.least_size(&plan.total, allowance.left(Resource::Life));
        let mut waste_less = || self.minimize(&mut plan, &mut allowance, Resource::Made, least);
        let is_least = if self.groups.iter().map(|group| group.count).sum::<u32>() <= FEW_SOURCES {
            waste_less().map(|()| true)?
        } else {
            self.work.within(WASTE_EFFORT, waste_less)?
        };
        // A source that makes no mana on balance can be needless even where the least is made.
        let has_even_source =
            self.modes.iter().zip(&plan.uses.counts).any(|(mode, &copies)| copies > 0 && mode.made == 0);
        if self.totals.has_choices() && (!is_least || has_even_source) {
            while let Some(better) = self.announce_anew(&plan)? {
                plan = better;
            }
        }
        Ok(Some(plan))
    }

    /// The first plan within an allowance, trimmed.
    fn probe(&self, allowance: Allowance) -> Result<Option<Plan>, OutOfWork> {
        let life = allowance.left(Resource::Life);
        let means = Means { have: &self.ceiling, mana: allowance.left(Resource::Made), life };
        let found = self.find_total(&means, &mut |total| {
            let mut rest = allowance;
            rest.limit(Resource::Life, life - total.life);
            Ok(self.solve(&self.demand(total), rest)?.map(|uses| Plan { total: total.clone(), uses }))
        })?;
        found.map(|plan| self.trimmed(plan)).transpose()
    }

    fn trimmed(&self, Plan { total, uses }: Plan) -> Result<Plan, OutOfWork> {
        Ok(Plan { uses: self.trim(&self.demand(&total), uses)?, total })
    }

    fn taken(&self, plan: &Plan, resource: Resource) -> u32 {
        let by_modes =
            self.modes.iter().zip(&plan.uses.counts).map(|(mode, copies)| copies * mode.price(resource));
        by_modes.sum::<u32>() + if resource == Resource::Life { plan.total.life } else { 0 }
    }

    /// Improves a plan until it takes the least of a resource, and limits the allowance to that.
    fn minimize(
        &self,
        plan: &mut Plan,
        allowance: &mut Allowance,
        resource: Resource,
        mut least: u32,
    ) -> Result<(), OutOfWork> {
        let mut taken = self.taken(plan, resource);
        let mut aim = taken.saturating_sub(1);
        allowance.focus = resource;
        while least < taken {
            allowance.limit(resource, aim);
            match self.probe(*allowance)? {
                Some(better) => *plan = better,
                None => least = aim + 1,
            }
            taken = self.taken(plan, resource);
            aim = least + taken.saturating_sub(least) / 2;
        }
        allowance.limit(resource, taken);
        Ok(())
    }

    /// Looks for another total that does without one of the plan's sources.
    fn announce_anew(&self, plan: &Plan) -> Result<Option<Plan>, OutOfWork> {
        for (index, mode) in self.modes.iter().enumerate().rev() {
            if plan.uses.counts[index] == 0 || self.group(index).is_required {
                continue;
            }
            for uses in plan.uses.without(index, mode.has_fee(), 1) {
                let Some(have) = self.replay(&uses)? else { continue };
                let means =
                    Means { have: &have, mana: allowance::UNLIMITED, life: plan.total.life + mode.life };
                let mut accept = |total: &Total| Ok(Some(Plan { total: total.clone(), uses: uses.clone() }));
                if let Some(better) = self.find_total(&means, &mut accept)? {
                    return self.trimmed(better).map(Some);
                }
            }
        }
        Ok(None)
    }
}
