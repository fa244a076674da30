//! Reads `--with`: sources between commas, where a card's name may hold commas too.

use crate::Failure;
use manasolve::Source;
use manasolve::cards::Catalog;
use manasolve::protocol::names::{is_name, is_wordy, split_count};
use manasolve::protocol::{self, CardFacts, Cards, SourceRequest, TextOr};
use std::ops::Range;

/// No card's name has more commas than this.
const MOST_COMMAS: usize = 5;

pub(crate) const NAMES_NEED_CARDS: &str = "to name other cards, give Scryfall's card file with --cards";

pub(crate) struct Listed {
    /// What the user called it, without its count.
    pub(crate) label: String,
    /// All that the user wrote for it.
    pub(crate) written: String,
    pub(crate) request: TextOr<SourceRequest>,
    pub(crate) source: Source,
}

impl Listed {
    /// Whether this is the source as it was written, with or without its count, or as the table names it.
    pub(crate) fn goes_by(&self, text: &str) -> bool {
        let words = |text: &str| text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        [&self.label, &self.written, split_count(&self.written, None).1].map(words).contains(&words(text))
    }
}

pub(crate) fn read(list: &str, catalog: Option<&Catalog>) -> Result<Vec<Listed>, Failure> {
    let (pieces, mut listed, mut at) = (pieces(list), Vec::new(), 0);
    while at < pieces.len() {
        let joined = |last: usize| pieces[at].start..pieces[last].end;
        let is_card = |&last: &usize| {
            catalog.is_some_and(|catalog| catalog.contains(Card::new(&list[joined(last)], catalog).name))
        };
        let last = (at + 1..pieces.len().min(at + MOST_COMMAS + 1)).rev().find(is_card).unwrap_or(at);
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
        (parsed, Some((card, catalog))) if is_name(card.name, parsed.is_ok(), catalog) => {
            card.listed(text, catalog).map_err(|failure| failure.at(list, span))
        }
        (Ok(source), _) => {
            let label = if source.count() == 1 && starts_with_amount(text) {
                text
            } else {
                split_count(text, None).1
            };
            Ok(Listed {
                label: label.into(),
                written: text.into(),
                request: TextOr::Text(text.into()),
                source,
            })
        }
        (Err(error), _) if is_wordy(text) => {
            Err(Failure::parse(error, list, span.start).help(NAMES_NEED_CARDS))
        }
        (Err(error), _) => Err(Failure::parse(error, list, span.start)),
    }
}

/// Whether a number at the start is an ability's life or damage, and no count.
fn starts_with_amount(text: &str) -> bool {
    let rest = split_count(text, None).1.to_lowercase();
    rest.starts_with("life") || rest.starts_with("damage")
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
        let (count, name) = split_count(text, Some(catalog));
        Self { count, name, facts }
    }

    fn listed(&self, written: &str, catalog: &Catalog) -> Result<Listed, Failure> {
        let (card, facts) = (Some(self.name.into()), self.facts()?);
        let source = Cards::source(catalog, self.name, &facts, &[]).map_err(|error| self.with_help(error))?;
        let request = TextOr::Full(SourceRequest {
            card,
            facts: Some(facts),
            count: self.count,
            ..SourceRequest::default()
        });
        Ok(Listed {
            label: catalog.permanent(self.name)?.name().into(),
            written: written.into(),
            request,
            source,
        })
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
