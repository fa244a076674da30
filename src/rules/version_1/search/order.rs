//! Puts the modes with a fee in an order in which each is funded by earlier mana.

use super::allowance::Allowance;
use super::model::Model;
use super::table::Table;
use crate::rules::version_1::work::OutOfWork;

/// Which modes are used, and in what order.
#[derive(Clone)]
pub(super) struct Uses {
    /// How many copies take each mode.
    pub(super) counts: Vec<u32>,
    /// The modes with a fee. All others come before them.
    pub(super) sequence: Vec<Batch>,
}

/// Copies of a mode that are activated at once.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    pub(super) mode: usize,
    pub(super) copies: u32,
}

impl Uses {
    pub(super) fn none(model: &Model<'_>) -> Self {
        Self { counts: vec![0; model.modes.len()], sequence: Vec::new() }
    }

    /// How many copies of a mode are not in the sequence.
    pub(super) fn unordered(&self, mode: usize) -> u32 {
        let batches = self.sequence.iter().filter(|batch| batch.mode == mode);
        self.counts[mode] - batches.map(|batch| batch.copies).sum::<u32>()
    }

    /// Each way to leave out some copies of a mode, and keep the order of the rest.
    pub(super) fn without(&self, mode: usize, has_fee: bool, copies: u32) -> Vec<Self> {
        let mut fewer = self.clone();
        fewer.counts[mode] -= copies;
        if !has_fee {
            return vec![fewer];
        }
        let mut ways = Vec::new();
        for (place, batch) in self.sequence.iter().enumerate() {
            if batch.mode == mode && batch.copies >= copies {
                let mut way = fewer.clone();
                way.sequence[place].copies -= copies;
                way.sequence.retain(|batch| batch.copies > 0);
                ways.push(way);
            }
        }
        ways
    }
}

impl Model<'_> {
    /// The first uses that meet a demand.
    pub(super) fn solve(&self, demand: &Table, allowance: Allowance) -> Result<Option<Uses>, OutOfWork> {
        let mut uses = Uses::none(self);
        let is_paid = self.select(self.zero().minus(demand, 1), allowance, &[], &mut uses.counts)?
            && (self.arrange(&mut uses, demand)? || self.untangle(&mut uses, demand, allowance)?);
        Ok(is_paid.then_some(uses))
    }

    /// Everything that the modes without a fee add.
    pub(super) fn before_fees(&self, counts: &[u32]) -> Table {
        let free = self.modes.iter().zip(counts).filter(|&(mode, &copies)| copies > 0 && !mode.has_fee());
        free.fold(self.zero(), |have, (mode, &copies)| have.plus(&mode.gain, copies))
    }

    /// What there is to spend after all the uses, if each can be funded.
    pub(super) fn replay(&self, uses: &Uses) -> Result<Option<Table>, OutOfWork> {
        self.spend(self.modes.len() + 8 * uses.sequence.len())?;
        Ok(uses
            .sequence
            .iter()
            .try_fold(self.before_fees(&uses.counts), |have, &batch| self.activate(&have, batch)))
    }

    /// What there is after a batch, if `have` can pay its fees.
    ///
    /// The mana that pays them is not chosen: what is left in a lane is at most what is left in its union with the
    /// need. The empty lane goes negative where the need cannot be paid.
    pub(super) fn activate(&self, have: &Table, Batch { mode, copies }: Batch) -> Option<Table> {
        self.note(10 * self.modes[mode].fees.len());
        let mut left = have.clone();
        for fee in &self.modes[mode].fees {
            let in_union = |lane| left.0[self.lane_of[&(lane | fee.need)]] - (fee.amount * copies) as i32;
            left = Table(
                self.lanes.iter().zip(&left.0).map(|(lane, &amount)| amount.min(in_union(lane))).collect(),
            );
        }
        (left.0[0] >= 0).then(|| left.plus(&self.modes[mode].gain, copies).plus(&self.fees(mode), copies))
    }

    /// Orders the selected modes greedily, after any that are in the sequence already, and drops those that turn
    /// out not to be needed. A failure proves nothing.
    pub(super) fn arrange(&self, uses: &mut Uses, demand: &Table) -> Result<bool, OutOfWork> {
        let with_fees = (0..self.modes.len()).filter(|&mode| self.modes[mode].has_fee());
        let batches = with_fees.map(|mode| Batch { mode, copies: uses.unordered(mode) });
        let mut waiting: Vec<_> = batches.filter(|batch| batch.copies > 0).collect();
        if waiting.is_empty() && uses.sequence.is_empty() {
            return Ok(true);
        }
        let Some(mut have) = self.replay(uses)? else { return Ok(false) };
        // The demand, less all that the waiting modes can gain.
        let mut owed = waiting
            .iter()
            .fold(demand.clone(), |owed, batch| owed.minus(&self.modes[batch.mode].gain, batch.copies));
        let mut at = 0;
        let mut stuck = 0;
        while !have.covers(demand) || waiting.iter().any(|batch| self.group(batch.mode).is_required) {
            if stuck >= waiting.len() {
                return Ok(false);
            }
            at %= waiting.len();
            let mut batch = waiting[at];
            while batch.copies > 0 {
                self.spend(10)?;
                let then_owed = owed.plus(&self.modes[batch.mode].gain, batch.copies);
                if let Some(after) = self.activate(&have, batch).filter(|after| after.covers(&then_owed)) {
                    have = after;
                    owed = then_owed;
                    break;
                }
                batch.copies /= 2;
            }
            if batch.copies == 0 {
                at += 1;
                stuck += 1;
                continue;
            }
            uses.sequence.push(batch);
            waiting[at].copies -= batch.copies;
            waiting.retain(|batch| batch.copies > 0);
            stuck = 0;
        }
        waiting.iter().for_each(|batch| uses.counts[batch.mode] -= batch.copies);
        Ok(true)
    }
}
