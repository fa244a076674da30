//! The description of a match, by the names of its cards, and its validation.

use super::code::Role;
use super::live::Live;
use super::rulebook::{Roster, Rulebook};
use super::{CardSet, Data, Mod, Scene, Stat, Variant, language};
use crate::framework::{
    Card, Layout, Player, Position, SetupError, Slots, Spot, State, Table, Zone, fingerprint,
};
use serde::{Deserialize, Serialize};

/// Where a match starts: a fresh deal by default, or any later moment. A record stores it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup<V> {
    /// The players, in the order of their turns.
    pub seats: Vec<Seat>,
    /// The cards that nobody owns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shared: Vec<Placement>,
    /// The environments, which change every player's cards.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub environments: Vec<String>,
    /// 0 for a fresh deal, in which decks are shuffled and the opening steps run. From 1 up, the cards stay as
    /// they are listed: piles from the top, and cards in play from the oldest.
    #[serde(skip_serializing_if = "is_default")]
    pub turn: u16,
    /// The seat whose turn it is, from 0.
    #[serde(skip_serializing_if = "is_default")]
    pub active: usize,
    /// The name of the step to begin with, if not the first.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<String>,
    /// How many cards have been played this turn, under each allowance.
    #[serde(skip_serializing_if = "is_default")]
    pub played: [u8; 4],
    /// The active player's floating mana, in the order `WUBRGC`.
    #[serde(skip_serializing_if = "is_default")]
    pub floating: [u8; 6],
    /// The game's own data.
    pub own: V,
}

/// One player's cards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seat {
    /// The cards, in any zones.
    pub cards: Vec<Placement>,
    /// The names of the deck mods.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mods: Vec<String>,
}

/// Copies of a card in a zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// The zone's name.
    pub zone: String,
    /// The card's name.
    pub card: String,
    /// How many.
    pub count: u8,
    /// The number of its slot within the zone, from 0, if not the first that is free.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slot: Option<u8>,
    /// The damage on a card in play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: i16,
    /// Whether a card in play is tapped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tapped: bool,
    /// Whether a card in play entered this turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub new: bool,
    /// Whether a card in play is a spawned one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spawned: bool,
    /// Changes to the stats of a card in play, by name. They last as long as it stays.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boosts: Vec<(String, i16)>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Placement {
    /// This many copies of a card in a zone.
    pub fn new(zone: Zone, card: impl Into<String>, count: u8) -> Self {
        let (slot, damage, tapped, new, spawned, boosts) = Default::default();
        Self {
            zone: zone.name().into(),
            card: card.into(),
            count,
            slot,
            damage,
            tapped,
            new,
            spawned,
            boosts,
        }
    }
}

impl Seat {
    /// Adds this many copies of a card to a zone.
    #[must_use]
    pub fn with(mut self, zone: Zone, card: impl Into<String>, count: u8) -> Self {
        self.cards.push(Placement::new(zone, card, count));
        self
    }
}

/// A setup while it is being checked.
struct Dealing<'a> {
    set: &'a CardSet,
    layout: &'a Layout,
    roster: Roster<'a>,
    position: Position,
    /// For each card of the position, how it was written.
    written: Vec<Option<&'a Placement>>,
}

impl<V: Variant> Setup<V> {
    /// The rules, the first state and the fingerprint of the cards that the match uses.
    pub(super) fn validate(&self, set: &CardSet) -> Result<(Rulebook, State<Data<V>>, u64), SetupError> {
        let (game, loaded_for) = (V::VOCABULARY.game, set.0.vocabulary.game);
        SetupError::unless(game == loaded_for, || {
            format!("the cards were loaded for `{loaded_for}`, not for `{game}`")
        })?;
        let layout = Rulebook::layout(V::VOCABULARY, self.seats.len())?;
        let mut position = Position::default();
        (position.turn, position.step, position.played) = (self.turn, self.step.clone(), self.played);
        position.active = *Player::ALL
            .get(self.active)
            .ok_or_else(|| SetupError::new(format!("there is no seat {}", self.active)))?;
        let mut dealing =
            Dealing { set, layout: &layout, roster: Roster::new(set), position, written: Vec::new() };
        let (environments, mut fingerprints) = (mods(set, &self.environments, true)?, Vec::new());
        for (seat, player) in self.seats.iter().zip(Player::ALL) {
            let mods = [&environments[..], &mods(set, &seat.mods, false)?].concat();
            seat.cards.iter().try_for_each(|placement| dealing.place(placement, Some(player), &mods))?;
            mods.iter()
                .flat_map(|applied| &applied.start)
                .try_for_each(|&card| dealing.start_with(card, player))?;
            fingerprints.extend(mods.iter().map(|applied| applied.fingerprint));
        }
        self.shared.iter().try_for_each(|placement| dealing.place(placement, None, &[]))?;
        let Dealing { mut roster, position, written, .. } = dealing;
        roster.complete()?;
        fingerprints.extend(roster.fingerprints());
        let (table, spots) = position.validate(&layout, V::STEPS)?;
        let rules = Rulebook::new(layout.clone(), roster)?;
        let mut state = State { table, data: Data { live: Live::new(), own: self.own } };
        spots
            .into_iter()
            .zip(written)
            .try_for_each(|(spot, written)| enliven(&rules, &mut state, spot, written))?;
        state.data.live.pool = self.floating;
        state.spread_auras(&rules, Slots::ALL);
        check_health(&Scene::new(&rules, &state))?;
        Ok((
            rules,
            state,
            fingerprint(fingerprints.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>()),
        ))
    }
}

fn mods<'a>(set: &'a CardSet, names: &[String], is_environment: bool) -> Result<Vec<&'a Mod>, SetupError> {
    const MOST: usize = 100;
    SetupError::unless(names.len() <= MOST, || format!("a list has at most {MOST} mods or environments"))?;
    let find = |name: &String| match set.find_mod(name).map_err(SetupError::new)? {
        found if found.is_environment == is_environment => Ok(found),
        _ if is_environment => Err(SetupError::new(format!("`{name}` is a deck mod, not an environment"))),
        _ => Err(SetupError::new(format!("`{name}` is an environment, not a deck mod"))),
    };
    names.iter().map(find).collect()
}

impl<'a> Dealing<'a> {
    fn place(
        &mut self,
        placement: &'a Placement,
        owner: Option<Player>,
        mods: &[&Mod],
    ) -> Result<(), SetupError> {
        let Placement { zone: zone_name, card: name, count, slot, spawned, .. } = placement;
        let vocabulary = self.set.0.vocabulary;
        let zones = vocabulary.plan.zones.iter().map(|zone| zone.name());
        let zone = vocabulary
            .find_zone(zone_name)
            .ok_or_else(|| SetupError::new(language::unknown("zone", zone_name, zones)))?;
        SetupError::unless(owner.is_some() || zone.is_shared(), || {
            format!("`{name}` has no owner, so it cannot be in `{zone_name}`")
        })?;
        let index = self.set.index_of(name).map_err(SetupError::new)?;
        let kind = self.roster.kind(index, owner, if *spawned { &[] } else { mods })?;
        let fits = !zone.has_slots() || self.roster.original(kind).kind.zone == Some(zone);
        SetupError::unless(fits, || format!("`{name}` is not of a type that goes in `{zone_name}`"))?;
        SetupError::unless(!spawned || zone.has_slots(), || {
            format!("`{name}` is spawned, so it can only be in play")
        })?;
        let (area, card) = (zone.of(owner.unwrap_or_default()), Card::new(kind, owner));
        let card = if *spawned { card.spawned() } else { card };
        for _ in 0..*count {
            self.note(Some(placement))?;
            match slot {
                Some(slot) => self.position.put(area, (*slot).into(), card),
                None => self.position.add(area, [card]),
            };
        }
        Ok(())
    }

    /// A mod's extra card is a spawned one, so it takes no place in the deck.
    fn start_with(&mut self, index: u16, player: Player) -> Result<(), SetupError> {
        let kind = self.roster.kind(index, None, &[])?;
        let area = self.roster.original(kind).kind.zone.map(|zone| zone.of(player));
        if let Some(area) = area.filter(|&area| self.layout.zone(area).is_some()) {
            self.note(None)?;
            self.position.add(area, [Card::new(kind, Some(player)).spawned()]);
        }
        Ok(())
    }

    /// Counts one more card, so that a setup that is too large is never laid out.
    fn note(&mut self, written: Option<&'a Placement>) -> Result<(), SetupError> {
        self.written.push(written);
        SetupError::unless(self.written.len() <= Table::CARDS, || {
            format!("a table holds at most {} cards", Table::CARDS)
        })
    }
}

/// Gives a card in play what its placement says.
fn enliven<V>(
    rules: &Rulebook,
    state: &mut State<Data<V>>,
    spot: Spot,
    written: Option<&Placement>,
) -> Result<(), SetupError> {
    let (live, card) = (&mut state.data.live, state.table.card(spot).unwrap_or_default());
    spot.slot().inspect(|&slot| live.enter(slot, rules.definition(card), card.owner()));
    live.new -= spot.slot().filter(|_| written.is_none_or(|written| !written.new));
    let Some(Placement { card: name, damage, tapped, new, boosts, .. }) = written else { return Ok(()) };
    let Some(slot) = spot.slot() else {
        let is_plain = *damage == 0 && !tapped && !new && boosts.is_empty();
        return SetupError::unless(is_plain, || {
            format!("`{name}` is not in play, so it cannot be damaged, tapped, new or boosted")
        });
    };
    SetupError::unless(*damage >= 0, || format!("`{name}` has negative damage"))?;
    live.wound(slot, *damage);
    live.tapped |= tapped.then_some(slot);
    boosts.iter().try_for_each(|(stat, amount)| {
        let known = rules.vocabulary.all_stats().map(|(_, name)| name);
        let stat = rules
            .vocabulary
            .find_stat(stat)
            .ok_or_else(|| SetupError::new(language::unknown("stat", stat, known)))?;
        let fits = live.boost(slot, stat, *amount, super::Until::Always, Player::FIRST);
        SetupError::unless(fits, || format!("a match has at most {} boosts", super::live::BOOSTS))
    })
}

fn check_health(scene: &Scene<'_>) -> Result<(), SetupError> {
    let mortal = scene.live.with(Role::Mortal);
    for slot in scene.table.occupied() {
        let (name, damage) = (scene.original(slot).name(), scene.damage(slot));
        let is_alive = if mortal.contains(slot) { scene.health_left(slot) > 0 } else { damage == 0 };
        SetupError::unless(is_alive, || {
            format!(
                "`{name}` cannot be in play with {} health and {damage} damage",
                scene.stat(slot, Stat::HEALTH)
            )
        })?;
    }
    let Some(zone) = scene.rules.vocabulary.life else { return Ok(()) };
    let lacking = scene.layout().players().iter().find(|&player| scene.life_card(player).is_none());
    lacking
        .map_or(Ok(()), |player| Err(SetupError::new(format!("{player} needs a card in `{}`", zone.name()))))
}
