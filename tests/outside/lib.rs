//! The solver's clients, compiled as part of another crate. This builds only while they use nothing of costs and of
//! the solver that is not public.

#![allow(unused, unreachable_pub, unfulfilled_lint_expectations, clippy::all)]

extern crate alloc;

use manasolve::*;

#[path = "../../src/abridge.rs"]
mod abridge;
#[path = "../../src/ai/mod.rs"]
mod ai;
#[path = "../../src/cards/mod.rs"]
mod cards;
#[path = "../../src/duel/mod.rs"]
mod duel;
#[path = "../../src/framework/mod.rs"]
mod framework;
#[path = "../../src/interval.rs"]
mod interval;
#[path = "../../src/odds/mod.rs"]
mod odds;
#[path = "../../src/protocol/mod.rs"]
mod protocol;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/threads.rs"]
mod threads;
