//! The cards of every pile, in one array.
//!
//! Each pile has a stretch with some room to grow. When one runs out, the spare cells are dealt out again.
//! So a pile's capacity is only a rule, and takes no memory.

use super::Area;
use super::card::Cell;

/// The cells that piles can use. An index fits a byte, so it needs no bounds check.
pub(super) const CELLS: usize = u8::MAX as usize;

#[derive(Clone, Copy)]
pub(super) struct Piles {
    cells: [Cell; CELLS + 1],
    /// Where each stretch starts. The next one's start is its end.
    starts: [u8; Area::MOST + 1],
    lens: [u8; Area::MOST],
}

impl Piles {
    pub(super) const EMPTY: Self =
        Self { cells: [Cell(0); CELLS + 1], starts: [0; Area::MOST + 1], lens: [0; Area::MOST] };

    #[inline]
    pub(super) fn len(&self, area: Area) -> usize {
        self.lens[area.index()].into()
    }

    /// From the bottom up.
    #[inline]
    pub(super) fn get(&self, area: Area) -> &[Cell] {
        &self.cells[self.starts[area.index()].into()..][..self.len(area)]
    }

    #[inline]
    pub(super) fn get_mut(&mut self, area: Area) -> &mut [Cell] {
        let len = self.len(area);
        &mut self.cells[self.starts[area.index()].into()..][..len]
    }

    /// `all` lists every pile. There is a free cell somewhere, since a table has at most [`CELLS`] cards.
    #[inline]
    pub(super) fn push(&mut self, area: Area, cell: Cell, all: &[Area]) {
        let at = area.index();
        if self.starts[at] + self.lens[at] == self.starts[at + 1] {
            self.spread(Some(area), all);
        }
        self.cells[usize::from(self.starts[at] + self.lens[at])] = cell;
        self.lens[at] += 1;
    }

    #[inline]
    pub(super) fn remove(&mut self, area: Area, index: usize, keeps_order: bool) {
        let pile = self.get_mut(area);
        let last = pile.len() - 1;
        if keeps_order && index != last {
            pile.copy_within(index + 1.., index);
        } else {
            pile[index] = pile[last];
        }
        self.lens[area.index()] -= 1;
    }

    /// Deals the spare cells out evenly, with the odd ones and a share more for `needy`, and clears them.
    #[cold]
    pub(super) fn spread(&mut self, needy: Option<Area>, all: &[Area]) {
        let old = *self;
        let spare = CELLS - old.lens.iter().map(|&len| usize::from(len)).sum::<usize>();
        let share = spare / (all.len() + 1);
        let mut room = [0; Area::MOST];
        all.iter().for_each(|area| room[area.index()] = old.len(*area) + share);
        needy.inspect(|area| room[area.index()] += spare - share * all.len());
        for (at, room) in room.into_iter().enumerate() {
            self.starts[at + 1] = self.starts[at] + room as u8;
        }
        self.cells = Self::EMPTY.cells;
        all.iter().for_each(|&area| self.get_mut(area).copy_from_slice(old.get(area)));
    }

    pub(super) fn stocked(&self) -> impl Iterator<Item = (Area, &[Cell])> {
        (0..Area::MOST)
            .map(Area::wrapping)
            .filter(|&area| self.len(area) > 0)
            .map(|area| (area, self.get(area)))
    }
}

impl PartialEq for Piles {
    fn eq(&self, other: &Self) -> bool {
        self.stocked().eq(other.stocked())
    }
}

impl Eq for Piles {}

impl std::hash::Hash for Piles {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.stocked().for_each(|pile| pile.hash(hasher));
    }
}

impl std::fmt::Debug for Piles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let cards = |cells: &[Cell]| cells.iter().map(|cell| cell.card()).collect::<Vec<_>>();
        f.debug_map().entries(self.stocked().map(|(area, cells)| (area, cards(cells)))).finish()
    }
}
