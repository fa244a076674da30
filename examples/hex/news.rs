//! What the log says of the world.

use crate::cards::Face;
use crate::grid::Cell;
use crate::world::DisasterKind;
use manasolve::framework::{Event, Note};

#[derive(Clone, Copy)]
pub(crate) enum News {
    CardLands,
    DisasterStarts(DisasterKind),
    DisasterEnds,
    VillageSpawns,
    VillageDies,
    VillageLevels,
    VillageActs,
}

impl News {
    /// A note has no field for a place, so its amount holds the cell.
    pub(crate) fn at(self, cell: Cell) -> Note {
        let what = match self {
            Self::CardLands => "is played",
            Self::DisasterStarts(DisasterKind::Wildfire) => "A wildfire starts",
            Self::DisasterStarts(DisasterKind::Flood) => "A flood starts",
            Self::DisasterStarts(DisasterKind::Sandstorm) => "A sandstorm starts",
            Self::DisasterStarts(DisasterKind::Smog) => "Smog gathers",
            Self::DisasterEnds => "A disaster ends",
            Self::VillageSpawns => "A village is founded",
            Self::VillageDies => "A village dies",
            Self::VillageLevels => "A village gains a level",
            Self::VillageActs => "A village uses an ability",
        };
        Note { what, amount: cell.index() as i32, ..Note::default() }
    }
}

pub(crate) fn narrate(event: Event) -> Option<String> {
    match event {
        Event::Turn { turn, .. } => Some(format!("Year {turn} begins.")),
        Event::Note(Note { what, card, amount, .. }) => {
            let subject = card.map_or(String::new(), |card| format!("{} ", Face::of(card)));
            Some(format!("{subject}{what} at {}.", Cell::all().nth(amount as usize)?))
        }
        _ => None,
    }
}
