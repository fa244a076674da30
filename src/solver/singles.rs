//! Sources that make one mana with no strings attached, sorted into classes by the types they offer.
//!
//! There are 63 such classes. Numbered from the least useful up, any set of them is a `u64`, and "the
//! least useful source that pays this symbol" is its lowest bit.

use super::slot::Slot;
use crate::ManaTypes;
use core::num::NonZeroU8;

/// How much a source that offers these types will be missed: by its colors first, then by colorless.
pub(super) const fn usefulness(types: ManaTypes) -> u8 {
    types.intersection(ManaTypes::COLORS).count() as u8 * 2 + types.contains(ManaTypes::C) as u8
}

/// The class of a source that makes one mana.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Single(NonZeroU8);

struct Classes {
    types: [ManaTypes; 64],
    by_types: [u8; 64],
    /// By set of types, the classes that offer one of them.
    offering: [u64; 64],
    /// By class, the classes that are less useful. The last entry, for "no class", holds all.
    below: [u64; 65],
    /// By class, the classes that are exactly as useful.
    beside: [u64; 64],
}

static CLASSES: Classes = {
    let mut all = Classes {
        types: [ManaTypes::empty(); 64],
        by_types: [0; 64],
        offering: [0; 64],
        below: [u64::MAX; 65],
        beside: [0; 64],
    };
    let (mut class, mut step) = (0, 0);
    while class < 64 {
        let types = ManaTypes::from_bits_retain((step % 64) as u8);
        if usefulness(types) as usize == step / 64 {
            (all.types[class], all.by_types[types.index()]) = (types, class as u8);
            all.below[class] = 0;
            class += 1;
        }
        step += 1;
    }
    let mut cell = 0;
    while cell < 64 * 64 {
        let (row, class) = (cell / 64, cell % 64);
        let (this, other) = (usefulness(all.types[row]), usefulness(all.types[class]));
        all.offering[row] |= ((all.types[class].index() & row != 0) as u64) << class;
        all.below[row] |= ((other < this) as u64) << class;
        all.beside[row] |= ((other == this) as u64) << class;
        cell += 1;
    }
    all
};

impl Single {
    #[inline]
    pub(super) fn new(types: ManaTypes) -> Option<Self> {
        NonZeroU8::new(CLASSES.by_types[types.index()]).map(Self)
    }

    #[inline]
    pub(super) fn of_class(class: u8) -> Option<Self> {
        NonZeroU8::new(class).map(Self)
    }

    #[inline]
    pub(super) fn class(self) -> usize {
        usize::from(self.0.get()) % 64
    }

    #[inline]
    pub(super) fn types(self) -> ManaTypes {
        types_of(self.class())
    }
}

#[inline]
pub(super) fn types_of(class: usize) -> ManaTypes {
    CLASSES.types[class % 64]
}

/// The classes that can make one of these types.
#[inline]
pub(super) fn offering(types: ManaTypes) -> u64 {
    CLASSES.offering[types.index()]
}

/// The classes that are less useful than all of `classes`.
#[inline]
pub(super) fn below(classes: u64) -> u64 {
    CLASSES.below[classes.trailing_zeros() as usize]
}

/// The least useful of `classes`, which is not empty.
#[inline]
pub(super) fn least_useful(classes: u64) -> u64 {
    classes & CLASSES.beside[classes.trailing_zeros() as usize % 64]
}

/// The untapped singles of a board, in a list for each class: by index, with snow last.
pub(super) struct Shelves<'a> {
    /// The classes with an untapped source.
    pub(super) stocked: u64,
    /// The classes with two or more.
    pub(super) spare: u64,
    /// For each class, a link to its first source; and for each source, to the next.
    first: &'a mut [Link; 64],
    next: &'a mut [Link],
}

/// A source's index plus one, or 0 for the end of a list.
pub(super) type Link = u16;

impl<'a> Shelves<'a> {
    /// The links are zeros, and `next` has one more than there are slots.
    #[inline(always)]
    pub(super) fn new(
        slots: &[Slot],
        has_snow: bool,
        (first, next): (&'a mut [Link; 64], &'a mut [Link]),
    ) -> Self {
        let mut shelves = Self { stocked: 0, spare: 0, first, next };
        if has_snow {
            shelves.stock(slots, true);
        }
        shelves.stock(slots, false);
        // Class 0 has taken every other slot, which saved a branch.
        (shelves.stocked, shelves.spare) = (shelves.stocked & !1, shelves.spare & !1);
        shelves
    }

    #[inline(always)]
    fn stock(&mut self, slots: &[Slot], snow: bool) {
        for (index, (slot, next)) in slots.iter().zip(&mut self.next[1..]).enumerate().rev() {
            let class = slot.ready_class(snow);
            let link = core::mem::replace(&mut self.first[class], index as Link + 1);
            *next = if class == 0 { *next } else { link };
            self.spare |= self.stocked & 1 << class;
            self.stocked |= 1 << class;
        }
    }

    /// Takes the first source of a stocked class, and returns its index.
    #[inline(always)]
    pub(super) fn take(&mut self, class: usize) -> usize {
        let taken = usize::from(self.first[class]);
        let first = self.next[taken];
        self.first[class] = first;
        self.stocked ^= u64::from(first == 0) << class;
        self.spare &= !(u64::from(self.next[usize::from(first)] == 0) << class);
        taken - 1
    }
}
