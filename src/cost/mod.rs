//! Mana symbols and costs: reading, printing and what can be said of them without a board.

pub(crate) mod error;
mod mana;
mod modifiers;
pub(crate) mod parse;
mod print;
mod symbol;
mod table;
mod tags;

pub use error::{ParseError, ParseErrorKind};
pub use mana::{ManaType, ManaTypes};
pub use modifiers::{Modifiers, SpendAs};
pub use symbol::{Symbol, SymbolKind};
pub use table::ManaTable;
pub use tags::Tags;

use crate::Limit;
use alloc::vec::Vec;
use core::{fmt, hash, str::FromStr};
use smallvec::SmallVec;

/// A way to write a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    /// `{2}{W}{U/P}`, as cards print it.
    Braces,
    /// `2 W U/P`: one symbol a token. The parts of a token come in any order, and the slash is optional.
    Spaced,
    /// `2WU/P`. A symbol that would be ambiguous takes braces.
    Compact,
}

/// A mana cost: its symbols, in the order in which they were written.
///
/// [`str::parse`] reads any notation. Text with white space between bare tokens is spaced. A lone token
/// of letters that spell one symbol, such as `GW` or `PG`, is that symbol. All else, such as `2W`, `WW`
/// and `1GW`, is compact.
///
/// Empty text and `no cost` give the [absent](Self::is_absent) cost, which is not `{0}` and cannot be
/// paid. It is also the default.
///
/// ```
/// use manasolve::{Cost, ManaTypes, Notation};
///
/// let cost: Cost = "2 RB pg".parse()?;
/// assert_eq!(cost.to_string(), "{2}{B/R}{G/P}");
/// assert_eq!(cost.display(Notation::Compact).to_string(), "2B/RG/P");
/// assert_eq!(cost.mana_value(), 4.0);
/// assert_eq!(cost.colors(), ManaTypes::B | ManaTypes::R | ManaTypes::G);
/// # Ok::<(), manasolve::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Cost {
    /// See [`Self::demand`].
    demand: ManaTable,
    tally: Tally,
    symbols: SmallVec<[Symbol; 10]>,
}

/// What a cost holds besides its table.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The sum of the numbers.
    generic: u32,
    /// That, and one for each symbol that is [`SymbolKind::Typed`] or snow.
    fixed_mana: u32,
    /// A bit for each [`SymbolKind`] that is present.
    kinds: u16,
}

/// A cost while its symbols are being added.
struct Draft<'a> {
    demand: ManaTable,
    tally: Tally,
    symbols: &'a mut SmallVec<[Symbol; 10]>,
}

impl Draft<'_> {
    #[inline(always)]
    fn push(&mut self, symbol: Symbol) -> Result<(), Limit> {
        let is_typed = symbol.kind() == SymbolKind::Typed;
        let is_one_mana = is_typed | (symbol.kind() == SymbolKind::Snow);
        Limit::Symbols.check(self.symbols.len() + 1)?;
        self.tally.fixed_mana = Limit::Mana
            .check(u64::from(self.tally.fixed_mana) + u64::from(symbol.number()) + u64::from(is_one_mana))?;
        self.tally.generic += symbol.number();
        self.tally.kinds |= 1 << symbol.kind() as u16;
        let types = if is_typed { symbol.types() } else { ManaTypes::empty() };
        self.demand = self.demand.plus(ManaTable::demand(types));
        self.symbols.push(symbol);
        Ok(())
    }
}

impl Cost {
    /// Reads a cost in the given notation.
    ///
    /// # Errors
    /// The text is no cost in that notation, or is past a limit.
    pub fn parse(text: &str, notation: Notation) -> Result<Self, ParseError> {
        Self::read(text, Some(notation))
    }

    /// Reads the costs of a split card, such as `{1}{R} // {1}{U}`. Text without `//` gives one cost.
    ///
    /// # Errors
    /// A part is no cost, or the text is past a limit.
    pub fn parse_split(text: &str, notation: Option<Notation>) -> Result<Vec<Self>, ParseError> {
        let read = |half| Self::read(half, notation).map_err(|e| e.shifted(nom::Offset::offset(text, half)));
        let halves = text.split("//").zip(1usize..).map(|(half, count)| match Limit::Halves.check(count) {
            Ok(_) => read(half),
            Err(limit) => Err(error::Flaw::limit(limit, half.as_bytes()).locate(text)),
        });
        halves.collect()
    }

    #[inline]
    fn read(text: &str, notation: Option<Notation>) -> Result<Self, ParseError> {
        Self::build(|draft| parse::read(text.as_bytes(), notation, draft)).map_err(|flaw| flaw.locate(text))
    }

    /// The cost of these symbols.
    ///
    /// # Errors
    /// There are too many symbols, or they come to too much mana.
    pub fn from_symbols(symbols: impl IntoIterator<Item = Symbol>) -> Result<Self, Limit> {
        Self::build(|draft| symbols.into_iter().try_for_each(|symbol| draft.push(symbol)))
    }

    #[inline(always)]
    fn build<E>(fill: impl FnOnce(&mut Draft<'_>) -> Result<(), E>) -> Result<Self, E> {
        use SymbolKind::{Generic, Typed, X, Y, Z};
        let mut symbols = SmallVec::new();
        let mut draft = Draft { demand: ManaTable::ZERO, tally: Tally::default(), symbols: &mut symbols };
        fill(&mut draft)?;
        let Draft { demand, tally, .. } = draft;
        let mut cost = Self { demand, tally, symbols };
        let is_simple = (tally.fixed_mana <= 255) & cost.has_only([Generic, Typed, X, Y, Z]);
        cost.demand =
            demand.with(ManaTypes::all(), tally.fixed_mana).with(ManaTypes::empty(), (!is_simple).into());
        Ok(cost)
    }

    /// The symbols, in the order in which they were written.
    #[inline]
    #[must_use]
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// Whether this is the lack of a cost, as a land has. It cannot be paid, unlike `{0}`.
    #[inline]
    #[must_use]
    pub fn is_absent(&self) -> bool {
        self.tally.kinds == 0
    }

    /// Whether the cost has a symbol of this kind.
    #[inline]
    #[must_use]
    pub fn has(&self, kind: SymbolKind) -> bool {
        self.tally.kinds >> kind as u16 & 1 != 0
    }

    /// The mana value, with X as 0. It is a whole number unless the cost has a joke symbol.
    #[must_use]
    pub fn mana_value(&self) -> f64 {
        self.mana_value_with_x(0)
    }

    /// The mana value on the stack, where each `{X}` counts as `x`.
    #[must_use]
    pub fn mana_value_with_x(&self, x: u32) -> f64 {
        let value =
            |symbol: &Symbol| if symbol.kind() == SymbolKind::X { x.into() } else { symbol.mana_value() };
        self.symbols.iter().fold(0.0, |sum, symbol| sum + value(symbol))
    }

    /// The colors of the symbols.
    #[must_use]
    pub fn colors(&self) -> ManaTypes {
        self.symbols.iter().map(|symbol| symbol.colors()).collect()
    }

    /// How many symbols are of at least one of these colors.
    #[must_use]
    pub fn devotion(&self, colors: ManaTypes) -> u32 {
        self.symbols.iter().filter(|symbol| symbol.colors().intersects(colors)).count() as u32
    }

    /// The cost with its numbers summed and its symbols sorted, so that equivalent costs are equal.
    ///
    /// The order is X, Y, Z, the number, `{S}`, `{2/W}` and its like, `{C}`, the colors and hybrids from
    /// white to green, Phyrexian symbols, and jokes.
    #[must_use]
    pub fn normalized(&self) -> Self {
        let generic = self.tally.generic;
        let mut symbols: Vec<_> =
            self.symbols.iter().copied().filter(|symbol| symbol.kind() != SymbolKind::Generic).collect();
        symbols.extend(
            (generic > 0 || symbols.is_empty() && !self.is_absent()).then_some(Symbol::generic(generic)),
        );
        symbols.sort_unstable_by_key(|symbol| (symbol.kind(), symbol.colors(), symbol.types()));
        Self::from_symbols(symbols).expect("it has no more symbols and no more mana than this cost")
    }

    /// The symbols of this cost, then those of `other`. An absent cost stays absent when it is added to.
    ///
    /// # Errors
    /// The sum has too many symbols, or too much mana.
    pub fn checked_add(&self, other: &Self) -> Result<Self, Limit> {
        let added = if self.is_absent() { &[] } else { other.symbols() };
        Self::from_symbols(self.symbols.iter().chain(added).copied())
    }

    /// The cost as text in the given notation. It reads back, whether or not the notation is named.
    #[must_use]
    pub fn display(&self, notation: Notation) -> impl fmt::Display {
        fmt::from_fn(move |f| print::write(&self.symbols, notation, f))
    }

    /// For each set of types, the [`SymbolKind::Typed`] symbols that only those types pay. The set of all
    /// types counts all of the [fixed mana](Self::fixed_mana).
    ///
    /// The empty set has nothing to count, so it holds 1 unless the cost [is simple](Self::is_simple). With that,
    /// the usual question reads one cache line of the cost.
    #[inline]
    pub(crate) fn demand(&self) -> &ManaTable {
        &self.demand
    }

    /// Whether the demand is the whole cost while X, Y and Z are 0.
    #[inline]
    pub(crate) fn is_simple(&self) -> bool {
        self.demand.get(ManaTypes::empty()) == 0
    }

    #[inline]
    pub(crate) fn generic(&self) -> u32 {
        self.tally.generic
    }

    #[inline]
    pub(crate) fn fixed_mana(&self) -> u32 {
        self.tally.fixed_mana
    }

    /// Whether the cost exists, and has symbols of these kinds alone.
    #[inline]
    fn has_only<const N: usize>(&self, kinds: [SymbolKind; N]) -> bool {
        let allowed = kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u16);
        (self.tally.kinds & !allowed == 0) & !self.is_absent()
    }

    /// Whether there is a cost, and it has no joke symbol.
    #[inline]
    pub(crate) fn is_payable(&self) -> bool {
        (1..1 << SymbolKind::Half as u16).contains(&self.tally.kinds)
    }

    #[inline]
    pub(crate) fn joke(&self) -> Option<Symbol> {
        let has_joke = self.tally.kinds >> SymbolKind::Half as u16 != 0;
        has_joke.then(|| self.symbols.iter().copied().find(|symbol| symbol.is_joke())).flatten()
    }
}

impl Default for Cost {
    #[inline]
    fn default() -> Self {
        Self::build(|_| Ok::<_, core::convert::Infallible>(())).unwrap_or_else(|never| match never {})
    }
}

impl FromStr for Cost {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text, None)
    }
}

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        self.symbols == other.symbols
    }
}

impl Eq for Cost {}

impl hash::Hash for Cost {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.symbols.hash(state);
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print::write(&self.symbols, Notation::Braces, f)
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cost({self})")
    }
}
