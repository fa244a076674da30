//! Playing a card, activating an ability, and answering the questions on the way.

use super::Engine;
use super::sequence::Next;
use super::triggers::Occurrence;
use crate::framework::{Card, Observer, Slot, Slots, Spot, To};
use crate::rules::code::{self, Filter, Happening, Op};
use crate::rules::frame::{Frame, Ref};
use crate::rules::mana::Bill;
use crate::rules::select::Refs;
use crate::rules::vocabulary::RESOLVING;
use crate::rules::{Action, Destination, Variant};

impl<V: Variant, O: Observer> Engine<'_, V, O> {
    /// Pays for a card and takes it from the hand.
    #[inline]
    pub(super) fn announce_card(&mut self, card: Card, x: u8, bill: Bill) -> Next {
        let (scene, player, entry) = (self.scene(), self.frame.player, self.rules.entry(card));
        let Some(Spot::Pile(hand, index)) = scene.held(card) else { return Next::Stop };
        let only_slot = if entry.is_permanent { scene.free::<V>(player, card).only() } else { None };
        self.table().use_play(entry.allowance.trailing_zeros() as usize);
        let this = match only_slot {
            Some(slot) => {
                self.carry((Spot::Pile(hand, index), Ref::NONE), To::Slot(slot), Some(player), None)
            }
            None => self.carry(
                (Spot::Pile(hand, index), Ref::NONE),
                To::Area(RESOLVING.area()),
                Some(player),
                None,
            ),
        };
        self.frame =
            Frame { next: code::PLACE, amount: x.into(), ..Frame::new(this.unwrap_or_default(), player) };
        self.pay(bill);
        if entry.is_permanent && only_slot.is_none() { Next::Ask } else { self.aim_card() }
    }

    #[inline]
    fn aim_card(&mut self) -> Next {
        self.frame.next = code::AIM;
        match self.aim(self.scene().targets(&self.frame)) {
            Next::Ask => Next::Ask,
            _ => self.commit(),
        }
    }

    pub(super) fn announce_ability(&mut self, slot: Slot, ability: u8, x: u8, bill: Bill) -> Next {
        let next =
            self.rules.definition(self.state.table.slot(slot)).activated[usize::from(ability)].program.start;
        self.frame = Frame { next, amount: x.into(), ..Frame::new(slot, self.frame.player) };
        self.set_tapped(slot, true);
        self.tell("activate", slot.into(), Ref::NONE, x.into());
        self.pay(bill);
        Next::Continue
    }

    #[inline]
    fn pay(&mut self, Bill { tapped, consumed, life, pool }: Bill) {
        let player = self.frame.player;
        self.live().pool = pool;
        self.live().tapped |= tapped;
        if let Some(slot) = self.scene().life_card(player).filter(|_| life > 0) {
            self.live().wound(slot, life);
            self.tell("pay_life", self.frame.this, slot.into(), life);
        }
        if !consumed.is_empty() {
            self.send_refs(&consumed.map(Ref::from).collect::<Refs>(), Destination::Discard, None, None);
            // What this sets off waits under the card.
            self.reap();
            self.turn_over();
        }
    }

    #[inline]
    pub(super) fn aim(&mut self, candidates: Slots) -> Next {
        self.frame.target = candidates.only().into();
        if candidates.is_empty() || candidates.only().is_some() { Next::Continue } else { Next::Ask }
    }

    /// Opens the card's sequence. Every trigger in it is validated now, before any part resolves.
    fn commit(&mut self) -> Next {
        let (frame, scene) = (self.frame, self.scene());
        let Some(card) = scene.glimpse(frame.this).map(|card| card.owned_by(Some(frame.player))) else {
            return Next::Stop;
        };
        let (definition, arriving) = (self.rules.definition(card), Slots::from(frame.this.slot()));
        let played = [Occurrence { target: frame.target, ..Occurrence::to(frame.this, card) }];
        self.fire(Happening::Played, &played, arriving);
        if !arriving.is_empty() {
            self.summoned(arriving);
        }
        let aimed = definition.aimed().map(|(index, _)| index);
        for (index, program) in definition.on_play.iter().enumerate() {
            match Some(index) == aimed {
                true if frame.target == Ref::NONE => {}
                true => self.queue(Frame { next: program.after_aiming(), ..frame }),
                false => self.queue(Frame { next: program.start, target: Ref::NONE, ..frame }),
            }
        }
        self.fire(Happening::AfterPlayed, &played, arriving);
        if frame.this.pile() == Some(RESOLVING.area()) {
            self.queue(Frame { next: code::FINISH, ..Frame::new(frame.this, frame.player) });
        }
        Next::Stop
    }

    /// The player sees every card of the piles that they choose from.
    pub(super) fn choose_from_piles(&mut self, filter: &Filter) -> Next {
        let (frame, mut found) = (self.frame, Refs::new());
        for area in self.scene().piles(filter, &frame) {
            if !self.rules.layout.viewers(area).contains(frame.player) {
                self.dealer().look(frame.player, area, usize::MAX);
            }
        }
        self.scene().gather(filter, &frame, 1, &mut found);
        self.frame.target = Ref::NONE;
        if found.is_empty() {
            self.shuffle_searched(filter);
            return Next::Continue;
        }
        Next::Ask
    }

    fn shuffle_searched(&mut self, filter: &Filter) {
        for area in self.scene().piles(filter, &self.frame) {
            if self.rules.layout.viewers(area).is_empty() {
                self.shuffle(area);
            }
        }
    }

    /// A card that was found in a deck goes on top of it after the shuffle, where its finder knows it.
    fn single_out(&mut self, card: Ref) -> Option<Ref> {
        let (area, player, mut spot) = (card.pile()?, self.frame.player, self.scene().locate(card)?);
        if self.rules.layout.viewers(area).is_empty() {
            let table = &mut self.state.table;
            let is_copy = |&(_, held): &(Spot, Card)| Some(held.kind()) == card.face().map(Card::kind);
            let copies = table.cards(&self.rules.layout, area).filter(is_copy).count();
            let which = table.random().below(copies);
            spot = table.cards(&self.rules.layout, area).filter(is_copy).nth(which)?.0;
            spot = self.dealer().send(spot, To::Area(area)).ok()??;
            self.dealer().reveal(spot, player.into());
        }
        Some(self.tag(self.scene().reference(spot)))
    }

    /// Takes a player's answer to the instruction that the current frame waits at.
    #[inline]
    pub(super) fn answer(&mut self, action: Action<V::Move>) -> Next {
        let (frame, op) = (self.frame, &self.rules.set.0.code[usize::from(self.frame.next)]);
        self.frame.next += 1;
        match (op, action) {
            (Op::Place, Action::Slot(slot)) => {
                if let Some(spot) = self.state.table.top(RESOLVING.area()) {
                    self.frame.this =
                        self.carry((spot, Ref::NONE), To::Slot(slot), None, None).unwrap_or(frame.this);
                }
                return self.aim_card();
            }
            (Op::Place | Op::Aim, _) => {
                self.frame.target = if let Action::Slot(slot) = action { slot.into() } else { Ref::NONE };
                return self.commit();
            }
            (_, Action::Slot(slot)) => self.frame.target = slot.into(),
            (Op::OneOf(_, starts), Action::Option(option)) => self.frame.next = starts[usize::from(option)],
            (Op::Choose(filter), _) => {
                let (scene, mut found) = (self.scene(), Refs::new());
                scene.gather(filter, &frame, usize::MAX, &mut found);
                let is_chosen = |&place: &Ref| scene.identify(place).map(Action::Card) == Some(action);
                let chosen = found.into_iter().find(is_chosen);
                self.shuffle_searched(filter);
                self.frame.target = chosen.and_then(|card| self.single_out(card)).unwrap_or_default();
            }
            (Op::Look(count), Action::Card(kept)) => {
                let cards = self.scene().looked_at(self.scene().amount(count, &frame), frame.player);
                let (count, depth) = (cards.clone().count(), cards.clone().position(|card| card == kept));
                drop(cards);
                self.rules
                    .layout
                    .deck(frame.player)
                    .zip(depth)
                    .inspect(|&(deck, depth)| self.dealer().keep(deck, count, depth));
            }
            _ => {}
        }
        Next::Continue
    }
}
