//! Deals many hands, and counts.

use super::Options;
use super::dealer::Dealer;
use super::glance::Round;
use super::hand::{Hand, bits};
use super::judge::{Judge, Verdict};
use super::memo::Memo;
use super::model::Model;

use super::random::{self, Random};
use super::setting::Setting;
use crate::threads;
use core::convert::Infallible;
use std::{vec, vec::Vec};

/// The hands are dealt in batches, each from its own random numbers, so that threads do not matter.
const BATCHES: u64 = 64;
const LARGEST_BATCH: u64 = 1 << 14;
/// How many failures of each goal each of the first batches keeps, to be explained.
const FAILURES: usize = 2;

#[derive(Clone, Default)]
pub(super) struct Count {
    pub(super) paid: u64,
    pub(super) had_lands: u64,
    pub(super) paid_with_lands: u64,
    pub(super) undecided: u64,
    /// Some of the hands that failed with enough lands.
    pub(super) failures: Vec<Hand>,
}

#[derive(Default)]
pub(super) struct Tally {
    /// For each goal.
    pub(super) counts: Vec<Count>,
    /// For each batch, how many of the deck's cards were on curve in the mean hand.
    pub(super) scores: Vec<f64>,
}

/// What all the batches of a run share.
struct Shared<'a> {
    model: &'a Model,
    dealer: Dealer<'a>,
    rounds: Vec<Round>,
    memo: Memo,
}

impl Tally {
    /// `progress` is told the size of each batch that is done.
    pub(super) fn of(
        model: &Model,
        options: &Options,
        setting: &Setting,
        progress: &(impl Fn(u64) + Sync),
    ) -> Self {
        let (dealer, hands) = (Dealer::new(model, &options.mulligan, setting), options.hands);
        let shared = Shared { model, dealer, rounds: Round::all(model), memo: Memo::new(hands) };
        let batches = hands.div_ceil(LARGEST_BATCH).max(BATCHES).min(hands);
        let job = |batch: u64| {
            let size = hands * (batch + 1) / batches - hands * batch / batches;
            let random = random::stream(options.seed, batch);
            let tally = Self::of_batch(&shared, random, size, batch < BATCHES);
            progress(size);
            Ok::<_, Infallible>(tally)
        };
        let Ok(tally) = threads::map_reduce(options.threads, 0..batches, job, Self::merged);
        tally.unwrap_or_default()
    }

    fn of_batch(shared: &Shared<'_>, mut random: Random, size: u64, explains: bool) -> Self {
        let Shared { model, dealer, rounds, memo } = shared;
        let (mut judge, mut library) = (Judge::new(model, memo), model.library.clone());
        let mut counts = vec![Count::default(); model.goals.len()];
        // For each goal, the hands by whether they paid, and then by whether they had the lands.
        let mut outcomes = vec![[0u32; 4]; model.goals.len()];
        let mut unexplained = vec![if explains { u16::MAX } else { 0 }; rounds.len()];
        for _ in 0..size {
            let hand = dealer.deal(&mut library, &mut random);
            for (round, unexplained) in rounds.iter().zip(&mut unexplained) {
                let Verdict { paid, has_lands, undecided } = judge.judge(&hand, round);
                for (bit, outcomes) in outcomes[round.goals.clone()].iter_mut().enumerate() {
                    outcomes[usize::from(paid >> bit & 1 | (has_lands >> bit & 1) << 1)] += 1;
                }
                let failed = *unexplained & has_lands & !paid & !undecided;
                for bit in bits((failed | undecided).into()) {
                    let count = &mut counts[round.goals.start + bit];
                    count.undecided += u64::from(undecided >> bit & 1);
                    count.failures.extend((failed >> bit & 1 == 1).then_some(hand));
                    *unexplained &= !(u16::from(count.failures.len() == FAILURES) << bit);
                }
            }
        }
        for (count, [_, without_lands, failed, with_lands]) in counts.iter_mut().zip(outcomes) {
            count.paid = u64::from(without_lands + with_lands);
            (count.had_lands, count.paid_with_lands) = (u64::from(failed + with_lands), with_lands.into());
        }
        let cards: u64 =
            counts.iter().zip(&model.goals).map(|(count, goal)| count.paid * u64::from(goal.copies)).sum();
        Self { counts, scores: vec![cards as f64 / size as f64] }
    }

    fn merged(mut self, other: Self) -> Self {
        for (sum, count) in self.counts.iter_mut().zip(other.counts) {
            sum.paid += count.paid;
            sum.had_lands += count.had_lands;
            sum.paid_with_lands += count.paid_with_lands;
            sum.undecided += count.undecided;
            sum.failures.extend(count.failures);
        }
        self.scores.extend(other.scores);
        self
    }
}
