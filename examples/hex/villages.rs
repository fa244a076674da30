//! The village phase, and ability points.

use crate::grid::Cell;
use crate::laws::Laws;
use crate::news::News;
use crate::world::{Tile, Village, VillageKind, World};
use manasolve::framework::Random;

/// Villages grow, shrink and die, and new ones spawn.
pub(crate) fn run(laws: &Laws, world: &mut World, random: &mut Random, mut tell: impl FnMut(News, Cell)) {
    let before = *world;
    for (cell, tile) in before.tiles() {
        let thrives =
            || laws.green_around(&before, cell).is_some_and(|green| green >= laws.villages.thrives_at);
        let village = match tile.village {
            Some(village) => aged(laws, tile, village, thrives()),
            None => kind_to_found(laws, world, cell)
                .filter(|_| thrives() && laws.villages.chance.strikes(random))
                .map(|kind| Village::new(kind, 1)),
        };
        match (tile.village, village) {
            (None, Some(_)) => tell(News::VillageSpawns, cell),
            (Some(_), None) => tell(News::VillageDies, cell),
            _ => {}
        }
        world.place(cell, Tile { village, ..*tile });
    }
}

/// The village a year on, if it has a house left.
fn aged(laws: &Laws, tile: &Tile, village: Village, thrives: bool) -> Option<Village> {
    let growth = laws.terrain[tile.terrain].growth;
    let houses = match tile.disaster {
        Some(disaster) => village.houses.saturating_sub(laws.disasters[disaster.kind].razes),
        None => village.houses.saturating_add_signed(if thrives { growth } else { growth.min(0) }),
    };
    let (houses, age) = (houses.min(laws.villages.most_houses), village.age.saturating_add(1));
    (houses > 0).then_some(Village { houses, age, ..village })
}

/// A new village needs fit land with no disaster, and no other village next to it.
fn kind_to_found(laws: &Laws, world: &World, cell: Cell) -> Option<VillageKind> {
    let tile = world.tile(cell).filter(|tile| tile.disaster.is_none())?;
    laws.terrain[tile.terrain]
        .village
        .filter(|_| world.around(cell).all(|neighbor| neighbor.village.is_none()))
}

/// The village of a cell after the Build ability, if it can have one.
pub(crate) fn built(laws: &Laws, world: &World, cell: Cell) -> Option<Village> {
    let village =
        world.tile(cell)?.village.or_else(|| Some(Village::new(kind_to_found(laws, world, cell)?, 0)))?;
    let houses = village.houses.saturating_add(laws.villages.built).min(laws.villages.most_houses);
    (houses > 0).then_some(Village { houses, ..village })
}

/// Each house earns a point. A village gains a level as its gauge fills.
pub(crate) fn earn_points(laws: &Laws, world: &mut World, mut tell: impl FnMut(News, Cell)) {
    let gauge = laws.villages.gauge;
    for (cell, tile) in world.tiles_mut() {
        let Some(village) = tile.village.as_mut().filter(|village| village.points < gauge) else { continue };
        village.points = village.points.saturating_add(village.houses).min(gauge);
        if village.points == gauge && usize::from(village.level) < laws.villages.abilities[village.kind].len()
        {
            village.level += 1;
            tell(News::VillageLevels, cell);
        }
    }
}
