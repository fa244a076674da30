//! Equal sources share one profile, which lasts as long as the program. So a board knows a source by a number:
//! it copies no list and counts no reference, and threads that share sources never write to them.
//!
//! The store has a fixed size, with room for every real card. What does not fit is reference-counted instead.

use super::profile::{Contribution, Definition, Profile, usefulness};
use crate::{Ability, Limit, ManaTypes, Tags};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::hash::BuildHasher;
use foldhash::fast::FixedState;
use once_cell::race::OnceBox;

/// The ids below this are those of *singles*, the sources that make one mana with no strings attached.
pub(in crate::solver) const SINGLES: usize = 64;
/// The first singles are those that make colors alone or colorless alone, from the least useful up.
pub(in crate::solver) const COMMON_SINGLES: usize = 32;
/// No stored profile has this id or a higher one.
pub(in crate::solver) const CAPACITY: usize = 4096;
/// How many places are tried for one profile.
const PROBES: usize = 16;
/// Larger profiles are not stored, which keeps the store to a few megabytes.
const MOST_PARTS: usize = 48;

static STORE: [OnceBox<Profile>; CAPACITY] = [const { OnceBox::new() }; CAPACITY];

/// By id, what each small count of copies adds to a board, once a source has had such a count.
static MULTIPLES: [OnceBox<[Contribution; 17]>; CAPACITY] = [const { OnceBox::new() }; CAPACITY];

/// The types of each single, by its id.
pub(in crate::solver) static SINGLE_TYPES: [ManaTypes; SINGLES] = {
    let mut sorted = [ManaTypes::empty(); SINGLES];
    let mut id = 0;
    let mut step = 0;
    while id < SINGLES {
        let types = ManaTypes::from_bits_retain((step % SINGLES) as u8);
        let is_common = !types.is_empty() && (types.count() == 1 || !types.contains(ManaTypes::C));
        if step / SINGLES == if is_common { usefulness(types) as usize } else { 11 } {
            sorted[id] = types;
            id += 1;
        }
        step += 1;
    }
    sorted
};

/// The id of each single, by its types.
static SINGLE_IDS: [u8; SINGLES] = {
    let mut ids = [0; SINGLES];
    let mut id = 0;
    while id < SINGLES {
        ids[SINGLE_TYPES[id].index()] = id as u8;
        id += 1;
    }
    ids
};

pub(in crate::solver) enum SharedProfile {
    /// But for a single, the id depends on what the program has seen before. So no answer may depend on its order.
    Stored {
        id: u16,
        profile: &'static Profile,
    },
    Counted(Arc<Profile>),
}

impl SharedProfile {
    #[inline]
    pub(super) fn single(types: ManaTypes) -> Self {
        let id = SINGLE_IDS[types.index()];
        let profile = STORE[usize::from(id)].get_or_init(|| {
            let abilities = Vec::from_iter((!types.is_empty()).then(|| Ability::single(types)));
            let profile = Profile::new(abilities.into());
            // An engine counts its lands and its floating mana in the middle of a search, and must not allocate there.
            multiples(id.into(), &profile);
            Box::new(profile)
        });
        Self::Stored { id: id.into(), profile }
    }

    pub(super) fn new(definition: Definition) -> Self {
        let single = match &definition.abilities[..] {
            [] => Some(ManaTypes::empty()),
            [only] if !only.consumes && only.gain == 0 => only.single_types(),
            _ => None,
        };
        match single.filter(|_| definition.tags.is_empty() && !definition.is_utility) {
            Some(types) => Self::single(types),
            None => Self::store(&definition).unwrap_or_else(|| Self::counted(definition)),
        }
    }

    pub(in crate::solver) fn counted(definition: Definition) -> Self {
        Self::Counted(Arc::new(Profile::new(definition)))
    }

    fn store(definition: &Definition) -> Option<Self> {
        const {
            assert!(
                MOST_PARTS <= Limit::Tags.max() as usize,
                "a board need not count a stored profile's tags"
            )
        };
        if parts(definition) > MOST_PARTS {
            return None;
        }
        let start = FixedState::default().hash_one(definition) as usize;
        (0..PROBES).find_map(|probe| {
            let id = SINGLES + start.wrapping_add(probe) % (CAPACITY - SINGLES);
            let profile = STORE[id].get_or_init(|| Box::new(Profile::new(definition.clone())));
            (profile.definition == *definition).then_some(Self::Stored { id: id as u16, profile })
        })
    }

    /// What this many copies add to a new board.
    #[inline]
    pub(super) fn contribution(&self, count: u32) -> &'static Contribution {
        let Self::Stored { id, profile } = *self else { return &Contribution::UNKNOWN };
        if count == 1 {
            return &profile.one_copy;
        }
        multiples(id, profile).get(count as usize).unwrap_or(&Contribution::UNKNOWN)
    }

    /// The counted profile if there is one, or else the stored one with this id.
    #[inline]
    pub(in crate::solver) fn find(id: u16, counted: Option<Arc<Profile>>) -> Self {
        let stored = || Self::by_id(id).map(|profile| Self::Stored { id, profile });
        counted.map(Self::Counted).or_else(stored).expect("a profile is stored or counted")
    }

    #[inline]
    pub(in crate::solver) fn by_id(id: u16) -> Option<&'static Profile> {
        STORE.get(usize::from(id))?.get()
    }
}

#[inline]
fn multiples(id: u16, profile: &Profile) -> &'static [Contribution] {
    let multiply = || Box::new(core::array::from_fn(|count| profile.contribution(count as u32)));
    MULTIPLES[usize::from(id)].get_or_init(multiply)
}

/// A measure of the memory that a profile takes.
fn parts(Definition { abilities, tags, .. }: &Definition) -> usize {
    let of_tags = |tags: &Tags| tags.iter().map(|tag| 1 + tag.len() / 32).sum::<usize>();
    let of_ability = |ability: &Ability| {
        let uses = ability.restriction.uses().unwrap_or_default().iter().map(|(_, tags)| 1 + of_tags(tags));
        let kinds = ability.permanents.iter().flat_map(|cost| &cost.kinds).map(|tags| 1 + of_tags(tags));
        4 + ability.fee.len()
            + kinds.sum::<usize>()
            + ability.options.iter().map(|option| 1 + option.len() / 4).chain(uses).sum::<usize>()
    };
    of_tags(tags) + abilities.iter().map(of_ability).sum::<usize>()
}

impl core::ops::Deref for SharedProfile {
    type Target = Profile;

    #[inline]
    fn deref(&self) -> &Profile {
        match self {
            Self::Stored { profile, .. } => profile,
            Self::Counted(profile) => profile,
        }
    }
}
