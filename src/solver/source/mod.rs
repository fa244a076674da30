//! What makes mana: sources, their abilities and restrictions, the pool, and the notation for them all.

pub(super) mod ability;
pub(super) mod amounts;
pub(super) mod bundle;
pub(super) mod intern;
mod notation;
pub(super) mod permanents;
pub(super) mod pool;
pub(super) mod profile;
pub(super) mod restriction;

use super::board::Entry;
use crate::{Ability, Limit, ManaTable, ManaType, ManaTypes, Tags};
use alloc::{sync::Arc, vec, vec::Vec};
use core::hash::{Hash, Hasher};
use intern::{CAPACITY, SharedProfile};
use profile::{Contribution, Definition, Profile};

/// Something that makes mana, stands in for it, or can be tapped or sacrificed for another's ability. Each copy has
/// one tap, which an ability takes unless it says otherwise.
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
/// | `2 damage: CC`, `gain 1 life: C` | What else it does to the life total |
/// | `tap creature: any`, `sacrifice 2 artifact: BB` | What it costs in permanents, by their tags |
/// | `once: G`, `repeat + tap 3 elf: GGG` | It does not tap its source |
/// | `CC only eldrazi\|colorless&creature` | For a spell with the first tag, or with both of the others |
/// | `C only artifact\|ability:*` | For artifact spells, and for any ability |
/// | `WUBRG nongeneric` | Not for generic costs |
/// | `covers G\|W`, `covers 1` | Convoke, delve and improvise |
/// | `3 snow utility G` | A count, snow, and a source that has something else to do |
/// | `[artifact] {1}: WU` | The source's [tags](Self::tagged) |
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
        Ok(Self::one(SharedProfile::new(abilities.into())))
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

    /// Gives the source tags. They decide which [permanent costs](crate::PermanentCost) it can pay, which spells
    /// [accept its mana](crate::Modifiers::spend_only_from), and what restricted mana can pay for its abilities.
    pub fn tagged(self, tags: impl Into<Tags>) -> Self {
        self.redefined(|definition| definition.tags = tags.into())
    }

    /// Marks a source that has something else to do, such as a creature or a utility land. A payment uses the others
    /// first, where that takes and wastes no more.
    pub fn utility(self) -> Self {
        self.redefined(|definition| definition.is_utility = true)
    }

    pub(super) fn redefined(&self, change: impl FnOnce(&mut Definition)) -> Self {
        let mut definition = self.profile().definition.clone();
        change(&mut definition);
        Self::of(SharedProfile::new(definition), self.is_snow(), self.count)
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

    /// Whether it is marked as having [something else to do](Self::utility).
    #[must_use]
    pub fn is_utility(&self) -> bool {
        self.profile().is_utility
    }

    /// How many identical sources this stands for.
    #[must_use]
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Its [tags](Self::tagged).
    #[must_use]
    pub fn tags(&self) -> &Tags {
        &self.profile().tags
    }

    /// What one copy is sure to make, for any spell and at no cost in mana or life.
    pub fn floor(&self) -> &ManaTable {
        &self.profile().floor
    }

    /// For each set of types, the most that one copy can add, net of the mana that it takes. For an ability that
    /// repeats, that is as much as a table holds.
    pub fn ceiling(&self) -> ManaTable {
        self.profile().ceiling()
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
        Self::one(SharedProfile::new(vec![ability].into()))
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
        (&self.profile().definition, self.is_snow(), self.count).hash(hasher);
    }
}

impl core::fmt::Debug for Source {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Source({self})")
    }
}
