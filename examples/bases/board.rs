//! The zones, which units are at which base, and the names that cards use.

use manasolve::framework::{Layout, Plan, Player, Slot, Slots, Stage, WhenEmpty, Zone};
use manasolve::rules::{CardType, Occasion, Relation, Scene, Stat, Type, Vocabulary, Wording};

/// There is one base more than there are players.
const MOST_BASES: usize = Player::MOST + 1;
pub(crate) const UNITS_A_BASE: usize = 11;

pub(crate) const DECK: Zone = Zone::new(0, "deck", Stage::Deck);
pub(crate) const HAND: Zone = Zone::new(1, "hand", Stage::Hand).capacity(10).overflowing();
pub(crate) const DISCARD: Zone = Zone::new(2, "discard", Stage::Discard);
pub(crate) const BASE_DECK: Zone = Zone::new(3, "base deck", Stage::Deck).shared();
pub(crate) const BASE_DISCARD: Zone = Zone::new(4, "base discard", Stage::Discard).shared();
pub(crate) const SITES: Zone = Zone::new(5, "site", Stage::Play).shared().slots(MOST_BASES as u8);
/// Every player's units, in a row of slots for each site.
pub(crate) const FIELD: Zone =
    Zone::new(6, "field", Stage::Play).shared().slots((MOST_BASES * UNITS_A_BASE) as u8);

pub(crate) const VOCABULARY: Vocabulary = Vocabulary {
    players: 2..=4,
    stats: &["power", "breakpoint", "first", "second", "third"],
    events: &[Wording("score", "{cards} scores")],
    relations: &[Relation { name: "local", text: "here", slots: same_site }],
    ..Vocabulary::new(
        "bases",
        Plan {
            plays: &[1, 1],
            when_empty: WhenEmpty::Reshuffle,
            turn_limit: 400,
            ..Plan::new(&[DECK, HAND, DISCARD, BASE_DECK, BASE_DISCARD, SITES, FIELD])
        },
        &[
            CardType::permanent("unit", FIELD).limited(0),
            CardType::action("action").limited(1),
            CardType::permanent("base", SITES),
        ],
    )
};

pub(crate) const UNIT: Type = VOCABULARY.card_type("unit");
pub(crate) const BASE: Type = VOCABULARY.card_type("base");
pub(crate) const POWER: Stat = VOCABULARY.stat("power");
pub(crate) const BREAKPOINT: Stat = VOCABULARY.stat("breakpoint");
pub(crate) const PRIZES: [Stat; 3] =
    [VOCABULARY.stat("first"), VOCABULARY.stat("second"), VOCABULARY.stat("third")];
pub(crate) const SCORES: Occasion = VOCABULARY.event("score");
const LOCAL: usize = VOCABULARY.relation("local");

fn same_site(layout: &Layout, slot: Slot) -> Slots {
    let site = |slot| layout.rank(slot) / if layout.area(slot).is(FIELD) { UNITS_A_BASE } else { 1 };
    (layout.slots(SITES.area()) | layout.slots(FIELD.area())).such_that(|other| site(other) == site(slot))
}

/// The sites that this many players use.
pub(crate) fn sites(layout: &Layout) -> Slots {
    layout.slots(SITES.area()).take(layout.players().len() + 1).collect()
}

/// The base that a slot belongs to.
pub(crate) fn base_of(scene: &Scene<'_>, slot: Slot) -> Option<Slot> {
    (scene.related(LOCAL, slot) & scene.of_type(BASE)).first()
}

pub(crate) fn units_at(scene: &Scene<'_>, base: Slot) -> Slots {
    scene.related(LOCAL, base) & scene.of_type(UNIT)
}

pub(crate) fn room_at(scene: &Scene<'_>, base: Slot) -> Slots {
    scene.related(LOCAL, base) - scene.table().occupied()
}

/// The total power of some units. None counts for less than 0.
pub(crate) fn power(scene: &Scene<'_>, units: Slots) -> i32 {
    units.map(|unit| i32::from(scene.stat(unit, POWER).max(0))).sum()
}

/// The power of some units, as a percentage of a base's breakpoint.
pub(crate) fn percent_of_breakpoint(scene: &Scene<'_>, base: Slot, units: Slots) -> i32 {
    100 * power(scene, units) / i32::from(scene.stat(base, BREAKPOINT).max(1))
}
