//! What restricted mana may be spent on.

use super::words::{self, Read, article, whole};
use super::{Cause, Draft, Fact};
use crate::Tags;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::combinator::{opt, verify};
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};
use std::{string::String, vec, vec::Vec};

/// The words in lower case that [`Face::tags`](crate::cards::Face::tags) gives. A capitalized word is a subtype.
const QUALITIES: [&str; 20] = [
    "artifact",
    "battle",
    "creature",
    "enchantment",
    "instant",
    "land",
    "planeswalker",
    "sorcery",
    "legendary",
    "snow",
    "noncreature",
    "nonartifact",
    "white",
    "blue",
    "black",
    "red",
    "green",
    "colorless",
    "monocolored",
    "multicolored",
];

/// The subtypes that restrictions name and that a changeling does not have.
const OTHER_SUBTYPES: [&str; 9] =
    ["aura", "equipment", "vehicle", "lesson", "omen", "shrine", "saga", "room", "chandra"];

/// One kind of spell or ability.
#[derive(Clone, Debug)]
pub(in crate::cards) struct Use {
    pub(in crate::cards) is_ability: bool,
    pub(in crate::cards) has_chosen_type: bool,
    tags: Vec<String>,
}

impl Use {
    fn of(is_ability: bool, tags: &[&str]) -> Self {
        Self { is_ability, has_chosen_type: false, tags: tags.iter().map(|tag| tag.to_lowercase()).collect() }
    }

    /// The tags that qualify, and where those name a creature type, the same for a changeling.
    pub(in crate::cards) fn tag_lists(&self, chosen: Option<&str>) -> Vec<Tags> {
        let chosen = chosen.map(str::to_lowercase);
        let tags: Vec<&str> = self
            .tags
            .iter()
            .map(String::as_str)
            .chain(chosen.iter().flat_map(|kind| kind.split_whitespace()))
            .collect();
        let is_creature_type = |tag: &&str| {
            ![&QUALITIES[..], &OTHER_SUBTYPES, &["devoid", "x"]].iter().any(|list| list.contains(tag))
        };
        let changeling =
            tags.iter().copied().filter(|tag| !is_creature_type(tag)).chain(["changeling"]).collect();
        let changeling = tags.iter().any(is_creature_type).then_some(changeling);
        [tags.into_iter().collect()].into_iter().chain(changeling).collect()
    }
}

/// A word for a tag, such as "artifact" or "Dragon", maybe in the plural.
fn quality(input: &str) -> Read<'_, &str> {
    let is_known = |word: &str| {
        word.starts_with(char::is_uppercase)
            || QUALITIES.contains(&word.strip_suffix('s').unwrap_or(word))
            || word == "colorless"
    };
    verify(take_while1(char::is_alphabetic), is_known).parse(input)
}

fn or(input: &str) -> Read<'_, &str> {
    alt((words::or, tag(" and "))).parse(input)
}

/// "Dragon creature" or "instant or sorcery". In "red instant or sorcery", the reach of "red" is unclear.
fn kinds(input: &str) -> Read<'_, Vec<Vec<&str>>> {
    let is_clear = |kinds: &Vec<Vec<&str>>| {
        kinds.len() == 1 || kinds.iter().all(|words| words.len() == 1 || *words == ["Time", "Lord"])
    };
    verify(separated_list1(or, separated_list1(tag(" "), quality)), is_clear).parse(input)
}

fn with_chosen_type(uses: impl Iterator<Item = Use>, chosen: Option<&str>) -> Vec<Use> {
    uses.map(|allowed| Use { has_chosen_type: chosen.is_some(), ..allowed }).collect()
}

fn spells(input: &str) -> Read<'_, Vec<Use>> {
    let noun = (tag("spell"), opt(tag("s")), opt(tag(" of the chosen type")));
    let (rest, (_, kinds, (.., chosen))) =
        (opt(article), opt(terminated(kinds, tag(" "))), noun).parse(input)?;
    Ok((
        rest,
        with_chosen_type(kinds.unwrap_or(vec![vec![]]).iter().map(|tags| Use::of(false, tags)), chosen),
    ))
}

fn abilities(input: &str) -> Read<'_, Vec<Use>> {
    let (rest, noun) = alt((tag("abilities"), tag("an ability"))).parse(input)?;
    let source = (opt(tag(" ")), alt((tag("sources"), tag("source"))));
    let owner = (tag(" of "), opt(article), opt(kinds), opt(source), opt(tag(" of the chosen type")));
    let (rest, Some((_, _, kinds, source, chosen))) = opt(owner).parse(rest)? else {
        return Ok((rest, vec![Use::of(true, &[])]));
    };
    let is_plural = noun == "abilities" && source.is_none();
    let singular = |words: &Vec<&str>| {
        let mut allowed = Use::of(true, words);
        if let Some(last) = allowed.tags.last_mut().filter(|_| is_plural) {
            let (stem, ending) = [("ves", "f"), ("ies", "y"), ("s", ""), ("", "")]
                .into_iter()
                .find_map(|(plural, one)| Some((last.strip_suffix(plural)?, one)))
                .unwrap_or_default();
            *last = [stem, ending].concat();
        }
        allowed
    };
    Ok((rest, with_chosen_type(kinds.unwrap_or(vec![vec![]]).iter().map(singular), chosen)))
}

fn allowed(input: &str) -> Read<'_, Vec<Use>> {
    let one = alt((
        preceded(tag("cast "), separated_list1(tag(" or "), spells)).map(|lists| lists.concat()),
        preceded(tag("activate "), abilities),
    ));
    separated_list1(or, preceded(opt(tag("to ")), one)).map(|lists| lists.concat()).parse(input)
}

pub(super) fn read(sentence: &str, draft: &mut Draft) -> Result<(), Cause> {
    let text = sentence.trim_end_matches(", and that spell can't be countered");
    let uses = match text
        .strip_prefix("Spend this mana only ")
        .ok_or(text.trim_start_matches("This mana can't be spent "))
    {
        Err("to pay generic mana costs") => {
            draft.template.nongeneric = true;
            return Ok(());
        }
        Err("to cast a nonartifact spell" | "to cast nonartifact spells") => {
            vec![Use::of(false, &["artifact"]), Use::of(true, &[])]
        }
        Err(_) => return Err(Cause::Restriction),
        Ok("to cast a spell with devoid") => vec![Use::of(false, &["devoid"])],
        Ok("to cast spells with {X} in their mana costs") => vec![Use::of(false, &["x"])],
        Ok(text) if let Some(uses) = whole(allowed, text) => uses,
        // No tag says whether a spell is kicked, or cast from exile. That is for the caller to say.
        Ok(text)
            if text.starts_with("to cast ")
                && ![" or activate", " or to ", ", "].iter().any(|more| text.contains(more)) =>
        {
            draft.conditions.push(sentence.into());
            draft.template.judges_spell = true;
            vec![Use::of(false, &[])]
        }
        Ok(_) => return Err(Cause::Restriction),
    };
    if uses.iter().any(|allowed| allowed.has_chosen_type) {
        draft.ask(Fact::ChosenType, "the chosen type");
    }
    draft.template.uses.replace(uses).map_or(Ok(()), |_| Err(Cause::Restriction))
}
