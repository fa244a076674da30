//! Which goals a hand meets. A glance settles most, and the search settles the rest, once for each different hand.

use super::glance::Round;
use super::hand::{Hand, OPENING, SLOTS, bits};
use super::memo::Memo;
use super::model::Model;
use super::search::Search;

/// A bit for each goal of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Verdict {
    pub(super) paid: u16,
    /// Whether as many lands as the mana value have been seen.
    pub(super) has_lands: u16,
    pub(super) undecided: u16,
}

pub(super) struct Judge<'a> {
    model: &'a Model,
    memo: &'a Memo,
    search: Search<'a>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(model: &'a Model, memo: &'a Memo) -> Self {
        Self { model, memo, search: Search::new(model, memo) }
    }

    #[inline(always)]
    pub(super) fn judge(&mut self, hand: &Hand, round: &Round) -> Verdict {
        let glance = round.glance(hand);
        let (paid, undecided) = match glance.possible & !glance.paid {
            0 => (0, 0),
            open => self.settle(hand, round, open),
        };
        Verdict { paid: glance.paid | paid, has_lands: glance.has_lands, undecided }
    }

    /// Which of the open goals are paid, and which are undecided.
    #[inline(never)]
    fn settle(&mut self, hand: &Hand, round: &Round, open: u16) -> (u16, u16) {
        let (turn, goals) = (round.turn, &self.model.goals[round.goals.clone()]);
        let (hand, open, mut own) = (hand.as_of(turn, None), u32::from(open), 0);
        let mut key = self.key(&hand, round).wrapping_add(round.key.wrapping_mul(open.into()));
        for goal in bits(open & u32::from(round.own_goals)) {
            if let Some(slot) = hand.0.iter().position(|&kind| Some(kind) == goals[goal].own) {
                (own, key) = (
                    own | 1 << goal,
                    key.wrapping_add(round.key.wrapping_mul((2 + goal * SLOTS + slot) as u64).swap_bytes()),
                );
            }
        }
        if let Some(paid) = self.memo.get(key) {
            return (paid, 0);
        }
        let together = Some((hand, open & !own)).filter(|(_, open)| *open != 0);
        let apart = bits(own).map(|goal| (hand.as_of(turn, goals[goal].own), 1 << goal));
        let (mut paid, mut undecided) = (0, 0);
        for (hand, open) in together.into_iter().chain(apart) {
            let outcome = self.search.run(hand, turn, goals, open);
            (paid, undecided) = (paid | outcome.0 as u16, undecided | outcome.1 as u16);
        }
        if undecided == 0 {
            self.memo.set(key, paid);
        }
        (paid, undecided)
    }

    /// A number that stands for the hand in this round. Among plain lands, only the last draw's turn matters.
    #[inline]
    fn key(&self, hand: &Hand, round: &Round) -> u64 {
        let (last, mut by_kind, mut by_turn, mut is_timed) = (Hand::draw(round.turn), 0u64, 0u64, false);
        for (slot, kind) in hand.0[..last].iter().map(|&kind| self.model.kind(kind)).enumerate() {
            by_kind = by_kind.wrapping_add(kind.key);
            by_turn = by_turn.wrapping_add(kind.key.rotate_left(slot.saturating_sub(OPENING.end) as u32 * 3));
            is_timed |= kind.is_timed;
        }
        let drawn = self.model.kind(hand.0[last]);
        let early = if is_timed | drawn.is_timed { by_turn } else { by_kind };
        early.wrapping_add(drawn.key.swap_bytes())
    }
}
