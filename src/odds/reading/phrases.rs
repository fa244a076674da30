//! The Oracle phrases about lands: when they enter tapped, what they ask for, and what finds them.

use crate::cards::words::{Read, adds_mana, article, number, or, whole};
use crate::odds::condition::{Condition, LandTypes};
use crate::odds::piece::Fetch;
use crate::odds::setting::Setting;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::combinator::{opt, value};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, terminated};

/// "Island", "basic lands", "Urza's Tower".
fn land_type(input: &str) -> Read<'_, LandTypes> {
    let word = take_while1(|c: char| c.is_alphabetic() || c == '-').map_opt(LandTypes::of_word);
    let basic = value(LandTypes::BASIC, (tag("basic land"), opt(tag("s"))));
    alt((basic, preceded(opt(tag("Urza's ")), word))).parse(input)
}

/// "Plains or an Island".
fn any_of(input: &str) -> Read<'_, LandTypes> {
    separated_list1(or, preceded(opt(article), land_type)).map(LandTypes::from_iter).parse(input)
}

/// What follows "unless", "if" or "only if".
pub(super) fn condition(text: &str, setting: &Setting) -> Option<Condition> {
    let at_least = (number, tag(" or more "), opt(tag("other ")), any_of);
    let at_most = terminated(number, tag(" or fewer other lands"));
    let both = (article, land_type, tag(" and "), article, land_type);
    let controls = alt((
        at_least.map(|(count, .., types)| Condition::AtLeast(count, types)),
        at_most.map(Condition::AtMost),
        both.map(|(_, first, .., second)| Condition::Each(first | second)),
        any_of.map(|types| Condition::AtLeast(1, types)),
    ));
    match text {
        "you have two or more opponents" => Some(Condition::when(setting.is_commander)),
        "it's your first, second, or third turn of the game" => Some(Condition::UntilTurn(3)),
        _ => whole(preceded(tag("you control "), controls), text),
    }
}

/// When a permanent with this line enters untapped: `None` if the line is about something else, and an error if
/// the condition is not understood.
pub(super) fn entering(line: &str, setting: &Setting) -> Option<Result<Condition, ()>> {
    let first = line.split('.').next()?;
    let reveals = delimited(tag("As ~ enters, you may reveal "), any_of, tag(" card from your hand"));
    let known = if !(line.contains("~ enters tapped") || line.contains("If you don't, it enters tapped")) {
        return None;
    } else if first == "~ enters tapped" || first.starts_with("~ enters tapped with ") {
        Some(Condition::Never)
    } else if let Some(text) = first.strip_prefix("~ enters tapped unless ") {
        condition(text, setting)
    } else if line.contains(" life. If you don't, it enters tapped") {
        Some(Condition::Always)
    } else if first == "If you control two or more other lands, ~ enters tapped" {
        Some(Condition::AtMost(1))
    } else {
        whole(reveals, first).map(Condition::Reveals)
    };
    Some(known.ok_or(()))
}

/// The lands that leave as a land enters.
pub(super) struct Toll {
    pub(super) takes: u32,
    pub(super) returns: bool,
    /// Whether any land will do, after it is tapped for mana.
    pub(super) is_exact: bool,
}

pub(super) fn toll(line: &str) -> Option<Toll> {
    let text = ["When ~ enters, ", "If ~ would enter, "].iter().find_map(|start| line.strip_prefix(start))?;
    let toll = |takes, returns, is_exact| Some(Toll { takes, returns, is_exact });
    match text.split('.').next()? {
        "return a land you control to its owner's hand" => toll(1, true, true),
        "sacrifice a land" => toll(1, false, true),
        "sacrifice two lands" => toll(2, false, true),
        "sacrifice two untapped lands instead" => toll(2, false, false),
        text if text.starts_with("sacrifice it unless you return ") => toll(1, true, false),
        text if text.starts_with("sacrifice a") && text.ends_with(" instead") => toll(1, false, false),
        _ => None,
    }
}

/// A search for a land that costs no mana beyond the card's own, with whether that is all that it finds.
pub(super) fn fetch(line: &str, setting: &Setting) -> Option<(Fetch, bool)> {
    let life = opt((tag("Pay "), number, tag(" life, ")));
    let start = alt((
        value((), (opt(tag("{T}, ")), life, tag("Sacrifice ~: S"))),
        value(
            (),
            (
                tag("When ~ enters, "),
                opt(alt((tag("you may "), tag("sacrifice it. When you do, ")))),
                tag("s"),
            ),
        ),
        value((), tag("S")),
    ));
    let is_one = alt((value(true, article), value(false, (tag("up to "), number, tag(" ")))));
    let found = (is_one, opt(tag("basic ")), any_of, tag(" card"), opt(tag("s")), tag(", "));
    let them = alt((tag("it"), tag("that card"), tag("them"), tag("one")));
    let put = (opt(tag("reveal those cards, ")), tag("put "), them, tag(" onto the battlefield"));
    let (rest, (_, (is_one, basic, any_of, ..), _, tapped)) =
        ((start, tag("earch your library for ")), found, put, opt(tag(" tapped"))).parse(line).ok()?;
    // "Four or more lands" counts the one that was found.
    let untaps = rest.split_once(". Then if ").and_then(|(_, text)| text.strip_suffix(", untap that land."));
    let ready = match untaps.and_then(|text| condition(text, setting)) {
        Some(Condition::AtLeast(count, LandTypes::LAND)) => {
            Condition::AtLeast(count.saturating_sub(1), LandTypes::LAND)
        }
        _ => Condition::Never,
    };
    let is_whole = is_one && (ready != Condition::Never || !rest.contains("untap"));
    Some((Fetch { any_of, is_basic_only: basic.is_some(), ready: tapped.map(|_| ready) }, is_whole))
}

/// Whether a line that is no mana ability could still bring the player mana or lands, or save them some.
pub(super) fn bears_on_mana(line: &str) -> bool {
    const PHRASES: [&str; 9] = [
        "treasure token",
        "additional land",
        "land card from your hand onto",
        "untap target land",
        " less to cast",
        "landcycling",
        "lands you control have",
        "enter untapped",
        "powerstone token",
    ];
    let line = line.to_lowercase();
    let sought = line.split_once("search your library for ").and_then(|(_, rest)| rest.split(" card").next());
    let cycled = line.split_once("cycling").map(|(kind, _)| kind);
    let names_land = |text: &str| text.split([' ', ',']).any(|word| LandTypes::of_word(word).is_some());
    PHRASES.iter().any(|phrase| line.contains(phrase))
        || sought.into_iter().chain(cycled).any(names_land)
        || adds_mana(&line)
}
