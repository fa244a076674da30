//! Views, filtered events, samples and undo.

use crate::tricks::*;
use manasolve::framework::*;
use std::collections::HashSet;

const ME: Player = Player::FIRST;
const YOU: Player = Player::SECOND;

/// A game in which the second player's cards lie in this order: in the deck, two in hand, and one as a trap.
fn with_secrets(kinds: [u8; 6], stolen_depth: usize, seed: u64) -> Session<Tricks> {
    let (mut position, cards) = (Position::default(), kinds.map(|kind| Card::new(kind, Some(YOU))));
    (position.turn, position.step) = (1, Some("act".into()));
    let mut deck = cards[..3].to_vec();
    deck.insert(stolen_depth, Card::new(9, Some(ME)));
    position.add(DECK.of(YOU), deck).add(HAND.of(YOU), cards[3..5].to_vec()).add(TRAPS.of(YOU), [cards[5]]);
    position.add(HAND.of(ME), [Card::new(1, Some(ME))]);
    Session::new(Tricks::at(2, &PLAN, &position), seed)
}

#[test]
fn states_that_differ_in_secrets_have_one_view_and_the_same_samples() {
    let [one, other] = [with_secrets([1, 2, 3, 4, 5, 6], 0, 1), with_secrets([6, 4, 5, 3, 1, 2], 2, 2)];
    assert_ne!(one.state(), other.state());
    assert_eq!(one.view(ME), other.view(ME));
    assert_eq!(format!("{:?}", one.view(ME)), format!("{:?}", other.view(ME)));
    assert_ne!(one.view(YOU), other.view(YOU));
    let sample = |session: &Session<Tricks>, seed| session.game().sample(&session.view(ME), seed);
    assert!((0..20).all(|seed| sample(&one, seed) == sample(&other, seed)));
    let traps = (0..200).map(|seed| {
        sample(&one, seed).table.cards(one.game().layout(), TRAPS.of(YOU)).next().unwrap().1.kind()
    });
    assert_eq!(traps.collect::<HashSet<_>>(), (1..=6).collect());
    let depths =
        (0..200).map(|seed| sample(&one, seed).table.pile(DECK.of(YOU)).position(|card| card.kind() == 9));
    assert_eq!(depths.collect::<HashSet<_>>().len(), 4);
}

#[test]
fn events_do_not_tell_secrets_apart() {
    let log = |kinds, viewer| {
        let mut session = with_secrets(kinds, 3, 1);
        session.apply(Move::Pass).unwrap();
        session.apply(Move::Set(Card::new(kinds[3], Some(YOU)))).unwrap();
        session.events().iter().map(|event| event.seen_by(viewer)).collect::<Vec<_>>()
    };
    assert_eq!(log([1, 2, 3, 4, 5, 6], ME), log([6, 5, 4, 3, 2, 1], ME));
    assert_ne!(log([1, 2, 3, 4, 5, 6], YOU), log([6, 5, 4, 3, 2, 1], YOU));
}

#[test]
fn a_card_that_was_seen_stays_where_it_was_seen_until_a_shuffle() {
    let mut session = with_secrets([1, 2, 3, 4, 5, 6], 3, 1);
    let tops = |session: &Session<Tricks>| -> HashSet<_> {
        let samples = (0..50).map(|seed| session.game().sample(&session.view(ME), seed).table);
        samples
            .map(|table| {
                (
                    table.pile(DECK.of(YOU)).next_back().unwrap().kind(),
                    table.pile(HAND.of(YOU)).any(|card| card.kind() == 1),
                )
            })
            .collect()
    };
    session.apply(Move::Peek).unwrap();
    assert_eq!(tops(&session), [(1, false)].into());
    session.apply(Move::Pass).unwrap();
    assert_eq!(tops(&session), [(2, true)].into());
    session.apply(Move::Steal).unwrap();
    assert!(tops(&session).len() > 2 && tops(&session).iter().all(|(_, is_in_hand)| *is_in_hand));
}

#[test]
fn undo_stops_at_new_cards_at_chance_and_at_other_players() {
    let start = with_secrets([1, 2, 3, 4, 5, 6], 3, 1);
    let (mut session, play) = (start.clone(), Move::Play(Card::new(1, Some(ME))));
    session.apply(play).unwrap();
    let bury = Move::Bury(session.game().layout().slots(ROW.of(ME)).first().unwrap());
    session.apply(bury).unwrap();
    assert_eq!([YOU, ME, ME, ME].map(|player| session.undo(player)), [None, Some(bury), Some(play), None]);
    assert_eq!((session.state(), session.events()), (start.state(), start.events()));
    for barrier in [Move::Peek, Move::Gamble, Move::Pass] {
        let mut session = start.clone();
        [play, barrier].into_iter().for_each(|action| session.apply(action).unwrap());
        assert_eq!(session.undo(ME), None, "{barrier:?}");
    }
    // A second look at the same cards shows nothing new.
    [Move::Peek, Move::Peek].into_iter().for_each(|action| session.apply(action).unwrap());
    assert_eq!([session.undo(ME), session.undo(ME)], [Some(Move::Peek), None]);
}
