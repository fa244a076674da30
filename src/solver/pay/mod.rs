//! Payments: finding the best one without the search, and describing, checking and refusing one.
//!
//! [`bill`] says what a spell needs, and [`stock`] what the board's [offers](offer) come to. [`plan`] chooses which
//! of the sources that convert or make several mana to use. A [`pass`] carries a plan out, with the [`greedy`] pass
//! for the sources that make one mana, and [`receipt`] writes the result.

mod bill;
mod greedy;
pub(super) mod matching;
pub(super) mod offer;
mod pass;
pub(super) mod payment;
pub(super) mod pending;
mod plan;
mod price;
mod receipt;
pub(super) mod refusal;
mod stock;
pub(super) mod verify;

use super::meter::Meter;
use crate::{PayError, Payer, Payment, Spell};
use bill::Bill;
use pass::Pass;
use plan::Aim;
use stock::Stock;

/// The question is too large or too unusual for the planner, and is left to the search.
pub(super) struct Unplanned;

/// Says whether the spell can be paid for. Given an empty payment, it makes that the best one.
#[inline(never)]
pub(super) fn plan(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    ranks: &[i32],
    meter: &Meter,
    payment: Option<&mut Payment>,
) -> Result<Result<bool, PayError>, Unplanned> {
    let mut pass = Pass::new(Bill::new(spell)?, Stock::new(payer));
    pass.fill(ranks)?;
    let pays = plan::find(&mut pass, if payment.is_some() { Aim::Best } else { Aim::Any })?;
    if let Some(payment) = payment.filter(|_| pays) {
        pass.write(payment);
    }
    Ok(meter.spend(pass.work).map(|()| pays))
}
