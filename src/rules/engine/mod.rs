//! The engine: it changes a state by the rules, and resolves all that follows.

mod damage;
mod deaths;
mod effects;
mod moves;
mod playing;
mod sequence;
mod triggers;

use super::code::{self, Happening, Role};
use super::frame::{Frame, Ref};
use super::live::Live;
use super::rulebook::Rulebook;
use super::{Data, Effect, Occasion, Scene, Stat, Until, Variant};
use crate::ManaType;
use crate::framework::{Area, Dealer, Note, Observer, Outcome, Player, Players, Slot, Slots, State, Table};
use arrayvec::ArrayVec;
use triggers::Occurrence;

/// The most instructions and deaths that one action or step can set off.
const FUEL: u32 = 10_000;

/// A state while it is being changed. A [`Variant`] acts through it.
///
/// Each method does its part at once. The triggers and the deaths that follow wait until the game's code has
/// returned, so all that it does in one call is simultaneous.
pub struct Engine<'a, V, O> {
    rules: &'a Rulebook,
    state: &'a mut State<Data<V>>,
    observer: &'a mut O,
    /// The ability that is resolving. It is off the stack meanwhile.
    frame: Frame,
    /// The stack from here up holds what has just been set off, in the order in which it will resolve.
    mark: usize,
    /// The cards that may have to be destroyed.
    suspects: Slots,
    doomed: Slots,
    /// The damage whose triggers have not been validated yet, since more may come with it.
    hits: ArrayVec<Occurrence, 32>,
    /// The players whose life has left play.
    fallen: Players,
    fuel: u32,
}

impl<'a, V: Variant, O: Observer> Engine<'a, V, O> {
    #[inline(always)]
    pub(super) fn new(rules: &'a Rulebook, state: &'a mut State<Data<V>>, observer: &'a mut O) -> Self {
        let (frame, mark) = (Frame::new(Ref::NONE, state.table.active()), state.data.live.stack.len());
        Self {
            rules,
            state,
            observer,
            frame,
            mark,
            suspects: Slots::NONE,
            doomed: Slots::NONE,
            hits: ArrayVec::new(),
            fallen: Players::NONE,
            fuel: FUEL,
        }
    }

    /// The state, for reading.
    #[inline(always)]
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(self.rules, self.state)
    }

    /// The table, to end a step or the game, or for random numbers.
    #[inline]
    pub fn table(&mut self) -> &mut Table {
        &mut self.state.table
    }

    /// The game's own data.
    #[inline]
    pub fn own(&mut self) -> &mut V {
        &mut self.state.data.own
    }

    /// The player whose ability is resolving, or else whose turn it is.
    #[inline]
    pub fn player(&self) -> Player {
        self.frame.player
    }

    /// The card whose ability is resolving, while it is in play.
    #[inline]
    pub fn source(&self) -> Option<Slot> {
        self.frame.this.slot()
    }

    /// Untaps the active player's cards, and sets off the triggers for the start of the turn.
    #[inline]
    pub fn start_turn(&mut self) {
        self.open_damage();
        let others = self.rules.layout.players() - self.state.table.active().into();
        let theirs = others.iter().fold(Slots::NONE, |slots, player| slots | self.scene().owned(player));
        self.live().tapped &= theirs;
        // The sides of a card with no owner have just changed.
        if !(self.with(Role::Aura) & self.state.data.live.owned[Player::MOST]).is_empty() {
            self.suspects = Slots::ALL;
        }
        self.fire(Happening::TurnStart, &[Occurrence::default()], Slots::NONE);
    }

    /// Sets off the triggers for the end of the turn. After them, floating mana and brief boosts end.
    #[inline]
    pub fn end_turn(&mut self) {
        self.open_damage();
        self.fire(Happening::TurnEnd, &[Occurrence::default()], Slots::NONE);
        match self.is_settled() && !self.state.data.live.has_brief_boosts() {
            true => self.live().end_turn(),
            false => self.queue(Frame { next: code::CLEAN_UP, ..Frame::new(Ref::NONE, self.frame.player) }),
        }
    }

    /// A boost that ends can kill, and a death can give more. So the last part repeats until none ends.
    fn clean_up(&mut self, is_first: bool) {
        let active = is_first.then_some(self.state.table.active());
        let changed = self.live().expire(active);
        self.suspects |= changed;
        self.frame.repeats = (!is_first && !changed.is_empty()).into();
    }

    /// Sets off the triggers for an event of the game's own, which happens to a card.
    #[inline]
    pub fn announce(&mut self, event: Occasion, card: Slot, target: Option<Slot>, amount: i16) {
        let Some(subject) = self.state.table.card(card) else { return };
        self.open_damage();
        let (what, target_card) = (
            self.rules.vocabulary.events[usize::from(event.0)].0,
            target.and_then(|slot| self.state.table.card(slot)),
        );
        self.note(Note {
            what,
            player: Some(self.frame.player),
            by: Some(subject),
            card: target_card,
            amount: amount.into(),
        });
        let occurrence = Occurrence {
            it: card.into(),
            card: subject,
            target: target.filter(|_| target_card.is_some()).into(),
            amount,
        };
        self.fire(Happening::Own(event), &[occurrence], Slots::NONE);
    }

    /// Has a card do an effect of the game's own, once all that has been set off so far has resolved. By then,
    /// either card may have left play.
    #[inline]
    pub fn then(&mut self, effect: Effect, source: Option<Slot>, target: Option<Slot>, amount: i16) {
        let [source, target] =
            [source, target].map(|slot| slot.filter(|&slot| self.state.table.occupied().contains(slot)));
        let frame = Frame {
            next: code::address_of(effect),
            target: target.into(),
            amount,
            ..Frame::new(source, self.frame.player)
        };
        if self.is_settled() {
            let outer = std::mem::replace(&mut self.frame, frame);
            V::effect(self, effect, target.into(), amount);
            self.frame = outer;
        } else {
            self.open_damage();
            self.queue(frame);
        }
    }

    /// Taps or untaps cards.
    #[inline]
    pub fn set_tapped(&mut self, cards: impl Into<Slots>, is_tapped: bool) {
        let cards = cards.into() & self.state.table.occupied();
        let tapped = &mut self.live().tapped;
        *tapped = if is_tapped { *tapped | cards } else { *tapped - cards };
    }

    /// Takes damage off a card.
    #[inline]
    pub fn heal(&mut self, target: Slot, amount: i16) {
        let healed = amount.clamp(0, self.scene().damage(target));
        if healed > 0 {
            self.live().wound(target, -healed);
            self.tell("heal", self.frame.this, target.into(), healed);
        }
    }

    /// Changes a stat of a card.
    pub fn boost(&mut self, target: Slot, stat: Stat, amount: i16, until: Until) {
        if amount == 0 || !self.state.table.occupied().contains(target) {
            return;
        }
        let active = self.state.table.active();
        if !self.live().boost(target, stat, amount, until, active) {
            self.table().finish(Outcome::Endless);
        }
        self.suspects |= (stat == Stat::HEALTH).then_some(target);
    }

    /// Adds mana to a player's pool until the end of the turn, if it is their turn.
    #[inline]
    pub fn add_mana(&mut self, player: Player, mana: ManaType, amount: u8) {
        if player == self.state.table.active() {
            let floating = &mut self.live().pool[mana as usize];
            *floating = floating.saturating_add(amount);
        }
    }

    /// Shuffles a pile.
    pub fn shuffle(&mut self, pile: Area) {
        self.dealer().shuffle(pile);
    }

    /// Tells the observer of something particular to the game.
    #[inline(always)]
    pub fn note(&mut self, note: Note) {
        self.dealer().note(note);
    }

    /// A note on cards. Those that not everyone has seen are left out.
    #[inline(always)]
    fn tell(&mut self, what: &'static str, by: Ref, card: Ref, amount: i16) {
        let [by, card] = [by, card].map(|card| self.scene().glimpse(card).filter(|_| !card.is_secret()));
        self.note(Note { what, player: Some(self.frame.player), by, card, amount: amount.into() });
    }

    #[inline(always)]
    fn live(&mut self) -> &mut Live {
        &mut self.state.data.live
    }

    #[inline(always)]
    fn with(&self, role: Role) -> Slots {
        self.state.data.live.with(role)
    }

    #[inline(always)]
    fn dealer(&mut self) -> Dealer<'_, O> {
        Dealer::new(&self.rules.layout, &mut self.state.table, self.observer)
    }

    /// Whether nothing is waiting to happen before what is done next.
    #[inline]
    fn is_settled(&self) -> bool {
        self.state.data.live.stack.len() == self.mark && self.suspects.is_empty()
    }
}
