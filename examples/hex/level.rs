//! A level, as its file gives it.

use crate::cards::{Deck, Face};
use crate::file::{Document, Version, ensure};
use crate::grid::{CELLS, Cell};
use crate::laws::Laws;
use crate::objective::Objective;
use crate::world::{Disaster, DisasterKind, Terrain, Tile, Village, VillageKind, World};
use manasolve::framework::Table;
use serde::{Deserialize, Serialize};

pub(crate) const MOST_OBJECTIVES: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Level {
    version: Version,
    pub(crate) name: String,
    /// The levels that winning this one opens.
    #[serde(default)]
    pub(crate) unlocks: Vec<String>,
    #[serde(default)]
    pub(crate) modes: Vec<Mode>,
    #[serde(default)]
    pub(crate) hand: Hand,
    #[serde(default)]
    pub(crate) limits: Limits,
    deck: Option<Deck>,
    world: Vec<Plot>,
    #[serde(default)]
    pub(crate) objectives: Vec<Objective>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mode {
    /// No objective and no limit, with every card and every village ability.
    Sandbox,
    /// The whole deck starts in hand, and nothing is drawn.
    FaceUp,
    /// The deck keeps only these of its terrain cards.
    LimitedTerrain(Vec<Terrain>),
}

impl Mode {
    fn allows(&self, face: Face) -> bool {
        !matches!((self, face), (Self::LimitedTerrain(kept), Face::Terrain(terrain)) if !kept.contains(&terrain))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hand {
    pub(crate) size: u8,
    /// The most cards that are played in a year.
    pub(crate) plays: u8,
}

impl Default for Hand {
    fn default() -> Self {
        Self { size: 3, plays: 2 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limits {
    pub(crate) years: Option<u16>,
    /// How many cards may be played in all.
    pub(crate) cards: Option<u16>,
    /// How many different cards may be played.
    pub(crate) card_types: Option<u8>,
}

/// A tile that the world starts with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Plot {
    at: Cell,
    terrain: Terrain,
    water: Option<u8>,
    disaster: Option<DisasterKind>,
    /// Its kind, and its houses.
    village: Option<(VillageKind, u8)>,
}

impl Level {
    pub(crate) fn has(&self, mode: Mode) -> bool {
        self.modes.contains(&mode)
    }

    pub(crate) fn deck(&self, laws: &Laws) -> Result<Vec<Face>, String> {
        let deck = self.deck.as_ref().unwrap_or(&laws.deck);
        let allowed: Vec<_> =
            Face::all().filter(|&face| self.modes.iter().all(|mode| mode.allows(face))).collect();
        let deck = deck.iter().filter(|(_, face)| allowed.contains(face));
        let mut faces: Vec<_> =
            deck.flat_map(|&(copies, face)| std::iter::repeat_n(face, copies.into())).collect();
        if self.has(Mode::Sandbox) {
            faces.extend(Vec::from_iter(allowed.into_iter().filter(|face| !faces.contains(face))));
        }
        let (count, most) = (faces.len(), Table::CARDS);
        ensure!((1..=most).contains(&count), "`deck` must have 1 to {most} cards, not {count}");
        Ok(faces)
    }

    pub(crate) fn world(&self, laws: &Laws) -> Result<World, String> {
        let mut world = World::VOID;
        for plot in &self.world {
            ensure!(world.tile(plot.at).is_none(), "`world` has two tiles at {}", plot.at);
            world.place(
                plot.at,
                plot.tile(laws).map_err(|mistake| format!("`world` at {}: {mistake}", plot.at))?,
            );
        }
        Ok(world)
    }
}

impl Plot {
    fn tile(&self, laws: &Laws) -> Result<Tile, String> {
        let (capacity, most_houses) = (laws.water.capacity, laws.villages.most_houses);
        let water = self.water.unwrap_or(capacity.div_ceil(2));
        ensure!(self.water.is_none() || self.terrain == Terrain::Water, "only Water has `water`");
        ensure!((1..=capacity).contains(&water), "`water` is from 1 to {capacity}, not {water}");
        if let Some((_, houses)) = self.village {
            ensure!(
                (1..=most_houses).contains(&houses),
                "a village has 1 to {most_houses} houses, not {houses}"
            );
        }
        Ok(Tile {
            disaster: self.disaster.map(|kind| Disaster { kind, age: 0 }),
            village: self.village.map(|(kind, houses)| Village::new(kind, houses)),
            ..Tile::new(self.terrain, water)
        })
    }
}

impl Document for Level {
    fn check(&self) -> Result<(), String> {
        ensure!(!self.world.is_empty(), "`world` needs a tile to grow from");
        ensure!(self.hand.size > 0 && self.hand.plays > 0, "`hand`: `size` and `plays` must be at least 1");
        ensure!(self.limits.years != Some(0), "`limits`: `years` must be at least 1");
        ensure!(!self.has(Mode::FaceUp) || self.limits.years.is_some(), "FaceUp needs `years` in `limits`");
        if self.has(Mode::Sandbox) {
            let is_free =
                self.objectives.is_empty() && self.limits == Limits::default() && self.modes.len() == 1;
            ensure!(is_free, "Sandbox takes no `objectives`, no `limits` and no other mode");
            return Ok(());
        }
        let count = self.objectives.len();
        ensure!(
            (1..=MOST_OBJECTIVES).contains(&count),
            "`objectives` must have 1 to {MOST_OBJECTIVES}, not {count}"
        );
        self.objectives.iter().zip(1..).try_for_each(|(objective, number)| {
            let checked = objective.parts().into_iter().try_for_each(check_objective);
            checked.map_err(|mistake| format!("objective {number}: {mistake}"))
        })
    }
}

fn check_objective(objective: &Objective) -> Result<(), String> {
    match objective {
        Objective::Together(parts) => ensure!(!parts.is_empty(), "`Together` is empty"),
        Objective::Tiles(count) | Objective::TilesOf(_, count) => {
            ensure!(usize::from(*count) <= CELLS, "the map has room for {CELLS} tiles, not {count}");
        }
        Objective::Picture(picture) => {
            ensure!(!picture.is_empty(), "`Picture` is empty");
            let mut cells = std::collections::HashSet::new();
            for (cell, _) in picture {
                ensure!(cells.insert(cell), "`Picture` has two tiles at {cell}");
            }
        }
        _ => {}
    }
    Ok(())
}
