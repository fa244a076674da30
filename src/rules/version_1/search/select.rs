//! Chooses how many copies of each group to use in each mode, as though fees could be paid by later mana.
//!
//! This file decides the groups that need no branching, and [`branch`](super::branch) the rest.

use super::allowance::{Allowance, UNLIMITED};
use super::model::{Group, Model};
use super::table::Table;
use crate::rules::version_1::work::OutOfWork;

/// The copies of a group that are still to be decided.
#[derive(Clone, Copy)]
pub(super) struct Open<'a> {
    pub(super) group: &'a Group,
    pub(super) copies: u32,
}

pub(super) struct Selection<'a> {
    pub(super) model: &'a Model<'a>,
    /// Supply less demand.
    pub(super) slack: Table,
    pub(super) allowance: Allowance,
    pub(super) counts: &'a mut [u32],
    pub(super) open: Vec<Open<'a>>,
    is_viable: Vec<bool>,
}

impl Model<'_> {
    /// Adds uses to `counts` until the slack holds, and says whether it could.
    pub(super) fn select(
        &self,
        slack: Table,
        allowance: Allowance,
        barred: &[usize],
        counts: &mut [u32],
    ) -> Result<bool, OutOfWork> {
        self.spend(2 * self.modes.len())?;
        let mut is_viable: Vec<_> = self.modes.iter().map(|mode| allowance.affords(mode) > 0).collect();
        barred.iter().for_each(|&mode| is_viable[mode] = false);
        let mut selection = Selection { model: self, slack, allowance, counts, open: Vec::new(), is_viable };
        for group in &self.groups {
            let copies = group.unused(selection.counts);
            if copies > 0 && !selection.settle(Open { group, copies }) {
                return Ok(false);
            }
        }
        while !selection.slack.holds() || selection.open.iter().any(|open| open.group.is_required) {
            self.spend(4 * selection.open.len())?;
            match selection.narrow() {
                Narrowed::Impossible => return Ok(false),
                Narrowed::Some => {}
                Narrowed::Nothing => return selection.branch(),
            }
        }
        Ok(true)
    }
}

enum Narrowed {
    Impossible,
    Some,
    Nothing,
}

impl<'a> Selection<'a> {
    pub(super) fn viable(&self, group: &Group) -> impl DoubleEndedIterator<Item = usize> + Clone {
        group.modes.clone().filter(|&mode| self.is_viable[mode])
    }

    fn best_gain(&self, group: &Group) -> Table {
        self.model.best_gain(self.viable(group))
    }

    /// Gives a group a mode that takes nothing limited and is the best in every lane, or else leaves it open.
    /// It fails for a required group that has no mode left.
    fn settle(&mut self, open: Open<'a>) -> bool {
        let modes = &self.model.modes;
        let best = self.best_gain(open.group);
        let is_ideal = |&mode: &usize| {
            self.allowance.affords(&modes[mode]) == UNLIMITED && modes[mode].gain.covers(&best)
        };
        let ideal: Vec<_> = self.viable(open.group).filter(is_ideal).collect();
        match ideal.iter().find(|&&mode| !modes[mode].has_fee()).or(ideal.last()) {
            Some(&mode) => {
                self.slack = self.slack.plus(&modes[mode].gain, open.copies);
                self.counts[mode] += open.copies;
            }
            None if self.viable(open.group).count() > 0 => self.open.push(open),
            None => return !open.group.is_required,
        }
        true
    }

    /// Rules out each mode that falls short even with every other copy at its best.
    fn narrow(&mut self) -> Narrowed {
        let add = |sum: Table, open: &Open<'_>| sum.plus(&self.best_gain(open.group), open.copies);
        let most = self.open.iter().fold(self.slack.clone(), add);
        if !most.holds() {
            return Narrowed::Impossible;
        }
        let mut narrowed = Narrowed::Nothing;
        for open in std::mem::take(&mut self.open) {
            let others = most.minus(&self.best_gain(open.group), 1);
            let falls_short = |&mode: &usize| !others.plus(&self.model.modes[mode].gain, 1).holds();
            let hopeless: Vec<_> = self.viable(open.group).filter(falls_short).collect();
            if hopeless.is_empty() {
                self.open.push(open);
                continue;
            }
            hopeless.into_iter().for_each(|mode| self.is_viable[mode] = false);
            narrowed = Narrowed::Some;
            if !self.settle(open) {
                return Narrowed::Impossible;
            }
        }
        narrowed
    }
}
