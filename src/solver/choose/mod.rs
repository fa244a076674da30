//! The caller's say in which payment is made, and questions that take many payments to answer.

mod keep;
mod payments;
mod regions;
mod together;

pub use payments::Payments;
pub use together::Selection;

use super::error::unless_refused;
use super::meter::Meter;
use crate::{Board, ManaTypes, PayError, Payer, Payment, Query, Spell};
use alloc::{vec, vec::Vec};
use smallvec::SmallVec;

/// How many colors of mana to spend on a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// As many as possible, for sunburst and converge.
    Most,
    /// As few as possible.
    Fewest,
}

/// What is asked of a payment, besides that it pays. The first five are those of [`Query`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Preferences<'a> {
    pub(super) ranks: &'a [i32],
    pub(super) required: &'a [usize],
    pub(super) excluded: &'a [usize],
    pub(super) keep: &'a [Spell<'a>],
    pub(super) colors: Option<Colors>,
    pub(super) is_all_required: bool,
    pub(super) required_colors: ManaTypes,
    pub(super) barred_colors: ManaTypes,
}

impl Preferences<'_> {
    /// Whether they rule out payments in a way that only the search follows.
    #[inline]
    pub(super) fn needs_search(&self) -> bool {
        !self.required.is_empty() || !(self.required_colors | self.barred_colors).is_empty()
    }

    pub(super) fn requires(&self, source: usize) -> bool {
        self.is_all_required || self.required.contains(&source)
    }

    pub(super) fn rank(&self, source: usize) -> i32 {
        self.ranks.get(source).copied().unwrap_or(0)
    }

    /// For each of the sources, how many different ranks are below its own. Empty without ranks.
    #[inline]
    pub(super) fn rank_levels(&self, sources: usize) -> SmallVec<[u16; 32]> {
        let ranks = (0..if self.ranks.is_empty() { 0 } else { sources }).map(|source| self.rank(source));
        let mut distinct: SmallVec<[_; 32]> = ranks.clone().collect();
        distinct.sort_unstable();
        distinct.dedup();
        ranks.map(|rank| distinct.partition_point(|&lower| lower < rank) as u16).collect()
    }
}

/// The best payment by all of the query's preferences. `payer` is the query's, with the excluded sources tapped.
pub(super) fn best(payer: &Payer<'_>, query: &Query<'_>, meter: &Meter) -> Result<Payment, PayError> {
    query.spell.check()?;
    let by_color =
        query.preferences.colors.map(|colors| best_colors(payer, query, colors, meter)).transpose()?;
    let pay = |board: &Board| {
        let mut best = None::<Payment>;
        for preferences in by_color.as_deref().unwrap_or(core::slice::from_ref(&query.preferences)) {
            let found = unless_refused(Payer { board, ..*payer }.best(&query.spell, preferences, meter))?;
            let standing = |payment| Standing::of(payment, board, preferences);
            if best
                .as_ref()
                .is_none_or(|best| found.as_ref().is_some_and(|found| standing(found) < standing(best)))
            {
                best = found;
            }
        }
        best.ok_or(PayError::CannotPay)
    };
    if query.preferences.keep.is_empty() {
        pay(payer.board)
    } else {
        keep::best(payer.board, query, meter, &pay)
    }
}

/// The query's preferences with each set of colors that can be spent and is of the best size.
fn best_colors<'a>(
    payer: &Payer<'_>,
    query: &Query<'a>,
    colors: Colors,
    meter: &Meter,
) -> Result<Vec<Preferences<'a>>, PayError> {
    let mut possible = Vec::new();
    // Either way the largest set wins: the colors that must be spent, or those that must not.
    for size in (0..=5).rev() {
        for set in (0..32).map(ManaTypes::from_bits_retain).filter(|set| set.count() == size) {
            let preferences = match colors {
                Colors::Most => Preferences { required_colors: set, ..query.preferences },
                Colors::Fewest => Preferences { barred_colors: set, ..query.preferences },
            };
            if payer.decide_with(&query.spell, &preferences, meter)? {
                possible.push(preferences);
            }
        }
        if !possible.is_empty() {
            break;
        }
    }
    Ok(possible)
}

/// Where a payment stands by the ranks and the default order. Lower is better, and none is below the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    life: u32,
    /// The sources used of each rank but the lowest, from the highest down.
    ranked: Vec<u64>,
    consumed: u64,
    made: u64,
    usefulness: u64,
}

impl Standing {
    fn of(payment: &Payment, board: &Board, preferences: &Preferences<'_>) -> Self {
        let levels = preferences.rank_levels(board.len());
        let highest = usize::from(levels.iter().copied().max().unwrap_or(0));
        let mut standing = Self { life: payment.life(), ranked: vec![0; highest], ..Self::default() };
        for activation in payment.activations() {
            let profile = board.profile(board.entries()[activation.source]);
            let ability = &profile.abilities[activation.ability];
            let copies = u64::from(activation.count);
            if let Some(&level) = levels.get(activation.source).filter(|&&level| level > 0) {
                standing.ranked[highest - usize::from(level)] += copies;
            }
            let made = if ability.covers { 1 } else { activation.adds.total() };
            standing.consumed += copies * u64::from(ability.consumes);
            standing.made += copies * made.saturating_sub(ability.fee_size().into());
            standing.usefulness += copies * u64::from(profile.usefulness);
        }
        standing
    }
}
