//! The duel: copying, listing, applying, and random playouts.
//!
//! Any arguments are a yardstick's command, which prints JSON with `decisions_per_second`. Its runs alternate
//! with ours.

#[expect(dead_code, reason = "only the timer is used here")]
mod support;

use manasolve::ManaType::{Green, Red};
use manasolve::ai::{Agent, Simulation};
use manasolve::duel::{self, Dealing, Recipe, Tactic};
use manasolve::framework::{Game, Player, Random, Session};
use std::hint::black_box;
use support::time;

const GAMES: u64 = 1 << 18;

fn main() {
    let dealing = Dealing::new(duel::built_in_cards());
    operations(&dealing);
    let yardstick: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let rate = |threads| {
        let simulation = Simulation { threads, seed: 2027, ..Simulation::new(vec![Agent::Random; 2], GAMES) };
        let report = simulation.run(|_, random| dealing.deal(random), |_| {}).unwrap();
        assert_eq!(report.players[0].wins + report.players[1].wins + report.draws, GAMES);
        report.decisions as f64 / report.seconds
    };
    let runs = [(); 3].map(|()| [rate(1), rate(2), run(&yardstick)]);
    let [one, two, theirs] = [0, 1, 2].map(|which| runs.iter().map(|run| run[which]).fold(0.0, f64::max));
    println!("random playouts: {:.2} million decisions a second", one / 1e6);
    println!("two threads: {:.2} times one (target 1.8)", two / one);
    if theirs > 0.0 {
        println!(
            "the yardstick: {:.2} million; ours is {:.2} times that (target 1)",
            theirs / 1e6,
            one / theirs
        );
    }
}

fn run(command: &[String]) -> f64 {
    let Some((program, arguments)) = command.split_first() else { return 0.0 };
    let output = std::process::Command::new(program).args(arguments).output().unwrap();
    serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["decisions_per_second"]
        .as_f64()
        .unwrap()
}

/// Each is timed on every state of some random games, few enough that the states stay in the cache.
fn operations(dealing: &Dealing) {
    let mut random = Random::new(2027);
    let games: Vec<_> = (0..4).map(|_| dealing.deal(&mut random).unwrap().game).collect();
    let (mut moments, mut records) = (Vec::new(), Vec::new());
    for game in &games {
        let mut session = Session::new(game.clone(), random.bits());
        while let Some(action) = random.pick(session.legal_actions().into_iter()) {
            moments.push((game, *session.state(), action, session.view(Player::FIRST)));
            session.apply(action).unwrap();
        }
        records.push((game, session.record().to_string()));
    }
    let (mut actions, mut scratch) = (Vec::new(), moments[0].1);
    let copying = time(&moments, 200, |(_, state, ..)| *black_box(&mut scratch) = *state);
    println!("a state: {} bytes, copied in {copying:.1} ns (target 50)", size_of_val(&scratch));
    let listing = time(&moments, 200, |(game, state, ..)| game.legal_actions(state, &mut actions));
    let applying = time(&moments, 200, |(game, state, action, _)| {
        scratch = *state;
        game.apply(&mut scratch, *action, &mut ()).unwrap();
    });
    println!("legal actions: {listing:.0} ns; a copy and a checked apply: {applying:.0} ns");
    let hashing = time(&moments, 50, |(game, state, ..)| game.hash(state));
    let viewing = time(&moments, 50, |(game, state, ..)| game.view(state, Player::FIRST));
    let sampling = time(&moments, 50, |(game, .., view)| game.sample(view, 1));
    println!("a hash: {hashing:.0} ns; a view: {viewing:.0} ns; a sample: {sampling:.0} ns");
    let loading = time(&[()], 10, |()| duel::load_cards(duel::BUILT_IN_FILES).unwrap());
    let generating = time(&Vec::from_iter(0..50), 5, |&seed| {
        Recipe { seed, ..Recipe::new(Red, Green, Tactic::Balanced) }.generate(&dealing.set).unwrap()
    });
    let replaying = time(&records, 20, |&(game, ref text)| {
        Session::resume(game.clone(), &text.parse().unwrap()).unwrap()
    });
    println!(
        "loading the cards: {:.1} ms; a deck: {:.0} µs; a replay: {:.0} µs",
        loading / 1e6,
        generating / 1e3,
        replaying / 1e3
    );
}
