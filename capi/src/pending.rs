//! Paying by hand.

use crate::ManasolveCost;
use crate::ManasolveStatus::{self, ManasolveOutOfRange};
use crate::boundary::{borrow, borrow_mut, create, free, required, status};
use manasolve::{Mana, ManaType, PendingCost};
use std::ffi::c_char;
use std::ptr::null_mut;

/// A cost that a player pays one mana at a time, in any order.
pub struct ManasolvePending(PendingCost);

fn mana(letter: c_char, snow: bool) -> Result<Mana, ManasolveStatus> {
    Ok(Mana { kind: ManaType::from_letter(letter.to_ne_bytes()[0].into()).ok_or(ManasolveOutOfRange)?, snow })
}

/// Starts to pay a cost with this value of X. Returns null on an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_pending_new(
    cost: *const ManasolveCost,
    x: u32,
    error: *mut *mut c_char,
) -> *mut ManasolvePending {
    // SAFETY: the crate's contract.
    unsafe { create(error, || Ok(ManasolvePending(PendingCost::with_x(&required(cost)?.0, x)?))) }
}

/// Frees a pending cost. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_pending_free(pending: *mut ManasolvePending) {
    // SAFETY: the crate's contract.
    unsafe { free(pending) }
}

/// Whether one mana, given as a letter of WUBRGC, can help to pay what is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_pending_is_needed(
    pending: *const ManasolvePending,
    letter: c_char,
    snow: bool,
) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    status(|| Ok(unsafe { borrow(pending) }?.0.is_needed(mana(letter, snow)?)))
}

/// Hands over one mana. `MANASOLVE_NO` if it is not needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_pending_add_mana(
    pending: *mut ManasolvePending,
    letter: c_char,
    snow: bool,
) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    status(|| Ok(unsafe { borrow_mut(pending) }?.0.add_mana(mana(letter, snow)?).is_ok()))
}

/// Pays 2 life for a Phyrexian symbol. `MANASOLVE_NO` if that is not needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_pending_pay_life(pending: *mut ManasolvePending) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    status(|| Ok(unsafe { borrow_mut(pending) }?.0.pay_life().is_ok()))
}

/// Takes back the last mana or life. `MANASOLVE_NO` if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_pending_undo(pending: *mut ManasolvePending) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    status(|| Ok(unsafe { borrow_mut(pending) }?.0.undo().is_some()))
}

/// Whether nothing is left to pay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_pending_is_paid(pending: *const ManasolvePending) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    status(|| Ok(unsafe { borrow(pending) }?.0.is_paid()))
}

/// What is left to pay, as a new cost. Null if `pending` is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_pending_remaining(pending: *const ManasolvePending) -> *mut ManasolveCost {
    // SAFETY: the crate's contract.
    unsafe { create(null_mut(), || Ok(ManasolveCost(required(pending)?.0.remaining()))) }
}
