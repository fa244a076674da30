use manasolve::ai::{Agent, Simulation};
use manasolve::duel::{self, Dealing};
use manasolve::framework::*;
#[inline(never)]
fn hot(game: &manasolve::rules::Match<duel::Duel>, stats: &mut [u64; 4]) {
    let (mut random, mut actions) = (Random::new(1), Vec::new());
    for _ in 0..2048 {
        let mut state = game.start(random.bits(), &mut ());
        while game
            .advance(
                &mut state,
                &mut actions,
                |_, a| {
                    stats[0] += 1;
                    stats[1] += u64::from(a.len() > 1);
                    stats[3] += a.len() as u64;
                    random.below(a.len())
                },
                &mut (),
            )
            .is_ok()
        {}
        stats[2] += u64::from(state.table.turn());
    }
}
fn main() {
    let dealing = Dealing::new(duel::built_in_cards());
    if std::env::args().nth(1).is_some_and(|a| a == "hot") {
        let mut stats = [0; 4];
        for deal in 0..8 {
            hot(&dealing.deal(&mut Random::new(deal)).unwrap().game, &mut stats);
        }
        println!("actions, decisions, turns, offered {stats:?}");
        return;
    }
    let simulation = Simulation { threads: 1, ..Simulation::new(vec![Agent::Random; 2], 131072) };
    println!(
        "{}",
        simulation.run(|_, random| dealing.deal(random), |_| {}).unwrap().to_string().lines().next().unwrap()
    );
}
