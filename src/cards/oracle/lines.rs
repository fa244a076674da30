//! Sorts the lines of a card's text: which are mana abilities, and which others bear on mana.

use super::{Cause, Face, LAND_TYPES, Unread, words};
use crate::{ManaType, ManaTypes};
use std::{format, string::String, vec::Vec};

/// Whether the lines that follow apply only from some level on.
pub(super) fn is_header(line: &str) -> bool {
    line.starts_with("LEVEL ") || line.starts_with("STATION ") || line.contains(": Level ")
}

/// Loyalty abilities and abilities with a target are not mana abilities (Comprehensive Rules 605.1a).
pub(crate) fn is_mana_ability(line: &str) -> bool {
    words::outside_quotes(line).split_once(": ").is_some_and(|(cost, effect)| {
        let number = cost.trim_matches(['[', ']']).trim_start_matches(['+', '−', '-']);
        let is_loyalty = number == "X" || number.bytes().all(|byte| byte.is_ascii_digit());
        let mut sentences = effect.split(". ").take_while(|sentence| !sentence.starts_with("When"));
        words::adds_mana(effect)
            && !is_loyalty
            && !sentences.any(|sentence| sentence.to_lowercase().contains("target "))
    })
}

/// Why a line that is no activated mana ability still bears on the card's mana, if it does.
pub(super) fn other_mana(face: &Face, line: &str, whole_text: &str) -> Option<Cause> {
    let own = words::outside_quotes(line);
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| own.contains(phrase));
    let is_about_tapping = says(&[" for mana", " for {"]) && own.contains("tap");
    if is_about_tapping && (words::adds_mana(&own) || own.contains("produce")) {
        return Some(Cause::Triggered);
    } else if is_about_tapping
        || says(&["~ becomes tapped"])
        || own == "You may spend mana as though it were mana of any color."
    {
        return Some(Cause::SideEffect);
    } else if says(&[": Double the amount of "]) && says(&[" mana"])
        || says(&[": Roll "]) && whole_text.contains(" — Add {")
    {
        return Some(Cause::Mana);
    }
    let lower = own.to_lowercase();
    let may_be_itself = own.contains('~')
        || face.is("land")
        || face.types().iter().any(|kind| lower.contains(kind.strip_suffix('f').unwrap_or(kind)));
    let grants =
        own.len() < line.len() && words::adds_mana(line) && line.contains(": ") && !lower.contains("create");
    let names_land_type = |verb| LAND_TYPES.iter().any(|kind| own.contains(&format!("{verb} {kind}")));
    let sets_land_type = names_land_type(" are")
        || ["Each land is a", "Each land is an"].into_iter().any(names_land_type)
        || face.is("land")
            && says(&[
                "is the chosen type",
                "every basic land type",
                "every land type",
                "that basic land type",
                " a copy of ",
            ]);
    let borrows = says(&["has all activated abilities of all land"]);
    let is_for_others = says(&["Other ", "Enchanted ", "Equipped ", "Nonbasic lands "]);
    ((grants || sets_land_type && !own.contains(": ") || borrows) && may_be_itself && !is_for_others)
        .then_some(Cause::Granted)
}

/// The types of mana in a spell's "Spend only black mana on X". Any other limit of its own is unread.
pub(in crate::cards) fn own_limit(text: &str, has_x: bool) -> Result<Option<ManaTypes>, Unread> {
    let color = |name: &str| ManaType::ALL.into_iter().find(|mana| mana.name() == name).map(ManaTypes::of);
    let mut limit = None;
    for line in text.lines().filter(|line| !line.contains(": ")) {
        let unread = || Unread { text: line.into(), cause: Cause::OwnLimit };
        for sentence in line.trim_end_matches('.').split(". ") {
            match sentence.strip_prefix("Spend only ").and_then(|rest| rest.strip_suffix(" mana on X")) {
                Some(_) if !has_x => {}
                Some(colors) => {
                    limit =
                        Some(colors.split(" and/or ").map(color).collect::<Option<_>>().ok_or_else(unread)?)
                }
                None if sentence.to_lowercase().contains("spend ")
                    && sentence.ends_with(" to cast this spell") =>
                {
                    return Err(unread());
                }
                None => {}
            }
        }
    }
    Ok(limit)
}

/// The creature types that a card's text gives it in every zone, as tags.
pub(in crate::cards) fn more_types(text: &str, name: &str) -> Vec<String> {
    let mut tags = Vec::new();
    for line in text.lines().filter(|line| line.contains(" is ")).map(|line| words::plain(line, name)) {
        tags.extend(line.starts_with("~ is every creature type").then(|| "changeling".into()));
        let listed =
            line.strip_prefix("~ is also a").into_iter().flat_map(|types| types.split([' ', ',', '.']));
        tags.extend(listed.filter(|word| word.starts_with(char::is_uppercase)).map(str::to_lowercase));
    }
    tags
}
