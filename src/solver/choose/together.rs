//! Casting several spells in one turn.

use super::Preferences;
use crate::solver::meter::Meter;
use crate::solver::search;
use crate::{Limit, ManaTable, ManaType, ManaTypes, PayError, Payer, Payment, Spell};
use alloc::vec::Vec;
use core::cmp::Reverse;

/// The share of the effort that may go into each spell of the first guess.
const SHARE_FOR_EACH: u64 = 16;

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
    /// They are paid for as one cost, so what one source makes may be shared among them.
    ///
    /// # Errors
    /// As for [`Query::pay`](crate::Query::pay).
    pub fn pay_all(&self, spells: &[Spell<'_>]) -> Result<Payment, PayError> {
        Limit::Spells.check(spells.len())?;
        spells.iter().try_for_each(Spell::check)?;
        search::pay(self, spells, &Preferences::default(), &self.meter())
    }

    /// The spells with the greatest sum of weights that can all be cast. Of equal sums, the one with the
    /// heaviest spells wins, and then the one with the earliest. A spell of weight 0 is never chosen. Where the
    /// [effort](Self::effort) runs out, the payment is not [proved best](Payment::is_proved_best).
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
        let all: Vec<_> = order.iter().map(|&index| spells[index].0).collect();
        let mut knapsack = Knapsack::new(self, spells, &all, &meter);
        knapsack.seed(&order, self.effort / SHARE_FOR_EACH)?;
        let is_heaviest = meter.within(self.effort, || knapsack.extend(&order, 0, 0))?;
        let (weight, set) = knapsack.best;
        let indices: Vec<_> = (0..spells.len()).filter(|index| set >> index & 1 != 0).collect();
        let chosen: Vec<_> = indices.iter().map(|&index| spells[index].0).collect();
        let mut payment = meter.overdraw(|| search::pay(self, &chosen, &Preferences::default(), &meter))?;
        payment.is_cut_off |= !is_heaviest;
        payment.renumber_spells(&indices);
        Ok(Selection { spells: indices, weight, payment })
    }
}

struct Knapsack<'a> {
    payer: &'a Payer<'a>,
    spells: &'a [(Spell<'a>, u32)],
    meter: &'a Meter,
    /// The most mana that there is of all types together, and of each type.
    limits: Vec<Bound>,
    chosen: Vec<Spell<'a>>,
    /// The greatest weight so far, and its spells as bits.
    best: (u64, u32),
    /// Whether those are a guess, which a set of the same weight replaces.
    is_guess: bool,
}

/// A limit on the mana of some types, which bounds the weight as though no other did.
struct Bound {
    /// What the chosen spells leave.
    left: u64,
    /// The least that each spell takes.
    sizes: Vec<u64>,
    /// The spells with the most weight for their size first.
    densest: Vec<usize>,
}

impl Bound {
    fn new(spells: &[(Spell<'_>, u32)], left: u64, sizes: Vec<u64>) -> Self {
        let mut densest: Vec<_> = (0..spells.len()).filter(|&index| spells[index].1 > 0).collect();
        let product = |a: usize, b: usize| u128::from(spells[a].1) * u128::from(sizes[b]);
        densest.sort_by(|&a, &b| product(b, a).cmp(&product(a, b)));
        Self { left, sizes, densest }
    }

    /// The most weight that a set of spells could add, if one could be cast in part.
    fn most_weight(&self, spells: &[(Spell<'_>, u32)], candidates: u32) -> u64 {
        let (mut most, mut mana) = (0, self.left);
        for &index in self.densest.iter().filter(|&&index| candidates >> index & 1 != 0) {
            let (weight, size) = (u64::from(spells[index].1), self.sizes[index]);
            if size > mana {
                return most + weight * mana / size;
            }
            most += weight;
            mana -= size;
        }
        most
    }
}

impl<'a> Knapsack<'a> {
    /// `castable` has those of the spells that can be cast by themselves.
    fn new(
        payer: &'a Payer<'a>,
        spells: &'a [(Spell<'a>, u32)],
        castable: &[Spell<'_>],
        meter: &'a Meter,
    ) -> Self {
        let reach = payer.reach(castable);
        let demands: Vec<ManaTable> = spells.iter().map(|(spell, _)| payer.least_demand(spell)).collect();
        let mut limits = Vec::from([Bound::new(
            spells,
            reach.mana(),
            spells.iter().map(|it| payer.least_mana(&it.0)).collect(),
        )]);
        for types in ManaType::ALL.map(ManaTypes::of) {
            let (most, sizes) =
                (reach.ceiling.get(types), Vec::from_iter(demands.iter().map(|it| u64::from(it.get(types)))));
            if most < u8::MAX && sizes.iter().sum::<u64>() > most.into() {
                limits.push(Bound::new(spells, most.into(), sizes));
            }
        }
        Self { payer, spells, meter, limits, chosen: Vec::new(), best: (0, 0), is_guess: false }
    }

    fn fits(&self, index: usize) -> bool {
        self.limits.iter().all(|limit| limit.sizes[index] <= limit.left)
    }

    /// Chooses a spell, if it can be cast beside those that are chosen.
    fn choose(&mut self, index: usize) -> Result<bool, PayError> {
        self.chosen.push(self.spells[index].0);
        if !self.fits(index) || !self.payer.decide_together(&self.chosen, self.meter)? {
            self.chosen.pop();
            return Ok(false);
        }
        self.limits.iter_mut().for_each(|limit| limit.left -= limit.sizes[index]);
        Ok(true)
    }

    fn put_back(&mut self, index: usize) {
        self.chosen.pop();
        self.limits.iter_mut().for_each(|limit| limit.left += limit.sizes[index]);
    }

    /// Takes the spells with the most weight for their mana, where this much effort shows that they can be cast.
    fn seed(&mut self, candidates: &[usize], effort: u64) -> Result<(), PayError> {
        self.is_guess = true;
        let mut taken = Vec::new();
        for index in self.limits[0].densest.clone().into_iter().filter(|index| candidates.contains(index)) {
            // Any one of them can be cast.
            let effort = if taken.is_empty() { u64::MAX } else { effort };
            self.meter.within(effort, || {
                self.choose(index).map(|is_cast| taken.extend(is_cast.then_some(index)))
            })?;
            self.chosen.truncate(taken.len());
        }
        for index in taken {
            self.best = (self.best.0 + u64::from(self.spells[index].1), self.best.1 | 1 << index);
            self.put_back(index);
        }
        Ok(())
    }

    /// Tries to add each of the candidates to the spells that are chosen.
    fn extend(&mut self, candidates: &[usize], weight: u64, set: u32) -> Result<(), PayError> {
        let wins = |this: &Self, weight: u64| weight > this.best.0 || weight == this.best.0 && this.is_guess;
        if wins(self, weight) {
            self.best = (weight, set);
            self.is_guess = false;
        }
        let spells = self.spells;
        let candidates: Vec<_> = candidates.iter().copied().filter(|&index| self.fits(index)).collect();
        let mut open = candidates.iter().fold(0, |set, index| set | 1 << index);
        for (at, &index) in candidates.iter().enumerate() {
            self.meter.spend(4 + 2 * self.limits.len())?;
            if !self.limits.iter().all(|limit| wins(self, weight + limit.most_weight(spells, open))) {
                break;
            }
            open ^= 1 << index;
            let is_repeated = candidates[..at].iter().any(|&heavier| spells[heavier].0 == spells[index].0);
            if !is_repeated && self.choose(index)? {
                self.extend(&candidates[at + 1..], weight + u64::from(spells[index].1), set | 1 << index)?;
                self.put_back(index);
            }
        }
        Ok(())
    }
}
