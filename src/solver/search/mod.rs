//! The general solver, for all that the tables and the planner leave.
//!
//! [`model`] restates a query, [`space`] turns that into tables, [`totals`] lists what the cost can come
//! to, [`select`] chooses modes, and [`order`] sequences the abilities that cost mana. Together they answer
//! one question, "can it be paid within this allowance?", and [`optimize`] builds on that.

mod allowance;
mod assign;
mod branch;
mod cache;
mod diagnose;
mod lanes;
mod model;
mod optimize;
mod order;
mod reorder;
mod select;
mod sorts;
mod space;
mod table;
mod totals;
mod trim;

pub(super) use diagnose::{Replay, replay, shortfall};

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
    space::run(&model, meter, Optimize(&mut solution))?;
    let mut payment = Payment::default();
    assign::assign(&model, &solution, &mut payment, meter)?;
    Ok(payment)
}
