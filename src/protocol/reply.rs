//! What a reply may hold.

use super::Problem;
use crate::{
    Ability, Activation, Board, Cost, Origin, PayError, Payment, Shortfall, Spend, Step, Symbol, Target,
};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use serde::Serialize;

/// The answer to a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Reply {
    /// There is a payment.
    Paid(Paid),
    /// There is none.
    Refused(Refused),
    /// The answer to `hand`.
    Hand {
        /// For each spell, whether it can be cast by itself.
        castable: Vec<bool>,
    },
    /// The answer to `by_hand`.
    Pending(PendingReply),
    /// The answer to `verify`, and to `by_hand` where a move is not legal.
    Verified {
        /// Whether the payment is legal.
        valid: bool,
        /// The payment in full, where it is.
        #[serde(skip_serializing_if = "Option::is_none")]
        payment: Option<PaymentReply>,
        /// What is wrong, where it is not.
        #[serde(skip_serializing_if = "Option::is_none")]
        fault: Option<Problem>,
    },
    /// The request is bad, or its budget ran out.
    Error {
        /// What went wrong.
        error: Problem,
    },
}

impl From<Problem> for Reply {
    fn from(error: Problem) -> Self {
        Self::Error { error }
    }
}

/// A cost that can be paid, and its best payment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Paid {
    /// Always true.
    #[cfg_attr(feature = "typescript", tsify(type = "true"))]
    pub payable: bool,
    /// The payment.
    #[serde(flatten)]
    pub payment: PaymentReply,
    /// For a cost with X, the largest X that can be paid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_x: Option<u32>,
    /// For `keep`, whether each of its spells stays castable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kept: Option<Vec<bool>>,
    /// For `alternatives`, the meaningfully different payments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alternatives: Option<Vec<PaymentReply>>,
    /// It is `false` where the search for more alternatives was cut off, or the budget ran out for `max_x` or `kept`.
    /// Otherwise it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// For `best`, the spells to cast, by index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chosen: Option<Vec<usize>>,
}

/// A cost that cannot be paid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Refused {
    /// Always false.
    #[cfg_attr(feature = "typescript", tsify(type = "false"))]
    pub payable: bool,
    /// Why not.
    pub reason: Reason,
    /// For a cost with X, the largest X that can be paid, or `null` if none can.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(type = "number | null"))]
    pub max_x: Option<Option<u32>>,
}

/// How far a payment by hand has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PendingReply {
    /// Whether the moves so far are a payment.
    pub paid: bool,
    /// Whether they are one, or more moves would make them one.
    pub can_finish: bool,
    /// The mana in the pool, before any is spent on the cost.
    pub floating: String,
    /// What is left to pay, in braces.
    pub remaining: String,
    /// What can be done now.
    pub moves: Vec<MoveReply>,
    /// The best payment that starts with the moves so far and follows the request's choices, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finish: Option<PaymentReply>,
}

/// One thing that a player can do next. It has `activation` or `life`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MoveReply {
    /// What to add to the activations.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub activation: Option<ActivationReply>,
    /// What to add to the life.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub life: Option<u32>,
    /// Whether the payment could still be finished after it.
    pub can_finish: bool,
}

/// A way to pay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PaymentReply {
    /// The life that it takes, paid or as damage.
    pub life: u32,
    /// The part of that which is damage, if any is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<u64>,
    /// The life that its abilities gain, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub life_gained: Option<u64>,
    /// It is `false` where the search for a better payment was cut off, and is otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved: Option<bool>,
    /// What to activate, in an order in which it can be done.
    pub activations: Vec<ActivationReply>,
    /// With `details`, where each mana came from and where it went.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spends: Option<Vec<SpendReply>>,
    /// With `details`, the pool afterward, as a request's `pool` takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floating: Option<String>,
}

impl PaymentReply {
    /// Describes a payment that was made on this board, without `details`.
    #[must_use]
    pub fn new(payment: &Payment, board: &Board) -> Self {
        let sum = |of: fn(&Ability) -> u32| {
            let of_activation = |used: Activation| {
                Some(u64::from(of(board.ability(used.source, used.ability)?)) * u64::from(used.count))
            };
            Some(payment.activations().filter_map(of_activation).sum()).filter(|&sum| sum > 0)
        };
        Self { damage: sum(Ability::damage), life_gained: sum(Ability::life_gained), ..payment.into() }
    }
}

/// Without the board, damage is not told from other life, and life gained is left out.
impl From<&Payment> for PaymentReply {
    fn from(payment: &Payment) -> Self {
        Self {
            life: payment.life(),
            damage: None,
            life_gained: None,
            proved: (!payment.is_proved_best()).then_some(false),
            activations: payment.steps().map(ActivationReply::from).collect(),
            spends: None,
            floating: None,
        }
    }
}

/// One use of a source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ActivationReply {
    /// The source's index.
    pub source: usize,
    /// The ability's index on the source.
    pub ability: usize,
    /// The mana that each copy adds. A stand-in has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adds: Option<String>,
    /// How many copies are activated at once, where that is more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// The source of each permanent that it taps, if it taps any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub taps: Vec<usize>,
    /// The same for those that it sacrifices.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sacrifices: Vec<usize>,
    /// The symbols of its cost that are paid with life, by index, if any are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub life_for: Vec<usize>,
}

impl<T: Into<Step>> From<T> for ActivationReply {
    fn from(step: T) -> Self {
        let Step {
            activation: Activation { source, ability, count, adds }, taps, sacrifices, life_for, ..
        } = step.into();
        let adds = (adds.total() > 0).then(|| adds.to_string());
        Self { source, ability, adds, count: (count > 1).then_some(count), taps, sacrifices, life_for }
    }
}

/// Some mana or life, from one place to one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SpendReply {
    /// Where it comes from. `"cover"` is a source that stands in for mana.
    #[cfg_attr(feature = "typescript", tsify(type = r#""pool" | "source" | "cover" | "life""#))]
    pub from: &'static str,
    /// The index of that source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<usize>,
    /// For the pool, the index of its part, as the commas of `pool` divide it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<usize>,
    /// The type of the mana.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(type = r#""W" | "U" | "B" | "R" | "G" | "C""#))]
    pub mana: Option<char>,
    /// How much mana or life.
    pub amount: u32,
    /// Where it goes.
    pub to: Pays,
    /// The symbol's index in the cost or the increase, or the index of the source whose ability it pays for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    /// That symbol, in braces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbol: Option<String>,
    /// For `all` and `best`, the index of the spell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spell: Option<usize>,
}

/// Where a part of a payment goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Pays {
    /// A symbol of the cost.
    Symbol,
    /// A symbol of the increase.
    Increase,
    /// The generic mana that the minimum adds.
    Minimum,
    /// The cost of a mana ability.
    Ability,
    /// The pool.
    Floating,
}

impl SpendReply {
    pub(super) fn new(spend: Spend, symbol: Option<Symbol>, has_many_spells: bool) -> Self {
        let (from, source, mana) = match spend.from {
            Origin::Pool(mana) => ("pool", None, Some(mana.letter())),
            Origin::Source(source, mana) => ("source", Some(source), Some(mana.letter())),
            Origin::Cover(source) => ("cover", Some(source), None),
            Origin::Life => ("life", None, None),
            #[expect(unreachable_patterns, reason = "the lint tells of a new variant, which needs an arm")]
            _ => unreachable!(),
        };
        let (to, index) = match spend.to {
            Target::Symbol(index) => (Pays::Symbol, Some(index)),
            Target::Increase(index) => (Pays::Increase, Some(index)),
            Target::Minimum => (Pays::Minimum, None),
            Target::Ability(source) => (Pays::Ability, Some(source)),
            Target::Floating => (Pays::Floating, None),
            #[expect(unreachable_patterns, reason = "the lint tells of a new variant, which needs an arm")]
            _ => unreachable!(),
        };
        let spell = (has_many_spells && !matches!(to, Pays::Ability | Pays::Floating)).then_some(spend.spell);
        Self {
            from,
            source,
            part: spend.part,
            mana,
            amount: spend.amount,
            to,
            index,
            symbol: symbol.map(|s| s.to_string()),
            spell,
        }
    }
}

/// Why a cost cannot be paid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Reason {
    /// The sort of reason. `"short"` comes with the fields from `symbols` to `available`.
    #[cfg_attr(
        feature = "typescript",
        tsify(type = r#""short" | "cannot_pay" | "no_cost" | "required_source_unusable""#)
    )]
    pub code: &'static str,
    /// The reason as a sentence.
    pub message: String,
    /// The symbols that compete, in braces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbols: Option<String>,
    /// The sources that they compete for, by index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sources: Option<Vec<usize>>,
    /// The mana that they need.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needed: Option<u32>,
    /// The most of it that can be paid at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub available: Option<u32>,
    /// The life with which the cost could be paid, where that is more than the player can pay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub life: Option<u32>,
}

impl From<Shortfall> for Reason {
    fn from(shortfall: Shortfall) -> Self {
        Self {
            code: "short",
            message: shortfall.to_string(),
            symbols: Some(shortfall.symbols.iter().map(ToString::to_string).collect()),
            sources: Some(shortfall.sources),
            needed: Some(shortfall.needed),
            available: Some(shortfall.available),
            life: shortfall.life,
        }
    }
}

impl From<PayError> for Reason {
    fn from(refusal: PayError) -> Self {
        Self { code: refusal.code(), message: refusal.to_string(), ..Self::default() }
    }
}

/// What a cost is, or the halves of a split card together.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CostReply {
    /// The cost in braces, with ` // ` between halves.
    pub cost: String,
    /// The mana value, or `null` where it is infinite.
    pub mana_value: Option<serde_json::Number>,
    /// The colors, in the order `WUBRG`.
    pub colors: String,
}

impl CostReply {
    /// Describes a cost, given as its halves.
    pub fn new(halves: &[Cost]) -> Self {
        let value = halves.iter().fold(0.0, |sum, half| sum + half.mana_value());
        Self {
            cost: halves.iter().map(Cost::to_string).collect::<Vec<_>>().join(" // "),
            mana_value: if value % 1.0 == 0.0 {
                Some((value as u64).into())
            } else {
                serde_json::Number::from_f64(value)
            },
            colors: halves.iter().map(Cost::colors).collect::<crate::ManaTypes>().to_string(),
        }
    }
}
