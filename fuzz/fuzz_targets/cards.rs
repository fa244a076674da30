//! Any card file, plain or gzipped, is read or refused, and each card that is read can be found by its name.

#![no_main]

use manasolve::cards::Catalog;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(catalog) = Catalog::read(file) else { return };
    for card in catalog.cards().map(Result::unwrap) {
        assert!(catalog.contains(card.name()) || !card.name().contains(|c: char| c.is_ascii_alphabetic()));
        drop((catalog.spell(card.name()).map(|face| (face.cost(), face.tags())), catalog.card("misspelled")));
        drop(catalog.permanent(card.name()).and_then(|face| face.mana()));
    }
});
