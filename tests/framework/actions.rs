//! The standard actions, and the lifecycle.

use crate::tricks::*;
use manasolve::framework::{Transition::*, *};
use proptest::prelude::*;

const ME: Player = Player::FIRST;

struct Bench {
    layout: Layout,
    table: Table,
    events: Vec<Event>,
}

impl Bench {
    /// A game for two, with these kinds in the first player's zones, from the top.
    fn new(plan: &Plan<'_>, cards: &[(Zone, &[u8])]) -> Self {
        let mut position = Position::default();
        position.turn = 1;
        cards.iter().for_each(|(zone, kinds)| {
            _ = position.add(zone.of(ME), kinds.iter().map(|&kind| Card::new(kind, Some(ME))))
        });
        let game = Tricks::at(2, plan, &position);
        Self { layout: game.layout().clone(), table: game.position().table, events: Vec::new() }
    }

    fn dealer(&mut self) -> Dealer<'_, Vec<Event>> {
        Dealer::new(&self.layout, &mut self.table, &mut self.events)
    }

    /// From the top, or from the highest slot.
    fn kinds(&self, zone: Zone) -> Vec<u8> {
        self.table
            .cards(&self.layout, zone.of(ME))
            .map(|(_, card)| card.kind())
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .collect()
    }

    fn spot(&self, zone: Zone) -> Spot {
        self.table.cards(&self.layout, zone.of(ME)).last().unwrap().0
    }

    fn transitions(&mut self) -> Vec<Transition> {
        self.events.drain(..).filter_map(|event| Some(event.transition()?.1)).collect()
    }
}

#[test]
fn every_move_has_its_class() {
    let zones = [DECK, HAND, ROW, DISCARD];
    let expected = [
        [None, Some(Draw), Some(Play), Some(Discard)],
        [Some(Return), None, Some(Play), Some(Discard)],
        [Some(Return), Some(Return), None, Some(Discard)],
        [Some(Recover), Some(Recover), Some(Recover), None],
    ];
    for (from, row) in zones.into_iter().zip(expected) {
        for (to, class) in zones.into_iter().zip(row) {
            let mut bench = Bench::new(&PLAN, &[(from, &[7])]);
            let spot = bench.spot(from);
            bench.dealer().send(spot, To::Area(to.of(ME))).unwrap();
            assert_eq!(
                (bench.transitions(), bench.kinds(to)),
                (Vec::from_iter(class), vec![7]),
                "{from:?} {to:?}"
            );
        }
    }
}

#[test]
fn destroying_exiling_redirecting_and_preventing() {
    let mut bench = Bench::new(&PLAN, &[(ROW, &[1, 2, 3])]);
    let spot = bench.spot(ROW);
    bench.dealer().secure(spot);
    assert_eq!((bench.transitions(), bench.kinds(ROW)), (vec![Secure], vec![3, 2, 1]));
    bench.dealer().redirect(spot, To::Destroyed, To::Hand).unwrap();
    assert_eq!((bench.transitions(), bench.kinds(HAND)), (vec![Destroy, Recover], vec![3]));
    let spot = bench.spot(ROW);
    bench.dealer().destroy(spot).unwrap();
    let spot = bench.spot(ROW);
    bench.dealer().exile(spot).unwrap();
    assert_eq!(
        (bench.transitions(), bench.kinds(DISCARD), bench.kinds(EXILE)),
        (vec![Destroy, Discard], vec![2], vec![1])
    );
    let spot = bench.spot(DISCARD);
    bench.dealer().return_to_hand(spot).unwrap();
    assert_eq!(bench.transitions(), [Recover]);
}

#[test]
fn plays_are_limited_and_a_refusal_changes_nothing() {
    let mut bench = Bench::new(&PLAN, &[(HAND, &[1, 2, 3]), (TRAPS, &[8, 9])]);
    let mut play = |zone: Zone| {
        let (spot, before) = (bench.spot(HAND), bench.table);
        bench
            .dealer()
            .play(spot, To::Area(zone.of(ME)), 0)
            .map(drop)
            .inspect_err(|_| assert_eq!(bench.table, before))
    };
    assert_eq!(
        [TRAPS, ROW, ROW, ROW].map(&mut play),
        [Err(Refused::NoRoom), Ok(()), Ok(()), Err(Refused::NoPlaysLeft)]
    );
}

#[test]
fn a_full_hand_overflows_but_is_not_refilled() {
    let mut bench = Bench::new(&PLAN, &[(DECK, &[1, 2, 3]), (HAND, &[7, 7, 7])]);
    bench.dealer().refill(ME, 9);
    assert_eq!((bench.transitions(), bench.kinds(DECK)), (vec![Draw], vec![2, 3]));
    bench.dealer().draw(ME).unwrap();
    assert_eq!((bench.transitions(), bench.kinds(DISCARD)), (vec![Draw, Discard], vec![2]));
}

#[test]
fn each_rule_for_an_empty_deck() {
    let draw = |when_empty| {
        let mut bench = Bench::new(&Plan { when_empty, ..PLAN }, &[(DISCARD, &[5, 5])]);
        (bench.dealer().draw(ME).map(drop), bench.transitions(), bench.table.outcome())
    };
    assert_eq!(draw(WhenEmpty::Nothing), (Err(Refused::NoCard), vec![], None));
    assert_eq!(draw(WhenEmpty::Reshuffle), (Ok(()), vec![Recover, Recover, Draw], None));
    assert_eq!(draw(WhenEmpty::Lose), (Err(Refused::NoCard), vec![], Some(Outcome::Won(Player::SECOND))));
}

#[test]
fn looking_and_keeping_one() {
    for (depth, expected) in [(0, [1, 4, 2, 3]), (1, [2, 4, 1, 3]), (2, [3, 4, 1, 2])] {
        let mut bench = Bench::new(&PLAN, &[(DECK, &[1, 2, 3, 4])]);
        assert_eq!(bench.dealer().look(ME, DECK.of(ME), 3), 3);
        bench.dealer().keep(DECK.of(ME), 3, depth);
        assert_eq!(bench.kinds(DECK), expected);
        let seen = bench
            .table
            .cards(&bench.layout, DECK.of(ME))
            .map(|(spot, card)| (card.kind() != 4) == bench.table.seen_by(spot).contains(ME));
        assert!(seen.into_iter().all(|is_right| is_right));
    }
}

#[test]
fn a_spawned_card_vanishes_when_it_leaves() {
    for to in [To::Hand, To::Bottom, To::Discard, To::Exile] {
        let mut bench = Bench::new(&PLAN, &[]);
        let before = bench.table;
        let spot = bench.dealer().spawn(Card::new(9, Some(ME)), To::Area(ROW.of(ME))).unwrap().unwrap();
        assert_eq!((bench.kinds(ROW), bench.dealer().send(spot, to)), (vec![9], Ok(None)));
        assert_eq!(bench.table, before);
    }
}

#[test]
fn a_table_holds_its_limit_and_no_more() {
    let mut bench = Bench::new(&PLAN, &[(DECK, &[1; Table::CARDS])]);
    assert_eq!(bench.dealer().spawn(Card::new(2, Some(ME)), To::Hand), Err(Refused::NoRoom));
    bench.dealer().send_all(DECK.of(ME), To::Exile);
    assert_eq!(bench.kinds(EXILE), [1; Table::CARDS]);
}

#[test]
fn the_random_numbers_are_pinned() {
    let (mut random, mut items) = (Random::new(42), [0, 1, 2, 3, 4, 5, 6, 7]);
    let numbers =
        (random.bits(), [6, 100, 1, 0].map(|bound| random.below(bound)), Random::stream(42, 7).bits());
    random.shuffle(&mut items);
    assert_eq!(
        (numbers, items),
        ((16756476715040848931, [1, 95, 0, 0], 7208740907784201040), [1, 3, 6, 7, 5, 2, 4, 0])
    );
}

#[test]
fn a_shuffle_is_fair() {
    let (mut random, mut counts) = (Random::new(1), std::collections::HashMap::new());
    for _ in 0..24_000 {
        let mut items = [0, 1, 2, 3];
        random.shuffle(&mut items);
        *counts.entry(items).or_insert(0) += 1;
    }
    assert!(counts.len() == 24 && counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// The reference is a list for each pile.
    #[test]
    fn piles_share_one_array_without_mixing(
        size in 1..=Table::CARDS,
        moves in prop::collection::vec((0..3usize, any::<usize>(), 0..3usize, any::<bool>()), 0..600),
    ) {
        let (zones, kinds) = ([DECK, DISCARD, EXILE], (0..size).map(|kind| kind as u8).collect::<Vec<_>>());
        let (mut bench, mut lists) = (Bench::new(&PLAN, &[(DECK, &kinds)]), [kinds.clone(), vec![], vec![]]);
        for (from, pick, to, is_under) in moves {
            let Some(depth) = pick.checked_rem(lists[from].len()) else { continue };
            let spot = Spot::Pile(zones[from].of(ME), (lists[from].len() - 1 - depth) as u8);
            let (kind, area) = (lists[from].remove(depth), zones[to].of(ME));
            lists[to].insert(if is_under { lists[to].len() } else { 0 }, kind);
            bench.dealer().send(spot, if is_under { To::Under(area) } else { To::Area(area) }).unwrap();
        }
        prop_assert_eq!(zones.map(|zone| bench.kinds(zone)), lists);
    }
}
