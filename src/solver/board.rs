//! A player's sources, prepared for queries.

use super::others::{Other, Others};
use super::slot::Slot;
use super::{PayError, Payer, Payment, Query, Shortfall, Source, Spell, Supply};
use crate::cost::Table;
use crate::{Cost, Limit};

use alloc::boxed::Box;
use core::fmt;
use smallvec::SmallVec;

/// The sources that a player can use, each known by its index in the list that was given.
///
/// ```
/// use manasolve::{Board, Cost, Source};
///
/// let cost: Cost = "{1}{U}".parse()?;
/// let sources: Vec<Source> = vec!["W|U".parse()?, "CC".parse()?];
/// let mut board = Board::new(&sources)?;
/// assert!(board.can_pay(&cost));
///
/// board.tap(0)?;
/// assert!(!board.can_pay(&cost));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Board {
    /// What the untapped singles make, as a table and in all. The table is marked if there are others.
    table: Table,
    total: u32,
    /// Only within a change.
    is_stale: bool,
    pub(super) has_snow_singles: bool,
    pub(super) others: Option<Box<Others>>,
    pub(super) slots: SmallVec<[Slot; INLINE]>,
}

/// A board of up to this many singles takes the shortest paths.
pub(super) const FEW: usize = 16;
/// A list of up to this many entries needs no heap. With more, a board would take a third cache line.
const INLINE: usize = 20;

/// The heap that one board needed, kept for the next.
#[cfg(feature = "rules")]
#[derive(Default)]
pub(crate) struct Spare(Option<Box<Others>>);

/// Why a source cannot be tapped or untapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapError {
    /// The board has no source with this index.
    NoSuchSource(usize),
    /// The source has too few untapped copies.
    AlreadyTapped(usize),
    /// No copy of the source is tapped.
    NotTapped(usize),
}

impl fmt::Display for TapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchSource(index) => write!(f, "there is no source {index}"),
            Self::AlreadyTapped(index) => write!(f, "source {index} is already tapped"),
            Self::NotTapped(index) => write!(f, "source {index} is not tapped"),
        }
    }
}

impl core::error::Error for TapError {}

impl Board {
    /// Prepares these sources, all untapped.
    #[inline]
    pub fn new(sources: &[Source]) -> Result<Self, Limit> {
        if sources.len() > FEW {
            return Self::of_any(sources, None);
        }
        let (mut table, mut slots) = (Table::ZERO, [Slot::default(); INLINE]);
        for (source, slot) in sources.iter().zip(&mut slots) {
            let Some(single) = source.single.filter(|_| (source.count == 1) & !source.snow) else {
                return Self::of_any(sources, None);
            };
            (table, *slot) = (table.plus(Table::supply(single.types())), Slot::of_single(single, false));
        }
        let slots = SmallVec::from_buf_and_len(slots, sources.len());
        Ok(Self {
            table,
            total: sources.len() as u32,
            is_stale: false,
            has_snow_singles: false,
            others: None,
            slots,
        })
    }

    /// Does a job on a board that lasts only that long, and so can use the last one's heap.
    #[cfg(feature = "rules")]
    #[inline]
    pub(crate) fn briefly<T>(
        sources: &[Source],
        spare: &core::cell::Cell<Spare>,
        job: impl FnOnce(&Self) -> T,
    ) -> Result<T, Limit> {
        let has_others = sources.iter().any(|source| source.single.is_none() | (source.count != 1));
        let mut board = match has_others {
            true => Self::of_any(sources, Some(spare.take().0.unwrap_or_default())),
            false => Self::new(sources),
        };
        let board = board.as_mut().map_err(|limit| *limit)?;
        let result = job(board);
        if let Some(mut others) = board.others.take() {
            *others = Others::default();
            spare.set(Spare(Some(others)));
        }
        Ok(result)
    }

    fn of_any(sources: &[Source], others: Option<Box<Others>>) -> Result<Self, Limit> {
        Limit::Sources.check(sources.len())?;
        let mut board = Self { slots: SmallVec::with_capacity(sources.len()), others, ..Self::default() };
        sources.iter().try_for_each(|source| board.enter(source))?;
        Limit::Mana.check(board.bulk())?;
        board.recount();
        Ok(board)
    }

    /// Adds an untapped source, and returns its index.
    pub fn add(&mut self, source: &Source) -> Result<usize, Limit> {
        let index = self.slots.len();
        Limit::Sources.check(index + 1)?;
        Limit::Mana.check(self.bulk() + source.bulk())?;
        self.enter(source)?;
        match self.slots[index].single() {
            Some(single) => {
                (self.table, self.total) = (self.table.plus(Table::supply(single.types())), self.total + 1)
            }
            None => self.recount(),
        }
        Ok(index)
    }

    /// Gives a source its slot, and leaves the sums to the caller.
    #[inline]
    fn enter(&mut self, source: &Source) -> Result<(), Limit> {
        let slot = match source.single.filter(|_| source.count == 1) {
            Some(single) => {
                self.has_snow_singles |= source.snow;
                Slot::of_single(single, source.snow)
            }
            None => {
                Limit::Mana.check(source.bulk())?;
                Slot::of_other(self.others.get_or_insert_default().enter(source)?)
            }
        };
        self.slots.push(slot);
        Ok(())
    }

    /// How many sources the list holds, tapped or not. One with a count is one.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether the list holds no source.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The source with this index.
    pub fn source(&self, index: usize) -> Option<Source> {
        let &slot = self.slots.get(index)?;
        let single = || Some(Source { snow: slot.is_snow(), ..Source::one_of(slot.single()?.types()) });
        self.other(slot).map(|other| other.source.clone()).or_else(single)
    }

    /// How many copies of the source are untapped: 1 or 0, unless it has a count.
    #[inline]
    pub fn untapped(&self, index: usize) -> u32 {
        let of_slot =
            |&slot: &Slot| self.other(slot).map_or(u32::from(!slot.is_tapped()), |other| other.untapped);
        self.slots.get(index).map_or(0, of_slot)
    }

    /// Takes one copy of a source out of use.
    #[inline]
    pub fn tap(&mut self, index: usize) -> Result<(), TapError> {
        self.slots.get(index).ok_or(TapError::NoSuchSource(index))?;
        let left = self.untapped(index).checked_sub(1).ok_or(TapError::AlreadyTapped(index))?;
        self.set_untapped(index, left);
        self.settle();
        Ok(())
    }

    /// Puts one tapped copy of a source back in use.
    #[inline]
    pub fn untap(&mut self, index: usize) -> Result<(), TapError> {
        let slot = self.slots.get(index).ok_or(TapError::NoSuchSource(index))?;
        let (copies, untapped) =
            (self.other(*slot).map_or(1, |other| other.source.count), self.untapped(index));
        if untapped == copies {
            return Err(TapError::NotTapped(index));
        }
        self.set_untapped(index, untapped + 1);
        self.settle();
        Ok(())
    }

    /// Puts every source back in use.
    pub fn untap_all(&mut self) {
        self.set_all_untapped(|_, copies| copies);
    }

    /// Taps every source that the payment uses. If one cannot be tapped, nothing changes.
    pub fn tap_for(&mut self, payment: &Payment) -> Result<(), TapError> {
        self.tap_each(payment.activations().map(|activation| (activation.source, activation.count)))
    }

    /// Taps this many copies of each of these sources. If one cannot be tapped, nothing changes.
    pub fn tap_each(&mut self, copies: impl IntoIterator<Item = (usize, u32)>) -> Result<(), TapError> {
        let (mut done, mut outcome) = (SmallVec::<[(usize, u32); FEW]>::new(), Ok(()));
        for (index, count) in copies {
            let untapped = (index < self.len()).then(|| self.untapped(index));
            let Some(left) = untapped.and_then(|untapped| untapped.checked_sub(count)) else {
                done.iter().rev().for_each(|&(index, before)| self.set_untapped(index, before));
                outcome =
                    Err(untapped.map_or(TapError::NoSuchSource(index), |_| TapError::AlreadyTapped(index)));
                break;
            };
            done.push((index, left + count));
            self.set_untapped(index, left);
        }
        self.settle();
        outcome
    }

    /// Sets how many copies of each source are untapped, given its index and how many it has.
    pub(super) fn set_all_untapped(&mut self, untapped: impl Fn(usize, u32) -> u32) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            match slot.other().zip(self.others.as_mut()) {
                Some((place, others)) => {
                    others.entries[place].untapped = untapped(index, others.entries[place].source.count)
                }
                None => slot.set_tapped(untapped(index, 1) == 0),
            }
        }
        self.recount();
    }

    /// Where that takes more than one addition or subtraction, the sums are stale until [`Self::settle`].
    #[inline]
    fn set_untapped(&mut self, index: usize, copies: u32) {
        let slot = &mut self.slots[index];
        let Some(single) = slot.single() else {
            if let Some((place, others)) = slot.other().zip(self.others.as_mut()) {
                (others.entries[place].untapped, self.is_stale) = (copies, true);
            }
            return;
        };
        let (was_tapped, one) = (slot.is_tapped(), Table::supply(single.types()));
        slot.set_tapped(copies == 0);
        // A lane that has saturated cannot be subtracted from.
        self.is_stale |= self.total > 255;
        match (was_tapped, copies) {
            (true, 0) | (false, 1..) => {}
            (true, _) => (self.table, self.total) = (self.table.plus(one), self.total + 1),
            (false, _) => (self.table, self.total) = (self.table.minus(one), self.total - 1),
        }
    }

    #[inline]
    fn settle(&mut self) {
        if core::mem::take(&mut self.is_stale) {
            self.recount();
        }
    }

    fn recount(&mut self) {
        let untapped = self.slots.iter().filter_map(|slot| slot.single().filter(|_| !slot.is_tapped()));
        let sum = untapped.fold(Supply::ZERO, |sum, single| sum.plus(&Supply::one(single.types())));
        (self.table, self.total) = (sum.table, sum.total);
        self.table.mark(self.others.is_some());
        self.others.iter_mut().for_each(|others| others.recount());
    }

    /// What the untapped singles make.
    #[inline]
    pub(super) fn supply(&self) -> Supply {
        Supply { table: self.table, total: self.total }
    }

    /// The most mana that all the sources, tapped or not, add or cost.
    pub(super) fn bulk(&self) -> u64 {
        let others = self.others.as_ref().map_or((0, 0), |others| (others.entries.len(), others.bulk));
        (self.slots.len() - others.0) as u64 + others.1
    }

    #[inline]
    pub(super) fn other(&self, slot: Slot) -> Option<&Other> {
        self.others.as_ref()?.entries.get(slot.other()?)
    }

    /// A number that two sources share exactly when they are identical.
    #[inline]
    pub(super) fn class(&self, slot: Slot) -> u16 {
        let (single, snow, place) = match self.other(slot) {
            Some(other) => (other.source.single, other.source.snow, other.class),
            None => (slot.single(), slot.is_snow(), 0),
        };
        single.map_or(128 + place, |single| single.class() as u16 * 2 + u16::from(snow))
    }

    /// Whether the cost can be paid, with X as 0, an empty pool and 20 life. The answer is always exact.
    #[inline]
    pub fn can_pay(&self, cost: &Cost) -> bool {
        self.glance(cost).unwrap_or_else(|| self.can_pay_in_general(cost))
    }

    /// The same, if one comparison of tables decides it: for numbers, types and hybrids, on sources that
    /// each make one mana. It calls nothing, which matters to a binding's hot path.
    #[inline(always)]
    pub fn glance(&self, cost: &Cost) -> Option<bool> {
        if self.table.is_marked() | cost.demand().is_marked() {
            None
        } else {
            Some(cost.demand().fits(&self.table))
        }
    }

    #[inline(never)]
    fn can_pay_in_general(&self, cost: &Cost) -> bool {
        // With no budget and no tags, `Limit::AbilityRestrictions` has ruled out every error but a joke.
        self.query(cost).can_pay() == Ok(true)
    }

    /// The best payment, with X as 0, an empty pool and 20 life. See [`Query::pay`].
    #[inline]
    pub fn pay(&self, cost: &Cost) -> Result<Payment, PayError> {
        self.query(cost).pay()
    }

    /// Why the cost cannot be paid, or `None` if it can. See [`Query::explain`].
    pub fn explain(&self, cost: &Cost) -> Result<Option<Shortfall>, PayError> {
        self.query(cost).explain()
    }

    /// For each cost of a hand, whether it can be paid.
    #[inline]
    pub fn castable<'a>(&self, hand: impl IntoIterator<Item = &'a Cost>) -> impl Iterator<Item = bool> {
        hand.into_iter().map(|cost| self.can_pay(cost))
    }

    /// Starts a question about one cost, on which X, life, the pool and more can be set.
    #[inline]
    pub fn query<'a>(&'a self, cost: &'a Cost) -> Query<'a> {
        self.payer().query(Spell::new(cost))
    }

    /// Starts questions about several spells.
    #[inline]
    pub fn payer(&self) -> Payer<'_> {
        Payer::new(self)
    }
}

impl Default for Board {
    #[inline]
    fn default() -> Self {
        Self {
            table: Table::ZERO,
            total: 0,
            is_stale: false,
            has_snow_singles: false,
            others: None,
            slots: SmallVec::new(),
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let untapped =
            (0..self.len()).filter_map(|index| Some(self.source(index)?.times(self.untapped(index))));
        f.debug_list().entries(untapped).finish()
    }
}
