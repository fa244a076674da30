//! A question in the search's terms: *groups* of identical sources, the *modes* in which a copy can be used, and
//! a table of what each mode gains.

use super::sorts::{ManaSet, Sorts, mana_set};
use super::table::Table;
use super::totals::Totals;
use crate::rules::version_1::Question;
use crate::rules::version_1::work::{OutOfWork, Work};
use crate::{ManaTypes, Symbol, Tags};
use std::collections::HashMap;
use std::ops::Range;

/// How much a source will be missed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tier {
    is_spared: bool,
    pub(super) usefulness: u32,
    pub(super) is_snow: bool,
}

/// What tells apart the sources of one tier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Single { types: u8 },
    Other { first_entry: usize },
}

pub(super) struct Group {
    pub(super) tier: Tier,
    pub(super) is_required: bool,
    /// Its entries of the board, and how many copies they have in all.
    pub(super) entries: Vec<usize>,
    pub(super) count: u32,
    pub(super) modes: Range<usize>,
}

impl Group {
    /// How many copies these counts of modes leave unused.
    pub(super) fn unused(&self, counts: &[u32]) -> u32 {
        self.count - counts[self.modes.clone()].iter().sum::<u32>()
    }
}

/// One option of one ability.
#[derive(Default)]
pub(super) struct Mode {
    pub(super) group: usize,
    pub(super) ability: usize,
    /// Whether the board has mana of the right kinds for its fee. Otherwise it has no `fees` and no `gain`.
    pub(super) is_live: bool,
    pub(super) life: u32,
    pub(super) consumes: bool,
    pub(super) made: u32,
    pub(super) is_spared: bool,
    pub(super) lots: Vec<Lot>,
    pub(super) fees: Vec<Fee>,
    /// What one use adds to each lane, less the fees that only that lane's mana can pay.
    pub(super) gain: Table,
}

impl Mode {
    pub(super) fn has_fee(&self) -> bool {
        !self.fees.is_empty()
    }

    pub(super) fn fee_size(&self) -> u32 {
        self.fees.iter().map(|fee| fee.amount).sum()
    }

    pub(super) fn mana(&self) -> ManaSet {
        self.lots.iter().fold(0, |all, lot| all | lot.mana())
    }
}

/// Some mana of one sort, each of which is any one of `types`.
#[derive(Clone, Copy)]
pub(super) struct Lot {
    pub(super) sort: usize,
    pub(super) types: ManaTypes,
    pub(super) amount: u32,
}

impl Lot {
    pub(super) fn mana(&self) -> ManaSet {
        mana_set(self.sort, self.types)
    }
}

pub(super) struct Fee {
    pub(super) need: ManaSet,
    pub(super) amount: u32,
}

pub(super) struct Model<'a> {
    pub(super) question: &'a Question<'a>,
    pub(super) work: &'a Work,
    /// The least useful first.
    pub(super) groups: Vec<Group>,
    pub(super) modes: Vec<Mode>,
    /// Whether some sources are to be spared, and some are not.
    pub(super) has_ranks: bool,
    pub(super) totals: Totals,
    /// Every union of needs, from the empty one, and the place of each in that list.
    pub(super) lanes: Vec<ManaSet>,
    pub(super) lane_of: HashMap<ManaSet, usize>,
    /// The lane that is the union of all needs.
    pub(super) top: usize,
    /// In each lane, the most that there can be.
    pub(super) ceiling: Table,
}

impl<'a> Model<'a> {
    pub(super) fn new(
        question: &'a Question<'a>,
        spares: bool,
        work: &'a Work,
    ) -> Result<Option<Self>, OutOfWork> {
        let has_ranks = spares && question.board.iter().any(|entry| !entry.is_spared);
        let mut model = Self {
            question,
            work,
            groups: groups(question, has_ranks),
            modes: Vec::new(),
            has_ranks,
            totals: Totals::default(),
            lanes: vec![0],
            lane_of: HashMap::from([(0, 0)]),
            top: 0,
            ceiling: Table::default(),
        };
        let mut sorts = Sorts::new(question);
        if model.list_modes(&mut sorts).is_none() {
            return Ok(None);
        }
        let present = model.list_fees(&sorts)?;
        model.totals = Totals::new(question, |want| sorts.paying(want) & present);
        model.list_lanes()?;
        model.fill_tables()?;
        Ok(Some(model))
    }

    fn list_modes(&mut self, sorts: &mut Sorts<'a>) -> Option<()> {
        for (number, group) in self.groups.iter_mut().enumerate() {
            let source = self.question.board[group.entries[0]].source;
            let start = self.modes.len();
            for (index, ability) in source.abilities.iter().enumerate() {
                let sort = sorts.describe(source, ability);
                if sort.is_useless() && !group.is_required {
                    continue;
                }
                let sort = sorts.number(sort)?;
                let fee: u32 = ability.fee.iter().copied().map(size).sum();
                self.modes.extend(ability.options.iter().map(|option| Mode {
                    group: number,
                    ability: index,
                    life: ability.life,
                    consumes: ability.consumes,
                    made: option.iter().map(|&(_, amount)| amount).sum::<u32>().saturating_sub(fee),
                    is_spared: group.tier.is_spared,
                    lots: option.iter().map(|&(types, amount)| Lot { sort, types, amount }).collect(),
                    ..Mode::default()
                }));
            }
            group.modes = start..self.modes.len();
        }
        Some(())
    }

    /// The symbols of a mode's fee, and the tags of its source.
    fn written_fee(&self, mode: usize) -> (&'a [Symbol], &'a Tags) {
        let source = self.question.board[self.group(mode).entries[0]].source;
        (&source.abilities[self.modes[mode].ability].fee, &source.tags)
    }

    /// Finds the modes whose fees some mana can pay, lists those fees, and returns all the mana that there is.
    fn list_fees(&mut self, sorts: &Sorts<'_>) -> Result<ManaSet, OutOfWork> {
        let mut present = 0;
        let mut before = None;
        while before.replace(present) != Some(present) {
            for mode in 0..self.modes.len() {
                let (fee, tags) = self.written_fee(mode);
                self.work.spend(1 + fee.len() * (1 + tags.len()))?;
                if fee.iter().all(|&symbol| sorts.funding(symbol, tags) & present != 0) {
                    self.modes[mode].is_live = true;
                    present |= self.modes[mode].mana();
                }
            }
        }
        for mode in 0..self.modes.len() {
            let (fee, tags) = self.written_fee(mode);
            let part = |&symbol| Fee { need: sorts.funding(symbol, tags) & present, amount: size(symbol) };
            if self.modes[mode].is_live {
                self.modes[mode].fees = fee.iter().map(part).collect();
            }
        }
        Ok(present)
    }

    fn list_lanes(&mut self) -> Result<(), OutOfWork> {
        /// What a lane takes in memory, counted as work so that the limit on work bounds both.
        const WORK_A_LANE: usize = 100;
        let fees = self.modes.iter().flat_map(|mode| &mode.fees).map(|fee| fee.need);
        let mut all = 0;
        for need in fees.chain(self.totals.needs()) {
            all |= need;
            if self.lane_of.contains_key(&need) {
                continue;
            }
            self.work.spend(WORK_A_LANE * self.lanes.len())?;
            for lane in 0..self.lanes.len() {
                let union = self.lanes[lane] | need;
                if *self.lane_of.entry(union).or_insert(self.lanes.len()) == self.lanes.len() {
                    self.lanes.push(union);
                }
            }
        }
        self.top = self.lane_of[&all];
        Ok(())
    }

    fn fill_tables(&mut self) -> Result<(), OutOfWork> {
        self.work.hold(self.modes.len(), self.lanes.len())?;
        for mode in 0..self.modes.len() {
            let Mode { is_live, lots, fees, .. } = &self.modes[mode];
            self.spend(1 + lots.len() + fees.len())?;
            let supply = |&lane: &ManaSet| {
                lots.iter()
                    .filter(|lot| *is_live && lot.mana() & lane != 0)
                    .map(|lot| lot.amount as i32)
                    .sum()
            };
            self.modes[mode].gain = Table(self.lanes.iter().map(supply).collect()).minus(&self.fees(mode), 1);
        }
        self.ceiling = self
            .groups
            .iter()
            .fold(self.zero(), |sum, group| sum.plus(&self.best_gain(group.modes.clone()), group.count));
        Ok(())
    }

    /// Charges for this many operations on tables.
    pub(super) fn spend(&self, operations: usize) -> Result<(), OutOfWork> {
        self.work.spend(operations.saturating_mul(1 + self.lanes.len() / 32))
    }

    /// The same for operations that version 1 did not count.
    pub(super) fn note(&self, operations: usize) {
        self.work.note(operations.saturating_mul(1 + self.lanes.len() / 32));
    }

    pub(super) fn group(&self, mode: usize) -> &Group {
        &self.groups[self.modes[mode].group]
    }

    pub(super) fn zero(&self) -> Table {
        Table(vec![0; self.lanes.len()])
    }

    /// The most that one use of any of these modes can gain in each lane.
    pub(super) fn best_gain(&self, modes: impl Iterator<Item = usize>) -> Table {
        modes.fold(self.zero(), |best, mode| best.max(&self.modes[mode].gain))
    }

    /// The demand of these needs and amounts: in each lane, those that only its mana can pay.
    pub(super) fn demand_of(&self, needs: impl Iterator<Item = (ManaSet, u32)> + Clone) -> Table {
        let in_lane = |&lane: &ManaSet| {
            needs.clone().filter(|(need, _)| need & !lane == 0).map(|(_, amount)| amount as i32).sum()
        };
        Table(self.lanes.iter().map(in_lane).collect())
    }

    /// The demand of one use's fee.
    pub(super) fn fees(&self, mode: usize) -> Table {
        self.demand_of(self.modes[mode].fees.iter().map(|fee| (fee.need, fee.amount)))
    }
}

/// The mana in one symbol of a fee.
fn size(symbol: Symbol) -> u32 {
    symbol.number().max(1)
}

fn groups(question: &Question<'_>, has_ranks: bool) -> Vec<Group> {
    let board = &question.board;
    let key = |index: usize| {
        let entry = &board[index];
        let source = entry.source;
        let tier = Tier {
            is_spared: has_ranks && entry.is_spared,
            usefulness: source.usefulness(),
            is_snow: source.is_snow,
        };
        let identity = match source.single() {
            Some(types) => Identity::Single { types: types.bits() },
            None => Identity::Other {
                first_entry: board.iter().take_while(|other| other.source != source).count(),
            },
        };
        (tier, identity, entry.is_required)
    };
    let mut sorted: Vec<_> = (0..board.len()).map(|index| (key(index), index)).collect();
    sorted.sort_unstable();
    let mut groups = Vec::new();
    for members in sorted.chunk_by(|(first, _), (second, _)| first == second) {
        let ((tier, _, is_required), _) = members[0];
        let entries: Vec<_> = members.iter().map(|&(_, index)| index).collect();
        let count = entries.iter().map(|&index| board[index].count).sum();
        groups.push(Group { tier, is_required, entries, count, modes: 0..0 });
    }
    groups
}
