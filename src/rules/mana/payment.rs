//! A payment in full, as a record stores it. Its fields are part of the format.

use crate::framework::Slot;
use crate::{Amounts, ManaType};
use arrayvec::ArrayVec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::fmt;

type Uses = ArrayVec<Use, { Slot::MOST }>;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::rules) struct Payment {
    /// In the order in which they are activated.
    #[serde(
        serialize_with = "write_uses",
        deserialize_with = "read_uses",
        skip_serializing_if = "is_default"
    )]
    pub(in crate::rules) sources: Uses,
    /// The floating mana that is spent.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) from_pool: ManaCounts,
    /// For Phyrexian symbols and for abilities.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) life: u32,
    /// All that floats afterward.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::rules) pool: ManaCounts,
}

/// One mana ability of one card.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::rules) struct Use {
    pub(in crate::rules) slot: Slot,
    pub(in crate::rules) ability: u8,
    /// A stand-in adds none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::rules) adds: ManaCounts,
    /// The part of that which pays for nothing. It floats, unless it is restricted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::rules) unspent: ManaCounts,
    /// Whether it is a stand-in that the player named, with nothing to cover. Its card stays untapped. Version 1
    /// still took the ability's life and fee.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::rules) idle: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn write_uses<S: Serializer>(uses: &Uses, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(uses)
}

fn read_uses<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Uses, D::Error> {
    let uses = Vec::<Use>::deserialize(deserializer)?;
    if uses.iter().any(|used| used.slot != Slot::wrapping(used.slot.index())) {
        return Err(D::Error::custom(format_args!("slots are numbered below {}", Slot::MOST)));
    }
    Uses::try_from(&uses[..])
        .map_err(|_| D::Error::custom(format_args!("a payment has at most {} sources", Slot::MOST)))
}

/// How much mana there is of each type, in the order `WUBRGC`. It is written as letters, such as `WWU`.
///
/// Sums stop at 255, as the pool does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::rules) struct ManaCounts(pub(in crate::rules) [u8; 6]);

impl ManaCounts {
    pub(in crate::rules) fn of(mana: ManaType, amount: u32) -> Self {
        let mut counts = Self::default();
        counts.0[mana as usize] = amount.try_into().unwrap_or(u8::MAX);
        counts
    }

    pub(in crate::rules) fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|mana| self.0[mana].saturating_add(other.0[mana])))
    }

    pub(in crate::rules) fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|mana| self.0[mana].saturating_sub(other.0[mana])))
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub(super) fn contains(self, other: Self) -> bool {
        other.minus(self).is_empty()
    }

    pub(super) fn amounts(self) -> Amounts {
        ManaType::ALL.into_iter().zip(self.0.map(u32::from)).collect()
    }
}

impl From<Amounts> for ManaCounts {
    fn from(amounts: Amounts) -> Self {
        Self(ManaType::ALL.map(|mana| amounts[mana].try_into().unwrap_or(u8::MAX)))
    }
}

impl fmt::Display for ManaCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut types = ManaType::ALL.into_iter().zip(self.0);
        types.try_for_each(|(mana, count)| (0..count).try_for_each(|_| write!(f, "{}", mana.letter())))
    }
}

impl Serialize for ManaCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for ManaCounts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut counts = Self::default();
        for letter in String::deserialize(deserializer)?.chars() {
            let mana = ManaType::from_letter(letter)
                .ok_or_else(|| D::Error::custom(format_args!("{letter:?} is not a type of mana")))?;
            let count = &mut counts.0[mana as usize];
            *count = count
                .checked_add(1)
                .ok_or_else(|| D::Error::custom("there is at most 255 mana of a type"))?;
        }
        Ok(counts)
    }
}
