//! What a request may hold.

use super::shapes::{TextOr, object, objects, present, uses};
use crate::AbilityRank;
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// Declares a struct in which every field may be left out, and no other may appear.
macro_rules! request_struct {
    ($(#[$about:meta])* $name:ident { $($(#[$field_about:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$field_about])* pub $field: $kind,)*
        }
    };
}

/// Declares such a struct with the fields of a spell, which serde cannot both flatten and check.
macro_rules! spell_struct {
    ($(#[$about:meta])* $name:ident { $($rest:tt)* }) => {
        request_struct! {
            $(#[$about])*
            $name {
                /// A cost in any notation.
                #[serde(deserialize_with = "present")]
                cost: Option<String>,
                /// A card's name, in place of `cost`. It also gives the spell its tags.
                #[serde(deserialize_with = "present")]
                card: Option<String>,
                /// The value of X.
                x: u32,
                /// The value of Y.
                y: u32,
                /// The value of Z.
                z: u32,
                /// The tags of the spell, such as `["creature", "eldrazi"]`.
                spell: Vec<String>,
                /// In place of `spell`, the tags of the ability that is paid for.
                #[serde(deserialize_with = "present")]
                ability: Option<Vec<String>>,
                /// Added to the cost, such as `"{1}"`.
                increase: String,
                /// Reductions, which the solver takes in the cheapest order.
                #[serde(deserialize_with = "objects")]
                reduce: Vec<Reduction>,
                /// Generic mana is added until the total has this much mana.
                minimum: u32,
                /// A permission to spend mana as though it were of another type.
                #[serde(deserialize_with = "present")]
                spend_as: Option<SpendAsRequest>,
                /// The only types of mana that may be spent on X, such as `"B"`.
                #[serde(deserialize_with = "present")]
                spend_on_x: Option<String>,
                /// Only the mana of sources with all of these tags may be spent on it.
                spend_only_from: Vec<String>,
                /// No mana may be spent on it, so that only stand-ins and life pay.
                spend_no_mana: bool,
                /// An increase that has tags of its own, so that a stand-in can be limited to it.
                #[serde(deserialize_with = "object")]
                tagged_increase: Option<TaggedIncrease>,
                $($rest)*
            }
        }

        impl $name {
            pub(super) fn spell_fields(&self) -> SpellFields<'_> {
                SpellFields {
                    cost: self.cost.as_deref(),
                    card: self.card.as_deref(),
                    variables: [self.x, self.y, self.z],
                    spell: &self.spell,
                    ability: self.ability.as_deref(),
                    increase: &self.increase,
                    reduce: &self.reduce,
                    minimum: self.minimum,
                    spend_as: self.spend_as,
                    spend_on_x: self.spend_on_x.as_deref(),
                    spend_only_from: &self.spend_only_from,
                    spend_no_mana: self.spend_no_mana,
                    tagged_increase: self.tagged_increase.as_ref(),
                }
            }
        }
    };
}

/// The fields that [`Request`] and [`SpellRequest`] share.
#[derive(Default, PartialEq)]
pub(super) struct SpellFields<'a> {
    pub(super) cost: Option<&'a str>,
    pub(super) card: Option<&'a str>,
    pub(super) variables: [u32; 3],
    pub(super) spell: &'a [String],
    pub(super) ability: Option<&'a [String]>,
    pub(super) increase: &'a str,
    pub(super) reduce: &'a [Reduction],
    pub(super) minimum: u32,
    pub(super) spend_as: Option<SpendAsRequest>,
    pub(super) spend_on_x: Option<&'a str>,
    pub(super) spend_only_from: &'a [String],
    pub(super) spend_no_mana: bool,
    pub(super) tagged_increase: Option<&'a TaggedIncrease>,
}

spell_struct! {
    /// A question about a board. It has exactly one of `cost`, `card`, `hand`, `all` and `best`.
    Request {
        /// Anything that tells this request from others. The reply in JSON repeats it.
        #[serde(deserialize_with = "present")]
        id: Option<Id>,
        /// The notation that the spells' costs, increases and reductions have to be in. By default, any.
        #[serde(deserialize_with = "present")]
        notation: Option<NotationRequest>,
        /// The sources, each in the notation or as an object.
        sources: Vec<TextOr<SourceRequest>>,
        /// Floating mana, such as `"GGC"` or `"G, snow U, CC only eldrazi"`.
        pool: String,
        /// The payer's life total, 20 by default. A payment leaves at least 1, or no less than there is.
        #[serde(deserialize_with = "present")]
        life: Option<i64>,
        /// Whether a payment may be lethal.
        lethal: bool,
        /// The colors whose mana the payer may replace with 2 life each, such as `"B"`.
        life_for: String,
        /// The most work that the question may take.
        #[serde(deserialize_with = "present")]
        budget: Option<u32>,
        /// The most work that may go into bettering a payment that takes the least life.
        #[serde(deserialize_with = "present")]
        effort: Option<u32>,
        /// Whether a payment also says which mana paid what, and what floats.
        details: bool,
        /// A rank for each source. Those of higher rank are kept if they can be.
        rank: Vec<i32>,
        /// Ranks for single abilities, in place of their sources'.
        #[serde(deserialize_with = "objects")]
        rank_abilities: Vec<AbilityRank>,
        /// The sources that must be used, by index.
        require: Vec<usize>,
        /// The sources that must not be used, by index. It also goes with `hand`, `all` and `best`.
        exclude: Vec<usize>,
        /// The same for single abilities.
        #[serde(deserialize_with = "objects")]
        exclude_abilities: Vec<AbilityIndex>,
        /// The same for every ability that consumes its source or sacrifices a permanent.
        exclude_sacrifices: bool,
        /// Other spells, as many of which as possible should stay castable, earlier ones first.
        keep: Vec<TextOr<SpellRequest>>,
        /// Whether to spend the most or the fewest colors.
        #[serde(deserialize_with = "present")]
        colors: Option<ColorsRequest>,
        /// Also list up to this many meaningfully different payments.
        alternatives: u32,
        /// Check this payment, in place of finding one.
        #[serde(deserialize_with = "object")]
        verify: Option<VerifyRequest>,
        /// Ask how far these moves of a player have got, and which can come next. Its `life` is that for symbols.
        #[serde(deserialize_with = "object")]
        by_hand: Option<VerifyRequest>,
        /// Ask which of these spells can be cast, each by itself.
        #[serde(deserialize_with = "present")]
        hand: Option<Vec<TextOr<SpellRequest>>>,
        /// Ask for one payment for all of these spells.
        #[serde(deserialize_with = "present")]
        all: Option<Vec<TextOr<SpellRequest>>>,
        /// Ask for the spells of greatest `weight` that can all be cast.
        #[serde(deserialize_with = "present")]
        best: Option<Vec<TextOr<SpellRequest>>>,
    }
}

spell_struct! {
    /// One spell of several. It has `cost` or `card`.
    SpellRequest {
        /// What the spell is worth to `best`, 1 by default.
        #[serde(deserialize_with = "present")]
        weight: Option<u32>,
    }
}

request_struct! {
    /// A source in full. It has `abilities` or `card`.
    SourceRequest {
        /// The ways to use the source. Each copy has one tap.
        #[serde(deserialize_with = "objects")]
        abilities: Option<Vec<AbilityRequest>>,
        /// A card's name, in place of `abilities`.
        #[serde(deserialize_with = "present")]
        card: Option<String>,
        /// What the card's abilities need to know about the game.
        #[serde(deserialize_with = "object")]
        facts: Option<CardFacts>,
        /// Whether its mana pays `{S}`.
        snow: bool,
        /// Whether it has something else to do, so that others are used first.
        utility: bool,
        /// How many identical sources this stands for, 1 by default.
        #[serde(deserialize_with = "present")]
        count: Option<u32>,
        /// Its tags, which costs in permanents, spells that accept only some mana, and restricted mana look for.
        tags: Vec<String>,
    }
}

request_struct! {
    /// A mana ability, or a stand-in for mana. It has `adds` or `covers`.
    AbilityRequest {
        /// Options between bars, each the mana that is added together: `"G"`, `"W|U"`, `"WW|WU|UU"`.
        #[serde(deserialize_with = "present")]
        adds: Option<String>,
        /// In place of `adds`: `"G|W"` stands in for one green, white or generic mana, `"1"` for one generic.
        #[serde(deserialize_with = "present")]
        covers: Option<String>,
        /// Mana that the ability needs first, such as `"{1}"`.
        cost: String,
        /// Life that it costs.
        life: u32,
        /// Damage that it deals to the payer.
        damage: u32,
        /// Life that the payer gains from it.
        gain: u32,
        /// The permanents that it taps or sacrifices.
        #[serde(deserialize_with = "objects")]
        permanents: Vec<PermanentsRequest>,
        /// How often a copy can activate it, where it does not tap its source.
        #[serde(deserialize_with = "present")]
        frequency: Option<FrequencyRequest>,
        /// Whether it uses its source up, as a Treasure's does.
        consumes: bool,
        /// Its mana pays only for a spell with one of these tags, or with all the tags of an inner list.
        #[serde(deserialize_with = "uses")]
        #[cfg_attr(feature = "typescript", tsify(type = "(string | string[])[]"))]
        only: Option<Vec<Vec<String>>>,
        /// The same for abilities. With both fields, the mana pays for what either allows.
        #[serde(deserialize_with = "uses")]
        #[cfg_attr(feature = "typescript", tsify(type = "(string | string[])[]"))]
        only_abilities: Option<Vec<Vec<String>>>,
        /// Whether its mana cannot pay generic costs.
        nongeneric: bool,
    }
}

request_struct! {
    /// What a card's abilities may need to know about the game.
    CardFacts {
        /// The number that an ability counts.
        #[serde(deserialize_with = "present")]
        amount: Option<u32>,
        /// Whether an ability's condition holds.
        #[serde(deserialize_with = "present")]
        condition: Option<bool>,
        /// The chosen color, the commander's colors or the like, such as `"WU"`.
        #[serde(deserialize_with = "present")]
        colors: Option<String>,
        /// The chosen creature type.
        #[serde(deserialize_with = "present")]
        chosen_type: Option<String>,
    }
}

request_struct! {
    /// A payment to check, or the start of one.
    VerifyRequest {
        /// The activations, in order.
        #[serde(deserialize_with = "objects")]
        activations: Vec<ActivationRequest>,
        /// For `verify`, the life that it takes in all.
        life: u32,
    }
}

/// One activation of a payment to check.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct ActivationRequest {
    /// The source's index.
    pub source: usize,
    /// The ability's index on the source.
    #[serde(default)]
    pub ability: usize,
    /// The mana that each copy adds. A stand-in needs none.
    #[serde(default)]
    pub adds: String,
    /// How many copies are activated at once, 1 by default.
    #[serde(default, deserialize_with = "present")]
    pub count: Option<u32>,
    /// The source of each permanent that it taps.
    #[serde(default)]
    pub taps: Vec<usize>,
    /// The source of each permanent that it sacrifices.
    #[serde(default)]
    pub sacrifices: Vec<usize>,
    /// The symbols of its cost that are paid with life, by index.
    #[serde(default)]
    pub life_for: Vec<usize>,
}

/// One ability of one source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct AbilityIndex {
    /// The source's index.
    pub source: usize,
    /// The ability's index on the source.
    pub ability: usize,
}

/// A cost in permanents.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct PermanentsRequest {
    /// What is done to them.
    pub action: ActionRequest,
    /// How many it takes, 1 by default.
    #[serde(default, deserialize_with = "present")]
    pub count: Option<u32>,
    /// Each has one of these tags, or all the tags of an inner list. By default, any source with tags will do.
    #[serde(default, deserialize_with = "uses")]
    #[cfg_attr(feature = "typescript", tsify(type = "(string | string[])[]"))]
    pub tags: Option<Vec<Vec<String>>>,
}

/// What a cost does to permanents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum ActionRequest {
    /// It taps them.
    Tap,
    /// It sacrifices them. One can be the ability's own source.
    Sacrifice,
    /// It sacrifices them, and never its own source.
    SacrificeOther,
}

/// How often a copy can activate an ability that does not tap it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum FrequencyRequest {
    /// Once.
    Once,
    /// As often as there are permanents to pay for it.
    Repeat,
}

/// A part of a cost that has tags besides the spell's.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct TaggedIncrease {
    /// What it adds, such as `"{3}"`.
    pub by: String,
    /// Its tags, such as `["waterbend"]`.
    pub tags: Vec<String>,
}

/// One reduction of a cost.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Reduction {
    /// What it takes off, such as `"{2}"`.
    pub by: String,
    /// Whether a colored symbol leaves generic mana alone where its color has run out.
    #[serde(default)]
    pub colored_only: bool,
}

/// Which symbols any mana may pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum SpendAsRequest {
    /// The colored symbols.
    AnyColor,
    /// The colored symbols and `{C}`.
    AnyType,
}

/// How many colors to spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum ColorsRequest {
    /// As many as possible.
    Most,
    /// As few as possible.
    Fewest,
}

/// A request's name for itself.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged, expecting = "expected a string or a whole number")]
pub enum Id {
    /// A whole number.
    Number(i64),
    /// Any text.
    Text(String),
}

/// A way to write costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum NotationRequest {
    /// `{2}{W}{U/P}`
    Braces,
    /// `2 W U/P`, or as Forge writes it, `2 W PU`
    Spaced,
    /// `2WU/P`
    Compact,
}

impl From<NotationRequest> for crate::Notation {
    fn from(notation: NotationRequest) -> Self {
        match notation {
            NotationRequest::Braces => Self::Braces,
            NotationRequest::Spaced => Self::Spaced,
            NotationRequest::Compact => Self::Compact,
        }
    }
}
