//! A game's zones, checked and laid out for some number of players.

use super::zone::Shape;
use super::{Area, Player, Players, Slot, Slots, Stage, Visibility, Zone};

/// What a draw from an empty deck does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenEmpty {
    /// Nothing. The draw is refused, and the game may add a penalty of its own.
    Nothing,
    /// The discard pile is shuffled into the deck. If that is empty too, the draw is refused.
    Reshuffle,
    /// The player is out of the game.
    Lose,
}

/// What a game declares about its table.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    /// The zones. A player's first of each stage is *the* deck, hand or discard pile.
    pub zones: &'a [Zone],
    /// How many cards may be played a turn, in each of up to four allowances.
    pub plays: &'a [u8],
    /// What a draw from an empty deck does.
    pub when_empty: WhenEmpty,
    /// The game is drawn after this many turns, counting each player's.
    pub turn_limit: u16,
}

impl<'a> Plan<'a> {
    /// These zones, no allowances, nothing for an empty deck, and a draw after 1,000 turns.
    pub const fn new(zones: &'a [Zone]) -> Self {
        Self { zones, plays: &[], when_empty: WhenEmpty::Nothing, turn_limit: 1000 }
    }
}

/// Why a game cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

impl SetupError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(crate) fn unless(holds: bool, message: impl FnOnce() -> String) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self(message())) }
    }
}

/// The zones that standard actions use.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Deck,
    Hand,
    Discard,
    Exile,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct AreaFacts {
    pub(super) slots: Slots,
    pub(super) stage: Stage,
    pub(super) shape: Shape,
    pub(super) viewers: Players,
    pub(super) holder: Option<Player>,
    /// 0 for an area that the game does not have.
    pub(super) capacity: u8,
    pub(super) overflows: bool,
}

/// A [`Plan`], checked and laid out.
#[derive(Clone, Debug)]
pub struct Layout {
    players: Players,
    zones: Vec<Zone>,
    facts: [AreaFacts; Area::MOST],
    slot_areas: [Area; Slot::MOST],
    /// By owner, and last for cards with none.
    homes: [[Option<Area>; 4]; Player::MOST + 1],
    pub(super) piles: Vec<Area>,
    pub(super) plays: [u8; 4],
    pub(super) when_empty: WhenEmpty,
    pub(super) turn_limit: u16,
}

impl Layout {
    /// Lays a plan out for one to four players.
    pub fn new(plan: &Plan<'_>, players: usize) -> Result<Self, SetupError> {
        check(plan, players)?;
        let absent = AreaFacts {
            slots: Slots::NONE,
            stage: Stage::Deck,
            shape: Shape::Ordered,
            viewers: Players::NONE,
            holder: None,
            capacity: 0,
            overflows: false,
        };
        let mut layout = Self {
            players: Player::ALL[..players].iter().copied().collect(),
            zones: plan.zones.to_vec(),
            facts: [absent; Area::MOST],
            slot_areas: [Area::default(); Slot::MOST],
            homes: Default::default(),
            piles: Vec::new(),
            plays: std::array::from_fn(|allowance| plan.plays.get(allowance).copied().unwrap_or(0)),
            when_empty: plan.when_empty,
            turn_limit: plan.turn_limit,
        };
        let mut slots = 0;
        for &zone in plan.zones {
            for &player in &Player::ALL[..if zone.is_shared { 1 } else { players }] {
                layout.enter(zone, player, &mut slots)?;
            }
        }
        let shared = layout.homes[Player::MOST];
        for (home, shared) in layout.homes.iter_mut().flat_map(|homes| homes.iter_mut().zip(shared)) {
            *home = home.or(shared);
        }
        Ok(layout)
    }

    fn enter(&mut self, zone: Zone, player: Player, next_slot: &mut usize) -> Result<(), SetupError> {
        let Zone { stage, shape, capacity, overflows, .. } = zone;
        let (area, holder) = (zone.of(player), (!zone.is_shared).then_some(player));
        let count = if zone.has_slots() { usize::from(capacity) } else { 0 };
        SetupError::unless(*next_slot + count <= Slot::MOST, || {
            format!("`{}` takes the table past the limit of {} slots", zone.name, Slot::MOST)
        })?;
        let slots = Slots::run(*next_slot, count);
        *next_slot += count;
        slots.for_each(|slot| self.slot_areas[slot.index()] = area);
        self.piles.extend((!zone.has_slots()).then_some(area));
        let viewers = match zone.visibility {
            Visibility::Everyone => self.players,
            Visibility::Owner => holder.map_or(self.players, Players::from),
            Visibility::Nobody => Players::NONE,
        };
        self.facts[area.index()] = AreaFacts { slots, stage, shape, viewers, holder, capacity, overflows };
        let home = match stage {
            Stage::Play => return Ok(()),
            Stage::Deck => Home::Deck,
            Stage::Hand => Home::Hand,
            Stage::Discard if zone.is_exile => Home::Exile,
            Stage::Discard => Home::Discard,
        };
        self.homes[holder.map_or(Player::MOST, Player::index)][home as usize].get_or_insert(area);
        Ok(())
    }

    /// Everyone at the table.
    #[inline]
    pub fn players(&self) -> Players {
        self.players
    }

    /// Every area, in the order of declaration and then by player.
    pub fn areas(&self) -> impl Iterator<Item = Area> + Clone {
        self.zones.iter().flat_map(|&zone| self.areas_of(zone, self.players))
    }

    /// These players' areas of a zone, or its only one if it is shared.
    #[inline]
    pub fn areas_of(&self, zone: Zone, players: Players) -> impl Iterator<Item = Area> + Clone + use<> {
        let players = if zone.is_shared { Player::FIRST.into() } else { players };
        players.iter().map(move |player| zone.of(player))
    }

    /// The zone that an area belongs to, if the game has it.
    pub fn zone(&self, area: Area) -> Option<Zone> {
        self.zones.iter().copied().find(|&zone| area.is(zone) && self.facts(area).capacity > 0)
    }

    /// An area as a message names it, such as "player 1's `deck`".
    pub fn name(&self, area: Area) -> String {
        let name = self.zone(area).map_or("undeclared zone", Zone::name);
        self.holder(area).map_or_else(|| format!("`{name}`"), |holder| format!("{holder}'s `{name}`"))
    }

    /// The player whose area this is, unless it is shared.
    #[inline]
    pub fn holder(&self, area: Area) -> Option<Player> {
        self.facts(area).holder
    }

    /// The stage of the cards in an area.
    #[inline]
    pub fn stage(&self, area: Area) -> Stage {
        self.facts(area).stage
    }

    /// The players who see every card in an area.
    #[inline]
    pub fn viewers(&self, area: Area) -> Players {
        self.facts(area).viewers
    }

    /// The slots of an area. A pile has none.
    #[inline]
    pub fn slots(&self, area: Area) -> Slots {
        self.facts(area).slots
    }

    /// The area that a slot is in.
    #[inline]
    pub fn area(&self, slot: Slot) -> Area {
        self.slot_areas[slot.index()]
    }

    /// A slot's number within its area, from 0.
    #[inline]
    pub fn rank(&self, slot: Slot) -> usize {
        slot.index().saturating_sub(self.slots(self.area(slot)).first().map_or(0, Slot::index))
    }

    /// A player's deck, or else the shared one.
    #[inline]
    pub fn deck(&self, player: Player) -> Option<Area> {
        self.home(Some(player), Home::Deck)
    }

    #[inline]
    pub(super) fn home(&self, owner: Option<Player>, home: Home) -> Option<Area> {
        self.homes[owner.map_or(Player::MOST, Player::index)][home as usize]
    }

    #[inline]
    pub(super) fn facts(&self, area: Area) -> &AreaFacts {
        &self.facts[area.index()]
    }
}

fn check(plan: &Plan<'_>, players: usize) -> Result<(), SetupError> {
    SetupError::unless((1..=Player::MOST).contains(&players), || {
        format!("a game has 1 to {} players, not {players}", Player::MOST)
    })?;
    SetupError::unless(plan.plays.len() <= 4, || "a game has at most 4 allowances of plays".into())?;
    for (index, zone) in plan.zones.iter().enumerate() {
        let Zone { id, name, .. } = *zone;
        SetupError::unless(usize::from(id) < Zone::MOST, || {
            format!("`{name}` has the id {id}, but ids are below {}", Zone::MOST)
        })?;
        SetupError::unless(zone.capacity > 0, || format!("`{name}` has room for no card"))?;
        if let Some(other) = plan.zones[..index].iter().find(|other| other.id == id || other.name == name) {
            return Err(SetupError(format!("`{}` and `{name}` have the same id or name", other.name)));
        }
    }
    Ok(())
}
