//! Boards, lists of them, and the questions that need no JSON.

use super::{STORE, parse_cost, store};
use crate::Outcome;
use manasolve::protocol::{self, Context, DEFAULT_BUDGET, Problem, Request, TextOr};
use manasolve::{Ability, Activation, Amounts, Board, Cost, Query, Step, TapError};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../js/results.ts")]
extern "C" {
    #[wasm_bindgen(js_name = addActivation)]
    fn add_activation(source: usize, ability: usize, count: u32, adds: &str);
    /// The same for one mana, as a string is slow to pass.
    #[wasm_bindgen(js_name = addActivation)]
    fn add_single_activation(source: usize, ability: usize, count: u32, adds: char);
    #[wasm_bindgen(js_name = addAnswer)]
    fn add_answer(answer: bool);
    #[wasm_bindgen(js_name = keepError)]
    fn keep_error(error: JsValue);
}

/// A number, or -1 for `None`, or -2 with the error handed over. A `Result` would cost an array a call.
#[inline(always)]
fn code(outcome: Outcome<Option<u32>>) -> f64 {
    match outcome {
        Ok(number) => number.map_or(-1.0, f64::from),
        Err(error) => {
            keep_error(error.into());
            -2.0
        }
    }
}

#[inline(always)]
fn query<'a>(board: &'a Board, cost: &'a Cost) -> Query<'a> {
    board.query(cost).budget(DEFAULT_BUDGET.into())
}

#[inline(always)]
fn decide(board: &Board, cost: &Cost) -> Outcome<bool> {
    board.quick_verdict(cost).map_or_else(|| decide_slowly(board, cost), Ok)
}

#[inline(never)]
fn decide_slowly(board: &Board, cost: &Cost) -> Outcome<bool> {
    Ok(query(board, cost).can_pay()?)
}

#[inline(always)]
fn answer(outcome: Outcome<bool>) -> i32 {
    outcome.map_or_else(|error| code(Err(error)) as i32, i32::from)
}

/// Takes what `sourcesText` in `board.ts` makes: a request, or each source's text after a zero byte.
#[inline(never)]
fn read(sources: &str) -> Outcome<Board> {
    let sources = match sources.strip_prefix('\0') {
        Some(texts) => texts.split('\0').map(|text| TextOr::Text(text.into())).collect(),
        None => protocol::from_json::<Request>(sources.as_bytes())?.sources,
    };
    Ok(protocol::read_board(&sources, None, &[])?)
}

#[wasm_bindgen]
pub fn can_pay(cost: &str, sources: &str) -> i32 {
    answer(parse_cost(cost).and_then(|cost| decide(&read(sources)?, &cost)))
}

#[wasm_bindgen]
pub fn board_new(sources: &str) -> Outcome<usize> {
    store(|store| Ok(store.boards.insert(read(sources)?)))
}

#[wasm_bindgen]
pub fn board_free(board: usize) {
    store(|store| store.boards.remove(board));
}

#[wasm_bindgen]
pub fn board_copy(from: usize, to: usize) {
    store(|store| store.boards[to] = store.boards[from].clone());
}

/// Takes a list of one source.
#[wasm_bindgen]
pub fn board_add(board: usize, sources: &str) -> Outcome<usize> {
    let source = read(sources)?.source(0).ok_or(TapError::NoSuchSource(0))?;
    Ok(store(|store| store.boards[board].add(&source))?)
}

#[wasm_bindgen]
pub fn board_length(board: usize) -> usize {
    store(|store| store.boards[board].len())
}

#[wasm_bindgen]
pub fn board_source(board: usize, index: usize) -> Outcome<String> {
    Ok(store(|store| store.boards[board].source(index)).ok_or(TapError::NoSuchSource(index))?.to_string())
}

#[wasm_bindgen]
pub fn board_untapped(board: usize, index: usize) -> u32 {
    store(|store| store.boards[board].untapped(index))
}

#[wasm_bindgen]
pub fn board_tap(board: usize, index: usize) -> f64 {
    code(store(|store| Ok(store.boards[board].tap(index).map(|()| None)?)))
}

#[wasm_bindgen]
pub fn board_untap(board: usize, index: usize) -> f64 {
    code(store(|store| Ok(store.boards[board].untap(index).map(|()| None)?)))
}

#[wasm_bindgen]
pub fn board_untap_all(board: usize) {
    store(|store| store.boards[board].untap_all());
}

/// Takes, for each activation: its source, ability and count, how many permanents it taps and how many it sacrifices,
/// and then the sources of those.
#[wasm_bindgen]
pub fn board_tap_for(board: usize, mut numbers: &[u32]) -> Outcome<()> {
    let mut steps = Vec::new();
    while let Some((&[source, ability, count, taps, sacrifices], rest)) = numbers.split_first_chunk() {
        let activation = Activation {
            source: source as usize,
            ability: ability as usize,
            count,
            adds: Amounts::default(),
        };
        let (step, mut payers) = (steps.push_mut(Step::from(activation)), rest.iter());
        step.taps.extend(payers.by_ref().take(taps as usize).map(|&payer| payer as usize));
        step.sacrifices.extend(payers.by_ref().take(sacrifices as usize).map(|&payer| payer as usize));
        numbers = payers.as_slice();
    }
    Ok(store(|store| store.boards[board].tap_for_steps(steps))?)
}

/// 1 or 0, or 2 where that takes more than a glance or an index is not live. It needs no stack frame.
#[wasm_bindgen]
pub fn board_glance(board: usize, cost: usize) -> i32 {
    let answer = STORE.with(|store| {
        let store = store.try_borrow().ok()?;
        store.boards.get(board)?.quick_verdict(store.costs.get(cost)?)
    });
    answer.map_or(2, i32::from)
}

#[wasm_bindgen]
pub fn board_can_pay(board: usize, cost: usize) -> i32 {
    answer(store(|store| decide_slowly(&store.boards[board], &store.costs[cost])))
}

#[wasm_bindgen]
pub fn board_can_pay_text(board: usize, cost: &str) -> i32 {
    answer(store(|store| decide(&store.boards[board], &parse_cost(cost)?)))
}

#[wasm_bindgen]
pub fn board_can_pay_with(board: usize, cost: usize, x: u32, life: u32) -> i32 {
    answer(store(|store| Ok(query(&store.boards[board], &store.costs[cost]).x(x).life(life).can_pay()?)))
}

#[wasm_bindgen]
pub fn board_max_x(board: usize, cost: usize, life: u32) -> f64 {
    code(store(|store| Ok(query(&store.boards[board], &store.costs[cost]).life(life).max_x()?)))
}

/// What `board_pay` gives for a payment that has more to it than activations and life, in place of its life.
const NEEDS_JSON: u32 = u32::MAX;

/// Reports each activation, and gives the life paid, if the cost can be paid.
#[wasm_bindgen]
pub fn board_pay(board: usize, cost: usize, x: u32, life: u32) -> f64 {
    code(store(|store| {
        let outcome = query(&store.boards[board], &store.costs[cost]).x(x).life(life).pay();
        let payment = match &outcome {
            Ok(payment) => payment,
            Err(error) => return if error.is_refusal() { Ok(None) } else { Err((*error).into()) },
        };
        let is_plain = |it: &Ability| it.damage() + it.life_gained() == 0 && it.permanent_costs().is_empty();
        let has_plain =
            |it: Activation| store.boards[board].ability(it.source, it.ability).is_some_and(is_plain);
        if !payment.is_proved_best() || !payment.activations().all(has_plain) {
            return Ok(Some(NEEDS_JSON));
        }
        for Activation { source, ability, count, adds } in payment.activations() {
            match adds.iter().next() {
                Some((mana, _)) if adds.total() == 1 => {
                    add_single_activation(source, ability, count, mana.letter())
                }
                _ => add_activation(source, ability, count, &adds.to_string()),
            }
        }
        Ok(Some(payment.life()))
    }))
}

/// Reports an answer for each cost of a list.
#[wasm_bindgen]
pub fn board_castable(board: usize, list: usize) -> f64 {
    code(store(|store| {
        for cost in &store.cost_lists[list] {
            add_answer(decide(&store.boards[board], cost)?);
        }
        Ok(None)
    }))
}

#[wasm_bindgen]
pub fn board_solve(board: usize, request: &str) -> String {
    store(|store| {
        protocol::solve_json(request.as_bytes(), Context { board: Some(&store.boards[board]), cards: None })
    })
}

#[wasm_bindgen]
pub fn boards_new() -> usize {
    store(|store| store.board_lists.insert(Vec::new()))
}

#[wasm_bindgen]
pub fn boards_free(list: usize) {
    store(|store| store.board_lists.remove(list));
}

#[wasm_bindgen]
pub fn boards_push(list: usize, board: usize) -> usize {
    store(|store| {
        store.board_lists[list].push(store.boards[board].clone());
        store.board_lists[list].len() - 1
    })
}

#[wasm_bindgen]
pub fn boards_can_pay(
    boards: usize,
    costs: usize,
    board_indices: &[u32],
    cost_indices: &[u32],
) -> Outcome<Vec<u8>> {
    store(|store| {
        let (boards, costs) = (&store.board_lists[boards][..], &store.cost_lists[costs][..]);
        let mut answers = vec![0; board_indices.len()];
        for (at, ((&board, &cost), answer)) in
            board_indices.iter().zip(cost_indices).zip(&mut answers).enumerate()
        {
            let Some((board, cost)) = boards.get(board as usize).zip(costs.get(cost as usize)) else {
                return Err(Problem::new(
                    "invalid_argument",
                    format_args!("query {at} names no board or no cost"),
                )
                .into());
            };
            *answer = decide(board, cost)?.into();
        }
        Ok(answers)
    })
}
