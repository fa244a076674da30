//! The laws of payments that a player makes.

use super::super::audit::{audit, outcomes_of, replay, sorted};
use super::super::case::{Case, Dice, Level};
use super::super::play::State;
use super::{copies, default_order};
use manasolve::{Activation, Fault, Move, Step};
use std::collections::BTreeSet;

pub fn verifies_payments(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level), &[2]);
    let mut steps = Vec::new();
    for _ in 0..dice.below(5).min(case.sources.len() as u32) {
        let source = dice.below(case.sources.len() as u32) as usize;
        let ability = dice.below(case.sources[source].abilities.len() as u32) as usize;
        let price = &case.sources[source].abilities[ability];
        let adds = if dice.one_in(16) { "UW" } else { dice.pick(&price.options) };
        let mut step =
            Step::from(Activation { source, ability, count: 1, adds: adds.parse().unwrap_or_default() });
        for takes in &price.takes {
            let payers = (0..takes.count).map(|_| dice.below(case.sources.len() as u32) as usize);
            if takes.sacrifices { &mut step.sacrifices } else { &mut step.taps }.extend(payers);
        }
        step.life_for.extend((!case.life_colors.is_empty() && dice.one_in(3)).then_some(0));
        steps.push(step);
    }
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let outcomes = outcomes_of(&case, &steps, &case.spells);
    for life in 0..5 {
        let is_legal = outcomes.iter().any(|outcome| outcome.life == life);
        match case.payer(&board, &pool).query(prepared.spell()).verify_steps(&steps, life) {
            Ok(payment) => assert_eq!(audit(&case, &case.spells, &payment).life, life),
            // The reference lets a stand-in go unused.
            Err(Fault::NothingToCover { step }) => {
                let Activation { source, ability, .. } = steps[step].activation;
                assert!(
                    is_legal && case.sources[source].abilities[ability].is_cover,
                    "{steps:?} on {case:?}"
                );
            }
            Err(fault) => {
                assert!(
                    !is_legal && !matches!(fault, Fault::Unchecked(_)),
                    "{fault:?}: {steps:?} on {case:?}"
                );
            }
        }
    }
}

/// The steps among some moves, and the life that the others put toward symbols.
fn split(moves: &[Move]) -> (Vec<Step>, u32) {
    let steps = moves
        .iter()
        .filter_map(|made| if let Move::Activate(step) = made { Some(step.clone()) } else { None });
    (steps.collect(), 2 * moves.iter().filter(|&made| *made == Move::PayLife).count() as u32)
}

/// Every payment that starts with these moves, and has a use for each stand-in.
fn endings(case: &Case, moves: &[Move]) -> Vec<State> {
    let (steps, life) = split(moves);
    let ends =
        case.states_from(replay(case, &steps)).into_iter().flat_map(|it| case.finish(it, &case.spells));
    ends.filter(|end| end.by_symbols >= life && end.pool.iter().all(|unit| !unit.is_cover)).collect()
}

/// Walks at random among the moves that can lead to a payment, and holds each answer on the way to the reference.
pub fn pays_by_hand(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, 3, &[3]);
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let query = case.payer(&board, &pool).query(prepared.spell());
    let mut pending = query.by_hand();
    loop {
        let (status, made) = (pending.status().unwrap(), pending.made().to_vec());
        let ((steps, life), ends) = (split(&made), endings(&case, &made));
        let states = replay(&case, &steps);
        let mut as_it_is = states.iter().flat_map(|state| case.finish(state.clone(), &case.spells));
        let is_paid =
            as_it_is.any(|end| end.by_symbols == life && end.pool.iter().all(|unit| !unit.is_cover));
        assert_eq!((status.is_paid, status.can_finish), (is_paid, !ends.is_empty()), "{made:?} on {case:?}");
        assert!(
            states.iter().any(|it| it.floating() == sorted(status.floating.to_string().chars())),
            "{made:?} on {case:?}"
        );
        let finished =
            pending.finish().ok().inspect(|it| assert!(it.steps().take(steps.len()).eq(steps.clone())));
        let finished = finished.map(|payment| default_order(&audit(&case, &case.spells, &payment)));
        assert_eq!(finished, ends.iter().map(default_order).min(), "{made:?} on {case:?}");

        let moves = pending.moves().unwrap();
        let is_mana = |&(source, ability, ..): &(usize, usize, _, _, _, _)| {
            !case.sources[source].abilities[ability].is_cover
        };
        let offered =
            split(&moves).0.into_iter().map(|Step { activation: it, taps, sacrifices, life_for, .. }| {
                (
                    it.source,
                    it.ability,
                    sorted(it.adds.to_string().chars()),
                    sorted(taps),
                    sorted(sacrifices),
                    life_for,
                )
            });
        let legal =
            states.iter().flat_map(|state| case.next(state)).map(|(_, paid, (source, ability, option))| {
                (
                    source,
                    ability,
                    sorted(option.chars()),
                    sorted(paid.taps),
                    sorted(paid.sacrifices),
                    paid.life_for,
                )
            });
        assert_eq!(
            BTreeSet::from_iter(offered.filter(is_mana)),
            legal.filter(is_mana).collect(),
            "{made:?} on {case:?}"
        );
        let leads = pending.can_finish_after(&moves).unwrap();
        for (next, &leads) in moves.iter().zip(&leads) {
            let after = [&made[..], std::slice::from_ref(next)].concat();
            assert_eq!(leads, !endings(&case, &after).is_empty(), "{after:?} on {case:?}");
        }
        let good: Vec<_> =
            moves.iter().zip(leads).filter(|(_, leads)| *leads).map(|(next, _)| next).collect();
        if is_paid || ends.is_empty() {
            assert_eq!(query.can_pay(), Ok(is_paid), "{made:?} on {case:?}");
            break;
        }
        assert!(!good.is_empty(), "{made:?} on {case:?}");
        pending.make(dice.pick(&good).clone()).unwrap();
    }
    while pending.undo().is_some() {}
    assert_eq!(pending.status(), query.by_hand().status());
}
