//! Players, and cards as the framework knows them.

use serde::{Deserialize, Serialize};
use std::{fmt, ops};

/// A seat at the table. Seats count from 0, and print from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Player(u8);

impl Player {
    /// The most players that a game can have.
    pub const MOST: usize = 4;
    /// Every seat. The first takes the first turn.
    pub const ALL: [Self; Self::MOST] = [Self(0), Self(1), Self(2), Self(3)];
    /// The first seat.
    pub const FIRST: Self = Self(0);
    /// The second seat.
    pub const SECOND: Self = Self(1);

    /// The seat's number, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::MOST
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "player {}", self.0 + 1)
    }
}

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Players(pub(super) u8);

impl Players {
    /// Nobody.
    pub const NONE: Self = Self(0);

    /// Whether the set holds this player.
    #[inline]
    pub const fn contains(self, player: Player) -> bool {
        self.0 >> player.0 & 1 != 0
    }

    /// Whether the set holds nobody.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many players the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The players, in seat order.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Player> + Clone {
        Player::ALL.into_iter().filter(move |&player| self.contains(player))
    }
}

impl From<Player> for Players {
    #[inline]
    fn from(player: Player) -> Self {
        Self(1 << player.0)
    }
}

impl FromIterator<Player> for Players {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Player>>(players: I) -> Self {
        players.into_iter().fold(Self::NONE, |set, player| set | player.into())
    }
}

impl ops::BitOr for Players {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl ops::Sub for Players {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A card: its kind, which the game gives a meaning, and its owner.
///
/// Cards have no ids. Two copies are equal, as on a real table, so nothing can tell them apart and no id
/// can give a hidden card away. A card in a [`Slot`](super::Slot) is known by that slot.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Card(u16);

const KIND: u16 = 0xff;
const SPAWNED: u16 = 1 << 8;
const OWNER_SHIFT: u32 = 9;
const SEEN_SHIFT: u32 = 12;
const FACE: u16 = KIND | SPAWNED;

impl Card {
    /// The kind that stands for a card which the viewer has not seen. Every other `u8` is the game's.
    pub const HIDDEN: u8 = u8::MAX;

    /// A card of this kind. One with no owner belongs to the shared zones.
    #[inline]
    pub const fn new(kind: u8, owner: Option<Player>) -> Self {
        Self(kind as u16).owned_by(owner)
    }

    /// Which of the match's cards this is, or [`Self::HIDDEN`].
    #[inline]
    pub const fn kind(self) -> u8 {
        self.0 as u8
    }

    /// Whose deck, hand and discard pile the card goes to. It shows on the back, so it is never hidden.
    #[inline]
    pub const fn owner(self) -> Option<Player> {
        let back = self.back();
        if back < Player::MOST { Some(Player(back as u8)) } else { None }
    }

    /// Whether the card was made during the game, and vanishes when it leaves play or is discarded.
    #[inline]
    pub const fn is_spawned(self) -> bool {
        self.0 & SPAWNED != 0
    }

    /// Whether the viewer has not seen the card.
    #[inline]
    pub const fn is_hidden(self) -> bool {
        self.kind() == Self::HIDDEN
    }

    /// The same card, as a spawned one.
    #[inline]
    pub const fn spawned(self) -> Self {
        Self(self.0 | SPAWNED)
    }

    /// The same card, with another owner.
    #[inline]
    pub const fn owned_by(self, owner: Option<Player>) -> Self {
        let back = match owner {
            Some(player) => player.0 as u16,
            None => Player::MOST as u16,
        };
        Self(self.0 & FACE | back << OWNER_SHIFT)
    }

    /// The kind, and above it whether the card is spawned: a number below 512.
    #[inline]
    pub(crate) const fn face(self) -> u16 {
        self.0 & FACE
    }

    /// The owner's index, or 4 for none.
    #[inline]
    pub(super) const fn back(self) -> usize {
        (self.0 >> OWNER_SHIFT & 7) as usize
    }

    pub(super) const fn face_down(self) -> Self {
        Self(self.0 & !SPAWNED | KIND)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spawned = if self.is_spawned() { "spawned " } else { "" };
        write!(f, "Card({spawned}{}", self.kind())?;
        self.owner().map_or(Ok(()), |owner| write!(f, " of {owner}"))?;
        f.write_str(")")
    }
}

/// A card where it lies, with the players to whom it is face up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell(pub(super) u16);

impl Cell {
    /// What an empty slot holds.
    pub(super) const EMPTY: Self = Self::new(Card::new(Card::HIDDEN, None), Players::NONE);

    #[inline]
    pub(super) const fn new(card: Card, seen_by: Players) -> Self {
        Self(card.0 & ((1 << SEEN_SHIFT) - 1) | (seen_by.0 as u16) << SEEN_SHIFT)
    }

    #[inline]
    pub(super) const fn card(self) -> Card {
        Card(self.0 & ((1 << SEEN_SHIFT) - 1))
    }

    #[inline]
    pub(super) const fn seen_by(self) -> Players {
        Players((self.0 >> SEEN_SHIFT) as u8)
    }
}
