//! Effects that change what a cost comes to, or what may pay it.

use super::{Cost, ManaTypes, Symbol, SymbolKind};
use crate::Limit;
use smallvec::SmallVec;

/// A permission to spend mana as though it were of another type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpendAs {
    /// Any mana pays the colored symbols. `{C}` still needs colorless mana.
    AnyColor,
    /// Any mana pays the colored symbols and `{C}`.
    AnyType,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reduction {
    pub(crate) by: Cost,
    pub(crate) colored_only: bool,
}

/// The increases, reductions and other effects on one cost.
///
/// The solver applies them as the rules do, whatever the order of the calls: first it announces X and
/// each hybrid and Phyrexian symbol, then come increases, then reductions in the cheapest order, then
/// the minimum.
///
/// ```
/// use manasolve::{Board, Cost, Modifiers};
///
/// let cost: Cost = "{2/W}{2/W}".parse()?;
/// let modifiers = Modifiers::new().reduce("{2}".parse()?)?;
/// let board = Board::new(&["W".parse()?])?;
/// assert!(board.query(&cost).modifiers(&modifiers).can_pay()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub(crate) increase: Cost,
    pub(crate) reductions: SmallVec<[Reduction; 1]>,
    pub(crate) minimum: u32,
    pub(crate) spend_as: Option<SpendAs>,
    pub(crate) x_types: Option<ManaTypes>,
}

impl Modifiers {
    /// No effects.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds to the cost, as a tax or an additional cost does.
    pub fn increase(mut self, by: Cost) -> Result<Self, Limit> {
        self.increase = if self.increase.is_absent() { by } else { self.increase.checked_add(&by)? };
        Ok(self)
    }

    /// Reduces the cost. A colored symbol removes that color, or one generic mana where none is left.
    pub fn reduce(self, by: Cost) -> Result<Self, Limit> {
        self.with_reduction(Reduction { by, colored_only: false })
    }

    /// Reduces the cost. A colored symbol removes that color, and never generic mana.
    pub fn reduce_colored_only(self, by: Cost) -> Result<Self, Limit> {
        self.with_reduction(Reduction { by, colored_only: true })
    }

    fn with_reduction(mut self, reduction: Reduction) -> Result<Self, Limit> {
        Limit::Reductions.check(self.reductions.len() + 1)?;
        self.reductions.push(reduction);
        Ok(self)
    }

    #[inline]
    pub(crate) fn has_effect(&self) -> bool {
        let changes_total = !self.increase.is_absent() || !self.reductions.is_empty() || self.minimum > 0;
        changes_total || self.spend_as.is_some() || self.x_types.is_some()
    }

    /// The most mana that the reductions can take off.
    pub(crate) fn most_reduced(&self) -> u64 {
        let size =
            |symbol: &Symbol| if symbol.kind() == SymbolKind::TwoHybrid { 2 } else { symbol.number().max(1) };
        self.reductions
            .iter()
            .flat_map(|reduction| reduction.by.symbols())
            .map(|symbol| u64::from(size(symbol)))
            .sum()
    }

    /// Adds generic mana until the total has this much mana. Life is not mana.
    pub fn minimum(mut self, mana: u32) -> Self {
        self.minimum = mana;
        self
    }

    /// Lets any mana pay the colored symbols. Convoke, delve and improvise gain nothing from it.
    pub fn spend_as(mut self, permission: SpendAs) -> Self {
        self.spend_as = Some(permission);
        self
    }

    /// Lets only mana of these types be spent on X.
    pub fn spend_on_x(mut self, types: ManaTypes) -> Self {
        self.x_types = Some(types);
        self
    }
}
