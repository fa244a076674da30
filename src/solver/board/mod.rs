//! A player's sources, prepared as tables.

mod bounds;
mod entry;
mod questions;
mod tapping;

pub(super) use entry::Entry;
pub use tapping::TapError;

use super::source::intern::{CAPACITY, SharedProfile};
use super::source::profile::Profile;
use crate::{Limit, ManaTable, Restriction, Source};
use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use core::fmt;
use entry::MANY;
use smallvec::SmallVec;

/// A list of up to this many entries needs no heap. With more, a board would take a fourth cache line.
const INLINE: usize = 24;

/// The sources that a player can use, each known by its index in the list that was given.
///
/// ```
/// use manasolve::{Board, Cost, Source};
///
/// let cost: Cost = "{1}{U}".parse()?;
/// let sources: Vec<Source> = vec!["W|U".parse()?, "CC".parse()?];
/// let mut board = Board::new(&sources)?;
/// assert!(board.can_pay(&cost)?);
///
/// board.tap(0)?;
/// assert!(!board.can_pay(&cost)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[repr(C)]
pub struct Board {
    /// What the untapped copies make for certain.
    floor: ManaTable,
    /// How much more mana than that there can be.
    headroom: u32,
    /// The most mana that all the copies, tapped or not, add or cost.
    pub(super) bulk: u32,
    /// Unless some source may have upgrades, the floor is the whole truth.
    may_have_upgrades: bool,
    overflow: Option<Box<Overflow>>,
    pub(super) entries: SmallVec<[Entry; INLINE]>,
}

/// What does not fit in an [`Entry`].
#[derive(Clone, Default)]
struct Overflow {
    /// The profiles that are not in the store. Their ids count on from its capacity.
    profiles: Vec<SharedProfile>,
    /// By index, the entries that have [`MANY`] copies.
    copies: BTreeMap<usize, Copies>,
}

#[derive(Clone, Copy)]
struct Copies {
    count: u32,
    untapped: u32,
}

impl Board {
    /// Prepares these sources, all untapped.
    ///
    /// # Errors
    /// The board is past a [limit](Limit) of size.
    #[inline(always)]
    pub fn new(sources: &[Source]) -> Result<Self, Limit> {
        Self::of_usual(sources).map_or_else(|| Self::of_any(sources), Ok)
    }

    /// The board, if the sources are too few and too small to come near any limit.
    #[inline(always)]
    fn of_usual(sources: &[Source]) -> Option<Self> {
        let mut entries = [Entry::default(); INLINE];
        let mut floor = ManaTable::ZERO;
        let (mut headroom, mut bulk, mut to_check) = (0, 0, 0);
        let mut may_have_upgrades = false;
        for (entry, source) in entries.get_mut(..sources.len())?.iter_mut().zip(sources) {
            let SharedProfile::Stored { id, profile } = source.profile else { return None };
            let own_bulk = u64::from(source.count) * u64::from(profile.bulk);
            if own_bulk >= MANY.into() {
                return None;
            }
            floor = floor.plus(&profile.floor.times_small(source.count as u8));
            headroom += profile.headroom * source.count;
            bulk += own_bulk as u32;
            to_check += u32::from(profile.ability_restrictions);
            may_have_upgrades |= profile.has_upgrades;
            *entry = Entry::new(id, source.snow, profile.has_upgrades, source.count as u8);
        }
        let entries = SmallVec::from_buf_and_len(entries, sources.len());
        (to_check <= Limit::AbilityRestrictions.max())
            .then_some(Self { floor, headroom, bulk, may_have_upgrades, overflow: None, entries })
    }

    #[inline(never)]
    fn of_any(sources: &[Source]) -> Result<Self, Limit> {
        Limit::Sources.check(sources.len())?;
        let mut board = Self::default();
        board.entries.reserve(sources.len());
        sources.iter().try_for_each(|source| board.push(source))?;
        board.check_restrictions().map(|()| board)
    }

    /// Adds an untapped source, and returns its index.
    ///
    /// # Errors
    /// The board would be past a [limit](Limit) of size. It stays as it was.
    pub fn add(&mut self, source: &Source) -> Result<usize, Limit> {
        if source.profile.ability_restrictions > 0 {
            let mut larger = self.clone();
            larger.push(source)?;
            larger.check_restrictions()?;
            *self = larger;
        } else {
            self.push(source)?;
        }
        Ok(self.len() - 1)
    }

    fn push(&mut self, source: &Source) -> Result<(), Limit> {
        let profile = &source.profile;
        Limit::Sources.check(self.len() + 1)?;
        let bulk = Limit::Mana.check(u64::from(self.bulk) + u64::from(source.count) * u64::from(profile.bulk))?;
        let id = match profile {
            SharedProfile::Stored { id, .. } => *id,
            SharedProfile::Counted(_) => {
                Limit::Tags.check(profile.most_tags())?;
                let known = &mut self.overflow.get_or_insert_default().profiles;
                let place = known.iter().position(|known| known == profile).unwrap_or(known.len());
                known.extend((place == known.len()).then(|| profile.clone()));
                (CAPACITY + place) as u16
            }
        };
        if source.count >= MANY.into() {
            let copies = Copies { count: source.count, untapped: source.count };
            self.overflow.get_or_insert_default().copies.insert(self.entries.len(), copies);
        }
        self.bulk = bulk;
        self.may_have_upgrades |= profile.has_upgrades;
        self.floor = self.floor.plus(&profile.floor.times(source.count));
        self.headroom += profile.headroom * source.count;
        let count = source.count.min(MANY.into()) as u8;
        self.entries.push(Entry::new(id, source.snow, profile.has_upgrades, count));
        Ok(())
    }

    /// Counts the different restrictions that name abilities. Snow makes one differ.
    fn check_restrictions(&self) -> Result<(), Limit> {
        let mut known = SmallVec::<[(bool, &Restriction); 12]>::new();
        for &entry in &self.entries {
            for restriction in self.profile(entry).abilities.iter().map(|ability| &ability.restriction) {
                if restriction.names_abilities() && !known.contains(&(entry.is_snow(), restriction)) {
                    known.push((entry.is_snow(), restriction));
                    Limit::AbilityRestrictions.check(known.len())?;
                }
            }
        }
        Ok(())
    }

    /// How many sources the list holds, tapped or not. One with a count is one.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether the list holds no source.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The source with this index.
    pub fn source(&self, index: usize) -> Option<Source> {
        let entry = *self.entries.get(index)?;
        let profile = match SharedProfile::by_id(entry.id()) {
            Some(profile) => SharedProfile::Stored { id: entry.id(), profile },
            None => self.counted_profile(entry).clone(),
        };
        Some(Source { profile, snow: entry.is_snow(), count: self.copies(index).count })
    }

    #[inline]
    pub(super) fn profile(&self, entry: Entry) -> &Profile {
        SharedProfile::by_id(entry.id()).unwrap_or_else(|| self.counted_profile(entry))
    }

    #[cold]
    fn counted_profile(&self, entry: Entry) -> &SharedProfile {
        let profiles = self.overflow.as_ref().map_or(&[][..], |overflow| &overflow.profiles);
        &profiles[usize::from(entry.id()) - CAPACITY]
    }

    #[inline]
    fn copies(&self, index: usize) -> Copies {
        match (self.entries[index], &self.overflow) {
            (Entry { count: MANY, .. }, Some(overflow)) => overflow.copies[&index],
            (Entry { count, untapped, .. }, _) => Copies { count: count.into(), untapped: untapped.into() },
        }
    }
}

impl Default for Board {
    #[inline]
    fn default() -> Self {
        let entries = SmallVec::new();
        Self { floor: ManaTable::ZERO, headroom: 0, bulk: 0, may_have_upgrades: false, overflow: None, entries }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let untapped = |index| Some(self.source(index)?.times(self.untapped(index)));
        f.debug_list().entries((0..self.len()).filter_map(untapped)).finish()
    }
}
