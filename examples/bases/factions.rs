//! The cards, and the decks that they make.

use crate::board::{BASE, BASE_DECK, DECK, VOCABULARY};
use crate::rules::Bases;
use clap::ValueEnum;
use manasolve::ai::Deal;
use manasolve::framework::{Random, SetupError};
use manasolve::rules::{CardSet, Definition, Match, Mistakes, Placement, Rarity, Seat, Setup};

const FILES: [(&str, &str); 5] = [
    ("bases.ron", include_str!("cards/bases.ron")),
    ("scholars.ron", include_str!("cards/scholars.ron")),
    ("ferriers.ron", include_str!("cards/ferriers.ron")),
    ("gleaners.ron", include_str!("cards/gleaners.ron")),
    ("sappers.ron", include_str!("cards/sappers.ron")),
];

pub(crate) fn load_cards() -> Result<CardSet, Mistakes> {
    CardSet::load(&VOCABULARY, &FILES)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Faction {
    /// They draw cards
    Scholars,
    /// They return units to hands and decks
    Ferriers,
    /// They recover cards from the discard pile
    Gleaners,
    /// They destroy units
    Sappers,
}

impl Faction {
    /// The name, which is the tag on its cards.
    pub(crate) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(crate) fn cards(self, set: &CardSet) -> impl Iterator<Item = &Definition> {
        let name = self.name();
        set.cards().filter(move |card| card.tags().any(|tag| tag == name))
    }

    fn seat(self, set: &CardSet) -> Seat {
        let copies = |card: &Definition| match card.rarity() {
            Rarity::Common => 6,
            Rarity::Uncommon => 4,
            Rarity::Rare | Rarity::Elite => 2,
            Rarity::Token => 0,
        };
        self.cards(set).fold(Seat::default(), |seat, card| seat.with(DECK, card.name(), copies(card)))
    }
}

/// A faction for each seat: the chosen ones, and then others at random.
pub(crate) fn fill_seats(chosen: &[Faction], seats: usize, random: &mut Random) -> Vec<Faction> {
    let mut others = Faction::value_variants().to_vec();
    others.retain(|faction| !chosen.contains(faction));
    random.shuffle(&mut others);
    chosen.iter().chain(others.iter().cycle()).copied().take(seats).collect()
}

pub(crate) fn setup(set: &CardSet, factions: &[Faction]) -> Setup<Bases> {
    let bases = set.cards().filter(|card| card.is(BASE));
    Setup {
        seats: factions.iter().map(|faction| faction.seat(set)).collect(),
        shared: bases.map(|base| Placement::new(BASE_DECK, base.name(), 1)).collect(),
        ..Setup::default()
    }
}

/// A match for a simulation, whose sides are the factions.
pub(crate) fn deal(set: &CardSet, factions: &[Faction]) -> Result<Deal<Match<Bases>>, SetupError> {
    let sides = factions.iter().map(|faction| faction.name()).collect();
    Ok(Deal { game: Match::new(set, setup(set, factions))?, sides })
}
