//! A question about one spell.

use super::choose::{self, Preferences};
use super::error::unless_refused;
use super::meter::Meter;
use super::pay::verify;
use super::search;
use crate::{
    AbilityRank, Activation, Board, Colors, Fault, ManaTypes, Modifiers, PayError, Payer, Payment, Payments,
    PendingPayment, Pool, Shortfall, Spell, Step, Tags, Unpaid,
};
use alloc::{borrow::Cow, vec::Vec};

/// A question about paying one cost on one board. [`Board::query`] starts it, with X as 0, an empty
/// pool and 20 life.
///
/// ```
/// use manasolve::{Board, Cost, Pool, Source};
///
/// let cost: Cost = "{X}{R}{G/P}".parse()?;
/// let board = Board::new(&["3 Mountain".parse::<Source>()?])?;
/// let pool: Pool = "C".parse()?;
/// let query = board.query(&cost).x(2).life(5).pool(&pool);
///
/// assert_eq!(query.pay()?.life(), 2);
/// assert_eq!(query.max_x()?, Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Query<'a> {
    pub(super) payer: Payer<'a>,
    pub(super) spell: Spell<'a>,
    pub(super) preferences: Preferences<'a>,
}

impl<'a> Query<'a> {
    #[inline]
    pub(super) fn new(payer: Payer<'a>, spell: Spell<'a>) -> Self {
        Self { payer, spell, preferences: Preferences::default() }
    }

    /// Sets the value of X.
    #[inline]
    pub fn x(self, x: u32) -> Self {
        Self { spell: self.spell.x(x), ..self }
    }

    /// Sets the spell's tags, which restricted mana looks for.
    #[inline]
    pub fn tags(self, tags: &'a Tags) -> Self {
        Self { spell: self.spell.tags(tags), ..self }
    }

    /// Sets the increases, reductions and other effects on the cost.
    #[inline]
    pub fn modifiers(self, modifiers: &'a Modifiers) -> Self {
        Self { spell: self.spell.modifiers(modifiers), ..self }
    }

    /// See [`Payer::life`].
    #[inline]
    pub fn life(self, life: impl Into<i64>) -> Self {
        Self { payer: self.payer.life(life), ..self }
    }

    /// See [`Payer::lethal`].
    #[inline]
    pub fn lethal(self, lethal: bool) -> Self {
        Self { payer: self.payer.lethal(lethal), ..self }
    }

    /// See [`Payer::life_for`].
    #[inline]
    pub fn life_for(self, colors: ManaTypes) -> Self {
        Self { payer: self.payer.life_for(colors), ..self }
    }

    /// See [`Payer::effort`].
    #[inline]
    pub fn effort(self, effort: u64) -> Self {
        Self { payer: self.payer.effort(effort), ..self }
    }

    /// See [`Payer::pool`].
    #[inline]
    pub fn pool(self, pool: &'a Pool) -> Self {
        Self { payer: self.payer.pool(pool), ..self }
    }

    /// See [`Payer::budget`].
    #[inline]
    pub fn budget(self, budget: u64) -> Self {
        Self { payer: self.payer.budget(budget), ..self }
    }

    /// Ranks the sources, by index. A payment uses as few sources of the highest rank as it can, then of the next, and
    /// so on. Only sacrifices and life count for more.
    ///
    /// Those past the end have rank 0, which is no rank: the default order chooses among them. Where any rank is
    /// negative, 0 is counted like the others.
    #[inline]
    pub fn rank(mut self, ranks: &'a [i32]) -> Self {
        self.preferences.ranks = ranks;
        self
    }

    /// Gives single abilities a rank in place of their source's.
    #[inline]
    pub fn rank_abilities(mut self, ranks: &'a [AbilityRank]) -> Self {
        self.preferences.ability_ranks = ranks;
        self
    }

    /// Makes a payment activate every untapped copy of these sources, and spend their mana first. What
    /// the cost cannot take floats, and a stand-in with nothing to cover is left out.
    pub fn require(mut self, sources: &'a [usize]) -> Self {
        self.preferences.required = sources;
        self
    }

    /// Keeps these sources out of the payment. They are not tapped or sacrificed for others, either.
    pub fn exclude(mut self, sources: &'a [usize]) -> Self {
        self.preferences.excluded = sources;
        self
    }

    /// Keeps these abilities out of the payment. Each is a source's index, and an ability's index on it.
    pub fn exclude_abilities(mut self, abilities: &'a [(usize, usize)]) -> Self {
        self.preferences.excluded_abilities = abilities;
        self
    }

    /// Keeps out every ability that consumes its source or sacrifices a permanent.
    pub fn exclude_sacrifices(mut self) -> Self {
        self.preferences.excludes_sacrifices = true;
        self
    }

    /// Pays so that as many of these spells as possible stay castable, earlier ones first. Each is judged by itself, on
    /// the sources that are left and the mana that floats. This outranks the default order, so it may cost life.
    ///
    /// For the spells that cannot be kept, it leaves their colors, where that takes and wastes no more.
    pub fn keep(mut self, spells: &'a [Spell<'a>]) -> Self {
        self.preferences.keep = spells;
        self
    }

    /// Spends the most or the fewest colors of mana. This outranks everything else, so it may cost life.
    pub fn colors(mut self, colors: Colors) -> Self {
        self.preferences.colors = Some(colors);
        self
    }

    /// Whether the cost can be paid.
    ///
    /// # Errors
    /// There is no answer: the cost has a joke symbol, a choice names no source of the board, or the question is
    /// past its budget or a limit.
    #[inline(always)]
    pub fn can_pay(&self) -> Result<bool, PayError> {
        match self.quick_verdict() {
            Some(verdict) => Ok(verdict),
            // These take copies, so that the usual question never has to build the query in memory.
            None if self.is_on_whole_board() => Payer::decide_slowly(self.payer, self.spell),
            None => Self::decide_with_preferences(*self),
        }
    }

    fn decide_with_preferences(self) -> Result<bool, PayError> {
        let answer =
            self.on_usable_board(|payer, meter| payer.decide_with(&self.spell, &self.preferences, meter));
        Ok(unless_refused(answer)? == Some(true))
    }

    /// Whether the preferences make sense, and leave every source free to be used or not.
    #[inline(always)]
    fn is_on_whole_board(&self) -> bool {
        let Preferences { ranks, ability_ranks, required, excluded, excluded_abilities, .. } =
            self.preferences;
        (ability_ranks.len() | required.len() | excluded.len() | excluded_abilities.len()) == 0
            && !self.preferences.excludes_sacrifices
            && (ranks.is_empty() || ranks.len() <= self.payer.board.len())
    }

    #[inline(always)]
    fn quick_verdict(&self) -> Option<bool> {
        self.payer.quick_verdict(&self.spell).filter(|_| self.is_on_whole_board())
    }

    /// The best payment. No activation in it can be left out. It is the same every time, and in any order of the
    /// sources.
    ///
    /// The default order is:
    /// 1. The fewest permanents sacrificed for [costs](crate::PermanentCost).
    /// 2. The least life.
    /// 3. The fewest sources consumed.
    /// 4. The least mana wasted: the sources make the least in all, so the pool goes first and the least
    ///    floats. An ability that costs mana counts for what it gains.
    /// 5. The fewest uses of [utility](crate::Source::utility) sources, and permanents tapped for costs.
    /// 6. The most useful sources are kept: restricted mana goes first, then colorless, then the sources
    ///    with the fewest colors.
    ///
    /// The first five are the least where the payment is [proved best](Payment::is_proved_best), and the life is even
    /// where it is not. The last is the least where every source makes one mana and no symbol is
    /// Phyrexian or `{2/W}`, and is otherwise a heuristic.
    ///
    /// # Errors
    /// A [refusal](PayError::is_refusal) if there is no payment, and otherwise as for [`Self::can_pay`].
    #[inline(always)]
    pub fn pay(&self) -> Result<Payment, PayError> {
        if !self.is_on_whole_board() || !self.preferences.keep.is_empty() || self.preferences.colors.is_some()
        {
            return Self::pay_with_preferences(*self);
        }
        self.payer.best(&self.spell, &self.preferences, &self.payer.meter())
    }

    fn pay_with_preferences(self) -> Result<Payment, PayError> {
        self.on_usable_board(|payer, meter| choose::best(payer, &self, meter))
    }

    /// As [`pay`](Self::pay), with an error that tells a player why not. Only a "no" takes more work.
    ///
    /// # Errors
    /// As for [`Self::pay`].
    pub fn pay_or_explain(&self) -> Result<Payment, Unpaid> {
        self.pay().map_err(|error| self.unpaid(error))
    }

    /// Adds the reason to a "no", which stands even where its explanation runs past a limit.
    fn unpaid(&self, error: PayError) -> Unpaid {
        match error.is_refusal().then(|| self.explain()) {
            Some(Ok(shortfall)) => Unpaid { error, shortfall },
            Some(Err(closer)) if closer.is_refusal() => Unpaid { error: closer, shortfall: None },
            _ => Unpaid { error, shortfall: None },
        }
    }

    /// The largest X that can be paid, or `None` if not even 0 can. A cost without X gives 0 or `None`.
    ///
    /// # Errors
    /// As for [`Self::can_pay`].
    pub fn max_x(&self) -> Result<Option<u32>, PayError> {
        let largest =
            self.on_usable_board(|payer, meter| payer.largest_x(&self.spell, &self.preferences, meter));
        unless_refused(largest).map(Option::flatten)
    }

    /// Why the cost cannot be paid, or `None` if it can. This takes more work than the "no" did.
    ///
    /// # Errors
    /// The cost is absent, or no mana would let a required source be activated. Otherwise as for [`Self::can_pay`].
    pub fn explain(&self) -> Result<Option<Shortfall>, PayError> {
        self.spell.check()?;
        if self.can_pay()? {
            return Ok(None);
        }
        self.on_usable_board(|payer, meter| {
            search::shortfall(payer, &self.spell, &self.preferences, meter).map(Some)
        })
    }

    /// The meaningfully different payments, each worked out when it is asked for. One result means that
    /// the player has no real choice. See [`Payments`].
    pub fn payments(&self) -> Payments<'a> {
        Payments::new(*self)
    }

    /// Whether each of the spells to [keep](Self::keep) can be cast after a payment of this query.
    ///
    /// # Errors
    /// The payment cannot be made on this board. Otherwise as for [`Self::can_pay`].
    pub fn kept(&self, payment: &Payment) -> Result<Vec<bool>, PayError> {
        choose::kept(self, payment, &self.payer.meter())
    }

    /// Starts a payment that a player makes by hand.
    pub fn by_hand(&self) -> PendingPayment<'a> {
        PendingPayment::new(*self)
    }

    /// Checks a payment that someone else made: these activations in this order, and this much life in
    /// all. It need not be the best, and mana may float. The result is that payment in full.
    ///
    /// The `adds` of a stand-in are ignored, and so are ranks, `require`, the exclusions, `keep` and `colors`.
    ///
    /// # Errors
    /// The first thing that is wrong with the payment.
    pub fn verify(&self, activations: &[Activation], life: u32) -> Result<Payment, Fault> {
        self.verify_steps(&activations.iter().copied().map(Step::from).collect::<Vec<_>>(), life)
    }

    /// The same for a payment that taps or sacrifices permanents for its abilities, or pays their fees with life.
    ///
    /// # Errors
    /// The first thing that is wrong with the payment.
    pub fn verify_steps(&self, steps: &[Step], life: u32) -> Result<Payment, Fault> {
        verify::verify(&self.payer, &self.spell, steps, life)
    }

    /// The board without what is excluded, once the preferences are found to make sense on it.
    pub(super) fn usable_board(&self) -> Result<Cow<'a, Board>, PayError> {
        let mut board = Cow::Borrowed(self.payer.board);
        let Preferences { ranks, ability_ranks, required, excluded, excluded_abilities, .. } =
            self.preferences;
        let mut named = excluded.iter().chain(required).copied().chain(ranks.len().checked_sub(1));
        if let Some(index) = named.find(|&index| index >= board.len()) {
            return Err(PayError::NoSuchSource(index));
        }
        ability_ranks.iter().try_for_each(|rank| board.check_ability(rank.source, rank.ability))?;
        excluded.iter().try_for_each(|&source| board.to_mut().exclude(source))?;
        excluded_abilities
            .iter()
            .try_for_each(|&(source, ability)| board.to_mut().exclude_ability(source, ability))?;
        if self.preferences.excludes_sacrifices {
            board.to_mut().exclude_sacrifices();
        }
        if required.iter().any(|&index| board.untapped(index) == 0) {
            return Err(PayError::RequiredSourceUnusable);
        }
        Ok(board)
    }

    fn on_usable_board<T>(
        &self,
        ask: impl FnOnce(&Payer<'_>, &Meter) -> Result<T, PayError>,
    ) -> Result<T, PayError> {
        let board = self.usable_board()?;
        ask(&Payer { board: &board, ..self.payer }, &self.payer.meter())
    }
}
