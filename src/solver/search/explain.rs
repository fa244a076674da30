//! Finds the part of a cost that falls short.

use super::allowance::Resource;
use super::model::Model;
use super::optimize::{Solution, least_passing};
use super::sorts::{Lot, Want};
use super::space::{self, Job, Space};
use super::table::LaneTable;
use super::totals::{Part, Total};
use crate::solver::choose::Preferences;
use crate::solver::meter::Meter;
use crate::solver::pay::payment::Payee;
use crate::{Limit, ManaTypes, PayError, Payer, Shortfall, Spell, Symbol};
use alloc::{collections::BTreeSet, vec::Vec};
use core::slice;

/// Why a spell that cannot be paid for falls short.
pub(in crate::solver) fn shortfall(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    preferences: &Preferences<'_>,
    meter: &Meter,
) -> Result<Shortfall, PayError> {
    let model = Model::new(payer, slice::from_ref(spell), preferences, meter)?;
    let Some(Gap { total, missing, ceiling }) = space::run(&model, meter, Measure)? else {
        return Err(if preferences.required.is_empty() {
            Limit::Mana.into()
        } else {
            PayError::RequiredSourceUnusable
        });
    };
    let mut life = None;
    if model.can_take(Resource::Life) {
        let immortal = payer.life(i64::MAX);
        life = space::run(&Model::new(&immortal, model.spells, preferences, meter)?, meter, LeastLife)?;
    }
    let shortfall = model.describe(&total, missing);
    Ok(Shortfall { life, is_conflict: ceiling > shortfall.available, ..shortfall })
}

/// The part of a total that falls short.
struct Gap {
    total: Total,
    missing: u32,
    /// The most mana that the sources could make for that part, each in its best mode.
    ceiling: u32,
}

/// Finds the least life that any payment takes, which is not 0.
struct LeastLife;

impl Job for LeastLife {
    type Output = Option<u32>;

    fn run<T: LaneTable>(self, space: &Space<'_, T>) -> Result<Option<u32>, PayError> {
        let mut with_life = |life| space.probe(&space.allow(life), 0, &mut Solution::default());
        if with_life(Limit::Life.max())? {
            least_passing(1, Limit::Life.max(), &mut with_life)
        } else {
            Ok(None)
        }
    }
}

/// Finds the gap, unless no amount of mana would close it.
struct Measure;

impl Job for Measure {
    type Output = Option<Gap>;

    fn run<T: LaneTable>(self, space: &Space<'_, T>) -> Result<Option<Gap>, PayError> {
        let lanes = &space.model.lanes;
        let (mut allowance, mut solution, mut total) =
            (space.allow(space.model.most_life), Solution::default(), Total::default());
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
        let lane = lanes.find(total.mana().fold(0, |mana, part| mana | lanes.needs[part.need as usize]));
        Ok(Some(Gap { total, missing, ceiling: space.ceiling.get(lane) as u32 }))
    }
}

impl Model<'_> {
    /// The symbols that take a total's mana, with the generic mana as one number before the others.
    pub(super) fn symbols_of(&self, total: &Total) -> Vec<Symbol> {
        let (spell, mut symbols, mut generic) = (&self.spells[0], Vec::new(), 0);
        for part in total.mana() {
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
        symbols
    }

    fn describe(&self, total: &Total, missing: u32) -> Shortfall {
        let (mut types, mut mana) = (ManaTypes::empty(), 0);
        for part in total.mana() {
            mana |= self.lanes.needs[part.need as usize];
            types |= match part.want {
                Some(Want::Typed(types) | Want::X(types)) => types,
                _ => ManaTypes::all(),
            };
        }
        let helps = |group: usize| {
            let mut modes = self.groups[group].modes().filter(|&mode| self.modes[mode].is_fundable);
            modes.any(|mode| self.lots(&self.modes[mode]).iter().any(|lot| lot.mana() & mana != 0))
        };
        let helping = self.shares.iter().filter(|share| share.copies > 0 && helps(share.group as usize));
        let sources: BTreeSet<usize> = helping.map(|share| share.source.into()).collect();
        let is_barred = |lot: &&Lot| self.sorts.list[usize::from(lot.sort)].is_useless();
        let barred = self.barred | self.pool_lots().iter().filter(is_barred).map(|lot| lot.types).collect();
        let needed = total.mana().map(|part| part.amount).sum();
        Shortfall {
            symbols: self.symbols_of(total),
            types,
            sources: sources.into_iter().collect(),
            needed,
            available: needed - missing,
            is_conflict: false,
            has_barred_mana: barred.intersects(types),
            life: None,
        }
    }
}
