//! The tables behind Hall's theorem: one byte for each of the 64 sets of mana types.

use super::ManaTypes;

/// A count for each set of types. Lanes saturate at 255, which loses nothing because no cost has
/// more symbols than that.
///
/// The empty set has nothing to count, so its lane holds a *mark*: "this table is not the whole story".
/// With that, the usual question reads one cache line of the cost and one of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub(crate) struct Table([u8; 64]);

static SUPPLY: [Table; 64] = unit_tables(false);
static DEMAND: [Table; 64] = unit_tables(true);

const fn unit_tables(within: bool) -> [Table; 64] {
    let mut tables = [Table::ZERO; 64];
    let mut cell = 64;
    while cell < 64 * 64 {
        let (types, set) = (cell / 64, cell % 64);
        tables[types].0[set] = if within { types & !set == 0 } else { types & set != 0 } as u8;
        cell += 1;
    }
    tables
}

impl Table {
    pub(crate) const ZERO: Self = Self([0; 64]);

    const MARK: Self = {
        let mut table = Self::ZERO;
        table.0[0] = 1;
        table
    };

    /// What one mana of any of these types supplies: 1 for each set that shares a type with them.
    #[inline(always)]
    pub(crate) fn supply(types: ManaTypes) -> &'static Self {
        &SUPPLY[types.index()]
    }

    /// What a symbol that any of these types pays demands: 1 for each set that holds them all.
    #[inline(always)]
    pub(crate) fn demand(types: ManaTypes) -> &'static Self {
        &DEMAND[types.index()]
    }

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        let mut result = Self::ZERO;
        for set in 0..64 {
            result.0[set] = combine(self.0[set], other.0[set]);
        }
        result
    }

    #[inline(always)]
    pub(crate) fn plus(&self, other: &Self) -> Self {
        self.zip(other, u8::saturating_add)
    }

    #[inline(always)]
    pub(crate) fn minus(&self, other: &Self) -> Self {
        self.zip(other, u8::saturating_sub)
    }

    #[inline(always)]
    pub(crate) fn max(&self, other: &Self) -> Self {
        self.zip(other, u8::max)
    }

    #[inline(always)]
    pub(crate) fn times(&self, factor: u32) -> Self {
        let factor = factor.min(255) as u16;
        Self(self.0.map(|count| (u16::from(count) * factor).min(255) as u8))
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, is_marked: bool) {
        self.0[0] = is_marked.into();
    }

    #[inline(always)]
    pub(crate) fn is_marked(&self) -> bool {
        self.0[0] != 0
    }

    #[inline(always)]
    pub(crate) fn unmarked(&self) -> Self {
        self.minus(&Self::MARK)
    }

    /// Sets the lane for the set of all types.
    #[inline(always)]
    pub(crate) fn set_total(&mut self, total: u32) {
        self.0[63] = total.min(255) as u8;
    }

    /// Whether this demand is met in every set.
    #[inline(always)]
    pub(crate) fn fits(&self, supply: &Self) -> bool {
        // In this shape it becomes a few vector instructions, on WebAssembly too.
        let mut folded = [0; 16];
        for (at, any) in folded.iter_mut().enumerate() {
            let short = |set: usize| self.0[set].saturating_sub(supply.0[set]);
            *any = short(at) | short(at + 16) | short(at + 32) | short(at + 48);
        }
        folded == [0; 16]
    }

    /// The most by which this demand exceeds the supply in any set.
    #[inline(always)]
    pub(crate) fn deficit(&self, supply: &Self) -> u8 {
        self.minus(supply).0.into_iter().fold(0, u8::max)
    }
}

#[cfg(feature = "odds")]
impl Table {
    #[inline(always)]
    pub(crate) fn filled(count: u8) -> Self {
        Self([count; 64])
    }

    #[inline(always)]
    pub(crate) fn min(&self, other: &Self) -> Self {
        self.zip(other, u8::min)
    }

    pub(crate) fn get(&self, set: ManaTypes) -> u8 {
        self.0[set.index()]
    }

    /// The types of which this supply has some.
    pub(crate) fn types(&self) -> ManaTypes {
        ManaTypes::all().iter().filter(|one| self.0[one.index()] > 0).collect()
    }
}
