//! The grammar, one level at a time. `docs/language.md` explains each form.

use crate::rules::{Rarity, Until};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A part of a file that has not been parsed yet.
pub(super) type Node<'a> = &'a ron::value::RawValue;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'a")]
pub(super) struct File<'a> {
    pub(super) version: Option<Node<'a>>,
    #[serde(default)]
    pub(super) cards: Vec<Node<'a>>,
    #[serde(default)]
    pub(super) mods: Vec<Node<'a>>,
    #[serde(default)]
    pub(super) environments: Vec<Node<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'a")]
pub(super) struct Card<'a> {
    pub(super) name: Node<'a>,
    pub(super) r#type: Node<'a>,
    pub(super) cost: Option<Node<'a>>,
    pub(super) colors: Option<Node<'a>>,
    pub(super) tags: Option<Node<'a>>,
    pub(super) rarity: Option<Node<'a>>,
    pub(super) stats: Option<Node<'a>>,
    #[serde(default)]
    pub(super) abilities: Vec<Node<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'a")]
pub(super) struct Mod<'a> {
    pub(super) name: Node<'a>,
    #[serde(default)]
    pub(super) start: Vec<Node<'a>>,
    #[serde(default)]
    pub(super) changes: Vec<Node<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'a")]
pub(super) struct Change<'a> {
    pub(super) on: Node<'a>,
    pub(super) stats: Option<Node<'a>>,
    #[serde(default)]
    pub(super) abilities: Vec<Node<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'a")]
pub(super) enum Ability<'a> {
    Keyword(&'a str),
    Restore(u8),
    OnPlay { target: Option<Node<'a>>, r#do: Vec<Node<'a>> },
    Activated { cost: Option<Node<'a>>, target: Option<Node<'a>>, r#do: Vec<Node<'a>> },
    Triggered { when: Node<'a>, r#in: Option<Whereabouts>, r#if: Option<Node<'a>>, r#do: Vec<Node<'a>> },
    Aura { on: Node<'a>, r#if: Option<Node<'a>>, stats: Node<'a> },
    Cheaper { on: Node<'a>, by: Node<'a>, times: Option<Node<'a>>, r#if: Option<Node<'a>> },
    Dearer { on: Node<'a>, by: Node<'a>, times: Option<Node<'a>>, r#if: Option<Node<'a>> },
    Instead { when: Node<'a>, r#if: Option<Node<'a>>, then: Node<'a> },
    Mana(&'a str),
    OwnMana(u8, u8),
    Forms(Pairs<'a>),
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Whereabouts {
    Play,
    Hand,
    Deck,
    Discard,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
pub(super) enum Event<'a> {
    Played(Node<'a>),
    AfterPlayed(Node<'a>),
    Summoned(Node<'a>),
    Damaged(Node<'a>),
    Destroyed(Node<'a>),
    Drawn(Node<'a>),
    Discarded(Node<'a>),
    TurnStart(Whose),
    TurnEnd(Whose),
    #[serde(rename = "Event")]
    Own(&'a str, Node<'a>),
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Whose {
    Yours,
    Enemy,
    Any,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
pub(super) enum Instead<'a> {
    Prevent,
    Move(Node<'a>),
    Add(Node<'a>),
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
pub(super) enum Effect<'a> {
    Damage(Node<'a>, Node<'a>),
    Heal(Node<'a>, Node<'a>),
    Destroy(Node<'a>),
    Discard(Node<'a>),
    Exile(Node<'a>),
    Move(Node<'a>, Node<'a>),
    Take(Node<'a>, Node<'a>),
    Give(Node<'a>, Node<'a>, Until),
    Tap(Node<'a>),
    Untap(Node<'a>),
    Reveal(Node<'a>),
    Copy(Node<'a>),
    Do(&'a str, Node<'a>, Node<'a>),
    Draw(Node<'a>),
    Look(Node<'a>),
    Shuffle,
    Spawn(Node<'a>),
    AddMana(&'a str),
    ExtraPlay(&'a str),
    Choose(Node<'a>),
    OneOf(Vec<Vec<Node<'a>>>),
    May(Vec<Node<'a>>),
    If(Node<'a>, Vec<Node<'a>>),
    IfElse(Node<'a>, Vec<Node<'a>>, Vec<Node<'a>>),
    Repeat(Node<'a>, Vec<Node<'a>>),
    For(Node<'a>, Vec<Node<'a>>),
}

#[derive(Deserialize)]
pub(super) enum Destination<'a> {
    Hand,
    Top,
    Bottom,
    Deck,
    Play,
    Exile,
    Zone(&'a str),
}

/// A filter in quotes is a selector too.
#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
pub(super) enum Selector<'a> {
    This,
    It,
    Target,
    Source,
    Random(u8, Node<'a>),
    Top(u8, Node<'a>),
}

/// A whole number is an amount too.
#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
pub(super) enum Amount<'a> {
    X,
    That,
    Count(Node<'a>),
    Stat(Node<'a>, &'a str),
    Sum(Vec<Node<'a>>),
    Product(Vec<Node<'a>>),
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
pub(super) enum Condition<'a> {
    Exists(Node<'a>),
    Is(Node<'a>, Node<'a>),
    AtLeast(Node<'a>, Node<'a>),
    YourTurn,
    Not(Node<'a>),
    All(Vec<Node<'a>>),
    Any(Vec<Node<'a>>),
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
pub(super) enum Who<'a> {
    Enemies,
    Everyone,
    Owner(Node<'a>),
}

/// A map in the order written, and with any repeated key.
pub(super) struct Pairs<'a>(pub(super) Vec<(&'a str, Node<'a>)>);

impl<'de: 'a, 'a> Deserialize<'de> for Pairs<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;
        impl<'de> Visitor<'de> for Entries {
            type Value = Pairs<'de>;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(r#"a map, such as {"health": 2}"#)
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Pairs<'de>, M::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Pairs)
            }
        }
        deserializer.deserialize_map(Entries)
    }
}

/// A form of the grammar, with an example of it for the hint on a mistake.
pub(super) trait Form<'a>: Deserialize<'a> {
    const EXAMPLE: &'static str;
}

macro_rules! examples {
    ($($form:ty => $example:literal,)*) => {$(
        impl<'a> Form<'a> for $form {
            const EXAMPLE: &'static str = $example;
        }
    )*};
}

examples! {
    File<'a> => "a file looks like `(version: 1, cards: [...], mods: [...], environments: [...])`",
    Card<'a> => r#"a card looks like `(name: "Scout", type: "unit", cost: "1W", stats: {"health": 2}, abilities: [...])`"#,
    Mod<'a> => r#"a mod looks like `(name: "Drill", start: ["Scout"], changes: [...])`"#,
    Change<'a> => r#"a change looks like `(on: "unit", stats: {"health": 1}, abilities: [...])`"#,
    Ability<'a> => r#"an ability looks like `OnPlay(target: "enemy unit", do: [Damage(Target, 2)])`"#,
    Event<'a> => r#"an event looks like `Destroyed("friendly unit")` or `TurnStart(Yours)`"#,
    Instead<'a> => "write `Prevent`, `Move(Hand)` or `Add(-1)`",
    Effect<'a> => r#"an effect looks like `Damage(Target, 2)` or `Give(This, {"health": 1}, Always)`"#,
    Destination<'a> => r#"write `Hand`, `Top`, `Bottom`, `Deck`, `Play`, `Exile` or `Zone("name")`"#,
    Selector<'a> => r#"write `This`, `It`, `Target`, a filter such as `"enemy unit"`, or `Random(1, "enemy unit")`"#,
    Amount<'a> => r#"write a whole number, `X`, `That`, `Count("friendly unit")` or `Stat(This, "health")`"#,
    Condition<'a> => r#"a condition looks like `Exists("enemy unit")` or `AtLeast(Count("friendly hand"), 3)`"#,
    Who<'a> => "write `Enemies`, `Everyone` or `Owner(Target)`",
    Pairs<'a> => r#"a map looks like `{"health": 2}`"#,
    Rarity => "write `Common`, `Uncommon`, `Rare`, `Elite` or `Token`",
    String => "write text in double quotes",
    &'a str => "write text in double quotes, with no backslash",
    i16 => "write a whole number from -32768 to 32767",
}
