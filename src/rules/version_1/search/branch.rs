//! Depth-first search over the groups that are still open, bounded by the most that the later ones can gain.

use super::allowance::{Allowance, Resource};
use super::failures::Failures;
use super::model::{Group, Model};
use super::select::{Open, Selection};
use super::table::Table;
use crate::rules::version_1::work::OutOfWork;
use std::ops::Range;

/// Rates are whole numbers of this fraction.
const RATE_UNIT: i64 = 256;
/// With more counts than this to try, those outside the bounds were left out without a charge.
const MANY_COUNTS: u32 = 32;

/// One decision: how many of a group's remaining copies take one mode.
struct Step {
    mode: usize,
    /// The group's copies, on its first step.
    copies: Option<u32>,
    /// The last mode of a required group takes every copy that is left.
    takes_all: bool,
    /// The most that the later steps gain: all of them, and those that take none of the allowance's focus.
    ahead: Ahead,
    ahead_for_free: Ahead,
    /// The most that a later step gains in any lane for one unit of the focus.
    rate: i64,
}

#[derive(Clone)]
struct Ahead {
    /// For each copy that is left to the group's later modes.
    siblings: Table,
    /// For all later groups together.
    later: Table,
}

/// A step that is being decided, with the state before it.
struct Trial {
    slack: Table,
    allowance: Allowance,
    copies: u32,
    /// The counts are tried from the top.
    untried: Range<u32>,
    taken: u32,
    key: Vec<u32>,
}

impl Selection<'_> {
    pub(super) fn branch(self) -> Result<bool, OutOfWork> {
        let model = self.model;
        let modes: usize = self.open.iter().map(|open| open.group.modes.len()).sum();
        model.work.hold(5 * modes, model.lanes.len())?;
        let steps = self.steps();
        model.spend(6 * steps.len())?;
        let dearest = |group| self.viable(group).map(|mode| model.modes[mode].fee_size()).max().unwrap_or(0);
        let most_fees: u32 = self.open.iter().map(|open| dearest(open.group) * open.copies).sum();

        let mut failures = Failures::default();
        let mut path: Vec<Trial> = Vec::new();
        let mut slack = self.slack;
        let mut allowance = self.allowance;
        loop {
            let next = steps.get(path.len());
            if slack.holds() && next.is_none_or(|step| !model.group(step.mode).is_required) {
                steps.iter().zip(&path).for_each(|(step, trial)| self.counts[step.mode] += trial.taken);
                return Ok(true);
            }
            if let Some(step) = next {
                let copies = step.copies.or(path.last().map(|last| last.copies - last.taken)).unwrap_or(0);
                let mut key = vec![(steps.len() - 1 - path.len()) as u32, copies];
                let resources =
                    Resource::ALL.into_iter().filter(|&it| it != Resource::Spared || model.has_ranks);
                key.extend(resources.map(|resource| allowance.left(resource)));
                // A lane with more than the fees can take is safe, however much more it has.
                key.extend(slack.0.iter().map(|&lane| lane.min(most_fees as i32) as u32));
                if !failures.contains(&key) {
                    let mut trial = Trial { slack, allowance, copies, untried: 0..0, taken: 0, key };
                    trial.untried = step.counts_to_try(model, &trial);
                    path.push(trial);
                }
            }
            // Back up until some step has another count to try.
            loop {
                let Some(mut trial) = path.pop() else { return Ok(false) };
                let step = &steps[path.len()];
                let Some(count) = step.next_count(model, &mut trial)? else {
                    failures.insert(trial.key);
                    continue;
                };
                trial.taken = count;
                slack = trial.slack.plus(&model.modes[step.mode].gain, count);
                allowance = trial.allowance.after(&model.modes[step.mode], count);
                path.push(trial);
                break;
            }
        }
    }

    /// Required groups come first, then those that an earlier limit holds back, and last those that have one mode
    /// of one mana.
    fn turn_of(&self, group: &Group) -> u8 {
        let earlier: &[_] = match self.allowance.focus {
            Resource::Life => &[],
            Resource::Consumed => &[Resource::Life],
            Resource::Made | Resource::Spared => &[Resource::Life, Resource::Consumed],
        };
        let modes: Vec<_> = self.viable(group).map(|mode| &self.model.modes[mode]).collect();
        match modes[..] {
            _ if group.is_required => 0,
            _ if modes
                .iter()
                .any(|mode| earlier.iter().any(|&resource| self.allowance.limits(mode, resource))) =>
            {
                1
            }
            [only] if !only.has_fee() && only.made == 1 => 3,
            _ => 2,
        }
    }

    /// They are worked out from the last, since each needs the bounds of those after it.
    fn steps(&self) -> Vec<Step> {
        let model = self.model;
        let mut open = self.open.clone();
        open.sort_by_key(|open| self.turn_of(open.group));
        let mut steps = Vec::new();
        let mut ahead = Ahead { siblings: model.zero(), later: model.zero() };
        let mut ahead_for_free = ahead.clone();
        let mut rate = 0;
        for Open { group, copies } in open.into_iter().rev() {
            let modes: Vec<_> = self.viable(group).collect();
            for (place, &mode) in modes.iter().enumerate().rev() {
                steps.push(Step {
                    mode,
                    copies: (place == 0).then_some(copies),
                    takes_all: group.is_required && place == modes.len() - 1,
                    ahead: ahead.clone(),
                    ahead_for_free: ahead_for_free.clone(),
                    rate,
                });
                let gain = &model.modes[mode].gain;
                let largest = i64::from(gain.0.iter().copied().fold(0, i32::max));
                ahead.siblings = ahead.siblings.max(gain);
                match i64::from(model.modes[mode].price(self.allowance.focus)) {
                    0 => ahead_for_free.siblings = ahead_for_free.siblings.max(gain),
                    price => rate = rate.max((largest * RATE_UNIT + price - 1) / price),
                }
            }
            for bound in [&mut ahead, &mut ahead_for_free] {
                *bound = Ahead { later: bound.later.plus(&bound.siblings, copies), siblings: model.zero() };
            }
        }
        steps.reverse();
        steps
    }
}

impl Step {
    fn counts_to_try(&self, model: &Model<'_>, trial: &Trial) -> Range<u32> {
        let fewest = if self.takes_all { trial.copies } else { 0 };
        let end = trial.copies.min(trial.allowance.affords(&model.modes[self.mode])) + 1;
        if end <= fewest + MANY_COUNTS {
            return fewest..end;
        }
        // The bounds are linear in the count, so those that pass are one range.
        model.note(3 * (end - fewest) as usize);
        let passing: Vec<_> = (fewest..end).filter(|&count| self.may_succeed(model, trial, count)).collect();
        passing.first().zip(passing.last()).map_or(0..0, |(&first, &last)| first..last + 1)
    }

    fn next_count(&self, model: &Model<'_>, trial: &mut Trial) -> Result<Option<u32>, OutOfWork> {
        while let Some(count) = trial.untried.next_back() {
            model.spend(3)?;
            if self.may_succeed(model, trial, count) {
                return Ok(Some(count));
            }
        }
        Ok(None)
    }

    fn may_succeed(&self, model: &Model<'_>, trial: &Trial, count: u32) -> bool {
        let mode = &model.modes[self.mode];
        let after = trial.slack.plus(&mode.gain, count);
        let most = |ahead: &Ahead| after.plus(&ahead.siblings, trial.copies - count).plus(&ahead.later, 1);
        let to_spend = trial.allowance.after(mode, count).left(trial.allowance.focus);
        let bought = self.rate * i64::from(to_spend) / RATE_UNIT;
        most(&self.ahead).holds()
            && most(&self.ahead_for_free).0.iter().all(|&lane| i64::from(lane) + bought >= 0)
    }
}
