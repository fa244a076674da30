//! The different costs and sources of a match, numbered.

use crate::framework::{SetupError, Slot};
use crate::rules::Definition;
use crate::{Board, Cost, ManaType, Source, Spell, SymbolKind, Tags};
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A signature counts the sources of each class in four bits. It cannot tell this class from later ones.
pub(super) const LAST_CLASS: u16 = 15;

#[derive(Debug)]
pub(in crate::rules) struct Prices {
    /// No other match in this process has it.
    pub(super) id: u64,
    /// The first is the lack of a cost.
    prices: Vec<Price>,
    pub(super) classes: Vec<Source>,
    /// One floating mana of each type, as a source.
    pub(super) floating: [Source; 6],
    /// The classes from here up have something better to tap for.
    pub(super) first_spared: u16,
    /// With this much life, more makes no difference to any payment.
    pub(super) life_cap: i16,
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
pub(in crate::rules) struct Listing {
    /// What its source adds to a signature.
    pub(super) weight: u64,
    pub(super) class: u16,
    pub(in crate::rules) price: u16,
    pub(in crate::rules) activations: SmallVec<[u16; 4]>,
    pub(in crate::rules) changes_own_cost: bool,
    /// The price's bit among the [known](super::Purse::known) ones. There is none if that does not settle what can
    /// be paid: for X, a cost that changes, or a price from 64 up.
    pub(in crate::rules) bit: u64,
}

impl Prices {
    pub(in crate::rules) fn new(cards: &[Arc<Definition>]) -> Result<(Self, Vec<Listing>), SetupError> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let free = Price { cost: Cost::default(), tags: Tags::default(), is_ability: false };
        let (mut prices, mut classes) = (vec![free], Vec::new());
        let mut listings: Vec<_> = cards.iter().map(|_| Listing::default()).collect();
        let is_spared = |card: &Definition| card.kind.is_spared || !card.activated.is_empty();
        let mut first_spared = 0;
        for spared in [false, true] {
            first_spared = classes.len();
            for (card, listing) in
                cards.iter().zip(&mut listings).filter(|(card, _)| is_spared(card) == spared)
            {
                if let Some(source) = &card.mana {
                    listing.class = enter(&mut classes, first_spared, source.clone());
                    listing.weight = 1 << (4 * listing.class.min(LAST_CLASS));
                }
            }
        }
        Board::new(&classes).map_err(|limit| SetupError::new(format!("the cards' mana is {limit}")))?;
        let abilities = classes.iter().flat_map(Source::abilities);
        let is_restricted = abilities.clone().any(|ability| !ability.restriction().is_free());
        for (card, listing) in cards.iter().zip(&mut listings) {
            let mut price = |cost: &Cost, is_ability| {
                let tags = if is_restricted { card.words.clone() } else { Tags::default() };
                let price = Price { cost: cost.clone(), tags, is_ability: is_ability && is_restricted };
                if cost.is_absent() { 0 } else { enter(&mut prices, 0, price) }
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
            abilities.map(|ability| u64::from(ability.life())).max().unwrap_or(0) * Slot::MOST as u64;
        let life_cap = match for_symbols + for_sources {
            0 => 0,
            most => (most + 1).try_into().unwrap_or(i16::MAX),
        };
        Ok((
            Self {
                id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
                prices,
                classes,
                floating: ManaType::ALL.map(Source::from),
                first_spared: first_spared as u16,
                life_cap,
            },
            listings,
        ))
    }

    #[inline]
    pub(in crate::rules) fn has_x(&self, price: u16) -> bool {
        self.cost(price).has(SymbolKind::X)
    }

    #[inline]
    pub(super) fn cost(&self, price: u16) -> &Cost {
        &self.prices[usize::from(price)].cost
    }

    pub(super) fn spell(&self, price: u16) -> Spell<'_> {
        let Price { cost, tags, is_ability } = &self.prices[usize::from(price)];
        let spell = Spell::new(cost).tags(tags);
        if *is_ability { spell.as_ability() } else { spell }
    }
}

/// The item's index, among those from `first` up.
fn enter<T: PartialEq>(known: &mut Vec<T>, first: usize, item: T) -> u16 {
    let index = (first..known.len()).find(|&index| known[index] == item).unwrap_or(known.len());
    known.extend((index == known.len()).then_some(item));
    index as u16
}
