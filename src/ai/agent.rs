//! The kinds of player.

use super::{greedy, mcts};
use crate::framework::{Game, Outcome, Player, Random, State, View};
use std::time::Duration;
use std::{fmt, str::FromStr};

/// A player for any game. It reads from and prints as `random`, `greedy`, `mcts:1000` or `mcts:250ms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    /// Takes any legal action.
    Random,
    /// Takes the action after which the game looks most [promising](Game::promise), with its own choices
    /// within that action.
    Greedy,
    /// Information-set Monte Carlo tree search. Each playout starts from a fresh sample of the view.
    Mcts {
        /// How long it searches for each decision.
        budget: Budget,
        /// How many trees share that budget, each on a thread of its own.
        threads: usize,
    },
}

/// How long a search takes. Only a number of playouts gives the same move every time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// This many playouts in all.
    Playouts(u32),
    /// This long.
    Time(Duration),
}

impl Agent {
    /// The search with this many playouts, on one thread.
    pub const fn mcts(playouts: u32) -> Self {
        Self::Mcts { budget: Budget::Playouts(playouts), threads: 1 }
    }

    /// The same player. If it searches, it does so on this many threads.
    #[must_use]
    pub const fn on_threads(self, threads: usize) -> Self {
        if let Self::Mcts { budget, .. } = self { Self::Mcts { budget, threads } } else { self }
    }

    /// The action to take, if it is the viewer who has to act.
    pub fn choose<G: Game>(&self, game: &G, view: &View<G::Data>, random: &mut Random) -> Option<G::Action> {
        let (state, mut actions) = (game.sample(view, random.bits()), Vec::new());
        game.to_act(&state).filter(|&player| player == view.player())?;
        game.legal_actions(&state, &mut actions);
        let index = match *self {
            _ if actions.len() == 1 => 0,
            Self::Random => random.below(actions.len()),
            Self::Greedy => greedy::best(game, &state, &actions, random),
            Self::Mcts { budget, threads } => {
                mcts::best(game, view, &actions, budget, threads.max(1), random)
            }
        };
        actions.get(index).copied()
    }
}

/// What a state is worth to a player, from 0 to 1.
#[inline]
pub(super) fn value<G: Game>(game: &G, state: &State<G::Data>, player: Player) -> f32 {
    match game.outcome(state) {
        Some(Outcome::Won(winner)) => f32::from(winner == player),
        Some(Outcome::Draw | Outcome::Endless) => 1.0 / game.layout().players().len().max(2) as f32,
        Some(Outcome::Lost) | None => game.promise(state, player),
    }
}

/// Text that names no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown player `{0}`: write `random`, `greedy`, `mcts:` and 1 to 10000000 playouts, or `mcts:250ms`"
)]
pub struct UnknownAgent(String);

impl FromStr for Agent {
    type Err = UnknownAgent;

    fn from_str(text: &str) -> Result<Self, UnknownAgent> {
        let number =
            |digits: &str| digits.trim().parse().ok().filter(|number| (1..=mcts::PLAYOUTS).contains(number));
        let budget = |budget: &str| match budget.strip_suffix("ms") {
            Some(millis) => {
                number(millis).map(|millis: u32| Budget::Time(Duration::from_millis(millis.into())))
            }
            None => number(budget).map(Budget::Playouts),
        };
        match text.trim().to_lowercase().as_str() {
            "random" => Some(Self::Random),
            "greedy" => Some(Self::Greedy),
            other => {
                other.strip_prefix("mcts:").and_then(budget).map(|budget| Self::Mcts { budget, threads: 1 })
            }
        }
        .ok_or_else(|| UnknownAgent(crate::abridge::abridged(text)))
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Greedy => f.write_str("greedy"),
            Self::Mcts { budget: Budget::Playouts(playouts), .. } => write!(f, "mcts:{playouts}"),
            Self::Mcts { budget: Budget::Time(time), .. } => write!(f, "mcts:{}ms", time.as_millis()),
        }
    }
}
