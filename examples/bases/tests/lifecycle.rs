use super::*;
use crate::factions::Faction;
use clap::ValueEnum;
use manasolve::ai::{Agent, Simulation};
use manasolve::framework::{Event, Note, Transitions};
use std::collections::HashMap;

const SELF_DESTROYER: &str = "Keg Carrier";

#[test]
fn a_redirected_unit_makes_two_transitions() {
    let mut table = start(holding(position(&[&[], &["Hedge Nurse", "Prop Kicker"]]), &["Loose Footing"]));
    choose(&mut table, "Loose Footing");
    assert_eq!(transitions(&table, "Prop Kicker"), [Transition::Destroy, Transition::Recover]);
    assert_eq!(names(&table, HAND, Player::SECOND), ["Prop Kicker"]);
}

#[test]
fn a_secured_unit_stays_after_scoring_with_its_boosts_and_never_moves() {
    let mut setup = position(&[&["Old Scarecrow"], &[PLAIN; 3]]);
    setup.seats[0].cards[0].boosts = vec![("power".into(), 2)];
    let table = end_turn(start(setup));
    assert_eq!(names(&table, FIELD, Player::FIRST), ["Old Scarecrow"]);
    assert_eq!(transitions(&table, "Old Scarecrow"), [Transition::Secure]);
    assert_eq!(table.game().gauge(table.state(), 0, Player::FIRST), 5);
}

#[test]
fn a_card_that_destroys_only_itself_is_not_destroy() {
    let table = end_turn(start(position(&[&[], &[SELF_DESTROYER]])));
    assert_eq!(transitions(&table, SELF_DESTROYER), [Transition::Destroy]);
    assert_eq!(load_cards().unwrap().card(SELF_DESTROYER).unwrap().lifecycle(), Transitions::default());
}

#[test]
fn each_faction_leans_on_its_effect() {
    let set = load_cards().unwrap();
    let commonest = Faction::value_variants().iter().map(|faction| {
        let cards = |&class: &_| faction.cards(&set).filter(|card| card.lifecycle().contains(class)).count();
        Transition::ALL.into_iter().max_by_key(cards).unwrap()
    });
    let leanings = [Transition::Draw, Transition::Return, Transition::Recover, Transition::Destroy];
    assert_eq!(Vec::from_iter(commonest), leanings);
}

#[test]
fn the_classification_from_data_is_what_simulation_observes() {
    let (set, simulation) = (load_cards().unwrap(), Simulation::new(vec![Agent::Random; 4], 100));
    let mut observed = HashMap::<String, Transitions>::new();
    for number in simulation.games.clone() {
        let table =
            simulation.replay(number, |_, _| factions::deal(&set, Faction::value_variants())).unwrap();
        for &event in table.events() {
            let (cause, class) = match event {
                Event::Moved { card, cause, transition: Some(Transition::Destroy), .. }
                    if cause == Some(card) =>
                {
                    continue;
                }
                Event::Moved { cause: Some(cause), transition: Some(class), .. } => (cause, class),
                Event::Secured { cause: Some(cause), .. } => (cause, Transition::Secure),
                Event::Note(Note { what: "extra_play", by: Some(cause), .. }) => (cause, Transition::Play),
                _ => continue,
            };
            observed.entry(table.game().definition(cause).name().into()).or_default().extend([class]);
        }
    }
    assert_eq!(
        Transitions::from_iter(observed.values().flat_map(|seen| seen.iter())),
        Transitions::from_iter(Transition::ALL)
    );
    for card in set.cards() {
        assert_eq!(observed.remove(card.name()).unwrap_or_default(), card.lifecycle(), "{}", card.name());
    }
}
