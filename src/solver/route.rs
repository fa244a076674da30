//! The route that each question takes: the tables, then the planner, and last the search.

use super::choose::Preferences;
use super::error::unless_refused;
use super::meter::Meter;
use super::{pay, search};
use crate::{PayError, Payer, Payment, Spell};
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
        match self.table_verdict(spell) {
            Some(false) => Ok(false),
            _ if preferences.needs_search() => {
                search::can_pay(self, slice::from_ref(spell), preferences, meter)
            }
            Some(true) => Ok(true),
            None => self.decide_past_tables(spell, meter),
        }
    }

    #[inline(never)]
    fn decide_past_tables(&self, spell: &Spell<'_>, meter: &Meter) -> Result<bool, PayError> {
        let search = |_| search::can_pay(self, slice::from_ref(spell), &Preferences::default(), meter);
        pay::plan(self, spell, &[], meter, None).unwrap_or_else(search)
    }

    /// Whether these spells can all be paid for together.
    pub(super) fn decide_together(&self, spells: &[Spell<'_>], meter: &Meter) -> Result<bool, PayError> {
        let have_costs = unless_refused(spells.iter().try_for_each(Spell::check))?.is_some();
        Ok(have_costs && search::can_pay(self, spells, &Preferences::default(), meter)?)
    }

    /// The best payment that meets the preferences, by their ranks and then by the default order.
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
            return if outcome? { Ok(payment) } else { Err(PayError::CannotPay) };
        }
        self.best_by_search(*spell, *preferences, meter)
    }

    #[inline(never)]
    fn best_by_search(
        self,
        spell: Spell<'_>,
        preferences: Preferences<'_>,
        meter: &Meter,
    ) -> Result<Payment, PayError> {
        spell.check()?;
        if self.tables_refuse(&spell) {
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
        let spare = match spell.modifiers {
            None => self.most_mana() - spell.x(0).least_mana(self.spare_life()),
            Some(modifiers) => self.most_mana() + modifiers.most_reduced(),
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
