//! Floating mana.

use crate::{Amounts, Limit, ManaTable, ManaType, Restriction, Tags};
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

/// Mana that is already in the player's pool, in parts. A payment says [which part](crate::Spend::part) it spends.
///
/// It reads from text such as `GGC` or `G, snow U, CC only eldrazi`, with commas between the parts, and prints back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    pub(in crate::solver) parts: SmallVec<[PoolPart; 2]>,
    /// All of the mana, whatever its restrictions.
    pub(in crate::solver) supply: ManaTable,
    pub(in crate::solver) total: u32,
    pub(in crate::solver) is_restricted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::solver) struct PoolPart {
    pub(in crate::solver) amounts: Amounts,
    pub(in crate::solver) snow: bool,
    pub(in crate::solver) restriction: Restriction,
    /// The tags of the source that made it.
    pub(in crate::solver) origin: Tags,
}

/// What bears on spending a mana, besides its type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::solver) struct Traits<'a> {
    pub(in crate::solver) snow: bool,
    pub(in crate::solver) restriction: &'a Restriction,
    pub(in crate::solver) origin: &'a Tags,
}

/// The mana of one type in one part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::solver) struct PoolLot {
    pub(in crate::solver) part: u16,
    pub(in crate::solver) kind: ManaType,
    pub(in crate::solver) amount: u32,
}

pub(in crate::solver) static EMPTY: Pool = Pool::new();

impl PoolPart {
    #[inline]
    pub(in crate::solver) fn traits(&self) -> Traits<'_> {
        Traits { snow: self.snow, restriction: &self.restriction, origin: &self.origin }
    }
}

impl Traits<'_> {
    /// Whether such mana pays for all that the other does.
    pub(in crate::solver) fn is_as_good_as(&self, other: &Traits<'_>) -> bool {
        let is_as_free = self.restriction.is_free() || self.restriction == other.restriction;
        is_as_free && self.snow >= other.snow && self.origin.includes(other.origin)
    }
}

impl Pool {
    /// An empty pool.
    #[must_use]
    pub const fn new() -> Self {
        Self { parts: SmallVec::new_const(), supply: ManaTable::ZERO, total: 0, is_restricted: false }
    }

    /// Adds mana that can be spent on anything. It joins the first part that is like it, if there is one.
    ///
    /// # Errors
    /// The pool would be past a limit. It stays as it was.
    pub fn add(&mut self, mana: impl Into<Mana>, amount: u32) -> Result<(), Limit> {
        self.add_restricted(mana.into(), amount, &Restriction::default())
    }

    /// The same for mana with a restriction.
    ///
    /// # Errors
    /// The pool would be past a limit. It stays as it was.
    pub fn add_restricted(
        &mut self,
        mana: Mana,
        amount: u32,
        restriction: &Restriction,
    ) -> Result<(), Limit> {
        self.join(mana.kind, amount, Traits { snow: mana.snow, restriction, origin: Tags::NONE })
    }

    /// Adds mana as a part of its own, and returns that part's index. `origin` has the tags of the source that made
    /// it, for a spell that [accepts only some sources' mana](crate::Modifiers::spend_only_from).
    ///
    /// # Errors
    /// The pool would be past a limit. It stays as it was.
    pub fn add_part(
        &mut self,
        mana: Mana,
        amount: u32,
        restriction: &Restriction,
        origin: &Tags,
    ) -> Result<usize, Limit> {
        let traits = Traits { snow: mana.snow, restriction, origin };
        self.push(Amounts::default().plus(mana.kind, amount), traits)?;
        Ok(self.parts.len() - 1)
    }

    pub(in crate::solver) fn push(&mut self, amounts: Amounts, traits: Traits<'_>) -> Result<(), Limit> {
        let Traits { snow, restriction, origin } = traits;
        Limit::Mana.check(u64::from(self.total) + amounts.total())?;
        Limit::Tags.check(restriction.size().max(origin.len()))?;
        Limit::Sources.check(self.parts.len() + 1)?;
        self.parts.push(PoolPart { amounts, snow, restriction: restriction.clone(), origin: origin.clone() });
        amounts.iter().for_each(|(kind, amount)| self.count(kind, amount));
        self.is_restricted |= !restriction.is_free();
        Ok(())
    }

    pub(in crate::solver) fn join(
        &mut self,
        kind: ManaType,
        amount: u32,
        traits: Traits<'_>,
    ) -> Result<(), Limit> {
        Limit::Mana.check(self.total.saturating_add(amount))?;
        match self.parts.iter_mut().find(|part| part.traits() == traits) {
            _ if amount == 0 => {}
            Some(part) => {
                part.amounts = part.amounts.plus(kind, amount);
                self.count(kind, amount);
            }
            None => self.push(Amounts::default().plus(kind, amount), traits)?,
        }
        Ok(())
    }

    fn count(&mut self, kind: ManaType, amount: u32) {
        self.supply = self.supply.plus(&ManaTable::supply(kind.into()).times(amount));
        self.total += amount;
    }

    /// The same parts, with only this mana in them.
    pub(in crate::solver) fn with_only(&self, lots: impl Iterator<Item = PoolLot>) -> Self {
        let mut pool = Self { supply: ManaTable::ZERO, total: 0, ..self.clone() };
        pool.parts.iter_mut().for_each(|part| part.amounts = Amounts::default());
        for PoolLot { part, kind, amount } in lots {
            let amounts = &mut pool.parts[usize::from(part)].amounts;
            *amounts = amounts.plus(kind, amount);
            pool.count(kind, amount);
        }
        pool
    }

    /// How much there is of each type, restricted or not.
    #[must_use]
    pub fn amounts(&self) -> Amounts {
        self.parts.iter().flat_map(|part| part.amounts.iter()).collect()
    }

    /// Each type of mana in each part, with how much of it there is, and what it may be spent on.
    pub fn iter(&self) -> impl Iterator<Item = (Mana, u32, &Restriction)> {
        self.parts.iter().flat_map(|part| {
            let snow = part.snow;
            part.amounts.iter().map(move |(kind, amount)| (Mana { kind, snow }, amount, &part.restriction))
        })
    }

    #[inline]
    pub(in crate::solver) fn traits(&self, lot: PoolLot) -> Traits<'_> {
        self.parts[usize::from(lot.part)].traits()
    }

    /// All the mana, with what will be missed least first: colorless before colors, plain mana before snow, and then
    /// the more plentiful.
    pub(in crate::solver) fn spending_order(&self) -> SmallVec<[PoolLot; 8]> {
        let mut lots = SmallVec::<[PoolLot; 8]>::new();
        for (part, PoolPart { amounts, .. }) in (0..).zip(&self.parts) {
            lots.extend(amounts.iter().map(|(kind, amount)| PoolLot { part, kind, amount }));
        }
        if lots.len() > 1 {
            let plenty = self.amounts();
            lots.sort_unstable_by_key(|&lot @ PoolLot { part, kind, .. }| {
                (kind != ManaType::Colorless, self.traits(lot).snow, Reverse(plenty[kind]), kind, part)
            });
        }
        lots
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
