//! The meaningfully different payments of one cost.

use super::regions::{ByClass, Classes, Region};
use super::{Preferences, Standing};
use crate::solver::error::unless_refused;
use crate::solver::meter::Meter;
use crate::solver::source::ability::{self, Bundle};
use crate::solver::source::intern::SINGLE_TYPES;
use crate::{Ability, Board, ManaTypes, PayError, Payer, Payment, Query, Source, Symbol, SymbolKind};
use alloc::{boxed::Box, collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

/// The payments among which a player has a real choice, those that take the least life, consume
/// the fewest sources and waste the least mana first.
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
#[must_use]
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
    weaker: Vec<Vec<Weaker>>,
    /// The regions that are left, cheapest first, and of equals the newest.
    queue: BinaryHeap<(Reverse<Standing>, usize)>,
    /// By their numbers in the queue, each with its best payment once that is known.
    regions: Vec<Option<(Region, Option<Best>)>>,
}

type Best = Box<(Payment, ByClass)>;

struct Weaker {
    class: usize,
    /// The most copies of the stronger class that can have work which this one could not take over.
    irreplaceable: u32,
}

impl<'a> Payments<'a> {
    pub(in crate::solver) fn new(query: Query<'a>) -> Self {
        Self { query, meter: query.payer.meter(), walk: None, is_over: false }
    }

    fn advance(&mut self) -> Result<Option<Payment>, PayError> {
        let Self { query, meter, .. } = self;
        let preferences = Preferences { required: query.preferences.required, ..Preferences::default() };
        let walk = match &mut self.walk {
            Some(walk) => walk,
            None => self.walk.insert(Walk::new(query, &preferences, meter)?),
        };
        let pay = |board: &Board| Payer { board, ..query.payer }.best(&query.spell, &preferences, meter);
        while let Some((Reverse(lower_bound), number)) = walk.queue.pop() {
            let Some((mut region, best)) = walk.regions[number].take() else { continue };
            let Some((payment, used)) = best.map(|best| *best) else {
                if walk.tighten(&mut region)
                    && let Some(best) = walk.classes.best_in(&walk.board, &region, meter, pay)?
                {
                    walk.queue.push((Reverse(Standing::of(&best.0, &walk.board, &preferences)), number));
                    walk.regions[number] = Some((region, Some(Box::new(best))));
                }
                continue;
            };
            let used: ByClass = used
                .iter()
                .zip(&walk.classes.whole.least)
                .map(|(&used, &required)| used.max(required))
                .collect();
            let is_here = used.iter().zip(&region.least).all(|(used, least)| used >= least);
            let parts = region.split(&used, meter)?;
            meter.spend(256 * parts.len())?;
            for part in parts {
                walk.queue.push((Reverse(lower_bound.clone()), walk.regions.len()));
                walk.regions.push(Some((part, None)));
            }
            let payer = Payer { life: payment.life(), lethal: true, ..query.payer };
            if is_here
                && !walk.is_dominated(&used, meter, &|board| {
                    Payer { board, ..payer }.decide_with(&query.spell, &preferences, meter)
                })?
            {
                return Ok(Some(payment));
            }
        }
        Ok(None)
    }
}

impl Iterator for Payments<'_> {
    type Item = Result<Payment, PayError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.is_over { Ok(None) } else { unless_refused(self.advance()) };
        let next = next.map(Option::flatten).transpose();
        self.is_over = !matches!(next, Some(Ok(_)));
        next
    }
}

impl Walk {
    fn new(query: &Query<'_>, preferences: &Preferences<'_>, meter: &Meter) -> Result<Self, PayError> {
        let board = query.usable_board()?.into_owned();
        meter.spend(board.len() * (1 + preferences.required.len() / 16))?;
        let classes = Classes::new(&board, preferences);
        let sources: Vec<_> = classes.members.iter().filter_map(|members| board.source(members[0])).collect();
        let options = |source: &Source| {
            source.abilities().iter().map(|ability| ability.options.len()).sum::<usize>().max(1)
        };
        meter.spend(sources.iter().map(options).sum::<usize>().saturating_pow(2).saturating_mul(8))?;
        // Every symbol that mana may be spent on, with how often.
        let mut needs: Vec<_> = query.spell.symbols().map(|symbol| (symbol, 1)).collect();
        for (source, &copies) in sources.iter().zip(&classes.whole.most) {
            source
                .abilities()
                .iter()
                .for_each(|ability| needs.extend(ability.fee.iter().map(|&symbol| (symbol, copies))));
        }
        meter.spend(sources.len() * needs.len())?;
        let is_x_limited = query.spell.modifiers.is_some_and(|modifiers| modifiers.x_types.is_some());
        let irreplaceable = |strong: &Source, weak: &Source| {
            let types = |source: &Source| SINGLE_TYPES.get(usize::from(source.entry.id())).copied();
            let more_types = types(strong)? - types(weak)?;
            let more_snow = strong.is_snow() & !weak.is_snow();
            let is_its_own = |symbol: &Symbol| {
                symbol.types().intersects(more_types) || more_snow && symbol.kind() == SymbolKind::Snow
            };
            let own = needs
                .iter()
                .filter(|(symbol, _)| is_its_own(symbol))
                .fold(0u32, |all, need| all.saturating_add(need.1));
            (!is_x_limited).then_some(own)
        };
        let weaker = sources.iter().map(|strong| {
            let weaker = sources
                .iter()
                .enumerate()
                .filter(|(_, weak)| can_replace(strong, weak) && !can_replace(weak, strong));
            weaker
                .map(|(class, weak)| Weaker {
                    class,
                    irreplaceable: irreplaceable(strong, weak).unwrap_or(u32::MAX),
                })
                .collect()
        });
        let (queue, regions) =
            ([(Reverse(Standing::default()), 0)].into(), vec![Some((classes.whole.clone(), None))]);
        Ok(Self { weaker: weaker.collect(), queue, regions, classes, board })
    }

    /// Cuts from a region the payments that are sure to be dominated, and says whether any are left.
    fn tighten(&self, region: &mut Region) -> bool {
        let whole = &self.classes.whole;
        for (class, weaker) in self.weaker.iter().enumerate().filter(|&(class, _)| whole.least[class] == 0) {
            for weak in weaker {
                if region.most[weak.class] < whole.most[weak.class] {
                    region.most[class] = region.most[class].min(weak.irreplaceable);
                } else if region.least[class] > weak.irreplaceable {
                    region.least[weak.class] = whole.most[weak.class];
                }
            }
        }
        region.least.iter().zip(&region.most).all(|(least, most)| least <= most)
    }

    /// Whether the cost is still paid with one source less, or with a weaker one in its place.
    fn is_dominated(
        &self,
        used: &[u32],
        meter: &Meter,
        pays: &dyn Fn(&Board) -> Result<bool, PayError>,
    ) -> Result<bool, PayError> {
        let whole = &self.classes.whole;
        for class in (0..used.len()).filter(|&class| used[class] > whole.least[class]) {
            let swaps = self.weaker[class]
                .iter()
                .map(|weak| weak.class)
                .filter(|&weak| used[weak] < whole.most[weak]);
            for swap in [None].into_iter().chain(swaps.map(Some)) {
                let mut less = used.to_vec();
                less[class] -= 1;
                swap.into_iter().for_each(|weak| less[weak] += 1);
                if pays(&self.classes.only(&self.board, &less, meter)?)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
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
        true => a[0].types.contains(b[0].types & ManaTypes::COLORS),
        false => {
            ability::size(b) <= ability::size(a).min(254) && ability::supply(b).fits(&ability::supply(a))
        }
    };
    let abilities = strong.abilities();
    let is_matched = |b: &Ability, option: &Bundle| {
        abilities.iter().any(|a| matches(a, b) && a.options.iter().any(|own| includes(a, own, option)))
    };
    strong.is_snow() >= weak.is_snow()
        && weak.abilities().iter().all(|b| b.options.iter().all(|option| is_matched(b, option)))
}
