//! Where every card is, whose turn it is, and the random state.

use super::card::Cell;
use super::flow::{Flow, MOVES_A_TURN, Progress};
use super::piles::Piles;
use super::zone::Shape;
use super::{Area, Card, Layout, Outcome, Player, Players, Random, Slot, Slots};
use std::hash::{Hash, Hasher};

/// Exactly where a card lies. It holds until a card of that area moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    /// In a slot.
    Slot(Slot),
    /// In a pile, this many cards from the bottom.
    Pile(Area, u8),
}

impl Spot {
    /// The slot, if it is one.
    #[inline]
    pub const fn slot(self) -> Option<Slot> {
        match self {
            Self::Slot(slot) => Some(slot),
            Self::Pile(..) => None,
        }
    }

    /// The area that it is in.
    #[inline]
    pub fn area(self, layout: &Layout) -> Area {
        match self {
            Self::Slot(slot) => layout.area(slot),
            Self::Pile(area, _) => area,
        }
    }
}

impl From<Slot> for Spot {
    #[inline]
    fn from(slot: Slot) -> Self {
        Self::Slot(slot)
    }
}

/// The part of a state that every game has. Cards move only through a [`Dealer`](super::Dealer), so each is
/// always in exactly one zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    pub(super) flow: Flow,
    pub(super) moves: u16,
    pub(super) count: u8,
    pub(super) occupied: Slots,
    pub(super) random: Random,
    pub(super) slots: [Cell; Slot::MOST],
    pub(super) piles: Piles,
}

impl Table {
    /// The most cards that a table holds, spawned ones included.
    pub const CARDS: usize = super::piles::CELLS;

    /// The turn's number, from 1 and counting each player's. It is 0 during the opening steps.
    #[inline]
    pub fn turn(&self) -> u16 {
        self.flow.turn
    }

    /// The player whose turn it is.
    #[inline]
    pub fn active(&self) -> Player {
        self.flow.active
    }

    /// The players who are still in the game.
    #[inline]
    pub fn remaining(&self) -> Players {
        self.flow.remaining
    }

    /// How the game ended, if it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.flow.outcome
    }

    /// How many more cards may be played this turn under an allowance of the [`Plan`](super::Plan).
    #[inline]
    pub fn plays_left(&self, allowance: usize) -> u8 {
        self.flow.plays.get(allowance).copied().unwrap_or(0)
    }

    /// The slots that hold a card.
    #[inline]
    pub fn occupied(&self) -> Slots {
        self.occupied
    }

    /// The card at a spot, if there is one.
    #[inline]
    pub fn card(&self, spot: impl Into<Spot>) -> Option<Card> {
        self.cell(spot.into()).map(Cell::card)
    }

    /// The cards of a pile, from the bottom up.
    #[inline]
    pub fn pile(&self, area: Area) -> impl DoubleEndedIterator<Item = Card> + ExactSizeIterator + Clone {
        self.piles.get(area).iter().map(|cell| cell.card())
    }

    /// The cards of a pile without the second copies, which make for the same moves.
    #[inline]
    pub fn distinct(&self, area: Area) -> impl Iterator<Item = Card> {
        let pile = self.pile(area);
        pile.clone()
            .enumerate()
            .filter(move |&(index, card)| !pile.clone().take(index).any(|other| other == card))
            .map(|(_, card)| card)
    }

    /// The top card of a pile.
    #[inline]
    pub fn top(&self, area: Area) -> Option<Spot> {
        self.piles.len(area).checked_sub(1).map(|index| Spot::Pile(area, index as u8))
    }

    /// Where a pile has a card of this kind, and of this owner if it can: the topmost, or in a hand the one that
    /// others have seen.
    #[inline]
    pub fn find(&self, layout: &Layout, area: Area, card: Card) -> Option<Spot> {
        let (weight, mut best) = (if layout.facts(area).shape == Shape::Unordered { 512 } else { 0 }, 0);
        for (cell, index) in self.piles.get(area).iter().zip(256..) {
            let score = (u32::from(cell.card() == card) << 16) + u32::from(cell.seen_by().0) * weight + index;
            best = best.max(std::hint::select_unpredictable(cell.card().face() == card.face(), score, 0));
        }
        (best > 0).then_some(Spot::Pile(area, best as u8))
    }

    /// Every card of an area, with its spot.
    pub fn cards(&self, layout: &Layout, area: Area) -> impl Iterator<Item = (Spot, Card)> + use<'_> {
        let in_slots = (layout.slots(area) & self.occupied).map(|slot| (slot.into(), self.slot(slot)));
        in_slots.chain((0..=u8::MAX).map(move |index| Spot::Pile(area, index)).zip(self.pile(area)))
    }

    /// Whether an area has room for another card.
    #[inline]
    pub fn has_room(&self, layout: &Layout, area: Area) -> bool {
        let facts = layout.facts(area);
        match facts.shape {
            Shape::Slots => !(facts.slots - self.occupied).is_empty(),
            _ => self.piles.len(area) < facts.capacity.into(),
        }
    }

    /// The players to whom the card at a spot is face up.
    #[inline]
    pub fn seen_by(&self, spot: Spot) -> Players {
        self.cell(spot).map_or(Players::NONE, Cell::seen_by)
    }

    /// The game's own random numbers. Nothing but its rules may draw on them.
    #[inline]
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Ends a step that takes input, once all that is under way has resolved.
    #[inline]
    pub fn end_step(&mut self) {
        self.flow.progress = Progress::Done;
    }

    /// Lets more cards be played this turn under an allowance.
    pub fn grant_plays(&mut self, allowance: usize, more: u8) {
        self.flow.plays.get_mut(allowance).into_iter().for_each(|left| *left = left.saturating_add(more));
    }

    #[inline]
    pub(crate) fn use_play(&mut self, allowance: usize) {
        self.flow.plays.get_mut(allowance).into_iter().for_each(|left| *left = left.saturating_sub(1));
    }

    /// Ends the game, unless it has ended.
    #[inline]
    pub fn finish(&mut self, outcome: Outcome) {
        self.flow.outcome.get_or_insert(outcome);
    }

    /// Takes players out of the game together. The last one left wins.
    pub fn eliminate(&mut self, players: Players) {
        let before = self.flow.remaining;
        self.flow.remaining = before - players;
        match (before.len(), self.flow.remaining.len()) {
            (1, 0) => self.finish(Outcome::Lost),
            (_, 0) => self.finish(Outcome::Draw),
            (2.., 1) => self.flow.remaining.iter().for_each(|last| self.finish(Outcome::Won(last))),
            _ if players.contains(self.flow.active) => self.end_step(),
            _ => {}
        }
    }

    /// The card in a slot, or a hidden one if it is empty.
    #[inline]
    pub(crate) fn slot(&self, slot: Slot) -> Card {
        self.slots[slot.index()].card()
    }

    #[inline]
    pub(super) fn count_move(&mut self) {
        self.moves += 1;
        if self.moves > MOVES_A_TURN {
            self.finish(Outcome::Endless);
        }
    }

    #[inline]
    pub(super) fn cell(&self, spot: Spot) -> Option<Cell> {
        match spot {
            Spot::Slot(slot) => self.occupied.contains(slot).then(|| self.slots[slot.index()]),
            Spot::Pile(area, index) => self.piles.get(area).get(usize::from(index)).copied(),
        }
    }

    /// For a spot that holds a card.
    #[inline]
    pub(super) fn cell_mut(&mut self, spot: Spot) -> &mut Cell {
        match spot {
            Spot::Slot(slot) => &mut self.slots[slot.index()],
            Spot::Pile(area, index) => &mut self.piles.get_mut(area)[usize::from(index)],
        }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, layout: &Layout, spot: Spot) {
        self.count -= 1;
        match spot {
            Spot::Slot(slot) => {
                (self.slots[slot.index()], self.occupied) = (Cell::EMPTY, self.occupied - slot)
            }
            Spot::Pile(area, index) => {
                self.piles.remove(area, index.into(), layout.facts(area).shape == Shape::Ordered);
            }
        }
    }

    /// Puts a card in a free slot, or with none on top of a pile.
    #[inline(always)]
    pub(super) fn put(&mut self, layout: &Layout, area: Area, slot: Option<Slot>, cell: Cell) -> Spot {
        self.count += 1;
        let Some(slot) = slot else {
            self.piles.push(area, cell, &layout.piles);
            return Spot::Pile(area, self.piles.len(area) as u8 - 1);
        };
        (self.slots[slot.index()], self.occupied) = (cell, self.occupied | slot);
        slot.into()
    }
}

/// It leaves out the random state and the count of moves, so that search can merge equal positions.
impl Hash for Table {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.flow, self.occupied, &self.piles).hash(hasher);
        u16::hash_slice(&self.slots.map(|cell| cell.0), hasher);
    }
}
