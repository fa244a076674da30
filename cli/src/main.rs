//! The `manasolve` command. It converts and presents; the library decides.

mod batch;
mod cards;
mod cost;
mod duel;
mod failure;
mod lines;
mod odds;
mod pay;
mod progress;
mod sources;
mod style;
mod table;

use clap::{Parser, Subcommand};
use failure::Failure;
use std::process::ExitCode;

const EXAMPLES: &str = r#"Examples:
  manasolve pay "2/G RB X U" --with "Forest, Swamp, Island, W|U, CC" -x 2
  manasolve cost "2 W W" "{1}{G/P}"
  echo '{"cost": "{U}", "sources": ["G", "W|U"]}' | manasolve batch
  manasolve odds deck.txt --cards oracle-cards.jsonl.gz
  manasolve duel play"#;

/// Parse mana costs and pay them exactly.
#[derive(Parser)]
#[command(name = "manasolve", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show what to tap for a cost, or why it cannot be paid
    Pay(Box<pay::Arguments>),
    /// Read costs, and show their notations, mana value and colors
    Cost(cost::Arguments),
    /// Answer JSON requests, one on each line of standard input
    Batch(batch::Arguments),
    /// Show how cards are read, or how much of a card file is understood
    Cards(cards::Arguments),
    /// Show how often a deck can cast each of its spells on curve
    Odds(Box<odds::Arguments>),
    /// Show how many colored sources a cost needs
    Sources(odds::sources::Arguments),
    /// Play, simulate and build decks for the duel, a whole card game
    Duel(Box<duel::Arguments>),
}

/// What the exit status says.
#[derive(Clone, Copy)]
enum Status {
    Yes = 0,
    No = 1,
    BadInput = 2,
    OutOfBudget = 3,
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Pay(arguments) => pay::run(&arguments),
        Command::Cost(arguments) => cost::run(&arguments),
        Command::Batch(arguments) => batch::run(&arguments),
        Command::Cards(arguments) => cards::run(&arguments),
        Command::Odds(arguments) => odds::run(&arguments),
        Command::Sources(arguments) => odds::sources::run(&arguments),
        Command::Duel(arguments) => duel::run(&arguments),
    };
    ExitCode::from(outcome.unwrap_or_else(Failure::report) as u8)
}
