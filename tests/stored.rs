//! What was stored with a release opens, whole, in every later one. The fixtures never change: a new format
//! gets new ones beside them.

use manasolve::duel::{self, BASE, DECK, DISCARD, Deck, Duel, HAND, LANES, VOCABULARY, WORKS};
use manasolve::framework::{Game, Occupant, Player, Record, Session};
use manasolve::rules::{CardSet, Match, Mod, Rarity};

fn marsh() -> CardSet {
    duel::load_cards(&[("cards-1.ron", include_str!("fixtures/cards-1.ron"))]).unwrap()
}

fn open(text: &str, set: &CardSet) -> Session<Match<Duel>> {
    let record: Record = text.parse().unwrap();
    let game = Match::new(set, record.setup::<Match<Duel>>().unwrap()).unwrap();
    assert_eq!(record.to_string(), text.trim_end());
    Session::resume(game, &record).unwrap()
}

/// A player's base, units and structures with the health that they have left, and the sizes of their piles.
fn side(session: &Session<Match<Duel>>, player: Player) -> (String, [usize; 3]) {
    let scene = session.game().scene(session.state());
    let cards = [BASE, LANES, WORKS]
        .into_iter()
        .flat_map(|zone| scene.table().cards(scene.layout(), zone.of(player)));
    let cards = cards.map(|(spot, card)| {
        format!("{} {}", scene.definition(card).name(), scene.health_left(spot.slot().unwrap()))
    });
    let piles = [DECK, HAND, DISCARD].map(|zone| scene.table().pile(zone.of(player)).len());
    (cards.collect::<Vec<_>>().join(", "), piles)
}

#[test]
fn a_card_set_of_version_1() {
    let set = marsh();
    let abilities: Vec<_> =
        set.cards().map(|card| format!("{} {}", card.name(), card.text().len())).collect();
    assert_eq!(
        abilities.join(", "),
        "Reed Fort 0, Frog 0, Fen 1, Sluice 1, Heron Queen 3, Eel Catcher 2, Marsh Warden 3, Bog Hulk 4, Wisp 5, \
         Toll Weir 6, Undertow 1, Dredge the Mere 1, Spring Flood 1, Snapper 1, Idle Threat 1"
    );
    let queen = set.card("Heron Queen").unwrap();
    assert_eq!(
        VOCABULARY.describe(queen),
        "Heron Queen {2}{G}{U} | unit leader | health 3, attack 3 | Flying. Restore 1. Mana: UG."
    );
    assert_eq!(queen.rarity(), Rarity::Elite);
    assert_eq!(set.card("Sluice").unwrap().mana(), Some(&"C; {1}: any".parse().unwrap()));
    assert_eq!(
        set.mods().iter().map(Mod::name).collect::<Vec<_>>(),
        ["Pond Life", "Stilts", "Idle Hands", "Mist"]
    );
    assert_eq!(set.mods()[0].text(), ["Start with Frog in play.", "Each beast card has +1 health."]);
    assert!(set.find_mod("Mist").unwrap().is_environment());
}

#[test]
fn a_deck_of_version_1() {
    let spells = "Wisp, Snapper, Marsh Warden, Bog Hulk, Toll Weir, Idle Threat, Undertow, Dredge the Mere, Spring Flood";
    let expected = Deck {
        cards: spells.split(", ").map(|name| (name.into(), 4)).chain([("Fen".into(), 21)]).collect(),
        leader: Some("Heron Queen".into()),
        mercenary: Some("Eel Catcher".into()),
        base: None,
        mods: ["Pond Life", "Stilts", "Idle Hands"].map(String::from).into(),
        difficulty: 2,
    };
    assert_eq!(Deck::parse(include_str!("fixtures/deck-1.deck"), &marsh()), Ok(expected));
}

/// A whole game of that deck against itself.
#[test]
fn a_record_of_version_1() {
    let session = open(include_str!("fixtures/record-1.json"), &marsh());
    assert_eq!(session.actions().len(), 145);
    assert_eq!(session.state().table.outcome().unwrap().to_string(), "player 1 won");
    let winner = "Reed Fort 32, Marsh Warden 4, Wisp 1, Marsh Warden 1, Marsh Warden 3, Eel Catcher 1, Frog 1, Wisp 1, \
                  Toll Weir 3, Toll Weir 7";
    assert_eq!(side(&session, Player::FIRST), (winner.into(), [41, 1, 2]));
    assert_eq!(side(&session, Player::SECOND), ("Toll Weir 4".into(), [38, 3, 11]));
}

#[test]
fn a_record_opens_with_its_keys_in_another_order() {
    let text = include_str!("fixtures/record-1.json");
    let other = text.replace(r#"{"card":"Wisp","count":4,"#, r#"{ "count": 4, "card": "\u0057isp", "#);
    assert_ne!(other, text);
    assert_eq!(other.parse::<Record>().unwrap(), text.parse().unwrap());
}

/// It uses every card and mod of the first release, and stops in the middle of a choice. So none of those may
/// change, and neither may the rules: a new version of a card gets a new name.
#[test]
fn a_save_of_version_1() {
    let mut session = open(include_str!("fixtures/save-1.json"), duel::built_in_cards());
    assert_eq!((session.actions().len(), session.state().table.turn()), (152, 43));
    let mover = "Stronghold 22, Tusked Wanderer 6, Canopy Weaver 4, Squall Serpent 6, Living Hedge 6, Pitch Cauldron 6";
    assert_eq!(side(&session, Player::FIRST), (mover.into(), [95, 2, 14]));
    assert_eq!(side(&session, Player::SECOND), ("Stronghold 2".into(), [0, 2, 14]));

    assert_eq!(session.game().chooser(session.state()), Some(Player::FIRST));
    let free_lanes = session.legal_actions();
    assert_eq!(free_lanes.len(), 4);
    session.apply(free_lanes[0]).unwrap();
    assert!(side(&session, Player::FIRST).0.contains("Seed Bearer"));
}

/// The same two games, with their payments. This pins the format, the digest, and what version 1 chose.
#[test]
fn version_1_is_written_again_as_version_2() {
    let record = [include_str!("fixtures/record-1.json"), include_str!("fixtures/record-2.json")];
    let save = [include_str!("fixtures/save-1.json"), include_str!("fixtures/save-2.json")];
    let seated = vec![Occupant::Person, Occupant::Ai("mcts:1000".into())];
    for ([old, new], set, occupants) in [(record, &marsh(), vec![]), (save, duel::built_in_cards(), seated)] {
        let mut converted = open(old, set);
        let stored = open(new, set);
        assert_eq!(converted.state(), stored.state());
        assert_eq!(converted.occupants(), []);
        assert_eq!(stored.occupants(), occupants);
        if !occupants.is_empty() {
            converted.set_occupants(occupants).unwrap();
        }
        assert_eq!(converted.record().to_string(), new.trim_end());
        assert_eq!(stored.record().to_string(), new.trim_end());
    }
}

/// Each line is one payment that release 0.1.0 made, with what that release had left after it.
#[test]
fn hard_payments_of_version_1() {
    let set = duel::load_cards(&[("payments-1.ron", include_str!("fixtures/payments-1.ron"))]).unwrap();
    for (line, number) in include_str!("fixtures/payments-1.jsonl").lines().zip(1..) {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let old = open(case["record"].as_str().unwrap(), &set);
        for session in [open(&old.record().to_string(), &set), old] {
            let scene = session.game().scene(session.state());
            let makes_mana = |&slot: &_| scene.definition(scene.table().card(slot).unwrap()).mana().is_some();
            let untapped = (scene.owned(Player::FIRST) - scene.tapped()).filter(makes_mana);
            let left = serde_json::json!({
                "untapped": untapped.collect::<Vec<manasolve::framework::Slot>>(),
                "pool": scene.pool(Player::FIRST).to_string(),
                "life": scene.health_left(scene.life_card(Player::FIRST).unwrap()),
            });
            assert_eq!(left, case["left"], "line {number}: {}", case["about"]);
        }
    }
}
