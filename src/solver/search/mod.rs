//! The general solver, for all that the tables and the planner leave.
//!
//! [`model`] restates a query, [`space`] turns that into tables, [`totals`] lists what the cost can come
//! to, [`select`] chooses modes, and [`order`] sequences those that have to wait for others. Together they answer
//! one question, "can it be paid within this allowance?", and [`optimize`] builds on that.

mod allowance;
mod assign;
mod branch;
mod cache;
mod counters;
mod explain;
mod knapsack;
mod lanes;
mod model;
mod modes;
mod optimize;
mod order;
mod reorder;
mod replay;
mod schedule;
mod select;
mod sharing;
mod sorts;
mod space;
mod table;
mod totals;
mod trim;

pub(super) use explain::shortfall;
pub(super) use replay::{Balance, DeadEnd, Replay, balance, replay};

use super::choose::Preferences;
use super::meter::Meter;
use crate::{PayError, Payer, Payment, Spell};
use model::Model;
use optimize::{Decide, Optimize, Solution};

/// Whether the spells can all be paid for.
pub(super) fn can_pay(
    payer: &Payer<'_>,
    spells: &[Spell<'_>],
    preferences: &Preferences<'_>,
    meter: &Meter,
) -> Result<bool, PayError> {
    let model = Model::new(payer, spells, preferences, meter)?;
    space::run(&model, meter, Decide)
}

/// The best payment for the spells.
pub(super) fn pay(
    payer: &Payer<'_>,
    spells: &[Spell<'_>],
    preferences: &Preferences<'_>,
    meter: &Meter,
) -> Result<Payment, PayError> {
    let model = Model::new(payer, spells, preferences, meter)?;
    let mut solution = Solution::default();
    let is_proved = space::run(&model, meter, Optimize(&mut solution))?;
    let mut payment = Payment { is_cut_off: !is_proved, ..Payment::default() };
    meter.overdraw(|| assign::assign(&model, &solution, &mut payment, meter))?;
    Ok(payment)
}
