//! The last resort, for modes that would meet the demand but were not put in order: a search over orders.
//!
//! Trying every order of every ability would drown in the abilities that have nothing to do with the
//! trouble. So only a *strict* set is ordered, at first those that got stuck. The others keep the benefit
//! of the doubt: their mana comes at once and their fees are paid last. A "no" under those terms is
//! final. A "yes" that cannot be put in order makes more abilities strict.

use super::allowance::{Allowance, UNLIMITED};
use super::cache::FailureCache;
use super::counters::LIFE;
use super::order::Uses;
use super::select::select;
use super::space::Space;
use super::table::LaneTable;
use crate::PayError;
use smallvec::{SmallVec, smallvec};

/// Replaces `uses`, which got stuck, with some that meet the demand, or proves that there are none.
pub(super) fn reorder<T: LaneTable>(
    space: &Space<'_, T>,
    demand: &T,
    allowance: &Allowance,
    uses: &mut Uses,
) -> Result<bool, PayError> {
    let mut is_strict = SmallVec::<[bool; 32]>::from_elem(false, space.modes.len());
    loop {
        let lenient =
            || (0..space.modes.len()).filter(|&mode| space.modes[mode].is_ordered && !is_strict[mode]);
        let stuck: SmallVec<[usize; 8]> =
            lenient().filter(|&mode| uses.counts[mode] > uses.ordered(mode)).collect();
        let more = if stuck.is_empty() { lenient().collect() } else { stuck };
        more.into_iter().for_each(|mode| is_strict[mode] = true);
        match Orders::new(space, demand, allowance, &is_strict).run(uses)? {
            Outlook::Unclear => {}
            outlook => return Ok(outlook == Outlook::Paid),
        }
    }
}

#[derive(PartialEq)]
enum Outlook {
    Paid,
    Hopeless,
    Unclear,
}

/// Tries each strict ability that could come next, with [`select`] as the bound.
///
/// Any other mode is decided only when it might fund the next strict one. That loses nothing, since a
/// payment can be reordered to make its mana just before the first of it is spent.
struct Orders<'a, T> {
    space: &'a Space<'a, T>,
    demand: &'a T,
    is_strict: &'a [bool],
    allowance: Allowance,
    done: Uses,
    path: SmallVec<[Node<T>; 16]>,
    failures: FailureCache,
}

#[derive(Clone)]
struct Node<T> {
    have: T,
    /// The demand, with the fees that are put off.
    owed: T,
    /// The mode that was activated to get here.
    through: Option<usize>,
    /// The strict ability that is being funded, and how many more sources may be activated for it.
    funding: Option<(usize, u32)>,
    /// The next mode to try. While funding, the ability itself is tried first.
    next: usize,
    has_tried_ability: bool,
}

impl<'a, T: LaneTable> Orders<'a, T> {
    fn new(space: &'a Space<'a, T>, demand: &'a T, allowance: &Allowance, is_strict: &'a [bool]) -> Self {
        let mut done = Uses::none(space.modes.len());
        for group in space.groups.iter().filter(|group| group.modes().len() == 1) {
            let mode = group.modes().start;
            if !space.modes[mode].is_ordered && allowance.affords(&space.modes[mode]) == UNLIMITED {
                done.counts[mode] = group.count;
            }
        }
        let (have, owed) = (space.before_fees(&done.counts), demand.clone());
        let path =
            smallvec![Node { have, owed, through: None, funding: None, next: 0, has_tried_ability: false }];
        Self {
            space,
            demand,
            is_strict,
            allowance: allowance.clone(),
            done,
            path,
            failures: FailureCache::default(),
        }
    }

    fn run(&mut self, uses: &mut Uses) -> Result<Outlook, PayError> {
        let mut outlook = self.finish(self.is_strict, uses)?;
        while let (Outlook::Hopeless, Some(node)) = (&outlook, self.path.last()) {
            self.space.spend(16 + self.space.modes.len() + self.path.len())?;
            let Some((mode, funding)) = self.next_move(node) else {
                self.back_up();
                continue;
            };
            if !self.descend(mode, funding) {
                continue;
            }
            let node = &self.path[self.path.len() - 1];
            let is_funded = node.funding.is_none();
            let is_known = is_funded && self.failures.is_in_use() && self.failures.contains(&self.key(node));
            match if is_known { Outlook::Hopeless } else { self.finish(&[], uses)? } {
                Outlook::Paid => outlook = Outlook::Paid,
                Outlook::Hopeless => self.back_up(),
                Outlook::Unclear if is_funded => outlook = self.finish(self.is_strict, uses)?,
                Outlook::Unclear => {}
            }
        }
        Ok(outlook)
    }

    /// Tries to finish from the last node without the barred modes, by selecting and then arranging.
    fn finish(&self, is_barred: &[bool], uses: &mut Uses) -> Result<Outlook, PayError> {
        let node = &self.path[self.path.len() - 1];
        let slack = node.have.minus(&node.owed);
        uses.clone_from(&self.done);
        if !select(self.space, slack, &self.allowance, is_barred, &mut uses.counts)? {
            return Ok(Outlook::Hopeless);
        }
        Ok(if self.space.arrange(uses, self.demand)? { Outlook::Paid } else { Outlook::Unclear })
    }

    /// The next mode to try from a node, and what is being funded after it.
    fn next_move(&self, node: &Node<T>) -> Option<(usize, Option<(usize, u32)>)> {
        let space = self.space;
        let is_available = |mode: usize| {
            space.group(mode).spare(&self.done.counts) > 0 && self.allowance.affords(&space.modes[mode]) > 0
        };
        let mut modes = node.next..space.modes.len();
        match node.funding {
            None => {
                let ability = modes.find(|&mode| self.is_strict[mode] && is_available(mode))?;
                Some((ability, Some((ability, self.most_funders(ability)))))
            }
            Some((ability, _)) if !is_available(ability) => None,
            Some((ability, _)) if !node.has_tried_ability => Some((ability, None)),
            Some((ability, funders)) => {
                let wanted = space
                    .model
                    .fees(&space.modes[ability])
                    .iter()
                    .fold(0, |mana, fee| mana | space.model.lanes.needs[fee.need as usize]);
                let helps = |mode: usize| {
                    let counters =
                        space.model.changes(&space.modes[ability]).iter().filter(|it| it.needs > 0);
                    let mut lanes = counters.map(|change| space.model.lane_of(change.counter));
                    space.model.lots(&space.modes[mode]).iter().any(|lot| lot.mana() & wanted != 0)
                        || lanes.any(|lane| space.gains[mode].get(lane) + space.outlay(mode).get(lane) > 0)
                };
                let funders = funders.checked_sub(1)?;
                let funder =
                    modes.find(|&mode| !self.is_strict[mode] && helps(mode) && is_available(mode))?;
                Some((funder, Some((ability, funders))))
            }
        }
    }

    /// One for each thing that a mode needs. Life may have to be lifted from far below that.
    fn most_funders(&self, mode: usize) -> u32 {
        let (model, mode) = (self.space.model, &self.space.modes[mode]);
        let of_counters = model.changes(mode).iter().map(|change| match change.needs {
            1.. if model.counters.has_life && change.counter == LIFE => u32::MAX,
            needs => needs,
        });
        model.fees(mode).iter().map(|fee| fee.amount).chain(of_counters).fold(0, u32::saturating_add)
    }

    /// Makes a move from the last node, and says whether it activated anything.
    fn descend(&mut self, mode: usize, funding: Option<(usize, u32)>) -> bool {
        let (space, last) = (self.space, self.path.len() - 1);
        let node = &mut self.path[last];
        let mut child =
            Node { through: Some(mode), funding, next: 0, has_tried_ability: false, ..node.clone() };
        match (node.funding, funding) {
            (None, _) => {
                node.next = mode + 1;
                self.path.push(Node { through: None, ..child });
                return false;
            }
            (Some(_), None) => {
                node.has_tried_ability = true;
                let Some(have) = space.activate(&node.have, mode, 1) else { return false };
                child.have = have;
            }
            (Some(_), Some(_)) => {
                node.next = mode + 1;
                child.next = mode;
                let fees = space.outlay(mode);
                child.have = node.have.plus(&space.gains[mode]).plus(&fees);
                child.owed = node.owed.plus(&fees);
            }
        }
        self.done.counts[mode] += 1;
        self.allowance.charge(&space.modes[mode], 1);
        self.done.sequence.extend(space.modes[mode].is_ordered.then_some((mode as u32, 1)));
        self.path.push(child);
        true
    }

    fn back_up(&mut self) {
        let Some(node) = self.path.pop() else { return };
        let Some(mode) = node.through else { return };
        if node.funding.is_none() && self.failures.wants_one() {
            self.failures.insert(&self.key(&node));
        }
        self.done.counts[mode] -= 1;
        self.allowance.charge(&self.space.modes[mode], -1);
        if self.space.modes[mode].is_ordered {
            self.done.sequence.pop();
        }
    }

    fn key(&self, node: &Node<T>) -> SmallVec<[i32; 64]> {
        let counts = self.done.counts.iter().map(|&copies| copies as i32);
        counts.chain(node.have.lanes().take(self.space.model.lane_count())).collect()
    }
}
