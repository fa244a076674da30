//! Adding up the abilities that change a cost.

use crate::framework::{Card, Player};
use crate::rules::Scene;
use crate::rules::code::Role;
use crate::rules::frame::{Frame, Ref};
use crate::{Cost, Limit, ManaType, Modifiers, Symbol};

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

    /// The symbols that are added: a number, and then the types in the order `WUBRGC`.
    pub(in crate::rules) fn increases(&self) -> impl Iterator<Item = Symbol> {
        self.symbols(0)
    }

    /// The same for those that are taken.
    pub(in crate::rules) fn reductions(&self) -> impl Iterator<Item = Symbol> {
        self.symbols(1)
    }

    fn symbols(&self, side: usize) -> impl Iterator<Item = Symbol> {
        let number = Symbol::from_number(self.generic[side].into()).ok().filter(|symbol| symbol.number() > 0);
        let typed = ManaType::ALL.into_iter().zip(self.typed[side]);
        number
            .into_iter()
            .chain(typed.flat_map(|(mana, count)| std::iter::repeat_n(mana.into(), count.into())))
    }

    pub(super) fn modifiers(&self) -> Result<Modifiers, Limit> {
        let modifiers = Modifiers::new().increase(Cost::from_symbols(self.increases())?)?;
        let less = Cost::from_symbols(self.reductions())?;
        if less.is_absent() { Ok(modifiers) } else { modifiers.reduce(less) }
    }

    fn add(&mut self, side: usize, symbol: Symbol, times: u16) {
        let generic = &mut self.generic[side];
        *generic = generic.saturating_add(times.saturating_mul(symbol.number() as u16));
        if let Some(mana) = symbol.types().types().next() {
            let typed = &mut self.typed[side][mana as usize];
            *typed = u16::from(*typed).saturating_add(times).min(MOST.into()) as u8;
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
