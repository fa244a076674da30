//! Drops from a plan the sources that it can do without, the most useful first.

use super::lanes::{self, Block, Table, covers, holds};
use super::model::Model;
use super::order::Uses;
use crate::PayError;
use crate::solver::meter::Meter;
use smallvec::SmallVec;

/// Leaves uses that still meet the demand, and of which none can be left out.
pub(super) fn trim(
    model: &Model<'_>,
    demand: &[Block],
    uses: &mut Uses,
    meter: &Meter,
) -> Result<(), PayError> {
    if uses.sequence.is_empty() {
        return Trimmer::new(model, demand, uses, meter, false).run();
    }
    // Trimming with no regard to order, and then ordering what is left, nearly always works.
    let mut hopeful = Uses { counts: uses.counts.clone(), sequence: SmallVec::new() };
    Trimmer::new(model, demand, &mut hopeful, meter, false).run()?;
    let selected: u32 = hopeful.counts.iter().sum();
    if model.arrange(&mut hopeful, demand, meter)? {
        *uses = hopeful;
        if uses.counts.iter().sum::<u32>() == selected {
            return Ok(());
        }
    }
    Trimmer::new(model, demand, uses, meter, true).run()
}

struct Trimmer<'a> {
    model: &'a Model<'a>,
    demand: &'a [Block],
    uses: &'a mut Uses,
    meter: &'a Meter,
    /// Whether each change is replayed in the order of the sequence.
    minds_order: bool,
    slack: Table,
}

impl<'a> Trimmer<'a> {
    #[inline(always)]
    fn new(
        model: &'a Model<'a>,
        demand: &'a [Block],
        uses: &'a mut Uses,
        meter: &'a Meter,
        minds_order: bool,
    ) -> Self {
        Self { model, demand, uses, meter, minds_order, slack: Table::from_slice(model.pool_table()) }
    }

    fn run(&mut self) -> Result<(), PayError> {
        let model = self.model;
        lanes::add(&mut self.slack, self.demand, -1);
        let mut order = SmallVec::<[u64; 32]>::new();
        for (mode, &copies) in self.uses.counts.iter().enumerate().filter(|(_, copies)| **copies > 0) {
            lanes::add(&mut self.slack, model.gain(mode), copies as i32);
            if !model.group(mode).is_required {
                order.push(self.key(mode));
            }
        }
        loop {
            order.sort_unstable();
            self.meter.spend(order.len() * self.demand.len())?;
            let mut has_changed = false;
            for equals in order.chunk_by(|a, b| a >> 32 == b >> 32).rev() {
                // Sparing one of each kind before a second of any keeps the most colors open.
                for most in [1, u32::MAX] {
                    for mode in equals.iter().rev().map(|&key| key as u32 as usize) {
                        has_changed |= self.drop_copies(mode, most)?
                            && (self.minds_order || model.modes[mode].has_fee());
                    }
                }
            }
            for key in (0..order.len()).rev() {
                while let Some(other) = self.substitute(order[key] as u32 as usize) {
                    has_changed = true;
                    order.extend(Some(self.key(other)).filter(|key| !order.contains(key)));
                }
            }
            // A fee that is no longer paid, or another source, may free mana so that more can go.
            if !has_changed {
                return Ok(());
            }
        }
    }

    /// Orders modes by what it costs to use them: life, rank, consumption, then usefulness.
    fn key(&self, mode: usize) -> u64 {
        let (group, [life, consumed, _]) = (self.model.group(mode), self.model.modes[mode].prices);
        let price = u64::from(life.min(255)) << 22
            | u64::from(group.rank.unwrap_or(0)) << 6
            | u64::from(consumed) << 5;
        (price | group.tier() & 31) << 32 | mode as u64
    }

    fn allows(&self, mode: usize, copies: u32) -> bool {
        holds(
            self.slack.iter().zip(self.model.gain(mode)).map(|(&slack, &gain)| slack - gain * copies as i32),
        )
    }

    /// Drops as many copies of a mode as can go, up to `most`, and says whether there were any.
    #[inline]
    fn drop_copies(&mut self, mode: usize, most: u32) -> Result<bool, PayError> {
        let before = self.uses.counts[mode];
        if before == 0 || !self.allows(mode, 1) {
            return Ok(false);
        }
        let mut stride = before.min(most);
        while stride > 0 && before - self.uses.counts[mode] < most {
            if stride <= self.uses.counts[mode] && self.allows(mode, stride) && self.take_out(mode, stride)? {
                lanes::add(&mut self.slack, self.model.gain(mode), -(stride as i32));
            } else {
                stride /= 2;
            }
        }
        Ok(self.uses.counts[mode] < before)
    }

    fn take_out(&mut self, mode: usize, copies: u32) -> Result<bool, PayError> {
        if !self.minds_order {
            self.uses.counts[mode] -= copies;
            return Ok(true);
        }
        for fewer in self.uses.without(self.model, mode, copies) {
            self.meter.spend((1 + fewer.sequence.len()) * 4 * self.demand.len())?;
            if self.model.replay(&fewer).is_some_and(|have| covers(&have, self.demand)) {
                *self.uses = fewer;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves some uses of a mode to one that does as well for no more, and has no fee: on a less useful
    /// source, or on the same one where that saves a fee. Returns that mode.
    #[inline]
    fn substitute(&mut self, mode: usize) -> Option<usize> {
        let (model, counts) = (self.model, &mut self.uses.counts[..]);
        let (own, old) = (model.group(mode), &model.modes[mode]);
        (counts[mode] > 0 && !self.minds_order).then_some(())?;
        let less_useful = model.groups.iter().take_while(|group| group.tier() < own.tier());
        let spare = less_useful.map(|group| (group, group.count - counts[group.modes()].iter().sum::<u32>()));
        let candidates =
            spare.filter(|&(_, spare)| spare > 0).chain(old.has_fee().then_some((own, counts[mode])));
        let change = |other: usize| model.gain(other).iter().zip(model.gain(mode)).map(|(&a, &b)| a - b);
        let allows = |other, copies: u32| {
            holds(self.slack.iter().zip(change(other)).map(|(&slack, by)| slack + by * copies as i32))
        };
        let (other, spare) = candidates
            .flat_map(|(group, spare)| group.modes().map(move |other| (other, spare)))
            .find(|&(other, _)| {
                let new = &model.modes[other];
                new.is_live
                    && !new.has_fee()
                    && new.prices.iter().zip(old.prices).all(|(&new, old)| new <= old)
                    && allows(other, 1)
            })?;
        let mut copies = spare.min(counts[mode]);
        while !allows(other, copies) {
            copies /= 2;
        }
        self.slack.iter_mut().zip(change(other)).for_each(|(slack, by)| *slack = *slack + by * copies as i32);
        counts[mode] -= copies;
        counts[other] += copies;
        Some(other)
    }
}

impl Uses {
    /// Each way to leave out some copies of a mode and keep the order of the rest.
    pub(super) fn without(
        &self,
        model: &Model<'_>,
        mode: usize,
        copies: u32,
    ) -> impl Iterator<Item = Self> + use<> {
        let (mut fewer, has_fee) = (self.clone(), model.modes[mode].has_fee());
        fewer.counts[mode] -= copies;
        let places = if has_fee { fewer.sequence.len() } else { 1 };
        (0..places).filter_map(move |place| {
            let is_there =
                !has_fee || fewer.sequence[place].0 as usize == mode && fewer.sequence[place].1 >= copies;
            let mut fewer = is_there.then(|| fewer.clone())?;
            if has_fee {
                fewer.sequence[place].1 -= copies;
                fewer.sequence.retain(|step| step.1 > 0);
            }
            Some(fewer)
        })
    }
}
