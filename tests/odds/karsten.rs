//! The exact count and the simulation, each as the other's reference.

use crate::rating::{rate, spell};
use manasolve::odds::{Format, Options, sources_needed};

#[test]
fn the_simulation_agrees_with_the_count() {
    for (size, lands, sources) in [(40, 17, 9), (60, 25, 16), (60, 20, 19), (99, 41, 23)] {
        let list = format!(
            "{sources} Plains\n{} Island\n1 Page\n1 Squire\n1 Knight\n{} Paladin",
            lands - sources,
            size - lands - 3
        );
        let odds = rate(&list, Options { hands: 200_000, ..Options::default() });
        for spell in ["Page", "Squire", "Knight", "Paladin"].map(|name| spell(&odds, name)) {
            let needed = sources_needed(&spell.cost.parse().unwrap(), size, Some(lands), None).unwrap();
            let (exact, (low, high)) =
                (needed.colors[0].probabilities[sources as usize], spell.given_lands_interval);
            // Twice the reach of the interval, since there are sixteen of these.
            assert!((exact - spell.given_lands).abs() <= high - low, "{exact} for {spell:?} in {size}");
        }
    }
}

#[test]
fn each_sort_of_symbol() {
    let needs = |cost: &str| {
        let needed = sources_needed(&cost.parse().unwrap(), 60, None, None).unwrap();
        assert!(
            needed.probability >= needed.target
                && needed.sources == needed.colors.first().map_or(0, |most| most.sources)
        );
        needed
            .colors
            .iter()
            .map(|color| format!("{} {}", color.sources, color.color))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(needs("{1}{W}{W}"), "18 white");
    assert_eq!(needs("{X}{1}{C}{C}"), "18 colorless");
    assert_eq!(needs("{1}{S}{S}"), "18 snow");
    assert_eq!(needs("{U}{G}{G}"), "18 green, 12 blue");
    assert_eq!(needs("{1}{W/U}{W}"), "18 white or blue, 12 white");
    assert_eq!(needs("{B/P}{B/P}{B}"), "12 black");
    assert_eq!([needs("{3}"), needs("{0}"), needs("{2/W}")], [""; 3]);
}

#[test]
fn the_format_follows_the_size_unless_it_is_given() {
    let chance = |size, format| {
        sources_needed(&"{1}{W}".parse().unwrap(), size, Some(41), format).unwrap().colors[0].probabilities
            [18]
    };
    assert_eq!(chance(99, None), chance(99, Some(Format::Commander)));
    assert!(
        chance(99, None) > chance(99, Some(Format::Constructed))
            && chance(100, None) < chance(100, Some(Format::Commander))
    );
}

#[test]
fn what_makes_no_sense_is_refused() {
    for (cost, size, lands, words) in [
        ("WW", 60, 61, "2 to 60 lands"),
        ("3WW", 60, 4, "5 to 60 lands"),
        ("WW", 7, 4, "8 to 10000 cards"),
        ("WW", u32::MAX, 4, "8 to 10000 cards"),
        ("21", 60, 25, "at most 20 mana"),
        ("", 60, 25, "can be paid"),
    ] {
        let error = sources_needed(&cost.parse().unwrap(), size, Some(lands), None).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
