//! The digest with which a record ends.
//!
//! It is part of the format, so it is taken of what a state means, and never of how that is kept in memory.

use super::flow::Progress;
use super::json::Json;
use super::zone::Shape;
use super::{Area, Game, Layout, Outcome, Player, Players, Spot, State, Table, fingerprint};
use serde_json::json;

/// A [`fingerprint`] of a value's JSON, with the keys of its objects sorted. It suits [`Game::digest`].
///
/// # Panics
/// If the value cannot be written as JSON, as a map whose keys are structs cannot.
pub fn digest_of(value: impl serde::Serialize) -> u64 {
    fingerprint(Json::of(value).to_string())
}

pub(super) fn of_state<G: Game>(game: &G, state: &State<G::Data>) -> u64 {
    let table = &state.table;
    let layout = game.layout();
    let progress = match table.outcome() {
        Some(Outcome::Won(winner)) => json!({ "won": winner.index() }),
        Some(Outcome::Lost) => json!("lost"),
        Some(Outcome::Draw) => json!("draw"),
        Some(Outcome::Endless) => json!("endless"),
        None => json!({
            "active": table.active().index(),
            "step": game.step(state).name,
            "is_ending": table.flow.progress == Progress::Done,
            "actions_this_turn": table.moves,
            "plays_left": table.flow.plays,
        }),
    };
    let stocked = layout.areas().filter(|&area| table.cards(layout, area).next().is_some());
    let meaning = json!({
        "random": table.random.state(),
        "turn": table.turn(),
        "progress": progress,
        "remaining": seats(table.remaining()),
        "areas": stocked.map(|area| area_of(table, layout, area)).collect::<Vec<_>>(),
        "data": game.digest(state),
    });
    digest_of(meaning)
}

/// One card of an area. The fields are in the order in which a hand is sorted.
#[derive(PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
struct Lying {
    kind: u8,
    owner: Option<usize>,
    is_spawned: bool,
    seen_by: Vec<usize>,
    slot: Option<usize>,
}

fn area_of(table: &Table, layout: &Layout, area: Area) -> serde_json::Value {
    let lying = |(spot, card): (Spot, super::Card)| Lying {
        kind: card.kind(),
        owner: card.owner().map(Player::index),
        is_spawned: card.is_spawned(),
        seen_by: seats(table.seen_by(spot)),
        slot: spot.slot().map(|slot| layout.rank(slot)),
    };
    let mut cards: Vec<_> = table.cards(layout, area).map(lying).collect();
    if layout.facts(area).shape == Shape::Unordered {
        cards.sort_unstable();
    }
    json!({
        "zone": layout.zone(area).map(|zone| zone.name()),
        "holder": layout.holder(area).map(Player::index),
        "cards": cards,
    })
}

fn seats(players: Players) -> Vec<usize> {
    players.iter().map(Player::index).collect()
}

/// Version 1 covered the random state, the turn, and which kinds of card are where.
pub(super) fn of_version_1(table: &Table) -> u64 {
    let mut bytes = [&table.random.state()[..], &table.turn().to_le_bytes()].concat();
    for slot in table.occupied {
        bytes.extend([slot.index() as u8, table.slot(slot).kind()]);
    }
    for (area, cells) in table.piles.stocked() {
        let mut kinds: Vec<_> = cells.iter().map(|cell| cell.card().kind()).collect();
        kinds.sort_unstable();
        bytes.extend([area.index() as u8, kinds.len() as u8].into_iter().chain(kinds));
    }
    fingerprint(bytes)
}
