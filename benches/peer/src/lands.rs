//! Lands that make one mana, where both libraries do the same job.

use crate::Table;
use crate::peer::{self, Question};
use crate::support::lands::{self, Query, SETS, Set};
use crate::support::measure::nanos_each;
use crate::support::positions::checked_answer;
use landlord::hand::Hand;
use landlord::parse_mana_costs;
use manasolve::{Board, Cost, Source};
use std::hint::black_box;

fn hands(queries: &[Query]) -> Vec<Hand> {
    queries.iter().map(|query| peer::hand(&query.lands)).collect()
}

fn questions<'a>(hands: &'a [Hand], queries: &[Query]) -> Vec<Question<'a>> {
    hands.iter().zip(queries).map(|(hand, query)| Question::new(hand, &query.cost)).collect()
}

/// The nanoseconds of one landlord query in the plain set.
pub(crate) fn unit() -> f64 {
    let queries = lands::queries(Set::Plain, 3..=10);
    peer::nanos("Plain", &questions(&hands(&queries), &queries))
}

pub(crate) fn table() -> Table {
    [peer::ratio_heading()].into_iter().chain(SETS.into_iter().flat_map(lines)).collect()
}

fn lines(set: Set) -> Table {
    let queries = lands::queries(set, 3..=10);
    let hands = hands(&queries);
    let questions = questions(&hands, &queries);
    let costs: Vec<Cost> = queries.iter().map(|query| query.cost.parse().unwrap()).collect();
    let sources: Vec<Vec<Source>> =
        queries.iter().map(|query| query.lands.iter().map(|land| land.parse().unwrap()).collect()).collect();
    let boards: Vec<_> = sources.iter().map(|sources| Board::new(sources).unwrap()).collect();
    let listed: Vec<_> = sources.iter().zip(&costs).collect();
    let prepared: Vec<_> = boards.iter().zip(&costs).collect();
    let answers: Vec<_> = prepared.iter().map(|(board, cost)| checked_answer(&board.query(cost))).collect();

    let set = &format!("{set:?}");
    let name = |job| format!("{set}: {job}");
    let their_query = peer::nanos(set, &questions);
    let can_pay = nanos_each(&name("can_pay"), &prepared, |(board, cost)| board.query(cost).can_pay());
    let from_list = nanos_each(&name("Board::new"), &listed, |(sources, cost)| {
        Board::new(sources).map(|board| black_box(&board).query(cost).can_pay())
    });
    let pay = nanos_each(&name("pay"), &prepared, |(board, cost)| board.query(cost).pay());
    let their_parser =
        nanos_each(&name("landlord's parser"), &queries, |query| parse_mana_costs(&query.cost));
    let parse = nanos_each(&name("parse"), &queries, |query| query.cost.parse::<Cost>());
    vec![
        peer::ratio_line(set, "can_pay, prepared", their_query, can_pay, 100),
        peer::ratio_line(set, "Board::new, then can_pay", their_query, from_list, 10),
        peer::ratio_line(set, "pay", their_query, pay, 5),
        peer::ratio_line(set, "parse", their_parser, parse, 4),
        peer::agreement(set, &questions, &answers),
    ]
}
