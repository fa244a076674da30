//! The engine's part of a record's digest.
//!
//! It is part of the format, so it says what the state means. It has no address of an instruction, which would
//! also depend on the other cards of the set.

use super::code::{Deed, Op};
use super::frame::{Frame, Ref};
use super::live::Term;
use super::{Scene, Variant};
use crate::framework::{Player, Slot, digest_of};
use serde_json::{Value, json};

impl Scene<'_> {
    pub(super) fn digest(&self, own: &impl Variant) -> u64 {
        let mut oldest_first: Vec<_> = self.table.occupied().collect();
        oldest_first.sort_by_key(|slot| self.live.ages[slot.index()]);
        digest_of(json!({
            "in_play": oldest_first.into_iter().map(|slot| self.card_in_play(slot)).collect::<Vec<_>>(),
            "pool": self.live.pool,
            "stack": self.live.stack.iter().filter_map(|frame| self.waiting_ability(frame)).collect::<Vec<_>>(),
            "own": own,
        }))
    }

    fn card_in_play(&self, slot: Slot) -> Value {
        let mut boosts = Vec::new();
        for boost in self.live.boosts.iter().filter(|boost| boost.slot == slot && boost.amount != 0) {
            let stat = self.rules.vocabulary.all_stats().find(|&(stat, _)| stat == boost.stat());
            let until = match boost.term() {
                Term::Never => "always",
                Term::ThisTurn => "this turn",
                Term::OwnersTurn => "owner's turn",
                Term::OwnersNextTurn => "owner's next turn",
            };
            boosts.push((stat.map(|(_, name)| name), until, boost.amount));
        }
        boosts.sort_unstable();
        json!({
            "slot": slot.index(),
            "is_tapped": self.tapped().contains(slot),
            "is_new": self.newcomers().contains(slot),
            "damage": self.damage(slot),
            "boosts": boosts,
        })
    }

    /// An ability on the stack, unless it has nothing left to do.
    fn waiting_ability(&self, frame: &Frame) -> Option<Value> {
        let next = self.next_effect(frame);
        (next.is_some() || frame.repeats > 0).then(|| {
            json!({
                "player": frame.player.index(),
                "this": self.card_meant(frame.this),
                "it": self.card_meant(frame.it),
                "target": self.card_meant(frame.target),
                "amount": frame.amount,
                "next": next,
                "repeats": frame.repeats,
            })
        })
    }

    fn card_meant(&self, card: Ref) -> Value {
        if let Some(slot) = card.slot() {
            return json!({ "slot": slot.index() });
        }
        let Some(face) = card.face() else { return Value::Null };
        json!({
            "kind": face.kind(),
            "zone": card.pile().and_then(|area| self.layout().zone(area)).map(|zone| zone.name()),
            "holder": card.pile().and_then(|area| self.layout().holder(area)).map(Player::index),
        })
    }

    /// The kind of thing that an ability does next.
    fn next_effect(&self, frame: &Frame) -> Option<&'static str> {
        let mut address = frame.next;
        loop {
            let name = match &self.rules.set.0.code[usize::from(address)] {
                Op::End(_) => return None,
                Op::Jump(to) => {
                    address = *to;
                    continue;
                }
                Op::Note(_) => {
                    address += 1;
                    continue;
                }
                Op::Unless(..) => "if",
                Op::Repeat(..) => "repeat",
                Op::For(..) => "for",
                Op::OneOf(..) => "one of",
                Op::Choose(_) => "choose",
                Op::Look(_) => "look",
                Op::Act(_, Deed::Damage(_)) => "damage",
                Op::Act(_, Deed::Heal(_)) => "heal",
                Op::Act(_, Deed::Move { .. }) => "move",
                Op::Act(_, Deed::Give(..)) => "give",
                Op::Act(_, Deed::Tap(true)) => "tap",
                Op::Act(_, Deed::Tap(false)) => "untap",
                Op::Act(_, Deed::Reveal) => "reveal",
                Op::Act(_, Deed::Copy) => "copy",
                Op::Act(_, Deed::Own(..)) => "own effect",
                Op::Draw(_) => "draw",
                Op::Shuffle => "shuffle",
                Op::Spawn(_) => "spawn",
                Op::AddMana(_) => "add mana",
                Op::ExtraPlay(_) => "extra play",
                Op::Place => "place",
                Op::Aim => "aim",
                Op::Finish => "finish",
                Op::CleanUp(_) => "end the turn",
            };
            return Some(name);
        }
    }
}
