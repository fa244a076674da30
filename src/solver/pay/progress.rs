//! The steps that a player has taken toward a payment, checked for all but their mana.

use crate::solver::life::{LIFE_FOR_MANA, Life};
use crate::{Ability, Activation, Board, Fault, Limit, Payer, Step, TapError};

#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Progress<'a> {
    /// The board that the steps were taken on.
    pub(in crate::solver) before: &'a Board,
    pub(in crate::solver) steps: &'a [Step],
    /// The life total after them, and what they have paid and lost of it.
    pub(in crate::solver) life: Life,
    pub(in crate::solver) life_lost: u32,
    /// The life that the player has put toward the cost's symbols. It is paid last.
    pub(in crate::solver) symbol_life: u32,
}

impl<'a> Progress<'a> {
    /// Takes the steps, and returns the board that they leave too.
    pub(in crate::solver) fn new(payer: &Payer<'a>, steps: &'a [Step]) -> Result<(Self, Board), Fault> {
        Limit::Activations.check(steps.len())?;
        let mut after = payer.board.clone();
        for (number, step) in steps.iter().enumerate() {
            take(payer, &mut after, step, number)?;
        }
        after.settle();
        let mut progress =
            Self { before: payer.board, steps, life: payer.life_total(), life_lost: 0, symbol_life: 0 };
        for (step, ability) in steps.iter().zip(progress.abilities()) {
            let (for_fee, copies) = (LIFE_FOR_MANA * step.life_for.len() as u32, step.activation.count);
            let too_much = Fault::TooMuchLife { spare: payer.spare_life() };
            progress.life = progress.life.after(ability, for_fee, copies).ok_or(too_much.clone())?;
            let lost = (ability.loss() + for_fee).checked_mul(copies);
            progress.life_lost =
                lost.and_then(|lost| lost.checked_add(progress.life_lost)).ok_or(too_much)?;
        }
        Ok((progress, after))
    }

    /// The ability of each step.
    pub(in crate::solver) fn abilities(&self) -> impl Iterator<Item = &'a Ability> + use<'a> {
        let board = self.before;
        self.steps.iter().map(move |step| &board.abilities(step.activation.source)[step.activation.ability])
    }

    /// Whether the player can end the payment here, with this much life for the cost's symbols.
    pub(in crate::solver) fn can_afford(&self, by_symbols: u32) -> bool {
        self.life.needed_for(by_symbols).is_none_or(|needed| self.life.now >= needed)
    }
}

fn take(payer: &Payer<'_>, board: &mut Board, step: &Step, number: usize) -> Result<(), Fault> {
    let Activation { source, ability, count, adds } = step.activation;
    board.activate(step).map_err(|error| match error {
        TapError::NoSuchSource(_) => Fault::NoSuchSource { step: number },
        TapError::NoSuchAbility(_) => Fault::NoSuchAbility { step: number },
        TapError::WrongPermanents(_) => Fault::WrongPermanents { step: number },
        TapError::AlreadyTapped(_) | TapError::NotTapped(_) => Fault::Unavailable { step: number },
    })?;
    let ability = &board.abilities(source)[ability];
    let by_life = payer.life_may_pay(ability).filter(|symbol| step.life_for.contains(symbol)).count();
    if count == 0 {
        Err(Fault::Unavailable { step: number })
    } else if !ability.covers && !ability.can_add(&adds) {
        Err(Fault::CannotAdd { step: number })
    } else if by_life != step.life_for.len() || by_life > 0 && count > 1 {
        Err(Fault::Unfunded { step: number })
    } else {
        Ok(())
    }
}
