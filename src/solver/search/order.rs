//! Puts the abilities that cost mana in an order in which each is funded by earlier mana.

use super::allowance::Allowance;
use super::lanes::{self, Block, Table, covers, holds};
use super::model::Model;
use super::select::{Counts, select};
use super::untangle::untangle;
use crate::PayError;
use crate::solver::meter::Meter;
use smallvec::SmallVec;

/// Which modes are used, and in what order.
#[derive(Clone, Debug, Default)]
pub(super) struct Uses {
    pub(super) counts: Counts,
    /// The modes with a fee, each with the copies that are activated at once. All others come before them.
    pub(super) sequence: SmallVec<[(u32, u32); 12]>,
}

impl Model<'_> {
    /// The pool, with everything that the modes without a fee add.
    pub(super) fn before_fees(&self, counts: &[u32]) -> Table {
        let mut have = Table::from_slice(self.pool_table());
        for (mode, &copies) in
            counts.iter().enumerate().filter(|&(mode, &n)| n > 0 && !self.modes[mode].has_fee())
        {
            lanes::add(&mut have, self.gain(mode), copies as i32);
        }
        have
    }

    /// What there is to spend after all the uses, or `None` if one of them cannot be funded.
    pub(super) fn replay(&self, uses: &Uses) -> Option<Table> {
        let mut have = self.before_fees(&uses.counts);
        uses.sequence
            .iter()
            .all(|&(mode, copies)| self.activate(&mut have, mode as usize, copies))
            .then_some(have)
    }

    /// Orders the selected modes greedily, after any that are in the sequence already, and drops those
    /// that turn out not to be needed. A failure proves nothing.
    pub(super) fn arrange(&self, uses: &mut Uses, demand: &[Block], meter: &Meter) -> Result<bool, PayError> {
        let mut waiting = SmallVec::<[(usize, u32); 16]>::new();
        for (mode, &copies) in
            uses.counts.iter().enumerate().filter(|&(mode, &n)| n > 0 && self.modes[mode].has_fee())
        {
            let done = uses.ordered(mode);
            waiting.extend((copies > done).then_some((mode, copies - done)));
        }
        if waiting.is_empty() && uses.sequence.is_empty() {
            return Ok(true);
        }
        meter.spend(uses.sequence.len() * 4 * demand.len())?;
        let Some(mut have) = self.replay(uses) else { return Ok(false) };
        // The demand, less all that the waiting modes can gain.
        let mut owed = Table::from_slice(demand);
        waiting.iter().for_each(|&(mode, copies)| lanes::add(&mut owed, self.gain(mode), -(copies as i32)));
        let (mut trial, mut at, mut stuck) = (have.clone(), 0, 0);
        while !covers(&have, demand) || waiting.iter().any(|&(mode, _)| self.group(mode).is_required) {
            if stuck >= waiting.len() {
                return Ok(false);
            }
            at %= waiting.len();
            let (mode, mut copies) = waiting[at];
            while copies > 0 {
                meter.spend(2 + 4 * demand.len())?;
                trial.copy_from_slice(&have);
                let then_owed =
                    owed.iter().zip(self.gain(mode)).map(|(&owed, &gain)| owed + gain * copies as i32);
                if self.activate(&mut trial, mode, copies)
                    && holds(trial.iter().zip(then_owed).map(|(&a, b)| a - b))
                {
                    break;
                }
                copies /= 2;
            }
            if copies == 0 {
                (at, stuck) = (at + 1, stuck + 1);
                continue;
            }
            have.copy_from_slice(&trial);
            lanes::add(&mut owed, self.gain(mode), copies as i32);
            uses.sequence.push((mode as u32, copies));
            (waiting[at].1, stuck) = (waiting[at].1 - copies, 0);
            if waiting[at].1 == 0 {
                waiting.remove(at);
            }
        }
        waiting.iter().for_each(|&(mode, copies)| uses.counts[mode] -= copies);
        Ok(true)
    }
}

impl Uses {
    /// How many copies of a mode are in the sequence.
    pub(super) fn ordered(&self, mode: usize) -> u32 {
        self.sequence.iter().filter(|step| step.0 as usize == mode).map(|step| step.1).sum()
    }
}

/// Finds uses that meet a demand, or proves that there are none.
pub(super) fn solve(
    model: &Model<'_>,
    demand: &[Block],
    allowance: &Allowance,
    uses: &mut Uses,
    meter: &Meter,
) -> Result<bool, PayError> {
    uses.sequence.clear();
    uses.counts.clear();
    uses.counts.resize(model.modes.len(), 0);
    let mut slack = Table::from_slice(model.pool_table());
    lanes::add(&mut slack, demand, -1);
    Ok(select(model, &mut slack, allowance, &[], &mut uses.counts, meter)?
        && (model.arrange(uses, demand, meter)? || untangle(model, demand, allowance, uses, meter)?))
}
