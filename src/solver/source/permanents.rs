//! Costs that are paid with other permanents, which is how abilities come to compete for them.

use crate::Tags;
use alloc::{vec, vec::Vec};

/// The part of an ability's cost that taps or sacrifices sources of the board, chosen by their
/// [tags](crate::Source::tagged). A source without tags never pays one.
///
/// A permanent taps once, for itself or for another. It can be sacrificed after that, unless it stands in for mana.
///
/// ```
/// use manasolve::{Ability, Board, ManaTypes, PermanentCost, Source};
///
/// let drum = Ability::adds(ManaTypes::COLORS, 1)?.using(PermanentCost::tap(1, ["creature"]))?;
/// let board = Board::new(&[drum.into(), "[creature] G".parse::<Source>()?])?;
/// assert!(board.can_pay(&"{U}".parse()?)?);
/// assert!(!board.can_pay(&"{U}{G}".parse()?)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct PermanentCost {
    pub(in crate::solver) action: Action,
    pub(in crate::solver) count: u32,
    /// A permanent has to have all the tags of one of these.
    pub(in crate::solver) kinds: Vec<Tags>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::solver) enum Action {
    Tap,
    Sacrifice,
    SacrificeOther,
}

impl PermanentCost {
    /// Taps this many untapped permanents that have all of these tags. The ability's own source can be one of them
    /// if the ability does not tap it.
    pub fn tap(count: u32, tags: impl Into<Tags>) -> Self {
        Self { action: Action::Tap, count, kinds: vec![tags.into()] }
    }

    /// Sacrifices this many permanents that have all of these tags. The ability's own source can be one of them.
    pub fn sacrifice(count: u32, tags: impl Into<Tags>) -> Self {
        Self { action: Action::Sacrifice, count, kinds: vec![tags.into()] }
    }

    /// The same, but never the ability's own source.
    pub fn sacrifice_other(count: u32, tags: impl Into<Tags>) -> Self {
        Self { action: Action::SacrificeOther, count, kinds: vec![tags.into()] }
    }

    /// A permanent that has all of these tags will do too.
    pub fn or(mut self, tags: impl Into<Tags>) -> Self {
        self.kinds.push(tags.into());
        self
    }

    /// How many permanents it takes.
    #[must_use]
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Whether it sacrifices them. Otherwise it taps them.
    #[must_use]
    pub fn is_sacrifice(&self) -> bool {
        self.action != Action::Tap
    }

    /// Whether a source with these tags can pay it.
    #[must_use]
    pub fn accepts(&self, tags: &Tags) -> bool {
        !tags.is_empty() && self.kinds.iter().any(|kind| tags.includes(kind))
    }

    /// How many tags its kinds have. One without any counts as one.
    pub(in crate::solver) fn size(&self) -> usize {
        self.kinds.iter().map(|tags| tags.len().max(1)).sum()
    }
}
