//! Costs.

use crate::boundary::{self, borrow, create, free, into_c_string};
use manasolve::Cost;
use std::ffi::c_char;
use std::ptr::null_mut;

/// A parsed cost.
pub struct ManasolveCost(pub(crate) Cost);

/// Reads a cost in any notation. Returns null on an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_cost_parse(
    text: *const c_char,
    error: *mut *mut c_char,
) -> *mut ManasolveCost {
    // SAFETY: the crate's contract.
    unsafe { create(error, || Ok(ManasolveCost(boundary::text(text)?.parse()?))) }
}

/// Frees a cost. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_cost_free(cost: *mut ManasolveCost) {
    // SAFETY: the crate's contract.
    unsafe { free(cost) }
}

/// The cost in braces, to be freed with `manasolve_free_string`. Null if `cost` is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_cost_to_string(cost: *const ManasolveCost) -> *mut c_char {
    // SAFETY: the crate's contract.
    unsafe { borrow(cost) }.map_or(null_mut(), |cost| into_c_string(cost.0.to_string()))
}

/// The mana value with this value of X. NaN if `cost` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_cost_mana_value(cost: *const ManasolveCost, x: u32) -> f64 {
    // SAFETY: the crate's contract.
    unsafe { borrow(cost) }.map_or(f64::NAN, |cost| cost.0.mana_value_with_x(x))
}
