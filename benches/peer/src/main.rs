//! Times manasolve beside landlord 0.1.1, in one run, and prints the ratios.
//!
//! Each argument is a file of protocol requests, one on each line, whose `pay` is timed too. With `odds CARDS DECK...`,
//! it rates those decks instead.

mod families;
mod odds;
mod ratios;
#[path = "../../support/mod.rs"]
mod support;

use support::time;

fn main() {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [command, cards, decks @ ..] if command == "odds" => odds::print(cards, decks),
        files => families::print(ratios::print(), files.iter().cloned()),
    }
}
