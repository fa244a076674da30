//! Reading the notation.

use crate::Purpose;
use crate::cost::error::{Flaw, Parsed};
use crate::cost::parse::{blanks, braced, number};
use crate::solver::source::ability::{Bundle, Units};
use crate::{
    Ability, Amounts, Cost, Limit, Mana, ManaType, ManaTypes, Pool, Restriction, Source, Symbol, Tags,
};
use crate::{ParseError, ParseErrorKind};
use alloc::{string::String, vec, vec::Vec};
use core::str::FromStr;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while1};
use nom::character::complete::char;
use nom::combinator::{opt, peek, verify};
use nom::multi::{fold_many1, many0, many1};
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

pub(super) fn is_tag_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'\'')
}

/// Runs a parser over all of a text.
fn whole<T>(text: &str, hint: &'static str, parser: fn(&[u8]) -> Parsed<'_, T>) -> Result<T, ParseError> {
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
fn unexpected<'a>(input: &'a [u8], hint: &'static str) -> Flaw<'a> {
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

fn within<'a, T>(value: Result<T, Limit>, input: &'a [u8], rest: &'a [u8]) -> Parsed<'a, T> {
    value.map_or_else(
        |limit| Flaw::limit(limit, &input[..input.offset(rest)]).fail(),
        |value| Ok((rest, value)),
    )
}

/// What follows a punctuation mark, if that comes next.
fn after(input: &[u8], mark: u8) -> Option<&[u8]> {
    blanks(input).strip_prefix(&[mark]).map(blanks)
}

/// What follows a keyword in either letter case, if that comes next.
fn after_word<'a>(input: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let matched: Parsed<'_, _> = tag_no_case(word).parse(blanks(input));
    matched
        .ok()
        .map(|(rest, _)| rest)
        .filter(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic))
        .map(blanks)
}

/// One or more items with a mark between them.
fn separated<'a, T>(
    input: &'a [u8],
    mark: u8,
    hint: &'static str,
    item: fn(&[u8]) -> Parsed<'_, T>,
) -> Parsed<'a, Vec<T>> {
    separated_past(u32::MAX, input, mark, hint, item)
}

/// The same, but it stops at the first item past `most`, for the caller to refuse.
fn separated_past<'a, T>(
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

/// One thing that an ability costs.
enum Expense {
    Mana(Vec<Symbol>),
    Life(u32),
    Source,
}

fn price(input: &[u8]) -> Parsed<'_, Expense> {
    if let Some(rest) = after_word(input, "consume") {
        return Ok((rest, Expense::Source));
    }
    if input.starts_with(b"{") {
        return many1(preceded(peek(char('{')), braced)).map(Expense::Mana).parse(input);
    }
    let (rest, life) = number(input)?;
    let rest = after_word(rest, "life").ok_or(nom::Err::Error(unexpected(rest, "")))?;
    Ok((rest, Expense::Life(life)))
}

/// Whether the ability at the start of `input` has a part before a colon.
fn has_prices(input: &[u8]) -> bool {
    let is_price_byte = |byte: &&u8| !matches!(byte, b':' | b';' | b'"' | b'|');
    let (before, rest) = input.split_at(input.iter().take_while(is_price_byte).count());
    rest.starts_with(b":") && !before.windows(4).any(|word| word.eq_ignore_ascii_case(b"only"))
}

fn ability(input: &[u8]) -> Parsed<'_, Ability> {
    const PRICES: &str =
        "an ability costs mana in braces, life or the source, as in `{1} + 2 life + consume:`";
    let (rest, prices) = if has_prices(input) {
        let (rest, prices) = separated(input, b'+', PRICES, price)?;
        (after(rest, b':').ok_or(nom::Err::Failure(unexpected(rest, PRICES)))?, prices)
    } else {
        (input, Vec::new())
    };
    let written = input[..input.offset(rest)].trim_ascii_end();
    let (rest, mut ability) = after_word(rest, "covers").map_or_else(|| adds(rest), covers)?;
    let (mut fee, mut life) = (Vec::new(), 0u32);
    for price in prices {
        match price {
            Expense::Mana(more) => fee.extend(more),
            Expense::Life(more) => life = life.saturating_add(more),
            Expense::Source => ability = ability.consuming(),
        }
    }
    let (_, (fee, ability)) =
        within(Cost::from_symbols(fee).and_then(|fee| Ok((fee, ability.paying_life(life)?))), input, rest)?;
    let Ok(ability) = ability.costing(&fee) else {
        let hint =
            "an ability costs numbers, types, hybrids and {S}; write one ability for each other way to pay";
        return Flaw { kind: ParseErrorKind::Syntax, at: written, hint }.fail();
    };
    let (rest, restriction) = restriction(rest)?;
    Ok((rest, ability.restricted(restriction)))
}

fn tag(input: &[u8]) -> Parsed<'_, String> {
    let character = alt((preceded(char('\\'), byte), verify(byte, |byte| !b"\"\\".contains(byte))));
    let quoted = delimited(char('"'), many0(character), char('"'));
    let bare = take_while1(is_tag_byte).map(<[u8]>::to_vec);
    alt((bare, quoted)).map_opt(|bytes| String::from_utf8(bytes).ok()).parse(input)
}

fn tags(input: &[u8]) -> Parsed<'_, Tags> {
    if let Some(rest) = after(input, b'*') {
        return Ok((rest, Tags::default()));
    }
    let (rest, tags) = separated(input, b'&', "write a tag such as `creature`, one in quotes, or `*`", tag)?;
    Ok((rest, tags.into_iter().collect()))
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
        (rest, Some(count)) if after_word(rest, "life").is_none() => {
            (after_word(rest, "x").unwrap_or(blanks(rest)), count)
        }
        _ => (input, 1),
    };
    let snow = after_snow(rest);
    let (mut rest, mut labels) = (snow.unwrap_or(rest), Tags::default());
    if let Some(inside) = after(rest, b'[') {
        let (end, found) = tags(inside)?;
        labels = found;
        rest = after(end, b']').ok_or(nom::Err::Failure(unexpected(end, "close the tags with `]`")))?;
    }
    let (rest, source) = if let Some(found) = named(rest) {
        found
    } else if let Some(rest) = after_word(rest, "none") {
        (rest, Source::one_of(ManaTypes::empty()))
    } else {
        let (end, abilities) = separated_past(Limit::Abilities.max(), rest, b';', SOURCE, ability)?;
        within(Source::new(abilities), rest, end)?
    };
    let source = if labels.is_empty() { source } else { source.tagged(labels) };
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
    let (mut pool, mut parts) = (Pool::new(), 0);
    while !input.is_empty() {
        let snow = after_snow(input);
        let (rest, (amounts, restriction)) = (amounts, restriction).parse(snow.unwrap_or(input))?;
        // Each part is compared with those before it.
        parts += 1;
        within(Limit::Sources.check(parts), input, rest)?;
        for (kind, amount) in amounts.iter() {
            within(
                pool.add_restricted(Mana { kind, snow: snow.is_some() }, amount, &restriction),
                input,
                rest,
            )?;
        }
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
