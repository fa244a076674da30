//! Players and simulation for any [`Game`](crate::framework::Game).
//!
//! A player is given a [`View`](crate::framework::View) and random numbers of its own. So it cannot see a hidden
//! card, and it never draws on the game's random numbers.

mod agent;
mod greedy;
mod mcts;
mod report;
mod simulation;

pub use agent::{Agent, Budget, UnknownAgent};
pub use report::{Report, Standing};
pub use simulation::{Deal, Simulation};
