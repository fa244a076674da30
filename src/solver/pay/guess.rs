//! The first try at a payment, which serves most real boards. Sources such as Sol Ring pay as much of the generic
//! mana as they can without waste, and the common singles pay the rest.
//!
//! That takes no life, no ranked source and no utility source, consumes nothing and wastes nothing, so no plan can beat it.

use super::bill::{Bill, Needs};
use super::greedy::Greedy;
use super::offer::{Lot, Way};
use super::others::Other;
use super::payment::{Payee, Row, Spent};
use super::price::{Price, Ranks};
use super::singles::{self, Singles};
use crate::Payment;
use crate::solver::board::Entry;
use arrayvec::ArrayVec;

/// The price of a source that makes one colorless mana. No common single is cheaper.
const COLORLESS: Price = Price::of_single(1);

/// The part that the sources other than the common singles have in a guess.
struct Rocks<'a> {
    /// Those that pay generic mana, each with all that it makes.
    used: ArrayVec<(u8, &'a [Lot]), 8>,
    mana: u32,
    /// The least price of one mana from the rest. No dearer single may be used in its place.
    cheapest: Price,
}

/// Says whether the guess pays a [usual](Bill::is_usual) bill. If not, it leaves the singles as they were.
#[inline(always)]
pub(super) fn pays(
    bill: &Bill<'_>,
    singles: &mut Singles<'_>,
    others: &[Other<'_>],
    ranks: Option<&Ranks<'_>>,
    payment: Option<&mut Payment>,
) -> bool {
    let mut rocks = Rocks { used: ArrayVec::new(), mana: 0, cheapest: Price::UNPAYABLE };
    if !others.is_empty() {
        let mut unranked =
            others.iter().filter(|other| ranks.is_none_or(|it| !it.is_counted(other.index.into())));
        if !unranked.all(|other| rocks.add(bill, other, singles.entries[usize::from(other.index)]))
            || ranks.is_some() && singles.mana() < (bill.mana - rocks.mana) as usize
        {
            return false;
        }
    }
    let mut greedy = Greedy::new();
    let pays =
        greedy.pay_usual(singles, bill, rocks.mana) && singles::price(greedy.dearest()) <= rocks.cheapest;
    if !pays {
        greedy.paid.iter().for_each(|need| singles.put_back(need.lot.into()));
    } else if let Some(payment) = payment {
        if greedy.paid.len() > payment.rows.inline_size() {
            payment.rows.reserve(greedy.paid.len());
        }
        singles.write(greedy.paid.iter(), payment);
        rocks.write(payment);
    }
    pays
}

impl<'a> Rocks<'a> {
    /// Uses a source if it suits the generic mana, and says whether the guess can go on.
    #[inline(always)]
    fn add(&mut self, bill: &Bill<'_>, &Other { profile, index, .. }: &Other<'a>, entry: Entry) -> bool {
        let Some(offer) = profile.offers.as_ref().and_then(|offers| offers.free(bill.spell)) else {
            return false;
        };
        let generic = bill.mana - bill.colored - self.mana;
        let (mana, output) = match (offer.free_mode(), &offer.single) {
            (Some(mode), _) if mode.net as u32 <= generic => (mode.net as u32, &mode.output[..]),
            (_, Some(lot)) if lot.price == COLORLESS && !entry.is_snow() && pays_generic_alone(lot, bill) => {
                if generic == 0 {
                    return true;
                }
                (1, core::slice::from_ref(lot))
            }
            (_, single) => {
                self.cheapest = single.map_or(self.cheapest, |lot| self.cheapest.min(lot.price));
                return self.cheapest > COLORLESS;
            }
        };
        self.mana += mana;
        self.mana <= bill.own - bill.colored
            && entry.untapped == 1
            && self.used.try_push((index, output)).is_ok()
    }

    #[inline(always)]
    fn write(&self, payment: &mut Payment) {
        for &(source, output) in &self.used {
            for (place, &Lot { ways: [Way { types, ability, .. }, _], amount, .. }) in
                output.iter().enumerate()
            {
                payment.rows.push(Row {
                    amount: amount.into(),
                    copies: (place == 0).into(),
                    source: source.into(),
                    ability,
                    spent: Spent::Made,
                    mana: types.first(),
                    payee: Payee::Symbol { spell: 0, index: 0 },
                });
            }
        }
    }
}

/// Whether a lot is mana that pays the bill's generic part, and none of its other symbols.
#[inline]
fn pays_generic_alone(&Lot { ways: [first, second], .. }: &Lot, bill: &Bill<'_>) -> bool {
    let typed = Needs::typed(bill.symbols.iter().map(|symbol| symbol.types()).collect());
    let is_generic_mana = first.for_spell.contains(Needs::GENERIC) && !first.types.is_empty();
    is_generic_mana && !typed.intersects(first.for_spell | second.for_spell)
}
