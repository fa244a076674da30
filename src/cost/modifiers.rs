//! Effects that change what a cost comes to, or what may pay it.

use super::{Cost, ManaTypes, Symbol, SymbolKind, Tags};
use crate::Limit;
use alloc::boxed::Box;
use core::ops::Range;
use smallvec::SmallVec;

/// A permission to spend mana as though it were of another type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// Whose mana may be spent on a cost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Accepted {
    #[default]
    Any,
    /// That of the sources with all of these tags.
    From(Box<Tags>),
    None,
}

/// An increase that has tags of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TaggedIncrease {
    /// Its place among the symbols of all increases.
    pub(crate) symbols: Range<usize>,
    pub(crate) tags: Tags,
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
#[must_use]
pub struct Modifiers {
    pub(crate) increase: Cost,
    pub(crate) reductions: SmallVec<[Reduction; 1]>,
    pub(crate) minimum: u32,
    pub(crate) spend_as: Option<SpendAs>,
    pub(crate) x_types: Option<ManaTypes>,
    pub(crate) tagged: Option<Box<TaggedIncrease>>,
    accepted: Accepted,
    /// The numbers of the increases, less those of the reductions.
    generic_change: i64,
    /// Whether there is any effect besides that and the minimum.
    is_colored: bool,
}

impl Modifiers {
    /// No effects.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds to the cost, as a tax or an additional cost does.
    ///
    /// # Errors
    /// The increases together have too many symbols, or too much mana.
    pub fn increase(mut self, by: Cost) -> Result<Self, Limit> {
        self.note(&by, 1);
        self.increase = if self.increase.is_absent() { by } else { self.increase.checked_add(&by)? };
        Ok(self)
    }

    /// Adds a part to the cost that has these tags besides the spell's. So a stand-in that is restricted to them pays
    /// for that part alone, as in waterbend. Reductions go to the rest of the cost first, and
    /// [`Self::spend_on_x`] does not bear on it.
    ///
    /// # Errors
    /// There is such a part already, or it has too many tags. Otherwise as for [`Self::increase`].
    pub fn increase_tagged(self, by: Cost, tags: impl Into<Tags>) -> Result<Self, Limit> {
        let (tags, start) = (tags.into(), self.increase.symbols().len());
        Limit::TaggedIncreases.check(1 + self.tagged.iter().count())?;
        Limit::Tags.check(tags.len())?;
        let tagged = Some(Box::new(TaggedIncrease { symbols: start..start + by.symbols().len(), tags }));
        Ok(Self { tagged, is_colored: true, ..self.increase(by)? })
    }

    /// The symbols of all the increases, as [`Target::Increase`](crate::Target::Increase) counts them.
    #[must_use]
    pub fn increases(&self) -> &Cost {
        &self.increase
    }

    /// Reduces the cost. A colored symbol removes that color, or one generic mana where none is left.
    ///
    /// # Errors
    /// There are too many reductions.
    pub fn reduce(self, by: Cost) -> Result<Self, Limit> {
        self.with_reduction(Reduction { by, colored_only: false })
    }

    /// Reduces the cost. A colored symbol removes that color, and never generic mana.
    ///
    /// # Errors
    /// There are too many reductions.
    pub fn reduce_colored_only(self, by: Cost) -> Result<Self, Limit> {
        self.with_reduction(Reduction { by, colored_only: true })
    }

    fn with_reduction(mut self, reduction: Reduction) -> Result<Self, Limit> {
        Limit::Reductions.check(self.reductions.len() + 1)?;
        self.note(&reduction.by, -1);
        self.reductions.push(reduction);
        Ok(self)
    }

    fn note(&mut self, change: &Cost, sign: i64) {
        self.generic_change += sign * i64::from(change.generic());
        self.is_colored |= !change.is_absent() && !change.has_only([SymbolKind::Generic]);
    }

    #[inline]
    pub(crate) fn has_effect(&self) -> bool {
        self.is_colored | (self.generic_change != 0) | (self.minimum > 0) | !self.increase.is_absent()
    }

    /// Whether the effects change generic mana alone.
    #[inline]
    pub(crate) fn is_generic(&self) -> bool {
        !self.is_colored
    }

    /// What this much generic mana comes to under effects that [are generic](Self::is_generic), before the minimum.
    #[inline]
    pub(crate) fn change_generic(&self, generic: u64) -> u64 {
        generic.saturating_add_signed(self.generic_change)
    }

    /// The generic mana that such effects take off.
    #[inline]
    pub(crate) fn generic_reduction(&self) -> u32 {
        (i64::from(self.increase.generic()) - self.generic_change) as u32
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
        self.is_colored = true;
        self
    }

    /// Lets only mana of these types be spent on X.
    pub fn spend_on_x(mut self, types: ManaTypes) -> Self {
        self.x_types = Some(types);
        self.is_colored = true;
        self
    }

    /// Lets only the mana of sources with all of these tags be spent on the cost. Stand-ins and life still pay, and
    /// any mana still pays for mana abilities.
    pub fn spend_only_from(mut self, tags: impl Into<Tags>) -> Self {
        let tags = tags.into();
        self.accepted = match self.accepted {
            Accepted::Any => Accepted::From(Box::new(tags)),
            Accepted::From(earlier) => Accepted::From(Box::new(earlier.iter().chain(tags.iter()).collect())),
            Accepted::None => Accepted::None,
        };
        Self { is_colored: true, ..self }
    }

    /// Lets no mana be spent on the cost, so that only stand-ins and life pay it.
    pub fn spend_no_mana(self) -> Self {
        Self { accepted: Accepted::None, is_colored: true, ..self }
    }

    /// Whether the mana of a source with these tags may be spent on the cost.
    pub(crate) fn accepts_mana_from(&self, origin: &Tags) -> bool {
        match &self.accepted {
            Accepted::Any => true,
            Accepted::From(tags) => origin.includes(tags),
            Accepted::None => false,
        }
    }
}
