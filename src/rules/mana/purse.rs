//! What a player can pay with, and the solver's answers about it.

use super::memo::{Key, Memo};
use super::payment::{ManaCounts, Payment, Use};
use super::prices::LAST_CLASS;
use super::{Change, Listing, Prices, bits};
use crate::framework::{Player, Slot, Slots};
use crate::rules::Scene;
use crate::rules::code::Role;
use crate::{Ability, Amounts, Board, ManaType, Origin, Payer, Source, Target};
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

/// A [`Payment`], as what it does to the state. That is all that a playout needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::rules) struct Bill {
    pub(in crate::rules) tapped: Slots,
    pub(in crate::rules) consumed: Slots,
    pub(in crate::rules) life: i16,
    /// The pool afterward.
    pub(in crate::rules) pool: [u8; 6],
}

/// A source of the solver's board.
#[derive(Clone, Copy)]
enum Entry {
    Floating(ManaType),
    Card(Slot),
}

pub(in crate::rules) struct Purse<'a> {
    pub(in crate::rules) scene: &'a Scene<'a>,
    pub(super) sources: Slots,
    pub(super) pool: ManaCounts,
    pub(super) life: i16,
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
        let mut purse = Self { scene, sources, pool: ManaCounts(scene.live.pool), life, signature: None };
        purse.signature = purse.signature(sources);
        purse
    }

    #[inline(always)]
    pub(super) fn prices(&self) -> &'a Prices {
        &self.scene.rules.prices
    }

    #[inline(always)]
    fn listing(&self, slot: Slot) -> &'a Listing {
        &self.scene.rules.entry(self.scene.table.slot(slot)).listing
    }

    pub(super) fn source(&self, slot: Slot) -> &'a Source {
        &self.prices().classes[usize::from(self.listing(slot).class)]
    }

    pub(super) fn abilities(&self, slot: Slot) -> &'a [Ability] {
        self.source(slot).abilities()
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
        self.signature
            .map(|signature| [self.prices().id, signature, packed(self.pool.0, self.life), question])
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
        bill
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
        self.with_payment(price, x, change, own, |payment| self.bill_of(payment))
    }

    /// The same, as whatever `read` makes of the payment in full. That is too large to be returned quickly.
    #[inline]
    pub(in crate::rules) fn with_payment<T>(
        &self,
        price: u16,
        x: u8,
        change: &Change,
        own: Option<Slots>,
        read: impl FnOnce(&Payment) -> T,
    ) -> Option<T> {
        let sources = own.unwrap_or(self.sources);
        if !(sources - self.sources).is_empty() {
            return None;
        }
        let modifiers = if change.is_none() { None } else { Some(change.modifiers().ok()?) };
        let spell = self.prices().spell(price).x(x.into());
        let spell = modifiers.as_ref().map_or(spell, |modifiers| spell.modifiers(modifiers));
        self.ask(sources, |payer, entries| {
            let query = payer.query(spell);
            let solved = if own.is_some() {
                let cards = (0..entries.len()).filter(|&index| matches!(entries[index], Entry::Card(_)));
                query.require(&cards.collect::<ArrayVec<_, ENTRIES>>()).pay()
            } else if entries.last().is_some_and(|&entry| self.is_spared(entry)) {
                let ranks = entries.iter().map(|&entry| self.is_spared(entry).into());
                query.rank(&ranks.collect::<ArrayVec<_, ENTRIES>>()).pay()
            } else {
                query.pay()
            };
            let mut payment = Payment::default();
            self.restate(solved.as_ref().ok()?, entries, sources, &mut payment)?;
            Some(read(&payment))
        })
    }

    /// The entries for which this holds are the last on a board.
    fn is_spared(&self, entry: Entry) -> bool {
        matches!(entry, Entry::Card(slot) if self.listing(slot).class >= self.prices().first_spared)
    }

    /// Fills in a payment with the solver's, in the engine's terms.
    fn restate(
        &self,
        solved: &crate::Payment,
        entries: &[Entry],
        mut untapped: Slots,
        payment: &mut Payment,
    ) -> Option<()> {
        let has_surplus = solved.floating().total() > 0;
        payment.life = solved.life();
        for activation in solved.activations() {
            let unspent =
                if has_surplus { unspent(solved, activation.source) } else { ManaCounts::default() };
            match entries[activation.source] {
                Entry::Floating(mana) => {
                    let spent = ManaCounts::of(mana, activation.count).minus(unspent);
                    payment.from_pool = payment.from_pool.plus(spent);
                }
                Entry::Card(chosen) => {
                    // Of equal cards the lowest are tapped, as they are when the memo answers.
                    let class = self.listing(chosen).class;
                    let slot = { untapped }.find(|&slot| self.listing(slot).class == class)?;
                    untapped -= slot;
                    let ability = activation.ability as u8;
                    payment.sources.push(Use {
                        slot,
                        ability,
                        adds: activation.adds.into(),
                        unspent,
                        idle: false,
                    });
                }
            }
        }
        payment.pool = self.pool_after(payment);
        Some(())
    }

    pub(super) fn ability(&self, used: &Use) -> &'a Ability {
        &self.abilities(used.slot)[usize::from(used.ability)]
    }

    /// What floats after a payment. Restricted mana does not.
    pub(super) fn pool_after(&self, payment: &Payment) -> ManaCounts {
        let floats = |used: &&Use| !used.unspent.is_empty() && self.ability(used).restriction().is_free();
        let left = self.pool.minus(payment.from_pool);
        payment.sources.iter().filter(floats).fold(left, |pool, used| pool.plus(used.unspent))
    }

    pub(super) fn bill_of(&self, payment: &Payment) -> Bill {
        let mut bill = Bill { life: payment.life as i16, pool: payment.pool.0, ..Bill::default() };
        for used in payment.sources.iter().filter(|used| !used.idle) {
            bill.tapped |= used.slot;
            bill.consumed |= self.ability(used).consumes().then_some(used.slot);
        }
        bill
    }

    /// Sets the solver up, and says what each source of its board is.
    ///
    /// Floating mana lasts as long as an untapped source does, so it is one. The slots go by class, so that the
    /// answer depends on the signature alone.
    #[inline(always)]
    fn ask<T>(&self, slots: Slots, question: impl FnOnce(Payer<'_>, &[Entry]) -> Option<T>) -> Option<T> {
        let mut sources = ArrayVec::<Source, ENTRIES>::new();
        let mut entries = ArrayVec::<Entry, ENTRIES>::new();
        for (mana, amount) in ManaType::ALL.into_iter().zip(self.pool.0) {
            let (listed, count) = if amount > LISTED { (1, amount) } else { (amount, 1) };
            for _ in 0..listed {
                sources.push(self.prices().floating[mana as usize].clone().times(count.into()));
                entries.push(Entry::Floating(mana));
            }
        }
        let mut order = ArrayVec::<_, { Slot::MOST }>::new();
        slots.for_each(|slot| order.push((self.listing(slot).class, slot)));
        order.sort_unstable();
        for &(class, slot) in &order {
            sources.push(self.prices().classes[usize::from(class)].clone());
            entries.push(Entry::Card(slot));
        }
        question(Board::new(&sources).ok()?.payer().life(self.life as u32), &entries)
    }
}

/// The mana of one of the board's sources that pays for nothing.
fn unspent(solved: &crate::Payment, source: usize) -> ManaCounts {
    let floating = solved.spends().filter(|spend| spend.to == Target::Floating);
    let of_source = floating.filter_map(|spend| match spend.from {
        Origin::Source(from, mana) if from == source => Some((mana, spend.amount)),
        _ => None,
    });
    of_source.collect::<Amounts>().into()
}

#[inline(always)]
fn packed([w, u, b, r, g, c]: [u8; 6], life: i16) -> u64 {
    let [low, high] = life.to_le_bytes();
    u64::from_le_bytes([w, u, b, r, g, c, low, high])
}
