//! The duel: copying, listing, applying, and random playouts.
//!
//! `YARDSTICK` may hold a shell command that prints JSON with `decisions_per_second`, to be shown beside ours.
//!
//! The targets: one thread is as fast as a hard-coded duel in Node, two are 1.8 times one, and a state is copied
//! in 50 ns.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use manasolve::ManaType::{Green, Red};
use manasolve::ai::{Agent, Simulation};
use manasolve::duel::{self, Dealing, Recipe, Tactic};
use manasolve::framework::{Game, Player, Random, Session};
use std::hint::black_box;
use std::process::Command;
use std::time::Duration;
use support::measure::bench_each;

const GAMES: u64 = 1 << 13;

/// The throughput is in decisions a second.
fn playouts(criterion: &mut Criterion) {
    let dealing = Dealing::new(duel::built_in_cards());
    let play = |threads| {
        let simulation = Simulation { threads, seed: 2027, ..Simulation::new(vec![Agent::Random; 2], GAMES) };
        simulation.run(|_, random| dealing.deal(random), |_| {}).unwrap()
    };
    let report = play(1);
    assert_eq!(report.players[0].wins + report.players[1].wins + report.draws, GAMES);
    assert_eq!(play(2).decisions, report.decisions);

    let mut group = criterion.benchmark_group("playouts");
    group
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(report.decisions));
    group.bench_function("one_thread", |bencher| bencher.iter(|| play(1)));
    group.bench_function("two_threads", |bencher| bencher.iter(|| play(2)));
    if let Ok(command) = std::env::var("YARDSTICK") {
        // It times itself, which leaves out its start. This is how long it would take for our decisions.
        let time = |runs| Duration::from_secs_f64((runs * report.decisions) as f64 / rate_of(&command));
        group.bench_function("yardstick", |bencher| bencher.iter_custom(time));
    }
}

fn rate_of(command: &str) -> f64 {
    let output = Command::new("sh").args(["-c", command]).output().unwrap();
    assert!(output.status.success(), "{command}: {output:?}");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    report["decisions_per_second"].as_f64().unwrap()
}

/// Each is timed on every state of some random games, few enough that the states stay in the cache.
fn operations(criterion: &mut Criterion) {
    let dealing = Dealing::new(duel::built_in_cards());
    let mut random = Random::new(2027);
    let games: Vec<_> = (0..4).map(|_| dealing.deal(&mut random).unwrap().game).collect();
    let mut moments = Vec::new();
    let mut records = Vec::new();
    for game in &games {
        let mut session = Session::new(game.clone(), random.bits());
        while let Some(action) = random.pick(session.legal_actions().into_iter()) {
            moments.push((game, *session.state(), action, session.view(Player::FIRST)));
            session.apply(action).unwrap();
        }
        let record = session.record().to_string();
        let replayed = Session::resume(game.clone(), &record.parse().unwrap()).unwrap();
        assert_eq!(game.hash(replayed.state()), game.hash(session.state()));
        records.push((game, record));
    }

    let group = &mut criterion.benchmark_group("duel");
    let mut actions = Vec::new();
    let mut scratch = moments[0].1;
    let copying = format!("copy_{}_bytes", size_of_val(&scratch));
    bench_each(group, &copying, &moments, |(_, state, ..)| *black_box(&mut scratch) = *state);
    bench_each(group, "legal_actions", &moments, |(game, state, ..)| game.legal_actions(state, &mut actions));
    bench_each(group, "copy_and_apply", &moments, |(game, state, action, _)| {
        scratch = *state;
        game.apply(&mut scratch, *action, &mut ()).unwrap();
    });
    bench_each(group, "hash", &moments, |(game, state, ..)| game.hash(state));
    bench_each(group, "view", &moments, |(game, state, ..)| game.view(state, Player::FIRST));
    bench_each(group, "sample", &moments, |(game, .., view)| game.sample(view, 1));
    bench_each(group, "load_cards", &[duel::BUILT_IN_FILES], |files| duel::load_cards(files).unwrap());
    bench_each(group, "generate_deck", &Vec::from_iter(0..50), |&seed| {
        Recipe { seed, ..Recipe::new(Red, Green, Tactic::Balanced) }.generate(&dealing.set).unwrap()
    });
    bench_each(group, "replay", &records, |&(game, ref text)| {
        Session::resume(game.clone(), &text.parse().unwrap()).unwrap()
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_secs(1)).sample_size(30);
    targets = operations, playouts
}
criterion_main!(benches);
