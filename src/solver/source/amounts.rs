//! Quantities of mana.

use crate::{ManaType, ManaTypes};
use core::{fmt, ops};

/// How much there is of each type of mana. It prints as letters, such as `WWU`, and a run of more
/// than 255 as `G*1000`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amounts([u32; 6]);

impl Amounts {
    /// The mana of all types together.
    #[inline]
    pub fn total(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    /// The types of which there is some, each with its amount.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (ManaType, u32)> + use<> {
        ManaType::ALL.into_iter().zip(self.0).filter(|&(_, amount)| amount > 0)
    }

    /// The same with more of one type.
    pub(in crate::solver) fn plus(mut self, mana: ManaType, amount: u32) -> Self {
        self.0[mana as usize] = self.0[mana as usize].saturating_add(amount);
        self
    }

    /// The types of which there is some.
    #[must_use]
    pub fn types(&self) -> ManaTypes {
        self.iter().map(|(mana, _)| ManaTypes::of(mana)).collect()
    }
}

impl ops::Index<ManaType> for Amounts {
    type Output = u32;

    #[inline]
    fn index(&self, mana: ManaType) -> &u32 {
        &self.0[mana as usize]
    }
}

impl FromIterator<(ManaType, u32)> for Amounts {
    #[inline]
    fn from_iter<I: IntoIterator<Item = (ManaType, u32)>>(parts: I) -> Self {
        let mut sums = [0u32; 6];
        for (mana, amount) in parts {
            sums[mana as usize] = sums[mana as usize].saturating_add(amount);
        }
        Self(sums)
    }
}

impl fmt::Display for Amounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(mana, amount)| match amount {
            256.. => write!(f, "{mana}*{amount}"),
            _ => (0..amount).try_for_each(|_| mana.fmt(f)),
        })
    }
}
