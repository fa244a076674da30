//! Paying: every cost goes to the solver from here.

mod change;
mod memo;
mod prices;
mod purse;

use crate::solver::Spare;
use crate::{Board, Limit, Source};
use std::cell::Cell;

pub(super) use change::Change;
pub(super) use prices::{Listing, Prices};
pub(super) use purse::{Bill, Purse};

/// Only a thread's first board with sources that are not one plain mana allocates.
#[inline]
fn with_board<T>(sources: &[Source], job: impl FnOnce(&Board) -> T) -> Result<T, Limit> {
    thread_local! {
        static SPARE: Cell<Spare> = Cell::default();
    }
    SPARE.with(|spare| Board::briefly(sources, spare, job))
}

/// The numbers of the bits that are set, from the lowest.
#[inline]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest)
    })
}
