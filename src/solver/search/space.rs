//! A model as tables: what each mode gains and each need demands, lane by lane.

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
    match model.lanes.sets.len() {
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
    pub(super) groups: &'a [Group<'a>],
    pub(super) modes: &'a [Mode],
    /// What one use of each mode adds to each lane, less the fees that only that lane's mana can pay.
    pub(super) gains: &'a [T],
    /// For each need, 1 in each lane that holds it.
    pub(super) demands: &'a [T],
    pub(super) zero: T,
    pub(super) pool: T,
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
        let zero = T::zeros(sets.len());
        let work = 1 + sets.len() / 32;
        meter.spend(work * (modes.len() + (needs.len() + 8) * sorts))?;
        meter.hold(sorts + 2 * needs.len() + modes.len(), table_bytes(sets.len()))?;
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
        let pool = supply(model.pool());
        let mut ceiling = pool.clone();
        for group in &model.groups {
            let mut best = zero.clone();
            for index in group.modes().filter(|&index| modes[index].is_fundable) {
                let mut gain = supply(model.lots(&modes[index]));
                for fee in model.fees(&modes[index]) {
                    gain.add(&demands[fee.need as usize], -(fee.amount as i32));
                }
                best = best.max(&gain);
                gains[index] = gain;
            }
            ceiling.add(&best, group.count as i32);
        }
        let (groups, unions) = (&model.groups[..], RefCell::default());
        job.run(&Space { model, groups, modes, gains, demands, zero, pool, ceiling, meter, work, unions })
    }

    /// Charges the budget for this many operations on tables.
    #[inline]
    pub(super) fn spend(&self, operations: usize) -> Result<(), PayError> {
        self.meter.spend(operations * self.work)
    }

    /// Charges the budget for keeping this many tables.
    #[inline]
    pub(super) fn hold(&self, tables: usize) -> Result<(), PayError> {
        self.meter.hold(tables, table_bytes(self.model.lanes.sets.len()))
    }

    #[inline]
    pub(super) fn group(&self, mode: usize) -> &Group<'_> {
        &self.groups[usize::from(self.modes[mode].group)]
    }

    /// The demand of a total in each lane, where `forgiven` of its mana need not be paid.
    #[inline]
    pub(super) fn demand(&self, total: &Total, forgiven: u32) -> T {
        let mut demand = self.zero.clone();
        total.mana().for_each(|part| demand.add(&self.demands[part.need as usize], part.amount as i32));
        if forgiven == 0 { demand } else { demand.shifted(-(forgiven as i32).min(T::PLENTY), 0, T::PLENTY) }
    }

    /// The demand of one use's fees.
    pub(super) fn fees(&self, mode: usize) -> T {
        let mut fees = self.zero.clone();
        self.model
            .fees(&self.modes[mode])
            .iter()
            .for_each(|fee| fees.add(&self.demands[fee.need as usize], fee.amount as i32));
        fees
    }

    /// What there is after `copies` uses of a mode at once, if `have` can pay their fees.
    pub(super) fn activate(&self, have: &T, mode: usize, copies: u32) -> Option<T> {
        let (mut left, mut added) = (have.clone(), self.gains[mode].clone());
        for fee in self.model.fees(&self.modes[mode]) {
            left = self.pay(&left, fee.need, (fee.amount * copies) as i32);
            added.add(&self.demands[fee.need as usize], fee.amount as i32);
        }
        (self.modes[mode].is_fundable && left.get(0) >= 0).then(|| left.plus(&added.times(copies as i32)))
    }

    /// Pays an ability's need without choosing the mana that pays it. What is left in a lane is at most
    /// what is left in its union with the need, and the table stays exact. Lane 0 goes negative where the
    /// need cannot be paid.
    fn pay(&self, have: &T, need: u32, amount: i32) -> T {
        let lanes = &self.model.lanes;
        let mana = lanes.needs[need as usize];
        if mana == lanes.sets[lanes.top] {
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
