//! Resolving the stack, depth first. It is part of the state, so a choice can wait on it.

use super::Engine;
use crate::framework::{Observer, Outcome};
use crate::rules::code::Op;
use crate::rules::frame::Frame;
use crate::rules::mana::Bill;
use crate::rules::{Action, Variant};

/// What follows an instruction.
pub(super) enum Next {
    /// Deaths and triggers, and then the next instruction.
    Settle,
    /// The next instruction: this one set nothing off.
    Continue,
    /// The same instruction, with a player's answer.
    Ask,
    Stop,
}

impl<V: Variant, O: Observer> Engine<'_, V, O> {
    /// Without a `bill`, the solver chooses the payment.
    #[inline]
    pub(in crate::rules) fn perform(&mut self, action: Action<V::Move>, bill: Option<Bill>) {
        let (action, own) = action.parts();
        let next = match (self.live().stack.pop(), action) {
            (Some(frame), _) => {
                (self.frame, self.mark) = (frame, self.mark - 1);
                self.answer(action)
            }
            (None, Action::Play { card, x }) => {
                let scene = self.scene();
                let bill = bill.or_else(|| scene.bill(&scene.charge_for_card(card, x), own));
                bill.map_or(Next::Stop, |bill| self.announce_card(card, x, bill))
            }
            (None, Action::Activate { slot, ability, x }) => {
                let scene = self.scene();
                let bill = bill.or_else(|| scene.bill(&scene.charge_for_ability(slot, ability, x)?, own));
                bill.map_or(Next::Stop, |bill| self.announce_ability(slot, ability, x, bill))
            }
            (None, Action::Own(own)) => {
                V::perform(self, own);
                Next::Stop
            }
            (None, _) => return self.table().end_step(),
        };
        match next {
            Next::Ask => self.queue(self.frame),
            Next::Continue if !self.run() => {}
            _ => self.resolve(),
        }
    }

    /// Resolves all that has been set off, until a player has to choose.
    #[inline(always)]
    pub(in crate::rules) fn resolve(&mut self) {
        self.reap();
        if !self.state.data.live.stack.is_empty() {
            self.drain();
        }
    }

    #[inline(never)]
    fn drain(&mut self) {
        loop {
            self.turn_over();
            if self.state.table.outcome().is_some() {
                return self.live().stack.clear();
            }
            let Some(frame) = self.live().stack.pop() else { return };
            (self.frame, self.mark) = (frame, self.mark - 1);
            if self.state.table.remaining().contains(frame.player) && !self.run() {
                return;
            }
            self.reap();
        }
    }

    /// Puts what has been set off in the order of a stack, with the first on top.
    #[inline]
    pub(super) fn turn_over(&mut self) {
        let (mark, stack) = (self.mark, &mut self.state.data.live.stack);
        stack[mark..].reverse();
        self.mark = stack.len();
    }

    /// Runs the current frame until it ends or sets something off. Returns `false` if it waits for a player.
    fn run(&mut self) -> bool {
        let code = &self.rules.set.0.code;
        while self.burn_fuel() {
            let op = &code[usize::from(self.frame.next)];
            self.frame.next += 1;
            match self.execute(op) {
                Next::Continue => {}
                Next::Stop => break,
                Next::Ask => {
                    self.queue(Frame { next: self.frame.next - 1, ..self.frame });
                    return self.state.table.outcome().is_some();
                }
                Next::Settle => {
                    self.reap();
                    if self.state.data.live.stack.len() > self.mark {
                        if self.frame.repeats > 0 || !matches!(code[usize::from(self.frame.next)], Op::End(_))
                        {
                            self.queue(self.frame);
                        }
                        break;
                    }
                }
            }
        }
        true
    }

    /// Returns whether the game goes on.
    #[inline]
    pub(super) fn burn_fuel(&mut self) -> bool {
        self.fuel = self.fuel.saturating_sub(1);
        if self.fuel == 0 {
            self.table().finish(Outcome::Endless);
        }
        self.state.table.outcome().is_none()
    }

    /// Adds a frame after all that has been set off so far.
    #[inline]
    pub(super) fn queue(&mut self, frame: Frame) {
        if self.live().stack.try_push(frame).is_some() {
            self.table().finish(Outcome::Endless);
        }
    }
}
