//! The laws of the default payment, and of the questions that need no choices.

use super::super::audit::{audit, outcomes_of, sorted};
use super::super::case::{Case, Dice, Land, Level, Spec, Sym};
use super::super::play::State;
use super::super::{COLORS, spend, totals};
use super::{assert_best, copies, default_order};
use manasolve::{Colors, Origin, PayError, Payer, Payment, Target};
use std::collections::BTreeSet;

fn assert_nothing_needless(case: &Case, spells: &[Spec], payment: &Payment) {
    let steps: Vec<_> = payment.steps().collect();
    for skipped in 0..steps.len() {
        let mut fewer = steps.clone();
        fewer[skipped].activation.count -= 1;
        let is_needed = outcomes_of(case, &fewer, spells)
            .iter()
            .all(|outcome| outcome.life > payment.life() && steps[skipped].sacrifices.is_empty());
        assert!(is_needed, "step {skipped} of {steps:?} on {case:?}");
    }
}

/// The sum, over the sources used, of twice their colors and one for colorless.
fn usefulness(case: &Case, outcome: &State) -> u32 {
    let of = |land: &Land| {
        let types: BTreeSet<_> = land.abilities[0].options.iter().collect();
        types.into_iter().map(|kind| if COLORS.contains(kind) { 2 } else { 1 }).sum::<u32>()
    };
    outcome.uses.iter().map(|&(source, _)| of(&case.sources[source])).sum()
}

pub fn pays_best(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level) + 1, &[5]);
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let payer = case.payer(&board, &pool);
    let query = payer.query(prepared.spell());
    let (payment, outcomes) = (query.pay(), case.outcomes(&case.spells));
    assert_eq!(query.can_pay(), Ok(!outcomes.is_empty()), "{case:?}");
    let is_proved = level == Level::Singles
        && totals(&case.spells[0], "").iter().map(|t| t.0.len()).collect::<BTreeSet<_>>().len() == 1;
    assert_best(&case, &case.spells, &payment, outcomes, |o| {
        (default_order(o), is_proved.then(|| usefulness(&case, o)))
    });
    let Ok(payment) = payment else { return };
    assert_nothing_needless(&case, &case.spells, &payment);
    assert_eq!(payer.pool_after(&payment).unwrap().amounts(), payment.floating());
    assert_eq!(payer.life_after(&payment), Ok(audit(&case, &case.spells, &payment).life_total.into()));
    let verified = query.verify_steps(&payment.steps().collect::<Vec<_>>(), payment.life());
    assert_eq!(verified.map(|same| same.life()), Ok(payment.life()), "{payment:?} on {case:?}");
}

/// Once a board is tapped for one payment, it pays for just what the permanents that are left could.
pub fn follows_the_board_after_a_payment(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level) + 1, &[2, 2]);
    let (mut board, pool) = (case.board(), case.floating());
    let [first, second] = [0, 1].map(|index| case.spells[index].prepare());
    let Ok(payment) = case.payer(&board, &pool).query(first.spell()).pay() else { return };
    board.tap_for(&payment).unwrap();
    let later = Case { pool: Vec::new(), ..case.clone() };
    let ends = outcomes_of(&case, &payment.steps().collect::<Vec<_>>(), &case.spells[..1]);
    let starts = ends.iter().map(|end| State { pool: Vec::new(), life_total: case.life, ..end.afterward() });
    let can_pay =
        later.states_from(starts).into_iter().any(|it| !later.finish(it, &case.spells[1..]).is_empty());
    let empty = later.floating();
    assert_eq!(
        later.payer(&board, &empty).query(second.spell()).can_pay(),
        Ok(can_pay),
        "{payment:?} on {case:?}"
    );
    board.untap_all();
    assert_eq!(case.payer(&board, &pool).query(first.spell()).pay(), Ok(payment), "{case:?}");
}

pub fn finds_largest_x(dice: &mut Dice<'_>, level: Level) {
    let mut case = dice.case(level, copies(level), &[3]);
    case.spells[0].cost.push(Sym::X);
    let (board, pool, prepared, states) =
        (case.board(), case.floating(), case.spells[0].prepare(), case.states());
    let pays = |&x: &u32| {
        states
            .iter()
            .any(|state| !case.finish(state.clone(), &[Spec { x, ..case.spells[0].clone() }]).is_empty())
    };
    let largest = case.payer(&board, &pool).query(prepared.spell()).max_x();
    assert_eq!(largest, Ok((0..).take_while(pays).last()), "{case:?}");
}

pub fn explains_refusals(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level).max(4) - 1, &[4]);
    let (board, pool, prepared, spec) =
        (case.board(), case.floating(), case.spells[0].prepare(), &case.spells[0]);
    let shortfall = case.payer(&board, &pool).query(prepared.spell()).explain().unwrap();
    let mut fewest_unpaid = u32::MAX;
    for state in case.states() {
        for (needs, _) in
            totals(spec, case.life_colors).into_iter().filter(|total| case.can_end(&state, total.1))
        {
            let mut parts = BTreeSet::from([vec![]]);
            for &need in &needs {
                let longer: Vec<Vec<_>> = parts.iter().map(|part| [&part[..], &[need]].concat()).collect();
                parts.extend(longer.into_iter().filter(|part| !spend(&state.pool, part, spec).is_empty()));
            }
            fewest_unpaid =
                fewest_unpaid.min((needs.len() - parts.iter().map(Vec::len).max().unwrap()) as u32);
        }
    }
    assert_eq!(shortfall.as_ref().map_or(0, |shortfall| shortfall.missing()), fewest_unpaid, "{case:?}");
    let Some(shortfall) = shortfall else { return };
    assert_eq!(shortfall.symbols.iter().map(|symbol| symbol.number().max(1)).sum::<u32>(), shortfall.needed);
    let immortal = Case { life: 1000, ..case.clone() };
    assert_eq!(shortfall.life, immortal.outcomes(&case.spells).iter().map(|o| o.life).min(), "{case:?}");
}

/// On boards too large to try everything, the tables and the planner are held to the search.
pub fn pays_as_well_as_the_search(dice: &mut Dice<'_>, level: Level) {
    // With one source more, that is as many as the search is never cut off for.
    let case = dice.case(level, 7, &[6]);
    let choices: &[i32] =
        dice.pick(&[&[0][..], &[0, 0, 0, 1], &[-1, 0, 1], &[i32::MIN, -7, 0, 5, 900, i32::MAX]]);
    let ranks = dice.some(0, case.sources.len() as u32, |dice| dice.pick(choices));
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let query = case.payer(&board, &pool).query(prepared.spell()).rank(&ranks);
    // Only the search takes a source with two restrictions. This one pays for nothing.
    let mut searched = board.clone();
    searched.add(&"C only y; C only z".parse().unwrap()).unwrap();
    let expected = case.payer(&searched, &pool).query(prepared.spell()).rank(&ranks).pay();
    let standing = |payment: Payment| {
        let outcome = audit(&case, &case.spells, &payment);
        let by_rank = super::choices::by_rank(&outcome, &ranks, &[]);
        (outcome.sacrificed, outcome.life, by_rank, default_order(&outcome))
    };
    assert_eq!(query.can_pay(), Ok(expected.is_ok()), "{case:?}");
    assert_eq!(query.pay().map(standing), expected.map(standing), "{case:?} {ranks:?}");
}

pub fn casts_together(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level), &[2, 1, 1]);
    let (board, pool, states) = (case.board(), case.floating(), case.states());
    let prepared: Vec<_> = case.spells.iter().map(Spec::prepare).collect();
    let spells: Vec<_> = prepared.iter().map(|prepared| prepared.spell()).collect();
    let payment = case.payer(&board, &pool).pay_all(&spells);
    let outcomes = states.iter().flat_map(|state| case.finish(state.clone(), &case.spells));
    assert_best(&case, &case.spells, &payment, outcomes, default_order);

    let weighted: Vec<_> = spells.iter().map(|&spell| (spell, dice.below(4))).collect();
    let subset = |set: usize| (0..spells.len()).filter(move |index| set >> index & 1 != 0);
    let is_castable = |&set: &usize| {
        let chosen: Vec<_> = subset(set).map(|index| case.spells[index].clone()).collect();
        states.iter().any(|state| !case.finish(state.clone(), &chosen).is_empty())
    };
    let weight = |set| subset(set).map(|index| u64::from(weighted[index].1)).sum::<u64>();
    let best = case.payer(&board, &pool).best_subset(&weighted).unwrap();
    assert_eq!(Some(best.weight), (0..8).filter(is_castable).map(weight).max(), "{case:?}");
    let or_free = |i: usize| if best.spells.contains(&i) { case.spells[i].clone() } else { Spec::default() };
    audit(&case, &(0..spells.len()).map(or_free).collect::<Vec<_>>(), &best.payment);
}

/// With no effort and with little budget, there is still a legal payment, and without a budget it takes the least life.
pub fn pays_legally_when_cut_off(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, 12, &[6, 2, 2]);
    let (board, pool) = (case.board(), case.floating());
    let prepared: Vec<_> = case.spells.iter().map(Spec::prepare).collect();
    let spells: Vec<_> = prepared.iter().map(|prepared| prepared.spell()).collect();
    let ranks: Vec<_> = case.sources.iter().map(|_| dice.below(3) as i32).collect();
    let plain = case.payer(&board, &pool).effort(0).query(spells[0]);
    let query = plain.rank(&ranks).keep(if dice.one_in(2) { &spells[1..] } else { &[] });
    // Some of these boards are tangles that no real one comes near.
    let Ok(least) = plain.budget(200_000).pay() else { return };
    let is_legal =
        |payment: &Payment| plain.verify_steps(&Vec::from_iter(payment.steps()), payment.life()).is_ok();
    let hurried = query.budget(20_000_000).pay().unwrap();
    assert!(is_legal(&hurried), "{hurried:?} on {case:?}");
    if [&hurried, &least].iter().all(|payment| payment.steps().all(|step| step.sacrifices.is_empty())) {
        let is_least = |life: u32| life == 0 || plain.life(life).lethal(false).can_pay() == Ok(false);
        assert!(
            hurried.life() <= least.life() && (level >= Level::Life || is_least(hurried.life())),
            "{case:?}"
        );
    }
    match query.effort(u64::MAX).budget(dice.below(250) as u64 * 8).pay() {
        Ok(payment) => assert!(is_legal(&payment), "{payment:?} on {case:?}"),
        Err(error) => assert_eq!(error, PayError::OutOfBudget, "{case:?}"),
    }
}

pub fn ignores_the_order_of_sources(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, if level == Level::Shared { 6 } else { 10 }, &[6, 2, 2]);
    let ranks: Vec<_> = case.sources.iter().map(|_| dice.below(3) as i32).collect();
    let ranks = if dice.one_in(3) { ranks } else { vec![0; ranks.len()] };
    let choice = dice.below(6);
    let reply = |order: &[usize]| {
        let case =
            Case { sources: order.iter().map(|&old| case.sources[old].clone()).collect(), ..case.clone() };
        let ranks: Vec<_> = order.iter().map(|&old| ranks[old]).collect();
        let (board, pool) = (case.board(), case.floating());
        let prepared: Vec<_> = case.spells.iter().map(Spec::prepare).collect();
        let spells: Vec<_> = prepared.iter().map(|prepared| prepared.spell()).collect();
        let payer = case.payer(&board, &pool).effort(Payer::DEFAULT_EFFORT).budget(1_000_000);
        let query = payer.query(spells[0]).rank(&ranks);
        let (payments, has_ranks) = match choice {
            0 => (vec![query.keep(&spells[1..]).pay()], true),
            1 => (vec![query.colors(Colors::Most).pay()], true),
            2 => (query.payments().take(3).collect(), false),
            3 => (vec![payer.pay_all(&spells)], false),
            _ => (vec![query.pay()], true),
        };
        let name = |source: usize| {
            (board.source(source).unwrap().times(1).to_string(), ranks[source] * i32::from(has_ranks))
        };
        let describe = |payment: Payment| {
            let steps = payment.steps().flat_map(|step| {
                let (used, payers) =
                    (step.activation, step.taps.iter().chain(&step.sacrifices).map(|&it| name(it)));
                vec![
                    (name(used.source), used.ability, used.adds.to_string(), sorted(payers));
                    used.count as usize
                ]
            });
            let spends = payment.spends().flat_map(|spend| {
                let from = match spend.from {
                    Origin::Source(source, mana) => format!("{:?} {mana}", name(source)),
                    Origin::Cover(source) => format!("{:?}", name(source)),
                    other => format!("{other:?} {:?}", spend.part),
                };
                let to = if let Target::Ability(source) = spend.to {
                    name(source).0
                } else {
                    format!("{:?}", spend.to)
                };
                vec![(from, to); spend.amount as usize]
            });
            (sorted(steps), sorted(spends))
        };
        payments.into_iter().map(|payment| payment.map(describe)).collect::<Vec<_>>()
    };
    let mut order: Vec<_> = (0..case.sources.len()).collect();
    let expected = reply(&order);
    (1..order.len()).for_each(|place| order.swap(place, dice.below(place as u32) as usize));
    assert_eq!(reply(&order), expected, "choice {choice}, {ranks:?} in the order {order:?} on {case:?}");
}
