//! Queries on lands that make one mana each: the job that every engine does.

use super::{Dice, QUERIES};
use std::collections::HashSet;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Set {
    /// Costs of the usual sizes, on two or three colors of mostly basic lands.
    Plain,
    /// Costs that take every land, or all but one, on three to five colors of mostly duals.
    Tight,
    /// Like `Tight`, with half of the colored symbols hybrid.
    Hybrid,
}

pub(crate) const SETS: [Set; 3] = [Set::Plain, Set::Tight, Set::Hybrid];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Query {
    pub(crate) cost: String,
    /// Each in the notation, such as `W|U`.
    pub(crate) lands: Vec<String>,
}

/// Distinct queries, each with a number of lands in this range.
pub(crate) fn queries(set: Set, lands: RangeInclusive<usize>) -> Vec<Query> {
    let (mut dice, mut seen) = (Dice::new(set as u64), HashSet::new());
    let draw = || {
        let count = dice.between(*lands.start(), *lands.end());
        query(&mut dice, set, count)
    };
    std::iter::repeat_with(draw).filter(|query| seen.insert(query.clone())).take(QUERIES).collect()
}

fn query(dice: &mut Dice, set: Set, count: usize) -> Query {
    let in_deck = if set == Set::Plain { dice.between(2, 3) } else { dice.between(3, 5) };
    let colors = dice.some(&["W", "U", "B", "R", "G"], in_deck);
    let widths: &[usize] = if set == Set::Plain { &[1, 1, 1, 2] } else { &[1, 2, 2, 3] };
    let land = |_| {
        let width = dice.pick(widths);
        dice.some(&colors, width).join("|")
    };
    let lands = (0..count).map(land).collect();
    let (size, colored) = match set {
        Set::Plain => (dice.between(1, 7), dice.between(1, 3)),
        _ => (count - dice.between(0, 1), dice.between(count / 2, count).min(count.clamp(6, 200) * 2 / 3)),
    };
    let colored = colored.min(size);
    let mut cost = if size > colored { format!("{{{}}}", size - colored) } else { String::new() };
    for _ in 0..colored {
        let width = if set == Set::Hybrid { dice.between(1, 2) } else { 1 };
        cost += &format!("{{{}}}", dice.some(&colors, width).join("/"));
    }
    Query { cost, lands }
}
