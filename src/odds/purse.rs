//! The mana of one turn, and whether it pays. The tables answer if they can, and otherwise the solver does.

use super::goal::{Demand, Goal};
use crate::cost::Table;
use crate::{Board, Cost, Source, Symbol, Tags};
use arrayvec::ArrayVec;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::vec::Vec;

/// The solver's work for one question. Real decks need less than a hundredth of it.
const BUDGET: u64 = 2_000_000;
const REMEMBERED: usize = 1 << 16;

/// The work ran out before there was an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Undecided;

/// A source, prepared.
#[derive(Clone, Debug)]
pub(super) struct Maker {
    pub(super) floor: Table,
    pub(super) ceiling: Table,
    pub(super) source: Source,
    /// Random, and the same for equal sources. The sum stands for a board.
    pub(super) key: u64,
}

/// The sources that can be used on one turn, and the ramp that they have to pay for.
#[derive(Clone)]
pub(super) struct Purse<'a> {
    floor: Table,
    ceiling: Table,
    due: Demand,
    makers: ArrayVec<&'a Maker, 32>,
    /// How many of the makers, at the end, are spells that are being cast.
    spells: usize,
    pub(super) key: u64,
}

impl<'a> Purse<'a> {
    #[inline]
    pub(super) fn new() -> Self {
        let makers = ArrayVec::new();
        Self { floor: Table::ZERO, ceiling: Table::ZERO, due: Demand::NONE, makers, spells: 0, key: 0 }
    }

    #[inline]
    pub(super) fn add(&mut self, maker: &'a Maker) {
        (self.floor, self.ceiling) = (self.floor.plus(&maker.floor), self.ceiling.plus(&maker.ceiling));
        self.key = self.key.wrapping_add(maker.key);
        self.makers.push(maker);
    }

    #[inline]
    pub(super) fn pays(&self, goal: &Goal, answers: &Answers) -> Result<bool, Undecided> {
        self.consult_tables(&goal.demand).map_or_else(
            || {
                answers
                    .get(self.key.wrapping_add(goal.key), || self.solve(&goal.spell.cost, &goal.spell.tags))
            },
            Ok,
        )
    }

    /// The purse once it has cast one more spell, if it can. The solver sees that spell as a source whose every
    /// ability costs its price, and has to use it. So a rock may pay for the next, and never for itself.
    #[inline]
    pub(super) fn casting(&self, ramp: &'a Ramp, answers: &Answers) -> Result<Option<Self>, Undecided> {
        let due = self.due.plus(&ramp.price);
        let verdict = self.consult_tables(&due);
        if verdict == Some(false) {
            return Ok(None);
        }
        let mut next = self.clone();
        next.makers.push(&ramp.casting);
        (next.due, next.spells, next.ceiling) =
            (due, self.spells + 1, self.ceiling.plus(&ramp.gives_at_once));
        next.key = self.key.wrapping_add(ramp.casting.key);
        let solve = || next.solve(&Cost::from_symbols([Symbol::generic(0)]).ok()?, Tags::NONE);
        Ok((verdict.is_some() || answers.get(next.key, solve)?).then_some(next))
    }

    #[inline]
    fn consult_tables(&self, demand: &Demand) -> Option<bool> {
        if demand.most.fits(&self.floor) {
            Some(true)
        } else {
            (!demand.least.fits(&self.ceiling)).then_some(false)
        }
    }

    fn solve(&self, cost: &Cost, tags: &Tags) -> Option<bool> {
        // In one order, so that whichever thread asks first, the budget gives the same answer.
        let (mut makers, first_spell) = (self.makers.clone(), self.makers.len() - self.spells);
        makers[..first_spell].sort_unstable_by_key(|maker| maker.key);
        makers[first_spell..].sort_unstable_by_key(|maker| maker.key);
        let sources: ArrayVec<_, 32> = makers.iter().map(|maker| maker.source.clone()).collect();
        let spells: ArrayVec<_, 32> = (first_spell..sources.len()).collect();
        let board = Board::new(&sources).ok()?;
        let query = board.query(cost).tags(tags).budget(BUDGET);
        if spells.is_empty() { query } else { query.require(&spells) }.can_pay().ok()
    }
}

/// A spell that makes mana or finds a land, prepared.
#[derive(Clone, Debug)]
pub(super) struct Ramp {
    pub(super) price: Demand,
    /// The spell on an early turn, where its mana may pay for more ramp.
    pub(super) casting: Maker,
    /// The most that it makes on that turn.
    pub(super) gives_at_once: Table,
    /// The spell on the last turn, where it is cast only for what it makes at once.
    pub(super) at_last: Option<Maker>,
}

/// The solver's answers, shared among threads. An entry is a question's key, with the answer as its last bit.
pub(super) struct Answers(Vec<AtomicU64>);

impl Answers {
    pub(super) fn new() -> Self {
        Self((0..REMEMBERED).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    fn get(&self, key: u64, solve: impl FnOnce() -> Option<bool>) -> Result<bool, Undecided> {
        let entry = &self.0[(key >> 32) as usize % REMEMBERED];
        let known = entry.load(Relaxed);
        if known | 1 == key | 1 {
            return Ok(known & 1 == 1);
        }
        let answer = solve().ok_or(Undecided)?;
        entry.store(key & !1 | u64::from(answer), Relaxed);
        Ok(answer)
    }
}
