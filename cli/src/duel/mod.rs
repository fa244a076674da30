//! `manasolve duel`: the card game.

mod check;
mod deck;
mod files;
mod play;
mod replay;
mod screen;
mod simulate;

use crate::{Failure, Status};

const EXAMPLES: &str = "Examples:
  manasolve duel play --colors RG
  manasolve duel deck --colors WU --tactic control > mine.deck
  manasolve duel simulate --games 1000 --players greedy,random
  manasolve duel check my-cards.ron
  manasolve duel replay game.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play against the AI
    Play(play::Arguments),
    /// Generate a deck
    Deck(deck::Arguments),
    /// Check a card set, and show its cards
    Check(check::Arguments),
    /// Show a recorded or saved game
    Replay(replay::Arguments),
    /// Play many games between AI players, and report the win rates
    Simulate(simulate::Arguments),
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    match &arguments.command {
        Command::Play(arguments) => play::run(arguments),
        Command::Deck(arguments) => deck::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Simulate(arguments) => simulate::run(arguments),
    }
    .map(|()| Status::Yes)
}
