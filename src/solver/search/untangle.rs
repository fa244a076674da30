//! The last resort, for modes that would meet the demand but were not put in order: a search over orders.
//!
//! Trying every order of every ability would drown in the abilities that have nothing to do with the
//! trouble. So only a *strict* set is ordered, at first those that got stuck. The others keep the benefit
//! of the doubt: their mana comes at once and their fees are paid last. A "no" under those terms is
//! final. A "yes" that cannot be put in order makes more abilities strict.

use super::allowance::{Allowance, UNLIMITED};
use super::failures::Failures;
use super::lanes::{self, Block, Table};
use super::model::Model;
use super::order::Uses;
use super::select::{Counts, select};
use crate::PayError;
use crate::solver::meter::Meter;
use alloc::{vec, vec::Vec};

/// Replaces `uses`, which got stuck, with some that meet the demand, or proves that there are none.
pub(super) fn untangle(
    model: &Model<'_>,
    demand: &[Block],
    allowance: &Allowance,
    uses: &mut Uses,
    meter: &Meter,
) -> Result<bool, PayError> {
    let mut is_strict = vec![false; model.modes.len()];
    loop {
        let lenient =
            || (0..model.modes.len()).filter(|&mode| model.modes[mode].has_fee() && !is_strict[mode]);
        let stuck: Vec<_> = lenient().filter(|&mode| uses.counts[mode] > uses.ordered(mode)).collect();
        let more = if stuck.is_empty() { lenient().collect() } else { stuck };
        more.into_iter().for_each(|mode| is_strict[mode] = true);
        match Orders::new(model, demand, allowance, &is_strict, meter).run(uses)? {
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
struct Orders<'a> {
    model: &'a Model<'a>,
    demand: &'a [Block],
    is_strict: &'a [bool],
    meter: &'a Meter,
    allowance: Allowance,
    done: Uses,
    path: Vec<Node>,
    failures: Failures,
}

#[derive(Clone)]
struct Node {
    have: Table,
    /// The demand, with the fees that are put off.
    owed: Table,
    /// The mode that was activated to get here.
    through: Option<usize>,
    /// The strict ability that is being funded, and how many more sources may be activated for it.
    funding: Option<(usize, u32)>,
    /// The next mode to try. While funding, the ability itself is tried first.
    next: usize,
    has_tried_ability: bool,
}

impl<'a> Orders<'a> {
    fn new(
        model: &'a Model<'a>,
        demand: &'a [Block],
        allowance: &Allowance,
        is_strict: &'a [bool],
        meter: &'a Meter,
    ) -> Self {
        let mut done = Uses { counts: Counts::from_elem(0, model.modes.len()), ..Uses::default() };
        for group in model.groups.iter().filter(|group| group.modes().len() == 1) {
            let mode = group.modes().start;
            if !model.modes[mode].has_fee() && allowance.affords(model, mode) == UNLIMITED {
                done.counts[mode] = group.count;
            }
        }
        let (have, owed) = (model.before_fees(&done.counts), Table::from_slice(demand));
        let path = vec![Node { have, owed, through: None, funding: None, next: 0, has_tried_ability: false }];
        Self {
            model,
            demand,
            is_strict,
            meter,
            allowance: allowance.clone(),
            done,
            path,
            failures: Failures::default(),
        }
    }

    fn run(&mut self, uses: &mut Uses) -> Result<Outlook, PayError> {
        let mut outlook = self.finish(self.is_strict, uses)?;
        while let (Outlook::Hopeless, Some(node)) = (&outlook, self.path.last()) {
            self.meter.spend(8 + 4 * self.demand.len() + self.model.modes.len())?;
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
        let mut slack = node.have.clone();
        lanes::add(&mut slack, &node.owed, -1);
        uses.clone_from(&self.done);
        if !select(self.model, &mut slack, &self.allowance, is_barred, &mut uses.counts, self.meter)? {
            return Ok(Outlook::Hopeless);
        }
        Ok(if self.model.arrange(uses, self.demand, self.meter)? { Outlook::Paid } else { Outlook::Unclear })
    }

    /// The next mode to try from a node, and what is being funded after it.
    fn next_move(&self, node: &Node) -> Option<(usize, Option<(usize, u32)>)> {
        let model = self.model;
        let is_available = |mode: usize| {
            let group = model.group(mode);
            self.done.counts[group.modes()].iter().sum::<u32>() < group.count
                && self.allowance.affords(model, mode) > 0
        };
        let mut modes = node.next..model.modes.len();
        match node.funding {
            None => {
                let ability = modes.find(|&mode| self.is_strict[mode] && is_available(mode))?;
                Some((ability, Some((ability, model.fees(ability).iter().map(|fee| fee.amount).sum()))))
            }
            Some((ability, _)) if !is_available(ability) => None,
            Some((ability, _)) if !node.has_tried_ability => Some((ability, None)),
            Some((ability, funders)) => {
                let wanted = model
                    .fees(ability)
                    .iter()
                    .fold(0, |atoms, fee| atoms | model.lanes.needs[fee.need as usize]);
                let helps = |mode| model.lots(mode).iter().any(|lot| lot.atoms() & wanted != 0);
                let funders = funders.checked_sub(1)?;
                let funder =
                    modes.find(|&mode| !self.is_strict[mode] && helps(mode) && is_available(mode))?;
                Some((funder, Some((ability, funders))))
            }
        }
    }

    /// Makes a move from the last node, and says whether it activated anything.
    fn descend(&mut self, mode: usize, funding: Option<(usize, u32)>) -> bool {
        let (model, last) = (self.model, self.path.len() - 1);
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
                if !model.activate(&mut child.have, mode, 1) {
                    return false;
                }
            }
            (Some(_), Some(_)) => {
                (node.next, child.next) = (mode + 1, mode);
                model.lots(mode).iter().for_each(|lot| model.lanes.add_supply(&mut child.have, lot));
                for fee in model.fees(mode) {
                    lanes::add(&mut child.owed, model.lanes.demand(fee.need), fee.amount as i32);
                }
            }
        }
        self.done.counts[mode] += 1;
        self.allowance.charge(model, mode, 1);
        self.done.sequence.extend(model.modes[mode].has_fee().then_some((mode as u32, 1)));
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
        self.allowance.charge(self.model, mode, -1);
        if self.model.modes[mode].has_fee() {
            self.done.sequence.pop();
        }
    }

    fn key(&self, node: &Node) -> Vec<i32> {
        let counts = self.done.counts.iter().map(|&copies| copies as i32);
        counts.chain(node.have.iter().flat_map(|block| block.0)).collect()
    }
}
