//! The legal actions: what can be played and activated, and the answers to a question.

use super::code::{Filter, Op, Role};
use super::frame::{Frame, Ref};
use super::mana::{Change, Purse, bits};
use super::rulebook::Entry;
use super::select::Refs;
use super::{Action, Question, Scene, Stat, Variant};
use crate::framework::{Card, Player, Slot, Slots, Spot};

impl<'a> Scene<'a> {
    /// Offers each card that the active player can play and pay for, and each ability that they can activate.
    #[inline]
    pub fn offer_plays<V: Variant>(&self, offer: &mut impl FnMut(Action<V::Move>)) {
        let player = self.table.active();
        let (mut till, changed) = (Till::new(self, player), self.types_with_changed_costs(player));
        let promising = till.promising(changed);
        for word in 0..self.rules.words {
            for bit in bits(promising[word % 4]) {
                let card = Card::new((word as u32 * 64 + bit) as u8, Some(player));
                let Entry { listing, types, .. } = self.rules.entry(card);
                match (types & changed != 0) | (listing.bit == 0) {
                    false if self.can_play::<V>(card) => offer(Action::Play { card, x: 0 }),
                    true if self.can_play::<V>(card) => self.offer_unusual(card, &mut till, offer),
                    _ => {}
                }
            }
        }
        if !self.activators(player).is_empty() {
            self.offer_abilities(&mut till, offer);
        }
    }

    /// For a card with X, or one whose cost may have changed.
    #[inline(never)]
    fn offer_unusual<M>(&self, card: Card, till: &mut Till<'_>, offer: &mut impl FnMut(Action<M>)) {
        let (price, mut change) = (self.rules.entry(card).listing.price, Change::default());
        if price != 0 {
            self.cost_change(self.in_hand(card), card, till.player, &mut change);
        }
        if till.affords(price, &change) {
            till.each_x(price, &change, |x| offer(Action::Play { card, x }));
        }
    }

    #[inline(never)]
    fn offer_abilities<M>(&self, till: &mut Till<'_>, offer: &mut impl FnMut(Action<M>)) {
        let player = till.player;
        for slot in self.activators(player).such_that(|slot| self.stat(slot, Stat::NO_ACTIVATE) <= 0) {
            // A source cannot pay for its own ability, which taps it.
            match self.live.with(Role::MakesMana).contains(slot) {
                false => self.offer_abilities_of(slot, till, offer),
                true => self.offer_abilities_of(
                    slot,
                    &mut Till::of(Purse::new(self, player, slot.into()), player),
                    offer,
                ),
            }
        }
    }

    fn offer_abilities_of<M>(&self, slot: Slot, till: &mut Till<'_>, offer: &mut impl FnMut(Action<M>)) {
        let (entry, change) = (self.rules.entry(self.table.slot(slot)), Change::default());
        for ((activated, &price), ability) in
            entry.definition.activated.iter().zip(&entry.listing.activations).zip(0..)
        {
            if till.affords(price, &change)
                && self.has_target(activated.program.target.as_ref(), &Frame::new(slot, till.player))
            {
                till.each_x(price, &change, |x| offer(Action::Activate { slot, ability, x }));
            }
        }
    }

    #[inline]
    fn activators(&self, player: Player) -> Slots {
        (self.live.with(Role::Activates) & self.owned(player)) - self.live.tapped
    }

    /// A card that stays in play needs a slot, and one that does not needs its target.
    #[inline(always)]
    fn can_play<V: Variant>(&self, card: Card) -> bool {
        match self.rules.entry(card).is_permanent {
            true => !self.free::<V>(self.table.active(), card).is_empty(),
            false => self.can_aim(card),
        }
    }

    #[inline(never)]
    fn can_aim(&self, card: Card) -> bool {
        let target = self.definition(card).aimed().map(|(_, filter)| filter);
        self.has_target(target, &Frame::new(self.in_hand(card), self.table.active()))
    }

    /// A card that the active player could play, as its own abilities and cost changes refer to it.
    #[inline]
    pub(super) fn in_hand(&self, card: Card) -> Ref {
        self.rules.hands[self.table.active().index()]
            .first()
            .map_or(Ref::NONE, |&hand| Ref::piled(hand, card, false))
    }

    #[inline]
    fn has_target(&self, target: Option<&Filter>, frame: &Frame) -> bool {
        target.is_none_or(|filter| !self.among(filter, frame, Slots::ALL).is_empty())
    }

    /// The slots that a player's card may enter by its type: all that are free, or only the first.
    #[inline]
    pub fn openings(&self, player: Player, card: Card) -> Slots {
        let entry = self.rules.entry(card);
        let free = entry.homes[player.index()] - self.table.occupied();
        std::hint::select_unpredictable(entry.is_placed, free, free.lowest())
    }

    /// The game's openings, of which only the free ones count.
    #[inline]
    pub(super) fn free<V: Variant>(&self, player: Player, card: Card) -> Slots {
        V::openings(self, player, card) - self.table.occupied()
    }

    /// Where the active player holds a card.
    #[inline]
    pub(super) fn held(&self, card: Card) -> Option<Spot> {
        self.rules.hands[self.table.active().index()]
            .iter()
            .find_map(|&hand| self.table.find(self.layout(), hand, card))
    }

    /// The frame that waits for a player, with the instruction that asks.
    #[inline]
    fn waiting(&self) -> Option<(&'a Frame, &'a Op)> {
        self.live.stack.last().map(|frame| (frame, &self.rules.set.0.code[usize::from(frame.next)]))
    }

    /// What a player is being asked, if anything, and the card that asks.
    pub fn question(&self) -> Option<(Question<'a>, Option<Card>)> {
        let (frame, op) = self.waiting()?;
        let question = match op {
            Op::Place => Question::Place,
            Op::Look(_) => Question::Keep,
            Op::OneOf(texts, _) => Question::Options(texts),
            _ => Question::Target,
        };
        Some((question, self.glimpse(frame.this)))
    }

    /// The cards that the card which is being played can target.
    #[inline]
    pub(super) fn targets(&self, frame: &Frame) -> Slots {
        let aimed = self.glimpse(frame.this).and_then(|card| self.definition(card).aimed());
        aimed.map_or(Slots::NONE, |(_, filter)| self.among(filter, frame, Slots::ALL))
    }

    /// The top cards of the player's deck that an ability looks at, from the top.
    pub(super) fn looked_at(
        &self,
        count: i16,
        player: Player,
    ) -> impl Iterator<Item = Card> + Clone + use<'a> {
        let table = self.table;
        self.layout()
            .deck(player)
            .into_iter()
            .flat_map(move |deck| table.pile(deck).rev().take(count.max(0) as usize))
    }

    /// Offers the answers to the question that is waiting.
    #[inline]
    pub(super) fn offer_answers<V: Variant>(&self, offer: &mut impl FnMut(Action<V::Move>)) {
        let Some((frame, op)) = self.waiting() else { return };
        let slots = match op {
            Op::Place => {
                self.glimpse(frame.this).map_or(Slots::NONE, |card| self.free::<V>(frame.player, card))
            }
            Op::Aim => self.targets(frame),
            Op::Choose(filter) if filter.pile().is_none() => self.among(filter, frame, Slots::ALL),
            Op::OneOf(_, starts) => return (0..starts.len() as u8).map(Action::Option).for_each(offer),
            _ => return self.offer_cards(frame, op, offer),
        };
        // In a sample, hidden cards may have been dealt so that there is nothing to choose.
        if slots.is_empty() { offer(Action::Pass) } else { slots.map(Action::Slot).for_each(offer) }
    }

    /// They come sorted, since their order in the pile may be secret.
    fn offer_cards<M>(&self, frame: &Frame, op: &Op, offer: &mut impl FnMut(Action<M>)) {
        let (mut found, mut cards) =
            (Refs::new(), arrayvec::ArrayVec::<_, { crate::framework::Table::CARDS }>::new());
        match op {
            Op::Choose(filter) => self.gather(filter, frame, usize::MAX, &mut found),
            Op::Look(count) => cards.extend(self.looked_at(self.amount(count, frame), frame.player)),
            _ => {}
        }
        cards.extend(found.iter().filter_map(|&card| self.identify(card)));
        cards.sort_unstable();
        cards.chunk_by(Card::eq).for_each(|copies| offer(Action::Card(copies[0])));
        if found.is_empty() {
            offer(Action::Pass);
        }
    }
}

/// Answers whether prices can be paid, and remembers.
struct Till<'a> {
    purse: Purse<'a>,
    player: Player,
    answers: [u64; 2],
}

impl<'a> Till<'a> {
    #[inline(always)]
    fn new(scene: &'a Scene<'a>, player: Player) -> Self {
        Self::of(Purse::new(scene, player, Slots::NONE), player)
    }

    #[inline(always)]
    fn of(purse: Purse<'a>, player: Player) -> Self {
        Self { answers: purse.known(), purse, player }
    }

    /// A bit for each kind of card in hand that is within the turn's allowances and may be affordable. For one
    /// of the usual sort, it is.
    #[inline(always)]
    fn promising(&mut self, changed: u8) -> [u64; 4] {
        let Scene { rules, table, .. } = *self.purse.scene;
        let spent = (0..4)
            .fold(0, |spent, allowance| spent | u8::from(table.plays_left(allowance) == 0) << allowance);
        loop {
            let (mut kinds, mut wanted) = ([0; 4], 0);
            let unpayable = !self.answers[1];
            for &hand in &rules.hands[self.player.index()] {
                // No branch, since no processor could predict it.
                for card in table.pile(hand) {
                    let Entry { listing, allowance, types, .. } = rules.entry(card);
                    let is_promising =
                        ((listing.bit & unpayable == 0) | (types & changed != 0)) & (allowance & spent == 0);
                    kinds[usize::from(card.kind() / 64)] |= u64::from(is_promising) << (card.kind() % 64);
                    wanted |= listing.bit;
                }
            }
            if wanted & !self.answers[0] == 0 {
                return kinds;
            }
            self.answers = self.purse.learn(wanted, self.answers);
        }
    }

    #[inline(always)]
    fn affords(&mut self, price: u16, change: &Change) -> bool {
        if price >= 64 || !change.is_none() {
            return self.purse.bill(price, 0, change).is_some();
        }
        if self.answers[0] >> price & 1 == 0 {
            self.answers = self.purse.learn(1 << price, self.answers);
        }
        self.answers[1] >> price & 1 != 0
    }

    /// For a price that is afforded.
    #[inline(always)]
    fn each_x(&self, price: u16, change: &Change, mut offer: impl FnMut(u8)) {
        offer(0);
        if self.purse.scene.rules.prices.has_x(price) {
            (1..=u8::MAX).take_while(|&x| self.purse.bill(price, x, change).is_some()).for_each(offer);
        }
    }
}
