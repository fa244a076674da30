//! MTGJSON's AtomicCards, restated as Scryfall has its cards.

use super::printing::Printing;
use crate::cards::{Card, Face};
use serde::Deserialize;
use std::{format, string::String, vec::Vec};

/// A card, or one face of it. MTGJSON leaves out a cost or a text that is empty.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AtomicCard {
    name: String,
    face_name: Option<String>,
    /// `a` for the front, and so on.
    side: Option<String>,
    layout: Option<String>,
    mana_cost: Option<String>,
    #[serde(rename = "type")]
    type_line: Option<String>,
    text: Option<String>,
    colors: Option<Vec<char>>,
    #[serde(default)]
    is_funny: bool,
}

/// The cards among the entries under one name: the faces of one card, or several cards that share the name.
pub(super) fn printings(mut entries: Vec<AtomicCard>) -> Vec<Printing> {
    entries.sort_by_key(|entry| (entry.is_funny, entry.name.clone(), entry.side.clone()));
    entries.dedup_by_key(|entry| (entry.is_funny, entry.name.clone(), entry.side.clone()));
    entries.chunk_by(|a, b| a.is_funny == b.is_funny && a.name == b.name).map(printing).collect()
}

fn printing(faces: &[AtomicCard]) -> Printing {
    let front = &faces[0];
    let layout =
        front.layout.clone().map(|layout| if layout == "aftermath" { "split".into() } else { layout });
    let card = match faces {
        // A card that melds is listed alone, though its full name has the result too.
        [only] => Card::with_one_face(only.face(), layout),
        _ => Card {
            name: front.name.clone(),
            layout,
            card_faces: Some(faces.iter().map(AtomicCard::face).collect()),
            ..Card::unnamed()
        },
    };
    Printing { card, set_type: front.is_funny.then(|| "funny".into()), ..Printing::default() }
}

impl AtomicCard {
    fn face(&self) -> Face {
        let lines: Vec<_> =
            self.text.iter().flat_map(|text| text.lines()).map(without_loyalty_brackets).collect();
        Face {
            name: self.face_name.as_ref().unwrap_or(&self.name).clone(),
            mana_cost: Some(self.mana_cost.clone().unwrap_or_default()),
            type_line: self.type_line.clone(),
            oracle_text: Some(lines.join("\n")),
            colors: self.colors.clone(),
        }
    }
}

/// `[+1]: Add {R}.` is `+1: Add {R}.` in Oracle text.
fn without_loyalty_brackets(line: &str) -> String {
    match line.strip_prefix('[').and_then(|rest| rest.split_once("]:")) {
        Some((loyalty, effect)) => format!("{loyalty}:{effect}"),
        None => line.into(),
    }
}
