//! The solver through its public interface.

#![allow(unreachable_pub, reason = "the reference is a module here, and in the fuzzer")]

mod boards;
mod choices;
mod notation;
mod pending;
mod properties;
mod reference;
mod rules;
mod sharing;

use manasolve::{Board, Cost, Payment, Source};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use reference::case::Dice;

/// Checks a law on seeded random bytes. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make it try more.
fn check(law: impl Fn(&mut Dice<'_>)) {
    let defaults = Config::default();
    let rng_seed = if defaults.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { defaults.rng_seed };
    let config = Config { cases: defaults.cases * 4, rng_seed, failure_persistence: None, ..defaults };
    let outcome = TestRunner::new(config).run(&prop::collection::vec(any::<u8>(), 512), |bytes| {
        law(&mut Dice(&bytes));
        Ok(())
    });
    if let Err(TestError::Fail(reason, _) | TestError::Abort(reason)) = outcome {
        panic!("{reason}");
    }
}

fn cost(text: &str) -> Cost {
    text.parse().unwrap()
}

/// A board of the sources between commas.
fn board(sources: &str) -> Board {
    let sources = sources.split(',').filter(|text| !text.is_empty()).map(|text| text.parse().unwrap());
    Board::new(&sources.collect::<Vec<Source>>()).unwrap()
}

/// The indices of the sources that a payment uses, in ascending order.
fn tapped(payment: &Payment) -> Vec<usize> {
    let mut sources: Vec<_> = payment.activations().map(|activation| activation.source).collect();
    sources.sort();
    sources.dedup();
    sources
}
