//! What cards compile to: flat instructions, and the selectors, amounts and conditions in them.

use super::{Effect, Occasion, Stat};
use crate::framework::{Stage, Zone};
use crate::{Cost, ManaTypes, Source};

/// An instruction's index in a set's code.
pub(super) type Address = u16;

/// The code of every set starts with these. A card that is being played waits for its player at the first two.
pub(super) const PRELUDE: [Op; 7] = [
    Op::Place,
    Op::Aim,
    Op::Finish,
    Op::End(FINISH),
    Op::CleanUp(true),
    Op::CleanUp(false),
    Op::End(CLEAN_UP + 1),
];
pub(super) const PLACE: Address = 0;
pub(super) const AIM: Address = 1;
pub(super) const FINISH: Address = 2;
pub(super) const CLEAN_UP: Address = 4;

/// After the prelude, each of the game's own effects has a program that does it to the target.
pub(super) fn address_of(effect: Effect) -> Address {
    PRELUDE.len() as Address + 2 * Address::from(effect.0)
}

#[derive(Clone, Debug)]
pub(super) enum Op {
    /// Ends a program, or goes back to this, its start, if it is to be repeated.
    End(Address),
    Jump(Address),
    Unless(Condition, Address),
    /// These two run the program that follows them, and then go on at the address.
    Repeat(Amount, Address),
    For(Who, Address),
    /// Each option's words and start.
    OneOf(Vec<String>, Vec<Address>),
    Choose(Filter),
    Look(Amount),
    /// Tells the observer what kind of ability resolves.
    Note(&'static str),
    Act(Selector, Deed),
    Draw(Amount),
    Shuffle,
    Spawn(u16),
    AddMana([u8; 6]),
    ExtraPlay(usize),
    /// The parts of playing a card: its slot, its target, and for an action the discard pile.
    Place,
    Aim,
    Finish,
    /// The end of a turn: its first part, or the one that repeats.
    CleanUp(bool),
}

/// What is done to some cards.
#[derive(Clone, Debug)]
pub(super) enum Deed {
    Damage(Amount),
    Heal(Amount),
    Move { to: Destination, is_taken: bool },
    Give(Vec<(Stat, Amount)>, Until),
    Tap(bool),
    Reveal,
    Copy,
    Own(Effect, Amount),
}

/// Where an effect sends a card. Zones are its owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// The hand.
    Hand,
    /// The top of the deck.
    Top,
    /// The bottom of the deck.
    Bottom,
    /// The deck, which is then shuffled.
    Deck,
    /// The discard pile.
    Discard,
    /// The discard pile, by being destroyed. Only a card in play can be.
    Destroyed,
    /// Exile.
    Exile,
    /// Into play, without being played.
    Play,
    /// This pile.
    Zone(Zone),
}

impl Destination {
    pub(super) fn stage(self) -> Stage {
        match self {
            Self::Hand => Stage::Hand,
            Self::Top | Self::Bottom | Self::Deck => Stage::Deck,
            Self::Discard | Self::Destroyed | Self::Exile => Stage::Discard,
            Self::Play => Stage::Play,
            Self::Zone(zone) => zone.stage(),
        }
    }
}

/// How long a change of stats lasts. None outlasts the card's time in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum Until {
    /// For good.
    Always,
    /// To the end of this turn.
    ThisTurn,
    /// To the end of its owner's next turn.
    NextTurn,
}

#[derive(Clone, Debug)]
pub(super) enum Selector {
    This,
    It,
    Target,
    All(Filter),
    Random(u8, Filter),
    Top(u8, Filter),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Side {
    #[default]
    Any,
    Friendly,
    Enemy,
}

/// Cards in play, or in `zone`. All but `tests` is decided for every slot at once.
#[derive(Clone, Debug, Default)]
pub(super) struct Filter {
    pub(super) zone: Option<Zone>,
    /// A bit for each type that will do, or none if all will.
    pub(super) types: u8,
    pub(super) side: Side,
    pub(super) relation: Option<u8>,
    pub(super) is_other: bool,
    /// In each list, some test must give the answer beside it.
    pub(super) tests: Vec<Vec<(Test, bool)>>,
}

impl Filter {
    #[inline]
    pub(super) fn pile(&self) -> Option<Zone> {
        self.zone.filter(|zone| !zone.has_slots())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Test {
    Type(u8),
    Tag(u16),
    /// Any of these colors, or with none given, no color.
    Color(ManaTypes),
    /// Within these bounds, inclusive.
    Stat(Stat, i16, i16),
    Cost(i16, i16),
    Damaged,
    Tapped,
    Spawned,
    New,
}

#[derive(Clone, Debug)]
pub(super) enum Amount {
    Fixed(i16),
    /// X, or the amount of the event.
    Given,
    Count(Box<Selector>),
    Stat(Box<Selector>, Stat),
    Sum(Vec<Amount>),
    Product(Vec<Amount>),
}

#[derive(Clone, Debug)]
pub(super) enum Condition {
    Exists(Selector),
    Is(Selector, Filter),
    AtLeast(Amount, Amount),
    YourTurn,
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Debug)]
pub(super) enum Who {
    Side(Side),
    Owner(Selector),
}

/// A kind of event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Happening {
    Played,
    AfterPlayed,
    Summoned,
    Damaged,
    Died,
    Drawn,
    Discarded,
    TurnStart,
    TurnEnd,
    Own(Occasion),
}

/// What a card in play does. A state has the set of slots for each of these, and then for each type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    HearsPlays,
    HearsSummons,
    HearsDamage,
    HearsDeaths,
    HearsPiles,
    HearsTurnStart,
    HearsTurnEnd,
    HearsOwn,
    Aura,
    /// It has an aura that can lower some card's health at any time; and only as cards come, go or move.
    Withers,
    Wavers,
    ChangesCosts,
    ReplacesDamage,
    ReplacesMoves,

    Activates,
    MakesMana,
    /// It has health, but none of its own.
    Frail,
    Mortal,
}

impl Role {
    pub(super) const COUNT: usize = Self::Mortal as usize + 1;

    #[inline]
    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl Happening {
    /// The role of the cards that replace it.
    #[inline]
    pub(super) fn replacer(self) -> Role {
        if self == Self::Damaged { Role::ReplacesDamage } else { Role::ReplacesMoves }
    }

    /// A number that is quicker to compare.
    #[inline(always)]
    pub(super) const fn key(self) -> u16 {
        let variety = match self {
            Self::AfterPlayed | Self::Discarded => 1,
            Self::Own(Occasion(index)) => index,
            _ => 0,
        };
        u16::from_le_bytes([self.role() as u8, variety])
    }

    #[inline]
    pub(super) const fn role(self) -> Role {
        match self {
            Self::Played | Self::AfterPlayed => Role::HearsPlays,
            Self::Summoned => Role::HearsSummons,
            Self::Damaged => Role::HearsDamage,
            Self::Died => Role::HearsDeaths,
            Self::Drawn | Self::Discarded => Role::HearsPiles,
            Self::TurnStart => Role::HearsTurnStart,
            Self::TurnEnd => Role::HearsTurnEnd,
            Self::Own(_) => Role::HearsOwn,
        }
    }
}

/// What an event must happen to.
#[derive(Clone, Debug)]
pub(super) enum Subject {
    This,
    Card(Filter),
    Player(Side),
}

#[derive(Clone, Debug)]
pub(super) struct Trigger {
    pub(super) role: Role,
    /// The [key](Happening::key) of its event.
    pub(super) key: u16,
    pub(super) subject: Subject,
    pub(super) stage: Stage,
    pub(super) condition: Option<Condition>,
    pub(super) start: Address,
    /// Whether its effects ignore the event, so that several firings can wait as one.
    pub(super) is_blind: bool,
    /// Whether they speak of their own card. Copies in a pile cannot then wait as one.
    pub(super) uses_this: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Aura {
    /// `None` for the card itself.
    pub(super) on: Option<Filter>,
    pub(super) condition: Option<Condition>,
    pub(super) stats: Vec<(Stat, Amount)>,
    /// The [buckets](Stat::bucket) of those stats.
    pub(super) buckets: u8,
}

#[derive(Clone, Debug)]
pub(super) struct CostChange {
    /// `None` for the card itself.
    pub(super) on: Option<Filter>,
    pub(super) condition: Option<Condition>,
    pub(super) by: Cost,
    pub(super) times: Amount,
    pub(super) is_reduction: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Replacement {
    /// Damaged, Died or Discarded.
    pub(super) happening: Happening,
    pub(super) subject: Subject,
    pub(super) condition: Option<Condition>,
    pub(super) instead: Instead,
}

#[derive(Clone, Debug)]
pub(super) enum Instead {
    Prevent,
    Move(Destination),
    Add(Amount),
}

/// Effects that may need a target. With one, the program opens by choosing it.
#[derive(Clone, Debug)]
pub(super) struct Program {
    pub(super) target: Option<Filter>,
    pub(super) start: Address,
}

impl Program {
    /// Where to start if the target was chosen beforehand: past the choice and the test for it.
    pub(super) fn after_aiming(&self) -> Address {
        self.start + 2
    }
}

#[derive(Clone, Debug)]
pub(super) enum Rule {
    Keyword(Stat, i16),
    OnPlay(Program),
    Activated(Box<Cost>, Program),
    Triggered(Trigger),
    Aura(Aura),
    CostChange(Box<CostChange>),
    Replacement(Replacement),
    Mana(Source),
    /// So much of the host's first color, and of its second.
    OwnMana(u8, u8),
    /// For each type of host, the ability that it gets.
    Forms(Vec<(u8, Ability)>),
}

/// An ability before it has a host.
#[derive(Clone, Debug)]
pub(super) struct Ability {
    pub(super) rule: Rule,
    pub(super) text: String,
    pub(super) lifecycle: crate::framework::Transitions,
    /// The cards that it can spawn, by their index in the set.
    pub(super) spawns: Vec<u16>,
}
