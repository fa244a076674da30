//! Measuring the lives of cards, in any game.

use super::{Area, Event, Game, Observer, Player, Stage, State, Transition};

/// Lifespans are summed as whole numbers, so that the sum is the same in any order.
const MILLIONTHS: u64 = 1_000_000;

/// An observer that counts the transitions of one match, by the owner of the card.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    transitions: [[u32; Transition::ALL.len()]; Player::MOST],
    /// For each player and each of their turns: their cards in play, then each of the game's gauges.
    turns: [Vec<Vec<i32>>; Player::MOST],
    /// The turn at the last sample, and whose it was.
    last: (u16, Player),
}

impl Observer for Tally {
    fn observe(&mut self, event: Event) {
        if let Some((card, transition)) = event.transition()
            && let Some(owner) = card.owner()
        {
            self.transitions[owner.index()][transition as usize] += 1;
        }
    }
}

impl Tally {
    /// Call this after the start and after each action. When a turn has ended, it reads that player's gauges.
    pub fn sample<G: Game>(&mut self, game: &G, state: &State<G::Data>) {
        let (turn, player) = std::mem::replace(&mut self.last, (state.table.turn(), state.table.active()));
        if turn > 0 && turn != state.table.turn() {
            let in_play = owned(game, state, player, |stage| stage == Stage::Play) as i32;
            let gauges = (0..G::GAUGES.len()).map(|gauge| game.gauge(state, gauge, player));
            self.turns[player.index()].push([in_play].into_iter().chain(gauges).collect());
        }
    }

    /// A player's metrics for the match, which ended in this state.
    pub fn metrics<G: Game>(&self, game: &G, state: &State<G::Data>, player: Player) -> Metrics {
        let transitions = self.transitions[player.index()].map(u64::from);
        let moves = transitions.iter().sum::<u64>() - transitions[Transition::Secure as usize];
        let pool = owned(game, state, player, |stage| stage != Stage::Discard).max(1) as u64;
        let sums = |readings: &Vec<i32>| (1, readings.iter().copied().map(i64::from).collect());
        Metrics {
            games: 1,
            transitions,
            lifespans: moves * MILLIONTHS / pool,
            gauges: ["cards in play"].iter().chain(G::GAUGES).copied().collect(),
            turns: self.turns[player.index()].iter().map(sums).collect(),
        }
    }
}

fn owned<G: Game>(game: &G, state: &State<G::Data>, player: Player, counts: impl Fn(Stage) -> bool) -> usize {
    let layout = game.layout();
    let areas = layout.areas().filter(|&area: &Area| counts(layout.stage(area)));
    areas
        .flat_map(|area| state.table.cards(layout, area))
        .filter(|(_, card)| card.owner() == Some(player))
        .count()
}

/// One player's lifecycle metrics, summed over matches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metrics {
    games: u64,
    transitions: [u64; Transition::ALL.len()],
    lifespans: u64,
    gauges: Vec<&'static str>,
    /// For each of the player's turns, how many matches reached its end, and the sum of each gauge.
    turns: Vec<(u64, Vec<i64>)>,
}

impl Metrics {
    /// Adds other matches of the same game.
    pub fn merge(&mut self, other: &Self) {
        (self.games, self.lifespans) = (self.games + other.games, self.lifespans + other.lifespans);
        self.transitions.iter_mut().zip(other.transitions).for_each(|(sum, more)| *sum += more);
        if self.gauges.is_empty() {
            self.gauges.clone_from(&other.gauges);
        }
        self.turns.resize(self.turns.len().max(other.turns.len()), (0, vec![0; self.gauges.len()]));
        for ((games, sums), (more_games, more)) in self.turns.iter_mut().zip(&other.turns) {
            *games += more_games;
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        }
    }

    /// How many matches these are.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The average number of these transitions in a match.
    pub fn transitions(&self, class: Transition) -> f64 {
        self.transitions[class as usize] as f64 / self.games.max(1) as f64
    }

    /// The average card lifespan: the player's transitions over their cards in Deck, Hand and Play at the end.
    pub fn lifespan(&self) -> f64 {
        self.lifespans as f64 / (MILLIONTHS * self.games.max(1)) as f64
    }

    /// What is measured after each of the player's turns: "cards in play", then the game's gauges.
    pub fn gauges(&self) -> &[&'static str] {
        &self.gauges
    }

    /// For each of the player's turns, how many matches reached its end, and a gauge's average in those.
    pub fn by_turn(&self, gauge: usize) -> impl Iterator<Item = (u64, f64)> {
        self.turns
            .iter()
            .filter_map(move |(games, sums)| Some((*games, *sums.get(gauge)? as f64 / *games as f64)))
    }

    /// A gauge's average over all turns.
    pub fn average(&self, gauge: usize) -> f64 {
        let (turns, sum) = self
            .by_turn(gauge)
            .fold((0, 0.0), |(turns, sum), (games, mean)| (turns + games, sum + mean * games as f64));
        sum / turns.max(1) as f64
    }
}
