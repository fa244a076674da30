use manasolve::ai::{Agent, Simulation};
use manasolve::duel::{self, Dealing};
fn main() {
    let dealing = Dealing::new(duel::built_in_cards());
    let simulation = Simulation { threads: 1, ..Simulation::new(vec![Agent::Random; 2], 131072) };
    println!("{}", simulation.run(|_, random| dealing.deal(random), |_| {}).unwrap());
}
