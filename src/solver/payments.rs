//! The meaningfully different payments of one cost.

use super::ability::{self, Bundle};
use super::meter::Meter;
use super::regions::{Classes, Region};
use super::search::Goal;
use super::{Ability, Board, PayError, Payer, Payment, Query, Source};
use alloc::{vec, vec::Vec};

/// The payments among which a player has a real choice, the best by the default order first.
///
/// Payments that use the same numbers of identical sources are one. A payment is left out where, for no
/// more life, one of its sources could be spared, or swapped for an untapped one that can do strictly
/// less: a Plains is tapped for `{W}` in place of a white-blue dual.
///
/// `require` and `exclude` apply; ranks, `keep` and `colors` do not. One budget covers the whole walk,
/// and an error ends it.
///
/// ```
/// use manasolve::{Board, Cost, Source};
///
/// let board = Board::new(&["2 Plains".parse::<Source>()?, "Island".parse()?, "W|U".parse()?])?;
/// let count = |cost: &str| board.query(&cost.parse::<Cost>().unwrap()).payments().count();
/// assert_eq!(count("{W}"), 1);
/// assert_eq!(count("{1}{W}"), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Payments<'a> {
    query: Query<'a>,
    meter: Meter,
    /// `None` until the first payment is asked for.
    walk: Option<Walk>,
    is_over: bool,
}

struct Walk {
    board: Board,
    classes: Classes,
    /// For each class, the classes that can do strictly less.
    weaker: Vec<Vec<usize>>,
    regions: Vec<Region>,
}

impl<'a> Payments<'a> {
    pub(super) fn new(query: Query<'a>) -> Self {
        Self { query, meter: query.payer.meter(), walk: None, is_over: false }
    }

    fn advance(&mut self) -> Result<Option<Payment>, PayError> {
        let Self { query, meter, .. } = self;
        let goal =
            Goal { required: query.wishes.map_or(&[], |wishes| wishes.goal.required), ..Goal::default() };
        let Walk { board, classes, weaker, regions } = match &mut self.walk {
            Some(walk) => walk,
            None => self.walk.insert(Walk::new(query.usable_board()?.into_owned(), goal.required, meter)?),
        };
        let pay = |board: &Board| Payer { board, ..query.payer }.best_toward(&query.spell, &goal, meter);
        'regions: while let Some(region) = regions.pop() {
            let Some((payment, mut used)) = classes.best_in(board, &region, meter, pay)? else { continue };
            used.iter_mut()
                .zip(&classes.whole.least)
                .for_each(|(used, &required)| *used = required.max(*used));
            let is_here = used.iter().zip(&region.least).all(|(used, least)| used >= least);
            region.split(&used, regions, meter)?;
            if !is_here {
                continue;
            }
            for class in (0..used.len()).filter(|&class| used[class] > classes.whole.least[class]) {
                let swaps = weaker[class].iter().filter(|&&other| used[other] < classes.whole.most[other]);
                for swap in [None].into_iter().chain(swaps.map(Some)) {
                    let mut less = used.clone();
                    less[class] -= 1;
                    swap.into_iter().for_each(|&other| less[other] += 1);
                    let board = classes.only(board, &less, meter)?;
                    let payer = Payer { board: &board, life: payment.life(), lethal: true, ..query.payer };
                    if payer.decide_toward(&query.spell, &goal, meter)? {
                        continue 'regions;
                    }
                }
            }
            return Ok(Some(payment));
        }
        Ok(None)
    }
}

impl Iterator for Payments<'_> {
    type Item = Result<Payment, PayError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.is_over { Ok(None) } else { super::error::unless_refused(self.advance()) };
        let next = next.map(Option::flatten).transpose();
        self.is_over = !matches!(next, Some(Ok(_)));
        next
    }
}

impl Walk {
    fn new(board: Board, required: &[usize], meter: &Meter) -> Result<Self, PayError> {
        let classes = Classes::new(&board, required, |_| 0);
        let sources: Vec<_> = classes.members.iter().filter_map(|members| board.source(members[0])).collect();
        meter.spend(8 * sources.len() * sources.len())?;
        let is_weaker = |a: &Source, b: &Source| can_replace(b, a) && !can_replace(a, b);
        let weaker =
            sources.iter().map(|b| (0..sources.len()).filter(|&a| is_weaker(&sources[a], b)).collect());
        Ok(Self { weaker: weaker.collect(), regions: vec![classes.whole.clone()], classes, board })
    }
}

/// Whether `strong` can do everything that `weak` can. A source that is used up is never swapped for
/// one that is only tapped, nor the other way around: that is for the player to weigh.
fn can_replace(strong: &Source, weak: &Source) -> bool {
    let matches = |a: &Ability, b: &Ability| {
        let has_same_fee = a.fee == b.fee && (a.fee.is_empty() || strong.tags() == weak.tags());
        let is_as_free = a.restriction == b.restriction || a.restriction.is_free();
        has_same_fee && is_as_free && a.life <= b.life && (a.covers, a.consumes) == (b.covers, b.consumes)
    };
    let includes = |ability: &Ability, a: &Bundle, b: &Bundle| match ability.covers {
        true => a[0].types.contains(b[0].types & crate::ManaTypes::COLORS),
        false => {
            ability::size(b) <= ability::size(a).min(254) && ability::supply(b).fits(&ability::supply(a))
        }
    };
    let abilities = strong.abilities();
    let is_matched = |b: &Ability, option: &Bundle| {
        abilities.iter().any(|a| matches(a, b) && a.options.iter().any(|own| includes(a, own, option)))
    };
    strong.snow >= weak.snow
        && weak.abilities().iter().all(|b| b.options.iter().all(|option| is_matched(b, option)))
}
