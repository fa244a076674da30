//! Limits on what a plan may take.

use super::model::Mode;

pub(super) const UNLIMITED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Resource {
    Life,
    /// Sources that are used up.
    Consumed,
    /// Mana made, less the fees for it.
    Made,
    /// Sources with something better to tap for.
    Spared,
}

impl Resource {
    pub(super) const ALL: [Self; 4] = [Self::Life, Self::Consumed, Self::Made, Self::Spared];
}

#[derive(Clone, Copy)]
pub(super) struct Allowance {
    left: [u32; 4],
    /// The resource that is being minimized.
    pub(super) focus: Resource,
}

impl Mode {
    /// What one use takes of a resource.
    pub(super) fn price(&self, resource: Resource) -> u32 {
        match resource {
            Resource::Life => self.life,
            Resource::Consumed => self.consumes.into(),
            Resource::Made => self.made,
            Resource::Spared => self.is_spared.into(),
        }
    }
}

impl Allowance {
    /// This much life, and no other limit.
    pub(super) fn of_life(life: u32) -> Self {
        Self { left: [life, UNLIMITED, UNLIMITED, UNLIMITED], focus: Resource::Life }
    }

    pub(super) fn left(&self, resource: Resource) -> u32 {
        self.left[resource as usize]
    }

    pub(super) fn limit(&mut self, resource: Resource, most: u32) {
        self.left[resource as usize] = most;
    }

    pub(super) fn limits(&self, mode: &Mode, resource: Resource) -> bool {
        self.left(resource) != UNLIMITED && mode.price(resource) > 0
    }

    /// How many uses of a mode are affordable.
    pub(super) fn affords(&self, mode: &Mode) -> u32 {
        let limited = Resource::ALL.into_iter().filter(|&resource| self.limits(mode, resource));
        let most = limited.map(|resource| self.left(resource) / mode.price(resource)).min();
        if mode.is_live { most.unwrap_or(UNLIMITED) } else { 0 }
    }

    /// What is left after some uses that are affordable.
    pub(super) fn after(mut self, mode: &Mode, copies: u32) -> Self {
        for resource in Resource::ALL {
            if self.limits(mode, resource) {
                self.left[resource as usize] -= copies * mode.price(resource);
            }
        }
        self
    }
}
