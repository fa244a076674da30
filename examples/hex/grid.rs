//! The cells of the map, their names, and which of them touch.

use hexx::Hex;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::LazyLock;

const RADIUS: u32 = 5;
pub(crate) const CELLS: usize = Hex::range_count(RADIUS) as usize;

/// A place on the map, named by its row and its diagonal. The center is `f6`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Cell(u8);

/// In reading order.
static HEXES: LazyLock<Vec<Hex>> = LazyLock::new(|| {
    let mut hexes: Vec<_> = Hex::ZERO.range(RADIUS).collect();
    hexes.sort_by_key(|hex| (hex.y, hex.x));
    hexes
});

static NEIGHBORS: LazyLock<Vec<Vec<Cell>>> = LazyLock::new(|| {
    let at = |hex| Cell::all().find(|cell| cell.hex() == hex);
    HEXES.iter().map(|hex| hex.all_neighbors().into_iter().filter_map(at).collect()).collect()
});

impl Cell {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CELLS as u8).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn hex(self) -> Hex {
        HEXES[self.index()]
    }

    pub(crate) fn neighbors(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        NEIGHBORS[self.index()].iter().copied()
    }

    /// The cell and its neighbors.
    pub(crate) fn area(self) -> impl Iterator<Item = Self> + Clone {
        [self].into_iter().chain(self.neighbors())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Hex { x, y } = self.hex() + RADIUS as i32;
        write!(f, "{}{}", char::from(b'a' + y as u8), x + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::all().find(|cell| cell.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            format!("there is no cell `{name}`: the map has those within {RADIUS} steps of `f6`")
        })
    }
}
