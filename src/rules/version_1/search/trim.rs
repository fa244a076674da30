//! Drops from a plan the sources that it can do without, the most useful first.

use super::model::{Mode, Model};
use super::order::Uses;
use super::table::Table;
use crate::rules::version_1::work::OutOfWork;

impl Model<'_> {
    /// Uses that still meet the demand, and of which none can be left out.
    pub(super) fn trim(&self, demand: &Table, mut uses: Uses) -> Result<Uses, OutOfWork> {
        // The first try has no regard to order, and then orders what is left.
        let unordered = Uses { counts: uses.counts.clone(), sequence: Vec::new() };
        let mut first_try = Trimmer::new(self, demand, unordered, false);
        let has_changed = first_try.run()?;
        let mut trimmed = first_try.uses;
        if uses.sequence.is_empty() {
            return Ok(trimmed);
        } else if !has_changed {
            return Ok(uses);
        }
        let selected: u32 = trimmed.counts.iter().sum();
        if self.arrange(&mut trimmed, demand)? {
            uses = trimmed;
            if uses.counts.iter().sum::<u32>() == selected {
                return Ok(uses);
            }
        }
        let mut in_order = Trimmer::new(self, demand, uses, true);
        in_order.run()?;
        Ok(in_order.uses)
    }
}

struct Trimmer<'a> {
    model: &'a Model<'a>,
    demand: &'a Table,
    uses: Uses,
    /// Whether each change is replayed in the order of the sequence.
    minds_order: bool,
    slack: Table,
}

impl<'a> Trimmer<'a> {
    fn new(model: &'a Model<'a>, demand: &'a Table, uses: Uses, minds_order: bool) -> Self {
        let used = model.modes.iter().zip(&uses.counts);
        let supply = used.fold(model.zero(), |sum, (mode, &copies)| sum.plus(&mode.gain, copies));
        Self { model, demand, uses, minds_order, slack: supply.minus(demand, 1) }
    }

    /// Says whether anything changed.
    fn run(&mut self) -> Result<bool, OutOfWork> {
        let mut has_changed = false;
        loop {
            self.model.spend(3 * self.model.modes.len())?;
            let dropped = self.drop_needless()?;
            let has_substituted = self.substitute_all()?;
            has_changed |= has_substituted || !dropped.is_empty();
            let has_freed_mana =
                dropped.iter().any(|&mode| self.minds_order || self.model.modes[mode].has_fee());
            if !has_freed_mana && !has_substituted {
                return Ok(has_changed);
            }
        }
    }

    /// Returns the modes that lost copies.
    fn drop_needless(&mut self) -> Result<Vec<usize>, OutOfWork> {
        let model = self.model;
        let price = |mode: usize| {
            let Mode { life, is_spared, consumes, .. } = model.modes[mode];
            let tier = model.group(mode).tier;
            (life.min(255), is_spared, consumes, tier.usefulness, tier.is_snow)
        };
        let could_go = |&mode: &usize| {
            self.uses.counts[mode] > 0
                && self.slack.covers(&model.modes[mode].gain)
                && !model.group(mode).is_required
        };
        let mut dearest_first: Vec<_> = (0..model.modes.len()).filter(could_go).collect();
        dearest_first.sort_by_key(|&mode| price(mode));
        dearest_first.reverse();
        let mut dropped = Vec::new();
        for equals in dearest_first.chunk_by(|&first, &second| price(first) == price(second)) {
            // One of each goes before a second of any.
            for most in [1, u32::MAX] {
                for &mode in equals {
                    if self.drop_copies(mode, most)? {
                        dropped.push(mode);
                    }
                }
            }
        }
        Ok(dropped)
    }

    /// Drops as many copies of a mode as can go, up to `most`, and says whether there were any.
    fn drop_copies(&mut self, mode: usize, most: u32) -> Result<bool, OutOfWork> {
        let wanted = self.uses.counts[mode].min(most);
        let mut left = wanted;
        let mut stride = wanted;
        while stride > 0 {
            let slack = self.slack.minus(&self.model.modes[mode].gain, stride);
            if slack.holds() && self.take_out(mode, stride)? {
                self.slack = slack;
                left -= stride;
                stride = stride.min(left);
            } else {
                stride /= 2;
            }
        }
        Ok(left < wanted)
    }

    fn take_out(&mut self, mode: usize, copies: u32) -> Result<bool, OutOfWork> {
        for fewer in self.uses.without(mode, self.minds_order && self.model.modes[mode].has_fee(), copies) {
            if self.is_in_order(&fewer)? {
                self.uses = fewer;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves uses to modes that do as well for no more, and have no fee: on a less useful source, or on the same
    /// one where that saves a fee. Says whether any moved.
    fn substitute_all(&mut self) -> Result<bool, OutOfWork> {
        let model = self.model;
        let with_copies = model.groups.iter().filter(|group| group.unused(&self.uses.counts) > 0);
        let idle: Vec<_> = with_copies.flat_map(|group| group.modes.clone()).collect();
        let mut has_moved = false;
        for (from, old) in model.modes.iter().enumerate().rev() {
            let group = model.group(from);
            if self.uses.counts[from] == 0 || group.is_required || (self.minds_order && old.has_fee()) {
                continue;
            }
            model.work.note(idle.len());
            let less_useful = idle.iter().copied().filter(|&other| model.group(other).tier < group.tier);
            for to in less_useful.chain(group.modes.clone().filter(|_| old.has_fee())) {
                let new = &model.modes[to];
                let is_no_dearer =
                    new.life <= old.life && new.consumes <= old.consumes && new.made <= old.made;
                if new.is_live && !new.has_fee() && is_no_dearer {
                    has_moved |= self.substitute(from, to)?;
                }
            }
        }
        Ok(has_moved)
    }

    /// Moves as many uses as it can from one mode to another, and says whether there were any.
    fn substitute(&mut self, from: usize, to: usize) -> Result<bool, OutOfWork> {
        let model = self.model;
        model.spend(1)?;
        let mut copies = self.uses.counts[from];
        if model.modes[from].group != model.modes[to].group {
            copies = copies.min(model.group(to).unused(&self.uses.counts));
        }
        let change = model.modes[to].gain.minus(&model.modes[from].gain, 1);
        while copies > 0 && !self.slack.plus(&change, copies).holds() {
            copies /= 2;
        }
        if copies == 0 {
            return Ok(false);
        }
        let mut moved = self.uses.clone();
        moved.counts[from] -= copies;
        moved.counts[to] += copies;
        if !self.is_in_order(&moved)? {
            return Ok(false);
        }
        self.uses = moved;
        self.slack = self.slack.plus(&change, copies);
        Ok(true)
    }

    /// Whether the sequence still pays, where that is minded.
    fn is_in_order(&self, uses: &Uses) -> Result<bool, OutOfWork> {
        Ok(!self.minds_order || self.model.replay(uses)?.is_some_and(|have| have.covers(self.demand)))
    }
}
