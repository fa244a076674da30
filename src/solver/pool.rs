//! Floating mana.

use super::{Amounts, Restriction, Supply};
use crate::{Limit, ManaType};
use smallvec::SmallVec;

/// One mana: its type, and whether it came from a snow source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mana {
    /// The type.
    pub kind: ManaType,
    /// Whether it pays `{S}`.
    pub snow: bool,
}

impl From<ManaType> for Mana {
    fn from(kind: ManaType) -> Self {
        Self { kind, snow: false }
    }
}

/// Mana that is already in the player's pool.
///
/// It reads from text such as `GGC` or `G, snow U, CC only eldrazi`, and prints back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    pub(super) entries: SmallVec<[Entry; 6]>,
    /// All of the mana, whatever its restrictions.
    pub(super) supply: Supply,
    pub(super) is_restricted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) mana: Mana,
    pub(super) amount: u32,
    pub(super) restriction: Restriction,
}

pub(super) static EMPTY: Pool = Pool::new();

impl Pool {
    /// An empty pool.
    pub const fn new() -> Self {
        Self { entries: SmallVec::new_const(), supply: Supply::ZERO, is_restricted: false }
    }

    /// Adds mana that can be spent on anything.
    pub fn add(&mut self, mana: impl Into<Mana>, amount: u32) -> Result<(), Limit> {
        self.add_restricted(mana.into(), amount, &Restriction::default())
    }

    /// Adds mana with a restriction.
    pub fn add_restricted(
        &mut self,
        mana: Mana,
        amount: u32,
        restriction: &Restriction,
    ) -> Result<(), Limit> {
        Limit::Mana.check(self.supply.total.saturating_add(amount))?;
        Limit::Tags.check(restriction.size())?;
        match self.entries.iter_mut().find(|entry| entry.mana == mana && entry.restriction == *restriction) {
            _ if amount == 0 => return Ok(()),
            Some(same) => same.amount += amount,
            None => {
                Limit::Sources.check(self.entries.len() + 1)?;
                self.entries.push(Entry { mana, amount, restriction: restriction.clone() });
            }
        }
        self.supply = self.supply.plus(&Supply::one(mana.kind.into()).times(amount));
        self.is_restricted |= !restriction.is_free();
        Ok(())
    }

    /// How much there is of each type, restricted or not.
    pub fn amounts(&self) -> Amounts {
        self.entries.iter().map(|entry| (entry.mana.kind, entry.amount)).collect()
    }

    /// How much there is of each type that can be spent on anything.
    #[cfg(feature = "rules")]
    pub(crate) fn unrestricted(&self) -> Amounts {
        let free = self.entries.iter().filter(|entry| entry.restriction.is_free());
        free.map(|entry| (entry.mana.kind, entry.amount)).collect()
    }

    /// Each part of the pool: its mana, how much of it there is, and what it may be spent on.
    pub fn iter(&self) -> impl Iterator<Item = (Mana, u32, &Restriction)> {
        self.entries.iter().map(|entry| (entry.mana, entry.amount, &entry.restriction))
    }

    /// Whether the pool holds no mana.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.supply.total == 0
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self::new()
    }
}
