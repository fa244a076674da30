//! The solver's module.

mod board;
mod cost;
mod pending;

use crate::{Outcome, Thrown};
use manasolve::protocol::{self, Context, Problem};
use manasolve::{Board, Cost, ParseError, PendingCost};
use slab::Slab;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

struct Store {
    costs: Slab<Cost>,
    boards: Slab<Board>,
    pending: Slab<PendingCost>,
    cost_lists: Slab<Vec<Cost>>,
    board_lists: Slab<Vec<Board>>,
}

thread_local! {
    static STORE: RefCell<Store> = const {
        RefCell::new(Store { costs: Slab::new(), boards: Slab::new(), pending: Slab::new(), cost_lists: Slab::new(), board_lists: Slab::new() })
    };
}

#[inline(always)]
fn store<T>(job: impl FnOnce(&mut Store) -> T) -> T {
    STORE.with_borrow_mut(job)
}

/// An error whose span counts UTF-16 units, as JavaScript's strings do.
#[cold]
fn in_text(error: ParseError, text: &str) -> Thrown {
    let mut problem = Problem::from(error);
    let units = |bytes: usize| text.get(..bytes).map_or(bytes, |before| before.encode_utf16().count());
    problem.span = problem.span.map(|(start, end)| (units(start), units(end)));
    problem.into()
}

#[inline(never)]
fn parse_cost(text: &str) -> Outcome<Cost> {
    text.parse().map_err(|error| in_text(error, text))
}

#[wasm_bindgen]
pub fn solve(request: &str) -> String {
    protocol::solve_json(request.as_bytes(), Context::default())
}

/// The yardstick of the benchmarks: a call that does nothing.
#[wasm_bindgen]
pub fn nothing() {}

/// Another: a call that only takes a string.
#[wasm_bindgen]
pub fn length(text: &str) -> usize {
    text.len()
}
