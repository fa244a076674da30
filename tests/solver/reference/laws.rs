//! What must hold between the solver and the reference. Each law draws its own case.

use super::audit::{audit, outcomes_of};
use super::case::{Case, Dice, Land, Level, Spec};
use super::{COLORS, Outcome, spend, totals};
use manasolve::{Activation, Board, Colors, Fault, PayError, Payer, Payment, Pool};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Each law, for the fuzzer to choose from.
#[allow(dead_code, reason = "the tests name each law")]
pub const ALL: [fn(&mut Dice<'_>, Level); 10] = [
    pays_best,
    pays_as_well_as_the_search,
    finds_largest_x,
    explains_refusals,
    follows_ranks,
    keeps_spells_castable,
    counts_colors,
    casts_together,
    lists_payments,
    verifies_payments,
];

fn copies(level: Level) -> u32 {
    if level == Level::Singles { 6 } else { 4 }
}

fn payer<'a>(case: &Case, board: &'a Board, pool: &'a Pool) -> Payer<'a> {
    board.payer().life(case.life).lethal(case.lethal).pool(pool)
}

fn default_order(outcome: &Outcome) -> (u32, u32, u32) {
    (outcome.life, outcome.consumed, outcome.made)
}

/// Audits the payment, and asserts that it is as good as the best outcome by `key`.
fn assert_best<K: Ord + std::fmt::Debug>(
    case: &Case,
    spells: &[Spec],
    payment: &Result<Payment, PayError>,
    outcomes: impl IntoIterator<Item = Outcome>,
    key: impl Fn(&Outcome) -> K,
) {
    assert!(payment.as_ref().err().is_none_or(PayError::is_refusal), "{payment:?} on {case:?}");
    let found = payment.as_ref().ok().map(|payment| key(&audit(case, spells, payment)));
    assert_eq!(found, outcomes.into_iter().map(|outcome| key(&outcome)).min(), "{payment:?} on {case:?}");
}

fn assert_nothing_needless(case: &Case, spells: &[Spec], payment: &Payment) {
    let activations: Vec<_> = payment.activations().collect();
    for skipped in 0..activations.len() {
        let mut fewer = activations.clone();
        fewer[skipped].count -= 1;
        let is_needed = outcomes_of(case, &fewer, spells).iter().all(|outcome| outcome.life > payment.life());
        assert!(is_needed, "activation {skipped} of {payment:?} on {case:?}");
    }
}

/// The sum, over the sources used, of twice their colors and one for colorless.
fn usefulness(case: &Case, outcome: &Outcome) -> u32 {
    let of = |land: &Land| {
        let types: BTreeSet<_> = land.abilities[0].options.iter().collect();
        types.into_iter().map(|kind| if COLORS.contains(kind) { 2 } else { 1 }).sum::<u32>()
    };
    case.sources.iter().zip(&outcome.used).map(|(land, used)| used * of(land)).sum()
}

pub fn pays_best(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level) + 1, &[5]);
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let query = payer(&case, &board, &pool).query(prepared.spell());
    let (payment, outcomes) = (query.pay(), case.outcomes(&case.spells));
    assert_eq!(query.can_pay(), Ok(!outcomes.is_empty()), "{case:?}");
    let is_proved = level == Level::Singles
        && totals(&case.spells[0]).iter().map(|t| t.0.len()).collect::<BTreeSet<_>>().len() == 1;
    assert_best(&case, &case.spells, &payment, outcomes, |o| {
        (default_order(o), is_proved.then(|| usefulness(&case, o)))
    });
    let Ok(payment) = payment else { return };
    assert_nothing_needless(&case, &case.spells, &payment);
    assert_eq!(payer(&case, &board, &pool).pool_after(&payment).unwrap().amounts(), payment.floating());
    let verified = query.verify(&payment.activations().collect::<Vec<_>>(), payment.life());
    assert_eq!(verified.map(|same| same.life()), Ok(payment.life()), "{payment:?} on {case:?}");
}

pub fn finds_largest_x(dice: &mut Dice<'_>, level: Level) {
    let mut case = dice.case(level, copies(level), &[3]);
    case.spells[0].cost.push(super::case::Sym::X);
    let (board, pool, prepared, states) =
        (case.board(), case.floating(), case.spells[0].prepare(), case.states());
    let pays = |&x: &u32| {
        states
            .iter()
            .any(|state| !case.finish(state.clone(), &[Spec { x, ..case.spells[0].clone() }]).is_empty())
    };
    let largest = payer(&case, &board, &pool).query(prepared.spell()).max_x();
    assert_eq!(largest, Ok((0..).take_while(pays).last()), "{case:?}");
}

pub fn explains_refusals(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level) - 1, &[4]);
    let (board, pool, prepared, spec) =
        (case.board(), case.floating(), case.spells[0].prepare(), &case.spells[0]);
    let shortfall = payer(&case, &board, &pool).query(prepared.spell()).explain().unwrap();
    let mut fewest_unpaid = u32::MAX;
    for (pool, taken) in case.states() {
        for (needs, _) in totals(spec).into_iter().filter(|(_, life)| taken.life + life <= case.spare_life())
        {
            let mut parts = BTreeSet::from([vec![]]);
            for &need in &needs {
                let longer: Vec<Vec<_>> = parts.iter().map(|part| [&part[..], &[need]].concat()).collect();
                parts.extend(longer.into_iter().filter(|part| !spend(&pool, part, spec).is_empty()));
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

pub fn follows_ranks(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level), &[3]);
    let ranks: Vec<i32> = case.sources.iter().map(|_| dice.below(3) as i32 - 1).collect();
    let all = || 0..case.sources.len();
    let excluded: Vec<_> = all().filter(|_| dice.one_in(6)).collect();
    let is_mana = |&source: &usize| case.sources[source].abilities.iter().all(|price| !price.is_cover);
    let required: Vec<_> = all().filter(is_mana).filter(|_| dice.one_in(6)).collect();
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let query = payer(&case, &board, &pool)
        .query(prepared.spell())
        .rank(&ranks)
        .require(&required)
        .exclude(&excluded);
    let mut outcomes = case.outcomes(&case.spells);
    outcomes.retain(|o| {
        excluded.iter().all(|&s| o.used[s] == 0)
            && required.iter().all(|&s| o.used[s] == case.sources[s].count.max(1))
    });
    assert_eq!(query.can_pay(), Ok(!outcomes.is_empty()), "{case:?} {required:?} {excluded:?}");
    let lowest = ranks.iter().copied().min().unwrap_or(0);
    let by_rank = |o: &Outcome| {
        [1, 0]
            .map(|rank| all().filter(|&s| ranks[s] == rank && rank > lowest).map(|s| o.used[s]).sum::<u32>())
    };
    assert_best(&case, &case.spells, &query.pay(), outcomes, |o| (o.life, by_rank(o), default_order(o)));
}

/// On boards too large to try everything, the tables and the planner are held to the search.
pub fn pays_as_well_as_the_search(dice: &mut Dice<'_>, level: Level) {
    // With one source more, that is as many as the search proves the least waste for.
    let case = dice.case(level, 7, &[6]);
    let choices: &[i32] =
        dice.pick(&[&[0][..], &[0, 0, 0, 1], &[-1, 0, 1], &[i32::MIN, -7, 0, 5, 900, i32::MAX]]);
    let ranks = dice.some(0, case.sources.len() as u32, |dice| dice.pick(choices));
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let query = payer(&case, &board, &pool).query(prepared.spell()).rank(&ranks);
    // Only the search takes a source with two restrictions. This one pays for nothing, and has the lowest rank.
    let mut searched = board.clone();
    searched.add(&"C only y; C only z".parse().unwrap()).unwrap();
    let mut all_ranks = ranks.clone();
    all_ranks.resize(board.len(), 0);
    let lowest = all_ranks.iter().copied().min().unwrap_or(0);
    all_ranks.push(lowest);
    let expected = payer(&case, &searched, &pool).query(prepared.spell()).rank(&all_ranks).pay();
    let standing = |payment: Payment| {
        let outcome = audit(&case, &case.spells, &payment);
        let of_rank = |rank| outcome.used.iter().zip(&all_ranks).filter(move |(_, own)| **own == rank);
        let counted = BTreeSet::from_iter(all_ranks.iter().copied().filter(|&rank| rank > lowest));
        let by_rank: Vec<u32> =
            counted.into_iter().rev().map(|rank| of_rank(rank).map(|(used, _)| used).sum()).collect();
        (outcome.life, by_rank, default_order(&outcome))
    };
    assert_eq!(query.can_pay(), Ok(expected.is_ok()), "{case:?}");
    assert_eq!(query.pay().map(standing), expected.map(standing), "{case:?} {ranks:?}");
}

pub fn keeps_spells_castable(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level), &[2, 2, 2, 1]);
    let (board, pool) = (case.board(), case.floating());
    let prepared: Vec<_> = case.spells.iter().map(Spec::prepare).collect();
    let spells: Vec<_> = prepared.iter().map(|prepared| prepared.spell()).collect();
    let payment = payer(&case, &board, &pool).query(spells[0]).keep(&spells[1..]).pay();
    let later = Case { pool: Vec::new(), ..case.clone() };
    let ways: Vec<_> =
        case.spells[1..].iter().map(|spec| later.outcomes(std::slice::from_ref(spec))).collect();
    let kept = |paid: &Outcome| {
        let is_apart = |other: &Outcome| {
            let has_copies =
                case.sources.iter().enumerate().all(|(s, land)| paid.used[s] + other.used[s] <= land.count);
            has_copies && paid.life + other.life <= case.spare_life()
        };
        let kept: Vec<_> = ways.iter().map(|ways| ways.iter().any(is_apart)).collect();
        Reverse((kept.iter().filter(|&&kept| kept).count(), kept))
    };
    assert_best(&case, &case.spells[..1], &payment, case.outcomes(&case.spells[..1]), |o| {
        (kept(o), default_order(o))
    });
}

pub fn counts_colors(dice: &mut Dice<'_>, level: Level) {
    let mut case = dice.case(level, copies(level), &[4]);
    // The solver takes reductions in the cheapest way, even where a dearer one would add a color.
    case.spells[0].reductions.iter_mut().for_each(|reduction| reduction.1 = false);
    case.spells[0].x_types = None;
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    for (colors, sign) in [(Colors::Most, -1), (Colors::Fewest, 1)] {
        let payment = payer(&case, &board, &pool).query(prepared.spell()).colors(colors).pay();
        let key = |o: &Outcome| (sign * o.colors.count_ones() as i32, default_order(o));
        assert_best(&case, &case.spells, &payment, case.outcomes(&case.spells), key);
    }
}

pub fn casts_together(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level), &[2, 1, 1]);
    let (board, pool) = (case.board(), case.floating());
    let prepared: Vec<_> = case.spells.iter().map(Spec::prepare).collect();
    let spells: Vec<_> = prepared.iter().map(|prepared| prepared.spell()).collect();
    let payment = payer(&case, &board, &pool).pay_all(&spells);
    assert_best(&case, &case.spells, &payment, case.outcomes(&case.spells), default_order);

    let weighted: Vec<_> = spells.iter().map(|&spell| (spell, dice.below(4))).collect();
    let subset = |set: usize| (0..spells.len()).filter(move |index| set >> index & 1 != 0);
    let is_castable = |&set: &usize| {
        !case.outcomes(&subset(set).map(|i| case.spells[i].clone()).collect::<Vec<_>>()).is_empty()
    };
    let heaviest = (0..8)
        .filter(is_castable)
        .map(|set| subset(set).map(|i| u64::from(weighted[i].1)).sum::<u64>())
        .max();
    let best = payer(&case, &board, &pool).best_subset(&weighted).unwrap();
    assert_eq!(Some(best.weight), heaviest, "{case:?}");
    let or_free = |i: usize| if best.spells.contains(&i) { case.spells[i].clone() } else { Spec::default() };
    audit(&case, &(0..spells.len()).map(or_free).collect::<Vec<_>>(), &best.payment);
}

pub fn lists_payments(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level), &[3]);
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let source = |index: usize| board.source(index).unwrap().times(1);
    // What an outcome uses, with identical sources counted under the first of them.
    let merged = |outcome: &Outcome| {
        let mut used = vec![0; case.sources.len()];
        (0..used.len()).for_each(|s| {
            used[(0..=s).find(|&first| source(first) == source(s)).unwrap()] += outcome.used[s]
        });
        (used, outcome.life)
    };
    let all: BTreeSet<_> = case.outcomes(&case.spells).iter().map(merged).collect();
    let is_less = |a: &(Vec<u32>, u32), b: &(Vec<u32>, u32)| {
        a != b && a.1 <= b.1 && a.0.iter().zip(&b.0).all(|(a, b)| a <= b)
    };
    let minimal: BTreeSet<_> = all.iter().filter(|b| !all.iter().any(|a| is_less(a, b))).cloned().collect();
    let payments = payer(&case, &board, &pool).query(prepared.spell()).payments();
    let listed: Vec<_> =
        payments.map(|payment| merged(&audit(&case, &case.spells, &payment.unwrap()))).collect();
    assert!(listed.is_sorted_by_key(|(_, life)| life), "{listed:?} on {case:?}");
    let distinct: BTreeSet<_> = listed.iter().cloned().collect();
    assert!(
        distinct.len() == listed.len() && distinct.is_subset(&minimal),
        "{listed:?} of {minimal:?} on {case:?}"
    );

    // A payment is missing only where a swap of one source for another gives a payment too. With one
    // mana a source, it is missing exactly where the other source offers fewer types.
    let offers = |s: usize| {
        (case.sources[s].abilities[0].options.iter().collect::<BTreeSet<_>>(), case.sources[s].snow)
    };
    let is_weaker = |a: usize, b: usize| {
        offers(a) != offers(b) && offers(a).0.is_subset(&offers(b).0) && offers(a).1 <= offers(b).1
    };
    let pairs = || (0..case.sources.len()).flat_map(|a| (0..case.sources.len()).map(move |b| (a, b)));
    for payment @ (used, life) in &minimal {
        let has_swap = pairs()
            .filter(|&(a, b)| a != b && used[b] > 0 && (level > Level::Singles || is_weaker(a, b)))
            .any(|(a, b)| {
                let mut swapped = used.clone();
                (swapped[a], swapped[b]) = (swapped[a] + 1, swapped[b] - 1);
                all.iter().any(|other| other.1 <= *life && other.0.iter().zip(&swapped).all(|(a, b)| a <= b))
            });
        let is_listed = distinct.contains(payment);
        assert!(
            if level == Level::Singles { is_listed != has_swap } else { is_listed || has_swap },
            "{payment:?} on {case:?}"
        );
    }
    assert_eq!(listed.is_empty(), all.is_empty(), "{case:?}");
}

pub fn verifies_payments(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level), &[2]);
    let mut activations = Vec::new();
    for _ in 0..dice.below(5).min(case.sources.len() as u32) {
        let source = dice.below(case.sources.len() as u32) as usize;
        let ability = dice.below(case.sources[source].abilities.len() as u32) as usize;
        let adds =
            if dice.one_in(16) { "UW" } else { dice.pick(&case.sources[source].abilities[ability].options) };
        activations.push(Activation { source, ability, count: 1, adds: adds.parse().unwrap_or_default() });
    }
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let outcomes = outcomes_of(&case, &activations, &case.spells);
    for life in 0..5 {
        let is_legal = outcomes.iter().any(|outcome| outcome.life == life);
        match payer(&case, &board, &pool).query(prepared.spell()).verify(&activations, life) {
            Ok(payment) => assert_eq!(audit(&case, &case.spells, &payment).life, life),
            // The reference lets a stand-in go unused.
            Err(Fault::NothingToCover { step }) => {
                assert!(
                    is_legal
                        && case.sources[activations[step].source].abilities[activations[step].ability]
                            .is_cover
                );
            }
            Err(fault) => assert!(
                !is_legal && !matches!(fault, Fault::Unchecked(_)),
                "{fault:?}: {activations:?} on {case:?}"
            ),
        }
    }
}
