//! Steps, outcomes, and starting from a position.

use crate::tricks::*;
use manasolve::framework::*;

#[test]
fn steps_run_in_order_until_one_takes_input() {
    let mut session = Session::new(Tricks::new(3), 1);
    session.apply(Move::Pass).unwrap();
    let flow = session.events().iter().filter_map(|event| match event {
        Event::Turn { turn, player } => Some(format!("{turn} {player}")),
        Event::Step { phase, name } => Some(format!("{phase}/{name}")),
        _ => None,
    });
    let expected = "deal/deal, deal/deal, deal/deal, 1 player 1, early/refill, early/act, score/score, 2 player 2, early/refill, early/act";
    assert_eq!(flow.collect::<Vec<_>>().join(", "), expected);
}

#[test]
fn an_illegal_action_changes_nothing() {
    let mut session = Session::new(Tricks::new(2), 1);
    let (before, events) = (*session.state(), session.events().len());
    assert_eq!(session.apply(Move::Play(Card::new(99, None))), Err(IllegalAction));
    assert_eq!((session.state(), session.events().len(), session.actions()), (&before, events, &[][..]));
}

#[test]
fn the_limits_on_turns_and_on_moves_end_a_game() {
    for (action, outcome, actions) in
        [(Move::Pass, Outcome::Draw, 24), (Move::Peek, Outcome::Endless, 10_001)]
    {
        let mut session = Session::new(Tricks::new(2), 1);
        while session.apply(action).is_ok() {}
        assert_eq!((session.state().table.outcome(), session.actions().len()), (Some(outcome), actions));
        assert_eq!((session.to_act(), session.legal_actions()), (None, vec![]));
    }
}

#[test]
fn a_player_who_is_out_gets_no_turn() {
    let game = Tricks::new(3);
    let mut state = game.start(1, &mut ());
    state.table.eliminate(Player::SECOND.into());
    game.apply(&mut state, Move::Pass, &mut ()).unwrap();
    assert_eq!(game.to_act(&state), Some(Player::ALL[2]));
    state.table.eliminate(Player::FIRST.into());
    assert_eq!(game.outcome(&state), Some(Outcome::Won(Player::ALL[2])));
}

#[test]
fn a_game_starts_from_any_position() {
    let (card, mut position) = (|kind| Card::new(kind, Some(Player::SECOND)), Position::default());
    (position.turn, position.active, position.step) = (7, Player::SECOND, Some("act".into()));
    position.add(DECK.of(Player::SECOND), [1, 2, 3].map(card)).add(ROW.of(Player::SECOND), [card(5)]).put(
        ROW.of(Player::SECOND),
        0,
        card(4),
    );
    let game = Tricks::at(2, &PLAN, &position);
    let State { table, .. } = game.start(9, &mut ());
    assert_eq!((table.turn(), table.active()), (7, Player::SECOND));
    assert!(table.pile(DECK.of(Player::SECOND)).eq([3, 2, 1].map(card)));
    assert!(table.cards(game.layout(), ROW.of(Player::SECOND)).map(|(_, card)| card).eq([4, 5].map(card)));
}

#[test]
fn a_bad_position_or_plan_is_refused_with_its_cause() {
    let (card, mine) = (Card::new(1, None), |zone: Zone| zone.of(Player::FIRST));
    let refusal = |change: &dyn Fn(&mut Position)| {
        let mut position = Position::default();
        change(&mut position);
        position.validate(&Layout::new(&PLAN, 2).unwrap(), Tricks::STEPS).unwrap_err().to_string()
    };
    assert_eq!(refusal(&|p| _ = p.add(mine(HAND), [card; 5])), "player 1's `hand` holds at most 4 cards");
    assert_eq!(
        refusal(&|p| _ = p.put(mine(ROW), 1, card).put(mine(ROW), 1, card)),
        "player 1's `row` has two cards in slot 1"
    );
    assert_eq!(
        refusal(&|p| _ = p.put(mine(ROW), 3, card)),
        "player 1's `row` has no slot 3; slots count from 0"
    );
    assert_eq!(
        refusal(&|p| _ = p.add(mine(DECK), std::iter::repeat(card))),
        "a table holds at most 255 cards"
    );
    assert_eq!(refusal(&|p| (p.turn, p.active) = (1, Player::ALL[2])), "there is no player 3");
    assert_eq!(
        refusal(&|p| (p.turn, p.step) = (1, Some("deal".into()))),
        "a turn has no step `deal`, only refill, act, score"
    );
    let layout = |zones, players| Layout::new(&Plan::new(zones), players).unwrap_err().to_string();
    assert_eq!(layout(&[DECK], 5), "a game has 1 to 4 players, not 5");
    assert_eq!(layout(&[DECK, DECK], 1), "`deck` and `deck` have the same id or name");
    assert_eq!(layout(&[const { ROW.slots(33) }], 2), "`row` takes the table past the limit of 64 slots");
}

#[test]
fn metrics_count_transitions_lifespans_and_cards_in_play() {
    let (card, mut position) = (Card::new(1, Some(Player::FIRST)), Position::default());
    position.add(DECK.of(Player::FIRST), [card; 5]);
    let (game, mut tally) = (Tricks::at(1, &PLAN, &position), Tally::default());
    let mut state = game.start(0, &mut tally);
    for action in [Move::Play(card), Move::Pass, Move::Play(card), Move::Play(card), Move::Pass] {
        tally.sample(&game, &state);
        game.apply(&mut state, action, &mut tally).unwrap();
    }
    tally.sample(&game, &state);
    let metrics = tally.metrics(&game, &state, Player::FIRST);
    assert_eq!([Transition::Draw, Transition::Play].map(|class| metrics.transitions(class)), [5.0, 3.0]);
    assert_eq!(
        (metrics.lifespan(), metrics.by_turn(0).collect::<Vec<_>>()),
        (8.0 / 5.0, vec![(1, 1.0), (1, 3.0)])
    );
}
