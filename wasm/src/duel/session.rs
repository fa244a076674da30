//! A duel in progress.

use super::action::{Action, LegalAction};
use super::ai::parse_agent;
use super::deck::{self, DeckInput};
use super::error::{Failure, Fallible};
use super::event::DuelEvent;
use super::view::{Outcome, View};
use super::{Game, Seed, set};
use manasolve::duel::{self, Move};
use manasolve::framework::{IllegalAction, Occupant, Player, Record, Session, Slots};
use manasolve::{protocol, rules};
use serde::Deserialize;
use slab::Slab;
use std::cell::RefCell;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// How a duel starts.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct DuelOptions {
    /// By seat. The first takes the first turn.
    decks: (DeckInput, DeckInput),
    /// The name of an environment, which affects both players.
    #[tsify(optional)]
    environment: Option<String>,
    /// It decides every shuffle and every random effect.
    seed: Seed,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Attempt {
    action: Action,
    sources: Option<Slots>,
}

/// What JavaScript calls a seat's occupant who is not an AI.
const HUMAN: &str = "human";

thread_local! {
    static SESSIONS: RefCell<Slab<Session<Game>>> = const { RefCell::new(Slab::new()) };
}

pub fn with<T>(duel: usize, job: impl FnOnce(&mut Session<Game>) -> T) -> T {
    SESSIONS.with_borrow_mut(|sessions| job(&mut sessions[duel]))
}

fn keep(session: Session<Game>) -> usize {
    SESSIONS.with_borrow_mut(|sessions| sessions.insert(session))
}

#[wasm_bindgen]
pub fn duel_new(set: usize, options: &str) -> Fallible<usize> {
    let (set, DuelOptions { decks, environment, seed }) =
        (set::get(set), protocol::from_json(options.as_bytes())?);
    let game = duel::matchup(&set, deck::both(decks, &set)?.each_ref(), environment.as_deref())?;
    Ok(keep(Session::new(game, seed.0)))
}

#[wasm_bindgen]
pub fn duel_load(set: usize, record: &str) -> Fallible<usize> {
    let record: Record = record.parse()?;
    let game = Game::new(&set::get(set), record.setup::<Game>()?);
    Ok(keep(Session::resume(game.map_err(|error| Failure::new("mismatched_record", error))?, &record)?))
}

#[wasm_bindgen]
pub fn duel_clone(duel: usize) -> usize {
    keep(with(duel, |session| session.clone()))
}

#[wasm_bindgen]
pub fn duel_free(duel: usize) {
    SESSIONS.with_borrow_mut(|sessions| sessions.remove(duel));
}

#[wasm_bindgen]
pub fn duel_record(duel: usize) -> String {
    with(duel, |session| session.record().to_string())
}

#[wasm_bindgen]
pub fn duel_players(duel: usize) -> String {
    let name = |occupant: &Occupant| match occupant {
        Occupant::Person => HUMAN.to_owned(),
        Occupant::Ai(name) => name.clone(),
    };
    protocol::to_json(&with(duel, |session| session.occupants().iter().map(name).collect::<Vec<_>>()))
}

#[wasm_bindgen]
pub fn duel_set_players(duel: usize, first: &str, second: &str) -> Fallible<()> {
    let occupant = |name, field| match name {
        HUMAN => Ok(Occupant::Person),
        _ => parse_agent(name, field).map(|agent| Occupant::Ai(agent.to_string())),
    };
    let occupants = vec![occupant(first, "players[0]")?, occupant(second, "players[1]")?];
    Ok(with(duel, |session| session.set_occupants(occupants))?)
}

#[wasm_bindgen]
pub fn duel_to_act(duel: usize) -> Option<usize> {
    with(duel, |session| session.to_act().map(Player::index))
}

#[wasm_bindgen]
pub fn duel_outcome(duel: usize) -> String {
    protocol::to_json(&with(duel, |session| session.state().table.outcome().map(Outcome::from)))
}

#[wasm_bindgen]
pub fn duel_legal_actions(duel: usize) -> String {
    with(duel, |session| {
        let view = session.view(session.to_act().unwrap_or_default());
        let actions = session.legal_actions().into_iter();
        protocol::to_json(
            &actions.map(|action| LegalAction::new(session.game(), &view, action)).collect::<Vec<_>>(),
        )
    })
}

#[wasm_bindgen]
pub fn duel_apply(duel: usize, attempt: &str) -> Fallible<()> {
    let Attempt { action, sources } = protocol::from_json(attempt.as_bytes())?;
    let action = rules::Action::<Move>::from(action);
    let paid = sources.map_or(Some(action), |sources| action.paid_with(sources)).ok_or(IllegalAction)?;
    Ok(with(duel, |session| session.apply(paid))?)
}

#[wasm_bindgen]
pub fn duel_can_undo(duel: usize, seat: usize) -> bool {
    with(duel, |session| session.can_undo(Player::ALL[seat]))
}

#[wasm_bindgen]
pub fn duel_undo(duel: usize, seat: usize) -> bool {
    with(duel, |session| session.undo(Player::ALL[seat]).is_some())
}

#[wasm_bindgen]
pub fn duel_view(duel: usize, seat: usize) -> String {
    with(duel, |session| protocol::to_json(&View::new(session.game(), &session.view(Player::ALL[seat]))))
}

#[wasm_bindgen]
pub fn duel_events(duel: usize, seat: usize, first: usize) -> String {
    with(duel, |session| {
        let events = session.events().iter().skip(first);
        let events = events.map(|&event| DuelEvent::new(session.game(), event, Player::ALL[seat]));
        protocol::to_json(&events.collect::<Vec<_>>())
    })
}
