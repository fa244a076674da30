//! The mana of one turn, and what the solver says that it pays for.

use super::goal::{self, Goal};
use super::hand::SLOTS;
use super::memo::Memo;
use crate::{Board, Cost, Source, Spell};
use arrayvec::ArrayVec;

/// The solver's work for one question.
pub(super) const BUDGET: u64 = 2_000_000;

/// The work ran out before there was an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Undecided;

/// A source with its key.
#[derive(Clone, Debug)]
pub(super) struct Maker {
    pub(super) source: Source,
    /// Random, and the same for equal sources. The sum stands for a board.
    pub(super) key: u64,
}

/// The sources that can be used on one turn.
pub(super) struct Purse<'a> {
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
        Self { makers: ArrayVec::new(), key: 0 }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, maker: &'a Maker) {
        self.key = self.key.wrapping_add(maker.key);
        self.makers.push(maker);
    }

    #[inline]
    pub(super) fn pays(&self, goal: &Goal, memo: &Memo) -> Result<bool, Undecided> {
        remembered(memo, self.key.wrapping_add(goal.key), || self.solve(goal.spell.spell(), None))
    }

    /// The bill with one more spell, if that can be paid. Of several spells, the solver sees each as a source whose
    /// every ability costs its price, and has to use it. So a rock may pay for the next, and never for itself.
    #[inline]
    pub(super) fn casting<'b>(
        &self,
        ramp: &'b Ramp,
        earlier: Option<&'b Bill<'b>>,
        memo: &Memo,
    ) -> Result<Option<Bill<'b>>, Undecided> {
        let key = earlier.map_or(self.key, |bill| bill.key).wrapping_add(ramp.casting.key);
        let bill = Bill { ramp, earlier, key };
        let solve = || match earlier {
            None => self.solve(Spell::new(&ramp.price).as_ability().tags(ramp.casting.source.tags()), None),
            Some(_) => self.solve(Spell::new(&goal::free()), Some(&bill)),
        };
        Ok(remembered(memo, key, solve)?.then_some(bill))
    }

    #[inline(never)]
    fn solve(&self, spell: Spell<'_>, bill: Option<&Bill<'_>>) -> Option<bool> {
        let ramp = bill.into_iter().flat_map(Bill::spells).map(|spell| &spell.casting);
        let mut makers: ArrayVec<_, SLOTS> = self.makers.iter().copied().chain(ramp).collect();
        // In one order, so that whichever thread asks first, the budget gives the same answer.
        let (ready, ramp) = makers.split_at_mut(self.makers.len());
        ready.sort_unstable_by_key(|maker| maker.key);
        ramp.sort_unstable_by_key(|maker| maker.key);
        let sources: ArrayVec<_, SLOTS> = makers.iter().map(|maker| maker.source.clone()).collect();
        let required: ArrayVec<_, SLOTS> = (self.makers.len()..sources.len()).collect();
        let board = Board::new(&sources).ok()?;
        board.payer().budget(BUDGET).query(spell).require(&required).can_pay().ok()
    }
}

/// A spell that makes mana or finds a land, prepared.
#[derive(Clone, Debug)]
pub(super) struct Ramp {
    pub(super) price: Cost,
    /// The spell on an early turn, where its mana may pay for more ramp.
    pub(super) casting: Maker,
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
