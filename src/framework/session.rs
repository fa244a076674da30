//! A match as people play it: with a log, undo and saves.

use super::record::History;
use super::{
    Event, Game, IllegalAction, Occupant, Player, Receipt, Record, RecordError, Rejection, SetupError, State,
    View,
};

/// A match in progress, with its history.
#[derive(Clone, Debug)]
pub struct Session<G: Game> {
    game: G,
    seed: u64,
    state: State<G::Data>,
    occupants: Vec<Occupant>,
    actions: Vec<G::Action>,
    /// Each with the number of its action, from 1.
    payments: Vec<(usize, Receipt)>,
    events: Vec<Event>,
    /// The state and the number of events before each action that can be taken back. One player took all.
    undoable: Vec<(State<G::Data>, usize)>,
}

impl<G: Game> Session<G> {
    /// Starts a match.
    pub fn new(game: G, seed: u64) -> Self {
        let mut events = Vec::new();
        let state = game.start(seed, &mut events);
        Self {
            game,
            seed,
            state,
            occupants: Vec::new(),
            actions: Vec::new(),
            payments: Vec::new(),
            events,
            undoable: Vec::new(),
        }
    }

    /// Replays a record or loads a save. The game is the one made from the record's [setup](Record::setup).
    ///
    /// # Errors
    /// The record is of another match, or is damaged, or does not replay as it was played.
    pub fn resume(game: G, record: &Record) -> Result<Self, RecordError> {
        let History { seed, occupants, actions, payments } = record.open(&game)?;
        let mut session = Self::new(game, seed);
        if !occupants.is_empty() {
            session.set_occupants(occupants).map_err(|error| RecordError::Damaged(error.to_string()))?;
        }
        let payments = match payments {
            Some(payments) => payments,
            None => payments_of_version_1(&session.game, session.state, &actions)?,
        };
        let is_in_order = payments.is_sorted_by(|(earlier, _), (later, _)| earlier < later);
        if !is_in_order || !payments.iter().all(|(number, _)| (1..=actions.len()).contains(number)) {
            return Err(RecordError::Damaged("its `payments` are not numbered as its actions are".into()));
        }
        let mut payments = payments.into_iter().peekable();
        for (action, number) in actions.into_iter().zip(1..) {
            let receipt = payments.next_if(|(paid, _)| *paid == number).map(|(_, receipt)| receipt);
            session.take(action, receipt).map_err(|rejection| rejected(number, action, rejection))?;
        }
        record.check_ending(&session.game, &session.state)?;
        Ok(session)
    }

    /// Who has each seat. It is empty if nobody has said, as in a record of format version 1.
    pub fn occupants(&self) -> &[Occupant] {
        &self.occupants
    }

    /// Says who has each seat, for a save to store. It changes nothing in the match.
    ///
    /// # Errors
    /// There is not one for each seat.
    pub fn set_occupants(&mut self, occupants: Vec<Occupant>) -> Result<(), SetupError> {
        let seats = self.game.layout().players().len();
        SetupError::unless(occupants.len() == seats, || {
            format!("there must be an occupant for each of the {seats} seats, not {}", occupants.len())
        })?;
        self.occupants = occupants;
        Ok(())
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
        self.take(action, self.game.receipt(&self.state, action)).map_err(|_| IllegalAction)
    }

    /// Play and replay both come through here, so what is stored is what happened.
    fn take(&mut self, action: G::Action, receipt: Option<Receipt>) -> Result<(), Rejection> {
        let (before, known) = (self.state, self.events.len());
        let player = self.to_act().ok_or(IllegalAction)?;
        self.game.apply_with_receipt(&mut self.state, action, receipt.as_ref(), &mut self.events)?;
        self.actions.push(action);
        self.payments.extend(receipt.map(|receipt| (self.actions.len(), receipt)));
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
        let last_payment = self.payments.last().filter(|(number, _)| *number == self.actions.len());
        let receipt = last_payment.map(|(_, receipt)| receipt);
        self.game.to_act(before) == Some(player)
            && (0..DEALS).all(|seed| {
                let mut other = self.game.sample(&known, seed);
                self.game.apply_with_receipt(&mut other, action, receipt, &mut ()).is_ok()
                    && self.game.view(&other, player) == result
            })
    }

    /// Takes the last action back if the player [can](Self::can_undo), and returns it.
    pub fn undo(&mut self, player: Player) -> Option<G::Action> {
        let (state, events) = self.can_undo(player).then(|| self.undoable.pop())??;
        self.state = state;
        self.events.truncate(events);
        self.payments.pop_if(|(number, _)| *number == self.actions.len());
        self.actions.pop()
    }

    /// The match so far, to be stored.
    pub fn record(&self) -> Record {
        let history = History {
            seed: self.seed,
            occupants: self.occupants.clone(),
            actions: self.actions.clone(),
            payments: Some(self.payments.clone()),
        };
        Record::new(&self.game, history, &self.state)
    }
}

/// Plays a record of version 1 through, to find the payments that it leaves out.
fn payments_of_version_1<G: Game>(
    game: &G,
    mut state: State<G::Data>,
    actions: &[G::Action],
) -> Result<Vec<(usize, Receipt)>, RecordError> {
    let receipt_for = game.receipts_of_version_1();
    let mut payments = Vec::new();
    for (&action, number) in actions.iter().zip(1..) {
        let error = |rejection| rejected(number, action, rejection);
        let receipt = receipt_for(&state, action).map_err(error)?;
        game.apply_with_receipt(&mut state, action, receipt.as_ref(), &mut ()).map_err(error)?;
        payments.extend(receipt.map(|receipt| (number, receipt)));
    }
    Ok(payments)
}

fn rejected(number: usize, action: impl std::fmt::Debug, rejection: Rejection) -> RecordError {
    match rejection {
        Rejection::Action => RecordError::IllegalAction { number, action: format!("{action:?}") },
        Rejection::Payment(cause) => {
            RecordError::IllegalPayment { number, cause: crate::abridge::abridged(cause) }
        }
    }
}
