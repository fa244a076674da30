//! Which goals a hand meets. A glance at two tables settles most, and the search settles the rest.
//!
//! The glance proves "yes" from lands that each make one mana. One card is drawn a turn, so any of the lands can
//! be chosen to be played, and all that is left to ask is that the last enters untapped. If the lands pay at
//! all, any land that pays some part of the cost can be swapped in among them. So it is enough that one such
//! land would enter untapped.

use super::hand::{Hand, OPENING, bits};
use super::model::{Hope, Kind, Model, Round, Sure};
use super::purse::Answers;
use super::search::Search;
use crate::ManaTypes;
use crate::cost::Table;

/// One byte in each lane.
const ONES: u64 = u64::MAX / 255;

/// A bit for each goal of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Verdict {
    pub(super) paid: u32,
    /// Whether as many lands as the mana value have been seen.
    pub(super) has_lands: u32,
    pub(super) undecided: u32,
}

pub(super) struct Judge<'a> {
    model: &'a Model,
    search: Search<'a>,
}

/// The cards that have been seen, summed.
struct Sums {
    hope: Hope,
    sure: Table,
    /// For each turn, the types of the lands that would enter untapped.
    ready: u64,
    lands: u32,
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, kind: &Kind, sure: Sure) {
        (self.hope, self.sure) = (self.hope.plus(&kind.hope), self.sure.plus(Table::supply(sure.types)));
        self.ready |= sure.ready & (ONES * u64::from(sure.types.bits()));
        self.lands += u32::from(kind.piece.is_land);
    }
}

#[inline(always)]
fn on_turn(bytes: u64, turn: u32) -> ManaTypes {
    ManaTypes::from_bits_truncate((bytes >> (8 * (turn.min(8) - 1))) as u8)
}

impl<'a> Judge<'a> {
    pub(super) fn new(model: &'a Model, answers: &'a Answers) -> Self {
        Self { model, search: Search::new(model, answers) }
    }

    /// Gives the verdict of each round, in order.
    #[inline]
    pub(super) fn judge(&mut self, hand: &Hand, mut each: impl FnMut(usize, Verdict)) {
        let model = self.model;
        let card = |slot: usize| {
            let kind = model.kind(hand.0[slot]);
            (
                kind,
                if kind.piece.is_land & kind.piece.fetch.is_some() {
                    sure_fetch(kind, hand, model)
                } else {
                    kind.sure
                },
            )
        };
        let mut sums = Sums { hope: Hope::NONE, sure: Table::ZERO, ready: 0, lands: 0 };
        let mut next = if model.commanders == [0; 2] { OPENING.start } else { 0 };
        for (index, round) in model.rounds.iter().enumerate() {
            let (turn, goals) = (round.turn, &model.goals[round.goals.clone()]);
            for (kind, sure) in (next..Hand::draw(turn)).map(card) {
                sums.add(kind, sure);
            }
            next = Hand::draw(turn);
            // This turn's draw helps only if it makes mana at once.
            let (drawn, sure) = card(next);
            let at_once = sure.types & on_turn(sure.ready, turn);
            let (floor, ready) =
                (sums.sure.plus(Table::supply(at_once)), on_turn(sums.ready, turn) | at_once);
            let ceiling = sums.hope.plus(&drawn.late_hope).with_drops(turn);
            let (mut paid, mut possible) = (0, 0);
            for (bit, goal) in goals.iter().enumerate() {
                paid |= u32::from(goal.by_lands.fits(&floor) & goal.accepts.intersects(ready)) << bit;
                possible |= u32::from(goal.demand.least.fits(&ceiling)) << bit;
            }
            let lands = sums.lands + u32::from(drawn.piece.is_land);
            let mut verdict =
                Verdict { paid, has_lands: if lands >= turn { u32::MAX } else { 0 }, undecided: 0 };
            if (possible & !paid) | round.modal != 0 {
                self.settle(hand, round, lands, possible, &mut verdict);
            }
            each(index, verdict);
        }
    }

    #[inline(never)]
    fn settle(&mut self, hand: &Hand, round: &Round, lands: u32, possible: u32, verdict: &mut Verdict) {
        let (turn, goals) = (round.turn, &self.model.goals[round.goals.clone()]);
        let hand = hand.as_of(turn, None);
        let is_in_hand = |&goal: &usize| goals[goal].own.is_some_and(|own| hand.count(own) > 0);
        let own = bits(possible & !verdict.paid | round.modal)
            .filter(is_in_hand)
            .fold(0, |set, goal| set | 1 << goal);
        verdict.paid &= !own;
        verdict.has_lands &= !(if lands == turn { own & round.modal } else { 0 });
        let together = Some((hand, possible & !verdict.paid & !own)).filter(|(_, open)| *open != 0);
        let apart = bits(possible & own).map(|goal| (hand.as_of(turn, goals[goal].own), 1 << goal));
        for (hand, open) in together.into_iter().chain(apart) {
            let (paid, undecided) = self.search.run(hand, turn, goals, open);
            (verdict.paid, verdict.undecided) = (verdict.paid | paid, verdict.undecided | undecided);
        }
    }
}

/// A fetch land is sure of a type if the library has a land of it for every fetch land of the hand.
#[inline(never)]
fn sure_fetch(kind: &Kind, hand: &Hand, model: &Model) -> Sure {
    let rivals = hand.0.iter().filter(|&&other| model.kind(other).piece.fetch.is_some()).count() as u32;
    let forced = kind.piece.fetch.and_then(|fetch| fetch.ready);
    let mut left = [0; 6];
    for (target, land) in kind.targets.iter().map(|&target| (target, model.kind(target))) {
        let is_counted = forced.is_some() || land.sure.ready == u64::MAX;
        let copies = if is_counted { land.copies - hand.count(target) } else { 0 };
        (0..6).for_each(|at| left[at] += copies * u32::from(land.sure.types.bits() >> at & 1));
    }
    let types = (0..6).fold(0, |types, at| types | u8::from(left[at] >= rivals) << at);
    let ready = kind.sure.ready & forced.map_or(u64::MAX, Sure::ready_turns);
    Sure { types: kind.sure.types | ManaTypes::from_bits_retain(types), ready }
}
