//! Decklists, as deck builders and clients export them.

mod gaps;
mod line;
mod text;
mod xml;

use super::{Card, CardError, Catalog};
use std::{format, string::String, string::ToString, vec, vec::Vec};

/// Reading stops at this many mistakes: each suggestion searches every name.
const MISTAKES: usize = 10;

/// A deck, with each card looked up. `docs/odds.md` lists the formats.
///
/// ```
/// use manasolve::cards::{Catalog, Decklist};
///
/// let cards = r#"{"name": "Ember Flick", "mana_cost": "{R}"} {"name": "Tidal Kiln", "type_line": "Land"}"#;
/// let catalog = Catalog::read(cards.as_bytes())?;
/// let deck = Decklist::read("4x Ember Flick (ABC) 12 *F*\n20 Tidal Kiln\nSB: 2 Ember Flick", &catalog)?;
/// assert_eq!((deck.size(), deck.left_out()), (24, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decklist {
    library: Vec<(Card, u32)>,
    commanders: Vec<Card>,
    left_out: u32,
    headings: Vec<String>,
}

/// What is wrong with a decklist: every mistake, up to ten.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(DeckMistake::to_string).collect::<Vec<_>>().join("\n"))]
pub struct DeckError(pub Vec<DeckMistake>);

/// One mistake in a decklist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct DeckMistake {
    /// The line, from 1, unless the mistake is in the list as a whole.
    pub line: Option<usize>,
    /// A stable name for the cause: `unknown_card`, `invalid_deck` or `limit`.
    pub code: &'static str,
    /// The cause, in words.
    pub message: String,
}

impl DeckError {
    fn new(line: impl Into<Option<usize>>, message: impl ToString) -> Self {
        Self(vec![DeckMistake { line: line.into(), code: "invalid_deck", message: message.to_string() }])
    }

    fn past(limit: usize, what: &str) -> Self {
        let message = format!("the decklist is past the limit of {limit} {what}");
        Self(vec![DeckMistake { line: None, code: "limit", message }])
    }

    /// The code of the first mistake.
    #[must_use]
    pub fn code(&self) -> &'static str {
        self.0.first().map_or("invalid_deck", |mistake| mistake.code)
    }
}

impl DeckMistake {
    fn of_card(line: Option<usize>, error: &CardError) -> Self {
        Self { line, code: error.code(), message: error.to_string() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Section {
    Main,
    Commander,
    Sideboard,
    /// It is in the sideboard too.
    Companion,
    /// Until it is known whether they are tokens, or the cards that make them.
    Tokens,
    /// Tokens, cards under consideration, and the like.
    Outside,
}

/// A line that names a card.
#[derive(Debug)]
struct Entry {
    line: usize,
    count: u32,
    name: String,
    section: Section,
    /// Whether only blank lines part it from the entry before.
    follows_gap: bool,
}

impl Entry {
    /// Whether the front of the card has this word in its type line.
    fn is(&self, word: &str, catalog: &Catalog) -> bool {
        catalog.card(&self.name).is_ok_and(|card| card.into_faces()[0].is(word))
    }
}

fn total<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> u32 {
    entries.into_iter().fold(0, |sum, entry| sum.saturating_add(entry.count))
}

impl Decklist {
    /// The most bytes in a decklist.
    pub const BYTES: usize = 1 << 20;
    /// The most cards in a decklist, with its sideboard.
    pub const CARDS: u32 = 10_000;

    /// Reads a decklist in any of the formats.
    ///
    /// # Errors
    /// The list has mistakes, such as unknown cards, has no main deck, or is past a limit.
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, DeckError> {
        if text.len() > Self::BYTES {
            return Err(DeckError::past(Self::BYTES, "bytes"));
        }
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
        // A list that was copied from a web page has no-break spaces.
        let text = text.replace('\u{A0}', " ");
        let (mut entries, headings) = match text.trim_start().starts_with('<') {
            true => (xml::entries(&text)?, Vec::new()),
            false => text::entries(&text, catalog)?,
        };
        if total(&entries) > Self::CARDS {
            return Err(DeckError::past(Self::CARDS as usize, "cards"));
        }
        find_commanders(&mut entries, catalog);
        let mut deck = Self { library: Vec::new(), commanders: Vec::new(), left_out: 0, headings };
        let mistakes = entries.iter().filter_map(|entry| deck.enter(entry, catalog).err());
        let mistakes: Vec<_> = mistakes.take(MISTAKES).collect();
        match deck.library[..] {
            _ if !mistakes.is_empty() => Err(DeckError(mistakes)),
            [] => Err(DeckError::new(None, "the decklist has no cards in its main deck")),
            _ => Ok(deck),
        }
    }

    fn enter(&mut self, entry: &Entry, catalog: &Catalog) -> Result<(), DeckMistake> {
        // Tokens and their like need not be in the card file.
        if matches!(entry.section, Section::Outside | Section::Tokens) {
            self.left_out += entry.count;
            return Ok(());
        }
        let line = Some(entry.line);
        let card = catalog.card(&entry.name).map_err(|error| DeckMistake::of_card(line, &error))?;
        match entry.section {
            Section::Commander => {
                (0..entry.count).try_for_each(|_| self.add_commander(card.clone(), line))?
            }
            Section::Main => match self.library.iter_mut().find(|(known, _)| known.name() == card.name()) {
                Some((_, count)) => *count += entry.count,
                None => self.library.extend((entry.count > 0).then_some((card, entry.count))),
            },
            _ => self.left_out += entry.count,
        }
        Ok(())
    }

    fn add_commander(&mut self, card: Card, line: Option<usize>) -> Result<(), DeckMistake> {
        if self.commanders.contains(&card) {
            return Err(DeckMistake {
                line,
                code: "invalid_deck",
                message: format!("{} is a commander twice", card.name()),
            });
        } else if self.commanders.len() == 2 {
            let message =
                format!("{} would be a third commander; head the other cards with `Deck`", card.name());
            return Err(DeckMistake { line, code: "invalid_deck", message });
        }
        self.commanders.push(card);
        Ok(())
    }

    /// Makes a card a commander, for a list that does not say. If the library has it, it leaves there.
    ///
    /// # Errors
    /// No card has the name, or the deck has two other commanders.
    pub fn set_commander(&mut self, name: &str, catalog: &Catalog) -> Result<(), DeckError> {
        let alone = |mistake| DeckError(vec![mistake]);
        let card = catalog.card(name).map_err(|error| alone(DeckMistake::of_card(None, &error)))?;
        if !self.commanders.contains(&card) {
            self.add_commander(card.clone(), None).map_err(alone)?;
            self.library.retain_mut(|(known, count)| {
                *count -= u32::from(*known == card);
                *count > 0
            });
        }
        Ok(())
    }

    /// The cards that are shuffled, each with its count, in the order of the list.
    #[must_use]
    pub fn library(&self) -> &[(Card, u32)] {
        &self.library
    }

    /// The commanders: none, one or two.
    #[must_use]
    pub fn commanders(&self) -> &[Card] {
        &self.commanders
    }

    /// How many cards the deck has, with its commanders.
    #[must_use]
    pub fn size(&self) -> u32 {
        self.library.iter().map(|(_, count)| count).sum::<u32>() + self.commanders.len() as u32
    }

    /// How many cards of the list are not in the deck: its sideboard, its tokens and the like.
    #[must_use]
    pub fn left_out(&self) -> u32 {
        self.left_out
    }

    /// The lines in the user's own words that were taken as a title or as headings.
    #[must_use]
    pub fn headings(&self) -> &[String] {
        &self.headings
    }
}

/// Clients without a command zone keep commanders at the end of the sideboard, where they bring the deck to 100.
fn find_commanders(entries: &mut [Entry], catalog: &Catalog) {
    let within = |section| entries.iter().filter(move |entry| entry.section == section);
    let (main, has_one) = (total(within(Section::Main)), within(Section::Commander).next().is_some());
    let mut sideboard: Vec<_> = entries
        .iter_mut()
        .filter(|entry| matches!(entry.section, Section::Sideboard | Section::Outside))
        .collect();

    // Cards under consideration are never commanders, but a block after them may be.
    let start = sideboard.iter().rposition(|entry| entry.follows_gap);
    sideboard.retain(|entry| start.is_some() || entry.section == Section::Sideboard);
    let last = &mut sideboard[start.unwrap_or(0)..];
    let count = total(last.iter().map(|entry| &**entry));
    if !has_one
        && count <= 2
        && main + count == 100
        && last.iter().all(|entry| entry.is("legendary", catalog))
    {
        last.iter_mut().for_each(|entry| entry.section = Section::Commander);
    }
}
