//! A small game for one to four, which can be made to break each promise of the framework.

use manasolve::framework::*;
use serde::{Deserialize, Serialize};

pub(crate) const DECK: Zone = Zone::new(0, "deck", Stage::Deck);
pub(crate) const HAND: Zone = Zone::new(1, "hand", Stage::Hand).capacity(4).overflowing();
pub(crate) const DISCARD: Zone = Zone::new(2, "discard", Stage::Discard);
pub(crate) const EXILE: Zone = Zone::exile(3, "exile");
pub(crate) const ROW: Zone = Zone::new(4, "row", Stage::Play).slots(3);
pub(crate) const TRAPS: Zone = Zone::new(5, "traps", Stage::Play).slots(2).seen_by(Visibility::Owner);
pub(crate) const STOCK: Zone = Zone::new(6, "stock", Stage::Deck).shared();
pub(crate) const PLAN: Plan<'static> =
    Plan { plays: &[2], turn_limit: 24, ..Plan::new(&[DECK, HAND, DISCARD, EXILE, ROW, TRAPS, STOCK]) };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Move {
    Play(Card),
    Set(Card),
    Peek,
    Steal,
    Bury(Slot),
    Gamble,
    Pass,
}

#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Deal,
    Refill,
    Act,
    Score,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Flaw {
    #[default]
    None,
    OffersNothing,
    OffersTwice,
    OffersBySecret,
    NamesASecret,
    MovesUnobserved,
    KeepsASecretInItsData,
}

#[derive(Clone, Debug)]
pub(crate) struct Tricks {
    layout: Layout,
    position: State<[u16; 4]>,
    pub(crate) setup: (usize, Flaw, f32),
    pub(crate) cards: u64,
}

impl Tricks {
    pub(crate) fn new(players: usize) -> Self {
        Self::flawed(players, Flaw::None)
    }

    pub(crate) fn flawed(players: usize, flaw: Flaw) -> Self {
        let mut position = Position::default();
        for &player in &Player::ALL[..players] {
            position.add(DECK.of(player), (0..16).map(|kind| Card::new(kind % 8, Some(player))));
        }
        position.add(STOCK.area(), (10..16).map(|kind| Card::new(kind, None)));
        Self { setup: (players, flaw, 0.0), ..Self::at(players, &PLAN, &position) }
    }

    pub(crate) fn at(players: usize, plan: &Plan<'_>, position: &Position) -> Self {
        let layout = Layout::new(plan, players).unwrap();
        let (table, _) = position.validate(&layout, Self::STEPS).unwrap();
        Self { layout, position: State { table, data: [0; 4] }, setup: (players, Flaw::None, 0.0), cards: 0 }
    }

    fn next(&self, player: Player) -> Player {
        Player::ALL[(player.index() + 1) % self.setup.0]
    }
}

impl Game for Tricks {
    type Data = [u16; 4];
    type Action = Move;
    type Step = Phase;
    type Setup = (usize, Flaw, f32);

    const NAME: &'static str = "tricks";
    const STEPS: &'static [Step<Phase>] = &[
        Step::automatic(Phase::Deal, "deal").opening(),
        Step::automatic(Phase::Refill, "refill").in_phase("early"),
        Step::input(Phase::Act, "act").in_phase("early"),
        Step::automatic(Phase::Score, "score"),
    ];

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn position(&self) -> &State<[u16; 4]> {
        &self.position
    }

    fn setup(&self) -> &(usize, Flaw, f32) {
        &self.setup
    }

    fn fingerprint(&self) -> u64 {
        self.cards
    }

    fn begin_step(
        &self,
        State { table, data }: &mut State<[u16; 4]>,
        step: Phase,
        observer: &mut impl Observer,
    ) {
        let player = table.active();
        match step {
            Phase::Deal | Phase::Refill => Dealer::new(&self.layout, table, observer).refill(player, 3),
            Phase::Act => {}
            Phase::Score => {
                let points =
                    table.cards(&self.layout, ROW.of(player)).map(|(_, card)| u16::from(card.kind()));
                data[player.index()] += points.sum::<u16>();
                if data[player.index()] >= 60 {
                    table.finish(Outcome::Won(player));
                }
            }
        }
    }

    fn offer(&self, State { table, .. }: &State<[u16; 4]>, mut offer: impl FnMut(Move)) {
        let (player, flaw) = (table.active(), self.setup.1);
        if flaw == Flaw::OffersNothing && table.turn() == 3 {
            return;
        }
        if table.plays_left(0) > 0 {
            for card in table.distinct(HAND.of(player)) {
                let moves = [(ROW, Move::Play(card)), (TRAPS, Move::Set(card))].into_iter();
                moves
                    .filter(|(zone, _)| table.has_room(&self.layout, zone.of(player)))
                    .for_each(|(_, play)| offer(play));
            }
        }
        let slots = self.layout.slots(ROW.of(player)) | self.layout.slots(TRAPS.of(player));
        (slots & table.occupied()).map(Move::Bury).for_each(&mut offer);
        let is_top_even = table.pile(DECK.of(player)).next_back().is_some_and(|card| card.kind() % 2 == 0);
        [Move::Peek, Move::Steal, Move::Pass].into_iter().for_each(&mut offer);
        (flaw != Flaw::OffersBySecret || is_top_even).then(|| offer(Move::Gamble));
        (flaw == Flaw::OffersTwice).then(|| offer(Move::Pass));
    }

    fn perform(
        &self,
        State { table, data }: &mut State<[u16; 4]>,
        action: Move,
        observer: &mut impl Observer,
    ) {
        let (player, layout) = (table.active(), &self.layout);
        let top = table.pile(DECK.of(player)).next_back();
        match action {
            Move::Play(card) | Move::Set(card) => {
                let (spot, zone) = (
                    table.find(layout, HAND.of(player), card).unwrap(),
                    if action == Move::Play(card) { ROW } else { TRAPS },
                );
                Dealer::new(layout, table, observer).play(spot, To::Area(zone.of(player)), 0).unwrap();
            }
            Move::Peek => {
                _ = Dealer::new(layout, table, observer).look(player, DECK.of(self.next(player)), 2)
            }
            Move::Steal => {
                let pile = if table.turn() % 2 == 0 { STOCK.area() } else { DECK.of(self.next(player)) };
                let top = table.top(pile);
                let mut dealer = Dealer::new(layout, table, observer);
                top.inspect(|&top| _ = dealer.send(top, To::Area(DECK.of(player))));
                dealer.shuffle(DECK.of(player));
            }
            Move::Bury(slot) => _ = Dealer::new(layout, table, observer).send(slot, To::Bottom),
            Move::Gamble => data[player.index()] += table.random().below(3) as u16,
            Move::Pass => table.end_step(),
        }
        match self.setup.1 {
            Flaw::NamesASecret => {
                Dealer::new(layout, table, observer).note(Note { card: top, ..Note::default() })
            }
            Flaw::MovesUnobserved => {
                _ = Dealer::new(layout, table, &mut ()).spawn(Card::new(1, Some(player)), To::Hand)
            }
            _ => {}
        }
    }

    fn invent(&self, state: &mut State<[u16; 4]>, _: Player) {
        state.data[3] += u16::from(self.setup.1 == Flaw::KeepsASecretInItsData);
    }
}

#[test]
fn it_conforms_with_one_to_four_players() {
    (1..=4).for_each(|players| conform(&Tricks::new(players), 0..6).unwrap());
}

#[test]
fn the_suite_catches_each_flaw() {
    for (flaw, broken) in [
        (Flaw::OffersNothing, "no action is legal"),
        (Flaw::OffersTwice, "offered twice"),
        (Flaw::OffersBySecret, "depend on a secret"),
        (Flaw::NamesASecret, "has not seen"),
        (Flaw::MovesUnobserved, "not conserved"),
        (Flaw::KeepsASecretInItsData, "another view"),
    ] {
        let violation = conform(&Tricks::flawed(2, flaw), 0..4).unwrap_err();
        assert!(violation.broken.contains(broken), "{flaw:?}: {violation}");
    }
}
