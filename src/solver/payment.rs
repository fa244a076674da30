//! A way to pay, in full.

use super::Amounts;
use crate::{ManaType, ManaTypes};
use smallvec::SmallVec;

/// What to activate and in which order, which mana pays which symbol, the life paid, and what floats.
///
/// Every mana of the pool, and every mana made, is in exactly one [`Spend`].
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Payment {
    pub(super) rows: Rows,
    pub(super) life: u32,
}

pub(super) type Rows = SmallVec<[Row; 16]>;

/// A [`Spend`], packed. The rows of one activation are adjacent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Row {
    pub(super) amount: u32,
    /// How many copies are activated, on the first row of an activation. Otherwise 0.
    pub(super) copies: u32,
    /// The index of the source, or of the pool's entry.
    pub(super) source: u16,
    pub(super) ability: u8,
    pub(super) from: From,
    pub(super) mana: ManaType,
    pub(super) sink: Sink,
    /// The index of the source that is funded, or the spell's index times 256 plus the symbol's.
    pub(super) target: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum From {
    Source,
    Cover,
    Pool,
    Life,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sink {
    Symbol,
    Increase,
    Minimum,
    Ability,
    Floating,
}

/// One use of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Activation {
    /// The source's index on the board.
    pub source: usize,
    /// The ability's index on the source.
    pub ability: usize,
    /// How many copies are activated at once: 1, unless the source has a count.
    pub count: u32,
    /// The mana that each copy adds. A stand-in such as convoke adds none.
    pub adds: Amounts,
}

/// Where a part of a payment comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// Mana that was floating.
    Pool(ManaType),
    /// Mana from the source with this index.
    Source(usize, ManaType),
    /// The source with this index, standing in for mana.
    Cover(usize),
    /// Life, for a Phyrexian symbol.
    Life,
}

/// Where a part of a payment goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The symbol with this index in the cost.
    Symbol(usize),
    /// The symbol with this index in the cost's increases.
    Increase(usize),
    /// The generic mana that a minimum adds.
    Minimum,
    /// The activation cost of the source with this index.
    Ability(usize),
    /// Nowhere: the mana stays in the pool.
    Floating,
}

/// Some mana or life, from one place to one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spend {
    /// Where it comes from.
    pub from: Origin,
    /// Where it goes.
    pub to: Target,
    /// How much mana or life.
    pub amount: u32,
    /// Where several spells are cast together, the one whose cost this pays. Otherwise 0.
    pub spell: usize,
}

impl Payment {
    /// The life paid, for Phyrexian symbols and for abilities.
    pub fn life(&self) -> u32 {
        self.life
    }

    /// The activations, in an order in which they can be performed.
    #[inline]
    pub fn activations(&self) -> impl Iterator<Item = Activation> {
        let runs =
            self.rows.chunk_by(|_, next| next.copies == 0 && matches!(next.from, From::Source | From::Cover));
        runs.filter(|rows| rows[0].copies > 0).map(|rows| {
            let Row { source, ability, copies: count, .. } = rows[0];
            Activation {
                source: source.into(),
                ability: ability.into(),
                count,
                adds: added_by_each(rows, count),
            }
        })
    }

    /// The source, the ability and the count of each activation, without working out what it adds.
    #[cfg(feature = "rules")]
    #[inline]
    pub(crate) fn uses(&self) -> impl Iterator<Item = (usize, usize, u32)> {
        self.rows
            .iter()
            .filter(|row| row.copies > 0)
            .map(|row| (row.source.into(), row.ability.into(), row.copies))
    }

    /// Where each mana came from and where it went, and which symbols took life.
    pub fn spends(&self) -> impl Iterator<Item = Spend> {
        self.rows.iter().filter(|row| row.amount > 0).map(|row| {
            let [symbol, spell] = row.target.to_le_bytes().map(usize::from);
            let from = match row.from {
                From::Source => Origin::Source(row.source.into(), row.mana),
                From::Cover => Origin::Cover(row.source.into()),
                From::Pool => Origin::Pool(row.mana),
                From::Life => Origin::Life,
            };
            let (to, spell) = match row.sink {
                Sink::Symbol => (Target::Symbol(symbol), spell),
                Sink::Increase => (Target::Increase(symbol), spell),
                Sink::Minimum => (Target::Minimum, spell),
                Sink::Ability => (Target::Ability(row.target.into()), 0),
                Sink::Floating => (Target::Floating, 0),
            };
            Spend { from, to, amount: row.amount, spell }
        })
    }

    /// The mana that is in the pool afterward.
    pub fn floating(&self) -> Amounts {
        self.mana().filter(|row| row.sink == Sink::Floating).map(|row| (row.mana, row.amount)).collect()
    }

    /// The colors of the mana spent on the cost, as sunburst and converge count them.
    pub fn colors_spent(&self) -> ManaTypes {
        let spent = self.mana().filter(|row| !matches!(row.sink, Sink::Ability | Sink::Floating));
        spent.map(|row| ManaTypes::of(row.mana) & ManaTypes::COLORS).collect()
    }

    /// Gives spell `i` the index `indices[i]`.
    pub(super) fn renumber_spells(&mut self, indices: &[usize]) {
        for row in self.rows.iter_mut().filter(|row| !matches!(row.sink, Sink::Ability | Sink::Floating)) {
            row.target = (indices[usize::from(row.target >> 8)] as u16) << 8 | row.target & 255;
        }
    }

    pub(super) fn mana(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| matches!(row.from, From::Source | From::Pool) && row.amount > 0)
    }
}

/// The mana that each of `copies` adds, given the rows of them all.
#[inline]
pub(super) fn added_by_each(rows: &[Row], copies: u32) -> Amounts {
    let made: Amounts =
        rows.iter().filter(|row| row.from == From::Source).map(|row| (row.mana, row.amount)).collect();
    if copies == 1 { made } else { made.iter().map(|(mana, amount)| (mana, amount / copies)).collect() }
}

impl core::fmt::Debug for Payment {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Payment({} life) ", self.life)?;
        f.debug_list().entries(self.spends()).finish()
    }
}
