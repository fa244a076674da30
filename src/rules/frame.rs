//! An ability that is waiting or under way, and its references to cards.

use super::code::Address;
use crate::framework::{Area, Card, Player, Slot};

/// A card that an ability speaks of: one in a slot, one of some kind in a pile, or one that has vanished.
/// Copies in a pile are interchangeable, so the kind is as good as an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ref(u16);

const FACE: u16 = 511;
const PLACE_SHIFT: u32 = 9;
const SECRET: u16 = 1 << 15;
/// The places that are not areas.
const NOWHERE: u16 = 61;
const GONE: u16 = 62;
const IN_SLOT: u16 = 63;

impl Ref {
    pub(super) const NONE: Self = Self(NOWHERE << PLACE_SHIFT);

    /// It is secret unless every player has seen the card.
    #[inline]
    pub(super) fn piled(area: Area, card: Card, is_secret: bool) -> Self {
        Self(card.face() | (area.index() as u16) << PLACE_SHIFT | if is_secret { SECRET } else { 0 })
    }

    #[inline]
    pub(super) fn gone(card: Card) -> Self {
        Self(card.face() | GONE << PLACE_SHIFT)
    }

    #[inline]
    fn place(self) -> u16 {
        self.0 >> PLACE_SHIFT & 63
    }

    #[inline]
    pub(super) fn slot(self) -> Option<Slot> {
        (self.place() == IN_SLOT).then(|| Slot::wrapping(self.0.into()))
    }

    #[inline]
    pub(super) fn pile(self) -> Option<Area> {
        (usize::from(self.place()) < Area::MOST).then(|| Area::wrapping(self.place().into()))
    }

    /// For one that is not in a slot, the card without its owner.
    #[inline]
    pub(super) fn face(self) -> Option<Card> {
        (self != Self::NONE).then(|| Card::of_face(self.0))
    }

    #[inline]
    pub(super) fn is_secret(self) -> bool {
        self.0 & SECRET != 0
    }

    /// Whether both speak of the same card, secretly or not.
    #[inline]
    pub(super) fn is(self, other: Self) -> bool {
        (self.0 ^ other.0) & !SECRET == 0
    }

    pub(super) fn with_card(self, card: Card) -> Self {
        Self(self.0 & !FACE | card.face())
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
