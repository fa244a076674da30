//! A query in the search's terms: groups of identical sources, each with the modes in which a copy can
//! be used.

use super::Goal;
use super::allowance::resource;
use super::lanes::Lanes;
use super::sorts::{Atoms, Lot, Sorts};
use super::totals::Totals;
use crate::solver::ability::Units;
use crate::solver::meter::Meter;
use crate::solver::others::Other;
use crate::solver::singles::{self, Single};
use crate::solver::source::Details;
use crate::{Ability, Limit, ManaTypes, PayError, Payer, Spell, Symbol, Tags};
use core::ops::Range;
use smallvec::SmallVec;

/// Untapped sources that are identical, and that the caller ranks alike.
#[derive(Clone, Debug)]
pub(super) struct Group {
    /// Equal for the members of the group. Its order is the order of usefulness.
    pub(super) key: u64,
    pub(super) first_slot: u16,
    pub(super) is_required: bool,
    pub(super) count: u32,
    modes: Range<u32>,
}

/// One option of one ability.
#[derive(Clone, Debug)]
pub(super) struct Mode {
    pub(super) group: u16,
    /// How many ranks are below its source's.
    pub(super) rank: u16,
    pub(super) ability: u8,
    /// Whether there is mana of the right kinds to pay for it.
    pub(super) is_live: bool,
    pub(super) is_restricted: bool,
    /// What one use takes of life, of consumed sources, and of mana made.
    pub(super) prices: [u32; 3],
    lots: Range<u32>,
    fees: Range<u32>,
}

/// Some of the mana that a mode costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fee {
    pub(super) need: u32,
    pub(super) amount: u32,
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Group {
    /// How many copies these counts leave unused.
    #[inline]
    pub(super) fn spare(&self, counts: &[u32]) -> u32 {
        self.count - counts[self.modes()].iter().sum::<u32>()
    }

    #[inline]
    pub(super) fn modes(&self) -> Range<usize> {
        span(&self.modes)
    }

    /// Equal for groups that are equally useful and ranked alike.
    pub(super) fn tier(&self) -> u64 {
        self.key >> 17
    }
}

impl Mode {
    #[inline]
    pub(super) fn has_fee(&self) -> bool {
        self.fees.start < self.fees.end
    }
}

pub(super) const NO_GROUP: u16 = u16::MAX;

pub(super) struct Model<'a> {
    pub(super) payer: &'a Payer<'a>,
    pub(super) spells: &'a [Spell<'a>],
    /// The least useful first.
    pub(super) groups: SmallVec<[Group; 16]>,
    /// For each source on the board, its group.
    pub(super) group_of: SmallVec<[u16; 256]>,
    pub(super) modes: SmallVec<[Mode; 24]>,
    /// One for each entry of the pool, then those of the modes.
    lots: SmallVec<[Lot; 48]>,
    fees: SmallVec<[Fee; 16]>,
    pub(super) ranks: usize,
    /// The types of the mana that was left out because of its restrictions.
    pub(super) barred: ManaTypes,
    pub(super) sorts: Sorts<'a>,
    pub(super) totals: Totals,
    pub(super) lanes: Lanes,
    /// At least the mana that the board and the pool can add or take, and at least the largest total.
    pub(super) bulk: u64,
}

impl<'a> Model<'a> {
    /// An empty model. It is large, so it is filled in place by [`Self::build`].
    #[inline(always)]
    pub(super) fn new(payer: &'a Payer<'a>, spells: &'a [Spell<'a>]) -> Self {
        let (has_fees, has_snow_fees) =
            payer.board.others.as_ref().map_or((false, false), |o| (o.has_fees, o.has_snow_fees));
        Self {
            payer,
            spells,
            groups: SmallVec::new(),
            group_of: SmallVec::new(),
            modes: SmallVec::new(),
            lots: SmallVec::new(),
            fees: SmallVec::new(),
            ranks: 0,
            barred: ManaTypes::empty(),
            sorts: Sorts::new(spells, has_fees, has_snow_fees),
            totals: Totals::new(),
            lanes: Lanes::new(),
            bulk: 0,
        }
    }

    pub(super) fn build(&mut self, goal: &Goal<'_>, meter: &Meter) -> Result<(), PayError> {
        let tags = self
            .spells
            .iter()
            .try_fold(0, |all, spell| Limit::Tags.check(spell.tags.len()).map(|tags| all + tags as usize))?;
        meter.spend(self.payer.board.len() * (1 + goal.required.len() / 16))?;
        for entry in &self.payer.pool.entries {
            meter.spend(1 + entry.restriction.size() * tags / 8)?;
            let sort =
                self.sorts.index(self.sorts.describe(Some(&entry.restriction), entry.mana.snow, false))?;
            self.lots.push(Lot { sort, types: entry.mana.kind.into(), amount: entry.amount });
        }
        self.gather_groups(goal);
        for group in 0..self.groups.len() {
            self.list_modes(group, tags, meter)?;
        }
        let present = self.list_fees(meter)?;
        self.totals.build(self.spells, goal, &self.sorts, present, &mut self.lanes);
        self.bulk = self.totals.bulk().max(self.payer.board.bulk() + u64::from(self.payer.pool.supply.total));
        self.lanes.build(meter)
    }

    fn gather_groups(&mut self, goal: &Goal<'_>) {
        let board = self.payer.board;
        // Each untapped source as its group's key, then its index.
        let mut sorted = SmallVec::<[u64; 256]>::new();
        let levels = goal.rank_levels(board.len());
        for (index, &slot) in board.slots.iter().enumerate() {
            let (usefulness, snow, untapped) = match board.other(slot) {
                Some(other) => (other.source.usefulness(), other.source.snow, other.untapped > 0),
                None => (
                    slot.single().map_or(0, |single| singles::usefulness(single.types())),
                    slot.is_snow(),
                    !slot.is_tapped(),
                ),
            };
            let level = levels.get(index).copied().unwrap_or(0);
            let tier = u64::from(level) << 5 | u64::from(usefulness) << 1 | u64::from(snow);
            let key = tier << 17 | u64::from(board.class(slot)) << 1 | u64::from(goal.requires(index));
            if untapped {
                sorted.push(key << 16 | index as u64);
            }
        }
        sorted.sort_unstable();
        self.group_of.resize(board.len(), NO_GROUP);
        for members in sorted.chunk_by(|a, b| a >> 16 == b >> 16) {
            let (key, mut count) = (members[0] >> 16, 0);
            for index in members.iter().map(|&member| usize::from(member as u16)) {
                self.group_of[index] = self.groups.len() as u16;
                count += board.untapped(index);
            }
            self.ranks = (key >> 22) as usize;
            self.groups.push(Group {
                key,
                first_slot: members[0] as u16,
                is_required: key & 1 != 0,
                count,
                modes: 0..0,
            });
        }
    }

    /// What a group's sources are: singles or described in detail, and whether they are snow.
    #[inline]
    fn source(&self, group: usize) -> (Option<Single>, Option<&'a Details>, bool) {
        let board = self.payer.board;
        let slot = board.slots[usize::from(self.groups[group].first_slot)];
        let of_other =
            |other: &'a Other| (other.source.single, other.source.details.as_deref(), other.source.snow);
        board.other(slot).map_or((slot.single(), None, slot.is_snow()), of_other)
    }

    fn list_modes(&mut self, group: usize, tags: usize, meter: &Meter) -> Result<(), PayError> {
        let ((single, details, snow), start) = (self.source(group), self.modes.len() as u32);
        if let Some(single) = single {
            let sort = self.sorts.index(self.sorts.describe(None, snow, false))?;
            self.push_mode(group, sort, &[Units { types: single.types(), amount: 1 }], None);
        }
        for (index, ability) in details.map_or(&[][..], |details| &details.abilities).iter().enumerate() {
            meter.spend(ability.options.len() + ability.restriction.size() * tags / 8)?;
            let sort = self.sorts.describe(Some(&ability.restriction), snow, ability.covers);
            if sort.is_useless() && !self.groups[group].is_required {
                self.barred |= ability.types();
                continue;
            }
            let sort = self.sorts.index(sort)?;
            ability
                .options
                .iter()
                .for_each(|option| self.push_mode(group, sort, option, Some((index, ability))));
        }
        self.groups[group].modes = start..self.modes.len() as u32;
        Ok(())
    }

    #[inline]
    fn push_mode(&mut self, group: usize, sort: u8, option: &[Units], ability: Option<(usize, &Ability)>) {
        let (start, mut made) = (self.lots.len() as u32, 0);
        for units in option {
            self.lots.push(Lot { sort, types: units.types, amount: units.amount });
            made += units.amount;
        }
        let prices =
            |(_, a): (usize, &Ability)| [a.life, a.consumes.into(), made.saturating_sub(a.fee_size())];
        self.modes.push(Mode {
            group: group as u16,
            rank: (self.groups[group].key >> 22) as u16,
            ability: ability.map_or(0, |(index, _)| index as u8),
            is_live: ability.is_none_or(|(_, ability)| ability.fee.is_empty()),
            is_restricted: ability
                .is_some_and(|(_, ability)| ability.covers || !ability.restriction.is_free()),
            prices: ability.map_or([0, 0, made], prices),
            lots: start..self.lots.len() as u32,
            fees: 0..0,
        });
    }

    /// Finds the modes whose fees some mana can pay, lists those fees, and returns all the mana there is.
    fn list_fees(&mut self, meter: &Meter) -> Result<Atoms, PayError> {
        let atoms = |lots: &[Lot]| lots.iter().fold(0, |atoms, lot| atoms | lot.atoms());
        let mut present = atoms(self.pool());
        let mut waiting = SmallVec::<[u32; 24]>::new();
        for (index, mode) in self.modes.iter().enumerate() {
            if mode.is_live { present |= atoms(self.lots(mode)) } else { waiting.push(index as u32) }
        }
        let fee = |model: &Self, mode: usize| -> (&'a [Symbol], &'a Tags) {
            let Mode { group, ability, .. } = model.modes[mode];
            model
                .source(group.into())
                .1
                .map_or((&[], Tags::NONE), |d| (&d.abilities[usize::from(ability)].fee, &d.tags))
        };
        let mut before = 0;
        while core::mem::replace(&mut before, present) != present {
            for mode in waiting.iter().map(|&mode| mode as usize) {
                let (symbols, tags) = fee(self, mode);
                meter.spend(symbols.len() * (1 + tags.len() * self.sorts.list.len()))?;
                if !self.modes[mode].is_live
                    && symbols.iter().all(|&s| self.sorts.funding(s, tags) & present != 0)
                {
                    self.modes[mode].is_live = true;
                    present |= atoms(self.lots(&self.modes[mode]));
                }
            }
        }
        for mode in waiting.iter().map(|&mode| mode as usize) {
            let ((symbols, tags), start) = (fee(self, mode), self.fees.len() as u32);
            for &symbol in symbols.iter().filter(|_| self.modes[mode].is_live) {
                let need = self.lanes.need(self.sorts.funding(symbol, tags) & present);
                self.fees.push(Fee { need, amount: symbol.number().max(1) });
            }
            self.modes[mode].fees = start..self.fees.len() as u32;
        }
        Ok(present)
    }

    /// The pool's mana, one lot for each entry.
    pub(super) fn pool(&self) -> &[Lot] {
        &self.lots[..self.payer.pool.entries.len()]
    }

    /// How much mana the pool holds.
    #[inline]
    pub(super) fn floating(&self) -> u32 {
        self.payer.pool.supply.total
    }

    #[inline]
    pub(super) fn lots(&self, mode: &Mode) -> &[Lot] {
        &self.lots[span(&mode.lots)]
    }

    #[inline]
    pub(super) fn fees(&self, mode: &Mode) -> &[Fee] {
        &self.fees[span(&mode.fees)]
    }

    /// How much mana one use of a mode costs.
    #[inline]
    pub(super) fn fee_size(&self, mode: usize) -> u32 {
        self.fees(&self.modes[mode]).iter().map(|fee| fee.amount).sum()
    }

    #[inline]
    pub(super) fn has_fees(&self) -> bool {
        !self.fees.is_empty()
    }

    pub(super) fn can_use_life(&self) -> bool {
        self.totals.has_choices() || self.modes.iter().any(|mode| mode.prices[resource::LIFE] > 0)
    }
}
