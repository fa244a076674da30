//! Triggers. All are validated when their event happens, and those that pass wait on the stack.

use super::Engine;
use crate::framework::{Area, Card, Observer, Player, Slot, Slots, Stage};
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
        for Listener { zone, card, trigger } in
            self.rules.listeners.iter().filter(|listener| listener.trigger.key == key)
        {
            if !zone.is_shared() || player == self.state.table.active() {
                let frame = Frame {
                    next: trigger.start,
                    ..Frame::new(Ref::piled(zone.of(player), *card, false), player)
                };
                let may_concern = |occurrence: &&Occurrence| {
                    !matches!(trigger.subject, Subject::This) || occurrence.it.is(frame.this)
                };
                occurrences.iter().filter(may_concern).for_each(|occurrence| {
                    self.validate_in_pile(zone.of(player), *card, trigger, frame, occurrence)
                });
            }
        }
    }

    fn validate_in_pile(
        &mut self,
        area: Area,
        card: Card,
        trigger: &Trigger,
        frame: Frame,
        occurrence: &Occurrence,
    ) {
        let frame = occurrence.seen_from(frame);
        let held = self.state.table.pile(area).filter(|held| held.face() == card.face()).count();
        let copies = if let Subject::This = trigger.subject { held.min(1) } else { held };
        if copies > 0 && self.is_valid(trigger, &frame, occurrence) {
            self.expose(area, card, copies);
            (0..copies).for_each(|_| self.queue(frame));
        }
    }

    /// A card that triggers is shown to all, so that the stack holds no secret. A deck keeps its order hidden.
    fn expose(&mut self, area: Area, card: Card, copies: usize) {
        let (layout, everyone) = (&self.rules.layout, self.rules.layout.players());
        if layout.stage(area) == Stage::Deck {
            return self.dealer().show(card, area);
        }
        let spots: ArrayVec<_, { crate::framework::Table::CARDS }> = match copies {
            1 => self.state.table.find(layout, area, card).into_iter().collect(),
            _ => self
                .state
                .table
                .cards(layout, area)
                .filter(|(_, held)| held.face() == card.face())
                .map(|(spot, _)| spot)
                .collect(),
        };
        spots.into_iter().for_each(|spot| self.dealer().reveal(spot, everyone));
    }

    #[inline]
    fn is_valid(&self, trigger: &Trigger, frame: &Frame, occurrence: &Occurrence) -> bool {
        let scene = self.scene();
        scene.concerns(&trigger.subject, frame, occurrence.card)
            && scene.allows(&trigger.condition, frame)
            && scene.stat_of(frame.this, Stat::NO_TRIGGER) <= 0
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
