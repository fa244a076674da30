//! The laws of the caller's choices.

use super::super::audit::{audit, readings, sorted};
use super::super::case::{Case, Dice, Level, Spec, Sym};
use super::super::play::State;
use super::super::{announcements, spend};
use super::{assert_best, copies, default_order};
use manasolve::{AbilityRank, Colors};
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The uses of each rank that counts, from the highest down.
pub(super) fn by_rank(outcome: &State, ranks: &[i32], own: &[AbilityRank]) -> Vec<usize> {
    let rank_of = |&(source, ability): &(usize, Option<usize>)| {
        let own = own.iter().rfind(|it| (it.source, Some(it.ability)) == (source, ability));
        own.map_or(ranks.get(source).copied().unwrap_or(0), |it| it.rank)
    };
    let mut counted: BTreeSet<_> =
        ranks.iter().copied().chain(own.iter().map(|it| it.rank)).chain([0]).collect();
    if counted.first() == Some(&0) {
        counted.pop_first();
    }
    counted
        .into_iter()
        .rev()
        .map(|rank| outcome.uses.iter().filter(|it| rank_of(it) == rank).count())
        .collect()
}

pub fn follows_ranks(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level), &[3]);
    let lowest = dice.pick(&[-1, 0, 1]);
    let ranks: Vec<i32> = case.sources.iter().map(|_| dice.below(3) as i32 + lowest).collect();
    let all = || 0..case.sources.len();
    let abilities =
        || all().flat_map(|source| (0..case.sources[source].abilities.len()).map(move |it| (source, it)));
    let mut own_ranks = Vec::new();
    for (source, ability) in abilities() {
        own_ranks.extend(dice.one_in(6).then(|| AbilityRank {
            source,
            ability,
            rank: dice.below(4) as i32 + lowest,
        }));
    }
    let excluded: Vec<_> = all().filter(|_| dice.one_in(8)).collect();
    let excluded_abilities: Vec<_> = abilities().filter(|_| dice.one_in(8)).collect();
    let excludes_sacrifices = dice.one_in(6);
    let is_mana = |&source: &usize| case.sources[source].abilities.iter().all(|price| !price.is_cover);
    let required: Vec<_> = all().filter(is_mana).filter(|_| dice.one_in(6)).collect();
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let query = case.payer(&board, &pool).query(prepared.spell()).rank(&ranks).rank_abilities(&own_ranks);
    let query = query.require(&required).exclude(&excluded).exclude_abilities(&excluded_abilities);
    let query = if excludes_sacrifices { query.exclude_sacrifices() } else { query };
    let mut outcomes = case.outcomes(&case.spells);
    outcomes.retain(|o| {
        let is_excluded = |&(source, ability): &(usize, Option<usize>)| {
            excluded.contains(&source) || ability.is_some_and(|it| excluded_abilities.contains(&(source, it)))
        };
        !(o.uses.iter().any(is_excluded) || excludes_sacrifices && o.sacrificed + o.consumed > 0)
            && required
                .iter()
                .all(|&s| case.sources[s].count > 0 && o.activations_of(s) >= case.sources[s].count as usize)
    });
    assert_eq!(query.can_pay(), Ok(!outcomes.is_empty()), "{query:?} {case:?}");
    assert_best(&case, &case.spells, &query.pay(), outcomes, |o| {
        (o.sacrificed, o.life, by_rank(o, &ranks, &own_ranks), default_order(o))
    });
}

/// All that an outcome uses up: each asset of each source, and each mana of the pool.
fn usage(case: &Case, outcome: &State, is_shared: &[bool]) -> Vec<u32> {
    let assets =
        |(spent, &is_shared): (&[u32; 4], &bool)| if is_shared { spent.to_vec() } else { vec![spent[0]] };
    let is_spent = |part| u32::from(outcome.pool.iter().all(|unit| unit.part != Some(part)));
    outcome.spent.iter().zip(is_shared).flat_map(assets).chain((0..case.pool.len()).map(is_spent)).collect()
}

/// For each source, whether it has more than a tap to give.
fn shared(case: &Case) -> Vec<bool> {
    let all = || case.sources.iter().flat_map(|land| &land.abilities).flat_map(|price| &price.takes);
    let is_shared = |land: &super::super::case::Land| {
        let mut kinds = all().flat_map(|takes| &takes.kinds);
        land.abilities.iter().any(|price| price.untapped.is_some() || !price.takes.is_empty())
            || !land.tags.is_empty() && kinds.any(|kind| kind.iter().all(|tag| land.tags.contains(tag)))
    };
    case.sources.iter().map(is_shared).collect()
}

fn is_part_of(a: &[u32], b: &[u32]) -> bool {
    a.iter().zip(b).all(|(a, b)| a <= b)
}

/// How many of a spell's symbols that only colors pay find no mana of their own, on a board of singles.
fn missing_colors(case: &Case, later: &State, spec: &Spec) -> usize {
    let symbols: Vec<_> = spec.cost.iter().filter(|symbol| matches!(symbol, Sym::Typed(_))).collect();
    let pools: BTreeSet<_> = case.states_from([later.clone()]).into_iter().map(|state| state.pool).collect();
    let paid = |pool: &Vec<_>| {
        let mut ways = BTreeSet::from([(pool.clone(), 0)]);
        for symbol in &symbols {
            let needs = || announcements(symbol, spec).into_iter().map(|(needs, _)| needs);
            let more = ways.iter().flat_map(|(pool, paid)| {
                needs().flat_map(|needs| spend(pool, &needs, spec)).map(move |(pool, _)| (pool, paid + 1))
            });
            ways.extend(more.collect::<Vec<_>>());
        }
        ways.into_iter().map(|(_, paid)| paid).max().unwrap_or(0)
    };
    symbols.len() - pools.iter().map(paid).max().unwrap_or(0)
}

pub fn keeps_spells_castable(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level).min(4), &[2, 2, 3, 1]);
    let (board, pool) = (case.board(), case.floating());
    let prepared: Vec<_> = case.spells.iter().map(Spec::prepare).collect();
    let spells: Vec<_> = prepared.iter().map(|prepared| prepared.spell()).collect();
    let query = case.payer(&board, &pool).query(spells[0]).keep(&spells[1..]);
    let known = RefCell::new(BTreeMap::new());
    let kept = |paid: &State| -> (Vec<bool>, usize) {
        let look_ahead = |start: &State| {
            let later = Case { life: start.life_total, ..case.clone() };
            let states = later.states_from([start.clone()]);
            let is_kept = |spec| {
                states.iter().any(|it| !later.finish(it.clone(), std::slice::from_ref(spec)).is_empty())
            };
            let protected = case.spells[1..].iter().filter(|_| level == Level::Singles);
            (
                case.spells[1..].iter().map(is_kept).collect(),
                protected.map(|spec| missing_colors(&later, start, spec)).sum(),
            )
        };
        known.borrow_mut().entry(paid.afterward()).or_insert_with_key(look_ahead).clone()
    };
    let score = |outcome: &State| {
        let ((castable, missing), (sacrificed, life, consumed, made, _)) =
            (kept(outcome), default_order(outcome));
        (
            Reverse((castable.iter().filter(|&&it| it).count(), castable)),
            sacrificed,
            life,
            consumed,
            made,
            missing,
        )
    };
    let outcomes = case.outcomes(&case.spells[..1]);
    // The solver gains no life for the sake of the other spells.
    let gains_none = |outcome: &&State| outcome.life_total == case.life - outcome.life as i32;
    let best = outcomes.iter().filter(gains_none).map(score).min();
    let Ok(payment) = query.pay() else { return assert_eq!(outcomes, [], "{case:?}") };
    audit(&case, &case.spells[..1], &payment);
    let reported = query.kept(&payment).unwrap();
    let readings = readings(&case, &case.spells[..1], &payment);
    let found = readings.iter().filter(|outcome| kept(outcome).0 == reported).map(score).min();
    assert!(
        found.is_some() && (found <= best || best.is_none()) && payment.is_proved_best(),
        "{found:?} for {best:?}: {payment:?} on {case:?}"
    );
}

pub fn counts_colors(dice: &mut Dice<'_>, level: Level) {
    let mut case = dice.case(level, copies(level), &[4]);
    // The solver takes reductions in the cheapest way, even where a dearer one would add a color.
    case.spells[0].reductions.iter_mut().for_each(|reduction| reduction.1 = false);
    case.spells[0].x_types = None;
    let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
    let outcomes = case.outcomes(&case.spells);
    for (colors, sign) in [(Colors::Most, -1), (Colors::Fewest, 1)] {
        let payment = case.payer(&board, &pool).query(prepared.spell()).colors(colors).pay();
        let key = |o: &State| (sign * o.colors.count_ones() as i32, default_order(o));
        assert_best(&case, &case.spells, &payment, outcomes.clone(), key);
    }
}

pub fn lists_payments(dice: &mut Dice<'_>, level: Level) {
    let case = dice.case(level, copies(level), &[3]);
    let (board, pool, prepared, is_shared) =
        (case.board(), case.floating(), case.spells[0].prepare(), shared(&case));
    let source = |index: usize| board.source(index).unwrap().times(1);
    let first_like = |s: usize| {
        (0..=s).find(|&first| source(first) == source(s) && (first == s || !is_shared[s])).unwrap()
    };
    // What an outcome uses, with identical sources counted under the first of them, and what it takes.
    let merged = |outcome: &State| {
        let mut spent = vec![[0; 4]; case.sources.len()];
        for (s, own) in outcome.spent.iter().enumerate() {
            (0..4).for_each(|asset| spent[first_like(s)][asset] += own[asset]);
        }
        (usage(&case, &State { spent, ..outcome.clone() }, &is_shared), (outcome.sacrificed, outcome.life))
    };
    let outcomes = case.outcomes(&case.spells);
    let all: BTreeSet<_> = outcomes.iter().map(merged).collect();
    let minimal: BTreeSet<_> = all
        .iter()
        .filter(|&b| !all.iter().any(|a| a != b && a.1 <= b.1 && is_part_of(&a.0, &b.0)))
        .cloned()
        .collect();
    let payments = case.payer(&board, &pool).query(prepared.spell()).payments();
    let listed: Vec<_> = payments.map(|payment| audit(&case, &case.spells, &payment.unwrap())).collect();
    assert!(listed.is_sorted_by_key(default_order), "{listed:?} on {case:?}");
    assert_eq!(listed.is_empty(), all.is_empty(), "{case:?}");
    let distinct: BTreeSet<_> = listed.iter().map(|it| (merged(it), it.floating())).collect();
    assert_eq!(distinct.len(), listed.len(), "{listed:?} on {case:?}");
    for one in &listed {
        assert!(minimal.contains(&merged(one)), "{one:?} on {case:?}");
        let alike =
            outcomes.iter().filter(|it| merged(it) == merged(one) && default_order(it) == default_order(one));
        for other in alike.filter(|it| it.floating().len() == one.floating().len()) {
            let floats = |outcome: &State| {
                b"WUBRGC"
                    .map(|kind| outcome.floating().iter().filter(|&&it| it == kind as char).count() as u32)
            };
            let has_it = |it: &State| merged(it) == merged(other) && is_part_of(&floats(other), &floats(it));
            assert!(listed.iter().any(has_it), "no {other:?} on {case:?}");
        }
    }
    if is_shared.contains(&true) {
        return;
    }

    // A payment is missing only where a swap of one thing for another gives a payment too. With one mana a source,
    // it is missing exactly where the other offers less, or is in the pool and offers no more.
    let offers = |at: usize| match case.sources.get(at) {
        Some(land) => (
            sorted(BTreeSet::from_iter(land.abilities[0].options.iter().map(|it| it.to_string()))),
            land.snow,
        ),
        None => {
            (vec![case.pool[at - case.sources.len()].types.clone()], case.pool[at - case.sources.len()].snow)
        }
    };
    let is_weaker = |a: usize, b: usize| {
        let (is_pool, is_other_pool) = (a >= case.sources.len(), b >= case.sources.len());
        let is_no_more =
            offers(a).0.iter().all(|kind| offers(b).0.contains(kind)) && offers(a).1 <= offers(b).1;
        is_no_more
            && is_pool >= is_other_pool
            && (offers(a) != offers(b) || is_pool && (!is_other_pool || a < b))
    };
    let things = case.sources.len() + case.pool.len();
    for payment @ (used, toll) in &minimal {
        let pairs = (0..things).flat_map(|a| (0..things).map(move |b| (a, b)));
        let mut swaps =
            pairs.filter(|&(a, b)| a != b && used[b] > 0 && (level > Level::Singles || is_weaker(a, b)));
        let has_swap = swaps.any(|(a, b)| {
            let mut swapped = used.clone();
            swapped[a] += 1;
            swapped[b] -= 1;
            all.iter().any(|other| other.1 <= *toll && is_part_of(&other.0, &swapped))
        });
        let is_listed = distinct.iter().any(|(listed, _)| listed == payment);
        assert!(
            if level == Level::Singles { is_listed != has_swap } else { is_listed || has_swap },
            "{payment:?} on {case:?}"
        );
    }
}
