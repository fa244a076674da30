//! Turns a solution into a [`Payment`]: which sources, which types of mana, and which mana pays what.

use super::allowance::Resource;
use super::model::Model;
use super::optimize::Solution;
use super::order::Uses;
use super::sorts::{Lot, ManaSet, Want, types_in};
use crate::solver::meter::Meter;
use crate::solver::pay::matching::Matching;
use crate::solver::pay::payment::{Payee, Row, Rows, Spent, added_by_each};
use crate::{Amounts, Limit, PayError, Payment};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// Some copies of one source, activated at once.
#[derive(Clone, Copy)]
struct Use {
    mode: u32,
    source: u16,
    copies: u32,
}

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

struct Claim {
    mana: ManaSet,
    amount: u32,
    step: u32,
    payee: Payee,
}

/// Fills in the payment, and returns a source that stands in for nothing, if there is one.
pub(super) fn assign(
    model: &Model<'_>,
    solution: &Solution,
    payment: &mut Payment,
    meter: &Meter,
) -> Result<Option<usize>, PayError> {
    Limit::Activations.check(solution.uses.sequence.len())?;
    meter.spend(solution.uses.sequence.len() * (solution.uses.sequence.len() + model.members.len()) / 8)?;
    let uses = name_sources(model, solution);
    let (portions, claims) = list(model, solution, &uses);
    let (portions, claims): (&[Portion], &[Claim]) = (&portions, &claims);
    let mut matching = Matching::new(claims.iter().map(|claim| claim.amount));
    let fits = |portion: usize, claim: usize| {
        (portions[portion].mana & claims[claim].mana != 0) & (portions[portion].step < claims[claim].step)
    };
    let of_pool = model.payer.pool.spending_order().into_iter().map(usize::from);
    let mut order: Vec<_> = of_pool.chain(model.pool().len()..portions.len()).collect();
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
            let Claim { mana, payee, .. } = claims[edge.holder as usize];
            let mana = (types & types_in(mana, sort.into())).first();
            rows.push(Row { amount: edge.amount, mana, payee, ..template });
            floating -= edge.amount;
        }
        if floating > 0 {
            rows.push(Row { amount: floating, mana: types.first(), ..template });
        }
    };
    let mut next_portion = model.pool().len();
    let mut idle = None;
    payment.life = solution.total.life;
    payment.rows.reserve(edges.len());
    for &Use { mode, source, copies } in &uses {
        let mode = &model.modes[mode as usize];
        let (lots, start) = (model.lots(mode), payment.rows.len());
        let is_stand_in = lots.first().is_some_and(|lot| model.sorts.list[usize::from(lot.sort)].is_stand_in);
        let spent = if is_stand_in { Spent::StandIn } else { Spent::Made };
        let template = Row { source, ability: mode.ability, ..Row::one(spent) };
        (next_portion..next_portion + lots.len())
            .for_each(|portion| spend(portion, template, &mut payment.rows));
        next_portion += lots.len();
        payment.life += mode.takes(Resource::Life) * copies;
        match payment.rows.get_mut(start) {
            Some(_) if is_stand_in => {
                let unused = payment.rows.last().is_some_and(|last| last.payee == Payee::Floating);
                idle = idle.or(unused.then_some(usize::from(source)));
                payment.rows.truncate(payment.rows.len() - usize::from(unused));
                let covered = payment.rows[start..].iter().map(|row| row.amount).sum();
                payment.rows.get_mut(start).into_iter().for_each(|first| first.copies = covered);
            }
            Some(_) if copies > 1 => split_into_runs(payment, start, lots, copies),
            Some(first) => first.copies = 1,
            None => payment.rows.push(Row { amount: 0, copies, ..template }),
        }
    }
    for part in 0..model.pool().len() {
        spend(part, Row { source: part as u16, ..Row::one(Spent::Pool) }, &mut payment.rows);
    }
    for part in solution.total.parts.iter().filter(|part| part.want.is_none()) {
        payment.rows.push(Row { amount: part.amount, payee: part.payee, ..Row::one(Spent::Life) });
    }
    Ok(idle)
}

/// Shares each group's uses out among its sources, the earliest first.
fn name_sources(model: &Model<'_>, solution: &Solution) -> Vec<Use> {
    let mut uses = Vec::with_capacity(model.members.len());
    let board = model.payer.board;
    let Uses { mut counts, mut sequence } = solution.uses.clone();
    // The uses with a fee, each with its place in the sequence.
    let mut ordered = SmallVec::<[(usize, Use); 8]>::new();
    for &(source, group) in &model.members {
        let mut untapped = board.untapped(source.into());
        let mut take = |mode: usize, wanted: &mut u32| {
            let copies = untapped.min(*wanted);
            untapped -= copies;
            *wanted -= copies;
            (copies > 0).then_some(Use { mode: mode as u32, source, copies })
        };
        for mode in model.groups[usize::from(group)].modes() {
            if !model.modes[mode].has_fee() {
                take(mode, &mut counts[mode]).into_iter().for_each(|taken| uses.push(taken));
                continue;
            }
            for (place, (_, wanted)) in
                sequence.iter_mut().enumerate().filter(|(_, step)| step.0 as usize == mode)
            {
                take(mode, wanted).into_iter().for_each(|taken| ordered.push((place, taken)));
            }
        }
    }
    ordered.sort_by_key(|&(place, _)| place);
    uses.extend(ordered.into_iter().map(|(_, taken)| taken));
    uses
}

/// Lists the mana and the needs.
fn list(model: &Model<'_>, solution: &Solution, uses: &[Use]) -> (Vec<Portion>, Vec<Claim>) {
    let mut portions = Vec::with_capacity(2 * uses.len() + model.pool().len());
    let mut claims = Vec::with_capacity(solution.uses.sequence.len() + solution.total.parts.len());
    for (&lot, part) in model.pool().iter().zip(&model.payer.pool.parts) {
        let priority = if part.restriction.is_free() { Priority::Pool } else { Priority::RestrictedPool };
        portions.push(Portion { mana: lot.mana(), lot, step: 0, priority });
    }
    let claim = |need: u32, amount, step, payee| Claim {
        mana: model.lanes.needs[need as usize],
        amount,
        step,
        payee,
    };
    for (step, &Use { mode, source, copies }) in (1..).zip(uses) {
        let mode = &model.modes[mode as usize];
        for fee in model.fees(mode) {
            claims.push(claim(fee.need, fee.amount * copies, step, Payee::fee(source)));
        }
        for &lot in model.lots(mode) {
            let priority = match mode.is_restricted {
                true if model.sorts.list[usize::from(lot.sort)].is_stand_in => Priority::StandIn,
                _ if model.groups[usize::from(mode.group)].is_required => Priority::Required,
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
            claims.push(claim(part.need, part.amount, u32::MAX, part.payee));
        }
    }
    (portions, claims)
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
