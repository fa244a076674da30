//! The search's part in explaining a refusal, and in checking a payment that someone else made.

use super::allowance::{Allowance, resource};
use super::lanes::{self, Table};
use super::model::{Model, NO_GROUP};
use super::order::{self, Uses};
use super::sorts::{Lot, Want};
use super::totals::{Part, Total};
use super::{Goal, Plan, assign};
use crate::solver::meter::Meter;
use crate::solver::payment::Sink;
use crate::{Limit, ManaTypes, PayError, Payer, Payment, Shortfall, Spell, Symbol};
use alloc::vec::Vec;
use core::slice;

/// The least value from `least` up that `passes`, if any up to `most` does. It is usually small.
fn least_passing(
    mut least: u32,
    most: u32,
    mut passes: impl FnMut(u32) -> Result<bool, PayError>,
) -> Result<Option<u32>, PayError> {
    let mut known = least;
    while !passes(known)? {
        if known >= most {
            return Ok(None);
        }
        (least, known) = (known + 1, known.saturating_mul(2).clamp(known + 1, most));
    }
    while least < known {
        let middle = least + (known - least) / 2;
        if passes(middle)? { known = middle } else { least = middle + 1 }
    }
    Ok(Some(known))
}

/// Why a spell that cannot be paid for falls short.
pub(in crate::solver) fn shortfall(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    goal: &Goal<'_>,
    meter: &Meter,
) -> Result<Shortfall, PayError> {
    let mut model = Model::new(payer, slice::from_ref(spell));
    model.build(goal, meter)?;
    let (allowance, mut plan) = (Allowance::of_life(&model, payer.spare_life()), Plan::default());
    let mut total = Total::default();
    let missing = least_passing(1, 1 << 29, |forgiven| {
        let passes = model.probe(&allowance, forgiven, &mut plan, meter)?;
        if passes {
            total.clone_from(&plan.total);
        }
        Ok(passes)
    })?;
    let Some(missing) = missing else {
        return Err(if goal.required.is_empty() {
            Limit::Mana.into()
        } else {
            PayError::RequiredSourceUnusable
        });
    };
    model.keep_competing(&mut total, missing, &allowance, meter)?;
    let mut with_life = |life| model.probe(&Allowance::of_life(&model, life), 0, &mut plan, meter);
    let life_helps =
        model.totals.has_choices() || model.modes.iter().any(|mode| mode.prices[resource::LIFE] > 0);
    let life = match life_helps && with_life(Limit::Life.max())? {
        true => least_passing(payer.spare_life() + 1, Limit::Life.max(), with_life)?,
        false => None,
    };
    Ok(Shortfall { life, ..model.describe(&total, missing) })
}

impl Model<'_> {
    /// Drops each need without which the rest falls just as short, the widest first.
    fn keep_competing(
        &self,
        total: &mut Total,
        missing: u32,
        allowance: &Allowance,
        meter: &Meter,
    ) -> Result<(), PayError> {
        let mut allowance = allowance.clone();
        allowance.left[resource::LIFE] -= total.life;
        let width = |part: &Part| u64::from(self.lanes.needs[part.need as usize].count_ones());
        let mut needs: Vec<_> = total.mana().map(|part| width(part) << 32 | u64::from(part.need)).collect();
        needs.sort_unstable();
        needs.dedup();
        let (mut demand, mut uses) = (Table::new(), Uses::default());
        for need in needs.into_iter().rev().map(|key| key as u32) {
            let mut fewer = total.clone();
            fewer.parts.retain(|part| part.need != need);
            self.demand(&fewer, missing - 1, &mut demand);
            if !lanes::covers(self.ceiling(), &demand)
                || !order::solve(self, &demand, &allowance, &mut uses, meter)?
            {
                *total = fewer;
            }
        }
        Ok(())
    }

    fn describe(&self, total: &Total, missing: u32) -> Shortfall {
        let spell = &self.spells[0];
        let (mut symbols, mut generic, mut types, mut atoms) = (Vec::new(), 0, ManaTypes::empty(), 0);
        for part in total.mana() {
            atoms |= self.lanes.needs[part.need as usize];
            types |= match part.want {
                Some(Want::Typed(types) | Want::X(types)) => types,
                _ => ManaTypes::all(),
            };
            match (part.want, spell.modifiers.filter(|_| part.sink == Sink::Increase)) {
                (Some(Want::Generic | Want::X(_)), _) => generic += part.amount,
                (_, modifiers) => symbols
                    .push(modifiers.map_or(spell.cost, |m| &m.increase).symbols()[usize::from(part.target)]),
            }
        }
        if generic > 0 {
            symbols.insert(0, Symbol::generic(generic));
        }
        let helps = |group: usize| {
            let mut modes = self.groups[group].modes().filter(|&mode| self.modes[mode].is_live);
            modes.any(|mode| self.lots(mode).iter().any(|lot| lot.atoms() & atoms != 0))
        };
        let sources =
            self.group_of.iter().enumerate().filter(|&(_, &group)| group != NO_GROUP && helps(group.into()));
        let is_barred = |lot: &&Lot| self.sorts.list[usize::from(lot.sort)].is_useless();
        let barred = self.barred | self.pool().iter().filter(is_barred).map(|lot| lot.types).collect();
        let (needed, available) = (total.size() as u32, total.size() as u32 - missing);
        Shortfall {
            symbols,
            types,
            sources: sources.map(|(source, _)| source).collect(),
            needed,
            available,
            is_conflict: lanes::lane(self.ceiling(), self.lanes.find(atoms)) > available as i32,
            has_barred_mana: barred.intersects(types),
            life: None,
        }
    }
}

/// What comes of activating every source of a board in order.
#[expect(clippy::large_enum_variant, reason = "it is returned once, and never stored")]
pub(in crate::solver) enum Replay {
    Paid(Payment),
    /// This source's cost cannot be paid by what came before it.
    Unfunded(usize),
    /// This source stands in for nothing.
    Idle(usize),
    /// The mana pays only where Phyrexian symbols take this much life.
    OtherLife(u32),
    Short,
}

/// Activates every source, each of which has one ability with one option, and pays for the spell with
/// exactly `life` going to Phyrexian symbols.
pub(in crate::solver) fn replay(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    life: Option<u32>,
    meter: &Meter,
) -> Result<Replay, PayError> {
    let mut model = Model::new(payer, slice::from_ref(spell));
    model.build(&Goal { is_all_required: true, ..Goal::default() }, meter)?;
    let (mut have, mut plan) = (Table::from_slice(model.pool_table()), Plan::default());
    plan.uses.counts.resize(model.modes.len(), 0);
    for (source, &group) in model.group_of.iter().enumerate().filter(|(_, group)| **group != NO_GROUP) {
        let (mode, copies) = (model.groups[usize::from(group)].modes().start, payer.board.untapped(source));
        if !model.activate(&mut have, mode, copies) {
            return Ok(Replay::Unfunded(source));
        }
        plan.uses.counts[mode] += copies;
        plan.uses.sequence.extend(model.modes[mode].has_fee().then_some((mode as u32, copies)));
    }
    let mut outcome = Replay::Short;
    model.find_total((&have, u32::MAX, 0), &mut Total::default(), meter, |total, _| {
        if Some(total.life) != life {
            outcome = match outcome {
                Replay::Short => Replay::OtherLife(total.life),
                Replay::OtherLife(known) => Replay::OtherLife(known.min(total.life)),
                _ => return Ok(false),
            };
            return Ok(false);
        }
        plan.total.clone_from(total);
        let mut payment = Payment::default();
        outcome = assign::assign(&model, &plan, &mut payment).map_or(Replay::Paid(payment), Replay::Idle);
        Ok(matches!(outcome, Replay::Paid(_)))
    })?;
    Ok(outcome)
}
