//! Limits on what a solution may take, by the preferences among payments.

use super::model::Mode;
use core::ops;
use smallvec::SmallVec;

/// Something of which a payment should take little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Resource {
    Sacrificed,
    Life,
    Consumed,
    Made,
    Utility,
    /// The uses at this level of rank, which is at least 1.
    Rank(u32),
}

/// What one use of a mode takes of each resource but the ranks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prices {
    pub(super) sacrificed: u32,
    pub(super) life: u32,
    pub(super) consumed: u32,
    pub(super) made: u32,
    pub(super) utility: u32,
}

pub(super) const UNLIMITED: u32 = u32::MAX;

/// What is left of each resource.
#[derive(Clone, Debug)]
pub(super) struct Allowance {
    left: SmallVec<[u32; 12]>,
    /// The resource that is being minimized. It bounds the search, where the others only limit it.
    pub(super) focus: Resource,
}

impl Resource {
    /// All of them, with the one that counts for most first.
    pub(super) fn in_order(highest_rank: u32) -> impl Iterator<Item = Self> {
        let ranks = (1..=highest_rank).rev().map(Self::Rank);
        [Self::Sacrificed, Self::Life].into_iter().chain(ranks).chain([
            Self::Consumed,
            Self::Made,
            Self::Utility,
        ])
    }

    #[inline]
    fn index(self) -> usize {
        match self {
            Self::Sacrificed => 0,
            Self::Life => 1,
            Self::Consumed => 2,
            Self::Made => 3,
            Self::Utility => 4,
            Self::Rank(level) => 4 + level as usize,
        }
    }
}

impl Prices {
    /// By the index of the resource.
    #[inline]
    fn all(&self) -> [u32; 5] {
        [self.sacrificed, self.life, self.consumed, self.made, self.utility]
    }

    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.all().into_iter().zip(other.all()).all(|(own, other)| own <= other)
    }
}

impl Mode {
    /// What one use takes of a resource.
    #[inline]
    pub(super) fn takes(&self, resource: Resource) -> u32 {
        match resource {
            Resource::Rank(level) => (self.rank == level).into(),
            _ => self.prices.all()[resource.index()],
        }
    }

    /// Each resource that a use may take, by its index, with how much.
    #[inline]
    fn charges(&self) -> [(usize, u32); 6] {
        let rank = (Resource::Rank(self.rank).index(), (self.rank > 0).into());
        core::array::from_fn(|index| self.prices.all().get(index).map_or(rank, |&price| (index, price)))
    }
}

impl Allowance {
    /// This much life, and no other limit.
    #[inline]
    pub(super) fn of_life(life: u32, highest_rank: u32) -> Self {
        let mut left = SmallVec::from_elem(UNLIMITED, Resource::Rank(highest_rank).index() + 1);
        left[Resource::Life.index()] = life.min(UNLIMITED - 1);
        Self { left, focus: Resource::Life }
    }

    /// How many uses of a mode are affordable: [`UNLIMITED`] where it takes nothing that is limited.
    #[inline]
    pub(super) fn affords(&self, mode: &Mode) -> u32 {
        let left = &self.left[..];
        let limits =
            mode.charges().into_iter().filter(|&(index, price)| (left[index] != UNLIMITED) & (price > 0));
        limits.fold(if mode.is_fundable { UNLIMITED } else { 0 }, |most, (index, price)| {
            most.min(left[index] / price)
        })
    }

    /// Charges for uses of a mode, or refunds them where `copies` is negative.
    #[inline]
    pub(super) fn charge(&mut self, mode: &Mode, copies: i32) {
        let left = &mut self.left[..];
        for (index, price) in mode.charges() {
            if left[index] != UNLIMITED {
                left[index] = left[index].wrapping_sub(price.wrapping_mul(copies as u32));
            }
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = u32> {
        self.left.iter().copied()
    }
}

impl ops::Index<Resource> for Allowance {
    type Output = u32;

    #[inline]
    fn index(&self, resource: Resource) -> &u32 {
        &self.left[resource.index()]
    }
}

impl ops::IndexMut<Resource> for Allowance {
    #[inline]
    fn index_mut(&mut self, resource: Resource) -> &mut u32 {
        &mut self.left[resource.index()]
    }
}
