//! Checks a payment line by line against the reference's rules.

use super::case::{Case, Spec};
use super::play::{Paid, State};
use super::{Need, Unit, announcements, pays, tagged_needs, totals};
use manasolve::{Activation, Origin, Payment, Spend, Step, Target};
use std::collections::BTreeSet;

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items
}

/// Every state that these steps, in this order, can lead to.
pub fn replay(case: &Case, steps: &[Step]) -> BTreeSet<State> {
    let mut states = BTreeSet::from([case.start()]);
    for step in steps.iter().flat_map(|step| std::iter::repeat_n(step, step.activation.count as usize)) {
        let Activation { source, ability, adds, .. } = step.activation;
        let (price, adds) = (&case.sources[source].abilities[ability], sorted(adds.to_string().chars()));
        let Some(option) =
            price.options.iter().find(|option| price.is_cover || sorted(option.chars()) == adds)
        else {
            return BTreeSet::new();
        };
        let ways = states.iter().flat_map(|state| case.activate(state, source, ability, option));
        let is_it = |(_, paid): &(State, Paid)| {
            (&paid.taps, &paid.sacrifices, &paid.life_for) == (&step.taps, &step.sacrifices, &step.life_for)
        };
        states = ways.filter(is_it).map(|(state, _)| state).collect();
    }
    states
}

/// The ways in which these steps pay for the spells.
pub fn outcomes_of(case: &Case, steps: &[Step], spells: &[Spec]) -> Vec<State> {
    replay(case, steps).into_iter().flat_map(|state| case.finish(state, spells)).collect()
}

/// The outcomes that fit all that a payment says.
pub fn readings(case: &Case, spells: &[Spec], payment: &Payment) -> Vec<State> {
    let floating = sorted(payment.floating().to_string().chars());
    let unspent =
        payment.spends().filter(|spend| spend.to == Target::Floating).filter_map(|spend| spend.part);
    let unspent = sorted(unspent);
    let mut outcomes = outcomes_of(case, &payment.steps().collect::<Vec<_>>(), spells);
    outcomes.retain(|it| {
        (it.life, it.floating(), sorted(it.pool.iter().filter_map(|unit| unit.part)))
            == (payment.life(), floating.clone(), unspent.clone())
            && (spells.len() != 1 || it.colors == payment.colors_spent().bits())
    });
    outcomes
}

/// Asserts that a payment is legal and that its books balance, and returns what it takes.
pub fn audit(case: &Case, spells: &[Spec], payment: &Payment) -> State {
    let activations: Vec<_> = payment.activations().collect();
    let spends: Vec<_> = payment.spends().collect();
    // Where copies are alike, the one that is sacrificed for its own ability is used the least often.
    let outcome = readings(case, spells, payment).into_iter().min_by_key(|it| it.uses.len());
    let outcome = outcome.unwrap_or_else(|| {
        panic!("illegal: {:?} of {payment:?} on {case:?}", Vec::from_iter(payment.steps()))
    });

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
        let paid = spends
            .iter()
            .filter(|spend| spend.to == Target::Ability(source))
            .map(|spend| if spend.from == Origin::Life { spend.amount / 2 } else { spend.amount });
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
        totals(spec, case.life_colors)
            .iter()
            .any(|(needs, life)| (needs.len() as u32, *life) == (sum(false), sum(true))),
        "{spends:?} on {case:?}"
    );
    for spend in spends {
        let ways = match spend.to {
            Target::Symbol(index) => announcements(&spec.cost[index], spec),
            Target::Increase(index) if index == spec.increase.len() => vec![(tagged_needs(spec), 0)],
            Target::Increase(index) => announcements(&spec.increase[index], spec),
            _ => vec![(vec![Need::Generic; spec.minimum as usize], 0)],
        };
        let from_source = |source: usize| -> Vec<Unit> {
            let (land, used) =
                (&case.sources[source], activations.iter().filter(move |a| a.source == source));
            used.map(|a| &land.abilities[a.ability])
                .flat_map(|p| p.options.iter().flat_map(|o| p.units(o, land)))
                .collect()
        };
        let (candidates, kind) = match spend.from {
            Origin::Life => {
                let is_color = |color| spend.amount == 2 && ways.contains(&(vec![Need::Type(color)], 0));
                assert!(
                    ways.contains(&(vec![], spend.amount)) || case.life_colors.chars().any(is_color),
                    "{spend:?} on {case:?}"
                );
                continue;
            }
            Origin::Pool(kind) => (vec![case.pool[spend.part.unwrap()].clone()], Some(kind)),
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
