//! Reads mana abilities from Oracle text. Every sentence of an ability has to be recognized, or the whole
//! ability is reported: nothing that is unread becomes free mana.

mod costs;
mod lines;
mod riders;
mod uses;
pub(crate) mod words;
mod yields;

pub(crate) use lines::is_mana_ability;
pub(super) use lines::{more_types, own_limit};
pub(super) use uses::Use;
pub(super) use yields::{Amount, Palette, Yield};

use super::{Cause, Face, Fact, ManaAbilities, Question, Unread};
use crate::{Cost, ManaType, ManaTypes, Tags};
use std::{format, string::String, vec, vec::Vec};

pub(crate) const LAND_TYPES: [&str; 5] = ["Plains", "Island", "Swamp", "Mountain", "Forest"];

/// A mana ability whose facts are still to be filled in.
#[derive(Clone, Debug, Default)]
pub(super) struct Template {
    pub(super) text: String,
    pub(super) fee: Cost,
    pub(super) life: u32,
    pub(super) taps: bool,
    /// Whether the source itself is gone afterward.
    pub(super) is_spent: bool,
    /// Whether it uses up the source, or anything else that does not come back.
    pub(super) consumes: bool,
    /// Whether it can be activated again and again.
    pub(super) repeats: bool,
    /// Whether it works from the hand or the graveyard.
    pub(super) is_elsewhere: bool,
    pub(super) is_conditional: bool,
    /// Whether its condition is about the spell that is paid for.
    pub(super) judges_spell: bool,
    /// The options.
    pub(super) yields: Vec<Yield>,
    /// The options where the condition holds.
    pub(super) instead: Option<Vec<Yield>>,
    pub(super) uses: Option<Vec<Use>>,
    pub(super) nongeneric: bool,
}

/// An ability while it is being read.
#[derive(Default)]
struct Draft {
    template: Template,
    /// What has to hold for it to be activated.
    conditions: Vec<String>,
    /// Its costs that are neither mana, life nor the source.
    other_costs: Vec<String>,
    is_once: bool,
    questions: Vec<Question>,
}

impl Draft {
    fn ask(&mut self, fact: Fact, text: &str) {
        self.questions.push(Question { fact, text: text.into() });
    }

    fn asks(&self, fact: Fact) -> bool {
        self.questions.iter().any(|question| question.fact == fact)
    }
}

pub(super) fn read(face: &Face, tags: Tags, text: &str) -> ManaAbilities {
    let (name, snow) = (face.name().into(), face.is("snow"));
    let mut card =
        ManaAbilities { name, snow, tags, templates: Vec::new(), questions: Vec::new(), unread: Vec::new() };
    let land_types =
        LAND_TYPES.iter().zip(ManaType::ALL).filter(|(kind, _)| face.is("land") && face.is(kind));
    let intrinsic: ManaTypes = land_types.map(|(_, mana)| ManaTypes::of(mana)).collect();
    if !intrinsic.is_empty() {
        card.templates.push(Template {
            taps: true,
            yields: vec![Yield::one_of(intrinsic)],
            ..Template::default()
        });
    }
    let (mut header, mut life_on_tap) = (None, 0u32);
    for original in text.lines() {
        let line = words::plain(original, face.name());
        let outcome = if lines::is_header(&line) {
            header = Some(line);
            continue;
        } else if let Some(life) = riders::life_on_tap(&line) {
            life_on_tap = life_on_tap.saturating_add(life);
            continue;
        } else if is_mana_ability(&line) {
            activated(&line, header.as_deref()).and_then(|draft| card.accept(draft, original))
        } else {
            lines::other_mana(face, &line, text).map_or(Ok(()), Err)
        };
        card.unread.extend(outcome.err().map(|cause| Unread { text: original.into(), cause }));
    }
    card.templates
        .iter_mut()
        .filter(|template| template.taps)
        .for_each(|t| t.life = t.life.saturating_add(life_on_tap));
    // Lines about tapping that add no mana matter only to a card that makes some.
    if card.templates.is_empty() {
        card.unread.retain(|unread| unread.cause != Cause::SideEffect || words::adds_mana(&unread.text));
    }
    card
}

fn activated(line: &str, header: Option<&str>) -> Result<Draft, Cause> {
    let (cost, effect) = line.split_once(": ").ok_or(Cause::Cost)?;
    let (label, cost) = cost
        .rsplit_once(" — ")
        .or_else(|| cost.rsplit_once(" | "))
        .map_or((None, cost), |(a, b)| (Some(a), b));
    let mut draft = Draft::default();
    costs::read(cost, &mut draft)?;
    riders::read_effect(effect, &mut draft)?;
    // Ability words and flavor words have no meaning in the rules. Any other label may be a condition.
    let is_flavor =
        |label: &str| label.split(' ').filter(|word| word.starts_with(char::is_uppercase)).count() > 1;
    let is_explained =
        |label: &str| is_flavor(label) || !draft.conditions.is_empty() || !draft.questions.is_empty();
    let is_threshold = |label: &str| {
        label.contains(|c: char| c.is_ascii_digit() || "{•".contains(c))
            || ["Max speed", "Solved", "Exhaust"].contains(&label)
    };
    let label = label.filter(|label| !is_explained(label) || is_threshold(label));
    draft.conditions.extend(label.into_iter().chain(header).map(String::from));
    let Template { taps, is_spent, .. } = draft.template;
    let counts_its_cost = draft
        .other_costs
        .iter()
        .any(|cost| cost.contains(" X ") || cost.contains("any number") || cost.contains("or more"));
    if counts_its_cost && (!draft.asks(Fact::Amount) || draft.other_costs.len() > 1) {
        return Err(Cause::Cost);
    } else if !(taps || is_spent || draft.is_once || counts_its_cost) {
        draft.template.repeats = true;
        draft.ask(Fact::Amount, &format!("the number of times that you can pay {cost}"));
    } else if !counts_its_cost {
        draft.conditions.append(&mut draft.other_costs);
    }
    draft.conditions.extend((draft.is_once && !taps).then(|| "it has not been activated this turn".into()));
    if !draft.conditions.is_empty() {
        draft.template.is_conditional = true;
        draft.ask(Fact::Condition, &draft.conditions.join("; "));
    }
    Ok(draft)
}

impl ManaAbilities {
    fn accept(&mut self, mut draft: Draft, text: &str) -> Result<(), Cause> {
        // Abilities exclude each other only if each taps the source, or each uses it up.
        let excludes =
            |other: &Template| other.taps && draft.template.taps || other.is_spent && draft.template.is_spent;
        if !self.templates.iter().all(excludes) {
            return Err(Cause::Concurrent);
        }
        let mut questions = self.questions.clone();
        for question in draft.questions {
            match questions.iter().find(|known| known.fact == question.fact) {
                Some(known) if *known != question => return Err(Cause::SecondFact),
                Some(_) => {}
                None => questions.push(question),
            }
        }
        draft.template.text = text.into();
        self.questions = questions;
        self.templates.push(draft.template);
        Ok(())
    }
}
