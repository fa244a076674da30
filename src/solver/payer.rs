//! The player who pays: a board with a life total, a pool and a budget.

use super::meter::Meter;
use super::pay::payment::{Payee, Spent};
use super::source::pool;
use crate::{Board, Mana, PayError, Payment, Pool, Query, Spell};

/// A board with its player's life and pool. It answers questions about several spells, and
/// [`query`](Self::query) starts one about a single spell.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Payer<'a> {
    pub(super) board: &'a Board,
    pub(super) pool: &'a Pool,
    pub(super) life: u32,
    pub(super) lethal: bool,
    pub(super) budget: u64,
}

impl<'a> Payer<'a> {
    #[inline]
    pub(super) fn new(board: &'a Board) -> Self {
        Self { board, pool: &pool::EMPTY, life: 20, lethal: false, budget: u64::MAX }
    }

    /// Sets the life total, which is 20 by default. A payment leaves at least 1.
    #[inline]
    pub fn life(self, life: u32) -> Self {
        Self { life, ..self }
    }

    /// Sets whether a payment may leave 0 life.
    #[inline]
    pub fn lethal(self, lethal: bool) -> Self {
        Self { lethal, ..self }
    }

    /// Sets the floating mana, which is spent before any source is used.
    #[inline]
    pub fn pool(self, pool: &'a Pool) -> Self {
        Self { pool, ..self }
    }

    /// Limits the work of each question, which is unlimited by default. Past it, the answer is
    /// [`PayError::OutOfBudget`]. The count is the same on every machine, and a budget never changes an
    /// answer that it allows.
    #[inline]
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Starts a question about one spell.
    #[inline]
    pub fn query(self, spell: impl Into<Spell<'a>>) -> Query<'a> {
        Query::new(self, spell.into())
    }

    /// For each spell of a hand, whether it could be cast by itself.
    #[inline]
    pub fn castable<S: Into<Spell<'a>>>(
        self,
        hand: impl IntoIterator<Item = S>,
    ) -> impl Iterator<Item = Result<bool, PayError>> {
        let meter = self.meter();
        hand.into_iter().map(move |spell| self.decide(&spell.into(), &meter))
    }

    /// The pool after a payment that this payer made, with its snow and restrictions.
    ///
    /// # Errors
    /// The payment is from another board or pool, or leaves more mana than a pool holds.
    pub fn pool_after(&self, payment: &Payment) -> Result<Pool, PayError> {
        let mut pool = Pool::new();
        for row in payment.mana().filter(|row| row.payee == Payee::Floating) {
            let index = usize::from(row.source);
            let of_source = || {
                let entry = *self.board.entries().get(index)?;
                Some((
                    entry.is_snow(),
                    &self.board.profile(entry).abilities.get(usize::from(row.ability))?.restriction,
                ))
            };
            let of_pool = || self.pool.parts.get(index).map(|part| (part.mana.snow, &part.restriction));
            let traits = if row.spent == Spent::Pool { of_pool() } else { of_source() };
            let (snow, restriction) = traits.ok_or(PayError::NoSuchSource(index))?;
            pool.add_restricted(Mana { kind: row.mana, snow }, row.amount, restriction)?;
        }
        Ok(pool)
    }

    /// The same player once a payment is made and the phase is over, with `board` as what is left.
    pub(super) fn after<'b>(&self, board: &'b Board, life_paid: u32) -> Payer<'b> {
        Payer { life: self.life - life_paid, lethal: self.lethal, budget: self.budget, ..Payer::new(board) }
    }

    #[inline]
    pub(super) fn meter(&self) -> Meter {
        Meter::new(self.budget)
    }

    /// The most life that can be paid.
    #[inline]
    pub(super) fn spare_life(&self) -> u32 {
        self.life.saturating_sub(u32::from(!self.lethal))
    }
}
