//! What one player may know, and whole states made up to fit it.

use super::card::Cell;
use super::zone::Shape;
use super::{Area, Card, Layout, Player, Random, State, Table};
use arrayvec::ArrayVec;

type Cards = ArrayVec<Card, { Table::CARDS }>;

/// A state as one player may know it. It holds no secret: neither which hidden card is where, nor the
/// order of a hand, nor the random state.
///
/// Deck lists are open. So the view has the cards that the player has not seen, as one sorted list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View<D> {
    player: Player,
    state: State<D>,
    /// By owner, and then by kind.
    unseen: Cards,
    /// The ordered piles whose hidden cards have different owners. Which lies where is secret too.
    mixed: ArrayVec<Area, { Area::MOST }>,
}

impl<D: Copy> View<D> {
    pub(super) fn new(layout: &Layout, mut state: State<D>, player: Player) -> Self {
        let (table, mut unseen, mut mixed) = (&mut state.table, Cards::new(), ArrayVec::new());
        let mut hide = |cell: &mut Cell| {
            if !cell.seen_by().contains(player) {
                unseen.push(cell.card());
                *cell = Cell::new(cell.card().face_down(), cell.seen_by());
            }
        };
        table.occupied.for_each(|slot| hide(&mut table.slots[slot.index()]));
        for &area in &layout.piles {
            let pile = table.piles.get_mut(area);
            pile.iter_mut().for_each(&mut hide);
            if layout.facts(area).shape == Shape::Unordered {
                pile.sort_unstable_by_key(|cell| (cell.card(), *cell));
            } else if hidden(pile).map(|card| card.back()).min() != hidden(pile).map(|card| card.back()).max()
            {
                rearrange(pile, |cell| cell.card().is_hidden(), <[_]>::sort_unstable);
                mixed.push(area);
            }
        }
        // Spare cells still hold the cards that were once there.
        table.piles.spread(None, &layout.piles);
        table.random = Random::new(0);
        unseen.sort_unstable();
        Self { player, state, unseen, mixed }
    }

    /// Whose view this is.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The state with a [hidden](Card::is_hidden) card for each that the player has not seen. It is for
    /// reading. To play on, take a [sample](super::Game::sample).
    pub fn visible(&self) -> &State<D> {
        &self.state
    }

    /// The cards that the player has not seen, wherever they are.
    pub fn unseen(&self) -> &[Card] {
        &self.unseen
    }

    /// Deals the unseen cards at random to the hidden ones with the same back.
    pub(super) fn deal(&self, layout: &Layout, seed: u64) -> State<D> {
        let (mut state, mut cards, mut random) = (self.state, self.unseen.clone(), Random::new(seed));
        let (mut next, mut start) = ([0; 8], 0);
        for owned in cards.chunk_by_mut(|a, b| a.back() == b.back()) {
            random.shuffle(owned);
            next[owned[0].back()] = start;
            start += owned.len();
        }
        let mut show = |cell: &mut Cell| {
            if cell.card().is_hidden() {
                let next = &mut next[cell.card().back()];
                *cell = Cell::new(cards[*next], cell.seen_by());
                *next += 1;
            }
        };
        let table = &mut state.table;
        table.occupied.for_each(|slot| show(&mut table.slots[slot.index()]));
        layout.piles.iter().for_each(|&area| table.piles.get_mut(area).iter_mut().for_each(&mut show));
        for &area in &self.mixed {
            let is_unseen = |cell: &Cell| !cell.seen_by().contains(self.player);
            rearrange(table.piles.get_mut(area), is_unseen, |cards| random.shuffle(cards));
        }
        table.random = random;
        state
    }
}

fn hidden(pile: &[Cell]) -> impl Iterator<Item = Card> {
    pile.iter().map(|cell| cell.card()).filter(|card| card.is_hidden())
}

/// Reorders the cards of some of a pile's cells among those cells.
fn rearrange(pile: &mut [Cell], takes_part: impl Fn(&Cell) -> bool, reorder: impl FnOnce(&mut [Card])) {
    let mut cards: Cards = pile.iter().filter(|cell| takes_part(cell)).map(|cell| cell.card()).collect();
    reorder(&mut cards);
    for (cell, card) in pile.iter_mut().filter(|cell| takes_part(cell)).zip(cards) {
        *cell = Cell::new(card, cell.seen_by());
    }
}
