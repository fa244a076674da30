//! The options, settled for one deck.

use super::reading::playable_faces;
use super::{Format, Options};
use crate::ManaTypes;
use crate::cards::Decklist;

#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    pub(super) is_commander: bool,
    pub(super) draws_first: bool,
    /// The colors in the costs of the deck's spells.
    pub(super) colors: ManaTypes,
    pub(super) x: u32,
}

impl Setting {
    pub(super) fn new(deck: &Decklist, options: &Options) -> Self {
        // A list that does not mark its commanders may have them, and a companion, or not.
        let seems_commander = !deck.commanders().is_empty() || (98..=101).contains(&deck.size());
        let is_commander = options.format.map_or(seems_commander, |format| format == Format::Commander);
        let cards = deck.library().iter().map(|(card, _)| card).chain(deck.commanders());
        let costs = cards.flat_map(playable_faces).filter_map(|face| face.cost().ok());
        let colors = costs.map(|cost| cost.colors()).collect();
        Self { is_commander, draws_first: options.draw.unwrap_or(is_commander), colors, x: options.x }
    }
}
