//! A query in the search's terms: groups of identical sources, each with the modes in which a copy can
//! be used.

use super::allowance::{Prices, Resource};
use super::counters::{Change, Counters};
use super::lanes::Lanes;
use super::modes::Lister;
use super::sorts::{Lot, Sorts};
use super::totals::Totals;
use crate::solver::choose::Preferences;
use crate::solver::classes::Tier;
use crate::solver::life::Life;
use crate::solver::meter::Meter;
use crate::solver::pay::progress::Progress;
use crate::solver::source::pool::PoolLot;
use crate::{ManaTypes, PayError, Payer, Spell};
use alloc::vec::Vec;
use core::ops::Range;
use smallvec::SmallVec;

/// Interchangeable copies, each of which is used in at most one mode. Most are the taps of one class of sources.
#[derive(Clone)]
pub(super) struct Group {
    pub(super) tier: Tier,
    pub(super) is_required: bool,
    /// Whether it is one of several that a shared source has.
    pub(super) is_shared: bool,
    pub(super) count: u32,
    pub(super) modes: Range<u32>,
    /// Its mode with [`Role::Forgo`].
    pub(super) forgo: Option<u32>,
}

/// Some of a group's copies, which one entry of the board has.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub(super) source: u16,
    pub(super) group: u32,
    pub(super) copies: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Mode {
    pub(super) group: u32,
    pub(super) role: Role,
    pub(super) rank: u32,
    pub(super) prices: Prices,
    /// Whether there is mana of the right kinds to pay for it.
    pub(super) is_fundable: bool,
    /// Whether it needs mana or a counter, and so has to wait for them.
    pub(super) is_ordered: bool,
    pub(super) is_restricted: bool,
    pub(super) is_required: bool,
    pub(super) timing: Timing,
    pub(super) lots: Range<u32>,
    pub(super) fees: Range<u32>,
    pub(super) changes: Range<u32>,
}

/// What a copy does in a mode. All but the first two are [bookkeeping](super::sharing), which no payment shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Activate {
        ability: u8,
        /// The cost in permanents, by its index in the ability, that the copy itself is sacrificed for.
        own_cost: Option<u8>,
        /// Of the fee's symbols that life may pay, a bit for each that it does.
        by_life: u8,
    },
    /// The step with this index, which the player has already taken.
    Done(u32),
    /// It is tapped or sacrificed for the [claim](super::sharing::Claim) with this index.
    Pay(u32),
    /// The ability that tapped it for this claim is past.
    Return(u32),
    /// It goes without this use, and so is free to be sacrificed.
    Forgo,
}

/// When a mode's uses happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Timing {
    /// They need nothing that another activation makes, and give nothing up. So they can come first.
    Early,
    Late,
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
}

pub(super) struct Model<'a> {
    pub(super) payer: &'a Payer<'a>,
    pub(super) spells: &'a [Spell<'a>],
    pub(super) progress: Option<&'a Progress<'a>>,
    /// The least useful first, and then an empty one for each step that is done.
    pub(super) groups: Vec<Group>,
    /// In the order of their groups.
    pub(super) shares: Vec<Share>,
    pub(super) modes: Vec<Mode>,
    pub(super) pool: SmallVec<[PoolLot; 8]>,
    /// One for each of the pool's, then those of the modes.
    pub(super) lots: Vec<Lot>,
    pub(super) fees: Vec<Fee>,
    pub(super) counters: Counters<'a>,
    /// The life total once the steps that are done have had their effect.
    pub(super) life: Life,
    /// The most life that a payment can take from there.
    pub(super) most_life: u32,
    pub(super) highest_rank: u32,
    /// Whether any mode [has to wait](Mode::is_ordered).
    pub(super) is_ordered: bool,
    /// The types of the mana that was left out because of its restrictions.
    pub(super) barred: ManaTypes,
    pub(super) sorts: Sorts<'a>,
    pub(super) totals: Totals,
    pub(super) lanes: Lanes,
    /// At least what the modes and the pool can add to a lane or take from it, and at least the largest total.
    pub(super) bulk: u64,
}

impl<'a> Model<'a> {
    pub(super) fn new(
        payer: &'a Payer<'a>,
        spells: &'a [Spell<'a>],
        preferences: &Preferences<'a>,
        meter: &Meter,
    ) -> Result<Self, PayError> {
        let sources = payer.board.len();
        let life = preferences.progress.map_or(payer.life_total(), |progress| progress.life);
        let mut model = Self {
            payer,
            spells,
            progress: preferences.progress,
            groups: Vec::with_capacity(sources),
            shares: Vec::with_capacity(sources),
            modes: Vec::with_capacity(2 * sources),
            pool: payer.pool.spending_order(),
            lots: Vec::with_capacity(2 * sources),
            fees: Vec::with_capacity(sources),
            counters: Counters::default(),
            life,
            most_life: life.spare(),
            highest_rank: 0,
            is_ordered: false,
            barred: ManaTypes::empty(),
            sorts: Sorts::new(spells, preferences.reserve),
            totals: Totals::default(),
            lanes: Lanes::default(),
            bulk: payer.pool.total.into(),
        };
        let present = Lister::list(&mut model, preferences, meter)?;
        model.totals.build(spells, payer.life_colors, preferences, &model.sorts, present, &mut model.lanes);
        model.bulk = model.bulk.max(model.totals.bulk());
        model.lanes.build(meter).map(|()| model)
    }

    /// The pool's mana, in the order in which it is spent.
    pub(super) fn pool_lots(&self) -> &[Lot] {
        &self.lots[..self.pool.len()]
    }

    /// The modes of the steps that are done, in order.
    pub(super) fn done(&self) -> Range<usize> {
        self.modes.len() - self.progress.map_or(0, |progress| progress.steps.len())..self.modes.len()
    }

    /// How many copies the step with this mode has activated.
    pub(super) fn done_copies(&self, mode: usize) -> u32 {
        self.progress.map_or(0, |progress| progress.steps[mode - self.done().start].activation.count)
    }

    #[inline]
    pub(super) fn lots(&self, mode: &Mode) -> &[Lot] {
        &self.lots[span(&mode.lots)]
    }

    #[inline]
    pub(super) fn fees(&self, mode: &Mode) -> &[Fee] {
        &self.fees[span(&mode.fees)]
    }

    #[inline]
    pub(super) fn changes(&self, mode: &Mode) -> &[Change] {
        &self.counters.changes[span(&mode.changes)]
    }

    pub(super) fn is_stand_in(&self, mode: &Mode) -> bool {
        self.lots(mode).first().is_some_and(|lot| self.sorts.list[usize::from(lot.sort)].is_stand_in)
    }

    /// The lanes of mana, and then one for each counter.
    #[inline]
    pub(super) fn lane_count(&self) -> usize {
        self.lanes.sets.len() + self.counters.initial.len()
    }

    #[inline]
    pub(super) fn lane_of(&self, counter: u32) -> usize {
        self.lanes.sets.len() + counter as usize
    }

    pub(super) fn can_take(&self, resource: Resource) -> bool {
        resource == Resource::Life && self.totals.has_choices()
            || self.modes.iter().any(|mode| mode.takes(resource) > 0)
    }
}
