//! Payments: finding the best one without the search, and describing, checking and refusing one.
//!
//! [`bill`] says what a spell needs, and [`offer`] what each source can do toward it. The [`greedy`] pass pays from
//! the board's [`singles`], and with a [`guess`] at the rocks that settles most questions. For the rest, [`stock`]
//! lists the [`others`] in an [`inventory`], and [`plan`] chooses among those that convert or make several mana, by
//! their [`price`] and a [`lower_bound`]. A [`pass`] carries a plan out, and [`receipt`] writes the result.

mod bill;
pub(super) mod by_hand;
mod greedy;
mod guess;
mod inventory;
mod lower_bound;
pub(super) mod matching;
mod moves;
pub(super) mod offer;
mod others;
mod pass;
pub(super) mod payment;
pub(super) mod pending;
mod plan;
mod price;
pub(super) mod progress;
mod receipt;
pub(super) mod refusal;
mod singles;
mod stock;
pub(super) mod verify;

use super::meter::Meter;
use crate::{PayError, Payer, Payment, Spell};
use arrayvec::ArrayVec;
use bill::Bill;
use greedy::Greedy;
use inventory::Inventory;
use others::{Other, Others};
use pass::{Pass, Plan};
use plan::Aim;
use price::Ranks;
use singles::Singles;

const MOST_ENTRIES: usize = 256;
/// A bill past the first of these, which needs upgrades from among more sources than the second, has too many plans
/// to try.
const LARGE_BILL: u32 = 16;
const FEW_OTHERS: usize = 8;

/// The question is too large or too unusual for the planner, and is left to the search.
pub(super) struct Unplanned;

/// Says whether the spell can be paid for by self-contained abilities, where damage counts as paying life and none is
/// gained. Given an empty payment, it makes that the best such one.
#[inline(never)]
pub(super) fn plan(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    ranks: &[i32],
    meter: &Meter,
    mut payment: Option<&mut Payment>,
) -> Result<Result<bool, PayError>, Unplanned> {
    let (bill, entries) = (Bill::new(spell)?, payer.board.entries());
    // The usual board does not pay for clearing the room that the largest needs.
    let next = match entries.len() {
        ..=32 => &mut [0; 32][..],
        33..=MOST_ENTRIES => &mut [0; MOST_ENTRIES],
        _ => return Err(Unplanned),
    };
    let mut singles = Singles::new(entries, next);
    let ranks = (!ranks.is_empty()).then(|| Ranks::new(ranks, entries));
    match &ranks {
        Some(ranks) => singles.fill(|index| ranks.is_counted(index)),
        None => singles.fill(|_| false),
    }
    let mut others = Others::new();
    others::list(payer.board, &singles, ranks.as_ref(), &mut others)?;
    let may_guess = bill.is_usual && payer.pool.is_empty();
    if may_guess && guess::pays(&bill, &mut singles, &others, ranks.as_ref(), payment.as_deref_mut()) {
        return Ok(Ok(true));
    }
    plan_with_others(payer, &bill, &mut singles, &others, ranks.as_ref(), meter, payment)
}

#[inline(never)]
fn plan_with_others<'a>(
    payer: &'a Payer<'a>,
    bill: &'a Bill<'a>,
    singles: &'a mut Singles<'_>,
    others: &[Other<'a>],
    ranks: Option<&Ranks<'_>>,
    meter: &Meter,
    payment: Option<&mut Payment>,
) -> Result<Result<bool, PayError>, Unplanned> {
    let needs_upgrades = || bill.mana > payer.board.sure_mana() + payer.pool.total;
    if bill.mana > LARGE_BILL && needs_upgrades() && others.len() > FEW_OTHERS {
        return Err(Unplanned);
    }
    let mut pass = Pass {
        payer,
        bill,
        lots: Inventory::new(singles),
        choices: ArrayVec::new(),
        plan: Plan::default(),
        greedy: Greedy::new(),
        own_lots: 0,
        work: 0,
    };
    pass.add_sources(others, ranks)?;
    let aim = if payment.is_some() { Aim::Best } else { Aim::Any };
    let pays = plan::find(&mut pass, aim, ranks.is_some())?;
    if let Some(payment) = payment.filter(|_| pays) {
        pass.write(payment);
    }
    // A payment is worth more than the news that the budget is gone.
    Ok(meter.spend(pass.work).map(|()| pays).or_else(|error| if pays { Ok(true) } else { Err(error) }))
}
