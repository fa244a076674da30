//! The route that each question takes: the tables, then the planner, and last the search.

use super::choose::{Preferences, RankScale, Standing};
use super::error::unless_refused;
use super::meter::Meter;
use super::{pay, search};
use crate::{Ability, AbilityRank, PayError, Payer, Payment, Spell};
use core::slice;

impl Payer<'_> {
    /// Whether a spell can be paid for.
    #[inline(always)]
    pub(super) fn decide(&self, spell: &Spell<'_>, meter: &Meter) -> Result<bool, PayError> {
        self.quick_verdict(spell).map_or_else(|| self.decide_with(spell, &Preferences::default(), meter), Ok)
    }

    /// The same with a budget of its own, where there is no quick verdict.
    #[inline(never)]
    pub(super) fn decide_slowly(self, spell: Spell<'_>) -> Result<bool, PayError> {
        self.decide_with(&spell, &Preferences::default(), &self.meter())
    }

    /// Whether there is a payment that meets the preferences.
    #[inline]
    pub(super) fn decide_with(
        &self,
        spell: &Spell<'_>,
        preferences: &Preferences<'_>,
        meter: &Meter,
    ) -> Result<bool, PayError> {
        if unless_refused(spell.check())?.is_none() {
            return Ok(false);
        }
        if self.board.is_intricate || self.lethal {
            // The bounds of such a board look at every ability.
            meter.spend(self.board.len())?;
        }
        let spells = slice::from_ref(spell);
        match preferences.progress.map_or_else(|| self.table_verdict(spells), |_| None) {
            Some(false) => Ok(false),
            _ if preferences.needs_search() || self.board.spares_copies() => {
                search::can_pay(self, spells, preferences, meter)
            }
            Some(true) => Ok(true),
            None => self.decide_past_tables(spell, meter),
        }
    }

    #[inline(never)]
    fn decide_past_tables(&self, spell: &Spell<'_>, meter: &Meter) -> Result<bool, PayError> {
        match pay::plan(self, spell, &[], meter, None) {
            Ok(answer) if answer != Ok(false) || !self.has_unplanned_means() => answer,
            _ => search::can_pay(self, slice::from_ref(spell), &Preferences::default(), meter),
        }
    }

    /// Whether there are ways to pay that the planner does not know.
    fn has_unplanned_means(&self) -> bool {
        let is_unplanned = |(ability, uses): (&Ability, u32)| {
            uses > 0
                && (!ability.is_self_contained() || ability.gain > 0 || self.lethal && ability.damage > 0)
        };
        !self.life_colors.is_empty()
            || (self.board.is_intricate || self.lethal) && self.board.sharing().uses().any(is_unplanned)
    }

    /// Whether these spells can all be paid for together.
    pub(super) fn decide_together(&self, spells: &[Spell<'_>], meter: &Meter) -> Result<bool, PayError> {
        if unless_refused(spells.iter().try_for_each(Spell::check))?.is_none() {
            return Ok(false);
        }
        meter.spend(4 * spells.len() + self.board.len())?;
        self.table_verdict(spells)
            .map_or_else(|| search::can_pay(self, spells, &Preferences::default(), meter), Ok)
    }

    /// The best payment that meets the preferences, by their ranks and the default order.
    #[inline(always)]
    pub(super) fn best(
        &self,
        spell: &Spell<'_>,
        preferences: &Preferences<'_>,
        meter: &Meter,
    ) -> Result<Payment, PayError> {
        if !spell.is_ordinary() || preferences.needs_search() {
            return self.best_by_search(*spell, *preferences, meter);
        } else if self.quick_verdict(spell) == Some(false) {
            return Err(PayError::CannotPay);
        }
        let mut payment = Payment::default();
        if let Ok(outcome) = pay::plan(self, spell, preferences.ranks, meter, Some(&mut payment)) {
            let is_usual =
                !self.board.is_intricate & self.life_colors.is_empty() & preferences.ability_ranks.is_empty();
            if !outcome? {
                if !Self::has_unplanned_means(&{ *self }) {
                    return Err(PayError::CannotPay);
                }
            } else if is_usual {
                return Ok(payment);
            } else if !self.board.spares_copies() {
                return self.improve(payment, *spell, *preferences, meter);
            }
        }
        self.best_by_search(*spell, *preferences, meter)
    }

    /// Whether the planner's payment is also the best among those that it does not know.
    #[cold]
    fn is_best_of_all(self, payment: &Payment, spell: Spell<'_>, preferences: Preferences<'_>) -> bool {
        let changes_nothing = |&AbilityRank { source, ability, rank }: &AbilityRank| {
            rank >= preferences.rank(source)
                && payment.activations().all(|it| (it.source, it.ability) != (source, ability))
        };
        let standing = Standing::of(payment, self.board, &preferences, &RankScale::new(&preferences));
        let least_made = spell.least_mana(0).saturating_sub(self.pool.total.into());
        // Any payment beats one that sacrifices a permanent.
        let is_rival = |(ability, uses): (&Ability, u32)| {
            uses > 0 && !ability.is_self_contained() && !ability.sacrifices_permanents()
        };
        let has_rivals =
            self.board.sharing().uses().any(is_rival) || !self.life_colors.is_empty() && standing.life > 0;
        preferences.ability_ranks.iter().all(changes_nothing)
            && (!has_rivals || standing.takes_only(least_made))
    }

    /// Searches for a better payment than the planner's, if there could be one, and falls back on that.
    #[cold]
    fn improve(
        self,
        known: Payment,
        spell: Spell<'_>,
        preferences: Preferences<'_>,
        meter: &Meter,
    ) -> Result<Payment, PayError> {
        if self.is_best_of_all(&known, spell, preferences) {
            return Ok(known);
        }
        match self.best_by_search(spell, preferences, meter) {
            Err(PayError::OutOfBudget) => Ok(Payment { is_cut_off: true, ..known }),
            other => other,
        }
    }

    #[inline(never)]
    fn best_by_search(
        self,
        spell: Spell<'_>,
        preferences: Preferences<'_>,
        meter: &Meter,
    ) -> Result<Payment, PayError> {
        spell.check()?;
        if preferences.progress.is_none() && self.tables_refuse(&[spell]) {
            return Err(PayError::CannotPay);
        }
        search::pay(&self, &[spell], &preferences, meter)
    }

    /// The largest X that can be paid. Every smaller X can be paid too, so it is found by bisection.
    pub(super) fn largest_x(
        &self,
        spell: &Spell<'_>,
        preferences: &Preferences<'_>,
        meter: &Meter,
    ) -> Result<Option<u32>, PayError> {
        let pays = |x: u64| self.decide_with(&spell.x(x as u32), preferences, meter);
        let times = spell.count_of_x();
        if !pays(0)? {
            return Ok(None);
        } else if times == 0 {
            return Ok(Some(0));
        }
        let most_mana = self.reach(slice::from_ref(spell)).mana();
        let spare = match spell.modifiers {
            None => most_mana - self.least_mana(&spell.x(0)),
            Some(modifiers) => most_mana + modifiers.most_reduced(),
        };
        let mut payable = 0;
        let mut unpayable = (spare / times).min(u32::MAX.into()) + 1;
        // The most that the amounts allow is tried first, since it is usually right.
        let mut next = unpayable - 1;
        while payable + 1 < unpayable {
            if pays(next)? {
                payable = next;
            } else {
                unpayable = next;
            }
            next = payable.midpoint(unpayable);
        }
        Ok(Some(payable as u32))
    }
}
