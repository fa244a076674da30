//! The jobs that both libraries do, on the same queries.

use crate::support::lands::{self, Query, SETS, Set};
use crate::time;
use landlord::card::{Card, CardKind, ManaCost};
use landlord::hand::{Hand, PlayOrder, SimCard};
use landlord::parse_mana_costs;
use manasolve::{Board, Cost, Source};

const PASSES: u32 = 60;

fn hand(query: &Query) -> Hand {
    let land = |types: &String| {
        let [r, g, b, u, w] = ['R', 'G', 'B', 'U', 'W'].map(|color| u8::from(types.contains(color)));
        Card {
            kind: CardKind::OtherLand,
            mana_cost: ManaCost::from_rgbuwc(r, g, b, u, w, 0),
            hash: 1,
            ..Card::new()
        }
    };
    let lands: Vec<_> = query.lands.iter().map(land).collect();
    let lands: Vec<_> = lands.iter().collect();
    let (opening, draws) = lands.split_at(lands.len().min(7));
    Hand::from_opening_and_draws(opening, draws)
}

/// One goal for each way to announce the hybrids, which is how landlord's own simulation asks.
fn goals(query: &Query) -> Vec<SimCard> {
    parse_mana_costs(&query.cost)
        .into_iter()
        .map(|mana_cost| SimCard { mana_cost, ..SimCard::new() })
        .collect()
}

/// Prints the ratios, and returns the nanoseconds of one landlord query in the plain set.
pub(crate) fn print() -> f64 {
    let mut unit = 0.0;
    println!("{:<8}{:<24}{:>12}{:>12}{:>9}{:>8}", "set", "job", "landlord ns", "ours ns", "ratio", "target");
    for set in SETS {
        let queries = lands::queries(set, 3..=10);
        let theirs: Vec<_> = queries.iter().map(|query| (hand(query), goals(query))).collect();
        let mut scratch = Vec::new();
        let mut ask = |&index: &usize| {
            let (hand, goals) = &theirs[index];
            goals
                .iter()
                .any(|goal| hand.auto_tap_with_scratch(goal, 10, PlayOrder::Second, &mut scratch).paid)
        };
        let costs: Vec<Cost> = queries.iter().map(|query| query.cost.parse().unwrap()).collect();
        let sources: Vec<Vec<Source>> =
            queries.iter().map(|q| q.lands.iter().map(|land| land.parse().unwrap()).collect()).collect();
        let boards: Vec<_> = sources.iter().map(|sources| Board::new(sources).unwrap()).collect();
        let (listed, prepared): (Vec<_>, Vec<_>) =
            (sources.iter().zip(&costs).collect(), boards.iter().zip(&costs).collect());
        assert!(prepared.iter().all(|(board, cost)| board.can_pay(cost) == board.pay(cost).is_ok()));

        let indices: Vec<_> = (0..queries.len()).collect();
        let (query, parser) =
            (time(&indices, PASSES, &mut ask), time(&queries, PASSES, |query| parse_mana_costs(&query.cost)));
        let rows = [
            (
                "can_pay, prepared",
                query,
                time(&prepared, 10 * PASSES, |(board, cost)| board.can_pay(cost)),
                100,
            ),
            (
                "Board::new, can_pay",
                query,
                time(&listed, PASSES, |(list, cost)| {
                    Board::new(list).is_ok_and(|b| std::hint::black_box(&b).can_pay(cost))
                }),
                10,
            ),
            ("pay", query, time(&prepared, PASSES, |(board, cost)| board.pay(cost)), 5),
            ("parse", parser, time(&queries, PASSES, |query| query.cost.parse::<Cost>()), 4),
        ];
        for (job, theirs, ours, target) in rows {
            let verdict = if theirs / ours >= f64::from(target) { "" } else { "  missed" };
            println!(
                "{:<8}{job:<24}{theirs:>12.1}{ours:>12.1}{:>8.1}x{target:>7}x{verdict}",
                format!("{set:?}"),
                theirs / ours
            );
        }
        let payable = prepared.iter().filter(|(board, cost)| board.can_pay(cost)).count();
        let wrong =
            indices.iter().filter(|index| ask(index) != boards[**index].can_pay(&costs[**index])).count();
        println!(
            "{:<8}{} queries, {payable} payable; landlord answers {wrong} differently",
            "",
            queries.len()
        );
        unit = if set == Set::Plain { query } else { unit };
    }
    unit
}
