//! Declaring a zone.

use super::{Player, Stage};

/// Who sees the cards in a zone. Everyone sees how many there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Face up.
    Everyone,
    /// Only the player whose zone it is.
    Owner,
    /// Face down.
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Ordered,
    Unordered,
    Slots,
}

/// A kind of place for cards, declared as a constant.
///
/// A new zone is one that each player has, with no limit. Its stage sets the rest: a Deck is ordered and
/// face down, a Hand is unordered and seen by its owner, and the others are ordered and face up.
///
/// ```
/// use manasolve::framework::{Stage, Zone};
///
/// const DECK: Zone = Zone::new(0, "deck", Stage::Deck);
/// const HAND: Zone = Zone::new(1, "hand", Stage::Hand).capacity(7).overflowing();
/// const MARKET: Zone = Zone::new(2, "market", Stage::Play).shared().slots(5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    pub(super) id: u8,
    pub(super) name: &'static str,
    pub(super) stage: Stage,
    pub(super) is_shared: bool,
    pub(super) shape: Shape,
    pub(super) capacity: u8,
    pub(super) visibility: Visibility,
    pub(super) overflows: bool,
    pub(super) is_exile: bool,
}

impl Zone {
    /// The most zones that a game can declare. Their ids are below this.
    pub const MOST: usize = 12;

    /// A zone with an id that no other zone of the game has.
    pub const fn new(id: u8, name: &'static str, stage: Stage) -> Self {
        let (shape, visibility) = match stage {
            Stage::Deck => (Shape::Ordered, Visibility::Nobody),
            Stage::Hand => (Shape::Unordered, Visibility::Owner),
            Stage::Play | Stage::Discard => (Shape::Ordered, Visibility::Everyone),
        };
        let (is_shared, overflows, is_exile) = (false, false, false);
        Self { id, name, stage, is_shared, shape, capacity: u8::MAX, visibility, overflows, is_exile }
    }

    /// The zone that exiled cards go to. Its stage is Discard.
    pub const fn exile(id: u8, name: &'static str) -> Self {
        Self { is_exile: true, ..Self::new(id, name, Stage::Discard) }
    }

    /// There is one for the whole table.
    pub const fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    /// It has this many slots, each for one card.
    pub const fn slots(self, count: u8) -> Self {
        Self { shape: Shape::Slots, capacity: count, ..self }
    }

    /// It holds this many cards at most. A card that finds it full stays where it was.
    pub const fn capacity(self, capacity: u8) -> Self {
        Self { capacity, ..self }
    }

    /// A card that finds it full is discarded.
    pub const fn overflowing(self) -> Self {
        Self { overflows: true, ..self }
    }

    /// Sets who sees its cards.
    pub const fn seen_by(self, visibility: Visibility) -> Self {
        Self { visibility, ..self }
    }

    /// The name that files and messages use.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The stage of its cards.
    pub const fn stage(self) -> Stage {
        self.stage
    }

    /// Whether it has slots. If not, it is a pile.
    pub const fn has_slots(self) -> bool {
        matches!(self.shape, Shape::Slots)
    }

    /// Whether there is one for the whole table.
    pub const fn is_shared(self) -> bool {
        self.is_shared
    }

    /// Whether exiled cards go to it.
    pub const fn is_exile(self) -> bool {
        self.is_exile
    }

    /// Whether everyone sees its cards.
    pub const fn is_public(self) -> bool {
        matches!(self.visibility, Visibility::Everyone)
    }

    /// This player's, or the only one if it is shared.
    #[inline]
    pub const fn of(self, player: Player) -> Area {
        let seat = if self.is_shared { 0 } else { player.index() };
        Area::wrapping(self.id as usize * Player::MOST + seat)
    }

    /// The only one of a shared zone, or of a game for one.
    #[inline]
    pub const fn area(self) -> Area {
        self.of(Player::FIRST)
    }
}

/// One player's zone, or a shared one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Area(u8);

impl Area {
    pub(crate) const MOST: usize = Zone::MOST * Player::MOST;

    /// Whether this is one of that zone's.
    #[inline]
    pub const fn is(self, zone: Zone) -> bool {
        self.index() / Player::MOST == zone.id as usize
    }

    #[inline]
    pub(crate) const fn wrapping(index: usize) -> Self {
        Self((index % Self::MOST) as u8)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}
