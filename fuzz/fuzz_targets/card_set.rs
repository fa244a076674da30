//! Any text is refused with mistakes that point into it, or loads as cards that can be played.

#![no_main]

#[path = "../../tests/rules/random_cards.rs"]
mod random_cards;

use libfuzzer_sys::fuzz_target;
use manasolve::duel;
use manasolve::framework::{Game, Random};

fuzz_target!(|input: (Option<(u64, u16, u8)>, &str)| {
    // Bytes alone seldom make a card, so most inputs are a patch to a sound file.
    let text = input.0.map_or(input.1.into(), |(seed, at, cut)| {
        let mut file = random_cards::random_file(seed, &[]);
        let at = usize::from(at) % file.len();
        file.replace_range(at..file.len().min(at + usize::from(cut)), input.1);
        file
    });
    let set = match duel::load_cards(&[("fuzz.ron", &text)]) {
        Ok(set) => set,
        Err(mistakes) => {
            let is_placed = |mistake: &manasolve::rules::Mistake| {
                mistake.file != "fuzz.ron" || text.get(mistake.span.clone()).is_some()
            };
            return assert!(!mistakes.0.is_empty() && mistakes.0.iter().all(is_placed));
        }
    };
    let Some(game) = random_cards::match_of(&set) else { return };
    let (mut state, mut random, mut actions) = (game.start(1, &mut ()), Random::new(1), Vec::new());
    while game.advance(&mut state, &mut actions, |_, actions| random.below(actions.len()), &mut ()).is_ok() {}
    assert!(game.outcome(&state).is_some());
});
