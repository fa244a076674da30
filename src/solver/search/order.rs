//! Puts the abilities that cost mana in an order in which each is funded by earlier mana.

use super::allowance::{Allowance, UNLIMITED};
use super::failures::Failures;
use super::lanes::{self, Block, Table, covers, holds};
use super::model::Model;
use super::select::{Counts, select};
use crate::PayError;
use crate::solver::meter::Meter;
use alloc::vec::Vec;
use smallvec::SmallVec;

/// Which modes are used, and in what order.
#[derive(Clone, Debug, Default)]
pub(super) struct Uses {
    pub(super) counts: Counts,
    /// The modes with a fee, each with the copies that are activated at once. All others come before them.
    pub(super) sequence: SmallVec<[(u32, u32); 12]>,
}

impl Model<'_> {
    /// The pool, with everything that the modes without a fee add.
    fn before_fees(&self, counts: &[u32]) -> Table {
        let mut have = Table::from_slice(self.pool_table());
        for (mode, &copies) in
            counts.iter().enumerate().filter(|&(mode, &n)| n > 0 && !self.modes[mode].has_fee())
        {
            lanes::add(&mut have, self.gain(mode), copies as i32);
        }
        have
    }

    /// What there is to spend after all the uses, or `None` if one of them cannot be funded.
    pub(super) fn replay(&self, uses: &Uses) -> Option<Table> {
        let mut have = self.before_fees(&uses.counts);
        uses.sequence
            .iter()
            .all(|&(mode, copies)| self.activate(&mut have, mode as usize, copies))
            .then_some(have)
    }

    /// Orders the selected modes greedily, after any that are in the sequence already, and drops those
    /// that turn out not to be needed. A failure proves nothing.
    pub(super) fn arrange(&self, uses: &mut Uses, demand: &[Block], meter: &Meter) -> Result<bool, PayError> {
        let mut waiting = SmallVec::<[(usize, u32); 16]>::new();
        for (mode, &copies) in
            uses.counts.iter().enumerate().filter(|&(mode, &n)| n > 0 && self.modes[mode].has_fee())
        {
            let done: u32 =
                uses.sequence.iter().filter(|done| done.0 as usize == mode).map(|done| done.1).sum();
            waiting.extend((copies > done).then_some((mode, copies - done)));
        }
        if waiting.is_empty() && uses.sequence.is_empty() {
            return Ok(true);
        }
        meter.spend(uses.sequence.len() * 4 * demand.len())?;
        let Some(mut have) = self.replay(uses) else { return Ok(false) };
        // The demand, less all that the waiting modes can gain.
        let mut owed = Table::from_slice(demand);
        waiting.iter().for_each(|&(mode, copies)| lanes::add(&mut owed, self.gain(mode), -(copies as i32)));
        let (mut trial, mut at, mut stuck) = (have.clone(), 0, 0);
        while !covers(&have, demand) || waiting.iter().any(|&(mode, _)| self.group(mode).is_required) {
            if stuck >= waiting.len() {
                return Ok(false);
            }
            at %= waiting.len();
            let (mode, mut copies) = waiting[at];
            while copies > 0 {
                meter.spend(2 + 4 * demand.len())?;
                trial.copy_from_slice(&have);
                let then_owed =
                    owed.iter().zip(self.gain(mode)).map(|(&owed, &gain)| owed + gain * copies as i32);
                if self.activate(&mut trial, mode, copies)
                    && holds(trial.iter().zip(then_owed).map(|(&a, b)| a - b))
                {
                    break;
                }
                copies /= 2;
            }
            if copies == 0 {
                (at, stuck) = (at + 1, stuck + 1);
                continue;
            }
            have.copy_from_slice(&trial);
            lanes::add(&mut owed, self.gain(mode), copies as i32);
            uses.sequence.push((mode as u32, copies));
            (waiting[at].1, stuck) = (waiting[at].1 - copies, 0);
            if waiting[at].1 == 0 {
                waiting.remove(at);
            }
        }
        waiting.iter().for_each(|&(mode, copies)| uses.counts[mode] -= copies);
        Ok(true)
    }
}

/// Finds uses that meet a demand, or proves that there are none.
pub(super) fn solve(
    model: &Model<'_>,
    demand: &[Block],
    allowance: &Allowance,
    uses: &mut Uses,
    meter: &Meter,
) -> Result<bool, PayError> {
    uses.sequence.clear();
    uses.counts.clear();
    uses.counts.resize(model.modes.len(), 0);
    match complete(model, model.pool_table(), demand, allowance, uses, meter)? {
        Outlook::Unclear => Exhaustive::new(model, demand, allowance, meter).run(uses),
        outlook => Ok(outlook == Outlook::Paid),
    }
}

#[derive(PartialEq)]
enum Outlook {
    Paid,
    Hopeless,
    Unclear,
}

/// Tries to finish `uses`, which have left `have`, by selecting and then arranging.
fn complete(
    model: &Model<'_>,
    have: &[Block],
    demand: &[Block],
    allowance: &Allowance,
    uses: &mut Uses,
    meter: &Meter,
) -> Result<Outlook, PayError> {
    let mut slack = Table::from_slice(have);
    lanes::add(&mut slack, demand, -1);
    if !select(model, &mut slack, &mut allowance.clone(), &mut uses.counts, meter)? {
        return Ok(Outlook::Hopeless);
    }
    Ok(if model.arrange(uses, demand, meter)? { Outlook::Paid } else { Outlook::Unclear })
}

/// The last resort: tries each ability that could come next, with [`complete`] as the bound.
///
/// A mode without a fee is decided only when it might fund the next ability. That loses nothing, since
/// any payment can be reordered to make its mana just before the first of it is spent.
struct Exhaustive<'a> {
    model: &'a Model<'a>,
    demand: &'a [Block],
    meter: &'a Meter,
    allowance: Allowance,
    done: Uses,
    path: Vec<Node>,
    failures: Failures,
}

struct Node {
    have: Table,
    /// The mode that was activated to get here.
    through: Option<usize>,
    /// The ability that is being funded, and how many more sources may be activated for it.
    funding: Option<(usize, u32)>,
    /// The next mode to try. While funding, modes are tried in order, and the ability itself first.
    next: usize,
    has_tried_ability: bool,
}

impl<'a> Exhaustive<'a> {
    fn new(model: &'a Model<'a>, demand: &'a [Block], allowance: &Allowance, meter: &'a Meter) -> Self {
        let mut done = Uses { counts: Counts::from_elem(0, model.modes.len()), ..Uses::default() };
        for group in model.groups.iter().filter(|group| group.modes().len() == 1) {
            let mode = group.modes().start;
            if !model.modes[mode].has_fee() && allowance.affords(model, mode) == UNLIMITED {
                done.counts[mode] = group.count;
            }
        }
        let root = Node::at(model.before_fees(&done.counts), None);
        Self {
            model,
            demand,
            meter,
            allowance: allowance.clone(),
            done,
            path: [root].into(),
            failures: Failures::default(),
        }
    }

    fn run(&mut self, uses: &mut Uses) -> Result<bool, PayError> {
        let model = self.model;
        // The order of the first attempt failed, but the same demand may be met with no fee at all.
        if self.try_without_more_fees(uses)? {
            return Ok(true);
        }
        while let Some(node) = self.path.last() {
            self.meter.spend(4 + 4 * self.demand.len())?;
            let Some((mode, funding)) = self.next_move(node) else {
                self.back_up();
                continue;
            };
            let last = self.path.len() - 1;
            let node = &mut self.path[last];
            let mut child = Node::at(node.have.clone(), Some(mode));
            match node.funding {
                Some((ability, _)) if ability == mode => node.has_tried_ability = true,
                Some(_) => (node.next, child.next, child.funding) = (mode + 1, mode, funding),
                None => {
                    node.next = mode + 1;
                    self.path.push(Node { through: None, funding, ..child });
                    continue;
                }
            }
            if !model.activate(&mut child.have, mode, 1) {
                continue;
            }
            self.push(child, mode);
            let node = &self.path[last + 1];
            let is_known = node.funding.is_none()
                && self.failures.is_in_use()
                && self.failures.contains(&self.key(node));
            uses.clone_from(&self.done);
            let outlook = match is_known {
                true => Outlook::Hopeless,
                false => complete(model, &node.have, self.demand, &self.allowance, uses, self.meter)?,
            };
            match outlook {
                Outlook::Paid => return Ok(true),
                Outlook::Hopeless => self.back_up(),
                Outlook::Unclear if node.funding.is_none() && self.try_without_more_fees(uses)? => {
                    return Ok(true);
                }
                Outlook::Unclear => {}
            }
        }
        Ok(false)
    }

    /// Tries to finish from the last node with modes that have no fee, for which selecting is exact.
    fn try_without_more_fees(&self, uses: &mut Uses) -> Result<bool, PayError> {
        let allowance = Allowance { may_pay_fees: false, ..self.allowance.clone() };
        uses.clone_from(&self.done);
        let have = &self.path[self.path.len() - 1].have;
        Ok(complete(self.model, have, self.demand, &allowance, uses, self.meter)? == Outlook::Paid)
    }

    /// The next mode to try from a node, and what is being funded after it.
    fn next_move(&self, node: &Node) -> Option<(usize, Option<(usize, u32)>)> {
        let model = self.model;
        let spare = |mode: usize| {
            model.group(mode).count - self.done.counts[model.group(mode).modes()].iter().sum::<u32>()
        };
        let is_available = |mode: usize| spare(mode) > 0 && self.allowance.affords(model, mode) > 0;
        let mut modes = (node.next..model.modes.len()).filter(|&mode| is_available(mode));
        match node.funding {
            None => {
                let ability = modes.find(|&mode| model.modes[mode].has_fee())?;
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
                Some((
                    modes.find(|&mode| !model.modes[mode].has_fee() && helps(mode))?,
                    Some((ability, funders)),
                ))
            }
        }
    }

    fn push(&mut self, node: Node, mode: usize) {
        self.done.counts[mode] += 1;
        self.allowance.charge(self.model, mode, 1);
        self.done.sequence.extend(self.model.modes[mode].has_fee().then_some((mode as u32, 1)));
        self.path.push(node);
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

impl Node {
    fn at(have: Table, through: Option<usize>) -> Self {
        Self { have, through, funding: None, next: 0, has_tried_ability: false }
    }
}
