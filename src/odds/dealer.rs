//! Shuffles, takes mulligans and draws.

use super::hand::{Hand, OPENING, SLOTS};
use super::kind::{Id, types_in};
use super::model::{BLANK, Model};
use super::mulligan::{DRAWN, Look, Mulligan};
use super::random::{Random, Rng};
use super::setting::Setting;
use crate::cards::Decklist;
use crate::{ManaType, ManaTypes};
use std::vec::Vec;

/// What all the hands of a run share.
pub(super) struct Dealer<'a> {
    model: &'a Model,
    looks: Vec<Look>,
    first_draw: usize,
    draws: usize,
    /// How many symbols of the deck each type of mana pays.
    symbols: [u32; 6],
    /// For each kind, the types that it can make as a land, a byte for each.
    makes: Vec<u64>,
    is_land: [u8; 256],
}

impl<'a> Dealer<'a> {
    pub(super) fn new(model: &'a Model, mulligan: &Mulligan, setting: &Setting) -> Self {
        let first_turn = if setting.draws_first { 1 } else { 2 };
        let last_turn = model.goals.last().map_or(0, |goal| goal.spell.turn());
        let symbols = ManaType::ALL.map(|mana| {
            let of_goals = model.goals.iter().map(|goal| {
                goal.spell.typed_mana().filter(|types| types.contains(mana.into())).count() as u32
                    * goal.copies
            });
            of_goals.sum()
        });
        let (looks, draws) =
            (mulligan.looks(setting.is_commander), (last_turn + 1).saturating_sub(first_turn) as usize);
        let as_bytes = |types: ManaTypes| types.types().map(|mana| 1 << (8 * mana as u8)).sum::<u64>();
        let is_land =
            core::array::from_fn(|id| model.kinds.get(id).is_some_and(|kind| kind.piece.is_land).into());
        let makes = model
            .kinds
            .iter()
            .map(|kind| if kind.piece.is_land { as_bytes(types_in(&kind.hope.all)) } else { 0 })
            .collect();
        Self { model, looks, first_draw: Hand::draw(first_turn), draws, symbols, makes, is_land }
    }

    /// `library` is the model's, in any order.
    #[inline]
    pub(super) fn deal(&self, library: &mut [Id], random: &mut Random) -> Hand {
        let mut hand = Hand([BLANK; SLOTS]);
        hand.0[..OPENING.start].copy_from_slice(&self.model.commanders);
        for look in &self.looks {
            draw(library, &mut hand.0[OPENING], random);
            let lands = hand.0[OPENING].iter().map(|&kind| u32::from(self.is_land[usize::from(kind)])).sum();
            let Some((lands, others)) = look.keep(lands) else { continue };
            if lands + others > 0 {
                self.bottom(&mut hand.0[OPENING], lands, others);
            }
            break;
        }
        let rest = library.get_mut(DRAWN as usize..).unwrap_or_default();
        draw(rest, &mut hand.0[self.first_draw..][..self.draws], random);
        hand
    }

    /// The lands that add least to the hand's colors go first. Ramp goes after other spells, the dearest first.
    #[inline(never)]
    fn bottom(&self, opening: &mut [Id], lands: u32, others: u32) {
        let kind = |id: Id| self.model.kind(id);
        let blanks = opening.iter().filter(|&&id| id == BLANK).count() as u32;
        for _ in blanks..others {
            let price = |id: &&mut Id| kind(**id).piece.price.as_ref().map(|price| price.mana_value() as u32);
            opening
                .iter_mut()
                .filter(|id| price(id).is_some())
                .max_by_key(price)
                .into_iter()
                .for_each(|id| *id = BLANK);
        }
        for _ in 0..lands {
            let makes = |id: Id| self.makes[usize::from(id)];
            let makers = opening.iter().map(|&id| makes(id)).sum::<u64>().to_le_bytes();
            // Every number of makers divides 420.
            let shares: [u32; 6] =
                core::array::from_fn(|mana| self.symbols[mana] * (420 / u32::from(makers[mana].max(1))));
            let worth = |id: Id| {
                shares
                    .iter()
                    .zip(makes(id).to_le_bytes())
                    .map(|(share, has)| share * u32::from(has))
                    .sum::<u32>()
            };
            let lands = opening.iter_mut().filter(|id| kind(**id).piece.is_land);
            lands.min_by_key(|id| (worth(**id), !kind(**id).is_slow)).into_iter().for_each(|id| *id = BLANK);
        }
    }
}

/// Fills the slots, as far as there are cards, with cards at random. Those move to the front.
#[inline(always)]
fn draw(cards: &mut [Id], slots: &mut [Id], random: &mut Random) {
    // What is left of a fraction of 50 bits, once it has chosen a card, chooses the next: three in all.
    const BITS: u32 = 50;
    const _: () = assert!(Decklist::CARDS < 1 << (64 - BITS));
    let (count, mut fraction) = (cards.len(), 0);
    for (at, slot) in slots.iter_mut().enumerate().take(count) {
        fraction =
            (if at % 3 == 0 { random.next_u64() } else { fraction } % (1 << BITS)) * (count - at) as u64;
        cards.swap(at, at + (fraction >> BITS) as usize);
        *slot = cards[at];
    }
}
