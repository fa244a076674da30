//! What a land can depend on: the other lands, the hand and the turn.

bitflags::bitflags! {
    /// The words of a land's type line that other lands ask about.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(super) struct LandTypes: u16 {
        const PLAINS = 1;
        const ISLAND = 1 << 1;
        const SWAMP = 1 << 2;
        const MOUNTAIN = 1 << 3;
        const FOREST = 1 << 4;
        const LAND = 1 << 5;
        const BASIC = 1 << 6;
        const GATE = 1 << 7;
        const DESERT = 1 << 8;
        const MINE = 1 << 9;
        const POWER_PLANT = 1 << 10;
        const TOWER = 1 << 11;
    }
}

impl LandTypes {
    /// The type that a word names, in the singular or the plural.
    pub(super) fn of_word(word: &str) -> Option<Self> {
        let name = word.to_uppercase().replace('-', "_");
        Self::from_name(&name).or_else(|| Self::from_name(name.strip_suffix('S')?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Condition {
    Always,
    Never,
    /// The player controls this many lands that have any of these types.
    AtLeast(u32, LandTypes),
    /// The player controls no more lands than this.
    AtMost(u32),
    /// Each of these types is on a land of the player's.
    Each(LandTypes),
    /// A card in the hand has one of these types.
    Reveals(LandTypes),
    UntilTurn(u32),
}

impl Condition {
    pub(super) fn when(holds: bool) -> Self {
        if holds { Self::Always } else { Self::Never }
    }

    #[inline]
    pub(super) fn holds(
        self,
        battlefield: impl Iterator<Item = LandTypes>,
        mut hand: impl Iterator<Item = LandTypes>,
        turn: u32,
    ) -> bool {
        match self {
            Self::Always => true,
            Self::Never => false,
            Self::AtLeast(count, types) => {
                battlefield.filter(|land| land.intersects(types)).count() as u32 >= count
            }
            Self::AtMost(count) => battlefield.filter(|land| !land.is_empty()).count() as u32 <= count,
            Self::Each(types) => battlefield.collect::<LandTypes>().contains(types),
            Self::Reveals(types) => hand.any(|card| card.intersects(types)),
            Self::UntilTurn(last) => turn <= last,
        }
    }

    /// Whether it holds for this turn's land, whichever lands were played before, if there are this many or more.
    pub(super) fn is_sure_on(self, turn: u32, least: u32) -> bool {
        [least, turn - 1]
            .iter()
            .all(|&lands| self.holds((0..lands).map(|_| LandTypes::LAND), core::iter::empty(), turn))
    }

    /// Whether it could hold for this turn's land, with one from each turn before.
    pub(super) fn is_possible_on(self, turn: u32) -> bool {
        self.holds((1..turn).map(|_| LandTypes::all()), core::iter::once(LandTypes::all()), turn)
    }
}
