//! Limits on what a plan may take: life, consumed sources, mana made, and sources of each rank.

use super::model::Mode;
use core::ops;
use smallvec::SmallVec;

/// The indices of the resources.
pub(super) mod resource {
    pub(crate) const LIFE: usize = 0;
    pub(crate) const CONSUMED: usize = 1;
    pub(crate) const MADE: usize = 2;
    /// The second lowest rank. Higher ones follow.
    pub(crate) const RANKS: usize = 3;
}

pub(super) const UNLIMITED: u32 = u32::MAX;

/// What is left of each resource, by its index.
#[derive(Clone, Debug)]
pub(super) struct Allowance {
    priced: [u32; resource::RANKS],
    ranks: SmallVec<[u32; 4]>,
    /// The resource that is being minimized. It bounds the search, where the others only limit it.
    pub(super) focus: usize,
}

impl Mode {
    /// What one use takes of a resource.
    #[inline]
    pub(super) fn price(&self, resource: usize) -> u32 {
        self.prices
            .get(resource)
            .copied()
            .unwrap_or(u32::from(usize::from(self.rank) + resource::RANKS == resource + 1))
    }
}

impl Allowance {
    /// This much life, and no other limit.
    #[inline]
    pub(super) fn of_life(life: u32, ranks: usize) -> Self {
        let ranks = SmallVec::from_elem(UNLIMITED, ranks);
        Self { priced: [life.min(UNLIMITED - 1), UNLIMITED, UNLIMITED], ranks, focus: resource::LIFE }
    }

    /// How many uses of a mode are affordable: [`UNLIMITED`] where it takes nothing that is limited.
    #[inline]
    pub(super) fn affords(&self, mode: &Mode) -> u32 {
        let mut most = self.ranks.get(usize::from(mode.rank).wrapping_sub(1)).copied().unwrap_or(UNLIMITED);
        for (left, price) in self.priced.into_iter().zip(mode.prices) {
            if (left != UNLIMITED) & (price > 0) {
                most = most.min(left / price);
            }
        }
        if mode.is_live { most } else { 0 }
    }

    /// Charges for uses of a mode, or refunds them where `copies` is negative.
    #[inline]
    pub(super) fn charge(&mut self, mode: &Mode, copies: i32) {
        let charge = |left: &mut u32, price: u32| {
            *left = left.wrapping_sub(if *left == UNLIMITED { 0 } else { price.wrapping_mul(copies as u32) });
        };
        self.priced.iter_mut().zip(mode.prices).for_each(|(left, price)| charge(left, price));
        self.ranks
            .get_mut(usize::from(mode.rank).wrapping_sub(1))
            .into_iter()
            .for_each(|left| charge(left, 1));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = u32> {
        self.priced.iter().chain(&self.ranks).copied()
    }
}

impl ops::Index<usize> for Allowance {
    type Output = u32;

    #[inline]
    fn index(&self, resource: usize) -> &u32 {
        self.priced.get(resource).unwrap_or_else(|| &self.ranks[resource - resource::RANKS])
    }
}

impl ops::IndexMut<usize> for Allowance {
    #[inline]
    fn index_mut(&mut self, resource: usize) -> &mut u32 {
        self.priced.get_mut(resource).unwrap_or_else(|| &mut self.ranks[resource - resource::RANKS])
    }
}
