//! Reading the part of an ability before its colon.

use super::words::{after, after_word, separated, tags, unexpected};
use crate::cost::error::{Flaw, Parsed};
use crate::cost::parse::{blanks, braced, number};
use crate::solver::source::permanents::Action;
use crate::{Ability, AbilityError, Cost, ParseErrorKind, PermanentCost, Symbol};
use alloc::vec::Vec;
use nom::Parser;
use nom::character::complete::char;
use nom::combinator::{opt, peek};
use nom::multi::many1;
use nom::sequence::preceded;

const HINT: &str = "an ability costs mana in braces, life, permanents or the source, as in \
                    `{1} + 2 life + tap creature + consume:`";

#[derive(Clone, PartialEq)]
enum Expense {
    Mana(Vec<Symbol>),
    Life(u32),
    Damage(u32),
    Gain(u32),
    Permanents(PermanentCost),
    Source,
    Once,
    Repeat,
}

pub(super) struct Expenses(Vec<Expense>);

/// Reads up to the colon and past it, if the ability has one.
pub(super) fn read(input: &[u8]) -> Parsed<'_, Expenses> {
    if !has_colon(input) {
        return Ok((input, Expenses(Vec::new())));
    }
    let (rest, expenses) = separated(input, b'+', HINT, expense)?;
    Ok((after(rest, b':').ok_or(nom::Err::Failure(unexpected(rest, HINT)))?, Expenses(expenses)))
}

fn has_colon(input: &[u8]) -> bool {
    let is_plain = |byte: &&u8| !matches!(byte, b':' | b';' | b'"' | b'|' | b'+');
    let (before, rest) = input.split_at(input.iter().take_while(is_plain).count());
    let is_restriction = before.windows(4).any(|word| word.eq_ignore_ascii_case(b"only"));
    matches!(rest, [b':' | b'+', ..]) && !is_restriction && rest.contains(&b':') || action(input).is_some()
}

fn action(input: &[u8]) -> Option<(&[u8], Action)> {
    let tap = after_word(input, "tap").map(|rest| (rest, Action::Tap));
    tap.or_else(|| after_word(input, "sacrifice").map(|rest| (rest, Action::Sacrifice)))
}

fn expense(input: &[u8]) -> Parsed<'_, Expense> {
    let keywords = [("consume", Expense::Source), ("once", Expense::Once), ("repeat", Expense::Repeat)];
    if let Some(found) = keywords.into_iter().find_map(|(word, it)| Some((after_word(input, word)?, it))) {
        return Ok(found);
    } else if let Some((rest, action)) = action(input) {
        return permanents(rest, action);
    } else if input.starts_with(b"{") {
        return many1(preceded(peek(char('{')), braced)).map(Expense::Mana).parse(input);
    }
    let gain = after_word(input, "gain");
    let (rest, amount) = number(gain.unwrap_or(input))?;
    match (after_word(rest, "life"), after_word(rest, "damage")) {
        (Some(rest), _) if gain.is_some() => Ok((rest, Expense::Gain(amount))),
        (Some(rest), _) => Ok((rest, Expense::Life(amount))),
        (_, Some(rest)) if gain.is_none() => Ok((rest, Expense::Damage(amount))),
        _ => Err(nom::Err::Error(unexpected(rest, ""))),
    }
}

/// What follows `tap` or `sacrifice`, such as `2 other artifact|creature`.
fn permanents(input: &[u8], action: Action) -> Parsed<'_, Expense> {
    let (rest, count) = opt(number).parse(input)?;
    if count == Some(0) {
        return unexpected(input, "leave out a cost of no permanents").fail();
    }
    let (rest, action) = match after_word(rest, "other") {
        Some(_) if action == Action::Tap => {
            return unexpected(
                rest,
                "leave `other` out: a source that taps for its ability cannot tap again",
            )
            .fail();
        }
        Some(rest) => (rest, Action::SacrificeOther),
        None => (blanks(rest), action),
    };
    let (rest, kinds) = separated(rest, b'|', "", tags)?;
    Ok((rest, Expense::Permanents(PermanentCost { action, count: count.unwrap_or(1), kinds })))
}

impl Expenses {
    /// The ability with these costs. `written` is their text, for an error to point at.
    pub(super) fn add_to(self, ability: Ability, written: &[u8]) -> Result<Ability, Flaw<'_>> {
        let refuse = |hint| Flaw { kind: ParseErrorKind::Syntax, at: written, hint };
        if self.0.contains(&Expense::Once) && self.0.contains(&Expense::Repeat) {
            return Err(refuse("write `once` or `repeat`, not both"));
        }
        let (ability, fee) = self.add_all_but_mana(ability).map_err(|error| match error {
            AbilityError::StandIn => refuse(AbilityError::STAND_IN),
            AbilityError::Endless => refuse(AbilityError::ENDLESS),
            AbilityError::Limit(limit) => Flaw::limit(limit, written),
        })?;
        ability.costing(&fee).map_err(|_| {
            refuse("an ability costs numbers, types, hybrids and {S}; write one ability for each other way to pay")
        })
    }

    /// Returns the fee beside the ability.
    fn add_all_but_mana(self, mut ability: Ability) -> Result<(Ability, Cost), AbilityError> {
        let (mut fee, repeats) = (Vec::new(), self.0.contains(&Expense::Repeat));
        for expense in self.0 {
            let Ability { life, damage, gain, .. } = ability;
            ability = match expense {
                Expense::Mana(symbols) => {
                    fee.extend(symbols);
                    ability
                }
                Expense::Life(more) => ability.paying_life(life.saturating_add(more))?,
                Expense::Damage(more) => ability.dealing_damage(damage.saturating_add(more))?,
                Expense::Gain(more) => ability.gaining_life(gain.saturating_add(more))?,
                Expense::Permanents(cost) => ability.using(cost)?,
                Expense::Source => ability.consuming(),
                Expense::Once | Expense::Repeat => ability.once()?,
            };
        }
        Ok((if repeats { ability.repeating()? } else { ability }, Cost::from_symbols(fee)?))
    }
}
