//! The trait that a game implements, and that search calls.

use super::flow::Progress;
use super::{
    Dealer, Event, Layout, Observer, Outcome, Player, Players, Random, Receipt, Rejection, Stage, Step,
    Table, View,
};
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

/// A moment of a game. It is plain data, so a copy is a `memcpy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<D> {
    /// The cards, the turn and the random state.
    pub table: Table,
    /// Whatever else the game keeps. Every player sees it, unless the game [conceals](Game::conceal) it.
    pub data: D,
}

/// An action that the player to act may not take. The state is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that action is not legal now")]
pub struct IllegalAction;

/// One match of a game: its rules and its setup, which never change.
///
/// An author writes the methods that have no body. The rest are what players and search call.
pub trait Game: Sized + Sync {
    /// What the game keeps besides its table.
    type Data: Copy + Eq + Hash + Debug + Send + Sync;
    /// A move. Equal moves in two samples of one view must mean the same.
    type Action: Copy + Eq + Hash + Debug + Send + Sync + Serialize + DeserializeOwned;
    /// The game's names for its steps.
    type Step: Copy + 'static;
    /// All that is needed, besides the cards, to make this match again.
    type Setup: Serialize + DeserializeOwned;

    /// The name by which records tell games apart.
    const NAME: &'static str;
    /// The opening steps, then the steps of a turn.
    const STEPS: &'static [Step<Self::Step>];
    /// The names of what [`Self::gauge`] measures.
    const GAUGES: &'static [&'static str] = &[];

    /// How many random actions a search plays past its tree, before it asks for the [promise](Self::promise).
    /// A game with a good estimate searches better with few.
    const HORIZON: usize = usize::MAX;

    /// The zones.
    fn layout(&self) -> &Layout;

    /// The state before anything has happened, from a validated [`Position`](super::Position).
    fn position(&self) -> &State<Self::Data>;

    /// What a record stores to make this match again.
    fn setup(&self) -> &Self::Setup;

    /// Does what happens as a step begins.
    fn begin_step(&self, state: &mut State<Self::Data>, step: Self::Step, observer: &mut impl Observer);

    /// Offers each legal action once. There is at least one, and the game is not over. Which are offered
    /// depends on nothing that the player to act cannot see.
    fn offer(&self, state: &State<Self::Data>, offer: impl FnMut(Self::Action));

    /// Carries out an action that is known to be legal. Players call [`Self::apply`] instead.
    fn perform(&self, state: &mut State<Self::Data>, action: Self::Action, observer: &mut impl Observer);

    /// A [fingerprint](super::fingerprint) of the cards, if they are not part of the setup.
    fn fingerprint(&self) -> u64 {
        0
    }

    /// A [digest](super::digest_of) of the game's own data. A record ends with it, beside one of the table, to show a
    /// replay that has gone another way. So take it of what the data means, and keep it the same in later versions.
    fn digest(&self, _state: &State<Self::Data>) -> u64 {
        0
    }

    /// The player who must choose in the middle of something, if one must. The step waits for that.
    #[inline]
    fn chooser(&self, _state: &State<Self::Data>) -> Option<Player> {
        None
    }

    /// Whether an action is legal though it is not offered, as one with the player's own payment is.
    fn allows_unlisted(&self, _state: &State<Self::Data>, _action: Self::Action) -> bool {
        false
    }

    /// Wipes from the game's data what this player may not know.
    fn conceal(&self, _data: &mut Self::Data, _viewer: Player) {}

    /// Makes up what [`Self::conceal`] wiped, once the hidden cards have been dealt at random.
    fn invent(&self, _state: &mut State<Self::Data>, _viewer: Player) {}

    /// How good a state is for a player, from 0 to 1. The AI uses it, and never calls it for a win.
    fn promise(&self, state: &State<Self::Data>, _player: Player) -> f32 {
        if state.table.outcome().is_some() { 0.0 } else { 1.0 / state.table.remaining().len() as f32 }
    }

    /// The reading of one of the [`Self::GAUGES`] for a player, which [`Metrics`](super::Metrics) follow by turn.
    fn gauge(&self, _state: &State<Self::Data>, _gauge: usize, _player: Player) -> i32 {
        0
    }

    /// The first state in which a player has to act, or the game is over.
    fn start(&self, seed: u64, observer: &mut impl Observer) -> State<Self::Data> {
        let (mut state, layout) = (*self.position(), self.layout());
        state.table.random = Random::new(seed);
        if state.table.turn() == 0 {
            let is_deck =
                |&area: &_| layout.stage(area) == Stage::Deck && layout.viewers(area) == Players::NONE;
            let mut dealer = Dealer::new(layout, &mut state.table, observer);
            layout.piles.iter().copied().filter(is_deck).for_each(|area| dealer.shuffle(area));
            state.table.flow.turn = (!Self::STEPS[0].is_opening).into();
        }
        let is_new_turn = state.table.turn() > 0;
        enter_step(self, &mut state, is_new_turn, observer);
        run(self, &mut state, observer);
        state
    }

    /// The step that the game is in.
    #[inline]
    fn step(&self, state: &State<Self::Data>) -> Step<Self::Step> {
        Self::STEPS[usize::from(state.table.flow.step)]
    }

    /// The player who has to act, unless the game is over.
    #[inline]
    fn to_act(&self, state: &State<Self::Data>) -> Option<Player> {
        self.outcome(state).is_none().then(|| self.chooser(state).unwrap_or(state.table.active()))
    }

    /// How the game ended, if it has.
    #[inline]
    fn outcome(&self, state: &State<Self::Data>) -> Option<Outcome> {
        state.table.outcome()
    }

    /// Replaces the contents of `actions` with the legal ones. There are none only when the game is over.
    #[inline]
    fn legal_actions(&self, state: &State<Self::Data>, actions: &mut Vec<Self::Action>) {
        actions.clear();
        if self.outcome(state).is_none() {
            self.offer(state, |action| actions.push(action));
        }
    }

    /// Takes an action, and plays on until a player has to act again.
    fn apply(
        &self,
        state: &mut State<Self::Data>,
        action: Self::Action,
        observer: &mut impl Observer,
    ) -> Result<(), IllegalAction> {
        self.to_act(state).ok_or(IllegalAction)?;
        let mut is_offered = false;
        self.offer(state, |offered| is_offered |= offered == action);
        if !is_offered && !self.allows_unlisted(state, action) {
            return Err(IllegalAction);
        }
        act(self, state, action, observer);
        Ok(())
    }

    /// Lists the legal actions in `actions`, and takes the one whose index `choose` returns. It saves the
    /// check that [`Self::apply`] makes, so it is the way to play out.
    #[inline]
    fn advance(
        &self,
        state: &mut State<Self::Data>,
        actions: &mut Vec<Self::Action>,
        choose: impl FnOnce(&State<Self::Data>, &[Self::Action]) -> usize,
        observer: &mut impl Observer,
    ) -> Result<Self::Action, IllegalAction> {
        self.legal_actions(state, actions);
        actions.first().ok_or(IllegalAction)?;
        let action = *actions.get(choose(state, actions)).ok_or(IllegalAction)?;
        act(self, state, action, observer);
        Ok(action)
    }

    /// What a player may know of a state.
    fn view(&self, state: &State<Self::Data>, player: Player) -> View<Self::Data> {
        let mut concealed = *state;
        self.conceal(&mut concealed.data, player);
        View::new(self.layout(), concealed, player)
    }

    /// A whole state that the view could have come from. Equal views and seeds give equal states.
    fn sample(&self, view: &View<Self::Data>, seed: u64) -> State<Self::Data> {
        let mut state = view.deal(self.layout(), seed);
        self.invent(&mut state, view.player());
        state
    }

    /// A hash for transposition tables. It may differ between platforms and versions.
    fn hash(&self, state: &State<Self::Data>) -> u64 {
        let mut hasher = xxhash_rust::xxh64::Xxh64::new(0);
        Hash::hash(state, &mut hasher);
        hasher.finish()
    }

    /// How an action would be paid for, if it costs something. This and the next two are for the rules engine.
    #[doc(hidden)]
    fn receipt(&self, _state: &State<Self::Data>, _action: Self::Action) -> Option<Receipt> {
        None
    }

    /// As [`Self::apply`], but it pays exactly as the receipt says.
    #[doc(hidden)]
    fn apply_with_receipt(
        &self,
        state: &mut State<Self::Data>,
        action: Self::Action,
        receipt: Option<&Receipt>,
        observer: &mut impl Observer,
    ) -> Result<(), Rejection> {
        match receipt {
            Some(_) => Err(Rejection::nothing_to_pay()),
            None => Ok(self.apply(state, action, observer)?),
        }
    }

    /// Gives the receipts that one record of format version 1 leaves out, action by action.
    #[doc(hidden)]
    fn receipts_of_version_1(
        &self,
    ) -> impl Fn(&State<Self::Data>, Self::Action) -> Result<Option<Receipt>, Rejection> {
        |_, _| Ok(None)
    }
}

#[inline]
fn act<G: Game>(game: &G, state: &mut State<G::Data>, action: G::Action, observer: &mut impl Observer) {
    game.perform(state, action, observer);
    finish_action(game, state, observer);
}

/// Does what follows any action.
#[inline]
pub(crate) fn finish_action<G: Game>(game: &G, state: &mut State<G::Data>, observer: &mut impl Observer) {
    state.table.count_move();
    run(game, state, observer);
}

/// Goes through steps until one waits for a player.
#[inline]
fn run<G: Game>(game: &G, state: &mut State<G::Data>, observer: &mut impl Observer) {
    while state.table.flow.progress != Progress::Waiting && game.chooser(state).is_none() {
        let table = &mut state.table;
        let is_new_turn = table.outcome().is_none() && table.flow.advance(game.layout(), G::STEPS);
        if table.outcome().is_some() {
            return;
        }
        enter_step(game, state, is_new_turn, observer);
    }
}

#[inline]
fn enter_step<G: Game>(
    game: &G,
    state: &mut State<G::Data>,
    is_new_turn: bool,
    observer: &mut impl Observer,
) {
    let Step { id, name, phase, takes_input, .. } = game.step(state);
    if is_new_turn {
        state.table.moves = 0;
        observer.observe(Event::Turn { turn: state.table.turn(), player: state.table.active() });
    }
    observer.observe(Event::Step { phase, name });
    state.table.flow.progress = if takes_input { Progress::Waiting } else { Progress::Done };
    game.begin_step(state, id, observer);
}
