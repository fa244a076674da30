//! The questions that start at a board. Each has X as 0, an empty pool and 20 life.

use crate::{Board, Cost, PayError, Payer, Payment, Query, Shortfall, Spell};

impl Board {
    /// Whether the cost can be paid, with X as 0, an empty pool and 20 life.
    ///
    /// # Errors
    /// See [`Query::can_pay`].
    #[inline]
    pub fn can_pay(&self, cost: &Cost) -> Result<bool, PayError> {
        self.query(cost).can_pay()
    }

    /// The same, if one comparison of tables decides it, as it mostly does. It calls nothing, which matters to a
    /// binding's hot path.
    #[inline(always)]
    #[must_use]
    pub fn quick_verdict(&self, cost: &Cost) -> Option<bool> {
        self.payer().quick_verdict(&Spell::new(cost))
    }

    /// The best payment, with X as 0, an empty pool and 20 life.
    ///
    /// # Errors
    /// See [`Query::pay`].
    #[inline]
    pub fn pay(&self, cost: &Cost) -> Result<Payment, PayError> {
        self.query(cost).pay()
    }

    /// Why the cost cannot be paid, or `None` if it can.
    ///
    /// # Errors
    /// See [`Query::explain`].
    pub fn explain(&self, cost: &Cost) -> Result<Option<Shortfall>, PayError> {
        self.query(cost).explain()
    }

    /// For each cost of a hand, whether it [can be paid](Self::can_pay).
    #[inline]
    pub fn castable<'a>(
        &'a self,
        hand: impl IntoIterator<Item = &'a Cost>,
    ) -> impl Iterator<Item = Result<bool, PayError>> {
        self.payer().castable(hand)
    }

    /// Starts a question about one cost, on which X, life, the pool and more can be set.
    #[inline]
    pub fn query<'a>(&'a self, cost: &'a Cost) -> Query<'a> {
        self.payer().query(cost)
    }

    /// Starts questions about several spells.
    #[inline]
    pub fn payer(&self) -> Payer<'_> {
        Payer::new(self)
    }
}
