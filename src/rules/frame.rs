//! An ability that is waiting or under way, and its references to cards.

use super::code::Address;
use crate::framework::{Area, Card, Player, Slot};

/// A card that an ability speaks of: one in a slot, one of some kind in a pile, or one that has vanished.
///
/// Copies in a pile are interchangeable. All that can matter is whether two references mean the same copy, and a
/// *tag* says so. Without one, a reference means any copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Ref(u16);

/// The low byte is the kind or the slot. Above it are two bits: in a pile 0, this, or a tag; and for a card that
/// has vanished, its owner.
const SECRET: u16 = 1 << 8;
const TAGS: [u16; 2] = [2 << 8, 3 << 8];
const DETAIL: u16 = 3 << 8;
const PLACE_SHIFT: u32 = 10;
/// The places that are not areas.
const NOWHERE: u16 = 61;
const GONE: u16 = 62;
const IN_SLOT: u16 = 63;

impl Ref {
    pub(super) const NONE: Self = Self(NOWHERE << PLACE_SHIFT);

    /// It is secret unless every player has seen the card. No spawned card is ever in a pile.
    #[inline]
    pub(super) fn piled(area: Area, card: Card, is_secret: bool) -> Self {
        Self(
            u16::from(card.kind())
                | (area.index() as u16) << PLACE_SHIFT
                | if is_secret { SECRET } else { 0 },
        )
    }

    #[inline]
    pub(super) fn gone(card: Card) -> Self {
        Self(
            u16::from(card.kind())
                | (card.owner().unwrap_or_default().index() as u16) << 8
                | GONE << PLACE_SHIFT,
        )
    }

    #[inline]
    fn place(self) -> u16 {
        self.0 >> PLACE_SHIFT
    }

    #[inline]
    pub(super) fn slot(self) -> Option<Slot> {
        (self.place() == IN_SLOT).then(|| Slot::wrapping(self.0.into()))
    }

    #[inline]
    pub(super) fn pile(self) -> Option<Area> {
        (usize::from(self.place()) < Area::MOST).then(|| Area::wrapping(self.place().into()))
    }

    /// For one that is not in a slot, the card. In a pile, it lacks its owner.
    #[inline]
    pub(super) fn face(self) -> Option<Card> {
        match self.place() {
            NOWHERE | IN_SLOT => None,
            GONE => Some(Card::new(self.0 as u8, Some(Player::ALL[usize::from(self.0 >> 8 & 3)])).spawned()),
            _ => Some(Card::new(self.0 as u8, None)),
        }
    }

    #[inline]
    pub(super) fn is_secret(self) -> bool {
        self.0 & DETAIL == SECRET && self.pile().is_some()
    }

    /// Whether it means one particular card.
    #[inline]
    pub(super) fn is_exact(self) -> bool {
        self.0 & DETAIL > SECRET || self.pile().is_none()
    }

    /// The same once everyone has seen the card.
    pub(super) fn shown(self) -> Self {
        if self.is_secret() { Self(self.0 & !DETAIL) } else { self }
    }

    /// The same with a tag that is not in use, if it is face up in a pile and there is one.
    pub(super) fn tagged(self, is_in_use: impl Fn(Self) -> bool) -> Self {
        let tagged = TAGS.into_iter().map(|tag| Self(self.0 | tag));
        tagged
            .filter(|_| !self.is_exact() && !self.is_secret())
            .find(|&tagged| !is_in_use(tagged))
            .unwrap_or(self)
    }

    /// Whether both speak of the same slot, or of the same kind in the same place.
    #[inline]
    pub(super) fn is(self, other: Self) -> bool {
        (self.0 ^ other.0) & !DETAIL == 0
    }

    pub(super) fn with_card(self, card: Card) -> Self {
        Self(self.0 & !0xff | u16::from(card.kind()))
    }
}

impl Default for Ref {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<Slot> for Ref {
    #[inline]
    fn from(slot: Slot) -> Self {
        Self(slot.index() as u16 | IN_SLOT << PLACE_SHIFT)
    }
}

impl From<Option<Slot>> for Ref {
    #[inline]
    fn from(slot: Option<Slot>) -> Self {
        slot.map_or(Self::NONE, Self::from)
    }
}

/// A program with its registers. Selectors, amounts and conditions are worked out against one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Frame {
    pub(super) next: Address,
    pub(super) this: Ref,
    pub(super) it: Ref,
    pub(super) target: Ref,
    /// X, or the amount of the event.
    pub(super) amount: i16,
    pub(super) player: Player,
    /// How many more times the program runs after this one.
    pub(super) repeats: u8,
}

impl Frame {
    #[inline]
    pub(super) fn new(this: impl Into<Ref>, player: Player) -> Self {
        Self { this: this.into(), player, ..Self::default() }
    }

    #[inline]
    pub(super) fn refs(&mut self) -> [&mut Ref; 3] {
        [&mut self.this, &mut self.it, &mut self.target]
    }
}
