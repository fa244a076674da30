//! Checks the [bounds](super::bounds) of all the goals of one turn at once, with no branch.

use super::bounds::{Bounds, Sum};
use super::hand::{Hand, OPENING};
use super::kind::Id;
use super::model::Model;
use super::random::{self, Rng};
use core::ops::Range;
use std::{vec, vec::Vec};

/// How many goals a round has at most.
const GOALS: usize = 16;
const LANES: usize = 16;

/// A byte for each sum. [`Sum`] sees to it that none carries into the next.
type Row = [u64; 2];

/// Some goals of one turn.
pub(super) struct Round {
    pub(super) turn: u32,
    pub(super) goals: Range<usize>,
    /// A bit for each goal whose own card makes mana.
    pub(super) own_goals: u16,
    /// Random, for the memo.
    pub(super) key: u64,
    first_slot: usize,
    panels: Vec<Panel>,
}

/// A bit for each goal of a round.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    pub(super) paid: u16,
    pub(super) possible: u16,
    /// Whether as many lands as the mana value have been seen.
    pub(super) has_lands: u16,
}

/// Sixteen sums, side by side.
struct Panel {
    /// Each lane starts so that its top bit comes on when its sum is reached.
    start: Row,
    /// The weights of each kind before the turn, and on it.
    weights: [[Row; 256]; 2],
    /// For each half, and each set of its sums that are reached: the bits of a glance that nothing rules out.
    allowed: [[u64; 256]; 2],
}

impl Round {
    pub(super) fn all(model: &Model) -> Vec<Self> {
        let turns = model.goals.chunk_by(|a, b| a.spell.turn() == b.spell.turn());
        let mut end = 0;
        let ranges = turns.flat_map(|goals| goals.chunks(GOALS)).map(|goals| {
            end += goals.len();
            end - goals.len()..end
        });
        ranges.map(|goals| Self::new(model, goals)).collect()
    }

    fn new(model: &Model, goals: Range<usize>) -> Self {
        // Each different sum, with the bits of the glance that need it.
        let mut sums = Vec::<(Sum, u64)>::new();
        for (bit, goal) in model.goals[goals.clone()].iter().enumerate() {
            let Bounds { sufficient, necessary, lands } = Bounds::new(model, goal);
            for (field, needed) in [sufficient, necessary, vec![lands]].into_iter().enumerate() {
                for sum in needed {
                    let at = sums.iter().position(|(known, _)| *known == sum).unwrap_or(sums.len());
                    sums.extend((at == sums.len()).then_some((sum, 0)));
                    sums[at].1 |= 1 << (field * GOALS + bit);
                }
            }
        }
        let panels = sums.chunks(LANES).map(Panel::new).collect();
        let first_slot = if model.commanders == [0; 2] { OPENING.start } else { 0 };
        let own_goals = model.goals[goals.clone()]
            .iter()
            .rev()
            .fold(0, |set, goal| set << 1 | u16::from(goal.own.is_some()));
        let key = random::stream(1, goals.start as u64).next_u64();
        Self { turn: model.goals[goals.start].spell.turn(), goals, own_goals, key, first_slot, panels }
    }

    #[inline(always)]
    pub(super) fn all_goals(&self) -> u16 {
        u16::MAX >> (GOALS - self.goals.len())
    }

    #[inline(always)]
    pub(super) fn glance(&self, hand: &Hand) -> Glance {
        let last = Hand::draw(self.turn);
        let (early, drawn) = (&hand.0[self.first_slot..last], hand.0[last]);
        let bits = self.panels.iter().fold(u64::MAX, |bits, panel| bits & panel.allows(early, drawn));
        let [paid, possible, has_lands] =
            [0, 1, 2].map(|field| (bits >> (field * GOALS)) as u16 & self.all_goals());
        Glance { paid, possible, has_lands }
    }
}

impl Panel {
    fn new(sums: &[(Sum, u64)]) -> Self {
        let row = |lane: &dyn Fn(&Sum) -> u8| {
            let bytes = sums.iter().rev().fold(0u128, |bytes, (sum, _)| bytes << 8 | u128::from(lane(sum)));
            [bytes as u64, (bytes >> 64) as u64]
        };
        let mut weights = [[[0; 2]; 256]; 2];
        for (when, weights) in weights.iter_mut().enumerate() {
            (0..sums[0].0.weights.len()).for_each(|kind| weights[kind] = row(&|sum| sum.weights[kind][when]));
        }
        let mut allowed = [[u64::MAX; 256]; 2];
        for (half, allowed) in allowed.iter_mut().enumerate() {
            for reached in (0..255usize).rev() {
                let lane = reached.trailing_ones() as usize;
                allowed[reached] =
                    allowed[reached | 1 << lane] & !sums.get(8 * half + lane).map_or(0, |(_, bits)| *bits);
            }
        }
        Self { start: row(&|sum| 128 - sum.least), weights, allowed }
    }

    #[inline(always)]
    fn allows(&self, early: &[Id], drawn: Id) -> u64 {
        let plus = |sums: Row, weights: Row| [sums[0] + weights[0], sums[1] + weights[1]];
        let start = plus(self.start, self.weights[1][usize::from(drawn)]);
        let sums = early.iter().fold(start, |sums, &kind| plus(sums, self.weights[0][usize::from(kind)]));
        // The multiplication gathers the top bit of each byte.
        let reached =
            |half: u64| ((half & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as usize;
        self.allowed[0][reached(sums[0])] & self.allowed[1][reached(sums[1])]
    }
}
