//! Wishes that outrank the default order: the colors spent, and the spells that stay castable.

use super::error::unless_refused;
use super::meter::Meter;
use super::query::Wishes;
use super::regions::Classes;
use super::search::Goal;
use super::{Board, PayError, Payer, Payment, Spell};
use crate::ManaTypes;
use alloc::{vec, vec::Vec};

/// How many colors of mana to spend on a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// As many as possible, for sunburst and converge.
    Most,
    /// As few as possible.
    Fewest,
}

/// `payer` has the excluded sources tapped. `owner` does not: they can still pay for the spells kept.
pub(super) fn best(
    payer: &Payer<'_>,
    owner: &Payer<'_>,
    spell: &Spell<'_>,
    wishes: &Wishes<'_>,
    meter: &Meter,
) -> Result<Payment, PayError> {
    spell.check()?;
    let by_color =
        wishes.colors.map(|colors| color_goals(payer, spell, &wishes.goal, colors, meter)).transpose()?;
    let goals = by_color.as_deref().unwrap_or(core::slice::from_ref(&wishes.goal));
    let pay = |board: &Board| {
        let (payer, mut best) = (Payer { board, ..*payer }, None::<Payment>);
        for goal in goals {
            let found = payer.best_toward(spell, goal, meter);
            let is_better = |found: &Payment| {
                best.as_ref().is_none_or(|best| price(board, goal, found) < price(board, goal, best))
            };
            best = unless_refused(found)?.filter(is_better).or(best);
        }
        best.ok_or(PayError::CannotPay)
    };
    if wishes.keep.is_empty() {
        pay(payer.board)
    } else {
        keeping(payer.board, owner, spell, wishes, meter, &pay)
    }
}

/// The sets of colors that can be spent and are of the best size, each as a goal.
fn color_goals<'a>(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    goal: &Goal<'a>,
    colors: Colors,
    meter: &Meter,
) -> Result<Vec<Goal<'a>>, PayError> {
    let mut goals = Vec::new();
    // Either way the largest set wins: the colors that must be spent, or those that must not.
    for size in (0..=5).rev() {
        for set in (0..32).map(ManaTypes::from_bits_retain).filter(|set| set.count() == size) {
            let goal = match colors {
                Colors::Most => Goal { required_colors: set, ..*goal },
                Colors::Fewest => Goal { barred_colors: set, ..*goal },
            };
            if payer.search_for(&[*spell], &goal, meter)? {
                goals.push(goal);
            }
        }
        if !goals.is_empty() {
            break;
        }
    }
    Ok(goals)
}

/// What a payment takes, in the order of the default preferences.
pub(super) fn price(board: &Board, goal: &Goal<'_>, payment: &Payment) -> Vec<u64> {
    let levels = goal.rank_levels(board.len());
    let highest = usize::from(levels.iter().copied().max().unwrap_or(0));
    let mut price = vec![0; highest + 4];
    price[0] = payment.life().into();
    for activation in payment.activations() {
        let Some(source) = board.source(activation.source) else { continue };
        let (ability, copies) = (&source.abilities()[activation.ability], u64::from(activation.count));
        if let Some(&level) = levels.get(activation.source).filter(|&&level| level > 0) {
            price[1 + highest - usize::from(level)] += copies;
        }
        let made = if ability.covers { 1 } else { activation.adds.total() };
        price[highest + 1] += copies * u64::from(ability.consumes);
        price[highest + 2] += copies * made.saturating_sub(ability.fee_size().into());
        price[highest + 3] += copies * u64::from(source.usefulness());
    }
    price
}

/// Which spells stay castable. More is better, and then earlier ones.
type Kept = (usize, Vec<bool>);

/// How many regions are searched that cannot keep more, but might keep the same for less. A board of 8
/// sources has no more regions than this.
const MOST_TIES: u32 = 256;

/// Branch and bound over the regions, for the payment that keeps the most.
fn keeping(
    board: &Board,
    owner: &Payer<'_>,
    spell: &Spell<'_>,
    wishes: &Wishes<'_>,
    meter: &Meter,
    pay: &dyn Fn(&Board) -> Result<Payment, PayError>,
) -> Result<Payment, PayError> {
    let Wishes { goal, keep, .. } = wishes;
    // A spell that cannot be cast along with this one is lost in any payment.
    let is_possible = keep.iter().map(|other| {
        Ok(other.check().is_ok() && owner.search_for(&[*spell, *other], &Goal::default(), meter)?)
    });
    let is_possible = is_possible.collect::<Result<Vec<_>, PayError>>()?;
    let classes = Classes::new(board, goal.required, |index| goal.ranks.get(index).copied().unwrap_or(0));
    let kept = |used: &[u32], life: u32| -> Result<Kept, PayError> {
        meter.spend(keep.len())?;
        let left = classes.without(owner.board, used, meter)?;
        let later = owner.after(&left, life);
        let castable = keep
            .iter()
            .zip(&is_possible)
            .map(|(other, &is_possible)| Ok(is_possible && later.decide(other, meter)?));
        let castable = castable.collect::<Result<Vec<_>, PayError>>()?;
        Ok((castable.iter().filter(|&&castable| castable).count(), castable))
    };
    let (mut regions, mut best) =
        (vec![(classes.whole.clone(), Vec::new())], None::<(Kept, Vec<u64>, Payment)>);
    let (mut parts, mut ties) = (Vec::new(), 0);
    while let Some((region, floor)) = regions.pop() {
        // Nothing in a region keeps more than its minima do, or is cheaper than the best under its maxima.
        let hope = kept(&region.least, floor.first().map_or(0, |&life| life as u32))?;
        let can_win = |best: &Option<(Kept, Vec<u64>, Payment)>, kept: &Kept, price: &[u64]| {
            best.as_ref().is_none_or(|best| *kept > best.0 || *kept == best.0 && *price < *best.1)
        };
        let is_tie = best.as_ref().is_some_and(|best| hope == best.0);
        if !can_win(&best, &hope, &floor) || is_tie && ties == MOST_TIES {
            continue;
        }
        ties += u32::from(is_tie);
        let Some((payment, used)) = classes.best_in(board, &region, meter, pay)? else { continue };
        let (score, price) = (kept(&used, payment.life())?, price(board, goal, &payment));
        if can_win(&best, &score, &price) {
            best = Some((score, price.clone(), payment));
        }
        if can_win(&best, &hope, &price) {
            region.split(&used, &mut parts, meter)?;
            regions.extend(parts.drain(..).map(|part| (part, price.clone())));
        }
    }
    best.map(|(.., payment)| payment).ok_or(PayError::CannotPay)
}
