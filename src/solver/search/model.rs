//! A query in the search's terms: groups of identical sources, each with the modes in which a copy can
//! be used.

use super::allowance::Resource;
use super::lanes::Lanes;
use super::sorts::{Lot, ManaSet, Sorts};
use super::totals::Totals;
use crate::solver::choose::Preferences;
use crate::solver::meter::Meter;
use crate::solver::source::intern::SINGLES;
use crate::solver::source::profile::Profile;
use crate::{ManaTypes, PayError, Payer, Spell};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use foldhash::fast::FixedState;
use hashbrown::HashMap;

/// Untapped sources that are identical, and that the caller treats alike.
#[derive(Clone)]
pub(super) struct Group<'a> {
    pub(super) tier: Tier,
    /// Its id if it is a single, and its number in the order of the board.
    single: u16,
    first: u16,
    pub(super) is_required: bool,
    pub(super) count: u32,
    profile: &'a Profile,
    modes: Range<u32>,
}

/// How much a source will be missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tier {
    pub(super) rank: u16,
    pub(super) usefulness: u8,
    pub(super) snow: bool,
}

/// One option of one ability.
#[derive(Clone, Debug)]
pub(super) struct Mode {
    pub(super) group: u16,
    /// How many ranks are below its source's.
    pub(super) rank: u16,
    pub(super) ability: u8,
    /// Whether there is mana of the right kinds to pay for it.
    pub(super) is_fundable: bool,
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

impl Group<'_> {
    /// How many copies these counts leave unused.
    #[inline]
    pub(super) fn spare(&self, counts: &[u32]) -> u32 {
        self.count - counts[self.modes()].iter().sum::<u32>()
    }

    #[inline]
    pub(super) fn modes(&self) -> Range<usize> {
        span(&self.modes)
    }
}

impl Mode {
    #[inline]
    pub(super) fn has_fee(&self) -> bool {
        self.fees.start < self.fees.end
    }
}

pub(super) struct Model<'a> {
    pub(super) payer: &'a Payer<'a>,
    pub(super) spells: &'a [Spell<'a>],
    /// The least useful first.
    pub(super) groups: Vec<Group<'a>>,
    /// Each untapped source's index and group, in the order of the board.
    pub(super) members: Vec<(u16, u16)>,
    pub(super) modes: Vec<Mode>,
    /// One for each part of the pool, then those of the modes.
    lots: Vec<Lot>,
    fees: Vec<Fee>,
    pub(super) highest_rank: u16,
    /// The types of the mana that was left out because of its restrictions.
    pub(super) barred: ManaTypes,
    pub(super) sorts: Sorts<'a>,
    pub(super) totals: Totals,
    pub(super) lanes: Lanes,
    /// At least the mana that the board and the pool can add or take, and at least the largest total.
    pub(super) bulk: u64,
}

impl<'a> Model<'a> {
    pub(super) fn new(
        payer: &'a Payer<'a>,
        spells: &'a [Spell<'a>],
        preferences: &Preferences<'_>,
        meter: &Meter,
    ) -> Result<Self, PayError> {
        let sources = payer.board.len();
        let mut model = Self {
            payer,
            spells,
            groups: Vec::with_capacity(sources),
            members: Vec::with_capacity(sources),
            modes: Vec::with_capacity(sources),
            lots: Vec::with_capacity(2 * sources),
            fees: Vec::with_capacity(sources),
            highest_rank: 0,
            barred: ManaTypes::empty(),
            sorts: Sorts::new(spells),
            totals: Totals::default(),
            lanes: Lanes::default(),
            bulk: 0,
        };
        model.build(preferences, meter).map(|()| model)
    }

    fn build(&mut self, preferences: &Preferences<'_>, meter: &Meter) -> Result<(), PayError> {
        let (board, pool) = (self.payer.board, self.payer.pool);
        let tags = self.spells.iter().map(|spell| spell.tags.len()).sum::<usize>();
        meter.spend(board.len() * (1 + preferences.required.len() / 16))?;
        self.gather_groups(preferences);
        for ability in self.groups.iter().flat_map(|group| &group.profile.abilities) {
            ability.fee.iter().for_each(|&symbol| self.sorts.note_fee(symbol));
        }
        for part in &pool.parts {
            meter.spend(1 + part.restriction.size() * tags / 8)?;
            let sort = self.sorts.index(self.sorts.describe(&part.restriction, part.mana.snow, false))?;
            self.lots.push(Lot { sort, types: part.mana.kind.into(), amount: part.amount });
        }
        for group in 0..self.groups.len() {
            self.list_modes(group, tags, meter)?;
        }
        let present = self.list_fees(meter)?;
        self.totals.build(self.spells, preferences, &self.sorts, present, &mut self.lanes);
        self.bulk = self.totals.bulk().max(u64::from(board.bulk) + u64::from(pool.total));
        self.lanes.build(meter)
    }

    fn gather_groups(&mut self, preferences: &Preferences<'_>) {
        let board = self.payer.board;
        let ranks = preferences.rank_levels(board.len());
        let mut by_likeness = HashMap::with_capacity_and_hasher(board.len(), FixedState::default());
        for (index, &entry) in (0..).zip(board.entries()).filter(|(_, entry)| entry.untapped > 0) {
            let rank = ranks.get(usize::from(index)).copied().unwrap_or(0);
            let is_required = preferences.requires(index.into());
            let first =
                *by_likeness.entry((entry.kind(), rank, is_required)).or_insert(self.groups.len() as u16);
            if usize::from(first) == self.groups.len() {
                let profile = board.profile(entry);
                let tier = Tier { rank, usefulness: profile.usefulness, snow: entry.is_snow() };
                // The ids of the sources that are not singles vary by run.
                let single = entry.id().min(SINGLES as u16);
                self.groups.push(Group { tier, single, first, is_required, count: 0, profile, modes: 0..0 });
            }
            self.groups[usize::from(first)].count += board.untapped(index.into());
            self.members.push((index, first));
        }
        self.groups.sort_by_cached_key(|group| (group.tier, group.single));
        let mut places = vec![0; self.groups.len()];
        (0..).zip(&self.groups).for_each(|(place, group)| places[usize::from(group.first)] = place);
        self.members.iter_mut().for_each(|(_, group)| *group = places[usize::from(*group)]);
        self.highest_rank = self.groups.last().map_or(0, |group| group.tier.rank);
    }

    fn list_modes(&mut self, group: usize, tags: usize, meter: &Meter) -> Result<(), PayError> {
        let Group { tier, is_required, profile, .. } = self.groups[group];
        let first_mode = self.modes.len() as u32;
        for (index, ability) in (0..).zip(&profile.abilities) {
            meter.spend(ability.options.len() + ability.restriction.size() * tags / 8)?;
            let sort = self.sorts.describe(&ability.restriction, tier.snow, ability.covers);
            if sort.is_useless() && !is_required {
                self.barred |= ability.types();
                continue;
            }
            let sort = self.sorts.index(sort)?;
            for option in &ability.options {
                let first_lot = self.lots.len() as u32;
                let mut made = 0;
                for units in option {
                    self.lots.push(Lot { sort, types: units.types, amount: units.amount });
                    made += units.amount;
                }
                self.modes.push(Mode {
                    group: group as u16,
                    rank: tier.rank,
                    ability: index,
                    is_fundable: ability.fee.is_empty(),
                    is_restricted: ability.covers || !ability.restriction.is_free(),
                    prices: [ability.life, ability.consumes.into(), made.saturating_sub(ability.fee_size())],
                    lots: first_lot..self.lots.len() as u32,
                    fees: 0..0,
                });
            }
        }
        self.groups[group].modes = first_mode..self.modes.len() as u32;
        Ok(())
    }

    /// Finds the modes whose fees some mana can pay, lists those fees, and returns all the mana there is.
    fn list_fees(&mut self, meter: &Meter) -> Result<ManaSet, PayError> {
        let mana_in = |lots: &[Lot]| lots.iter().fold(0, |mana, lot| mana | lot.mana());
        let mut present = mana_in(self.pool());
        let mut converters = Vec::with_capacity(self.modes.len());
        for (index, mode) in self.modes.iter().enumerate() {
            let profile = self.groups[usize::from(mode.group)].profile;
            if mode.is_fundable {
                present |= mana_in(self.lots(mode));
            } else {
                converters.push((index, &profile.abilities[usize::from(mode.ability)].fee, &profile.tags));
            }
        }
        let mut before = 0;
        while before != present {
            before = present;
            for &(mode, fee, tags) in &converters {
                meter.spend(fee.len() * (1 + tags.len() * self.sorts.list.len()))?;
                if !self.modes[mode].is_fundable
                    && fee.iter().all(|&s| self.sorts.funding(s, tags) & present != 0)
                {
                    self.modes[mode].is_fundable = true;
                    present |= mana_in(self.lots(&self.modes[mode]));
                }
            }
        }
        for &(mode, fee, tags) in &converters {
            let first_fee = self.fees.len() as u32;
            for &symbol in fee.iter().filter(|_| self.modes[mode].is_fundable) {
                let need = self.lanes.need(self.sorts.funding(symbol, tags) & present);
                self.fees.push(Fee { need, amount: symbol.number().max(1) });
            }
            self.modes[mode].fees = first_fee..self.fees.len() as u32;
        }
        Ok(present)
    }

    /// The pool's mana, one lot for each part.
    pub(super) fn pool(&self) -> &[Lot] {
        &self.lots[..self.payer.pool.parts.len()]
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
        self.totals.has_choices() || self.modes.iter().any(|mode| mode.takes(Resource::Life) > 0)
    }
}
