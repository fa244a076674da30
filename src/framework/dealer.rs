//! The standard actions: every way in which a card moves or is shown.

use super::card::Cell;
use super::layout::Home;
use super::zone::Shape;
use super::{
    Area, Card, Event, Layout, Note, Observer, Place, Player, Players, Slot, Spot, Stage, Table, Transition,
    WhenEmpty,
};

/// Where a card is sent. The first six are its owner's, or else the shared ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum To {
    /// The hand.
    Hand,
    /// The top of the deck.
    Deck,
    /// The bottom of the deck.
    Bottom,
    /// The discard pile.
    Discard,
    /// The discard pile, as a destroyed card.
    Destroyed,
    /// Exile.
    Exile,
    /// The top of this pile, or the lowest free slot of this area.
    Area(Area),
    /// The bottom of this pile.
    Under(Area),
    /// This slot.
    Slot(Slot),
}

/// Why a card did not move. Nothing has changed, except as [`WhenEmpty::Lose`] has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refused {
    /// The spot or the deck is empty.
    #[error("there is no card there")]
    NoCard,
    /// The zone, the slot or the whole table is full, or the game has no such zone.
    #[error("there is no room")]
    NoRoom,
    /// The turn's allowance of plays is used up.
    #[error("no more such cards may be played this turn")]
    NoPlaysLeft,
}

/// Where a card landed, or `None` if it was a spawned one and vanished.
type Landed = Result<Option<Spot>, Refused>;

/// Moves the cards of a table by the rules of a layout, and tells an observer.
pub struct Dealer<'a, O> {
    layout: &'a Layout,
    table: &'a mut Table,
    observer: &'a mut O,
    cause: Option<Card>,
}

impl<'a, O: Observer> Dealer<'a, O> {
    /// A dealer for a table that was made for this layout.
    #[inline(always)]
    pub fn new(layout: &'a Layout, table: &'a mut Table, observer: &'a mut O) -> Self {
        Self { layout, table, observer, cause: None }
    }

    /// Credits the moves that follow to a card's ability. Every player must have seen that card.
    #[inline(always)]
    pub fn because_of(self, cause: Option<Card>) -> Self {
        Self { cause, ..self }
    }

    /// Draws a card from the player's deck into their hand.
    #[inline]
    pub fn draw(&mut self, player: Player) -> Landed {
        let [deck, hand] = [Home::Deck, Home::Hand].map(|home| self.layout.home(Some(player), home));
        let (deck, hand) = (deck.ok_or(Refused::NoCard)?, hand.ok_or(Refused::NoRoom)?);
        let top = self.top_of(deck, player)?;
        self.send(top, To::Area(hand))
    }

    /// The top card of a deck, after the plan's rule for an empty one. `player` is who needs it.
    #[inline]
    pub fn top_of(&mut self, deck: Area, player: Player) -> Result<Spot, Refused> {
        if self.table.top(deck).is_none() {
            self.run_out(deck, player);
        }
        self.table.top(deck).ok_or(Refused::NoCard)
    }

    #[cold]
    fn run_out(&mut self, deck: Area, player: Player) {
        match (self.layout.when_empty, self.layout.home(self.layout.holder(deck), Home::Discard)) {
            (WhenEmpty::Lose, _) => self.table.eliminate(player.into()),
            (WhenEmpty::Reshuffle, Some(pile)) if self.table.top(pile).is_some() => {
                // The rules do this, and not the card that asked for the draw.
                let cause = self.cause.take();
                self.send_all(pile, To::Area(deck));
                self.cause = cause;
                self.shuffle(deck);
            }
            _ => {}
        }
    }

    /// Draws until the player's hand has `size` cards, or can get no more.
    pub fn refill(&mut self, player: Player, size: usize) {
        let Some(hand) = self.layout.home(Some(player), Home::Hand) else { return };
        let held = self.table.cards(self.layout, hand).count();
        let wanted = size.min(self.layout.facts(hand).capacity.into());
        let _ = (held..wanted).try_for_each(|_| self.draw(player).map(drop));
    }

    /// Moves a card, and counts that against an allowance of the [`Plan`](super::Plan).
    #[inline]
    pub fn play(&mut self, from: Spot, to: To, allowance: usize) -> Landed {
        if self.table.plays_left(allowance) == 0 {
            return Err(Refused::NoPlaysLeft);
        }
        self.send(from, to).inspect(|_| self.table.use_play(allowance))
    }

    /// Puts a card in the discard pile.
    pub fn discard(&mut self, from: impl Into<Spot>) -> Landed {
        self.send(from, To::Discard)
    }

    /// Puts a card in the discard pile, as a destroyed card.
    pub fn destroy(&mut self, from: impl Into<Spot>) -> Landed {
        self.send(from, To::Destroyed)
    }

    /// Returns a card in play to hand, or recovers one from the discard pile.
    pub fn return_to_hand(&mut self, from: impl Into<Spot>) -> Landed {
        self.send(from, To::Hand)
    }

    /// Exiles a card.
    pub fn exile(&mut self, from: impl Into<Spot>) -> Landed {
        self.send(from, To::Exile)
    }

    /// Sends a card that is `heading` for one place to another `instead`, which makes two transitions. If
    /// there is no room for it there, it stays where it was heading.
    pub fn redirect(&mut self, from: impl Into<Spot>, heading: To, instead: To) -> Landed {
        let landed = self.send(from, heading)?;
        Ok(landed.and_then(|spot| self.send(spot, instead).unwrap_or(landed)))
    }

    /// Says that a move of this card was prevented, which counts as Secure.
    pub fn secure(&mut self, spot: impl Into<Spot>) {
        if let Some(card) = self.table.card(spot) {
            self.observer.observe(Event::Secured { card, cause: self.cause });
        }
    }

    /// Moves every card of an area that can be moved, from the top or the highest slot down.
    pub fn send_all(&mut self, area: Area, to: To) {
        let spots: arrayvec::ArrayVec<_, { Table::CARDS }> =
            self.table.cards(self.layout, area).map(|(spot, _)| spot).collect();
        spots.into_iter().rev().for_each(|spot| _ = self.send(spot, to));
    }

    /// Moves a card. Every other move is this one.
    #[inline(always)]
    pub fn send(&mut self, from: impl Into<Spot>, to: To) -> Landed {
        let from = from.into();
        let cell = self.table.cell(from).ok_or(Refused::NoCard)?;
        self.transfer(cell, Some(from), to)
    }

    /// Makes a card that every player sees. It vanishes when it leaves play or is discarded.
    pub fn spawn(&mut self, card: Card, to: To) -> Landed {
        match card.is_hidden() {
            true => Err(Refused::NoCard),
            false if usize::from(self.table.count) == Table::CARDS => Err(Refused::NoRoom),
            false => self.transfer(Cell::new(card.spawned(), self.layout.players()), None, to),
        }
    }

    /// Moves a card, and gives it an owner. If that is a new one, everyone is first shown the card: the deck
    /// lists that they know of change.
    #[inline(always)]
    pub fn give(&mut self, from: impl Into<Spot>, owner: Option<Player>, to: To) -> Landed {
        let from = from.into();
        if self.table.card(from).is_some_and(|card| card.owner() != owner) {
            self.reveal(from, self.layout.players());
        }
        let cell = self.table.cell(from).ok_or(Refused::NoCard)?;
        self.transfer(Cell::new(cell.card().owned_by(owner), cell.seen_by()), Some(from), to)
    }

    #[inline(always)]
    fn transfer(&mut self, cell: Cell, from: Option<Spot>, to: To) -> Landed {
        let origin = from.map(|spot| Place { area: spot.area(self.layout), slot: spot.slot() });
        let area = self.area_for(cell.card(), origin, to).ok_or(Refused::NoRoom)?;
        let (facts, free) = (self.layout.facts(area), self.layout.slots(area) - self.table.occupied);
        let slot = if let To::Slot(slot) = to { free & slot } else { free }.first();
        let stays = origin.is_some_and(|origin| origin.area == area);
        let leaves_play = origin.is_some_and(|origin| self.layout.stage(origin.area) == Stage::Play);
        let vanishes = cell.card().is_spawned()
            && (facts.stage == Stage::Discard || (leaves_play && facts.stage != Stage::Play));
        let fits = match facts.shape {
            Shape::Slots => slot.is_some(),
            _ => stays || self.table.has_room(self.layout, area),
        };
        if !fits && !vanishes {
            return self.overflow(cell, from, area);
        }
        let cell = self.tell(cell, origin, Place { area, slot }, to == To::Destroyed, vanishes);
        if let Some(spot) = from {
            self.table.take(self.layout, spot);
        }
        if vanishes {
            return Ok(None);
        }
        let spot = self.table.put(self.layout, area, slot, cell);
        if matches!(to, To::Bottom | To::Under(_)) && slot.is_none() {
            self.table.piles.get_mut(area).rotate_right(1);
            return Ok(Some(Spot::Pile(area, 0)));
        }
        Ok(Some(spot))
    }

    /// A card that finds an overflowing zone full counts as having been there.
    #[cold]
    fn overflow(&mut self, cell: Cell, from: Option<Spot>, full: Area) -> Landed {
        let origin = from.map(|spot| Place { area: spot.area(self.layout), slot: spot.slot() });
        let area = self.area_for(cell.card(), origin, To::Discard).ok_or(Refused::NoRoom)?;
        let is_back = origin.is_some_and(|origin| origin.area == area && origin.slot.is_none());
        if !self.layout.facts(full).overflows || !(is_back || self.table.has_room(self.layout, area)) {
            return Err(Refused::NoRoom);
        }
        let (via, vanishes) = (Place { area: full, slot: None }, cell.card().is_spawned());
        let slot = (self.layout.slots(area) - self.table.occupied).first();
        let cell = self.tell(cell, origin, via, false, false);
        let cause = self.cause.take();
        let cell = self.tell(cell, Some(via), Place { area, slot }, false, vanishes);
        self.cause = cause;
        if let Some(spot) = from {
            self.table.take(self.layout, spot);
        }
        Ok((!vanishes).then(|| self.table.put(self.layout, area, slot, cell)))
    }

    /// Reports a move, and returns the card as it lies afterward.
    #[inline(always)]
    fn tell(
        &mut self,
        cell: Cell,
        from: Option<Place>,
        to: Place,
        is_destroyed: bool,
        vanishes: bool,
    ) -> Cell {
        let (card, knew, stage) = (cell.card(), cell.seen_by(), self.layout.stage(to.area));
        let know = knew | self.layout.viewers(to.area);
        let transition = match from {
            Some(from) => Transition::between(self.layout.stage(from.area), stage, is_destroyed),
            None => (stage == Stage::Play).then_some(Transition::Play),
        };
        let (to, cause) = ((!vanishes).then_some(to), self.cause);
        self.observer.observe(Event::Moved { card, from, to, transition, cause, knew, know });
        Cell::new(card, know)
    }

    /// The area that a card would go to, if the game has it.
    #[inline(always)]
    fn area_for(&self, card: Card, from: Option<Place>, to: To) -> Option<Area> {
        let home = match to {
            To::Area(area) | To::Under(area) => return Some(area),
            To::Slot(slot) => return Some(self.layout.area(slot)),
            To::Hand => Home::Hand,
            To::Deck | To::Bottom => Home::Deck,
            To::Discard | To::Destroyed => Home::Discard,
            To::Exile => Home::Exile,
        };
        self.layout.home(card.owner(), home).or_else(|| {
            let holder = from.and_then(|from| self.layout.holder(from.area));
            self.layout.home(holder.or(Some(self.table.active())), home)
        })
    }

    /// Shuffles a pile, after which nobody knows its cards but those who see the whole zone.
    pub fn shuffle(&mut self, area: Area) {
        let (pile, viewers) = (self.table.piles.get_mut(area), self.layout.viewers(area));
        pile.iter_mut().for_each(|cell| *cell = Cell::new(cell.card(), viewers));
        self.table.random.shuffle(pile);
        self.observer.observe(Event::Shuffled(area));
    }

    /// Turns a card face up for these players. They follow it from then on, until it is shuffled.
    pub fn reveal(&mut self, spot: impl Into<Spot>, to: Players) {
        let spot = spot.into();
        let Some(cell) = self.table.cell(spot) else { return };
        let (card, knew, know) = (cell.card(), cell.seen_by(), cell.seen_by() | to);
        if knew != know {
            *self.table.cell_mut(spot) = Cell::new(card, know);
            self.observer.observe(Event::Revealed { card, area: spot.area(self.layout), knew, know });
        }
    }

    /// Tells everyone that an area holds this card, but not where.
    pub fn show(&mut self, card: Card, area: Area) {
        let (knew, know) = (self.layout.viewers(area), self.layout.players());
        self.observer.observe(Event::Revealed { card, area, knew, know });
    }

    /// Shows a player the top cards of a pile, and returns how many there were.
    pub fn look(&mut self, player: Player, area: Area, count: usize) -> usize {
        let len = self.table.piles.len(area);
        let top = len.saturating_sub(count)..len;
        top.clone().rev().for_each(|index| self.reveal(Spot::Pile(area, index as u8), player.into()));
        top.len()
    }

    /// Of the top `count` cards of a pile, keeps on top the one at `depth`, from 0. The rest go under it all.
    pub fn keep(&mut self, area: Area, count: usize, depth: usize) {
        let len = self.table.piles.len(area);
        for other in (0..count.min(len)).filter(|&other| other != depth) {
            let index = len - 1 - usize::from(other > depth);
            let _ = self.send(Spot::Pile(area, index as u8), To::Under(area));
        }
    }

    /// Tells the observer of something particular to the game.
    #[inline(always)]
    pub fn note(&mut self, note: Note) {
        self.observer.observe(Event::Note(note));
    }
}
