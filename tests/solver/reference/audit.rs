//! Checks a payment line by line against the reference's rules.

use super::case::{Case, Spec};
use super::{Need, Outcome, State, Unit, announcements, pays, totals};
use manasolve::{Activation, Origin, Payment, Spend, Target};
use std::collections::BTreeSet;

fn sorted(letters: &str) -> Vec<char> {
    let mut letters: Vec<_> = letters.chars().collect();
    letters.sort();
    letters
}

/// Every state that these activations, in this order, can lead to.
pub fn replay(case: &Case, activations: &[Activation]) -> BTreeSet<State> {
    let mut states = BTreeSet::from([case.start()]);
    for activation in activations.iter().flat_map(|a| std::iter::repeat_n(a, a.count as usize)) {
        let (land, adds) = (&case.sources[activation.source], sorted(&activation.adds.to_string()));
        let price = &land.abilities[activation.ability];
        let Some(option) = price.options.iter().find(|option| price.is_cover || sorted(option) == adds)
        else {
            return BTreeSet::new();
        };
        let has_a_copy = |state: &&State| state.1.used[activation.source] < land.count;
        states = states
            .iter()
            .filter(has_a_copy)
            .flat_map(|state| case.activate(state, activation.source, price, option))
            .collect();
    }
    states
}

/// The ways in which these activations pay for the spells.
pub fn outcomes_of(case: &Case, activations: &[Activation], spells: &[Spec]) -> Vec<Outcome> {
    replay(case, activations).into_iter().flat_map(|state| case.finish(state, spells)).collect()
}

/// Asserts that a payment is legal and that its books balance, and returns what it takes.
pub fn audit(case: &Case, spells: &[Spec], payment: &Payment) -> Outcome {
    let activations: Vec<_> = payment.activations().collect();
    let spends: Vec<_> = payment.spends().collect();
    let is_it = |o: &Outcome| {
        o.life == payment.life() && (spells.len() != 1 || o.colors == payment.colors_spent().bits())
    };
    let outcome = outcomes_of(case, &activations, spells).into_iter().find(is_it);
    let outcome = outcome.unwrap_or_else(|| panic!("illegal: {payment:?} on {case:?}"));

    // The pool before and the mana made are the mana spent and the pool after.
    for kind in manasolve::ManaType::ALL {
        let booked = |from: Origin| {
            spends.iter().filter(|spend| spend.from == from).map(|spend| spend.amount).sum::<u32>()
        };
        assert_eq!(booked(Origin::Pool(kind)), case.floating().amounts()[kind], "{payment:?} on {case:?}");
        for source in 0..case.sources.len() {
            let made = activations
                .iter()
                .filter(|a| a.source == source)
                .map(|a| a.count * a.adds[kind])
                .sum::<u32>();
            assert_eq!(booked(Origin::Source(source, kind)), made, "{payment:?} on {case:?}");
        }
    }
    for source in 0..case.sources.len() {
        let fees = activations.iter().filter(|a| a.source == source).map(|a| {
            let fee = &case.sources[source].abilities[a.ability].fee;
            a.count
                * fee
                    .iter()
                    .map(|symbol| announcements(symbol, &Spec::default())[0].0.len() as u32)
                    .sum::<u32>()
        });
        let paid =
            spends.iter().filter(|spend| spend.to == Target::Ability(source)).map(|spend| spend.amount);
        assert_eq!(paid.sum::<u32>(), fees.sum::<u32>(), "{payment:?} on {case:?}");
    }
    for (index, spec) in spells.iter().enumerate() {
        let is_its = |spend: &&Spend| {
            spend.spell == index && !matches!(spend.to, Target::Ability(_) | Target::Floating)
        };
        audit_symbols(case, spec, &spends.iter().filter(is_its).copied().collect::<Vec<_>>(), &activations);
    }
    outcome
}

/// Asserts that what is booked to each symbol can pay it, and that it all comes to a legal total.
fn audit_symbols(case: &Case, spec: &Spec, spends: &[Spend], activations: &[Activation]) {
    let sum = |of_life| {
        spends.iter().filter(|s| (s.from == Origin::Life) == of_life).map(|s| s.amount).sum::<u32>()
    };
    assert!(
        totals(spec).iter().any(|(needs, life)| (needs.len() as u32, *life) == (sum(false), sum(true))),
        "{spends:?} on {case:?}"
    );
    for spend in spends {
        let ways = match spend.to {
            Target::Symbol(index) => announcements(&spec.cost[index], spec),
            Target::Increase(index) => announcements(&spec.increase[index], spec),
            _ => vec![(vec![Need::Generic; spec.minimum as usize], 0)],
        };
        let from_source = |source: usize| -> Vec<Unit> {
            let (land, used) =
                (&case.sources[source], activations.iter().filter(move |a| a.source == source));
            used.map(|a| &land.abilities[a.ability])
                .flat_map(|p| p.options.iter().flat_map(|o| p.units(o, land.snow)))
                .collect()
        };
        let (candidates, kind) = match spend.from {
            Origin::Life => {
                assert!(ways.contains(&(vec![], spend.amount)), "{spend:?} on {case:?}");
                continue;
            }
            Origin::Pool(kind) => (case.pool.clone(), Some(kind)),
            Origin::Source(source, kind) => (from_source(source), Some(kind)),
            Origin::Cover(source) => (from_source(source), None),
            other => panic!("{other:?} is unknown"),
        };
        let booked: u32 = spends.iter().filter(|other| other.to == spend.to).map(|other| other.amount).sum();
        let is_whole = |needs: &[Need]| {
            booked as usize == needs.len()
                || (!spec.reductions.is_empty() || spend.to == Target::Minimum)
                    && (booked as usize) < needs.len()
        };
        let mut units = candidates
            .iter()
            .filter(|unit| kind.map_or(unit.is_cover, |k| !unit.is_cover && unit.types == k.to_string()));
        assert!(
            units.any(|unit| ways.iter().any(|(needs, _)| is_whole(needs) && pays(unit, needs[0], spec))),
            "{spend:?} on {case:?}"
        );
    }
}
