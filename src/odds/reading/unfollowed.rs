//! Spots the lines that bear on mana and are not followed, so that each gets a note.

use crate::cards::words::adds_mana;
use crate::odds::condition::LandTypes;

/// What brings mana or lands, saves some, or changes what a spell costs. In lower case.
const PHRASES: [&str; 35] = [
    "treasure token",
    "powerstone token",
    "lander token",
    "gold token",
    "spawn creature token",
    "scion creature token",
    "land token",
    "land creature token",
    "firebending",
    "additional land",
    "you control enters tapped, untap",
    "enter untapped",
    "lands you control have",
    "lands you control are",
    "nonbasic lands are",
    "lands are",
    "copy of target land",
    "gains each basic land type",
    "spend mana as though",
    " less to cast",
    " more to cast",
    "rather than pay",
    "affinity for",
    "convoke",
    "delve",
    "improvise",
    "emerge {",
    "undaunted",
    "assist",
    "spree",
    "tiered",
    "suspend ",
    "prototype {",
    "evoke",
    "cast this spell, pay {",
];

fn names_land(text: &str) -> bool {
    text.split([' ', ',', '.']).any(|word| LandTypes::of_word(word).is_some())
}

pub(super) fn bears_on_mana(line: &str) -> bool {
    line.to_lowercase().split(". ").any(|sentence| {
        let after = |verb: &str| sentence.split_once(verb).map(|(_, rest)| rest);
        let is_for_others = ["its controller ", "that player ", "opponents cast"]
            .iter()
            .any(|other| sentence.contains(other));
        let untapped =
            after("untap ").filter(|rest| !rest.starts_with("step") && !rest.starts_with("during"));
        let untaps = untapped
            .is_some_and(|rest| names_land(rest) || rest.contains("permanent") || rest.contains("artifact"));
        let moves = after("search your library").is_some() || after(" onto the battlefield").is_some();
        let cycles = sentence.split_once("cycling").is_some_and(|(kind, _)| names_land(kind));
        let is_listed = PHRASES.iter().any(|phrase| sentence.contains(phrase));
        !is_for_others && (is_listed || untaps || cycles || moves && names_land(sentence))
            || adds_mana(sentence)
    }) || line.contains("land card")
        && line.contains(" onto the battlefield")
        && !line.contains("their library")
}
