//! Paying so that other spells stay castable: branch and bound over the [regions](super::regions).
//!
//! The regions that may take the least life go first. So whenever the search is cut off, no payment that keeps as much
//! as the best so far takes less. Among those, it goes for the ones that hold back the most of what the spells need.

use super::holdings::{Float, Holdings, Pay, with_one_more};
use super::regions::{Counts, Queue, Region};
use super::{RankScale, Standing, standing};
use crate::solver::meter::Meter;
use crate::{Ability, ManaTable, ManaTypes, PayError, Payer, Payment, Query, Spell};
use alloc::{rc::Rc, vec::Vec};
use core::cmp::Reverse;
use core::slice;

/// How many of the spells steer the search. All of them count in its result.
const STEERING: usize = 4;

/// Whether each of the query's spells to keep can be cast after a payment.
pub(in crate::solver) fn kept(
    query: &Query<'_>,
    payment: &Payment,
    meter: &Meter,
) -> Result<Vec<bool>, PayError> {
    after(&query.payer, payment, |later| {
        query.preferences.keep.iter().map(|spell| later.decide(spell, meter)).collect()
    })
}

/// Asks a question of the payer as a payment leaves them.
fn after<T>(
    payer: &Payer<'_>,
    payment: &Payment,
    ask: impl FnOnce(&Payer<'_>) -> Result<T, PayError>,
) -> Result<T, PayError> {
    let (life, pool, mut board) =
        (payer.life_after(payment)?, payer.floating(payment, true)?, payer.board.clone());
    board.tap_for(payment).map_err(|_| PayError::CannotPay)?;
    ask(&Payer { board: &board, pool: &pool, life, ..*payer })
}

/// What is left for the other spells.
#[derive(Clone)]
struct Outlook {
    castable: Vec<bool>,
    /// The colored symbols of the others that there is no mana for.
    missing_colors: u32,
}

/// Lower is better.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// More spells, and then earlier ones.
    kept: Reverse<(usize, Vec<bool>)>,
    /// Its utility is 0, since colors come before that.
    standing: Standing,
    missing_colors: u32,
    utility: u64,
}

impl Score {
    fn new(outlook: &Outlook, standing: &Standing) -> Self {
        let count = outlook.castable.iter().filter(|&&castable| castable).count();
        let mut standing = standing.clone();
        let utility = core::mem::take(&mut standing.utility);
        Self {
            kept: Reverse((count, outlook.castable.clone())),
            standing,
            missing_colors: outlook.missing_colors,
            utility,
        }
    }
}

/// Which payments of its region a node stands for.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// Those in which no mana has to float.
    Plain,
    /// Those that use exactly the maxima, and let the node's mana float.
    Surplus,
    /// Those that let the node's mana float, whatever more they use for it. That can free some of a source's mana,
    /// or activate an ability that takes mana or permanents while it is still possible.
    Early,
}

struct Node {
    region: Region,
    scope: Scope,
    /// By their places among [`Holdings::floats`], in ascending order.
    floats: Vec<usize>,
    /// None of its payments does better.
    outlook: Rc<Outlook>,
    standing: Standing,
    /// The best of them, once that is known.
    payment: Option<Payment>,
}

impl Node {
    /// Some of this node's payments, under its bounds.
    fn child(&self, region: Region, scope: Scope, floats: Vec<usize>) -> Self {
        let (outlook, standing) = (self.outlook.clone(), self.standing.clone());
        Self { region, scope, floats, outlook, standing, payment: None }
    }
}

/// The least life that a node takes, and then how far what it holds back falls short of each steering spell.
type Promise = ((u64, u32), [u32; STEERING]);

struct Keeper<'a> {
    /// The query's payer, with only what this payment may use. The other spells may use the rest too.
    payer: &'a Payer<'a>,
    query: &'a Query<'a>,
    meter: &'a Meter,
    pay: &'a Pay<'a>,
    holdings: Holdings,
    scale: RankScale,
    /// The most that any payment can leave.
    room: ManaTable,
    /// What the board's fees take off its ceiling. Mana that floats has had its fee paid.
    fees: ManaTable,
    /// The demands of the steering spells.
    goals: Vec<ManaTable>,
    queue: Queue<Promise, Node>,
    best: Option<(Score, u64, Payment)>,
    is_exact: bool,
}

pub(super) fn best(
    payer: &Payer<'_>,
    query: &Query<'_>,
    meter: &Meter,
    pay: &Pay<'_>,
) -> Result<Payment, PayError> {
    let first = pay(payer, None)?;
    let (mut best, mut is_exact) = (None, false);
    let is_finished = meter.within(payer.effort, || {
        let mut keeper = Keeper::new(payer, query, meter, pay)?;
        let outcome = keeper.run(first.clone());
        is_exact = keeper.is_exact;
        best = keeper.best.map(|(.., payment)| payment);
        outcome
    })?;
    Ok(Payment { is_cut_off: !is_finished || !is_exact, ..best.unwrap_or(first) })
}

impl<'a> Keeper<'a> {
    fn new(
        payer: &'a Payer<'a>,
        query: &'a Query<'a>,
        meter: &'a Meter,
        pay: &'a Pay<'a>,
    ) -> Result<Self, PayError> {
        meter.spend(query.preferences.keep.len() / 4 * payer.board.len())?;
        let all: Vec<_> = query.preferences.keep.iter().copied().chain([query.spell]).collect();
        let ceiling = query.payer.reach(&all).ceiling;
        let left = ceiling.minus(&query.payer.least_demand(&query.spell));
        // A table that has stopped counting stands for any amount.
        let room =
            if ceiling.total() == u8::MAX { ceiling } else { left.min(&ManaTable::filled(left.total())) };
        let fee = |(ability, uses): (&Ability, u32)| {
            ability.typed_fee().with(ManaTypes::all(), ability.fee_size()).times(uses)
        };
        let fees =
            query.payer.board.sharing().uses().map(fee).fold(ManaTable::ZERO, |sum, fee| sum.plus(&fee));
        Ok(Self {
            fees,
            payer,
            query,
            meter,
            pay,
            holdings: Holdings::new(payer, &query.preferences, meter)?,
            scale: RankScale::new(&query.preferences),
            room,
            goals: Vec::new(),
            queue: Queue::new(),
            best: None,
            is_exact: true,
        })
    }

    fn run(&mut self, first: Payment) -> Result<(), PayError> {
        let outlook = Rc::new(self.best_outlook()?);
        let (keep, payer) = (self.query.preferences.keep, &self.query.payer);
        let spells = || keep.iter().zip(&outlook.castable);
        let castable = spells().filter(|(_, is)| **is).map(|(spell, _)| payer.least_demand(spell));
        let others = spells().filter(|(_, is)| !**is).map(|(spell, _)| colors(spell));
        self.goals = castable.chain(others).take(STEERING).collect();
        let region = self.holdings.whole.clone();
        let (scope, standing) = (Scope::Plain, Standing::default());
        let mut root = Node { region, scope, floats: Vec::new(), outlook, standing, payment: None };
        self.solve(&mut root, first);
        let (holdings, board) = (&self.holdings, self.payer.board);
        let is_large = |at| holdings.profile(at, board).is_some() && holdings.can_leave_some(at, board);
        if (0..holdings.list.len()).any(is_large) {
            self.queue_early_floats(&root)?;
        }
        self.queue.push((root.standing.toll(), [0; STEERING]), root);
        while let Some((promise, node)) = self.queue.pop() {
            self.meter.spend(4 + keep.len() / 8)?;
            if !self.can_win(&node.outlook, &node.standing) {
                continue;
            }
            match node.payment {
                Some(_) => self.expand(promise, node),
                None => self.evaluate(promise, node),
            }?;
        }
        Ok(())
    }

    /// A spell that cannot be cast along with this one is lost in any payment.
    fn best_outlook(&self) -> Result<Outlook, PayError> {
        let Query { payer, spell, preferences } = self.query;
        // Where the order matters, casting one after the other can do more than paying for both at once.
        let is_in_turn = payer.board.is_intricate || payer.lethal;
        let mut castable = Vec::new();
        for other in preferences.keep {
            let both = [*other, *spell];
            let spells = if is_in_turn { &both[..1] } else { &both };
            let fits = other.check().is_ok() && payer.least_demand(other).fits(&self.room);
            castable.push(fits && payer.decide_together(spells, self.meter)?);
        }
        Ok(self.with_colors(castable, |_| self.room))
    }

    /// Which of the spells that are castable at `best` can be cast by a payer.
    fn outlook(&self, later: &Payer<'_>, best: &Outlook) -> Result<Outlook, PayError> {
        self.meter.spend(40 + (2 + best.castable.len()) * (8 + later.board.len()))?;
        let mut castable = best.castable.clone();
        for (other, is_castable) in self.query.preferences.keep.iter().zip(&mut castable) {
            *is_castable = *is_castable && later.decide(other, self.meter)?;
        }
        Ok(self.with_colors(castable, |spell| later.reach(slice::from_ref(spell)).ceiling.min(&self.room)))
    }

    /// The most that a supply could do for the spells that are castable at `best`.
    fn outlook_on_tables(&self, supply: &ManaTable, best: &Outlook) -> Outlook {
        let (supply, spells) =
            (supply.min(&self.room), self.query.preferences.keep.iter().zip(&best.castable));
        let castable = spells.map(|(spell, &is)| is && self.query.payer.least_demand(spell).fits(&supply));
        self.with_colors(castable.collect(), |_| supply)
    }

    fn with_colors(&self, castable: Vec<bool>, supply: impl Fn(&Spell<'_>) -> ManaTable) -> Outlook {
        let lost =
            self.query.preferences.keep.iter().zip(&castable).filter(|(_, is_castable)| !**is_castable);
        let missing = lost.map(|(spell, _)| u32::from(colors(spell).minus(&supply(spell)).largest()));
        Outlook { missing_colors: missing.sum(), castable }
    }

    fn can_win(&self, outlook: &Outlook, standing: &Standing) -> bool {
        self.best.as_ref().is_none_or(|(best, ..)| Score::new(outlook, standing) < *best)
    }

    fn solve(&mut self, node: &mut Node, payment: Payment) {
        self.is_exact &= !payment.is_cut_off;
        node.standing = Standing::of(&payment, self.query.payer.board, &self.query.preferences, &self.scale);
        node.payment = Some(payment);
    }

    fn floats(&self, used: &[u32]) -> Vec<Float<'a>> {
        let has_origins = self.query.preferences.keep.iter().any(|spell| !spell.is_ordinary());
        self.holdings.floats(self.payer, self.query.payer.board, used, has_origins)
    }

    /// Finds a node's best payment, and queues it again by the life that this takes.
    fn evaluate(&mut self, (_, shortages): Promise, mut node: Node) -> Result<(), PayError> {
        // Nothing in a region keeps more than its minima leave.
        let is_gone = |(holding, &least): (usize, &u32)| {
            if self.holdings.can_leave_some(holding, self.payer.board) { 0 } else { least }
        };
        let gone: Counts = node.region.least.iter().enumerate().map(is_gone).collect();
        let (board, pool) = self.holdings.without(&self.query.payer, &gone);
        self.meter.spend(40 + (4 + self.query.preferences.keep.len() / 4) * board.len())?;
        let left =
            Payer { board: &board, pool: &pool, ..self.query.payer }.reach(self.query.preferences.keep);
        node.outlook = Rc::new(self.outlook_on_tables(&left.ceiling.plus(&self.fees), &node.outlook));
        if !self.can_win(&node.outlook, &node.standing) {
            return Ok(());
        }
        let kinds = match node.scope {
            Scope::Plain => Vec::new(),
            Scope::Surplus => self.floats(&node.region.most),
            Scope::Early => self.floats(&self.holdings.whole.most),
        };
        let floats: Vec<_> = node.floats.iter().map(|&kind| kinds[kind]).collect();
        let payment =
            self.holdings.best_within(self.payer, &node.region.most, &floats, self.meter, self.pay)?;
        // A payment that the budget has cut short may take more life than it has to.
        self.meter.spend(1)?;
        if let Some(payment) = payment {
            self.solve(&mut node, payment);
            self.queue.push((node.standing.toll(), shortages), node);
        }
        Ok(())
    }

    /// Weighs a node's payment, and queues the nodes that might do better.
    fn expand(&mut self, promise: Promise, mut node: Node) -> Result<(), PayError> {
        let Some(payment) = node.payment.take() else { return Ok(()) };
        let used = match node.scope {
            Scope::Surplus => node.region.most.clone(),
            Scope::Plain | Scope::Early => self.holdings.used(&payment, self.payer.board),
        };
        let (own, unused) = after(&self.query.payer, &payment, |later| {
            let unused =
                Payer { pool: self.query.payer.pool, ..*later }.reach(self.query.preferences.keep).ceiling;
            Ok((self.outlook(later, &node.outlook)?, unused))
        })?;
        let (score, usefulness) =
            (Score::new(&own, &node.standing), standing::usefulness(&payment, self.query.payer.board));
        if self.best.as_ref().is_none_or(|(best, missed, _)| (&score, usefulness) < (best, *missed)) {
            self.best = Some((score, usefulness, payment));
        }
        if !self.can_win(&node.outlook, &node.standing) {
            return Ok(());
        }
        if node.scope != Scope::Early {
            self.queue_floats(promise, &node, &used, &unused)?;
        } else if node.region.most == self.holdings.whole.most {
            self.queue_early_floats(&node)?;
        }
        if node.scope == Scope::Surplus { Ok(()) } else { self.queue_parts(node, &used) }
    }

    /// Queues the payments from all holdings that let one more mana float, behind the others that take as much life.
    fn queue_early_floats(&mut self, node: &Node) -> Result<(), PayError> {
        let keep = self.query.preferences.keep;
        if keep.iter().all(|spell| spell.most_mana() <= node.floats.len() as u64) {
            return Ok(());
        }
        let kinds = self.floats(&self.holdings.whole.most).len();
        for floats in with_one_more(&node.floats, kinds) {
            self.meter.spend(20 + self.holdings.list.len())?;
            let child = node.child(self.holdings.whole.clone(), Scope::Early, floats);
            self.queue.push((node.standing.toll(), [u32::MAX; STEERING]), child);
        }
        Ok(())
    }

    /// Queues the payments from the same holdings that let one more mana float, if any mana would help.
    fn queue_floats(
        &mut self,
        promise: Promise,
        node: &Node,
        used: &[u32],
        unused: &ManaTable,
    ) -> Result<(), PayError> {
        let surplus = self.holdings.surplus(self.payer, used, &self.query.spell, self.meter)?;
        let kinds = self.floats(used);
        let is_uncounted = self.query.preferences.progress.is_some()
            || kinds.iter().any(|(_, traits)| !traits.restriction.is_free());
        let surplus = if is_uncounted { u64::MAX } else { surplus };
        if surplus <= node.floats.len() as u64 {
            return Ok(());
        }
        let types: ManaTypes = kinds.iter().map(|&(kind, _)| ManaTypes::of(kind)).collect();
        let supply = unused.plus(&ManaTable::supply(types).times(surplus.min(255) as u32));
        let outlook = Rc::new(self.outlook_on_tables(&supply, &node.outlook));
        for floats in with_one_more(&node.floats, kinds.len()) {
            let region = Region { least: used.to_vec(), most: used.to_vec() };
            self.meter.spend(20 + used.len())?;
            let child = Node { outlook: outlook.clone(), ..node.child(region, Scope::Surplus, floats) };
            self.queue.push(promise, child);
        }
        Ok(())
    }

    /// Splits a node's region. The part that holds back the most helpful holding has no new minima.
    fn queue_parts(&mut self, mut node: Node, used: &[u32]) -> Result<(), PayError> {
        let region = core::mem::take(&mut node.region);
        let (holdings, board) = (&self.holdings, self.payer.board);
        self.meter.spend(used.len() * (8 + 4 * self.goals.len()))?;
        let worth: Vec<_> = (0..used.len()).map(|holding| holdings.worth(holding, board)).collect();
        let held_back =
            |sum: ManaTable, at: usize| sum.plus(&worth[at].times(holdings.whole.most[at] - region.most[at]));
        let held = (0..used.len()).fold(ManaTable::ZERO, held_back);
        let shortages_without = |holding: usize| {
            let held = held.plus(&worth[holding].times(region.most[holding] + 1 - used[holding]));
            core::array::from_fn(|goal| self.goals.get(goal).map_or(0, |demand| demand.minus(&held).sum()))
        };
        let shortages: Vec<[u32; STEERING]> = (0..used.len()).map(shortages_without).collect();
        let mut order: Vec<_> = (0..used.len()).collect();
        order.sort_by_key(|&holding| shortages[holding]);
        for (holding, region) in region.split(used, order.into_iter(), self.meter)?.into_iter().rev() {
            let shortages =
                if node.scope == Scope::Early { [u32::MAX; STEERING] } else { shortages[holding] };
            let child = node.child(region, node.scope, node.floats.clone());
            self.queue.push((node.standing.toll(), shortages), child);
        }
        Ok(())
    }
}

/// What a spell's printed symbols demand of colors.
fn colors(spell: &Spell<'_>) -> ManaTable {
    spell.demand(0)
}
