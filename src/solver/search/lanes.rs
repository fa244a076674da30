//! The sets of needs that Hall's theorem has to check, and tables with one number for each.

use super::sorts::{Atoms, Lot, types_in};
use crate::PayError;
use crate::solver::meter::Meter;
use core::{array, ops};
use smallvec::SmallVec;

/// Eight lanes of a table. The fixed size lets the compiler use vector instructions throughout.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Block(pub(super) [i32; 8]);

impl Block {
    pub(super) const ZERO: Self = Self([0; 8]);

    #[inline]
    pub(super) fn map(self, change: impl Fn(i32) -> i32) -> Self {
        Self(array::from_fn(|lane| change(self.0[lane])))
    }

    #[inline]
    pub(super) fn zip(self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        Self(array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    #[inline]
    pub(super) fn max(self, other: Self) -> Self {
        self.zip(other, i32::max)
    }
}

impl ops::Add for Block {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl ops::Sub for Block {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl ops::Mul<i32> for Block {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        if factor == 1 { self } else { self.map(|count| count * factor) }
    }
}

/// One table. Boards of the usual size keep it on the stack.
pub(super) type Table = SmallVec<[Block; 8]>;

/// Whether no lane of these blocks is negative.
#[inline]
pub(super) fn holds(blocks: impl Iterator<Item = Block>) -> bool {
    let signs = blocks.fold(Block::ZERO, |signs, block| signs.zip(block, |a, b| a | b));
    signs.0.into_iter().fold(0, |signs, lane| signs | lane) >= 0
}

/// Whether `have` is at least `need` in every lane.
#[inline]
pub(super) fn covers(have: &[Block], need: &[Block]) -> bool {
    holds(have.iter().zip(need).map(|(&have, &need)| have - need))
}

/// Adds `times` copies of `other` to `table`.
#[inline]
pub(super) fn add(table: &mut [Block], other: &[Block], times: i32) {
    table.iter_mut().zip(other).for_each(|(sum, &block)| *sum = *sum + block * times);
}

#[inline]
pub(super) fn lane(table: &[Block], lane: usize) -> i32 {
    table[lane / 8].0[lane % 8]
}

/// Several tables of one width, side by side.
pub(super) struct Tables {
    blocks: SmallVec<[Block; 128]>,
    width: usize,
}

impl Tables {
    #[inline]
    pub(super) fn new(width: usize) -> Self {
        Self { blocks: SmallVec::new(), width }
    }

    /// Makes this `count` tables of zeros.
    pub(super) fn reset(&mut self, width: usize, count: usize) {
        self.width = width;
        self.blocks.clear();
        self.blocks.resize(width * count, Block::ZERO);
    }

    pub(super) fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.blocks
    }
}

impl ops::Index<usize> for Tables {
    type Output = [Block];

    #[inline]
    fn index(&self, index: usize) -> &[Block] {
        &self.blocks[index * self.width..][..self.width]
    }
}

impl ops::IndexMut<usize> for Tables {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut [Block] {
        &mut self.blocks[index * self.width..][..self.width]
    }
}

/// Every union of the needs in a query, each as the mana that pays one of them. Lane 0 is the empty
/// union, and the lanes that pad the last block repeat it.
pub(super) struct Lanes {
    /// Each distinct need, as the mana that pays it.
    pub(super) needs: SmallVec<[Atoms; 16]>,
    /// In ascending order.
    sets: SmallVec<[Atoms; 64]>,
    /// Blocks in a table.
    pub(super) width: usize,
    sorts: usize,
    /// For each sort of mana, the types of it in each lane. Then, for each need, 1 where a lane holds it.
    tables: Tables,
    /// For each need that an ability has, and each lane, the lane that is their union.
    unions: SmallVec<[u32; 128]>,
}

impl Lanes {
    #[inline]
    pub(super) fn new() -> Self {
        let (needs, sets, unions) = (SmallVec::new(), SmallVec::new(), SmallVec::new());
        Self { needs, sets, width: 0, sorts: 0, tables: Tables::new(0), unions }
    }

    /// The index of the need that this mana pays.
    pub(super) fn need(&mut self, atoms: Atoms) -> u32 {
        let known = self.needs.iter().position(|&need| need == atoms);
        known.unwrap_or_else(|| {
            self.needs.push(atoms);
            self.needs.len() - 1
        }) as u32
    }

    /// Lays the lanes out, once all needs are known. The first `fees` needs are those of abilities.
    pub(super) fn build(&mut self, sorts: usize, fees: usize, meter: &Meter) -> Result<(), PayError> {
        let Self { needs, sets, .. } = self;
        sets.push(0);
        for &need in needs.iter() {
            meter.spend(sets.len() * (1 + sets.len() / 256))?;
            // Backward, since a union sorts after its parts and so moves only lanes that are done.
            for known in (0..sets.len()).rev() {
                let union = sets[known] | need;
                if let Err(place) = sets[known..].binary_search(&union) {
                    sets.insert(known + place, union);
                }
            }
        }
        (self.width, self.sorts) = (sets.len().div_ceil(8), sorts);
        meter.spend(self.width * needs.len() * sorts + fees * sets.len())?;
        self.tables.reset(self.width, sorts + needs.len());
        let (types, held) = self.tables.blocks_mut().split_at_mut(sorts * self.width);
        for (sort, table) in types.chunks_mut(self.width).enumerate() {
            let lanes = table.iter_mut().flat_map(|block| &mut block.0);
            lanes.zip(sets.iter()).for_each(|(lane, &set)| *lane = types_in(set, sort).bits().into());
        }
        for (table, &need) in held.chunks_mut(self.width).zip(needs.iter()) {
            table.fill(Block([1; 8]));
            for (sort, types) in types.chunks(self.width).enumerate() {
                let wanted = i32::from(types_in(need, sort).bits());
                for (held, &types) in table.iter_mut().zip(types) {
                    *held = held.zip(types, |held, types| held & i32::from(wanted & !types == 0));
                }
            }
        }
        for &need in &needs[..fees] {
            self.unions
                .extend(sets.iter().map(|&set| sets.partition_point(|&other| other < set | need) as u32));
        }
        Ok(())
    }

    /// Adds this mana to each lane in which it pays something.
    #[inline]
    pub(super) fn add_supply(&self, table: &mut [Block], lot: &Lot) {
        let (types, amount) = (i32::from(lot.types.bits()), lot.amount as i32);
        for (sum, &lanes) in table.iter_mut().zip(&self.tables[usize::from(lot.sort)]) {
            *sum = *sum + lanes.map(|lane| if lane & types != 0 { amount } else { 0 });
        }
    }

    /// 1 in each lane that holds this need.
    #[inline]
    pub(super) fn demand(&self, need: u32) -> &[Block] {
        &self.tables[self.sorts + need as usize]
    }

    /// For each lane, the lane that adds this need of an ability to it.
    pub(super) fn unions(&self, need: u32) -> &[u32] {
        &self.unions[need as usize * self.sets.len()..][..self.sets.len()]
    }

    /// Pays an ability's need out of `have`, without choosing the mana that pays it. What is left in a
    /// lane is at most what is left in its union with the need, and the table stays exact. Lane 0 goes
    /// negative where the need cannot be paid.
    pub(super) fn pay(&self, have: &mut [Block], need: u32, amount: i32) {
        // A lane is read before it is written, since its union never comes before it.
        for (index, &union) in self.unions(need).iter().enumerate() {
            have[index / 8].0[index % 8] = lane(have, index).min(lane(have, union as usize) - amount);
        }
    }

    /// The lane that is the union of these needs.
    pub(super) fn find(&self, atoms: Atoms) -> usize {
        self.sets.partition_point(|&set| set < atoms)
    }
}
