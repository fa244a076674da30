//! Decklists and casting odds, on invented cards. Hands are judged against a reference in `src/odds/tests`.

mod decklists;
mod karsten;
mod rating;

use manasolve::cards::Catalog;
use serde_json::{Value, json};
use std::sync::LazyLock;

fn face(line: &str) -> Value {
    let [name, types, cost, text] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
        panic!("{line}")
    };
    json!({"name": name, "type_line": types, "mana_cost": cost, "oracle_text": text.replace(" / ", "\n")})
}

/// A line is a face, or a layout and two faces.
const CARDS: &str = "\
Plains | Basic Land — Plains | |
Island | Basic Land — Island | |
Forest | Basic Land — Forest | |
Slow Ford | Land | | This land enters tapped. / {T}: Add {W}.
Crowd Hall | Land | | This land enters tapped unless you have two or more opponents. / {T}: Add {W}.
Haunted Ford | Land | | This land enters tapped unless you control a Ghost. / {T}: Add {W}.
Banner Tower | Land | | {T}: Add one mana of any color in your commander's color identity.
Moss Well | Land | | {T}: Add {G} for each Moth you control.
Odd Well | Land | | {T}: Add mana as you please.
Green Spring | Legendary Land | | Each land is a Forest in addition to its other land types.
Old Mine | Land — Urza's Mine | | {T}: Add {C}. If you control an Urza's Power-Plant and an Urza's Tower, add {C}{C} instead.
Old Plant | Land — Urza's Power-Plant | | {T}: Add {C}. If you control an Urza's Mine and an Urza's Tower, add {C}{C} instead.
Old Tower | Land — Urza's Tower | | {T}: Add {C}. If you control an Urza's Mine and an Urza's Power-Plant, add {C}{C}{C} instead.
Beast Hall | Land | | {T}: Add one mana of any color. Spend this mana only to cast a creature spell.
Old Tale | Enchantment Land | | I — This Saga gains \"{T}: Add {C}.\"
Grove Singer | Creature — Elf | {G} | {T}: Add {G} for each Elf on the battlefield.
Root Tender | Creature | {G} | {T}: Untap target Forest.
Wild Moss | Enchantment — Aura | {G} | Whenever enchanted land is tapped for mana, its controller adds an additional {G}.
Fern Tender | Creature | {G} | {T}: Add {G}.
Heavy Coil | Artifact | {1} | This artifact doesn't untap during your untap step. / {T}: Add {C}{C}{C}.
Spark Sprite | Creature | {2}{R} | Exile this card from your hand: Add {R}.
Quick Rite | Instant | {B} | Add {B}{B}{B}.
Page | Creature | {W} |
Squire | Creature | {W}{W} |
Knight | Creature | {1}{W}{W} |
Paladin | Creature | {2}{W}{W}{W} |
Engine | Artifact | {3} |
Void Eye | Creature | {1}{C} |
Flare | Sorcery | {X}{W} |
Prism Flare | Sorcery | {X}{1} | Spend only white and/or blue and/or black mana on X.
Sting | Instant | {B/P} |
Foresight | Sorcery | | Suspend 4—{U}
Colossus | Artifact | {1000000} |
Éloi, the Elder | Legendary Creature | {2}{G} |
Ivo, the Younger | Legendary Creature | {G} | {T}: Add {G}.
Gizmo (Used) | Artifact | {1} |
1066 Champion | Creature | {W} |
Burn & Churn | Sorcery | {R} |
split: Ebb | Instant | {U} | + Flow | Sorcery | {3}{W} |
modal_dfc: Dawn Rite | Sorcery | {1}{W} | + Dawn Field | Land | | {T}: Add {W}.
transform: Pup | Creature | {G} | + Wolf | Creature | |";

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let card = |line: &str| match line.split_once(": ").filter(|(layout, _)| !layout.contains('|')) {
        Some((layout, faces)) => {
            let faces: Vec<_> = faces.split(" + ").map(face).collect();
            let name =
                format!("{} // {}", faces[0]["name"].as_str().unwrap(), faces[1]["name"].as_str().unwrap());
            json!({"name": name, "layout": layout, "card_faces": faces})
        }
        None => face(line),
    };
    Catalog::read(Value::from_iter(CARDS.lines().map(card)).to_string().as_bytes()).unwrap()
});
