//! Chooses how many copies of each group to use in each mode, as though order did not matter.
//!
//! That is exact for modes that need not wait. For the others it is a relaxation, in which an ability may be
//! funded by what comes later: a "no" is final, and a "yes" still has to be put in order.
//!
//! This file decides the groups that need no branching, and [`branch`](super::branch) the rest.

use super::allowance::{Allowance, UNLIMITED};
use super::branch::branch;
use super::model::Group;
use super::space::Space;
use super::table::LaneTable;
use crate::PayError;
use smallvec::SmallVec;

/// How many copies are used in each mode.
pub(super) type Counts = SmallVec<[u32; 32]>;

/// Adds uses to `counts` until `slack`, which is supply less demand, has no negative lane. On failure
/// `counts` is left in no particular state.
pub(super) fn select<T: LaneTable>(
    space: &Space<'_, T>,
    slack: T,
    allowance: &Allowance,
    is_barred: &[bool],
    counts: &mut [u32],
) -> Result<bool, PayError> {
    space.spend(2 * space.modes.len())?;
    let mut statuses = SmallVec::<[Status; 128]>::from_elem(Status::Out, space.modes.len());
    let mut selector = Selector { space, slack, allowance, counts, statuses: &mut statuses };
    let mut open = SmallVec::<[Open<'_>; 16]>::new();
    for group in space.groups {
        let mut copies = group.count;
        for mode in group.modes() {
            copies -= selector.counts[mode];
            selector.statuses[mode] = match allowance.affords(&space.modes[mode]) {
                _ if is_barred.get(mode) == Some(&true) => Status::Out,
                0 => Status::Out,
                UNLIMITED => Status::Free,
                _ => Status::Limited,
            };
        }
        match selector.settle(Open { group, copies }) {
            Settled::Yes => {}
            Settled::No => open.push(Open { group, copies }),
            Settled::Impossible => return Ok(false),
        }
    }
    loop {
        if selector.slack.holds() && !open.iter().any(|open| open.group.is_required) {
            return Ok(true);
        }
        space.spend(4 * open.len())?;
        match selector.narrow(&mut open) {
            None => return Ok(false),
            Some(true) => {}
            Some(false) => return branch(selector, &open),
        }
    }
}

/// The copies of a group that are still to be decided.
#[derive(Clone, Copy)]
pub(super) struct Open<'a> {
    pub(super) group: &'a Group,
    pub(super) copies: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    /// The mode cannot be used.
    Out,
    /// It takes something that is limited.
    Limited,
    Free,
}

enum Settled {
    Yes,
    No,
    Impossible,
}

pub(super) struct Selector<'a, T> {
    pub(super) space: &'a Space<'a, T>,
    pub(super) slack: T,
    pub(super) allowance: &'a Allowance,
    pub(super) counts: &'a mut [u32],
    statuses: &'a mut [Status],
}

impl<T: LaneTable> Selector<'_, T> {
    #[inline]
    pub(super) fn viable(&self, group: &Group) -> impl DoubleEndedIterator<Item = usize> + Clone {
        let statuses = &*self.statuses;
        group.modes().filter(move |&mode| statuses[mode] != Status::Out)
    }

    /// The most that one copy can gain in each lane.
    #[inline]
    fn best(&self, group: &Group) -> T {
        self.viable(group).fold(self.space.zero.clone(), |best, mode| best.max(&self.space.gains[mode]))
    }

    /// Decides a group that needs no branching: one that has a free mode that is the best in every lane.
    #[inline(always)]
    fn settle(&mut self, Open { group, copies }: Open<'_>) -> Settled {
        let (gains, modes) = (self.space.gains, group.modes());
        let mut chosen = None;
        if copies == 0 {
            return Settled::Yes;
        } else if modes.len() == 1
            && self.statuses[modes.start] == Status::Free
            && !self.space.modes[modes.start].is_ordered
        {
            chosen = Some(modes.start);
        } else {
            let best = self.best(group);
            for mode in modes.filter(|&mode| self.statuses[mode] == Status::Free && gains[mode].covers(&best))
            {
                // Of equally good modes, one without a fee needs no place in the order.
                chosen = chosen.filter(|&known: &usize| !self.space.modes[known].is_ordered).or(Some(mode));
            }
        }
        match chosen {
            Some(mode) => {
                self.slack.add(&gains[mode], copies as i32);
                self.counts[mode] += copies;
                Settled::Yes
            }
            None if self.viable(group).next().is_some() => Settled::No,
            None if group.is_required => Settled::Impossible,
            None => Settled::Yes,
        }
    }

    /// Rules out each mode that falls short even with every other copy at its best. Returns whether any
    /// was ruled out, or `None` if the demand is out of reach.
    fn narrow(&mut self, open: &mut SmallVec<[Open<'_>; 16]>) -> Option<bool> {
        let mut most = self.slack.clone();
        open.iter().for_each(|open| most.add(&self.best(open.group), open.copies as i32));
        most.holds().then_some(())?;
        let (mut has_changed, mut is_possible) = (false, true);
        open.retain(|&mut Open { group, copies }| {
            let (others, mut is_narrower) = (most.minus(&self.best(group)), false);
            for mode in group.modes() {
                if self.statuses[mode] != Status::Out && !others.plus(&self.space.gains[mode]).holds() {
                    self.statuses[mode] = Status::Out;
                    is_narrower = true;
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
