//! Puts each line of a text decklist in its section.

use super::line::{self, CardLine, Heading, Line};
use super::{DeckError, Decklist, Entry, Section, gaps};
use crate::cards::Catalog;
use std::{format, string::String, vec::Vec};

/// The entries, and the lines in the user's own words that were taken as a title or as headings.
pub(super) fn entries(text: &str, catalog: &Catalog) -> Result<(Vec<Entry>, Vec<String>), DeckError> {
    let (mut lines, mut is_about, mut cards) = (Vec::new(), false, 0);
    for text in text.lines() {
        let line = line::read(text, is_about, catalog);
        is_about =
            line == Line::Heading(Heading::About) || is_about && matches!(line, Line::Blank | Line::Remark);
        cards += u32::from(matches!(line, Line::Card(_)));
        if cards > Decklist::CARDS {
            return Err(DeckError::past(Decklist::CARDS as usize, "cards"));
        }
        lines.push(line);
    }
    let headings = find_headings(&mut lines)?;
    let mut entries = sections(&lines)?;
    for tokens in
        entries.chunk_by_mut(|a, b| a.section == b.section).filter(|run| run[0].section == Section::Tokens)
    {
        // Builders also call the cards that make tokens so.
        let is_card = |entry: &&Entry| catalog.card(&entry.name).is_ok_and(|card| !card.is_token_or_emblem());
        let section = if 2 * tokens.iter().filter(is_card).count() > tokens.len() {
            Section::Main
        } else {
            Section::Outside
        };
        tokens.iter_mut().for_each(|entry| entry.section = section);
    }
    if entries.iter().all(|entry| entry.section != Section::Sideboard) {
        gaps::part_sideboard(&mut entries, catalog)?;
    }
    Ok((entries, headings))
}

fn card<'a, 'b>(line: &'a Line<'b>) -> Option<&'a CardLine<'b>> {
    if let Line::Card(card) = line { Some(card) } else { None }
}

/// Turns the lines that could be cards, but head others, into headings.
fn find_headings(lines: &mut [Line<'_>]) -> Result<Vec<String>, DeckError> {
    // `Burn (8)` is a heading if eight cards follow.
    let (mut following, mut has_headings, mut taken) = (0u32, false, Vec::new());
    for (at, line) in lines.iter_mut().enumerate().rev() {
        match line {
            Line::Card(CardLine { sized: Some((heading, size)), .. }) if *size == following => {
                *line = Line::Heading(*heading)
            }
            Line::Card(CardLine { sized: Some((_, size)), count: None, is_known: true, name, .. }) => {
                return Err(DeckError::new(
                    at + 1,
                    format!("if {size} is the count of `{name}`, write it first"),
                ));
            }
            _ => {}
        }
        has_headings |= *line == Line::Heading(Heading::Group);
        following = match line {
            Line::Card(card) => following.saturating_add(card.count.unwrap_or(1)),
            Line::Heading(_) => 0,
            _ => following,
        };
    }

    // Where the cards have counts, a line without one that opens a block heads it.
    let is_bare = |line: &Line<'_>| card(line).is_some_and(|card| card.count.is_none());
    let first_counted = lines.iter().position(|line| card(line).is_some() && !is_bare(line)).unwrap_or(0);
    let first_heading = lines.iter().position(|line| matches!(line, Line::Heading(_))).unwrap_or(usize::MAX);
    let opens_block = |at: usize| {
        let next = || lines[at + 1..].iter().find(|line| **line != Line::Blank);
        let is_first =
            at == 0 || card(&lines[at - 1]).is_none() && !matches!(lines[at - 1], Line::Heading(_));
        card(&lines[at]).is_some_and(|card| card.could_head)
            && (at < first_counted.min(first_heading)
                || is_first && next().is_some_and(|next| card(next).is_some() && !is_bare(next)))
    };
    let bare: Vec<_> = (0..lines.len()).filter(|&at| is_bare(&lines[at])).collect();
    let known: Vec<_> = bare
        .iter()
        .filter_map(|&at| Some((at, card(&lines[at]).filter(|card| card.is_known)?.name)))
        .collect();
    let has_bare_cards = known.iter().any(|&(at, _)| !opens_block(at))
        || known.iter().filter(|(at, _)| *at < first_counted).count() > 1;
    let openers: Vec<_> = bare.into_iter().filter(|&at| !has_bare_cards && opens_block(at)).collect();
    if let Some((at, name)) =
        known.first().filter(|_| !has_bare_cards && !has_headings && known.len() == openers.len())
    {
        let advice = "begin the line with `//`, or with a count";
        return Err(DeckError::new(at + 1, format!("`{name}` could be a heading or a card: {advice}")));
    }
    for at in openers {
        taken.extend(card(&lines[at]).map(|card| String::from(card.name)));
        lines[at] = Line::Heading(Heading::Group);
    }
    Ok(taken)
}

fn sections(lines: &[Line<'_>]) -> Result<Vec<Entry>, DeckError> {
    let (mut entries, mut section) = (Vec::new(), Section::Main);
    // Whether the section has a card yet; and a group, before it had one.
    let (mut has_cards, mut has_groups) = (false, false);
    let (mut follows_gap, mut follows_remark) = (false, false);
    for (at, line) in lines.iter().enumerate() {
        let is_short = matches!(section, Section::Commander | Section::Companion);
        let is_after = |earlier: fn(&Line<'_>) -> bool| at > 0 && earlier(&lines[at - 1]);
        let opens_block = *line == Line::Remark && is_after(|line| *line == Line::Blank);
        match line {
            Line::Heading(Heading::Section(named)) => {
                (section, has_cards, has_groups) = (*named, false, false)
            }
            Line::Card(CardLine { section: None, .. }) if follows_remark && section == Section::Sideboard => {
                return Err(DeckError::new(
                    at + 1,
                    "this could be in the sideboard or not: head it with `Deck` or `Sideboard`",
                ));
            }
            Line::Card(card) => {
                let (count, name, section) =
                    (card.count.unwrap_or(1), card.name.into(), card.section.unwrap_or(section));
                entries.push(Entry { line: at + 1, count, name, section, follows_gap });
                has_cards = true;
            }
            // Groups come in any order, so the deck goes on after another section, unless that has groups of its own.
            Line::Heading(_) if has_cards && !has_groups => section = Section::Main,
            Line::Heading(_) => has_groups = true,
            _ if has_cards && (is_short || opens_block && section != Section::Sideboard) => {
                section = Section::Main
            }
            _ => {}
        }
        follows_gap = *line == Line::Blank && (follows_gap || is_after(|line| card(line).is_some()));
        follows_remark =
            opens_block && has_cards || follows_remark && matches!(line, Line::Blank | Line::Remark);
    }
    Ok(entries)
}
