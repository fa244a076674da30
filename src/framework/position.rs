//! A loose description of a table, and its validation.

use super::card::Cell;
use super::flow::{self, Flow, Progress};
use super::piles::Piles;
use super::{Area, Card, Layout, Player, Random, SetupError, Slot, Slots, Spot, Step, Table};

/// Where a game starts: a fresh deal by default, or any later moment.
#[derive(Clone, Debug, Default)]
pub struct Position {
    /// 0 for a fresh deal, in which the face-down decks are shuffled and the opening steps run. From 1 up,
    /// the cards stay as they are listed.
    pub turn: u16,
    /// The player whose turn it is.
    pub active: Player,
    /// The name of the step to begin with, if not the first.
    pub step: Option<String>,
    /// How many cards have been played this turn, under each allowance.
    pub played: [u8; 4],
    cards: Vec<(Area, Option<usize>, Card)>,
}

impl Position {
    /// Adds cards to an area: to its free slots from the lowest, or to its pile from the top down.
    pub fn add(&mut self, area: Area, cards: impl IntoIterator<Item = Card>) -> &mut Self {
        // One too many is enough for the error.
        let room = (Table::CARDS + 1).saturating_sub(self.cards.len());
        self.cards.extend(cards.into_iter().take(room).map(|card| (area, None, card)));
        self
    }

    /// Puts a card in the slot of an area that has this number, from 0.
    pub fn put(&mut self, area: Area, rank: usize, card: Card) -> &mut Self {
        self.cards.push((area, Some(rank), card));
        self
    }

    /// Checks the position, and returns its table and the spot of each card in the order given.
    pub fn validate<S>(&self, layout: &Layout, steps: &[Step<S>]) -> Result<(Table, Vec<Spot>), SetupError> {
        SetupError::unless(self.cards.len() <= Table::CARDS, || {
            format!("a table holds at most {} cards", Table::CARDS)
        })?;
        let mut table = Table {
            flow: self.flow(layout, steps)?,
            moves: 0,
            count: 0,
            occupied: Slots::NONE,
            random: Random::new(0),
            slots: [Cell::EMPTY; Slot::MOST],
            piles: Piles::EMPTY,
        };
        let mut spots = vec![Spot::Slot(Slot::default()); self.cards.len()];
        // Named slots first, so that the other cards go around them. Piles grow from the bottom.
        let mut order: Vec<_> = self.cards.iter().zip(&mut spots).collect();
        order.sort_by_key(|((_, rank, _), _)| rank.is_none());
        let (in_slots, piled): (Vec<_>, _) =
            order.into_iter().partition(|((area, ..), _)| !layout.slots(*area).is_empty());
        for (&(area, rank, card), spot) in in_slots.into_iter().chain(piled.into_iter().rev()) {
            let slot = room(layout, &table, area, rank, card)?;
            *spot = table.put(layout, area, slot, Cell::new(card, layout.viewers(area)));
        }
        table.piles.spread(None, &layout.piles);
        Ok((table, spots))
    }

    fn flow<S>(&self, layout: &Layout, steps: &[Step<S>]) -> Result<Flow, SetupError> {
        let (first, active) = (flow::first_of_turn(steps), self.active);
        let is_ordered = first < steps.len() && steps[first..].iter().all(|step| !step.is_opening);
        SetupError::unless(is_ordered && steps.len() <= u8::MAX.into(), || {
            "a game lists its opening steps first, then the steps of a turn: at most 255 in all".into()
        })?;
        SetupError::unless(layout.players().contains(active), || format!("there is no {active}"))?;
        SetupError::unless(self.turn > 0 || (self.step.is_none() && active == Player::FIRST), || {
            "a position with a step or an active player needs a turn, from 1".into()
        })?;
        SetupError::unless(self.turn <= layout.turn_limit, || {
            format!("turn {} is past the game's last, {}", self.turn, layout.turn_limit)
        })?;
        let step = match &self.step {
            None if self.turn == 0 => 0,
            None => first,
            Some(name) => (first..steps.len()).find(|&step| steps[step].name == name).ok_or_else(|| {
                let names: Vec<_> = steps[first..].iter().map(|step| step.name).collect();
                SetupError::new(format!("a turn has no step `{name}`, only {}", names.join(", ")))
            })?,
        };
        Ok(Flow {
            turn: self.turn,
            active,
            step: step as u8,
            progress: Progress::Waiting,
            plays: std::array::from_fn(|allowance| {
                layout.plays[allowance].saturating_sub(self.played[allowance])
            }),
            remaining: layout.players(),
            outcome: None,
        })
    }
}

/// The slot that a card gets, or none in a pile.
fn room(
    layout: &Layout,
    table: &Table,
    area: Area,
    rank: Option<usize>,
    card: Card,
) -> Result<Option<Slot>, SetupError> {
    let fail = |problem: String| Err(SetupError::new(format!("{} {problem}", layout.name(area))));
    let mut slots = layout.slots(area);
    if card.is_hidden() || card.owner().is_some_and(|owner| !layout.players().contains(owner)) {
        return fail(format!("has {card:?}, which is hidden or belongs to nobody at the table"));
    }
    match rank.map(|rank| (rank, slots.nth(rank))) {
        _ if !table.has_room(layout, area) => {
            fail(format!("holds at most {} cards", layout.facts(area).capacity))
        }
        None => Ok((slots - table.occupied).first()),
        Some((rank, None)) => fail(format!("has no slot {rank}; slots count from 0")),
        Some((rank, Some(slot))) if table.occupied.contains(slot) => {
            fail(format!("has two cards in slot {rank}"))
        }
        Some((_, slot)) => Ok(slot),
    }
}
