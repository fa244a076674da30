//! The map, and all that can be on it.

use crate::green::Green;
use crate::grid::{CELLS, Cell};
use enum_map::Enum;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Serialize, Deserialize)]
pub(crate) enum Terrain {
    Desert,
    Scrub,
    Grassland,
    Forest,
    Jungle,
    Mountain,
    Water,
    Playa,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Serialize, Deserialize)]
pub(crate) enum DisasterKind {
    Wildfire,
    Flood,
    Sandstorm,
    Smog,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Serialize, Deserialize)]
pub(crate) enum VillageKind {
    Farm,
    Lodge,
    Mine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Disaster {
    pub(crate) kind: DisasterKind,
    pub(crate) age: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Village {
    pub(crate) kind: VillageKind,
    pub(crate) houses: u8,
    pub(crate) age: u16,
    /// How many of its abilities it has unlocked.
    pub(crate) level: u8,
    pub(crate) points: u8,
}

impl Village {
    pub(crate) fn new(kind: VillageKind, houses: u8) -> Self {
        Self { kind, houses, age: 0, level: 0, points: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Tile {
    pub(crate) terrain: Terrain,
    /// The water level, which is 0 on land.
    pub(crate) water: u8,
    /// The neighbors' average green level and the coming change in water, stored until the tiles change.
    pub(crate) average: Option<Green>,
    pub(crate) inflow: i8,
    pub(crate) disaster: Option<Disaster>,
    pub(crate) village: Option<Village>,
}

impl Tile {
    pub(crate) fn new(terrain: Terrain, water: u8) -> Self {
        let water = if terrain == Terrain::Water { water } else { 0 };
        Self { terrain, water, average: None, inflow: 0, disaster: None, village: None }
    }

    /// New water starts shallow.
    pub(crate) fn turn_into(&mut self, terrain: Terrain) {
        if self.terrain != terrain {
            (self.terrain, self.water) = (terrain, (terrain == Terrain::Water).into());
        }
    }
}

/// A cell with no tile is void.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct World([Option<Tile>; CELLS]);

impl World {
    pub(crate) const VOID: Self = Self([None; CELLS]);

    pub(crate) fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.0[cell.index()].as_ref()
    }

    pub(crate) fn tile_mut(&mut self, cell: Cell) -> Option<&mut Tile> {
        self.0[cell.index()].as_mut()
    }

    pub(crate) fn place(&mut self, cell: Cell, tile: Tile) {
        self.0[cell.index()] = Some(tile);
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        Cell::all().zip(&self.0).filter_map(|(cell, tile)| Some((cell, tile.as_ref()?)))
    }

    pub(crate) fn tiles_mut(&mut self) -> impl Iterator<Item = (Cell, &mut Tile)> {
        Cell::all().zip(&mut self.0).filter_map(|(cell, tile)| Some((cell, tile.as_mut()?)))
    }

    pub(crate) fn around(&self, cell: Cell) -> impl Iterator<Item = &Tile> {
        cell.neighbors().filter_map(|neighbor| self.tile(neighbor))
    }

    pub(crate) fn villages(&self) -> impl Iterator<Item = (Cell, Village)> {
        self.tiles().filter_map(|(cell, tile)| Some((cell, tile.village?)))
    }

    /// The void cells that touch a tile, where the world can grow.
    pub(crate) fn frontier(&self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(|&cell| self.tile(cell).is_none() && self.around(cell).next().is_some())
    }
}
