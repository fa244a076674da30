//! What the abilities of a board want of its permanents.

use super::{Asset, Board};
use crate::solver::source::ability::Frequency;
use crate::solver::source::profile::Profile;
use crate::{Ability, Limit, PermanentCost};
use alloc::vec::Vec;

/// The different costs in permanents on a board, each with how many copies could pay it.
pub(in crate::solver) struct Sharing<'a> {
    board: &'a Board,
    costs: Vec<(&'a PermanentCost, u32)>,
}

impl Board {
    #[inline]
    pub(in crate::solver) fn sharing(&self) -> Sharing<'_> {
        let costs = if self.is_intricate { self.permanent_costs().unwrap_or_default() } else { Vec::new() };
        Sharing { board: self, costs: costs.into_iter().map(|cost| (cost, self.payers(cost))).collect() }
    }

    /// Each different cost once. A board with too many is never built.
    pub(super) fn permanent_costs(&self) -> Result<Vec<&PermanentCost>, Limit> {
        let mut costs = Vec::new();
        let abilities = (0..self.len()).flat_map(|index| self.abilities(index));
        for cost in abilities.flat_map(|ability| &ability.permanents) {
            if !costs.contains(&cost) {
                costs.push(cost);
                Limit::PermanentCosts.check(costs.len())?;
            }
        }
        Ok(costs)
    }

    fn payers(&self, cost: &PermanentCost) -> u32 {
        let entries = self.entries().iter().enumerate();
        let accepted = entries.filter(|&(_, &entry)| cost.accepts(&self.profile(entry).tags));
        accepted.map(|(index, _)| self.left(index, Asset::taken_by(cost))).sum()
    }
}

impl<'a> Sharing<'a> {
    pub(in crate::solver) fn len(&self) -> usize {
        self.costs.len()
    }

    /// Whether a source has an ability that is not self-contained, or can pay for one.
    #[inline]
    pub(in crate::solver) fn involves(&self, profile: &Profile) -> bool {
        profile.is_intricate && !profile.abilities.iter().all(Ability::is_self_contained)
            || self.costs.iter().any(|(cost, _)| cost.accepts(&profile.tags))
    }

    /// At least how often an entry can still activate an ability.
    pub(in crate::solver) fn most_uses(&self, source: usize, ability: usize) -> u32 {
        let Ability { frequency, permanents, consumes, .. } = &self.board.abilities(source)[ability];
        let own = match frequency {
            Frequency::Tap => self.board.untapped(source),
            Frequency::Once => self.board.left(source, Asset::Once(ability as u8)),
            Frequency::Repeat => self.board.left(source, Asset::Presence).saturating_mul(u32::MAX),
        };
        let own = if *consumes { own.min(self.board.left(source, Asset::Sacrifice)) } else { own };
        let costs = self.costs.iter().filter(|(cost, _)| permanents.contains(cost));
        costs.map(|(cost, payers)| payers / cost.count).fold(own, u32::min)
    }

    /// Each ability of the board, with [how often](Self::most_uses) it can be activated.
    pub(in crate::solver) fn uses(&self) -> impl Iterator<Item = (&'a Ability, u32)> {
        (0..self.board.len()).flat_map(move |source| {
            let abilities = self.board.abilities(source).iter().enumerate();
            abilities.map(move |(index, ability)| (ability, self.most_uses(source, index)))
        })
    }
}
