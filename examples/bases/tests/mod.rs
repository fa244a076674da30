mod commands;
mod lifecycle;
mod scoring;

use crate::board::{self, BASE_DECK, DECK, FIELD, HAND, SITES, UNITS_A_BASE};
use crate::factions::{self, load_cards};
use crate::rules::Bases;
use manasolve::framework::{Game, Player, Random, Session, Transition, Zone, conform};
use manasolve::rules::{Action, Match, Placement, Seat, Setup};

type Table = Session<Match<Bases>>;

/// Its breakpoint is 13, and its prizes are 3, 2 and 1.
const MARKET: &str = "Salt Market";
/// It has 3 power and no ability.
const PLAIN: &str = "Trench Digger";

/// The first player's play step. Each player has these units at the first base, which is the market.
fn position(units: &[&[&str]]) -> Setup<Bases> {
    let mut slots = 0..UNITS_A_BASE as u8;
    let mut seat = |units: &[&str]| {
        let cards =
            units.iter().map(|&unit| Placement { slot: slots.next(), ..Placement::new(FIELD, unit, 1) });
        Seat { cards: cards.collect(), ..Seat::default() }.with(DECK, PLAIN, 10)
    };
    Setup {
        seats: units.iter().map(|units| seat(units)).collect(),
        shared: vec![
            Placement::new(SITES, MARKET, 1),
            Placement::new(SITES, "Customs House", units.len() as u8),
            Placement::new(BASE_DECK, "Signal Hill", 1),
        ],
        turn: 1,
        step: Some("play".into()),
        ..Setup::default()
    }
}

fn holding(mut setup: Setup<Bases>, cards: &[&str]) -> Setup<Bases> {
    setup.seats[0].cards.extend(cards.iter().map(|&card| Placement::new(HAND, card, 1)));
    setup
}

fn start(setup: Setup<Bases>) -> Table {
    Session::new(Match::new(&load_cards().unwrap(), setup).unwrap(), 0)
}

fn labels(table: &Table) -> Vec<String> {
    table.legal_actions().into_iter().map(|action| table.game().describe(table.state(), action)).collect()
}

fn choose(table: &mut Table, words: &str) {
    let index = labels(table).iter().position(|label| label.contains(words));
    let index = index.unwrap_or_else(|| panic!("no `{words}` in {:?}", labels(table)));
    table.apply(table.legal_actions()[index]).unwrap();
}

fn end_turn(mut table: Table) -> Table {
    table.apply(Action::Pass).unwrap();
    table
}

fn names(table: &Table, zone: Zone, player: Player) -> Vec<&str> {
    let cards = table.state().table.cards(table.game().layout(), zone.of(player));
    cards.map(|(_, card)| table.game().definition(card).name()).collect()
}

fn transitions(table: &Table, name: &str) -> Vec<Transition> {
    let all = table.events().iter().filter_map(|event| event.transition());
    all.filter(|&(card, _)| table.game().definition(card).name() == name).map(|(_, class)| class).collect()
}

fn fresh_deal(players: usize) -> Match<Bases> {
    let factions = factions::fill_seats(&[], players, &mut Random::new(players as u64));
    factions::deal(&load_cards().unwrap(), &factions).unwrap().game
}

#[test]
fn conforms_with_two_to_four_players() {
    (2..=4).for_each(|players| conform(&fresh_deal(players), 0..3).unwrap());
}

#[test]
fn a_deal_turns_up_one_base_more_than_there_are_players() {
    for players in 2..=4 {
        let table = Session::new(fresh_deal(players), 0);
        assert_eq!(names(&table, SITES, Player::FIRST).len(), players + 1);
        assert_eq!(names(&table, BASE_DECK, Player::FIRST).len(), 8 - (players + 1));
        assert!(Player::ALL[..players].iter().all(|&player| names(&table, HAND, player).len() == 5));
    }
}

#[test]
fn a_turn_allows_one_unit_at_any_base_and_one_action() {
    let mut table = start(holding(position(&[&[], &[]]), &[PLAIN, PLAIN, "Shore Up", "Shore Up"]));
    choose(&mut table, PLAIN);
    assert_eq!(labels(&table), ["at Salt Market", "at Customs House", "at Customs House"]);
    choose(&mut table, "Customs House");
    assert_eq!(labels(&table), ["Play Shore Up", "End the play step"]);
    choose(&mut table, "Shore Up");
    assert_eq!(labels(&table), ["End the play step"]);
    let scene = table.game().scene(table.state());
    let powers = scene.of_type(board::BASE).map(|base| board::power(&scene, board::units_at(&scene, base)));
    assert_eq!(Vec::from_iter(powers), [0, 5, 0]);
}

#[test]
fn among_three_players_a_target_names_its_owner() {
    let mut table = start(holding(position(&[&[], &[PLAIN], &[PLAIN]]), &["Cave-In"]));
    choose(&mut table, "Cave-In");
    assert_eq!(labels(&table), [2, 3].map(|seat| format!("player {seat}'s {PLAIN} (at {MARKET})")));
}
