//! Paying: every cost goes to the solver from here.

mod audit;
mod change;
mod charge;
mod memo;
mod payment;
mod prices;
mod purse;

pub(super) use change::Change;
pub(super) use charge::Charge;
pub(super) use payment::{ManaCounts, Payment, Use};
pub(super) use prices::{Listing, Prices};
pub(super) use purse::{Bill, Purse};

/// The numbers of the bits that are set, from the lowest.
#[inline]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest)
    })
}
