//! Writes a pass that has paid as a [`Payment`].

use super::greedy::{Lots, Need};
use super::inventory::flip;
use super::offer::{Holder, Lot};
use super::pass::Pass;
use super::payment::{Payee, Row, Spent};
use super::singles::SINGLES;
use crate::Payment;
use crate::solver::life::LIFE_FOR_MANA;
use crate::solver::source::intern::COMMON_SINGLES;

impl Pass<'_, '_> {
    #[inline(always)]
    pub(super) fn write(&mut self, payment: &mut Payment) {
        self.lots
            .singles
            .write(self.greedy.paid.iter().filter(|need| usize::from(need.lot) < COMMON_SINGLES), payment);
        if self.greedy.used > SINGLES || self.lots.others.len() > self.own_lots {
            self.write_others(payment);
        }
    }

    #[inline(never)]
    fn write_others(&self, payment: &mut Payment) {
        let lots = &self.lots.others[..];
        let has_copies = |source: u8| self.lots.singles.entries[usize::from(source)].untapped > 1;
        let own = !(Lots::MAX >> self.own_lots);
        if self.greedy.used & own != 0 {
            for need in self.greedy.paid.iter().filter(|need| own >> need.lot & 1 != 0) {
                let lot = &lots[flip(need.lot.into())];
                payment.life += lot.price.life();
                let Holder::Entry(source) = lot.holder else {
                    payment.rows.push(Row {
                        amount: LIFE_FOR_MANA,
                        payee: need.payee,
                        ..Row::one(Spent::Life)
                    });
                    continue;
                };
                let row = Row { copies: 1, source: source.into(), ..row(lot, need) };
                if has_copies(source) { payment.add_copy(row) } else { payment.rows.push(row) }
            }
        }
        let paid_for = || lots.iter().enumerate().skip(self.own_lots).rev();
        for (index, &step) in (0..).zip(&self.plan.steps) {
            let (choice, mode) = self.step(step);
            let start = payment.rows.len();
            for (place, lot) in paid_for().filter(|(_, lot)| lot.holder == Holder::Output(index)) {
                self.write_lot(place, lot.amount.into(), choice.entry, payment);
            }
            payment.rows[start].copies = 1;
            payment.life += mode.price.life();
            if mode.fee.is_empty() && has_copies(choice.entry) {
                payment.merge_last_activation(start);
            }
        }
        let start = payment.rows.len();
        for (place, lot) in paid_for() {
            if let Holder::Pool(part) = lot.holder {
                let amount = self.payer.pool.parts[usize::from(part)].amounts[lot.ways[0].types.first()];
                self.write_lot(place, amount, part, payment);
            }
        }
        payment.rows[start..].iter_mut().for_each(|row| row.spent = Spent::Pool);
    }

    /// The rows of all that a lot pays, and then of what it leaves floating, out of `amount` in all.
    #[inline(always)]
    fn write_lot(&self, place: usize, amount: u32, source: u8, payment: &mut Payment) {
        let (lot, start) = (&self.lots.others[place], payment.rows.len());
        let mut floating = amount;
        for need in self.greedy.paid.iter().filter(|need| usize::from(need.lot) == flip(place)) {
            payment.spend(start, Row { source: source.into(), ..row(lot, need) });
            floating -= 1;
        }
        if floating > 0 {
            let (mana, ability) = (lot.ways[0].types.first(), lot.ways[0].ability);
            payment.rows.push(Row {
                amount: floating,
                source: source.into(),
                ability,
                mana,
                ..Row::one(Spent::Made)
            });
        }
    }
}

/// One mana of a lot, for one need.
#[inline(always)]
fn row(lot: &Lot, need: &Need) -> Row {
    let [first, second] = lot.ways;
    let first_pays = if matches!(need.payee, Payee::Fee(_)) { first.for_fees } else { first.for_spell };
    let way = if need.needs.intersects(first_pays) { first } else { second };
    let spent = if way.types.is_empty() { Spent::StandIn } else { Spent::Made };
    Row { ability: way.ability, mana: need.type_among(way.types), payee: need.payee, ..Row::one(spent) }
}
