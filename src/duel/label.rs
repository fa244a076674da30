//! The duel's actions, as a menu words them.

use super::{Duel, Move};
use crate::framework::State;
use crate::rules::{Action, Data, Match};

impl Match<Duel> {
    /// A legal action of this state. It is [`Self::describe`], but says what ending each step means in the duel.
    pub fn label(&self, state: &State<Data<Duel>>, action: Action<Move>) -> String {
        match (action, self.scene(state).question()) {
            (Action::Pass, None) if state.table.turn() == 0 => "Keep this hand".into(),
            (Action::Pass, None) => "End the turn".into(),
            _ => self.describe(state, action),
        }
    }
}
