//! A permanent's mana abilities as its text gives them, and as a [`Source`] once the facts are known.

use super::CardError;
use super::oracle::{Amount, Palette, Template, Use, Yield};
use crate::{Ability, Limit, ManaTypes, Restriction, Source, Tags};
use std::{fmt, string::String, vec, vec::Vec};

/// Something about the game that a mana ability can depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// See [`Facts::amount`].
    Amount,
    /// See [`Facts::condition`].
    Condition,
    /// See [`Facts::colors`].
    Colors,
    /// See [`Facts::chosen_type`].
    ChosenType,
}

impl Fact {
    /// The name of its field in [`Facts`].
    #[must_use]
    pub fn name(self) -> &'static str {
        ["amount", "condition", "colors", "chosen_type"][self as usize]
    }
}

/// The answers to a card's [questions](ManaAbilities::questions). One that is not asked is ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The number that an ability counts, or how often one that does not tap can be activated.
    pub amount: Option<u32>,
    /// Whether a condition holds. A cost such as "Sacrifice a creature" holds where it can be paid
    /// without any of the board's sources.
    pub condition: Option<bool>,
    /// The chosen color, the commander's colors, the types that other lands could produce, or the like.
    pub colors: Option<ManaTypes>,
    /// The chosen creature type or card type.
    pub chosen_type: Option<String>,
}

/// A fact that a card needs, with the words on the card that call for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// Which fact.
    pub fact: Fact,
    /// The card's words, with `~` for its name.
    pub text: String,
}

/// Why a mana ability is not understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cause {
    /// Its cost is not one that is known.
    Cost,
    /// What it adds is not phrased in a known way.
    Mana,
    /// What its mana may be spent on is not phrased in a known way.
    Restriction,
    /// It has another effect, which may bear on paying.
    SideEffect,
    /// It triggers when something is tapped for mana.
    Triggered,
    /// It is granted by an effect, or comes with a land type that is.
    Granted,
    /// It can be used along with another of the card's abilities, where a source has one use.
    Concurrent,
    /// The card limits what may pay for it.
    OwnLimit,
    /// It needs a fact of a kind that the card already needs for something else.
    SecondFact,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cost => "its cost is unusual",
            Self::Mana => "the mana that it adds is unusual",
            Self::Restriction => "its restriction is unusual",
            Self::SideEffect => "it has a side effect that may bear on paying",
            Self::Triggered => "it is triggered",
            Self::Granted => "it is granted by an effect",
            Self::Concurrent => "it can be used along with another",
            Self::OwnLimit => "it limits what may pay for the card",
            Self::SecondFact => "it needs a second fact of one kind",
        })
    }
}

/// A mana ability that is not understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    /// Its text.
    pub text: String,
    /// Why.
    pub cause: Cause,
}

/// The mana abilities of a permanent: those of its basic land types, then those of its text.
#[derive(Clone, Debug)]
pub struct ManaAbilities {
    pub(super) name: String,
    pub(super) snow: bool,
    pub(super) tags: Tags,
    pub(super) templates: Vec<Template>,
    pub(super) questions: Vec<Question>,
    pub(super) unread: Vec<Unread>,
}

impl ManaAbilities {
    /// Whether the permanent has no mana ability, understood or not.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.templates.is_empty() && self.unread.is_empty()
    }

    /// What the abilities need to know about the game: at most one question for each [`Fact`].
    #[must_use]
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// Whether [`Facts::condition`] is about the spell, as in "only to cast your commander". The source
    /// then holds for that one spell alone.
    #[must_use]
    pub fn depends_on_spell(&self) -> bool {
        self.templates.iter().any(|template| template.judges_spell)
    }

    /// The abilities that are not understood.
    #[must_use]
    pub fn unread(&self) -> &[Unread] {
        &self.unread
    }

    /// Leaves out the abilities that are not understood. The source then makes less than the card can.
    #[must_use]
    pub fn without_unread(mut self) -> Self {
        self.unread.clear();
        self
    }

    /// The permanent as a source. An ability whose condition fails keeps its index, and adds nothing.
    ///
    /// # Errors
    /// An ability is not understood, needs a fact that is not given, or is past a limit.
    pub fn source(&self, facts: &Facts) -> Result<Source, CardError> {
        self.source_with(facts, [])
    }

    /// The same, with more abilities after the card's own, such as its [stand-ins](super::Face::stand_ins).
    ///
    /// # Errors
    /// As for [`Self::source`]. Also, one of the card's own abilities could be used along with the others.
    pub fn source_with(
        &self,
        facts: &Facts,
        more: impl IntoIterator<Item = Ability>,
    ) -> Result<Source, CardError> {
        let name = || self.name.clone();
        if let Some(unread) = self.unread.first() {
            return Err(CardError::NotUnderstood { name: name(), unread: unread.clone() });
        }
        let known = Known { abilities: self, facts };
        let mut abilities =
            self.templates.iter().map(|template| known.ability(template)).collect::<Result<Vec<_>, _>>()?;
        let count = if self.templates.iter().any(|template| template.repeats) { known.amount()? } else { 1 };
        let own = abilities.len();
        if !self.templates.iter().any(|template| template.is_elsewhere) || !known.holds()? {
            abilities.extend(more);
        }
        // A stand-in taps the permanent, which a mana ability that does not tap it would leave possible.
        if let Some(template) =
            self.templates.iter().find(|t| abilities.len() > own && !t.taps && !t.is_spent)
        {
            return Err(CardError::NotUnderstood {
                name: name(),
                unread: Unread { text: template.text.clone(), cause: Cause::Concurrent },
            });
        }
        let source = Source::new(abilities).map_err(|limit| known.past(limit))?.times(count);
        let has_fee = self.templates.iter().any(|template| !template.fee.is_absent());
        let source = if has_fee { source.tagged(self.tags.clone()) } else { source };
        Ok(if self.snow { source.snow() } else { source })
    }
}

/// The amounts that one activation adds together, each with the types among which its mana is chosen.
type ManaOption = Vec<(ManaTypes, u32)>;

/// Reads the facts, and asks for the first one that is needed and missing.
struct Known<'a> {
    abilities: &'a ManaAbilities,
    facts: &'a Facts,
}

impl Known<'_> {
    fn get<T>(&self, fact: Fact, value: Option<T>) -> Result<T, CardError> {
        value.ok_or_else(|| {
            let asked = self.abilities.questions.iter().find(|question| question.fact == fact).cloned();
            CardError::NeedsFact {
                name: self.abilities.name.clone(),
                question: asked.unwrap_or(Question { fact, text: String::new() }),
            }
        })
    }

    fn amount(&self) -> Result<u32, CardError> {
        self.get(Fact::Amount, self.facts.amount)
    }

    fn holds(&self) -> Result<bool, CardError> {
        self.get(Fact::Condition, self.facts.condition)
    }

    fn past(&self, limit: Limit) -> CardError {
        CardError::Limit { name: self.abilities.name.clone(), limit }
    }

    fn ability(&self, template: &Template) -> Result<Ability, CardError> {
        if template.is_conditional && !self.holds()? {
            return Ability::adds(ManaTypes::empty(), 0).map_err(|limit| self.past(limit));
        }
        let yields = match &template.instead {
            Some(other) if self.holds()? => other,
            _ => &template.yields,
        };
        let options = yields.iter().map(|one| self.options(one)).collect::<Result<Vec<_>, _>>()?.concat();
        let ability = Ability::adds_one_of(options).and_then(|ability| ability.paying_life(template.life));
        let ability = ability.map_err(|limit| self.past(limit))?.costing(&template.fee).map_err(|_| {
            let unread = Unread { text: template.text.clone(), cause: Cause::Cost };
            CardError::NotUnderstood { name: self.abilities.name.clone(), unread }
        })?;
        Ok(if template.consumes { ability.consuming() } else { ability }
            .restricted(self.restriction(template)?))
    }

    fn options(&self, yields: &Yield) -> Result<Vec<ManaOption>, CardError> {
        let amount = match yields.amount {
            Amount::Fixed(amount) => amount,
            Amount::Counted { each, plus } => self.amount()?.saturating_mul(each).saturating_add(plus),
        };
        let types = match yields.types {
            Some(types) => types,
            None => self.get(Fact::Colors, self.facts.colors)? & yields.within,
        };
        let each = || types.types().map(ManaTypes::of);
        let options: Vec<ManaOption> = match &yields.palette {
            Palette::Exactly(mana) => {
                vec![mana.iter().map(|(kind, count)| (kind.into(), count.saturating_mul(amount))).collect()]
            }
            Palette::AnyMix => vec![vec![(types, amount)]],
            Palette::OneKind => each().map(|kind| vec![(kind, amount)]).collect(),
            Palette::OneOfEach => vec![each().map(|kind| (kind, 1)).collect()],
            Palette::TwoKinds => each()
                .flat_map(|a| each().filter(move |&b| a < b).map(move |b| vec![(a, 1), (b, 1)]))
                .collect(),
        };
        Ok(if options.is_empty() { vec![ManaOption::new()] } else { options })
    }

    fn restriction(&self, template: &Template) -> Result<Restriction, CardError> {
        let mut restriction =
            if template.uses.is_some() { Restriction::nothing() } else { Restriction::default() };
        for allowed in template.uses.iter().flatten() {
            let chosen = allowed.has_chosen_type.then(|| {
                self.get(
                    Fact::ChosenType,
                    self.facts.chosen_type.as_deref().filter(|kind| !kind.trim().is_empty()),
                )
            });
            for tags in Use::tag_lists(allowed, chosen.transpose()?) {
                restriction = if allowed.is_ability {
                    restriction.or_abilities(tags)
                } else {
                    restriction.or_spells(tags)
                };
            }
        }
        Ok(if template.nongeneric { restriction.nongeneric() } else { restriction })
    }
}
