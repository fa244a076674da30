//! Paying: every cost goes to the solver from here.

use super::code::Role;
use super::frame::{Frame, Ref};
use super::memo::{Key, Memo};
use super::{Definition, Scene};
use crate::framework::{Card, Player, SetupError, Slot, Slots};
use crate::{Board, Cost, ManaType, Modifiers, Payer, Pool, Source, Spell, Symbol, SymbolKind, Tags};
use arrayvec::ArrayVec;
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

thread_local! {
    /// Which prices have been asked about, and which of those can be paid.
    static CASTABLE: Memo<2048> = const { Memo::new() };
    /// The [signature](Purse::signature) of the sources to tap, then the pool and the life.
    static BILLS: Memo<4096> = const { Memo::new() };
}

/// A signature counts the sources of each class in four bits. It cannot tell this class from later ones.
const LAST_CLASS: u16 = 15;
const UNPAYABLE: u64 = u64::MAX;

/// The different costs and sources of a match.
#[derive(Debug)]
pub(super) struct Prices {
    /// No other match in this process has it.
    id: u64,
    /// The first is the lack of a cost.
    prices: Vec<Price>,
    classes: Vec<Source>,
    /// With this much life, more makes no difference to any payment.
    life_cap: i16,
    is_restricted: bool,
}

#[derive(Debug, PartialEq)]
struct Price {
    cost: Cost,
    /// Empty unless some mana is restricted.
    tags: Tags,
    is_ability: bool,
}

/// Where a card's costs and mana are among the [`Prices`].
#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    /// What its source adds to a signature.
    weight: u64,
    class: u16,
    pub(super) price: u16,
    pub(super) activations: SmallVec<[u16; 4]>,
    pub(super) changes_own_cost: bool,
    /// The price's bit among the [known](Purse::known) ones. There is none if that does not settle what can
    /// be paid: for X, a cost that changes, or a price from 64 up.
    pub(super) bit: u64,
}

impl Prices {
    pub(super) fn new(cards: &[Arc<Definition>]) -> Result<(Self, Vec<Listing>), SetupError> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let free = Price { cost: Cost::default(), tags: Tags::default(), is_ability: false };
        let (mut prices, mut classes) = (vec![free], Vec::new());
        let mut listings: Vec<_> = cards.iter().map(|_| Listing::default()).collect();
        for (source, listing) in
            cards.iter().zip(&mut listings).filter_map(|(card, listing)| Some((card.mana.clone()?, listing)))
        {
            listing.class = enter(&mut classes, source);
            listing.weight = 1 << (4 * listing.class.min(LAST_CLASS));
        }
        Board::new(&classes).map_err(|limit| SetupError::new(format!("the cards' mana is {limit}")))?;
        let abilities: Vec<_> = classes.iter().flat_map(|source| source.abilities().into_owned()).collect();
        let is_restricted = abilities.iter().any(|ability| !ability.restriction.is_free());
        for (card, listing) in cards.iter().zip(&mut listings) {
            let mut price = |cost: &Cost, is_ability| {
                let tags = if is_restricted { card.words.clone() } else { Tags::default() };
                let price = Price { cost: cost.clone(), tags, is_ability: is_ability && is_restricted };
                if cost.is_absent() { 0 } else { enter(&mut prices, price) }
            };
            listing.price = price(&card.cost, false);
            listing.activations = card.activated.iter().map(|ability| price(&ability.cost, true)).collect();
            listing.changes_own_cost = card.cost_changes.iter().any(|change| change.on.is_none());
            let is_usual = listing.price < 64 && !listing.changes_own_cost && !card.cost.has(SymbolKind::X);
            listing.bit = if is_usual { 1 << listing.price } else { 0 };
        }
        let phyrexian = |price: &Price| {
            price.cost.symbols().iter().filter(|symbol| symbol.kind() == SymbolKind::Phyrexian).count()
        };
        let for_symbols = 2 * prices.iter().map(phyrexian).max().unwrap_or(0) as u64;
        let for_sources =
            abilities.iter().map(|ability| u64::from(ability.life)).max().unwrap_or(0) * Slot::MOST as u64;
        let life_cap = match for_symbols + for_sources {
            0 => 0,
            most => (most + 1).try_into().unwrap_or(i16::MAX),
        };
        Ok((
            Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), prices, classes, life_cap, is_restricted },
            listings,
        ))
    }

    #[inline]
    pub(super) fn has_x(&self, price: u16) -> bool {
        self.prices[usize::from(price)].cost.has(SymbolKind::X)
    }

    fn spell(&self, price: u16) -> Spell<'_> {
        let Price { cost, tags, is_ability } = &self.prices[usize::from(price)];
        let spell = Spell::new(cost).tags(tags);
        if *is_ability { spell.as_ability() } else { spell }
    }
}

fn enter<T: PartialEq>(known: &mut Vec<T>, item: T) -> u16 {
    let index = known.iter().position(|other| *other == item).unwrap_or(known.len());
    known.extend((index == known.len()).then_some(item));
    index as u16
}

/// What cost changes add to a cost, and then take from it.
#[derive(Default)]
pub(super) struct Change {
    generic: [u16; 2],
    colored: [ArrayVec<Symbol, 100>; 2],
}

impl Change {
    #[inline]
    pub(super) fn is_none(&self) -> bool {
        self.generic == [0; 2] && self.is_generic()
    }

    #[inline]
    fn is_generic(&self) -> bool {
        self.colored.iter().all(ArrayVec::is_empty)
    }

    fn modifiers(&self) -> Option<Modifiers> {
        let [more, less] = [0, 1].map(|side| {
            let number = (self.generic[side] > 0).then(|| Symbol::generic(self.generic[side].into()));
            Cost::from_symbols(number.into_iter().chain(self.colored[side].iter().copied())).ok()
        });
        let (modifiers, less) = (Modifiers::new().increase(more?).ok()?, less?);
        if less.is_absent() { Some(modifiers) } else { modifiers.reduce(less).ok() }
    }
}

impl Scene<'_> {
    /// Adds what the cards in play, and the card itself, do to the cost of a card in a player's hand.
    pub(super) fn cost_change(&self, place: Ref, card: Card, player: Player, total: &mut Change) {
        let own = (Frame::new(place, player), self.definition(card));
        let in_play =
            self.live.with(Role::ChangesCosts).map(|slot| (self.frame_of(slot), self.original(slot)));
        for (frame, definition) in in_play.chain([own]) {
            for change in &definition.cost_changes {
                let is_in_play = frame.this.slot().is_some();
                let applies = change
                    .on
                    .as_ref()
                    .map_or(!is_in_play, |on| is_in_play && self.matches(on, &frame, place, card));
                if !applies || !self.allows(&change.condition, &frame) {
                    continue;
                }
                let (times, side) =
                    (self.amount(&change.times, &frame).max(0) as u16, usize::from(change.is_reduction));
                for &symbol in change.by.symbols() {
                    let (generic, colored) = (&mut total.generic[side], &mut total.colored[side]);
                    *generic = generic.saturating_add(times.saturating_mul(symbol.number() as u16));
                    let count = if symbol.kind() == SymbolKind::Typed {
                        colored.remaining_capacity().min(times.into())
                    } else {
                        0
                    };
                    colored.extend(std::iter::repeat_n(symbol, count));
                }
            }
        }
    }
}

/// A payment, as what it does to the state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bill {
    pub(super) tapped: Slots,
    pub(super) consumed: Slots,
    pub(super) life: i16,
    /// The pool afterward.
    pub(super) pool: [u8; 6],
}

/// What a player can pay with.
pub(super) struct Purse<'a> {
    pub(super) scene: Scene<'a>,
    sources: Slots,
    pool: [u8; 6],
    life: i16,
    /// All of that exactly, unless there are too many sources or classes of them.
    key: Option<Key>,
}

impl<'a> Purse<'a> {
    /// The `busy` sources are left out.
    #[inline(always)]
    pub(super) fn new(scene: Scene<'a>, player: Player, busy: Slots) -> Self {
        let Prices { id, life_cap, .. } = scene.rules.prices;
        let sources = (scene.live.with(Role::MakesMana) & scene.owned(player)) - scene.live.tapped - busy;
        let life_card = scene.life_card(player).filter(|_| life_cap > 0);
        let life = life_card.map_or(0, |slot| scene.health_left(slot).clamp(0, life_cap));
        let mut purse = Self { scene, sources, pool: scene.live.pools[player.index()], life, key: None };
        purse.key = purse.signature(sources).map(|signature| [id, signature, packed(purse.pool, life), 0]);
        purse
    }

    #[inline]
    fn listing(&self, slot: Slot) -> &'a Listing {
        &self.scene.rules.entry(self.scene.table.slot(slot)).listing
    }

    /// How many of these sources are of each class.
    #[inline]
    fn signature(&self, sources: Slots) -> Option<u64> {
        let add = |(sum, count): (u64, u32), slot| (sum.wrapping_add(self.listing(slot).weight), count + 1);
        let (signature, count) = sources.fold((0, 0), add);
        (count < 16 && signature >> (4 * LAST_CLASS) == 0).then_some(signature)
    }

    /// The lowest slots that make up a signature.
    #[inline]
    fn sources_for(&self, mut signature: u64) -> Slots {
        self.sources.such_that(|slot| {
            let weight = self.listing(slot).weight;
            let is_wanted = signature & (weight * 15) != 0;
            signature -= if is_wanted { weight } else { 0 };
            is_wanted
        })
    }

    /// A bit for each price below 64 that is known, and for each of those that can be paid with X as 0.
    #[inline]
    pub(super) fn known(&self) -> [u64; 2] {
        self.key.and_then(|key| CASTABLE.with(|memo| memo.get(key))).unwrap_or([1, 1])
    }

    /// Asks the solver about those of these prices that are not known yet.
    #[cold]
    pub(super) fn learn(&self, wanted: u64, [known, mut payable]: [u64; 2]) -> [u64; 2] {
        let prices = bits(wanted & !known).map(|price| price as u16);
        self.ask(self.sources, |payer, _| {
            let answers = payer.castable(prices.clone().map(|price| self.scene.rules.prices.spell(price)));
            prices.zip(answers).for_each(|(price, answer)| payable |= u64::from(answer == Ok(true)) << price);
            Some(())
        });
        self.key.inspect(|&key| CASTABLE.with(|memo| memo.set(key, [known | wanted, payable])));
        [known | wanted, payable]
    }

    /// The solver's payment, if there is one.
    #[inline]
    pub(super) fn bill(&self, price: u16, x: u8, change: &Change) -> Option<Bill> {
        let [more, less] = change.generic.map(u64::from);
        let Some(mut key) = self.key.filter(|_| change.is_generic()) else {
            return self.solve(price, x, change, None);
        };
        key[3] = u64::from(price) | u64::from(x) << 16 | more << 24 | less << 40;
        let [signature, rest] = match BILLS.with(|memo| memo.get(key)) {
            Some(answer) => answer,
            None => {
                let answer = match self.solve(price, x, change, None) {
                    Some(bill) if !bill.consumed.is_empty() => return Some(bill),
                    Some(bill) => [self.signature(bill.tapped)?, packed(bill.pool, bill.life)],
                    None => [UNPAYABLE, 0],
                };
                BILLS.with(|memo| memo.set(key, answer));
                answer
            }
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

    /// With `own` sources, the payment uses exactly those.
    #[cold]
    pub(super) fn solve(&self, price: u16, x: u8, change: &Change, own: Option<Slots>) -> Option<Bill> {
        let sources = own.unwrap_or(self.sources);
        if price == 0 || !(sources - self.sources).is_empty() {
            return own
                .is_none_or(|own| own.is_empty())
                .then_some(Bill { pool: self.pool, ..Bill::default() });
        }
        let (prices, modifiers) = (&self.scene.rules.prices, change.modifiers()?);
        self.ask(sources, |payer, slots| {
            let query = payer.query(prices.spell(price).x(x.into()).modifiers(&modifiers));
            let all: ArrayVec<_, { Slot::MOST }> = (0..slots.len()).collect();
            let payment = if own.is_some() { query.require(&all).pay() } else { query.pay() }.ok()?;
            let floating = match payment.floating() {
                floating if floating.total() == 0 || !prices.is_restricted => floating,
                _ => payer.pool_after(&payment).ok()?.unrestricted(),
            };
            let pool = ManaType::ALL.map(|mana| floating[mana].try_into().unwrap_or(u8::MAX));
            let mut bill = Bill { life: payment.life() as i16, pool, ..Bill::default() };
            for activation in payment.activations() {
                let slot = slots[activation.source];
                bill.tapped |= slot;
                bill.consumed |= prices.classes[usize::from(self.listing(slot).class)]
                    .consumes(activation.ability)
                    .then_some(slot);
            }
            Some(bill)
        })
    }

    /// Sets the solver up. The sources go by class, so that the answer depends on the signature alone.
    fn ask<T>(&self, sources: Slots, question: impl FnOnce(Payer<'_>, &[Slot]) -> Option<T>) -> Option<T> {
        let mut slots: ArrayVec<_, { Slot::MOST }> = sources.collect();
        slots.sort_unstable_by_key(|&slot| (self.listing(slot).class, slot));
        let (mut board, mut pool) = (Board::default(), Pool::new());
        for &slot in &slots {
            board.add(&self.scene.rules.prices.classes[usize::from(self.listing(slot).class)]).ok()?;
        }
        for (mana, amount) in ManaType::ALL.into_iter().zip(self.pool).filter(|&(_, amount)| amount > 0) {
            pool.add(mana, amount.into()).ok()?;
        }
        question(board.payer().pool(&pool).life(self.life as u32), &slots)
    }
}

#[inline]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest)
    })
}

#[inline]
fn packed([w, u, b, r, g, c]: [u8; 6], life: i16) -> u64 {
    let [low, high] = life.to_le_bytes();
    u64::from_le_bytes([w, u, b, r, g, c, low, high])
}
