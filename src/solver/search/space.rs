//! A model as tables: what each mode gains and each need demands, lane by lane.

use super::counters::LIFE;
use super::model::{Group, Mode, Model};
use super::sorts::{Lot, types_in};
use super::table::{LaneTable, Narrow, SMALL, Wide};
use super::totals::Total;
use crate::PayError;
use crate::solver::meter::Meter;
use core::cell::RefCell;
use smallvec::SmallVec;

/// Something to do with a model's tables, whatever their size.
pub(super) trait Job {
    type Output;

    fn run<T: LaneTable>(self, space: &Space<'_, T>) -> Result<Self::Output, PayError>;
}

/// Does a job on the smallest tables that hold the model.
pub(super) fn run<J: Job>(model: &Model<'_>, meter: &Meter, job: J) -> Result<J::Output, PayError> {
    match model.lane_count() {
        _ if model.bulk > SMALL => Space::<Wide>::run(model, meter, job),
        // WebAssembly is downloaded, so there the smallest size is not worth its code.
        ..=16 if cfg!(not(target_family = "wasm")) => Space::<Narrow<16>>::run(model, meter, job),
        ..=64 => Space::<Narrow<64>>::run(model, meter, job),
        ..=256 if cfg!(not(target_family = "wasm")) => Space::<Narrow<256>>::run(model, meter, job),
        _ => Space::<Wide>::run(model, meter, job),
    }
}

/// About the most that a table takes, on any machine.
fn table_bytes(lanes: usize) -> usize {
    4 * lanes.max(64)
}

pub(super) struct Space<'a, T> {
    pub(super) model: &'a Model<'a>,
    pub(super) groups: &'a [Group],
    pub(super) modes: &'a [Mode],
    /// What one use of each mode adds to each lane, less the fees that only that lane's mana can pay.
    pub(super) gains: &'a [T],
    /// For each need, 1 in each lane that holds it.
    pub(super) demands: &'a [T],
    pub(super) zero: T,
    /// What there is to start with: the pool, the counters, and all that the steps that are done have left.
    pub(super) pool: T,
    /// The first of those steps that cannot be funded. Then there is no solution.
    pub(super) unfunded: Option<usize>,
    /// What those of them that stand in for mana supply, if there are any.
    stand_ins: Option<(T, u32)>,
    /// In each lane, the most that there can be: every source in its best mode for that lane.
    pub(super) ceiling: T,
    pub(super) meter: &'a Meter,
    /// The work of one operation on a table. It depends on the lanes alone, so it is the same everywhere.
    work: usize,
    /// For each need of an ability, once it has been paid, the lane that adds it to each lane.
    unions: RefCell<SmallVec<[(u32, T); 4]>>,
}

impl<T: LaneTable> Space<'_, T> {
    fn run<J: Job>(model: &Model<'_>, meter: &Meter, job: J) -> Result<J::Output, PayError> {
        let (sets, needs) = (&model.lanes.sets[..], &model.lanes.needs[..]);
        let modes = &model.modes[..];
        let sorts = model.sorts.list.len();
        let zero = T::zeros(model.lane_count());
        let work = 1 + model.lane_count() / 32;
        meter.spend(work * (modes.len() + (needs.len() + 8) * sorts))?;
        meter.hold(sorts + 2 * needs.len() + modes.len(), table_bytes(model.lane_count()))?;
        let mut tables = SmallVec::<[T; 40]>::from_elem(zero.clone(), sorts + needs.len() + modes.len());
        // For each sort of mana, the types of it that each lane has.
        let (types, rest) = tables.split_at_mut(sorts);
        let (demands, gains) = rest.split_at_mut(needs.len());
        for (sort, table) in types.iter_mut().enumerate() {
            sets.iter()
                .enumerate()
                .for_each(|(lane, &set)| table.set(lane, types_in(set, sort).bits().into()));
        }
        for (demand, &need) in demands.iter_mut().zip(needs) {
            let each_sort = types.iter().enumerate();
            *demand = each_sort.fold(zero.shifted(1, 0, 1), |held, (sort, types)| {
                held.where_holding(types, types_in(need, sort).bits())
            });
        }
        let supply = |lots: &[Lot]| {
            let of_lot =
                |lot: &Lot| types[usize::from(lot.sort)].where_meeting(lot.types.bits(), lot.amount as i32);
            lots.iter().fold(zero.clone(), |sum, lot| sum.plus(&of_lot(lot)))
        };
        let mut pool = supply(model.pool_lots());
        (0..)
            .zip(&model.counters.initial)
            .for_each(|(counter, &value)| pool.set(model.lane_of(counter), value));
        let mut reach = zero.clone();
        for group in &model.groups {
            let mut best = zero.clone();
            for index in group.modes().filter(|&index| modes[index].is_fundable) {
                let mut gain = supply(model.lots(&modes[index]));
                for fee in model.fees(&modes[index]) {
                    gain.add(&demands[fee.need as usize], -(fee.amount as i32));
                }
                for change in model.changes(&modes[index]) {
                    gain.add_at(model.lane_of(change.counter), change.gives as i32 - change.takes as i32);
                }
                best = best.max(&gain);
                gains[index] = gain;
            }
            reach.add(&best, group.count as i32);
        }
        let mut space = Space {
            model,
            groups: &model.groups,
            modes,
            gains,
            demands,
            ceiling: zero.clone(),
            zero: zero.clone(),
            pool,
            unfunded: None,
            stand_ins: None,
            meter,
            work,
            unions: RefCell::default(),
        };
        for (step, mode) in model.done().enumerate() {
            let copies = model.done_copies(mode);
            let Some(after) = space.activate(&space.pool, mode, copies) else {
                space.unfunded = Some(step);
                break;
            };
            space.pool = after;
            if model.is_stand_in(&modes[mode]) {
                let (table, count) = space.stand_ins.get_or_insert_with(|| (zero.clone(), 0));
                table.add(&supply(model.lots(&modes[mode])), copies as i32);
                *count += copies;
            }
        }
        space.ceiling = space.pool.plus(&reach);
        job.run(&space)
    }

    /// Charges the budget for this many operations on tables.
    #[inline]
    pub(super) fn spend(&self, operations: usize) -> Result<(), PayError> {
        self.meter.spend(operations * self.work)
    }

    /// Charges the budget for keeping this many tables.
    #[inline]
    pub(super) fn hold(&self, tables: usize) -> Result<(), PayError> {
        self.meter.hold(tables, table_bytes(self.model.lane_count()))
    }

    #[inline]
    pub(super) fn group(&self, mode: usize) -> &Group {
        &self.groups[self.modes[mode].group as usize]
    }

    /// The demand of a total in each lane, where `forgiven` of its mana need not be paid.
    #[inline]
    pub(super) fn demand(&self, total: &Total, forgiven: u32) -> T {
        let mut demand = self.mana_demand(total);
        if forgiven > 0 {
            demand = demand.shifted(-(forgiven as i32).min(T::PLENTY), 0, T::PLENTY);
        }
        if self.model.counters.has_life {
            let needed = self.model.life.needed_for(total.life).unwrap_or(-(self.model.bulk as i64));
            demand.set(self.model.lane_of(LIFE), needed as i32);
        }
        demand
    }

    #[inline]
    fn mana_demand(&self, total: &Total) -> T {
        let mut demand = self.zero.clone();
        total.mana().for_each(|part| demand.add(&self.demands[part.need as usize], part.amount as i32));
        demand
    }

    /// Whether a total has a use for the life and for each stand-in that the player has put toward it.
    #[inline]
    pub(super) fn has_use_for_progress(&self, total: &Total) -> bool {
        let are_used = |(supply, count): &(T, u32)| {
            total.size - self.mana_demand(total).minus(supply).largest() as u64 == u64::from(*count)
        };
        self.model.progress.is_none_or(|it| total.life >= it.symbol_life)
            && self.stand_ins.iter().all(are_used)
    }

    /// What one use takes, of mana and of counters.
    pub(super) fn outlay(&self, mode: usize) -> T {
        let (mut outlay, mode) = (self.zero.clone(), &self.modes[mode]);
        self.model
            .fees(mode)
            .iter()
            .for_each(|fee| outlay.add(&self.demands[fee.need as usize], fee.amount as i32));
        for change in self.model.changes(mode) {
            outlay.add_at(self.model.lane_of(change.counter), change.takes as i32);
        }
        outlay
    }

    /// What there is after `copies` uses of a mode at once, if `have` can pay for them.
    pub(super) fn activate(&self, have: &T, mode: usize, copies: u32) -> Option<T> {
        let (mut left, mut added) = (have.clone(), self.gains[mode].clone());
        let mode = &self.modes[mode];
        for fee in self.model.fees(mode) {
            left = self.pay(&left, fee.need, (fee.amount * copies) as i32);
            added.add(&self.demands[fee.need as usize], fee.amount as i32);
        }
        let has_counters = self.model.changes(mode).iter().filter(|change| change.needs > 0).all(|change| {
            have.get(self.model.lane_of(change.counter))
                >= (change.needs + change.takes * (copies - 1)) as i32
        });
        (mode.is_fundable && has_counters && left.get(0) >= 0).then(|| left.plus(&added.times(copies as i32)))
    }

    /// Pays an ability's need without choosing the mana that pays it. What is left in a lane is at most
    /// what is left in its union with the need, and the table stays exact. Lane 0 goes negative where the
    /// need cannot be paid.
    fn pay(&self, have: &T, need: u32, amount: i32) -> T {
        let lanes = &self.model.lanes;
        let mana = lanes.needs[need as usize];
        if mana == lanes.sets[lanes.top] && self.model.counters.initial.is_empty() {
            return have.shifted(0, -T::PLENTY, have.get(lanes.top) - amount);
        }
        let mut known = self.unions.borrow_mut();
        let at = known.iter().position(|unions| unions.0 == need).unwrap_or_else(|| {
            let mut unions = self.zero.clone();
            lanes
                .sets
                .iter()
                .enumerate()
                .for_each(|(lane, &set)| unions.set(lane, lanes.find(set | mana) as i32));
            known.push((need, unions));
            known.len() - 1
        });
        let (unions, mut left) = (&known[at].1, have.clone());
        (0..lanes.sets.len()).for_each(|lane| {
            left.set(lane, have.get(lane).min(have.get(unions.get(lane) as usize) - amount))
        });
        left
    }
}
