//! Tries the orders of land drops and ramp, for the goals that the glance leaves open.

use super::condition::Condition;
use super::goal::{Goal, Rated};
use super::hand::{Hand, bits};
use super::hopes::Hopes;
use super::memo::Memo;
use super::model::Model;
use super::position::Position;
use super::purse::{self, Bill, Purse, Undecided};
use crate::Board;
use std::vec::Vec;

/// The positions that one search may visit.
const BUDGET: u32 = 250_000;
/// After this many, the solver is asked whether all the cards together could pay.
const PATIENCE: u32 = 500;

/// Why a search ends early.
enum Stop {
    AllPaid,
    /// The first line has been played to its end.
    Tried,
    Undecided,
}

impl From<Undecided> for Stop {
    fn from(_: Undecided) -> Self {
        Self::Undecided
    }
}

type Flow = Result<(), Stop>;

pub(super) struct Search<'a> {
    model: &'a Model,
    memo: &'a Memo,
    goals: &'a [Goal],
    /// The turn of the goals.
    last: u32,
    /// A bit for each goal that no line has paid yet.
    open: u32,
    /// A bit for each slot that holds a card; for each that holds ramp; and for each land that may enter tapped.
    cards: u32,
    ramp: u32,
    slow: u32,
    /// Whether a land can go back to the hand, and come down as another of its forms.
    can_replay: bool,
    /// Whether a land may gain from a land drop that is passed up.
    may_wait: bool,
    /// Most hands are settled by the first line, which is therefore played with no bounds and no memory.
    is_first_line: bool,
    hopes: Hopes,
    budget: u32,
    /// The keys of positions, each mixed with the number of its search so that nothing needs clearing.
    visited: Vec<u64>,
    /// How many of them this search uses: a power of two.
    room: usize,
    number: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(model: &'a Model, memo: &'a Memo) -> Self {
        Self {
            model,
            memo,
            goals: &[],
            last: 0,
            open: 0,
            cards: 0,
            ramp: 0,
            slow: 0,
            can_replay: false,
            may_wait: false,
            is_first_line: true,
            hopes: Hopes::NONE,
            budget: 0,
            visited: Vec::new(),
            room: 0,
            number: 0,
        }
    }

    /// A bit for each of the open goals that some line pays on the last turn, and one for each that is undecided.
    pub(super) fn run(&mut self, hand: Hand, last: u32, goals: &'a [Goal], open: u32) -> (u32, u32) {
        let (start, model) = (Position::new(hand), self.model);
        (self.goals, self.last, self.open) = (goals, last, open);
        (self.cards, self.ramp, self.slow, self.can_replay, self.may_wait) = (start.hand, 0, 0, false, false);
        for slot in bits(start.hand) {
            let kind = model.kind(hand.0[slot]);
            self.ramp |= u32::from(kind.ramp.is_some()) << slot;
            self.slow |= u32::from(kind.is_slow) << slot;
            (self.can_replay, self.may_wait) =
                (self.can_replay | kind.returns, self.may_wait | kind.likes_waiting);
        }
        self.is_first_line = true;
        let mut end = self.begin_turn(&start, 1, open);
        if let Err(Stop::Tried) = end {
            self.hopes.narrow(&start, last, model);
            self.is_first_line = false;
            end = self.try_lines(&start, open, PATIENCE);
        }
        let mut wanted = self.open;
        if let Err(Stop::Undecided) = end {
            let board = start.all_at_once(start.hand, model, |_| 0..=1);
            let pays = |board: &Board, spell: &Rated| {
                board.payer().budget(purse::BUDGET).query(spell.spell()).can_pay()
            };
            let is_hopeless = |&goal: &usize| {
                board.as_ref().is_some_and(|board| pays(board, &goals[goal].spell) == Ok(false))
            };
            wanted = bits(wanted).filter(is_hopeless).fold(wanted, |set, goal| set & !(1 << goal));
            end = if self.is_first_line { end } else { self.try_lines(&start, wanted, BUDGET) };
        }
        (open & !self.open, if matches!(end, Err(Stop::Undecided)) { self.open & wanted } else { 0 })
    }

    fn try_lines(&mut self, start: &Position, wanted: u32, budget: u32) -> Flow {
        (self.budget, self.number, self.room) =
            (budget, self.number + 1, budget.next_power_of_two() as usize);
        self.visited.resize(self.room.max(self.visited.len()), 0);
        self.begin_turn(start, 1, wanted)
    }

    /// `wanted` has a bit for each goal that this line might still pay.
    fn begin_turn(&mut self, at: &Position, turn: u32, wanted: u32) -> Flow {
        let wanted = if self.is_first_line {
            wanted
        } else {
            let hope = self.hopes.bound(at, turn, self.last, self.can_replay, self.model);
            bits(wanted & self.open)
                .fold(0, |set, goal| set | u32::from(self.goals[goal].demand.least.fits(&hope)) << goal)
        };
        if wanted == 0 || !self.is_new(at, turn, 0)? {
            return Ok(());
        }
        let (model, mut may_pass) = (self.model, true);
        let lands = at.hand & Hand::seen_by(turn) & !self.ramp_in(at);
        // A land that enters tapped is best played early, unless there is ramp to cast.
        let first = if turn < self.last && self.ramp_in(at) & Hand::seen_by(turn) == 0 {
            self.slow
        } else {
            !self.slow
        };
        for slot in at.distinct(lands & first).chain(at.distinct(lands & !first)) {
            for way in at.ways(slot, model) {
                let form = &model.permanent(way.permanent).form;
                let is_ready = way.ready == Condition::Always || at.holds(way.ready, 1 << slot, turn, model);
                let next = at.after(slot, way);
                let untapped = next.battlefield & !(u32::from(!is_ready) << slot);
                may_pass &= self.may_wait || form.takes > 0;
                let turn = Turn { turn, at: &next, untapped, wanted };
                match form.takes {
                    0 => self.main_phase(&next, &turn)?,
                    count => self.give_up(&next, &turn, count, form.returns, at.battlefield)?,
                }
                if wanted & self.open == 0 {
                    return Ok(());
                }
            }
        }
        if may_pass {
            self.main_phase(at, &Turn { turn, at, untapped: at.battlefield, wanted })
        } else {
            Ok(())
        }
    }

    /// Takes this many lands off the battlefield, in each way, from among these slots.
    fn give_up(&mut self, at: &Position, turn: &Turn<'_>, count: u32, returns: bool, among: u32) -> Flow {
        if count == 0 {
            return self.main_phase(at, turn);
        }
        let model = self.model;
        for slot in bits(among).filter(|&slot| !model.permanent(at.permanents[slot]).form.types.is_empty()) {
            let (battlefield, hand) = (at.battlefield & !(1 << slot), at.hand | u32::from(returns) << slot);
            self.give_up(
                &Position { battlefield, hand, ..*at },
                turn,
                count - 1,
                returns,
                among & ((1 << slot) - 1),
            )?;
        }
        Ok(())
    }

    fn main_phase(&mut self, at: &Position, turn: &Turn<'_>) -> Flow {
        let (model, is_last) = (self.model, turn.turn == self.last);
        let ramp = self.ramp_in(at) & Hand::seen_by(turn.turn);
        if !is_last && ramp == 0 {
            return self.begin_turn(at, turn.turn + 1, turn.wanted);
        }
        let mut purse = Purse::new();
        for id in bits(turn.untapped).map(|slot| turn.at.permanents[slot]) {
            let makers = if is_last { &model.permanent(id).mana } else { &model.permanent(id).lasting };
            purse.add(&makers[turn.at.variant(id, turn.turn, model)]);
        }
        if !is_last {
            return self.cast(at, turn, &purse, None);
        }
        let rocks =
            bits(ramp).filter_map(|slot| model.kind(at.cards.0[slot]).ramp.as_ref()?.at_last.as_ref());
        rocks.for_each(|rock| purse.add(rock));
        for goal in bits(turn.wanted & self.open) {
            self.open &= !(u32::from(purse.pays(&self.goals[goal], self.memo)?) << goal);
        }
        match self.open {
            0 => Err(Stop::AllPaid),
            _ if self.is_first_line => Err(Stop::Tried),
            _ => Ok(()),
        }
    }

    /// Casts ramp, in each way. To keep back a rock that could be cast gains nothing.
    fn cast(&mut self, at: &Position, turn: &Turn<'_>, purse: &Purse<'a>, bill: Option<&Bill<'_>>) -> Flow {
        let (model, mut may_stop) = (self.model, true);
        for slot in at.distinct(self.ramp_in(at) & Hand::seen_by(turn.turn)) {
            let kind = model.kind(at.cards.0[slot]);
            let Some(ramp) = &kind.ramp else { continue };
            let Some(bill) = purse.casting(ramp, bill, self.memo)? else { continue };
            may_stop &= kind.piece.fetch.is_some();
            for way in at.ways(slot, model) {
                let next = at.after(slot, way);
                if self.is_new(&next, turn.turn, bill.key)? {
                    self.cast(&next, turn, purse, Some(&bill))?;
                }
            }
        }
        if may_stop { self.begin_turn(at, turn.turn + 1, turn.wanted) } else { Ok(()) }
    }

    /// The ramp in the hand. A spell that has found a land is that land from then on.
    #[inline]
    fn ramp_in(&self, at: &Position) -> u32 {
        let is_land = |slot: &usize| self.model.kind(at.cards.0[*slot]).piece.is_land;
        let returned = bits(if self.can_replay { self.ramp & at.hand } else { 0 }).filter(is_land);
        returned.fold(self.ramp & at.hand, |set, slot| set & !(1 << slot))
    }

    #[inline]
    fn is_new(&mut self, at: &Position, turn: u32, bill: u64) -> Result<bool, Undecided> {
        if self.is_first_line {
            return Ok(true);
        }
        let key = at.key(self.cards, turn, self.model).wrapping_add(bill);
        self.budget = self.budget.checked_sub(1).ok_or(Undecided)?;
        let marked = key.wrapping_add(self.number << 8);
        let place = (key >> 32).wrapping_add(key) as usize & (self.room - 1);
        Ok(core::mem::replace(&mut self.visited[place], marked) != marked)
    }
}

/// A turn once its land is played.
struct Turn<'a> {
    turn: u32,
    /// The position before any land has left: one that is about to can be tapped first.
    at: &'a Position,
    untapped: u32,
    wanted: u32,
}
