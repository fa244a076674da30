//! Queries on the boards that games have allocate nothing. They have a process of their own, since the
//! property tests make up enough sources to fill the store of profiles.

use manasolve::{Board, Cost, Modifiers, Pool, Source, Tags};
use std::hint::black_box;

fn cost(text: &str) -> Cost {
    text.parse().unwrap()
}

/// The sources between commas.
fn sources(text: &str) -> Vec<Source> {
    text.split(',').map(|source| source.parse().unwrap()).collect()
}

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
    for text in
        ["W, W|U, U|B, snow G, R|G, any", "Forest, Swamp, Island, W|U, CC", "WW|WU|UU, BR, 3 Forest", &many]
    {
        let board = Board::new(&sources(text)).unwrap();
        let count = allocations(|| {
            black_box(board.castable(&hand).count());
            for cost in &hand {
                let query = board.query(cost).x(1).life(5).pool(&pool);
                black_box((&board.pay(cost), &query.pay(), &query.can_pay(), &query.max_x()));
            }
        });
        assert_eq!(count, 0, "{text}");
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

/// Builds the board and asks it as a search would. Returns the questions that allocate.
fn allocating(sources: &[Source], hand: &[(Cost, Tags)]) -> Vec<String> {
    let reduction = Modifiers::new().reduce(cost("1")).unwrap();
    let tax = Modifiers::new().increase(cost("2")).unwrap();
    let ranks = [1, 0, 0, 2, 0];
    let mut found = Vec::new();
    for (cost, tags) in hand {
        for variant in ["plain", "reduced", "taxed", "ranked"] {
            let count = allocations(|| {
                let board = Board::new(sources).unwrap();
                let query = board.query(cost).tags(tags);
                let query = match variant {
                    "reduced" => query.modifiers(&reduction),
                    "taxed" => query.modifiers(&tax),
                    "ranked" => query.rank(&ranks[..ranks.len().min(board.len())]),
                    _ => query,
                };
                black_box((&query.can_pay(), &query.pay(), &query.max_x()));
            });
            found.extend((count > 0).then(|| format!("{cost}, {variant}, on {sources:?}")));
        }
    }
    found
}

#[test]
fn building_and_asking_boards_with_rocks_and_converters() {
    let tags = Tags::from(["creature", "elf"]);
    let hand =
        ["1UUU", "2WW", "XRG", "7", "1 PB PB", "WU WU", "S 1", "4C"].map(|text| (cost(text), tags.clone()));
    for text in [
        "CC, C; 1 life: W|U, [artifact] {1}: WU, 2 Island",
        "3 Plains, C; {W/U}: WW|WU|UU, C; any only creature&elf, snow G, 4 Treasure, 2 life: CC",
        "CCC, CC, CC, {1} + consume: any, C; CC only eldrazi|ability:eldrazi, 20 Forest, covers G",
    ] {
        assert_eq!(allocating(&sources(text), &hand), Vec::<String>::new());
    }
}

#[test]
#[ignore = "needs MANASOLVE_BOARDS, a file of boards that were dealt from real decks"]
fn building_and_asking_real_boards() {
    let file = std::fs::read_to_string(std::env::var("MANASOLVE_BOARDS").unwrap()).unwrap();
    let texts = |list: &serde_json::Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap();
    let mut found = Vec::new();
    let mut questions = 0;
    for line in file.lines() {
        let position: serde_json::Value = serde_json::from_str(line).unwrap();
        let sources: Vec<Source> =
            texts(&position["sources"]).iter().map(|text| text.parse().unwrap()).collect();
        let spell = |card: &serde_json::Value| {
            (cost(card["cost"].as_str().unwrap()), texts(&card["spell"]).into_iter().collect())
        };
        let hand: Vec<_> = position["hand"].as_array().unwrap().iter().map(spell).collect();
        found.extend(allocating(&sources, &hand));
        questions += 4 * hand.len();
    }
    // A tangle of converters is left to the search once the planner has spent its effort.
    assert!(found.iter().all(|question| !question.contains(", plain, ")), "{}", found.join("\n"));
    assert!(found.len() < questions / 10_000, "{}", found.join("\n"));
}
