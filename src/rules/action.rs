//! What a player can do, and what the engine can ask.

use crate::framework::{Card, Slot, Slots};
use serde::{Deserialize, Serialize};

/// A move in a game on the engine. `M` is a move of the game's own.
///
/// A card is played in parts: first [`Play`](Self::Play), which pays, and then a choice of slot or target
/// wherever there is more than one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each field is explained with its variant")]
pub enum Action<M> {
    /// Plays a card from a hand, with this value for X. The solver chooses the payment.
    Play {
        card: Card,
        x: u8,
    },
    /// Taps a card to use one of its activated abilities, which count from 0.
    Activate {
        slot: Slot,
        ability: u8,
        x: u8,
    },
    /// The same two with the player's own payment, which uses exactly these sources. The solver verifies that
    /// they pay, and what is left over floats. They are legal but not listed. See [`Self::paid_with`].
    PlayWith {
        card: Card,
        x: u8,
        sources: Slots,
    },
    ActivateWith {
        slot: Slot,
        ability: u8,
        x: u8,
        sources: Slots,
    },
    /// Ends the step, or in a choice takes nothing.
    Pass,
    /// Chooses a free slot, or the card in one.
    Slot(Slot),
    /// Chooses a card in a pile.
    Card(Card),
    /// Chooses an option, from 0.
    Option(u8),
    /// A move of the game's own.
    Own(M),
}

impl<M> Action<M> {
    /// The same play or activation, paid with exactly these sources. Other actions cost nothing.
    pub fn paid_with(self, sources: Slots) -> Option<Self> {
        match self.parts().0 {
            Self::Play { card, x } => Some(Self::PlayWith { card, x, sources }),
            Self::Activate { slot, ability, x } => Some(Self::ActivateWith { slot, ability, x, sources }),
            _ => None,
        }
    }

    /// The action as it is listed, and the player's own sources for it.
    #[inline]
    pub(crate) fn parts(self) -> (Self, Option<Slots>) {
        match self {
            Self::PlayWith { card, x, sources } => (Self::Play { card, x }, Some(sources)),
            Self::ActivateWith { slot, ability, x, sources } => {
                (Self::Activate { slot, ability, x }, Some(sources))
            }
            listed => (listed, None),
        }
    }
}

/// What a player is being asked, in the middle of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question<'a> {
    /// Which [slot](Action::Slot) the card goes in.
    Place,
    /// Which card the ability is for: one in a [slot](Action::Slot), or [in a pile](Action::Card).
    Target,
    /// Which [card](Action::Card) stays on top of the deck. A [pass](Action::Pass) leaves them all.
    Keep,
    /// Which [option](Action::Option) to take. Each comes with its English.
    Options(&'a [String]),
}
