//! The hot path: questions about a prepared board and a prepared cost.

use crate::ManasolveStatus::{self, *};
use crate::boundary::{array, borrow, put, status};
use crate::{ManasolveBoard, ManasolveCost};
use manasolve::protocol::DEFAULT_BUDGET;
use manasolve::{ManaType, Pool, Query};

/// What bears on a query besides the board and the cost. Start from `manasolve_default_options()`.
/// For tags, modifiers and choices, use `manasolve_board_solve`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ManasolveOptions {
    /// The value of X.
    pub x: u32,
    /// The payer's life total. A payment leaves at least 1.
    pub life: u32,
    /// Whether a payment may leave 0 life.
    pub lethal: bool,
    /// Floating mana, in the order WUBRGC.
    pub pool: [u32; 6],
    /// The most work that the query may take.
    pub budget: u64,
}

/// In place of an ability's index: the source is tapped for the activation before it in the list.
pub const MANASOLVE_TAPPED: usize = 1000;
/// The same for a source that is sacrificed.
pub const MANASOLVE_SACRIFICED: usize = 1001;

/// One use of a source.
#[repr(C)]
pub struct ManasolveActivation {
    /// The source's index on the board.
    pub source: usize,
    /// The ability's index on the source, or `MANASOLVE_TAPPED` or `MANASOLVE_SACRIFICED`.
    pub ability: usize,
    /// How many copies are activated at once.
    pub count: u32,
    /// The mana that each copy adds, in the order WUBRGC.
    pub adds: [u32; 6],
}

/// What a payment comes to.
#[repr(C)]
pub struct ManasolvePayment {
    /// How many activations it has.
    pub activations: usize,
    /// The life that it takes, paid or as damage.
    pub life: u32,
    /// The pool afterward, in the order WUBRGC.
    pub floating: [u32; 6],
}

/// X as 0, 20 life, an empty pool, and the protocol's budget.
#[unsafe(no_mangle)]
pub extern "C" fn manasolve_default_options() -> ManasolveOptions {
    ManasolveOptions { x: 0, life: 20, lethal: false, pool: [0; 6], budget: DEFAULT_BUDGET.into() }
}

#[inline(always)]
unsafe fn ask(
    board: *const ManasolveBoard,
    cost: *const ManasolveCost,
    options: *const ManasolveOptions,
    question: impl FnOnce(Query<'_>) -> Result<bool, ManasolveStatus>,
) -> Result<bool, ManasolveStatus> {
    // SAFETY: the crate's contract.
    let (query, options) = unsafe { (borrow(board)?.0.query(&borrow(cost)?.0), borrow(options)) };
    let Ok(&ManasolveOptions { x, life, lethal, pool: amounts, budget }) = options else {
        return question(query.budget(DEFAULT_BUDGET.into()));
    };
    let mut pool = Pool::new();
    for (mana, amount) in ManaType::ALL.into_iter().zip(amounts).filter(|&(_, amount)| amount > 0) {
        pool.add(mana, amount).map_err(|_| ManasolveLimit)?;
    }
    question(query.x(x).life(life).lethal(lethal).pool(&pool).budget(budget))
}

/// Whether the cost can be paid, with the default options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_can_pay(
    board: *const ManasolveBoard,
    cost: *const ManasolveCost,
) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    let answer = unsafe { borrow(board).ok().zip(borrow(cost).ok()) }
        .and_then(|(board, cost)| board.0.quick_verdict(&cost.0));
    // SAFETY: the same.
    answer.map_or_else(
        || unsafe { manasolve_can_pay_with(board, cost, std::ptr::null()) },
        |answer| status(|| Ok(answer)),
    )
}

/// Whether the cost can be paid. Null options are the default ones, here and below.
#[inline(never)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_can_pay_with(
    board: *const ManasolveBoard,
    cost: *const ManasolveCost,
    options: *const ManasolveOptions,
) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    status(|| unsafe { ask(board, cost, options, |query| Ok(query.can_pay()?)) })
}

/// Writes to `answers`, for each of `count` costs, whether it can be paid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_castable(
    board: *const ManasolveBoard,
    costs: *const *const ManasolveCost,
    count: usize,
    options: *const ManasolveOptions,
    answers: *mut ManasolveStatus,
) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    let Some(costs) =
        unsafe { array(costs, count) }.filter(|_| !board.is_null() && (count == 0 || !answers.is_null()))
    else {
        return ManasolveNullPointer;
    };
    for (index, &cost) in costs.iter().enumerate() {
        // SAFETY: the crate's contract.
        unsafe { answers.add(index).write(manasolve_can_pay_with(board, cost, options)) };
    }
    ManasolveYes
}

/// Writes the largest X that can be paid to `x`. `MANASOLVE_NO` if not even 0 can.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_max_x(
    board: *const ManasolveBoard,
    cost: *const ManasolveCost,
    options: *const ManasolveOptions,
    x: *mut u32,
) -> ManasolveStatus {
    // SAFETY: the crate's contract.
    status(|| unsafe {
        ask(board, cost, options, |query| Ok(query.max_x()?.map(|largest| put(x, || largest)).is_some()))
    })
}

/// Finds the best payment, and writes its activations in order, each followed by the permanents that it taps and
/// sacrifices. If there are more than `capacity`, the
/// result is `MANASOLVE_BUFFER_TOO_SMALL`, and `payment` says how many. The board is not changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manasolve_pay(
    board: *const ManasolveBoard,
    cost: *const ManasolveCost,
    options: *const ManasolveOptions,
    activations: *mut ManasolveActivation,
    capacity: usize,
    payment: *mut ManasolvePayment,
) -> ManasolveStatus {
    if payment.is_null() || activations.is_null() && capacity > 0 {
        return ManasolveNullPointer;
    }
    let pay = |query: Query<'_>| {
        let (found, mut count) = (query.pay()?, 0);
        let mut write = |activation| {
            if count < capacity {
                // SAFETY: the crate's contract, and the check just above.
                unsafe { activations.add(count).write(activation) };
            }
            count += 1;
        };
        for step in found.steps() {
            let manasolve::Activation { source, ability, count, adds } = step.activation;
            write(ManasolveActivation { source, ability, count, adds: ManaType::ALL.map(|mana| adds[mana]) });
            for (payers, ability) in [(step.taps, MANASOLVE_TAPPED), (step.sacrifices, MANASOLVE_SACRIFICED)]
            {
                payers.into_iter().for_each(|source| {
                    write(ManasolveActivation { source, ability, count: 1, adds: [0; 6] })
                });
            }
        }
        let floating = found.floating();
        let summary = ManasolvePayment {
            activations: count,
            life: found.life(),
            floating: ManaType::ALL.map(|mana| floating[mana]),
        };
        // SAFETY: the crate's contract.
        unsafe { payment.write(summary) };
        if count <= capacity { Ok(true) } else { Err(ManasolveBufferTooSmall) }
    };
    // SAFETY: the crate's contract.
    status(|| unsafe { ask(board, cost, options, pay) })
}
