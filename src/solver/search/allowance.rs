//! Limits on what a solution may take: life, consumed sources, mana made, and sources of each rank.

use super::model::Mode;
use core::ops;
use smallvec::SmallVec;

/// Something of which a payment should take little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Resource {
    Life,
    Consumed,
    Made,
    /// The sources that have this many ranks below their own, which is at least one.
    Rank(u16),
}

pub(super) const UNLIMITED: u32 = u32::MAX;

/// What is left of each resource.
#[derive(Clone, Debug)]
pub(super) struct Allowance {
    /// Life, consumed sources and mana made, then each rank.
    left: SmallVec<[u32; 8]>,
    /// The resource that is being minimized. It bounds the search, where the others only limit it.
    pub(super) focus: Resource,
}

impl Resource {
    #[inline]
    fn index(self) -> usize {
        match self {
            Self::Life => 0,
            Self::Consumed => 1,
            Self::Made => 2,
            Self::Rank(rank) => 2 + usize::from(rank),
        }
    }
}

impl Mode {
    /// What one use takes of a resource.
    #[inline]
    pub(super) fn takes(&self, resource: Resource) -> u32 {
        match resource {
            Resource::Rank(rank) => (self.rank == rank).into(),
            _ => self.prices[resource.index()],
        }
    }

    /// Each resource that a use may take, by its index, with how much.
    #[inline]
    fn charges(&self) -> [(usize, u32); 4] {
        let [life, consumed, made] = self.prices;
        [(0, life), (1, consumed), (2, made), (Resource::Rank(self.rank).index(), (self.rank > 0).into())]
    }
}

impl Allowance {
    /// This much life, and no other limit.
    #[inline]
    pub(super) fn of_life(life: u32, highest_rank: u16) -> Self {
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
