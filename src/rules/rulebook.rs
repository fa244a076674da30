//! All that never changes in a match: its layout, its cards' originals, and tables worked out from them.

use super::code::{Subject, Trigger};
use super::mana::{Listing, Prices};
use super::vocabulary::RESOLVING;
use super::{CardSet, CardType, Definition, Mod, Vocabulary};
use crate::framework::{Area, Card, Layout, Plan, Player, SetupError, Slot, Slots, Stage, Zone};
use std::sync::Arc;

#[derive(Debug)]
pub(super) struct Rulebook {
    pub(super) set: CardSet,
    pub(super) vocabulary: &'static Vocabulary,
    pub(super) layout: Layout,
    /// By a card's face: the originals of all kinds, and then their printed cards, which is what spawned ones
    /// are. The kinds that the match lacks are blank.
    entries: Box<[Entry; FACES]>,
    /// For each card of the set that can be spawned, its kind.
    pub(super) kinds: Vec<u8>,
    /// How many words of 64 bits a set of kinds takes.
    pub(super) words: usize,
    pub(super) prices: Prices,
    pub(super) relations: Vec<[Slots; Slot::MOST]>,
    /// For each player, the piles that they play from, and the slots of their life.
    pub(super) hands: [Vec<Area>; Player::MOST],
    pub(super) lives: [Slots; Player::MOST],
    /// The triggers that work in piles, in their order, and a bit for the role of each.
    pub(super) listeners: Vec<Listener>,
    pub(super) piled_roles: u32,
}

#[derive(Debug)]
pub(super) struct Listener {
    pub(super) zone: Zone,
    pub(super) card: Card,
    pub(super) trigger: Trigger,
}

const FACES: usize = 512;

/// A card, with what listing the legal actions needs of it close at hand.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) definition: Arc<Definition>,
    pub(super) listing: Listing,
    /// The slots of its zone, for each player.
    pub(super) homes: [Slots; Player::MOST],
    /// A bit for the allowance that playing it uses, if one.
    pub(super) allowance: u8,
    pub(super) types: u8,
    pub(super) is_placed: bool,
    pub(super) is_permanent: bool,
}

impl Entry {
    fn new(layout: &Layout, definition: Arc<Definition>, listing: Listing) -> Self {
        let CardType { zone, allowance, is_placed, .. } = definition.kind;
        let homes = Player::ALL.map(|player| zone.map_or(Slots::NONE, |zone| layout.slots(zone.of(player))));
        let allowance = allowance.map_or(0, |allowance| 1 << allowance);
        Self {
            types: definition.types(),
            definition,
            listing,
            homes,
            allowance,
            is_placed,
            is_permanent: zone.is_some(),
        }
    }
}

impl Rulebook {
    pub(super) fn layout(vocabulary: &Vocabulary, players: usize) -> Result<Layout, SetupError> {
        let (least, most) = (vocabulary.players.start(), vocabulary.players.end());
        SetupError::unless(vocabulary.players.contains(&players), || match least == most {
            true => format!("the game takes {least} players, not {players}"),
            false => format!("the game takes {least} to {most} players, not {players}"),
        })?;
        Layout::new(
            &Plan { zones: &[vocabulary.plan.zones, &[RESOLVING]].concat(), ..vocabulary.plan },
            players,
        )
    }

    pub(super) fn new(layout: Layout, roster: Roster<'_>) -> Result<Self, SetupError> {
        let Roster { set, kinds, spawnable, .. } = roster;
        let vocabulary = set.0.vocabulary;
        let printed = |index: u16| set.0.cards[usize::from(index)].clone();
        let definitions: Vec<_> =
            kinds.into_iter().flat_map(|(index, _, original)| [original, printed(index)]).collect();
        let (prices, listings) = Prices::new(&definitions)?;
        let blank = Arc::new(Definition::blank("a hidden card".into(), CardType::action("card")));
        let blank = Entry::new(&layout, blank, Listing::default());
        let mut entries = Box::new(std::array::from_fn(|_| blank.clone()));
        for (index, (definition, listing)) in definitions.iter().zip(listings).enumerate() {
            entries[usize::from(card_at(index).face())] = Entry::new(&layout, definition.clone(), listing);
        }
        let zones = |stage| {
            vocabulary
                .plan
                .zones
                .iter()
                .copied()
                .filter(move |zone| zone.stage() == stage && !zone.is_exile())
        };
        let piles =
            [Stage::Hand, Stage::Deck, Stage::Discard].into_iter().filter_map(|stage| zones(stage).next());
        let listeners: Vec<_> = piles.flat_map(|zone| listeners(zone, &definitions)).collect();
        let slots = layout.areas().fold(Slots::NONE, |slots, area| slots | layout.slots(area));
        let relations = vocabulary.relations.iter().map(|relation| {
            let related = |slot| {
                if slots.contains(slot) { (relation.slots)(&layout, slot) & slots } else { Slots::NONE }
            };
            std::array::from_fn(|index| related(Slot::wrapping(index)))
        });
        Ok(Self {
            set: set.clone(),
            vocabulary,
            kinds: spawnable,
            words: (definitions.len() / 2).div_ceil(64),
            prices,
            relations: relations.collect(),
            hands: Player::ALL.map(|player| zones(Stage::Hand).map(|zone| zone.of(player)).collect()),
            lives: Player::ALL
                .map(|player| vocabulary.life.map_or(Slots::NONE, |zone| layout.slots(zone.of(player)))),
            piled_roles: listeners.iter().fold(0, |roles, listener| roles | listener.trigger.role.bit()),
            listeners,
            entries,
            layout,
        })
    }

    #[inline]
    pub(super) fn entry(&self, card: Card) -> &Entry {
        &self.entries[usize::from(card.face())]
    }

    #[inline]
    pub(super) fn definition(&self, card: Card) -> &Definition {
        &self.entry(card).definition
    }
}

/// The card for an index in the list that has each kind's original and then its printed card.
fn card_at(index: usize) -> Card {
    let card = Card::new((index / 2) as u8, None);
    if index % 2 == 1 { card.spawned() } else { card }
}

/// A spawned card is never in a pile, but it hears that it was discarded.
fn listeners(zone: Zone, definitions: &[Arc<Definition>]) -> impl Iterator<Item = Listener> {
    definitions.iter().enumerate().flat_map(move |(index, definition)| {
        let triggers = definition.triggers.iter().filter(move |trigger| {
            trigger.stage == zone.stage() && (index % 2 == 0 || matches!(trigger.subject, Subject::This))
        });
        triggers.map(move |trigger| Listener { zone, card: card_at(index), trigger: trigger.clone() })
    })
}

/// Numbers the kinds of card in a match, in the order in which they are met. Records rely on that order.
pub(super) struct Roster<'a> {
    set: &'a CardSet,
    /// The card's index in the set, the player whose mods changed it, and its original.
    kinds: Vec<(u16, Option<Player>, Arc<Definition>)>,
    spawnable: Vec<u8>,
    /// The changes and tests tried on cards, and the bytes of text that they gave.
    work: usize,
}

impl<'a> Roster<'a> {
    pub(super) fn new(set: &'a CardSet) -> Self {
        Self { set, kinds: Vec::new(), spawnable: vec![Card::HIDDEN; set.0.cards.len()], work: 0 }
    }

    /// Mods multiply: each can be repeated, and is tried on every card and copied into those that it suits.
    fn spend(&mut self, work: usize) -> Result<(), SetupError> {
        const MOST: usize = 10_000_000;
        self.work += work;
        SetupError::unless(self.work <= MOST, || {
            format!("the mods and environments are too large: applying them takes more than {MOST} steps")
        })
    }

    /// The kind of a card of the set, once these mods of its owner have changed it.
    pub(super) fn kind(
        &mut self,
        index: u16,
        owner: Option<Player>,
        mods: &[&Mod],
    ) -> Result<u8, SetupError> {
        let printed = &self.set.0.cards[usize::from(index)];
        let changes = mods.iter().flat_map(|applied| &applied.changes);
        changes.clone().try_for_each(|change| self.spend(1 + change.on.tests.iter().flatten().count()))?;
        let mut changes = changes.filter(|change| change.on.suits(printed)).peekable();
        let changer = owner.filter(|_| changes.peek().is_some());
        if let Some(kind) = self.kinds.iter().position(|known| (known.0, known.1) == (index, changer)) {
            return Ok(kind as u8);
        }
        let mut original = printed.clone();
        for change in changes {
            let original = Arc::make_mut(&mut original);
            change.stats.iter().for_each(|&(stat, amount)| original.add_stat(stat, amount));
            for ability in &change.abilities {
                self.spend(ability.text.len())?;
                original.attach(ability).map_err(SetupError::new)?;
            }
        }
        SetupError::unless(self.kinds.len() < Card::HIDDEN.into(), || {
            format!(
                "a match has at most {} different cards, those that can be spawned included",
                Card::HIDDEN
            )
        })?;
        self.kinds.push((index, changer, original));
        Ok(self.kinds.len() as u8 - 1)
    }

    /// Adds every card that those so far can spawn, and so on.
    pub(super) fn complete(&mut self) -> Result<(), SetupError> {
        let mut done = 0;
        while let Some((.., original)) = self.kinds.get(done) {
            for index in original.spawns.clone() {
                self.spawnable[usize::from(index)] = self.kind(index, None, &[])?;
            }
            done += 1;
        }
        Ok(())
    }

    pub(super) fn original(&self, kind: u8) -> &Definition {
        &self.kinds[usize::from(kind)].2
    }

    pub(super) fn fingerprints(&self) -> impl Iterator<Item = u64> {
        self.kinds.iter().map(|(.., original)| original.fingerprint)
    }
}
