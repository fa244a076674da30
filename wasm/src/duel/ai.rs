//! The AI's move, playouts and simulation.

use super::action::LegalAction;
use super::deck::{self, DeckInput};
use super::error::{Failure, Fallible};
use super::{Seed, session, set};
use manasolve::ai::{Agent, Simulation};
use manasolve::duel::Dealing;
use manasolve::framework::{Game as _, Outcome, Player, Random};
use manasolve::protocol;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

pub fn parse_agent(text: &str, field: &str) -> Fallible<Agent> {
    text.parse().map_err(|error| Failure::new("invalid_argument", error).within(field))
}

#[wasm_bindgen]
pub fn duel_choose(duel: usize, agent: &str, seed: u64) -> Fallible<String> {
    let agent = parse_agent(agent, "agent")?;
    Ok(protocol::to_json(&session::with(duel, |session| {
        let (game, view) = (session.game(), session.view(session.to_act()?));
        Some(LegalAction::new(game, &view, agent.choose(game, &view, &mut Random::new(seed))?))
    })))
}

/// How some games ended.
#[derive(Default, Serialize, Tsify)]
struct Playouts {
    games: u32,
    /// By seat.
    #[tsify(type = "[number, number]")]
    wins: [u32; 2],
    /// The games that nobody won.
    draws: u32,
    /// The moves that were chosen among two or more.
    decisions: u64,
}

/// With no seat, each playout starts from the true state.
#[wasm_bindgen]
pub fn duel_playouts(duel: usize, games: u32, seed: u64, seat: Option<usize>) -> String {
    session::with(duel, |session| {
        let (game, view) = (session.game(), seat.map(|seat| session.view(Player::ALL[seat])));
        let (mut results, mut random, mut actions) =
            (Playouts { games, ..Playouts::default() }, Random::new(seed), Vec::new());
        for _ in 0..games {
            let mut state = view.as_ref().map_or(*session.state(), |view| game.sample(view, random.bits()));
            while game
                .advance(&mut state, &mut actions, |_, actions| random.below(actions.len()), &mut ())
                .is_ok()
            {
                results.decisions += u64::from(actions.len() > 1);
            }
            match game.outcome(&state) {
                Some(Outcome::Won(winner)) => results.wins[winner.index()] += 1,
                _ => results.draws += 1,
            }
        }
        protocol::to_json(&results)
    })
}

/// Games between AI players, who change seats after each.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct SimulationOptions {
    games: u32,
    /// The number of the first game, so that a range of games can run elsewhere. By default it is 0.
    #[serde(default)]
    first: u64,
    /// A game depends only on this and its number. By default it is 0.
    #[serde(default)]
    seed: Seed,
    /// By default both are `random`.
    #[tsify(optional, type = "[Agent, Agent]")]
    players: Option<[String; 2]>,
    /// Chance says which starts. By default they are generated, in all colors and tactics.
    #[tsify(optional)]
    decks: Option<(DeckInput, DeckInput)>,
    /// The environment of every game.
    #[tsify(optional)]
    environment: Option<String>,
    /// Adds no deck mods and no environments at random.
    #[serde(default)]
    plain: bool,
    /// Adds the lifecycle metrics, which takes longer.
    #[serde(default)]
    lifecycle: bool,
}

#[wasm_bindgen]
pub fn simulate(set: usize, options: &str) -> Fallible<String> {
    let SimulationOptions { games, first, seed: Seed(seed), players, decks, environment, plain, lifecycle } =
        protocol::from_json(options.as_bytes())?;
    let mut dealing = Dealing { environment, has_extras: !plain, ..Dealing::new(&set::get(set)) };
    if let Some(decks) = decks {
        dealing.decks = deck::both(decks, &dealing.set)?.map(Some);
    }
    let agents = match players {
        Some([first, second]) => {
            vec![parse_agent(&first, "players[0]")?, parse_agent(&second, "players[1]")?]
        }
        None => vec![Agent::Random; 2],
    };
    let games = first..first.saturating_add(games.into());
    let simulation = Simulation { games, seed, threads: 1, agents, lifecycle };
    Ok(protocol::to_json(&simulation.run(|_, random| dealing.deal(random), |_| {})?))
}
