//! Times manasolve beside landlord 0.1.1, in one run, and prints the ratios.
//!
//! Each argument is a file of protocol requests, one on each line, whose `pay` is timed too.

mod families;
mod ratios;
#[path = "../../support/mod.rs"]
mod support;

use std::hint::black_box;
use std::time::Instant;

/// Nanoseconds for each item, in the fastest of some passes over them all.
fn time<T, U>(items: &[T], passes: u32, mut job: impl FnMut(&T) -> U) -> f64 {
    let pass = |_| {
        let start = Instant::now();
        for item in items {
 black_box(&job(item));
 }
        start.elapsed().as_secs_f64() * 1e9 / items.len() as f64
    };
    (0..passes).map(pass).fold(f64::INFINITY, f64::min)
}

fn main() {
    let unit = ratios::print();
    families::print(unit, std::env::args().skip(1));
}
