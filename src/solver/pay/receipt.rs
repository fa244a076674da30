//! Writes a pass that has paid as a [`Payment`].

use super::greedy::{Need, SINGLES, flip};
use super::pass::Pass;
use super::payment::{Payee, Row, Spent};
use super::stock::{Holder, Lot};
use crate::solver::source::intern::{COMMON_SINGLES, SINGLE_TYPES};
use crate::solver::spell::PHYREXIAN_LIFE;
use crate::{ManaType, ManaTypes, Payment};

/// The type that a mana of any of these types takes for a need.
#[inline(always)]
fn type_for(need: &Need, types: ManaTypes) -> ManaType {
    let asked = types & need.needs.types();
    if asked.is_empty() { types } else { asked }.first()
}

impl Pass<'_> {
    #[inline(always)]
    pub(super) fn write(&mut self, payment: &mut Payment) {
        let entries = &self.stock.payer.board.entries[..];
        let shelves = &mut self.stock.singles;
        // For each single, how many copies of the first entry in its list have been used.
        let mut used = [0; COMMON_SINGLES];
        for need in self.greedy.paid.iter().filter(|need| usize::from(need.lot) < COMMON_SINGLES) {
            let id = usize::from(need.lot);
            let source = shelves.first[id];
            let mana = type_for(need, SINGLE_TYPES[id]);
            payment.rows.push(Row { copies: 1, source: source.into(), mana, payee: need.payee, ..Row::one(Spent::Made) });
            let untapped = entries[usize::from(source)].untapped;
            if untapped > 1 {
                payment.merge_last_activation(payment.rows.len() - 1);
                used[id] = (used[id] + 1) % untapped;
                if used[id] > 0 {
                    continue;
                }
            }
            shelves.first[id] = shelves.next[usize::from(source)];
        }
        if self.greedy.used & !SINGLES != 0 || !self.stock.payer.pool.is_empty() {
            self.write_others(payment);
        }
    }

    #[inline(never)]
    fn write_others(&self, payment: &mut Payment) {
        let board = self.stock.payer.board;
        for need in self.greedy.paid.iter().filter(|need| usize::from(need.lot) >= COMMON_SINGLES) {
            let lot = &self.stock.lots[flip(need.lot.into())];
            match lot.holder {
                Holder::Entry(source) => {
                    payment.rows.push(Row { copies: 1, source: source.into(), ..row(lot, need) });
                    if board.entries[usize::from(source)].untapped > 1 {
                        payment.merge_last_activation(payment.rows.len() - 1);
                    }
                }
                Holder::Life => payment.rows.push(Row { amount: PHYREXIAN_LIFE, payee: need.payee, ..Row::one(Spent::Life) }),
                _ => {}
            }
            payment.life += lot.price.life();
        }
        for has_fee in [false, true] {
            for (index, &step) in (0..).zip(&self.plan.steps) {
                let (choice, mode) = self.step(step);
                if (mode.fee > 0) != has_fee {
                    continue;
                }
                let start = payment.rows.len();
                for (place, lot) in self.stock.lots.iter().enumerate().filter(|(_, lot)| lot.holder == Holder::Output(index)) {
                    self.write_lot(place, lot.amount.into(), choice.entry, payment);
                }
                // The best plan has no mode that adds nothing, so there is a row.
                payment.rows[start].copies = 1;
                payment.life += mode.price.life();
                if !has_fee && board.entries[usize::from(choice.entry)].untapped > 1 {
                    payment.merge_last_activation(start);
                }
            }
        }
        for (place, lot) in self.stock.lots.iter().enumerate().rev() {
            if let Holder::Pool(part) = lot.holder {
                let start = payment.rows.len();
                self.write_lot(place, self.stock.payer.pool.parts[usize::from(part)].amount, part, payment);
                payment.rows[start..].iter_mut().for_each(|row| row.spent = Spent::Pool);
            }
        }
    }

    /// The rows of all that a lot pays, and then of what it leaves floating, out of `amount` in all.
    #[inline(always)]
    fn write_lot(&self, place: usize, amount: u32, source: u8, payment: &mut Payment) {
        let (lot, start) = (&self.stock.lots[place], payment.rows.len());
        let mut floating = amount;
        for need in self.greedy.paid.iter().filter(|need| usize::from(need.lot) == flip(place)) {
            payment.spend(start, Row { source: source.into(), ..row(lot, need) });
            floating -= 1;
        }
        if floating > 0 {
            let (mana, ability) = (lot.ways[0].types.first(), lot.ways[0].ability);
            payment.rows.push(Row { amount: floating, source: source.into(), ability, mana, ..Row::one(Spent::Made) });
        }
    }
}

/// One mana of a lot, for one need.
#[inline(always)]
fn row(lot: &Lot, need: &Need) -> Row {
    let [first, second] = lot.ways;
    let first_pays = if matches!(need.payee, Payee::Fee { .. }) { first.for_fees } else { first.for_spell };
    let way = if need.needs.intersects(first_pays) { first } else { second };
    let spent = if way.types.is_empty() { Spent::StandIn } else { Spent::Made };
    Row { ability: way.ability, mana: type_for(need, way.types), payee: need.payee, ..Row::one(spent) }
}
