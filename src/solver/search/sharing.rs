//! The groups of a source that has more than a tap to give, and the counters that tie them together.
//!
//! Such a source has a group for its taps, one for each ability that does not tap, and one for being given up. A
//! copy that pays for another's ability adds one to the counter of that *claim*, and the ability takes it from there.
//!
//! A copy has to do all else before it is given up. Early uses come first anyway. Where a group has late ones, each of
//! its copies adds one to a *ready* counter once it is through, and giving a copy up takes one from each of those.

use super::counters::{Change, Worth};
use super::model::{Role, Timing};
use super::modes::{Lister, Way};
use crate::solver::board::Asset;
use crate::solver::classes::{Classes, Member};
use crate::solver::source::ability::Frequency;
use crate::solver::source::permanents::Action;
use crate::{Ability, PayError, PermanentCost};
use alloc::{vec, vec::Vec};

/// What one or more abilities want of permanents.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    cost: &'a PermanentCost,
    /// Whether it taps them for an ability that cannot come first.
    is_late: bool,
    /// The copies that are set aside for it, and those that a late ability has tapped.
    offered: u32,
    tapped: u32,
    /// The kind of source that alone makes it, if that can repeat the ability on itself. Such a source need never be
    /// set aside for it.
    self_served: Option<u16>,
}

impl Claim<'_> {
    fn is_for(&self, cost: &PermanentCost, is_late: bool) -> bool {
        self.cost.kinds == cost.kinds
            && self.cost.is_sacrifice() == cost.is_sacrifice()
            && self.is_late == is_late
    }
}

/// The counters of one shared source.
struct Ledger {
    /// For its taps, and then for each ability, the ready counter if it has one.
    ready: Vec<Option<u32>>,
    /// The copies that neither stand in for mana nor are gone.
    free: u32,
    /// How many more may be given up, where some are spared.
    expendable: Option<u32>,
    /// The copies that are there, where a late ability repeats.
    present: Option<u32>,
    /// The activations beyond those that are required.
    activated: Option<u32>,
}

const TAPS: usize = 0;

/// The index in [`Ledger::ready`] for an ability's group.
fn slot(index: usize, ability: &Ability) -> usize {
    if ability.taps() { TAPS } else { 1 + index }
}

impl Ledger {
    /// What it takes to give a copy up, in a use of this slot or of none.
    fn give_up(&self, own: Option<usize>) -> impl Iterator<Item = Change> {
        let others = self.ready.iter().enumerate().filter(move |&(slot, _)| Some(slot) != own);
        let counters =
            others.map(|(_, &ready)| ready).chain([Some(self.free), self.expendable, self.present]);
        counters.flatten().map(|counter| Change::take(counter, 1))
    }

    fn become_ready(&self, slot: usize) -> Option<Change> {
        self.ready[slot].map(|ready| Change::give(ready, 1))
    }
}

impl super::model::Model<'_> {
    /// The index of the claim that a cost of an ability with this timing makes.
    pub(super) fn claim(&self, cost: &PermanentCost, timing: Timing) -> Option<usize> {
        let is_late = !cost.is_sacrifice() && timing != Timing::Early;
        self.counters.claims.iter().position(|claim| claim.is_for(cost, is_late))
    }
}

impl Lister<'_, '_> {
    pub(super) fn list_claims(&mut self, classes: &Classes) {
        let board = self.model.payer.board;
        let has_choices = !self.preferences.required.is_empty() || !self.preferences.ability_ranks.is_empty();
        for source in classes.iter().map(|class| usize::from(class[0].source)) {
            let entry = board.entries()[source];
            for (index, ability) in board.abilities(source).iter().enumerate() {
                let timing = if ability.consumes { Timing::Late } else { self.timing(ability) };
                let is_simple = ability.frequency == Frequency::Repeat
                    && !ability.consumes
                    && ability.permanent_count() == 1;
                for cost in ability.permanents.iter().filter(|_| self.sharing.most_uses(source, index) > 0) {
                    let self_served =
                        (is_simple && cost.action == Action::Sacrifice && !has_choices).then(|| entry.kind());
                    let (known, counters) = (self.model.claim(cost, timing), &mut self.model.counters);
                    let mana = ability.net_mana().div_ceil(ability.permanent_count());
                    let worth = Worth { mana, is_doubtful: ability.frequency != Frequency::Repeat };
                    if let Some(claim) = known.map(|known| &mut counters.claims[known]) {
                        let earlier = &mut counters.worths[claim.offered as usize];
                        *earlier =
                            core::cmp::max_by_key(*earlier, worth, |worth| (!worth.is_doubtful, worth.mana));
                        claim.self_served = self_served.filter(|_| claim.self_served == self_served);
                    } else {
                        let is_late = !cost.is_sacrifice() && timing == Timing::Late;
                        let claim = Claim {
                            cost,
                            is_late,
                            offered: counters.add_worth(0, worth),
                            tapped: counters.add(0),
                            self_served,
                        };
                        counters.claims.push(claim);
                    }
                }
            }
        }
    }

    pub(super) fn list_shared(&mut self, member: &Member) -> Result<(), PayError> {
        let (profile, source) = (self.profile(member), usize::from(member.source));
        let board = self.model.payer.board;
        let all = (0..).zip(self.model.counters.claims.iter().copied());
        let claims: Vec<_> = all.filter(|(_, claim)| claim.cost.accepts(&profile.tags)).collect();
        let ledger = self.open_ledger(member, &claims);
        let first_group = self.model.groups.len();

        self.open_group(member.likeness.tier, [(member.source, board.untapped(source))]);
        for index in (0..profile.abilities.len()).filter(|&index| profile.abilities[index].taps()) {
            self.list_ways(member, index, &ledger, |_| true)?;
        }
        let mut waiting = Vec::new();
        for &(index, claim) in claims.iter().filter(|(_, claim)| !claim.cost.is_sacrifice()) {
            let mut then = ledger.become_ready(TAPS);
            if claim.is_late && then.is_some() {
                let counter = self.model.counters.add(0);
                waiting.push((index, [Change::take(counter, 1), Change::take(claim.tapped, 1)]));
                then = Some(Change::give(counter, 1));
            }
            self.offer(member, index, then).prices.utility += 1;
        }
        self.close_slot(&ledger, TAPS);
        for (claim, changes) in waiting {
            self.open_group(member.likeness.tier, [(member.source, board.untapped(source))]);
            self.add_mode(Role::Return(claim), changes.into_iter().chain(ledger.become_ready(TAPS))).timing =
                Timing::Late;
            self.close_group();
        }

        for (index, ability) in profile.abilities.iter().enumerate().filter(|(_, ability)| !ability.taps()) {
            let uses = match ability.frequency {
                Frequency::Repeat => self.sharing.most_uses(source, index),
                _ => board.left(source, Asset::Once(index as u8)),
            };
            let size = ability.most_mana().max(ability.fee_size()).max(ability.permanent_count());
            self.model.bulk += u64::from(uses) * u64::from(size);
            self.open_group(member.likeness.tier, [(member.source, uses)]);
            self.list_ways(member, index, &ledger, |is_given_up| {
                !is_given_up || ability.frequency == Frequency::Once
            })?;
            self.close_slot(&ledger, slot(index, ability));
        }

        self.open_group(member.likeness.tier, [(member.source, board.left(source, Asset::Sacrifice))]);
        let kind = board.entries()[source].kind();
        for &(index, _) in
            claims.iter().filter(|(_, it)| it.cost.is_sacrifice() && it.self_served != Some(kind))
        {
            self.offer(member, index, ledger.give_up(None)).timing = Timing::Late;
        }
        for index in
            (0..profile.abilities.len()).filter(|&it| profile.abilities[it].frequency == Frequency::Repeat)
        {
            self.list_ways(member, index, &ledger, |is_given_up| is_given_up)?;
        }
        self.close_group();
        self.model.groups[first_group..].iter_mut().for_each(|group| group.is_shared = true);
        let most_permanents = profile.abilities.iter().map(Ability::permanent_count).max();
        self.model.bulk += u64::from(most_permanents.unwrap_or(0)) * u64::from(board.untapped(source));
        Ok(())
    }

    fn open_ledger(&mut self, member: &Member, claims: &[(u32, Claim<'_>)]) -> Ledger {
        let (abilities, source) = (&self.profile(member).abilities, usize::from(member.source));
        let board = self.model.payer.board;
        let can_go = claims.iter().any(|(_, claim)| claim.cost.is_sacrifice())
            || abilities.iter().any(|it| it.consumes);
        let mut is_late = vec![false; 1 + abilities.len()];
        is_late[TAPS] = can_go && claims.iter().any(|(_, claim)| claim.is_late);
        let mut repeats_late = false;
        for (index, ability) in abilities.iter().enumerate() {
            if can_go && !ability.consumes && self.timing(ability) == Timing::Late {
                let repeats = ability.frequency == Frequency::Repeat;
                *(if repeats { &mut repeats_late } else { &mut is_late[slot(index, ability)] }) = true;
            }
        }
        let left = |asset| board.left(source, asset) as i32;
        let (copies, counters) = (board.copies(source), &mut self.model.counters);
        let free = left(Asset::Presence) - copies.covering as i32;
        let own = abilities.iter().filter(|ability| ability.consumes || ability.covers);
        let own_worth = own.map(|it| it.net_mana()).max().unwrap_or(0);
        let sacrifices = claims.iter().filter(|(_, claim)| claim.cost.is_sacrifice());
        let claimed =
            sacrifices.map(|(_, claim)| counters.worths[claim.offered as usize]).filter(|it| !it.is_doubtful);
        let worth =
            Worth { mana: claimed.map(|it| it.mana).max().unwrap_or(0).min(own_worth), is_doubtful: false };
        let already_through = |slot: usize| match slot.checked_sub(1) {
            None => free - left(Asset::Tap),
            Some(ability) => left(Asset::Presence) - left(Asset::Once(ability as u8)),
        };
        Ledger {
            ready: (0..is_late.len())
                .map(|slot| is_late[slot].then(|| counters.add(already_through(slot))))
                .collect(),
            free: counters.add_worth(free, worth),
            expendable: (copies.spared > 0).then(|| counters.add(left(Asset::Sacrifice))),
            present: repeats_late.then(|| counters.add(left(Asset::Presence))),
            activated: member.likeness.is_required.then(|| counters.add(-left(Asset::Tap))),
        }
    }

    /// Adds the mode in which a copy pays for a claim.
    fn offer(
        &mut self,
        member: &Member,
        claim: u32,
        changes: impl IntoIterator<Item = Change>,
    ) -> &mut super::model::Mode {
        let offered = Change::give(self.model.counters.claims[claim as usize].offered, 1);
        let mode = self.add_mode(Role::Pay(claim), changes.into_iter().chain([offered]));
        mode.rank = member.likeness.tier.rank;
        mode.prices.utility = member.likeness.tier.is_utility.into();
        mode
    }

    fn close_slot(&mut self, ledger: &Ledger, slot: usize) {
        let forgo = ledger.become_ready(slot).map(|ready| {
            self.add_mode(Role::Forgo, [ready]);
            self.model.modes.len() as u32 - 1
        });
        self.close_group().forgo = forgo;
    }

    /// Lists an ability as it is paid for by others, and as the copy itself pays each cost that it can.
    /// `belongs` says by whether the copy is given up which of those go in the open group.
    fn list_ways(
        &mut self,
        member: &Member,
        index: usize,
        ledger: &Ledger,
        belongs: impl Fn(bool) -> bool,
    ) -> Result<(), PayError> {
        let profile = self.profile(member);
        let ability = &profile.abilities[index];
        if self.sharing.most_uses(member.source.into(), index) == 0 {
            return Ok(());
        }
        let takes_itself = |&(_, cost): &(u8, &PermanentCost)| {
            cost.action == Action::Sacrifice && !ability.consumes && cost.accepts(&profile.tags)
        };
        let own_costs = (0..).zip(&ability.permanents).filter(takes_itself).map(|(at, _)| Some(at));
        for own_cost in [None].into_iter().chain(own_costs) {
            let is_given_up = ability.consumes || own_cost.is_some();
            if !belongs(is_given_up) {
                continue;
            }
            let timing = if is_given_up { Timing::Late } else { self.timing(ability) };
            let mut changes = Vec::from_iter(ledger.activated.map(|counter| Change::give(counter, 1)));
            for (at, cost) in (0..).zip(&ability.permanents) {
                let claim = self.model.claim(cost, timing).expect("every usable ability has its claims");
                let claim = self.model.counters.claims[claim];
                let amount = cost.count - u32::from(own_cost == Some(at));
                // Two costs of one ability can make the same claim.
                match changes.iter_mut().find(|change| change.counter == claim.offered) {
                    Some(same) => *same = Change::take(claim.offered, same.takes + amount),
                    None => changes.push(Change::take(claim.offered, amount)),
                }
                changes.extend(claim.is_late.then(|| Change::give(claim.tapped, amount)));
            }
            match ability.frequency {
                _ if is_given_up => changes.extend(ledger.give_up(Some(slot(index, ability)))),
                _ if ability.covers => changes.push(Change::take(ledger.free, 1)),
                Frequency::Repeat => {
                    changes.extend(ledger.present.filter(|_| timing == Timing::Late).map(Change::check))
                }
                _ => changes.extend(ledger.become_ready(slot(index, ability))),
            }
            self.list_ability(member, &Way { ability: index as u8, own_cost, timing, changes: &changes })?;
        }
        Ok(())
    }
}
