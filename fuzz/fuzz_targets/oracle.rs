//! Any rules text gives a source that prints and reads back, or an error.

#![no_main]

use manasolve::ManaTypes;
use manasolve::cards::{Catalog, Facts};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let card = serde_json::json!({"name": "Moth, Herald", "type_line": "Land Creature", "oracle_text": text});
    let mana = match Catalog::read(card.to_string().as_bytes()) {
        Ok(catalog) => catalog.permanent("Moth, Herald").unwrap().mana().unwrap(),
        Err(error) => return assert_eq!(error.code(), "limit"),
    };
    for (amount, holds) in [(0, false), (3, true), (u32::MAX, true)] {
        let colors = Some(ManaTypes::from_bits_truncate(amount as u8));
        let facts =
            Facts { amount: Some(amount), condition: Some(holds), colors, chosen_type: Some("Elf".into()) };
        if let Some(source) = mana.source(&facts).ok().filter(|source| source.count() < 1000) {
            assert!(mana.unread().is_empty());
            assert_eq!(source.to_string().parse(), Ok(source));
        }
    }
});
