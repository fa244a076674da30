//! Any text is read or pointed at, and what is read prints and reads back.

#![no_main]

use manasolve::{Cost, Notation};

const NOTATIONS: [Notation; 3] = [Notation::Braces, Notation::Spaced, Notation::Compact];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for notation in NOTATIONS.map(Some).into_iter().chain([None]) {
        match Cost::parse_split(text, notation) {
            Err(error) => assert!(text.get(error.span()).is_some()),
            Ok(halves) => {
                for (cost, notation) in
                    halves.iter().flat_map(|cost| NOTATIONS.map(|notation| (cost, notation)))
                {
                    assert_eq!(cost.display(notation).to_string().parse().as_ref(), Ok(cost));
                    assert_eq!(cost.normalized().mana_value(), cost.mana_value());
                }
            }
        }
    }
});
