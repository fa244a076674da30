//! Chooses how many copies of each group to use in each mode, as though order did not matter.
//!
//! That is exact for modes without a fee. With fees it is a relaxation, in which an ability may be
//! funded by later mana: a "no" is final, and a "yes" still has to be put in order.

use super::allowance::{Allowance, UNLIMITED};
use super::failures::Failures;
use super::lanes::{self, Block, Table, Tables, holds};
use super::model::{Group, Model};
use crate::PayError;
use crate::solver::meter::Meter;
use alloc::vec::Vec;
use smallvec::SmallVec;

/// How many copies are used in each mode.
pub(super) type Counts = SmallVec<[u32; 32]>;

/// Adds uses to `counts` until `slack`, which is supply less demand, has no negative lane. On failure
/// `counts` is left in no particular state.
pub(super) fn select(
    model: &Model<'_>,
    slack: &mut [Block],
    allowance: &Allowance,
    is_barred: &[bool],
    counts: &mut [u32],
    meter: &Meter,
) -> Result<bool, PayError> {
    meter.spend(model.modes.len() * (1 + slack.len()))?;
    let mut open = SmallVec::<[Open; 16]>::new();
    let mut is_viable = SmallVec::<[bool; 32]>::from_elem(false, model.modes.len());
    let mut selection = Selection { model, slack, allowance, counts, is_viable: &mut is_viable };
    for group in &model.groups {
        let copies = group.count - selection.counts[group.modes()].iter().sum::<u32>();
        for mode in group.modes().filter(|_| copies > 0) {
            selection.is_viable[mode] =
                is_barred.get(mode) != Some(&true) && allowance.affords(model, mode) > 0;
        }
        match selection.settle(Open { group, copies }) {
            Settled::Yes => {}
            Settled::No => open.push(Open { group, copies }),
            Settled::Impossible => return Ok(false),
        }
    }
    loop {
        if holds(selection.slack.iter().copied()) && !open.iter().any(|open| open.group.is_required) {
            return Ok(true);
        }
        match selection.narrow(&mut open) {
            None => return Ok(false),
            Some(true) => meter.spend(open.len() * (1 + selection.slack.len()))?,
            Some(false) => return Branching::new(model, meter).run(selection, &open),
        }
    }
}

/// The copies of a group that are still to be decided.
#[derive(Clone, Copy)]
struct Open<'a> {
    group: &'a Group,
    copies: u32,
}

enum Settled {
    Yes,
    No,
    Impossible,
}

struct Selection<'a> {
    model: &'a Model<'a>,
    slack: &'a mut [Block],
    allowance: &'a Allowance,
    counts: &'a mut [u32],
    is_viable: &'a mut [bool],
}

impl Selection<'_> {
    fn viable(&self, group: &Group) -> impl DoubleEndedIterator<Item = usize> + Clone {
        group.modes().filter(|&mode| self.is_viable[mode])
    }

    /// Decides a group that needs no branching: one that has a free mode that is the best in every lane.
    #[inline]
    fn settle(&mut self, Open { group, copies }: Open<'_>) -> Settled {
        let model = self.model;
        let mut best = None;
        for mode in self.viable(group).filter(|&mode| self.allowance.affords(model, mode) == UNLIMITED) {
            let (gain, has_fee) = (model.gain(mode), model.modes[mode].has_fee());
            let beats_nothing = !has_fee || group.is_required || holds(gain.iter().copied());
            if beats_nothing
                && self.viable(group).all(|other| other == mode || lanes::covers(gain, model.gain(other)))
            {
                best = Some(mode);
                if !has_fee {
                    break;
                }
            }
        }
        match best {
            Some(mode) => {
                lanes::add(self.slack, model.gain(mode), copies as i32);
                self.counts[mode] += copies;
                Settled::Yes
            }
            None if self.viable(group).next().is_some() => Settled::No,
            None if group.is_required && copies > 0 => Settled::Impossible,
            None => Settled::Yes,
        }
    }

    /// The most that one copy can gain in one block of lanes.
    #[inline]
    fn best(&self, group: &Group, block: usize) -> Block {
        self.viable(group).fold(Block::ZERO, |best, mode| best.max(self.model.gain(mode)[block]))
    }

    /// Rules out each mode that falls short even with every other copy at its best. Returns whether any
    /// was ruled out, or `None` if the demand is out of reach.
    fn narrow(&mut self, open: &mut SmallVec<[Open<'_>; 16]>) -> Option<bool> {
        let most = |block| {
            open.iter().fold(self.slack[block], |sum, o| sum + self.best(o.group, block) * o.copies as i32)
        };
        let most: Table = (0..self.slack.len()).map(most).collect();
        holds(most.iter().copied()).then_some(())?;
        let (mut has_changed, mut is_possible, mut others) = (false, true, most.clone());
        open.retain(|&mut Open { group, copies }| {
            if group.modes().len() == 1 && !self.model.modes[group.modes().start].has_fee() {
                return true;
            }
            others
                .iter_mut()
                .enumerate()
                .for_each(|(block, rest)| *rest = most[block] - self.best(group, block));
            let mut is_narrower = false;
            for mode in group.modes() {
                let reaches =
                    || holds(others.iter().zip(self.model.gain(mode)).map(|(&rest, &gain)| rest + gain));
                if self.is_viable[mode] && !reaches() {
                    (self.is_viable[mode], is_narrower) = (false, true);
                }
            }
            has_changed |= is_narrower;
            let settled = if is_narrower { self.settle(Open { group, copies }) } else { Settled::No };
            is_possible &= !matches!(settled, Settled::Impossible);
            matches!(settled, Settled::No)
        });
        is_possible.then_some(has_changed)
    }
}

/// One decision: how many of a group's remaining copies take one mode.
#[derive(Clone, Copy, Default)]
struct Step {
    mode: u32,
    /// The group's copies, on its first step.
    copies: Option<u32>,
    /// The last mode of a required group takes every copy that is left.
    takes_all: bool,
    is_required: bool,
    /// The most that a later step gains in any lane for one unit of the focus, in 256ths.
    yield_after: u64,
    /// The copies that were left for this step, and the count that is being tried.
    left: u32,
    taken: u32,
    fewest: u32,
}

/// Each step has five tables, in this order.
mod table {
    /// The slack before the step.
    pub(super) const SLACK: usize = 0;
    /// The most that a copy gains in the group's later modes. The next counts only modes that the focus does not limit.
    pub(super) const SIBLINGS: usize = 1;
    /// The most that all later groups gain. The next, likewise.
    pub(super) const LATER: usize = 3;
    pub(super) const COUNT: usize = 5;
}

/// Depth-first search over the steps, with the most that the later steps can gain as its bound.
struct Branching<'a> {
    model: &'a Model<'a>,
    meter: &'a Meter,
    steps: SmallVec<[Step; 24]>,
    tables: Tables,
    failures: Failures,
    key: Vec<i32>,
    /// The most that all steps together can take out of a lane.
    fees: i32,
}

impl<'a> Branching<'a> {
    #[inline(always)]
    fn new(model: &'a Model<'a>, meter: &'a Meter) -> Self {
        let (steps, tables) = (SmallVec::new(), Tables::new(0));
        Self { model, meter, steps, tables, failures: Failures::default(), key: Vec::new(), fees: 0 }
    }

    /// Required groups come first, then those that only a limit holds back, and last those for which the
    /// bound is exact: one mode, one mana.
    fn list_steps(&mut self, selection: &Selection<'_>, open: &[Open<'_>]) {
        let (model, focus) = (self.model, selection.allowance.focus);
        let urgency = |group: &Group| {
            let mut modes = selection.viable(group);
            let is_limited = |mode| {
                (0..focus.min(2))
                    .any(|r| selection.allowance.left[r] != UNLIMITED && model.price(mode, r) > 0)
            };
            let is_simple = |mode: usize| {
                !model.modes[mode].has_fee() && matches!(model.lots(mode), [lot] if lot.amount == 1)
            };
            match modes.clone().count() {
                _ if group.is_required => 0,
                _ if modes.clone().any(is_limited) => 1,
                1 if modes.all(is_simple) => 3,
                _ => 2,
            }
        };
        let mut order: SmallVec<[u64; 32]> =
            (0..).zip(open).map(|(at, open)| urgency(open.group) << 32 | at).collect();
        order.sort_unstable();
        for &Open { group, copies } in order.iter().map(|&key| &open[key as u32 as usize]) {
            let first = self.steps.len();
            for mode in selection.viable(group) {
                self.steps.push(Step {
                    mode: mode as u32,
                    is_required: group.is_required,
                    ..Step::default()
                });
            }
            let fee = |mode| model.fees(mode).iter().map(|fee| fee.amount).sum::<u32>();
            self.fees += (selection.viable(group).map(fee).max().unwrap_or(0) * copies) as i32;
            self.steps[first].copies = Some(copies);
            self.steps.last_mut().into_iter().for_each(|last| last.takes_all = group.is_required);
        }
    }

    fn tabulate(&mut self, slack: &[Block], focus: usize) {
        let (model, width) = (self.model, slack.len());
        self.tables.reset(width, table::COUNT * (self.steps.len() + 1));
        self.tables[table::SLACK].copy_from_slice(slack);
        let blocks = self.tables.blocks_mut();
        for at in (1..self.steps.len()).rev() {
            let next = self.steps[at];
            let (gain, price) = (model.gain(next.mode as usize), model.price(next.mode as usize, focus));
            let (here, there) = blocks[(at - 1) * table::COUNT * width..].split_at_mut(table::COUNT * width);
            for (only_free, counts) in [(0, true), (1, price == 0)] {
                let (siblings, later) =
                    ((table::SIBLINGS + only_free) * width, (table::LATER + only_free) * width);
                for block in 0..width {
                    let best = if counts {
                        there[siblings + block].max(gain[block])
                    } else {
                        there[siblings + block]
                    };
                    (here[siblings + block], here[later + block]) = match next.copies {
                        Some(copies) => (Block::ZERO, there[later + block] + best * copies as i32),
                        None => (best, there[later + block]),
                    };
                }
            }
            let most = || {
                gain.iter().fold(Block::ZERO, |most, &block| most.max(block)).0.into_iter().fold(0, i32::max)
            };
            let its_yield = if price == 0 { 0 } else { (most() as u64 * 256).div_ceil(price.into()) };
            self.steps[at - 1].yield_after = next.yield_after.max(its_yield);
        }
    }

    fn run(&mut self, selection: Selection<'_>, open: &[Open<'_>]) -> Result<bool, PayError> {
        self.list_steps(&selection, open);
        let Selection { model, slack, allowance, counts, .. } = selection;
        self.meter.spend(self.steps.len() * (1 + 2 * slack.len()))?;
        self.tabulate(slack, allowance.focus);
        let allowance = &mut allowance.clone();
        let mut at = 0;
        loop {
            let next = self.steps.get(at);
            if next.is_none_or(|step| !step.is_required)
                && holds(self.tables[at * table::COUNT].iter().copied())
            {
                self.steps[..at].iter().for_each(|step| counts[step.mode as usize] += step.taken);
                slack.copy_from_slice(&self.tables[at * table::COUNT]);
                return Ok(true);
            }
            let mut is_fresh = next.is_some() && self.enter(at, allowance);
            // Back up until some step has another count to try.
            while !(is_fresh && self.advance(at, allowance)?) {
                if is_fresh && self.failures.wants_one() {
                    self.make_key(at, allowance);
                    self.failures.insert(&self.key);
                }
                let Some(earlier) = at.checked_sub(1) else { return Ok(false) };
                (at, is_fresh) = (earlier, true);
                allowance.charge(model, self.steps[at].mode as usize, -(self.steps[at].taken as i32));
            }
            at += 1;
        }
    }

    /// Sets the range of counts for a step, unless this state is known to fail.
    fn enter(&mut self, at: usize, allowance: &Allowance) -> bool {
        let left =
            self.steps[at].copies.unwrap_or_else(|| self.steps[at - 1].left - self.steps[at - 1].taken);
        let step = &mut self.steps[at];
        step.left = left;
        step.fewest = if step.takes_all { left } else { 0 };
        step.taken = left.min(allowance.affords(self.model, step.mode as usize)) + 1;
        if step.taken > step.fewest + 4 {
            self.narrow_counts(at, allowance);
        }
        !self.failures.is_in_use() || {
            self.make_key(at, allowance);
            !self.failures.contains(&self.key)
        }
    }

    /// Both bounds are linear in the count, lane by lane, so the counts worth trying are one interval.
    fn narrow_counts(&mut self, at: usize, allowance: &Allowance) {
        let (step, focus) = (self.steps[at], allowance.focus);
        let (mut fewest, mut most) = (i128::from(step.fewest), i128::from(step.taken) - 1);
        let price = self.model.price(step.mode as usize, focus);
        for index in 0..self.model.lanes.width * 8 {
            let read =
                |table: usize| 256 * i128::from(lanes::lane(&self.tables[at * table::COUNT + table], index));
            let gain = 256 * i128::from(lanes::lane(self.model.gain(step.mode as usize), index));
            for (only_free, rate) in [(0, 0), (1, i128::from(step.yield_after))] {
                let siblings = read(table::SIBLINGS + only_free);
                let with_none =
                    read(table::SLACK) + read(table::LATER + only_free) + siblings * i128::from(step.left);
                let with_none = with_none + rate * i128::from(allowance.left[focus]);
                let slope = gain - siblings - rate * i128::from(price);
                if with_none + slope * fewest < 0 && slope > 0 {
                    fewest = (slope - 1 - with_none) / slope;
                } else if with_none + slope * most < 0 && slope <= 0 {
                    most = if with_none < 0 { -1 } else { with_none / -slope };
                }
            }
        }
        (self.steps[at].fewest, self.steps[at].taken) = (fewest.min(most + 1) as u32, (most + 1) as u32);
    }

    /// Moves a step on to its next count that passes the bounds, and charges for it.
    fn advance(&mut self, at: usize, allowance: &mut Allowance) -> Result<bool, PayError> {
        let (model, step) = (self.model, &mut self.steps[at]);
        let (mode, width) = (step.mode as usize, model.lanes.width);
        let (here, after) =
            self.tables.blocks_mut()[at * table::COUNT * width..].split_at_mut(table::COUNT * width);
        let (gain, after) = (model.gain(mode), &mut after[..width]);
        let table = |index: usize| &here[index * width..][..width];
        while step.taken > step.fewest {
            self.meter.spend(1 + width)?;
            step.taken -= 1;
            let (taken, left) = (step.taken as i32, (step.left - step.taken) as i32);
            after.copy_from_slice(table(table::SLACK));
            lanes::add(after, gain, taken);
            let reaches = |only_free: usize, bonus: i32| {
                let ahead = table(table::SIBLINGS + only_free).iter().zip(table(table::LATER + only_free));
                holds(
                    after
                        .iter()
                        .zip(ahead)
                        .map(|(&now, (&sibling, &later))| (now + sibling * left + later).map(|n| n + bonus)),
                )
            };
            let to_spend = allowance.left[allowance.focus] - step.taken * model.price(mode, allowance.focus);
            let bonus = (step.yield_after.saturating_mul(to_spend.into()) / 256).min(1 << 29);
            if reaches(1, bonus as i32) && reaches(0, 0) {
                allowance.charge(model, mode, taken);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn make_key(&mut self, at: usize, allowance: &Allowance) {
        self.key.clear();
        self.key.extend([at as i32, self.steps[at].left as i32]);
        self.key.extend(allowance.left.iter().map(|&left| left as i32));
        // A lane with more than the fees can take is safe, however much more it has.
        self.key.extend(
            self.tables[at * table::COUNT].iter().flat_map(|block| block.0).map(|lane| lane.min(self.fees)),
        );
    }
}
