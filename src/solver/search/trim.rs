//! Drops from a solution the sources that it can do without, the most useful first.

use super::allowance::Prices;
use super::model::{Mode, Role};
use super::order::Uses;
use super::space::Space;
use super::table::LaneTable;
use crate::PayError;
use crate::solver::classes::Tier;
use smallvec::SmallVec;

/// Leaves uses that still meet the demand, and of which none can be left out.
pub(super) fn trim<T: LaneTable>(space: &Space<'_, T>, demand: &T, uses: &mut Uses) -> Result<(), PayError> {
    if uses.sequence.is_empty() {
        return Trimmer::run(space, demand, uses, false).map(drop);
    }
    // Trimming with no regard to order, and then ordering what is left, nearly always works.
    let mut unordered = Uses { counts: SmallVec::from_slice(&uses.counts), sequence: SmallVec::new() };
    if !Trimmer::run(space, demand, &mut unordered, false)? {
        return Ok(());
    }
    let selected: u32 = unordered.counts.iter().sum();
    if space.arrange(&mut unordered, demand)? {
        *uses = unordered;
        if uses.counts.iter().sum::<u32>() == selected {
            return Ok(());
        }
    }
    Trimmer::run(space, demand, uses, true).map(drop)
}

struct Trimmer<'a, T> {
    space: &'a Space<'a, T>,
    demand: &'a T,
    uses: &'a mut Uses,
    /// Whether each change is replayed in the order of the sequence.
    minds_order: bool,
    slack: T,
}

impl<'a, T: LaneTable> Trimmer<'a, T> {
    /// Says whether anything changed.
    fn run(
        space: &'a Space<'a, T>,
        demand: &'a T,
        uses: &'a mut Uses,
        minds_order: bool,
    ) -> Result<bool, PayError> {
        let mut trimmer = Self { space, demand, uses, minds_order, slack: space.pool.minus(demand) };
        for (gain, &copies) in space.gains.iter().zip(&trimmer.uses.counts) {
            trimmer.slack.add(gain, copies as i32);
        }
        let mut has_changed = false;
        loop {
            space.spend(3 * space.modes.len())?;
            let (has_dropped, has_freed_mana) = trimmer.drop_needless()?;
            let has_substituted = trimmer.substitute_all()?;
            has_changed |= has_dropped | has_substituted;
            if !(has_freed_mana | has_substituted) {
                return Ok(has_changed);
            }
        }
    }

    /// Says whether anything was dropped, and whether that may let more go.
    fn drop_needless(&mut self) -> Result<(bool, bool), PayError> {
        let space = self.space;
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        struct Worth {
            sacrificed: u32,
            life: u32,
            rank: u32,
            consumed: u32,
            utility: u32,
            is_own_cost: bool,
            tier: Tier,
        }
        let mut order = SmallVec::<[(Worth, u32); 32]>::new();
        for mode in (0..space.modes.len()).filter(|&mode| self.uses.counts[mode] > 0) {
            if self.slack.covers(&space.gain_over_none(mode)) && !space.group(mode).is_required {
                let Mode { prices: Prices { sacrificed, life, consumed, utility, .. }, rank, .. } =
                    space.modes[mode];
                let is_own_cost = matches!(space.modes[mode].role, Role::Activate { own_cost: Some(_), .. });
                let tier = space.group(mode).tier;
                order.push((
                    Worth { sacrificed, life, rank, consumed, utility, is_own_cost, tier },
                    mode as u32,
                ));
            }
        }
        order.sort_unstable();
        let (mut has_dropped, mut has_freed_mana) = (false, false);
        for equals in order.chunk_by(|a, b| a.0 == b.0).rev() {
            // Sparing one of each kind before a second of any keeps the most colors open.
            for most in [1, u32::MAX] {
                for mode in equals.iter().rev().map(|&(_, mode)| mode as usize) {
                    if self.drop_copies(mode, most)? {
                        has_dropped = true;
                        has_freed_mana |=
                            self.minds_order | space.modes[mode].is_ordered | space.group(mode).is_shared;
                    }
                }
            }
        }
        Ok((has_dropped, has_freed_mana))
    }

    /// Drops as many copies of a mode as can go, up to `most`, and says whether there were any.
    #[inline]
    fn drop_copies(&mut self, mode: usize, most: u32) -> Result<bool, PayError> {
        let (before, gain) = (self.uses.counts[mode], self.space.gain_over_none(mode));
        let (mut left, mut stride) = (before.min(most), before.min(most));
        while stride > 0 {
            let slack = self.slack.minus(&gain.times(stride as i32));
            if slack.holds() && self.take_out(mode, stride)? {
                self.slack = slack;
                left -= stride;
                stride = stride.min(left);
            } else {
                stride /= 2;
            }
        }
        Ok(left < before.min(most))
    }

    #[inline]
    fn take_out(&mut self, mode: usize, copies: u32) -> Result<bool, PayError> {
        if !self.minds_order {
            self.space.drop_uses(&mut self.uses.counts, mode, copies);
            return Ok(true);
        }
        for fewer in self.space.without(self.uses, mode, copies) {
            if self.still_pays(&fewer)? {
                *self.uses = fewer;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves uses to modes that do as well for no more, and have no fee: on a less useful source, or on
    /// the same one where that saves a fee. Says whether any moved.
    fn substitute_all(&mut self) -> Result<bool, PayError> {
        let (space, counts) = (self.space, &self.uses.counts[..]);
        // The modes without a fee on the groups that have a copy to spare, the least useful first.
        let mut idle = SmallVec::<[usize; 32]>::new();
        for group in space.groups.iter().filter(|group| group.spare(counts) > 0) {
            group
                .modes()
                .filter(|&mode| space.modes[mode].is_fundable && !space.modes[mode].is_ordered)
                .for_each(|mode| idle.push(mode));
        }
        let mut has_moved = false;
        for (mode, old) in space.modes.iter().enumerate().rev() {
            let own = space.group(mode);
            if self.uses.counts[mode] == 0 || own.is_required || self.minds_order && old.is_ordered {
                continue;
            }
            let less_useful = idle.iter().copied().take_while(|&other| space.group(other).tier < own.tier);
            for other in less_useful.chain(if old.is_ordered { own.modes() } else { 0..0 }) {
                let new = &space.modes[other];
                if new.is_fundable
                    && !new.is_ordered
                    && new.prices.is_within(&old.prices)
                    && new.rank <= old.rank
                {
                    has_moved |= self.substitute(mode, other)?;
                }
            }
        }
        Ok(has_moved)
    }

    /// Moves as many uses as it can from one mode to another, and says whether there were any.
    fn substitute(&mut self, from: usize, to: usize) -> Result<bool, PayError> {
        let (space, counts) = (self.space, &self.uses.counts);
        space.spend(1)?;
        let spare = space.group(to).spare(counts);
        let mut copies = if space.modes[from].group == space.modes[to].group {
            counts[from]
        } else {
            spare.min(counts[from])
        };
        let change = space.gains[to].minus(&space.gains[from]);
        while copies > 0 && !self.slack.plus(&change.times(copies as i32)).holds() {
            copies /= 2;
        }
        let shift = |counts: &mut [u32], from: usize, to: usize| {
            counts[from] -= copies;
            counts[to] += copies;
        };
        shift(&mut self.uses.counts, from, to);
        if copies > 0 && self.minds_order && !self.still_pays(self.uses)? {
            shift(&mut self.uses.counts, to, from);
            return Ok(false);
        }
        self.slack.add(&change, copies as i32);
        Ok(copies > 0)
    }

    fn still_pays(&self, uses: &Uses) -> Result<bool, PayError> {
        self.space.spend(self.space.modes.len() + 8 * uses.sequence.len())?;
        Ok(self.space.replay(uses).is_some_and(|have| have.covers(self.demand)))
    }
}

impl<T: LaneTable> Space<'_, T> {
    /// The mode that a dropped use takes instead, so that its copy can still be sacrificed.
    #[inline]
    fn forgo_for(&self, mode: usize) -> Option<usize> {
        self.group(mode).forgo.map(|forgo| forgo as usize).filter(|&forgo| forgo != mode)
    }

    /// What is lost where one use is dropped.
    #[inline]
    fn gain_over_none(&self, mode: usize) -> T {
        self.gains[mode].minus(self.forgo_for(mode).map_or(&self.zero, |forgo| &self.gains[forgo]))
    }

    #[inline]
    fn drop_uses(&self, counts: &mut [u32], mode: usize, copies: u32) {
        counts[mode] -= copies;
        self.forgo_for(mode).into_iter().for_each(|forgo| counts[forgo] += copies);
    }

    /// Each way to leave out some copies of a mode and keep the order of the rest.
    pub(super) fn without(
        &self,
        uses: &Uses,
        mode: usize,
        copies: u32,
    ) -> impl Iterator<Item = Uses> + use<T> {
        let (mut fewer, is_ordered) = (uses.clone(), self.modes[mode].is_ordered);
        self.drop_uses(&mut fewer.counts, mode, copies);
        let places = if is_ordered { fewer.sequence.len() } else { 1 };
        (0..places).filter_map(move |place| {
            let is_there =
                !is_ordered || fewer.sequence[place].0 as usize == mode && fewer.sequence[place].1 >= copies;
            let mut fewer = is_there.then(|| fewer.clone())?;
            if is_ordered {
                fewer.sequence[place].1 -= copies;
                fewer.sequence.retain(|step| step.1 > 0);
            }
            Some(fewer)
        })
    }
}
