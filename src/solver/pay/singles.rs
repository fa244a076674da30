//! A board's common singles, by what they make. A set of them is a word, and the least useful of a set is its
//! lowest bit.

use super::bill::Needs;
use super::greedy::{Lots, Need, Stocked};
use super::payment::{Row, Spent};
use super::price::Price;
use crate::Payment;
use crate::solver::board::Entry;
use crate::solver::source::intern::{COMMON_SINGLES, SINGLE_TYPES};
use crate::solver::source::profile::usefulness;
use core::hint::select_unpredictable;

/// Each common single is a lot, and its bit is its id.
pub(super) const SINGLES: Lots = (1 << COMMON_SINGLES) - 1;

/// The list for all other sources, and the one for tapped sources.
const OTHERS: usize = COMMON_SINGLES;
const TAPPED: usize = COMMON_SINGLES + 1;

/// What is known of the common singles in advance.
struct Known {
    /// By needs, those that pay any of them.
    paying: [u32; 256],
    prices: [Price; COMMON_SINGLES],
    /// Those that are as useful as the next.
    tied: Lots,
}

static KNOWN: Known = {
    let mut known = Known { paying: [0; 256], prices: [Price::ZERO; COMMON_SINGLES], tied: 0 };
    let mut cell = 0;
    while cell < 256 * COMMON_SINGLES {
        let (needs, id) = (cell / COMMON_SINGLES, cell % COMMON_SINGLES);
        let pays = Needs::typed(SINGLE_TYPES[id]).union(Needs::GENERIC);
        known.paying[needs] |= (pays.intersects(Needs::from_bits_retain(needs as u8)) as u32) << id;
        known.prices[id] = Price::of_single(usefulness(SINGLE_TYPES[id]));
        known.tied |= ((usefulness(SINGLE_TYPES[id]) == usefulness(SINGLE_TYPES[id + 1])) as Lots) << id;
        cell += 1;
    }
    known
};

#[inline(always)]
pub(super) fn price(id: usize) -> Price {
    KNOWN.prices[id % COMMON_SINGLES]
}

/// The entries of a board in linked lists, of which each common single has its own.
pub(super) struct Singles<'a> {
    pub(super) entries: &'a [Entry],
    /// By list, its first entry. By entry, the next of its list, or 0 for the last.
    first: [u8; TAPPED + 1],
    next: &'a mut [u8],
    /// By list, the copies that are left.
    amounts: [u16; TAPPED + 1],
    /// The lists that have a copy left, and those that have two or more.
    stocked: Lots,
    twins: Lots,
}

impl<'a> Singles<'a> {
    /// Nothing is listed yet. `next` has room for each entry.
    #[inline(always)]
    pub(super) fn new(entries: &'a [Entry], next: &'a mut [u8]) -> Self {
        Self { entries, first: [0; TAPPED + 1], next, amounts: [0; TAPPED + 1], stocked: 0, twins: 0 }
    }

    /// Lists the entries. A ranked one counts as an other, whatever it makes.
    #[inline(always)]
    pub(super) fn fill(&mut self, is_ranked: impl Fn(usize) -> bool) {
        let (mut stocked, mut twins) = (0, 0);
        let next = &mut self.next[..self.entries.len()];
        for (index, entry) in self.entries.iter().enumerate().rev() {
            let list = select_unpredictable(is_ranked(index), OTHERS, usize::from(entry.kind()).min(OTHERS));
            let list = select_unpredictable(entry.untapped == 0, TAPPED, list);
            next[index] = core::mem::replace(&mut self.first[list], index as u8);
            self.amounts[list] += u16::from(entry.untapped);
            twins = select_unpredictable(self.amounts[list] > 1, twins | 1 << list, twins);
            stocked |= 1 << list;
        }
        self.stocked = stocked;
        self.twins = twins;
    }

    #[inline(always)]
    fn has_others(&self) -> bool {
        self.stocked >> OTHERS & 1 != 0
    }

    /// The indices of the untapped sources that are not common singles, in the order of the board.
    #[inline]
    pub(super) fn others(&self) -> impl Iterator<Item = u8> {
        let first = self.has_others().then_some(self.first[OTHERS]);
        core::iter::successors(first, |&index| Some(self.next[usize::from(index)]).filter(|&next| next > 0))
    }

    /// The mana that is left.
    #[inline]
    pub(super) fn mana(&self) -> usize {
        self.amounts[..COMMON_SINGLES].iter().sum::<u16>().into()
    }

    /// The least useful of these singles. Of equals, one of which a twin stays behind keeps the most colors open.
    #[inline(always)]
    pub(super) fn cheapest(&self, singles: Lots) -> usize {
        // Adding the lowest bit carries through all those that are tied with it.
        let ties = (KNOWN.tied + (singles & singles.wrapping_neg())) ^ KNOWN.tied;
        let twins = singles & self.twins & ties;
        select_unpredictable(twins != 0, twins, singles).trailing_zeros() as usize % COMMON_SINGLES
    }

    #[inline(always)]
    pub(super) fn take(&mut self, id: usize) {
        self.amounts[id] -= 1;
        self.stocked ^= Lots::from(self.amounts[id] == 0) << id;
        self.twins ^= Lots::from(self.amounts[id] == 1) << id;
    }

    #[inline]
    pub(super) fn put_back(&mut self, id: usize) {
        self.amounts[id] += 1;
        self.stocked |= 1 << id;
        self.twins |= Lots::from(self.amounts[id] > 1) << id;
    }

    /// Writes the activations for needs that singles have paid. The earliest sources of each list are used.
    #[inline(always)]
    pub(super) fn write<'b>(&mut self, paid: impl Iterator<Item = &'b Need>, payment: &mut Payment) {
        // For each single, how many copies of the first entry in its list have been used.
        let mut used = [0u8; COMMON_SINGLES];
        for need in paid {
            let id = usize::from(need.lot) % COMMON_SINGLES;
            let source = usize::from(self.first[id]);
            let mana = need.type_among(SINGLE_TYPES[id]);
            let row =
                Row { copies: 1, source: source as u16, mana, payee: need.payee, ..Row::one(Spent::Made) };
            let untapped = self.entries[source].untapped;
            if untapped == 1 {
                payment.rows.push(row);
            } else {
                payment.add_copy(row);
                used[id] = if used[id] + 1 < untapped { used[id] + 1 } else { 0 };
                if used[id] > 0 {
                    continue;
                }
            }
            self.first[id] = self.next[source];
        }
    }
}

impl Stocked for Singles<'_> {
    #[inline(always)]
    fn stocked(&self) -> Lots {
        self.stocked & SINGLES
    }

    #[inline(always)]
    fn paying_spell(&self, needs: Needs) -> Lots {
        KNOWN.paying[usize::from(needs.bits())].into()
    }

    #[inline(always)]
    fn take_cheapest(&mut self, singles: Lots) -> usize {
        let id = self.cheapest(singles);
        self.take(id);
        id
    }
}
