//! Playing one match in the terminal.

use super::Result;
use manasolve::ai::Agent;
use manasolve::framework::{Game, Random, Session, SetupError};
use manasolve::terminal::{self, Presenter, Terminal};
use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, Write};
use std::path::PathBuf;

/// A person where there is no agent.
type Seat = Option<Agent>;

const OPPONENT: Agent = Agent::mcts(2000);

#[derive(clap::Args)]
pub(crate) struct Play {
    /// Who has each seat: human, random, greedy, mcts:PLAYOUTS or mcts:250ms. By default you have the first
    #[arg(long, value_delimiter = ',', value_parser = seat)]
    pub(crate) players: Vec<Seat>,
    /// The same seed deals the same game. By default each game is new
    #[arg(long)]
    seed: Option<u64>,
    /// Save the game in this new file, after every move
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and keep saving it there
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

fn seat(text: &str) -> std::result::Result<Seat, String> {
    match text.trim().eq_ignore_ascii_case("human") {
        true => Ok(None),
        false => text.parse().map(Some).map_err(|error| format!("{error}; a person is `human`")),
    }
}

impl Play {
    /// The saved match, or else a new one from the setup that `deal` gives.
    pub(crate) fn open<G: Game>(
        &self,
        deal: impl FnOnce(&mut Random) -> Result<G::Setup>,
        make: impl FnOnce(G::Setup) -> std::result::Result<G, SetupError>,
    ) -> Result<Session<G>> {
        if let Some(file) = &self.resume {
            return Ok(terminal::resume(file, make)?);
        }
        self.save.as_deref().map_or(Ok(()), terminal::check_unused)?;
        let mut random = self.random(0);
        Ok(Session::new(make(deal(&mut random)?)?, random.bits()))
    }

    /// Plays until the game or the input ends.
    pub(crate) fn run<G: Game>(
        &self,
        session: &mut Session<G>,
        presenter: impl Presenter<G>,
        input: impl BufRead,
        output: impl Write,
    ) -> Result {
        let count = session.game().layout().players().len();
        let seats = match self.players.len() {
            0 => (0..count).map(|seat| (seat > 0).then_some(OPPONENT)).collect(),
            given if given == count => self.players.clone(),
            given => return Err(format!("--players names {given}, but this game seats {count}").into()),
        };
        let (random, file) = (self.random(1), self.save.clone().or(self.resume.clone()));
        Ok(Terminal { presenter, seats, random, file }.play(session, input, output)?)
    }

    fn random(&self, stream: u64) -> Random {
        Random::stream(self.seed.unwrap_or_else(|| RandomState::new().hash_one(())), stream)
    }
}
