//! The small parsers that the notation is built from: keywords, marks, lists and tags.

use crate::cost::error::{Flaw, Parsed};
use crate::cost::parse::blanks;
use crate::{Limit, ParseError, ParseErrorKind, Tags};
use alloc::{string::String, vec::Vec};
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while1};
use nom::character::complete::char;
use nom::combinator::verify;
use nom::multi::many0;
use nom::number::complete::u8 as byte;
use nom::sequence::{delimited, preceded};
use nom::{Offset, Parser};

pub(super) fn is_tag_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'\'')
}

/// Runs a parser over all of a text.
pub(super) fn whole<T>(
    text: &str,
    hint: &'static str,
    parser: fn(&[u8]) -> Parsed<'_, T>,
) -> Result<T, ParseError> {
    Limit::Text.check(text.len()).map_err(|limit| Flaw::limit(limit, text.as_bytes()).locate(text))?;
    let flaw = match parser(blanks(text.as_bytes())) {
        Ok((rest, value)) if blanks(rest).is_empty() => return Ok(value),
        Ok((rest, _)) => unexpected(rest, hint),
        Err(nom::Err::Error(flaw)) => unexpected(flaw.at, hint),
        Err(failure) => failure.into(),
    };
    Err(flaw.locate(text))
}

/// Blames the word or the character at the start of `input`.
pub(super) fn unexpected<'a>(input: &'a [u8], hint: &'static str) -> Flaw<'a> {
    let input = blanks(input);
    let length = input.iter().take_while(|&&byte| is_tag_byte(byte)).count().max(1).min(input.len());
    Flaw { kind: ParseErrorKind::Syntax, at: &input[..length], hint }
}

/// Turns "something else is here" into an error that stops the parse.
fn expect<'a, T>(parsed: Parsed<'a, T>, input: &'a [u8], hint: &'static str) -> Parsed<'a, T> {
    match parsed {
        Err(nom::Err::Error(_)) => unexpected(input, hint).fail(),
        other => other,
    }
}

pub(super) fn within<'a, T>(value: Result<T, Limit>, input: &'a [u8], rest: &'a [u8]) -> Parsed<'a, T> {
    value.map_or_else(
        |limit| Flaw::limit(limit, &input[..input.offset(rest)]).fail(),
        |value| Ok((rest, value)),
    )
}

/// What follows a punctuation mark, if that comes next.
pub(super) fn after(input: &[u8], mark: u8) -> Option<&[u8]> {
    blanks(input).strip_prefix(&[mark]).map(blanks)
}

/// What follows a keyword in either letter case, if that comes next.
pub(super) fn after_word<'a>(input: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let matched: Parsed<'_, _> = tag_no_case(word).parse(blanks(input));
    matched
        .ok()
        .map(|(rest, _)| rest)
        .filter(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic))
        .map(blanks)
}

/// One or more items with a mark between them.
pub(super) fn separated<'a, T>(
    input: &'a [u8],
    mark: u8,
    hint: &'static str,
    item: fn(&[u8]) -> Parsed<'_, T>,
) -> Parsed<'a, Vec<T>> {
    separated_past(u32::MAX, input, mark, hint, item)
}

/// The same, but it stops at the first item past `most`, for the caller to refuse.
pub(super) fn separated_past<'a, T>(
    most: u32,
    mut input: &'a [u8],
    mark: u8,
    hint: &'static str,
    item: fn(&[u8]) -> Parsed<'_, T>,
) -> Parsed<'a, Vec<T>> {
    let mut items = Vec::new();
    loop {
        let (rest, value) = expect(item(input), input, hint)?;
        items.push(value);
        match after(rest, mark) {
            Some(next) if items.len() <= most as usize => input = next,
            _ => return Ok((rest, items)),
        }
    }
}

fn tag(input: &[u8]) -> Parsed<'_, String> {
    let character = alt((preceded(char('\\'), byte), verify(byte, |byte| !b"\"\\".contains(byte))));
    let quoted = delimited(char('"'), many0(character), char('"'));
    let bare = take_while1(is_tag_byte).map(<[u8]>::to_vec);
    alt((bare, quoted)).map_opt(|bytes| String::from_utf8(bytes).ok()).parse(input)
}

pub(super) fn tags(input: &[u8]) -> Parsed<'_, Tags> {
    if let Some(rest) = after(input, b'*') {
        return Ok((rest, Tags::default()));
    }
    let (rest, tags) = separated(input, b'&', "write a tag such as `creature`, one in quotes, or `*`", tag)?;
    Ok((rest, tags.into_iter().collect()))
}

/// Tags in square brackets, or none.
pub(super) fn bracketed(input: &[u8]) -> Parsed<'_, Tags> {
    let Some(inside) = after(input, b'[') else { return Ok((input, Tags::default())) };
    let (end, found) = tags(inside)?;
    Ok((
        after(end, b']')
            .ok_or(nom::Err::Failure(unexpected(end, "join tags with `&`, and close them with `]`")))?,
        found,
    ))
}
