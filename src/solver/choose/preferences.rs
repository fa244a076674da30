//! What is asked of a payment, besides that it pays.

use crate::solver::pay::progress::Progress;
use crate::{ManaTypes, Pool, Spell};
use smallvec::SmallVec;

/// How many colors of mana to spend on a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// As many as possible, for sunburst and converge.
    Most,
    /// As few as possible.
    Fewest,
}

/// A rank for one ability, in place of its source's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(deny_unknown_fields))]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct AbilityRank {
    /// The source's index.
    pub source: usize,
    /// The ability's index on the source.
    pub ability: usize,
    /// Abilities of a higher rank are left unused if they can be.
    pub rank: i32,
}

/// Those up to `colors` are set by [`Query`](crate::Query), and the rest by the solver's own questions.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solver) struct Preferences<'a> {
    pub(in crate::solver) ranks: &'a [i32],
    pub(in crate::solver) ability_ranks: &'a [AbilityRank],
    pub(in crate::solver) required: &'a [usize],
    pub(in crate::solver) excluded: &'a [usize],
    pub(in crate::solver) excluded_abilities: &'a [(usize, usize)],
    pub(in crate::solver) excludes_sacrifices: bool,
    pub(in crate::solver) keep: &'a [Spell<'a>],
    pub(in crate::solver) colors: Option<Colors>,
    pub(in crate::solver) required_colors: ManaTypes,
    pub(in crate::solver) barred_colors: ManaTypes,
    /// The steps that the payment starts with. The payer's board is what they leave.
    pub(in crate::solver) progress: Option<&'a Progress<'a>>,
    /// Mana that has to float, or mana that is as good. It has at most 32 parts.
    pub(in crate::solver) reserve: Option<&'a Pool>,
}

impl Preferences<'_> {
    /// Whether they rule out payments in a way that only the search follows.
    #[inline]
    pub(in crate::solver) fn needs_search(&self) -> bool {
        let has_colors = !(self.required_colors | self.barred_colors).is_empty();
        !self.required.is_empty() || has_colors || self.progress.is_some() || self.reserve.is_some()
    }

    pub(in crate::solver) fn rank(&self, source: usize) -> i32 {
        self.ranks.get(source).copied().unwrap_or(0)
    }

    /// The last rank that is given for an ability, or else its source's.
    pub(in crate::solver) fn ability_rank(&self, source: usize, ability: usize) -> i32 {
        let own = self.ability_ranks.iter().rfind(|rank| (rank.source, rank.ability) == (source, ability));
        own.map_or(self.rank(source), |own| own.rank)
    }
}

/// The ranks that are counted, from the lowest up. That is all but 0, and 0 too where any is negative.
pub(in crate::solver) struct RankScale(SmallVec<[i32; 8]>);

impl RankScale {
    #[inline]
    pub(in crate::solver) fn new(preferences: &Preferences<'_>) -> Self {
        let given =
            preferences.ranks.iter().copied().chain(preferences.ability_ranks.iter().map(|it| it.rank));
        let mut ranks: SmallVec<_> = given.filter(|&rank| rank != 0).collect();
        if ranks.iter().any(|&rank| rank < 0) {
            ranks.push(0);
        }
        ranks.sort_unstable();
        ranks.dedup();
        Self(ranks)
    }

    /// A rank's place on the scale, from 1 up. It is 0 for one that is not counted.
    #[inline]
    pub(in crate::solver) fn level(&self, rank: i32) -> u32 {
        self.0.partition_point(|&counted| counted <= rank) as u32
    }

    pub(in crate::solver) fn highest(&self) -> u32 {
        self.0.len() as u32
    }
}
