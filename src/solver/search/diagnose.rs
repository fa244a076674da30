//! The search's part in explaining a refusal, and in checking a payment that someone else made.

use super::allowance::Resource;
use super::assign;
use super::model::Model;
use super::optimize::{Means, Solution};
use super::order::Uses;
use super::sorts::{Lot, Want};
use super::space::{self, Job, Space};
use super::table::LaneTable;
use super::totals::{Part, Total};
use crate::solver::choose::Preferences;
use crate::solver::meter::Meter;
use crate::solver::pay::payment::Payee;
use crate::{Limit, ManaTypes, PayError, Payer, Payment, Shortfall, Spell, Symbol};
use alloc::{collections::BTreeSet, vec::Vec};
use core::slice;

/// The least value from `least` up that `passes`, if any up to `most` does. It is usually small.
fn least_passing(
    mut least: u32,
    most: u32,
    passes: &mut dyn FnMut(u32) -> Result<bool, PayError>,
) -> Result<Option<u32>, PayError> {
    let mut known = least;
    while !passes(known)? {
        if known >= most {
            return Ok(None);
        }
        least = known + 1;
        known = known.saturating_mul(2).clamp(least, most);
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
    preferences: &Preferences<'_>,
    meter: &Meter,
) -> Result<Shortfall, PayError> {
    let model = Model::new(payer, slice::from_ref(spell), preferences, meter)?;
    let Some(Gap { total, missing, ceiling, life }) = space::run(&model, meter, Measure)? else {
        return Err(if preferences.required.is_empty() {
            Limit::Mana.into()
        } else {
            PayError::RequiredSourceUnusable
        });
    };
    let shortfall = model.describe(&total, missing);
    Ok(Shortfall { life, is_conflict: ceiling > shortfall.available, ..shortfall })
}

/// The part of a total that falls short.
struct Gap {
    total: Total,
    missing: u32,
    /// The most mana that the sources could make for that part, each in its best mode.
    ceiling: u32,
    /// The life that would close the gap.
    life: Option<u32>,
}

/// Finds the gap, unless no amount of mana would close it.
struct Measure;

impl Job for Measure {
    type Output = Option<Gap>;

    fn run<T: LaneTable>(self, space: &Space<'_, T>) -> Result<Option<Gap>, PayError> {
        let (lanes, spare_life) = (&space.model.lanes, space.model.payer.spare_life());
        let (mut allowance, mut solution, mut total) =
            (space.allow(spare_life), Solution::default(), Total::default());
        let missing = least_passing(1, 1 << 29, &mut |forgiven| {
            let passes = space.probe(&allowance, forgiven, &mut solution)?;
            if passes {
                total = core::mem::take(&mut solution.total);
            }
            Ok(passes)
        })?;
        let Some(missing) = missing else { return Ok(None) };
        allowance[Resource::Life] -= total.life;
        // Leave out each need that has no part in the gap, the easiest first. For `{1}{G}{G}` from a Forest and five
        // Islands, `{G}{G}` falls just as short without the `{1}`.
        let width = |part: &Part| lanes.needs[part.need as usize].count_ones();
        let needs: BTreeSet<_> = total.mana().map(|part| (width(part), part.need)).collect();
        for (_, need) in needs.into_iter().rev() {
            let mut fewer = total.clone();
            fewer.parts.retain(|part| part.need != need);
            let demand = space.demand(&fewer, missing - 1);
            if !space.ceiling.covers(&demand) || !space.solve(&demand, &allowance, &mut solution.uses)? {
                total = fewer;
            }
        }
        let mut with_life = |life| space.probe(&space.allow(life), 0, &mut solution);
        let life = match space.model.can_use_life() && with_life(Limit::Life.max())? {
            true => least_passing(spare_life + 1, Limit::Life.max(), &mut with_life)?,
            false => None,
        };
        let lane = lanes.find(total.mana().fold(0, |mana, part| mana | lanes.needs[part.need as usize]));
        Ok(Some(Gap { total, missing, ceiling: space.ceiling.get(lane) as u32, life }))
    }
}

impl Model<'_> {
    fn describe(&self, total: &Total, missing: u32) -> Shortfall {
        let spell = &self.spells[0];
        let (mut symbols, mut generic, mut types, mut mana) = (Vec::new(), 0, ManaTypes::empty(), 0);
        for part in total.mana() {
            mana |= self.lanes.needs[part.need as usize];
            types |= match part.want {
                Some(Want::Typed(types) | Want::X(types)) => types,
                _ => ManaTypes::all(),
            };
            match (part.want, part.payee, spell.modifiers) {
                (Some(Want::Generic | Want::X(_)), ..) => generic += part.amount,
                (_, Payee::Symbol { index, .. }, _) => symbols.push(spell.cost.symbols()[usize::from(index)]),
                (_, Payee::Increase { index, .. }, Some(by)) => {
                    symbols.push(by.increase.symbols()[usize::from(index)])
                }
                _ => unreachable!("all else in a total is generic"),
            }
        }
        if generic > 0 {
            symbols.insert(0, Symbol::generic(generic));
        }
        let helps = |group: usize| {
            let mut modes = self.groups[group].modes().filter(|&mode| self.modes[mode].is_fundable);
            modes.any(|mode| self.lots(&self.modes[mode]).iter().any(|lot| lot.mana() & mana != 0))
        };
        let sources = self.members.iter().filter(|&&(_, group)| helps(group.into()));
        let is_barred = |lot: &&Lot| self.sorts.list[usize::from(lot.sort)].is_useless();
        let barred = self.barred | self.pool().iter().filter(is_barred).map(|lot| lot.types).collect();
        let needed = total.mana().map(|part| part.amount).sum();
        Shortfall {
            symbols,
            types,
            sources: sources.map(|&(source, _)| source.into()).collect(),
            needed,
            available: needed - missing,
            is_conflict: false,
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
    let model = Model::new(
        payer,
        slice::from_ref(spell),
        &Preferences { is_all_required: true, ..Preferences::default() },
        meter,
    )?;
    space::run(&model, meter, ActivateAll { life })
}

struct ActivateAll {
    life: Option<u32>,
}

impl Job for ActivateAll {
    type Output = Replay;

    fn run<T: LaneTable>(self, space: &Space<'_, T>) -> Result<Replay, PayError> {
        let (model, mut have) = (space.model, space.pool.clone());
        let mut solution = Solution { uses: Uses::none(space.modes.len()), total: Total::default() };
        for &(source, group) in &model.members {
            let source = usize::from(source);
            let (mode, copies) =
                (space.groups[usize::from(group)].modes().start, model.payer.board.untapped(source));
            let Some(after) = space.activate(&have, mode, copies) else {
                return Ok(Replay::Unfunded(source));
            };
            have = after;
            solution.uses.counts[mode] += copies;
            solution.uses.sequence.extend(space.modes[mode].has_fee().then_some((mode as u32, copies)));
        }
        let mut outcome = Replay::Short;
        space.find_total(Means::new(&have, u32::MAX), &mut Total::default(), &mut |total, _| {
            outcome.consider(model, &mut solution, total, self.life, space.meter)?;
            Ok(matches!(outcome, Replay::Paid(_)))
        })?;
        Ok(outcome)
    }
}

impl Replay {
    /// Takes in one total that the activations can pay, and keeps what comes closest to a payment.
    fn consider(
        &mut self,
        model: &Model<'_>,
        solution: &mut Solution,
        total: &Total,
        life: Option<u32>,
        meter: &Meter,
    ) -> Result<(), PayError> {
        *self = match *self {
            _ if Some(total.life) == life => {
                solution.total.clone_from(total);
                let mut payment = Payment::default();
                assign::assign(model, solution, &mut payment, meter)?.map_or(Self::Paid(payment), Self::Idle)
            }
            Self::Short => Self::OtherLife(total.life),
            Self::OtherLife(known) => Self::OtherLife(known.min(total.life)),
            _ => return Ok(()),
        };
        Ok(())
    }
}
