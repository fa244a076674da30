//! Whole runs, against chances that can be worked out by hand.

use crate::CATALOG;
use manasolve::cards::{Catalog, Decklist};
use manasolve::odds::{self, Format, Mulligan, NoteKind, Odds, Options, SpellOdds};
use serde_json::{Value, json};
use std::sync::Mutex;

pub(crate) fn rate(list: &str, options: Options) -> Odds {
    odds::rate(&Decklist::read(list, &CATALOG).unwrap(), &options, |_, _| {}).unwrap()
}

pub(crate) fn spell<'a>(odds: &'a Odds, name: &str) -> &'a SpellOdds {
    odds.spells.iter().find(|spell| spell.name == name).unwrap()
}

fn keeping_all() -> Options {
    Options { hands: 40_000, mulligan: "never".parse().unwrap(), ..Options::default() }
}

/// The chance that these draws miss each of some cards.
fn none_of(wanted: u32, deck: u32, draws: u32) -> f64 {
    (0..draws).map(|drawn| f64::from(deck - wanted - drawn) / f64::from(deck - drawn)).product()
}

#[track_caller]
fn assert_near(spell: &SpellOdds, exact: f64) {
    let (low, high) = spell.on_curve_interval;
    assert!((spell.on_curve - exact).abs() <= high - low && high - low < 0.011, "{exact} for {spell:?}");
}

#[test]
fn the_play_the_draw_and_mulligans() {
    let page = |options| rate("10 Plains\n50 Page", options).spells.remove(0);
    let miss = none_of(10, 60, 7);
    assert_near(&page(keeping_all()), 1.0 - miss);
    assert_near(&page(Options { draw: Some(true), ..keeping_all() }), 1.0 - none_of(10, 60, 8));
    let policy = |text: &str| Options { mulligan: text.parse().unwrap(), draw: Some(false), ..keeping_all() };
    assert_near(&page(policy("1-7")), 1.0 - miss.powi(2));
    assert_near(&page(Options { format: Some(Format::Commander), ..policy("1-7") }), 1.0 - miss.powi(3));
    assert_near(&page(Options { format: Some(Format::Commander), ..policy("free:0-7,1-7") }), 1.0 - miss);
    assert_eq!(page(policy("7,7,7,7,7,7,7")).on_curve, 0.0);
    for text in ["", "5-2", "2-8", "2-5,free:3-5", "sometimes", "1,1,1,1,1,1,1,1"] {
        assert_eq!(text.parse::<Mulligan>().unwrap_err().code(), "invalid_option", "{text}");
    }
}

/// A deck of up to seven cards is always the opening hand.
#[test]
fn hands_that_are_certain() {
    for (list, name, is_paid, reason) in [
        ("2 Slow Ford\n1 Page", "Page", false, Some("untapped white source")),
        ("2 Slow Ford\n1 Squire", "Squire", false, Some("untapped land")),
        ("1 Slow Ford\n1 Plains\n1 Squire", "Squire", true, None),
        ("1 Plains\n2 Forest\n1 Knight", "Knight", false, Some("second white source")),
        ("2 Plains\n1 Knight", "Knight", false, Some("lands")),
        ("2 Plains\n1 Void Eye", "Void Eye", false, Some("first colorless source")),
        ("3 Moss Well\n1 Engine", "Engine", false, Some("land that makes mana")),
        ("1 Crowd Hall\n1 Page", "Page", false, Some("untapped white source")),
        ("1 Crowd Hall\nCommander\n1 Page", "Page", true, None),
        ("1 Banner Tower\nCommander\n1 Page", "Page", true, None),
        ("1 Green Spring\n1 Pup", "Pup", true, None),
        ("2 Forest\n1 Fern Tender\n1 Engine", "Engine", true, None),
        ("2 Forest\n1 Engine\nCommander\n1 Ivo, the Younger", "Engine", true, None),
        ("1 Forest\n1 Heavy Coil\n1 Engine", "Engine", true, None),
        ("2 Forest\n1 Spark Sprite\n1 Engine", "Engine", true, None),
        ("2 Forest\n1 Spark Sprite", "Spark Sprite", false, Some("lands")),
        ("1 Old Mine\n1 Old Plant\n1 Old Tower\n1 Flow\n1 Plains", "Flow", true, None),
        ("1 Old Mine\n1 Old Plant\n1 Old Tower\n3 Plains\n1 Flare", "Flare", true, None),
        ("1 Plains\n1 Dawn Rite\n1 Squire", "Squire", true, None),
        ("1 Plains\n1 Dawn Rite", "Dawn Rite", false, Some("lands")),
        ("1 Banner Tower\n1 Page", "Page", false, Some("first white source")),
        ("1 Beast Hall\n1 Fern Tender\n1 Plains\n1 Knight", "Knight", true, None),
        ("1 Old Tale\n1 Heavy Coil", "Heavy Coil", true, None),
        ("2 Forest\n1 Grove Singer\n1 Engine", "Engine", true, None),
        ("2 Forest\n1 Root Tender\n1 Engine", "Engine", true, None),
        ("2 Forest\n1 Wild Moss\n1 Engine", "Engine", true, None),
        ("1 Sting", "Sting", true, None),
    ] {
        let odds = rate(list, Options { hands: 50, ..keeping_all() });
        let spell = spell(&odds, name);
        assert_eq!((spell.on_curve, spell.reason.as_deref()), (f64::from(is_paid), reason), "{list}");
    }
    let flare = |x| {
        rate("1 Old Mine\n1 Old Plant\n1 Old Tower\n1 Plains\n1 Flare", Options { x, ..keeping_all() })
            .spells
            .remove(0)
    };
    assert_eq!([7, 8].map(flare).map(|spell| (spell.turn, spell.on_curve)), [(8, 1.0), (9, 0.0)]);
}

#[test]
fn only_some_types_pay_a_restricted_x() {
    let flare = |lands: &str, x| {
        let options = Options { x, hands: 50, ..keeping_all() };
        rate(&format!("{lands}\n1 Prism Flare"), options).spells.remove(0)
    };
    assert_eq!(flare("1 Plains\n1 Island\n1 Forest", 2).on_curve, 1.0);
    assert_eq!(flare("1 Forest", 0).on_curve, 1.0);
    let short = flare("1 Plains\n2 Forest", 2);
    assert_eq!(short.on_curve, 0.0);
    assert_eq!(short.reason.as_deref(), Some("second white or blue or black source"));
}

#[test]
fn the_report_counts_the_cards_and_names_what_it_does_not_follow() {
    let list = "Title\n1 Haunted Ford\n1 Moss Well\n1 Odd Well\n20 Plains\n2 Dawn Rite\n1 Ebb\n1 Pup\n1 Quick Rite\n1 Foresight\n1 Colossus\nSB: 3 Page";
    let odds = rate(list, keeping_all());
    assert_eq!(
        (odds.deck_size, odds.lands, odds.modal_lands, odds.left_out, odds.remarks.len()),
        (30, 23, 2, 3, 1)
    );
    let names: Vec<_> = odds.spells.iter().map(|spell| &*spell.name).collect();
    assert_eq!(names, ["Ebb", "Pup", "Quick Rite", "Dawn Rite", "Flow"]);
    let noted =
        |kind| odds.notes.iter().filter(|note| note.kind == kind).map(|note| &*note.card).collect::<Vec<_>>();
    assert_eq!(noted(NoteKind::Approximated), ["Haunted Ford", "Moss Well", "Quick Rite", "Foresight"]);
    assert_eq!(noted(NoteKind::NotUnderstood), ["Odd Well", "Foresight", "Colossus"]);
}

const SKEWED: &str = "4 Plains\n16 Forest\n4 Slow Ford\n4 Fern Tender\n16 Squire\n16 Knight";

#[test]
fn a_run_depends_on_the_seed_and_not_on_the_threads() {
    let run = |seed, threads| {
        rate(SKEWED, Options { hands: 10_001, seed, threads, suggest: true, ..Options::default() })
    };
    assert!([2, 5].iter().all(|&threads| run(3, threads) == run(3, 1)));
    assert_ne!(run(3, 1).spells, run(4, 1).spells);
}

#[test]
fn a_swap_gains_what_the_swapped_deck_does() {
    let (deck, progress) = (Decklist::read(SKEWED, &CATALOG).unwrap(), Mutex::new(Vec::new()));
    let options = Options { suggest: true, threads: 1, ..Options::default() };
    let odds = odds::rate(&deck, &options, |done, all| progress.lock().unwrap().push((done, all))).unwrap();
    assert_eq!(progress.into_inner().unwrap().last(), Some(&(300_000, 300_000)));
    let [swap] = odds.swaps.as_deref().unwrap() else { panic!("{odds:?}") };
    assert_eq!((&*swap.remove, &*swap.add), ("Forest", "Plains"));
    let swapped =
        rate(&SKEWED.replace("4 Plains\n16", "5 Plains\n15"), Options { seed: 1, ..Options::default() });
    assert!((swapped.on_curve - odds.on_curve - swap.gain).abs() < 0.007 && swap.gain > 0.04, "{swap:?}");
}

#[test]
fn restricted_mana_casts_any_of_many_kinds_of_ramp() {
    let card = |name: &str, types: &str, cost, text| json!({"name": name, "type_line": types, "mana_cost": cost, "oracle_text": text});
    let elves = (0..60)
        .map(|at| card(&format!("Elf {at}"), &format!("Creature — Elf Kin{at}"), "{G}", "{T}: Add {G}."));
    let hall = card(
        "Hall",
        "Land",
        "",
        "{T}: Add one mana of any color. Spend this mana only to cast a creature spell.",
    );
    let cards = Value::from_iter(elves.chain([hall, card("Ox", "Creature", "{3}", "")]));
    let list = (0..60).map(|at| format!("1 Elf {at}\n")).collect::<String>() + "30 Hall\n1 Ox";
    let deck = Decklist::read(&list, &Catalog::read(cards.to_string().as_bytes()).unwrap()).unwrap();
    let odds = odds::rate(&deck, &Options { hands: 300, ..Options::default() }, |_, _| {}).unwrap();
    // Nearly every hand that is kept has two lands and an elf.
    assert!(spell(&odds, "Ox").on_curve > 0.97 && spell(&odds, "Ox").undecided == 0);
}
