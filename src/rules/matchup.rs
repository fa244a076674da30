//! A match on the engine, as a game of the framework.

use super::live::Live;
use super::rulebook::Rulebook;
use super::{Action, CardSet, Definition, Engine, Scene, Setup, Variant, version_1};
use crate::framework::{
    Card, Game, Layout, Observer, Player, Receipt, Rejection, SetupError, State, Step, finish_action,
};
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

    fn offers(&self, state: &State<Data<V>>, action: Action<V::Move>) -> bool {
        let mut is_offered = false;
        if self.outcome(state).is_none() {
            self.offer(state, |offered| is_offered |= offered == action);
        }
        is_offered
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

    fn digest(&self, state: &State<Data<V>>) -> u64 {
        self.scene(state).digest(&state.data.own)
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
        Engine::new(&self.0.rules, state, observer).perform(action, None);
    }

    /// Between actions, the stack is empty unless its top waits for a player.
    #[inline]
    fn chooser(&self, state: &State<Data<V>>) -> Option<Player> {
        state.data.live.stack.last().map(|frame| frame.player)
    }

    fn allows_unlisted(&self, state: &State<Data<V>>, action: Self::Action) -> bool {
        let (listed, Some(own)) = action.parts() else { return false };
        let scene = self.scene(state);
        self.offers(state, listed)
            && scene.charge(listed).map_or(own.is_empty(), |charge| scene.bill(&charge, Some(own)).is_some())
    }

    fn receipt(&self, state: &State<Data<V>>, action: Self::Action) -> Option<Receipt> {
        let (listed, own) = action.parts();
        let scene = self.scene(state);
        let charge = scene.charge(listed)?;
        scene.purse_for(&charge).with_payment(charge.price, charge.x, &charge.change, own, Receipt::new)
    }

    fn apply_with_receipt(
        &self,
        state: &mut State<Data<V>>,
        action: Self::Action,
        receipt: Option<&Receipt>,
        observer: &mut impl Observer,
    ) -> Result<(), Rejection> {
        let (listed, own) = action.parts();
        if !self.offers(state, listed) {
            return Err(Rejection::Action);
        }
        let scene = self.scene(state);
        let bill = match (scene.charge(listed), receipt) {
            (None, None) if own.is_some_and(|own| !own.is_empty()) => return Err(Rejection::Action),
            (None, None) => None,
            (None, Some(_)) => return Err(Rejection::nothing_to_pay()),
            (Some(_), None) => return Err(Rejection::Payment("it has no payment".into())),
            (Some(charge), Some(receipt)) => {
                let payment = receipt.read().map_err(unpayable)?;
                Some(scene.purse_for(&charge).audit(&charge, own, &payment).map_err(unpayable)?)
            }
        };
        Engine::new(&self.0.rules, state, observer).perform(action, bill);
        finish_action(self, state, observer);
        Ok(())
    }

    fn receipts_of_version_1(
        &self,
    ) -> impl Fn(&State<Data<V>>, Self::Action) -> Result<Option<Receipt>, Rejection> {
        let payer = version_1::Payer::new(&self.0.rules);
        move |state, action| {
            let (listed, own) = action.parts();
            let scene = self.scene(state);
            let Some(charge) = scene.charge(listed) else { return Ok(None) };
            let payment = payer.pay(&scene, &charge, own).map_err(unpayable)?;
            Ok(Some(Receipt::new(&payment.ok_or(Rejection::Action)?)))
        }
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

fn unpayable(cause: impl ToString) -> Rejection {
    Rejection::Payment(cause.to_string())
}
