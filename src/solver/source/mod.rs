//! What makes mana: sources, their abilities and restrictions, the pool, and the notation for them all.

pub(super) mod ability;
pub(super) mod amounts;
pub(super) mod intern;
mod notation;
pub(super) mod pool;
pub(super) mod profile;
pub(super) mod restriction;

use super::board::Entry;
use crate::{Ability, Limit, ManaTable, ManaType, ManaTypes, Tags};
use alloc::{sync::Arc, vec, vec::Vec};
use core::hash::{Hash, Hasher};
use intern::{CAPACITY, SharedProfile};
use profile::{Contribution, Profile};

/// Something that makes mana or stands in for it. Each copy is used at most once in a payment: one
/// ability, one option.
///
/// A source reads from text, and prints back:
///
/// | Text | Meaning |
/// |---|---|
/// | `G`, `Forest`, `Snow-Covered Island`, `Treasure` | The usual |
/// | `W\|U`, `any` | One mana of one of these types, or of any color |
/// | `CC`, `G*20` | Several mana at once |
/// | `WWW\|UUU` | Alternatives |
/// | `(W\|U)*3` | Three mana, each white or blue |
/// | `C; 1 life: W\|U` | Several abilities |
/// | `{1} + 2 life + consume: WU` | What an ability costs: mana, life, the source itself |
/// | `CC only eldrazi\|colorless&creature` | For a spell with the first tag, or with both of the others |
/// | `C only artifact\|ability:*` | For artifact spells, and for any ability |
/// | `WUBRG nongeneric` | Not for generic costs |
/// | `covers G\|W`, `covers 1` | Convoke, delve and improvise |
/// | `3 snow G` | A count, and snow |
/// | `[artifact] {1}: WU` | The source's tags, which decide what restricted mana can fund it |
///
/// ```
/// use manasolve::Source;
///
/// let filter: Source = "c; {w/u}: ww|wu|uu".parse()?;
/// assert_eq!(filter.to_string(), "C; {W/U}: WW|WU|UU");
/// # Ok::<(), manasolve::ParseError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Source {
    /// The profile, unless it is in the store. A list of sources is read faster the smaller they are.
    pub(super) counted: Option<Arc<Profile>>,
    pub(super) count: u32,
    /// All that a new board needs, with the count worked in.
    pub(super) entry: Entry,
    pub(super) contribution: &'static Contribution,
}

impl Source {
    /// A source with these abilities.
    ///
    /// # Errors
    /// There are too many abilities.
    pub fn new(abilities: impl IntoIterator<Item = Ability>) -> Result<Self, Limit> {
        let abilities: Vec<_> = abilities.into_iter().collect();
        Limit::Abilities.check(abilities.len())?;
        Ok(Self::one(SharedProfile::new(abilities, Tags::default())))
    }

    /// A source that makes one mana of any one of these types, as most lands do.
    #[inline]
    pub fn one_of(types: ManaTypes) -> Self {
        Self::one(SharedProfile::single(types))
    }

    #[inline]
    fn one(profile: SharedProfile) -> Self {
        Self::of(profile, false, 1)
    }

    #[inline]
    pub(super) fn of(profile: SharedProfile, snow: bool, count: u32) -> Self {
        let (contribution, has_upgrades) = (profile.contribution(count), !profile.upgrades.is_empty());
        let (id, counted) = match profile {
            SharedProfile::Stored { id, .. } => (id, None),
            // Each board gives it an id of its own.
            SharedProfile::Counted(profile) => (CAPACITY as u16, Some(profile)),
        };
        Self { counted, count, entry: Entry::new(id, snow, has_upgrades, count), contribution }
    }

    /// The same source with other snow or another count.
    #[inline]
    pub(super) fn with(self, snow: bool, count: u32) -> Self {
        Self::of(SharedProfile::find(self.entry.id(), self.counted), snow, count)
    }

    #[inline]
    pub(super) fn profile(&self) -> &Profile {
        let stored = SharedProfile::by_id(self.entry.id());
        stored.or(self.counted.as_deref()).expect("a profile is stored or counted")
    }

    /// Makes this a snow source, whose mana pays `{S}`.
    pub fn snow(self) -> Self {
        let count = self.count;
        self.with(true, count)
    }

    /// Makes this stand for `count` identical sources. They are never listed one by one, except where abilities
    /// that cost mana have to be activated one after another.
    #[inline]
    pub fn times(self, count: u32) -> Self {
        let snow = self.is_snow();
        self.with(snow, count)
    }

    /// Gives the source tags, which decide what restricted mana can pay for its abilities.
    pub fn tagged(self, tags: impl Into<Tags>) -> Self {
        Self::of(SharedProfile::new(self.abilities().to_vec(), tags.into()), self.is_snow(), self.count)
    }

    /// The abilities, in the order in which an [`Activation`](crate::Activation) counts them.
    #[inline]
    pub fn abilities(&self) -> &[Ability] {
        &self.profile().abilities
    }

    /// Whether this is a snow source.
    #[must_use]
    pub fn is_snow(&self) -> bool {
        self.entry.is_snow()
    }

    /// How many identical sources this stands for.
    #[must_use]
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The tags that decide what restricted mana can pay for its abilities.
    #[must_use]
    pub fn tags(&self) -> &Tags {
        &self.profile().tags
    }

    /// What one copy is sure to make, for any spell and at no cost in mana or life.
    pub fn floor(&self) -> &ManaTable {
        &self.profile().floor
    }

    /// For each set of types, the most that one copy can add, net of the mana that it takes.
    pub fn ceiling(&self) -> ManaTable {
        let gain =
            self.profile().upgrades.iter().fold(ManaTable::ZERO, |most, upgrade| most.max(&upgrade.gain));
        self.floor().plus(&gain)
    }
}

impl From<ManaType> for Source {
    #[inline]
    fn from(mana: ManaType) -> Self {
        Self::one_of(mana.into())
    }
}

impl From<Ability> for Source {
    fn from(ability: Ability) -> Self {
        Self::one(SharedProfile::new(vec![ability], Tags::default()))
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        (self.is_snow(), self.count) == (other.is_snow(), other.count) && self.profile() == other.profile()
    }
}

impl Eq for Source {}

impl Hash for Source {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.abilities(), self.tags(), self.is_snow(), self.count).hash(hasher);
    }
}

impl core::fmt::Debug for Source {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Source({self})")
    }
}
