//! A way to pay, in full.

use crate::{Amounts, ManaType, ManaTypes};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// What to activate and in which order, which mana pays which symbol, the life paid, and what floats.
///
/// Every mana of the pool, and every mana made, is in exactly one [`Spend`]. With the feature `serde`, a payment
/// can be sent to another process. One that comes from elsewhere proves nothing until it is
/// [verified](crate::Query::verify).
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Payment {
    pub(in crate::solver) rows: Rows,
    pub(in crate::solver) life: u32,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(in crate::solver) is_cut_off: bool,
}

/// There is room off the heap for a spell that takes all of a late game's mana, with fees and what floats.
pub(in crate::solver) type Rows = SmallVec<[Row; 20]>;

/// A [`Spend`], with what is known of its activation. The rows of one activation are adjacent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(in crate::solver) struct Row {
    pub(in crate::solver) amount: u32,
    /// How many copies are activated, on the first row of an activation. Otherwise 0.
    pub(in crate::solver) copies: u32,
    /// The index of the source, of the pool's part, or of the symbol in a fee that takes life.
    pub(in crate::solver) source: u16,
    pub(in crate::solver) ability: u8,
    pub(in crate::solver) spent: Spent,
    pub(in crate::solver) mana: ManaType,
    pub(in crate::solver) payee: Payee,
}

/// What a row spends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(in crate::solver) enum Spent {
    /// Mana that a source has made.
    Made,
    StandIn,
    Pool,
    Life,
    /// A permanent that pays for the activation. Its row has no amount.
    Tapped,
    Sacrificed,
}

/// A [`Target`], with the spell that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(in crate::solver) enum Payee {
    Symbol { spell: u8, index: u8 },
    Increase { spell: u8, index: u8 },
    Minimum { spell: u8 },
    Fee(SourceIndex),
    Floating,
}

/// A `u16` that needs no alignment, which would make a row a quarter larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C, packed)]
pub(in crate::solver) struct SourceIndex(pub(in crate::solver) u16);

impl Row {
    /// One of something, which floats.
    pub(in crate::solver) fn one(spent: Spent) -> Self {
        Self {
            amount: 1,
            copies: 0,
            source: 0,
            ability: 0,
            spent,
            mana: ManaType::Colorless,
            payee: Payee::Floating,
        }
    }

    /// Whether it belongs to the same activation as the row before it.
    #[inline]
    fn continues(&self) -> bool {
        match self.spent {
            Spent::Pool => false,
            Spent::Life => matches!(self.payee, Payee::Fee(_)),
            _ => self.copies == 0,
        }
    }
}

impl Payee {
    #[inline]
    pub(in crate::solver) fn fee(source: u16) -> Self {
        Self::Fee(SourceIndex(source))
    }

    pub(in crate::solver) fn spell(self) -> Option<u8> {
        match self {
            Self::Symbol { spell, .. } | Self::Increase { spell, .. } | Self::Minimum { spell } => {
                Some(spell)
            }
            Self::Fee(_) | Self::Floating => None,
        }
    }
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

/// An activation, with the choices that its cost leaves besides those of mana. Where it has any, its count is 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// What is activated.
    pub activation: Activation,
    /// The source of each permanent that it taps, in the order of its [costs](crate::Ability::permanent_costs).
    pub taps: Vec<usize>,
    /// The same for each that it sacrifices.
    pub sacrifices: Vec<usize>,
    /// The symbols of its [fee](crate::Ability::fee) that are [paid with life](crate::Payer::life_for), by index.
    pub life_for: Vec<usize>,
}

impl From<Activation> for Step {
    fn from(activation: Activation) -> Self {
        Self { activation, taps: Vec::new(), sacrifices: Vec::new(), life_for: Vec::new() }
    }
}

/// Where a part of a payment comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// Mana that was floating.
    Pool(ManaType),
    /// Mana from the source with this index.
    Source(usize, ManaType),
    /// The source with this index, standing in for mana.
    Cover(usize),
    /// Life, in place of one mana.
    Life,
}

/// Where a part of a payment goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Spend {
    /// Where it comes from.
    pub from: Origin,
    /// Where it goes.
    pub to: Target,
    /// How much mana or life.
    pub amount: u32,
    /// Where several spells are cast together, the one whose cost this pays. Otherwise 0.
    pub spell: usize,
    /// For mana from the pool, the index of its [part](crate::Pool::add_part).
    pub part: Option<usize>,
}

impl Payment {
    /// The life that it takes: what is paid for symbols and for abilities, and the damage that those deal.
    /// [`Payer::life_after`](crate::Payer::life_after) counts any that they gain.
    #[must_use]
    pub fn life(&self) -> u32 {
        self.life
    }

    /// Whether no payment is better. It is `false` where the search was cut off by its
    /// [effort](crate::Payer::effort) or its budget. The payment is legal either way.
    #[must_use]
    pub fn is_proved_best(&self) -> bool {
        !self.is_cut_off
    }

    /// The activations, in an order in which they can be performed. [`Self::steps`] also has the permanents that
    /// they tap and sacrifice.
    #[inline]
    pub fn activations(&self) -> impl Iterator<Item = Activation> {
        self.rows_by_activation().map(activation)
    }

    /// The activations in the same order, each with all that pays for it besides mana.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.rows_by_activation().map(|rows| {
            let of =
                |spent| rows.iter().filter(|row| row.spent == spent).map(|row| row.source.into()).collect();
            let (taps, sacrifices) = (of(Spent::Tapped), of(Spent::Sacrificed));
            Step { activation: activation(rows), taps, sacrifices, life_for: of(Spent::Life) }
        })
    }

    #[inline]
    fn rows_by_activation(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|_, next| next.continues()).filter(|rows| rows[0].copies > 0)
    }

    pub(in crate::solver) fn takes_permanents(&self) -> bool {
        self.rows.iter().any(|row| matches!(row.spent, Spent::Tapped | Spent::Sacrificed))
    }

    /// Where each mana came from and where it went, and which symbols took life.
    pub fn spends(&self) -> impl Iterator<Item = Spend> {
        self.rows.iter().filter(|row| row.amount > 0).filter_map(|row| {
            let from = match row.spent {
                Spent::Made => Origin::Source(row.source.into(), row.mana),
                Spent::StandIn => Origin::Cover(row.source.into()),
                Spent::Pool => Origin::Pool(row.mana),
                Spent::Life => Origin::Life,
                Spent::Tapped | Spent::Sacrificed => return None,
            };
            let to = match row.payee {
                Payee::Symbol { index, .. } => Target::Symbol(index.into()),
                Payee::Increase { index, .. } => Target::Increase(index.into()),
                Payee::Minimum { .. } => Target::Minimum,
                Payee::Fee(SourceIndex(source)) => Target::Ability(source.into()),
                Payee::Floating => Target::Floating,
            };
            let part = (row.spent == Spent::Pool).then_some(row.source.into());
            Some(Spend { from, to, amount: row.amount, spell: row.payee.spell().unwrap_or(0).into(), part })
        })
    }

    /// The mana that is in the pool afterward.
    #[must_use]
    pub fn floating(&self) -> Amounts {
        self.mana().filter(|row| row.payee == Payee::Floating).map(|row| (row.mana, row.amount)).collect()
    }

    /// The colors of the mana spent on the cost, as sunburst and converge count them.
    #[must_use]
    pub fn colors_spent(&self) -> ManaTypes {
        let spent = self.mana().filter(|row| row.payee.spell().is_some());
        spent.map(|row| ManaTypes::of(row.mana) & ManaTypes::COLORS).collect()
    }

    /// Gives spell `i` the index `indices[i]`.
    pub(in crate::solver) fn renumber_spells(&mut self, indices: &[usize]) {
        for row in &mut self.rows {
            if let Payee::Symbol { spell, .. } | Payee::Increase { spell, .. } | Payee::Minimum { spell } =
                &mut row.payee
            {
                *spell = indices[usize::from(*spell)] as u8;
            }
        }
    }

    pub(in crate::solver) fn mana(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| matches!(row.spent, Spent::Made | Spent::Pool) && row.amount > 0)
    }

    /// Adds a row, or adds to an equal one from `start` on.
    #[inline]
    pub(super) fn spend(&mut self, start: usize, row: Row) {
        match self.rows[start..].last_mut().filter(|last| (last.mana, last.payee) == (row.mana, row.payee)) {
            Some(last) => last.amount += row.amount,
            None => self.rows.push(row),
        }
    }

    /// Adds the use of one copy for one mana, as a part of an equal activation if there is one. No activation for
    /// more mana may have been added yet.
    #[inline]
    pub(super) fn add_copy(&mut self, row: Row) {
        let is_equal = |other: &Row| {
            (other.source == row.source)
                & (other.mana == row.mana)
                & (other.ability == row.ability)
                & (other.spent == row.spent)
        };
        let rows = &mut self.rows[..];
        let Some(last) = rows.iter().rposition(is_equal) else { return self.rows.push(row) };
        rows[rows[..last].iter().position(is_equal).unwrap_or(last)].copies += 1;
        if rows[last].payee == row.payee {
            rows[last].amount += 1;
        } else {
            self.rows.insert(last + 1, Row { copies: 0, ..row });
        }
    }

    /// Makes the last activation, of one copy and with its rows from `start` on, a part of an equal earlier one.
    pub(super) fn merge_last_activation(&mut self, start: usize) {
        let (earlier, last) = self.rows.split_at(start);
        let is_equal = |rows: &[Row]| {
            (rows[0].source, rows[0].ability, rows[0].spent)
                == (last[0].source, last[0].ability, last[0].spent)
                && added_by_each(rows, rows[0].copies) == added_by_each(last, 1)
        };
        let mut end = 0;
        let mut activations = earlier.chunk_by(|_, next| next.continues()).inspect(|rows| end += rows.len());
        let Some(length) = activations.find(|rows| is_equal(rows)).map(<[Row]>::len) else { return };
        self.rows[end - length].copies += 1;
        self.rows[start].copies = 0;
        let moved = self.rows.len() - start;
        self.rows[end..].rotate_right(moved);
    }
}

#[inline]
fn activation(rows: &[Row]) -> Activation {
    let Row { source, ability, copies: count, .. } = rows[0];
    Activation { source: source.into(), ability: ability.into(), count, adds: added_by_each(rows, count) }
}

/// The mana that each of `copies` adds, given the rows of them all.
#[inline]
pub(in crate::solver) fn added_by_each(rows: &[Row], copies: u32) -> Amounts {
    let made: Amounts =
        rows.iter().filter(|row| row.spent == Spent::Made).map(|row| (row.mana, row.amount)).collect();
    if copies == 1 { made } else { made.iter().map(|(mana, amount)| (mana, amount / copies)).collect() }
}

impl core::fmt::Debug for Payment {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Payment({} life) ", self.life)?;
        f.debug_list().entries(self.spends()).finish()
    }
}
