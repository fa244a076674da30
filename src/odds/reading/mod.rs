//! Reads a card as spells to rate, and as a piece of the mana base. What is not followed exactly gets a note.

mod permanent;
mod phrases;
mod unfollowed;

use super::goal::{self, LAST_TURN, Rated};
use super::piece::Piece;
use super::report::{Note, NoteKind};
use super::setting::Setting;
use crate::cards::words::plain;
use crate::cards::{Card, CardError, Face, is_mana_ability};
use crate::{Cost, Symbol, SymbolKind};
use std::{format, string::String, string::ToString, vec::Vec};

/// A card of a deck.
#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    pub(super) name: String,
    pub(super) copies: u32,
    pub(super) is_commander: bool,
    pub(super) piece: Piece,
    pub(super) spells: Vec<Rated>,
    pub(super) notes: Vec<Note>,
}

#[derive(Default)]
struct Notes(Vec<(NoteKind, String)>);

impl Notes {
    fn approximated(&mut self, message: impl Into<String>) {
        self.0.push((NoteKind::Approximated, message.into()));
    }

    fn not_understood(&mut self, message: impl ToString) {
        self.0.push((NoteKind::NotUnderstood, message.to_string()));
    }
}

/// The faces that can be played or cast from the hand.
pub(super) fn playable_faces(card: &Card) -> Vec<Face> {
    let has_choice = matches!(card.layout(), "split" | "modal_dfc" | "adventure");
    card.clone().into_faces().into_iter().take(if has_choice { usize::MAX } else { 1 }).collect()
}

pub(super) fn read(card: &Card, copies: u32, is_commander: bool, setting: &Setting) -> Reading {
    let (faces, mut notes) = (playable_faces(card), Notes::default());
    let is_land = !is_commander && faces.iter().any(|face| face.is("land"));
    let mut piece = Piece { is_land, types: permanent::land_types(&faces[0]), ..Piece::default() };
    let mut spells = Vec::new();
    for (at, face) in faces.iter().enumerate() {
        let known = notes.0.len();
        if !face.is("land") {
            spells.extend(rated(face, setting, &mut notes));
        }
        let is_wanted = if is_land { face.is("land") } else { at == 0 };
        let face = &if is_wanted { simplified(face, &mut notes) } else { face.clone() };
        let lines = face.plain_lines();
        let is_followed = is_wanted
            && add_face(&mut piece, face, &lines, setting, &mut notes).unwrap_or_else(|error| {
                notes.not_understood(error);
                true
            });
        let unread = face.mana().map_or(Vec::new(), |mana| {
            mana.unread().iter().map(|unread| plain(&unread.text, face.name())).collect()
        });
        for line in &lines {
            let is_read = is_mana_ability(line)
                || phrases::fetch(line, setting).is_some()
                || phrases::toll(line).is_some();
            if !(is_followed && is_read || is_wanted && unread.contains(line))
                && unfollowed::bears_on_mana(line)
            {
                notes.approximated(format!("\"{line}\" is left out"));
            }
        }
        if is_followed && copies > 1 && face.is("legendary") {
            notes.approximated("the legend rule is ignored");
        }
        for (_, message) in notes.0[known..].iter_mut().filter(|_| faces.len() > 1) {
            *message = format!("as {}, {message}", face.name());
        }
    }
    let name = String::from(card.name());
    let notes =
        notes.0.into_iter().map(|(kind, message)| Note { card: name.clone(), kind, message }).collect();
    Reading { name, copies, is_commander, piece, spells, notes }
}

/// The face, with a mana ability in place of each line that comes to about the same.
fn simplified(face: &Face, notes: &mut Notes) -> Face {
    let (mut lines, known) = (face.plain_lines(), notes.0.len());
    for line in &mut lines {
        if let Some(simpler) = phrases::as_mana_ability(line) {
            notes.approximated(format!("\"{line}\" counts as \"{}\"", simpler.replace('\n', " ")));
            *line = simpler;
        }
    }
    if notes.0.len() == known { face.clone() } else { face.with_text(lines.join("\n")) }
}

fn rated(face: &Face, setting: &Setting, notes: &mut Notes) -> Option<Rated> {
    let cost = face.cost().map_err(|error| notes.not_understood(error)).ok()?;
    let on_x = face.spend_on_x().unwrap_or_else(|error| {
        // A file without the text has its note already, if that matters.
        if !matches!(error, CardError::MissingField { .. }) {
            notes.not_understood(error);
        }
        None
    });
    let rated = Rated::new(face.name(), &cost, face.tags().unwrap_or_default(), setting.x, on_x);
    if rated.is_none() {
        notes.not_understood(match cost.is_absent() {
            true => format!("{} has no mana cost, so it is not rated", face.name()),
            false => format!("{cost} is not rated: the limit is turn {LAST_TURN}, and jokes cannot be paid"),
        });
    }
    rated
}

/// Adds what a face does for mana, and says whether that is anything.
fn add_face(
    piece: &mut Piece,
    face: &Face,
    lines: &[String],
    setting: &Setting,
    notes: &mut Notes,
) -> Result<bool, CardError> {
    let forms = permanent::forms(face, lines, setting, notes)?;
    let fetch = lines.iter().find_map(|line| Some((phrases::fetch(line, setting)?, line)));
    if !piece.is_land {
        let has_more_costs = lines.iter().any(|line| line.starts_with("As an additional cost"));
        piece.price = price(face).filter(|_| !has_more_costs && (fetch.is_some() || !forms.is_empty()));
        if piece.price.is_none() {
            return Ok(false);
        }
        piece.tags = face.tags()?;
    }
    let makes_mana = forms.iter().any(|form| !form.mana.abilities().is_empty());
    // A spell that makes mana is followed for that alone.
    if let Some(((fetch, is_whole), line)) = fetch {
        piece.fetch = Some(fetch).filter(|_| piece.is_land || !makes_mana);
        if !is_whole || piece.fetch.is_none() {
            notes.approximated(format!("it brings one source, for \"{line}\""));
        } else if !piece.is_land && fetch.ready.is_none() {
            notes.approximated("the land that it finds makes mana only from the next turn");
        }
    }
    piece.forms.extend(forms.into_iter().filter(|_| makes_mana || fetch.is_none()));
    Ok(true)
}

/// What it takes to put a spell's mana to use, if that is the same every time.
fn price(face: &Face) -> Option<Cost> {
    if face.mana().is_ok_and(|mana| mana.questions().iter().any(|asked| asked.text == permanent::IN_HAND)) {
        return Some(goal::free());
    }
    let cost = face.cost().ok().filter(|cost| !cost.is_absent())?;
    let symbols = cost.symbols().iter().copied().filter(|symbol| symbol.kind() != SymbolKind::Phyrexian);
    let cost = goal::free().checked_add(&Cost::from_symbols(symbols).ok()?).ok()?.normalized();
    let is_fixed =
        |symbol: &Symbol| matches!(symbol.kind(), SymbolKind::Generic | SymbolKind::Typed | SymbolKind::Snow);
    cost.symbols().iter().all(is_fixed).then_some(cost)
}
