//! All that can be worked out about a source before any question is asked.

use super::ability::{Ability, Frequency};
use super::bundle;
use crate::solver::pay::offer::Offers;
use crate::{ManaTable, ManaTypes, SymbolKind, Tags};
use alloc::vec::Vec;
use core::fmt::{self, Write};

/// What the caller says that a source is, apart from its count and whether it is snow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::solver) struct Definition {
    pub(in crate::solver) abilities: Vec<Ability>,
    pub(in crate::solver) tags: Tags,
    pub(in crate::solver) is_utility: bool,
}

/// Puts unlike sources in an order that depends on nothing but what they are, and is the same on every machine.
/// Those that make the most mana come first, since one large source is better tapped than two small ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) struct Precedence(pub(in crate::solver) u64);

/// One copy of a source, apart from whether it is snow.
#[derive(Debug)]
pub(in crate::solver) struct Profile {
    /// What it makes for certain: for any spell, at no cost in mana or life.
    pub(in crate::solver) floor: ManaTable,
    /// The mana of the floor, which its table stops counting at 255.
    pub(in crate::solver) floor_mana: u32,
    /// How much more mana than that it can add, net of what it takes.
    pub(in crate::solver) headroom: u32,
    /// The most mana that one activation adds or costs, and at least 1.
    pub(in crate::solver) bulk: u32,
    /// See [`usefulness`].
    pub(in crate::solver) usefulness: u8,
    /// How many of its restrictions name abilities, of which a board may have only so many.
    pub(in crate::solver) ability_restrictions: u8,
    /// The abilities that can do more than the floor. Without any, the floor is the whole truth.
    pub(in crate::solver) upgrades: Vec<Upgrade>,
    /// Its modes as the planner takes them, unless they are too many or too large for that.
    pub(in crate::solver) offers: Option<Offers>,
    pub(in crate::solver) precedence: Precedence,
    /// Whether an ability gains life, takes other permanents, or does not tap. The planner does without those.
    pub(in crate::solver) is_intricate: bool,
    pub(in crate::solver) definition: Definition,
    pub(super) one_copy: Contribution,
}

/// What some copies of a source add to a new board.
#[derive(Debug)]
pub(in crate::solver) struct Contribution {
    pub(in crate::solver) floor: ManaTable,
    pub(in crate::solver) sums: Sums,
}

/// The numbers that a board adds up, small enough to be added in one operation.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub(in crate::solver) struct Sums {
    pub(in crate::solver) headroom: u16,
    pub(in crate::solver) bulk: u16,
    /// The restrictions that name abilities. Where they might be too many, a board takes a closer look.
    pub(in crate::solver) doubts: u16,
}

impl Contribution {
    /// For a source that always needs that closer look.
    pub(super) const UNKNOWN: Self =
        Self { floor: ManaTable::ZERO, sums: Sums { headroom: 0, bulk: 0, doubts: 255 } };
}

impl Sums {
    #[inline(always)]
    pub(in crate::solver) fn plus(self, other: Self) -> Self {
        Self {
            headroom: self.headroom + other.headroom,
            bulk: self.bulk + other.bulk,
            doubts: self.doubts + other.doubts,
        }
    }
}

/// A self-contained ability that can do more than its floor.
#[derive(Debug)]
pub(in crate::solver) struct Upgrade {
    /// For each set of types, the most that it adds beyond the floor, net of its fee.
    pub(in crate::solver) gain: ManaTable,
    pub(in crate::solver) ability: usize,
    /// Whether tables can follow what it does, which they cannot for `{S}` or for mana that pays no generic cost.
    pub(in crate::solver) is_tabular: bool,
}

/// How much a source that offers these types will be missed: by its colors first, then by colorless.
pub(in crate::solver) const fn usefulness(types: ManaTypes) -> u8 {
    types.intersection(ManaTypes::COLORS).count() as u8 * 2 + types.contains(ManaTypes::C) as u8
}

impl Profile {
    pub(super) fn new(definition: Definition) -> Self {
        let abilities = &definition.abilities;
        let (floor, floor_mana) = floor(abilities);
        let mut upgrades = Vec::new();
        let mut headroom = 0;
        for (index, ability) in
            abilities.iter().enumerate().filter(|(_, ability)| ability.is_self_contained())
        {
            let more = ability.net_mana().saturating_sub(floor_mana);
            headroom = more.max(headroom);
            let gain = ability.ceiling().minus(&floor).with(ManaTypes::all(), more);
            // Even a converter that gains nothing can turn mana that pays only fees into mana for a spell.
            if !gain.is_zero() || !ability.fee.is_empty() {
                let has_snow_fee = ability.fee.iter().any(|symbol| symbol.kind() == SymbolKind::Snow);
                let is_tabular = !has_snow_fee && !ability.restriction.nongeneric;
                upgrades.push(Upgrade { gain, ability: index, is_tabular });
            }
        }
        let bulk =
            abilities.iter().map(|ability| ability.most_mana().max(ability.fee_size())).fold(1, u32::max);
        let free = abilities.iter().filter(|ability| ability.restriction.is_free());
        let usefulness = usefulness(free.map(Ability::types).collect());
        let ability_restrictions =
            abilities.iter().filter(|ability| ability.restriction.names_abilities()).count() as u8;
        let profile = Self {
            offers: Offers::new(&definition, usefulness),
            floor,
            floor_mana,
            headroom,
            bulk,
            usefulness,
            ability_restrictions,
            upgrades,
            precedence: Precedence(
                u64::from(255 - floor_mana.min(255)) << 56 | definition.notation_hash() >> 8,
            ),
            is_intricate: abilities.iter().any(|ability| !ability.is_self_contained() || ability.gain > 0),
            definition,
            one_copy: Contribution::UNKNOWN,
        };
        Self { one_copy: profile.contribution(1), ..profile }
    }

    pub(super) fn contribution(&self, count: u32) -> Contribution {
        let bulk = u8::try_from(self.bulk * count).ok().filter(|_| !self.is_intricate);
        let Some(bulk) = bulk else { return Contribution::UNKNOWN };
        let sums = Sums {
            headroom: (self.headroom * count) as u16,
            bulk: bulk.into(),
            doubts: self.ability_restrictions.into(),
        };
        Contribution { floor: self.board_floor(count), sums }
    }

    /// What some copies add to the floor of a board.
    #[inline]
    pub(in crate::solver) fn board_floor(&self, copies: u32) -> ManaTable {
        self.floor.with(ManaTypes::empty(), (!self.upgrades.is_empty()).into()).times(copies)
    }

    pub(in crate::solver) fn ceiling(&self) -> ManaTable {
        let gain = self.upgrades.iter().fold(ManaTable::ZERO, |most, upgrade| most.max(&upgrade.gain));
        self.abilities.iter().fold(self.floor.plus(&gain), |sum, ability| match ability.frequency {
            Frequency::Tap if ability.is_self_contained() => sum,
            Frequency::Tap | Frequency::Once => sum.plus(&ability.ceiling()),
            Frequency::Repeat => sum.plus(&ability.ceiling().times(u32::MAX)),
        })
    }

    pub(in crate::solver) fn has_fees(&self) -> bool {
        self.abilities.iter().any(|ability| !ability.fee.is_empty())
    }

    /// The most tags in any one of its lists.
    pub(in crate::solver) fn most_tags(&self) -> usize {
        self.abilities.iter().map(|ability| ability.restriction.size()).fold(self.tags.len(), usize::max)
    }
}

/// The largest unconditional option, as a table and an amount. Options of one mana count together.
fn floor(abilities: &[Ability]) -> (ManaTable, u32) {
    let unconditional = abilities.iter().filter(|ability| ability.is_unconditional());
    let options = unconditional.flat_map(|ability| &ability.options);
    match options.clone().max_by_key(|option| bundle::size(option)) {
        Some(largest) if bundle::size(largest) > 1 => (bundle::supply(largest), bundle::size(largest) as u32),
        _ => {
            let types: ManaTypes = options.flatten().map(|units| units.types).collect();
            (*ManaTable::supply(types), (!types.is_empty()).into())
        }
    }
}

impl Definition {
    /// FNV-1a, since the library's other hashes differ between machines.
    fn notation_hash(&self) -> u64 {
        struct Hash(u64);
        impl Write for Hash {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
                self.0 = text.bytes().fold(self.0, mix);
                Ok(())
            }
        }
        let mut hash = Hash(0xcbf2_9ce4_8422_2325);
        write!(hash, "{self}").expect("hashing cannot fail");
        hash.0
    }
}

impl From<Vec<Ability>> for Definition {
    fn from(abilities: Vec<Ability>) -> Self {
        Self { abilities, ..Self::default() }
    }
}

impl core::ops::Deref for Profile {
    type Target = Definition;

    #[inline]
    fn deref(&self) -> &Definition {
        &self.definition
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other) || self.definition == other.definition
    }
}
