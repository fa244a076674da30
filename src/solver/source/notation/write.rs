//! Writing the notation, such that it reads back as an equal value.

use super::words::is_tag_byte;
use crate::Purpose;
use crate::solver::source::ability::Frequency;
use crate::solver::source::bundle::Units;
use crate::solver::source::permanents::Action;
use crate::solver::source::profile::Definition;
use crate::{Ability, ManaTypes, PermanentCost, Pool, Restriction, Source, Tags};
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
    f.write_str(if ability.options.is_empty() { "unusable" } else { "" })?;
    join(f, &ability.options, "|", |f, option| match &option[..] {
        [] => f.write_str("nothing"),
        parts => join(f, parts, "", units),
    })
}

fn tag(f: &mut Formatter<'_>, tag: &str) -> fmt::Result {
    if !tag.is_empty() && tag.bytes().all(is_tag_byte) {
        return f.write_str(tag);
    }
    quoted(f, tag)
}

fn quoted(f: &mut Formatter<'_>, tag: &str) -> fmt::Result {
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

fn bracketed(f: &mut Formatter<'_>, labels: &Tags) -> fmt::Result {
    if labels.is_empty() { Ok(()) } else { write!(f, "[{}] ", fmt::from_fn(|f| tags(f, labels))) }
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

impl Display for PermanentCost {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_sacrifice() { "sacrifice " } else { "tap " })?;
        if self.count != 1 {
            write!(f, "{} ", self.count)?;
        }
        f.write_str(if self.action == Action::SacrificeOther { "other " } else { "" })?;
        // A bare tag must not read as the count, or as `other`.
        let is_misleading = |name: &str| {
            name.starts_with(|first: char| first.is_ascii_digit())
                || name.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("other"))
        };
        join(f, &self.kinds, "|", |f, kind| match kind.iter().next() {
            Some(first) if is_misleading(first) => join(f, kind.iter(), "&", quoted),
            _ => tags(f, kind),
        })
    }
}

impl Display for Ability {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fee = fmt::from_fn(|f| self.fee.iter().try_for_each(|symbol| symbol.fmt(f)));
        let life = fmt::from_fn(|f| write!(f, "{} life", self.life));
        let permanents = fmt::from_fn(|f| join(f, &self.permanents, " + ", |f, cost| cost.fmt(f)));
        let damage = fmt::from_fn(|f| write!(f, "{} damage", self.damage));
        let gain = fmt::from_fn(|f| write!(f, "gain {} life", self.gain));
        let prices: [(bool, &dyn Display); 8] = [
            (self.frequency == Frequency::Once, &"once"),
            (self.frequency == Frequency::Repeat, &"repeat"),
            (!self.fee.is_empty(), &fee),
            (self.life > 0, &life),
            (!self.permanents.is_empty(), &permanents),
            (self.consumes, &"consume"),
            (self.damage > 0, &damage),
            (self.gain > 0, &gain),
        ];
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
        self.profile().definition.fmt(f)
    }
}

impl Display for Definition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_utility { "utility " } else { "" })?;
        bracketed(f, &self.tags)?;
        match &self.abilities[..] {
            [] => f.write_str("none"),
            abilities => join(f, abilities, "; ", |f, ability| ability.fmt(f)),
        }
    }
}

impl Display for Pool {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        join(f, &self.parts, ", ", |f, part| {
            f.write_str(if part.snow { "snow " } else { "" })?;
            bracketed(f, &part.origin)?;
            f.write_str(if part.amounts.total() == 0 { "nothing" } else { "" })?;
            join(f, part.amounts.iter(), "", |f, (kind, amount)| {
                units(f, &Units { types: kind.into(), amount })
            })?;
            restriction(f, &part.restriction)
        })
    }
}
