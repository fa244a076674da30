//! Changing a board, and boards at and past the limits.

use crate::reference::case::Level;
use crate::{board, check, cost, tapped};
use manasolve::{Board, Limit, ManaType, PayError, Payment, Source, TapError};

#[test]
fn a_changed_board_answers_as_a_new_one_does() {
    for level in [Level::Singles, Level::Restricted] {
        check(|dice| {
            let (mut board, mut sources) = (Board::default(), Vec::<Source>::new());
            let wanted = dice.spec(level, 3).prepare().cost;
            for _ in 0..12 {
                let index = dice.below(sources.len() as u32 + 1) as usize;
                match (sources.get_mut(index), dice.one_in(3)) {
                    (None, _) => {
                        sources.push(dice.land(level).text().parse().unwrap());
                        assert_eq!(board.add(&sources[index]), Ok(index));
                    }
                    (Some(source), false) if board.tap(index).is_ok() => {
                        *source = source.clone().times(source.count() - 1)
                    }
                    (Some(source), true) if board.untap(index).is_ok() => {
                        *source = source.clone().times(source.count() + 1)
                    }
                    _ => {}
                }
                let rebuilt = Board::new(&sources).unwrap();
                assert_eq!(board.can_pay(&wanted), rebuilt.can_pay(&wanted), "{wanted} on {board:?}");
                assert_eq!(board.pay(&wanted).map(|p| p.life()), rebuilt.pay(&wanted).map(|p| p.life()));
                assert!((0..sources.len()).all(|index| board.untapped(index) == sources[index].count()));
            }
        });
    }
}

/// A short list of small counts is added up in another way than any other list.
#[test]
fn every_length_and_count_gives_the_same_answers() {
    let sources = ["W", "{1}: UU", "CC", "2 life: B"].map(|text| text.parse::<Source>().unwrap());
    for count in [0, 1, 2, 16, 17, 127, 128, 254, 255, 256, 70_000] {
        for length in [4, 24, 28, 256, 260] {
            let list: Vec<_> =
                sources.iter().cycle().take(length).map(|source| source.clone().times(count)).collect();
            let mut board = Board::new(&list).unwrap();
            let copies = count * length as u32 / 4;
            let largest = |board: &Board| board.query(&cost("XU")).life(1).max_x().unwrap();
            assert_eq!(largest(&board), (4 * copies).checked_sub(1), "{length} of {count}");
            assert_eq!(board.can_pay(&cost("UUB")), Ok(count > 0), "{length} of {count}");
            board.tap_each((1..length).step_by(4).map(|index| (index, count))).unwrap();
            assert_eq!(largest(&board), None, "{length} of {count}");
            board.untap_all();
            assert_eq!(board.can_pay(&cost("UU")), Ok(count > 0), "{length} of {count}");
            assert!((0..length).all(|index| board.source(index).as_ref() == Some(&list[index])));
        }
    }
}

#[test]
fn an_error_is_not_a_no() {
    let joke = "{L}".parse().unwrap();
    assert!(matches!(board("any").can_pay(&joke), Err(PayError::UnpayableSymbol(_))));
    assert!(board("any").castable([&joke]).all(|answer| answer.is_err()));
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut board = board("W, U, 2 G");
    let payment = board.pay(&cost("WUGG")).unwrap();
    assert_eq!(board.untap(0), Err(TapError::NotTapped(0)));
    assert_eq!(board.tap(3), Err(TapError::NoSuchSource(3)));
    board.tap(2).unwrap();
    assert_eq!(board.tap_for(&payment), Err(TapError::AlreadyTapped(2)));
    assert_eq!([0, 1, 2].map(|index| board.untapped(index)), [1, 1, 1]);
    assert_eq!(board.add(&"100000000 G".parse().unwrap()), Err(Limit::Mana));
    assert_eq!(board.len(), 3);
    board.untap_all();
    board.tap_for(&payment).unwrap();
    assert!(!board.can_pay(&cost("1")).unwrap());
}

#[test]
fn no_count_wraps_on_a_large_board() {
    let mut board = Board::new(&vec![Source::from(ManaType::White); 600]).unwrap();
    let white = cost(&"W".repeat(255));
    assert!(
        board.can_pay(&cost("600")).unwrap()
            && !board.can_pay(&cost("601")).unwrap()
            && !board.can_pay(&cost("{1000000}")).unwrap()
    );
    for index in 0..600 {
        assert_eq!(board.can_pay(&white).unwrap(), index <= 600 - 255, "after {index} taps");
        assert_eq!(board.query(&cost("XW")).max_x(), Ok(Some(599 - index as u32)));
        board.tap(index).unwrap();
    }
    board.untap_all();
    assert_eq!(tapped(&board.pay(&cost(&format!("300{}", "W".repeat(254)))).unwrap()).len(), 554);
}

#[test]
fn counts_are_never_expanded() {
    let board = board("750000 Treasure, 250000 {1}: WU, Island, 9 C*1000");
    let payment = board.query(&cost("{1000000}{G}{B}")).budget(10_000).pay().unwrap();
    let treasures: u32 = payment.activations().filter(|a| a.source == 0).map(|a| a.count).sum();
    assert_eq!(treasures, 1_000_002 - 250_000 - 1 - 9000);
    assert_eq!(board.query(&cost("XX")).budget(10_000).max_x(), Ok(Some(1_009_001 / 2)));
    assert_eq!(board.explain(&cost("{2000000}")).unwrap().unwrap().missing(), 2_000_000 - 1_009_001);
    assert_eq!(board.query(&cost("XXX")).x(u32::MAX).can_pay(), Ok(false));
}

#[test]
fn copies_of_one_source_may_add_different_mana() {
    let payment = board("3 WW|WU|UU").pay(&cost("WWWUUU")).unwrap();
    let mut adds: Vec<_> = payment.activations().map(|a| (a.count, a.adds.to_string())).collect();
    adds.sort();
    assert_eq!(adds, [(1, "UU".into()), (1, "WU".into()), (1, "WW".into())]);
}

#[test]
fn limits_are_errors() {
    assert_eq!(Board::new(&vec![Source::from(ManaType::Red); 10_001]).err(), Some(Limit::Sources));
    assert_eq!(Board::new(&[Source::from(ManaType::Red).times(u32::MAX)]).err(), Some(Limit::Mana));
    let picky = |tag: u32| format!("[t{tag}] {{1}}: C only ability:t{tag}|*").parse().unwrap();
    assert_eq!(Board::new(&(0..12).map(picky).collect::<Vec<_>>()).err(), Some(Limit::AbilityRestrictions));
}

#[test]
fn the_most_varied_board_that_is_allowed_gets_an_answer() {
    let plain = [
        "W",
        "W only *",
        "W nongeneric",
        "W only * nongeneric",
        "W only ()",
        "covers W",
        "covers W nongeneric",
    ];
    let mut sources: Vec<_> =
        plain.iter().flat_map(|text| [text.to_string(), format!("snow {text}")]).collect();
    sources.extend((0..11).map(|tag| format!("W only ability:t{tag}|*")).chain(["{1}: WW".into()]));
    assert!(board(&sources.join(",")).can_pay(&cost(&format!("S{}", "W".repeat(23)))).unwrap());
}

#[test]
fn a_budget_gives_the_same_answer_or_says_that_it_ran_out() {
    check(|dice| {
        let case = dice.case(Level::Modifiers, 12, &[8]);
        let (board, prepared) = (case.board(), case.spells[0].prepare());
        let query = board.payer().query(prepared.spell());
        let limited = query.budget(u64::from(dice.below(250)) * 16).pay();
        let has_run_out =
            limited.as_ref().map_or_else(|&error| error == PayError::OutOfBudget, |it| !it.is_proved_best());
        assert!(limited == query.pay() || has_run_out, "{case:?}");
    });
    let tangle = board("G, {1}: WU, {1}: BR");
    assert_eq!(tangle.query(&cost("GWU")).budget(5).can_pay(), Err(PayError::OutOfBudget));
    assert_eq!(tangle.query(&cost("GWU")).can_pay(), Ok(false));
}

/// Boards too large for the reference: the answers are checked against each other and by `verify`.
#[test]
fn larger_boards_are_consistent() {
    // As much stack as the manual tells C callers to have.
    std::thread::Builder::new().stack_size(256 << 10).spawn(check_larger_boards).unwrap().join().unwrap();
}

fn check_larger_boards() {
    check(|dice| {
        let case = dice.case(Level::Modifiers, 20, &[12]);
        let (board, pool, prepared) = (case.board(), case.floating(), case.spells[0].prepare());
        let query = board.payer().pool(&pool).life(case.life).query(prepared.spell());
        let payment = query.pay();
        assert_eq!(
            (query.can_pay(), query.explain().map(|why| why.is_none())),
            (Ok(payment.is_ok()), Ok(payment.is_ok()))
        );
        let Ok(payment) = payment else { return };
        let sent = serde_json::to_string(&payment).unwrap();
        assert_eq!(serde_json::from_str::<Payment>(&sent).unwrap(), payment);
        let activations: Vec<_> = payment.activations().collect();
        assert!(query.verify(&activations, payment.life()).is_ok(), "{payment:?} on {case:?}");
        for skipped in (0..activations.len()).filter(|&at| activations[at].count == 1) {
            let fewer = [&activations[..skipped], &activations[skipped + 1..]].concat();
            assert!(query.verify(&fewer, payment.life()).is_err(), "{skipped} of {payment:?} on {case:?}");
        }
    });
}

/// A source that cannot help changes the size of the search's tables, and nothing else.
#[test]
fn every_size_of_table_gives_the_same_payment() {
    check(|dice| {
        let case = dice.case(Level::Modifiers, 6, &[5]);
        let (mut board, prepared) = (case.board(), case.spells[0].prepare());
        // Only the search takes a source with two restrictions.
        board.add(&"C only y; C only z".parse().unwrap()).unwrap();
        let narrow = board.payer().query(prepared.spell()).pay();
        board.add(&"C*5000 only ()".parse().unwrap()).unwrap();
        assert_eq!(board.payer().query(prepared.spell()).pay(), narrow, "{case:?}");
    });
}
