//! Puts each line of a text decklist in its section.

use super::line::{self, Heading, Line};
use super::{DeckError, Decklist, Entry, Section, total};
use crate::cards::Catalog;
use std::{format, string::String, vec::Vec};

/// The sizes that decks are built to.
const SIZES: [u32; 5] = [40, 60, 80, 99, 100];
const SIDEBOARD: u32 = 15;

/// The entries, and the lines that were taken as a title.
pub(super) fn entries(text: &str, catalog: &Catalog) -> Result<(Vec<Entry>, Vec<String>), DeckError> {
    let (mut entries, mut titles, mut has_begun, mut has_bare_card) = (Vec::<Entry>::new(), 0, false, false);
    // `None` among the deck's properties.
    let (mut section, mut under_heading, mut follows_gap) = (Some(Section::Main), 0, false);
    for (number, text) in (1..).zip(text.lines()) {
        let line = line::read(text, catalog);
        has_begun |= matches!(line, Line::Heading(_));
        let is_short = matches!(section, Some(Section::Commander)) || section.is_none();
        match line {
            Line::Heading(Heading::Section(named)) => (section, under_heading) = (Some(named), 0),
            Line::Heading(Heading::About) => section = None,
            Line::Card(card) if section.is_none() && card.count.is_none() => {}
            Line::Card(card) => {
                let section = card.section.unwrap_or(*section.get_or_insert(Section::Main));
                let is_bare = card.count.is_none();
                has_bare_card |= is_bare && (has_begun || card.section.is_some() || !could_be_title(text));
                (has_begun, titles) = (has_begun || !is_bare, titles + usize::from(is_bare));
                let (count, name) = (card.count.unwrap_or(1), card.name.into());
                entries.push(Entry { line: number, count, name, section, follows_gap });
                under_heading += 1;
            }
            // The main deck follows the commander, with or without a heading.
            _ if is_short && under_heading > 0 => section = Some(Section::Main),
            _ => {}
        }
        follows_gap =
            text.trim().is_empty() && (follows_gap || entries.last().is_some_and(|e| e.line + 1 == number));
        if entries.len() > Decklist::CARDS as usize {
            return Err(DeckError::past(Decklist::CARDS as usize, "cards"));
        }
    }
    let titles = if has_bare_card || titles == entries.len() { 0 } else { titles };
    let titles = take_titles(&mut entries, titles, catalog)?;
    if entries.iter().all(|entry| entry.section != Section::Sideboard) {
        part_sideboard(&mut entries, catalog)?;
    }
    Ok((entries, titles))
}

/// A line that begins like a number, or is garbled, is more likely a card with a slip in it.
fn could_be_title(line: &str) -> bool {
    !line.trim_start_matches([' ', '\t', '-', '+', '.']).starts_with(char::is_numeric)
        && !line.contains(|c: char| c.is_control() && c != '\t')
}

/// Where every card has a count, the lines above them that have none are a title.
fn take_titles(entries: &mut Vec<Entry>, lines: usize, catalog: &Catalog) -> Result<Vec<String>, DeckError> {
    match entries[..lines].iter().filter(|entry| catalog.contains(&entry.name)).collect::<Vec<_>>()[..] {
        [] => Ok(entries.drain(..lines).map(|entry| entry.name).collect()),
        [Entry { line, name, .. }] => Err(DeckError::new(
            *line,
            format!("`{name}` could be a title or a card: begin the line with `//`, or with a count"),
        )),
        _ => Ok(Vec::new()),
    }
}

/// With no heading, a blank line may begin the sideboard, or only space the list. The sizes tell which.
fn part_sideboard(entries: &mut [Entry], catalog: &Catalog) -> Result<(), DeckError> {
    let commanders = total(entries.iter().filter(|entry| entry.section == Section::Commander));
    let mut main: Vec<_> = entries.iter_mut().filter(|entry| entry.section == Section::Main).collect();
    let (mut gaps, mut all) = (Vec::new(), commanders);
    for (at, entry) in main.iter().enumerate() {
        gaps.extend((entry.follows_gap && at > 0).then_some((at, all)));
        all = all.saturating_add(entry.count);
    }
    let is_commander = |&&(at, above): &&(usize, u32)| {
        commanders == 0
            && all == 100
            && above >= 98
            && main[at..].iter().all(|entry| entry.is("legendary", catalog))
    };
    let is_small = |&&(_, above): &&(usize, u32)| all - above <= SIDEBOARD && all - above < above;
    let ends_deck = |&&(_, above): &&(usize, u32)| SIZES.contains(&above);
    let is_mixed = |part: &[&mut Entry]| {
        [true, false].iter().all(|&is_land| part.iter().any(|entry| entry.is("land", catalog) == is_land))
    };
    let gap = match &gaps[..] {
        _ if SIZES.contains(&all) => gaps.iter().find(is_commander),
        [only] if is_small(&only) => Some(only),
        // In Limited, the sideboard is the rest of the pool.
        [only @ (at, above)] if *above == SIZES[0] && is_mixed(&main[..*at]) => Some(only),
        _ if let Some(gap) = gaps.iter().filter(is_small).find(ends_deck) => Some(gap),
        _ if let Some(&(at, _)) = gaps.iter().find(is_small) => {
            let advice = "write `Sideboard` where that begins, or take the blank line out";
            return Err(DeckError::new(
                main[at].line,
                format!("this could begin the sideboard or not: {advice}"),
            ));
        }
        _ => None,
    };
    if let Some(&(at, _)) = gap {
        main[at..]
            .iter_mut()
            .for_each(|entry| (entry.section, entry.follows_gap) = (Section::Sideboard, false));
    }
    Ok(())
}
