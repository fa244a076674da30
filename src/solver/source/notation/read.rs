//! Reading the notation.

use super::expenses;
use super::words::{
    after, after_word, bracketed, separated, separated_past, tags, unexpected, whole, within,
};
use crate::cost::error::Parsed;
use crate::cost::parse::{blanks, number};
use crate::solver::source::bundle::{Bundle, Units};
use crate::solver::source::pool::Traits;
use crate::{
    Ability, Amounts, Limit, ManaType, ManaTypes, ParseError, Pool, Purpose, Restriction, Source, Tags,
};
use alloc::vec;
use core::str::FromStr;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::char;
use nom::combinator::{opt, verify};
use nom::multi::fold_many1;
use nom::number::complete::u8 as byte;
use nom::sequence::{delimited, preceded};
use nom::{Offset, Parser};

const SOURCE: &str = "write mana such as `G`, `W|U` or `CC`, a basic land's name, or `Treasure`";
const MANA: &str = "mana is written with the letters W, U, B, R, G and C";

const BASICS: [(&str, ManaType); 6] = [
    ("plains", ManaType::White),
    ("island", ManaType::Blue),
    ("swamp", ManaType::Black),
    ("mountain", ManaType::Red),
    ("forest", ManaType::Green),
    ("wastes", ManaType::Colorless),
];

fn letter(input: &[u8]) -> Parsed<'_, ManaTypes> {
    let bare = || byte.map_opt(|letter| ManaType::from_letter(letter.into())).map(ManaTypes::of);
    alt((bare(), delimited(char('{'), bare(), char('}')))).parse(input)
}

/// `W|U`: letters with bars between them.
fn choice(input: &[u8]) -> Parsed<'_, ManaTypes> {
    let (mut rest, mut types) = letter(input)?;
    while let Some(next) = after(rest, b'|') {
        let (next, more) = letter(next)?;
        rest = next;
        types |= more;
    }
    Ok((rest, types))
}

fn units(input: &[u8]) -> Parsed<'_, Units> {
    let any = tag_no_case("any").map(|_| ManaTypes::COLORS);
    let types = alt((letter, any, delimited(char('('), choice, char(')'))));
    let amount = opt(preceded(char('*'), number)).map(|amount| amount.unwrap_or(1));
    (types, amount).map(|(types, amount)| Units { types, amount }).parse(input)
}

fn bundle(input: &[u8]) -> Parsed<'_, Bundle> {
    if let Some(rest) = after_word(input, "nothing") {
        return Ok((rest, Bundle::new()));
    }
    let push = |mut bundle: Bundle, units| {
        bundle.push(units);
        bundle
    };
    let (rest, bundle) = fold_many1(units, Bundle::new, push).parse(input)?;
    // A word such as `Gate` is one mistake, not a `G` and then another.
    if rest.first().is_some_and(u8::is_ascii_alphabetic) {
        Err(nom::Err::Error(unexpected(input, MANA)))
    } else {
        Ok((rest, bundle))
    }
}

fn adds(input: &[u8]) -> Parsed<'_, Ability> {
    let (rest, options) = separated(input, b'|', SOURCE, bundle)?;
    within(Ability::from_options(options), input, rest)
}

fn covers(input: &[u8]) -> Parsed<'_, Ability> {
    fn part(input: &[u8]) -> Parsed<'_, ManaTypes> {
        alt((char('1').map(|_| ManaTypes::empty()), verify(letter, |&types| types != ManaTypes::C)))
            .parse(input)
    }
    let (rest, parts) =
        separated(input, b'|', "write colors, as in `G|W`, or `1` for generic mana alone", part)?;
    Ok((rest, Ability::covers(parts.into_iter().collect())))
}

fn ability(input: &[u8]) -> Parsed<'_, Ability> {
    let (rest, expenses) = expenses::read(input)?;
    let written = input[..input.offset(rest)].trim_ascii_end();
    let (rest, ability) = match after_word(rest, "unusable") {
        Some(rest) => (rest, Ability::unusable()),
        None => after_word(rest, "covers").map_or_else(|| adds(rest), covers)?,
    };
    let ability = expenses.add_to(ability, written).map_err(nom::Err::Failure)?;
    let (rest, restriction) = restriction(rest)?;
    Ok((rest, ability.restricted(restriction)))
}

fn allowed_use(input: &[u8]) -> Parsed<'_, (Purpose, Tags)> {
    let of_ability = after_word(input, "ability").and_then(|rest| after(rest, b':'));
    let (rest, tags) = tags(of_ability.unwrap_or(input))?;
    Ok((rest, (if of_ability.is_some() { Purpose::Ability } else { Purpose::Spell }, tags)))
}

fn restriction(mut input: &[u8]) -> Parsed<'_, Restriction> {
    let mut restriction = Restriction::default();
    loop {
        if let Some(rest) = after_word(input, "nongeneric") {
            input = rest;
            restriction.nongeneric = true;
        } else if let Some(rest) = after_word(input, "only").filter(|_| restriction.uses.is_none()) {
            let no_use = after(rest, b'(').and_then(|rest| after(rest, b')'));
            let (rest, uses) =
                no_use.map_or_else(|| separated(rest, b'|', "", allowed_use), |rest| Ok((rest, vec![])))?;
            input = rest;
            restriction.uses = Some(uses.into());
        } else {
            return Ok((input, restriction));
        }
    }
}

/// A basic land or a Treasure by its name, in the singular or the plural.
fn named(input: &[u8]) -> Option<(&[u8], Source)> {
    let (word, rest) = input.split_at(input.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    let singular = word.strip_suffix(b"s").or(word.strip_suffix(b"S")).unwrap_or(word);
    let is = |name: &str| {
        word.eq_ignore_ascii_case(name.as_bytes()) || singular.eq_ignore_ascii_case(name.as_bytes())
    };
    if is("treasure") {
        return Some((rest, Ability::single(ManaTypes::COLORS).consuming().into()));
    }
    BASICS.iter().find(|(name, _)| is(name)).map(|&(_, mana)| (rest, mana.into()))
}

fn after_snow(input: &[u8]) -> Option<&[u8]> {
    let rest = after_word(input, "snow")?;
    Some(after_word(after(rest, b'-').unwrap_or(rest), "covered").unwrap_or(rest))
}

fn source(input: &[u8]) -> Parsed<'_, Source> {
    let (rest, count) = match opt(number).parse(input)? {
        (rest, Some(count)) if after_word(rest, "life").or(after_word(rest, "damage")).is_none() => {
            (after_word(rest, "x").unwrap_or(blanks(rest)), count)
        }
        _ => (input, 1),
    };
    let snow = after_snow(rest);
    let rest = snow.unwrap_or(rest);
    let utility = after_word(rest, "utility");
    let (rest, labels) = bracketed(utility.unwrap_or(rest))?;
    let (rest, source) = if let Some(found) = named(rest) {
        found
    } else if let Some(rest) = after_word(rest, "none") {
        (rest, Source::one_of(ManaTypes::empty()))
    } else {
        let (end, abilities) = separated_past(Limit::Abilities.max(), rest, b';', SOURCE, ability)?;
        within(Source::new(abilities), rest, end)?
    };
    let source = match (labels.is_empty(), utility.is_some()) {
        (true, false) => source,
        (_, is_utility) => source.redefined(|definition| {
            definition.tags = labels;
            definition.is_utility = is_utility;
        }),
    };
    Ok((rest, source.with(snow.is_some(), count)))
}

/// Mana of known types, as in `WWU` or `G*300`.
fn amounts(input: &[u8]) -> Parsed<'_, Amounts> {
    let (rest, bundle) = bundle(input)?;
    if bundle.iter().any(|units| units.types.count() > 1) {
        return unexpected(input, "this mana has been made, so its type is known").fail();
    }
    let amounts: Amounts = bundle.iter().map(|units| (units.types.first(), units.amount)).collect();
    within(Limit::Mana.check(amounts.total()).map(|_| amounts), input, rest)
}

fn pool(mut input: &[u8]) -> Parsed<'_, Pool> {
    let mut pool = Pool::new();
    while !input.is_empty() {
        let snow = after_snow(input);
        let (rest, (origin, amounts, restriction)) =
            (bracketed, amounts, restriction).parse(snow.unwrap_or(input))?;
        let traits = Traits { snow: snow.is_some(), restriction: &restriction, origin: &origin };
        within(pool.push(amounts, traits), input, rest)?;
        input = after(rest, b',').unwrap_or(blanks(rest));
    }
    Ok((input, pool))
}

impl Ability {
    /// Reads what an ability adds, such as `WW|WU|UU`, with no cost and no restriction.
    ///
    /// # Errors
    /// The text is anything else.
    pub fn parse_adds(text: &str) -> Result<Self, ParseError> {
        whole(text, MANA, adds)
    }

    /// Reads what a stand-in covers: colors such as `G|W`, or `1`.
    ///
    /// # Errors
    /// The text is anything else.
    pub fn parse_covers(text: &str) -> Result<Self, ParseError> {
        whole(text, "write colors, as in `G|W`, or `1`", covers)
    }
}

impl FromStr for Source {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Most sources are a few letters with bars between them.
        let one = |letter: &[u8]| {
            ManaType::from_letter(letter[0].into()).filter(|_| letter.get(1).is_none_or(|&bar| bar == b'|'))
        };
        let letters = Some(text.as_bytes()).filter(|text| text.len() % 2 == 1 && text.len() < 12);
        if let Some(types) =
            letters.and_then(|text| text.chunks(2).map(|letter| one(letter).map(ManaTypes::of)).collect())
        {
            return Ok(Self::one_of(types));
        }
        let read = || whole(text, SOURCE, source);
        core::cfg_select! {
            feature = "std" => super::recent::or_read(text, read),
            _ => read(),
        }
    }
}

macro_rules! from_text {
    ($($name:ty: $parser:ident, $hint:expr;)*) => {$(
        impl FromStr for $name {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                whole(text, $hint, $parser)
            }
        }
    )*};
}

from_text! {
    Ability: ability, MANA;
    Amounts: amounts, MANA;
    Pool: pool, "a pool is mana such as `GGC`, or parts such as `G, snow U, CC only eldrazi`";
}
