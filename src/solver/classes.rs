//! The usable sources of a board, in classes of those that are alike. Their order does not depend on the board's.

use super::board::{Asset, Sharing};
use super::choose::{Preferences, RankScale};
use super::meter::Meter;
use super::source::intern::SINGLES;
use super::source::profile::Precedence;
use crate::{Board, PayError};
use alloc::vec::Vec;

/// How much a source will be missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tier {
    pub(super) rank: u32,
    pub(super) is_utility: bool,
    pub(super) usefulness: u8,
    pub(super) snow: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Likeness {
    pub(super) tier: Tier,
    pub(super) is_required: bool,
    /// Whether it has more than a tap to give. Such an entry is a class by itself.
    pub(super) is_shared: bool,
    /// So is one with ranks for its abilities.
    pub(super) has_own_ranks: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    /// Its tier, its source and its flags as one number, which sorts several times faster than their fields do.
    order: u128,
    pub(super) likeness: Likeness,
    pub(super) source: u16,
    kind: u16,
}

/// The members of all classes, the least useful first.
pub(super) struct Classes(Vec<Member>);

impl Classes {
    pub(super) fn new(
        board: &Board,
        sharing: &Sharing<'_>,
        preferences: &Preferences<'_>,
        scale: &RankScale,
        meter: &Meter,
    ) -> Result<Self, PayError> {
        let lookups = preferences.required.len() + preferences.ability_ranks.len();
        meter.spend(board.len() * (1 + sharing.len() + lookups / 16))?;
        let mut members = Vec::with_capacity(board.len());
        for (source, &entry) in (0..).zip(board.entries()) {
            let (index, profile) = (usize::from(source), board.profile(entry));
            let is_shared = sharing.involves(profile);
            if entry.untapped > 0 || is_shared && board.left(index, Asset::Presence) > 0 {
                let rank = scale.level(preferences.rank(index));
                let (is_utility, usefulness) = (profile.is_utility, profile.usefulness);
                let likeness = Likeness {
                    tier: Tier { rank, is_utility, usefulness, snow: entry.is_snow() },
                    is_required: preferences.required.contains(&index),
                    is_shared,
                    has_own_ranks: preferences.ability_ranks.iter().any(|rank| rank.source == index),
                };
                let order = likeness.order(entry.id(), profile.precedence);
                members.push(Member { order, likeness, source, kind: entry.kind() });
            }
        }
        members.sort_unstable_by_key(|member| (member.order, member.source));
        for alike in
            members.chunk_by_mut(|a, b| a.order == b.order && a.stands_alone()).filter(|it| it.len() > 1)
        {
            alike.sort_by_cached_key(|member| member.details(board, preferences));
        }
        Ok(Self(members))
    }

    /// Each class, with its members in the order of the board.
    pub(super) fn iter(&self) -> impl Iterator<Item = &[Member]> {
        self.0.chunk_by(|a, b| a.kind == b.kind && a.order == b.order && !a.stands_alone())
    }
}

impl Member {
    fn stands_alone(&self) -> bool {
        self.likeness.is_shared || self.likeness.has_own_ranks
    }

    /// What else tells apart two entries of one source.
    fn details(&self, board: &Board, preferences: &Preferences<'_>) -> Vec<i64> {
        let source = usize::from(self.source);
        let abilities = board.abilities(source).len();
        let once = (0..abilities as u8).map(Asset::Once);
        let assets = [Asset::Tap, Asset::Presence, Asset::Sacrifice].into_iter().chain(once);
        let ranks = (0..abilities).map(|ability| preferences.ability_rank(source, ability).into());
        assets.map(|asset| board.left(source, asset).into()).chain(ranks).collect()
    }
}

impl Likeness {
    /// Singles go by their ids, as the planner has them. The ids of other sources vary by run.
    fn order(self, id: u16, precedence: Precedence) -> u128 {
        let Tier { rank, is_utility, usefulness, snow } = self.tier;
        let [a, b, c, d] = rank.to_be_bytes();
        let flags =
            u8::from(self.is_required) << 2 | u8::from(self.is_shared) << 1 | u8::from(self.has_own_ranks);
        let worth = u8::from(is_utility) << 7 | usefulness << 1 | u8::from(snow);
        let tier = u64::from_be_bytes([0, a, b, c, d, worth, id.min(SINGLES as u16) as u8, flags]);
        u128::from(tier) << 64 | u128::from(precedence.0)
    }
}
