//! The untapped sources that are not common singles, in an order that does not depend on the board's.

use super::Unplanned;
use super::price::Ranks;
use super::singles::Singles;
use crate::Board;
use crate::solver::source::profile::Profile;
use arrayvec::ArrayVec;

const MOST_OTHERS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Other<'a> {
    /// All that tells it from unlike ones, as one number, so that they are sorted without a branch for each field.
    order: u128,
    pub(super) profile: &'a Profile,
    pub(super) index: u8,
}

pub(super) type Others<'a> = ArrayVec<Other<'a>, MOST_OTHERS>;

#[inline(always)]
pub(super) fn list<'a>(
    board: &'a Board,
    singles: &Singles<'_>,
    ranks: Option<&Ranks<'_>>,
    others: &mut Others<'a>,
) -> Result<(), Unplanned> {
    for index in singles.others() {
        let entry = singles.entries[usize::from(index)];
        let (profile, rank) = (board.profile(entry), ranks.map_or(0, |ranks| ranks.of(index.into())));
        let details =
            u64::from(rank as u32) << 16 | u64::from(entry.is_snow()) << 8 | u64::from(entry.untapped);
        let other =
            Other { order: u128::from(profile.precedence.0) << 64 | u128::from(details), profile, index };
        others.try_push(other).map_err(|_| Unplanned)?;
        let mut place = others.len() - 1;
        while place > 0 && others[place - 1].order > other.order {
            others[place] = others[place - 1];
            place -= 1;
            others[place] = other;
        }
    }
    Ok(())
}
