//! The tables behind Hall's theorem: one byte for each of the 64 sets of mana types.

use super::ManaTypes;

/// A count for each set of mana types.
///
/// A *supply* says how much mana can be of a set's types. A *demand* says how many symbols only those types pay.
/// Where each mana is chosen by itself, a cost can be paid exactly when its demand [fits](Self::fits) the supply.
/// A search can add up the [floors](crate::Source::floor) and [ceilings](crate::Source::ceiling) of sources
/// to bound what it may draw.
///
/// Counts stop at 255, which loses nothing because no cost has more symbols than that.
///
/// ```
/// use manasolve::{ManaTable, ManaTypes};
///
/// let (white, blue) = (ManaTypes::W, ManaTypes::U);
/// let demand = ManaTable::demand(white).plus(ManaTable::demand(blue));
/// let dual = ManaTable::supply(white | blue);
/// assert!(!demand.fits(dual));
/// assert!(demand.fits(&dual.times(2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(64))]
#[must_use]
pub struct ManaTable([u8; 64]);

static SUPPLY: [ManaTable; 64] = unit_tables(false);
static DEMAND: [ManaTable; 64] = unit_tables(true);

const fn unit_tables(within: bool) -> [ManaTable; 64] {
    let mut tables = [ManaTable::ZERO; 64];
    let mut cell = 64;
    while cell < 64 * 64 {
        let (types, set) = (cell / 64, cell % 64);
        tables[types].0[set] = if within { types & !set == 0 } else { types & set != 0 } as u8;
        cell += 1;
    }
    tables
}

impl ManaTable {
    /// Nothing in any set.
    pub const ZERO: Self = Self::filled(0);

    /// The same count in every set.
    #[inline(always)]
    pub const fn filled(count: u8) -> Self {
        Self([count; 64])
    }

    /// What one mana of any of these types supplies: 1 for each set that shares a type with them.
    #[inline(always)]
    pub fn supply(types: ManaTypes) -> &'static Self {
        &SUPPLY[types.index()]
    }

    /// What a symbol that any of these types pays demands: 1 for each set that holds them all.
    #[inline(always)]
    pub fn demand(types: ManaTypes) -> &'static Self {
        &DEMAND[types.index()]
    }

    /// The count for one set.
    #[inline(always)]
    #[must_use]
    pub fn get(&self, set: ManaTypes) -> u8 {
        self.0[set.index()]
    }

    /// The count for the set of all types.
    #[inline(always)]
    #[must_use]
    pub fn total(&self) -> u8 {
        self.get(ManaTypes::all())
    }

    /// The same table with another count for one set.
    #[inline(always)]
    pub fn with(&self, set: ManaTypes, count: u32) -> Self {
        // Writing one byte would stall the next read of the whole table.
        static ONLY: [ManaTable; 64] = {
            let mut tables = [ManaTable::ZERO; 64];
            let mut set = 0;
            while set < 64 {
                tables[set].0[set] = u8::MAX;
                set += 1;
            }
            tables
        };
        let only = &ONLY[set.index()];
        self.minus(only).plus(&Self::filled(count.min(255) as u8).min(only))
    }

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        let mut result = Self::ZERO;
        for set in 0..64 {
            result.0[set] = combine(self.0[set], other.0[set]);
        }
        result
    }

    /// The sum in each set.
    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        self.zip(other, u8::saturating_add)
    }

    /// The difference in each set, or 0 where that would be negative.
    #[inline(always)]
    pub fn minus(&self, other: &Self) -> Self {
        self.zip(other, u8::saturating_sub)
    }

    /// The smaller count in each set.
    #[inline(always)]
    pub fn min(&self, other: &Self) -> Self {
        self.zip(other, u8::min)
    }

    /// The larger count in each set.
    #[inline(always)]
    pub fn max(&self, other: &Self) -> Self {
        self.zip(other, u8::max)
    }

    /// A multiple of each count.
    #[inline(always)]
    pub fn times(&self, factor: u32) -> Self {
        if factor == 1 {
            return *self;
        }
        let factor = factor.min(255) as u16;
        Self(self.0.map(|count| (u16::from(count) * factor).min(255) as u8))
    }

    /// Whether this demand is met in every set.
    #[inline(always)]
    #[must_use]
    pub fn fits(&self, supply: &Self) -> bool {
        self.minus(supply).is_zero()
    }

    /// The largest count of any set.
    pub(crate) fn largest(&self) -> u8 {
        self.0.into_iter().fold(0, u8::max)
    }

    /// The counts of all sets together.
    pub(crate) fn sum(&self) -> u32 {
        self.0.into_iter().map(u32::from).sum()
    }

    #[inline(always)]
    pub(crate) fn is_zero(&self) -> bool {
        // In this shape it becomes a few vector instructions, on WebAssembly too.
        let folded: [u8; 16] =
            core::array::from_fn(|at| self.0[at] | self.0[at + 16] | self.0[at + 32] | self.0[at + 48]);
        let [low, high]: [u64; 2] = bytemuck::cast(folded);
        low | high == 0
    }

    /// What is left of this supply once it has paid one mana of these types, if it can.
    ///
    /// Which mana paid stays open, and the table stays exact: a set keeps what it had, unless that is more than
    /// is left of the set and `types` together.
    #[inline]
    pub(crate) fn after_paying(&self, types: ManaTypes) -> Option<Self> {
        (self.get(types) > 0).then(|| self.min(&self.joined_with(types).minus(&Self::filled(1))))
    }

    /// The same for an amount of generic mana.
    #[inline]
    pub(crate) fn after_paying_generic(&self, amount: u32) -> Option<Self> {
        u32::from(self.total()).checked_sub(amount).map(|left| self.min(&Self::filled(left as u8)))
    }

    /// For each set, the count of its union with `types`.
    #[inline]
    fn joined_with(&self, types: ManaTypes) -> Self {
        // The last three types choose a word of eight sets, and the first three a byte within it.
        let words: [u64; 8] = bytemuck::cast(self.0);
        let mut joined = core::array::from_fn(|word| u64::from_le(words[word | types.index() >> 3]));
        for (bit, sets_with_it) in
            [0xff00_ff00_ff00_ff00, 0xffff_0000_ffff_0000, !0 << 32].into_iter().enumerate()
        {
            if types.index() >> bit & 1 != 0 {
                joined = joined.map(|word: u64| word & sets_with_it).map(|kept| kept | kept >> (8 << bit));
            }
        }
        Self(bytemuck::cast::<[u64; 8], _>(joined.map(u64::to_le)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sets() -> impl Iterator<Item = ManaTypes> {
        (0..64).map(ManaTypes::from_bits_retain)
    }

    #[test]
    fn joining_reads_the_union_of_each_set() {
        let numbered = ManaTable(core::array::from_fn(|set| set as u8));
        for (types, set) in sets().flat_map(|types| sets().map(move |set| (types, set))) {
            assert_eq!(numbered.joined_with(types).get(set), (set | types).bits());
        }
    }

    #[test]
    fn paying_leaves_open_which_mana_paid() {
        let (plains, island) = (ManaTable::supply(ManaTypes::W), ManaTable::supply(ManaTypes::U));
        let both = plains.plus(island);
        assert_eq!(
            both.after_paying_generic(1).as_ref(),
            Some(ManaTable::supply(ManaTypes::W | ManaTypes::U))
        );
        assert_eq!(both.after_paying(ManaTypes::W | ManaTypes::G).as_ref(), Some(island));
        assert_eq!(both.after_paying(ManaTypes::G), None);
    }
}
