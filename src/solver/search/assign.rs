//! Turns a plan into a [`Payment`]: which sources, which types of mana, and which mana pays what.

use super::allowance::resource;
use super::model::{Model, NO_GROUP};
use super::optimize::Plan;
use super::order::Uses;
use super::sorts::{Atoms, Lot, types_in};
use crate::solver::matching::Matching;
use crate::solver::meter::Meter;
use crate::solver::payment::{From, Row, Rows, Sink, added_by_each};
use crate::{Amounts, Limit, ManaType, PayError, Payment};
use smallvec::SmallVec;

/// Some copies of one source, activated at once.
#[derive(Clone, Copy)]
struct Use {
    mode: u32,
    source: u16,
    copies: u32,
}

/// Some mana, and the step after which it can be spent.
struct Offer {
    atoms: Atoms,
    lot: Lot,
    step: u32,
    /// Lower is spent first.
    urgency: u8,
}

struct Claim {
    atoms: Atoms,
    amount: u32,
    step: u32,
    sink: Sink,
    target: u16,
}

/// Fills in the payment, and returns a source that stands in for nothing, if there is one.
pub(super) fn assign(
    model: &Model<'_>,
    plan: &Plan,
    payment: &mut Payment,
    meter: &Meter,
) -> Result<Option<usize>, PayError> {
    Limit::Activations.check(plan.uses.sequence.len())?;
    meter.spend(plan.uses.sequence.len() * (plan.uses.sequence.len() + model.group_of.len()) / 8)?;
    let mut uses = SmallVec::new();
    let mut offers = SmallVec::new();
    let mut claims = SmallVec::new();
    name_sources(model, plan, &mut uses);
    list(model, plan, &uses, &mut offers, &mut claims);
    let (offers, claims): (&[Offer], &[Claim]) = (&offers, &claims);
    let mut matching = Matching::new(claims.iter().map(|claim| claim.amount));
    let fits = |offer: usize, claim: usize| {
        (offers[offer].atoms & claims[claim].atoms != 0) & (offers[offer].step < claims[claim].step)
    };
    let mut urgencies = offers.iter().fold(0u8, |all, offer| all | 1 << offer.urgency);
    while urgencies != 0 {
        for (index, offer) in
            offers.iter().enumerate().filter(|(_, o)| o.urgency == urgencies.trailing_zeros() as u8)
        {
            matching.place(index, offer.lot.amount, &fits);
            meter.spend(core::mem::take(&mut matching.looks) / 4)?;
        }
        urgencies &= urgencies - 1;
    }
    // Each offer's edges as a list: its first is at `links[offer]`, and the next after each edge follow.
    let edges = &matching.edges[..];
    let mut links = SmallVec::<[u32; 128]>::from_elem(u32::MAX, offers.len() + edges.len());
    let (first, next) = links.split_at_mut(offers.len());
    for (index, edge) in edges.iter().enumerate().rev().filter(|(_, edge)| edge.amount > 0) {
        next[index] = core::mem::replace(&mut first[edge.seeker as usize], index as u32);
    }
    // The rows of one offer: what it paid, and then what floats.
    let spend = |index: usize, from: From, source: u16, ability: u8, rows: &mut Rows| {
        let Lot { sort, types, mut amount } = offers[index].lot;
        let row = Row {
            amount,
            copies: 0,
            source,
            ability,
            from,
            mana: types.first(),
            sink: Sink::Floating,
            target: 0,
        };
        let mut link = first[index] as usize;
        while let Some(edge) = edges.get(link) {
            link = next[link] as usize;
            let Claim { atoms, sink, target, .. } = claims[edge.holder as usize];
            rows.push(Row {
                amount: edge.amount,
                mana: (types & types_in(atoms, sort.into())).first(),
                sink,
                target,
                ..row
            });
            amount -= edge.amount;
        }
        if amount > 0 {
            rows.push(Row { amount, ..row });
        }
    };
    let (mut next_offer, mut idle) = (model.pool().len(), None);
    payment.life = plan.total.life;
    payment.rows.reserve(edges.len());
    for &Use { mode, source, copies } in &uses {
        let (details, lots, start) =
            (&model.modes[mode as usize], model.lots(&model.modes[mode as usize]), payment.rows.len());
        let is_cover = lots.first().is_some_and(|lot| model.sorts.list[usize::from(lot.sort)].is_cover);
        let from = if is_cover { From::Cover } else { From::Source };
        for offer in next_offer..next_offer + lots.len() {
            spend(offer, from, source, details.ability, &mut payment.rows);
        }
        next_offer += lots.len();
        payment.life += details.prices[resource::LIFE] * copies;
        match payment.rows.get_mut(start) {
            Some(_) if is_cover => {
                let unused = payment.rows.last().is_some_and(|last| last.sink == Sink::Floating);
                idle = idle.or(unused.then_some(usize::from(source)));
                payment.rows.truncate(payment.rows.len() - usize::from(unused));
                let covered = payment.rows[start..].iter().map(|row| row.amount).sum();
                payment.rows.get_mut(start).into_iter().for_each(|first| first.copies = covered);
            }
            Some(_) if copies > 1 => split_into_runs(payment, start, lots, copies),
            Some(first) => first.copies = 1,
            None => {
                payment.rows.push(Row { copies, source, ability: details.ability, ..blank(From::Source) })
            }
        }
    }
    for entry in 0..model.pool().len() {
        spend(entry, From::Pool, entry as u16, 0, &mut payment.rows);
    }
    for part in plan.total.parts.iter().filter(|part| part.want.is_none()) {
        payment.rows.push(Row {
            amount: part.amount,
            sink: part.sink,
            target: part.target,
            ..blank(From::Life)
        });
    }
    Ok(idle)
}

fn blank(from: From) -> Row {
    Row {
        amount: 0,
        copies: 0,
        source: 0,
        ability: 0,
        from,
        mana: ManaType::Colorless,
        sink: Sink::Floating,
        target: 0,
    }
}

/// Shares each group's uses out among its sources, the earliest first.
fn name_sources(model: &Model<'_>, plan: &Plan, uses: &mut SmallVec<[Use; 16]>) {
    let board = model.payer.board;
    let Uses { mut counts, mut sequence } = plan.uses.clone();
    // The uses with a fee, each with its place in the sequence.
    let mut ordered = SmallVec::<[(usize, Use); 8]>::new();
    for (source, &group) in model.group_of.iter().enumerate().filter(|(_, group)| **group != NO_GROUP) {
        let mut untapped = board.untapped(source);
        let mut take = |mode: usize, wanted: &mut u32| {
            let copies = untapped.min(*wanted);
            (untapped, *wanted) = (untapped - copies, *wanted - copies);
            (copies > 0).then_some(Use { mode: mode as u32, source: source as u16, copies })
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
    for place in 0..sequence.len() {
        ordered.iter().filter(|taken| taken.0 == place).for_each(|taken| uses.push(taken.1));
    }
}

/// Lists the mana and the needs. Stand-ins are spent first, as they cannot float, then what the caller
/// requires, then restricted mana, then the pool.
fn list(
    model: &Model<'_>,
    plan: &Plan,
    uses: &[Use],
    offers: &mut SmallVec<[Offer; 24]>,
    claims: &mut SmallVec<[Claim; 24]>,
) {
    for (&lot, entry) in model.pool().iter().zip(&model.payer.pool.entries) {
        offers.push(Offer {
            atoms: lot.atoms(),
            lot,
            step: 0,
            urgency: if entry.restriction.is_free() { 4 } else { 2 },
        });
    }
    let atoms = |need: u32| model.lanes.needs[need as usize];
    for (step, &Use { mode, source, copies }) in (1..).zip(uses) {
        let mode = &model.modes[mode as usize];
        for fee in model.fees(mode) {
            claims.push(Claim {
                atoms: atoms(fee.need),
                amount: fee.amount * copies,
                step,
                sink: Sink::Ability,
                target: source,
            });
        }
        for &lot in model.lots(mode) {
            let urgency = match mode.is_restricted {
                true if model.sorts.list[usize::from(lot.sort)].is_cover => 0,
                _ if model.groups[usize::from(mode.group)].is_required => 1,
                true => 3,
                false => 5,
            };
            offers.push(Offer {
                atoms: lot.atoms(),
                lot: Lot { amount: lot.amount * copies, ..lot },
                step,
                urgency,
            });
        }
    }
    // Generic mana comes last, so that few choices have to be undone.
    for generic in [false, true] {
        for part in
            plan.total.mana().filter(|part| (part.want == Some(super::sorts::Want::Generic)) == generic)
        {
            claims.push(Claim {
                atoms: atoms(part.need),
                amount: part.amount,
                step: u32::MAX,
                sink: part.sink,
                target: part.target,
            });
        }
    }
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
            (amount, row) = (amount - rows[row].amount, row + 1);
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
                (wanted, rows[*row].amount) = (wanted - amount, rows[*row].amount - amount);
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
