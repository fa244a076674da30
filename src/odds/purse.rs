//! The mana of one turn, and whether it pays. The tables answer if they can, and otherwise the solver does.

use super::goal::{Demand, Goal};
use super::hand::SLOTS;
use super::memo::Memo;
use crate::ManaTable;
use crate::{Board, Cost, Source, Symbol, Tags};
use arrayvec::ArrayVec;

/// The solver's work for one question.
pub(super) const BUDGET: u64 = 2_000_000;

/// The work ran out before there was an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Undecided;

/// A source, prepared.
#[derive(Clone, Debug)]
pub(super) struct Maker {
    pub(super) floor: ManaTable,
    pub(super) ceiling: ManaTable,
    pub(super) source: Source,
    /// Random, and the same for equal sources. The sum stands for a board.
    pub(super) key: u64,
}

/// The sources that can be used on one turn.
pub(super) struct Purse<'a> {
    floor: ManaTable,
    ceiling: ManaTable,
    makers: ArrayVec<&'a Maker, SLOTS>,
    key: u64,
}

/// The ramp that is cast on one turn, the latest first.
pub(super) struct Bill<'a> {
    ramp: &'a Ramp,
    earlier: Option<&'a Bill<'a>>,
    /// Stands for it and its purse.
    pub(super) key: u64,
}

impl Bill<'_> {
    fn spells(&self) -> impl Iterator<Item = &Ramp> {
        core::iter::successors(Some(self), |bill| bill.earlier).map(|bill| bill.ramp)
    }
}

impl<'a> Purse<'a> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { floor: ManaTable::ZERO, ceiling: ManaTable::ZERO, makers: ArrayVec::new(), key: 0 }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, maker: &'a Maker) {
        (self.floor, self.ceiling) = (self.floor.plus(&maker.floor), self.ceiling.plus(&maker.ceiling));
        self.key = self.key.wrapping_add(maker.key);
        self.makers.push(maker);
    }

    #[inline]
    pub(super) fn pays(&self, goal: &Goal, memo: &Memo) -> Result<bool, Undecided> {
        let solve = || self.solve(&goal.spell.cost, &goal.spell.tags, None);
        self.consult_tables(&goal.demand, &self.ceiling)
            .map_or_else(|| remembered(memo, self.key.wrapping_add(goal.key), solve), Ok)
    }

    /// The bill with one more spell, if that can be paid. The solver sees each spell as a source whose every
    /// ability costs its price, and has to use it. So a rock may pay for the next, and never for itself.
    #[inline]
    pub(super) fn casting<'b>(
        &self,
        ramp: &'b Ramp,
        earlier: Option<&'b Bill<'b>>,
        memo: &Memo,
    ) -> Result<Option<Bill<'b>>, Undecided> {
        let bill = Bill {
            ramp,
            earlier,
            key: earlier.map_or(self.key, |bill| bill.key).wrapping_add(ramp.casting.key),
        };
        let verdict = match earlier {
            None => self.consult_tables(&ramp.price, &self.ceiling),
            Some(earlier) => {
                let due = earlier.spells().fold(ramp.price, |due, spell| due.plus(&spell.price));
                self.consult_tables(
                    &due,
                    &earlier.spells().fold(self.ceiling, |most, spell| most.plus(&spell.gives_at_once)),
                )
            }
        };
        let solve =
            || self.solve(&Cost::from_symbols([Symbol::generic(0)]).ok()?, &Tags::default(), Some(&bill));
        Ok(verdict.map_or_else(|| remembered(memo, bill.key, solve), Ok)?.then_some(bill))
    }

    #[inline(always)]
    fn consult_tables(&self, demand: &Demand, ceiling: &ManaTable) -> Option<bool> {
        if demand.most.fits(&self.floor) {
            Some(true)
        } else {
            (!demand.least.fits(ceiling)).then_some(false)
        }
    }

    #[inline(never)]
    fn solve(&self, cost: &Cost, tags: &Tags, bill: Option<&Bill<'_>>) -> Option<bool> {
        let spells = bill.into_iter().flat_map(Bill::spells).map(|spell| &spell.casting);
        let mut makers: ArrayVec<_, SLOTS> = self.makers.iter().copied().chain(spells).collect();
        // In one order, so that whichever thread asks first, the budget gives the same answer.
        let (ready, spells) = makers.split_at_mut(self.makers.len());
        [ready, spells].into_iter().for_each(|part| part.sort_unstable_by_key(|maker| maker.key));
        let sources: ArrayVec<_, SLOTS> = makers.iter().map(|maker| maker.source.clone()).collect();
        let spells: ArrayVec<_, SLOTS> = (self.makers.len()..sources.len()).collect();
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
    pub(super) gives_at_once: ManaTable,
    /// The spell on the last turn, where it is cast only for what it makes at once.
    pub(super) at_last: Option<Maker>,
}

#[inline]
fn remembered(memo: &Memo, key: u64, solve: impl FnOnce() -> Option<bool>) -> Result<bool, Undecided> {
    if let Some(answer) = memo.get(key) {
        return Ok(answer == 1);
    }
    let answer = solve().ok_or(Undecided)?;
    memo.set(key, answer.into());
    Ok(answer)
}
