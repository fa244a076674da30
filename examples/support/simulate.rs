//! Playing many matches between AI players.

use manasolve::ai::{Agent, Simulation};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Simulate {
    /// One for each seat: random, greedy, mcts:PLAYOUTS or mcts:250ms. By default all are greedy
    #[arg(long, value_delimiter = ',')]
    pub(crate) players: Vec<Agent>,
    /// How many games
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// A game depends only on this and its number
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many threads. By default there is one for each core
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Simulate {
    /// The simulation of a game with this many seats.
    pub(crate) fn simulation(&self, seats: usize) -> Simulation {
        let agents = if self.players.is_empty() { vec![Agent::Greedy; seats] } else { self.players.clone() };
        let threads = self.threads.map_or(0, usize::from);
        Simulation { seed: self.seed, threads, ..Simulation::new(agents, self.games) }
    }
}
