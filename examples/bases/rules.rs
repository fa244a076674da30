//! The turn, scoring, and how a player stands.

use crate::board::{self, BASE, BASE_DECK, PRIZES, SCORES, UNIT, VOCABULARY};
use manasolve::framework::{Card, Note, Observer, Outcome, Player, Slot, Slots, Step};
use manasolve::rules::{Destination, Engine, Scene, Variant, Vocabulary};
use serde::{Deserialize, Serialize};

const OPENING_HAND: usize = 5;
const DRAWS_A_TURN: usize = 2;
pub(crate) const POINTS_TO_WIN: i16 = 15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bases {
    pub(crate) points: [i16; Player::MOST],
    /// The bases that have scored this turn, and are still to be cleared.
    pub(crate) scored: Slots,
}

#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Deal,
    Start,
    Play,
    Score,
    Clear,
    Replace,
    Draw,
    End,
}

impl Variant for Bases {
    type Move = ();
    type Step = Phase;

    const VOCABULARY: &'static Vocabulary = &VOCABULARY;
    const STEPS: &'static [Step<Phase>] = &[
        Step::automatic(Phase::Deal, "deal").opening(),
        Step::automatic(Phase::Start, "start"),
        Step::input(Phase::Play, "play"),
        Step::automatic(Phase::Score, "score").in_phase("scoring"),
        Step::automatic(Phase::Clear, "clear").in_phase("scoring"),
        Step::automatic(Phase::Replace, "replace").in_phase("scoring"),
        Step::automatic(Phase::Draw, "draw"),
        Step::automatic(Phase::End, "end"),
    ];
    const GAUGES: &'static [&'static str] = &["total power", "power as % of breakpoint"];
    const LEAD: i32 = 300;
    const HORIZON: usize = 8;

    fn begin_step(engine: &mut Engine<'_, Self, impl Observer>, step: Phase) {
        match step {
            Phase::Deal => {
                turn_up_bases(engine);
                engine.draw(engine.player(), OPENING_HAND);
            }
            Phase::Start => engine.start_turn(),
            Phase::Play => {}
            Phase::Score => score(engine),
            Phase::Clear => clear(engine),
            Phase::Replace => turn_up_bases(engine),
            Phase::Draw => engine.draw(engine.player(), DRAWS_A_TURN),
            Phase::End => match engine.own().winner() {
                Some(winner) => engine.table().finish(Outcome::Won(winner)),
                None => engine.end_turn(),
            },
        }
    }

    /// The slots at one base are all alike, so each base offers one.
    fn openings(scene: &Scene<'_>, _: Player, _: Card) -> Slots {
        scene.of_type(BASE).filter_map(|base| board::room_at(scene, base).first()).collect()
    }

    fn slot_name(scene: &Scene<'_>, slot: Slot) -> String {
        let base = board::base_of(scene, slot).and_then(|base| scene.table().card(base));
        base.map_or("no base".into(), |base| format!("at {}", scene.definition(base).name()))
    }

    /// In hundredths of a point. A prize counts as far as its base is on the way to scoring.
    fn standing(&self, scene: &Scene<'_>, player: Player) -> i32 {
        let prospect = |base| {
            let progress = board::percent_of_breakpoint(scene, base, board::units_at(scene, base));
            i32::from(prize(scene, base, player)) * progress.min(100)
        };
        100 * i32::from(self.points[player.index()]) + scene.of_type(BASE).map(prospect).sum::<i32>()
    }

    fn gauge(&self, scene: &Scene<'_>, gauge: usize, player: Player) -> i32 {
        let (units, bases) = (scene.owned(player) & scene.of_type(UNIT), scene.of_type(BASE));
        let share = |base| board::percent_of_breakpoint(scene, base, units & board::units_at(scene, base));
        match gauge {
            0 => board::power(scene, units),
            _ => bases.map(share).sum::<i32>() / bases.len().max(1) as i32,
        }
    }
}

impl Bases {
    /// A tie for the lead plays on.
    fn winner(&self) -> Option<Player> {
        let points = |player: Player| self.points[player.index()];
        let leads = |one| Player::ALL.into_iter().all(|other| other == one || points(other) < points(one));
        Player::ALL.into_iter().find(|&player| points(player) >= POINTS_TO_WIN && leads(player))
    }
}

fn turn_up_bases(engine: &mut Engine<'_, Bases, impl Observer>) {
    for site in board::sites(engine.scene().layout()) - engine.table().occupied() {
        engine.turn_up(BASE_DECK.area(), site);
    }
}

/// A full base scores too, since weak units could otherwise block it for good.
fn is_ready(scene: &Scene<'_>, base: Slot) -> bool {
    board::percent_of_breakpoint(scene, base, board::units_at(scene, base)) >= 100
        || board::room_at(scene, base).is_empty()
}

/// What a player would get if a base scored now. Players who tie all get the better prize.
fn prize(scene: &Scene<'_>, base: Slot, player: Player) -> i16 {
    let units_of = |player| board::units_at(scene, base) & scene.owned(player);
    if units_of(player).is_empty() {
        return 0;
    }
    let own = board::power(scene, units_of(player));
    let ahead = scene.layout().players().iter().filter(|&other| board::power(scene, units_of(other)) > own);
    PRIZES.get(ahead.count()).map_or(0, |&prize| scene.stat(base, prize))
}

fn score(engine: &mut Engine<'_, Bases, impl Observer>) {
    let scene = engine.scene();
    let (ready, players) =
        (scene.of_type(BASE).such_that(|base| is_ready(&scene, base)), scene.layout().players());
    engine.own().scored = ready;
    for base in ready {
        // Its triggers wait until the prizes are given.
        engine.announce(SCORES, base, None, 0);
        players.iter().for_each(|player| award(engine, player, prize(&engine.scene(), base, player)));
    }
}

fn award(engine: &mut Engine<'_, Bases, impl Observer>, player: Player, prize: i16) {
    if prize > 0 {
        let points = &mut engine.own().points[player.index()];
        *points = points.saturating_add(prize);
        engine.note(Note { what: "earns", player: Some(player), amount: prize.into(), ..Note::default() });
    }
}

fn clear(engine: &mut Engine<'_, Bases, impl Observer>) {
    for base in std::mem::take(&mut engine.own().scored) {
        engine.send(board::units_at(&engine.scene(), base) | base, Destination::Discard);
    }
}
