//! Limits on what a plan may take: life, consumed sources, mana made, and sources of each rank.

use super::model::Model;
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

#[derive(Clone, Debug)]
pub(super) struct Allowance {
    /// What is left of each resource.
    pub(super) left: SmallVec<[u32; 4]>,
    /// The resource that is being minimized. It bounds the search, where the others only limit it.
    pub(super) focus: usize,
}

impl Model<'_> {
    /// What one use of a mode takes of a resource.
    #[inline]
    pub(super) fn price(&self, mode: usize, resource: usize) -> u32 {
        let of_rank = || u32::from(self.group(mode).rank == Some(resource as u16));
        self.modes[mode].prices.get(resource).copied().unwrap_or_else(of_rank)
    }

    #[inline]
    fn charges(&self, mode: usize) -> [(usize, u32); 4] {
        let [life, consumed, made] = self.modes[mode].prices;
        let rank = if self.ranks > 0 { self.group(mode).rank } else { None };
        let rank = rank.map_or((resource::LIFE, 0), |rank| (rank.into(), 1));
        [(resource::LIFE, life), (resource::CONSUMED, consumed), (resource::MADE, made), rank]
    }
}

impl Allowance {
    /// This much life, and no other limit.
    #[inline]
    pub(super) fn of_life(model: &Model<'_>, life: u32) -> Self {
        let mut left = SmallVec::from_elem(UNLIMITED, resource::RANKS + model.ranks);
        left[resource::LIFE] = life.min(UNLIMITED - 1);
        Self { left, focus: resource::LIFE }
    }

    /// How many uses of a mode are affordable: [`UNLIMITED`] where it takes nothing that is limited.
    #[inline]
    pub(super) fn affords(&self, model: &Model<'_>, mode: usize) -> u32 {
        let (left, details) = (&self.left[..], &model.modes[mode]);
        let most = if details.is_live { UNLIMITED } else { 0 };
        model.charges(mode).into_iter().fold(most, |most, (resource, price)| match (left[resource], price) {
            (UNLIMITED, _) | (_, 0) => most,
            (left, 1) => most.min(left),
            (left, price) => most.min(left / price),
        })
    }

    /// Charges for uses of a mode, or refunds them where `copies` is negative.
    #[inline]
    pub(super) fn charge(&mut self, model: &Model<'_>, mode: usize, copies: i32) {
        let left = &mut self.left[..];
        for (resource, price) in model.charges(mode) {
            if left[resource] != UNLIMITED {
                left[resource] = left[resource].wrapping_sub(price.wrapping_mul(copies as u32));
            }
        }
    }
}
