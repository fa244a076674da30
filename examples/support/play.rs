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
    /// Who has each seat: human, random, greedy, mcts:PLAYOUTS or mcts:250ms. By default they are as saved,
    /// or you have the first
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
        mut output: impl Write,
    ) -> Result {
        let is_seat_unknown = self.players.is_empty()
            && session.occupants().is_empty()
            && session.game().layout().players().len() > 1;
        if let Some(outcome) = session.state().table.outcome().filter(|_| is_seat_unknown) {
            return Ok(writeln!(
                output,
                "The file does not say which seat is yours.\nGame over: {outcome}."
            )?);
        }
        let seats = self.seats(session)?;
        let (random, file) = (self.random(1), self.save.clone().or(self.resume.clone()));
        Ok(Terminal { presenter, seats, random, file }.play(session, input, output)?)
    }

    /// Who has each seat: as `--players` says, or else as the save does.
    pub(crate) fn seats<G: Game>(&self, session: &Session<G>) -> Result<Vec<Seat>> {
        let count = session.game().layout().players().len();
        // A save of format version 1 names no seats, but it was made when a person had to act.
        let yours = session.to_act().filter(|_| self.resume.is_some()).unwrap_or_default().index();
        Ok(match self.players.len() {
            0 if session.occupants().is_empty() => {
                (0..count).map(|seat| (seat != yours).then_some(OPPONENT)).collect()
            }
            0 => {
                session.occupants().iter().map(terminal::agent_for).collect::<std::result::Result<_, _>>()?
            }
            given if given == count => self.players.clone(),
            given => return Err(format!("--players names {given}, but this game seats {count}").into()),
        })
    }

    fn random(&self, stream: u64) -> Random {
        Random::stream(self.seed.unwrap_or_else(|| RandomState::new().hash_one(())), stream)
    }
}
