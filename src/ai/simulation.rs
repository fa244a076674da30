//! Playing many games, the same on any number of threads.

use super::{Agent, Report, Standing};
use crate::framework::{
    Game, Observer, Occupant, Outcome, Player, Random, Session, SetupError, State, Tally,
};
use crate::threads;
use std::ops::Range;
use web_time::Instant;

/// A round is one game from each seat. This many deals take turns, a round each, until each has had
/// [its share](Simulation::rounds_a_deal); then come the next.
const DEALS: u64 = 32;

/// A match to be played many times.
#[derive(Clone, Debug)]
pub struct Deal<G> {
    /// The match.
    pub game: G,
    /// For each seat, a name for its side, such as its faction. Sides with one name are reported as one.
    pub sides: Vec<String>,
}

/// Games between players who change seats after each.
///
/// A game depends only on the seed and its number. So a range of games can run anywhere.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// The numbers of the games.
    pub games: Range<u64>,
    /// The seed of them all.
    pub seed: u64,
    /// How many threads play, or 0 for one on each core.
    pub threads: usize,
    /// One player for each seat.
    pub agents: Vec<Agent>,
    /// Whether to measure the [lifecycle](crate::framework::Metrics), which takes longer.
    pub lifecycle: bool,
}

impl Simulation {
    /// The most games in one run, and the highest number of one.
    pub const GAMES: u64 = 1 << 48;

    /// These players, for this many games from seed 0, on every core.
    pub fn new(agents: Vec<Agent>, games: u64) -> Self {
        Self { games: 0..games, seed: 0, threads: 0, agents, lifecycle: false }
    }

    /// Plays the games. `deal` makes the match with a number, from that and the random numbers that it is given.
    /// `progress` is told of each batch of games that ends.
    pub fn run<G: Game>(
        &self,
        deal: impl Fn(u64, &mut Random) -> Result<Deal<G>, SetupError> + Sync,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Report, SetupError> {
        self.check()?;
        let (start, games_an_era) = (Instant::now(), DEALS * self.rounds_a_deal() * self.seats());
        let deals = self.games.start / games_an_era * DEALS..self.games.end.div_ceil(games_an_era) * DEALS;
        let job = |number| self.run_deal(number, &deal, &progress);
        let report = threads::map_reduce(self.threads, deals, job, Report::merged)?;
        Ok(Report { seconds: start.elapsed().as_secs_f64(), ..report.unwrap_or_else(|| self.blank_report()) })
    }

    /// One game by its number, with its history.
    pub fn replay<G: Game>(
        &self,
        number: u64,
        deal: impl Fn(u64, &mut Random) -> Result<Deal<G>, SetupError>,
    ) -> Result<Session<G>, SetupError> {
        self.check()?;
        let round = number / self.seats();
        let Deal { game, .. } =
            self.deal(round / (DEALS * self.rounds_a_deal()) * DEALS + round % DEALS, &deal)?;
        let mut taken = Vec::new();
        self.play(&game, number, &mut Vec::new(), &mut (), |_, _, action| taken.extend(action));
        let mut session = Session::new(game, Random::stream(self.seed, number).bits());
        let players = session.game().layout().players();
        let agents = players.iter().map(|player| self.agents[self.agent_at(number, player)]);
        session.set_occupants(agents.map(|agent| Occupant::Ai(agent.to_string())).collect())?;
        taken
            .into_iter()
            .try_for_each(|action| session.apply(action))
            .map_err(|error| SetupError::new(error.to_string()))?;
        Ok(session)
    }

    fn check(&self) -> Result<(), SetupError> {
        SetupError::unless(!self.agents.is_empty(), || "a simulation needs a player".into())?;
        SetupError::unless(self.games.end <= Self::GAMES, || {
            format!("games are numbered below {}", Self::GAMES)
        })
    }

    fn seats(&self) -> u64 {
        self.agents.len() as u64
    }

    fn is_all_random(&self) -> bool {
        self.agents.iter().all(|&agent| agent == Agent::Random)
    }

    /// A random game takes far less time than dealing it, and other games do not.
    fn rounds_a_deal(&self) -> u64 {
        if self.is_all_random() { 2048 } else { 2 }
    }

    fn blank_report(&self) -> Report {
        Report {
            players: self.agents.iter().map(|agent| Standing::new(agent.to_string())).collect(),
            ..Report::default()
        }
    }

    fn deal<G: Game>(
        &self,
        number: u64,
        deal: &impl Fn(u64, &mut Random) -> Result<Deal<G>, SetupError>,
    ) -> Result<Deal<G>, SetupError> {
        let made = deal(number, &mut Random::stream(!self.seed, number))?;
        let (seats, given) = (made.game.layout().players().len(), self.agents.len());
        SetupError::unless(seats == given, || format!("the number of players must be {seats}, not {given}"))?;
        Ok(made)
    }

    fn run_deal<G: Game>(
        &self,
        number: u64,
        deal: &impl Fn(u64, &mut Random) -> Result<Deal<G>, SetupError>,
        progress: &impl Fn(u64),
    ) -> Result<Report, SetupError> {
        let (first, seats) = (number / DEALS * DEALS * self.rounds_a_deal() + number % DEALS, self.seats());
        let rounds = (0..self.rounds_a_deal()).map(|round| first + round * DEALS);
        let mut games = rounds
            .flat_map(|round| round * seats..(round + 1) * seats)
            .filter(|game| self.games.contains(game))
            .peekable();
        let (mut report, mut actions) = (self.blank_report(), Vec::new());
        if games.peek().is_none() {
            return Ok(report);
        }
        let Deal { game, sides } = self.deal(number, deal)?;
        let mut sides: Vec<_> = sides.into_iter().map(Standing::new).collect();
        let batch = if self.is_all_random() { 256 } else { 1 };
        for number in games {
            let mut tally = self.lifecycle.then(Tally::default);
            let (state, decisions) = match &mut tally {
                Some(tally) => self
                    .play(&game, number, &mut actions, tally, |tally, state, _| tally.sample(&game, state)),
                None => self.play(&game, number, &mut actions, &mut (), |_, _, _| {}),
            };
            report.count(game.outcome(&state), decisions);
            for player in game.layout().players().iter() {
                let metrics = tally.as_ref().map(|tally| tally.metrics(&game, &state, player));
                let standings =
                    [report.players.get_mut(self.agent_at(number, player)), sides.get_mut(player.index())];
                let has_won = game.outcome(&state) == Some(Outcome::Won(player));
                standings
                    .into_iter()
                    .flatten()
                    .for_each(|standing| standing.count(has_won, metrics.as_ref()));
            }
            if report.games % batch == 0 {
                progress(batch);
            }
        }
        progress(report.games % batch);
        let mut report = report.merged(Report { sides, ..self.blank_report() });
        report.players.iter_mut().chain(&mut report.sides).for_each(|standing| standing.close_deal(number));
        Ok(report)
    }

    #[inline]
    fn agent_at(&self, number: u64, player: Player) -> usize {
        ((number + player.index() as u64) % self.seats()) as usize
    }

    /// Returns the last state, and how many moves were chosen among two or more.
    #[inline]
    fn play<G: Game, O: Observer>(
        &self,
        game: &G,
        number: u64,
        actions: &mut Vec<G::Action>,
        observer: &mut O,
        mut after: impl FnMut(&mut O, &State<G::Data>, Option<G::Action>),
    ) -> (State<G::Data>, u64) {
        let agents = Player::ALL.map(|player| self.agents[self.agent_at(number, player)]);
        let (mut random, mut decisions) = (Random::stream(self.seed, number), 0);
        let mut state = game.start(random.bits(), observer);
        after(observer, &state, None);
        while let Some(player) = game.to_act(&state) {
            let choose = |state: &State<G::Data>, actions: &[G::Action]| {
                decisions += u64::from(actions.len() > 1);
                match agents[player.index()] {
                    // It looks at nothing but the list, so it is spared the view.
                    Agent::Random => random.below(actions.len()),
                    _ if actions.len() == 1 => 0,
                    agent => {
                        let chosen = agent.choose(game, &game.view(state, player), &mut random);
                        actions.iter().position(|&action| Some(action) == chosen).unwrap_or(usize::MAX)
                    }
                }
            };
            let Ok(action) = game.advance(&mut state, actions, choose, observer) else { break };
            after(observer, &state, Some(action));
        }
        (state, decisions)
    }
}
