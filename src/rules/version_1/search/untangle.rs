//! A search over orders, for modes that would meet the demand but that the greedy order got stuck on.
//!
//! Only the *strict* modes are ordered, at first those that got stuck. The others give their mana at once and pay
//! their fees last. A "yes" under those terms that cannot be put in order makes more modes strict.

use super::allowance::{Allowance, UNLIMITED};
use super::failures::Failures;
use super::model::Model;
use super::order::{Batch, Uses};
use super::table::Table;
use crate::rules::version_1::work::OutOfWork;

impl Model<'_> {
    /// Replaces `uses`, which got stuck, with some that meet the demand, and says whether there are any.
    pub(super) fn untangle(
        &self,
        uses: &mut Uses,
        demand: &Table,
        allowance: Allowance,
    ) -> Result<bool, OutOfWork> {
        let mut strict = Vec::new();
        loop {
            let is_lenient =
                |mode: &usize| self.modes[*mode].has_fee() && strict.binary_search(mode).is_err();
            let lenient: Vec<_> = (0..self.modes.len()).filter(is_lenient).collect();
            let stuck: Vec<_> = lenient.iter().copied().filter(|&mode| uses.unordered(mode) > 0).collect();
            strict.extend(if stuck.is_empty() { lenient } else { stuck });
            strict.sort_unstable();
            let mut search =
                Search { model: self, demand, strict: &strict, uses, failures: Failures::default() };
            match search.run(allowance)? {
                Outlook::Unclear => {}
                outlook => return Ok(outlook == Outlook::Paid),
            }
        }
    }
}

#[derive(PartialEq)]
enum Outlook {
    Paid,
    Hopeless,
    Unclear,
}

/// What has been activated so far.
#[derive(Clone)]
struct Node {
    done: Uses,
    allowance: Allowance,
    have: Table,
    /// The demand, with the fees that are put off.
    owed: Table,
}

/// Each level of its recursion uses up a source, so the board bounds the depth.
struct Search<'a> {
    model: &'a Model<'a>,
    demand: &'a Table,
    strict: &'a [usize],
    /// The latest selection.
    uses: &'a mut Uses,
    failures: Failures,
}

impl Search<'_> {
    fn run(&mut self, allowance: Allowance) -> Result<Outlook, OutOfWork> {
        let model = self.model;
        let mut done = Uses::none(model);
        for group in model.groups.iter().filter(|group| group.modes.len() == 1) {
            let mode = &model.modes[group.modes.start];
            if !mode.has_fee() && allowance.affords(mode) == UNLIMITED {
                done.counts[group.modes.start] = group.count;
            }
        }
        let have = model.before_fees(&done.counts);
        self.choose_strict(&Node { done, allowance, have, owed: self.demand.clone() }, 1)
    }

    /// Tries to finish without another strict mode, and then each strict mode that could come next.
    fn choose_strict(&mut self, node: &Node, depth: usize) -> Result<Outlook, OutOfWork> {
        let mut outlook = self.finish(node, self.strict)?;
        for &mode in self.strict {
            if outlook == Outlook::Hopeless && self.is_available(node, mode) {
                self.charge_for_a_move(depth)?;
                outlook = self.fund(node, mode, self.model.modes[mode].fee_size(), 0, depth + 1)?;
            }
        }
        self.leave(outlook, depth)
    }

    /// Activates a strict mode: at once, or after up to `funders` more lenient ones, from `first_funder` up.
    fn fund(
        &mut self,
        node: &Node,
        mode: usize,
        funders: u32,
        first_funder: usize,
        depth: usize,
    ) -> Result<Outlook, OutOfWork> {
        let model = self.model;
        if !self.is_available(node, mode) {
            return self.leave(Outlook::Hopeless, depth);
        }
        self.charge_for_a_move(depth)?;
        let mut outlook = self.activate_strict(node, mode, depth + 1)?;
        let wanted = model.modes[mode].fees.iter().fold(0, |all, fee| all | fee.need);
        for funder in first_funder..model.modes.len() {
            if outlook != Outlook::Hopeless || funders == 0 {
                break;
            }
            let helps =
                model.modes[funder].mana() & wanted != 0 && self.strict.binary_search(&funder).is_err();
            if !helps || !self.is_available(node, funder) {
                continue;
            }
            self.charge_for_a_move(depth)?;
            let fees = model.fees(funder);
            let mut next =
                self.after(node, funder, node.have.plus(&model.modes[funder].gain, 1).plus(&fees, 1));
            next.owed = node.owed.plus(&fees, 1);
            outlook = match self.finish(&next, &[])? {
                Outlook::Unclear => self.fund(&next, mode, funders - 1, funder, depth + 1)?,
                settled => settled,
            };
        }
        self.leave(outlook, depth)
    }

    fn activate_strict(&mut self, node: &Node, mode: usize, depth: usize) -> Result<Outlook, OutOfWork> {
        let Some(have) = self.model.activate(&node.have, Batch { mode, copies: 1 }) else {
            return Ok(Outlook::Hopeless);
        };
        let next = self.after(node, mode, have);
        let key: Vec<_> =
            next.done.counts.iter().copied().chain(next.have.0.iter().map(|&lane| lane as u32)).collect();
        let mut outlook =
            if self.failures.contains(&key) { Outlook::Hopeless } else { self.finish(&next, &[])? };
        if outlook == Outlook::Unclear {
            outlook = self.choose_strict(&next, depth)?;
        }
        if outlook == Outlook::Hopeless {
            self.failures.insert(key);
        }
        Ok(outlook)
    }

    /// Tries to finish without the barred modes, by selecting and then arranging.
    fn finish(&mut self, node: &Node, barred: &[usize]) -> Result<Outlook, OutOfWork> {
        *self.uses = node.done.clone();
        if !self.model.select(
            node.have.minus(&node.owed, 1),
            node.allowance,
            barred,
            &mut self.uses.counts,
        )? {
            return Ok(Outlook::Hopeless);
        }
        Ok(if self.model.arrange(self.uses, self.demand)? { Outlook::Paid } else { Outlook::Unclear })
    }

    fn is_available(&self, node: &Node, mode: usize) -> bool {
        self.model.group(mode).unused(&node.done.counts) > 0
            && node.allowance.affords(&self.model.modes[mode]) > 0
    }

    fn after(&self, node: &Node, mode: usize, have: Table) -> Node {
        let details = &self.model.modes[mode];
        let mut done = node.done.clone();
        done.counts[mode] += 1;
        done.sequence.extend(details.has_fee().then_some(Batch { mode, copies: 1 }));
        Node { done, allowance: node.allowance.after(details, 1), have, owed: node.owed.clone() }
    }

    fn charge_for_a_move(&self, depth: usize) -> Result<(), OutOfWork> {
        self.model.spend(16 + self.model.modes.len() + depth)
    }

    /// Finding that no move is left was charged as a move.
    fn leave(&self, outlook: Outlook, depth: usize) -> Result<Outlook, OutOfWork> {
        if outlook == Outlook::Hopeless {
            self.charge_for_a_move(depth)?;
        }
        Ok(outlook)
    }
}
