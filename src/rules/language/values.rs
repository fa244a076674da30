//! Selectors, amounts, conditions and costs.

use super::Worded;
use super::filter::Phrase;
use super::reader::{Reader, Referent};
use super::syntax::{self, Node, Pairs};
use crate::framework::Stage;
use crate::rules::code::{Amount, Condition, Filter, Selector, Side};
use crate::rules::{Stat, Vocabulary};
use crate::{Cost, ParseError, SymbolKind};

/// The most mana in a cost, or from one ability.
pub(super) const MANA: u32 = 100;

pub(super) fn is_filter(node: Node<'_>) -> bool {
    node.trim().get_ron().starts_with('"')
}

/// The items, as in "a, b and c".
pub(super) fn listed(mut items: Vec<String>, conjunction: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

impl<'a> Reader<'a> {
    /// The English for all the cards of a filter. Each player has one card that is their life.
    pub(super) fn all_of(&self, filter: &Filter, phrase: &Phrase) -> String {
        let Vocabulary { types, life, players, .. } = self.vocabulary;
        let is_life =
            types.iter().any(|kind| kind.zone.is_some() && kind.zone == *life && kind.name == phrase.noun());
        match filter.side {
            Side::Friendly if is_life => phrase.bare("").replacen("friendly", "your", 1),
            Side::Enemy if is_life && *players.end() == 2 => format!("the {}", phrase.bare("")),
            _ => format!("each {}", phrase.bare("")),
        }
    }

    /// Some cards, with the stage that they are in and their English.
    pub(super) fn selector(&mut self, node: Node<'a>) -> Option<(Selector, Referent)> {
        if is_filter(node) {
            let (filter, phrase) = self.filter(node)?;
            let text = self.all_of(&filter, &phrase);
            return Some((Selector::All(filter.clone()), (filter.stage(), text)));
        }
        let (selector, referent, hint) = match self.parse(node)? {
            syntax::Selector::This => {
                self.scope.uses_this = true;
                return Some((Selector::This, (self.scope.this.unwrap_or(Stage::Play), "this".into())));
            }
            syntax::Selector::Random(count, filter) => return self.some_of(node, count, filter, true),
            syntax::Selector::Top(count, filter) => return self.some_of(node, count, filter, false),
            syntax::Selector::It => {
                (Selector::It, &self.scope.it, "`It` is the card that an event happens to")
            }
            syntax::Selector::Target => {
                (Selector::Target, &self.scope.target, "give the ability a `target`, or use `Choose` first")
            }
            syntax::Selector::Source => {
                (Selector::Target, &self.scope.source, "`Source` is what dealt damage, until a `Choose`")
            }
        };
        let referent = referent.clone();
        self.scope.uses_event |= !(matches!(selector, Selector::Target) && self.scope.is_target_chosen);
        let name = node.trim().get_ron();
        referent
            .map(|referent| (selector, referent))
            .or_else(|| self.fail(name, format!("there is no `{name}` here"), hint))
    }

    fn some_of(
        &mut self,
        node: Node<'a>,
        count: u8,
        filter: Node<'a>,
        is_random: bool,
    ) -> Option<(Selector, Referent)> {
        let (filter, phrase) = self.filter(filter)?;
        let (stage, bare) = (filter.stage(), phrase.bare(if count == 1 { "" } else { "s" }));
        let number = if count == 1 { String::new() } else { format!("{count} ") };
        if count == 0 {
            self.fail_at(node, "this picks no card", "write a number from 1")
        } else if is_random && !self.scope.is_effect {
            self.fail_at(node, "`Random` cannot be used here", "only what an effect acts on can be random")
        } else if is_random {
            let text = if count == 1 { format!("a random {bare}") } else { format!("{number}random {bare}") };
            Some((Selector::Random(count, filter), (stage, text)))
        } else if filter.pile().is_none_or(|zone| zone.stage() == Stage::Hand) {
            self.fail_at(
                node,
                "only an ordered pile has a top",
                r#"name one, as in `Top(1, "friendly deck")`"#,
            )
        } else if self.scope.is_static && filter.zone.is_some_and(|zone| !zone.is_public()) {
            self.fail_at(node, "this would give hidden cards away", "use it in an effect")
        } else {
            Some((Selector::Top(count, filter), (stage, format!("the top {number}{bare}"))))
        }
    }

    /// A selector whose cards are only looked at.
    pub(super) fn observed(&mut self, node: Node<'a>) -> Option<Worded<Selector>> {
        let was_effect = std::mem::take(&mut self.scope.is_effect);
        let read = self.selector(node);
        self.scope.is_effect = was_effect;
        read.map(|(selector, (_, text))| (selector, text))
    }

    /// An amount that, if it is a plain number, is from 0 to `most`.
    pub(super) fn quantity(&mut self, node: Node<'a>, most: i16) -> Option<Worded<Amount>> {
        match self.amount(node)? {
            (Amount::Fixed(number), _) if !(0..=most).contains(&number) => self.fail_at(
                node,
                format!("this cannot be {number}"),
                &format!("write a number from 0 to {most}"),
            ),
            amount => Some(amount),
        }
    }

    pub(super) fn amount(&mut self, node: Node<'a>) -> Option<Worded<Amount>> {
        if node.trim().get_ron().starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first)) {
            return self.parse(node).map(|number: i16| (Amount::Fixed(number), number.to_string()));
        }
        match self.parse(node)? {
            syntax::Amount::X if self.scope.has_x => Some((Amount::Given, "X".into())),
            syntax::Amount::X => {
                self.fail_at(node, "there is no X here", "put X in the cost that is paid for this")
            }
            syntax::Amount::That if self.scope.has_that => {
                self.scope.uses_event = true;
                Some((Amount::Given, "that much".into()))
            }
            syntax::Amount::That => self.fail_at(
                node,
                "there is no `That` here",
                "it is the amount of damage, or of the game's own event",
            ),
            syntax::Amount::Count(cards) => {
                let (cards, text) = self.observed(cards)?;
                Some((Amount::Count(cards.into()), format!("(1 for {text})")))
            }
            syntax::Amount::Stat(cards, name) => {
                let (cards, stat) = (self.observed(cards), self.stat(name));
                let ((cards, text), stat) = (cards?, stat?);
                if self.scope.is_static
                    && matches!(&cards, Selector::All(of) if of.zone.is_some_and(|zone| !zone.is_public()))
                {
                    return self.fail_at(node, "this would give hidden cards away", "use it in an effect");
                }
                Some((Amount::Stat(cards.into(), stat), format!("(the {name} of {text})")))
            }
            syntax::Amount::Sum(parts) => self.joined(node, parts, Self::amount, " + ", Amount::Sum),
            syntax::Amount::Product(parts) => self.joined(node, parts, Self::amount, " × ", Amount::Product),
        }
    }

    fn joined<T>(
        &mut self,
        node: Node<'a>,
        parts: Vec<Node<'a>>,
        compile: fn(&mut Self, Node<'a>) -> Option<Worded<T>>,
        joint: &str,
        join: fn(Vec<T>) -> T,
    ) -> Option<Worded<T>> {
        if parts.is_empty() {
            return self.fail_at(node, "this list is empty", "give it at least one item");
        }
        let is_nested = |part: &Node<'_>| {
            ["Sum", "Product", "All", "Any"].iter().any(|word| part.trim().get_ron().starts_with(word))
        };
        let compile = |reader: &mut Self, part| {
            compile(reader, part)
                .map(|(value, text)| (value, if is_nested(&part) { format!("({text})") } else { text }))
        };
        let (parts, texts): (_, Vec<_>) = self.each(parts, compile)?.into_iter().unzip();
        Some((join(parts), texts.join(joint)))
    }

    pub(super) fn condition(&mut self, node: Node<'a>) -> Option<Worded<Condition>> {
        match self.parse(node)? {
            syntax::Condition::Exists(cards) if is_filter(cards) => {
                let (filter, phrase) = self.filter(cards)?;
                Some((Condition::Exists(Selector::All(filter)), format!("there is {}", phrase.one())))
            }
            syntax::Condition::Exists(cards) => self
                .observed(cards)
                .map(|(cards, text)| (Condition::Exists(cards), format!("there is {text}"))),
            syntax::Condition::Is(cards, filter) => {
                let (cards, filter) = (self.observed(cards), self.filter(filter));
                let ((cards, text), (filter, phrase)) = (cards?, filter?);
                if self.scope.is_static
                    && matches!(&cards, Selector::All(of) if of.zone.is_some_and(|zone| !zone.is_public()))
                {
                    return self.fail_at(node, "this would give hidden cards away", "use it in an effect");
                }
                Some((Condition::Is(cards, filter), format!("{text} is {}", phrase.one())))
            }
            syntax::Condition::AtLeast(amount, least) => {
                let (amount, least) = (self.amount(amount), self.amount(least));
                let ((amount, text), (least, least_text)) = (amount?, least?);
                Some((Condition::AtLeast(amount, least), format!("{text} is at least {least_text}")))
            }
            syntax::Condition::YourTurn => Some((Condition::YourTurn, "it is your turn".into())),
            syntax::Condition::Not(inner) => self
                .condition(inner)
                .map(|(inner, text)| (Condition::Not(inner.into()), format!("not ({text})"))),
            syntax::Condition::All(parts) => {
                self.joined(node, parts, Self::condition, " and ", Condition::All)
            }
            syntax::Condition::Any(parts) => {
                self.joined(node, parts, Self::condition, " or ", Condition::Any)
            }
        }
    }

    /// A condition that may be left out, and its English as a clause such as ", if it is your turn".
    pub(super) fn proviso(&mut self, node: Option<Node<'a>>) -> Option<Worded<Option<Condition>>> {
        let read = self.optional(node, Self::condition)?;
        Some(
            read.map_or((None, String::new()), |(condition, text)| (Some(condition), format!(", if {text}"))),
        )
    }

    /// A map from stats to values.
    pub(super) fn by_stat<T>(
        &mut self,
        node: Node<'a>,
        value: impl Fn(&mut Self, Node<'a>) -> Option<T>,
    ) -> Option<Vec<(Stat, T)>> {
        let mut given = 0;
        self.parse(node).and_then(|Pairs(pairs)| {
            self.each(pairs, |reader, (name, node)| {
                let (stat, value) = (reader.stat(name), value(reader, node));
                let (stat, before) = (stat?, given);
                given |= stat.bit();
                match given == before {
                    true => reader.fail(name, format!("`{name}` is given twice"), "keep one"),
                    false => Some((stat, value?)),
                }
            })
        })
    }

    /// Changes of stats, such as "+1 attack and flying".
    pub(super) fn changes(&mut self, node: Node<'a>) -> Option<Worded<Vec<(Stat, Amount)>>> {
        let changes = self.by_stat(node, Self::amount)?;
        let texts = changes.iter().map(|(stat, (_, amount))| self.change_text(*stat, amount)).collect();
        Some((changes.into_iter().map(|(stat, (amount, _))| (stat, amount)).collect(), listed(texts, "and")))
    }

    pub(super) fn change_text(&self, stat: Stat, amount: &str) -> String {
        let name = match stat {
            Stat::NO_ATTACK => "\"can't attack\"",
            Stat::NO_ACTIVATE => "\"can't activate\"",
            Stat::NO_TRIGGER => "\"doesn't trigger\"",
            _ => self.vocabulary.all_stats().nth(stat.index()).map_or("", |(_, name)| name),
        };
        match (self.vocabulary.is_keyword(stat), amount.starts_with('-')) {
            (true, false) => name.into(),
            (true, true) => format!("no {name}"),
            (false, false) => format!("+{amount} {name}"),
            (false, true) => format!("{amount} {name}"),
        }
    }

    /// A cost of these kinds of symbols, besides numbers and types.
    pub(super) fn cost(&mut self, node: Node<'a>, others: &[SymbolKind]) -> Option<Cost> {
        let text: &str = self.parse(node)?;
        let cost: Cost = text.parse().map_or_else(|error| self.misnotated(text, &error), Some)?;
        let is_allowed =
            |kind| matches!(kind, SymbolKind::Generic | SymbolKind::Typed) || others.contains(&kind);
        match cost.symbols().iter().find(|symbol| !is_allowed(symbol.kind())) {
            Some(symbol) => {
                self.fail(text, format!("{symbol} cannot be used here"), "use numbers and colors")
            }
            None if cost.mana_value() > MANA.into() => {
                self.fail(text, "this is too much mana", format!("the most is {MANA}"))
            }
            None => Some(cost),
        }
    }

    pub(super) fn misnotated<T>(&mut self, text: &str, error: &ParseError) -> Option<T> {
        let part = text.get(error.span()).filter(|part| !part.is_empty()).unwrap_or(text);
        self.fail(part, error.cause().to_string(), error.hint())
    }
}
