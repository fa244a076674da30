//! Terrain cards and ability cards, and what abilities do. Villages use the same abilities.

use crate::green::Green;
use crate::grid::Cell;
use crate::laws::Laws;
use crate::villages;
use crate::world::{Terrain, Tile, World};
use enum_map::Enum;
use manasolve::framework::{Card, Player};
use serde::{Deserialize, Serialize};
use std::fmt;

/// How many copies there are of each card.
pub(crate) type Deck = Vec<(u8, Face)>;

/// What a card shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum, Serialize, Deserialize)]
pub(crate) enum Face {
    Terrain(Terrain),
    Ability(Ability),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum, Serialize, Deserialize)]
pub(crate) enum Ability {
    Rain,
    Sow,
    Calm,
    Build,
    Clear,
}

impl Face {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::LENGTH).map(Self::from_usize)
    }

    /// For a card that is not hidden.
    pub(crate) fn of(card: Card) -> Self {
        Self::from_usize(card.kind().into())
    }

    pub(crate) fn card(self) -> Card {
        Card::new(self.into_usize() as u8, Some(Player::FIRST))
    }

    pub(crate) fn play(self, laws: &Laws, world: &mut World, cell: Cell) {
        match self {
            Self::Terrain(terrain) => world.place(cell, Tile::new(terrain, laws.water.capacity.div_ceil(2))),
            Self::Ability(ability) => ability.apply(laws, world, cell),
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Terrain(terrain) => write!(f, "{terrain:?}"),
            Self::Ability(ability) => write!(f, "{ability:?}"),
        }
    }
}

impl Ability {
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Rain => "On a tile and around it, water rises by 1 and playas fill.",
            Self::Sow => "On a tile and around it, each tile with a negative green level rises.",
            Self::Calm => "On a tile and around it, disasters end.",
            Self::Build => "Adds houses to a village, or founds one.",
            Self::Clear => "One tile falls.",
        }
    }

    pub(crate) fn apply(self, laws: &Laws, world: &mut World, target: Cell) {
        for cell in self.reach(target) {
            if let Some(tile) = self.changed(laws, world, cell) {
                world.place(cell, tile);
            }
        }
    }

    pub(crate) fn has_effect(self, laws: &Laws, world: &World, target: Cell) -> bool {
        self.reach(target).any(|cell| self.changed(laws, world, cell).is_some())
    }

    fn reach(self, target: Cell) -> impl Iterator<Item = Cell> {
        let is_wide = matches!(self, Self::Rain | Self::Sow | Self::Calm);
        target.area().filter(move |&cell| is_wide || cell == target)
    }

    /// What a tile becomes, if the ability changes it.
    fn changed(self, laws: &Laws, world: &World, cell: Cell) -> Option<Tile> {
        let before = world.tile(cell)?;
        let (mut tile, law) = (*before, &laws.terrain[before.terrain]);
        match self {
            Self::Rain if tile.terrain == Terrain::Playa => tile.turn_into(Terrain::Water),
            Self::Rain if (1..laws.water.capacity).contains(&tile.water) => tile.water += 1,
            Self::Sow if law.green < Green::NEUTRAL => tile.turn_into(law.rises?.1),
            Self::Rain | Self::Sow => {}
            Self::Calm => tile.disaster = None,
            Self::Build => tile.village = Some(villages::built(laws, world, cell)?),
            Self::Clear => tile.turn_into(law.falls?.1),
        }
        (tile != *before).then_some(tile)
    }
}
