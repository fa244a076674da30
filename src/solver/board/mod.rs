//! A player's sources, prepared as tables.

mod assets;
mod bounds;
mod entry;
mod excluding;
mod questions;
mod sharing;
mod tapping;

pub(super) use assets::{Asset, Copies};
pub(super) use entry::Entry;
pub(super) use sharing::Sharing;
pub use tapping::TapError;

use super::source::intern::{CAPACITY, SharedProfile};
use super::source::profile::{Profile, Sums};
use crate::{Ability, Limit, ManaTable, ManaTypes, Restriction, Source};
use alloc::{boxed::Box, collections::BTreeMap, sync::Arc, vec, vec::Vec};
use arrayvec::ArrayVec;
use core::fmt;
use smallvec::SmallVec;

/// A list of up to this many entries needs no heap. With more, a board would take a fourth cache line.
const INLINE: usize = 26;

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
    /// The most mana that all the copies, tapped or not, add or cost.
    pub(super) bulk: u32,
    /// The list, unless the board has an overflow.
    inline: ArrayVec<Entry, INLINE>,
    overflow: Option<Box<Overflow>>,
    /// How much more mana than the floor there can be.
    headroom: u32,
    /// Whether any of its sources is [intricate](Profile::is_intricate), tapped or not.
    pub(super) is_intricate: bool,
    /// What the untapped copies make for certain. The empty set, which no mana supplies, counts those that have
    /// upgrades, and one more if the board is intricate. So a board without either answers from one cache line.
    floor: ManaTable,
}

/// The list of a board that is long, or has what does not fit in an [`Entry`].
#[derive(Clone, Default)]
struct Overflow {
    entries: Vec<Entry>,
    /// The exact counts of each entry.
    copies: Vec<Copies>,
    /// The profiles that are not in the store. Their ids count on from its capacity.
    profiles: Vec<Arc<Profile>>,
    /// By entry and ability, how many copies have not used one that is activated once. Without a number, none has.
    unused: BTreeMap<(usize, u8), u32>,
}

impl Board {
    /// Prepares these sources, all untapped.
    ///
    /// # Errors
    /// The board is past a [limit](Limit) of size.
    #[inline(always)]
    pub fn new(sources: &[Source]) -> Result<Self, Limit> {
        let mut floor = ManaTable::ZERO;
        let mut sums = Sums::default();
        let mut inline = ArrayVec::new();
        inline.extend(sources[..sources.len().min(INLINE)].iter().map(|source| {
            floor = floor.plus(&source.contribution.floor);
            sums = sums.plus(source.contribution.sums);
            source.entry
        }));
        let (mut headroom, mut bulk) = (sums.headroom.into(), sums.bulk.into());
        let mut overflow = None;
        let mut is_intricate = false;
        if sources.len() > INLINE || u32::from(sums.doubts) > Limit::AbilityRestrictions.max() {
            // With a board from each branch, the usual one would be copied several times.
            Self { floor, headroom, bulk, overflow, is_intricate, .. } = Self::of_any(sources)?;
        }
        Ok(Self { bulk, inline, overflow, headroom, is_intricate, floor })
    }

    #[inline(never)]
    fn of_any(sources: &[Source]) -> Result<Self, Limit> {
        Limit::Sources.check(sources.len())?;
        let mut board = Self::default();
        sources.iter().try_for_each(|source| board.push(source))?;
        board.check_limits().map(|()| board)
    }

    /// Adds an untapped source, and returns its index.
    ///
    /// # Errors
    /// The board would be past a [limit](Limit) of size. It stays as it was.
    pub fn add(&mut self, source: &Source) -> Result<usize, Limit> {
        if source.profile().ability_restrictions > 0 || source.profile().is_intricate {
            let mut larger = self.clone();
            larger.push(source)?;
            larger.check_limits()?;
            *self = larger;
        } else {
            self.push(source)?;
        }
        Ok(self.len() - 1)
    }

    fn push(&mut self, source: &Source) -> Result<(), Limit> {
        let profile = source.profile();
        Limit::Sources.check(self.len() + 1)?;
        let bulk =
            Limit::Mana.check(u64::from(self.bulk) + u64::from(source.count) * u64::from(profile.bulk))?;
        if source.counted.is_some() {
            Limit::Tags.check(profile.most_tags())?;
        }
        let entry = self.entry_for(source);
        if self.overflow.is_some()
            || source.count > entry.count.into()
            || self.inline.try_push(entry).is_err()
        {
            let overflow = self.overflow();
            overflow.entries.push(entry);
            overflow.copies.push(Copies { count: source.count, untapped: source.count, ..Copies::default() });
        }
        self.bulk = bulk;
        self.floor = self.floor.plus(&profile.board_floor(source.count));
        self.headroom += profile.headroom * source.count;
        if profile.is_intricate && !self.is_intricate {
            self.is_intricate = true;
            self.floor = self.floor.plus(&self.empty_floor());
        }
        Ok(())
    }

    /// The floor once every copy is tapped.
    fn empty_floor(&self) -> ManaTable {
        ManaTable::ZERO.with(ManaTypes::empty(), self.is_intricate.into())
    }

    /// A source's entry, with the id that its profile has on this board.
    fn entry_for(&mut self, source: &Source) -> Entry {
        let Some(profile) = &source.counted else { return source.entry };
        let Overflow { profiles: known, entries, .. } = self.overflow();
        let mut place = known.iter().position(|known| known == profile).unwrap_or(known.len());
        if CAPACITY + place == Entry::IDS {
            // Exclusions leave profiles behind that no entry has, and there are more ids than entries.
            let mut is_free = vec![true; Entry::IDS];
            entries.iter().for_each(|entry| is_free[usize::from(entry.id())] = false);
            place = is_free[CAPACITY..].iter().position(|&it| it).unwrap_or_default();
            known[place] = profile.clone();
        }
        known.extend((place == known.len()).then(|| profile.clone()));
        source.entry.with_id((CAPACITY + place) as u16)
    }

    /// Moves the list to the heap, unless it is there.
    fn overflow(&mut self) -> &mut Overflow {
        let copies = self.inline.iter().map(|entry| entry.copies());
        let overflow =
            || Overflow { entries: self.inline.to_vec(), copies: copies.collect(), ..Overflow::default() };
        self.overflow.get_or_insert_with(|| Box::new(overflow()))
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[Entry] {
        self.overflow.as_ref().map_or(&self.inline, |overflow| &overflow.entries)
    }

    #[inline]
    fn entry_mut(&mut self, index: usize) -> &mut Entry {
        match &mut self.overflow {
            Some(overflow) => &mut overflow.entries[index],
            None => &mut self.inline[index],
        }
    }

    /// Counts the different costs in permanents, and the restrictions that name abilities. Snow makes those differ.
    fn check_limits(&self) -> Result<(), Limit> {
        if self.is_intricate {
            self.permanent_costs()?;
        }
        let mut known = SmallVec::<[(bool, &Restriction); 12]>::new();
        for &entry in self.entries() {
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
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries().len()
    }

    /// Whether the list holds no source.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries().is_empty()
    }

    /// The source with this index.
    #[must_use]
    pub fn source(&self, index: usize) -> Option<Source> {
        let entry = *self.entries().get(index)?;
        let counted = (usize::from(entry.id()) >= CAPACITY).then(|| self.counted_profile(entry).clone());
        let profile = SharedProfile::find(entry.id(), counted);
        Some(Source::of(profile, entry.is_snow(), self.copies(index).count))
    }

    /// The ability that an [`Activation`](crate::Activation) names.
    #[inline]
    #[must_use]
    pub fn ability(&self, source: usize, ability: usize) -> Option<&Ability> {
        self.profile(*self.entries().get(source)?).abilities.get(ability)
    }

    #[inline]
    pub(super) fn profile(&self, entry: Entry) -> &Profile {
        SharedProfile::by_id(entry.id()).unwrap_or_else(|| self.counted_profile(entry))
    }

    #[inline]
    pub(super) fn profile_at(&self, index: usize) -> &Profile {
        self.profile(self.entries()[index])
    }

    #[inline]
    pub(super) fn abilities(&self, index: usize) -> &[Ability] {
        &self.profile_at(index).abilities
    }

    #[cold]
    fn counted_profile(&self, entry: Entry) -> &Arc<Profile> {
        let profiles = self.overflow.as_ref().map_or(&[][..], |overflow| &overflow.profiles);
        &profiles[usize::from(entry.id()) - CAPACITY]
    }

    #[inline]
    pub(super) fn copies(&self, index: usize) -> Copies {
        self.overflow.as_ref().map_or_else(|| self.inline[index].copies(), |overflow| overflow.copies[index])
    }
}

impl Default for Board {
    #[inline]
    fn default() -> Self {
        let inline = ArrayVec::new();
        Self { floor: ManaTable::ZERO, headroom: 0, bulk: 0, inline, overflow: None, is_intricate: false }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let untapped = |index| Some(self.source(index)?.times(self.untapped(index)));
        f.debug_list().entries((0..self.len()).filter_map(untapped)).finish()
    }
}
