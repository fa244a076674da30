//! The disaster phase.

use crate::grid::Cell;
use crate::laws::{Behavior, Laws, Origin};
use crate::news::News;
use crate::world::{Disaster, DisasterKind, Terrain, World};
use manasolve::framework::Random;

/// Disasters expire, move and spawn together, from the world as it was. Then each changes its tile.
pub(crate) fn run(laws: &Laws, world: &mut World, random: &mut Random, tell: impl FnMut(News, Cell)) {
    let before = *world;
    let mut phase = Phase { laws, before: &before, world, random, tell };
    for (cell, tile) in before.tiles() {
        match tile.disaster {
            Some(disaster) => phase.carry_on(cell, disaster),
            None => phase.spawn(cell),
        }
    }
    for (_, tile) in world.tiles_mut() {
        let law = tile.disaster.map(|disaster| &laws.disasters[disaster.kind]);
        if let Some(&terrain) = law.and_then(|law| law.turns.get(&tile.terrain)) {
            tile.turn_into(terrain);
        }
    }
}

struct Phase<'a, T> {
    laws: &'a Laws,
    before: &'a World,
    world: &'a mut World,
    random: &'a mut Random,
    tell: T,
}

impl<T: FnMut(News, Cell)> Phase<'_, T> {
    fn spawn(&mut self, cell: Cell) {
        for (kind, law) in &self.laws.disasters {
            if self.can_start(kind, cell) && law.chance.strikes(self.random) {
                self.start(kind, cell);
            }
        }
    }

    fn carry_on(&mut self, cell: Cell, Disaster { kind, age }: Disaster) {
        let (law, older) = (&self.laws.disasters[kind], Disaster { kind, age: age.saturating_add(1) });
        if law.years.is_some_and(|years| older.age >= years) {
            self.set(cell, None);
            return (self.tell)(News::DisasterEnds, cell);
        }
        self.set(cell, Some(older));
        match law.behavior {
            Behavior::Stays => {}
            Behavior::Spreads(chance) => {
                for neighbor in cell.neighbors() {
                    if self.can_start(kind, neighbor) && chance.strikes(self.random) {
                        self.start(kind, neighbor);
                    }
                }
            }
            Behavior::Drifts => {
                if let Some(neighbor) = self.random.pick(cell.neighbors()).filter(|&to| self.is_clear(to)) {
                    self.set(cell, None);
                    self.set(neighbor, Some(older));
                }
            }
        }
    }

    fn is_clear(&self, cell: Cell) -> bool {
        [self.before, self.world]
            .iter()
            .all(|world| world.tile(cell).is_some_and(|tile| tile.disaster.is_none()))
    }

    fn can_start(&self, kind: DisasterKind, cell: Cell) -> bool {
        let Some(tile) = self.before.tile(cell).filter(|_| self.is_clear(cell)) else { return false };
        match &self.laws.disasters[kind].starts {
            Origin::On(terrains) => terrains.contains(&tile.terrain),
            Origin::BesideFullWater => {
                tile.terrain != Terrain::Water
                    && self.before.around(cell).any(|neighbor| neighbor.water == self.laws.water.capacity)
            }
            Origin::Houses(least) => tile.village.is_some_and(|village| village.houses >= *least),
        }
    }

    fn start(&mut self, kind: DisasterKind, cell: Cell) {
        self.set(cell, Some(Disaster { kind, age: 0 }));
        (self.tell)(News::DisasterStarts(kind), cell);
    }

    fn set(&mut self, cell: Cell, disaster: Option<Disaster>) {
        if let Some(tile) = self.world.tile_mut(cell) {
            tile.disaster = disaster;
        }
    }
}
