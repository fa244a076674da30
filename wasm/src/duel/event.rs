//! Events as plain objects. Each is made from the viewer's share alone, so it cannot leak.

use super::Game;
use super::card::Mention;
use manasolve::framework::{self, Area, Event, Game as _, Note, Player, Slot, Transition};
use serde::Serialize;
use tsify::Tsify;

/// Something that happened, as one player may know it. `text` is its line for a log, which some lack.
#[derive(Serialize, Tsify)]
#[tsify(type = "Happening & { text: string | null }")]
pub struct DuelEvent {
    #[serde(flatten)]
    happening: Happening,
    text: Option<String>,
}

impl DuelEvent {
    pub fn new(game: &Game, event: Event, viewer: Player) -> Self {
        let seen = event.seen_by(viewer);
        Self { happening: Happening::new(game, seen), text: game.narrate(seen, Some(viewer)) }
    }
}

/// A `card` is `null` if the viewer has not seen it. One that is `moved` comes from nowhere if it is spawned,
/// and goes nowhere if it vanishes. One that is `secured` was kept from leaving play. A `note` is anything
/// else, such as `damage` or `attack`.
#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Happening {
    Moved {
        card: Option<Mention>,
        from: Option<Place>,
        to: Option<Place>,
        transition: Option<Transition>,
        cause: Option<Mention>,
    },
    Revealed {
        card: Option<Mention>,
        place: Place,
    },
    Secured {
        card: Option<Mention>,
        cause: Option<Mention>,
    },
    Shuffled {
        place: Place,
    },
    Turn {
        turn: u16,
        player: Player,
    },
    Step {
        name: &'static str,
    },
    Note {
        what: &'static str,
        player: Option<Player>,
        by: Option<Mention>,
        card: Option<Mention>,
        amount: i32,
    },
}

impl Happening {
    fn new(game: &Game, event: Event) -> Self {
        let named = |card: Option<_>| Mention::new(game, card?);
        let place = |framework::Place { area, slot }| Place::new(game, area, slot);
        match event {
            Event::Moved { card, from, to, transition, cause, .. } => Self::Moved {
                card: Mention::new(game, card),
                from: from.map(place),
                to: to.map(place),
                transition,
                cause: named(cause),
            },
            Event::Revealed { card, area, .. } => {
                Self::Revealed { card: Mention::new(game, card), place: Place::new(game, area, None) }
            }
            Event::Secured { card, cause } => {
                Self::Secured { card: Mention::new(game, card), cause: named(cause) }
            }
            Event::Shuffled(area) => Self::Shuffled { place: Place::new(game, area, None) },
            Event::Turn { turn, player } => Self::Turn { turn, player },
            Event::Step { name, .. } => Self::Step { name },
            Event::Note(Note { what, player, by, card, amount }) => {
                Self::Note { what, player, by: named(by), card: named(card), amount }
            }
        }
    }
}

/// Where a card came from or went.
#[derive(Serialize, Tsify)]
struct Place {
    /// The zone, as the card language names it, such as `hand` or `lane`.
    zone: Option<&'static str>,
    player: Option<Player>,
    slot: Option<Slot>,
}

impl Place {
    fn new(game: &Game, area: Area, slot: Option<Slot>) -> Self {
        let layout = game.layout();
        Self { zone: layout.zone(area).map(|zone| zone.name()), player: layout.holder(area), slot }
    }
}
