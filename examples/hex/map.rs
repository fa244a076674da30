//! The world, drawn as text.

use crate::grid::Cell;
use crate::world::{Terrain, Tile, World};
use hexx::DoubledHexMode;

/// Each row is shifted by half a cell against the next.
const HALF_CELL: usize = 4;

/// Each tile takes two lines: its name and terrain, then its houses and disaster. The frontier shows its names.
pub(crate) fn draw(world: &World) -> String {
    let tiles =
        world.tiles().map(|(cell, tile)| (cell, [format!("{cell} {}", ground(tile)), occupants(tile)]));
    lay_out(tiles.chain(world.frontier().map(|cell| (cell, [format!("·{cell}·"), String::new()]))).collect())
}

pub(crate) fn draw_picture(picture: &[(Cell, Terrain)]) -> String {
    let tiles =
        picture.iter().map(|&(cell, terrain)| (cell, [format!("{cell} {}", short(terrain)), String::new()]));
    lay_out(tiles.collect())
}

fn short(name: impl std::fmt::Debug) -> String {
    format!("{:.3}", format!("{name:?}"))
}

fn ground(tile: &Tile) -> String {
    if tile.terrain == Terrain::Water { format!("~{}~", tile.water) } else { short(tile.terrain) }
}

fn occupants(tile: &Tile) -> String {
    let houses = tile.village.map(|village| format!("⌂{}", village.houses));
    let disaster = tile.disaster.map(|disaster| format!("!{}", short(disaster.kind)));
    houses.into_iter().chain(disaster).collect()
}

fn lay_out(mut cells: Vec<(Cell, [String; 2])>) -> String {
    let place = |cell: Cell| cell.hex().to_doubled_coordinates(DoubledHexMode::DoubledWidth);
    let left = cells.iter().map(|&(cell, _)| place(cell)[0]).min().unwrap_or(0);
    cells.sort_by_key(|(cell, _)| cell.index());
    let mut lines = Vec::new();
    for row in cells.chunk_by(|(a, _), (b, _)| place(*a)[1] == place(*b)[1]) {
        lines.extend([0, 1].map(|part| {
            let line = row.iter().fold(String::new(), |line, (cell, text)| {
                let indent = (place(*cell)[0] - left) as usize * HALF_CELL;
                format!("{line:indent$}{:^1$}", text[part], 2 * HALF_CELL)
            });
            line.trim_end().to_owned()
        }));
    }
    lines.join("\n")
}
