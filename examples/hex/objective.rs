//! What a level asks for, and how near a world is to it.

use crate::green::Green;
use crate::grid::Cell;
use crate::laws::Laws;
use crate::world::{Terrain, VillageKind, World};
use serde::{Deserialize, Serialize};

/// Once met, an objective stays met.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Objective {
    /// A village reaches this age.
    Survive(u16),
    Houses(u16),
    Villages(u16),
    VillagesOf(VillageKind, u16),
    Tiles(u16),
    TilesOf(Terrain, u16),
    /// The average green level of all tiles is at least this.
    Green(Green),
    /// No disaster is left, and the average green level is not negative.
    Restore,
    /// These cells have these terrains.
    Picture(Vec<(Cell, Terrain)>),
    /// All of these hold at the same moment.
    Together(Vec<Objective>),
}

impl Objective {
    /// From 0 to 1. It is 1 exactly if the world meets the objective.
    pub(crate) fn progress(&self, laws: &Laws, world: &World) -> f32 {
        match self {
            Self::Green(wanted) => nearness(f64::from(*wanted) - f64::from(laws.overall_green(world))),
            Self::Restore => {
                let calm = nearness(disasters(world) as f64);
                calm.midpoint(Self::Green(Green::NEUTRAL).progress(laws, world))
            }
            Self::Together(parts) => {
                parts.iter().map(|part| part.progress(laws, world)).sum::<f32>() / parts.len() as f32
            }
            _ => match self.count(world) {
                Some((found, wanted)) if found < wanted => found as f32 / wanted as f32,
                _ => 1.0,
            },
        }
    }

    /// For an objective that counts something, how many there are and how many it wants.
    fn count(&self, world: &World) -> Option<(usize, usize)> {
        let (villages, tiles) = (world.villages().map(|(_, village)| village), world.tiles());
        let (found, wanted) = match *self {
            Self::Survive(years) => (villages.map(|village| village.age.into()).max().unwrap_or(0), years),
            Self::Houses(wanted) => (villages.map(|village| usize::from(village.houses)).sum(), wanted),
            Self::Villages(wanted) => (villages.count(), wanted),
            Self::VillagesOf(kind, wanted) => {
                (villages.filter(|village| village.kind == kind).count(), wanted)
            }
            Self::Tiles(wanted) => (tiles.count(), wanted),
            Self::TilesOf(terrain, wanted) => {
                (tiles.filter(|(_, tile)| tile.terrain == terrain).count(), wanted)
            }
            Self::Picture(ref picture) => {
                let shows =
                    |&&(cell, terrain): &&_| world.tile(cell).is_some_and(|tile| tile.terrain == terrain);
                return Some((picture.iter().filter(shows).count(), picture.len()));
            }
            Self::Green(_) | Self::Restore | Self::Together(_) => return None,
        };
        Some((found, wanted.into()))
    }

    /// In English, with how the world stands.
    pub(crate) fn describe(&self, laws: &Laws, world: &World) -> String {
        let green = laws.overall_green(world);
        let counted = match self {
            Self::Survive(_) => "years that a village has survived".into(),
            Self::Houses(_) => "houses".into(),
            Self::Villages(_) => "villages".into(),
            Self::VillagesOf(kind, _) => format!("{kind:?} villages"),
            Self::Tiles(_) => "tiles".into(),
            Self::TilesOf(terrain, _) => format!("{terrain:?} tiles"),
            Self::Picture(_) => "tiles as in the picture".into(),
            Self::Green(wanted) => return format!("average green level: {green} of {wanted}"),
            Self::Restore => {
                return format!(
                    "no disaster (now {}) and a green level of 0 (now {green})",
                    disasters(world)
                );
            }
            Self::Together(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| part.describe(laws, world)).collect();
                return format!("at once, {}", parts.join("; "));
            }
        };
        let (found, wanted) = self.count(world).unwrap_or_default();
        format!("{counted}: {found} of {wanted}")
    }

    /// This objective, and all that it is made of.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        let inner = if let Self::Together(parts) = self { &parts[..] } else { &[] };
        [self].into_iter().chain(inner.iter().flat_map(Self::parts)).collect()
    }
}

fn disasters(world: &World) -> usize {
    world.tiles().filter(|(_, tile)| tile.disaster.is_some()).count()
}

/// 1 if nothing is lacking, and toward 0 as more is.
fn nearness(lacking: f64) -> f32 {
    1.0 / (1.0 + lacking.max(0.0) as f32)
}
