//! Times manasolve beside landlord 0.1.1, in one run, and prints the ratios.
//!
//! Each argument is a file of protocol requests, one on each line, whose `pay` is timed too.

mod families;
mod ratios;
#[path = "../../support/mod.rs"]
mod support;

use support::time;

fn main() {
    let unit = ratios::print();
    families::print(unit, std::env::args().skip(1));
}
