//! The sentences of an ability's effect.

use super::words::{Read, number, whole};
use super::{Cause, Draft, Fact, Yield, uses, yields};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::sequence::{delimited, preceded};
use std::vec;

/// How the sentences begin that cannot bear on a payment.
const HARMLESS: [&str; 20] = [
    "If that mana is spent ",
    "If this mana is spent ",
    "If you spend this mana ",
    "When that mana is spent",
    "When this mana is spent",
    "When you spend this mana ",
    "When you next cast ",
    "You may choose new targets ",
    "Draw a card",
    "Scry ",
    "You gain ",
    "Each opponent gains ",
    "~ doesn't untap ",
    "~ becomes that color ",
    "During your next untap step",
    "An opponent gains control of ~ ",
    "Until end of turn, you don't lose this mana",
    "If there are no ",
    "If this ability has been activated ",
    "Creature spells you spend this mana to cast have ",
];

/// Damage to the player counts as life, so that a payment is never fatal by default.
fn hurt(input: &str) -> Read<'_, u32> {
    let damage = delimited(alt((tag("~ deals "), tag("it deals "))), number, tag(" damage to you"));
    alt((damage, delimited(alt((tag("You lose "), tag("Each player loses "))), number, tag(" life"))))
        .parse(input)
}

/// The life that a line such as "Whenever ~ becomes tapped, it deals 1 damage to you." takes.
pub(super) fn life_on_tap(line: &str) -> Option<u32> {
    whole(preceded(tag("Whenever ~ becomes tapped, "), hurt), line.strip_suffix('.')?)
}

fn is_harmless(sentence: &str) -> bool {
    let moves_counters =
        (sentence.starts_with("Put ") || sentence.starts_with("Remove ")) && sentence.contains(" counter");
    let may_gain_life =
        sentence.starts_with("If ") && sentence.ends_with(" life") && sentence.contains(", you gain ");
    HARMLESS.iter().any(|start| sentence.starts_with(start))
        || moves_counters && sentence.ends_with(" ~")
        || may_gain_life
}

/// "If CONDITION, add MANA instead", as its two parts.
fn instead(sentence: &str) -> Option<(&str, &str)> {
    let sentence = sentence.strip_prefix("If ")?;
    sentence.split_once(", instead add ").or_else(|| sentence.strip_suffix(" instead")?.split_once(", add "))
}

pub(super) fn read_effect(effect: &str, draft: &mut Draft) -> Result<(), Cause> {
    let mut sentences = effect.trim_end_matches('.').split(". ").peekable();
    let is_free_choice = sentences.next_if_eq(&"Choose a color").is_some();
    let choice = sentences.next_if(|sentence| sentence.starts_with("Choose a color of "));
    let first = sentences.next().ok_or(Cause::Mana)?;
    draft.template.yields = if let Some(colors) = first.strip_suffix(", add one mana of that color") {
        draft.ask(Fact::Colors, colors.strip_prefix("For each color ").ok_or(Cause::Mana)?);
        vec![Yield::one_of_each()]
    } else {
        let cause = if super::words::adds_mana(first) { Cause::Mana } else { Cause::SideEffect };
        yields::read(first.strip_prefix("Add ").ok_or(cause)?, is_free_choice, draft)?
    };
    for question in draft.questions.iter_mut().filter(|question| question.fact == Fact::Colors) {
        question.text = choice.unwrap_or(&question.text).into();
    }
    sentences.try_for_each(|sentence| read_rider(sentence, draft))
}

fn read_rider(sentence: &str, draft: &mut Draft) -> Result<(), Cause> {
    if let Some(life) = whole(hurt, sentence) {
        draft.template.life = draft.template.life.saturating_add(life);
    } else if let Some((condition, mana)) = instead(sentence) {
        draft.template.instead = Some(yields::read(mana, false, draft)?);
        draft.ask(Fact::Condition, condition);
    } else if let Some(condition) = sentence.strip_prefix("Activate only ") {
        draft.is_once |= condition.contains("once");
        draft.conditions.extend((condition != "once each turn").then(|| sentence.into()));
    } else if sentence.starts_with("Spend this mana only ")
        || sentence.starts_with("This mana can't be spent ")
    {
        uses::read(sentence, draft)?;
    } else if !is_harmless(sentence) {
        return Err(Cause::SideEffect);
    }
    Ok(())
}
