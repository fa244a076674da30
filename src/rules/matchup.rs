//! A match on the engine, as a game of the framework.

use super::live::Live;
use super::rulebook::Rulebook;
use super::{Action, CardSet, Definition, Engine, Scene, Setup, Variant};
use crate::framework::{Card, Game, Layout, Observer, Player, SetupError, State, Step};
use std::sync::Arc;

/// One match of the game `V`: its cards, decks and mods. It never changes, and a clone shares it.
#[derive(Clone, Debug)]
pub struct Match<V>(Arc<Parts<V>>);

#[derive(Debug)]
struct Parts<V> {
    rules: Rulebook,
    position: State<Data<V>>,
    setup: Setup<V>,
    fingerprint: u64,
}

/// The engine's part of a [`State`]. [`Match::scene`] reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Data<V> {
    pub(super) live: Live,
    /// The game's own data.
    pub own: V,
}

impl<V: Variant> Match<V> {
    /// Checks a setup, and applies its mods.
    pub fn new(set: &CardSet, setup: Setup<V>) -> Result<Self, SetupError> {
        let (rules, position, fingerprint) = setup.validate(set)?;
        Ok(Self(Arc::new(Parts { rules, position, setup, fingerprint })))
    }

    /// A state of this match, or the visible part of one, for reading.
    #[inline]
    pub fn scene<'a>(&'a self, state: &'a State<Data<V>>) -> Scene<'a> {
        Scene::new(&self.0.rules, state)
    }

    /// A card's original: as printed, and changed by its deck's mods unless it was spawned.
    #[inline]
    pub fn definition(&self, card: Card) -> &Definition {
        self.0.rules.definition(card)
    }
}

impl<V: Variant> Game for Match<V> {
    type Data = Data<V>;
    type Action = Action<V::Move>;
    type Step = V::Step;
    type Setup = Setup<V>;

    const NAME: &'static str = V::VOCABULARY.game;
    const STEPS: &'static [Step<V::Step>] = V::STEPS;
    const GAUGES: &'static [&'static str] = V::GAUGES;
    const HORIZON: usize = V::HORIZON;

    #[inline]
    fn layout(&self) -> &Layout {
        &self.0.rules.layout
    }

    fn position(&self) -> &State<Data<V>> {
        &self.0.position
    }

    fn setup(&self) -> &Setup<V> {
        &self.0.setup
    }

    fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    #[inline]
    fn begin_step(&self, state: &mut State<Data<V>>, step: V::Step, observer: &mut impl Observer) {
        let mut engine = Engine::new(&self.0.rules, state, observer);
        V::begin_step(&mut engine, step);
        engine.resolve();
    }

    #[inline]
    fn offer(&self, state: &State<Data<V>>, mut offer: impl FnMut(Self::Action)) {
        let scene = self.scene(state);
        match self.chooser(state) {
            Some(_) => scene.offer_answers::<V>(&mut offer),
            None => state.data.own.offer(&scene, self.step(state).id, &mut offer),
        }
    }

    #[inline]
    fn perform(&self, state: &mut State<Data<V>>, action: Self::Action, observer: &mut impl Observer) {
        Engine::new(&self.0.rules, state, observer).perform(action);
    }

    /// Between actions, the stack is empty unless its top waits for a player.
    #[inline]
    fn chooser(&self, state: &State<Data<V>>) -> Option<Player> {
        state.data.live.stack.last().map(|frame| frame.player)
    }

    fn allows_unlisted(&self, state: &State<Data<V>>, action: Self::Action) -> bool {
        let ((listed, own), scene, mut is_offered) = (action.parts(), self.scene(state), false);
        self.offer(state, |offered| is_offered |= offered == listed);
        let bill = match listed {
            _ if !is_offered => None,
            Action::Play { card, x } => scene.bill_for_card(card, x, own),
            Action::Activate { slot, ability, x } => scene.bill_for_ability(slot, ability, x, own),
            _ => None,
        };
        bill.is_some()
    }

    fn conceal(&self, data: &mut Data<V>, viewer: Player) {
        for card in data.live.stack.iter_mut().flat_map(|frame| frame.refs()).filter(|card| card.is_secret())
        {
            if card.pile().is_some_and(|area| !self.layout().viewers(area).contains(viewer)) {
                *card = card.with_card(Card::new(Card::HIDDEN, None));
            }
        }
    }

    fn invent(&self, State { table, data }: &mut State<Data<V>>, viewer: Player) {
        for card in data.live.stack.iter_mut().flat_map(|frame| frame.refs()) {
            let area = card.pile().filter(|_| card.face().is_some_and(Card::is_hidden));
            let cards = area.into_iter().flat_map(|area| table.cards(self.layout(), area));
            if let Some((_, unseen)) = cards.filter(|&(spot, _)| !table.seen_by(spot).contains(viewer)).last()
            {
                *card = card.with_card(unseen);
            }
        }
    }

    fn promise(&self, state: &State<Data<V>>, player: Player) -> f32 {
        let (scene, remaining) = (self.scene(state), state.table.remaining());
        if state.table.outcome().is_some() || !remaining.contains(player) {
            return 0.0;
        }
        let standing = |player| state.data.own.standing(&scene, player);
        let lead =
            (standing(player) - (remaining - player.into()).iter().map(standing).max().unwrap_or(0)) as f32;
        0.5 + 0.5 * lead / (lead.abs() + V::LEAD as f32)
    }

    fn gauge(&self, state: &State<Data<V>>, gauge: usize, player: Player) -> i32 {
        state.data.own.gauge(&self.scene(state), gauge, player)
    }
}
