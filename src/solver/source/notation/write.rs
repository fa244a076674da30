//! Writing the notation, such that it reads back as an equal value.

use super::read::is_tag_byte;
use crate::Purpose;
use crate::solver::source::ability::Units;
use crate::{Ability, ManaTypes, Pool, Restriction, Source, Tags};
use core::fmt::{self, Display, Formatter, Write};

/// Longer runs are written with a star.
const LONGEST_RUN: u32 = 6;

fn join<T>(
    f: &mut Formatter<'_>,
    items: impl IntoIterator<Item = T>,
    separator: &str,
    write: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        f.write_str(if index > 0 { separator } else { "" })?;
        write(f, item)
    })
}

fn choice(f: &mut Formatter<'_>, types: ManaTypes) -> fmt::Result {
    join(f, types.types(), "|", |f, mana| mana.fmt(f))
}

fn units(f: &mut Formatter<'_>, &Units { types, amount }: &Units) -> fmt::Result {
    if types.count() == 1 && amount <= LONGEST_RUN {
        return (0..amount).try_for_each(|_| types.fmt(f));
    }
    if types.count() == 1 {
        types.fmt(f)?;
    } else {
        write!(f, "({})", fmt::from_fn(|f| choice(f, types)))?;
    }
    if amount > 1 { write!(f, "*{amount}") } else { Ok(()) }
}

fn adds(f: &mut Formatter<'_>, ability: &Ability) -> fmt::Result {
    if let [only] = &ability.options[..] {
        match only[..] {
            [Units { types, amount: 1 }] => return choice(f, types),
            [Units { types, amount: 2 }] if types.count() == 2 => {
                let (first, second) = (types.first(), types - types.first().into());
                return write!(f, "{first}{first}|{types}|{second}{second}");
            }
            _ => {}
        }
    }
    join(f, &ability.options, "|", |f, option| match &option[..] {
        [] => f.write_str("nothing"),
        parts => join(f, parts, "", units),
    })
}

fn tag(f: &mut Formatter<'_>, tag: &str) -> fmt::Result {
    if !tag.is_empty() && tag.bytes().all(is_tag_byte) {
        return f.write_str(tag);
    }
    f.write_char('"')?;
    for character in tag.chars() {
        f.write_str(if matches!(character, '"' | '\\') { "\\" } else { "" })?;
        f.write_char(character)?;
    }
    f.write_char('"')
}

fn tags(f: &mut Formatter<'_>, tags: &Tags) -> fmt::Result {
    if tags.is_empty() { f.write_char('*') } else { join(f, tags.iter(), "&", tag) }
}

fn restriction(f: &mut Formatter<'_>, restriction: &Restriction) -> fmt::Result {
    if let Some(uses) = &restriction.uses {
        f.write_str(if uses.is_empty() { " only ()" } else { " only " })?;
        join(f, uses.iter(), "|", |f, (purpose, needed)| {
            f.write_str(if *purpose == Purpose::Ability { "ability:" } else { "" })?;
            tags(f, needed)
        })?;
    }
    f.write_str(if restriction.nongeneric { " nongeneric" } else { "" })
}

impl Display for Ability {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fee = fmt::from_fn(|f| self.fee.iter().try_for_each(|symbol| symbol.fmt(f)));
        let life = fmt::from_fn(|f| write!(f, "{} life", self.life));
        let prices: [(bool, &dyn Display); 3] =
            [(!self.fee.is_empty(), &fee), (self.life > 0, &life), (self.consumes, &"consume")];
        join(f, prices.iter().filter(|(present, _)| *present), " + ", |f, (_, price)| write!(f, "{price}"))?;
        f.write_str(if prices.iter().any(|(present, _)| *present) { ": " } else { "" })?;
        f.write_str(if self.covers { "covers " } else { "" })?;
        if self.covers && self.options[0][0].types == ManaTypes::C {
            f.write_char('1')
        } else {
            adds(f, self)
        }?;
        restriction(f, &self.restriction)
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.count != 1 {
            write!(f, "{} ", self.count)?;
        }
        f.write_str(if self.is_snow() { "snow " } else { "" })?;
        if !self.tags().is_empty() {
            write!(f, "[{}] ", fmt::from_fn(|f| tags(f, self.tags())))?;
        }
        match self.abilities() {
            [] => f.write_str("none"),
            abilities => join(f, abilities, "; ", |f, ability| ability.fmt(f)),
        }
    }
}

impl Display for Pool {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let runs = self.parts.chunk_by(|a, b| {
            a.mana.snow == b.mana.snow && a.restriction == b.restriction && a.mana.kind < b.mana.kind
        });
        join(f, runs, ", ", |f, run| {
            f.write_str(if run[0].mana.snow { "snow " } else { "" })?;
            join(f, run, "", |f, entry| {
                units(f, &Units { types: entry.mana.kind.into(), amount: entry.amount })
            })?;
            restriction(f, &run[0].restriction)
        })
    }
}
