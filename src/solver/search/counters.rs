//! Things other than mana that modes make and take, such as permanents to sacrifice. Each has a lane of its own, which
//! must not go below what a mode needs when that mode is used.

use super::model::{Group, Mode};
use super::sharing::Claim;
use alloc::{vec, vec::Vec};

/// What one use of a mode does to one counter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) counter: u32,
    /// What has to be there. That is what it takes, except for damage and for a permanent that only has to be present.
    pub(super) needs: u32,
    pub(super) takes: u32,
    pub(super) gives: u32,
}

impl Change {
    pub(super) fn take(counter: u32, amount: u32) -> Self {
        Self { counter, needs: amount, takes: amount, gives: 0 }
    }

    pub(super) fn give(counter: u32, amount: u32) -> Self {
        Self { counter, needs: 0, takes: 0, gives: amount }
    }

    pub(super) fn check(counter: u32) -> Self {
        Self { counter, needs: 1, takes: 0, gives: 0 }
    }
}

/// The most mana that one of a counter stands for, which only the [bounds](super::knapsack) go by.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    pub(super) mana: u32,
    /// Whether only abilities that do not repeat take it, so that most of it may be worth nothing.
    pub(super) is_doubtful: bool,
}

#[derive(Default)]
pub(super) struct Counters<'a> {
    /// What each starts at. All but life have to end at 0 or more.
    pub(super) initial: Vec<i32>,
    pub(super) worths: Vec<Worth>,
    pub(super) changes: Vec<Change>,
    /// The life total, where it matters in what order life is paid, lost and gained. It is the first counter.
    pub(super) has_life: bool,
    pub(super) claims: Vec<Claim<'a>>,
}

/// The counter that is the life total, if there is one.
pub(super) const LIFE: u32 = 0;

impl Counters<'_> {
    pub(super) fn add(&mut self, initial: i32) -> u32 {
        self.add_worth(initial, Worth::default())
    }

    pub(super) fn add_worth(&mut self, initial: i32, worth: Worth) -> u32 {
        self.initial.push(initial);
        self.worths.push(worth);
        self.initial.len() as u32 - 1
    }

    /// Drops each counter that cannot run out, and finds the modes that have to wait for the others.
    pub(super) fn prune(&mut self, groups: &[Group], modes: &mut [Mode]) {
        let of_mode = |mode: &Mode| mode.changes.start as usize..mode.changes.end as usize;
        // What each has over, with every copy of every group taking the most that it can.
        let mut surplus: Vec<i64> = self.initial.iter().map(|&initial| initial.into()).collect();
        let mut most = vec![0; surplus.len()];
        let mut is_checked = vec![false; surplus.len()];
        for group in groups {
            let changes = || modes[group.modes()].iter().flat_map(|mode| &self.changes[of_mode(mode)]);
            for change in changes() {
                most[change.counter as usize] = change.takes.max(most[change.counter as usize]);
                is_checked[change.counter as usize] |= change.needs > change.takes;
            }
            for counter in changes().map(|change| change.counter as usize) {
                surplus[counter] -= i64::from(core::mem::take(&mut most[counter])) * i64::from(group.count);
            }
        }
        let (initial, changes) = (core::mem::take(&mut self.initial), core::mem::take(&mut self.changes));
        let worths = core::mem::take(&mut self.worths);
        let mut numbers = Vec::new();
        for (counter, initial) in initial.into_iter().enumerate() {
            let is_life = self.has_life && counter == LIFE as usize;
            numbers.push(
                (is_life || surplus[counter] < is_checked[counter].into())
                    .then(|| self.add_worth(initial, worths[counter])),
            );
        }
        for mode in modes {
            let start = self.changes.len();
            let renumbered = |old: &Change| Some(Change { counter: numbers[old.counter as usize]?, ..*old });
            self.changes.extend(changes[of_mode(mode)].iter().filter_map(renumbered));
            mode.changes = start as u32..self.changes.len() as u32;
            mode.is_ordered |= self.changes[start..].iter().any(|change| change.needs + change.takes > 0);
        }
    }
}
