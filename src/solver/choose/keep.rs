//! Paying so that other spells stay castable: branch and bound over the [regions](super::regions).

use super::Standing;
use super::regions::Classes;
use crate::solver::meter::Meter;
use crate::{Board, PayError, Payment, Query};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

/// How many regions are searched that can neither keep more nor save life, but might waste less. A board of 8
/// sources has no more regions than this.
const MOST_TIES: u32 = 256;

/// Which spells stay castable. More is better, and then earlier ones.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Kept {
    count: usize,
    castable: Vec<bool>,
}

/// `board` has the excluded sources tapped. The query's does not: they can still pay for the spells kept.
pub(super) fn best(
    board: &Board,
    query: &Query<'_>,
    meter: &Meter,
    pay: &dyn Fn(&Board) -> Result<Payment, PayError>,
) -> Result<Payment, PayError> {
    let Query { payer, spell, preferences } = query;
    // A spell that cannot be cast along with this one is lost in any payment.
    let mut is_possible = Vec::new();
    for other in preferences.keep {
        is_possible.push(other.check().is_ok() && payer.decide_together(&[*spell, *other], meter)?);
    }
    let classes = Classes::new(board, preferences);
    let kept = |used: &[u32], life: u32| -> Result<Kept, PayError> {
        meter.spend(preferences.keep.len())?;
        let left = classes.without(payer.board, used, meter)?;
        let mut castable = is_possible.clone();
        for (other, is_castable) in preferences.keep.iter().zip(&mut castable) {
            *is_castable = *is_castable && payer.after(&left, life).decide(other, meter)?;
        }
        Ok(Kept { count: castable.iter().filter(|&&castable| castable).count(), castable })
    };
    let mut regions = vec![(classes.whole.clone(), Standing::default())];
    let mut best = None::<(Kept, Standing, Payment)>;
    let mut ties = 0;
    while let Some((region, lower_bound)) = regions.pop() {
        // Nothing in a region keeps more than its minima do, or is cheaper than the best under its maxima.
        let most_kept = kept(&region.least, lower_bound.life)?;
        let wins = |best: &Option<(Kept, Standing, Payment)>, kept: &Kept, standing: &Standing| {
            best.as_ref().is_none_or(|best| (Reverse(kept), standing) < (Reverse(&best.0), &best.1))
        };
        let is_tie = best
            .as_ref()
            .is_some_and(|(kept, standing, _)| most_kept == *kept && lower_bound.life >= standing.life);
        if !wins(&best, &most_kept, &lower_bound) || is_tie && ties == MOST_TIES {
            continue;
        }
        ties += u32::from(is_tie);
        let Some((payment, used)) = classes.best_in(board, &region, meter, pay)? else { continue };
        let own = kept(&used, payment.life())?;
        let standing = Standing::of(&payment, board, preferences);
        if wins(&best, &own, &standing) {
            best = Some((own, standing.clone(), payment));
        }
        if wins(&best, &most_kept, &standing) {
            regions.extend(region.split(&used, meter)?.into_iter().map(|part| (part, standing.clone())));
        }
    }
    best.map(|(.., payment)| payment).ok_or(PayError::CannotPay)
}
