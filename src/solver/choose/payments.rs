//! The meaningfully different payments of one cost.

use super::dominance::Dominance;
use super::holdings::{Holding, Holdings, with_one_more};
use super::regions::{Counts, Queue, Region};
use super::{Preferences, RankScale, Standing};
use crate::solver::error::unless_refused;
use crate::solver::meter::Meter;
use crate::{Amounts, Board, PayError, Payer, Payment, Pool, Query, Spell};
use alloc::vec::Vec;
use foldhash::fast::FixedState;
use hashbrown::HashSet;

/// The share of the effort that may go into each payment: into bettering it, into showing that it is not dominated,
/// and into proving that it is the next.
const SHARE_FOR_EACH: u64 = 24;

/// The payments among which a player has a real choice, in the default order of [`Query::pay`].
///
/// Payments are one where they use as many of identical sources, spend the same of the pool and leave the same types
/// floating. A payment is left out where, for no more life, one of its sources could be spared, or swapped for
/// something unused that can do strictly less: a Plains is tapped for `{W}` in place of a white-blue dual, and white
/// mana in the pool is spent in place of either.
///
/// `require` and the exclusions apply; ranks, `keep` and `colors` do not. One budget covers the whole walk, and an
/// error ends it.
///
/// On a large board the [effort](crate::Payer::effort) can run out. A payment that is not
/// [proved best](Payment::is_proved_best) may come before a better one, or be one that could have been left out. And
/// after two payments, the walk may [give up](Self::is_complete) on finding another.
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
    /// The usable board, and the walk on it. `None` until the first payment is asked for.
    walk: Option<(Board, Walk)>,
    is_over: bool,
}

impl Payments<'_> {
    /// Whether the walk has ended with every payment listed.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.is_over && self.walk.as_ref().is_some_and(|(_, walk)| walk.is_complete)
    }
}

struct Walk {
    holdings: Holdings,
    dominance: Dominance,
    /// What is still to be solved, by a standing that it cannot beat, and what is solved, by its own.
    open: Queue<Standing, Lead>,
    solved: Queue<Standing, (Lead, Payment)>,
    /// Other mana to let float, where trying it has used the effort up: most such leads give a known payment again.
    postponed: Queue<Standing, Lead>,
    /// What has been weighed, and what has been listed with the mana that it leaves.
    seen: HashSet<Usage, FixedState>,
    listed: HashSet<(Usage, Amounts), FixedState>,
    is_complete: bool,
}

/// Where a payment is looked for.
enum Lead {
    Region(Region),
    /// It is near one that was found, and uses at most this much. Some region has it too, but most payments of a large
    /// board are dominated, and the regions are slow to reach the others.
    Shortcut(Counts),
    /// It uses what a listed one does, and lets these of its [floats](Holdings::floats) float, of `most` in all.
    Floats {
        used: Counts,
        floats: Vec<usize>,
        most: u64,
    },
}

/// What a payment uses, where it does not matter which of two equal shared sources it is.
type Usage = Vec<(u16, Vec<u32>)>;

/// The query, with the board and the preferences that a walk goes by.
struct Asker<'a> {
    payer: Payer<'a>,
    query: Query<'a>,
    meter: &'a Meter,
    /// That of the whole query.
    effort: u64,
}

impl<'a> Payments<'a> {
    pub(in crate::solver) fn new(query: Query<'a>) -> Self {
        Self { query, meter: query.payer.meter(), walk: None, is_over: false }
    }

    fn advance(&mut self) -> Result<Option<Payment>, PayError> {
        let Self { query, meter, .. } = self;
        let preferences = Preferences { required: query.preferences.required, ..Preferences::default() };
        let (board, walk) = match &mut self.walk {
            Some(started) => started,
            None => {
                let board = query.usable_board()?.into_owned();
                let walk =
                    Walk::new(&Payer { board: &board, ..query.payer }, &query.spell, &preferences, meter)?;
                self.walk.insert((board, walk))
            }
        };
        let payer = Payer { board, ..query.payer };
        let (effort, payer) = (payer.effort, payer.effort(payer.effort / SHARE_FOR_EACH));
        walk.next(&Asker { payer, query: Query { preferences, ..*query }, meter, effort })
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

impl Asker<'_> {
    fn standing(&self, payment: &Payment) -> Standing {
        let preferences = &self.query.preferences;
        Standing::of(payment, self.payer.board, preferences, &RankScale::new(preferences))
    }

    fn pay(&self, payer: &Payer<'_>, reserve: Option<&Pool>) -> Result<Payment, PayError> {
        payer.best(&self.query.spell, &Preferences { reserve, ..self.query.preferences }, self.meter)
    }
}

impl Walk {
    fn new(
        payer: &Payer<'_>,
        spell: &Spell<'_>,
        preferences: &Preferences<'_>,
        meter: &Meter,
    ) -> Result<Self, PayError> {
        let holdings = Holdings::new(payer, preferences, meter)?;
        let dominance = Dominance::new(&holdings, payer, spell, meter)?;
        let mut open = Queue::new();
        open.push(Standing::default(), Lead::Region(holdings.whole.clone()));
        let (solved, postponed, seen, listed) =
            (Queue::new(), Queue::new(), HashSet::default(), HashSet::default());
        Ok(Self { holdings, dominance, open, solved, postponed, seen, listed, is_complete: false })
    }

    fn next(&mut self, asker: &Asker<'_>) -> Result<Option<Payment>, PayError> {
        let start = asker.meter.left();
        loop {
            let spent = start - asker.meter.left();
            let is_next =
                self.solved.lowest().is_some_and(|next| self.open.lowest().is_none_or(|open| next <= open));
            let may_hurry = spent > asker.effort / SHARE_FOR_EACH;
            if spent > asker.effort && self.listed.len() > 1 {
                return Ok(None);
            } else if let Some((standing, (lead, mut payment))) =
                (is_next || may_hurry).then(|| self.solved.pop()).flatten()
            {
                if self.weigh(asker, lead, &mut payment, standing)? {
                    payment.is_cut_off |= !is_next || self.postponed.lowest().is_some();
                    return Ok(Some(payment));
                }
            } else if let Some((bound, lead)) = self.open.pop() {
                if spent > asker.effort && matches!(lead, Lead::Floats { .. }) {
                    self.postponed.push(bound, lead);
                    continue;
                }
                // Even finding some payment can be hard, and by now the player has a choice.
                let effort = if self.listed.len() > 1 { asker.effort } else { u64::MAX };
                if !asker.meter.within(effort, || self.solve(asker, lead, &bound))? {
                    return Ok(None);
                }
            } else if let Some((bound, lead)) = self.postponed.pop() {
                self.solve(asker, lead, &bound)?;
            } else {
                self.is_complete = true;
                return Ok(None);
            }
        }
    }

    fn solve(&mut self, asker: &Asker<'_>, mut lead: Lead, bound: &Standing) -> Result<(), PayError> {
        let (most, floats) = match &mut lead {
            Lead::Region(region) => match self.dominance.tighten(region, &self.holdings.whole) {
                true => (&region.most, Vec::new()),
                false => return Ok(()),
            },
            Lead::Floats { used, floats, .. } => {
                let kinds = self.holdings.floats(&asker.payer, asker.payer.board, used, false);
                (&*used, floats.iter().map(|&kind| kinds[kind]).collect())
            }
            Lead::Shortcut(most) => (&*most, Vec::new()),
        };
        let pay = |payer: &Payer<'_>, reserve: Option<&Pool>| asker.pay(payer, reserve);
        if let Some(payment) = self.holdings.best_within(&asker.payer, most, &floats, asker.meter, &pay)? {
            let standing = asker.standing(&payment);
            // Other mana may float only where that takes no more.
            if floats.is_empty() || standing <= *bound {
                self.solved.push(standing, (lead, payment));
            }
        }
        Ok(())
    }

    /// Queues what a payment leads to, and says whether it is to be listed.
    fn weigh(
        &mut self,
        asker: &Asker<'_>,
        lead: Lead,
        payment: &mut Payment,
        standing: Standing,
    ) -> Result<bool, PayError> {
        let mut used = self.holdings.used(payment, asker.payer.board);
        let usage = self.usage(&used, asker.payer.board);
        asker.meter.spend(64 + 16 * used.len())?;
        let (mut floats, mut most) = (Vec::new(), payment.floating().total());
        match lead {
            Lead::Region(region) => {
                for (_, part) in region.split(&used, 0..used.len(), asker.meter)? {
                    self.open.push(standing.clone(), Lead::Region(part));
                }
            }
            Lead::Shortcut(_) => {}
            Lead::Floats { used: same, floats: own, most: size } => (used, floats, most) = (same, own, size),
        }
        if floats.is_empty() {
            if !self.seen.insert(usage.clone()) {
                return Ok(false);
            }
            let mut less = None;
            let look = || self.less(asker, &used, &standing).map(|found| less = found);
            payment.is_cut_off |= !asker.meter.within(asker.effort / (SHARE_FOR_EACH / 2), look)?;
            if let Some(less) = less {
                self.solved.push(asker.standing(&less), (Lead::Shortcut(Counts::new()), less));
                return Ok(false);
            }
            self.queue_neighbors(asker, &used, &standing)?;
            let unspent = self.holdings.list.iter().zip(self.holdings.whole.most.iter().zip(&used));
            let of_pool = unspent.filter(|(holding, _)| matches!(holding, Holding::Pool(_)));
            most -= of_pool.map(|(_, (all, used))| u64::from(all - used)).sum::<u64>();
        }
        if (floats.len() as u64) < most {
            let kinds = self.holdings.floats(&asker.payer, asker.payer.board, &used, false).len();
            for floats in with_one_more(&floats, kinds) {
                self.open.push(standing.clone(), Lead::Floats { used: used.clone(), floats, most });
            }
        }
        let is_same = usage == self.usage(&used, asker.payer.board);
        Ok(is_same && self.listed.insert((usage, payment.floating())))
    }

    /// Looks for payments that do without one thing, and use nothing in its place that something unused is weaker than.
    fn queue_neighbors(
        &mut self,
        asker: &Asker<'_>,
        used: &[u32],
        standing: &Standing,
    ) -> Result<(), PayError> {
        let whole = &self.holdings.whole;
        let is_dominated = |strong| self.dominance.weaker(strong).any(|weak| used[weak] < whole.most[weak]);
        let are_dominated: Vec<_> = (0..used.len()).map(is_dominated).collect();
        for holding in (0..used.len()).filter(|&holding| used[holding] > whole.least[holding]) {
            asker.meter.spend(10 + used.len())?;
            let is_barred = |other| are_dominated[other] || self.dominance.is_weaker(holding, other);
            let most = |other| if is_barred(other) { used[other] } else { whole.most[other] };
            let mut most: Counts = (0..used.len()).map(most).collect();
            most[holding] = used[holding] - 1;
            self.open.push(standing.clone(), Lead::Shortcut(most));
        }
        Ok(())
    }

    fn usage(&self, used: &[u32], board: &Board) -> Usage {
        let mut shared = Vec::<(usize, Vec<u32>)>::new();
        let mut others = Vec::new();
        for ((holding, &used), &whole) in self.holdings.list.iter().zip(used).zip(&self.holdings.whole.most) {
            match (holding, shared.last_mut()) {
                (Holding::Sources { entries, is_shared: true, .. }, Some((last, counts)))
                    if *last == entries[0] =>
                {
                    counts.extend([used, whole]);
                }
                (Holding::Sources { entries, is_shared: true, .. }, _) => {
                    shared.push((entries[0], [used, whole].into()))
                }
                _ => others.push(used),
            }
        }
        let mut usage: Usage =
            shared.into_iter().map(|(entry, counts)| (board.entries()[entry].kind(), counts)).collect();
        usage.sort_unstable();
        usage.push((0, others));
        usage
    }

    /// A payment for no more life that uses one thing less, or a weaker thing in its place.
    fn less(
        &self,
        asker: &Asker<'_>,
        used: &[u32],
        standing: &Standing,
    ) -> Result<Option<Payment>, PayError> {
        let Asker { mut payer, query, meter, .. } = *asker;
        if !payer.lethal && payer.board.sharing().uses().all(|(ability, _)| ability.gain == 0) {
            payer = payer.life(i64::from(standing.life) + 1);
        }
        let whole = &self.holdings.whole;
        let pay = |payer: &Payer<'_>, _: Option<&Pool>| match payer.decide_with(
            &query.spell,
            &query.preferences,
            meter,
        )? {
            true => asker.pay(payer, None),
            false => Err(PayError::CannotPay),
        };
        let surplus = self.holdings.surplus(&payer, used, &query.spell, meter)?;
        for holding in (0..used.len()).filter(|&holding| used[holding] > whole.least[holding]) {
            let spared =
                (u64::from(self.holdings.sure_mana(holding, payer.board)) <= surplus).then_some(None);
            let swaps = self.dominance.weaker(holding).filter(|&weak| used[weak] < whole.most[weak]);
            for swap in spared.into_iter().chain(swaps.map(Some)) {
                let mut less = used.to_vec();
                less[holding] -= 1;
                swap.into_iter().for_each(|weak| less[weak] += 1);
                let found = self.holdings.best_within(&payer, &less, &[], meter, &pay)?;
                if let Some(payment) =
                    found.filter(|payment| asker.standing(payment).toll() <= standing.toll())
                {
                    return Ok(Some(payment));
                }
            }
        }
        Ok(None)
    }
}
