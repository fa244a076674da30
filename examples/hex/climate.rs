//! The three phases in which tiles follow their neighbors.

use crate::laws::Laws;
use crate::world::{Terrain, World};

/// The world a year on, if no card were played and nothing were left to chance.
pub(crate) fn forecast(laws: &Laws, mut world: World) -> World {
    store_averages(laws, &mut world);
    store_inflows(laws, &mut world);
    change_tiles(laws, &mut world);
    world
}

/// A tile under a disaster stores no average, so it skips the two phases that follow.
pub(crate) fn store_averages(laws: &Laws, world: &mut World) {
    let before = *world;
    for (cell, tile) in world.tiles_mut().filter(|(_, tile)| tile.disaster.is_none()) {
        tile.average = laws.green_around(&before, cell);
    }
}

pub(crate) fn store_inflows(laws: &Laws, world: &mut World) {
    for (_, tile) in world.tiles_mut().filter(|(_, tile)| tile.terrain == Terrain::Water) {
        tile.inflow = match tile.average {
            Some(average) if average >= laws.water.fills_at => 1,
            Some(average) if average < laws.water.drains_below => -1,
            _ => 0,
        };
    }
}

/// Each tile reads only what it has stored, so all change at once.
pub(crate) fn change_tiles(laws: &Laws, world: &mut World) {
    for (_, tile) in world.tiles_mut() {
        let Some(average) = tile.average.take() else { continue };
        let law = &laws.terrain[tile.terrain];
        let rise = law.rises.filter(|&(threshold, _)| average >= threshold);
        let fall = law.falls.filter(|&(threshold, _)| average < threshold);
        tile.water =
            tile.water.saturating_add_signed(std::mem::take(&mut tile.inflow)).min(laws.water.capacity);
        match rise.or(fall) {
            Some((_, terrain)) => tile.turn_into(terrain),
            None if tile.terrain == Terrain::Water && tile.water == 0 => tile.turn_into(Terrain::Playa),
            None => {}
        }
    }
}
