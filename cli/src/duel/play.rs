//! `manasolve duel play`.

use super::files::{self, SetFiles};
use super::screen::Screen;
use crate::Failure;
use manasolve::ManaType;
use manasolve::ai::Agent;
use manasolve::duel::{Dealing, Duel, Tactic, parse_colors};
use manasolve::framework::{Occupant, Player, Random, Session};
use manasolve::rules::{CardSet, Match};
use manasolve::terminal::{self, Terminal};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

const DEFAULT_AI: Agent = Agent::mcts(20_000);
const NO_SEAT: &str = "The file does not say which seat is yours";

const EXAMPLES: &str = "Examples:
  manasolve duel play
  manasolve duel play --colors RG --difficulty 3 --save game.json
  manasolve duel play --resume game.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The opponent: random, greedy, mcts:PLAYOUTS or mcts:250ms. By default it is the saved game's, or mcts:20000
    #[arg(long)]
    ai: Option<Agent>,
    /// How many threads the opponent searches on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Save the game in this new file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game in your seat, and keep saving it there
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
    let mut out = std::io::stdout().lock();
    let (mut session, you) = match &arguments.resume {
        Some(file) => {
            let session = files::load_session(file, &set)?;
            let saved = saved_seat(&session);
            let Some(you) = saved.or(session.to_act()) else {
                arguments.save.as_deref().map_or(Ok(()), |copy| terminal::save(copy, &session.record()))?;
                return show_ending(&session, &Screen { set }, out);
            };
            if saved.is_none() {
                writeln!(out, "{NO_SEAT}, so you take the one that has to act.")?;
            }
            (session, you)
        }
        None => (arguments.new.deal(&set, &mut random)?, Player::ALL[usize::from(arguments.new.second)]),
    };
    let opponent = 1 - you.index();
    let mut seats = vec![None; 2];
    seats[opponent] = match (arguments.ai, session.occupants().get(opponent)) {
        (None, Some(saved)) => terminal::agent_for(saved).map_err(|error| {
            Failure::new("invalid_argument", error).help("the save names it; choose another with --ai")
        })?,
        (given, _) => given.or(Some(DEFAULT_AI)),
    }
    .map(|agent| agent.on_threads(arguments.threads.into()));
    match seats[opponent] {
        Some(agent) => writeln!(out, "You are {you}.\nYour opponent is {agent}.")?,
        None => writeln!(out, "Both seats are people's.")?,
    }
    let file = arguments.save.clone().or(arguments.resume.clone());
    let mut terminal = Terminal { presenter: Screen { set }, seats, random, file };
    Ok(terminal.play(&mut session, std::io::stdin().lock(), out)?)
}

/// The person's seat, if the save says. Of two people, it is the one who has to act.
fn saved_seat(session: &Session<Match<Duel>>) -> Option<Player> {
    let is_person = |player: &Player| session.occupants().get(player.index()) == Some(&Occupant::Person);
    session.to_act().into_iter().chain(Player::ALL).find(is_person)
}

/// Shows a finished game without taking either side.
fn show_ending(session: &Session<Match<Duel>>, screen: &Screen, mut out: impl Write) -> Result<(), Failure> {
    writeln!(out, "{NO_SEAT}.\n\n{}", screen.for_onlooker(session.game(), session.state()))?;
    Ok(session.state().table.outcome().map_or(Ok(()), |outcome| writeln!(out, "Game over: {outcome}."))?)
}
