//! Adding up the abilities that change a cost.

use crate::framework::{Card, Player};
use crate::rules::Scene;
use crate::rules::code::Role;
use crate::rules::frame::{Frame, Ref};
use crate::{Cost, ManaType, Modifiers, Symbol, SymbolKind};

/// What cost changes add to a cost, and then take from it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::rules) struct Change {
    generic: [u16; 2],
    /// By type of mana.
    typed: [[u8; 6]; 2],
}

/// The most symbols of one type that are added or taken. All types together stay within a cost's limit.
const MOST: u8 = 40;

impl Change {
    #[inline]
    pub(in crate::rules) fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// The generic mana that is added and taken, if that is all.
    #[inline]
    pub(super) fn generic(&self) -> Option<[u16; 2]> {
        (self.typed == [[0; 6]; 2]).then_some(self.generic)
    }

    pub(super) fn modifiers(&self) -> Option<Modifiers> {
        let [more, less] = [0, 1].map(|side| {
            let number = (self.generic[side] > 0).then(|| Symbol::generic(self.generic[side].into()));
            let typed = ManaType::ALL.into_iter().zip(self.typed[side]);
            let typed = typed.flat_map(|(mana, count)| std::iter::repeat_n(Symbol::from(mana), count.into()));
            Cost::from_symbols(number.into_iter().chain(typed)).ok()
        });
        let (modifiers, less) = (Modifiers::new().increase(more?).ok()?, less?);
        if less.is_absent() { Some(modifiers) } else { modifiers.reduce(less).ok() }
    }

    fn add(&mut self, side: usize, symbol: Symbol, times: u16) {
        let (generic, typed) =
            (&mut self.generic[side], &mut self.typed[side][symbol.types().first() as usize]);
        match symbol.kind() {
            SymbolKind::Typed => *typed = u16::from(*typed).saturating_add(times).min(MOST.into()) as u8,
            _ => *generic = generic.saturating_add(times.saturating_mul(symbol.number() as u16)),
        }
    }
}

impl Scene<'_> {
    /// A bit for each type whose cost, for this player, a card in play may change.
    #[inline(always)]
    pub(in crate::rules) fn types_with_changed_costs(&self, player: Player) -> u8 {
        let mut types = 0;
        for slot in self.live.with(Role::ChangesCosts) {
            for on in self.original(slot).cost_changes.iter().flat_map(|change| &change.on) {
                let is_for_player = on.side.holds(Some(player), self.frame_of(slot).player);
                types |= if !is_for_player {
                    0
                } else if on.types == 0 {
                    u8::MAX
                } else {
                    on.types
                };
            }
        }
        types
    }

    /// Adds what the cards in play, and the card itself, do to the cost of a card in a player's hand.
    pub(in crate::rules) fn cost_change(&self, place: Ref, card: Card, player: Player, total: &mut Change) {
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
                change.by.symbols().iter().for_each(|&symbol| total.add(side, symbol, times));
            }
        }
    }
}
