//! The least price that an amount of mana can have, whatever its colors. It is a knapsack over a plan's choices.

use super::Unplanned;
use super::bill::MOST_MANA;
use super::offer::Mode;
use super::pass::Pass;
use super::price::Price;
use super::stock::Choice;
use arrayvec::ArrayVec;
use core::hint::select_unpredictable;
use core::iter;

const MOST_BOUNDS: usize = 256;

/// What a mode adds to a lower bound.
pub(super) struct Gain {
    pub(super) mana: i32,
    pub(super) price: Price,
}

impl Gain {
    /// The bounds already count the one mana that the source can make. A mode that makes no more, such as a
    /// filter land's, only changes that mana's colors.
    #[inline]
    pub(super) fn of(choice: &Choice<'_>, mode: &Mode) -> Self {
        match &choice.offer.single {
            Some(single) if mode.net == 1 && mode.price >= single.price => {
                Self { mana: 0, price: mode.price - single.price }
            }
            _ => Self { mana: mode.net, price: mode.price + choice.surcharge },
        }
    }
}

#[derive(Default)]
pub(super) struct LowerBounds {
    /// A row for each number of choices, with a price for each amount of mana.
    rows: ArrayVec<Price, MOST_BOUNDS>,
    /// The mana that the bill needs beyond the pool.
    most: usize,
}

impl LowerBounds {
    /// Works the bounds out for a pass that has taken nothing, and returns the work that this took.
    #[inline]
    pub(super) fn fill(&mut self, pass: &Pass<'_, '_>) -> Result<usize, Unplanned> {
        self.most = pass.bill.mana.saturating_sub(pass.payer.pool.total) as usize;
        // The singles all count as equally useful. That only affects which of equal payments is found.
        let singles = iter::repeat_n(Price::of_single(2), pass.lots.singles.mana());
        let others =
            pass.lots.others.iter().rev().flat_map(|lot| iter::repeat_n(lot.price, lot.amount.into()));
        let mut cheapest_first = singles.chain(others);
        let mut row = ArrayVec::<Price, { MOST_MANA + 1 }>::new();
        let mut sum = Price::ZERO;
        for _ in 0..=self.most {
            row.push(sum);
            sum = cheapest_first.next().map_or(Price::UNPAYABLE, |price| sum + price);
        }
        for choice in &pass.choices {
            self.rows.try_extend_from_slice(&row).map_err(|_| Unplanned)?;
            let without = &self.rows[self.rows.len() - row.len()..];
            let gains = choice.offer.modes.iter().map(|mode| Gain::of(choice, mode));
            for gain in gains.filter(|gain| gain.mana > 0) {
                for (mana, bound) in row.iter_mut().enumerate() {
                    let with = gain.price + without[mana.saturating_sub(gain.mana as usize)];
                    *bound = select_unpredictable(with < *bound, with, *bound);
                }
            }
        }
        self.rows.try_extend_from_slice(&row).map_err(|_| Unplanned)?;
        Ok(self.rows.len() / 4)
    }

    /// The least price of this much mana from the lots and the first `choices` choices.
    #[inline]
    pub(super) fn get(&self, choices: usize, mana: i32) -> Price {
        // Fees can call for more than the bill. That costs no less than the bill does.
        self.rows[choices * (self.most + 1) + (mana.max(0) as usize).min(self.most)]
    }
}
