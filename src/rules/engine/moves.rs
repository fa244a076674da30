//! Cards changing zones, with what follows in play and on the stack.

use super::Engine;
use super::triggers::Occurrence;
use crate::framework::{Area, Card, Observer, Player, Refused, Slot, Slots, Spot, Stage, To};
use crate::rules::code::{Happening, Role};
use crate::rules::frame::Ref;
use crate::rules::select::Refs;
use crate::rules::{Destination, Stat, Variant};
use arrayvec::ArrayVec;

impl<V: Variant, O: Observer> Engine<'_, V, O> {
    /// Has a player draw cards.
    #[inline]
    pub fn draw(&mut self, player: Player, count: usize) {
        for _ in 0..count {
            let cause = self.cause();
            match self.dealer().because_of(cause).draw(player) {
                Ok(Some(spot)) => self.drawn(spot),
                Err(Refused::NoCard) => V::cannot_draw(self, player),
                _ => {}
            }
        }
    }

    /// The deal sets off no trigger.
    #[inline]
    fn drawn(&mut self, spot: Spot) {
        let (card, place) = (self.state.table.card(spot).unwrap_or_default(), self.scene().reference(spot));
        if self.rules.layout.stage(spot.area(&self.rules.layout)) != Stage::Hand {
            self.recover(place, card, self.rules.definition(card).stats.has(Stat::RECOVER));
        } else if self.state.table.turn() > 0 && self.is_heard(Happening::Drawn) {
            self.open_damage();
            self.fire(Happening::Drawn, &[Occurrence::to(place, card)], Slots::NONE);
        }
    }

    /// Sends cards somewhere together, as an effect does: replacements apply, and triggers follow.
    pub fn send<S: Into<Spot>>(&mut self, cards: impl IntoIterator<Item = S>, to: Destination) {
        let spots = cards.into_iter().map(Into::into).filter(|&spot| self.state.table.card(spot).is_some());
        let mut cards = Refs::new();
        spots.take(cards.capacity()).for_each(|spot| cards.push(self.scene().reference(spot)));
        self.send_refs(&cards, to, None, self.cause());
    }

    /// Puts the top card of a deck into a free slot, and returns whether there was one.
    pub fn turn_up(&mut self, deck: Area, slot: Slot) -> bool {
        let player = self.frame.player;
        let top =
            self.dealer().top_of(deck, player).ok().filter(|_| !self.state.table.occupied().contains(slot));
        let has_entered =
            top.and_then(|top| self.carry((top, Ref::NONE), To::Slot(slot), None, self.cause())).is_some();
        self.summoned(has_entered.then_some(slot).into());
        has_entered
    }

    pub(super) fn send_refs(
        &mut self,
        cards: &[Ref],
        to: Destination,
        owner: Option<Player>,
        cause: Option<Card>,
    ) {
        self.open_damage();
        match to {
            Destination::Top => self.put_on_top(cards, owner, cause),
            Destination::Destroyed => {
                self.destroy_for(cards.iter().filter_map(|card| card.slot()).collect(), cause)
            }
            Destination::Discard => self.discard(cards, cause),
            Destination::Play => self.put_into_play(cards, owner, cause),
            _ => cards.iter().for_each(|&card| _ = self.put_in_pile(card, to, owner, cause)),
        }
    }

    /// A card from that same deck is looked for under those that have been put there already.
    fn put_on_top(&mut self, cards: &[Ref], owner: Option<Player>, cause: Option<Card>) {
        let mut moved = [0; Area::MOST];
        for &card in cards {
            let spot = match card.pile().zip(card.face()) {
                Some((area, face)) => {
                    let mut under = self.state.table.pile(area).enumerate().rev().skip(moved[area.index()]);
                    under
                        .find(|(_, held)| held.kind() == face.kind())
                        .map(|(index, _)| Spot::Pile(area, index as u8))
                }
                None => self.scene().locate(card),
            };
            let deck = spot.and_then(|spot| self.carry((spot, card), To::Deck, owner, cause)?.pile());
            deck.into_iter().for_each(|deck| moved[deck.index()] += 1);
        }
    }

    /// Returns where the card is afterward, if it moved.
    pub(super) fn put_in_pile(
        &mut self,
        card: Ref,
        to: Destination,
        owner: Option<Player>,
        cause: Option<Card>,
    ) -> Option<Ref> {
        let spot = self.scene().locate(card)?;
        let whose = owner.or(self.state.table.card(spot)?.owner()).unwrap_or(self.frame.player);
        let way = match to {
            Destination::Hand => To::Hand,
            Destination::Top | Destination::Deck => To::Deck,
            Destination::Bottom => To::Bottom,
            Destination::Discard | Destination::Play => To::Discard,
            Destination::Destroyed => To::Destroyed,
            Destination::Exile => To::Exile,
            Destination::Zone(zone) if zone.has_slots() => return None,
            Destination::Zone(zone) => To::Area(zone.of(whose)),
        };
        let (face, landed) = (self.state.table.card(spot)?, self.carry((spot, card), way, owner, cause)?);
        let Some(area) = landed.pile() else { return Some(landed) };
        if self.rules.layout.stage(area) != to.stage() {
            // It has overflowed into the discard pile.
            return Some(self.recover(landed, face, self.rules.definition(face).stats.has(Stat::RECOVER)));
        }
        if to == Destination::Deck {
            self.shuffle(area);
        }
        Some(landed)
    }

    fn put_into_play(&mut self, cards: &[Ref], owner: Option<Player>, cause: Option<Card>) {
        let mut arrived = Slots::NONE;
        for &place in cards {
            let Some((spot, card)) =
                self.scene().locate(place).and_then(|spot| Some((spot, self.state.table.card(spot)?)))
            else {
                continue;
            };
            let is_there = spot.slot().is_some() && owner.is_none_or(|owner| Some(owner) == card.owner());
            let slot = self
                .nearest_opening(owner.or(card.owner()).unwrap_or(self.frame.player), card)
                .filter(|_| !is_there);
            let has_moved =
                slot.is_some_and(|slot| self.carry((spot, place), To::Slot(slot), owner, cause).is_some());
            arrived |= slot.filter(|_| has_moved && spot.slot().is_none());
        }
        self.summoned(arrived);
    }

    /// Spawns printed cards for the player, as far as there are slots.
    pub(super) fn spawn(&mut self, cards: impl IntoIterator<Item = Card>) {
        let (mut arrived, player, cause) = (Slots::NONE, self.frame.player, self.cause());
        for card in cards.into_iter().map(|card| card.owned_by(Some(player)).spawned()) {
            let Some(slot) = self.nearest_opening(player, card) else { continue };
            if self.dealer().because_of(cause).spawn(card, To::Slot(slot)).is_ok() {
                self.enter(slot);
                arrived |= slot;
            }
        }
        self.summoned(arrived);
    }

    fn nearest_opening(&self, player: Player, card: Card) -> Option<Slot> {
        let (scene, layout) = (self.scene(), &self.rules.layout);
        let openings =
            self.rules.definition(card).kind.zone.map_or(Slots::NONE, |_| scene.free::<V>(player, card));
        let Some(source) = self.source() else { return openings.first() };
        let near = Some(openings & scene.related(0, source)).filter(|near| !near.is_empty());
        near.unwrap_or(openings).min_by_key(|&slot| layout.rank(slot).abs_diff(layout.rank(source)))
    }

    /// Opens the sequence for cards that have entered play together.
    #[inline]
    pub(super) fn summoned(&mut self, arrived: Slots) {
        self.suspects |= arrived & self.with(Role::Frail);
        self.suspect_wavering();
        self.fire_for(Happening::Summoned, arrived, arrived);
    }

    #[inline(always)]
    pub(super) fn fire_for(&mut self, happening: Happening, cards: Slots, arriving: Slots) {
        if self.is_heard(happening) {
            let ages = &self.state.data.live.ages;
            let mut occurrences = ArrayVec::<_, { Slot::MOST }>::new();
            cards.for_each(|slot| occurrences.push(Occurrence::to(slot, self.state.table.slot(slot))));
            occurrences
                .sort_unstable_by_key(|occurrence| occurrence.it.slot().map(|slot| ages[slot.index()]));
            self.fire(happening, &occurrences, arriving);
        }
    }

    /// Sends a card that has just reached the discard pile under the deck, if it has `recover`.
    pub(super) fn recover(&mut self, place: Ref, card: Card, has_recover: bool) -> Ref {
        let spot = has_recover.then(|| self.scene().locate(place)).flatten();
        spot.and_then(|spot| self.carry((spot, place), To::Bottom, None, Some(card))).unwrap_or(place)
    }

    /// The card whose ability is resolving, as the cause of what moves.
    #[inline(always)]
    pub(super) fn cause(&self) -> Option<Card> {
        self.scene().glimpse(self.frame.this)
    }

    /// Moves the card at a spot, which was named by a reference, with no replacement and no trigger. Returns where
    /// it is afterward, if it moved.
    #[inline(always)]
    pub(super) fn carry(
        &mut self,
        (spot, was): (Spot, Ref),
        to: To,
        owner: Option<Player>,
        cause: Option<Card>,
    ) -> Option<Ref> {
        let card = self.state.table.card(spot)?;
        let owner = owner.or(card.owner());
        let landed = self.dealer().because_of(cause).give(spot, owner, to).ok()?;
        let now = landed.map_or(Ref::gone(card), |spot| self.scene().reference(spot));
        match (spot.slot(), now.slot()) {
            (None, None) => {}
            (None, Some(slot)) => self.enter(slot),
            (Some(from), to) => self.vacate(from, to, card, owner),
        }
        let may_be_known =
            !self.state.data.live.stack.is_empty() || self.frame.refs().iter().any(|known| known.is(was));
        Some(if was != Ref::NONE && may_be_known { self.follow(was, now) } else { now })
    }

    /// Has the abilities that spoke of a card follow it. If it was just any copy, that is only the ability that
    /// moved it, unless it was the last copy.
    #[inline(never)]
    fn follow(&mut self, was: Ref, now: Ref) -> Ref {
        let (now, was_last) = (self.tag(now), was.pile().is_some() && self.scene().locate(was).is_none());
        let waiting = self.state.data.live.stack.iter_mut().filter(|_| was.is_exact() || was_last);
        for known in waiting.flat_map(|frame| frame.refs()).chain(self.frame.refs()) {
            *known = if *known == was || (was_last && known.is(was)) { now } else { *known };
        }
        now
    }

    /// Tells a card that has just come to a pile, or been chosen there, from the copies that abilities speak of.
    pub(super) fn tag(&self, card: Ref) -> Ref {
        let frames = || self.state.data.live.stack.iter().chain([&self.frame]);
        card.tagged(|tagged| frames().any(|frame| [frame.this, frame.it, frame.target].contains(&tagged)))
    }

    #[inline]
    fn enter(&mut self, slot: Slot) {
        let card = self.state.table.slot(slot);
        let definition = self.rules.definition(card);
        self.live().enter(slot, definition, card.owner());
        if !self.with(Role::Aura).is_empty() {
            let cards = if self.with(Role::Aura).contains(slot) { Slots::ALL } else { slot.into() };
            self.state.spread_auras(self.rules, cards);
        }
    }

    #[inline]
    fn suspect_wavering(&mut self) {
        let wavering = self.with(Role::Wavers);
        if !wavering.is_empty() {
            self.suspects |= self.scene().with_reach(wavering);
        }
    }

    #[inline]
    fn vacate(&mut self, from: Slot, to: Option<Slot>, card: Card, owner: Option<Player>) {
        if to.is_some() || self.with(Role::Aura).contains(from) {
            self.suspects = Slots::ALL;
        }
        match to {
            Some(to) => {
                self.live().shift(from, to, owner);
                self.live().new |= (owner != card.owner()).then_some(to);
                self.state.spread_auras(self.rules, Slots::ALL);
            }
            None => self.live().leave(from),
        }
        self.suspect_wavering();
        if let Some(owner) = card.owner().filter(|owner| self.rules.lives[owner.index()].contains(from)) {
            self.fallen = self.fallen | owner.into();
        }
    }
}
