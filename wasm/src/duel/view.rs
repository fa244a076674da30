//! What a player may know, as plain objects. It is made from the library's view alone, so it cannot leak.

use super::Game;
use super::card::Card;
use manasolve::duel::{BASE, DECK, DISCARD, Duel, EXILE, HAND, LANES, RESERVE, SOURCES, WORKS};
use manasolve::framework::{self, Game as _, Player, Slot, State, Zone};
use manasolve::rules::{self, Data, Scene, Variant};
use serde::Serialize;
use tsify::Tsify;

/// A duel as one player may know it.
#[derive(Serialize, Tsify)]
pub struct View {
    /// Whose view this is.
    player: Player,
    /// From 1, or 0 during the mulligans.
    turn: u16,
    /// Whose turn it is.
    active: Player,
    /// Such as `mulligan` or `main`.
    step: &'static str,
    /// Who has to act, unless the duel is over.
    to_act: Option<Player>,
    /// What the viewer is being asked in the middle of something.
    question: Option<Question>,
    outcome: Option<Outcome>,
    environments: Vec<String>,
    /// By seat.
    sides: (Side, Side),
}

impl View {
    pub fn new(game: &Game, view: &framework::View<Data<Duel>>) -> Self {
        let (state, player) = (view.visible(), view.player());
        let (scene, to_act) = (game.scene(state), game.to_act(state));
        Self {
            player,
            turn: state.table.turn(),
            active: state.table.active(),
            step: game.step(state).name,
            to_act,
            question: Question::new(game, state).filter(|_| to_act == Some(player)),
            outcome: game.outcome(state).map(Outcome::from),
            environments: game.setup().environments.clone(),
            sides: (Side::new(game, &scene, Player::FIRST), Side::new(game, &scene, Player::SECOND)),
        }
    }
}

/// How a duel ended.
#[derive(Serialize, Tsify)]
pub struct Outcome {
    /// Nobody wins a draw, or a duel that is stopped at a limit.
    winner: Option<Player>,
    text: String,
}

impl From<framework::Outcome> for Outcome {
    fn from(outcome: framework::Outcome) -> Self {
        let winner = if let framework::Outcome::Won(winner) = outcome { Some(winner) } else { None };
        Self { winner, text: outcome.to_string() }
    }
}

/// A choice in the middle of playing a card or of an ability.
#[derive(Serialize, Tsify)]
struct Question {
    /// Which slot the card goes in, which card is the target, which stays on top of the deck, or which option.
    #[tsify(type = r#""place" | "target" | "keep" | "option""#)]
    kind: &'static str,
    text: String,
}

impl Question {
    fn new(game: &Game, state: &State<Data<Duel>>) -> Option<Self> {
        let kind = match game.scene(state).question()?.0 {
            rules::Question::Place => "place",
            rules::Question::Target => "target",
            rules::Question::Keep => "keep",
            rules::Question::Options(_) => "option",
        };
        Some(Self { kind, text: game.prompt(state)? })
    }
}

/// One player's cards. Piles are listed from the top, and in one `null` is a card that the viewer has not seen.
#[derive(Serialize, Tsify)]
struct Side {
    /// One space. The health that its card has left is the player's life.
    base: Vec<Space>,
    /// The 7 spaces for units. Each faces the enemy's with the same index.
    lanes: Vec<Space>,
    /// The 5 spaces for structures, behind the middle lanes.
    works: Vec<Space>,
    /// The 10 spaces for mana sources.
    sources: Vec<Space>,
    hand: Vec<Option<Card>>,
    /// Where the leader and the mercenary wait.
    reserve: Vec<Option<Card>>,
    deck: Vec<Option<Card>>,
    discard: Vec<Option<Card>>,
    exile: Vec<Option<Card>>,
    /// The mana that is floating, such as `CC`.
    pool: String,
    mods: Vec<String>,
}

impl Side {
    fn new(game: &Game, scene: &Scene<'_>, player: Player) -> Self {
        let spaces = |zone: Zone| {
            scene.layout().slots(zone.of(player)).map(|slot| Space::new(game, scene, slot)).collect()
        };
        let pile = |zone: Zone| {
            scene.table().pile(zone.of(player)).rev().map(|card| Card::new(game, card)).collect()
        };
        Self {
            base: spaces(BASE),
            lanes: spaces(LANES),
            works: spaces(WORKS),
            sources: spaces(SOURCES),
            hand: pile(HAND),
            reserve: pile(RESERVE),
            deck: pile(DECK),
            discard: pile(DISCARD),
            exile: pile(EXILE),
            pool: scene.pool(player).to_string(),
            mods: game.setup().seats[player.index()].mods.clone(),
        }
    }
}

/// A slot, and what is in it.
#[derive(Serialize, Tsify)]
struct Space {
    slot: Slot,
    /// Such as `lane 3`.
    name: String,
    card: Option<CardInPlay>,
}

#[derive(Serialize, Tsify)]
struct CardInPlay {
    #[serde(flatten)]
    card: Card,
    /// Its health less its damage.
    health_left: i16,
    is_tapped: bool,
    /// Whether it entered play this turn.
    is_new: bool,
}

impl Space {
    fn new(game: &Game, scene: &Scene<'_>, slot: Slot) -> Self {
        let card = scene.table().card(slot).map(|card| CardInPlay {
            card: Card::with_stats(game, card, &scene.stats(slot)),
            health_left: scene.health_left(slot),
            is_tapped: scene.tapped().contains(slot),
            is_new: scene.newcomers().contains(slot),
        });
        Self { slot, name: Duel::slot_name(scene, slot), card }
    }
}
