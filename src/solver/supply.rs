//! Hall's theorem: what a supply of independently chosen mana can pay.

use super::Spell;
use crate::ManaTypes;
use crate::SymbolKind::{self, Phyrexian, TwoHybrid};
use crate::cost::Table;

/// The life that stands in for a Phyrexian symbol.
pub(super) const PHYREXIAN_LIFE: u32 = 2;

/// For each set of types, how much mana can be of those types; and how much there is in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Supply {
    pub(super) table: Table,
    pub(super) total: u32,
}

impl Supply {
    pub(super) const ZERO: Self = Self { table: Table::ZERO, total: 0 };

    /// One mana of any of these types.
    #[inline]
    pub(super) fn one(types: ManaTypes) -> Self {
        Self { table: *Table::supply(types), total: 1 }
    }

    #[inline]
    pub(super) fn plus(&self, other: &Self) -> Self {
        Self { table: self.table.plus(&other.table), total: self.total + other.total }
    }

    pub(super) fn times(&self, count: u32) -> Self {
        Self { table: self.table.times(count), total: self.total * count }
    }

    /// What is left to decide about a spell once its symbols of fixed type fit, or `None` if they don't.
    /// `{S}` counts as generic mana here.
    #[inline]
    pub(super) fn room(&self, spell: &Spell<'_>) -> Option<Room> {
        let cost = spell.cost;
        if !cost.demand().unmarked().fits(&self.table) {
            return None;
        }
        let mut room =
            Room { spare: i64::from(self.total) - i64::from(cost.fixed_mana()), ..Room::default() };
        if !cost.has_only([SymbolKind::Generic, SymbolKind::Typed]) {
            self.make_room_for_choices(spell, &mut room);
        }
        Some(room)
    }

    fn make_room_for_choices(&self, spell: &Spell<'_>, room: &mut Room) {
        let (mut phyrexian, mut two_hybrid, mut two_hybrids) = (Table::ZERO, Table::ZERO, 0);
        for symbol in spell.cost.symbols() {
            if let Some(variable) = symbol.variable() {
                room.spare -= i64::from(spell.variables[variable]);
            } else if symbol.kind() == Phyrexian {
                phyrexian = phyrexian.plus(Table::demand(symbol.types()));
                room.phyrexians += 1;
            } else if symbol.kind() == TwoHybrid {
                two_hybrid = two_hybrid.plus(Table::demand(symbol.types()));
                two_hybrids += 1;
            }
        }
        let without_color =
            |extra: &Table| i64::from(spell.cost.demand().unmarked().plus(extra).deficit(&self.table));
        room.spare -= 2 * two_hybrids;
        room.most_phyrexian = room.phyrexians - without_color(&phyrexian);
        room.most_two_hybrid = two_hybrids - without_color(&two_hybrid);
        room.most_of_both = room.phyrexians + two_hybrids - without_color(&phyrexian.plus(&two_hybrid));
    }
}

/// The ways to pay the flexible symbols of a cost.
///
/// The symbols that get their color form a matroid, so any pair of counts within the three maxima can
/// be had together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Room {
    /// The mana left if every Phyrexian symbol takes life and every `{2/W}` takes two mana.
    spare: i64,
    phyrexians: i64,
    /// The most Phyrexian symbols that can have their color.
    most_phyrexian: i64,
    most_two_hybrid: i64,
    most_of_both: i64,
}

/// How many of the flexible symbols are paid with one mana of their color.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Colored {
    pub(super) phyrexian: u32,
    pub(super) two_hybrid: u32,
}

impl Room {
    /// The most mana that can be left after paying with at most this much life. It is negative, or
    /// `None`, where the cost cannot be paid.
    #[inline]
    pub(super) fn most_left(&self, life: u32) -> Option<i64> {
        let with_mana = (self.phyrexians - i64::from(life / PHYREXIAN_LIFE)).max(0);
        (with_mana <= self.most_phyrexian)
            .then(|| self.spare - with_mana + self.two_hybrids_beside(with_mana))
    }

    /// The choice that takes the least life and then the least mana, where the cost can be paid.
    #[inline]
    pub(super) fn best(&self) -> Colored {
        let affordable = (self.spare + self.most_two_hybrid).min((self.spare + self.most_of_both) / 2);
        let phyrexian = self.most_phyrexian.min(affordable);
        Colored { phyrexian: phyrexian as u32, two_hybrid: self.two_hybrids_beside(phyrexian) as u32 }
    }

    #[inline]
    fn two_hybrids_beside(&self, phyrexian: i64) -> i64 {
        self.most_two_hybrid.min(self.most_of_both - phyrexian)
    }
}
