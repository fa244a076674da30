//! The rules of life: paying it takes having it, damage does not, and only the total at the end can be lethal.

use crate::Ability;

/// The life that stands in for one mana, of a Phyrexian symbol or of a color that may be paid so.
pub(super) const LIFE_FOR_MANA: u32 = 2;

/// A life total in the course of a payment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Life {
    pub(super) now: i64,
    /// The least that it may end at. A player who is already below 1 must not end lower still.
    pub(super) floor: Option<i64>,
}

impl Life {
    #[inline]
    pub(super) fn new(total: i64, may_be_lethal: bool) -> Self {
        Self { now: total, floor: (!may_be_lethal).then_some(total.min(1)) }
    }

    /// How much can be paid or lost to damage, in any order and without gaining any.
    #[inline]
    pub(super) fn spare(self) -> u32 {
        (self.now - self.floor.unwrap_or(0).max(0)).clamp(0, u32::MAX.into()) as u32
    }

    /// The least total from which the spell's symbols can take this much. They are paid last.
    pub(super) fn needed_for(self, by_symbols: u32) -> Option<i64> {
        let floor = if by_symbols > 0 { Some(self.floor.unwrap_or(0).max(0)) } else { self.floor };
        floor.map(|floor| floor + i64::from(by_symbols))
    }

    /// The total after some activations, each of which pays `for_fee` besides its own life, if that can be paid.
    pub(super) fn after(self, ability: &Ability, for_fee: u32, copies: u32) -> Option<Self> {
        let paid = i64::from(ability.life + for_fee);
        let change = i64::from(ability.gain) - paid - i64::from(ability.damage);
        let lowest = self.now + change.min(0) * (i64::from(copies) - 1);
        (paid == 0 || lowest >= paid).then_some(Self { now: self.now + change * i64::from(copies), ..self })
    }
}
