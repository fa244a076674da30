//! The most mana that a line of play can still come to, which is what prunes the search.

use super::condition::Condition;
use super::hand::{Hand, SLOTS, bits};
use super::kind::{Hope, Permanent, most};
use super::model::Model;
use super::piece::Form;
use super::position::Position;
use crate::{ManaTable, ManaTypes};

/// The bounds on one hand's cards, which are narrower than those on their kinds.
pub(super) struct Hopes {
    in_hand: [Hope; SLOTS],
    on_battlefield: [ManaTable; SLOTS],
    /// All the cards together, whose fetches share one library.
    together: ManaTable,
}

impl Hopes {
    pub(super) const NONE: Self = Self {
        in_hand: [Hope::NONE; SLOTS],
        on_battlefield: [ManaTable::ZERO; SLOTS],
        together: ManaTable::ZERO,
    };

    /// A fetch can find only what is left, and a condition may be beyond all of the hand's lands together.
    pub(super) fn narrow(&mut self, start: &Position, last: u32, model: &Model) {
        let forms = |slot| start.ways(slot, model).map(|way| model.permanent(way.permanent));
        let types = |slot| forms(slot).map(|one| one.form.types).collect();
        let ceiling = |one: &Permanent| match one.form.instead {
            Some((condition @ (Condition::AtLeast(..) | Condition::Each(_)), _))
                if !condition.holds(bits(start.hand).map(types), core::iter::empty(), last) =>
            {
                one.mana[0].source.ceiling()
            }
            _ => one.ceiling,
        };
        let mut is_found = [false; 256];
        self.together = ManaTable::ZERO;
        for slot in bits(start.hand) {
            let kind = model.kind(start.cards.0[slot]);
            let mut hope = kind.hope;
            if kind.piece.fetch.is_some() || kind.piece.forms.iter().any(|form| form.instead.is_some()) {
                hope = Hope::new(
                    forms(slot).fold(ManaTable::ZERO, |most, one| most.max(&ceiling(one))),
                    kind.piece.is_land,
                );
            }
            self.on_battlefield[slot] = hope.all;
            if let [Form { takes: takes @ 1.., returns, ready: Condition::Never, .. }] = kind.piece.forms[..]
                && bits(start.hand)
                    .flat_map(forms)
                    .all(|one| one.form.types.is_empty() || ceiling(one).get(ManaTypes::all()) > 0)
            {
                hope = hope.taking(takes, returns);
            }
            self.in_hand[slot] = hope;
            self.together = self.together.plus(&most(model.forms(kind)));
            for &target in kind
                .targets
                .iter()
                .filter(|&&target| !core::mem::replace(&mut is_found[usize::from(target)], true))
            {
                let land = model.kind(target);
                self.together =
                    self.together.plus(&land.hope.all.times(land.copies - start.cards.count(target)));
            }
        }
    }

    /// No line from here has more mana than this on the last turn. With `can_replay`, a land on the battlefield
    /// may yet come down as another of its forms.
    #[inline]
    pub(super) fn bound(
        &self,
        at: &Position,
        turn: u32,
        last: u32,
        can_replay: bool,
        model: &Model,
    ) -> ManaTable {
        let early = if turn < last { Hand::seen_by(last - 1) } else { 0 };
        let in_hand = bits(at.hand).fold(Hope::NONE, |sum, slot| {
            sum.plus(if early >> slot & 1 == 1 {
                &self.in_hand[slot]
            } else {
                &model.kind(at.cards.0[slot]).late_hope
            })
        });
        let all = bits(at.battlefield).fold(in_hand.with_drops(last - turn + 1), |sum, slot| {
            let most = &self.on_battlefield[slot];
            sum.plus(&if can_replay {
                *most
            } else {
                most.min(&model.permanent(at.permanents[slot]).ceiling)
            })
        });
        all.min(&self.together)
    }
}
