//! The caller's say in which payment is made, and questions that take many payments to answer.

mod dominance;
mod holdings;
mod keep;
mod payments;
mod preferences;
mod regions;
mod standing;
mod together;

pub(super) use keep::kept;
pub use payments::Payments;
pub use preferences::{AbilityRank, Colors};
pub(super) use preferences::{Preferences, RankScale};
pub(super) use standing::Standing;
pub use together::Selection;

use super::error::unless_refused;
use super::meter::Meter;
use crate::{ManaTypes, PayError, Payer, Payment, Pool, Query};
use alloc::{vec, vec::Vec};

/// The best payment by all of the query's preferences. `payer` is the query's, with only what it may still use.
pub(super) fn best(payer: &Payer<'_>, query: &Query<'_>, meter: &Meter) -> Result<Payment, PayError> {
    query.spell.check()?;
    let (by_color, is_sure) = match query.preferences.colors {
        Some(colors) => best_colors(payer, query, colors, meter)?,
        None => (vec![query.preferences], true),
    };
    let pay = |payer: &Payer<'_>, reserve: Option<&Pool>| match by_color[..] {
        [only] => payer.best(&query.spell, &Preferences { reserve, ..only }, meter),
        _ => best_by_color(payer, query, &by_color, reserve, meter),
    };
    let found = if query.preferences.keep.is_empty() {
        pay(payer, None)
    } else {
        keep::best(payer, query, meter, &pay)
    };
    let (mut payment, is_sure) = match found {
        // A payment of any colors may take less work.
        Err(PayError::OutOfBudget) if query.preferences.colors.is_some() => {
            (payer.best(&query.spell, &query.preferences, meter)?, false)
        }
        other => (other?, is_sure),
    };
    payment.is_cut_off |= !is_sure;
    Ok(payment)
}

/// The best payment under any of several preferences, which differ in their colors.
fn best_by_color(
    payer: &Payer<'_>,
    query: &Query<'_>,
    by_color: &[Preferences<'_>],
    reserve: Option<&Pool>,
    meter: &Meter,
) -> Result<Payment, PayError> {
    let scale = RankScale::new(&query.preferences);
    let standing = |payment: &Payment| Standing::of(payment, query.payer.board, &query.preferences, &scale);
    let pay = |preferences| payer.best(&query.spell, &Preferences { reserve, ..preferences }, meter);
    // No choice of colors does better than leaving them free.
    let free = pay(query.preferences)?;
    let mut best = None::<Payment>;
    let mut is_proved = true;
    for &preferences in by_color {
        let mut found = None;
        if best.is_none() {
            found = unless_refused(pay(preferences))?;
        } else {
            is_proved &= meter.within(payer.effort / by_color.len() as u64, || {
                let payment = unless_refused(pay(preferences))?;
                // One that has used all of the effort up may take more life than it has to.
                meter.spend(1).map(|()| found = payment)
            })?;
        }
        is_proved &= found.as_ref().is_none_or(Payment::is_proved_best);
        best = best.into_iter().chain(found).min_by_key(standing);
        if free.is_proved_best() && best.as_ref().is_some_and(|best| standing(best) == standing(&free)) {
            is_proved = true;
            break;
        }
    }
    Ok(Payment { is_cut_off: !is_proved, ..best.ok_or(PayError::CannotPay)? })
}

/// The query's preferences with each set of colors that can be spent and is of the best size. Also says whether
/// all sets were settled.
fn best_colors<'a>(
    payer: &Payer<'_>,
    query: &Query<'a>,
    colors: Colors,
    meter: &Meter,
) -> Result<(Vec<Preferences<'a>>, bool), PayError> {
    let (mut possible, mut is_sure) = (Vec::new(), true);
    let mut effort = payer.effort;
    let demand = payer.least_demand(&query.spell);
    // A stand-in pays for a color without spending it.
    let has_stand_ins = query.payer.board.sharing().uses().any(|(ability, _)| ability.covers);
    let is_needed = |set: ManaTypes| colors == Colors::Fewest && !has_stand_ins && demand.get(set) > 0;
    // Either way the largest set wins: the colors that must be spent, or those that must not.
    for size in (1..=5).rev() {
        for set in
            (0..32).map(ManaTypes::from_bits_retain).filter(|&set| set.count() == size && !is_needed(set))
        {
            let preferences = match colors {
                Colors::Most => Preferences { required_colors: set, ..query.preferences },
                Colors::Fewest => Preferences { barred_colors: set, ..query.preferences },
            };
            let before = meter.left();
            let decide = || payer.decide_with(&query.spell, &preferences, meter);
            // Each set gets a part of what is left, so that a hard one cannot starve the rest.
            is_sure &= meter
                .within(effort / 4, || decide().map(|pays| possible.extend(pays.then_some(preferences))))?;
            effort -= before - meter.left();
        }
        if !possible.is_empty() {
            return Ok((possible, is_sure));
        }
    }
    Ok((vec![query.preferences], is_sure))
}
