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

    /// No types stand for generic mana. Only 0 borrows from that bit, so this needs no branch.
    #[inline(always)]
    pub(super) fn typed_or_generic(types: ManaTypes) -> Self {
        Self::from_bits_retain(types.bits() | types.bits().wrapping_sub(1) & Self::GENERIC.bits())
    }

    /// What pays one mana of a symbol.
    #[inline]
    pub(super) fn of(symbol: Symbol) -> Self {
        if symbol.kind() == SymbolKind::Snow { Self::SNOW } else { Self::typed_or_generic(symbol.types()) }
    }

    #[inline]
    pub(super) fn types(self) -> ManaTypes {
        ManaTypes::from_bits_truncate(self.bits())
    }
}

pub(super) struct Bill<'a> {
    pub(super) spell: &'a Spell<'a>,
    pub(super) symbols: &'a [Symbol],
    /// The mana in all, where each `{2/W}` and each Phyrexian symbol takes one.
    pub(super) mana: u32,
    /// The part of that which is for the cost's own symbols, and the part of this which is not generic.
    pub(super) own: u32,
    pub(super) colored: u32,
    /// The generic mana that an increase adds. Any more is for a minimum.
    increase: u32,
    /// Whether the cost is like `{2}{W}{W/U}`: each symbol takes one mana of its types, but for a generic first one.
    pub(super) is_usual: bool,
}

impl<'a> Bill<'a> {
    #[inline(always)]
    pub(super) fn new(spell: &'a Spell<'a>) -> Result<Self, Unplanned> {
        let (size, symbols) = (spell.size_of(spell.cost), spell.cost.symbols());
        let colored = size.colored + size.two_hybrids + size.phyrexians;
        let mut own = size.generic + u64::from(colored);
        let (mut mana, mut increase) = (own, 0);
        if let Some(modifiers) = spell.modifiers {
            // In these cases the total depends on how the symbols are announced.
            if !modifiers.is_generic() || size.two_hybrids > 0 || modifiers.minimum > 0 && size.phyrexians > 0
            {
                return Err(Unplanned);
            }
            own -= size.generic.min(modifiers.generic_reduction().into());
            mana = modifiers.change_generic(size.generic) + u64::from(colored);
            increase = (mana - own) as u32;
            mana = mana.max(modifiers.minimum.into());
        }
        if mana > MOST_MANA as u64 {
            return Err(Unplanned);
        }
        let has_generic = symbols.first().is_some_and(|first| first.kind() <= SymbolKind::Generic);
        let is_usual = symbols.len() == colored as usize + usize::from(has_generic) && spell.cost.is_simple();
        Ok(Self { spell, symbols, mana: mana as u32, own: own as u32, colored, increase, is_usual })
    }

    /// Whom each mana past the cost's own is for.
    pub(super) fn surcharges(&self) -> impl Iterator<Item = Payee> {
        let increase = self.spell.modifiers.map_or(&[][..], |modifiers| modifiers.increase.symbols());
        let of_symbol = |(index, symbol): (usize, &Symbol)| {
            core::iter::repeat_n(Payee::Increase { spell: 0, index: index as u8 }, symbol.number() as usize)
        };
        let increase = increase.iter().enumerate().rev().flat_map(of_symbol).take(self.increase as usize);
        increase.chain(core::iter::repeat(Payee::Minimum { spell: 0 })).take((self.mana - self.own) as usize)
    }
}
