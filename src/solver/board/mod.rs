//! A player's sources, prepared as tables.

mod bounds;
mod entry;
mod questions;
mod tapping;

pub(super) use entry::Entry;
pub use tapping::TapError;

use super::source::intern::{CAPACITY, SharedProfile};
use super::source::profile::{Profile, Sums};
use crate::{Limit, ManaTable, Restriction, Source};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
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
    /// What the untapped copies make for certain. The empty set, which no mana supplies, counts those that have
    /// upgrades. So a board without any answers from one cache line.
    floor: ManaTable,
}

/// The list of a board that is long, or has what does not fit in an [`Entry`].
#[derive(Clone)]
struct Overflow {
    entries: Vec<Entry>,
    /// The exact counts of each entry.
    copies: Vec<Copies>,
    /// The profiles that are not in the store. Their ids count on from its capacity.
    profiles: Vec<Arc<Profile>>,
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
        if sources.len() > INLINE || u32::from(sums.doubts) > Limit::AbilityRestrictions.max() {
            // With a board from each branch, the usual one would be copied several times.
            Self { floor, headroom, bulk, overflow, .. } = Self::of_any(sources)?;
        }
        Ok(Self { bulk, inline, overflow, headroom, floor })
    }

    #[inline(never)]
    fn of_any(sources: &[Source]) -> Result<Self, Limit> {
        Limit::Sources.check(sources.len())?;
        let mut board = Self::default();
        sources.iter().try_for_each(|source| board.push(source))?;
        board.check_restrictions().map(|()| board)
    }

    /// Adds an untapped source, and returns its index.
    ///
    /// # Errors
    /// The board would be past a [limit](Limit) of size. It stays as it was.
    pub fn add(&mut self, source: &Source) -> Result<usize, Limit> {
        if source.profile().ability_restrictions > 0 {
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
        let profile = source.profile();
        Limit::Sources.check(self.len() + 1)?;
        let bulk =
            Limit::Mana.check(u64::from(self.bulk) + u64::from(source.count) * u64::from(profile.bulk))?;
        let mut entry = source.entry;
        if let Some(profile) = &source.counted {
            Limit::Tags.check(profile.most_tags())?;
            let known = &mut self.overflow().profiles;
            let place = known.iter().position(|known| known == profile).unwrap_or(known.len());
            known.extend((place == known.len()).then(|| profile.clone()));
            entry = entry.with_id((CAPACITY + place) as u16);
        }
        if self.overflow.is_some()
            || source.count > entry.count.into()
            || self.inline.try_push(entry).is_err()
        {
            let overflow = self.overflow();
            overflow.entries.push(entry);
            overflow.copies.push(Copies { count: source.count, untapped: source.count });
        }
        self.bulk = bulk;
        self.floor = self.floor.plus(&profile.board_floor(source.count));
        self.headroom += profile.headroom * source.count;
        Ok(())
    }

    /// Moves the list to the heap, unless it is there.
    fn overflow(&mut self) -> &mut Overflow {
        let copies = self.inline.iter().map(|entry| entry.copies());
        let overflow =
            || Overflow { entries: self.inline.to_vec(), copies: copies.collect(), profiles: Vec::new() };
        self.overflow.get_or_insert_with(|| Box::new(overflow()))
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[Entry] {
        self.overflow.as_ref().map_or(&self.inline, |overflow| &overflow.entries)
    }

    /// Counts the different restrictions that name abilities. Snow makes one differ.
    fn check_restrictions(&self) -> Result<(), Limit> {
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

    #[inline]
    pub(super) fn profile(&self, entry: Entry) -> &Profile {
        SharedProfile::by_id(entry.id()).unwrap_or_else(|| self.counted_profile(entry))
    }

    #[cold]
    fn counted_profile(&self, entry: Entry) -> &Arc<Profile> {
        let profiles = self.overflow.as_ref().map_or(&[][..], |overflow| &overflow.profiles);
        &profiles[usize::from(entry.id()) - CAPACITY]
    }

    #[inline]
    fn copies(&self, index: usize) -> Copies {
        self.overflow.as_ref().map_or_else(|| self.inline[index].copies(), |overflow| overflow.copies[index])
    }
}

impl Default for Board {
    #[inline]
    fn default() -> Self {
        let inline = ArrayVec::new();
        Self { floor: ManaTable::ZERO, headroom: 0, bulk: 0, inline, overflow: None }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let untapped = |index| Some(self.source(index)?.times(self.untapped(index)));
        f.debug_list().entries((0..self.len()).filter_map(untapped)).finish()
    }
}
