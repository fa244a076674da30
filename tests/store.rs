//! More different sources than the store of profiles holds. The store is the process's, so this test has its own.

use manasolve::{Board, Cost, Source};

fn answers(tag: &str) -> Vec<String> {
    let texts = ["CC", "C; 1 life: W|U", "{1}: WU", "2 {1}: WU", "C; {W/U}: WW|WU|UU", "U", "Treasure"];
    let sources = texts.map(|text| text.parse::<Source>().unwrap().tagged([tag]));
    let mut board = Board::new(&sources).unwrap();
    assert!((0..sources.len()).all(|index| board.source(index).as_ref() == Some(&sources[index])));
    board.tap(2).unwrap();
    let answer = |text: &str| {
        let cost: Cost = text.parse().unwrap();
        format!("{:?} {:?}", board.pay(&cost), board.query(&cost).payments().collect::<Vec<_>>())
    };
    ["1UUU", "2", "WWWWW", "7", "9", "{2/W}{2/B}"].map(answer).into()
}

#[test]
fn a_full_store_changes_no_answer() {
    let before = answers("early");
    assert!(before[0].starts_with("Ok("));
    for number in 0..40_000 {
        let _ = "GG".parse::<Source>().unwrap().tagged([number.to_string()]);
    }
    assert_eq!(answers("late"), before);
}
