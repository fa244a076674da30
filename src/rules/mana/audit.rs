//! Checking a stored payment. The solver only says whether it pays: nothing here takes a choice from it.

use super::payment::{ManaCounts, Payment, Use};
use super::{Bill, Charge, Purse};
use crate::framework::{Slot, Slots};
use crate::{Ability, Activation, Amounts, Board, Cost, Fault, PayError, Source, SymbolKind};

/// Why a payment is not legal.
#[derive(Debug, thiserror::Error)]
pub(in crate::rules) enum Flaw {
    #[error("slot {} holds no source that can be tapped for it", .0.index())]
    NoSource(Slot),
    #[error("the source in slot {} has no such ability", .0.index())]
    NoAbility(Slot),
    #[error("the source in slot {} does not make that mana", .0.index())]
    OtherMana(Slot),
    #[error("its sources are not the ones that the player named")]
    OtherSources,
    #[error("the pool does not hold `{0}`")]
    NotInPool(ManaCounts),
    #[error("it leaves `{left}` floating, not `{stored}`")]
    OtherPool { left: ManaCounts, stored: ManaCounts },
    #[error("it spends more mana than the cost takes")]
    Overpaid,
    #[error("{0}")]
    Unpaid(Fault),
}

impl Purse<'_> {
    /// What a payment does to the state, if it is legal. With `own` sources, the player named those.
    pub(in crate::rules) fn audit(
        &self,
        charge: &Charge,
        own: Option<Slots>,
        payment: &Payment,
    ) -> Result<Bill, Flaw> {
        let mut untapped = self.sources;
        for used in &payment.sources {
            if !untapped.contains(used.slot) {
                return Err(Flaw::NoSource(used.slot));
            }
            untapped -= used.slot;
            self.check_use(used, own.is_some())?;
        }
        if own.is_some_and(|own| !self.is_as_named(self.sources - untapped, own)) {
            return Err(Flaw::OtherSources);
        }
        if !self.pool.contains(payment.from_pool) {
            return Err(Flaw::NotInPool(payment.from_pool));
        }
        let left = self.pool_after(payment);
        if left != payment.pool {
            return Err(Flaw::OtherPool { left, stored: payment.pool });
        }
        let surplus = self.verify(charge, payment).map_err(Flaw::Unpaid)?;
        // Where the cost can come to several amounts, the solver may have announced a smaller one than the player did.
        let has_one_amount =
            !self.prices().cost(charge.price).has(SymbolKind::TwoHybrid) && charge.change.generic().is_some();
        if has_one_amount && surplus.total() > 0 {
            return Err(Flaw::Overpaid);
        }
        Ok(self.bill_of(payment))
    }

    fn check_use(&self, used: &Use, is_named: bool) -> Result<(), Flaw> {
        let ability =
            self.abilities(used.slot).get(usize::from(used.ability)).ok_or(Flaw::NoAbility(used.slot))?;
        let is_possible = match ability.is_stand_in() {
            true => used.adds.is_empty() && (is_named || !used.idle),
            false => ability.can_add(&used.adds.amounts()) && !used.idle,
        };
        if is_possible && used.adds.contains(used.unspent) { Ok(()) } else { Err(Flaw::OtherMana(used.slot)) }
    }

    /// A player's own payment uses all the sources that they named, but for stand-ins with nothing to cover.
    fn is_as_named(&self, used: Slots, named: Slots) -> bool {
        let can_stand_in =
            |slot| self.sources.contains(slot) && self.abilities(slot).iter().any(Ability::is_stand_in);
        (used - named).is_empty() && (named - used).all(can_stand_in)
    }

    /// Checks that the mana which is spent pays by itself, so that the rest is free to float. Returns what is over.
    fn verify(&self, charge: &Charge, payment: &Payment) -> Result<Amounts, Fault> {
        let unchecked = |limit: crate::Limit| Fault::Unchecked(limit.into());
        let mut sources = Vec::new();
        let mut activations = Vec::new();
        for (mana, count) in payment.from_pool.amounts().iter() {
            let adds = ManaCounts::of(mana, 1).amounts();
            activations.push(Activation { source: sources.len(), ability: 0, count, adds });
            sources.push(self.prices().floating[mana as usize].clone().times(count));
        }
        for used in &payment.sources {
            let adds = used.adds.minus(used.unspent).amounts();
            let (source, ability) = match used.unspent.is_empty() && !used.idle {
                true => (self.source(used.slot).clone(), used.ability.into()),
                false => (self.adding_only(used, adds).map_err(Fault::Unchecked)?, 0),
            };
            activations.push(Activation { source: sources.len(), ability, count: 1, adds });
            sources.push(source);
        }
        let board = Board::new(&sources).map_err(unchecked)?;
        let modifiers = charge.change.modifiers().map_err(unchecked)?;
        let spell = self.prices().spell(charge.price).x(charge.x.into()).modifiers(&modifiers);
        let verified =
            board.payer().life(self.life as u32).query(spell).verify(&activations, payment.life)?;
        Ok(verified.floating())
    }

    /// A source whose one ability has the costs and the restriction of this use, and adds just this mana.
    fn adding_only(&self, used: &Use, mana: Amounts) -> Result<Source, PayError> {
        let original = self.source(used.slot);
        let ability = self.ability(used);
        let narrowed = Ability::adds_one_of([mana.iter().map(|(mana, amount)| (mana.into(), amount))])?
            .costing(&Cost::from_symbols(ability.fee().iter().copied())?)
            .map_err(|unsupported| PayError::UnpayableSymbol(unsupported.0))?
            .paying_life(ability.life())?
            .restricted(ability.restriction().clone());
        let source = Source::from(narrowed).tagged(original.tags().clone());
        Ok(if original.is_snow() { source.snow() } else { source })
    }
}
