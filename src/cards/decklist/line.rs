//! The one grammar of a decklist's lines.

use super::Section;
use crate::cards::Catalog;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, tag_no_case, take_till, take_till1, take_while1};
use nom::character::complete::{char, digit1, one_of, space0, space1};
use nom::combinator::{all_consuming, eof, opt, recognize, rest};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use std::{string::String, vec::Vec};

type Read<'a, T> = IResult<&'a str, T, ()>;

/// The longest name of a card has 141 letters.
const NAME_BYTES: usize = 256;

/// What a line is.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Blank,
    Heading(Heading),
    /// A comment, or what a client notes for itself.
    Remark,
    Card(CardLine<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Section(Section),
    /// A group within a section, such as `Creatures (12)`.
    Group,
    /// The deck's name and other properties follow.
    About,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct CardLine<'a> {
    pub(super) count: Option<u32>,
    pub(super) name: &'a str,
    /// Where the line itself puts the card.
    pub(super) section: Option<Section>,
}

pub(super) fn read<'a>(line: &'a str, catalog: &Catalog) -> Line<'a> {
    // A spreadsheet pads its rows with separators.
    let line = line.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    let is_client_note = ["NAME:", "AUTHOR:", "LAYOUT "]
        .iter()
        .any(|start| line.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)));
    if line.is_empty() {
        Line::Blank
    } else if let Some(heading) = known_heading(line) {
        Line::Heading(heading)
    } else if line.starts_with("//") || line.starts_with('#') || is_client_note {
        Line::Remark
    } else if is_own_heading(line) && !catalog.contains(card(line, catalog).name) {
        Line::Heading(Heading::Group)
    } else {
        Line::Card(card(line, catalog))
    }
}

/// The section that a heading, a tag or a zone of this name stands for.
pub(super) fn section(name: &str) -> Option<Section> {
    match name.to_lowercase().replace([' ', '-'], "").trim_end_matches('s') {
        "deck" | "decklist" | "main" | "maindeck" | "mainboard" => Some(Section::Main),
        "commander" => Some(Section::Commander),
        "side" | "sideboard" => Some(Section::Sideboard),
        // A companion is in the sideboard too.
        "companion" | "maybeboard" | "considering" | "token" | "attraction" | "sticker" | "contraption"
        | "plane" | "scheme" | "conspiracy" | "avatar" | "dungeon" => Some(Section::Outside),
        _ => None,
    }
}

/// `Sideboard`, `SIDEBOARD:`, `[Main]`, `// Lands`, `Creatures (12)`.
fn known_heading(line: &str) -> Option<Heading> {
    const GROUPS: [&str; 14] = [
        "creature",
        "spell",
        "land",
        "instant",
        "sorcery",
        "sorcerie",
        "artifact",
        "enchantment",
        "planeswalker",
        "battle",
        "other",
        "other spell",
        "count name",
        "quantity name",
    ];
    let is_comment = line.starts_with(['/', '#']);
    let name = line.trim_start_matches(|c: char| !c.is_alphanumeric() || is_comment && c.is_ascii_digit());
    let name =
        name.trim_end_matches(|c: char| !c.is_alphabetic()).replace([',', ';', '\t'], " ").to_lowercase();
    let group = || GROUPS.contains(&name.trim_end_matches('s')).then_some(Heading::Group);
    let about = || ["about", "metadata"].contains(&&*name).then_some(Heading::About);
    section(&name).map(Heading::Section).or_else(group).or_else(about)
}

/// A heading in the user's own words is known by its shape: `Ramp (10)`, `Removal:`.
fn is_own_heading(line: &str) -> bool {
    let size = line.strip_suffix(')').and_then(|line| line.rsplit_once('('));
    line.starts_with(char::is_alphabetic)
        && !line.to_lowercase().starts_with("sb:")
        && (line.ends_with(':') || size.is_some_and(|(_, size)| size.parse::<u32>().is_ok()))
}

/// A count too large to hold is past the limit of cards anyway.
fn number(input: &str) -> Read<'_, u32> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(u32::MAX)).parse(input)
}

/// `4 `, `4x `, `4 x ` or `4,`.
fn count(input: &str) -> Read<'_, u32> {
    let gap = || take_while1(|c: char| c.is_whitespace() || ",;".contains(c));
    terminated(number, alt((preceded((space0, one_of("xX×")), gap()), gap()))).parse(input)
}

fn between<'a>(open: char, close: char) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    recognize((char(open), take_till(move |c| c == close), char(close)))
}

/// What may follow a name: `(SET) 12`, `*F*`, `[Ramp]`, `^Have^`, `<art>`, `+`, `|SET`, `#tag` and `x4`.
fn marks(input: &str) -> Read<'_, Vec<&str>> {
    let collector_number = preceded(space1, take_till1(|c: char| c.is_whitespace() || "*[^<#".contains(c)));
    let is_number = |number: &&str| number.contains(|c: char| c.is_ascii_digit());
    let mark = alt((
        recognize((between('(', ')'), opt(nom::combinator::verify(collector_number, is_number)))),
        between('*', '*'),
        between('[', ']'),
        between('^', '^'),
        between('<', '>'),
        tag("+"),
        recognize((one_of("|#"), rest)),
        recognize((one_of("xX"), digit1, eof)),
    ));
    all_consuming(many0(preceded(space0, mark))).parse(input)
}

/// The section that a mark names: `*CMDR*`, `#!Commander`, `[Commander{top}]`, `[Maybeboard{noDeck}]`.
fn marked_section(mark: &str) -> Option<Section> {
    let mark: String = mark.to_lowercase();
    if mark == "*cmdr*" || mark.starts_with('#') && mark.split('#').any(|tag| tag.trim() == "!commander") {
        return Some(Section::Commander);
    }
    // The first category is the one that counts. Most are the user's own, `Tokens` among them.
    let category = mark.strip_prefix('[')?.split([',', ']']).next()?;
    match category.split('{').next()? {
        name @ ("commander" | "sideboard" | "maybeboard") => section(name),
        _ => category.contains("{nodeck}").then_some(Section::Outside),
    }
}

fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text)
}

fn card<'a>(line: &'a str, catalog: &Catalog) -> CardLine<'a> {
    let line = if catalog.contains(line) { line } else { unquoted(line) };
    let (line, sideboard) = prefix(tag_no_case("SB:"), line);
    // A name may begin with a number, or with what looks like a set.
    let (line, count) = if catalog.contains(line) { (line, None) } else { prefix(count, line) };
    let (line, _) = prefix(delimited(char('['), opt(is_not("]")), char(']')), line);
    let line = if catalog.contains(line) { line } else { unquoted(line) };

    // A name may hold parentheses too, so the longest one that is known wins.
    let ends = line.char_indices().map(|(at, _)| at).take_while(|&at| at < NAME_BYTES).skip(1);
    let ends =
        ends.filter(|&at| line[at..].starts_with([' ', '\t', '|', '+', '(', '[', '*'])).chain([line.len()]);
    let readings: Vec<_> =
        ends.filter_map(|at| Some((line[..at].trim_end(), marks(&line[at..]).ok()?.1))).collect();
    let known = readings.iter().rfind(|(name, _)| catalog.contains(name));
    let (name, marks) =
        known.or(readings.first()).map_or((line, &[][..]), |(name, marks)| (*name, &marks[..]));

    let trailing_count = || Some(number(marks.last()?.strip_prefix(['x', 'X'])?).ok()?.1);
    let section =
        marks.iter().find_map(|mark| marked_section(mark)).or(sideboard.map(|_| Section::Sideboard));
    CardLine {
        count: count.or_else(trailing_count),
        name: &name[..name.floor_char_boundary(NAME_BYTES)],
        section,
    }
}

/// The rest of the line, and what began it, if the parser takes that.
fn prefix<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = ()>,
    line: &'a str,
) -> (&'a str, Option<T>) {
    parser.parse(line).map_or((line, None), |(rest, value)| (rest.trim_start(), Some(value)))
}
