//! Who can attack what, and what an attack does.

use super::Duel;
use super::board::{
    ATTACK, BASE, BEYOND, DRAIN, FACING, FLYING, LANES, OPPOSING, PIERCE, RANGED, RESISTANCE, RETALIATION,
    SWIFT, UNIT, VENOM, opponent,
};
use crate::framework::{Observer, Slot, Slots};
use crate::rules::{Engine, Scene, Stat};

#[inline]
pub(super) fn offer_attacks(scene: &Scene<'_>, mut offer: impl FnMut(Slot, Slot)) {
    let (player, occupied) = (scene.table().active(), scene.table().occupied());
    let (units, base) =
        (scene.layout().slots(LANES.of(player)), scene.layout().slots(BASE.of(opponent(player))));
    let untapped = (units & occupied) - scene.tapped();
    let ready = untapped - (untapped & scene.newcomers()).such_that(|unit| !scene.has(unit, SWIFT));
    for unit in ready {
        if !scene.has(unit, ATTACK) | scene.has(unit, Stat::NO_ATTACK) {
            continue;
        }
        let [facing, blocker, structure] =
            [FACING, OPPOSING, BEYOND].map(|relation| scene.related(relation, unit) & occupied);
        let stops_fliers = |blocker| scene.has(blocker, FLYING) || scene.has(blocker, RANGED);
        let beyond = match scene.has(unit, FLYING) && !blocker.first().is_some_and(stops_fliers) {
            true => structure | base,
            false if !blocker.is_empty() => Slots::NONE,
            false if !structure.is_empty() => structure,
            false => base,
        };
        (facing | beyond).for_each(|target| offer(unit, target));
    }
}

/// The attacker and its target deal their damage at the same time.
#[inline]
pub(super) fn strike(engine: &mut Engine<'_, Duel, impl Observer>, attacker: Slot, target: Slot, bonus: i16) {
    let scene = engine.scene();
    let strikes_back = scene.of_type(UNIT).contains(target) && !scene.has(attacker, RANGED);
    let (ours, theirs) = (
        force(&scene, attacker, target, bonus),
        if strikes_back { force(&scene, target, attacker, 0) } else { 0 },
    );
    let (retaliation, pierces) = (scene.stat(target, RETALIATION), scene.has(attacker, PIERCE));
    let absorbed = if pierces { scene.health_left(target).max(0) } else { i16::MAX };
    let dealt = blow(engine, attacker, target, ours);
    if let Some(base) = base_of(&engine.scene(), target).filter(|&base| dealt > absorbed && base != target) {
        engine.damage(base, Some(attacker), dealt - absorbed);
    }
    blow(engine, target, attacker, theirs);
    engine.damage(attacker, Some(target), retaliation);
}

#[inline(always)]
fn force(scene: &Scene<'_>, dealer: Slot, victim: Slot, bonus: i16) -> i16 {
    scene.stat(dealer, ATTACK).saturating_add(bonus).saturating_sub(scene.stat(victim, RESISTANCE).max(0))
}

#[inline]
fn blow(engine: &mut Engine<'_, Duel, impl Observer>, dealer: Slot, victim: Slot, amount: i16) -> i16 {
    let (dealt, scene) = (engine.damage(victim, Some(dealer), amount), engine.scene());
    if dealt > 0 {
        let is_fatal = scene.has(dealer, VENOM) && scene.of_type(UNIT).contains(victim);
        if let Some(base) = scene.has(dealer, DRAIN).then(|| base_of(&scene, dealer)).flatten() {
            engine.heal(base, dealt);
        }
        if is_fatal {
            engine.doom(victim);
        }
    }
    dealt
}

#[inline]
fn base_of(scene: &Scene<'_>, card: Slot) -> Option<Slot> {
    scene.life_card(scene.table().card(card)?.owner()?)
}
