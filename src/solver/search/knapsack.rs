//! A lower bound for a hard [branch](super::branch): the least that an amount of mana can take of the allowance,
//! whatever its colors.
//!
//! The limited resources are the digits of one price, so the bound sees them all at once. Permanents that are set aside
//! for an ability can count as some of the mana that it makes. That shows where two abilities want the same one.

use super::allowance::{Allowance, Resource, UNLIMITED};
use super::space::Space;
use super::table::LaneTable;
use crate::PayError;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// The most cells that the rows of one bound may take to work out.
const MOST_CELLS: usize = 1 << 18;
const UNREACHABLE: u128 = 1 << 126;

/// The modes that some copies choose among.
pub(super) struct Item {
    pub(super) modes: Vec<usize>,
    pub(super) copies: u32,
}

pub(super) struct Knapsack {
    /// Each limited resource, with the place of its digit and the most that the items can take of it.
    digits: Vec<(Resource, u32, u32)>,
    bounds: Vec<Bound>,
}

/// Some lanes, each with how often it counts. No lane may end below 0, so neither may their sum.
#[derive(Clone)]
struct Weights(Vec<(usize, u32)>);

struct Bound {
    weights: Weights,
    /// For each number of items, the least price of each amount up to `most`.
    rows: Vec<u128>,
    most: usize,
}

impl Knapsack {
    /// `slack` is what there is before any of the items.
    pub(super) fn new<T: LaneTable>(
        space: &Space<'_, T>,
        items: &[Item],
        slack: &T,
        allowance: &Allowance,
    ) -> Result<Self, PayError> {
        let mut knapsack = Self { digits: Vec::new(), bounds: Vec::new() };
        let mut place = UNREACHABLE.ilog2() - 1;
        for resource in Resource::in_order(space.model.highest_rank).filter(|&it| allowance[it] != UNLIMITED)
        {
            let of_item = |item: &Item| {
                let dearest = item.modes.iter().map(|&mode| space.modes[mode].takes(resource)).max();
                dearest.unwrap_or(0).saturating_mul(item.copies)
            };
            space.meter.spend(items.len() / 2)?;
            let most = items.iter().map(of_item).fold(0, u32::saturating_add);
            let width = u32::BITS - most.leading_zeros();
            if most > allowance[resource] && most < u32::MAX && width <= place {
                place -= width;
                knapsack.digits.push((resource, place, most));
            }
        }
        let worths = &space.model.counters.worths;
        let most_worth = worths.iter().map(|worth| worth.mana).max().unwrap_or(0);
        for lane in [space.model.lanes.top].into_iter().chain(tighter_lane(space, items, slack)) {
            for level in (0..=most_worth).filter(|&level| level <= 1 || level == most_worth) {
                let bound =
                    knapsack.bound(space, items, slack, weights(space, items, slack, lane, level)?)?;
                knapsack.bounds.extend(bound);
            }
        }
        Ok(knapsack)
    }

    fn bound<T: LaneTable>(
        &self,
        space: &Space<'_, T>,
        items: &[Item],
        slack: &T,
        weights: Weights,
    ) -> Result<Option<Bound>, PayError> {
        let mut bound = Bound { weights, rows: Vec::new(), most: 0 };
        bound.most = (-bound.weights.sum(slack)).clamp(0, MOST_CELLS as i64) as usize;
        let passes: usize =
            items.iter().map(|item| item.modes.len() * bound.most.min(item.copies as usize)).sum();
        if bound.most == 0 || passes.saturating_add(items.len()).saturating_mul(bound.most + 1) > MOST_CELLS {
            return Ok(None);
        }
        let mut row = Vec::from([0]);
        row.resize(bound.most + 1, UNREACHABLE);
        bound.rows.reserve((items.len() + 1) * row.len());
        for item in items {
            bound.rows.extend_from_slice(&row);
            let price = |mode: usize| self.price(|resource| space.modes[mode].takes(resource));
            let gains = item.modes.iter().map(|&mode| (bound.weights.sum(&space.gains[mode]), price(mode)));
            let mut gains: Vec<_> = gains.filter(|&(mana, _)| mana > 0).collect();
            gains.dedup();
            let copies = if gains.is_empty() { 0 } else { bound.most.min(item.copies as usize) };
            space.meter.spend(8 + (1 + copies * gains.len()) * row.len() / 4)?;
            for _ in 0..copies {
                for amount in (1..row.len()).rev() {
                    for &(mana, price) in &gains {
                        let with = price + row[amount.saturating_sub(mana.min(amount as i64) as usize)];
                        row[amount] = select_unpredictable(with < row[amount], with, row[amount]);
                    }
                }
            }
        }
        bound.rows.extend_from_slice(&row);
        Ok(Some(bound))
    }

    fn price(&self, amount: impl Fn(Resource) -> u32) -> u128 {
        self.digits
            .iter()
            .map(|&(resource, place, most)| u128::from(amount(resource).min(most)) << place)
            .sum()
    }

    /// Whether the first `items` items might make up for a slack, within an allowance.
    pub(super) fn allows<T: LaneTable>(&self, items: usize, slack: &T, allowance: &Allowance) -> bool {
        let price = self.price(|resource| allowance[resource]);
        self.bounds.iter().all(|bound| {
            let amount = (-bound.weights.sum(slack)).clamp(0, bound.most as i64) as usize;
            bound.rows[items * (bound.most + 1) + amount] <= price
        })
    }
}

impl Weights {
    fn sum<T: LaneTable>(&self, table: &T) -> i64 {
        self.0.iter().map(|&(lane, weight)| i64::from(weight) * i64::from(table.get(lane))).sum()
    }
}

/// The lane with the least to spare, if that falls short now and is not the one of all mana.
fn tighter_lane<T: LaneTable>(space: &Space<'_, T>, items: &[Item], slack: &T) -> Option<usize> {
    let mut spare = slack.clone();
    for Item { modes, copies } in items {
        spare.add(
            &modes.iter().fold(space.zero.clone(), |best, &mode| best.max(&space.gains[mode])),
            *copies as i32,
        );
    }
    let lanes = &space.model.lanes;
    let short = (0..lanes.sets.len()).filter(|&lane| slack.get(lane) < 0);
    short.min_by_key(|&lane| (spare.get(lane), lane != lanes.top)).filter(|&lane| lane != lanes.top)
}

/// A lane of mana, and each counter at its worth, up to a level. A doubtful one is in only where that leaves less to spare.
fn weights<T: LaneTable>(
    space: &Space<'_, T>,
    items: &[Item],
    slack: &T,
    lane: usize,
    level: u32,
) -> Result<Weights, PayError> {
    let counters =
        || (0..).zip(&space.model.counters.worths).map(|(at, worth)| (space.model.lane_of(at), worth));
    let sure =
        counters().filter(|(_, worth)| !worth.is_doubtful).map(|(lane, worth)| (lane, worth.mana.min(level)));
    let mut weights = Weights(sure.filter(|&(_, weight)| weight > 0).chain([(lane, 1)]).collect());
    let to_spare = |weights: &Weights| {
        let best =
            |item: &Item| item.modes.iter().map(|&mode| weights.sum(&space.gains[mode])).fold(0, i64::max);
        weights.sum(slack) + items.iter().map(|item| best(item) * i64::from(item.copies)).sum::<i64>()
    };
    for (lane, worth) in counters().filter(|(_, worth)| worth.is_doubtful) {
        space.meter.spend(items.len() * (1 + weights.0.len() / 2))?;
        let mut with = weights.clone();
        with.0.push((lane, worth.mana));
        if to_spare(&with) <= to_spare(&weights) {
            weights = with;
        }
    }
    Ok(weights)
}
