//! One mana symbol.

use super::{ManaType, ManaTypes};
use crate::Limit;
use core::fmt::{self, Write};

/// What sort of symbol a [`Symbol`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SymbolKind {
    /// `{X}`
    X,
    /// `{Y}`
    Y,
    /// `{Z}`
    Z,
    /// A number, such as `{3}`.
    Generic,
    /// `{S}`: one mana from a snow source.
    Snow,
    /// `{2/G}`: one mana of the color, or two of any type.
    TwoHybrid,
    /// One mana of one of [`Symbol::types`]: `{W}`, `{C}`, `{W/U}`, `{C/W}`.
    Typed,
    /// `{G/P}`, `{G/W/P}`, `{C/P}`: one mana of one of [`Symbol::types`], or 2 life.
    Phyrexian,
    /// `{½}`, `{HW}`, `{HR}`: half a mana. It cannot be paid.
    Half,
    /// `{∞}`. It cannot be paid.
    Infinite,
    /// `{L}`: mana from a legendary source. It cannot be paid.
    Legendary,
    /// `{D}`: a land drop. It cannot be paid.
    LandDrop,
    /// `{H}`: any Phyrexian symbol, in rules text. It cannot be paid.
    AnyPhyrexian,
}

/// A mana symbol that exists in the game. It prints in braces, in its official spelling.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(
    /// The kind in the top four bits, and below it the number or the types. Four bytes keep a [`Cost`](super::Cost) within two cache lines.
    u32,
);

const KIND_SHIFT: u32 = 28;

impl Symbol {
    pub(super) const fn new(kind: SymbolKind, types: ManaTypes) -> Self {
        Self((kind as u32) << KIND_SHIFT | types.bits() as u32)
    }

    pub(super) const fn bare(kind: SymbolKind) -> Self {
        Self::new(kind, ManaTypes::empty())
    }

    /// The symbol for an amount of generic mana that is known to be below 2^28.
    pub(crate) const fn generic(number: u32) -> Self {
        Self(Self::bare(SymbolKind::Generic).0 | number)
    }

    /// The symbol for this much generic mana.
    ///
    /// # Errors
    /// That is too much mana.
    pub fn from_number(number: u32) -> Result<Self, Limit> {
        Limit::Mana.check(number).map(Self::generic)
    }

    /// What sort of symbol this is.
    #[inline]
    #[must_use]
    pub const fn kind(self) -> SymbolKind {
        use SymbolKind::*;
        match self.0 >> KIND_SHIFT {
            0 => X,
            1 => Y,
            2 => Z,
            3 => Generic,
            4 => Snow,
            5 => TwoHybrid,
            6 => Typed,
            7 => Phyrexian,
            8 => Half,
            9 => Infinite,
            10 => Legendary,
            11 => LandDrop,
            _ => AnyPhyrexian,
        }
    }

    /// The types that the symbol shows: white and blue for `{W/U}`, none for `{3}`.
    #[inline]
    #[must_use]
    pub const fn types(self) -> ManaTypes {
        ManaTypes::from_bits_truncate((self.0 ^ self.number()) as u8)
    }

    /// The symbol's colors. `{C/W}` is white.
    #[must_use]
    pub const fn colors(self) -> ManaTypes {
        self.types().intersection(ManaTypes::COLORS)
    }

    /// The number in a generic symbol, and 0 for any other.
    #[inline]
    #[must_use]
    pub const fn number(self) -> u32 {
        if matches!(self.kind(), SymbolKind::Generic) { self.0 % (1 << KIND_SHIFT) } else { 0 }
    }

    /// What the symbol adds to a mana value. `{X}` adds 0.
    #[must_use]
    pub fn mana_value(self) -> f64 {
        use SymbolKind::*;
        match self.kind() {
            Generic => self.number().into(),
            X | Y | Z | LandDrop => 0.0,
            Half => 0.5,
            Snow | Typed | Phyrexian | Legendary | AnyPhyrexian => 1.0,
            TwoHybrid => 2.0,
            Infinite => f64::INFINITY,
        }
    }

    /// Whether this is one of the joke symbols, which parse and print but cannot be paid.
    #[must_use]
    pub fn is_joke(self) -> bool {
        self.kind() >= SymbolKind::Half
    }

    /// Which of X, Y and Z this is, as 0, 1 or 2.
    #[inline]
    pub(crate) fn variable(self) -> Option<usize> {
        (self.kind() <= SymbolKind::Z).then_some(self.kind() as usize)
    }

    /// Writes the symbol without its braces.
    pub(super) fn write_bare(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use SymbolKind::*;
        match self.kind() {
            Generic => write!(f, "{}", self.number()),
            Typed => write_types(self.types(), f),
            TwoHybrid => write!(f, "2/{}", self.types()),
            Phyrexian => write_types(self.types(), f).and_then(|()| f.write_str("/P")),
            Half if self.types().is_empty() => f.write_char('½'),
            Half => write!(f, "H{}", self.types()),
            X => f.write_char('X'),
            Y => f.write_char('Y'),
            Z => f.write_char('Z'),
            Snow => f.write_char('S'),
            Infinite => f.write_char('∞'),
            Legendary => f.write_char('L'),
            LandDrop => f.write_char('D'),
            AnyPhyrexian => f.write_char('H'),
        }
    }
}

/// A pair goes the short way around the color wheel, and colorless comes first.
fn write_types(types: ManaTypes, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let first = types.first();
    match types.types().nth(1) {
        None => write!(f, "{first}"),
        Some(second) if second == ManaType::Colorless || second as u8 - first as u8 > 2 => {
            write!(f, "{second}/{first}")
        }
        Some(second) => write!(f, "{first}/{second}"),
    }
}

impl From<ManaType> for Symbol {
    fn from(mana: ManaType) -> Self {
        Self::new(SymbolKind::Typed, mana.into())
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('{')?;
        self.write_bare(f)?;
        f.write_char('}')
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
