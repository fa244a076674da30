//! What every function does at the boundary: check pointers, stop panics, and hand over ownership.

use crate::ManasolveStatus::{self, *};
use manasolve::protocol::{self, Problem, Reply};
use manasolve::{PayError, TapError};
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

pub(crate) fn null_pointer() -> Problem {
    Problem::new("null_pointer", "a pointer is null")
}

pub(crate) unsafe fn bytes<'a>(text: *const c_char) -> Result<&'a [u8], Problem> {
    // SAFETY: the crate's contract.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes()).ok_or_else(null_pointer)
}

pub(crate) unsafe fn text<'a>(text: *const c_char) -> Result<&'a str, Problem> {
    // SAFETY: the crate's contract.
    str::from_utf8(unsafe { bytes(text) }?).map_err(|error| Problem::new("invalid_utf8", error))
}

/// An array, which may be null where it is empty.
pub(crate) unsafe fn array<'a, T>(items: *const T, count: usize) -> Option<&'a [T]> {
    // SAFETY: the crate's contract.
    if items.is_null() {
        (count == 0).then_some(&[])
    } else {
        Some(unsafe { std::slice::from_raw_parts(items, count) })
    }
}

#[inline(always)]
pub(crate) unsafe fn borrow<'a, T>(handle: *const T) -> Result<&'a T, ManasolveStatus> {
    // SAFETY: the crate's contract.
    unsafe { handle.as_ref() }.ok_or(ManasolveNullPointer)
}

#[inline(always)]
pub(crate) unsafe fn borrow_mut<'a, T>(handle: *mut T) -> Result<&'a mut T, ManasolveStatus> {
    // SAFETY: the crate's contract.
    unsafe { handle.as_mut() }.ok_or(ManasolveNullPointer)
}

/// Like [`borrow`], for a function that reports its error as JSON.
pub(crate) unsafe fn required<'a, T>(handle: *const T) -> Result<&'a T, Problem> {
    // SAFETY: the crate's contract.
    unsafe { borrow(handle) }.map_err(|_| null_pointer())
}

/// Writes a result to memory that may not be initialized, unless the caller wants none.
pub(crate) unsafe fn put<T>(place: *mut T, value: impl FnOnce() -> T) {
    if !place.is_null() {
        // SAFETY: the crate's contract.
        unsafe { place.write(value()) };
    }
}

pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: by the crate's contract, it came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(handle) });
    }
}

/// JSON escapes a zero byte, and a printed cost has none.
pub(crate) fn into_c_string(text: String) -> *mut c_char {
    CString::new(text).map_or(null_mut(), CString::into_raw)
}

pub(crate) fn guarded<T>(job: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(job))
        .unwrap_or_else(|_| Err(Problem::new("internal", "the library panicked")))
}

/// Runs a job, and tells the caller of its error, if the caller asks.
pub(crate) unsafe fn reported<T>(
    error: *mut *mut c_char,
    job: impl FnOnce() -> Result<T, Problem>,
) -> Option<T> {
    let outcome = guarded(job);
    let reply = |error: &Problem| into_c_string(protocol::to_json(&Reply::from(error.clone())));
    // SAFETY: the crate's contract.
    unsafe { put(error, || outcome.as_ref().err().map_or(null_mut(), reply)) };
    outcome.ok()
}

/// A new handle, or null.
pub(crate) unsafe fn create<T>(error: *mut *mut c_char, make: impl FnOnce() -> Result<T, Problem>) -> *mut T {
    // SAFETY: the crate's contract.
    unsafe { reported(error, make) }.map_or(null_mut(), |value| Box::into_raw(Box::new(value)))
}

#[inline(always)]
pub(crate) fn status(job: impl FnOnce() -> Result<bool, ManasolveStatus>) -> ManasolveStatus {
    match catch_unwind(AssertUnwindSafe(job)) {
        Ok(Ok(is_yes)) => std::hint::select_unpredictable(is_yes, ManasolveYes, ManasolveNo),
        Ok(Err(status)) => status,
        Err(_) => ManasolveInternal,
    }
}

impl From<PayError> for ManasolveStatus {
    #[cold]
    fn from(error: PayError) -> Self {
        match error {
            _ if error.is_refusal() => ManasolveNo,
            PayError::UnpayableSymbol(_) => ManasolveUnpayableSymbol,
            PayError::OutOfBudget => ManasolveOutOfBudget,
            PayError::Limit(_) => ManasolveLimit,
            _ => ManasolveInternal,
        }
    }
}

impl From<TapError> for ManasolveStatus {
    fn from(error: TapError) -> Self {
        if matches!(error, TapError::NoSuchSource(_) | TapError::NoSuchAbility(_)) {
            ManasolveOutOfRange
        } else {
            ManasolveNo
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(status(|| panic!("a fault")), ManasolveInternal);
        assert_eq!(guarded::<()>(|| panic!("a fault")).unwrap_err().code, "internal");
    }
}
