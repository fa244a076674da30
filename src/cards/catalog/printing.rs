//! One entry of a card file: a card, the other names that it was printed with, and how real it is.

use crate::cards::Card;
use std::{string::String, vec::Vec};

/// Which of two entries gets a name that they share. The earlier variant does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Real,
    /// A card of a joke set, or a collector's version of a real one.
    Novelty,
    Playtest,
    Token,
    /// An emblem, a plane, a scheme, a vanguard or a minigame, which no deck holds.
    Accessory,
}

/// A `printed_name` or a `flavor_name`.
pub(super) struct Alias {
    pub(super) name: String,
    /// The face that it names, unless it names the whole card.
    pub(super) face: Option<usize>,
}

pub(super) struct Printing {
    pub(super) card: Card,
    pub(super) aliases: Vec<Alias>,
    pub(super) set_type: Option<String>,
    pub(super) is_playtest: bool,
}

impl Default for Printing {
    fn default() -> Self {
        Self { card: Card::unnamed(), aliases: Vec::new(), set_type: None, is_playtest: false }
    }
}

impl Printing {
    /// `None` for what is no part of the game, such as a pack's cover. Those have names like `Lands`, and would
    /// pass for a source that makes nothing, or for a card where a decklist has a heading.
    pub(super) fn standing(&self) -> Option<Standing> {
        let layout = self.card.layout();
        let has_no_type =
            self.card.type_line.as_ref().is_some_and(|line| line.split(" // ").all(|face| face == "Card"));
        if has_no_type || matches!(layout, "front_card" | "art_series") {
            return None;
        }
        Some(match (layout, self.set_type.as_deref()) {
            ("emblem" | "planar" | "scheme" | "vanguard", _) | (_, Some("minigame")) => Standing::Accessory,
            ("token" | "double_faced_token", _) | (_, Some("token")) => Standing::Token,
            _ if self.is_playtest => Standing::Playtest,
            ("reversible_card", _) | (_, Some("funny" | "memorabilia")) => Standing::Novelty,
            _ => Standing::Real,
        })
    }

    pub(super) fn is_only_a_name(&self) -> bool {
        let Card { mana_cost, type_line, oracle_text, card_faces, .. } = &self.card;
        mana_cost.is_none() && type_line.is_none() && oracle_text.is_none() && card_faces.is_none()
    }

    /// Makes `A // A`, which is one card with a picture on each side, a printing of `A`.
    pub(super) fn merge_equal_sides(&mut self) {
        let Some([front, back]) = self.card.card_faces.as_deref() else { return };
        if self.card.layout() != "reversible_card" || front.name != back.name {
            return;
        }
        self.aliases.push(Alias { name: self.card.name.clone(), face: None });
        self.aliases.iter_mut().for_each(|alias| alias.face = None);
        self.card = Card::with_one_face(front.clone(), self.card.layout.clone());
    }
}
