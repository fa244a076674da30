//! The engine's part of a state: what has happened to the cards in play, and what is still to resolve.
//!
//! Only a card in a slot has anything here. So one that leaves play is its original again, at no cost.

use super::code::Role;
use super::frame::Frame;
use super::{Stat, Type, Until};
use crate::framework::{Player, Slot, Slots};
use tinyvec::ArrayVec;

/// The most abilities that can be waiting or under way.
pub(super) const FRAMES: usize = 40;
/// The most changes of stats that can be in force. Those to one stat of one card for one duration are one.
pub(super) const BOOSTS: usize = 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Live {
    /// The slots of each [`Role`], and then of each type.
    marks: [Slots; Role::COUNT + Type::MOST],
    /// By owner, and last the cards with none.
    pub(super) owned: [Slots; Player::MOST + 1],
    pub(super) tapped: Slots,
    /// The cards that entered this turn.
    pub(super) new: Slots,
    /// The [buckets](Stat::bucket) of the stats that may differ from the original's, by a boost or an aura.
    altered: [u8; Slot::MOST],
    damage: [i16; Slot::MOST],
    pub(super) damaged: Slots,
    /// 1 for the oldest card in play, 2 for the next, and 0 for an empty slot.
    pub(super) ages: [u8; Slot::MOST],
    pub(super) population: u8,
    pub(super) boosts: ArrayVec<[Boost; BOOSTS]>,
    pub(super) stack: ArrayVec<[Frame; FRAMES]>,
    /// The active player's floating mana. Nobody else could spend any.
    pub(super) pool: [u8; 6],
}

/// A change to one stat of one card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Boost {
    pub(super) slot: Slot,
    /// The stat, and above it the [`Term`].
    what: u8,
    pub(super) amount: i16,
}

/// When a boost ends.
#[derive(Clone, Copy)]
pub(super) enum Term {
    Never,
    ThisTurn,
    /// With its owner's turn. Given in that turn, it waits for the turn to end first.
    OwnersTurn,
    OwnersNextTurn,
}

impl Boost {
    fn new(slot: Slot, stat: Stat, term: Term, amount: i16) -> Self {
        Self { slot, what: stat.0 + Stat::MOST as u8 * term as u8, amount }
    }

    #[inline]
    pub(super) fn stat(self) -> Stat {
        Stat(self.what % Stat::MOST as u8)
    }

    #[inline]
    pub(super) fn is_brief(self) -> bool {
        self.what >= Stat::MOST as u8
    }

    pub(super) fn term(self) -> Term {
        [Term::Never, Term::ThisTurn, Term::OwnersTurn, Term::OwnersNextTurn]
            [usize::from(self.what) / Stat::MOST % 4]
    }
}

impl Live {
    pub(super) fn new() -> Self {
        let (marks, owned, tapped, new, damaged, boosts, stack, pool) = Default::default();
        let (damage, ages, altered) = ([0; Slot::MOST], [0; Slot::MOST], [0; Slot::MOST]);
        Self { marks, owned, tapped, new, altered, damage, damaged, ages, population: 0, boosts, stack, pool }
    }

    #[inline]
    pub(super) fn with(&self, role: Role) -> Slots {
        self.marks[role as usize]
    }

    #[inline]
    pub(super) fn of_type(&self, card_type: u32) -> Slots {
        self.marks[Role::COUNT + card_type as usize % Type::MOST]
    }

    #[inline]
    pub(super) fn damage(&self, slot: Slot) -> i16 {
        self.damage[slot.index()]
    }

    #[inline]
    pub(super) fn is_altered(&self, slot: Slot, buckets: u8) -> bool {
        self.altered[slot.index()] & buckets != 0
    }

    #[inline]
    pub(super) fn alter(&mut self, slot: Slot, buckets: u8) {
        self.altered[slot.index()] |= buckets;
    }

    /// Adds damage, or takes it away down to none.
    #[inline]
    pub(super) fn wound(&mut self, slot: Slot, amount: i16) {
        let damage = self.damage(slot).saturating_add(amount).max(0);
        (self.damage[slot.index()], self.damaged) =
            (damage, (self.damaged - slot) | (damage > 0).then_some(slot));
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, slot: Slot, definition: &super::Definition, owner: Option<Player>) {
        let is_frail = definition.marks & Role::Mortal.bit() != 0 && definition.stats[Stat::HEALTH] <= 0;
        let mut marks = definition.marks | if is_frail { Role::Frail.bit() } else { 0 };
        while marks != 0 {
            self.marks[marks.trailing_zeros() as usize] |= slot;
            marks &= marks - 1;
        }
        self.owned[owner.map_or(Player::MOST, Player::index)] |= slot;
        self.altered[slot.index()] =
            definition.own_auras.iter().fold(0, |buckets, aura| buckets | aura.buckets);
        self.new |= slot;
        self.population += 1;
        self.ages[slot.index()] = self.population;
    }

    #[inline]
    pub(super) fn leave(&mut self, slot: Slot) {
        if std::mem::take(&mut self.altered[slot.index()]) != 0 {
            self.boosts.retain(|boost| boost.slot != slot);
        }
        let sets = [&mut self.tapped, &mut self.new, &mut self.damaged];
        self.marks = self.marks.map(|set| set - slot);
        self.owned = self.owned.map(|set| set - slot);
        sets.into_iter().for_each(|set| *set -= slot);
        let age = std::mem::take(&mut self.ages[slot.index()]);
        self.ages.iter_mut().for_each(|other| *other -= u8::from(*other > age));
        (self.damage[slot.index()], self.population) = (0, self.population - 1);
    }

    /// Moves all that a card has to another slot.
    pub(super) fn shift(&mut self, from: Slot, to: Slot, owner: Option<Player>) {
        let sets = [&mut self.tapped, &mut self.new, &mut self.damaged];
        self.marks
            .iter_mut()
            .chain(sets)
            .filter(|set| set.contains(from))
            .for_each(|set| *set = (*set - from) | to);
        self.owned.iter_mut().for_each(|set| *set -= from);
        self.owned[owner.map_or(Player::MOST, Player::index)] |= to;
        self.boosts.iter_mut().filter(|boost| boost.slot == from).for_each(|boost| boost.slot = to);
        self.damage.swap(from.index(), to.index());
        self.ages.swap(from.index(), to.index());
        self.altered.swap(from.index(), to.index());
    }

    /// Returns whether there was room.
    pub(super) fn boost(
        &mut self,
        slot: Slot,
        stat: Stat,
        amount: i16,
        until: Until,
        active: Player,
    ) -> bool {
        let term = match until {
            Until::Always => Term::Never,
            Until::ThisTurn => Term::ThisTurn,
            Until::NextTurn if self.owned[active.index()].contains(slot) => Term::OwnersNextTurn,
            Until::NextTurn => Term::OwnersTurn,
        };
        let boost = Boost::new(slot, stat, term, amount);
        self.alter(slot, stat.bucket());
        match self.boosts.iter_mut().find(|other| (other.slot, other.what) == (slot, boost.what)) {
            Some(same) => same.amount = same.amount.saturating_add(amount),
            None => return self.boosts.try_push(boost).is_none(),
        }
        true
    }

    #[inline]
    pub(super) fn has_brief_boosts(&self) -> bool {
        self.boosts.iter().any(|boost| boost.is_brief())
    }

    #[inline]
    pub(super) fn end_turn(&mut self) {
        (self.new, self.pool) = Default::default();
    }

    /// Ends this turn's boosts, and once in each turn those that wait for the `active` player's. Returns the cards
    /// that lost one.
    pub(super) fn expire(&mut self, active: Option<Player>) -> Slots {
        self.end_turn();
        let (mut changed, neutral) = (Slots::NONE, self.owned[Player::MOST]);
        let due = active.map_or(Slots::NONE, |active| self.owned[active.index()] | neutral);
        self.boosts.retain_mut(|boost| {
            let ends = match boost.term() {
                Term::Never => false,
                Term::ThisTurn => true,
                Term::OwnersTurn => due.contains(boost.slot),
                Term::OwnersNextTurn => {
                    *boost = Boost::new(boost.slot, boost.stat(), Term::OwnersTurn, boost.amount);
                    false
                }
            };
            changed |= ends.then_some(boost.slot);
            !ends
        });
        changed
    }
}
