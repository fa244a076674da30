//! Paying by hand, on a board.

use super::moves::ways_to_activate;
use super::progress::Progress;
use crate::solver::choose::{self, Preferences};
use crate::solver::error::unless_refused;
use crate::solver::life::LIFE_FOR_MANA;
use crate::solver::meter::Meter;
use crate::solver::search::{self, Balance, DeadEnd};
use crate::{Activation, Amounts, Board, Cost, Fault, Limit, PayError, Payer, Payment, Query, Step, Symbol};
use alloc::vec::Vec;

/// A payment in progress on a board, for a player who taps by hand. [`Query::by_hand`] starts one.
///
/// No mana is committed to a symbol or to an ability until the end, so a move never spoils a payment by paying with
/// the wrong mana. The query's choices, such as ranks and exclusions, bear on [`finish`](Self::finish) alone.
///
/// ```
/// use manasolve::{Activation, Board, Cost, Move, Source};
///
/// let cost: Cost = "{W}{U}".parse()?;
/// let board = Board::new(&["Forest".parse::<Source>()?, "{1}: WU".parse()?])?;
/// let mut pending = board.query(&cost).by_hand();
///
/// // The Signet is not offered until there is mana for it.
/// let forest = Move::from(Activation { source: 0, ability: 0, count: 1, adds: "G".parse()? });
/// assert_eq!(pending.moves()?, [forest.clone()]);
/// pending.make(forest)?;
/// assert_eq!(pending.status()?.floating.to_string(), "G");
///
/// assert_eq!(pending.finish()?.activations().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PendingPayment<'a> {
    query: Query<'a>,
    made: Vec<Move>,
}

/// One thing that a player does toward a payment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    /// Activates an ability, or has a source stand in for mana.
    Activate(Step),
    /// Puts 2 life toward a symbol that life can pay.
    PayLife,
}

impl Move {
    /// The life that [`Self::PayLife`] pays.
    pub const LIFE: u32 = LIFE_FOR_MANA;
}

impl<T: Into<Step>> From<T> for Move {
    fn from(step: T) -> Self {
        Self::Activate(step.into())
    }
}

/// How far a [`PendingPayment`] has got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PaymentStatus {
    /// The mana in the pool, before any is spent on the cost. Where abilities could have taken one mana or another,
    /// this is what leaves the least to pay.
    pub floating: Amounts,
    /// What that mana, the stand-ins and the life leave to pay, with the generic mana first. It is `{0}` for nothing.
    pub remaining: Cost,
    /// Whether the moves so far are a payment.
    pub is_paid: bool,
    /// Whether they are one, or more moves would make them one.
    pub can_finish: bool,
}

/// Some moves, as the solver takes them.
struct Position {
    steps: Vec<Step>,
    symbol_life: u32,
}

impl Position {
    fn after<'m>(moves: impl IntoIterator<Item = &'m Move>) -> Self {
        let mut position = Self { steps: Vec::new(), symbol_life: 0 };
        for made in moves {
            match made {
                Move::Activate(step) => position.steps.push(step.clone()),
                Move::PayLife => position.symbol_life = position.symbol_life.saturating_add(LIFE_FOR_MANA),
            }
        }
        position
    }

    /// The progress, and the board that is left.
    fn progress<'a>(&'a self, payer: &Payer<'a>, meter: &Meter) -> Result<(Progress<'a>, Board), Fault> {
        meter.spend(8 * self.steps.len() + payer.board.len())?;
        let (progress, after) = Progress::new(payer, &self.steps)?;
        Ok((Progress { symbol_life: self.symbol_life, ..progress }, after))
    }
}

/// Moves that have been made are legal, so nothing else can go wrong with them.
fn unchecked(fault: Fault) -> PayError {
    match fault {
        Fault::Unchecked(error) => error,
        _ => Limit::Mana.into(),
    }
}

impl<'a> PendingPayment<'a> {
    pub(in crate::solver) fn new(query: Query<'a>) -> Self {
        Self { query, made: Vec::new() }
    }

    /// The moves that have been made, in order.
    #[must_use]
    pub fn made(&self) -> &[Move] {
        &self.made
    }

    /// Makes a move, whether or not it can lead to a payment.
    ///
    /// # Errors
    /// The move is not legal now, or it is a stand-in or life with nothing to pay. Then nothing changes. The fault's
    /// step counts the activations.
    pub fn make(&mut self, next: impl Into<Move>) -> Result<(), Fault> {
        self.make_all([next.into()])
    }

    /// Makes several moves, or none of them.
    ///
    /// # Errors
    /// As for [`Self::make`].
    pub fn make_all(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<(), Fault> {
        let moves: Vec<_> = moves.into_iter().collect();
        self.balance(&Position::after(self.made.iter().chain(&moves)), &self.query.payer.meter())?;
        self.made.extend(moves);
        Ok(())
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Option<Move> {
        self.made.pop()
    }

    /// The moves that can be made now, each of one copy, by source and ability.
    ///
    /// An ability is listed in at most 256 ways, and with more than five mana of any types, in one type at a time.
    /// [`Self::make`] takes the others too. If the payment can be finished, some listed move leads there.
    ///
    /// # Errors
    /// As for [`Query::can_pay`], and the cost is absent.
    pub fn moves(&self) -> Result<Vec<Move>, PayError> {
        let Query { payer, spell, .. } = self.query;
        let (position, meter) = (Position::after(&self.made), payer.meter());
        spell.check()?;
        let (progress, board) = position.progress(&payer, &meter).map_err(unchecked)?;
        let preferences = Preferences { progress: Some(&progress), ..Preferences::default() };
        let rest =
            unless_refused(Payer { board: &board, ..payer.effort(0) }.best(&spell, &preferences, &meter))?;
        let mut advised = rest.and_then(|payment| payment.steps().nth(position.steps.len()));
        advised.iter_mut().for_each(|step| step.activation = Activation { count: 1, ..step.activation });
        let sharing = board.sharing();
        let mut legal = Vec::new();
        let mut offer = |next: Move| {
            match self.balance(&Position::after(self.made.iter().chain([&next])), &meter) {
                Ok(_) => legal.push(next),
                Err(Fault::Unchecked(error)) => return Err(error),
                Err(_) => {}
            }
            Ok(())
        };
        for source in 0..board.len() {
            for ability in (0..board.abilities(source).len()).filter(|&it| sharing.most_uses(source, it) > 0)
            {
                let mut steps = ways_to_activate(&payer, &board, source, ability);
                let is_here =
                    |step: &mut Step| (step.activation.source, step.activation.ability) == (source, ability);
                let unlisted =
                    advised.take_if(is_here).filter(|step| !steps.iter().any(|it| is_alike(it, step)));
                steps.extend(unlisted);
                steps.into_iter().map(Move::Activate).try_for_each(&mut offer)?;
            }
        }
        offer(Move::PayLife)?;
        Ok(legal)
    }

    /// For each of some moves by itself, whether the payment could still be finished after it. That is `false` for
    /// one that is not legal.
    ///
    /// # Errors
    /// As for [`Query::can_pay`].
    pub fn can_finish_after(&self, moves: &[Move]) -> Result<Vec<bool>, PayError> {
        let meter = self.query.payer.meter();
        let leads = |next| self.leads_to_payment(&Position::after(self.made.iter().chain([next])), &meter);
        moves.iter().map(leads).collect()
    }

    /// What floats, what is left, and whether that can be paid.
    ///
    /// # Errors
    /// As for [`Self::moves`].
    pub fn status(&self) -> Result<PaymentStatus, PayError> {
        let (position, meter) = (Position::after(&self.made), self.query.payer.meter());
        let (Balance { floating, mut remaining }, is_affordable) =
            self.balance(&position, &meter).map_err(unchecked)?;
        let is_paid = remaining.is_empty() && is_affordable;
        remaining.extend(remaining.is_empty().then_some(Symbol::generic(0)));
        let can_finish = is_paid || self.leads_to_payment(&position, &meter)?;
        Ok(PaymentStatus { floating, remaining: Cost::from_symbols(remaining)?, is_paid, can_finish })
    }

    /// The best payment that starts with the moves so far. Their steps are its first. After a move, `keep` no longer
    /// holds mana of the pool back, since that move may have spent it.
    ///
    /// # Errors
    /// As for [`Query::pay`].
    pub fn finish(&self) -> Result<Payment, PayError> {
        if self.made.is_empty() {
            return self.query.pay();
        }
        let (position, meter) = (Position::after(&self.made), self.query.payer.meter());
        let (progress, board) = position.progress(&self.query.payer, &meter).map_err(unchecked)?;
        // A required source has done what it had to once it is activated, unless that tapped it and copies are left.
        let is_open = |&source: &usize| {
            let steps = position.steps.iter().zip(progress.abilities());
            let mut own = steps.filter(|(step, _)| step.activation.source == source);
            own.all(|(_, ability)| ability.taps() && board.untapped(source) > 0)
        };
        let required: Vec<_> = self.query.preferences.required.iter().copied().filter(is_open).collect();
        let preferences =
            Preferences { progress: Some(&progress), required: &required, ..self.query.preferences };
        let query = Query { preferences, ..self.query };
        let board = Query { payer: Payer { board: &board, ..query.payer }, ..query }.usable_board()?;
        choose::best(&Payer { board: &board, ..query.payer }, &query, &meter)
    }

    /// Checks a position. Returns its balance, and whether the player has the life to end there.
    fn balance(&self, position: &Position, meter: &Meter) -> Result<(Balance, bool), Fault> {
        let Query { payer, spell, .. } = &self.query;
        spell.check()?;
        let (progress, _) = position.progress(payer, meter)?;
        // Life for symbols is paid last, so it may still be gained.
        let can_gain = || payer.board.sharing().uses().any(|(ability, uses)| uses > 0 && ability.gain > 0);
        match search::balance(payer, spell, &progress, meter)? {
            Ok(_) if position.symbol_life > payer.spare_life() && !can_gain() => {
                Err(Fault::TooMuchLife { spare: payer.spare_life() })
            }
            Ok(balance) => Ok((balance, progress.can_afford(position.symbol_life))),
            Err(DeadEnd::Unfunded(step)) => Err(Fault::Unfunded { step }),
            Err(DeadEnd::Needless) => Err(Fault::NotNeeded),
        }
    }

    fn leads_to_payment(&self, position: &Position, meter: &Meter) -> Result<bool, PayError> {
        let Query { payer, spell, .. } = self.query;
        let (progress, board) = match position.progress(&payer, meter) {
            Ok(legal) => legal,
            Err(Fault::Unchecked(error)) => return Err(error),
            Err(_) => return Ok(false),
        };
        let preferences = Preferences { progress: Some(&progress), ..Preferences::default() };
        Payer { board: &board, ..payer }.decide_with(&spell, &preferences, meter)
    }
}

/// Whether two steps differ in no more than the order in which they name permanents.
fn is_alike(a: &Step, b: &Step) -> bool {
    let sorted = |step: &Step| {
        let mut step = step.clone();
        step.taps.sort_unstable();
        step.sacrifices.sort_unstable();
        step
    };
    sorted(a) == sorted(b)
}
