//! Casting several spells in one turn.

use super::Preferences;
use crate::solver::meter::Meter;
use crate::solver::search;
use crate::{Limit, PayError, Payer, Payment, Spell};
use alloc::vec::Vec;
use core::cmp::Reverse;

/// The spells that are best to cast, and how to pay for them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The chosen spells, by index, in ascending order.
    pub spells: Vec<usize>,
    /// The sum of their weights.
    pub weight: u64,
    /// One payment for them all. [`Spend::spell`](crate::Spend::spell) indexes the list that was given.
    pub payment: Payment,
}

impl Payer<'_> {
    /// One payment for all of these spells, by the default order of [`Query::pay`](crate::Query::pay).
    /// [`Spend::spell`](crate::Spend::spell) says which mana goes to which.
    ///
    /// The spells are cast in one phase, so what one source makes may be shared among them.
    ///
    /// # Errors
    /// As for [`Query::pay`](crate::Query::pay).
    pub fn pay_all(&self, spells: &[Spell<'_>]) -> Result<Payment, PayError> {
        Limit::Spells.check(spells.len())?;
        spells.iter().try_for_each(Spell::check)?;
        search::pay(self, spells, &Preferences::default(), &self.meter())
    }

    /// The spells with the greatest sum of weights that can all be cast. Of equal sums, the one with the
    /// heaviest spells wins, and then the one with the earliest. A spell of weight 0 is never chosen.
    ///
    /// ```
    /// use manasolve::{Board, Cost, Source, Spell};
    ///
    /// let board = Board::new(&["2 Plains".parse::<Source>()?, "2 Island".parse()?])?;
    /// let hand: Vec<Cost> = vec!["2W".parse()?, "WW".parse()?, "1U".parse()?];
    /// let weighted: Vec<_> = hand.iter().map(|cost| (Spell::new(cost), cost.mana_value() as u32)).collect();
    /// assert_eq!(board.payer().best_subset(&weighted)?.spells, [1, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Query::can_pay`](crate::Query::can_pay).
    pub fn best_subset(&self, spells: &[(Spell<'_>, u32)]) -> Result<Selection, PayError> {
        Limit::Spells.check(spells.len())?;
        let (meter, mut order) = (self.meter(), Vec::new());
        for (index, (spell, weight)) in spells.iter().enumerate() {
            if *weight > 0 && self.decide(spell, &meter)? {
                order.push(index);
            }
        }
        order.sort_unstable_by_key(|&index| (Reverse(spells[index].1), index));
        let mut knapsack = Knapsack { payer: self, spells, meter: &meter, chosen: Vec::new(), best: (0, 0) };
        knapsack.extend(&order, 0, 0)?;
        let (weight, set) = knapsack.best;
        let indices: Vec<_> = (0..spells.len()).filter(|index| set >> index & 1 != 0).collect();
        let chosen: Vec<_> = indices.iter().map(|&index| spells[index].0).collect();
        let mut payment = search::pay(self, &chosen, &Preferences::default(), &meter)?;
        payment.renumber_spells(&indices);
        Ok(Selection { spells: indices, weight, payment })
    }
}

struct Knapsack<'a> {
    payer: &'a Payer<'a>,
    spells: &'a [(Spell<'a>, u32)],
    meter: &'a Meter,
    chosen: Vec<Spell<'a>>,
    /// The greatest weight so far, and its spells as bits.
    best: (u64, u32),
}

impl Knapsack<'_> {
    /// The most weight that candidates could add, if colors did not matter and a spell could be cast in part.
    fn most_weight(&self, candidates: &[usize]) -> u64 {
        let size = |spell: &Spell<'_>| spell.least_mana(self.payer.spare_life());
        let mut mana = self.payer.most_mana().saturating_sub(self.chosen.iter().map(size).sum());
        let mut left: Vec<_> = candidates
            .iter()
            .map(|&index| (u64::from(self.spells[index].1), size(&self.spells[index].0)))
            .collect();
        let mut most = 0;
        // Each candidate can be cast, so its size is small enough for these products.
        while let Some(densest) =
            (0..left.len()).max_by(|&a, &b| (left[a].0 * left[b].1).cmp(&(left[b].0 * left[a].1)))
        {
            let (weight, size) = left.swap_remove(densest);
            if size > mana {
                return most + weight * mana / size;
            }
            most += weight;
            mana -= size;
        }
        most
    }

    /// Tries to add each of the candidates, all of which can be cast beside the spells chosen so far.
    fn extend(&mut self, candidates: &[usize], weight: u64, set: u32) -> Result<(), PayError> {
        if weight > self.best.0 {
            self.best = (weight, set);
        }
        let spells = self.spells;
        for (at, &index) in candidates.iter().enumerate() {
            if weight + self.most_weight(&candidates[at..]) <= self.best.0 {
                break;
            } else if candidates[..at].iter().any(|&heavier| spells[heavier].0 == spells[index].0) {
                continue;
            }
            self.chosen.push(spells[index].0);
            let mut rest = Vec::new();
            for &other in &candidates[at + 1..] {
                self.chosen.push(spells[other].0);
                if self.payer.decide_together(&self.chosen, self.meter)? {
                    rest.push(other);
                }
                self.chosen.pop();
            }
            self.extend(&rest, weight + u64::from(spells[index].1), set | 1 << index)?;
            self.chosen.pop();
        }
        Ok(())
    }
}
