//! What mana may be spent on.

use crate::Tags;
use alloc::{sync::Arc, vec::Vec};

/// What a cost is paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// Casting a spell.
    Spell,
    /// Activating an ability.
    Ability,
}

/// A limit on how mana is spent. The default is no limit.
///
/// ```
/// use manasolve::{Ability, Restriction};
///
/// let temple = Restriction::nothing().or_spells(["colorless", "eldrazi"]).or_abilities(["eldrazi"]);
/// let ability = "CC".parse::<Ability>()?.restricted(temple);
/// assert_eq!(ability.to_string(), "CC only colorless&eldrazi|ability:eldrazi");
/// # Ok::<(), manasolve::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Restriction {
    /// The uses that are allowed, each with the tags that it needs. `None` allows all.
    pub(in crate::solver) uses: Option<Arc<Vec<(Purpose, Tags)>>>,
    pub(in crate::solver) nongeneric: bool,
}

impl Restriction {
    /// Mana that pays for nothing, until uses are added.
    pub fn nothing() -> Self {
        Self { uses: Some(Arc::default()), nongeneric: false }
    }

    /// Also pays for a spell that has all of these tags.
    pub fn or_spells(self, tags: impl Into<Tags>) -> Self {
        self.or(Purpose::Spell, tags.into())
    }

    /// Also pays for an ability that has all of these tags. A mana ability has the tags of its source.
    pub fn or_abilities(self, tags: impl Into<Tags>) -> Self {
        self.or(Purpose::Ability, tags.into())
    }

    fn or(mut self, purpose: Purpose, tags: Tags) -> Self {
        if let Some(uses) = &mut self.uses {
            Arc::make_mut(uses).push((purpose, tags));
        }
        self
    }

    /// The mana cannot pay generic costs, X among them.
    pub fn nongeneric(mut self) -> Self {
        self.nongeneric = true;
        self
    }

    /// How many tags the uses have. One without any counts as one.
    pub(in crate::solver) fn size(&self) -> usize {
        self.uses.iter().flat_map(|uses| uses.iter()).map(|(_, tags)| tags.len().max(1)).sum()
    }

    /// The uses that are allowed, each with the tags that it needs. `None` allows all.
    #[must_use]
    pub fn uses(&self) -> Option<&[(Purpose, Tags)]> {
        self.uses.as_ref().map(|uses| &uses[..])
    }

    /// Whether the mana cannot pay generic costs.
    #[must_use]
    pub fn is_nongeneric(&self) -> bool {
        self.nongeneric
    }

    /// Whether the mana pays for anything.
    #[inline]
    #[must_use]
    pub fn is_free(&self) -> bool {
        self.uses.is_none() && !self.nongeneric
    }

    /// Whether the mana pays for a spell or an ability with these tags.
    #[inline]
    #[must_use]
    pub fn allows(&self, purpose: Purpose, tags: &Tags) -> bool {
        let matches = |(allowed, needed): &(Purpose, Tags)| *allowed == purpose && tags.includes(needed);
        self.uses.as_ref().is_none_or(|uses| uses.iter().any(matches))
    }

    /// Whether the mana pays for some abilities and is still restricted.
    pub(in crate::solver) fn names_abilities(&self) -> bool {
        self.uses.as_ref().is_some_and(|uses| uses.iter().any(|(purpose, _)| *purpose == Purpose::Ability))
    }
}
