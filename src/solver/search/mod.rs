//! The general solver, for everything that one table cannot decide.
//!
//! [`model`] restates a query, [`space`] turns that into tables, [`totals`] lists what the cost can come
//! to, [`select`] chooses modes, and [`order`] sequences the abilities that cost mana. Together they answer
//! one question, "can it be paid within this allowance?", and [`optimize`] builds on that.

mod allowance;
mod assign;
mod branch;
mod diagnose;
mod failures;
mod lanes;
mod model;
mod optimize;
mod order;
mod select;
mod sorts;
mod space;
mod table;
mod totals;
mod trim;
mod untangle;

pub(super) use diagnose::{Replay, replay, shortfall};

use super::meter::Meter;
use crate::{ManaTypes, PayError, Payer, Payment, Spell};

use model::Model;
use optimize::{Decide, Optimize, Plan};
use smallvec::SmallVec;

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
    pub(super) fn rank_levels(&self, sources: usize) -> SmallVec<[u16; 32]> {
        if self.ranks.is_empty() {
            return SmallVec::new();
        }
        let rank =
            |source| (i64::from(self.ranks.get(source).copied().unwrap_or(0)) - i64::from(i32::MIN)) as u64;
        let mut distinct: SmallVec<[_; 32]> = (0..sources).map(rank).collect();
        distinct.sort_unstable();
        distinct.dedup();
        (0..sources).map(|source| distinct.partition_point(|&lower| lower < rank(source)) as u16).collect()
    }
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
    space::run(&model, meter, Decide)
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
    space::run(&model, meter, Optimize(&mut plan))?;
    assign::assign(&model, &plan, &mut payment, meter)?;
    Ok(payment)
}
