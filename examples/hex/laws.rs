//! The laws of nature: every threshold and chance, as `laws.ron` gives them.

use crate::cards::{Ability, Deck};
use crate::file::{Document, Version, complete, ensure};
use crate::green::Green;
use crate::grid::Cell;
use crate::world::{DisasterKind, Terrain, VillageKind, World};
use enum_map::EnumMap;
use manasolve::framework::Random;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Laws {
    version: Version,
    #[serde(deserialize_with = "complete")]
    pub(crate) terrain: EnumMap<Terrain, TerrainLaw>,
    pub(crate) water: WaterLaw,
    #[serde(deserialize_with = "complete")]
    pub(crate) disasters: EnumMap<DisasterKind, DisasterLaw>,
    pub(crate) villages: VillageLaw,
    /// For a level that has none of its own.
    pub(crate) deck: Deck,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TerrainLaw {
    pub(crate) green: Green,
    /// What it becomes when its neighbors' average is at least this.
    pub(crate) rises: Option<(Green, Terrain)>,
    /// What it becomes when that is below this.
    pub(crate) falls: Option<(Green, Terrain)>,
    /// The kind of village that can be founded on it.
    pub(crate) village: Option<VillageKind>,
    /// The houses that a village on it gains in a year.
    pub(crate) growth: i8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WaterLaw {
    pub(crate) capacity: u8,
    pub(crate) fills_at: Green,
    pub(crate) drains_below: Green,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DisasterLaw {
    pub(crate) starts: Origin,
    pub(crate) chance: Chance,
    /// How long it lasts, if it ends by itself.
    pub(crate) years: Option<u8>,
    pub(crate) behavior: Behavior,
    pub(crate) turns: BTreeMap<Terrain, Terrain>,
    /// The houses that it destroys in a year.
    pub(crate) razes: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Origin {
    On(Vec<Terrain>),
    BesideFullWater,
    /// In a village with at least this many houses.
    Houses(u8),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Behavior {
    Stays,
    /// To each neighbor on which it could start.
    Spreads(Chance),
    /// To one neighbor, at random.
    Drifts,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VillageLaw {
    pub(crate) chance: Chance,
    /// The average green level of the neighbors that a village needs, to spawn by itself or to grow.
    pub(crate) thrives_at: Green,
    pub(crate) most_houses: u8,
    /// The houses that the Build ability adds.
    pub(crate) built: u8,
    /// The ability points that fill a gauge.
    pub(crate) gauge: u8,
    /// Each level unlocks the next.
    #[serde(deserialize_with = "complete")]
    pub(crate) abilities: EnumMap<VillageKind, Vec<Ability>>,
}

/// A percentage, for one tile in one year.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub(crate) struct Chance(pub(crate) u8);

impl Chance {
    pub(crate) fn strikes(self, random: &mut Random) -> bool {
        random.below(100) < self.0.into()
    }
}

impl TryFrom<u8> for Chance {
    type Error = String;

    fn try_from(percent: u8) -> Result<Self, String> {
        ensure!(percent <= 100, "a chance is from 0 to 100 percent, not {percent}");
        Ok(Self(percent))
    }
}

impl From<Chance> for u8 {
    fn from(chance: Chance) -> Self {
        chance.0
    }
}

impl Laws {
    pub(crate) fn built_in() -> Result<Self, String> {
        Self::parse("laws.ron", include_str!("laws.ron"))
    }

    pub(crate) fn green_around(&self, world: &World, cell: Cell) -> Option<Green> {
        Green::average(world.around(cell).map(|tile| self.terrain[tile.terrain].green))
    }

    pub(crate) fn overall_green(&self, world: &World) -> Green {
        Green::average(world.tiles().map(|(_, tile)| self.terrain[tile.terrain].green)).unwrap_or_default()
    }
}

impl Document for Laws {
    fn check(&self) -> Result<(), String> {
        for (terrain, law) in &self.terrain {
            if let (Some((rises, _)), Some((falls, _))) = (law.rises, law.falls) {
                ensure!(falls <= rises, "`terrain`: {terrain:?} would both rise and fall at {rises}");
            }
        }
        let Self { water, villages, .. } = self;
        ensure!(water.capacity > 0, "`water`: `capacity` must be at least 1");
        ensure!(water.drains_below <= water.fills_at, "`water`: `drains_below` is above `fills_at`");
        for (kind, law) in &self.disasters {
            ensure!(law.years != Some(0), "`disasters`: {kind:?} must last at least 1 year");
        }
        ensure!(villages.gauge > 0, "`villages`: `gauge` must be at least 1");
        ensure!(villages.most_houses > 0, "`villages`: `most_houses` must be at least 1");
        for (kind, abilities) in &villages.abilities {
            let repeats = (0..abilities.len()).any(|index| abilities[..index].contains(&abilities[index]));
            ensure!(!repeats, "`villages`: {kind:?} has an ability twice");
        }
        Ok(())
    }
}
