//! A match as people play it: with a log, undo and saves.

use super::{Event, Game, IllegalAction, Player, Record, RecordError, State, View};

/// A match in progress, with its history.
#[derive(Clone, Debug)]
pub struct Session<G: Game> {
    game: G,
    seed: u64,
    state: State<G::Data>,
    actions: Vec<G::Action>,
    events: Vec<Event>,
    /// The state and the number of events before each action that can be taken back. One player took all.
    undoable: Vec<(State<G::Data>, usize)>,
}

impl<G: Game> Session<G> {
    /// Starts a match.
    pub fn new(game: G, seed: u64) -> Self {
        let mut events = Vec::new();
        let state = game.start(seed, &mut events);
        Self { game, seed, state, actions: Vec::new(), events, undoable: Vec::new() }
    }

    /// Replays a record or loads a save. The game is the one made from the record's [setup](Record::setup).
    pub fn resume(game: G, record: &Record) -> Result<Self, RecordError> {
        let (seed, actions) = record.open(&game)?;
        let mut session = Self::new(game, seed);
        for (action, number) in actions.into_iter().zip(1..) {
            let illegal = |_| RecordError::IllegalAction { number, action: format!("{action:?}") };
            session.apply(action).map_err(illegal)?;
        }
        record.check_ending(&session.state.table).map(|()| session)
    }

    /// The rules and the setup.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The whole state, secrets included.
    pub fn state(&self) -> &State<G::Data> {
        &self.state
    }

    /// What a player may know.
    pub fn view(&self, player: Player) -> View<G::Data> {
        self.game.view(&self.state, player)
    }

    /// The player who has to act, unless the game is over.
    pub fn to_act(&self) -> Option<Player> {
        self.game.to_act(&self.state)
    }

    /// What that player may do.
    pub fn legal_actions(&self) -> Vec<G::Action> {
        let mut actions = Vec::new();
        self.game.legal_actions(&self.state, &mut actions);
        actions
    }

    /// The actions so far, secret ones included.
    pub fn actions(&self) -> &[G::Action] {
        &self.actions
    }

    /// All that has happened, secrets included. [`Event::seen_by`] gives a player's share.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Takes an action for the player to act.
    pub fn apply(&mut self, action: G::Action) -> Result<(), IllegalAction> {
        let (before, known) = (self.state, self.events.len());
        let player = self.to_act().ok_or(IllegalAction)?;
        self.game.apply(&mut self.state, action, &mut self.events)?;
        self.actions.push(action);
        if self.undoable.last().is_some_and(|(state, _)| self.game.to_act(state) != Some(player)) {
            self.undoable.clear();
        }
        self.undoable.push((before, known));
        let has_news = self.events[known..].iter().any(|event| event.is_news_to(player));
        if has_news || before.table.random != self.state.table.random {
            self.undoable.clear();
        }
        Ok(())
    }

    /// Whether the last action was this player's, and taught nothing: it drew on no chance, showed nobody a card
    /// that this player had not seen, and would have looked the same with the hidden cards dealt otherwise.
    pub fn can_undo(&self, player: Player) -> bool {
        /// A secret that changes the result in a tenth of all deals gets by one time in a million.
        const DEALS: u64 = 128;
        let Some(((before, _), &action)) = self.undoable.last().zip(self.actions.last()) else {
            return false;
        };
        let (known, result) = (self.game.view(before, player), self.view(player));
        self.game.to_act(before) == Some(player)
            && (0..DEALS).all(|seed| {
                let mut other = self.game.sample(&known, seed);
                self.game.apply(&mut other, action, &mut ()).is_ok()
                    && self.game.view(&other, player) == result
            })
    }

    /// Takes the last action back if the player [can](Self::can_undo), and returns it.
    pub fn undo(&mut self, player: Player) -> Option<G::Action> {
        let (state, events) = self.can_undo(player).then(|| self.undoable.pop())??;
        self.state = state;
        self.events.truncate(events);
        self.actions.pop()
    }

    /// The match so far, to be stored.
    pub fn record(&self) -> Record {
        Record::new(&self.game, self.seed, &self.actions, &self.state)
    }
}
