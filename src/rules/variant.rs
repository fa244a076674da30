//! What is particular to one game on the engine.

use super::{Action, Effect, Engine, Scene, Vocabulary};
use crate::framework::{Card, Observer, Player, Slot, Slots, Step};
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use std::hash::Hash;

/// A game on the rules engine. The type itself is whatever the game keeps besides its cards, such as scores,
/// and every player sees it.
pub trait Variant: Copy + Default + Eq + Hash + Debug + Send + Sync + Serialize + DeserializeOwned {
    /// A move of the game's own, such as an attack. It is `()` if there are none.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + Serialize + DeserializeOwned;
    /// The game's names for its steps.
    type Step: Copy + 'static;

    /// The zones, and the names that cards can use.
    const VOCABULARY: &'static Vocabulary;
    /// The opening steps, then the steps of a turn.
    const STEPS: &'static [Step<Self::Step>];
    /// The names of what [`Self::gauge`] measures.
    const GAUGES: &'static [&'static str] = &[];

    /// A lead in [standing](Self::standing) that wins three games in four.
    const LEAD: i32 = 10;
    /// See [`Game::HORIZON`](crate::framework::Game::HORIZON).
    const HORIZON: usize = usize::MAX;

    /// Does what happens as a step begins. One step of a turn calls [`Engine::start_turn`], and a later one
    /// [`Engine::end_turn`].
    fn begin_step(engine: &mut Engine<'_, Self, impl Observer>, step: Self::Step);

    /// Offers the active player's actions in a step that takes input: by default, to play, activate or pass.
    #[inline]
    fn offer(&self, scene: &Scene<'_>, _step: Self::Step, offer: &mut impl FnMut(Action<Self::Move>)) {
        scene.offer_plays::<Self>(offer);
        offer(Action::Pass);
    }

    /// Carries out a move of the game's own.
    fn perform(_engine: &mut Engine<'_, Self, impl Observer>, _own: Self::Move) {}

    /// A move of the game's own, in English.
    fn describe(_scene: &Scene<'_>, own: Self::Move) -> String {
        format!("{own:?}")
    }

    /// A slot, in English.
    fn slot_name(scene: &Scene<'_>, slot: Slot) -> String {
        let layout = scene.layout();
        format!(
            "{} {}",
            layout.zone(layout.area(slot)).map_or("slot", |zone| zone.name()),
            layout.rank(slot) + 1
        )
    }

    /// Carries out an effect of the game's own on these cards.
    fn effect(_engine: &mut Engine<'_, Self, impl Observer>, _effect: Effect, _cards: Slots, _amount: i16) {}

    /// The slots that a player's card may enter. One that an effect puts into play takes the nearest.
    #[inline]
    fn openings(scene: &Scene<'_>, player: Player, card: Card) -> Slots {
        scene.openings(player, card)
    }

    /// How much of an effect's damage gets through to a card.
    #[inline]
    fn mitigate(_scene: &Scene<'_>, _target: Slot, amount: i16) -> i16 {
        amount
    }

    /// Does what happens when a player has to draw from an empty deck.
    fn cannot_draw(_engine: &mut Engine<'_, Self, impl Observer>, _player: Player) {}

    /// How well a player stands, in any unit. The AI wants it above the other players' by [`Self::LEAD`].
    fn standing(&self, scene: &Scene<'_>, player: Player) -> i32 {
        scene.life_card(player).map_or(0, |slot| scene.health_left(slot).into())
            + scene.owned(player).len() as i32
    }

    /// The reading of one of the [`Self::GAUGES`] for a player.
    fn gauge(&self, _scene: &Scene<'_>, _gauge: usize, _player: Player) -> i32 {
        0
    }
}
