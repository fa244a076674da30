//! Any decklist is read or refused, and one that is read can be rated. What follows a zero byte is the text of
//! a land and of a rock.

#![no_main]

use manasolve::cards::{Catalog, Decklist};
use manasolve::odds::{self, Options};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (list, text) = input.split_once('\0').unwrap_or((input, "{T}: Add {G}."));
    let card = |name, types, cost, text| json!({"name": name, "type_line": types, "mana_cost": cost, "oracle_text": text});
    let cards = json!([
        card("F", "Basic Land — Forest", "", ""),
        card("I", "Basic Snow Land — Island", "", ""),
        card("L", "Land", "", text),
        card("R", "Artifact", "{1}", text),
        card("E", "Legendary Creature", "{2}{G}{U/P}{S}", ""),
    ]);
    let Ok(catalog) = Catalog::read(cards.to_string().as_bytes()) else { return };
    let Ok(deck) = Decklist::read(list, &catalog) else { return };
    match odds::rate(&deck, &Options { hands: 4, threads: 1, ..Options::default() }, |_, _| {}) {
        Ok(odds) => assert!(odds.deck_size == deck.size() && (0.0..=1.0).contains(&odds.on_curve)),
        Err(error) => assert_eq!(error.code(), "limit"),
    }
});
