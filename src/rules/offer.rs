//! The legal actions: what can be played and activated, and the answers to a question.

use super::code::{Filter, Op, Role};
use super::frame::{Frame, Ref};
use super::mana::{Bill, Change, Purse};
use super::select::Refs;
use super::{Action, Question, Scene, Stat, Variant};
use crate::framework::{Area, Card, Player, Slot, Slots, Spot};

impl<'a> Scene<'a> {
    /// Offers each card that the active player can play and pay for, and each ability that they can activate.
    #[inline]
    pub fn offer_plays<V: Variant>(&self, offer: &mut impl FnMut(Action<V::Move>)) {
        let player = self.table.active();
        let mut till = Till::new(*self, player);
        let has_changers = !self.live.with(Role::ChangesCosts).is_empty();
        for &hand in &self.rules.hands[player.index()] {
            for card in self.table.distinct(hand) {
                let (listing, mut change) = (&self.rules.entry(card).listing, Change::default());
                if (has_changers | listing.changes_own_cost) && listing.price != 0 {
                    self.cost_change(Ref::piled(hand, card, false), card, player, &mut change);
                }
                if till.affords(listing.price, &change) && self.can_play::<V>(hand, card) {
                    till.each_x(listing.price, &change, |x| offer(Action::Play { card, x }));
                }
            }
        }
        for slot in self.activators(player) {
            let (entry, change) = (self.rules.entry(self.table.slot(slot)), Change::default());
            for ((activated, &price), ability) in
                entry.definition.activated.iter().zip(&entry.listing.activations).zip(0..)
            {
                // A source cannot pay for its own ability, which taps it.
                let mut without_it;
                let till = match self.live.with(Role::MakesMana).contains(slot) {
                    false => &mut till,
                    true => {
                        without_it = Till::of(Purse::new(*self, player, slot.into()), player);
                        &mut without_it
                    }
                };
                let has_target =
                    || self.has_target(activated.program.target.as_ref(), &Frame::new(slot, player));
                if till.affords(price, &change) && self.stat(slot, Stat::NO_ACTIVATE) <= 0 && has_target() {
                    till.each_x(price, &change, |x| offer(Action::Activate { slot, ability, x }));
                }
            }
        }
    }

    #[inline]
    fn activators(&self, player: Player) -> Slots {
        (self.live.with(Role::Activates) & self.owned(player)) - self.live.tapped
    }

    /// A card that stays in play needs a slot, and one that does not needs its target.
    #[inline]
    fn can_play<V: Variant>(&self, hand: Area, card: Card) -> bool {
        let (definition, player) = (self.definition(card), self.table.active());
        definition.kind.allowance.is_none_or(|allowance| self.table.plays_left(allowance) > 0)
            && match definition.kind.zone {
                Some(_) => !self.free::<V>(player, card).is_empty(),
                None => {
                    let frame = Frame::new(Ref::piled(hand, card, false), player);
                    self.has_target(definition.aimed().map(|(_, filter)| filter), &frame)
                }
            }
    }

    #[inline]
    fn has_target(&self, target: Option<&Filter>, frame: &Frame) -> bool {
        target.is_none_or(|filter| !self.among(filter, frame, Slots::ALL).is_empty())
    }

    /// The slots that a player's card may enter by its type: all that are free, or only the first.
    #[inline]
    pub fn openings(&self, player: Player, card: Card) -> Slots {
        let kind = &self.definition(card).kind;
        let free = kind
            .zone
            .map_or(Slots::NONE, |zone| self.layout().slots(zone.of(player)) - self.table.occupied());
        if kind.is_placed { free } else { free.first().into() }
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

    /// The payment for playing the card at a spot.
    #[inline]
    pub(super) fn bill_for_card(&self, spot: Spot, card: Card, x: u8, own: Option<Slots>) -> Option<Bill> {
        let (listing, player, mut change) =
            (&self.rules.entry(card).listing, self.table.active(), Change::default());
        if listing.changes_own_cost || !self.live.with(Role::ChangesCosts).is_empty() {
            self.cost_change(self.reference(spot), card, player, &mut change);
        }
        self.bill(listing.price, x, &change, Slots::NONE, own)
    }

    pub(super) fn bill_for_ability(
        &self,
        slot: Slot,
        ability: u8,
        x: u8,
        own: Option<Slots>,
    ) -> Option<Bill> {
        let price =
            *self.rules.entry(self.table.card(slot)?).listing.activations.get(usize::from(ability))?;
        self.bill(price, x, &Change::default(), slot.into(), own)
    }

    #[inline(always)]
    fn bill(&self, price: u16, x: u8, change: &Change, busy: Slots, own: Option<Slots>) -> Option<Bill> {
        let player = self.table.active();
        match own {
            None if price == 0 => Some(Bill { pool: self.live.pools[player.index()], ..Bill::default() }),
            None => Purse::new(*self, player, busy).bill(price, x, change),
            Some(_) => Purse::new(*self, player, busy).solve(price, x, change, own),
        }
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
    fn new(scene: Scene<'a>, player: Player) -> Self {
        Self::of(Purse::new(scene, player, Slots::NONE), player)
    }

    #[inline(always)]
    fn of(purse: Purse<'a>, player: Player) -> Self {
        Self { answers: purse.known(), purse, player }
    }

    #[inline(always)]
    fn affords(&mut self, price: u16, change: &Change) -> bool {
        if price >= 64 || !change.is_none() {
            return self.purse.bill(price, 0, change).is_some();
        }
        if self.answers[0] >> price & 1 == 0 {
            self.learn(price);
        }
        self.answers[1] >> price & 1 != 0
    }

    /// The whole hand is asked about at once.
    #[cold]
    fn learn(&mut self, price: u16) {
        let Scene { rules, table, .. } = self.purse.scene;
        let hand = rules.hands[self.player.index()].iter().flat_map(|&hand| table.pile(hand));
        let prices =
            hand.map(|card| rules.entry(card).listing.price).chain([price]).filter(|&price| price < 64);
        self.answers = self.purse.learn(prices.fold(0, |wanted, price| wanted | 1 << price), self.answers);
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
