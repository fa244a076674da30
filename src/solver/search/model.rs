//! A query in the search's terms: groups of identical sources, each with the modes in which a copy can
//! be used, and each mode as a table of what it gains.

use super::lanes::{self, Block, Lanes, Tables};
use super::sorts::{Atoms, Lot, Sorts};
use super::totals::Totals;
use super::{Goal, resource};
use crate::solver::ability::Units;
use crate::solver::board::{Slot, State};
use crate::solver::meter::Meter;
use crate::solver::singles;
use crate::{Ability, ManaTypes, PayError, Payer, Spell, Symbol, Tags};
use core::ops::Range;
use smallvec::SmallVec;

/// Untapped sources that are identical, and that the caller ranks alike.
#[derive(Clone, Debug)]
pub(super) struct Group {
    /// Equal for the members of the group. Its order is the order of usefulness.
    pub(super) key: u64,
    pub(super) first_slot: u16,
    /// The resource that a copy takes one of. The lowest rank takes none.
    pub(super) rank: Option<u16>,
    pub(super) is_required: bool,
    pub(super) count: u32,
    modes: Range<u32>,
}

/// One option of one ability.
#[derive(Clone, Debug)]
pub(super) struct Mode {
    pub(super) group: u16,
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
    pub(super) group_of: SmallVec<[u16; 64]>,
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
    /// The pool, the ceiling, then each mode's gain.
    tables: Tables,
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
            tables: Tables::new(0),
        }
    }

    pub(super) fn build(&mut self, goal: &Goal<'_>, meter: &Meter) -> Result<(), PayError> {
        meter.spend(self.payer.board.len())?;
        for entry in &self.payer.pool.entries {
            let sort =
                self.sorts.index(self.sorts.describe(Some(&entry.restriction), entry.mana.snow, false))?;
            self.lots.push(Lot { sort, types: entry.mana.kind.into(), amount: entry.amount });
        }
        self.gather_groups(goal);
        for group in 0..self.groups.len() {
            self.list_modes(group)?;
        }
        let present = self.list_fees();
        let fees = self.lanes.needs.len();
        self.totals.build(self.spells, goal, &self.sorts, present, &mut self.lanes);
        self.lanes.build(self.sorts.list.len(), fees, meter)?;
        meter.spend(self.modes.len() * self.lanes.width)?;
        self.tabulate();
        Ok(())
    }

    fn gather_groups(&mut self, goal: &Goal<'_>) {
        let board = self.payer.board;
        // Each untapped source as its group's key, then its index.
        let mut sorted = SmallVec::<[u64; 64]>::new();
        let levels = goal.rank_levels(board.len());
        for (index, slot) in board.slots.iter().enumerate().filter(|&(index, _)| board.untapped(index) > 0) {
            let usefulness = slot.single.map_or_else(
                || board.other(slot).source.usefulness(),
                |one| singles::usefulness(one.types()),
            );
            let level = levels.get(index).copied().unwrap_or(0);
            let key = u64::from(level) << 22
                | u64::from(usefulness) << 18
                | u64::from(slot.state.contains(State::SNOW)) << 17;
            sorted.push(
                (key | u64::from(board.class(slot)) << 1 | u64::from(goal.requires(index))) << 16
                    | index as u64,
            );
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
            let rank = self.ranks.checked_sub(1).map(|level| (resource::RANKS + level) as u16);
            self.groups.push(Group {
                key,
                first_slot: members[0] as u16,
                rank,
                is_required: key & 1 != 0,
                count,
                modes: 0..0,
            });
        }
    }

    fn slot(&self, group: usize) -> &'a Slot {
        &self.payer.board.slots[usize::from(self.groups[group].first_slot)]
    }

    fn abilities(&self, slot: &Slot) -> (&'a [Ability], &'a Tags) {
        let details =
            slot.single.map_or_else(|| self.payer.board.other(slot).source.details.as_deref(), |_| None);
        details.map_or((&[], Tags::NONE), |details| (&details.abilities, &details.tags))
    }

    fn list_modes(&mut self, group: usize) -> Result<(), PayError> {
        let (slot, start) = (self.slot(group), self.modes.len() as u32);
        let snow = slot.state.contains(State::SNOW);
        if let Some(single) = slot.single.or_else(|| self.payer.board.other(slot).source.single) {
            let sort = self.sorts.index(self.sorts.describe(None, snow, false))?;
            self.push_mode(group, sort, &[Units { types: single.types(), amount: 1 }], None);
        }
        for (index, ability) in self.abilities(slot).0.iter().enumerate() {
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
    fn list_fees(&mut self) -> Atoms {
        let atoms = |lots: &[Lot]| lots.iter().fold(0, |atoms, lot| atoms | lot.atoms());
        let mut present = atoms(self.pool());
        let mut waiting = SmallVec::<[u32; 24]>::new();
        for (index, mode) in self.modes.iter().enumerate() {
            if mode.is_live { present |= atoms(self.lots(index)) } else { waiting.push(index as u32) }
        }
        let fee = |model: &Self, mode: usize| -> (&'a [Symbol], &'a Tags) {
            let Mode { group, ability, .. } = model.modes[mode];
            let (abilities, tags) = model.abilities(model.slot(group.into()));
            (&abilities[usize::from(ability)].fee, tags)
        };
        let mut before = 0;
        while core::mem::replace(&mut before, present) != present {
            for mode in waiting.iter().map(|&mode| mode as usize) {
                let (symbols, tags) = fee(self, mode);
                if !self.modes[mode].is_live
                    && symbols.iter().all(|&s| self.sorts.funding(s, tags) & present != 0)
                {
                    self.modes[mode].is_live = true;
                    present |= atoms(self.lots(mode));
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
        present
    }

    fn tabulate(&mut self) {
        let Self { lanes, tables, lots, fees, .. } = self;
        tables.reset(lanes.width, 2 + self.modes.len());
        let (pool, rest) = tables.blocks_mut().split_at_mut(lanes.width);
        let (ceiling, gains) = rest.split_at_mut(lanes.width);
        lots[..self.payer.pool.entries.len()].iter().for_each(|lot| lanes.add_supply(pool, lot));
        for (mode, gain) in
            self.modes.iter().zip(gains.chunks_mut(lanes.width)).filter(|(mode, _)| mode.is_live)
        {
            lots[span(&mode.lots)].iter().for_each(|lot| lanes.add_supply(gain, lot));
            fees[span(&mode.fees)]
                .iter()
                .for_each(|fee| lanes::add(gain, lanes.demand(fee.need), -(fee.amount as i32)));
        }
        for (block, (ceiling, &pool)) in ceiling.iter_mut().zip(&*pool).enumerate() {
            *ceiling = self.groups.iter().fold(pool, |sum, group| {
                let best =
                    group.modes().fold(Block::ZERO, |best, mode| best.max(gains[mode * lanes.width + block]));
                sum + best * group.count as i32
            });
        }
    }

    /// The pool's mana, one lot for each entry.
    pub(super) fn pool(&self) -> &[Lot] {
        &self.lots[..self.payer.pool.entries.len()]
    }

    pub(super) fn pool_table(&self) -> &[Block] {
        &self.tables[0]
    }

    /// In each lane, the most that there can be: every source in its best mode for that lane.
    pub(super) fn ceiling(&self) -> &[Block] {
        &self.tables[1]
    }

    /// What one use of a mode adds to each lane, less the fees that only that lane's mana can pay.
    #[inline]
    pub(super) fn gain(&self, mode: usize) -> &[Block] {
        &self.tables[2 + mode]
    }

    #[inline]
    pub(super) fn lots(&self, mode: usize) -> &[Lot] {
        &self.lots[span(&self.modes[mode].lots)]
    }

    #[inline]
    pub(super) fn fees(&self, mode: usize) -> &[Fee] {
        &self.fees[span(&self.modes[mode].fees)]
    }

    #[inline]
    pub(super) fn group(&self, mode: usize) -> &Group {
        &self.groups[usize::from(self.modes[mode].group)]
    }

    /// Uses `copies` of a mode at once, and says whether its fees could be paid out of `have`.
    pub(super) fn activate(&self, have: &mut [Block], mode: usize, copies: u32) -> bool {
        for fee in self.fees(mode) {
            self.lanes.pay(have, fee.need, (fee.amount * copies) as i32);
        }
        let is_funded = self.modes[mode].is_live && lanes::lane(have, 0) >= 0;
        self.lots(mode)
            .iter()
            .for_each(|lot| self.lanes.add_supply(have, &Lot { amount: lot.amount * copies, ..*lot }));
        is_funded
    }
}
