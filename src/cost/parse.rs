//! Reading costs in the three notations.

use super::error::{Flaw, ParseErrorKind, Parsed};
use super::{Draft, ManaType, ManaTypes, Notation, Symbol, SymbolKind};
use crate::Limit;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{Offset, Parser};

const SYMBOLS: &str = "symbols are numbers, X, W, U, B, R, G, C, S, and pairs such as W/U, 2/G and G/P";

/// The symbol that each single character stands for.
static BY_CHARACTER: [Option<Symbol>; 256] = {
    let mut table = [None; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = match (byte.to_ascii_uppercase(), ManaType::from_letter(byte as char)) {
            (_, Some(mana)) => Some(Symbol::new(SymbolKind::Typed, ManaTypes::of(mana))),
            (b'0'..=b'9', _) => Some(Symbol::generic((byte - b'0') as u32)),
            (b'X', _) => Some(Symbol::bare(SymbolKind::X)),
            (b'Y', _) => Some(Symbol::bare(SymbolKind::Y)),
            (b'Z', _) => Some(Symbol::bare(SymbolKind::Z)),
            (b'S', _) => Some(Symbol::bare(SymbolKind::Snow)),
            (b'L', _) => Some(Symbol::bare(SymbolKind::Legendary)),
            (b'D', _) => Some(Symbol::bare(SymbolKind::LandDrop)),
            (b'H', _) => Some(Symbol::bare(SymbolKind::AnyPhyrexian)),
            _ => None,
        };
        byte += 1;
    }
    table
};

/// Appends the symbols of `text`, which is in the given notation or else in the one that it suggests.
#[inline(always)]
pub(super) fn read<'a>(
    text: &'a [u8],
    named: Option<Notation>,
    cost: &mut Draft<'_>,
) -> Result<(), Flaw<'a>> {
    let (mut rest, mut notation) = (text, named);
    while let Some(&first) = rest.first() {
        let (after, symbol) = if first == b'{' {
            braced(rest)?
        } else if let after = blanks(rest)
            && after.len() < rest.len()
        {
            rest = after;
            continue;
        } else if cost.symbols.is_empty() && is_no_cost(rest) {
            return Ok(());
        } else {
            bare(rest, *notation.get_or_insert_with(|| suggested_notation(text)))?
        };
        cost.push(symbol).map_err(|limit| Flaw::limit(limit, &rest[..rest.offset(after)]))?;
        rest = after;
    }
    Ok(())
}

/// Skips white space, with the no-break spaces and byte order marks that pasted text brings.
pub(crate) fn blanks(mut input: &[u8]) -> &[u8] {
    loop {
        input = match input.trim_ascii_start() {
            [0xC2, 0xA0, rest @ ..] | [0xEF, 0xBB, 0xBF, rest @ ..] => rest,
            rest => return rest,
        };
    }
}

fn is_no_cost(text: &[u8]) -> bool {
    let word = |input, word: &str| {
        let (start, rest) = blanks(input).split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word.as_bytes()).then_some(rest)
    };
    word(text, "no").and_then(|rest| word(rest, "cost")).is_some_and(|rest| blanks(rest).is_empty())
}

/// Spaced if white space parts two bare tokens, or if the text is one token of letters that spell one
/// symbol. Otherwise compact.
fn suggested_notation(text: &[u8]) -> Notation {
    let (mut rest, mut seen_bare, mut parted) = (blanks(text), false, false);
    if let Ok((after, lone)) = token(rest)
        && blanks(after).is_empty()
    {
        let is_one_symbol = lone.iter().all(u8::is_ascii_alphabetic) && spelled(lone).is_ok();
        return if is_one_symbol { Notation::Spaced } else { Notation::Compact };
    }
    while let Ok((after, part)) = alt((recognize(braces), token)).parse(rest) {
        let is_bare = part[0] != b'{';
        if is_bare && parted {
            return Notation::Spaced;
        }
        rest = blanks(after);
        seen_bare |= is_bare;
        parted |= seen_bare && rest.len() < after.len();
    }
    Notation::Compact
}

/// Everything up to white space or a brace.
fn token(input: &[u8]) -> Parsed<'_, &[u8]> {
    let (_, run) = take_till1(|byte: u8| byte == b'{' || byte.is_ascii_whitespace()).parse(input)?;
    let is_wide_blank = |&at: &usize| !run[at].is_ascii() && blanks(&run[at..]).len() < run.len() - at;
    let (token, rest) = input.split_at((1..run.len()).find(is_wide_blank).unwrap_or(run.len()));
    Ok((rest, token))
}

fn braces(input: &[u8]) -> Parsed<'_, &[u8]> {
    delimited(char('{'), take_till(|byte| byte == b'}' || byte == b'{'), char('}')).parse(input)
}

#[inline]
pub(crate) fn braced(input: &[u8]) -> Parsed<'_, Symbol> {
    // Nearly every symbol in print is one character long.
    if let [b'{', character, b'}', rest @ ..] = input
        && let Some(symbol) = BY_CHARACTER[usize::from(*character)]
    {
        return Ok((rest, symbol));
    }
    long_braced(input)
}

fn long_braced(input: &[u8]) -> Parsed<'_, Symbol> {
    let Ok((rest, body)) = braces(input) else {
        let (_, at) = recognize((char('{'), take_while(|byte: u8| byte.is_ascii_graphic() && byte != b'{')))
            .parse(input)?;
        return Flaw { kind: ParseErrorKind::UnclosedBrace, at, hint: "close it with `}`" }.fail();
    };
    let whole = &input[..input.offset(rest)];
    let symbol = spelled(body.trim_ascii()).map_err(|flaw| nom::Err::Failure(Flaw { at: whole, ..flaw }))?;
    let is_pair = symbol.kind() == SymbolKind::TwoHybrid
        || symbol.kind() == SymbolKind::Typed && symbol.types().count() == 2;
    if is_pair && !body.iter().any(is_slash) {
        return unknown(whole, "write a slash for a hybrid, as in {W/U}, or two symbols, as in {W}{U}")
            .fail();
    }
    Ok((rest, symbol))
}

fn bare(input: &[u8], notation: Notation) -> Parsed<'_, Symbol> {
    if input.starts_with(b"//") {
        let hint = "give the cost of the half that is cast";
        return Flaw { kind: ParseErrorKind::SplitCost, at: &input[..2], hint }.fail();
    }
    let (rest, spelling) = match notation {
        Notation::Compact => alt((compact_spelling, token)).parse(input)?,
        Notation::Spaced => token(input)?,
        Notation::Braces => {
            let hint = "this notation puts each symbol in braces, as in {2}{W}";
            return Flaw { kind: ParseErrorKind::Syntax, at: token(input)?.1, hint }.fail();
        }
    };
    Ok((rest, spelled(spelling).map_err(nom::Err::Failure)?))
}

/// A number or a character, and any more that slashes join to it.
fn compact_spelling(input: &[u8]) -> Parsed<'_, &[u8]> {
    let part = || alt((digit1, recognize(satisfy(|c| c.is_ascii_alphabetic())), tag("½"), tag("∞")));
    recognize((part(), many0_count(preceded(one_of("/\\"), part())))).parse(input)
}

fn is_slash(byte: &u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

fn unknown<'a>(at: &'a [u8], hint: &'static str) -> Flaw<'a> {
    Flaw { kind: ParseErrorKind::UnknownSymbol, at, hint }
}

/// A whole number, up to the limit on mana.
pub(crate) fn number(input: &[u8]) -> Parsed<'_, u32> {
    let (rest, digits) = digit1(input)?;
    let value = digits
        .iter()
        .fold(0u32, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()));
    match Limit::Mana.check(value) {
        Ok(value) => Ok((rest, value)),
        Err(limit) => Flaw::limit(limit, digits).fail(),
    }
}

/// The one symbol that all of `spelling` stands for.
fn spelled(spelling: &[u8]) -> Result<Symbol, Flaw<'_>> {
    let half = |types| Ok(Symbol::new(SymbolKind::Half, types));
    match spelling {
        [character] if let Some(symbol) = BY_CHARACTER[usize::from(*character)] => Ok(symbol),
        [b'P' | b'p'] => Err(unknown(spelling, "a Phyrexian symbol names its color, as in G/P")),
        [b'T' | b't' | b'Q' | b'q' | b'E' | b'e'] => Err(unknown(spelling, "that symbol is not mana")),
        [_, ..] if spelling.iter().all(u8::is_ascii_digit) => Ok(Symbol::generic(number(spelling)?.1)),
        [b'H' | b'h', b'W' | b'w'] | [b'W' | b'w', b'H' | b'h'] => half(ManaTypes::W),
        [b'H' | b'h', b'R' | b'r'] | [b'R' | b'r', b'H' | b'h'] => half(ManaTypes::R),
        _ if spelling == "½".as_bytes() => half(ManaTypes::empty()),
        _ if spelling == "∞".as_bytes() => Ok(Symbol::bare(SymbolKind::Infinite)),
        _ => joined(spelling).ok_or_else(|| {
            let is_run =
                spelling.len() > 1 && spelling.iter().all(|&c| BY_CHARACTER[usize::from(c)].is_some());
            unknown(
                spelling,
                if is_run { "write each symbol apart, as in `2 W W` or {2}{W}{W}" } else { SYMBOLS },
            )
        }),
    }
}

/// A hybrid or Phyrexian symbol: its parts in any order, with or without slashes.
fn joined(spelling: &[u8]) -> Option<Symbol> {
    const TWO: u8 = 1 << 6;
    const LIFE: u8 = 1 << 7;
    let (mut rest, mut parts) = (spelling, 0u8);
    loop {
        let (&character, after) = rest.split_first()?;
        let part = match character {
            b'2' => TWO,
            b'P' | b'p' => LIFE,
            _ => BY_CHARACTER[usize::from(character)]?.types().bits(),
        };
        if part & !parts == 0 {
            return None;
        }
        parts |= part;
        if after.is_empty() {
            break;
        }
        let slash: Parsed<'_, _> = opt(one_of("/\\")).parse(after.trim_ascii_start());
        rest = slash.ok().map_or(after, |(rest, slash)| slash.map_or(after, |_| rest.trim_ascii_start()));
    }
    let types = ManaTypes::from_bits_truncate(parts);
    let kind = match (parts & (TWO | LIFE), types.count(), types.contains(ManaTypes::C)) {
        (0, 2, _) => SymbolKind::Typed,
        (TWO, 1, false) => SymbolKind::TwoHybrid,
        (LIFE, 1, _) | (LIFE, 2, false) => SymbolKind::Phyrexian,
        _ => return None,
    };
    Some(Symbol::new(kind, types))
}
