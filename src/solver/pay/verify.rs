//! Checking a payment that someone else made.

use super::progress::Progress;
use crate::solver::choose::Preferences;
use crate::solver::meter::Meter;
use crate::solver::search::{self, Replay};
use crate::solver::source::intern::SharedProfile;
use crate::solver::source::profile::Definition;
use crate::{Ability, Board, Limit, PayError, Payer, Payment, Shortfall, Source, Spell, Step};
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
    /// The permanents that the step names are not those that the ability taps and sacrifices, or are used up.
    WrongPermanents { step: usize },
    /// The ability cannot add that mana.
    CannotAdd { step: usize },
    /// The pool and the earlier activations cannot pay the ability's cost.
    Unfunded { step: usize },
    /// The source stands in for nothing.
    NothingToCover { step: usize },
    /// In a payment by hand, the cost has nothing left for the stand-in or the life to pay.
    NotNeeded,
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
            | Self::WrongPermanents { step }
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
            Self::WrongPermanents { .. } => "wrong_permanents",
            Self::NotNeeded => "not_needed",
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
            Self::WrongPermanents { .. } => {
                "does not tap and sacrifice the permanents that its ability takes"
            }
            Self::NotNeeded => "the cost has nothing left for that to pay",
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

impl From<PayError> for Fault {
    fn from(error: PayError) -> Self {
        Self::Unchecked(error)
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Self::Unchecked(limit.into())
    }
}

pub(in crate::solver) fn verify(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    steps: &[Step],
    life: u32,
) -> Result<Payment, Fault> {
    spell.check()?;
    let ((progress, _), meter) = (Progress::new(payer, steps)?, payer.meter());
    let by_symbols = life.checked_sub(progress.life_lost);
    if !progress.can_afford(by_symbols.unwrap_or(0)) {
        return Err(Fault::TooMuchLife { spare: payer.spare_life() });
    }
    match search::replay(payer, spell, &progress, by_symbols, &meter)? {
        Replay::Paid(payment) => Ok(payment),
        Replay::Unfunded(step) => Err(Fault::Unfunded { step }),
        Replay::Idle(step) => Err(Fault::NothingToCover { step }),
        Replay::OtherLife(by_symbols) => {
            Err(Fault::WrongLife { needed: progress.life_lost.saturating_add(by_symbols) })
        }
        Replay::Short => Err(why_short(payer, spell, &progress, &meter)?),
    }
}

/// Asks what the steps' mana could pay in any order, and with any of them left out.
fn why_short(
    payer: &Payer<'_>,
    spell: &Spell<'_>,
    progress: &Progress<'_>,
    meter: &Meter,
) -> Result<Fault, PayError> {
    let mut sources = Vec::new();
    for (step, ability) in progress.steps.iter().zip(progress.abilities()) {
        let entry = payer.board.entries()[step.activation.source];
        let options = vec![ability.option_taken(&step.activation.adds)];
        let Ability { covers, fee, restriction, .. } = ability.clone();
        let abilities = vec![Ability { options, covers, fee, restriction, ..Ability::unusable() }];
        let definition =
            Definition { abilities, tags: payer.board.profile(entry).tags.clone(), is_utility: false };
        // These sources are made up and seldom met again, so they stay out of the store.
        sources.push(Source::of(SharedProfile::counted(definition), entry.is_snow(), step.activation.count));
    }
    let board = Board::new(&sources)?;
    let payer = Payer { board: &board, ..payer.life(progress.life.now) };
    if payer.decide(spell, meter)? {
        return Ok(Fault::SpentOnAbilities);
    }
    let mut shortfall = search::shortfall(&payer, spell, &Preferences::default(), meter)?;
    shortfall.sources.iter_mut().for_each(|step| *step = progress.steps[*step].activation.source);
    Ok(Fault::Short(shortfall))
}
