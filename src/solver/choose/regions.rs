//! Walks over the different sets of sources that pay a cost.
//!
//! A region gives each class of identical sources a least and a most that a payment may use. The best
//! payment under the maxima splits a region: every other payment worth having uses fewer of some class
//! than it does, and each part takes one class as the first of which that is true.

use super::Preferences;
use crate::solver::error::unless_refused;
use crate::solver::meter::Meter;
use crate::{Board, PayError, Payment};
use alloc::{vec, vec::Vec};

/// How many copies there are, or are used, of each class.
pub(super) type ByClass = Vec<u32>;

#[derive(Clone, Debug)]
pub(super) struct Region {
    pub(super) least: ByClass,
    pub(super) most: ByClass,
}

/// The untapped sources of a board, by class.
#[derive(Clone, Debug)]
pub(super) struct Classes {
    /// The sources of each class, by index.
    pub(super) members: Vec<Vec<usize>>,
    class_of: Vec<usize>,
    pub(super) whole: Region,
}

impl Classes {
    /// Identical sources of different ranks are of different classes. The required ones are used in every region.
    pub(super) fn new(board: &Board, preferences: &Preferences<'_>) -> Self {
        let mut keys = Vec::new();
        let mut classes = Self {
            members: Vec::new(),
            class_of: vec![0; board.len()],
            whole: Region { least: Vec::new(), most: Vec::new() },
        };
        for (index, entry) in board.entries().iter().enumerate().filter(|(_, entry)| entry.untapped > 0) {
            let key = (entry.kind(), preferences.rank(index), preferences.requires(index));
            let class = keys.iter().position(|known| *known == key).unwrap_or_else(|| {
                keys.push(key);
                classes.members.push(Vec::new());
                classes.whole.least.push(0);
                classes.whole.most.push(0);
                keys.len() - 1
            });
            classes.members[class].push(index);
            classes.class_of[index] = class;
            classes.whole.most[class] += board.untapped(index);
            classes.whole.least[class] += if preferences.requires(index) { board.untapped(index) } else { 0 };
        }
        classes
    }

    /// How many copies of each class a payment uses.
    pub(super) fn used(&self, payment: &Payment) -> ByClass {
        let mut used = vec![0; self.members.len()];
        payment
            .activations()
            .for_each(|activation| used[self.class_of[activation.source]] += activation.count);
        used
    }

    /// The board with `change` applied to each source and the share of `copies` that falls to it, the
    /// earliest sources of a class first.
    fn apportion(
        &self,
        board: &Board,
        copies: &[u32],
        meter: &Meter,
        change: fn(u32, u32) -> u32,
    ) -> Result<Board, PayError> {
        meter.spend(40 + 4 * board.len())?;
        let mut changed = board.clone();
        for (members, mut left) in self.members.iter().zip(copies.iter().copied()) {
            for &index in members {
                let share = left.min(board.untapped(index));
                changed.set_untapped(index, change(board.untapped(index), share));
                left -= share;
            }
        }
        changed.settle();
        Ok(changed)
    }

    /// The board with only this many copies of each class untapped.
    pub(super) fn only(&self, board: &Board, copies: &[u32], meter: &Meter) -> Result<Board, PayError> {
        self.apportion(board, copies, meter, |_, share| share)
    }

    /// The board with this many more copies of each class tapped.
    pub(super) fn without(&self, board: &Board, copies: &[u32], meter: &Meter) -> Result<Board, PayError> {
        self.apportion(board, copies, meter, |untapped, share| untapped - share)
    }

    /// The best payment under a region's maxima, and what it uses.
    pub(super) fn best_in(
        &self,
        board: &Board,
        region: &Region,
        meter: &Meter,
        pay: impl FnOnce(&Board) -> Result<Payment, PayError>,
    ) -> Result<Option<(Payment, ByClass)>, PayError> {
        let payment = unless_refused(pay(&self.only(board, &region.most, meter)?))?;
        Ok(payment.map(|payment| {
            let used = self.used(&payment);
            (payment, used)
        }))
    }
}

impl Region {
    /// The parts of this region in which some class is used less than in `used`.
    pub(super) fn split(mut self, used: &[u32], meter: &Meter) -> Result<Vec<Self>, PayError> {
        let mut parts = Vec::new();
        for (class, &copies) in used.iter().enumerate() {
            if copies > self.least[class] {
                meter.spend(10 + used.len())?;
                let mut part = self.clone();
                part.most[class] = copies - 1;
                parts.push(part);
                self.least[class] = copies;
            }
        }
        Ok(parts)
    }
}
