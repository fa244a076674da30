//! The sizes past which input is refused.

use core::fmt;

/// A limit of size. As an error, it says that the limit was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Symbols in one cost.
    Symbols,
    /// Mana in one cost, one source, one board or one pool.
    Mana,
    /// Life that one ability costs, deals as damage or gains.
    Life,
    /// Permanents that one ability taps or sacrifices.
    Permanents,
    /// Different costs in permanents on one board.
    PermanentCosts,
    /// Increases of one cost that have tags of their own.
    TaggedIncreases,
    /// Entries on one board, or in one pool. An entry with a count is one.
    Sources,
    /// Abilities of one source.
    Abilities,
    /// Options of one ability.
    Options,
    /// Reductions of one cost.
    Reductions,
    /// Different restrictions on one board that name abilities.
    AbilityRestrictions,
    /// Tags of one spell or source, or in one restriction.
    Tags,
    /// Activations in a payment that is verified, and those with a cost in mana or permanents in one that is found.
    Activations,
    /// Spells to be cast together.
    Spells,
    /// Sorts of mana in one query that differ in what they may pay for.
    Sorts,
    /// Costs in the text of one split card.
    Halves,
    /// Bytes in the text of one source or one pool.
    Text,
    /// Different lands and mana spells in a deck that is rated. Each face or chosen color counts.
    Kinds,
}

impl Limit {
    /// The largest size that is accepted.
    pub const fn max(self) -> u32 {
        match self {
            Self::Symbols | Self::Kinds => 255,
            Self::Mana | Self::Life => 100_000_000,
            Self::Sources | Self::Activations => 10_000,
            Self::Abilities | Self::Reductions | Self::Spells | Self::Halves => 32,
            Self::Options | Self::Tags => 256,
            // With the ten sorts that name no ability, this keeps a plain `can_pay` within `Sorts`.
            Self::AbilityRestrictions => 11,
            Self::Sorts => 21,
            Self::Permanents => 100,
            Self::PermanentCosts => 64,
            Self::TaggedIncreases => 1,
            Self::Text => 4 << 20,
        }
    }

    /// The size, if it is within the limit.
    ///
    /// # Errors
    /// It is past the limit.
    #[inline]
    pub fn check(self, size: impl TryInto<u32>) -> Result<u32, Self> {
        size.try_into().ok().filter(|&size| size <= self.max()).ok_or(self)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self {
            Self::Symbols => "symbols in a cost",
            Self::Mana => "mana",
            Self::Life => "life",
            Self::Permanents => "permanents in an ability's cost",
            Self::PermanentCosts => "different costs in permanents",
            Self::TaggedIncreases => "increase with tags",
            Self::Sources => "entries on a board or in a pool",
            Self::Abilities => "abilities on a source",
            Self::Options => "options in an ability",
            Self::Reductions => "reductions of a cost",
            Self::AbilityRestrictions => "different restrictions that name abilities",
            Self::Tags => "tags",
            Self::Activations => "activations in a payment",
            Self::Spells => "spells cast together",
            Self::Sorts => "differently restricted sorts of mana",
            Self::Halves => "costs of a split card",
            Self::Text => "bytes in a source or a pool",
            Self::Kinds => "different lands and mana spells",
        };
        write!(f, "past the limit of {} {what}", Limit::max(*self))
    }
}

impl core::error::Error for Limit {}
