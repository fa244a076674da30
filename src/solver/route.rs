//! The route that each question takes: the tables, or else the search.

use super::error::unless_refused;
use super::meter::Meter;
use super::payment::Sink;
use super::search::{self, Goal};
use super::supply::{Room, Supply};
use super::{PayError, Payer, Payment, Spell, greedy};
use crate::SymbolKind;
use core::slice;

/// What the tables say about a spell.
enum Verdict {
    Yes,
    No,
    Unknown,
}

impl Payer<'_> {
    /// The room that the pool, the singles and `others` leave a spell, if they can pay for it.
    #[inline(always)]
    fn room(&self, spell: &Spell<'_>, others: Option<&Supply>, with_pool: bool) -> Option<(Room, i64)> {
        let mut supply = self.board.supply();
        if let Some(others) = others {
            supply = supply.plus(others);
        }
        if with_pool && !self.pool.is_empty() {
            supply = supply.plus(&self.pool.supply);
        }
        let room = supply.room(spell)?;
        room.most_left(self.spare_life()).filter(|&left| left >= 0).map(|left| (room, left))
    }

    /// The mana that is sure to be left after a spell, if it is sure to be paid for.
    #[inline(always)]
    fn floor(&self, spell: &Spell<'_>) -> Option<i64> {
        let others = self.board.others.as_ref().map(|others| &others.floor);
        spell.is_tabular().then(|| self.room(spell, others, !self.pool.is_restricted))?.map(|(_, left)| left)
    }

    /// The most mana that can be left after a spell without modifiers, unless it is sure to fall short.
    #[inline]
    fn ceiling(&self, spell: &Spell<'_>) -> Option<i64> {
        self.room(spell, self.board.others.as_ref().map(|others| &others.ceiling), true).map(|(_, left)| left)
    }

    /// Whether the floor is the whole truth about a spell.
    #[inline]
    fn is_plain(&self, spell: &Spell<'_>) -> bool {
        spell.is_tabular()
            && !self.pool.is_restricted
            && self.board.others.as_ref().is_none_or(|others| others.is_plain)
    }

    #[inline(always)]
    fn consult_tables(&self, spell: &Spell<'_>) -> Verdict {
        match self.floor(spell) {
            Some(_) => Verdict::Yes,
            None if self.is_plain(spell) || self.is_out_of_reach(spell) => Verdict::No,
            None => Verdict::Unknown,
        }
    }

    fn is_out_of_reach(&self, spell: &Spell<'_>) -> bool {
        match spell.modifiers {
            None => spell.cost.joke().is_none() && (spell.cost.is_absent() || self.ceiling(spell).is_none()),
            Some(_) => spell.check().is_ok() && spell.least_mana(self.spare_life()) > self.most_mana(),
        }
    }

    /// The most mana that there can be, of all types together.
    pub(super) fn most_mana(&self) -> u64 {
        let others = self.board.others.as_ref().map_or(0, |others| others.ceiling.total);
        u64::from(self.board.supply().total + self.pool.supply.total + others)
    }

    /// The answer to the usual question, which has no pool, no X and no modifiers.
    #[inline(always)]
    pub(super) fn glance(&self, spell: &Spell<'_>) -> Option<bool> {
        let is_usual = self.pool.is_empty() && spell.modifiers.is_none() && spell.variables == [0; 3];
        if is_usual { self.board.glance(spell.cost) } else { None }
    }

    #[inline(always)]
    pub(super) fn decide(&self, spell: &Spell<'_>, meter: &Meter) -> Result<bool, PayError> {
        self.glance(spell).map_or_else(|| self.decide_unusual(spell, meter), Ok)
    }

    pub(super) fn decide_unusual(&self, spell: &Spell<'_>, meter: &Meter) -> Result<bool, PayError> {
        match self.consult_tables(spell) {
            Verdict::Yes => Ok(true),
            Verdict::No => Ok(false),
            Verdict::Unknown => self.search_for(slice::from_ref(spell), &Goal::default(), meter),
        }
    }

    pub(super) fn decide_toward(
        &self,
        spell: &Spell<'_>,
        goal: &Goal<'_>,
        meter: &Meter,
    ) -> Result<bool, PayError> {
        if goal.is_default() {
            self.decide(spell, meter)
        } else {
            self.search_for(slice::from_ref(spell), goal, meter)
        }
    }

    pub(super) fn search_for(
        &self,
        spells: &[Spell<'_>],
        goal: &Goal<'_>,
        meter: &Meter,
    ) -> Result<bool, PayError> {
        let exists = unless_refused(spells.iter().try_for_each(Spell::check))?.is_some();
        Ok(exists && search::can_pay(self, spells, goal, meter)?)
    }

    /// The best payment by the default order.
    #[inline(always)]
    pub(super) fn best(&self, spell: &Spell<'_>, meter: &Meter) -> Result<Payment, PayError> {
        match self.glance(spell).zip(spell.cost.layout()) {
            Some((true, layout)) => {
                let mut payment = Payment::default();
                greedy::pay_simple(self.board, spell.cost, layout, &mut payment.rows);
                Ok(payment)
            }
            Some((false, _)) => Err(PayError::CannotPay),
            None => self.best_unusual(spell, meter),
        }
    }

    fn best_unusual(&self, spell: &Spell<'_>, meter: &Meter) -> Result<Payment, PayError> {
        if spell.is_tabular() && !self.pool.is_restricted {
            if let Some((room, _)) = self.room(spell, None, true) {
                let (colored, mut payment) = (room.best(), Payment::default());
                if let Some(usefulness) = greedy::pay(self.board, self.pool, spell, colored, &mut payment)
                    && self.is_ideal(spell, &payment, usefulness)
                {
                    return Ok(payment);
                }
            } else if self.board.others.is_none() {
                return Err(PayError::CannotPay);
            }
        }
        self.best_for(spell, &Goal::default(), meter)
    }

    pub(super) fn best_toward(
        &self,
        spell: &Spell<'_>,
        goal: &Goal<'_>,
        meter: &Meter,
    ) -> Result<Payment, PayError> {
        if goal.is_default() { self.best(spell, meter) } else { self.best_for(spell, goal, meter) }
    }

    fn best_for(&self, spell: &Spell<'_>, goal: &Goal<'_>, meter: &Meter) -> Result<Payment, PayError> {
        spell.check()?;
        if self.is_out_of_reach(spell) {
            return Err(PayError::CannotPay);
        }
        search::pay(self, slice::from_ref(spell), goal, meter)
    }

    /// The largest X that can be paid, by bisection: every smaller X can be paid too.
    pub(super) fn largest_x(
        &self,
        spell: &Spell<'_>,
        goal: &Goal<'_>,
        meter: &Meter,
    ) -> Result<Option<u32>, PayError> {
        let (free, times) = (spell.x(0), spell.count_of_x());
        let pays = |x: u64| self.decide_toward(&spell.x(x as u32), goal, meter);
        if times == 0 {
            return Ok(pays(0)?.then_some(0));
        }
        let share = |left: i64| left as u64 / times;
        let sure = self.floor(&free).filter(|_| goal.is_default()).map(share);
        let most = match spell.modifiers {
            _ if unless_refused(spell.check())?.is_none() => None,
            None => self.ceiling(&free).map(share),
            Some(modifiers) => Some((self.most_mana() + modifiers.most_reduced()) / times),
        };
        // X is payable below `low`, and not from `high` up. The top is tried first: it is usually right.
        let (mut low, mut high) = (sure.map_or(0, |x| x + 1), most.map_or(0, |x| x + 1));
        let mut aim = high.saturating_sub(1);
        while low < high {
            if pays(aim)? {
                low = aim + 1
            } else {
                high = aim
            }
            aim = low + (high - low) / 2;
        }
        Ok(low.checked_sub(1).map(|x| x as u32))
    }

    /// Whether the search could do no better than a payment from the greedy pass.
    #[inline]
    fn is_ideal(&self, spell: &Spell<'_>, payment: &Payment, usefulness: u8) -> bool {
        let (cost, rows) = (spell.cost, &payment.rows);
        let wastes_pool =
            || rows.iter().any(|row| row.sink == Sink::Floating) && rows.iter().any(|row| row.copies > 0);
        let is_doubled = |index: u16| {
            let paid = rows
                .iter()
                .filter(|row| row.sink == Sink::Symbol && row.target == index)
                .map(|row| row.amount);
            cost.symbols()[usize::from(index)].kind() == SymbolKind::TwoHybrid && paid.sum::<u32>() > 1
        };
        match &self.board.others {
            // Another announcement might put floating mana to use.
            None => {
                self.pool.is_empty()
                    || !(cost.has(SymbolKind::TwoHybrid) || cost.has(SymbolKind::Phyrexian))
                    || !wastes_pool()
            }
            // So might a converter; and any other source might save life or mana, or be missed less.
            Some(others) => {
                let has_doubled =
                    cost.has(SymbolKind::TwoHybrid) && rows.iter().any(|row| is_doubled(row.target));
                usefulness <= others.least_useful && payment.life == 0 && !has_doubled && !wastes_pool()
            }
        }
    }
}
