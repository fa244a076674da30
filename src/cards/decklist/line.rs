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
    /// Whether a card has the name.
    pub(super) is_known: bool,
    /// Whether it has nothing that a title or a heading would not.
    pub(super) could_head: bool,
    /// What it is if this many cards follow: `Burn (8)`, `24 Lands`.
    pub(super) sized: Option<(Heading, u32)>,
}

/// `is_about` is set among the deck's properties.
pub(super) fn read<'a>(line: &'a str, is_about: bool, catalog: &Catalog) -> Line<'a> {
    // A spreadsheet pads its rows with separators.
    let line = line.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    let begins = |start: &str| line.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    let is_comment = begins("//") || begins("#");
    if line.is_empty() {
        return Line::Blank;
    } else if is_comment {
        return known_heading(line.trim_start_matches(|c: char| !c.is_alphabetic()))
            .map_or(Line::Remark, Line::Heading);
    } else if ["NAME:", "AUTHOR:", "LAYOUT "].into_iter().any(begins)
        || is_about && (begins("Name ") || line.contains('='))
    {
        return Line::Remark;
    }
    let card = card(line, catalog);
    match card.count {
        _ if card.is_known => Line::Card(card),
        Some(count) => {
            Line::Card(CardLine { sized: known_heading(card.name).map(|heading| (heading, count)), ..card })
        }
        None if let Some(heading) = known_heading(line) => Line::Heading(heading),
        None if line.ends_with(':') => Line::Heading(Heading::Group),
        None => Line::Card(card),
    }
}

/// The section that a heading, a tag or a zone of this name stands for.
pub(super) fn section(name: &str) -> Option<Section> {
    match name.to_lowercase().replace([' ', '-'], "").trim_end_matches('s').trim_end_matches("card") {
        "deck" | "decklist" | "main" | "maindeck" | "mainboard" => Some(Section::Main),
        "commander" => Some(Section::Commander),
        "companion" => Some(Section::Companion),
        "sb" | "side" | "sideboard" => Some(Section::Sideboard),
        "token" => Some(Section::Tokens),
        "maybe" | "maybeboard" | "considering" | "attraction" | "sticker" | "contraption" | "plane"
        | "scheme" | "conspiracy" | "avatar" | "dungeon" => Some(Section::Outside),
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
    let (name, size) =
        line.split_at(line.find(|c: char| c == '(' || c.is_ascii_digit()).unwrap_or(line.len()));
    if size.to_lowercase().replace("cards", "").replace("card", "").contains(char::is_alphabetic) {
        return None;
    }
    let name = name.trim_start_matches('[');
    let name =
        name.trim_end_matches(|c: char| !c.is_alphabetic()).replace([',', ';', '\t'], " ").to_lowercase();
    let group = || GROUPS.contains(&name.trim_end_matches('s')).then_some(Heading::Group);
    let about = || ["about", "metadata"].contains(&&*name).then_some(Heading::About);
    section(&name).map(Heading::Section).or_else(group).or_else(about)
}

/// A count too large to hold is past the limit of cards anyway.
fn number(input: &str) -> Read<'_, u32> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(u32::MAX)).parse(input)
}

/// `4 `, `4x `, `4 x ` or `4,`.
fn count(input: &str) -> Read<'_, u32> {
    let gap = || take_while1(|c: char| c.is_whitespace() || ",;".contains(c));
    terminated(
        number,
        alt((preceded(one_of("xX×"), gap()), preceded((space1, one_of("xX×")), space1), gap())),
    )
    .parse(input)
}

fn between<'a>(open: char, close: char) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    recognize((char(open), take_till(move |c| c == close), char(close)))
}

/// `x4` or `(x4)`.
fn times(mark: &str) -> Option<u32> {
    mark.trim_matches(['(', ')']).strip_prefix(['x', 'X'])?.parse().ok()
}

/// What may follow a name: `(SET) 12`, `*F*`, `[Ramp]`, `^Have^`, `<art>`, `+`, `|SET`, `#tag` and `x4`.
fn marks(input: &str) -> Read<'_, Vec<&str>> {
    let collector_number = preceded(space1, take_till1(|c: char| c.is_whitespace() || "*[^<#".contains(c)));
    let is_number = |number: &&str| number.contains(|c: char| c.is_ascii_digit()) && times(number).is_none();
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
    // Most categories are the user's own. Only the first can put a card outside the deck.
    let categories = mark.strip_prefix('[')?.trim_end_matches(']');
    let name = |category: &str| category.split('{').next().map(String::from);
    let first = categories.split(',').next()?;
    match name(first)?.as_str() {
        _ if categories.split(',').any(|category| name(category).as_deref() == Some("commander")) => {
            Some(Section::Commander)
        }
        name @ ("sideboard" | "maybeboard") => section(name),
        _ => first.contains("{nodeck}").then_some(Section::Outside),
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

    let count = count.or_else(|| marks.iter().find_map(|mark| times(mark)));
    let section =
        marks.iter().find_map(|mark| marked_section(mark)).or(sideboard.map(|_| Section::Sideboard));
    let size = marks
        .first()
        .and_then(|mark| mark.trim_matches(['(', ')', '[', ']']).parse().ok())
        .filter(|_| count.is_none());
    // One that begins like a number, or is garbled, is more likely a card with a slip in it.
    let is_plain = !name.trim_start_matches(['-', '+', '.']).starts_with(char::is_numeric)
        && !name.contains(|c: char| c.is_control() && c != '\t');
    CardLine {
        count,
        name: &name[..name.floor_char_boundary(NAME_BYTES)],
        section,
        is_known: known.is_some(),
        could_head: is_plain && section.is_none() && size.is_none(),
        sized: size.map(|size| (Heading::Group, size)),
    }
}

/// The rest of the line, and what began it, if the parser takes that.
fn prefix<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = ()>,
    line: &'a str,
) -> (&'a str, Option<T>) {
    parser.parse(line).map_or((line, None), |(rest, value)| (rest.trim_start(), Some(value)))
}
