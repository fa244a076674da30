//! The ways to the discard pile, with the abilities that replace them.

use super::Engine;
use super::triggers::Occurrence;
use crate::framework::{Card, Observer, Slot, Slots, Spot, Stage, Table};
use crate::rules::code::{Happening, Instead, Role, Subject};
use crate::rules::frame::{Frame, Ref};
use crate::rules::{Destination, Stat, Until, Variant};
use arrayvec::ArrayVec;

/// What becomes of a card that is headed for the discard pile, and the card whose ability says so.
#[derive(Clone, Copy)]
enum Fate {
    Goes { has_recover: bool },
    Redirected(Destination, Option<Card>),
    Stays(Option<Card>),
    Restored,
}

impl<V: Variant, O: Observer> Engine<'_, V, O> {
    /// The replacements that apply to an event, in the order of triggers. A card's own work outside play too.
    pub(super) fn replacements(
        &self,
        happening: Happening,
        occurrence: &Occurrence,
    ) -> impl Iterator<Item = (Frame, &Instead)> {
        let scene = self.scene();
        let player = occurrence.card.owner().unwrap_or(self.frame.player);
        let own = occurrence
            .it
            .slot()
            .is_none()
            .then(|| (Frame::new(occurrence.it, player), scene.definition(occurrence.card)));
        let in_play = scene
            .in_order(self.with(happening.replacer()))
            .map(move |slot| (scene.frame_of(slot), scene.original(slot)));
        own.into_iter().chain(in_play).flat_map(move |(frame, definition)| {
            let frame = occurrence.seen_from(frame);
            let is_own = frame.this.slot().is_none();
            let applying = definition.replacements.iter().filter(move |replacement| {
                replacement.happening == happening
                    && (!is_own || matches!(replacement.subject, Subject::This))
                    && scene.concerns(&replacement.subject, &frame, occurrence.card)
                    && scene.allows(&replacement.condition, &frame)
            });
            applying.map(move |replacement| (frame, &replacement.instead))
        })
    }

    /// Destroys every card with as much damage as health, until none is left. Then the fallen players are out.
    #[inline(always)]
    pub(super) fn reap(&mut self) {
        if !(self.suspects | self.with(Role::Withers)).is_empty() | !self.fallen.is_empty() {
            self.reap_suspects();
        }
    }

    #[inline(never)]
    fn reap_suspects(&mut self) {
        self.open_damage();
        loop {
            let (suspects, scene) = (std::mem::take(&mut self.suspects), self.scene());
            let withered = scene.with_reach(self.with(Role::Withers));
            let dead = ((suspects | withered) & self.with(Role::Mortal))
                .such_that(|slot| scene.health_left(slot) <= 0);
            let dead = dead | (std::mem::take(&mut self.doomed) & self.state.table.occupied());
            if dead.is_empty() || !self.burn_fuel() {
                break;
            }
            self.destroy_for(dead, None);
        }
        if !self.fallen.is_empty() {
            let fallen = std::mem::take(&mut self.fallen);
            self.table().eliminate(fallen);
        }
    }

    /// Has a card in play be destroyed along with those that have taken lethal damage.
    #[inline]
    pub fn doom(&mut self, card: Slot) {
        self.doomed |= self.state.table.occupied() & card;
        self.suspects |= card;
    }

    /// Destroys cards in play, together.
    pub fn destroy(&mut self, cards: impl Into<Slots>) {
        self.open_damage();
        self.destroy_for(cards.into() & self.state.table.occupied(), self.cause());
    }

    pub(super) fn destroy_for(&mut self, cards: Slots, cause: Option<Card>) {
        let (mut fates, mut leaving) = (ArrayVec::<_, { Slot::MOST }>::new(), Slots::NONE);
        for slot in self.scene().in_order(cards) {
            let fate = self.fate(Occurrence::to(slot, self.state.table.slot(slot)), true);
            leaving |= matches!(fate, Fate::Goes { .. } | Fate::Redirected(..)).then_some(slot);
            fates.push((slot, fate));
        }
        // While they are still in play, so that cards which die together see each other die.
        self.fire_for(Happening::Died, leaving, Slots::NONE);
        fates
            .iter()
            .for_each(|&(slot, fate)| _ = self.meet(slot.into(), fate, Destination::Destroyed, cause));
    }

    pub(super) fn discard(&mut self, cards: &[Ref], cause: Option<Card>) {
        let is_alive =
            |place: &&Ref| place.pile().is_none_or(|area| self.rules.layout.stage(area) != Stage::Discard);
        let known = cards
            .iter()
            .filter(is_alive)
            .filter_map(|&place| Some(Occurrence::to(place, self.scene().identify(place)?)));
        let fates: ArrayVec<_, { Table::CARDS }> =
            known.map(|discard| (discard, self.fate(discard, false))).collect();
        let gone = fates.into_iter().filter_map(|(discard, fate)| {
            Some(Occurrence { it: self.meet(discard.it, fate, Destination::Discard, cause)?, ..discard })
        });
        let gone: ArrayVec<_, { Table::CARDS }> = gone.collect();
        self.fire(Happening::Discarded, &gone, Slots::NONE);
    }

    /// Discards an action that has resolved, unless it has moved itself.
    pub(super) fn finish(&mut self) {
        let this = self.frame.this;
        if let Some(card) = this.face() {
            let has_recover = self.rules.definition(card).stats.has(Stat::RECOVER);
            self.meet(this, Fate::Goes { has_recover }, Destination::Discard, None);
        }
    }

    #[inline]
    fn fate(&self, occurrence: Occurrence, is_destroyed: bool) -> Fate {
        let (scene, slot) = (self.scene(), occurrence.it.slot());
        let has = |stat| scene.stat_of(occurrence.it, stat) > 0;
        if is_destroyed && has(Stat::RESTORE) {
            return Fate::Restored;
        }
        let usual = Fate::Goes { has_recover: has(Stat::RECOVER) };
        if self.with(Role::ReplacesMoves).is_empty()
            && scene.definition(occurrence.card).replacements.is_empty()
        {
            return usual;
        }
        // Nothing can keep a card in play that has no health even without its damage.
        let can_stay = slot.is_none_or(|slot| has(Stat::HEALTH) || !self.with(Role::Mortal).contains(slot));
        let happening = if is_destroyed { Happening::Died } else { Happening::Discarded };
        let replaced = self.replacements(happening, &occurrence).find_map(|(frame, instead)| match instead {
            Instead::Move(to) => Some(Fate::Redirected(*to, scene.glimpse(frame.this))),
            _ => can_stay.then(|| Fate::Stays(scene.glimpse(frame.this))),
        });
        replaced.unwrap_or(usual)
    }

    /// Returns where the card is afterward, if it left.
    #[inline]
    fn meet(&mut self, place: Ref, fate: Fate, heading: Destination, cause: Option<Card>) -> Option<Ref> {
        let card = self.scene().glimpse(place)?;
        match fate {
            Fate::Goes { has_recover } => self
                .put_in_pile(place, heading, None, cause)
                .map(|landed| if has_recover { self.recover(landed, card, true) } else { landed }),
            Fate::Redirected(to, by) => self
                .put_in_pile(place, heading, None, cause)
                .map(|landed| self.put_in_pile(landed, to, None, by).unwrap_or(landed)),
            Fate::Stays(by) => self.keep(self.scene().locate(place)?, by),
            Fate::Restored => {
                let slot = place.slot()?;
                self.live().boosts.retain(|boost| boost.slot != slot || boost.stat() == Stat::RESTORE);
                self.live().wound(slot, i16::MIN);
                // A use that was lent goes first, or its end would leave a debt.
                match self
                    .live()
                    .boosts
                    .iter_mut()
                    .find(|boost| boost.slot == slot && boost.amount > 0 && boost.is_brief())
                {
                    Some(lent) => lent.amount -= 1,
                    None => self.boost(slot, Stat::RESTORE, -1, Until::Always),
                }
                self.suspects |= slot;
                self.keep(slot.into(), Some(card))
            }
        }
    }

    /// Leaves a card where it is and shows it. In play it has at least 1 health, if it can have that.
    fn keep(&mut self, spot: Spot, by: Option<Card>) -> Option<Ref> {
        if let Some(slot) = spot.slot() {
            let left = self.scene().health_left(slot);
            self.live().wound(slot, left.saturating_sub(1).min(0));
        }
        let everyone = self.rules.layout.players();
        self.dealer().reveal(spot, everyone);
        self.dealer().because_of(by).secure(spot);
        None
    }
}
