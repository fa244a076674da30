//! What must hold between the solver and the reference. Each law draws its own case.

mod by_hand;
mod choices;
mod paying;

pub use {by_hand::*, choices::*, paying::*};

use super::audit::audit;
use super::case::{Case, Dice, Level, Spec};
use super::play::State;
use manasolve::{PayError, Payment};

/// Each law, for the fuzzer to choose from.
#[allow(dead_code, reason = "the tests name each law")]
pub const ALL: [fn(&mut Dice<'_>, Level); 14] = [
    pays_best,
    pays_as_well_as_the_search,
    finds_largest_x,
    explains_refusals,
    casts_together,
    ignores_the_order_of_sources,
    pays_legally_when_cut_off,
    follows_ranks,
    keeps_spells_castable,
    counts_colors,
    lists_payments,
    verifies_payments,
    pays_by_hand,
    follows_the_board_after_a_payment,
];

fn copies(level: Level) -> u32 {
    match level {
        Level::Singles => 6,
        Level::Shared => 3,
        _ => 4,
    }
}

fn default_order(outcome: &State) -> (u32, u32, u32, u32, u32) {
    (outcome.sacrificed, outcome.life, outcome.consumed, outcome.made, outcome.utility)
}

/// Audits the payment, and asserts that it is as good as the best outcome by `key`.
fn assert_best<K: Ord + std::fmt::Debug>(
    case: &Case,
    spells: &[Spec],
    payment: &Result<Payment, PayError>,
    outcomes: impl IntoIterator<Item = State>,
    key: impl Fn(&State) -> K,
) {
    assert!(
        payment.as_ref().map_or_else(PayError::is_refusal, Payment::is_proved_best),
        "{payment:?} on {case:?}"
    );
    let found = payment.as_ref().ok().map(|payment| key(&audit(case, spells, payment)));
    assert_eq!(found, outcomes.into_iter().map(|outcome| key(&outcome)).min(), "{payment:?} on {case:?}");
}
