//! The solver against the exhaustive reference of the property tests.

#![no_main]

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../../tests/solver/reference/mod.rs"]
mod reference;

use reference::case::{Dice, Level};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut dice = Dice(bytes);
    let level = dice.pick(&Level::ALL);
    dice.pick(&reference::laws::ALL)(&mut dice, level);
});
