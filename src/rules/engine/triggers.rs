//! Triggers. All are validated when their event happens, and those that pass wait on the stack.

use super::Engine;
use crate::framework::{Area, Card, Observer, Player, Slot, Slots, Stage, Table};
use crate::rules::code::{Happening, Role, Subject, Trigger};
use crate::rules::frame::{Frame, Ref};
use crate::rules::rulebook::Listener;
use crate::rules::{Stat, Variant};
use arrayvec::ArrayVec;

/// An event's particulars.
#[derive(Clone, Copy, Default)]
pub(super) struct Occurrence {
    pub(super) it: Ref,
    pub(super) card: Card,
    pub(super) target: Ref,
    pub(super) amount: i16,
}

impl Occurrence {
    #[inline]
    pub(super) fn to(it: impl Into<Ref>, card: Card) -> Self {
        Self { it: it.into(), card, ..Self::default() }
    }

    #[inline]
    pub(super) fn seen_from(&self, frame: Frame) -> Frame {
        Frame { it: self.it, target: self.target, amount: self.amount, ..frame }
    }
}

impl<V: Variant, O: Observer> Engine<'_, V, O> {
    /// Queues the triggers of events that happen together. The `arriving` cards were not there when their
    /// sequence began, so they hear only of themselves.
    #[inline(always)]
    pub(super) fn fire(&mut self, happening: Happening, occurrences: &[Occurrence], arriving: Slots) {
        if self.is_heard(happening) {
            self.validate(happening.role(), happening.key(), occurrences, arriving);
        }
    }

    #[inline(always)]
    pub(super) fn is_heard(&self, happening: Happening) -> bool {
        !self.with(happening.role()).is_empty() | (self.rules.piled_roles & happening.role().bit() != 0)
    }

    fn validate(&mut self, role: Role, key: u16, occurrences: &[Occurrence], arriving: Slots) {
        let mut listeners = self.with(role);
        let may_fire = |Listener { card, trigger, .. }: &Listener| {
            let is_about_it = || occurrences.iter().any(|occurrence| occurrence.card.face() == card.face());
            trigger.key == key && (!matches!(trigger.subject, Subject::This) || is_about_it())
        };
        if self.rules.piled_roles & role.bit() != 0 && self.rules.listeners.iter().any(may_fire) {
            for player in self.rules.layout.players().iter() {
                let owned = listeners & self.scene().owned(player);
                self.validate_in_order(owned, key, occurrences, arriving);
                self.validate_in_piles(player, key, occurrences);
                listeners -= owned;
            }
        }
        self.validate_in_order(listeners, key, occurrences, arriving);
    }

    #[inline(always)]
    fn validate_in_order(
        &mut self,
        mut listeners: Slots,
        key: u16,
        occurrences: &[Occurrence],
        arriving: Slots,
    ) {
        while let Some(slot) = self.scene().foremost(listeners) {
            self.validate_in_play(slot, key, occurrences, arriving.contains(slot));
            listeners -= slot;
        }
    }

    #[inline]
    fn validate_in_play(&mut self, slot: Slot, key: u16, occurrences: &[Occurrence], is_arriving: bool) {
        let (definition, frame) =
            (self.rules.definition(self.state.table.slot(slot)), self.scene().frame_of(slot));
        for trigger in
            definition.triggers.iter().filter(|trigger| trigger.key == key && trigger.stage == Stage::Play)
        {
            if is_arriving && !matches!(trigger.subject, Subject::This) {
                continue;
            }
            for occurrence in occurrences {
                let frame = occurrence.seen_from(Frame { next: trigger.start, ..frame });
                if self.is_valid(trigger, &frame, occurrence) {
                    self.queue_trigger(trigger, frame);
                }
            }
        }
    }

    /// Within a pile they go by kind, since its order may be secret.
    #[inline(never)]
    fn validate_in_piles(&mut self, player: Player, key: u16, occurrences: &[Occurrence]) {
        for listener in self.rules.listeners.iter().filter(|listener| listener.trigger.key == key) {
            if !listener.zone.is_shared() || player == self.state.table.active() {
                match listener.trigger.subject {
                    Subject::This => occurrences
                        .iter()
                        .for_each(|occurrence| self.validate_own(listener, player, occurrence)),
                    _ => self.validate_held(listener, player, occurrences),
                }
            }
        }
    }

    /// A card hears that it was drawn or discarded, wherever it has gone since.
    fn validate_own(
        &mut self,
        Listener { card, trigger, .. }: &Listener,
        player: Player,
        occurrence: &Occurrence,
    ) {
        let owner = occurrence.card.owner().unwrap_or(self.state.table.active());
        let frame = Frame {
            next: trigger.start,
            it: occurrence.it.shown(),
            ..Frame::new(occurrence.it.shown(), player)
        };
        if occurrence.card.face() == card.face()
            && owner == player
            && self.is_valid(trigger, &frame, occurrence)
        {
            frame
                .this
                .pile()
                .filter(|_| occurrence.it.is_secret())
                .inspect(|&area| self.expose(area, *card, 1));
            self.queue(frame);
        }
    }

    /// The copies that the event itself has brought to the pile were not there when it began.
    fn validate_held(
        &mut self,
        Listener { zone, card, trigger }: &Listener,
        player: Player,
        occurrences: &[Occurrence],
    ) {
        let (area, this) = (zone.of(player), Ref::piled(zone.of(player), *card, false));
        let held = self.state.table.pile(area).filter(|held| held.face() == card.face()).count();
        let copies =
            held.saturating_sub(occurrences.iter().filter(|occurrence| occurrence.it.is(this)).count());
        for occurrence in occurrences.iter().filter(|_| copies > 0) {
            let frame = occurrence.seen_from(Frame { next: trigger.start, ..Frame::new(this, player) });
            // So whatever it is about is another card.
            let is_about =
                self.scene().concerns(&trigger.subject, &Frame { this: Ref::NONE, ..frame }, occurrence.card);
            if is_about && self.may_fire(trigger, &frame) {
                self.expose(area, *card, copies);
                (0..copies).for_each(|_| {
                    if trigger.uses_this { self.queue(frame) } else { self.queue_trigger(trigger, frame) }
                });
            }
        }
    }

    /// A card that triggers is shown to all, so that the stack holds no secret. A deck keeps its order hidden.
    fn expose(&mut self, area: Area, card: Card, copies: usize) {
        let (layout, everyone) = (&self.rules.layout, self.rules.layout.players());
        if layout.stage(area) == Stage::Deck {
            return self.dealer().show(card, area);
        }
        let table = &self.state.table;
        let held =
            table.cards(layout, area).filter(|(_, held)| held.face() == card.face()).map(|(spot, _)| spot);
        let mut spots: ArrayVec<_, { Table::CARDS }> = held.collect();
        spots.sort_unstable_by_key(|&spot| table.seen_by(spot) != everyone);
        spots.into_iter().take(copies).for_each(|spot| self.dealer().reveal(spot, everyone));
    }

    #[inline]
    fn is_valid(&self, trigger: &Trigger, frame: &Frame, occurrence: &Occurrence) -> bool {
        self.scene().concerns(&trigger.subject, frame, occurrence.card) && self.may_fire(trigger, frame)
    }

    #[inline]
    fn may_fire(&self, trigger: &Trigger, frame: &Frame) -> bool {
        self.scene().allows(&trigger.condition, frame)
            && self.scene().stat_of(frame.this, Stat::NO_TRIGGER) <= 0
    }

    /// Firings that would do the same wait as one, so that a sweep of the table cannot fill the stack.
    #[inline]
    fn queue_trigger(&mut self, trigger: &Trigger, frame: Frame) {
        if !trigger.is_blind {
            return self.queue(frame);
        }
        let (mark, blind) = (self.mark, Frame { next: frame.next, ..Frame::new(frame.this, frame.player) });
        let is_same =
            |other: &&mut Frame| Frame { repeats: 0, ..**other } == blind && other.repeats < u8::MAX;
        match self.live().stack[mark..].iter_mut().find(is_same) {
            Some(same) => same.repeats += 1,
            None => self.queue(blind),
        }
    }
}
