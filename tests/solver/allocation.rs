//! Queries on plain boards allocate nothing.

use crate::{board, cost};
use manasolve::{Board, Pool, Source};
use std::hint::black_box;

fn allocations(job: impl FnOnce()) -> u64 {
    allocation_counter::measure(job).count_total
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocations(|| drop(black_box(Box::new(1)))), 1);
}

#[test]
fn queries_on_plain_boards() {
    let hand = ["2WW", "WU WB 1", "X X G", "2/G 2/U PB", "9 R", "0", "WWUUBBRRGG"].map(cost);
    let pool: Pool = "GC".parse().unwrap();
    let many = ["W", "U|B", "R|G", "any", "C"].repeat(50).join(",");
    for sources in
        ["W, W|U, U|B, snow G, R|G, any", "Forest, Swamp, Island, W|U, CC", "WW|WU|UU, BR, 3 Forest", &many]
    {
        let board = board(sources);
        let count = allocations(|| {
            black_box(board.castable(&hand).count());
            for cost in &hand {
                let query = board.query(cost).x(1).life(5).pool(&pool);
                black_box((&board.pay(cost), &query.pay(), &query.can_pay(), &query.max_x()));
            }
        });
        assert_eq!(count, 0, "{sources}");
    }
}

#[test]
fn reading_a_cost_and_building_and_changing_a_board() {
    let sources = ["W", "W|U", "G"].map(|text| text.parse::<Source>().unwrap());
    let count = allocations(|| {
        let mut board = Board::new(&sources).unwrap();
        board.add(&sources[0]).unwrap();
        board.tap_for(&board.pay(&cost("1WU")).unwrap()).unwrap();
        board.untap(1).unwrap();
        assert!(board.clone().can_pay(&cost("{U}")).unwrap());
    });
    assert_eq!(count, 0);
}
