//! The player who pays: a board with a life total, a pool and a budget.

use super::board::Asset;
use super::life::Life;
use super::meter::Meter;
use super::pay::payment::{Payee, Spent};
use super::source::pool::{self, Traits};
use crate::{Ability, Board, ManaTypes, PayError, Payment, Pool, Query, Spell, Tags};

/// With no more usable sources than this, the search by ranks and the default order always runs to its end.
const FEW_SOURCES: u32 = 8;

/// A board with its player's life and pool. It answers questions about several spells, and
/// [`query`](Self::query) starts one about a single spell.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Payer<'a> {
    pub(super) board: &'a Board,
    pub(super) pool: &'a Pool,
    pub(super) life: i64,
    pub(super) lethal: bool,
    pub(super) life_colors: ManaTypes,
    pub(super) budget: u64,
    pub(super) effort: u64,
}

impl<'a> Payer<'a> {
    /// The [effort](Self::effort) unless another is set. It takes about a millisecond.
    pub const DEFAULT_EFFORT: u64 = 100_000;

    #[inline]
    pub(super) fn new(board: &'a Board) -> Self {
        Self {
            board,
            pool: &pool::EMPTY,
            life: 20,
            lethal: false,
            life_colors: ManaTypes::empty(),
            budget: u64::MAX,
            effort: Self::DEFAULT_EFFORT,
        }
    }

    /// Sets the life total, which is 20 by default. A payment leaves at least 1, or where the total is less than that
    /// already, no less than there is. A total past `u32::MAX` counts as that.
    #[inline]
    pub fn life(self, life: impl Into<i64>) -> Self {
        // No payment can tell lower totals apart, and sums of these cannot overflow.
        Self { life: life.into().clamp(i64::MIN / 4, u32::MAX.into()), ..self }
    }

    /// Sets whether a payment may be lethal. It can then pay all the life that there is, and take any damage.
    #[inline]
    pub fn lethal(self, lethal: bool) -> Self {
        Self { lethal, ..self }
    }

    /// Lets the player pay 2 life in place of each mana of these colors that a cost or a mana ability asks for.
    /// That life counts as mana toward a minimum, and never pays generic mana.
    #[inline]
    pub fn life_for(self, colors: ManaTypes) -> Self {
        Self { life_colors: colors, ..self }
    }

    /// Sets the floating mana, which is spent before any source is used.
    #[inline]
    pub fn pool(self, pool: &'a Pool) -> Self {
        Self { pool, ..self }
    }

    /// Limits the work of each question, which is unlimited by default. If no payment is known by then, the answer is
    /// [`PayError::OutOfBudget`], and otherwise the best so far, which is not [proved](Payment::is_proved_best). The
    /// count is the same on every machine.
    #[inline]
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Sets how much work goes into bettering a payment that takes the least life, in the units of the budget. What
    /// is cut off there is not [proved best](Payment::is_proved_best). On up to 8 sources, the ranks and the
    /// default order never are.
    #[inline]
    pub fn effort(self, effort: u64) -> Self {
        Self { effort, ..self }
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

    /// The pool after a payment that this payer made, with its snow and restrictions. Parts that are alike are joined.
    /// The mana of sources comes without their tags.
    ///
    /// # Errors
    /// The payment is from another board or pool, or leaves more mana than a pool holds.
    pub fn pool_after(&self, payment: &Payment) -> Result<Pool, PayError> {
        self.floating(payment, false)
    }

    pub(super) fn floating(&self, payment: &Payment, has_origins: bool) -> Result<Pool, PayError> {
        let mut pool = Pool::new();
        for row in payment.mana().filter(|row| row.payee == Payee::Floating) {
            let index = usize::from(row.source);
            let of_source = || {
                let entry = *self.board.entries().get(index)?;
                let profile = self.board.profile(entry);
                let restriction = &profile.abilities.get(usize::from(row.ability))?.restriction;
                let origin = if has_origins { &profile.tags } else { Tags::NONE };
                Some(Traits { snow: entry.is_snow(), restriction, origin })
            };
            let of_pool = || self.pool.parts.get(index).map(|part| part.traits());
            let traits = if row.spent == Spent::Pool { of_pool() } else { of_source() };
            pool.join(row.mana, row.amount, traits.ok_or(PayError::NoSuchSource(index))?)?;
        }
        Ok(pool)
    }

    /// The life total after a payment that this payer made: less its [life](Payment::life), and with any that it gains.
    ///
    /// # Errors
    /// The payment is from another board.
    pub fn life_after(&self, payment: &Payment) -> Result<i64, PayError> {
        let mut life = self.life - i64::from(payment.life());
        for activation in payment.activations() {
            self.board.check_ability(activation.source, activation.ability)?;
            let gain = self.board.abilities(activation.source)[activation.ability].gain;
            life += i64::from(gain) * i64::from(activation.count);
        }
        Ok(life)
    }

    #[inline]
    pub(super) fn meter(&self) -> Meter {
        Meter::new(self.budget)
    }

    pub(super) fn has_few_sources(&self) -> bool {
        let asset = if self.board.is_intricate { Asset::Presence } else { Asset::Tap };
        (0..self.board.len()).map(|index| self.board.left(index, asset)).sum::<u32>() <= FEW_SOURCES
    }

    /// The symbols of an ability's fee that the player can pay with life, by index.
    #[inline]
    pub(super) fn life_may_pay(&self, ability: &Ability) -> impl Iterator<Item = usize> {
        (0..ability.fee.len()).filter(|&index| ability.fee[index].types().intersects(self.life_colors))
    }

    /// Those of them for which `choice` has a bit.
    pub(super) fn chosen_for_life(&self, ability: &Ability, choice: u8) -> impl Iterator<Item = usize> {
        self.life_may_pay(ability)
            .zip(0..8)
            .filter_map(move |(symbol, bit)| (choice >> bit & 1 != 0).then_some(symbol))
    }

    #[inline]
    pub(super) fn life_total(&self) -> Life {
        Life::new(self.life, self.lethal)
    }

    /// The most life that can be paid without gaining any.
    #[inline]
    pub(super) fn spare_life(&self) -> u32 {
        self.life_total().spare()
    }
}
