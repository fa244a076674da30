//! The duel's turn, and how it is judged.

use super::board::{
    self, ATTACK, ATTACKS, ENERGY, HAND, MITIGATION, REPAIR, SOURCE, STRIKE, STRUCTURE, UNIT,
};
use super::{DECK, VOCABULARY, combat};
use crate::ManaType;
use crate::framework::{Note, Observer, Player, Slot, Slots, Spot, Step};
use crate::rules::{Action, Destination, Effect, Engine, Scene, Stat, Variant, Vocabulary};
use serde::{Deserialize, Serialize};

const OPENING_HAND: usize = 6;
const MULLIGANS: u8 = 2;

/// The duel, as a [`Variant`] of the rules engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Duel {
    /// How many mulligans each player has taken.
    pub mulligans: [u8; 2],
    /// How often each player has had to draw from an empty deck.
    pub fatigue: [u8; 2],
}

/// The steps of the duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`docs/duel.md` has the turn")]
pub enum Phase {
    Mulligan,
    Start,
    Draw,
    Main,
    End,
}

/// The duel's own moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// Shuffles the opening hand away for a new one.
    Mulligan,
    /// Attacks with the unit in the first slot the card in the second.
    Attack(Slot, Slot),
}

impl Variant for Duel {
    type Move = Move;
    type Step = Phase;

    const VOCABULARY: &'static Vocabulary = &VOCABULARY;
    const STEPS: &'static [Step<Phase>] = &[
        Step::input(Phase::Mulligan, "mulligan").opening(),
        Step::automatic(Phase::Start, "start").in_phase("beginning"),
        Step::automatic(Phase::Draw, "draw").in_phase("beginning"),
        Step::input(Phase::Main, "main"),
        Step::automatic(Phase::End, "end"),
    ];
    const GAUGES: &'static [&'static str] = &["total power"];
    const LEAD: i32 = 40;
    const HORIZON: usize = 20;

    #[inline]
    fn begin_step(engine: &mut Engine<'_, Self, impl Observer>, step: Phase) {
        let player = engine.player();
        match step {
            Phase::Mulligan => engine.draw(player, OPENING_HAND),
            Phase::Start => start_turn(engine, player),
            Phase::Draw if engine.table().turn() > 1 => engine.draw(player, 1),
            Phase::Draw | Phase::Main => {}
            Phase::End => engine.end_turn(),
        }
    }

    #[inline]
    fn offer(&self, scene: &Scene<'_>, step: Phase, offer: &mut impl FnMut(Action<Move>)) {
        if step == Phase::Main {
            scene.offer_plays::<Self>(offer);
            combat::offer_attacks(scene, |unit, target| offer(Action::Own(Move::Attack(unit, target))));
        } else if self.mulligans[scene.table().active().index() % 2] < MULLIGANS {
            offer(Action::Own(Move::Mulligan));
        }
        offer(Action::Pass);
    }

    #[inline]
    fn perform(engine: &mut Engine<'_, Self, impl Observer>, own: Move) {
        match own {
            Move::Mulligan => mulligan(engine),
            Move::Attack(unit, target) => {
                engine.set_tapped(unit, true);
                engine.announce(ATTACKS, unit, Some(target), 0);
                engine.then(STRIKE, Some(unit), Some(target), 0);
            }
        }
    }

    /// `strike` is the only one. Its amount adds to the attack.
    #[inline]
    fn effect(engine: &mut Engine<'_, Self, impl Observer>, _: Effect, targets: Slots, bonus: i16) {
        if let Some(attacker) = engine.source() {
            targets.for_each(|target| combat::strike(engine, attacker, target, bonus));
        }
    }

    #[inline]
    fn mitigate(scene: &Scene<'_>, target: Slot, amount: i16) -> i16 {
        amount.saturating_sub(scene.stat(target, MITIGATION).max(0))
    }

    fn cannot_draw(engine: &mut Engine<'_, Self, impl Observer>, player: Player) {
        let fatigue = &mut engine.own().fatigue[player.index() % 2];
        *fatigue = fatigue.saturating_add(1);
        let amount = (*fatigue).into();
        engine.scene().life_card(player).inspect(|&base| _ = engine.damage(base, None, amount));
    }

    fn describe(scene: &Scene<'_>, own: Move) -> String {
        let named = |slot| {
            let name = scene.table().card(slot).map_or("nothing", |card| scene.definition(card).name());
            format!("{name} ({})", Self::slot_name(scene, slot))
        };
        match own {
            Move::Mulligan => "Mulligan".into(),
            Move::Attack(unit, target) => format!("Attack {} with {}", named(target), named(unit)),
        }
    }

    fn slot_name(scene: &Scene<'_>, slot: Slot) -> String {
        let (layout, area) = (scene.layout(), scene.layout().area(slot));
        match board::lane(layout, slot) {
            Some(lane) if area.is(board::WORKS) => format!("behind lane {}", lane + 1),
            Some(lane) => format!("lane {}", lane + 1),
            None if area.is(board::BASE) => "base".into(),
            None => format!("source {}", layout.rank(slot) + 1),
        }
    }

    fn standing(&self, scene: &Scene<'_>, player: Player) -> i32 {
        let worth = |slot| {
            let (attack, health) = (scene.stat(slot, ATTACK).max(0), scene.health_left(slot));
            4 + i32::from(attack) * if scene.has(slot, Stat::NO_ATTACK) { 2 } else { 3 }
                + 2 * i32::from(health)
        };
        let owned = |card_type| scene.owned(player) & scene.of_type(card_type);
        let life = scene.life_card(player).map_or(0, |base| i32::from(scene.health_left(base)));
        // The last few points of health matter most, and the first few sources.
        let (life, sources) = (2 * life + life.min(10), owned(SOURCE).len() as i32);
        let held = scene.table().pile(HAND.of(player)).len() as i32;
        life + (owned(UNIT) | owned(STRUCTURE)).map(worth).sum::<i32>()
            + 5 * sources
            + 3 * sources.min(5)
            + 3 * held
    }

    fn gauge(&self, scene: &Scene<'_>, _: usize, player: Player) -> i32 {
        (scene.owned(player) & scene.of_type(UNIT))
            .map(|unit| i32::from(scene.stat(unit, ATTACK).max(0)))
            .sum()
    }
}

#[inline]
fn start_turn(engine: &mut Engine<'_, Duel, impl Observer>, player: Player) {
    let scene = engine.scene();
    let energy = scene.life_card(player).map_or(0, |base| scene.stat(base, ENERGY));
    for slot in scene.owned(player) & scene.damaged() {
        engine.heal(slot, engine.scene().stat(slot, REPAIR));
    }
    engine.add_mana(player, ManaType::Colorless, energy.clamp(0, u8::MAX.into()) as u8);
    engine.start_turn();
}

/// The first is free, and the second costs a card.
fn mulligan(engine: &mut Engine<'_, Duel, impl Observer>) {
    let player = engine.player();
    let taken = &mut engine.own().mulligans[player.index() % 2];
    let size = OPENING_HAND - usize::from(std::mem::replace(taken, *taken + 1));
    let (hand, held) = (HAND.of(player), engine.table().pile(HAND.of(player)).len() as u8);
    engine.note(Note { what: "takes a mulligan", player: Some(player), ..Note::default() });
    engine.send((0..held).map(|index| Spot::Pile(hand, index)), Destination::Top);
    engine.shuffle(DECK.of(player));
    engine.draw(player, size);
}
