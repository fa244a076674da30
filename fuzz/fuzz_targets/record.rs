//! A damaged record or deck is refused, and one that is accepted opens and is written back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use manasolve::ai::{Agent, Simulation};
use manasolve::duel::{self, Dealing, Deck, Duel};
use manasolve::framework::{Record, Session, fingerprint};
use manasolve::rules::Match;
use serde_json::{Value, json};
use std::sync::LazyLock;

/// A record of each format version.
static SOUND: LazyLock<[String; 2]> = LazyLock::new(|| {
    let (dealing, simulation) =
        (Dealing::new(duel::built_in_cards()), Simulation::new(vec![Agent::Random; 2], 1));
    let played = simulation.replay(0, |_, random| dealing.deal(random)).unwrap();
    [include_str!("../../tests/fixtures/save-1.json").into(), played.record().to_string()]
});

/// The record with a checksum that fits, so that the damage reaches the setup and the replay.
fn signed(text: &str) -> Option<String> {
    let mut record: Value = serde_json::from_str(text).ok()?;
    let fields = ["game", "cards", "setup", "seed", "occupants", "actions", "payments", "state", "table"];
    let content = Value::from_iter(fields.iter().filter_map(|field| record.get(field).cloned()));
    *record.get_mut("checksum")? = json!(format!("{:016x}", fingerprint(content.to_string())));
    Some(record.to_string())
}

fn open(text: &str) -> Option<Session<Match<Duel>>> {
    let record: Record = text.parse().ok()?;
    let game = Match::new(duel::built_in_cards(), record.setup::<Match<Duel>>().ok()?).ok()?;
    Session::resume(game, &record).ok()
}

fn all_open() -> bool {
    SOUND.iter().all(|sound| signed(sound).and_then(|text| open(&text)).is_some())
}

fuzz_target!(init: assert!(all_open()), |input: (bool, u16, u8, &str)| {
    let (is_new, at, cut, patch) = input;
    let sound = &SOUND[usize::from(is_new)];
    let at = usize::from(at) % sound.len();
    let patched = [&sound[..at], patch, &sound[sound.len().min(at + usize::from(cut))..]].concat();
    let signed = signed(&patched);
    // The checksum above is taken of a tree, and the reader's of text: they have to agree.
    let refusal = signed.as_ref().and_then(|text| text.parse::<Record>().err());
    assert!(refusal.is_none_or(|refusal| !refusal.to_string().ends_with("do not match its checksum")));
    for session in [Some(patch.into()), signed, Some(patched)].iter().flatten().filter_map(|text| open(text)) {
        assert_eq!(open(&session.record().to_string()).unwrap().state(), session.state());
    }
    if let Ok(deck) = Deck::parse(patch, duel::built_in_cards()) {
        assert_eq!(Deck::parse(&deck.to_string(), duel::built_in_cards()), Ok(deck));
    }
});
