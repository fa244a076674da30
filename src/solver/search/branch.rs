//! Depth-first search over the groups that are still open, bounded by the most that the later ones can gain.

use super::allowance::{Allowance, Resource, UNLIMITED};
use super::cache::FailureCache;
use super::knapsack::{Item, Knapsack};
use super::model::{Group, Mode};
use super::select::{Open, Selector};
use super::space::Space;
use super::table::LaneTable;
use crate::PayError;
use alloc::vec::Vec;
use smallvec::SmallVec;

/// Describing a state and looking it up take about this many operations on tables.
const KEY_WORK: usize = 10;

/// One decision: how many of a group's remaining copies take one mode.
struct Decision<T> {
    mode: usize,
    /// The group's copies, on its first step.
    copies: Option<u32>,
    /// How many groups are decided after its own.
    later_groups: usize,
    is_required: bool,
    /// The last mode of a required group takes every copy that is left.
    takes_all: bool,
    /// The most that the later steps gain: all of them, and those that take none of the focus.
    ahead: Ahead<T>,
    free_ahead: Ahead<T>,
    /// The most that a later step gains in any lane for one unit of the focus, in 256ths.
    rate: u64,
    /// The most that this step and the later ones can take out of each lane.
    drain: T,
    /// The slack and the copies before this step, and the counts that are still to be tried.
    slack: T,
    left: u32,
    taken: u32,
    fewest: u32,
}

#[derive(Clone)]
struct Ahead<T> {
    /// For each copy that is left to the group's later modes.
    siblings: T,
    /// For all later groups together.
    later: T,
}

struct Branching<'a, T> {
    space: &'a Space<'a, T>,
    /// The first step is the last in the list.
    steps: &'a mut [Decision<T>],
    allowance: Allowance,
    failures: FailureCache,
    key: Vec<i32>,
    /// It is worked out once the search turns out to be hard.
    knapsack: Option<Knapsack>,
}

pub(super) fn branch<T: LaneTable>(selector: Selector<'_, T>, open: &[Open<'_>]) -> Result<bool, PayError> {
    let mut steps = SmallVec::<[Decision<T>; 12]>::new();
    selector.space.hold(6 * open.iter().map(|open| open.group.modes().len()).sum::<usize>())?;
    list_steps(&selector, open, &mut steps);
    let Selector { space, slack, allowance, counts, .. } = selector;
    space.spend(6 * steps.len())?;
    let (left, failures) = (allowance.clone(), FailureCache::default());
    let mut branching =
        Branching { space, steps: &mut steps, allowance: left, failures, key: Vec::new(), knapsack: None };
    branching.run(slack, allowance, counts)
}

/// The order in which groups are decided.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Required,
    /// The groups of one shared source stay together, so that its counters are soon settled.
    Shared,
    /// A limit other than the focus holds it back, which the bounds do not see.
    Limited,
    Flexible,
    /// One mode and one mana, for which the bounds are exact.
    Simple,
}

fn urgency<T: LaneTable>(selector: &Selector<'_, T>, group: &Group) -> Urgency {
    let allowance = selector.allowance;
    let mut modes = selector.viable(group).map(|mode| &selector.space.modes[mode]);
    let is_limit = |&resource: &Resource| resource != allowance.focus && allowance[resource] != UNLIMITED;
    let is_limited = |mode: &Mode| {
        [Resource::Life, Resource::Consumed].into_iter().filter(is_limit).any(|r| mode.takes(r) > 0)
    };
    if group.is_required {
        Urgency::Required
    } else if group.is_shared {
        Urgency::Shared
    } else if modes.clone().any(is_limited) {
        Urgency::Limited
    } else if modes.next().is_some_and(|only| !only.is_ordered && only.takes(Resource::Made) == 1)
        && modes.next().is_none()
    {
        Urgency::Simple
    } else {
        Urgency::Flexible
    }
}

/// Lists the steps from the last to the first.
fn list_steps<T: LaneTable>(
    selector: &Selector<'_, T>,
    open: &[Open<'_>],
    steps: &mut SmallVec<[Decision<T>; 12]>,
) {
    let (space, focus, zero) = (selector.space, selector.allowance.focus, &selector.space.zero);
    let mut order = SmallVec::<[(Urgency, u32); 64]>::new();
    (0..).zip(open).for_each(|(at, open)| order.push((urgency(selector, open.group), at)));
    order.sort_unstable();
    steps.reserve(open.iter().map(|open| open.group.modes().len()).sum());
    let none = Ahead { siblings: zero.clone(), later: zero.clone() };
    let (mut ahead, mut free_ahead) = (none.clone(), none);
    let (mut rate, mut drain) = (0, zero.clone());
    for (later_groups, &Open { group, copies }) in
        order.iter().rev().map(|&(_, at)| &open[at as usize]).enumerate()
    {
        let last = steps.len();
        let worst = selector.viable(group).fold(zero.clone(), |worst, mode| worst.min(&space.gains[mode]));
        drain.add(&worst, -(copies as i32));
        for mode in selector.viable(group).rev() {
            let (is_required, takes_all) = (group.is_required, group.is_required && steps.len() == last);
            let (gain, price, slack) = (&space.gains[mode], space.modes[mode].takes(focus), zero.clone());
            steps.push(Decision {
                mode,
                copies: None,
                later_groups,
                is_required,
                takes_all,
                ahead: ahead.clone(),
                free_ahead: free_ahead.clone(),
                rate,
                drain: drain.clone(),
                slack,
                left: 0,
                taken: 0,
                fewest: 0,
            });
            ahead.siblings = ahead.siblings.max(gain);
            match price {
                0 => free_ahead.siblings = free_ahead.siblings.max(gain),
                _ => rate = rate.max((gain.largest() as u64 * 256).div_ceil(price.into())),
            }
        }
        steps.last_mut().into_iter().for_each(|first| first.copies = Some(copies));
        for Ahead { siblings, later } in [&mut ahead, &mut free_ahead] {
            later.add(&core::mem::replace(siblings, zero.clone()), copies as i32);
        }
    }
}

impl<T: LaneTable> Branching<'_, T> {
    fn run(&mut self, mut slack: T, whole: &Allowance, counts: &mut [u32]) -> Result<bool, PayError> {
        // The steps from this one up are decided.
        let mut decided = self.steps.len();
        loop {
            let next = decided.checked_sub(1);
            if next.is_none_or(|next| !self.steps[next].is_required) && slack.holds() {
                self.steps[decided..].iter().for_each(|step| counts[step.mode] += step.taken);
                return Ok(true);
            }
            self.space.spend(if self.failures.is_in_use() { KEY_WORK } else { 1 })?;
            let mut at = next.filter(|&next| self.enter(next, &slack));
            // Back up until some step has another count to try.
            decided = loop {
                if let Some(at) = at {
                    if let Some(after) = self.advance(at)? {
                        slack = after;
                        break at;
                    } else if self.failures.wants_one() {
                        if self.knapsack.is_none() && !self.start_bounding(whole)? {
                            return Ok(false);
                        }
                        self.space.spend(KEY_WORK)?;
                        self.make_key(at);
                        self.failures.insert(&self.key);
                    }
                }
                let earlier = at.map_or(decided, |at| at + 1);
                let Some(step) = self.steps.get(earlier) else { return Ok(false) };
                self.allowance.charge(&self.space.modes[step.mode], -(step.taken as i32));
                at = Some(earlier);
            };
        }
    }

    /// Works the knapsack out, and says whether it leaves any hope within the whole allowance.
    #[cold]
    fn start_bounding(&mut self, whole: &Allowance) -> Result<bool, PayError> {
        let item = |steps: &[Decision<T>]| Item {
            modes: steps.iter().map(|step| step.mode).collect(),
            copies: steps.iter().find_map(|step| step.copies).unwrap_or(0),
        };
        let items: Vec<_> = self.steps.chunk_by(|a, b| a.later_groups == b.later_groups).map(item).collect();
        let slack = &self.steps[self.steps.len() - 1].slack;
        let knapsack = self.knapsack.insert(Knapsack::new(self.space, &items, slack, whole)?);
        Ok(knapsack.allows(items.len(), slack, whole))
    }

    /// Sets the range of counts for a step, unless this state is known to fail.
    #[inline]
    fn enter(&mut self, at: usize, slack: &T) -> bool {
        if let (Some(knapsack), Some(_)) = (&self.knapsack, self.steps[at].copies)
            && !knapsack.allows(self.steps[at].later_groups + 1, slack, &self.allowance)
        {
            return false;
        }
        let left =
            self.steps[at].copies.unwrap_or_else(|| self.steps[at + 1].left - self.steps[at + 1].taken);
        let step = &mut self.steps[at];
        step.slack.clone_from(slack);
        step.left = left;
        step.fewest = if step.takes_all { left } else { 0 };
        step.taken = left.min(self.allowance.affords(&self.space.modes[step.mode])) + 1;
        if step.taken > step.fewest + 32 {
            self.narrow_counts(at);
        }
        !self.failures.is_in_use() || {
            self.make_key(at);
            !self.failures.contains(&self.key)
        }
    }

    /// Both bounds are linear in the count, lane by lane, so the counts worth trying are one interval.
    #[cold]
    fn narrow_counts(&mut self, at: usize) {
        let (step, focus) = (&mut self.steps[at], self.allowance.focus);
        let (mut fewest, mut most) = (i128::from(step.fewest), i128::from(step.taken) - 1);
        let (gain, price) = (&self.space.gains[step.mode], self.space.modes[step.mode].takes(focus));
        for lane in 0..gain.len() {
            let read = |table: &T| 256 * i128::from(table.get(lane));
            for (Ahead { siblings, later }, rate) in
                [(&step.ahead, 0), (&step.free_ahead, i128::from(step.rate))]
            {
                let with_none = read(&step.slack) + read(later) + read(siblings) * i128::from(step.left);
                let with_none = with_none + rate * i128::from(self.allowance[focus]);
                let slope = read(gain) - read(siblings) - rate * i128::from(price);
                if with_none + slope * fewest < 0 && slope > 0 {
                    fewest = (slope - 1 - with_none) / slope;
                } else if with_none + slope * most < 0 && slope <= 0 {
                    most = if with_none < 0 { -1 } else { with_none / -slope };
                }
            }
        }
        step.fewest = fewest.min(most + 1) as u32;
        step.taken = (most + 1) as u32;
    }

    /// Moves a step on to its next count that passes the bounds, charges for it, and returns the slack then.
    #[inline]
    fn advance(&mut self, at: usize) -> Result<Option<T>, PayError> {
        let (step, focus) = (&mut self.steps[at], self.allowance.focus);
        let mode = &self.space.modes[step.mode];
        while step.taken > step.fewest {
            self.space.spend(3)?;
            step.taken -= 1;
            let after = step.slack.plus(&self.space.gains[step.mode].times(step.taken as i32));
            let most = |Ahead { siblings, later }: &Ahead<T>| {
                after.plus(&siblings.times((step.left - step.taken) as i32)).plus(later)
            };
            let to_spend = self.allowance[focus] - step.taken * mode.takes(focus);
            let bought = (step.rate.saturating_mul(to_spend.into()) / 256).min(T::PLENTY as u64) as i32;
            if most(&step.free_ahead).shifted(bought, -1, 0).holds() && most(&step.ahead).holds() {
                self.allowance.charge(mode, step.taken as i32);
                return Ok(Some(after));
            }
        }
        Ok(None)
    }

    fn make_key(&mut self, at: usize) {
        let step = &self.steps[at];
        self.key.clear();
        self.key
            .extend([at as u32, step.left].into_iter().chain(self.allowance.iter()).map(|word| word as i32));
        // A lane with more than can be taken from it is safe, however much more it has.
        self.key.extend(step.slack.min(&step.drain).lanes().take(self.space.model.lane_count()));
    }
}
