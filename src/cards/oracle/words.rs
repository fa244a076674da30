//! The small parts of Oracle text.

use crate::{Amounts, ManaType};
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{alpha1, anychar, char, u32 as digits};
use nom::multi::many1;
use nom::sequence::delimited;
use nom::{IResult, Parser};
use std::{format, string::String, vec::Vec};

pub(crate) type Read<'a, T> = IResult<&'a str, T, ()>;

/// A line without its reminder text, and with `~` wherever the card speaks of itself.
pub(crate) fn plain(line: &str, name: &str) -> String {
    const SELVES: [&str; 10] = [
        "land",
        "artifact",
        "creature",
        "enchantment",
        "permanent",
        "token",
        "card",
        "Vehicle",
        "Equipment",
        "Saga",
    ];
    let mut depth = 0usize;
    let outside_parentheses = line.chars().filter(|&character| {
        let was_inside = depth > 0;
        depth = (depth + usize::from(character == '(')).saturating_sub(usize::from(character == ')'));
        !was_inside && depth == 0
    });
    let mut line: String = outside_parentheses.collect();
    let name = name.strip_prefix("A-").unwrap_or(name);
    for name in [Some(name), name.split_once(", ").map(|(short, _)| short)]
        .into_iter()
        .flatten()
        .filter(|name| name.len() > 2)
    {
        line = line.replace(name, "~");
    }
    for kind in SELVES {
        line = line.replace(&format!("this {kind}"), "~").replace(&format!("This {kind}"), "~");
    }
    line.replace(" to your mana pool", "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A line without the abilities that it quotes.
pub(super) fn outside_quotes(line: &str) -> String {
    line.split(['"', '“', '”']).step_by(2).collect()
}

/// Whether a text says that mana is added.
pub(crate) fn adds_mana(text: &str) -> bool {
    text.to_lowercase().split('.').any(|sentence| {
        let after = sentence.split_once("add ").or_else(|| sentence.split_once("adds "));
        after.is_some_and(|(_, after)| after.contains('{') || after.contains("mana"))
    })
}

/// A number in words or digits.
pub(crate) fn number(input: &str) -> Read<'_, u32> {
    const WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    alt((
        digits,
        alpha1.map_opt(|word| (1..).zip(WORDS).find_map(|(value, known)| (word == known).then_some(value))),
    ))
    .parse(input)
}

/// What stands between the alternatives of a list.
pub(crate) fn or(input: &str) -> Read<'_, &str> {
    alt((tag(", and/or "), tag(" and/or "), tag(", or "), tag(" or "), tag(", "))).parse(input)
}

pub(crate) fn article(input: &str) -> Read<'_, &str> {
    alt((tag("a "), tag("an "))).parse(input)
}

/// One type of mana, such as `{G}`.
pub(super) fn mana_type(input: &str) -> Read<'_, ManaType> {
    delimited(char('{'), anychar.map_opt(ManaType::from_letter), char('}')).parse(input)
}

/// Mana such as `{C}{G}`.
pub(super) fn mana(input: &str) -> Read<'_, Amounts> {
    many1(mana_type).map(|types| types.into_iter().map(|kind| (kind, 1)).collect()).parse(input)
}

/// What a parser makes of the whole text.
pub(crate) fn whole<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = ()>,
    text: &'a str,
) -> Option<T> {
    parser.parse(text).ok().filter(|(rest, _)| rest.is_empty()).map(|(_, value)| value)
}
