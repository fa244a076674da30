//! Reads `--with`: sources between commas, where a card's name may hold commas too.

use crate::Failure;
use manasolve::Source;
use manasolve::cards::Catalog;
use manasolve::protocol::{self, CardFacts, Cards, SourceRequest, TextOr};
use std::ops::Range;

/// No card's name has more commas than this.
const MOST_COMMAS: usize = 5;

pub(crate) const NAMES_NEED_CARDS: &str = "to name other cards, give Scryfall's card file with --cards";

pub(crate) struct Listed {
    /// What the user called it, without its count.
    pub(crate) label: String,
    pub(crate) request: TextOr<SourceRequest>,
    pub(crate) source: Source,
}

/// Whether a text is to be read as a card's name first. `GRUB` is mana, and `Grub` may be a card.
pub(crate) fn prefers_name(text: &str, catalog: Option<&Catalog>) -> bool {
    text.contains(char::is_lowercase) && catalog.is_some_and(|catalog| catalog.contains(text))
}

/// Whether a text that is no notation looks like a name, rather than a slip in the notation.
pub(crate) fn is_wordy(text: &str) -> bool {
    !text.contains(['{', '|', ';', '*']) && text.chars().filter(|c| c.is_alphabetic()).count() > 3
}

pub(crate) fn read(list: &str, catalog: Option<&Catalog>) -> Result<Vec<Listed>, Failure> {
    let (pieces, mut listed, mut at) = (pieces(list), Vec::new(), 0);
    while at < pieces.len() {
        let joined = |last: usize| pieces[at].start..pieces[last].end;
        let is_name = |&last: &usize| {
            catalog.is_some_and(|catalog| catalog.contains(Card::new(&list[joined(last)], catalog).name))
        };
        let last = (at + 1..pieces.len().min(at + MOST_COMMAS + 1)).rev().find(is_name).unwrap_or(at);
        listed.push(one(list, joined(last), catalog)?);
        at = last + 1;
    }
    Ok(listed)
}

/// The parts between commas and line ends, trimmed. A comma in quotes, or among a card's facts, stays.
fn pieces(list: &str) -> Vec<Range<usize>> {
    let (mut is_quoted, mut depth) = (false, 0usize);
    let parts = list.split(|character| {
        is_quoted ^= character == '"';
        depth = (depth + usize::from(character == '(')).saturating_sub(usize::from(character == ')'));
        character == '\n' || character == ',' && !is_quoted && depth == 0
    });
    let start = |part: &str| part.as_ptr().addr() - list.as_ptr().addr();
    parts
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .map(|part| start(part)..start(part) + part.len())
        .collect()
}

fn one(list: &str, span: Range<usize>, catalog: Option<&Catalog>) -> Result<Listed, Failure> {
    let text = &list[span.clone()];
    let (parsed, card) = (text.parse::<Source>(), catalog.map(|catalog| (Card::new(text, catalog), catalog)));
    match (parsed, card) {
        (parsed, Some((card, catalog)))
            if prefers_name(card.name, Some(catalog)) || parsed.is_err() && is_wordy(card.name) =>
        {
            card.listed(catalog).map_err(|failure| failure.at(list, span))
        }
        (Ok(source), _) => {
            let label =
                if source.count() == 1 && text.contains("life") { text } else { without_count(text).1 };
            Ok(Listed { label: label.into(), request: TextOr::Text(text.into()), source })
        }
        (Err(error), _) if is_wordy(text) => {
            Err(Failure::parse(error, list, span.start).help(NAMES_NEED_CARDS))
        }
        (Err(error), _) => Err(Failure::parse(error, list, span.start)),
    }
}

/// `3 Island` and `3x Island`, as their two parts.
fn without_count(text: &str) -> (Option<u32>, &str) {
    let split = text
        .split_once(' ')
        .and_then(|(count, rest)| Some((count.trim_end_matches(['x', 'X']).parse().ok()?, rest)));
    split.map_or((None, text), |(count, rest)| (Some(count), rest.trim_start()))
}

/// `2 Command Tower (colors=WU)`
struct Card<'a> {
    count: Option<u32>,
    name: &'a str,
    facts: &'a str,
}

impl<'a> Card<'a> {
    fn new(text: &'a str, catalog: &Catalog) -> Self {
        let with_facts = text
            .strip_suffix(')')
            .and_then(|text| text.rsplit_once('('))
            .filter(|(_, facts)| facts.contains('='));
        let (text, facts) = with_facts.map_or((text, ""), |(name, facts)| (name.trim_end(), facts));
        let (count, name) = if catalog.contains(text) { (None, text) } else { without_count(text) };
        Self { count, name, facts }
    }

    fn listed(&self, catalog: &Catalog) -> Result<Listed, Failure> {
        let (card, facts) = (Some(self.name.into()), self.facts()?);
        let source = Cards::source(catalog, self.name, &facts, &[]).map_err(|error| self.with_help(error))?;
        let request = TextOr::Full(SourceRequest {
            card,
            facts: Some(facts),
            count: self.count,
            ..SourceRequest::default()
        });
        Ok(Listed { label: catalog.permanent(self.name)?.name().into(), request, source })
    }

    fn with_help(&self, error: protocol::Problem) -> Failure {
        match error.code {
            "needs_fact" => {
                let examples = ["amount=3", "colors=WU", "condition=yes", "chosen_type=Elf"];
                let is_asked = |example: &&str| {
                    example.split('=').any(|fact| error.message.contains(&format!("`{fact}`")))
                };
                let example = examples.into_iter().find(is_asked).unwrap_or_default();
                Failure::from(error).help(format!("add it after the name, as in `{} ({example})`", self.name))
            }
            "not_understood" => {
                Failure::from(error).help("write what it makes in its place, as in `C; {1}: W|U`")
            }
            _ => error.into(),
        }
    }

    fn facts(&self) -> Result<CardFacts, Failure> {
        let mut facts = CardFacts::default();
        for fact in self.facts.split(',').map(str::trim).filter(|fact| !fact.is_empty()) {
            let (name, value) =
                fact.split_once('=').map_or((fact, ""), |(name, value)| (name.trim(), value.trim()));
            match (&*name.to_lowercase(), &*value.to_lowercase()) {
                ("amount", number) if let Ok(amount) = number.parse() => facts.amount = Some(amount),
                ("condition", answer @ ("yes" | "true" | "no" | "false")) => {
                    facts.condition = Some(matches!(answer, "yes" | "true"))
                }
                ("colors", _) => facts.colors = Some(value.into()),
                ("chosen_type", _) => facts.chosen_type = Some(value.into()),
                _ => {
                    let help = "facts are amount=3, colors=WU, condition=yes or no, and chosen_type=Elf, with commas between them";
                    return Err(Failure::new("syntax", format_args!("`{fact}` is not a fact")).help(help));
                }
            }
        }
        Ok(facts)
    }
}
