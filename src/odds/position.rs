//! Where each card is, in one line of play.

use super::condition::Condition;
use super::hand::{Hand, SLOTS, bits};
use super::kind::{Id, Way};
use super::model::{BLANK, Model};
use super::piece;
use crate::{Board, Source};
use core::ops::RangeInclusive;
use smallvec::SmallVec;
use std::vec::Vec;

/// A card that is in neither set has been sacrificed. One that found a land has become that land.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) cards: Hand,
    /// The form of each card on the battlefield.
    pub(super) permanents: [Id; SLOTS],
    /// With the cards that are still to be drawn.
    pub(super) hand: u32,
    pub(super) battlefield: u32,
}

impl Position {
    #[inline]
    pub(super) fn new(cards: Hand) -> Self {
        let hand =
            cards.0.iter().enumerate().fold(0, |set, (at, &kind)| set | u32::from(kind != BLANK) << at);
        Self { cards, permanents: [0; SLOTS], hand, battlefield: 0 }
    }

    /// The card's own forms, then those of each land that it can still find.
    #[inline]
    pub(super) fn ways<'a>(&'a self, slot: usize, model: &'a Model) -> impl Iterator<Item = Way> + 'a {
        let own = self.cards.0[slot];
        let is_left =
            move |way: &Way| way.kind == own || self.cards.count(way.kind) < model.kind(way.kind).copies;
        model.kind(own).ways.iter().copied().filter(is_left)
    }

    #[inline]
    pub(super) fn after(&self, slot: usize, way: Way) -> Self {
        let mut next =
            Self { hand: self.hand & !(1 << slot), battlefield: self.battlefield | 1 << slot, ..*self };
        (next.cards.0[slot], next.permanents[slot]) = (way.kind, way.permanent);
        next
    }

    /// `playing` has a bit for the card that is leaving the hand, if one is.
    #[inline]
    pub(super) fn holds(&self, condition: Condition, playing: u32, turn: u32, model: &Model) -> bool {
        let battlefield =
            bits(self.battlefield).map(|slot| model.permanent(self.permanents[slot]).form.types);
        let hand = bits(self.hand & Hand::seen_by(turn) & !playing)
            .map(|slot| model.types_in_hand(self.cards.0[slot]));
        condition.holds(battlefield, hand, turn)
    }

    /// Which of a permanent's two sources applies.
    #[inline]
    pub(super) fn variant(&self, permanent: Id, turn: u32, model: &Model) -> usize {
        let instead = &model.permanent(permanent).form.instead;
        instead.as_ref().is_some_and(|(condition, _)| self.holds(*condition, 0, turn, model)).into()
    }

    /// These cards as if they were all untapped at once, each with every ability that it could come to have.
    /// `variants` chooses among a permanent's two sources.
    pub(super) fn all_at_once(
        &self,
        slots: u32,
        model: &Model,
        variants: impl Fn(Id) -> RangeInclusive<usize>,
    ) -> Option<Board> {
        let source = |slot: usize| {
            let makers = self
                .ways(slot, model)
                .flat_map(|way| &model.permanent(way.permanent).mana[variants(way.permanent)]);
            let ways: SmallVec<[&Source; 8]> = makers.map(|maker| &maker.source).collect();
            let abilities = ways.iter().flat_map(|way| way.abilities().iter().cloned());
            match ways[..] {
                [only] => Some(only.clone()),
                _ => piece::source(abilities, ways.iter().any(|way| way.is_snow())).ok(),
            }
        };
        Board::new(&bits(slots).map(source).collect::<Option<Vec<_>>>()?).ok()
    }

    /// The first slot of each kind among these.
    #[inline]
    pub(super) fn distinct(&self, slots: u32) -> impl Iterator<Item = usize> {
        let cards = &self.cards.0;
        bits(slots)
            .filter(move |&slot| bits(slots & ((1 << slot) - 1)).all(|earlier| cards[earlier] != cards[slot]))
    }

    /// A number that stands for the position on this turn, in whatever slots its cards are.
    #[inline]
    pub(super) fn key(&self, all: u32, turn: u32, model: &Model) -> u64 {
        bits(all & Hand::seen_by(turn)).fold(u64::from(turn), |sum, slot| {
            let key = match self.battlefield >> slot & 1 {
                1 => model.permanent(self.permanents[slot]).key,
                _ => model.kind(self.cards.0[slot]).key.rotate_left((self.hand >> slot & 1) * 32),
            };
            sum.wrapping_add(key)
        })
    }
}
