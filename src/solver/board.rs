//! A player's sources, prepared for queries.

use super::singles::{Link, Shelves, Single};
use super::{PayError, Payer, Payment, Query, Restriction, Shortfall, Source, Spell, Supply};
use crate::cost::Table;
use crate::{Cost, Limit, SymbolKind};
use alloc::{boxed::Box, vec::Vec};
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
#[repr(C)] // A query on lands alone reads only the first two fields, so they stay side by side.
pub struct Board {
    /// What the untapped singles make.
    pub(super) supply: Supply,
    pub(super) others: Option<Box<Others>>,
    pub(super) shelves: Shelves,
    pub(super) slots: SmallVec<[Slot; 16]>,
}

/// One source of the list.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    /// The class of a lone source that makes one mana. Any other source is among [`Others`].
    pub(super) single: Option<Single>,
    pub(super) state: State,
    /// For a single, the next on its shelf. For another source, its place among the others.
    pub(super) link: Link,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct State: u8 {
        const SNOW = 1;
        const TAPPED = 1 << 1;
    }
}

/// The sources that are not singles.
#[derive(Clone, Debug)]
pub(super) struct Others {
    pub(super) floor: Supply,
    pub(super) ceiling: Supply,
    /// Whether floor and ceiling agree for every untapped source.
    pub(super) is_plain: bool,
    /// The least [usefulness](super::singles::usefulness) of a source that a payment might prefer.
    pub(super) least_useful: u8,
    /// Whether any ability costs mana, and whether any costs `{S}`.
    pub(super) has_fees: bool,
    pub(super) has_snow_fees: bool,
    pub(super) entries: Vec<Other>,
    bulk: u64,
    ability_restrictions: Vec<(bool, Restriction)>,
}

#[derive(Clone, Debug)]
pub(super) struct Other {
    pub(super) source: Source,
    pub(super) untapped: u32,
    /// The first entry that is identical to this one.
    pub(super) class: u16,
}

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
        Limit::Sources.check(sources.len())?;
        let mut board = Self::default();
        board.slots = SmallVec::from_elem(Slot::default(), sources.len());
        let (mut table, mut is_simple) = (Table::ZERO, true);
        // In reverse, so that each shelf lists its sources in order.
        for (index, (source, slot)) in sources.iter().zip(board.slots.iter_mut()).enumerate().rev() {
            let Some(single) = source.single.filter(|_| source.count == 1 && !source.snow) else {
                is_simple = false;
                break;
            };
            table = table.plus(Table::supply(single.types()));
            slot.single = Some(single);
            slot.link = board.shelves.push_front(single.class(), index);
        }
        board.supply = Supply { table, total: sources.len() as u32 };
        if !is_simple {
            board.refill(sources)?;
        }
        Ok(board)
    }

    fn refill(&mut self, sources: &[Source]) -> Result<(), Limit> {
        self.slots.clear();
        sources.iter().try_for_each(|source| self.enter(source))?;
        self.restock();
        self.recount_others();
        Ok(())
    }

    /// Adds an untapped source, and returns its index.
    pub fn add(&mut self, source: &Source) -> Result<usize, Limit> {
        let index = self.slots.len();
        self.enter(source)?;
        match self.slots[index].single {
            Some(single) => self.shelve(index, single),
            None => self.recount_others(),
        }
        Ok(index)
    }

    /// Gives a source its slot, and leaves the sums to the caller.
    fn enter(&mut self, source: &Source) -> Result<(), Limit> {
        Limit::Sources.check(self.slots.len() + 1)?;
        let single = source.single.filter(|_| source.count == 1);
        Limit::Mana.check(self.bulk() + source.bulk())?;
        let link = if single.is_some() { 0 } else { self.others.get_or_insert_default().enter(source)? };
        let state = if source.snow { State::SNOW } else { State::empty() };
        self.slots.push(Slot { single, state, link });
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
        let slot = self.slots.get(index)?;
        Some(match slot.single {
            Some(single) => {
                Source { snow: slot.state.contains(State::SNOW), ..Source::one_of(single.types()) }
            }
            None => self.other(slot).source.clone(),
        })
    }

    /// How many copies of the source are untapped: 1 or 0, unless it has a count.
    pub fn untapped(&self, index: usize) -> u32 {
        self.slots.get(index).map_or(0, |slot| match slot.single {
            Some(_) => u32::from(!slot.state.contains(State::TAPPED)),
            None => self.other(slot).untapped,
        })
    }

    /// Takes one copy of a source out of use.
    #[inline]
    pub fn tap(&mut self, index: usize) -> Result<(), TapError> {
        self.slots.get(index).ok_or(TapError::NoSuchSource(index))?;
        let left = self.untapped(index).checked_sub(1).ok_or(TapError::AlreadyTapped(index))?;
        self.set_untapped(index, left);
        Ok(())
    }

    /// Puts one tapped copy of a source back in use.
    #[inline]
    pub fn untap(&mut self, index: usize) -> Result<(), TapError> {
        let slot = self.slots.get(index).ok_or(TapError::NoSuchSource(index))?;
        let (copies, untapped) =
            (slot.single.map_or_else(|| self.other(slot).source.count, |_| 1), self.untapped(index));
        if untapped == copies {
            return Err(TapError::NotTapped(index));
        }
        self.set_untapped(index, untapped + 1);
        Ok(())
    }

    /// Puts every source back in use.
    pub fn untap_all(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.state.remove(State::TAPPED));
        for other in self.others.iter_mut().flat_map(|others| &mut others.entries) {
            other.untapped = other.source.count;
        }
        self.restock();
        self.recount_others();
    }

    /// Taps every source that the payment uses. If one cannot be tapped, nothing changes.
    pub fn tap_for(&mut self, payment: &Payment) -> Result<(), TapError> {
        for (done, activation) in payment.activations().enumerate() {
            let index = activation.source;
            let Some(left) = self.untapped(index).checked_sub(activation.count) else {
                for earlier in payment.activations().take(done) {
                    self.set_untapped(earlier.source, self.untapped(earlier.source) + earlier.count);
                }
                return Err(if index < self.len() {
                    TapError::AlreadyTapped(index)
                } else {
                    TapError::NoSuchSource(index)
                });
            };
            self.set_untapped(index, left);
        }
        Ok(())
    }

    /// The same sources, with this many copies of each untapped.
    pub(super) fn with_untapped(&self, copies: &[u32]) -> Self {
        let mut board = self.clone();
        for (slot, &copies) in board.slots.iter_mut().zip(copies) {
            match (slot.single, &mut board.others) {
                (None, Some(others)) => others.entries[usize::from(slot.link)].untapped = copies,
                _ => slot.state.set(State::TAPPED, copies == 0),
            }
        }
        board.restock();
        board.recount_others();
        board
    }

    pub(super) fn set_untapped(&mut self, index: usize, copies: u32) {
        let slot = self.slots[index];
        match (slot.single, &mut self.others) {
            (Some(_), _) if slot.state.contains(State::TAPPED) == (copies == 0) => {}
            (Some(single), _) if copies == 0 => self.unshelve(index, single),
            (Some(single), _) => self.shelve(index, single),
            (None, others) => {
                others.iter_mut().for_each(|others| others.entries[usize::from(slot.link)].untapped = copies);
                self.recount_others();
            }
        }
    }

    fn shelve(&mut self, index: usize, single: Single) {
        self.slots[index].state.remove(State::TAPPED);
        self.slots[index].link = core::mem::replace(self.link_to(index, single), index as Link + 1);
        self.supply = self.supply.plus(&Supply::one(single.types()));
        self.shelves.spare |= self.shelves.stocked & 1 << single.class();
        self.shelves.stocked |= 1 << single.class();
    }

    fn unshelve(&mut self, index: usize, single: Single) {
        self.slots[index].state.insert(State::TAPPED);
        if self.supply.total > 255 {
            // A lane may have saturated, and then cannot be subtracted from.
            return self.restock();
        }
        *self.link_to(index, single) = self.slots[index].link;
        self.supply.table = self.supply.table.minus(Table::supply(single.types()));
        self.supply.total -= 1;
        self.shelves.relabel(single.class(), &self.slots);
    }

    /// The link that does or would lead to a source. A shelf is in order of index, with snow last.
    fn link_to(&mut self, index: usize, single: Single) -> &mut Link {
        let place = |index: usize| (self.slots[index].state.contains(State::SNOW), index);
        let (mut before, mut link) = (None, self.shelves.first[single.class()]);
        while let Some(next) = usize::from(link).checked_sub(1).filter(|&next| place(next) < place(index)) {
            (before, link) = (Some(next), self.slots[next].link);
        }
        before.map_or(&mut self.shelves.first[single.class()], |before| &mut self.slots[before].link)
    }

    fn restock(&mut self) {
        (self.supply, self.shelves) = (Supply::ZERO, Shelves::EMPTY);
        for wanted in [State::SNOW, State::empty()] {
            for (index, slot) in self.slots.iter_mut().enumerate().rev() {
                if let Some(single) = slot.single.filter(|_| slot.state.bits() == wanted.bits()) {
                    self.supply = self.supply.plus(&Supply::one(single.types()));
                    slot.link = self.shelves.push_front(single.class(), index);
                }
            }
        }
    }

    fn recount_others(&mut self) {
        self.others.iter_mut().for_each(|others| others.recount());
    }

    /// The most mana that all the sources, tapped or not, add or cost.
    pub(super) fn bulk(&self) -> u64 {
        (self.slots.len() - self.others().len()) as u64 + self.others.as_ref().map_or(0, |others| others.bulk)
    }

    pub(super) fn others(&self) -> &[Other] {
        self.others.as_ref().map_or(&[], |others| &others.entries)
    }

    pub(super) fn other(&self, slot: &Slot) -> &Other {
        &self.others()[usize::from(slot.link)]
    }

    /// A number that two sources share exactly when they are identical.
    pub(super) fn class(&self, slot: &Slot) -> u16 {
        let single = |single: Single, snow| single.class() as u16 * 2 + u16::from(snow);
        if let Some(one) = slot.single {
            return single(one, slot.state.contains(State::SNOW));
        }
        let other = self.other(slot);
        other.source.single.map_or(128 + other.class, |one| single(one, other.source.snow))
    }

    /// Whether the cost can be paid, with X as 0, an empty pool and 20 life. The answer is always exact.
    #[inline]
    pub fn can_pay(&self, cost: &Cost) -> bool {
        use SymbolKind::{Generic, Typed, X, Y, Z};
        if self.others.is_none() & cost.has_only([Generic, Typed, X, Y, Z]) {
            return self.supply.covers(cost);
        }
        self.can_pay_in_general(cost)
    }

    fn can_pay_in_general(&self, cost: &Cost) -> bool {
        // With no budget and no tags, `Limit::AbilityRestrictions` has ruled out every error.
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

impl Others {
    fn enter(&mut self, source: &Source) -> Result<Link, Limit> {
        let known = self.ability_restrictions.len();
        for ability in source.details.iter().flat_map(|details| &details.abilities) {
            if ability.restriction.names_abilities() {
                let sort = (source.snow, ability.restriction.clone());
                if !self.ability_restrictions.contains(&sort) {
                    self.ability_restrictions.push(sort);
                }
            }
        }
        let count = self.ability_restrictions.len();
        Limit::AbilityRestrictions.check(count).inspect_err(|_| self.ability_restrictions.truncate(known))?;
        let place = self.entries.len();
        let class = self.entries.iter().position(|other| other.source.is_like(source)).unwrap_or(place);
        self.entries.push(Other { source: source.clone(), untapped: source.count, class: class as u16 });
        self.bulk += source.bulk();
        for symbol in
            source.details.iter().flat_map(|details| &details.abilities).flat_map(|ability| &ability.fee)
        {
            self.has_fees = true;
            self.has_snow_fees |= symbol.kind() == SymbolKind::Snow;
        }
        Ok(place as Link)
    }

    fn recount(&mut self) {
        (self.floor, self.ceiling, self.is_plain, self.least_useful) =
            (Supply::ZERO, Supply::ZERO, true, u8::MAX);
        for Other { source, untapped, .. } in self.entries.iter().filter(|other| other.untapped > 0) {
            let (floor, ceiling) = source.bounds();
            self.floor = self.floor.plus(&floor.times(*untapped));
            self.ceiling = self.ceiling.plus(&ceiling.times(*untapped));
            self.is_plain &= source.details.as_ref().is_none_or(|details| details.is_plain);
            if !source.is_last_resort() {
                self.least_useful = self.least_useful.min(source.usefulness());
            }
        }
    }
}

impl Default for Others {
    fn default() -> Self {
        Self {
            floor: Supply::ZERO,
            ceiling: Supply::ZERO,
            is_plain: true,
            least_useful: u8::MAX,
            has_fees: false,
            has_snow_fees: false,
            entries: Vec::new(),
            bulk: 0,
            ability_restrictions: Vec::new(),
        }
    }
}

impl Default for Board {
    #[inline]
    fn default() -> Self {
        Self { supply: Supply::ZERO, others: None, shelves: Shelves::EMPTY, slots: SmallVec::new() }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let untapped =
            (0..self.len()).filter_map(|index| Some(self.source(index)?.times(self.untapped(index))));
        f.debug_list().entries(untapped).finish()
    }
}
