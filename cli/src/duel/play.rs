//! `manasolve duel play`.

use super::files::{self, SetFiles};
use super::screen::Screen;
use crate::Failure;
use manasolve::ManaType;
use manasolve::ai::Agent;
use manasolve::duel::{Dealing, Duel, Tactic, parse_colors};
use manasolve::framework::{Random, Session};
use manasolve::rules::{CardSet, Match};
use manasolve::terminal::{self, Terminal};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  manasolve duel play
  manasolve duel play --colors RG --difficulty 3 --save game.json
  manasolve duel play --resume game.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The opponent: random, greedy, mcts:PLAYOUTS or mcts:250ms
    #[arg(long, default_value = "mcts:20000")]
    ai: Agent,
    /// How many threads the opponent searches on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Save the game in this new file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and keep saving it there
    #[arg(long, value_name = "FILE", conflicts_with = "NewGame")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    new: NewGame,
    #[command(flatten)]
    set: SetFiles,
}

#[derive(clap::Args)]
struct NewGame {
    /// Your deck. By default one is generated
    #[arg(long, value_name = "FILE", conflicts_with_all = ["colors", "tactic"])]
    deck: Option<PathBuf>,
    /// The colors of your generated deck, such as RG
    #[arg(long, value_parser = parse_colors)]
    colors: Option<[ManaType; 2]>,
    /// Its tactic: units, defensive, control or balanced
    #[arg(long)]
    tactic: Option<Tactic>,
    /// The opponent's deck. By default one is generated
    #[arg(long, value_name = "FILE", conflicts_with = "difficulty")]
    ai_deck: Option<PathBuf>,
    /// The difficulty of the opponent's generated deck, from 0 to 9
    #[arg(long)]
    difficulty: Option<u8>,
    /// An environment, which affects both players
    #[arg(long, value_name = "NAME")]
    environment: Option<String>,
    /// Let the opponent take the first turn
    #[arg(long)]
    second: bool,
    /// The same seed deals the same game. By default each game is new
    #[arg(long)]
    seed: Option<u64>,
}

impl NewGame {
    fn deal(&self, set: &CardSet, random: &mut Random) -> Result<Session<Match<Duel>>, Failure> {
        let (you, ai) = (usize::from(self.second), usize::from(!self.second));
        let mut dealing = Dealing {
            environment: self.environment.clone(),
            has_extras: false,
            is_tossed: false,
            ..Dealing::new(set)
        };
        for (seat, path) in [(you, &self.deck), (ai, &self.ai_deck)] {
            dealing.decks[seat] = path.as_deref().map(|path| files::load_deck(path, set)).transpose()?;
        }
        (dealing.colors[you], dealing.tactics[you]) = (self.colors, self.tactic);
        dealing.difficulties[ai] = self.difficulty.unwrap_or(0);
        Ok(Session::new(dealing.deal(random)?.game, random.bits()))
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (set, seed) =
        (arguments.set.load()?, arguments.new.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
    let mut random = Random::new(seed);
    arguments.save.as_deref().map_or(Ok(()), terminal::check_unused)?;
    let (mut session, you) = match &arguments.resume {
        // A game is saved when the person has to act.
        Some(file) => files::load_session(file, &set).map(|session| {
            let you = session.to_act().unwrap_or_default().index();
            (session, you)
        })?,
        None => (arguments.new.deal(&set, &mut random)?, usize::from(arguments.new.second)),
    };
    let seats = (0..2)
        .map(|seat| (seat != you).then_some(arguments.ai.on_threads(arguments.threads.into())))
        .collect();
    let file = arguments.save.clone().or(arguments.resume.clone());
    let mut out = std::io::stdout().lock();
    writeln!(out, "You are player {}.", you + 1)?;
    Ok(Terminal { presenter: Screen { set }, seats, random, file }.play(
        &mut session,
        std::io::stdin().lock(),
        out,
    )?)
}
