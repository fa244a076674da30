//! Lists the ways in which an ability might be activated, legal or not.

use crate::solver::board::Asset;
use crate::solver::source::bundle::Units;
use crate::{Ability, Activation, Amounts, Board, Payer, PermanentCost, Step};
use alloc::{vec, vec::Vec};

/// The most ways that are listed for one ability.
const MOST_WAYS: usize = 256;
/// More mana than this of any types is listed in one type at a time.
const MOST_MIXED: u32 = 5;

/// `board` is what is left of the payer's.
pub(super) fn ways_to_activate(payer: &Payer<'_>, board: &Board, source: usize, index: usize) -> Vec<Step> {
    let ability = &board.abilities(source)[index];
    let step = |adds| Step::from(Activation { source, ability: index, count: 1, adds });
    let mut steps: Vec<_> = outputs(ability).into_iter().map(step).collect();
    for cost in &ability.permanents {
        steps = vary(&steps, &payers(board, cost), |step, payers| {
            if cost.is_sacrifice() { &mut step.sacrifices } else { &mut step.taps }.extend(payers);
        });
    }
    for symbol in payer.life_may_pay(ability) {
        steps = vary(&steps, &[None, Some(symbol)], |step, by_life| step.life_for.extend(by_life));
    }
    steps
}

/// Each item with each choice applied to it, up to [`MOST_WAYS`].
fn vary<T: Clone, C>(items: &[T], choices: &[C], apply: impl Fn(&mut T, &C)) -> Vec<T> {
    let pairs = choices.iter().flat_map(|choice| items.iter().map(move |item| (item.clone(), choice)));
    let applied = pairs.map(|(mut item, choice)| {
        apply(&mut item, choice);
        item
    });
    applied.take(MOST_WAYS).collect()
}

fn outputs(ability: &Ability) -> Vec<Amounts> {
    if ability.covers {
        return vec![Amounts::default()];
    }
    let mut outputs = Vec::new();
    for option in &ability.options {
        let mut mixes = vec![Amounts::default()];
        for &Units { types, amount } in option {
            let (rounds, each) = if amount <= MOST_MIXED { (amount, 1) } else { (1, amount) };
            for _ in 0..rounds {
                let longer = mixes.iter().flat_map(|mix| types.types().map(move |kind| mix.plus(kind, each)));
                mixes = distinct(longer);
            }
        }
        outputs = distinct(outputs.into_iter().chain(mixes));
    }
    outputs
}

fn distinct(all: impl Iterator<Item = Amounts>) -> Vec<Amounts> {
    let mut distinct = Vec::new();
    for amounts in all {
        if distinct.len() < MOST_WAYS && !distinct.contains(&amounts) {
            distinct.push(amounts);
        }
    }
    distinct
}

/// The different sets of permanents that could pay a cost, each in ascending order.
fn payers(board: &Board, cost: &PermanentCost) -> Vec<Vec<usize>> {
    let accepted = (0..board.len()).filter(|&index| cost.accepts(&board.profile_at(index).tags));
    let copies = |index| board.left(index, Asset::taken_by(cost)).min(cost.count) as usize;
    let all: Vec<_> = accepted.flat_map(|index| core::iter::repeat_n(index, copies(index))).collect();
    let mut sets = Vec::new();
    choose(&all, cost.count as usize, &mut Vec::new(), &mut sets);
    sets
}

fn choose(mut from: &[usize], count: usize, chosen: &mut Vec<usize>, sets: &mut Vec<Vec<usize>>) {
    if count == 0 {
        return sets.push(chosen.clone());
    }
    while from.len() >= count && sets.len() < MOST_WAYS {
        let first = from[0];
        chosen.push(first);
        choose(&from[1..], count - 1, chosen, sets);
        chosen.pop();
        from = &from[from.partition_point(|&index| index == first)..];
    }
}
