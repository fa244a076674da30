//! Shuffles, takes mulligans and draws.

use super::hand::{Hand, OPENING, SLOTS};
use super::model::{BLANK, Model};
use super::mulligan::{DRAWN, Look, Mulligan};
use super::setting::Setting;
use crate::random::Random;
use crate::{ManaType, SymbolKind};
use std::vec::Vec;

/// What all the hands of a run share.
pub(super) struct Dealer<'a> {
    model: &'a Model,
    looks: Vec<Look>,
    first_draw: usize,
    draws: usize,
    /// How many symbols of the deck each type of mana pays.
    symbols: [f32; 6],
}

impl<'a> Dealer<'a> {
    pub(super) fn new(model: &'a Model, mulligan: &Mulligan, setting: &Setting) -> Self {
        let first_turn = if setting.draws_first { 1 } else { 2 };
        let last_turn = model.rounds.last().map_or(0, |round| round.turn);
        let symbols = ManaType::ALL.map(|mana| {
            let of_goals = model.goals.iter().map(|goal| {
                let typed =
                    goal.spell.cost.symbols().iter().filter(|symbol| symbol.kind() == SymbolKind::Typed);
                typed.filter(|symbol| symbol.types().contains(mana.into())).count() as u32 * goal.copies
            });
            of_goals.sum::<u32>() as f32
        });
        let (looks, draws) =
            (mulligan.looks(setting.is_commander), (last_turn + 1).saturating_sub(first_turn) as usize);
        Self { model, looks, first_draw: Hand::draw(first_turn), draws, symbols }
    }

    /// `library` is the model's, in any order.
    #[inline]
    pub(super) fn deal(&self, library: &mut [u16], random: &mut Random) -> Hand {
        let mut hand = Hand([BLANK; SLOTS]);
        hand.0[..OPENING.start].copy_from_slice(&self.model.commanders);
        let mut drawn = 0;
        for look in &self.looks {
            drawn = random.pick_some(library, DRAWN as usize);
            let lands = library[..drawn].iter().filter(|&&kind| self.model.kind(kind).piece.is_land).count();
            let Some((lands, others)) = look.keep(lands as u32) else { continue };
            let opening = &mut hand.0[OPENING];
            opening.iter_mut().zip(&*library).for_each(|(slot, &kind)| *slot = kind);
            if lands + others > 0 {
                self.bottom(opening, lands, others);
            }
            break;
        }
        let rest = &mut library[drawn..];
        let draws = random.pick_some(rest, self.draws);
        hand.0[self.first_draw..].iter_mut().zip(&rest[..draws]).for_each(|(slot, &kind)| *slot = kind);
        hand
    }

    /// The lands that add least to the hand's colors go first. Ramp goes after other spells, the dearest first.
    #[inline(never)]
    fn bottom(&self, opening: &mut [u16], lands: u32, others: u32) {
        let kind = |id: u16| self.model.kind(id);
        let blanks = opening.iter().filter(|&&id| id == BLANK).count() as u32;
        for _ in blanks..others {
            let price = |id: &&mut u16| kind(**id).piece.price.as_ref().map(|price| price.fixed_mana());
            opening
                .iter_mut()
                .filter(|id| price(id).is_some())
                .max_by_key(price)
                .into_iter()
                .for_each(|id| *id = BLANK);
        }
        for _ in 0..lands {
            let types =
                |id: u16| kind(id).hope.with_drops(1).types().bits() * u8::from(kind(id).piece.is_land);
            let types: [u8; DRAWN as usize] = core::array::from_fn(|slot| types(opening[slot]));
            let makers =
                |mana: usize| types.iter().map(|types| f32::from(types >> mana & 1)).sum::<f32>().max(1.0);
            let shares: [f32; 6] = core::array::from_fn(|mana| self.symbols[mana] / makers(mana));
            let worth = |slot: usize| {
                (0..6).map(|mana| shares[mana] * f32::from(types[slot] >> mana & 1)).sum::<f32>()
            };
            let slots = (0..opening.len()).filter(|&slot| kind(opening[slot]).piece.is_land);
            let rank = |&slot: &usize| (worth(slot).to_bits(), kind(opening[slot]).sure.ready);
            slots.min_by_key(rank).into_iter().for_each(|slot| opening[slot] = BLANK);
        }
    }
}
