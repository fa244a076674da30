//! Invented cards of each sort that is followed, in white, blue and black.

use proptest::prelude::*;
use serde_json::{Value, json};

/// A color, as an index into `WUBRG`.
pub(super) type Color = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Sort {
    Basic,
    SnowBasic,
    Tapland,
    Shock,
    Tango,
    Check,
    Fast,
    Slow,
    Snarl,
    Pain,
    Filter,
    Verge,
    Bounce,
    Pathway,
    Thriving,
    Tomb,
    Temple,
    Vein,
    Field,
    Cavern,
    Modal,
    Fetch,
    Wilds,
    Passage,
    Landscape,
    Dork,
    Ring,
    Signet,
    Diamond,
    Mox,
    Petal,
    Prism,
    Growth,
    Blank,
}
use Sort::*;

/// A sort of card, with the colors that it may use.
pub(super) type Card = (Sort, Color, Color);

pub(super) fn card() -> impl Strategy<Value = Card> {
    const SORTS: [Sort; 40] = [
        Basic, Basic, Basic, Basic, SnowBasic, Tapland, Shock, Tango, Check, Fast, Slow, Snarl, Pain, Filter,
        Verge, Bounce, Pathway, Thriving, Tomb, Temple, Vein, Field, Cavern, Modal, Fetch, Fetch, Wilds,
        Passage, Landscape, Dork, Ring, Signet, Diamond, Mox, Petal, Prism, Growth, Blank, Blank, Blank,
    ];
    (proptest::sample::select(&SORTS[..]), 0..3usize, 1..3usize)
        .prop_map(|(sort, a, step)| (sort, a, (a + step) % 3))
}

pub(super) fn symbol(color: Color) -> String {
    format!("{{{}}}", &"WUBRGC"[color..=color])
}

/// The cost of a card that is a spell.
pub(super) fn cost((sort, a, b): Card) -> Option<String> {
    Some(match sort {
        Dork => symbol(b),
        Ring => "{1}".into(),
        Signet | Diamond | Prism => "{2}".into(),
        Mox | Petal => "{0}".into(),
        Growth | Modal => format!("{{1}}{}", symbol(a)),
        _ => return None,
    })
}

pub(super) fn json(card @ (sort, a, b): Card, name: &str) -> Value {
    let [(x, first), (y, second)] = [a, b].map(|color| (symbol(color), ["Plains", "Island", "Swamp"][color]));
    let dual = format!("{{T}}: Add {x} or {y}.");
    let unless = |condition: &str| format!("This land enters tapped unless you control {condition}.\n{dual}");
    let search = |what: &str, how: &str| {
        format!("Search your library for a {what} card, put it onto the battlefield{how}, then shuffle.")
    };
    let wilds = format!("{{T}}, Sacrifice this land: {}", search("basic land", " tapped"));
    let text = match sort {
        Basic | SnowBasic | Blank => String::new(),
        Tapland => format!("This land enters tapped.\n{dual}"),
        Shock => "As this land enters, you may pay 2 life. If you don't, it enters tapped.".into(),
        Tango => "This land enters tapped unless you control two or more basic lands.".into(),
        Check => unless(&format!("a {first} or a {second}")),
        Fast => unless("two or fewer other lands"),
        Slow => unless("two or more other lands"),
        Snarl => format!("As this land enters, you may reveal a {first} or {second} card from your hand. If you don't, this land enters tapped.\n{dual}"),
        Pain => format!("{{T}}: Add {{C}}.\n{dual} This land deals 1 damage to you."),
        Filter => format!("{{T}}: Add {{C}}.\n{}/{}, {{T}}: Add {x}{x}, {x}{y}, or {y}{y}.", &x[..2], &y[1..]),
        Verge => format!("{{T}}: Add {x}.\n{{T}}: Add {y}. Activate only if you control a {first} or a {second}."),
        Bounce => format!("This land enters tapped.\nWhen this land enters, return a land you control to its owner's hand.\n{{T}}: Add {x}{y}."),
        Thriving => format!("This land enters tapped. As it enters, choose a color.\n{{T}}: Add {x} or one mana of the chosen color."),
        Tomb | Ring => "{T}: Add {C}{C}.".into(),
        Temple => "{T}: Add {C}{C}. Activate only if you control three or more lands.".into(),
        Vein => "{T}: Add {C}.\n{T}, Sacrifice this land: Add {C}{C}.".into(),
        Field => "This land enters tapped.\nWhen this land enters, sacrifice two lands.\n{T}: Add three mana of any one color.".into(),
        Cavern => "{T}: Add {C}.\n{T}: Add one mana of any color. Spend this mana only to cast a creature spell.".into(),
        Fetch => format!("{{T}}, Pay 1 life, Sacrifice this land: {}", search(&format!("{first} or {second}"), "")),
        Wilds => wilds,
        Passage => format!("{wilds} Then if you control three or more lands, untap that land."),
        Landscape => format!("{{T}}: Add {{C}}.\n{wilds}"),
        Pathway | Dork | Mox => format!("{{T}}: Add {x}."),
        Signet => format!("{{1}}, {{T}}: Add {x}{y}."),
        Diamond | Modal => format!("This card enters tapped.\n{{T}}: Add {x}."),
        Petal => "{T}, Sacrifice this artifact: Add one mana of any color.".into(),
        Prism => "{1}, {T}: Add one mana of any color.".into(),
        Growth => search("basic land", " tapped"),
    };
    let type_line = match sort {
        Basic => format!("Basic Land — {first}"),
        SnowBasic => format!("Basic Snow Land — {first}"),
        Shock | Tango => format!("Land — {first} {second}"),
        Dork => "Creature".into(),
        Growth | Blank => "Sorcery".into(),
        Ring | Signet | Diamond | Mox | Petal | Prism => "Artifact".into(),
        _ => "Land".into(),
    };
    let face = |name: &str, types: &str, cost: Option<String>, text: &str| json!({"name": name, "type_line": types, "mana_cost": cost.unwrap_or_default(), "oracle_text": text});
    let modal = |faces: [Value; 2]| json!({"name": name, "layout": "modal_dfc", "card_faces": faces});
    match sort {
        Pathway => {
            modal([face(name, "Land", None, &text), face("Back", "Land", None, &format!("{{T}}: Add {y}."))])
        }
        Modal => modal([face(name, "Sorcery", cost(card), ""), face("Back", "Land", None, &text)]),
        _ => face(name, &type_line, cost(card), &text),
    }
}
