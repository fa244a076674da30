//! The C interface. It converts, and decides nothing. `include/manasolve.h` is generated from it.
//!
//! # Safety
//!
//! Every function has the same contract. A pointer is null, or valid for what its type and any length
//! beside it say. A handle comes from this library and has not been freed, and one that is passed as
//! mutable is in use by no other thread.

#![allow(unsafe_code, reason = "this is the C interface")]
#![allow(clippy::missing_safety_doc, reason = "the one contract is stated above")]

mod board;
mod boundary;
mod cost;
mod pending;
mod query;

pub use {board::*, cost::*, pending::*, query::*};

use boundary::{bytes, guarded, into_c_string};
use manasolve::protocol::{self, Context, Problem, Reply};
use std::ffi::{CString, c_char};

/// An answer, or below zero, why there is none. Compare it with `MANASOLVE_YES`: an error is not zero.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ManasolveStatus {
    /// The answer is yes, or the change was made.
    ManasolveYes = 1,
    /// The answer is no, or the change was refused.
    ManasolveNo = 0,
    /// A pointer is null.
    ManasolveNullPointer = -1,
    /// There is no such source, or no such type of mana.
    ManasolveOutOfRange = -2,
    /// The cost has a joke symbol.
    ManasolveUnpayableSymbol = -3,
    /// The work budget ran out. Nothing is known about whether the cost can be paid.
    ManasolveOutOfBudget = -4,
    /// A limit of size was passed.
    ManasolveLimit = -5,
    /// There is a payment, but no room for its activations.
    ManasolveBufferTooSmall = -6,
    /// A fault in the library.
    ManasolveInternal = -7,
}

/// Answers one request of the JSON protocol. The reply is never null; free it with `manasolve_free_string`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_solve(request_json: *const c_char) -> *mut c_char {
    // SAFETY: the crate's contract.
    reply(|| Ok(protocol::solve_json(unsafe { bytes(request_json) }?, Context::default())))
}

/// Frees a string from this library. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_free_string(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: by the crate's contract, it came from `CString::into_raw`.
        drop(unsafe { CString::from_raw(text) });
    }
}

fn reply(solve: impl FnOnce() -> Result<String, Problem>) -> *mut c_char {
    into_c_string(guarded(solve).unwrap_or_else(|error| protocol::to_json(&Reply::from(error))))
}
