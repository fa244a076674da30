//! What follows "Add".

use super::words::{Read, mana, mana_type, number, or, whole};
use super::{Cause, Draft, Fact};
use crate::{Amounts, ManaTypes};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::{opt, value};
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};
use std::{vec, vec::Vec};

/// One option of an ability.
#[derive(Clone, Debug)]
pub(in crate::cards) struct Yield {
    pub(in crate::cards) amount: Amount,
    pub(in crate::cards) palette: Palette,
    /// The types to choose from, or `None` where the game decides.
    pub(in crate::cards) types: Option<ManaTypes>,
    /// The types among which the game decides: "any color" never gives colorless.
    pub(in crate::cards) within: ManaTypes,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::cards) enum Amount {
    Fixed(u32),
    /// So much for each thing that the game counts, and some more.
    Counted {
        each: u32,
        plus: u32,
    },
}

#[derive(Clone, Debug)]
pub(in crate::cards) enum Palette {
    /// This mana, as many times as the amount.
    Exactly(Amounts),
    AnyMix,
    OneKind,
    OneOfEach,
    TwoKinds,
}

const COUNTED: Amount = Amount::Counted { each: 1, plus: 0 };

impl Yield {
    pub(super) fn one_of(types: ManaTypes) -> Self {
        Self::new(Amount::Fixed(1), Palette::AnyMix, Some(types))
    }

    fn new(amount: Amount, palette: Palette, types: Option<ManaTypes>) -> Self {
        Self { amount, palette, types, within: ManaTypes::COLORS }
    }

    fn exactly(amount: Amount, mana: Amounts) -> Self {
        Self::new(amount, Palette::Exactly(mana), Some(mana.types()))
    }

    /// "For each color among ..., add one mana of that color".
    pub(super) fn one_of_each() -> Self {
        Self::new(Amount::Fixed(1), Palette::OneOfEach, None)
    }
}

fn amount(input: &str) -> Read<'_, Amount> {
    let counted = value(COUNTED, alt((tag("X"), tag("an amount of"), tag("that much"))));
    terminated(alt((counted, number.map(Amount::Fixed))), tag(" ")).parse(input)
}

/// What follows "mana": how its types are chosen, and from which.
fn palette(input: &str) -> Read<'_, (Palette, Option<ManaTypes>)> {
    let colors = Some(ManaTypes::COLORS);
    let listed =
        separated_list1(or, mana_type).map(|types| Some(types.into_iter().map(ManaTypes::of).collect()));
    alt((
        value((Palette::AnyMix, colors), tag("in any combination of colors")),
        preceded(tag("in any combination of "), listed).map(|types| (Palette::AnyMix, types)),
        value((Palette::OneKind, colors), alt((tag("of any one color"), tag("of any color")))),
        value((Palette::TwoKinds, colors), tag("of different colors")),
        value(
            (Palette::OneKind, None),
            alt((tag("of the chosen color"), tag("of a chosen color"), tag("of that color"))),
        ),
    ))
    .parse(input)
}

fn option(input: &str) -> Read<'_, Yield> {
    let in_symbols =
        (opt(amount), mana).map(|(amount, mana)| Yield::exactly(amount.unwrap_or(Amount::Fixed(1)), mana));
    let in_words = (amount, tag("mana "), palette).map_opt(|(amount, _, (palette, types))| {
        let is_sound = !matches!(palette, Palette::TwoKinds) || matches!(amount, Amount::Fixed(2));
        is_sound.then(|| Yield::new(amount, palette, types))
    });
    alt((in_symbols, in_words)).parse(input)
}

/// "one mana of any color in your commander's color identity", and its like.
fn from_the_game(text: &str) -> Option<Yield> {
    let (rest, amount) = terminated(amount, tag("mana of ")).parse(text).ok()?;
    let starts = [
        "any color that ",
        "any color in ",
        "any color among ",
        "any color chosen ",
        "any type ",
        "any of the ",
    ];
    let is_one_clause = !rest.contains(" and lose") && !rest.contains(", then") && !rest.contains(" unless ");
    let within = if rest.starts_with("any type") { ManaTypes::all() } else { ManaTypes::COLORS };
    let is_known = starts.iter().any(|start| rest.starts_with(start)) && matches!(amount, Amount::Fixed(_));
    (is_known && is_one_clause).then(|| Yield { within, ..Yield::new(amount, Palette::OneKind, None) })
}

/// "{G}, then add an additional {G}", which the count of something completes.
fn one_more(input: &str) -> Read<'_, Yield> {
    let then = alt((tag(", then add an additional "), tag(", plus an additional ")));
    let same = |(first, _, second): (Amounts, _, Amounts)| (first == second).then_some(first);
    (mana, then, mana)
        .map_opt(same)
        .map(|mana| Yield::exactly(Amount::Counted { each: 1, plus: 1 }, mana))
        .parse(input)
}

/// Reads the options. `is_free_choice` is set after "Choose a color."
pub(super) fn read(text: &str, is_free_choice: bool, draft: &mut Draft) -> Result<Vec<Yield>, Cause> {
    let split =
        |marker: &'static str| text.find(marker).map(|at| (&text[..at], marker, &text[at + marker.len()..]));
    let tail = [", where X is ", " for each ", " equal to "].into_iter().find_map(split);
    let head = tail.map_or(text, |(head, ..)| head);
    let single = whole(one_more, head).or_else(|| from_the_game(head)).map(|one| vec![one]);
    let mut yields = single.or_else(|| whole(separated_list1(or, option), head)).ok_or(Cause::Mana)?;
    let counted = tail.map_or("", |(.., counted)| counted);
    if [" and you ", " and each ", ", then ", " unless ", " instead"]
        .iter()
        .any(|more| counted.contains(more))
    {
        return Err(Cause::SideEffect);
    }
    for one in &mut yields {
        match (one.amount, tail.map(|(_, marker, _)| marker)) {
            (Amount::Fixed(each), Some(" for each ")) => one.amount = Amount::Counted { each, plus: 0 },
            (Amount::Fixed(_), Some(_)) => return Err(Cause::Mana),
            _ => {}
        }
        // Where the amount depends on the color, the caller gives the color that the amount is for.
        if is_free_choice && one.types.is_none() && !counted.contains("that color") {
            one.types = Some(ManaTypes::COLORS);
        }
    }
    if yields.iter().any(|one| one.types.is_none()) {
        draft.ask(Fact::Colors, head.split_once("mana of ").map_or(head, |(_, colors)| colors));
    }
    if yields.iter().any(|one| matches!(one.amount, Amount::Counted { .. })) {
        let paid = draft.other_costs.join(", ");
        draft.ask(
            Fact::Amount,
            [counted, &paid].into_iter().find(|text| !text.is_empty()).ok_or(Cause::Mana)?,
        );
    }
    Ok(yields)
}
