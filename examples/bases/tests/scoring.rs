use super::*;
use crate::board::{BASE_DISCARD, DISCARD};
use manasolve::framework::Outcome;

/// It has 2 power, and no ability once it is in play.
const WEAK: &str = "Prop Kicker";

fn points_after(units: &[&[&str]]) -> [i16; 4] {
    end_turn(start(position(units))).state().data.own.points
}

#[test]
fn a_base_scores_when_the_total_power_reaches_its_breakpoint() {
    assert_eq!(points_after(&[&[PLAIN; 3], &[PLAIN]]), [0; 4]);
    assert_eq!(points_after(&[&[PLAIN; 3], &[WEAK; 2]]), [3, 2, 0, 0]);
}

#[test]
fn prizes_go_by_power_to_the_first_three_who_are_there() {
    assert_eq!(points_after(&[&[WEAK], &[PLAIN; 2], &[PLAIN], &[WEAK; 2]]), [0, 3, 1, 2]);
    assert_eq!(points_after(&[&[PLAIN; 5], &[]]), [3, 0, 0, 0]);
}

#[test]
fn players_who_tie_get_the_better_prize() {
    assert_eq!(points_after(&[&[PLAIN; 2], &[PLAIN; 2], &[WEAK]]), [3, 3, 1, 0]);
}

#[test]
fn a_full_base_scores_below_its_breakpoint() {
    let mut setup = position(&[&[WEAK; UNITS_A_BASE], &[]]);
    setup.seats[0].cards[..UNITS_A_BASE].iter_mut().for_each(|unit| unit.boosts = vec![("power".into(), -1)]);
    assert_eq!(end_turn(start(setup)).state().data.own.points, [3, 0, 0, 0]);
}

#[test]
fn a_scored_base_is_discarded_with_its_units_and_replaced_from_its_own_deck() {
    let table = end_turn(start(position(&[&[PLAIN; 3], &[WEAK; 2]])));
    assert_eq!(names(&table, DISCARD, Player::FIRST), [PLAIN; 3]);
    assert_eq!(names(&table, DISCARD, Player::SECOND), [WEAK; 2]);
    assert_eq!(names(&table, BASE_DISCARD, Player::FIRST), [MARKET]);
    assert_eq!(names(&table, SITES, Player::FIRST)[0], "Signal Hill");
}

#[test]
fn a_unit_that_leaves_as_its_base_scores_has_counted() {
    let table = end_turn(start(position(&[&[PLAIN; 4], &["Day Tripper"]])));
    assert_eq!(table.state().data.own.points, [3, 2, 0, 0]);
    assert_eq!(transitions(&table, "Day Tripper"), [Transition::Return]);
}

#[test]
fn fifteen_points_win_unless_the_lead_is_shared() {
    let outcome = |points| {
        let own = Bases { points, ..Bases::default() };
        end_turn(start(Setup { own, ..position(&[&[PLAIN; 3], &[WEAK; 2]]) })).state().table.outcome()
    };
    assert_eq!(outcome([11, 0, 0, 0]), None);
    assert_eq!(outcome([0, 13, 0, 0]), Some(Outcome::Won(Player::SECOND)));
    assert_eq!(outcome([12, 13, 0, 0]), None);
}

#[test]
fn the_gauges_read_power_and_its_share_of_the_breakpoints() {
    let table = start(position(&[&[PLAIN; 3], &[WEAK]]));
    let read = |gauge| table.game().gauge(table.state(), gauge, Player::FIRST);
    // 9 of 13 at one base of three.
    assert_eq!([read(0), read(1)], [9, 23]);
}
