//! Judges the steps that a player has taken, by themselves.

use super::assign::assign;
use super::model::Model;
use super::optimize::{Means, Solution, least_passing};
use super::order::Uses;
use super::sorts::Want;
use super::space::{self, Job, Space};
use super::table::LaneTable;
use super::totals::{Part, Total};
use crate::solver::choose::Preferences;
use crate::solver::meter::Meter;
use crate::solver::pay::payment::Payee;
use crate::solver::pay::progress::Progress;
use crate::{Amounts, Board, PayError, Payer, Payment, Spell, Symbol};
use alloc::vec::Vec;
use core::slice;

/// Does a job with no sources but the steps. Their life has been checked already.
fn run<J: Job>(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    progress: &Progress<'_>,
    meter: &Meter,
    job: J,
) -> Result<J::Output, PayError> {
    let board = Board::default();
    let payer = Payer { board: &board, ..payer.life(i64::MAX) };
    let progress = Progress { life: payer.life_total(), ..*progress };
    let preferences = Preferences { progress: Some(&progress), ..Preferences::default() };
    space::run(&Model::new(&payer, slice::from_ref(spell), &preferences, meter)?, meter, job)
}

/// What comes of some steps.
#[expect(clippy::large_enum_variant, reason = "it is returned once, and never stored")]
pub(in crate::solver) enum Replay {
    Paid(Payment),
    /// This step's fee cannot be paid by what came before it.
    Unfunded(usize),
    /// This step stands in for nothing.
    Idle(usize),
    /// The mana pays only where the cost's symbols take this much life.
    OtherLife(u32),
    Short,
}

/// Pays for the spell with the steps alone, and with exactly this much life for its symbols.
pub(in crate::solver) fn replay(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    progress: &Progress<'_>,
    life: Option<u32>,
    meter: &Meter,
) -> Result<Replay, PayError> {
    run(payer, spell, progress, meter, PayExactly { life })
}

struct PayExactly {
    life: Option<u32>,
}

impl Job for PayExactly {
    type Output = Replay;

    fn run<T: LaneTable>(self, space: &Space<'_, T>) -> Result<Replay, PayError> {
        if let Some(step) = space.unfunded {
            return Ok(Replay::Unfunded(step));
        }
        let mut outcome = Replay::Short;
        space.find_total(Means::new(&space.pool, u32::MAX), &mut Total::default(), &mut |total, _| {
            outcome = match outcome {
                _ if Some(total.life) == self.life => {
                    let solution = Solution { total: total.clone(), uses: Uses::none(space.modes.len()) };
                    let mut payment = Payment::default();
                    let idle = assign(space.model, &solution, &mut payment, space.meter)?;
                    idle.map_or(Replay::Paid(payment), Replay::Idle)
                }
                Replay::Short => Replay::OtherLife(total.life),
                Replay::OtherLife(known) => Replay::OtherLife(known.min(total.life)),
                _ => return Ok(false),
            };
            Ok(matches!(outcome, Replay::Paid(_)))
        })?;
        Ok(outcome)
    }
}

/// How far some steps have got.
#[derive(Clone, Debug)]
pub(in crate::solver) struct Balance {
    /// The mana that no ability has taken.
    pub(in crate::solver) floating: Amounts,
    /// What that mana and the stand-ins leave unpaid, of the total that they come closest to.
    pub(in crate::solver) remaining: Vec<Symbol>,
}

/// Why no more mana would make a payment of some steps.
pub(in crate::solver) enum DeadEnd {
    Unfunded(usize),
    /// A stand-in, or life, has no symbol to pay.
    Needless,
}

pub(in crate::solver) fn balance(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    progress: &Progress<'_>,
    meter: &Meter,
) -> Result<Result<Balance, DeadEnd>, PayError> {
    run(payer, spell, progress, meter, Weigh { life: progress.symbol_life })
}

struct Weigh {
    life: u32,
}

impl Job for Weigh {
    type Output = Result<Balance, DeadEnd>;

    fn run<T: LaneTable>(self, space: &Space<'_, T>) -> Result<Self::Output, PayError> {
        if let Some(step) = space.unfunded {
            return Ok(Err(DeadEnd::Unfunded(step)));
        }
        let (allowance, mut solution) = (space.allow(self.life), Solution::default());
        let mut pays_but_for = |forgiven| space.probe(&allowance, forgiven, &mut solution);
        let most = space.model.totals.bulk().min(1 << 29) as u32;
        let Some(missing) = least_passing(0, most, &mut pays_but_for)? else {
            return Ok(Err(DeadEnd::Needless));
        };
        pays_but_for(missing)?;
        let unpaid = space.split_off_unpaid(&mut solution.total);
        let mut payment = Payment::default();
        assign(space.model, &solution, &mut payment, space.meter)?;
        let unspent = payment.mana().filter(|row| !matches!(row.payee, Payee::Fee(_)));
        let floating = unspent.map(|row| (row.mana, row.amount)).collect();
        Ok(Ok(Balance { floating, remaining: space.model.symbols_of(&unpaid) }))
    }
}

impl<T: LaneTable> Space<'_, T> {
    /// Leaves in a total what the pool pays, the colored symbols first, and returns the rest.
    fn split_off_unpaid(&self, total: &mut Total) -> Total {
        let mut unpaid = total.clone();
        let mut slack = self.pool.clone();
        for generic in [false, true] {
            for (part, rest) in total.parts.iter_mut().zip(&mut unpaid.parts) {
                let Part { want: Some(want), need, amount, .. } = *part else { continue };
                if (want == Want::Generic) == generic && amount > 0 {
                    let demand = &self.demands[need as usize];
                    let room = slack.lanes().zip(demand.lanes()).filter(|&(_, is_in)| is_in > 0);
                    part.amount = room.fold(amount, |most, (room, _)| most.min(room as u32));
                    rest.amount -= part.amount;
                    slack.add(demand, -(part.amount as i32));
                }
            }
        }
        unpaid
    }
}
