//! Reads what a face is on the battlefield, and settles the facts that its mana depends on.

use super::{Notes, phrases};
use crate::cards::{CardError, Face, Fact, Facts, ManaAbilities, Question, is_mana_ability};
use crate::odds::condition::{Condition, LandTypes};
use crate::odds::piece::{self, Form};
use crate::odds::setting::Setting;
use crate::{ManaType, ManaTypes, Source};
use std::{format, string::String, vec, vec::Vec};

/// The condition of an ability that works without the card being cast.
pub(super) const IN_HAND: &str = "~ is in your hand";

pub(super) fn land_types(face: &Face) -> LandTypes {
    let types = face.types().into_iter().filter_map(|word| LandTypes::of_word(&word));
    types.filter(|_| face.is("land")).collect()
}

/// The forms of a face: none for a spell that makes no mana.
pub(super) fn forms(
    face: &Face,
    lines: &[String],
    setting: &Setting,
    notes: &mut Notes,
) -> Result<Vec<Form>, CardError> {
    let abilities = face.mana()?;
    for unread in abilities.unread() {
        notes.not_understood(format!("\"{}\" is left out, since {}", unread.text, unread.cause));
    }
    let abilities = abilities.without_unread();
    let mut answers = Answers { facts: Facts::default(), colors: vec![ManaTypes::empty()], condition: None };
    abilities.questions().iter().for_each(|question| answers.settle(question, face, lines, setting, notes));
    let plain = outline(face, lines, setting, notes, !abilities.is_empty());
    let stays_tapped = lines.iter().any(|line| line.starts_with("~ doesn't untap during your untap step."));
    let mut forms = Vec::new();
    for &colors in &answers.colors {
        let facts = Facts { colors: Some(colors), ..answers.facts.clone() };
        let source = |facts| mana(&abilities, &facts, stays_tapped, face);
        let instead = answers.condition.zip(Some(source(Facts { condition: Some(true), ..facts.clone() })?));
        forms.push(Form { mana: source(facts.clone())?, instead, ..plain.clone() });
    }
    forms.retain(|form| face.is("land") || form.instead.is_some() || !form.mana.abilities().is_empty());
    Ok(forms)
}

fn mana(
    abilities: &ManaAbilities,
    facts: &Facts,
    stays_tapped: bool,
    face: &Face,
) -> Result<Source, CardError> {
    let source = abilities.source(facts)?;
    let own = if source.count() == 0 { Vec::new() } else { source.abilities().to_vec() };
    let own = own.into_iter().map(|ability| if stays_tapped { ability.consuming() } else { ability });
    piece::source(own, source.is_snow()).map_err(|limit| CardError::Limit { name: face.name().into(), limit })
}

/// All of a form but its mana.
fn outline(face: &Face, lines: &[String], setting: &Setting, notes: &mut Notes, makes_mana: bool) -> Form {
    let is_sick =
        face.is("creature") && !face.has_keyword("haste") && lines.iter().any(|line| line.contains("{T}"));
    let is_sick = is_sick || face.is("creature") && face.is("land");
    let (types, mana) = (land_types(face), Source::one_of(ManaTypes::empty()));
    let mut form = Form { types, mana, instead: None, ready: Condition::Always, takes: 0, returns: false };
    for line in lines.iter().filter(|_| makes_mana || face.is("land")) {
        if let Some(ready) = phrases::entering(line, setting) {
            // Only a land's condition is followed.
            let ready = ready
                .and_then(|ready| (face.is("land") || ready == Condition::Never).then_some(ready).ok_or(()));
            form.ready = ready.unwrap_or_else(|()| {
                notes.approximated(format!("it always enters tapped, for \"{line}\""));
                Condition::Never
            });
        } else if let Some(toll) = phrases::toll(line).filter(|_| face.is("land")) {
            (form.takes, form.returns) = (toll.takes, toll.returns);
            if !toll.is_exact {
                notes.approximated(format!("any land will do, tapped or not, for \"{line}\""));
            }
        } else if phrases::fetch(line, setting).is_none() && makes_mana {
            let is_of_other_ability =
                line.contains(": ") && !is_mana_ability(line) && !line.ends_with(": Untap ~.");
            let sentences =
                line.split_inclusive(". ").filter(|sentence| is_ignored(sentence) && !is_of_other_ability);
            sentences.for_each(|sentence| notes.approximated(format!("\"{}\" is ignored", sentence.trim())));
        }
    }
    Form { ready: if is_sick { Condition::Never } else { form.ready }, ..form }
}

/// Whether a sentence could take the permanent or its mana away, or give it a second use.
fn is_ignored(sentence: &str) -> bool {
    const PHRASES: [&str; 8] = [
        "sacrifice ~",
        "sacrifice it",
        "would enter",
        "next untap step",
        "untap step if",
        "gains control of ~",
        "Cumulative upkeep",
        ": Untap ~",
    ];
    PHRASES.iter().any(|phrase| sentence.contains(phrase)) && !sentence.contains("may sacrifice ~")
}

struct Answers {
    facts: Facts,
    /// The colors for each form.
    colors: Vec<ManaTypes>,
    /// The condition, where the game can be asked.
    condition: Option<Condition>,
}

impl Answers {
    fn settle(
        &mut self,
        question: &Question,
        face: &Face,
        lines: &[String],
        setting: &Setting,
        notes: &mut Notes,
    ) {
        let text = &question.text;
        match question.fact {
            Fact::Amount => {
                // "For each Elf you control" counts the card itself.
                let is_own_type = |word: &str| {
                    [word, word.trim_end_matches('s'), &word.replace("ies", "y"), &word.replace("ves", "f")]
                        .iter()
                        .any(|word| face.is(word))
                };
                let counted = text.trim_start_matches("the number of ").split_once(' ');
                let amount = counted.is_some_and(|(word, rest)| {
                    is_own_type(word) && ["you control", "on the battlefield"].contains(&rest)
                });
                self.facts.amount = Some(amount.into());
                notes.approximated(format!("\"{text}\" counts as {}", u8::from(amount)));
            }
            Fact::Condition => {
                self.condition = phrases::condition(text.trim_start_matches("Activate only if "), setting);
                let has_counters =
                    lines.iter().any(|line| line.starts_with("~ enters") && line.contains(" counter"));
                let has_energy = lines.iter().any(|line| line.starts_with("When ~ enters, you get {E}"));
                let spends_counters =
                    has_counters && text.starts_with("Remove a ") || has_energy && text == "Pay {E}";
                let holds = spends_counters || text == IN_HAND;
                self.facts.condition = Some(holds);
                if spends_counters {
                    notes.approximated("its counters never run out");
                } else if !holds && self.condition.is_none() {
                    notes.approximated(format!("what depends on \"{text}\" is left out"));
                }
            }
            Fact::Colors if text.ends_with("chosen color") => {
                let is_barred = |color: &ManaType| {
                    lines.iter().any(|line| line.contains(&format!("a color other than {}", color.name())))
                };
                let choices = setting.colors.types().chain([ManaType::White, ManaType::Blue]);
                let wanted = setting.colors.types().filter(|color| !is_barred(color)).count().max(1);
                self.colors =
                    choices.filter(|color| !is_barred(color)).take(wanted).map(ManaTypes::of).collect();
            }
            Fact::Colors if text.contains("commander") && setting.is_commander => {
                self.colors = vec![setting.colors]
            }
            Fact::Colors if text == "among permanents you control" => {
                self.colors = vec![face.cost().map_or(ManaTypes::empty(), |cost| cost.colors())];
                notes.approximated(format!("\"{text}\" counts only its own colors"));
            }
            Fact::Colors if text.contains("could produce") => {
                self.colors = vec![setting.colors];
                notes.approximated(format!("\"{text}\" is each color of the deck"));
            }
            Fact::Colors => notes.approximated(format!("\"{text}\" is no color")),
            Fact::ChosenType => {
                self.facts.chosen_type = Some("creature".into());
                notes.approximated("the chosen type is that of any creature that is rated");
            }
        }
    }
}
