//! What a player can pay with, and the solver's answers about it.

use super::memo::{Key, Memo};
use super::prices::LAST_CLASS;
use super::{Change, Listing, Prices, bits, with_board};
use crate::framework::{Player, Slot, Slots};
use crate::rules::Scene;
use crate::rules::code::Role;
use crate::{ManaType, Payer, Source};
use arrayvec::ArrayVec;

thread_local! {
    /// Which prices have been asked about, and which of those can be paid.
    static CASTABLE: Memo<2048> = const { Memo::new() };
    /// The [signature](Purse::signature) of the sources to tap, then the pool and the life.
    static BILLS: Memo<8192> = const { Memo::new() };
}

const UNPAYABLE: u64 = u64::MAX;
/// Past this much floating mana of one type, it goes to the solver as one source with a count.
const LISTED: u8 = 8;
const ENTRIES: usize = Slot::MOST + 6 * LISTED as usize;

/// A payment, as what it does to the state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::rules) struct Bill {
    pub(in crate::rules) tapped: Slots,
    pub(in crate::rules) consumed: Slots,
    pub(in crate::rules) life: i16,
    /// The pool afterward.
    pub(in crate::rules) pool: [u8; 6],
}

pub(in crate::rules) struct Purse<'a> {
    pub(in crate::rules) scene: &'a Scene<'a>,
    sources: Slots,
    pool: [u8; 6],
    life: i16,
    signature: Option<u64>,
}

impl<'a> Purse<'a> {
    /// The `busy` sources are left out.
    #[inline(always)]
    pub(in crate::rules) fn new(scene: &'a Scene<'a>, player: Player, busy: Slots) -> Self {
        let life_cap = scene.rules.prices.life_cap;
        let sources = (scene.live.with(Role::MakesMana) & scene.owned(player)) - scene.live.tapped - busy;
        let life_card = if life_cap > 0 { scene.life_card(player) } else { None };
        let life = life_card.map_or(0, |slot| scene.health_left(slot).max(0).min(life_cap));
        let mut purse = Self { scene, sources, pool: scene.live.pool, life, signature: None };
        purse.signature = purse.signature(sources);
        purse
    }

    #[inline(always)]
    fn prices(&self) -> &'a Prices {
        &self.scene.rules.prices
    }

    #[inline(always)]
    fn listing(&self, slot: Slot) -> &'a Listing {
        &self.scene.rules.entry(self.scene.table.slot(slot)).listing
    }

    /// How many of these sources are of each class, unless there are too many sources or classes.
    #[inline(always)]
    fn signature(&self, sources: Slots) -> Option<u64> {
        let add = |(sum, count): (u64, u32), slot| (sum.wrapping_add(self.listing(slot).weight), count + 1);
        let (signature, count) = sources.fold((0, 0), add);
        (count < 16 && signature >> (4 * LAST_CLASS) == 0).then_some(signature)
    }

    /// The lowest slots that make up a signature.
    #[inline(always)]
    fn sources_for(&self, mut signature: u64) -> Slots {
        self.sources.such_that(|slot| {
            let weight = self.listing(slot).weight;
            let is_wanted = signature & (weight * 15) != 0;
            signature -= std::hint::select_unpredictable(is_wanted, weight, 0);
            is_wanted
        })
    }

    #[inline(always)]
    fn key(&self, question: u64) -> Option<Key> {
        self.signature.map(|signature| [self.prices().id, signature, packed(self.pool, self.life), question])
    }

    /// A bit for each price below 64 that is known, and for each of those that can be paid with X as 0.
    #[inline(always)]
    pub(in crate::rules) fn known(&self) -> [u64; 2] {
        self.key(0).and_then(|key| CASTABLE.with(|memo| memo.get(key))).unwrap_or([1, 1])
    }

    /// Asks the solver about those of these prices that are not known yet.
    #[inline(never)]
    pub(in crate::rules) fn learn(&self, wanted: u64, [known, mut payable]: [u64; 2]) -> [u64; 2] {
        let prices = bits(wanted & !known);
        self.ask(self.sources, |payer, _| {
            let answers = payer.castable(prices.clone().map(|price| self.prices().spell(price as u16)));
            prices.zip(answers).for_each(|(price, answer)| payable |= u64::from(answer == Ok(true)) << price);
            Some(())
        });
        if let Some(key) = self.key(0) {
            CASTABLE.with(|memo| memo.set(key, [known | wanted, payable]));
        }
        [known | wanted, payable]
    }

    /// The solver's payment, if there is one.
    #[inline(always)]
    pub(in crate::rules) fn bill(&self, price: u16, x: u8, change: &Change) -> Option<Bill> {
        let key = change.generic().and_then(|[more, less]| {
            self.key(u64::from(price) | u64::from(x) << 16 | u64::from(more) << 24 | u64::from(less) << 40)
        });
        let Some([signature, rest]) = key.and_then(|key| BILLS.with(|memo| memo.get(key))) else {
            return self.solve_and_keep(price, x, change, key);
        };
        let [pool @ .., low, high] = rest.to_le_bytes();
        let life = i16::from_le_bytes([low, high]);
        (signature != UNPAYABLE).then(|| Bill {
            tapped: self.sources_for(signature),
            consumed: Slots::NONE,
            life,
            pool,
        })
    }

    #[inline(never)]
    fn solve_and_keep(&self, price: u16, x: u8, change: &Change, key: Option<Key>) -> Option<Bill> {
        let bill = self.solve(price, x, change, None);
        let Some(key) = key.filter(|_| bill.is_none_or(|bill| bill.consumed.is_empty())) else { return bill };
        let signature = bill.and_then(|bill| self.signature(bill.tapped));
        let rest = bill.map_or(0, |bill| packed(bill.pool, bill.life));
        BILLS.with(|memo| memo.set(key, [signature.unwrap_or(UNPAYABLE), rest]));
        // The very slots that the memo would give.
        bill.zip(signature).map(|(bill, signature)| Bill { tapped: self.sources_for(signature), ..bill })
    }

    /// With `own` sources, the payment uses exactly those.
    #[inline(never)]
    pub(in crate::rules) fn solve(
        &self,
        price: u16,
        x: u8,
        change: &Change,
        own: Option<Slots>,
    ) -> Option<Bill> {
        let (sources, mut bill) = (own.unwrap_or(self.sources), Bill { pool: self.pool, ..Bill::default() });
        if price == 0 || !(sources - self.sources).is_empty() {
            return own.is_none_or(|own| own.is_empty()).then_some(bill);
        }
        let (prices, modifiers) =
            (self.prices(), if change.is_none() { None } else { Some(change.modifiers()?) });
        let spell = prices.spell(price).x(x.into());
        self.ask(sources, |payer, origins| {
            let query = payer.query(modifiers.as_ref().map_or(spell, |modifiers| spell.modifiers(modifiers)));
            let mut payment = match own {
                Some(_) => {
                    let required = (0..origins.len()).filter(|&index| origins[index].is_ok());
                    query.require(&required.collect::<ArrayVec<_, { Slot::MOST }>>()).pay()
                }
                None => query.pay(),
            };
            let is_spared = |source: usize| {
                origins[source].is_ok_and(|slot| self.listing(slot).class >= prices.first_spared)
            };
            // Ranks take the search, so they are given only where they may change something.
            if own.is_none() && payment.as_ref().ok()?.uses().any(|(source, ..)| is_spared(source)) {
                let ranks: ArrayVec<_, ENTRIES> =
                    (0..origins.len()).map(|source| is_spared(source).into()).collect();
                payment = query.rank(&ranks).pay();
            }
            let payment = payment.as_ref().ok()?;
            for (source, ability, count) in payment.uses() {
                match origins[source] {
                    Ok(slot) => {
                        let is_consumed =
                            prices.classes[usize::from(self.listing(slot).class)].consumes(ability);
                        (bill.tapped, bill.consumed) =
                            (bill.tapped | slot, bill.consumed | is_consumed.then_some(slot));
                    }
                    Err(mana) => bill.pool[mana as usize] -= count as u8,
                }
            }
            let floating = if prices.is_restricted {
                payer.pool_after(payment).ok()?.unrestricted()
            } else {
                payment.floating()
            };
            for (mana, amount) in floating.iter() {
                bill.pool[mana as usize] =
                    (u32::from(bill.pool[mana as usize]) + amount).try_into().unwrap_or(u8::MAX);
            }
            Some(Bill { life: payment.life() as i16, ..bill })
        })
    }

    /// Sets the solver up, and gives for each source of its board the slot, or the type of floating mana.
    ///
    /// Floating mana lasts as long as an untapped source does, so it is one. The slots go by class, so that the
    /// answer depends on the signature alone.
    #[inline(always)]
    fn ask<T>(
        &self,
        slots: Slots,
        question: impl FnOnce(Payer<'_>, &[Result<Slot, ManaType>]) -> Option<T>,
    ) -> Option<T> {
        let (mut sources, mut origins) = (ArrayVec::<Source, ENTRIES>::new(), ArrayVec::<_, ENTRIES>::new());
        for (mana, amount) in ManaType::ALL.into_iter().zip(self.pool) {
            let (entries, count) = if amount > LISTED { (1, amount) } else { (amount, 1) };
            for _ in 0..entries {
                sources.push(Source::from(mana).times(count.into()));
                origins.push(Err(mana));
            }
        }
        let mut order = ArrayVec::<_, { Slot::MOST }>::new();
        slots.for_each(|slot| {
            order.push(u32::from(self.listing(slot).class) * Slot::MOST as u32 + slot.index() as u32)
        });
        order.sort_unstable();
        for &place in &order {
            sources.push(self.prices().classes[place as usize / Slot::MOST].clone());
            origins.push(Ok(Slot::wrapping(place as usize)));
        }
        with_board(&sources, |board| question(board.payer().life(self.life as u32), &origins)).ok()?
    }
}

#[inline(always)]
fn packed([w, u, b, r, g, c]: [u8; 6], life: i16) -> u64 {
    let [low, high] = life.to_le_bytes();
    u64::from_le_bytes([w, u, b, r, g, c, low, high])
}
