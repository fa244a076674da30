//! Records that are damaged, or are of something else.

use crate::tricks::*;
use manasolve::framework::*;

fn played() -> Session<Tricks> {
    let (mut session, mut random) = (Session::new(Tricks::new(2), u64::MAX), Random::new(3));
    (0..30).for_each(|_| session.apply(random.pick(session.legal_actions().into_iter()).unwrap()).unwrap());
    session
}

fn open(game: Tricks, text: &str) -> Result<Session<Tricks>, RecordError> {
    Session::resume(game, &text.parse()?)
}

#[test]
fn a_record_opens_however_its_json_is_laid_out() {
    let session = played();
    let value: serde_json::Value = serde_json::from_str(&session.record().to_string()).unwrap();
    let pretty = format!("\u{feff}{value:#}\n\n").replace('\n', "\r\n");
    assert_eq!(open(Tricks::new(2), &pretty).unwrap().state(), session.state());
}

#[test]
fn a_setup_with_fractions_keeps_its_checksum() {
    for hundredths in 1..100 {
        let mut game = Tricks::new(2);
        game.setup.2 = hundredths as f32 / 100.0;
        open(game.clone(), &Session::new(game, 1).record().to_string()).unwrap();
    }
}

#[test]
fn no_change_to_one_byte_goes_unnoticed() {
    let text = played().record().to_string();
    for at in 0..text.len() {
        let changed = [&text[..at], if &text[at..=at] == "1" { "2" } else { "1" }, &text[at + 1..]].concat();
        assert!(
            open(Tricks::new(2), &changed).is_err() && open(Tricks::new(2), &text[..at]).is_err(),
            "{changed}"
        );
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let text = played().record().to_string();
    let refusal = |game, text: &str| open(game, text).unwrap_err();
    let game = || Tricks::new(2);
    assert!(matches!(refusal(game(), "4 Forest"), RecordError::NotARecord(_)));
    assert!(matches!(refusal(game(), &"[".repeat(100_000)), RecordError::NotARecord(_)));
    assert!(matches!(refusal(game(), &text[..200]), RecordError::Damaged(_)));
    assert_eq!(refusal(game(), &text.replace("\"version\":2", "\"version\":3")), RecordError::Version(3));
    let as_version_1 = refusal(game(), &text.replace("\"version\":2", "\"version\":1"));
    assert_eq!(as_version_1.to_string(), "the record is damaged: version 1 has no field `occupants`");
    assert_eq!(refusal(game(), &" ".repeat(Record::BYTES + 1)), RecordError::TooLarge);
    assert_eq!(refusal(Tricks::new(3), &text), RecordError::OtherSetup);
    let mut other_cards = game();
    other_cards.cards = 5;
    assert!(matches!(refusal(other_cards, &text), RecordError::OtherCards { .. }));
    let other_rules = Tricks::at(2, &PLAN, &Position::default());
    assert!(matches!(refusal(other_rules.clone(), &text), RecordError::IllegalAction { .. }));
    assert_eq!(refusal(other_rules, &Session::new(game(), 1).record().to_string()), RecordError::Diverged);
    let duel = text.parse::<Record>().unwrap().setup::<manasolve::rules::Match<manasolve::duel::Duel>>();
    assert_eq!(duel.unwrap_err().to_string(), "the record is of the game `tricks`, not `duel`");
}

/// A second name for the old file shows that it was replaced, and never written to.
#[test]
fn a_save_replaces_its_file_at_once() {
    let (folder, session) = (tempfile::TempDir::new().unwrap(), played());
    let [file, old] = ["game.json", "old.json"].map(|name| folder.path().join(name));
    std::fs::write(&file, "before").unwrap();
    std::fs::hard_link(&file, &old).unwrap();
    manasolve::terminal::save(&file, &session.record()).unwrap();
    assert_eq!(std::fs::read_to_string(old).unwrap(), "before");
    assert_eq!(manasolve::terminal::resume(&file, |_| Ok(Tricks::new(2))).unwrap().state(), session.state());
}

#[test]
fn a_save_says_who_has_each_seat() {
    let mut session = played();
    assert_eq!(open(Tricks::new(2), &session.record().to_string()).unwrap().occupants(), []);
    let occupants = vec![Occupant::Ai("an AI of a later release".into()), Occupant::Person];
    session.set_occupants(occupants.clone()).unwrap();
    assert!(session.set_occupants(vec![Occupant::Person]).is_err());
    assert_eq!(open(Tricks::new(2), &session.record().to_string()).unwrap().occupants(), occupants);
}
