//! Turns a solution into a [`Payment`]: which sources, which types of mana, and which mana pays what.

use super::model::Model;
use super::optimize::Solution;
use super::schedule::{Use, schedule};
use super::sorts::{Lot, ManaSet, Want, types_in};
use crate::solver::meter::Meter;
use crate::solver::pay::matching::Matching;
use crate::solver::pay::payment::{Payee, Row, Rows, Spent, added_by_each};
use crate::{Amounts, Limit, PayError, Payment};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// Some mana, and the step after which it can be spent.
struct Portion {
    mana: ManaSet,
    lot: Lot,
    step: u32,
    priority: Priority,
}

/// The order in which mana is spent, where some floats.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// It cannot float.
    StandIn,
    Required,
    RestrictedPool,
    Restricted,
    Pool,
    Free,
}

struct Debt {
    mana: ManaSet,
    amount: u32,
    step: u32,
    payee: Payee,
}

/// Fills in the payment, and returns an activation that stands in for nothing, if there is one.
pub(super) fn assign(
    model: &Model<'_>,
    solution: &Solution,
    payment: &mut Payment,
    meter: &Meter,
) -> Result<Option<usize>, PayError> {
    Limit::Activations.check(solution.uses.sequence.len())?;
    meter.spend(solution.uses.sequence.len() * (solution.uses.sequence.len() + model.shares.len()) / 8)?;
    let uses = schedule(model, &solution.uses)?;
    let (portions, debts) = list(model, solution, &uses);
    let (portions, debts): (&[Portion], &[Debt]) = (&portions, &debts);
    let mut matching = Matching::new(debts.iter().map(|debt| debt.amount));
    let fits = |portion: usize, debt: usize| {
        (portions[portion].mana & debts[debt].mana != 0) & (portions[portion].step < debts[debt].step)
    };
    let mut order: Vec<_> = (0..portions.len()).collect();
    order.sort_by_key(|&index| portions[index].priority);
    for index in order {
        matching.place(index, portions[index].lot.amount, &fits);
        meter.spend(core::mem::take(&mut matching.looks) / 4)?;
    }
    debug_assert!(matching.room.iter().all(|&unpaid| unpaid == 0), "the tables said that it can be paid");
    // Each portion's edges as a list: its first is at `links[portion]`, and the next after each edge follow.
    let edges = &matching.edges[..];
    let mut links = SmallVec::<[u32; 128]>::from_elem(u32::MAX, portions.len() + edges.len());
    let (first, next) = links.split_at_mut(portions.len());
    for (index, edge) in edges.iter().enumerate().rev().filter(|(_, edge)| edge.amount > 0) {
        next[index] = core::mem::replace(&mut first[edge.seeker as usize], index as u32);
    }
    // The rows of one portion: what it paid, and then what floats.
    let spend = |index: usize, template: Row, rows: &mut Rows| {
        let Lot { sort, types, amount: mut floating } = portions[index].lot;
        let mut link = first[index] as usize;
        while let Some(edge) = edges.get(link) {
            link = next[link] as usize;
            let Debt { mana, payee, .. } = debts[edge.holder as usize];
            let mana = (types & types_in(mana, sort.into())).first();
            rows.push(Row { amount: edge.amount, mana, payee, ..template });
            floating -= edge.amount;
        }
        if floating > 0 {
            rows.push(Row { amount: floating, mana: types.first(), ..template });
        }
    };
    let mut next_portion = model.pool.len();
    let mut idle = None;
    payment.life = solution.total.life + model.progress.map_or(0, |progress| progress.life_lost);
    payment.rows.reserve(edges.len());
    for (step, &Use { mode, source, ability, copies, ref costs }) in uses.iter().enumerate() {
        let mode = &model.modes[mode as usize];
        let (lots, start, is_stand_in) = (model.lots(mode), payment.rows.len(), model.is_stand_in(mode));
        let spent = if is_stand_in { Spent::StandIn } else { Spent::Made };
        let template = Row { source, ability, ..Row::one(spent) };
        (next_portion..next_portion + lots.len())
            .for_each(|portion| spend(portion, template, &mut payment.rows));
        next_portion += lots.len();
        payment.life += mode.prices.life * copies;
        match payment.rows.get_mut(start) {
            Some(_) if is_stand_in => {
                let unused = payment.rows.last().is_some_and(|last| last.payee == Payee::Floating);
                idle = idle.or(unused.then_some(step));
                payment.rows.truncate(payment.rows.len() - usize::from(unused));
                let covered = payment.rows[start..].iter().map(|row| row.amount).sum();
                payment.rows.get_mut(start).into_iter().for_each(|first| first.copies = covered);
            }
            Some(_) if copies > 1 => split_into_runs(payment, start, lots, copies),
            Some(first) => first.copies = 1,
            None => payment.rows.push(Row { amount: 0, copies, ..template }),
        }
        if payment.rows.len() > start {
            payment.rows.extend_from_slice(costs);
        }
    }
    for (index, mana) in model.pool.iter().enumerate() {
        spend(index, Row { source: mana.part, ..Row::one(Spent::Pool) }, &mut payment.rows);
    }
    for part in solution.total.parts.iter().filter(|part| part.want.is_none() && part.amount > 0) {
        payment.rows.push(Row { amount: part.amount, payee: part.payee, ..Row::one(Spent::Life) });
    }
    Ok(idle)
}

/// Lists the mana and the needs.
fn list(model: &Model<'_>, solution: &Solution, uses: &[Use]) -> (Vec<Portion>, Vec<Debt>) {
    let mut portions = Vec::with_capacity(2 * uses.len() + model.pool.len());
    let mut debts = Vec::with_capacity(solution.uses.sequence.len() + solution.total.parts.len());
    for (&lot, &mana) in model.pool_lots().iter().zip(&model.pool) {
        let is_free = model.payer.pool.traits(mana).restriction.is_free();
        let priority = if is_free { Priority::Pool } else { Priority::RestrictedPool };
        portions.push(Portion { mana: lot.mana(), lot, step: 0, priority });
    }
    let debt =
        |need: u32, amount, step, payee| Debt { mana: model.lanes.needs[need as usize], amount, step, payee };
    for (step, &Use { mode, source, copies, .. }) in (1..).zip(uses) {
        let mode = &model.modes[mode as usize];
        for fee in model.fees(mode) {
            debts.push(debt(fee.need, fee.amount * copies, step, Payee::fee(source)));
        }
        for &lot in model.lots(mode) {
            let priority = match mode.is_restricted {
                true if model.sorts.list[usize::from(lot.sort)].is_stand_in => Priority::StandIn,
                _ if mode.is_required => Priority::Required,
                true => Priority::Restricted,
                false => Priority::Free,
            };
            portions.push(Portion {
                mana: lot.mana(),
                lot: Lot { amount: lot.amount * copies, ..lot },
                step,
                priority,
            });
        }
    }
    // Generic mana comes last, so that few choices have to be undone.
    for generic in [false, true] {
        for part in solution.total.mana().filter(|part| (part.want == Some(Want::Generic)) == generic) {
            debts.push(debt(part.need, part.amount, u32::MAX, part.payee));
        }
    }
    (portions, debts)
}

/// Splits the rows of several copies into activations in which each copy adds the same mana.
fn split_into_runs(payment: &mut Payment, start: usize, lots: &[Lot], mut copies: u32) {
    let mut rows: SmallVec<[Row; 8]> = payment.rows.drain(start..).collect();
    // Where each lot's unspent rows begin.
    let mut next = SmallVec::<[usize; 4]>::new();
    let mut row = 0;
    for lot in lots {
        next.push(row);
        let mut amount = lot.amount * copies;
        while amount > 0 {
            amount -= rows[row].amount;
            row += 1;
        }
    }
    // Where the latest activation begins, and what it adds.
    let mut latest = (start, Amounts::default());
    while copies > 0 {
        let whole_copies = lots.iter().zip(&next).map(|(lot, &row)| rows[row].amount / lot.amount);
        let run = whole_copies.min().unwrap_or(copies).clamp(1, copies);
        let first = payment.rows.len();
        for (lot, row) in lots.iter().zip(&mut next) {
            let mut wanted = lot.amount * run;
            while wanted > 0 {
                let amount = wanted.min(rows[*row].amount);
                payment.rows.push(Row { amount, ..rows[*row] });
                wanted -= amount;
                rows[*row].amount -= amount;
                *row += usize::from(rows[*row].amount == 0);
            }
        }
        let adds = added_by_each(&payment.rows[first..], run);
        if adds != latest.1 {
            latest = (first, adds);
        }
        payment.rows[latest.0].copies += run;
        copies -= run;
    }
}
