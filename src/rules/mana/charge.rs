//! What an action costs.

use super::{Bill, Change, Purse};
use crate::framework::{Card, Slot, Slots};
use crate::rules::{Action, Scene};

/// The cost of one play or activation, as it is now.
pub(in crate::rules) struct Charge {
    pub(in crate::rules) card: Card,
    /// Which of the card's activated abilities it is for, if not for playing the card.
    pub(in crate::rules) ability: Option<u8>,
    pub(in crate::rules) price: u16,
    pub(in crate::rules) x: u8,
    pub(in crate::rules) change: Change,
    /// The card that the ability taps, which cannot also pay.
    pub(in crate::rules) busy: Slots,
}

impl<'a> Scene<'a> {
    /// What a listed action costs, unless it is free.
    pub(in crate::rules) fn charge<M>(&self, action: Action<M>) -> Option<Charge> {
        let charge = match action {
            Action::Play { card, x } => self.charge_for_card(card, x),
            Action::Activate { slot, ability, x } => self.charge_for_ability(slot, ability, x)?,
            _ => return None,
        };
        (charge.price != 0).then_some(charge)
    }

    #[inline(always)]
    pub(in crate::rules) fn charge_for_card(&self, card: Card, x: u8) -> Charge {
        let entry = self.rules.entry(card);
        let player = self.table.active();
        let mut change = Change::default();
        if entry.listing.changes_own_cost || entry.types & self.types_with_changed_costs(player) != 0 {
            self.cost_change(self.in_hand(card), card, player, &mut change);
        }
        Charge { card, ability: None, price: entry.listing.price, x, change, busy: Slots::NONE }
    }

    pub(in crate::rules) fn charge_for_ability(&self, slot: Slot, ability: u8, x: u8) -> Option<Charge> {
        let card = self.table.card(slot)?;
        let price = *self.rules.entry(card).listing.activations.get(usize::from(ability))?;
        Some(Charge { card, ability: Some(ability), price, x, change: Change::default(), busy: slot.into() })
    }

    /// What the active player can pay a charge with.
    #[inline(always)]
    pub(in crate::rules) fn purse_for(&'a self, charge: &Charge) -> Purse<'a> {
        Purse::new(self, self.table.active(), charge.busy)
    }

    /// The solver's payment, if there is one. With `own` sources, it uses exactly those.
    #[inline(always)]
    pub(in crate::rules) fn bill(&self, charge: &Charge, own: Option<Slots>) -> Option<Bill> {
        let Charge { price, x, change, .. } = charge;
        match own {
            _ if *price == 0 => own
                .is_none_or(|own| own.is_empty())
                .then_some(Bill { pool: self.live.pool, ..Bill::default() }),
            None => self.purse_for(charge).bill(*price, *x, change),
            Some(_) => self.purse_for(charge).solve(*price, *x, change, own),
        }
    }
}
