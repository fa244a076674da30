//! What is wrong with a text, and where.

use crate::Limit;
use alloc::string::String;
use core::{fmt, ops::Range};

/// Why a cost, source or pool could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text is no mana symbol.
    UnknownSymbol,
    /// A `{` has no `}`.
    UnclosedBrace,
    /// The text holds the costs of a split card, and one cost was expected.
    SplitCost,
    /// The text does not follow the notation.
    Syntax,
    /// The text is well formed, but too large.
    Limit(Limit),
}

/// Text that could not be read: the cause, the place and a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    kind: ParseErrorKind,
    span: Range<usize>,
    found: String,
    hint: &'static str,
}

impl ParseError {
    /// The cause.
    #[must_use]
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// The bytes of the text that are at fault. It is empty where something is missing.
    #[must_use]
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What to write instead.
    #[must_use]
    pub fn hint(&self) -> &'static str {
        self.hint
    }

    /// A stable name for the cause, as the protocol gives it.
    #[must_use]
    pub fn code(&self) -> &'static str {
        match self.kind {
            ParseErrorKind::UnknownSymbol => "unknown_symbol",
            ParseErrorKind::UnclosedBrace => "unclosed_brace",
            ParseErrorKind::SplitCost => "split_cost",
            ParseErrorKind::Syntax => "syntax",
            ParseErrorKind::Limit(_) => "limit",
        }
    }

    /// The cause in words, without the place and the hint.
    #[must_use]
    pub fn cause(&self) -> impl fmt::Display {
        fmt::from_fn(|f| match self.kind {
            ParseErrorKind::UnknownSymbol => write!(f, "unknown mana symbol `{}`", self.found),
            ParseErrorKind::UnclosedBrace => write!(f, "`{}` has no closing brace", self.found),
            ParseErrorKind::SplitCost => f.write_str("`//` joins the costs of a split card"),
            ParseErrorKind::Syntax if self.found.is_empty() => f.write_str("the text ends too soon"),
            ParseErrorKind::Syntax => write!(f, "unexpected `{}`", self.found),
            ParseErrorKind::Limit(limit) => write!(f, "`{}` is {limit}", self.found),
        })
    }

    /// The same error, in a longer text where the part that was read starts at `offset`.
    pub(super) fn shifted(mut self, offset: usize) -> Self {
        self.span = self.span.start + offset..self.span.end + offset;
        self
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at byte {}: {}", self.cause(), self.span.start, self.hint)
    }
}

impl core::error::Error for ParseError {}

/// A [`ParseError`] in the making: the parsers' error type, which allocates nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flaw<'a> {
    pub(crate) kind: ParseErrorKind,
    /// The part of the whole text that is at fault.
    pub(crate) at: &'a [u8],
    pub(crate) hint: &'static str,
}

pub(crate) type Parsed<'a, T> = nom::IResult<&'a [u8], T, Flaw<'a>>;

impl<'a> Flaw<'a> {
    pub(crate) fn limit(limit: Limit, at: &'a [u8]) -> Self {
        Self { kind: ParseErrorKind::Limit(limit), at, hint: "use a smaller one" }
    }

    /// Stops the parse: no alternative is tried.
    pub(crate) fn fail<T>(self) -> Parsed<'a, T> {
        Err(nom::Err::Failure(self))
    }

    #[cold]
    pub(crate) fn locate(self, text: &str) -> ParseError {
        const QUOTED_CHARACTERS: usize = 40;
        let offset = nom::Offset::offset(text.as_bytes(), self.at);
        let span = text.floor_char_boundary(offset)..text.ceil_char_boundary(offset + self.at.len());
        let found = text[span.clone()].chars().take(QUOTED_CHARACTERS).collect();
        ParseError { kind: self.kind, span, found, hint: self.hint }
    }
}

impl<'a> From<nom::Err<Flaw<'a>>> for Flaw<'a> {
    fn from(error: nom::Err<Self>) -> Self {
        match error {
            nom::Err::Error(flaw) | nom::Err::Failure(flaw) => flaw,
            nom::Err::Incomplete(_) => unreachable!("the parsers all take complete input"),
        }
    }
}

impl<'a> nom::error::ParseError<&'a [u8]> for Flaw<'a> {
    #[inline]
    fn from_error_kind(at: &'a [u8], _: nom::error::ErrorKind) -> Self {
        Self { kind: ParseErrorKind::Syntax, at, hint: "" }
    }

    #[inline]
    fn append(_: &'a [u8], _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}
