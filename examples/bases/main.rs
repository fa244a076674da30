//! A base-scoring game for two to four players, on the rules engine. `docs/examples.md` has the rules.

mod board;
mod factions;
mod rules;
mod screen;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use clap::Parser;
use factions::Faction;
use manasolve::ai::{Report, Simulation};
use manasolve::rules::{CardSet, Match};
use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use support::{Play, Result, Simulate};

/// Play units to shared bases, and have the most power there when they score
#[derive(Parser)]
#[command(name = "bases", args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The faction of each seat, from the first. The others are drawn at random
    #[arg(long, value_delimiter = ',', ignore_case = true, conflicts_with = "resume")]
    factions: Vec<Faction>,
    #[command(flatten)]
    play: Play,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play many games, and print the win rate and the lifecycle metrics of each faction
    Simulate {
        /// The faction of each seat, from the first. The others are drawn at random
        #[arg(long, value_delimiter = ',', ignore_case = true)]
        factions: Vec<Faction>,
        #[command(flatten)]
        options: Simulate,
    },
    /// List the cards, each with the lifecycle effects that its data shows
    Cards,
}

fn main() -> ExitCode {
    support::exit(run(Arguments::parse(), io::stdin().lock(), io::stdout().lock()))
}

fn run(Arguments { command, factions, play }: Arguments, input: impl BufRead, output: impl Write) -> Result {
    let set = factions::load_cards()?;
    match command {
        Some(Command::Simulate { factions, options }) => simulate(&set, &factions, &options, output),
        Some(Command::Cards) => list_cards(&set, output),
        None => {
            let seats = seats(&factions, play.players.len());
            let mut session = play.open(
                |random| Ok(factions::setup(&set, &factions::fill_seats(&factions, seats, random))),
                |setup| Match::new(&set, setup),
            )?;
            play.run(&mut session, screen::Screen, input, output)
        }
    }
}

fn seats(factions: &[Faction], players: usize) -> usize {
    factions.len().max(players).max(*board::VOCABULARY.players.start())
}

fn simulate(set: &CardSet, chosen: &[Faction], options: &Simulate, mut output: impl Write) -> Result {
    let seats = seats(chosen, options.players.len());
    let report = Simulation { lifecycle: true, ..options.simulation(seats) }
        .run(|_, random| factions::deal(set, &factions::fill_seats(chosen, seats, random)), |_| {})?;
    Ok(write!(
        output,
        "{report}\n{}\n{}",
        Report::win_rates(&report.sides),
        Report::lifecycle(&report.sides)
    )?)
}

fn list_cards(set: &CardSet, mut output: impl Write) -> Result {
    for card in set.cards() {
        let effects: Vec<_> = card.lifecycle().iter().map(|effect| format!("{effect:?}")).collect();
        writeln!(output, "{:14} {}", effects.join(", "), board::VOCABULARY.describe(card))?;
    }
    Ok(())
}
