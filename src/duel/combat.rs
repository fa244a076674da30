//! Who can attack what, and what an attack does.

use super::Duel;
use super::board::{
    ATTACK, BEYOND, DRAIN, FACING, FLYING, LANES, OPPOSING, PIERCE, RANGED, RESISTANCE, RETALIATION, SWIFT,
    UNIT, VENOM, opponent,
};
use crate::framework::{Observer, Slot};
use crate::rules::{Engine, Scene, Stat, Stats};

#[inline]
pub(super) fn offer_attacks(scene: &Scene<'_>, mut offer: impl FnMut(Slot, Slot)) {
    let (player, occupied) = (scene.table().active(), scene.table().occupied());
    let base = scene.life_card(opponent(player));
    for unit in (scene.layout().slots(LANES.of(player)) & occupied) - scene.tapped() {
        let stats = scene.stats(unit);
        if !stats.has(ATTACK)
            | stats.has(Stat::NO_ATTACK)
            | (scene.newcomers().contains(unit) & !stats.has(SWIFT))
        {
            continue;
        }
        let [mut targets, blocker, structure] =
            [FACING, OPPOSING, BEYOND].map(|relation| scene.related(relation, unit) & occupied);
        let stops_fliers = |blocker| scene.stat(blocker, FLYING) > 0 || scene.stat(blocker, RANGED) > 0;
        if stats.has(FLYING) && !blocker.first().is_some_and(stops_fliers) {
            targets |= structure | base;
        } else if blocker.is_empty() {
            targets |= structure.first().or(base);
        }
        targets.for_each(|target| offer(unit, target));
    }
}

/// The attacker and its target deal their damage at the same time.
#[inline]
pub(super) fn strike(engine: &mut Engine<'_, Duel, impl Observer>, attacker: Slot, target: Slot, bonus: i16) {
    let scene = engine.scene();
    let (ours, theirs) = (scene.stats(attacker), scene.stats(target));
    let (left, is_unit) =
        (theirs[Stat::HEALTH].saturating_sub(scene.damage(target)), scene.of_type(UNIT).contains(target));
    let dealt = blow(engine, (attacker, &ours), (target, &theirs), bonus);
    if ours.has(PIERCE) && dealt > left {
        let scene = engine.scene();
        let base = scene
            .table()
            .card(target)
            .and_then(|card| scene.life_card(card.owner()?))
            .filter(|&base| base != target);
        base.inspect(|&base| _ = engine.damage(base, Some(attacker), dealt - left.max(0)));
    }
    if is_unit && !ours.has(RANGED) {
        blow(engine, (target, &theirs), (attacker, &ours), 0);
    }
    engine.damage(attacker, Some(target), theirs[RETALIATION]);
}

#[inline]
fn blow(
    engine: &mut Engine<'_, Duel, impl Observer>,
    (dealer, stats): (Slot, &Stats),
    (victim, victims): (Slot, &Stats),
    bonus: i16,
) -> i16 {
    let dealt = engine.damage(
        victim,
        Some(dealer),
        stats[ATTACK].saturating_add(bonus).saturating_sub(victims[RESISTANCE].max(0)),
    );
    if dealt > 0 && stats.has(DRAIN) {
        let scene = engine.scene();
        scene
            .table()
            .card(dealer)
            .and_then(|card| scene.life_card(card.owner()?))
            .inspect(|&base| engine.heal(base, dealt));
    }
    if dealt > 0 && stats.has(VENOM) && engine.scene().of_type(UNIT).contains(victim) {
        engine.doom(victim);
    }
    dealt
}
