//! Boards.

use crate::ManasolveStatus::{self, ManasolveNullPointer};
use crate::boundary::{
    array, borrow_mut, bytes, create, free, null_pointer, put, reported, required, status, text,
};
use crate::{MANASOLVE_SACRIFICED, MANASOLVE_TAPPED, ManasolveActivation, reply};
use manasolve::protocol::{self, Context, Problem};
use manasolve::{Activation, Amounts, Board, Step};
use std::ffi::c_char;
use std::ptr::null_mut;

/// A player's sources, each known by its index.
pub struct ManasolveBoard(pub(crate) Board);

/// Prepares sources, each in the notation, such as "W|U", "3 Island" or "{1}: WU". Returns null on an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_board_new(
    sources: *const *const c_char,
    count: usize,
    error: *mut *mut c_char,
) -> *mut ManasolveBoard {
    let read = |(index, &source)| {
        // SAFETY: the crate's contract.
        let parsed = unsafe { text(source) }.and_then(|source| Ok(source.parse()?));
        parsed.map_err(|error: Problem| error.within(format_args!("sources[{index}]")))
    };
    // SAFETY: the crate's contract.
    unsafe {
        create(error, || {
            let sources = array(sources, count).ok_or_else(null_pointer)?.iter().enumerate().map(read);
            Ok(ManasolveBoard(Board::new(&sources.collect::<Result<Vec<_>, _>>()?)?))
        })
    }
}

/// A copy that can be changed by itself. Null if `board` is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_board_clone(board: *const ManasolveBoard) -> *mut ManasolveBoard {
    // SAFETY: the crate's contract.
    unsafe { create(null_mut(), || Ok(ManasolveBoard(required(board)?.0.clone()))) }
}

/// Frees a board. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_board_free(board: *mut ManasolveBoard) {
    // SAFETY: the crate's contract.
    unsafe { free(board) }
}

/// Adds an untapped source, and writes its index to `index` unless that is null. Returns whether it did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_board_add(
    board: *mut ManasolveBoard,
    source: *const c_char,
    index: *mut usize,
    error: *mut *mut c_char,
) -> bool {
    // SAFETY: the crate's contract.
    unsafe {
        let added = reported(error, || {
            Ok(borrow_mut(board).map_err(|_| null_pointer())?.0.add(&text(source)?.parse()?)?)
        });
        added.map(|added| put(index, || added)).is_some()
    }
}

/// Taps one copy of a source. `MANASOLVE_NO` if none is untapped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_board_tap(board: *mut ManasolveBoard, index: usize) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    status(|| Ok(unsafe { borrow_mut(board) }?.0.tap(index).map(|()| true)?))
}

/// Taps and sacrifices all that a payment does, given the `count` activations that `manasolve_pay` wrote.
/// `MANASOLVE_NO` if some of that is no longer there, and then nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_board_tap_for(
    board: *mut ManasolveBoard,
    activations: *const ManasolveActivation,
    count: usize,
) -> ManasolveStatus {
    status(|| {
        // SAFETY: the crate's contract.
        let (board, activations) = unsafe { (borrow_mut(board)?, array(activations, count)) };
        let mut steps = Vec::<Step>::new();
        for &ManasolveActivation { source, ability, count, .. } in activations.ok_or(ManasolveNullPointer)? {
            match (ability, steps.last_mut()) {
                (MANASOLVE_TAPPED, Some(step)) => step.taps.push(source),
                (MANASOLVE_SACRIFICED, Some(step)) => step.sacrifices.push(source),
                _ => steps.push(Activation { source, ability, count, adds: Amounts::default() }.into()),
            }
        }
        Ok(board.0.tap_for_steps(steps).map(|()| true)?)
    })
}

/// Puts one copy of a source back in use. `MANASOLVE_NO` if none is tapped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_board_untap(board: *mut ManasolveBoard, index: usize) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    status(|| Ok(unsafe { borrow_mut(board) }?.0.untap(index).map(|()| true)?))
}

/// Puts every source back in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_board_untap_all(board: *mut ManasolveBoard) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    status(|| unsafe { borrow_mut(board) }.map(|board| board.0.untap_all()).map(|()| true))
}

/// Like `manasolve_solve`, with this board in place of the request's `sources`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_board_solve(
    board: *const ManasolveBoard,
    request_json: *const c_char,
) -> *mut c_char {
    reply(|| {
        // SAFETY: the crate's contract.
        let (board, request) = unsafe { (required(board)?, bytes(request_json)?) };
        Ok(protocol::solve_json(request, Context { board: Some(&board.0), cards: None }))
    })
}
