//! A query in the search's terms: groups of identical sources, each with the modes in which a copy can
//! be used.

use super::allowance::Resource;
use super::lanes::Lanes;
use super::sorts::{Lot, ManaSet, Sorts};
use super::totals::Totals;
use crate::solver::choose::Choices;
use crate::solver::meter::Meter;
use crate::solver::source::intern::SINGLES;
use crate::solver::source::profile::Profile;
use crate::{ManaTypes, PayError, Payer, Spell};
use alloc::vec::Vec;
use core::ops::Range;
use smallvec::SmallVec;

/// Untapped sources that are identical, and that the caller treats alike.
#[derive(Clone)]
pub(super) struct Group<'a> {
    pub(super) tier: Tier,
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
    pub(super) members: SmallVec<[(u16, u16); 64]>,
    pub(super) modes: SmallVec<[Mode; 96]>,
    /// One for each part of the pool, then those of the modes.
    lots: SmallVec<[Lot; 128]>,
    fees: SmallVec<[Fee; 32]>,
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
    /// An empty model. It is large, so it is filled in place by [`Self::build`].
    #[inline(always)]
    pub(super) fn new(payer: &'a Payer<'a>, spells: &'a [Spell<'a>]) -> Self {
        Self {
            payer,
            spells,
            groups: Vec::with_capacity(payer.board.len()),
            members: SmallVec::new(),
            modes: SmallVec::new(),
            lots: SmallVec::new(),
            fees: SmallVec::new(),
            highest_rank: 0,
            barred: ManaTypes::empty(),
            sorts: Sorts::new(spells),
            totals: Totals::new(),
            lanes: Lanes::default(),
            bulk: 0,
        }
    }

    pub(super) fn build(&mut self, choices: &Choices<'_>, meter: &Meter) -> Result<(), PayError> {
        let (board, pool) = (self.payer.board, self.payer.pool);
        let tags = self.spells.iter().map(|spell| spell.tags.len()).sum::<usize>();
        meter.spend(board.len() * (1 + choices.required.len() / 16))?;
        self.gather_groups(choices);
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
        self.totals.build(self.spells, choices, &self.sorts, present, &mut self.lanes);
        self.bulk = self.totals.bulk().max(u64::from(board.bulk) + u64::from(pool.total));
        self.lanes.build(meter)
    }

    fn gather_groups(&mut self, choices: &Choices<'_>) {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        struct Likeness {
            tier: Tier,
            /// A single's id, or else a number for the first entry with the same profile. Other ids vary by run.
            class: u16,
            is_required: bool,
        }
        let board = self.payer.board;
        let ranks = choices.rank_levels(board.len());
        let mut sorted = SmallVec::<[(Likeness, u16); 64]>::new();
        for (index, &entry) in board.entries.iter().enumerate().filter(|(_, entry)| entry.untapped > 0) {
            let rank = ranks.get(index).copied().unwrap_or(0);
            let tier = Tier { rank, usefulness: board.profile(entry).usefulness, snow: entry.is_snow() };
            let first = || board.entries.iter().take_while(|other| other.id() != entry.id()).count();
            let class = if usize::from(entry.id()) < SINGLES { entry.id() } else { (SINGLES + first()) as u16 };
            sorted.push((Likeness { tier, class, is_required: choices.requires(index) }, self.members.len() as u16));
            self.members.push((index as u16, 0));
        }
        sorted.sort_unstable_by_key(|&(likeness, _)| likeness);
        for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
            let (Likeness { tier, is_required, .. }, first) = alike[0];
            let profile = board.profile(board.entries[usize::from(self.members[usize::from(first)].0)]);
            let mut count = 0;
            for &(_, member) in alike {
                let (index, group) = &mut self.members[usize::from(member)];
                *group = self.groups.len() as u16;
                count += board.untapped(usize::from(*index));
            }
            self.highest_rank = tier.rank;
            self.groups.push(Group { tier, is_required, count, profile, modes: 0..0 });
        }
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
        let mut converters = SmallVec::<[_; 24]>::new();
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
                if !self.modes[mode].is_fundable && fee.iter().all(|&s| self.sorts.funding(s, tags) & present != 0) {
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
