//! The jobs that only manasolve does, in units of one landlord query.

use crate::support::boards;
use crate::support::measure::nanos_each;
use crate::{Table, lands};
use criterion::measurement::{Measurement, WallTime};
use manasolve::protocol::{self, Request, SpendAsRequest};
use manasolve::{Board, Cost, Modifiers, PayError, Pool, SpendAs, Tags};
use std::hint::black_box;
use std::path::Path;

struct Prepared {
    board: Board,
    cost: Cost,
    pool: Pool,
    tags: Tags,
    modifiers: Modifiers,
    request: Request,
}

impl Prepared {
    /// Reads a request, alone or under `"request"`.
    fn new(line: &str) -> Self {
        let value: serde_json::Value = serde_json::from_str(line).unwrap();
        let request: Request =
            protocol::from_json(value.get("request").unwrap_or(&value).to_string().as_bytes()).unwrap();
        let board = protocol::read_board(&request.sources, None, &[]).unwrap();
        let mut modifiers =
            Modifiers::new().increase(request.increase.parse().unwrap()).unwrap().minimum(request.minimum);
        for reduction in &request.reduce {
            let by = reduction.by.parse().unwrap();
            modifiers =
                if reduction.colored_only { modifiers.reduce_colored_only(by) } else { modifiers.reduce(by) }
                    .unwrap();
        }
        if let Some(permission) = request.spend_as {
            modifiers = modifiers.spend_as(if permission == SpendAsRequest::AnyType {
                SpendAs::AnyType
            } else {
                SpendAs::AnyColor
            });
        }
        let (cost, pool) = (request.cost.as_ref().unwrap().parse().unwrap(), request.pool.parse().unwrap());
        Self { board, cost, pool, tags: request.spell.iter().collect(), modifiers, request }
    }

    fn pays(&self) -> bool {
        let Request { x, life, lethal, .. } = self.request;
        let query =
            self.board.query(&self.cost).x(x).life(life.unwrap_or(20)).lethal(lethal).pool(&self.pool);
        black_box(&query.tags(&self.tags).modifiers(&self.modifiers).pay()).is_ok()
    }
}

const PASSES: usize = 15;

/// Times each item by itself, in passes over them all, so that no query runs twice in a row. The time
/// includes one reading of the clock.
pub(crate) fn sorted_times<T, U>(passes: usize, items: &[T], job: impl Fn(&T) -> U) -> Vec<f64> {
    let mut times = vec![f64::INFINITY; items.len()];
    for _ in 0..passes {
        for (fastest, item) in times.iter_mut().zip(items) {
            let start = WallTime.start();
            black_box(job(item));
            *fastest = fastest.min(WallTime.to_f64(&WallTime.end(start)));
        }
    }
    times.sort_by(f64::total_cmp);
    times
}

/// The median, the 99th percentile and the worst.
pub(crate) fn spread_of(sorted: &[f64]) -> [f64; 3] {
    [0.5, 0.99, 1.0].map(|share| sorted[((sorted.len() - 1) as f64 * share) as usize])
}

fn read(file: &str) -> Vec<Prepared> {
    std::fs::read_to_string(file).expect(file).lines().map(Prepared::new).collect()
}

/// The nanoseconds that `pay` takes for a file's requests, on average.
pub(crate) fn mean_pay(file: &str) -> f64 {
    let times = sorted_times(PASSES, &read(file), Prepared::pays);
    times.iter().sum::<f64>() / times.len() as f64
}

fn spread_line<T>(name: &str, unit: f64, items: &[T], job: impl Fn(&T) -> bool) -> String {
    let [median, high, worst] = spread_of(&sorted_times(PASSES, items, job)).map(|nanos| nanos / unit);
    format!("{name:<28}{:>8}{median:>10.1}{high:>10.1}{worst:>10.1}", items.len())
}

/// The least budget that answers, to the next power of two.
fn work(case: &boards::Case) -> u64 {
    (0..)
        .map(|power| 1 << power)
        .find(|&budget| case.board.query(&case.cost).budget(budget).pay() != Err(PayError::OutOfBudget))
        .unwrap()
}

pub(crate) fn spread(files: &[&str]) -> Table {
    let unit = lands::unit();
    let mut table = vec![
        format!("pay, in units of {unit:.0} ns"),
        "Targets: up to 10 sources, median 4 and 99th 100; up to 60, median 40 and worst 4000.".into(),
        format!("{:<28}{:>8}{:>10}{:>10}{:>10}", "family", "queries", "median", "99th", "worst"),
    ];
    for file in files {
        let name = Path::new(file).file_stem().unwrap().to_string_lossy();
        table.push(spread_line(&name, unit, &read(file), Prepared::pays));
    }
    for (size, count) in [(6, 4000), (10, 4000), (30, 2000), (60, 1000), (250, 200)] {
        let pays = |case: &boards::Case| black_box(&case.board.pay(&case.cost)).is_ok();
        table.push(spread_line(&format!("{size} mixed sources"), unit, &boards::mixed(size, count), pays));
    }
    table
}

pub(crate) fn worst() -> Table {
    let mut table =
        vec![format!("{:<70}{:>8}{:>12}{:>12}", "worst boards", "sources", "pay, µs", "work below")];
    for (name, case, is_payable) in boards::worst() {
        assert_eq!(case.board.pay(&case.cost).is_ok(), is_payable, "{name}");
        let micros = nanos_each(name, &[&case], |case| case.board.pay(&case.cost)) / 1e3;
        table.push(format!("{name:<70}{:>8}{micros:>12.2}{:>12}", case.sources.len(), work(&case)));
    }
    table
}
