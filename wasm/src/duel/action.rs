//! Actions as plain objects.

use super::Game;
use manasolve::duel::{Duel, Move};
use manasolve::framework::{Card as CardId, Slot, View};
use manasolve::rules::{self, Data};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A move. A card is played in parts: `play` pays for it, and then its player chooses a slot or a target
/// wherever there is more than one.
///
/// `activate` taps the card in a slot for one of its activated abilities, which count from 0. `pass` keeps the
/// opening hand, ends the turn, or takes nothing in a choice. `slot`, `card` and `option` answer a question.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    Play { card: CardId, x: u8 },
    Activate { slot: Slot, ability: u8, x: u8 },
    Attack { slot: Slot, target: Slot },
    // With braces, unknown fields are refused here too.
    Mulligan {},
    Pass {},
    Slot { slot: Slot },
    Card { card: CardId },
    Option { option: u8 },
}

impl From<rules::Action<Move>> for Action {
    fn from(action: rules::Action<Move>) -> Self {
        use rules::Action::*;
        match action {
            Play { card, x } | PlayWith { card, x, .. } => Self::Play { card, x },
            Activate { slot, ability, x } | ActivateWith { slot, ability, x, .. } => {
                Self::Activate { slot, ability, x }
            }
            Own(Move::Attack(slot, target)) => Self::Attack { slot, target },
            Own(Move::Mulligan) => Self::Mulligan {},
            Pass => Self::Pass {},
            Slot(slot) => Self::Slot { slot },
            Card(card) => Self::Card { card },
            Option(option) => Self::Option { option },
        }
    }
}

impl From<Action> for rules::Action<Move> {
    fn from(action: Action) -> Self {
        match action {
            Action::Play { card, x } => Self::Play { card, x },
            Action::Activate { slot, ability, x } => Self::Activate { slot, ability, x },
            Action::Attack { slot, target } => Self::Own(Move::Attack(slot, target)),
            Action::Mulligan {} => Self::Own(Move::Mulligan),
            Action::Pass {} => Self::Pass,
            Action::Slot { slot } => Self::Slot(slot),
            Action::Card { card } => Self::Card(card),
            Action::Option { option } => Self::Option(option),
        }
    }
}

/// An action that the player to act may take, with its English.
#[derive(Serialize, Tsify)]
#[tsify(type = "Action & { label: string }")]
pub struct LegalAction {
    #[serde(flatten)]
    action: Action,
    label: String,
}

impl LegalAction {
    pub fn new(game: &Game, view: &View<Data<Duel>>, action: rules::Action<Move>) -> Self {
        Self { action: action.into(), label: game.label(view.visible(), action) }
    }
}
