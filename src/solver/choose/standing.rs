//! Where a payment stands by the ranks and the default order.

use super::{Preferences, RankScale};
use crate::solver::source::permanents::Action;
use crate::{Activation, Board, Payment, Step};
use smallvec::{SmallVec, smallvec};

/// What a payment takes, in the order of the preferences. Lower is better, and none is below the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) struct Standing {
    pub(super) sacrificed: u64,
    pub(in crate::solver) life: u32,
    /// The uses at each level of rank, from the highest down.
    ranked: SmallVec<[u64; 2]>,
    consumed: u64,
    made: u64,
    pub(super) utility: u64,
}

impl Standing {
    pub(in crate::solver) fn of(
        payment: &Payment,
        board: &Board,
        preferences: &Preferences<'_>,
        scale: &RankScale,
    ) -> Self {
        let mut standing =
            Self { life: payment.life(), ranked: smallvec![0; scale.highest() as usize], ..Self::default() };
        let profile = |source: usize| board.profile_at(source);
        for Step { activation, taps, mut sacrifices, life_for } in payment.steps() {
            let Activation { source, count, adds, .. } = activation;
            let (ability, copies) = (&profile(source).abilities[activation.ability], u64::from(count));
            let made = if ability.covers { 1 } else { adds.total() };
            standing.sacrificed += sacrifices.len() as u64;
            standing.consumed += copies * u64::from(ability.consumes);
            standing.made +=
                copies * made.saturating_sub(u64::from(ability.fee_size()) - life_for.len() as u64);
            standing.utility += taps.len() as u64;
            // A copy that is sacrificed for its own ability is used once.
            let mut own_costs = ability.permanents.iter().filter(|cost| cost.action == Action::Sacrifice);
            if !ability.consumes && own_costs.any(|cost| cost.accepts(&profile(source).tags)) {
                sacrifices.iter().position(|&payer| payer == source).map(|own| sacrifices.remove(own));
            }
            let payers = taps.iter().chain(&sacrifices).map(|&payer| (payer, preferences.rank(payer), 1));
            for (used, rank, copies) in
                payers.chain([(source, preferences.ability_rank(source, activation.ability), copies)])
            {
                standing.utility += copies * u64::from(profile(used).is_utility);
                if let Some(uses) = standing.ranked.get_mut((scale.highest() - scale.level(rank)) as usize) {
                    *uses += copies;
                }
            }
        }
        standing
    }

    /// Whether it takes nothing but mana, and no more than this.
    pub(in crate::solver) fn takes_only(&self, mana: u64) -> bool {
        let others = [self.sacrificed, self.life.into(), self.consumed, self.utility];
        self.made <= mana && others.iter().chain(&self.ranked).all(|&taken| taken == 0)
    }

    /// The two preferences that come before any that the caller sets.
    pub(super) fn toll(&self) -> (u64, u32) {
        (self.sacrificed, self.life)
    }
}

/// How much the sources of a payment will be missed. It tells apart payments of one standing.
pub(super) fn usefulness(payment: &Payment, board: &Board) -> u64 {
    let of = |used: Activation| u64::from(used.count) * u64::from(board.profile_at(used.source).usefulness);
    payment.activations().map(of).sum()
}
