//! The six types of mana, and sets of them.

use core::fmt::{self, Write};

/// One of the six types of mana: the five colors, and colorless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum ManaType {
    /// `W`
    White,
    /// `U`
    Blue,
    /// `B`
    Black,
    /// `R`
    Red,
    /// `G`
    Green,
    /// `C`
    Colorless,
}

impl ManaType {
    /// Every type, in the order `WUBRGC`.
    pub const ALL: [Self; 6] =
        [Self::White, Self::Blue, Self::Black, Self::Red, Self::Green, Self::Colorless];

    /// The type that a letter of either case stands for.
    #[must_use]
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'W' => Some(Self::White),
            'U' => Some(Self::Blue),
            'B' => Some(Self::Black),
            'R' => Some(Self::Red),
            'G' => Some(Self::Green),
            'C' => Some(Self::Colorless),
            _ => None,
        }
    }

    /// The type's capital letter.
    #[must_use]
    pub const fn letter(self) -> char {
        b"WUBRGC"[self as usize] as char
    }

    /// The type's name in lower case, such as `"blue"`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["white", "blue", "black", "red", "green", "colorless"][self as usize]
    }
}

impl fmt::Display for ManaType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

bitflags::bitflags! {
    /// A set of mana types. It prints as letters in the order `WUBRGC`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct ManaTypes: u8 {
        /// White.
        const W = 1;
        /// Blue.
        const U = 1 << 1;
        /// Black.
        const B = 1 << 2;
        /// Red.
        const R = 1 << 3;
        /// Green.
        const G = 1 << 4;
        /// Colorless.
        const C = 1 << 5;
    }
}

impl ManaTypes {
    /// The five colors. Colorless is not one.
    pub const COLORS: Self = Self::all().difference(Self::C);

    /// The set of one type.
    #[must_use]
    pub const fn of(mana: ManaType) -> Self {
        Self::from_bits_retain(1 << mana as u8)
    }

    /// How many types the set holds.
    #[must_use]
    pub const fn count(self) -> u32 {
        self.bits().count_ones()
    }

    /// The types in the set, in the order `WUBRGC`.
    pub fn types(self) -> impl Iterator<Item = ManaType> + Clone {
        ManaType::ALL.into_iter().filter(move |&mana| self.contains(mana.into()))
    }

    /// The set's place in a table of all 64 sets.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.bits() as usize % 64
    }

    /// The first type in the set, or colorless if there is none.
    #[inline]
    pub(crate) const fn first(self) -> ManaType {
        ManaType::ALL[self.union(Self::C).bits().trailing_zeros() as usize]
    }
}

impl From<ManaType> for ManaTypes {
    #[inline]
    fn from(mana: ManaType) -> Self {
        Self::of(mana)
    }
}

impl fmt::Display for ManaTypes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.types().try_for_each(|mana| mana.fmt(f))
    }
}
