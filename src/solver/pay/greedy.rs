//! The greedy pass: each mana that is needed takes the cheapest lot that pays it.
//!
//! Where a need finds no lot, or only a dearer one than is left, earlier needs may hand their mana on and take
//! other lots. That makes the pass exact: no other choice of lots has a lower price.

use super::bill::{MOST_MANA, Needs};
use super::payment::Payee;
use super::price::Price;
use super::stock::{Lot, MOST_LOTS, Stock};
use crate::solver::source::intern::{COMMON_SINGLES, SINGLE_TYPES};
use crate::solver::source::profile::usefulness;
use arrayvec::ArrayVec;
use core::hint::select_unpredictable;

/// A set of lots. The low half has a bit for each common single, by its id, and the high half for each other lot.
/// In either half, a lower bit is cheaper.
pub(super) type Lots = u64;

pub(super) const SINGLES: Lots = (1 << COMMON_SINGLES) - 1;

/// What is known of the common singles in advance.
struct Singles {
    /// By kind of need, those that pay it.
    paying: [Lots; 8],
    /// By usefulness, those that are no more useful.
    up_to: [Lots; 16],
    /// By id: its usefulness, and those that are no more useful.
    usefulness: [u8; COMMON_SINGLES],
    peers: [Lots; COMMON_SINGLES],
}

static KNOWN: Singles = {
    let mut all = Singles { paying: [0; 8], up_to: [0; 16], usefulness: [0; COMMON_SINGLES], peers: [0; COMMON_SINGLES] };
    let mut cell = 0;
    while cell < COMMON_SINGLES * COMMON_SINGLES {
        let (id, row) = (cell / COMMON_SINGLES, cell % COMMON_SINGLES);
        let own = usefulness(SINGLE_TYPES[id]);
        let pays = Needs::typed(SINGLE_TYPES[id]).union(Needs::GENERIC).bits();
        all.paying[row % 8] |= ((pays >> (row % 8) & 1) as Lots) << id;
        all.up_to[row % 16] |= ((own as usize <= row % 16) as Lots) << id;
        all.peers[row] |= ((own <= usefulness(SINGLE_TYPES[row])) as Lots) << id;
        all.usefulness[id] = own;
        cell += 1;
    }
    all
};

/// One mana that is needed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Need {
    accepts: Lots,
    pub(super) payee: Payee,
    pub(super) needs: Needs,
    /// The bit of the lot that pays it.
    pub(super) lot: u8,
}

pub(super) struct Greedy {
    pub(super) paid: ArrayVec<Need, MOST_MANA>,
    /// By lot, the unspent mana.
    left: [u8; 64],
    /// The lots that have any, and those that have two or more.
    pub(super) stocked: Lots,
    twins: Lots,
    /// The lots that the needs so far have taken from, and those that any of them accepts.
    pub(super) used: Lots,
    accepted: Lots,
    /// By kind of need, the lots that pay it for the spell.
    paying: [Lots; 8],
    /// For each lot of the high half, and last for none: the singles that are taken before it.
    cheaper_singles: [u32; MOST_LOTS + 1],
}

/// The bit for the lot at this place in the stock's list, and the other way around.
#[inline]
pub(super) fn flip(place: usize) -> usize {
    63 - place
}

impl Greedy {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            paid: ArrayVec::new(),
            left: [0; 64],
            stocked: 0,
            twins: 0,
            used: 0,
            accepted: 0,
            paying: [0; 8],
            cheaper_singles: [u32::MAX; MOST_LOTS + 1],
        }
    }

    #[inline(always)]
    pub(super) fn start(&mut self, stock: &Stock<'_>) {
        self.paid.clear();
        self.left = stock.singles.amounts;
        self.stocked = stock.singles.stocked & SINGLES;
        self.twins = stock.singles.twins;
        self.used = 0;
        self.accepted = 0;
        self.paying = KNOWN.paying;
        for (place, &Lot { price, ways: [first, second], amount, .. }) in stock.lots.iter().enumerate() {
            let lot = flip(place % MOST_LOTS);
            self.left[lot] = amount;
            self.stocked |= 1 << lot;
            self.cheaper_singles[lot - COMMON_SINGLES] = KNOWN.up_to[usize::from(price.usefulness()) % 16] as u32;
            let pays = (first.for_spell | second.for_spell).bits();
            for (kind, lots) in self.paying.iter_mut().enumerate() {
                *lots |= Lots::from(pays >> kind & 1) << lot;
            }
        }
    }

    /// The lots that pay such a need of the spell.
    #[inline(always)]
    pub(super) fn paying_spell(&self, needs: Needs) -> Lots {
        of_either(&self.paying, needs)
    }

    /// The cheapest of these lots, which are not none.
    #[inline(always)]
    fn cheapest(&self, lots: Lots) -> usize {
        let other = ((lots >> COMMON_SINGLES) as u32).trailing_zeros() as usize;
        let singles = lots & Lots::from(self.cheaper_singles[other]);
        // Of equally useful sources, one of which a twin stays behind keeps the most colors open.
        let twins = singles & self.twins & KNOWN.peers[singles.trailing_zeros() as usize % COMMON_SINGLES];
        let single = select_unpredictable(twins != 0, twins, singles).trailing_zeros() as usize;
        select_unpredictable(singles != 0, single, COMMON_SINGLES + other) % 64
    }

    /// Takes one mana from a lot that has some.
    #[inline(always)]
    pub(super) fn take(&mut self, lot: usize) {
        self.left[lot] -= 1;
        self.stocked ^= Lots::from(self.left[lot] == 0) << lot;
        self.twins &= !(Lots::from(self.left[lot] < 2) << lot);
    }

    /// Takes one mana from the cheapest lot that has any, and returns that lot.
    #[inline]
    pub(super) fn take_cheapest(&mut self) -> Option<usize> {
        (self.stocked != 0).then(|| self.cheapest(self.stocked)).inspect(|&lot| self.take(lot))
    }

    /// Pays one more need, and says whether that was possible. No more than [`MOST_MANA`] may be paid.
    #[inline(always)]
    pub(super) fn pay(&mut self, accepts: Lots, needs: Needs, payee: Payee) -> bool {
        let direct = self.stocked & accepts;
        // A single that is no cheaper than one of those cannot do better. Any other lot might.
        let promising = direct.wrapping_sub(1) & !direct | !SINGLES;
        let is_worth_a_look = self.stocked & self.accepted & !accepts & promising != 0;
        let lot = if is_worth_a_look & (self.used & accepts != 0) {
            let Some(lot) = self.reassign(accepts) else { return false };
            lot
        } else if direct != 0 {
            let lot = self.cheapest(direct);
            self.take(lot);
            lot as u8
        } else {
            return false;
        };
        self.used |= 1 << lot;
        self.accepted |= accepts;
        self.paid.push(Need { accepts, needs, payee, lot });
        true
    }

    /// Takes from the cheapest lot that a chain of earlier needs can reach, and returns the lot whose mana that
    /// frees for the new need.
    #[inline(never)]
    fn reassign(&mut self, accepts: Lots) -> Option<u8> {
        // Each need that would move, with the lots that no need before it in this list reaches.
        let mut movers = ArrayVec::<(usize, Lots), 64>::new();
        let mut reached = accepts;
        let mut before = 0;
        while reached != before {
            before = reached;
            for (index, need) in self.paid.iter().enumerate() {
                if (reached >> need.lot & 1 != 0) & (need.accepts & !reached != 0) {
                    movers.push((index, need.accepts & !reached));
                    reached |= need.accepts;
                }
            }
        }
        let mut lot = (self.stocked & reached != 0).then(|| self.cheapest(self.stocked & reached))?;
        self.take(lot);
        self.used |= 1 << lot;
        for &(mover, lots) in movers.iter().rev() {
            if lots >> lot & 1 != 0 {
                lot = core::mem::replace(&mut self.paid[mover].lot, lot as u8).into();
            }
        }
        Some(lot as u8)
    }
}

/// The lots for a need, which is of one kind or, for a hybrid, of two.
#[inline(always)]
fn of_either(by_kind: &[Lots; 8], needs: Needs) -> Lots {
    let bits = needs.bits();
    let second = select_unpredictable(bits & (bits - 1) != 0, bits & (bits - 1), bits);
    debug_assert!(second.count_ones() == 1, "no symbol has three types");
    by_kind[bits.trailing_zeros() as usize % 8] | by_kind[second.trailing_zeros() as usize % 8]
}

impl Stock<'_> {
    /// The lots of the high half that are such.
    #[inline]
    pub(super) fn lots_where(&self, is_such: impl Fn(&Lot) -> bool) -> Lots {
        (0..).zip(&self.lots).fold(0, |lots, (place, lot)| lots | Lots::from(is_such(lot)) << flip(place))
    }

    /// The lots that pay such a need of an ability.
    pub(super) fn paying_fee(&self, needs: Needs) -> Lots {
        let others = self.lots_where(|lot| needs.intersects(lot.ways[0].for_fees | lot.ways[1].for_fees));
        of_either(&KNOWN.paying, needs) | others
    }

    /// The price of one mana of a lot.
    #[inline]
    pub(super) fn price(&self, lot: usize) -> Price {
        match KNOWN.usefulness.get(lot) {
            Some(&usefulness) => Price::MANA + Price::of_usefulness(usefulness),
            None => self.lots[flip(lot)].price,
        }
    }
}

/// The numbers of the bits that are set, from the lowest.
#[inline]
pub(super) fn each(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
