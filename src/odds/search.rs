//! Tries the orders of land drops and ramp, for the goals that the glance leaves open.

use super::condition::Condition;
use super::goal::Goal;
use super::hand::{Hand, SLOTS, bits};
use super::kind::{Hope, Permanent};
use super::memo::Memo;
use super::model::Model;
use super::position::Position;
use super::purse::{Bill, Purse, Undecided};
use crate::cost::Table;
use std::{boxed::Box, vec};

/// The positions that one search may visit.
const BUDGET: u32 = 50_000;
const REMEMBERED: usize = 1 << 12;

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
    /// The hope of the card in each slot, in this hand.
    hopes: [Hope; SLOTS],
    budget: u32,
    /// The keys of positions, each mixed with the number of its search so that nothing needs clearing.
    visited: Box<[u64]>,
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
            hopes: [Hope::NONE; SLOTS],
            budget: 0,
            visited: vec![0; REMEMBERED].into(),
            number: 0,
        }
    }

    /// A bit for each of the open goals that some line pays on the last turn, and one for each that is undecided.
    pub(super) fn run(&mut self, hand: Hand, last: u32, goals: &'a [Goal], open: u32) -> (u32, u32) {
        let (start, model) = (Position::new(hand), self.model);
        (self.goals, self.last, self.open, self.budget) = (goals, last, open, BUDGET);
        (self.cards, self.ramp, self.slow, self.can_replay, self.may_wait) = (start.hand, 0, 0, false, false);
        self.number += 1;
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
            self.narrow_hopes(&start);
            self.is_first_line = false;
            end = self.begin_turn(&start, 1, open);
        }
        let is_undecided = matches!(end, Err(Stop::Undecided));
        (open & !self.open, if is_undecided { self.open } else { 0 })
    }

    /// A fetch land can find only what is left, and a condition may be beyond all of the hand's lands together.
    fn narrow_hopes(&mut self, start: &Position) {
        let model = self.model;
        let forms = |slot| start.ways(slot, model).map(|way| model.permanent(way.permanent));
        let types = |slot| forms(slot).map(|one| one.form.types).collect();
        let can_hold = |condition: Condition| {
            condition.holds(bits(start.hand).map(types), core::iter::empty(), self.last)
        };
        for slot in bits(start.hand) {
            let ceiling = |one: &Permanent| match one.form.instead {
                Some((condition @ (Condition::AtLeast(..) | Condition::Each(_)), _))
                    if !can_hold(condition) =>
                {
                    one.mana[0].ceiling
                }
                _ => one.ceiling,
            };
            let kind = model.kind(start.cards.0[slot]);
            self.hopes[slot] = match kind.piece.fetch.is_some()
                || kind.piece.forms.iter().any(|form| form.instead.is_some())
            {
                true => Hope::new(
                    forms(slot).fold(Table::ZERO, |most, one| most.max(&ceiling(one))),
                    kind.piece.is_land,
                ),
                false => kind.hope,
            };
        }
    }

    /// `wanted` has a bit for each goal that this line might still pay.
    fn begin_turn(&mut self, at: &Position, turn: u32, wanted: u32) -> Flow {
        let wanted = if self.is_first_line { wanted } else { self.within_hope(at, turn, wanted & self.open) };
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

    #[inline(never)]
    fn within_hope(&self, at: &Position, turn: u32, goals: u32) -> u32 {
        let hope = self.hope(at, turn);
        bits(goals).fold(0, |set, goal| set | u32::from(self.goals[goal].demand.least.fits(&hope)) << goal)
    }

    /// No line from here has more mana than this on the last turn.
    #[inline]
    fn hope(&self, at: &Position, turn: u32) -> Table {
        let (model, mut hope) = (self.model, Hope::NONE);
        let early = if turn < self.last { Hand::seen_by(self.last - 1) } else { 0 };
        for slot in bits(at.hand) {
            let is_early = early >> slot & 1 == 1;
            hope =
                hope.plus(if is_early { &self.hopes[slot] } else { &model.kind(at.cards.0[slot]).late_hope });
        }
        bits(at.battlefield).fold(hope.with_drops(self.last - turn + 1), |sum, slot| {
            let most = &self.hopes[slot].all;
            sum.plus(&if self.can_replay {
                *most
            } else {
                most.min(&model.permanent(at.permanents[slot]).ceiling)
            })
        })
    }

    #[inline]
    fn is_new(&mut self, at: &Position, turn: u32, bill: u64) -> Result<bool, Undecided> {
        if self.is_first_line {
            return Ok(true);
        }
        let key = at.key(self.cards, turn, self.model).wrapping_add(bill);
        self.budget = self.budget.checked_sub(1).ok_or(Undecided)?;
        let marked = key.wrapping_add(self.number << 8);
        let place = (key >> 32).wrapping_add(key) as usize % REMEMBERED;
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
