//! What happens in a game, as it is told to an observer.

use super::{Area, Card, Player, Players, Slot, Transition};

/// Where a card came from or went. Its position in a pile is left out, since that may be secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The area.
    pub area: Area,
    /// The slot, if the area has slots.
    pub slot: Option<Slot>,
}

/// Something particular to one game. Every player is told, so it names only cards that all have seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// What happened, such as `"damage"`.
    pub what: &'static str,
    /// The player that it concerns.
    pub player: Option<Player>,
    /// The card that did it.
    pub by: Option<Card>,
    /// The card that it was done to.
    pub card: Option<Card>,
    /// How much.
    pub amount: i32,
}

/// Something that happened. An observer gets the whole truth; [`Self::seen_by`] gives a player's share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each field is explained with its variant")]
pub enum Event {
    /// A card moved: `from` nowhere if it was spawned, and `to` nowhere if it vanished. `cause` is the card
    /// whose ability moved it. It had been face up to `knew`, and now is to `know`.
    Moved {
        card: Card,
        from: Option<Place>,
        to: Option<Place>,
        transition: Option<Transition>,
        cause: Option<Card>,
        knew: Players,
        know: Players,
    },
    /// A card in an area was shown. It had been face up to `knew`, and now `know` have seen it.
    Revealed { card: Card, area: Area, knew: Players, know: Players },
    /// A move of a card in play was prevented, by the ability of `cause`.
    Secured { card: Card, cause: Option<Card> },
    /// A pile was shuffled.
    Shuffled(Area),
    /// A player's turn began.
    Turn { turn: u16, player: Player },
    /// A step began.
    Step { phase: &'static str, name: &'static str },
    /// Something particular to the game.
    Note(Note),
}

impl Event {
    /// The event as a player may know it: a card that they have not seen is [hidden](Card::is_hidden).
    #[must_use]
    pub fn seen_by(mut self, player: Player) -> Self {
        if let Self::Moved { card, know, .. } | Self::Revealed { card, know, .. } = &mut self
            && !know.contains(player)
        {
            *card = card.face_down();
        }
        self
    }

    /// The card whose life this changes, and how.
    pub fn transition(&self) -> Option<(Card, Transition)> {
        match *self {
            Self::Moved { card, transition, .. } => Some((card, transition?)),
            Self::Secured { card, .. } => Some((card, Transition::Secure)),
            _ => None,
        }
    }

    /// Whether this showed anyone a card that the player had not seen.
    pub(super) fn is_news_to(&self, player: Player) -> bool {
        matches!(*self, Self::Moved { knew, know, .. } | Self::Revealed { knew, know, .. }
            if knew != know && !knew.contains(player))
    }
}

/// Something that is told of events. With `()`, the telling compiles to nothing.
pub trait Observer {
    /// Takes the next event.
    fn observe(&mut self, event: Event);
}

impl Observer for () {
    #[inline(always)]
    fn observe(&mut self, _: Event) {}
}

impl Observer for Vec<Event> {
    fn observe(&mut self, event: Event) {
        self.push(event);
    }
}
