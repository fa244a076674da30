//! Times manasolve beside landlord 0.1.1, in one run, and prints the ratios.

mod boards;
mod choices;
mod commander;
mod families;
mod lands;
mod odds;
mod peer;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../support/mod.rs"]
mod support;

use std::process::ExitCode;

const USAGE: &str = "With no arguments, the first four parts run. Or name one:
  boards [FILE]        realistic boards, or those of a file, one on each line
  lands                lands that make one mana
  mixed [FILE...]      the spread of `pay` on mixed boards, and on files of protocol requests
  worst                the hardest boards that we could build
  choices CARDS FILE   each choice on large Commander boards, beside `pay` on a file of protocol requests
  odds CARDS DECK...   rating whole decks";

/// The lines of a table.
type Table = Vec<String>;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let tables = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => vec![boards::table(None), lands::table(), families::spread(&[]), families::worst()],
        ["boards"] => vec![boards::table(None)],
        ["boards", file] => vec![boards::table(Some(file))],
        ["lands"] => vec![lands::table()],
        ["mixed", ref files @ ..] => vec![families::spread(files)],
        ["worst"] => vec![families::worst()],
        ["choices", cards, requests] => vec![choices::table(cards, requests, 0)],
        ["odds", cards, ref decks @ ..] if !decks.is_empty() => vec![odds::table(cards, decks)],
        ["--help"] => vec![vec![USAGE.into()]],
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    };
    for table in tables {
        println!("\n{}", table.join("\n"));
    }
    ExitCode::SUCCESS
}
