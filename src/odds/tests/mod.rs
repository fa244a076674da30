//! The judge, against a reference that plays a hand in every way. These need a hand of their own choosing, which
//! the public interface does not take.

mod cards;
mod reference;

use super::glance::Round;
use super::hand::{Hand, OPENING, SLOTS};
use super::judge::Judge;
use super::memo::Memo;
use super::model::{BLANK, Model};
use super::reading::{self, Reading};
use super::setting::Setting;
use crate::ManaTypes;
use cards::{Card, Sort, card};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

/// A cost with this mana value.
fn cost(value: usize) -> impl Strategy<Value = String> {
    const SYMBOLS: [&str; 16] =
        ["W", "W", "W", "U", "U", "U", "B", "B", "1", "1", "1", "1", "W/U", "C", "S", "B/P"];
    (vec(proptest::sample::select(&SYMBOLS[..]), value), 0..12).prop_map(|(mut symbols, rarely)| {
        if rarely == 0 && symbols.len() > 1 {
            symbols.splice(..2, ["2/W"]);
        }
        symbols.iter().map(|symbol| format!("{{{symbol}}}")).collect()
    })
}

fn read(card: Value, copies: u32) -> Reading {
    let colors = ManaTypes::W | ManaTypes::U | ManaTypes::B;
    let setting = Setting { is_commander: false, draws_first: true, colors, x: 0 };
    reading::read(&serde_json::from_value(card).unwrap(), copies, false, &setting)
}

fn check(opening: &[Card], draws: &[Card], library: &[Card], costs: &[(String, bool)]) {
    let deck = [opening, draws, library].concat();
    let mut readings: Vec<_> = deck.iter().map(|&card| read(cards::json(card, "Test Card"), 1)).collect();
    let noted =
        deck.iter().zip(&readings).find(|(card, reading)| card.0 != Sort::Blank && !reading.notes.is_empty());
    assert!(noted.is_none(), "{noted:?}");
    readings.extend(costs.iter().map(|(cost, is_creature)| {
        let types = if *is_creature { "Creature" } else { "Sorcery" };
        read(json!({"name": "Test Spell", "mana_cost": cost, "type_line": types, "oracle_text": ""}), 1)
    }));
    let (model, memo) = (Model::new(&readings).unwrap(), Memo::new(1));
    let (mut judge, rounds) = (Judge::new(&model, &memo), Round::all(&model));
    let mut verdicts = |kinds: &[u8]| {
        let (mut hand, mut paid) = (Hand([BLANK; SLOTS]), Vec::new());
        let slots = OPENING.take(opening.len()).chain(Hand::draw(1)..).take(opening.len() + draws.len());
        slots.zip(kinds).for_each(|(slot, &kind)| hand.0[slot] = kind);
        for round in &rounds {
            let verdict = judge.judge(&hand, round);
            assert_eq!(verdict.undecided, 0);
            paid.extend((0..round.goals.len()).map(|bit| verdict.paid >> bit & 1 == 1));
        }
        paid
    };
    // The same cards in other orders go first, in case the memo takes one for another.
    for at in 1..opening.len() + draws.len() {
        let mut kinds = model.library.clone();
        kinds.swap(0, at);
        verdicts(&kinds);
    }
    let paid = verdicts(&model.library);

    let mut known = std::collections::HashMap::new();
    for (at, reading) in readings.iter().enumerate() {
        let (Some(spell), Some(&Some(goal))) = (reading.spells.first(), model.goal_of[at].first()) else {
            continue;
        };
        let (turn, own) = (spell.turn() as usize, (at < opening.len() + draws.len()).then_some(at));
        if turn > draws.len() {
            continue;
        }
        let pools = known.entry((turn, own)).or_insert_with(|| {
            let mut deck = deck.clone();
            own.into_iter().for_each(|own| deck[own].0 = Sort::Blank);
            let (opening, rest) = deck.split_at(opening.len());
            reference::pools(opening, &rest[..turn], &rest[turn..])
        });
        let (cost, is_creature) = (spell.printed.to_string(), spell.tags.iter().any(|tag| tag == "creature"));
        let expected = pools.iter().any(|pool| !reference::pools_after(pool, &cost, is_creature).is_empty());
        assert_eq!(paid[goal], expected, "{cost}, of card {at}, with {opening:?}, {draws:?}, {library:?}");
    }
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make it try more.
fn config() -> ProptestConfig {
    let defaults = ProptestConfig::default();
    let rng_seed = if defaults.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { defaults.rng_seed };
    ProptestConfig { rng_seed, failure_persistence: None, ..defaults }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_spell_is_on_curve_exactly_when_some_line_pays_for_it(
        opening in vec(card(), 1..5),
        (draws, costs) in (1..5usize).prop_flat_map(|turns| {
            (vec(card(), turns), vec((prop_oneof![1 => 1..=turns, 3 => Just(turns)].prop_flat_map(cost), any::<bool>()), 12))
        }),
        library in vec((prop_oneof![Just(Sort::Basic), Just(Sort::Shock), Just(Sort::Tango), Just(Sort::SnowBasic)], card()), 0..5),
    ) {
        let library: Vec<_> = library.into_iter().map(|(sort, (_, a, b))| (sort, a, b)).collect();
        check(&opening, &draws, &library, &costs);
    }
}
