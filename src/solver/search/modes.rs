//! Lists a model's groups and modes.

use super::allowance::Prices;
use super::counters::{Change, LIFE};
use super::model::{Fee, Group, Mode, Model, Role, Share, Timing};
use super::sorts::{Lot, ManaSet};
use crate::solver::board::Sharing;
use crate::solver::choose::{Preferences, RankScale};
use crate::solver::classes::{Classes, Member, Tier};
use crate::solver::life::LIFE_FOR_MANA;
use crate::solver::meter::Meter;
use crate::solver::pay::progress::Progress;
use crate::solver::source::bundle::Units;
use crate::solver::source::pool::Traits;
use crate::solver::source::profile::Profile;
use crate::{Ability, Limit, PayError, Symbol, Tags};
use alloc::vec::Vec;

/// Listing a mode and making its table take about this much of a budget.
const WORK_FOR_A_MODE: usize = 16;

pub(super) struct Lister<'m, 'a> {
    pub(super) model: &'m mut Model<'a>,
    pub(super) sharing: Sharing<'a>,
    pub(super) preferences: &'m Preferences<'a>,
    scale: RankScale,
    meter: &'m Meter,
    /// Each symbol of each mode's fee, with the tags of its source.
    fee_symbols: Vec<(usize, Symbol, &'a Tags)>,
}

/// One way to activate an ability, as far as its permanents go.
pub(super) struct Way<'w> {
    pub(super) ability: u8,
    pub(super) own_cost: Option<u8>,
    pub(super) timing: Timing,
    pub(super) changes: &'w [Change],
}

impl<'m, 'a> Lister<'m, 'a> {
    /// Fills the model in, and returns all the mana that there is.
    pub(super) fn list(
        model: &'m mut Model<'a>,
        preferences: &'m Preferences<'a>,
        meter: &'m Meter,
    ) -> Result<ManaSet, PayError> {
        let (board, pool) = (model.payer.board, model.payer.pool);
        let (sharing, scale) = (board.sharing(), RankScale::new(preferences));
        let classes = Classes::new(board, &sharing, preferences, &scale, meter)?;
        model.highest_rank = scale.highest();
        let own = classes.iter().flat_map(|class| board.abilities(class[0].source.into()));
        for ability in own.chain(model.progress.iter().flat_map(|progress| progress.abilities())) {
            ability.fee.iter().for_each(|&symbol| model.sorts.note_fee(symbol));
        }
        for &mana in &model.pool {
            let sort = model.sorts.describe(pool.traits(mana), false, meter)?;
            model.lots.push(Lot {
                sort: model.sorts.index(sort)?,
                types: mana.kind.into(),
                amount: mana.amount,
            });
        }
        let mut lister = Self { model, sharing, preferences, scale, meter, fee_symbols: Vec::new() };
        if board.is_intricate || lister.model.payer.lethal || lister.model.progress.is_some() {
            lister.list_life()?;
            lister.list_claims(&classes);
        }
        for class in classes.iter() {
            if class[0].likeness.is_shared {
                lister.list_shared(&class[0])
            } else {
                lister.list_taps(class)
            }?;
        }
        lister.model.progress.map_or(Ok(()), |progress| lister.list_done(progress))?;
        lister.finish()
    }

    /// Makes the life total a counter, unless any order of paying and losing life is as good as another.
    fn list_life(&mut self) -> Result<(), PayError> {
        let model = &mut *self.model;
        let symbols: usize = model.spells.iter().map(|spell| spell.symbols().count()).sum();
        let (mut loss, mut gain) = (u64::from(LIFE_FOR_MANA) * symbols as u64, 0u64);
        let mut has_damage = false;
        for (ability, uses) in self.sharing.uses() {
            let for_fee = LIFE_FOR_MANA * model.payer.life_may_pay(ability).count() as u32;
            loss = loss.saturating_add(u64::from(ability.loss() + for_fee) * u64::from(uses));
            gain = gain.saturating_add(u64::from(ability.gain) * u64::from(uses));
            has_damage |= ability.damage > 0 && uses > 0;
        }
        let life = &mut model.life;
        if loss > u32::MAX.into() && life.floor.is_none() {
            // A payment could not say how much life it takes.
            return Err(Limit::Life.into());
        }
        let may_go_negative = life.floor.is_none_or(|floor| floor < 0 && life.now > floor);
        let can_run_out = loss > life.spare().into() && (gain > 0 || has_damage && may_go_negative);
        if can_run_out || life.floor.is_some_and(|floor| life.now < floor) {
            model.most_life = Limit::Life.check(loss)?;
            // A total that no gain can lift above 0 is as good as any lower one.
            let lift = (-1 - i64::from(Limit::Life.check(gain)?) - life.now).max(0);
            let reach = (loss + gain) as i64 + 1;
            life.now += lift;
            life.floor = life.floor.map(|floor| (floor + lift).clamp(life.now - reach, life.now + reach));
            model.bulk += 2 * (reach as u64 + 1);
            model.counters.has_life = true;
            model.counters.add(life.now as i32);
        }
        Ok(())
    }

    /// One group for a class whose sources have nothing to give but their taps.
    fn list_taps(&mut self, class: &[Member]) -> Result<(), PayError> {
        let (board, first) = (self.model.payer.board, &class[0]);
        self.open_group(
            first.likeness.tier,
            class.iter().map(|it| (it.source, board.untapped(it.source.into()))),
        );
        for (index, ability) in (0..).zip(&self.profile(first).abilities) {
            let way = Way { ability: index, own_cost: None, timing: self.timing(ability), changes: &[] };
            self.list_ability(first, &way)?;
        }
        self.close_group().is_required = first.likeness.is_required;
        Ok(())
    }

    pub(super) fn profile(&self, member: &Member) -> &'a Profile {
        self.model.payer.board.profile_at(member.source.into())
    }

    /// The timing of an ability that does not give up its source.
    #[inline]
    pub(super) fn timing(&self, ability: &Ability) -> Timing {
        let waits_for_life = self.model.counters.has_life && ability.loss() > 0;
        let is_late = !ability.fee.is_empty() || waits_for_life || ability.sacrifices_permanents();
        if is_late { Timing::Late } else { Timing::Early }
    }

    /// Starts a group with these copies of these sources.
    pub(super) fn open_group(&mut self, tier: Tier, shares: impl IntoIterator<Item = (u16, u32)>) {
        let Model { groups, shares: all, modes, .. } = self.model;
        let (group, start, first_mode) = (groups.len() as u32, all.len(), modes.len() as u32);
        all.extend(shares.into_iter().map(|(source, copies)| Share { source, group, copies }));
        let count = all[start..].iter().map(|share| share.copies).sum();
        let modes = first_mode..first_mode;
        groups.push(Group { tier, is_required: false, is_shared: false, count, modes, forgo: None });
    }

    pub(super) fn close_group(&mut self) -> &mut Group {
        let last = self.model.groups.len() - 1;
        self.model.groups[last].modes.end = self.model.modes.len() as u32;
        &mut self.model.groups[last]
    }

    /// Adds a mode to the open group. It makes no mana, takes nothing from the player, and can come first.
    #[inline]
    pub(super) fn add_mode(&mut self, role: Role, changes: impl IntoIterator<Item = Change>) -> &mut Mode {
        let Model { groups, modes, counters, .. } = self.model;
        let start = counters.changes.len() as u32;
        counters.changes.extend(changes);
        modes.push_mut(Mode {
            group: groups.len() as u32 - 1,
            role,
            rank: 0,
            prices: Prices::default(),
            is_fundable: true,
            is_ordered: false,
            is_restricted: false,
            is_required: false,
            timing: Timing::Early,
            lots: 0..0,
            fees: 0..0,
            changes: start..counters.changes.len() as u32,
        })
    }

    /// Adds a mode for each option of an ability, and for each choice of the symbols in its fee that life pays.
    pub(super) fn list_ability(&mut self, member: &Member, way: &Way<'_>) -> Result<(), PayError> {
        let (profile, likeness) = (self.profile(member), member.likeness);
        let ability = &profile.abilities[usize::from(way.ability)];
        let traits =
            Traits { snow: likeness.tier.snow, restriction: &ability.restriction, origin: &profile.tags };
        let sort = self.model.sorts.describe(traits, ability.covers, self.meter)?;
        if sort.is_useless() && !likeness.is_required && (ability.gain == 0 || !self.model.counters.has_life)
        {
            self.model.barred |= ability.types();
            return Ok(());
        }
        let sort = self.model.sorts.index(sort)?;
        let rank = match likeness.has_own_ranks {
            true => self.scale.level(self.preferences.ability_rank(member.source.into(), way.ability.into())),
            false => likeness.tier.rank,
        };
        let by_life = if self.model.payer.life_colors.is_empty() {
            0
        } else {
            self.model.payer.life_may_pay(ability).count()
        };
        let choices = Limit::Options.check(1u32 << by_life.min(16))?;
        self.meter.spend(choices as usize * ability.options.len() * (1 + way.changes.len()))?;
        let payer = self.model.payer;
        for choice in 0..choices {
            let is_by_life =
                |symbol| choice > 0 && payer.chosen_for_life(ability, choice as u8).any(|it| it == symbol);
            let paid = ability.life + LIFE_FOR_MANA * choice.count_ones();
            let life =
                Change { counter: LIFE, needs: paid, takes: paid + ability.damage, gives: ability.gain };
            let life = self.model.counters.has_life.then_some(life);
            let role = Role::Activate { ability: way.ability, own_cost: way.own_cost, by_life: choice as u8 };
            for option in &ability.options {
                self.add_mode(role, way.changes.iter().copied().chain(life));
                let (mode, made) = self.add_mana(ability, &profile.tags, sort, option, is_by_life);
                let sacrificed =
                    ability.permanents.iter().filter(|cost| cost.is_sacrifice()).map(|cost| cost.count);
                mode.prices = Prices {
                    sacrificed: sacrificed.sum(),
                    life: paid + ability.damage,
                    consumed: ability.consumes.into(),
                    made,
                    utility: profile.is_utility.into(),
                };
                mode.rank = rank;
                mode.timing = way.timing;
                mode.is_required = likeness.is_required;
            }
        }
        Ok(())
    }

    /// Gives the last mode its mana and its fee. Returns it, with the mana that it gains.
    #[inline]
    fn add_mana(
        &mut self,
        ability: &Ability,
        tags: &'a Tags,
        sort: u8,
        option: &[Units],
        is_by_life: impl Fn(usize) -> bool,
    ) -> (&mut Mode, u32) {
        let Model { modes, lots, .. } = self.model;
        let (index, first_lot) = (modes.len() - 1, lots.len() as u32);
        lots.extend(option.iter().map(|units| Lot { sort, types: units.types, amount: units.amount }));
        let mut fee = 0;
        for (_, &symbol) in ability.fee.iter().enumerate().filter(|&(at, _)| !is_by_life(at)) {
            self.fee_symbols.push((index, symbol, tags));
            fee += symbol.number().max(1);
        }
        let mode = &mut modes[index];
        mode.lots = first_lot..lots.len() as u32;
        mode.is_fundable = fee == 0;
        mode.is_ordered = fee > 0;
        mode.is_restricted = ability.covers || !ability.restriction.is_free();
        (mode, option.iter().map(|units| units.amount).sum::<u32>().saturating_sub(fee))
    }

    /// Adds a mode for each step that is done. Its group is empty, so that the search cannot use it again.
    fn list_done(&mut self, progress: &'a Progress<'a>) -> Result<(), PayError> {
        for (index, step) in (0..).zip(progress.steps) {
            let entry = progress.before.entries()[step.activation.source];
            let profile = progress.before.profile(entry);
            let ability = &profile.abilities[step.activation.ability];
            let traits =
                Traits { snow: entry.is_snow(), restriction: &ability.restriction, origin: &profile.tags };
            let sort = self.model.sorts.describe(traits, ability.covers, self.meter)?;
            let sort = self.model.sorts.index(sort)?;
            let option = ability.option_taken(&step.activation.adds);
            self.model.bulk += u64::from(profile.bulk) * u64::from(step.activation.count);
            self.open_group(Tier { rank: u32::MAX, is_utility: false, usefulness: 0, snow: false }, []);
            self.add_mode(Role::Done(index), []);
            self.add_mana(ability, &profile.tags, sort, &option, |at| step.life_for.contains(&at))
                .0
                .is_required = true;
            self.close_group();
        }
        Ok(())
    }

    fn finish(mut self) -> Result<ManaSet, PayError> {
        let present = self.list_fees()?;
        let model = self.model;
        self.meter.spend(WORK_FOR_A_MODE * model.modes.len())?;
        model.bulk += u64::from(model.payer.board.bulk);
        if !model.counters.initial.is_empty() {
            self.meter.spend(model.counters.changes.len() + model.modes.len())?;
            model.counters.prune(&model.groups, &mut model.modes);
        }
        model.is_ordered = model.modes.iter().any(|mode| mode.is_ordered);
        // With more than this, a lane could overflow.
        Limit::Mana.check(model.bulk / 2)?;
        Ok(present)
    }

    /// Finds the modes whose fees some mana can pay, lists those fees, and returns all the mana there is.
    fn list_fees(&mut self) -> Result<ManaSet, PayError> {
        let model = &mut *self.model;
        let mana_in = |lots: &[Lot]| lots.iter().fold(0, |mana, lot| mana | lot.mana());
        let free = model.modes.iter().filter(|mode| mode.is_fundable);
        let mut present =
            free.fold(mana_in(model.pool_lots()), |mana, mode| mana | mana_in(model.lots(mode)));
        let converters = || self.fee_symbols.chunk_by(|a, b| a.0 == b.0).map(|fee| (fee[0].0, fee));
        let mut before = 0;
        while before != present {
            before = present;
            for (mode, fee) in converters() {
                self.meter.spend(fee.len() * (1 + fee[0].2.len() * model.sorts.list.len()))?;
                let is_funded =
                    |&(_, symbol, tags): &(_, _, _)| model.sorts.funding(symbol, tags) & present != 0;
                if !model.modes[mode].is_fundable && fee.iter().all(is_funded) {
                    model.modes[mode].is_fundable = true;
                    present |= mana_in(model.lots(&model.modes[mode]));
                }
            }
        }
        for (mode, fee) in converters() {
            let first_fee = model.fees.len() as u32;
            for &(_, symbol, tags) in fee.iter().filter(|_| model.modes[mode].is_fundable) {
                let need = model.lanes.need(model.sorts.funding(symbol, tags) & present);
                model.fees.push(Fee { need, amount: symbol.number().max(1) });
            }
            model.modes[mode].fees = first_fee..model.fees.len() as u32;
        }
        Ok(present)
    }
}
