//! Dealing damage.

use super::Engine;
use super::triggers::Occurrence;
use crate::framework::{Observer, Slot, Slots};
use crate::rules::Variant;
use crate::rules::code::{Happening, Instead, Role};
use crate::rules::frame::Ref;

impl<V: Variant, O: Observer> Engine<'_, V, O> {
    /// Deals damage to a card that has health, and returns how much it took once replacements had applied.
    #[inline(always)]
    pub fn damage(&mut self, target: Slot, source: Option<Slot>, amount: i16) -> i16 {
        if amount <= 0 {
            return 0;
        }
        self.hit(target, source.filter(|&slot| self.state.table.occupied().contains(slot)).into(), amount)
    }

    #[inline]
    pub(super) fn hit(&mut self, target: Slot, source: Ref, amount: i16) -> i16 {
        if amount <= 0 || !self.with(Role::Mortal).contains(target) {
            return 0;
        }
        let mut hit =
            Occurrence { target: source, amount, ..Occurrence::to(target, self.state.table.slot(target)) };
        if !self.with(Role::ReplacesDamage).is_empty() {
            self.replace_damage(&mut hit);
        }
        if hit.amount > 0 {
            self.live().wound(target, hit.amount);
            self.suspects |= target;
            self.tell("damage", source, target.into(), hit.amount);
            if self.is_heard(Happening::Damaged) && self.hits.try_push(hit).is_err() {
                self.open_damage();
                self.hits.push(hit);
            }
        }
        hit.amount
    }

    /// Opens the sequence for all the damage that has been dealt together, before anything else happens.
    #[inline]
    pub(super) fn open_damage(&mut self) {
        if !self.hits.is_empty() {
            let (mut hits, ages) = (self.hits.take(), &self.state.data.live.ages);
            hits.sort_unstable_by_key(|hit| {
                (hit.it.slot().map(|slot| ages[slot.index()]), hit.target, hit.amount)
            });
            self.fire(Happening::Damaged, &hits, Slots::NONE);
        }
    }

    #[inline(never)]
    fn replace_damage(&self, hit: &mut Occurrence) {
        let first = *hit;
        for (frame, instead) in self.replacements(Happening::Damaged, &first) {
            hit.amount = match instead {
                Instead::Add(more) if hit.amount > 0 => {
                    hit.amount.saturating_add(self.scene().amount(more, &hit.seen_from(frame))).max(0)
                }
                _ => 0,
            };
        }
    }
}
