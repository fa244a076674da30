//! Floating mana.

use crate::{Amounts, Limit, ManaTable, ManaType, Restriction};
use core::cmp::Reverse;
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
    pub(in crate::solver) parts: SmallVec<[PoolPart; 6]>,
    /// All of the mana, whatever its restrictions.
    pub(in crate::solver) supply: ManaTable,
    pub(in crate::solver) total: u32,
    pub(in crate::solver) is_restricted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::solver) struct PoolPart {
    pub(in crate::solver) mana: Mana,
    pub(in crate::solver) amount: u32,
    pub(in crate::solver) restriction: Restriction,
}

pub(in crate::solver) static EMPTY: Pool = Pool::new();

impl Pool {
    /// An empty pool.
    #[must_use]
    pub const fn new() -> Self {
        Self { parts: SmallVec::new_const(), supply: ManaTable::ZERO, total: 0, is_restricted: false }
    }

    /// Adds mana that can be spent on anything.
    ///
    /// # Errors
    /// The pool would be past a limit. It stays as it was.
    pub fn add(&mut self, mana: impl Into<Mana>, amount: u32) -> Result<(), Limit> {
        self.add_restricted(mana.into(), amount, &Restriction::default())
    }

    /// Adds mana with a restriction.
    ///
    /// # Errors
    /// The pool would be past a limit. It stays as it was.
    pub fn add_restricted(
        &mut self,
        mana: Mana,
        amount: u32,
        restriction: &Restriction,
    ) -> Result<(), Limit> {
        Limit::Mana.check(self.total.saturating_add(amount))?;
        Limit::Tags.check(restriction.size())?;
        match self.parts.iter_mut().find(|part| part.mana == mana && part.restriction == *restriction) {
            _ if amount == 0 => return Ok(()),
            Some(same) => same.amount += amount,
            None => {
                Limit::Sources.check(self.parts.len() + 1)?;
                self.parts.push(PoolPart { mana, amount, restriction: restriction.clone() });
            }
        }
        self.supply = self.supply.plus(&ManaTable::supply(mana.kind.into()).times(amount));
        self.total += amount;
        self.is_restricted |= !restriction.is_free();
        Ok(())
    }

    /// How much there is of each type, restricted or not.
    #[must_use]
    pub fn amounts(&self) -> Amounts {
        self.parts.iter().map(|part| (part.mana.kind, part.amount)).collect()
    }

    /// Each part of the pool: its mana, how much of it there is, and what it may be spent on.
    pub fn iter(&self) -> impl Iterator<Item = (Mana, u32, &Restriction)> {
        self.parts.iter().map(|part| (part.mana, part.amount, &part.restriction))
    }

    /// The indices of the parts, with those that will be missed least first: colorless before colors, plain mana
    /// before snow, and then the more plentiful.
    pub(in crate::solver) fn spending_order(&self) -> SmallVec<[u16; 16]> {
        let mut order: SmallVec<_> = (0..self.parts.len() as u16).collect();
        order.sort_unstable_by_key(|&index| {
            let PoolPart { mana, amount, .. } = self.parts[usize::from(index)];
            (mana.kind != ManaType::Colorless, mana.snow, Reverse(amount), mana.kind, index)
        });
        order
    }

    /// Whether the pool holds no mana.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.total == 0
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self::new()
    }
}
