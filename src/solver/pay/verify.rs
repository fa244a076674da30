//! Checking a payment that someone else made.

use super::payment::{Payee, SourceIndex, Spent};
use crate::solver::choose::Preferences;
use crate::solver::search::{self, Replay};
use crate::solver::source::ability::Units;
use crate::solver::source::intern::SharedProfile;
use crate::{Activation, Board, Limit, PayError, Payer, Payment, Shortfall, Source, Spell};
use alloc::{vec, vec::Vec};
use core::fmt;

/// What is wrong with a payment. A `step` is an index into its activations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is explained with its variant")]
pub enum Fault {
    /// The board has no such source.
    NoSuchSource { step: usize },
    /// The source has no such ability.
    NoSuchAbility { step: usize },
    /// The source is tapped, or is used more often than it has copies, or with a count of 0.
    Unavailable { step: usize },
    /// The ability cannot add that mana.
    CannotAdd { step: usize },
    /// The pool and the earlier activations cannot pay the ability's cost.
    Unfunded { step: usize },
    /// The source stands in for nothing.
    NothingToCover { step: usize },
    /// The player can pay no more than `spare` life.
    TooMuchLife { spare: u32 },
    /// The activations pay the cost with `needed` life, but not with the life that was given.
    WrongLife { needed: u32 },
    /// The mana does not pay the cost.
    Short(Shortfall),
    /// The mana would pay the cost, but the abilities in this order use too much of it up.
    SpentOnAbilities,
    /// The payment could not be checked.
    Unchecked(PayError),
}

impl Fault {
    /// The activation that is at fault, if one is.
    #[must_use]
    pub fn step(&self) -> Option<usize> {
        match *self {
            Self::NoSuchSource { step }
            | Self::NoSuchAbility { step }
            | Self::Unavailable { step }
            | Self::CannotAdd { step }
            | Self::Unfunded { step }
            | Self::NothingToCover { step } => Some(step),
            _ => None,
        }
    }

    /// A stable name for the fault, as the protocol gives it.
    #[must_use]
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoSuchSource { .. } => "no_such_source",
            Self::NoSuchAbility { .. } => "no_such_ability",
            Self::Unavailable { .. } => "unavailable",
            Self::CannotAdd { .. } => "cannot_add",
            Self::Unfunded { .. } => "unfunded",
            Self::NothingToCover { .. } => "nothing_to_cover",
            Self::TooMuchLife { .. } => "too_much_life",
            Self::WrongLife { .. } => "wrong_life",
            Self::Short(_) => "short",
            Self::SpentOnAbilities => "spent_on_abilities",
            Self::Unchecked(error) => error.code(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.step().map_or(Ok(()), |step| write!(f, "activation {step} "))?;
        f.write_str(match self {
            Self::NoSuchSource { .. } => "names a source that the board does not have",
            Self::NoSuchAbility { .. } => "names an ability that its source does not have",
            Self::Unavailable { .. } => "uses a source that is tapped, already used, or counted as 0",
            Self::CannotAdd { .. } => "adds mana that its ability cannot add",
            Self::Unfunded { .. } => "costs mana that the pool and the earlier activations cannot pay",
            Self::NothingToCover { .. } => "stands in for mana that the cost does not have",
            Self::SpentOnAbilities => "the abilities, in this order, use up mana that the cost needs",
            Self::TooMuchLife { spare } => return write!(f, "the player can pay at most {spare} life"),
            Self::WrongLife { needed } => {
                return write!(f, "these activations pay the cost with {needed} life");
            }
            Self::Short(shortfall) => return shortfall.fmt(f),
            Self::Unchecked(error) => return error.fmt(f),
        })
    }
}

impl core::error::Error for Fault {}

pub(in crate::solver) fn verify(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    activations: &[Activation],
    life: u32,
) -> Result<Payment, Fault> {
    spell.check().map_err(Fault::Unchecked)?;
    Limit::Activations.check(activations.len()).map_err(|limit| Fault::Unchecked(limit.into()))?;
    let (board, by_abilities) = as_activated(payer.board, activations)?;
    if by_abilities.max(life.into()) > payer.spare_life().into() {
        return Err(Fault::TooMuchLife { spare: payer.spare_life() });
    }
    let (payer, meter, by_abilities) =
        (Payer { board: &board, ..*payer }, payer.meter(), by_abilities as u32);
    let mut payment = match search::replay(&payer, spell, life.checked_sub(by_abilities), &meter)
        .map_err(Fault::Unchecked)?
    {
        Replay::Paid(payment) => payment,
        Replay::Unfunded(step) => return Err(Fault::Unfunded { step }),
        Replay::Idle(step) => return Err(Fault::NothingToCover { step }),
        Replay::OtherLife(by_symbols) => {
            return Err(Fault::WrongLife { needed: by_abilities.saturating_add(by_symbols) });
        }
        Replay::Short if payer.decide(spell, &meter).map_err(Fault::Unchecked)? => {
            return Err(Fault::SpentOnAbilities);
        }
        Replay::Short => {
            let mut shortfall = search::shortfall(&payer, spell, &Preferences::default(), &meter)
                .map_err(Fault::Unchecked)?;
            shortfall.sources.iter_mut().for_each(|step| *step = activations[*step].source);
            return Err(Fault::Short(shortfall));
        }
    };
    for row in &mut payment.rows {
        if matches!(row.spent, Spent::Made | Spent::StandIn) {
            let Activation { source, ability, .. } = activations[usize::from(row.source)];
            row.source = source as u16;
            row.ability = ability as u8;
        }
        if let Payee::Fee(SourceIndex(step)) = row.payee {
            row.payee = Payee::fee(activations[usize::from(step)].source as u16);
        }
    }
    Ok(payment)
}

/// A board with one source for each activation, which can do only that; and the life that they cost.
fn as_activated(board: &Board, activations: &[Activation]) -> Result<(Board, u64), Fault> {
    let (mut used, mut sources, mut life) = (vec![0; board.len()], Vec::new(), 0);
    for (step, &Activation { source: index, ability, count, adds }) in activations.iter().enumerate() {
        let source = board.source(index).ok_or(Fault::NoSuchSource { step })?;
        let mut ability = source.abilities().get(ability).ok_or(Fault::NoSuchAbility { step })?.clone();
        if count == 0 || count > board.untapped(index) - used[index] {
            return Err(Fault::Unavailable { step });
        }
        used[index] += count;
        if !ability.covers {
            if !ability.can_add(&adds) {
                return Err(Fault::CannotAdd { step });
            }
            ability.options =
                vec![adds.iter().map(|(mana, amount)| Units { types: mana.into(), amount }).collect()];
        }
        life += u64::from(ability.life) * u64::from(count);
        // These sources are made up and seldom met again, so they stay out of the store.
        let profile = SharedProfile::counted(vec![ability], source.tags().clone());
        sources.push(Source::of(profile, source.is_snow(), count));
    }
    Ok((Board::new(&sources).map_err(|limit| Fault::Unchecked(limit.into()))?, life))
}
