//! The names that a game gives its cards to use.

use crate::framework::{Layout, Plan, Slot, Slots, Stage, Zone};
use std::ops::{Index, RangeInclusive};

/// Where a card waits while it is being played, and an action while it resolves.
pub(super) const RESOLVING: Zone = Zone::new(Zone::MOST as u8 - 1, "resolving", Stage::Play).shared();

/// What a game's cards can speak of. Declare it as a constant, from [`Self::new`].
///
/// The methods turn a name into a handle. They are meant for constants, where a wrong name fails to compile.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// The game's name.
    pub game: &'static str,
    /// How many players it takes.
    pub players: RangeInclusive<usize>,
    /// Its zones, whose ids are below 11. Those of the Play stage have slots and are face up.
    pub plan: Plan<'static>,
    /// The zone of each player's own card, if there is one. Its health is their life: they pay life from it,
    /// and lose when it leaves play.
    pub life: Option<Zone>,
    /// Up to 8 types of card.
    pub types: &'static [CardType],
    /// Numbers on a card, besides `health`. With the keywords, there are up to 26.
    pub stats: &'static [&'static str],
    /// Stats that a card simply has or lacks.
    pub keywords: &'static [&'static str],
    /// Events of the game's own, which it [announces](super::Engine::announce).
    pub events: &'static [Wording],
    /// Effects of the game's own, which it [carries out](super::Variant::effect).
    pub effects: &'static [Wording],
    /// How slots lie to one another. A card that an effect puts into play takes a slot that lies to the
    /// effect's source in the first of these, if it can.
    pub relations: &'static [Relation],
}

/// A type of card, and how it is played.
#[derive(Clone, Copy, Debug)]
pub struct CardType {
    pub(super) name: &'static str,
    pub(super) zone: Option<Zone>,
    pub(super) allowance: Option<usize>,
    pub(super) is_placed: bool,
    pub(super) is_spared: bool,
}

impl CardType {
    /// A type that resolves and is discarded.
    pub const fn action(name: &'static str) -> Self {
        Self { name, zone: None, allowance: None, is_placed: false, is_spared: false }
    }

    /// A type that stays in play, in the first free slot of a zone.
    pub const fn permanent(name: &'static str, zone: Zone) -> Self {
        Self { zone: Some(zone), ..Self::action(name) }
    }

    /// Its player chooses the slot.
    pub const fn placed(self) -> Self {
        Self { is_placed: true, ..self }
    }

    /// It has something better to tap for, such as attacking. So a payment takes its mana last.
    pub const fn spared(self) -> Self {
        Self { is_spared: true, ..self }
    }

    /// Playing one counts against this allowance of the [`Plan`].
    pub const fn limited(self, allowance: usize) -> Self {
        Self { allowance: Some(allowance), ..self }
    }
}

/// A name, and its words on a card. In those, `{cards}` and `{amount}` are filled in.
#[derive(Clone, Copy, Debug)]
pub struct Wording(pub &'static str, pub &'static str);

/// A way in which slots lie to a card's own, such as beside it.
#[derive(Clone, Copy, Debug)]
pub struct Relation {
    /// The word in a filter.
    pub name: &'static str,
    /// The words on a card, such as `"next to this"`.
    pub text: &'static str,
    /// The slots that lie so to a slot.
    pub slots: fn(&Layout, Slot) -> Slots,
}

/// A stat or a keyword.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stat(pub(super) u8);

const BUILT_IN: [&str; 6] = ["health", "restore", "recover", "no_attack", "no_activate", "no_trigger"];

impl Stat {
    pub(super) const MOST: usize = 32;
    /// A card that has it is destroyed by as much damage. Other cards take no damage.
    pub const HEALTH: Self = Self(0);
    /// How many more times the card is reset in place of being destroyed.
    pub const RESTORE: Self = Self(1);
    /// The card goes to the bottom of the deck in place of the discard pile.
    pub const RECOVER: Self = Self(2);
    /// The card cannot attack. It is for the game to heed.
    pub const NO_ATTACK: Self = Self(3);
    /// The card's activated abilities cannot be used.
    pub const NO_ACTIVATE: Self = Self(4);
    /// The card's triggers do not fire.
    pub const NO_TRIGGER: Self = Self(5);

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % Self::MOST
    }

    #[inline]
    pub(super) const fn bit(self) -> u32 {
        1 << self.index()
    }

    /// A bit of a byte, for a quick test of whether a stat may have changed. The built-in stats that rarely
    /// change share one, so that health and a game's first stats have their own.
    #[inline]
    pub(super) const fn bucket(self) -> u8 {
        match self.index() {
            0 => 1,
            1..6 => 2,
            own => 4 << if own < 11 { own - 6 } else { 5 },
        }
    }
}

/// All of a card's stats and keywords. Those that it lacks are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats([i16; Stat::MOST]);

impl Stats {
    /// Whether a keyword or a stat is above 0.
    #[inline]
    pub fn has(&self, stat: Stat) -> bool {
        self[stat] > 0
    }

    #[inline]
    pub(super) fn add(&mut self, stat: Stat, amount: i16) {
        self.0[stat.index()] = self[stat].saturating_add(amount);
    }
}

impl Index<Stat> for Stats {
    type Output = i16;

    #[inline]
    fn index(&self, stat: Stat) -> &i16 {
        &self.0[stat.index()]
    }
}

/// One of a vocabulary's types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type(pub(super) u8);

impl Type {
    pub(super) const MOST: usize = 8;
}

/// One of a vocabulary's events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occasion(pub(super) u8);

/// One of a vocabulary's effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect(pub(super) u8);

/// The index of the item with a name, in a form that constants can use.
macro_rules! position {
    ($list:expr, $name:expr, |$item:ident| $its_name:expr) => {{
        let mut index = 0;
        loop {
            if index == $list.len() {
                break None;
            }
            let $item = &$list[index];
            if $its_name.eq_ignore_ascii_case($name) {
                break Some(index as u8);
            }
            index += 1;
        }
    }};
}

impl Vocabulary {
    /// A game for two, with these zones and types and nothing else.
    pub const fn new(game: &'static str, plan: Plan<'static>, types: &'static [CardType]) -> Self {
        let (stats, keywords, events, effects, relations) = (&[], &[], &[], &[], &[]);
        Self { game, players: 2..=2, plan, life: None, types, stats, keywords, events, effects, relations }
    }

    /// The stat or keyword with this name.
    pub const fn stat(&self, name: &str) -> Stat {
        self.find_stat(name).expect("the vocabulary has no such stat or keyword")
    }

    /// The type with this name.
    pub const fn card_type(&self, name: &str) -> Type {
        Type(position!(self.types, name, |item| item.name).expect("the vocabulary has no such type"))
    }

    /// The event with this name.
    pub const fn event(&self, name: &str) -> Occasion {
        Occasion(position!(self.events, name, |item| item.0).expect("the vocabulary has no such event"))
    }

    /// The effect with this name.
    pub const fn effect(&self, name: &str) -> Effect {
        Effect(position!(self.effects, name, |item| item.0).expect("the vocabulary has no such effect"))
    }

    /// The number of the relation with this name, for [`Scene::related`](super::Scene::related).
    pub const fn relation(&self, name: &str) -> usize {
        position!(self.relations, name, |item| item.name).expect("the vocabulary has no such relation")
            as usize
    }

    /// Every stat and keyword with its name, the built-in ones first.
    pub fn all_stats(&self) -> impl Iterator<Item = (Stat, &'static str)> + Clone + use<> {
        (0..).map(Stat).zip(BUILT_IN.iter().chain(self.stats).chain(self.keywords).copied())
    }

    /// Whether a card simply has or lacks this stat.
    pub fn is_keyword(&self, stat: Stat) -> bool {
        (Stat::RECOVER.index()..BUILT_IN.len()).contains(&stat.index())
            || stat.index() >= BUILT_IN.len() + self.stats.len()
    }

    pub(super) const fn find_stat(&self, name: &str) -> Option<Stat> {
        let (first_stat, first_keyword) = (BUILT_IN.len() as u8, (BUILT_IN.len() + self.stats.len()) as u8);
        match (
            position!(BUILT_IN, name, |item| item),
            position!(self.stats, name, |item| item),
            position!(self.keywords, name, |item| item),
        ) {
            (Some(index), ..) => Some(Stat(index)),
            (_, Some(index), _) => Some(Stat(first_stat + index)),
            (.., Some(index)) => Some(Stat(first_keyword + index)),
            _ => None,
        }
    }

    pub(super) fn find_zone(&self, name: &str) -> Option<Zone> {
        self.plan.zones.iter().copied().find(|zone| zone.name().eq_ignore_ascii_case(name))
    }

    /// What is wrong with the vocabulary itself, if anything is.
    pub(super) fn flaw(&self) -> Option<&'static str> {
        let is_in_play = |zone: &Zone| zone.stage() == Stage::Play && self.plan.zones.contains(zone);
        let is_sound =
            |zone: &Zone| is_in_play(zone) == zone.has_slots() && (zone.is_public() || !zone.has_slots());
        let allowances = self.types.iter().filter_map(|kind| kind.allowance);
        [
            (self.types.is_empty() || self.types.len() > Type::MOST, "it must have 1 to 8 types"),
            (self.all_stats().count() > Stat::MOST, "it has more than 26 stats and keywords"),
            (self.events.len().max(self.effects.len()) > 255, "it has more than 255 events or effects"),
            (self.relations.len() > 255, "it has more than 255 relations"),
            (
                !self.plan.zones.iter().all(is_sound),
                "its zones in play, and only those, must have face-up slots",
            ),
            (
                !self
                    .types
                    .iter()
                    .filter_map(|kind| kind.zone)
                    .chain(self.life)
                    .all(|zone| is_in_play(&zone)),
                "a type or a player's life is in a zone that the plan does not have in play",
            ),
            (allowances.max() >= Some(self.plan.plays.len()), "a type uses an allowance that the plan lacks"),
        ]
        .into_iter()
        .find_map(|(is_flawed, flaw)| is_flawed.then_some(flaw))
    }
}
