//! What a spell needs, once X and any generic modifiers are applied.

use super::Unplanned;
use super::payment::Payee;
use crate::{ManaTypes, Spell, Symbol, SymbolKind};

/// The most mana that the planner pays, for a spell and for fees together.
pub(super) const MOST_MANA: usize = 255;

bitflags::bitflags! {
    /// Kinds of need. The first six bits are those of [`ManaTypes`]. A mana pays a need where their sets meet.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Needs: u8 {
        const GENERIC = 1 << 6;
        const SNOW = 1 << 7;
        const _ = !0;
    }
}

impl Needs {
    #[inline]
    pub(super) const fn typed(types: ManaTypes) -> Self {
        Self::from_bits_retain(types.bits())
    }

    /// What pays one mana of a symbol.
    #[inline]
    pub(super) fn of(symbol: Symbol) -> Self {
        let untyped = if symbol.kind() == SymbolKind::Snow { Self::SNOW } else { Self::GENERIC };
        if symbol.types().is_empty() { untyped } else { Self::typed(symbol.types()) }
    }

    #[inline]
    pub(super) fn types(self) -> ManaTypes {
        ManaTypes::from_bits_truncate(self.bits())
    }
}

pub(super) struct Bill<'a> {
    pub(super) spell: &'a Spell<'a>,
    /// The mana of the cost's own symbols, where each `{2/W}` and each Phyrexian symbol takes one.
    pub(super) own: u32,
    /// The part of that which is generic.
    pub(super) generic: u32,
    /// The generic mana that an increase adds, and then a minimum.
    pub(super) increase: u32,
    pub(super) minimum: u32,
}

impl<'a> Bill<'a> {
    #[inline(always)]
    pub(super) fn new(spell: &'a Spell<'a>) -> Result<Self, Unplanned> {
        let size = spell.size_of(spell.cost);
        let colored = size.colored + size.two_hybrids + size.phyrexians;
        let mut bill = Self { spell, own: 0, generic: size.generic.try_into().map_err(|_| Unplanned)?, increase: 0, minimum: 0 };
        if let Some(modifiers) = spell.modifiers {
            // In these cases the total depends on how the symbols are announced.
            if !modifiers.is_generic() || size.two_hybrids > 0 || modifiers.minimum > 0 && size.phyrexians > 0 {
                return Err(Unplanned);
            }
            let reduction = modifiers.generic_reduction();
            bill.increase = modifiers.increase.generic().saturating_sub(reduction.saturating_sub(bill.generic));
            bill.generic = bill.generic.saturating_sub(reduction);
            bill.minimum = modifiers.minimum.saturating_sub(bill.generic).saturating_sub(colored + bill.increase);
        }
        bill.own = bill.generic.saturating_add(colored);
        let mana = u64::from(bill.own) + u64::from(bill.increase) + u64::from(bill.minimum);
        if mana > MOST_MANA as u64 { Err(Unplanned) } else { Ok(bill) }
    }

    #[inline]
    pub(super) fn mana(&self) -> u32 {
        self.own + self.increase + self.minimum
    }

    /// Whom each mana past the cost's own is for.
    pub(super) fn surcharges(&self) -> impl Iterator<Item = Payee> {
        let increase = self.spell.modifiers.map_or(&[][..], |modifiers| modifiers.increase.symbols());
        let of_symbol = |(index, symbol): (usize, &Symbol)| {
            core::iter::repeat_n(Payee::Increase { spell: 0, index: index as u8 }, symbol.number() as usize)
        };
        let increase = increase.iter().enumerate().rev().flat_map(of_symbol).take(self.increase as usize);
        increase.chain(core::iter::repeat_n(Payee::Minimum { spell: 0 }, self.minimum as usize))
    }
}
