//! What each instruction does.

use super::Engine;
use super::sequence::Next;
use crate::ManaType;
use crate::framework::{Card, Observer, Players, Slots};
use crate::rules::code::{Address, Amount, Deed, Op, Selector, Who};
use crate::rules::frame::{Frame, Ref};
use crate::rules::select::Refs;
use crate::rules::{Destination, Stat, Variant};
use arrayvec::ArrayVec;

impl<V: Variant, O: Observer> Engine<'_, V, O> {
    #[inline(always)]
    pub(super) fn execute(&mut self, op: &Op) -> Next {
        let player = self.frame.player;
        match op {
            Op::End(start) if self.frame.repeats > 0 => {
                self.frame.repeats -= 1;
                return self.jump(*start);
            }
            Op::End(_) => return Next::Stop,
            Op::Jump(to) => return self.jump(*to),
            Op::Unless(condition, to) => {
                return if self.scene().holds(condition, &self.frame) {
                    Next::Continue
                } else {
                    self.jump(*to)
                };
            }
            Op::Repeat(times, after) => {
                if let Some(repeats) = self.count(times).checked_sub(1) {
                    self.queue(Frame { repeats, ..self.frame });
                }
                self.frame.next = *after;
            }
            Op::For(who, after) => {
                self.queue_for(who);
                self.frame.next = *after;
            }
            Op::OneOf(..) | Op::Place | Op::Aim => return Next::Ask,
            Op::Choose(filter) if filter.pile().is_some() => return self.choose_from_piles(filter),
            Op::Choose(filter) => return self.aim(self.scene().among(filter, &self.frame, Slots::ALL)),
            Op::Look(count) => {
                let count = self.amount(count).max(0) as usize;
                let seen =
                    self.rules.layout.deck(player).map_or(0, |deck| self.dealer().look(player, deck, count));
                return if seen > 1 { Next::Ask } else { Next::Continue };
            }
            Op::Note(what) => {
                self.tell(what, self.frame.this, Ref::NONE, 0);
                return Next::Continue;
            }
            Op::Act(cards, deed) => self.act(cards, deed),
            Op::Draw(count) => self.draw(player, self.count(count).into()),
            Op::Shuffle => self.rules.layout.deck(player).into_iter().for_each(|deck| self.shuffle(deck)),
            Op::Spawn(card) => self.spawn([Card::new(self.rules.kinds[usize::from(*card)], None)]),
            Op::AddMana(amounts) => ManaType::ALL
                .into_iter()
                .zip(amounts)
                .for_each(|(mana, &amount)| self.add_mana(player, mana, amount)),
            Op::ExtraPlay(allowance) if player == self.state.table.active() => {
                self.table().grant_plays(*allowance, 1);
                self.tell("extra_play", self.frame.this, Ref::NONE, 1);
            }
            Op::ExtraPlay(_) => {}
            Op::Finish => self.finish(),
            Op::CleanUp(is_first) => self.clean_up(*is_first),
        }
        Next::Settle
    }

    #[inline]
    fn jump(&mut self, to: Address) -> Next {
        self.frame.next = to;
        Next::Continue
    }

    #[inline]
    fn amount(&self, amount: &Amount) -> i16 {
        self.scene().amount(amount, &self.frame)
    }

    #[inline]
    fn count(&self, amount: &Amount) -> u8 {
        self.amount(amount).clamp(0, u8::MAX.into()) as u8
    }

    /// The players go in turn order, from the active one.
    fn queue_for(&mut self, who: &Who) {
        let players: Players = match who {
            Who::Side(side) => self.scene().players(*side, self.frame.player),
            Who::Owner(cards) => self.scene().owners(cards, &self.frame),
        };
        let active = self.state.table.active();
        for player in players
            .iter()
            .filter(|&player| player >= active)
            .chain(players.iter().filter(|&player| player < active))
        {
            self.queue(Frame { player, repeats: 0, ..self.frame });
        }
    }

    /// The cards and the amounts are settled first, so that the effect is the same for all.
    fn act(&mut self, cards: &Selector, deed: &Deed) {
        match deed {
            Deed::Damage(amount) => {
                let amount = self.amount(amount);
                for slot in self.slots(cards) {
                    self.hit(slot, self.frame.this, V::mitigate(&self.scene(), slot, amount));
                }
            }
            Deed::Heal(amount) => {
                let amount = self.amount(amount);
                self.slots(cards).for_each(|slot| self.heal(slot, amount));
            }
            Deed::Give(stats, until) => {
                let stats: ArrayVec<_, { Stat::MOST }> =
                    stats.iter().map(|(stat, amount)| (*stat, self.amount(amount))).collect();
                for slot in self.slots(cards) {
                    stats.iter().for_each(|&(stat, amount)| self.boost(slot, stat, amount, *until));
                    self.tell("boost", self.frame.this, slot.into(), 0);
                }
            }
            Deed::Tap(is_tapped) => {
                let slots = self.slots(cards);
                self.set_tapped(slots, *is_tapped);
            }
            Deed::Own(effect, amount) => {
                let (amount, slots) = (self.amount(amount), self.slots(cards));
                V::effect(self, *effect, slots, amount);
            }
            Deed::Move { to: Destination::Destroyed, .. } => {
                let slots = self.slots(cards);
                self.destroy(slots);
            }
            Deed::Move { to, is_taken } => self.with_refs(cards, |engine, cards| {
                engine.send_refs(cards, *to, is_taken.then_some(engine.frame.player), engine.cause());
            }),
            Deed::Reveal => self.with_refs(cards, |engine, cards| engine.reveal(cards)),
            Deed::Copy => self.with_refs(cards, |engine, cards| {
                let cards: ArrayVec<_, { crate::framework::Table::CARDS }> =
                    cards.iter().filter_map(|&card| engine.scene().glimpse(card)).collect();
                engine.spawn(cards);
            }),
        }
    }

    /// Equal cards in a pile are revealed one by one: each time, the topmost that is still face down.
    fn reveal(&mut self, cards: &[Ref]) {
        let (layout, everyone) = (&self.rules.layout, self.rules.layout.players());
        for (area, card) in
            cards.iter().filter(|card| card.is_secret()).filter_map(|card| card.pile().zip(card.face()))
        {
            let table = &self.state.table;
            let copies = table
                .cards(layout, area)
                .filter(|&(spot, held)| held.face() == card.face() && table.seen_by(spot) != everyone);
            copies.last().inspect(|&(spot, _)| self.dealer().reveal(spot, everyone));
        }
    }

    #[inline]
    fn slots(&mut self, selector: &Selector) -> Slots {
        let slots = self.scene().select_slots(selector, &self.frame);
        let Selector::Random(count, _) = selector else { return slots };
        (0..*count).fold(Slots::NONE, |picked, _| picked | self.state.table.random().pick(slots - picked))
    }

    fn with_refs(&mut self, selector: &Selector, job: impl FnOnce(&mut Self, &[Ref])) {
        let mut found = Refs::new();
        self.scene().select(selector, &self.frame, &mut found);
        if let Selector::Random(count, _) = selector {
            let count = self.state.table.random().pick_some(&mut found, (*count).into());
            found.truncate(count);
        }
        job(self, &found);
    }
}
