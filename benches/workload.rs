//! Prints the benchmarks' queries as JSON on its last line, with the time that native Rust takes, for the
//! benchmarks of the other interfaces.

#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use manasolve::{Board, Cost, Source};
use serde_json::json;
use support::lands;
use support::measure::nanos_each;

fn main() {
    let queries = lands::queries(lands::Set::Plain, 3..=10);
    let costs: Vec<Cost> = queries.iter().map(|query| query.cost.parse().unwrap()).collect();
    let board = |query: &lands::Query| {
        Board::new(&query.lands.iter().map(|land| land.parse().unwrap()).collect::<Vec<Source>>()).unwrap()
    };
    let boards: Vec<_> = queries.iter().map(board).collect();
    let prepared: Vec<_> = boards.iter().zip(&costs).collect();
    let nanos = nanos_each("can_pay, native", &prepared, |(board, cost)| board.query(cost).can_pay());
    let lands: Vec<_> =
        queries.iter().map(|query| json!({"cost": query.cost, "sources": query.lands})).collect();
    println!("{}", json!({"nativeNanos": nanos, "lands": lands}));
}
