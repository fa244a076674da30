//! Each feature through the Rust interface, on small and large inputs. `benches/peer` has the ratios.

#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use manasolve::{Board, Colors, Cost, ManaType, PendingCost, Source, Spell, protocol};
use std::hint::black_box;
use std::time::Duration;
use support::boards::{self, Case};
use support::lands::{self, SETS, Set};

/// Times one pass over the items, and reports it for each.
fn each<T, U>(criterion: &mut Criterion, group: &str, name: &str, items: &[T], job: impl Fn(&T) -> U) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(items.len() as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| items.iter().for_each(|item| drop(black_box(job(item)))))
    });
}

fn on_lands(criterion: &mut Criterion) {
    let small = SETS.map(|set| (set, 3..=10));
    for (set, count) in small
        .into_iter()
        .chain([60, 250].into_iter().flat_map(|n| [(Set::Plain, n..=n), (Set::Tight, n..=n)]))
    {
        let (group, queries) = (format!("{set:?}, up to {} lands", count.end()), lands::queries(set, count));
        let prepare = |query: &lands::Query| {
            let sources: Vec<Source> = query.lands.iter().map(|land| land.parse().unwrap()).collect();
            (Board::new(&sources).unwrap(), query.cost.parse::<Cost>().unwrap(), sources)
        };
        let prepared: Vec<_> = queries.iter().map(prepare).collect();
        assert!(prepared.iter().all(|(board, cost, _)| board.can_pay(cost) == board.pay(cost).is_ok()));
        each(criterion, &group, "parse", &queries, |query| query.cost.parse::<Cost>());
        each(criterion, &group, "can_pay", &prepared, |(board, cost, _)| board.can_pay(cost));
        each(criterion, &group, "Board::new, can_pay", &prepared, |(_, cost, sources)| {
            Board::new(sources).unwrap().can_pay(cost)
        });
        each(criterion, &group, "pay", &prepared, |(board, cost, _)| board.pay(cost));
    }
}

fn on_mixed_boards(criterion: &mut Criterion) {
    let hand: Vec<Cost> =
        ["1W", "UU", "2B", "1RG", "G", "3WU", "2"].iter().map(|cost| cost.parse().unwrap()).collect();
    let spells: Vec<_> = hand.iter().map(Spell::new).collect();
    let weighted: Vec<_> = hand.iter().map(|cost| (Spell::new(cost), cost.mana_value() as u32)).collect();
    let (three, with_x): (Cost, Cost) = ("3".parse().unwrap(), "XXW".parse().unwrap());
    for (size, count) in [(6, 1000), (60, 200)] {
        let (group, cases) = (format!("{size} mixed sources"), boards::mixed(size, count));
        assert!(
            cases.iter().all(|case| case.board.can_pay(&case.cost) == case.board.pay(&case.cost).is_ok())
        );
        let request =
            |case: &Case| serde_json::json!({"cost": case.cost, "sources": case.sources}).to_string();
        let paid: Vec<_> =
            cases.iter().filter_map(|case| Some((case, case.board.pay(&case.cost).ok()?))).collect();
        let mut time = |name, job: &dyn Fn(&Case) -> bool| each(criterion, &group, name, &cases, job);
        time("can_pay", &|case| case.board.can_pay(&case.cost));
        time("pay", &|case| case.board.pay(&case.cost).is_ok());
        time("explain", &|case| case.board.explain(&case.cost).unwrap().is_some());
        time("max_x", &|case| case.board.query(&with_x).max_x().unwrap().is_some());
        time("castable, 7 cards", &|case| case.board.castable(&hand).filter(|&yes| yes).count() > 3);
        time("keep, 7 cards", &|case| case.board.query(&three).keep(&spells).pay().is_ok());
        time("most colors", &|case| case.board.query(&three).colors(Colors::Most).pay().is_ok());
        time("best subset, 7 cards", &|case| case.board.payer().best_subset(&weighted).is_ok());
        time("first 2 payments", &|case| case.board.query(&three).payments().take(2).count() > 1);
        each(criterion, &group, "verify", &paid, |(case, payment)| {
            case.board
                .query(&case.cost)
                .verify(&payment.activations().collect::<Vec<_>>(), payment.life())
                .unwrap()
        });
        let requests: Vec<_> = cases.iter().map(request).collect();
        each(criterion, &group, "JSON to JSON", &requests, |json| {
            protocol::solve_json(json.as_bytes(), Default::default())
        });
    }
}

fn by_hand(criterion: &mut Criterion) {
    let costs: Vec<Cost> =
        lands::queries(Set::Hybrid, 3..=10).iter().map(|query| query.cost.parse().unwrap()).collect();
    each(criterion, "by hand", "offer one mana of each type", &costs, |cost| {
        let mut pending = PendingCost::new(cost).unwrap();
        ManaType::ALL.map(|mana| pending.add_mana(mana).is_ok())
    });
}

fn on_the_worst_boards(criterion: &mut Criterion) {
    for (index, (name, case, is_payable)) in boards::worst().into_iter().enumerate() {
        assert_eq!(case.board.pay(&case.cost).is_ok(), is_payable, "{name}");
        each(criterion, "worst", &format!("{index} {name}"), &[case], |case| case.board.pay(&case.cost));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    targets = on_lands, on_mixed_boards, by_hand, on_the_worst_boards
}
criterion_main!(benches);
