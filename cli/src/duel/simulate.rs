//! `manasolve duel simulate`.

use super::files::{self, SetFiles};
use crate::{Failure, progress};
use manasolve::ManaType;
use manasolve::ai::{Agent, Report, Simulation};
use manasolve::duel::{Dealing, Tactic, parse_colors};
use manasolve::{protocol, terminal};
use std::io::Write;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  manasolve duel simulate --games 100000 --players random,random
  manasolve duel simulate --games 400 --players mcts:1000,greedy --json
  manasolve duel simulate --players greedy,greedy --colors RG,W --lifecycle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// How many games
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// The number of the first game, so that a range of games can run elsewhere
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// A game depends only on this and its number
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many threads. By default there is one for each core
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Two of random, greedy and mcts:PLAYOUTS. They change seats after each game
    #[arg(long, value_delimiter = ',', default_value = "random,random")]
    players: Vec<Agent>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Add the lifecycle metrics, with charts by turn
    #[arg(long)]
    lifecycle: bool,
    /// Add the win rate of each side: by its colors, its difficulty or its deck
    #[arg(long)]
    sides: bool,
    /// Write the record of the first game to this new file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The deck of one side, and repeated, of the other. By default they are generated
    #[arg(long, value_name = "FILE")]
    deck: Vec<PathBuf>,
    /// The colors of the generated decks, such as RG for both sides, or RG,W for each
    #[arg(long, value_delimiter = ',', value_parser = parse_colors)]
    colors: Vec<[ManaType; 2]>,
    /// Their tactics, likewise
    #[arg(long, value_delimiter = ',')]
    tactic: Vec<Tactic>,
    /// Their difficulties, likewise
    #[arg(long, value_delimiter = ',')]
    difficulty: Vec<u8>,
    /// The environment of every game
    #[arg(long, value_name = "NAME")]
    environment: Option<String>,
    /// Add no deck mods and no environments at random
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    set: SetFiles,
}

/// One value for both sides, or one for each.
fn by_side<T: Clone>(option: &str, values: &[T]) -> Result<[Option<T>; 2], Failure> {
    match values {
        [] | [_] | [_, _] => Ok([values.first().cloned(), values.last().cloned()]),
        _ => Err(Failure::new(
            "invalid_setup",
            format!("--{option} takes one value, or one for each of the two sides"),
        )),
    }
}

impl Arguments {
    fn dealing(&self) -> Result<Dealing, Failure> {
        let set = self.set.load()?;
        let decks =
            self.deck.iter().map(|path| files::load_deck(path, &set)).collect::<Result<Vec<_>, _>>()?;
        let [first, second] = by_side("deck", &decks)?;
        if decks.len() == 2 && self.colors.len() + self.tactic.len() + self.difficulty.len() > 0 {
            return Err(Failure::new(
                "invalid_setup",
                "--colors, --tactic and --difficulty are for generated decks, and both decks are given",
            ));
        }
        Ok(Dealing {
            decks: [first, second.filter(|_| decks.len() == 2)],
            colors: by_side("colors", &self.colors)?,
            tactics: by_side("tactic", &self.tactic)?,
            difficulties: by_side("difficulty", &self.difficulty)?.map(Option::unwrap_or_default),
            environment: self.environment.clone(),
            has_extras: !self.plain,
            is_tossed: true,
            set,
        })
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (dealing, &Arguments { games, first, seed, threads, lifecycle, .. }) =
        (arguments.dealing()?, arguments);
    let (threads, agents) = (threads.map_or(0, usize::from), arguments.players.clone());
    let simulation =
        Simulation { games: first..first.saturating_add(games), seed, threads, agents, lifecycle };
    if let Some(file) = &arguments.record {
        terminal::check_unused(file)?;
        terminal::save(file, &simulation.replay(first, |_, random| dealing.deal(random))?.record())?;
    }
    let bar = progress::bar(games, "games");
    let report = simulation.run(|_, random| dealing.deal(random), |games| bar.inc(games));
    bar.finish_and_clear();
    let (report, mut out) = (report?, std::io::stdout().lock());
    if arguments.json {
        return Ok(writeln!(out, "{}", protocol::to_json(&report))?);
    }
    write!(out, "{report}")?;
    if arguments.sides {
        write!(out, "\n{}", Report::win_rates(&report.sides))?;
    }
    if lifecycle {
        write!(out, "\n{}", Report::lifecycle(&report.players))?;
    }
    Ok(())
}
