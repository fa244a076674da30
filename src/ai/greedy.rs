//! Looking one move ahead.

use super::agent::value;
use crate::framework::{Game, Player, Random, State};

/// How many of its own choices within one action the player tries out, such as a slot and then a target.
const CHOICES: u32 = 2;

/// The index of the best action in a sample. Chance settles a tie.
pub(super) fn best<G: Game>(
    game: &G,
    state: &State<G::Data>,
    actions: &[G::Action],
    random: &mut Random,
) -> usize {
    let player = game.to_act(state).unwrap_or_default();
    let worths = actions.iter().map(|&action| (worth(game, state, action, player, CHOICES), random.bits()));
    worths
        .enumerate()
        .max_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        .map_or(0, |(index, _)| index)
}

fn worth<G: Game>(game: &G, state: &State<G::Data>, action: G::Action, player: Player, choices: u32) -> f32 {
    let mut after = *state;
    if game.apply(&mut after, action, &mut ()).is_err() {
        return 0.0;
    }
    if choices == 0 || game.outcome(&after).is_some() || game.chooser(&after) != Some(player) {
        return value(game, &after, player);
    }
    let mut best = 0.0f32;
    game.offer(&after, |answer| best = best.max(worth(game, &after, answer, player, choices - 1)));
    best
}
