//! A record holds its payments, and a digest of the whole state.

use crate::paying::source;
use crate::stage::*;
use manasolve::duel;
use manasolve::framework::{Game, RecordError, Session, Slots, fingerprint};
use serde_json::{Value, json};
use std::collections::HashSet;

/// The record of a session, changed and with a checksum that fits.
fn open_changed(stage: &Stage, change: impl FnOnce(&mut Value)) -> Result<Stage, RecordError> {
    let mut record: Value = serde_json::from_str(&stage.session.record().to_string()).unwrap();
    change(&mut record);
    let fields = ["game", "cards", "setup", "seed", "occupants", "actions", "payments", "state", "table"];
    let content = Value::from_iter(fields.iter().filter_map(|field| record.get(field).cloned()));
    record["checksum"] = json!(format!("{:016x}", fingerprint(content.to_string())));
    Session::resume(stage.session.game().clone(), &record.to_string().parse()?).map(Stage::of)
}

fn paid_with(start: &Stage, action: &str, names: &[&str]) -> Stage {
    let mut stage = Stage::of(start.session.clone());
    let sources: Slots = names.iter().map(|name| stage.slot(ME, name)).collect();
    stage.session.apply(stage.find(action).unwrap().paid_with(sources).unwrap()).unwrap();
    stage
}

/// No solver pays life, or uses up a card and wastes its mana, where two plain sources would do.
#[test]
fn a_payment_that_the_solver_would_not_choose_replays_and_can_be_undone() {
    let cards = spell("Hymn", "1 B/P", "") + &source("Cell", "consume: RRR");
    let start = stage(&cards, "hand: Hymn; field: W, B, Cell", "");
    let play = start.find("Play Hymn").unwrap();
    let wasteful = paid_with(&start, "Play Hymn", &["Cell"]);
    let mut replayed = open_changed(&wasteful, |record| record["actions"] = json!([play])).unwrap();
    assert_eq!(replayed.session.actions(), [play]);
    assert_eq!(replayed.tapped(), [""; 0]);
    assert_eq!((replayed.life(ME), replayed.scene().pool(ME).to_string()), (18, "RR".into()));

    assert_eq!(replayed.session.undo(ME), Some(play));
    assert_eq!(replayed.act("Play Hymn").tapped(), ["W", "B"]);
    assert_eq!(open_changed(&replayed, |_| {}).unwrap().life(ME), 20);
}

/// Each is legal, and the solver would leave only one of them.
#[test]
fn the_stored_mana_floats_and_pays_for_the_next_card() {
    let cards = spell("One", "1", "") + &source("Twin", "WU") + &spell("Blend", "W/U", "");
    let start = stage(&cards, "hand: One, Blend; field: Twin", "");
    let slot = start.slot(ME, "Twin");
    let mut by_the_solver = Stage::of(start.session.clone());
    by_the_solver.act("Play One");
    for mut played in [by_the_solver, paid_with(&start, "Play One", &["Twin"])] {
        played.act("Play Blend");
        let open = |floats: &str, then_spent: &str| {
            let sources = json!([{ "slot": slot, "ability": 0, "adds": "WU", "unspent": floats }]);
            let payments =
                json!([[1, { "sources": sources, "pool": floats }], [2, { "from_pool": then_spent }]]);
            open_changed(&played, |record| record["payments"] = payments).is_ok()
        };
        assert_eq!(
            [open("W", "W"), open("U", "U"), open("W", "U"), open("U", "W")],
            [true, true, false, false]
        );
    }
}

#[test]
fn a_payment_that_is_not_legal_is_refused_with_its_cause() {
    let cards = spell("Two", "1W", "") + &source("Signet", "{1}: WU") + &source("Den", "CC only action");
    let mut played = stage(&cards, "hand: Two; field: W, U, Signet, Den", "field: B");
    let tap = |name, adds: &str| json!({ "slot": played.slot(ME, name), "ability": 0, "adds": adds });
    let [white, blue, signet, den] =
        [("W", "W"), ("U", "U"), ("Signet", "WU"), ("Den", "CC")].map(|(name, adds)| tap(name, adds));
    let with = |source: &Value, field: &str, value: Value| {
        let mut changed = source.clone();
        changed[field] = value;
        changed
    };
    let theirs = with(&white, "slot", json!(played.slot(YOU, "B")));
    played.act("Play Two");
    let cases = [
        (json!({ "sources": [white, white] }), "holds no source"),
        (json!({ "sources": [white, theirs] }), "holds no source"),
        (json!({ "sources": [white, with(&blue, "slot", json!(200))] }), "numbered below 64"),
        (json!({ "sources": [white, with(&blue, "ability", json!(1))] }), "no such ability"),
        (json!({ "sources": [white, with(&blue, "adds", json!("G"))] }), "does not make that mana"),
        (json!({ "sources": [white, with(&blue, "unspent", json!("G"))] }), "does not make that mana"),
        (json!({ "sources": [white, with(&blue, "adds", json!("?"))] }), "not a type of mana"),
        (json!({ "sources": [white], "from_pool": "G" }), "the pool does not hold `G`"),
        (json!({ "sources": [white, blue], "pool": "U" }), "floating, not `U`"),
        (json!({ "sources": [white, with(&den, "unspent", json!("C"))], "pool": "C" }), "floating, not `C`"),
        (json!({ "sources": [white, den] }), "more mana than the cost"),
        (json!({ "sources": [white, blue], "life": 3 }), "life"),
        (json!({ "sources": [signet, blue] }), "activation 0"),
        (json!({ "sources": [with(&white, "unspent", json!("W")), den], "pool": "W" }), ""),
        (json!({ "sources": [white] }), ""),
    ];
    for (payment, expected) in cases {
        match open_changed(&played, |record| record["payments"] = json!([[1, payment]])).err() {
            Some(RecordError::IllegalPayment { number: 1, cause }) => {
                assert!(cause.contains(expected), "{cause}")
            }
            other => panic!("{payment}: {other:?}"),
        }
    }
    let refusal =
        |payments| open_changed(&played, |record| record["payments"] = payments).err().unwrap().to_string();
    assert!(refusal(json!([])).ends_with("it has no payment"));
    assert!(refusal(json!([[1, {}], [1, {}]])).contains("not numbered as"));
    assert!(refusal(json!([[2, {}]])).contains("not numbered as"));
}

#[test]
fn a_players_own_payment_must_use_the_sources_that_they_named() {
    let start = stage(&spell("One", "1", ""), "hand: One; field: W, U", "");
    let named = paid_with(&start, "Play One", &["U"]).session.actions()[0];
    let refusal =
        open_changed(&paid_with(&start, "Play One", &["W"]), |record| record["actions"] = json!([named]));
    assert!(refusal.err().unwrap().to_string().ends_with("not the ones that the player named"));
}

#[test]
fn a_replay_that_taps_another_source_has_diverged() {
    let start = stage(&spell("One", "1", ""), "hand: One; field: W, U", "");
    let other: Value = paid_with(&start, "Play One", &["U"]).session.record().to_string().parse().unwrap();
    let opened = open_changed(&paid_with(&start, "Play One", &["W"]), |record| {
        record["actions"] = other["actions"].clone();
        record["payments"] = other["payments"].clone();
    });
    assert_eq!(opened.err(), Some(RecordError::Diverged));
}

/// Each option changes one part of the state, and moves no card.
#[test]
fn the_digest_tells_apart_all_that_the_engine_keeps() {
    let options = [
        r#"Heal("friendly unit", 1)"#,
        r#"Damage("friendly unit", 1)"#,
        r#"Tap("friendly unit")"#,
        r#"Give("friendly unit", {"attack": 1}, ThisTurn)"#,
        r#"Give("friendly unit", {"attack": 1}, Always)"#,
        r#"Give("friendly unit", {"health": 1}, Always)"#,
        r#"AddMana("W")"#,
        r#"AddMana("U")"#,
        r#"OneOf([[Draw(1)], [Draw(2)]])"#,
        r#"Choose("unit"), Destroy(Target)"#,
    ];
    let cards = doing("Pick", &format!("OneOf([[{}]])", options.join("], [")));
    let mut asked = stage(&cards, "hand: Pick; lane: Ox", "lane: Ox");
    asked.act("Play Pick");
    let game = asked.session.game();
    let mut states = Vec::new();
    for action in asked.session.legal_actions() {
        let mut state = *asked.session.state();
        game.apply(&mut state, action, &mut ()).unwrap();
        states.push(state);
    }
    let mut tired = states[0];
    tired.data.own.fatigue[0] = 1;
    let digests: HashSet<_> = states.iter().chain([&tired]).map(|state| game.digest(state)).collect();
    assert_eq!(digests.len(), options.len() + 1);
}

/// More cards move every instruction of the set to another address.
#[test]
fn a_save_in_a_choice_opens_with_a_set_that_has_more_cards() {
    let pick = doing("Pick", "OneOf([[Draw(1)], [Draw(2)]]), Shuffle");
    let mut saved = stage(&pick, "hand: Pick", "");
    let larger = stage(&(doing("Other", "Draw(3)") + &pick), "hand: Pick", "");
    let resumed = Session::resume(larger.session.game().clone(), &saved.act("Play Pick").session.record());
    assert_eq!(resumed.unwrap().legal_actions().len(), 2);
}

/// Each of these 30 fees is paid by other mana, so their unions are more than any machine could hold.
#[test]
fn a_version_1_record_cannot_hang_the_reader() {
    let fees = ["{W}", "{U}", "{B}", "{R}", "{G}", "{C}"];
    let mut cards = spell("Ask", "S", "");
    let mut field = Vec::new();
    for tag in 0..5 {
        let abilities = fees.map(|fee| format!("{fee}: GG")).join("; ");
        cards += &source(&format!("Mill{tag}"), &format!("[t{tag}] {abilities}"));
        cards += &source(&format!("Feed{tag}"), &format!("W|U|B|R|G|C only ability:t{tag}"));
        field.extend([format!("Mill{tag}"), format!("Feed{tag}")]);
    }
    let start = stage(&cards, &format!("hand: Ask; field: {}", field.join(", ")), "");
    let ask = start.session.state().table.pile(duel::HAND.of(ME)).next().unwrap();
    let opened = open_changed(&start, |record| {
        let fields = record.as_object_mut().unwrap();
        fields.retain(|name, _| !["occupants", "payments", "state"].contains(&name.as_str()));
        record["version"] = json!(1);
        record["table"] = json!("");
        record["actions"] = json!([{ "play": { "card": ask, "x": 0 } }]);
    });
    let message = opened.err().unwrap().to_string();
    assert!(message.starts_with("action 1 ") && message.ends_with("takes too long"), "{message}");
}
