//! Rates whole decks with both libraries, on one thread and with the same mulligan policy.

use crate::Table;
use crate::support::measure::nanos_each;
use landlord::card::Collection;
use landlord::mulligan::London;
use landlord::simulation::{Simulation, SimulationConfig};
use manasolve::cards::{Catalog, Decklist};
use manasolve::odds::{self, Format, Options};
use std::collections::HashSet;
use std::fs;

const HANDS: u64 = 100_000;
const TARGET: f64 = 10.0;

/// What landlord's own entry point does: deal the hands, then ask about each different spell.
fn rate(deck: &Collection) -> usize {
    let spells: HashSet<_> = deck.cards.iter().filter(|card| !card.is_land()).collect();
    let mulligan = &London { mulligan_down_to: 5, mulligan_on_lands: [0, 1, 6, 7].into(), ..London::never() };
    let draw_count = spells.iter().map(|spell| usize::from(spell.turn)).max().unwrap_or(0);
    let config =
        SimulationConfig { run_count: HANDS as usize, draw_count, deck, mulligan, on_the_play: true };
    let simulation = Simulation::from_config(&config);
    spells.iter().map(|spell| simulation.observations_for_card(spell).mana).sum()
}

/// landlord's cards end in 2020. A deck with later ones gets our time alone.
pub(crate) fn table(cards: &str, decks: &[&str]) -> Table {
    let catalog = Catalog::read(fs::File::open(cards).expect(cards)).unwrap();
    let known = Collection::all().unwrap();
    let options = Options {
        hands: HANDS,
        threads: 1,
        mulligan: "2-5,2-4".parse().unwrap(),
        format: Some(Format::Constructed),
        ..Options::default()
    };
    let mut table =
        vec![format!("{:<30}{:>6}{:>19}{:>15}{:>9}", "deck", "cards", "landlord hands/s", "ours", "ratio")];
    for path in decks {
        let deck = Decklist::read(&fs::read_to_string(path).unwrap(), &catalog).unwrap();
        let copies =
            deck.library().iter().flat_map(|(card, count)| std::iter::repeat_n(card, *count as usize));
        let find = |name: &str| {
            known.card_from_name(name).or_else(|| known.card_from_name(name.split(" // ").next()?))
        };
        let theirs: Option<Vec<_>> =
            copies.chain(deck.commanders()).map(|card| find(card.name()).cloned()).collect();
        let theirs = theirs.map(Collection::from_cards);
        let name = path.rsplit('/').next().unwrap();
        let peer = theirs.map_or(f64::NAN, |deck| nanos_each(&format!("{name}: landlord"), &[deck], rate));
        let own = nanos_each(name, &[&deck], |deck| odds::rate(deck, &options, |_, _| {}).unwrap());
        let verdict = if deck.size() == 60 && peer / own < TARGET { "  missed" } else { "" };
        let hands_a_second = |nanos| HANDS as f64 * 1e9 / nanos;
        table.push(format!(
            "{name:<30}{:>6}{:>19.0}{:>15.0}{:>8.1}x{verdict}",
            deck.size(),
            hands_a_second(peer),
            hands_a_second(own),
            peer / own
        ));
    }
    table.push(format!("The target, for 60 cards, is {TARGET}x."));
    table
}
