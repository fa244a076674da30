//! The duel's zones, how their slots lie, and the names that its cards use.

use crate::framework::{Layout, Plan, Player, Slot, Slots, Stage, Visibility, Zone};
use crate::rules::{CardType, Effect, Occasion, Relation, Stat, Type, Vocabulary, Wording};

/// A player's deck.
pub const DECK: Zone = Zone::new(0, "deck", Stage::Deck);
/// A player's hand. A card that finds it full is discarded.
pub const HAND: Zone = Zone::new(1, "hand", Stage::Hand).capacity(10).overflowing();
/// Where the leader and the mercenary wait, face up. They are played from here.
pub const RESERVE: Zone = Zone::new(2, "reserve", Stage::Hand).seen_by(Visibility::Everyone);
/// A player's discard pile.
pub const DISCARD: Zone = Zone::new(3, "discard", Stage::Discard);
/// A player's exiled cards.
pub const EXILE: Zone = Zone::exile(4, "exile");
/// A player's base.
pub const BASE: Zone = Zone::new(5, "home", Stage::Play).slots(1);
/// A player's units.
pub const LANES: Zone = Zone::new(6, "lane", Stage::Play).slots(7);
/// A player's structures, behind the middle five lanes.
pub const WORKS: Zone = Zone::new(7, "works", Stage::Play).slots(5);
/// A player's mana sources.
pub const SOURCES: Zone = Zone::new(8, "field", Stage::Play).slots(10);

/// The names that the duel's cards can use.
pub const VOCABULARY: Vocabulary = Vocabulary {
    life: Some(BASE),
    stats: &["attack", "resistance", "repair", "retaliation", "mitigation", "energy"],
    keywords: &["flying", "swift", "ranged", "pierce", "drain", "venom"],
    events: &[Wording("attack", "{cards} attacks")],
    effects: &[Wording("strike", "this strikes {cards}")],
    relations: &[
        Relation {
            name: "neighboring",
            text: "next to this",
            slots: |layout, slot| Slots::from(slot).beside() & layout.slots(layout.area(slot)),
        },
        Relation {
            name: "opposing",
            text: "opposite this",
            slots: |layout, slot| in_lane(layout, slot, LANES, true),
        },
        Relation { name: "facing", text: "facing this", slots: facing },
        Relation {
            name: "front",
            text: "in front of this",
            slots: |layout, slot| in_lane(layout, slot, LANES, false) - slot,
        },
        Relation {
            name: "behind",
            text: "behind this",
            slots: |layout, slot| in_lane(layout, slot, WORKS, false) - slot,
        },
        Relation {
            name: "beyond",
            text: "at the end of this lane",
            slots: |layout, slot| in_lane(layout, slot, WORKS, true),
        },
    ],
    ..Vocabulary::new(
        "duel",
        Plan {
            plays: &[1],
            turn_limit: 200,
            ..Plan::new(&[DECK, HAND, RESERVE, DISCARD, EXILE, BASE, LANES, WORKS, SOURCES])
        },
        &[
            CardType::permanent("unit", LANES).placed().spared(),
            CardType::permanent("structure", WORKS).placed(),
            CardType::permanent("source", SOURCES).limited(0),
            CardType::action("action"),
            CardType::permanent("base", BASE),
        ],
    )
};

pub(super) const UNIT: Type = VOCABULARY.card_type("unit");
pub(super) const STRUCTURE: Type = VOCABULARY.card_type("structure");
pub(super) const SOURCE: Type = VOCABULARY.card_type("source");
pub(super) const ACTION: Type = VOCABULARY.card_type("action");
pub(super) const HOME: Type = VOCABULARY.card_type("base");

pub(super) const ATTACK: Stat = VOCABULARY.stat("attack");
pub(super) const RESISTANCE: Stat = VOCABULARY.stat("resistance");
pub(super) const REPAIR: Stat = VOCABULARY.stat("repair");
pub(super) const RETALIATION: Stat = VOCABULARY.stat("retaliation");
pub(super) const MITIGATION: Stat = VOCABULARY.stat("mitigation");
pub(super) const ENERGY: Stat = VOCABULARY.stat("energy");
pub(super) const FLYING: Stat = VOCABULARY.stat("flying");
pub(super) const SWIFT: Stat = VOCABULARY.stat("swift");
pub(super) const RANGED: Stat = VOCABULARY.stat("ranged");
pub(super) const PIERCE: Stat = VOCABULARY.stat("pierce");
pub(super) const DRAIN: Stat = VOCABULARY.stat("drain");
pub(super) const VENOM: Stat = VOCABULARY.stat("venom");

pub(super) const ATTACKS: Occasion = VOCABULARY.event("attack");
pub(super) const STRIKE: Effect = VOCABULARY.effect("strike");
pub(super) const OPPOSING: usize = VOCABULARY.relation("opposing");
pub(super) const FACING: usize = VOCABULARY.relation("facing");
pub(super) const BEYOND: usize = VOCABULARY.relation("beyond");

#[inline]
pub(super) fn opponent(player: Player) -> Player {
    Player::ALL[player.index() ^ 1]
}

/// The lane of a unit or a structure, from 0.
pub(super) fn lane(layout: &Layout, slot: Slot) -> Option<usize> {
    let area = layout.area(slot);
    (area.is(LANES) || area.is(WORKS)).then(|| layout.rank(slot) + usize::from(area.is(WORKS)))
}

/// The slot of a zone that is in this slot's lane, on its own side or on the enemy's.
fn in_lane(layout: &Layout, slot: Slot, zone: Zone, is_enemys: bool) -> Slots {
    let holder = layout.holder(layout.area(slot)).unwrap_or_default();
    let slots = layout.slots(zone.of(if is_enemys { opponent(holder) } else { holder }));
    slots.such_that(|other| lane(layout, other) == lane(layout, slot))
}

/// The enemy's lane opposite, and the two beside that.
fn facing(layout: &Layout, slot: Slot) -> Slots {
    let opposite = in_lane(layout, slot, LANES, true);
    opposite
        | opposite.first().map_or(Slots::NONE, |first| opposite.beside() & layout.slots(layout.area(first)))
}
