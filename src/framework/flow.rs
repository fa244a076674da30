//! Turns, phases and steps, and how a game ends.

use super::{Layout, Player, Players};

/// A part of a turn. `S` is the game's own name for it, usually an enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<S> {
    /// What the game matches on.
    pub id: S,
    /// The name that positions and messages use.
    pub name: &'static str,
    /// The phase that the step belongs to. By default, it is a phase of its own.
    pub phase: &'static str,
    pub(super) takes_input: bool,
    pub(super) is_opening: bool,
}

impl<S: Copy> Step<S> {
    /// A step that is over once what it sets off has resolved.
    pub const fn automatic(id: S, name: &'static str) -> Self {
        Self { id, name, phase: name, takes_input: false, is_opening: false }
    }

    /// A step in which the active player acts, until the game calls [`Table::end_step`](super::Table::end_step).
    pub const fn input(id: S, name: &'static str) -> Self {
        Self { takes_input: true, ..Self::automatic(id, name) }
    }

    /// Makes it part of a phase.
    pub const fn in_phase(self, phase: &'static str) -> Self {
        Self { phase, ..self }
    }

    /// Makes it happen once for each player, before the first turn. Such steps are listed first.
    pub const fn opening(self) -> Self {
        Self { is_opening: true, ..self }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player won.
    Won(Player),
    /// The only player lost.
    Lost,
    /// Nobody won: the last players went out together, or the turn limit came.
    Draw,
    /// The game passed one of its limits, as a loop of triggers does.
    Endless,
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Won(player) => write!(f, "{player} won"),
            Self::Lost => f.write_str("the game is lost"),
            Self::Draw => f.write_str("the game is a draw"),
            Self::Endless => f.write_str("the game was stopped at a limit, as an endless loop is"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Progress {
    Waiting,
    Done,
}

/// The most actions in one turn.
pub(super) const MOVES_A_TURN: u16 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Flow {
    /// 0 during the opening steps.
    pub(super) turn: u16,
    pub(super) active: Player,
    pub(super) step: u8,
    pub(super) progress: Progress,
    pub(super) plays: [u8; 4],
    pub(super) remaining: Players,
    pub(super) outcome: Option<Outcome>,
}

impl Flow {
    /// Moves on to the next step, and returns whether that starts a turn.
    #[inline]
    pub(super) fn advance<S>(&mut self, layout: &Layout, steps: &[Step<S>]) -> bool {
        let next = self.remaining.iter().find(|&player| player > self.active);
        let first = || self.remaining.iter().next().unwrap_or(Player::FIRST);
        let step = usize::from(self.step) + 1;
        if self.turn == 0 {
            (self.active, self.step) = next.map_or((first(), step as u8), |player| (player, self.step));
            if steps[usize::from(self.step)].is_opening {
                return false;
            }
        } else if step < steps.len() && self.remaining.contains(self.active) {
            self.step += 1;
            return false;
        } else if self.turn >= layout.turn_limit {
            self.outcome = Some(Outcome::Draw);
            return false;
        } else {
            (self.active, self.step) = (next.unwrap_or_else(first), first_of_turn(steps) as u8);
        }
        (self.turn, self.plays) = (self.turn + 1, layout.plays);
        true
    }
}

#[inline]
pub(super) fn first_of_turn<S>(steps: &[Step<S>]) -> usize {
    steps.iter().take_while(|step| step.is_opening).count()
}
