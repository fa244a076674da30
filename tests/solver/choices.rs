//! Which of several legal payments is made.

use crate::{board, check, cost, tapped};
use manasolve::{
    AbilityRank, Activation, Colors, Fault, ManaType, ManaTypes, Origin, PayError, Pool, Query, Restriction,
    Spell, Tags, Target,
};
use std::collections::BTreeSet;

#[track_caller]
fn assert_taps(wanted: &str, sources: &str, expected: &[usize]) {
    let tags = Tags::from(["creature"]);
    assert_eq!(tapped(&board(sources).query(&cost(wanted)).tags(&tags).pay().unwrap()), expected);
}

#[test]
fn life_comes_before_sources_consumed_and_those_before_waste() {
    assert_taps("W", "1 life: W, Treasure", &[1]);
    assert_taps("W", "Treasure, WWW|UUU", &[1]);
    assert_taps("1", "CC, any", &[1]);
    assert_taps("3", "CC, CC, CCC", &[2]);
    assert_taps("PG", "Treasure", &[0]);
}

#[test]
fn the_most_useful_sources_are_kept() {
    assert_taps("1W", "any, W|U, W, G", &[2, 3]);
    assert_taps("2", "Forest, Forest, CC", &[2]);
    assert_taps("G", "snow G, G", &[1]);
    assert_taps("1", "Plains, Island, Island", &[1]);
    assert_taps("1", "CC, C; {W/U}: WW|WU|UU, Plains", &[2]);
    assert_taps("W", "C; 1 life: W|U, C, {1}: WU, {1}: WU", &[1, 2]);
    // Taking the first dual for the last symbol would force the five-color land.
    assert_taps("WU W", "W|U, W|B, any", &[0, 1]);
    assert_taps("U W", "W|U, W|B, any", &[0, 1]);
}

#[test]
fn restricted_mana_goes_before_free_mana() {
    assert_taps("G", "Forest, any only creature", &[1]);
    let (board, pool, tags) =
        (board(""), "G, G only creature".parse::<Pool>().unwrap(), Tags::from(["creature"]));
    let payment = board.query(&cost("G")).pool(&pool).tags(&tags).pay().unwrap();
    assert_eq!(board.payer().pool(&pool).pool_after(&payment).unwrap().to_string(), "G");
}

#[test]
fn the_pool_keeps_its_most_useful_mana() {
    let cases = [
        ("1", "CW", "W"),
        ("1", "WGG", "WG"),
        ("{W/U}", "WUU", "WU"),
        ("{W/U}", "WWU", "WU"),
        ("1", "snow W, G", "snow W"),
        ("1", "C, G only *", "C"),
    ];
    // The second board has a source that only the search takes.
    for board in [board(""), board("C only y; C only z")] {
        for (text, before, after) in cases {
            let pool: Pool = before.parse().unwrap();
            let payer = board.payer().pool(&pool);
            let payment = payer.query(&cost(text)).pay().unwrap();
            assert_eq!(payer.pool_after(&payment).unwrap().to_string(), after, "{text} from {before}");
        }
    }
}

/// Too many payments keep as much for all of them to be looked at, and the first that is found takes life.
#[test]
fn keeping_takes_no_life_that_it_does_not_need() {
    check(|dice| {
        let lands = [
            "C; 1 life: W|U",
            "C; {R/W}: RR|RW|WW",
            "2 R",
            "W|B|G",
            "3 B",
            "{1}: GW",
            "CCC",
            "2 U",
            "2 life: CC",
            "U|B",
            "W",
        ];
        let board = board(&dice.some(9, 13, |dice| dice.pick(&lands)).join(","));
        let hand = [cost("XBBW"), cost("2UU"), cost("2WW")];
        let kept = [Spell::new(&hand[1]), Spell::new(&hand[2])];
        let x = board.query(&hand[0]).max_x().unwrap().unwrap_or(0).saturating_sub(4 + dice.below(5));
        let keeps = |life| {
            let query = board.query(&hand[0]).x(x).keep(&kept).life(life);
            let payment = query.pay().ok()?;
            Some((payment.life(), query.kept(&payment).unwrap()))
        };
        if let Some((life @ 1.., castable)) = keeps(20) {
            assert_ne!(keeps(life).map(|(_, castable)| castable), Some(castable), "X = {x} on {board:?}");
        }
    });
}

#[test]
fn a_filter_land_is_not_run_where_its_plain_ability_does() {
    let payment = board("Plains, C; {W/U}: WW|WU|UU").pay(&cost("1W")).unwrap();
    assert!(payment.activations().all(|activation| activation.ability == 0));
}

#[test]
fn the_pool_goes_first_and_the_rest_floats() {
    let (board, pool) = (board("Plains, snow WW only *"), "GU".parse::<Pool>().unwrap());
    let payment = board.query(&cost("1WWW")).pool(&pool).pay().unwrap();
    assert_eq!(payment.floating().total(), 1);
    let payment = board.query(&cost("2W")).pool(&pool).exclude(&[0]).pay().unwrap();
    assert_eq!(
        payment
            .spends()
            .filter(|spend| matches!(spend.from, Origin::Pool(_)) && spend.to == Target::Floating)
            .count(),
        1
    );
    let payment = board.query(&cost("W")).exclude(&[0]).pay().unwrap();
    assert_eq!(board.payer().pool_after(&payment).unwrap().to_string(), "snow W only *");
}

#[test]
fn the_caller_ranks_requires_and_excludes() {
    let (board, one) = (board("C, Forest, Treasure"), cost("1"));
    assert_eq!(tapped(&board.query(&one).rank(&[1]).pay().unwrap()), [1]);
    assert_eq!(tapped(&board.query(&one).rank(&[0, 0, -1]).pay().unwrap()), [2]);
    assert_eq!(tapped(&board.query(&one).require(&[1]).pay().unwrap()), [1]);
    assert_eq!(tapped(&board.query(&one).exclude(&[0, 1]).pay().unwrap()), [2]);
    assert_eq!(board.query(&one).require(&[0]).exclude(&[0]).pay(), Err(PayError::RequiredSourceUnusable));
    assert_eq!(board.query(&one).exclude(&[3]).can_pay(), Err(PayError::NoSuchSource(3)));
}

#[test]
fn keep_leaves_the_islands() {
    let (board, counterspell) = (board("Island, Island, Plains, Plains"), cost("UU"));
    let payment = board.query(&cost("1W")).keep(&[Spell::new(&counterspell)]).pay().unwrap();
    assert_eq!(tapped(&payment), [2, 3]);
}

#[test]
fn colors_for_sunburst_and_against_it() {
    let (board, three) = (board("W, W, W|U, B, C"), cost("3"));
    let spent = |colors| board.query(&three).colors(colors).pay().unwrap().colors_spent();
    assert_eq!(spent(Colors::Most), ManaTypes::W | ManaTypes::U | ManaTypes::B);
    assert_eq!(spent(Colors::Fewest), ManaTypes::W);
}

#[test]
fn payments_are_worked_out_lazily() {
    let (board, ten) =
        (board(&["W", "U", "B", "R", "G", "C"].map(|land| format!("30 {land}")).join(",")), cost("10"));
    let query = board.query(&ten).budget(200_000);
    assert_eq!(query.payments().take(5).filter(Result::is_ok).count(), 5);
    assert_eq!(query.payments().last(), Some(Err(PayError::OutOfBudget)));
    // The ways to put 10 mana into 6 classes.
    assert_eq!(query.budget(u64::MAX).payments().count(), 3003);
}

#[test]
fn verify_names_each_fault() {
    let (board, wanted) = (board("G, {1}: WU, 1 life: W, covers 1, covers 1"), cost("1 PW"));
    let step = |source, adds: &str| Activation {
        source,
        ability: 0,
        count: 1,
        adds: adds.parse().unwrap_or_default(),
    };
    let fault = |steps: &[Activation], life| board.query(&wanted).verify(steps, life).err();
    assert_eq!(fault(&[step(0, "G"), step(1, "WU")], 0), None);
    assert_eq!(fault(&[step(0, "G")], 2), None);
    assert_eq!(fault(&[step(5, "G")], 0), Some(Fault::NoSuchSource { step: 0 }));
    assert_eq!(
        fault(&[Activation { ability: 1, ..step(0, "G") }], 0),
        Some(Fault::NoSuchAbility { step: 0 })
    );
    assert_eq!(fault(&[step(0, "G"), step(0, "G")], 0), Some(Fault::Unavailable { step: 1 }));
    assert_eq!(fault(&[step(0, "W")], 0), Some(Fault::CannotAdd { step: 0 }));
    assert_eq!(fault(&[step(1, "WU"), step(0, "G")], 0), Some(Fault::Unfunded { step: 0 }));
    assert_eq!(fault(&[step(3, ""), step(4, "")], 2), Some(Fault::NothingToCover { step: 1 }));
    assert_eq!(fault(&[step(0, "G")], 20), Some(Fault::TooMuchLife { spare: 19 }));
    assert_eq!(fault(&[step(0, "G"), step(2, "W")], 0), Some(Fault::WrongLife { needed: 1 }));
    assert_eq!(fault(&[], 2).unwrap().to_string(), "{1} needs 1 mana; the sources make 0");
    assert_eq!(
        board.query(&cost("G")).verify(&[step(0, "G"), step(1, "WU")], 0),
        Err(Fault::SpentOnAbilities)
    );
}

#[test]
fn dominated_payments_are_not_tried_one_by_one() {
    let board = board("15 W, 4 W|U, 4 W|B, 4 W|R, 4 W|G, 3 W|U|B, 3 W|R|G, 3 W|U|R, 3 W|B|G, 3 W|U|G, 4 any");
    for (wanted, count) in [("12", 1), ("12 U", 1), ("16", 4)] {
        assert_eq!(
            board.query(&cost(wanted)).budget(1_000_000).payments().map(Result::unwrap).count(),
            count
        );
    }
}

#[test]
fn the_best_subset_of_a_large_hand() {
    let (board, hand) = (board("11 B, 10 W"), ["1B", "2", "W B", "1W"].map(cost));
    let weighted: Vec<_> = hand.iter().cycle().take(32).map(|cost| (Spell::new(cost), 1)).collect();
    assert_eq!(board.payer().budget(1_000_000).best_subset(&weighted).unwrap().weight, 10);
}

#[test]
fn verify_does_not_wrap_life() {
    let (board, white) = (board("100 100000000 life: W"), cost("W"));
    let all = Activation { source: 0, ability: 0, count: 100, adds: "W".parse().unwrap() };
    let verdict = board.query(&white).life(u32::MAX).lethal(true).verify(&[all], u32::MAX);
    assert_eq!(verdict, Err(Fault::TooMuchLife { spare: u32::MAX }));
}

#[test]
fn the_lowest_rank_counts_and_no_rank_does_not() {
    for sources in ["G, CC, WWW", "G, CC, WWW, none"] {
        assert_eq!(tapped(&board(sources).query(&cost("3")).rank(&[1, 1, 1]).pay().unwrap()), [2]);
    }
    let (board, two) = (board("2 Plains, consume: WWW, Island"), cost("2"));
    assert_eq!(tapped(&board.query(&two).rank(&[1, 1, 2]).pay().unwrap()), [1]);
    assert_eq!(tapped(&board.query(&two).rank(&[0, 0, 1]).pay().unwrap()), [0]);
}

#[test]
fn single_abilities_are_ranked_and_excluded() {
    let (board, two) = (board("C; consume: CC, Treasure, 1 life: W"), cost("2"));
    let used = |query: Query<'_>| {
        let mut used: Vec<_> = query.pay().unwrap().activations().map(|it| (it.source, it.ability)).collect();
        used.sort();
        used
    };
    let rank = |source, ability| [AbilityRank { source, ability, rank: 1 }];
    assert_eq!(used(board.query(&two).rank_abilities(&rank(0, 1))), [(0, 0), (1, 0)]);
    assert_eq!(used(board.query(&two).rank_abilities(&rank(0, 0))), [(0, 1)]);
    assert_eq!(used(board.query(&two).exclude_abilities(&[(0, 1)])), [(0, 0), (1, 0)]);
    assert_eq!(used(board.query(&two).exclude_sacrifices()), [(0, 0), (2, 0)]);
    let missing = Err(PayError::NoSuchAbility { source: 1, ability: 1 });
    assert_eq!(board.query(&two).exclude_abilities(&[(1, 1)]).can_pay(), missing);
    assert_eq!(board.query(&two).rank_abilities(&rank(1, 1)).can_pay(), missing);
}

#[test]
fn keep_sees_the_pool_and_what_floats() {
    let floating = |sources, pool: &str, kept| {
        let (board, pool, one, kept) = (board(sources), pool.parse().unwrap(), cost("1"), cost(kept));
        let kept = [Spell::new(&kept)];
        let query = board.query(&one).pool(&pool).keep(&kept);
        let payment = query.pay().unwrap();
        assert_eq!(query.kept(&payment), Ok(vec![true]));
        payment.floating().to_string()
    };
    assert_eq!(
        [floating("", "WU", "W"), floating("", "WU", "U"), floating("Plains", "U", "U")],
        ["W", "U", "U"]
    );
    assert_eq!(
        [floating("WU", "", "W"), floating("WU", "", "U"), floating("WWW|BBB", "", "BB")],
        ["W", "U", "BB"]
    );
}

#[test]
fn keep_activates_now_what_it_could_not_later() {
    for (sources, wanted, kept) in [
        ("[elf] repeat + tap 3 elf: GGG, 2 [elf] G, 2 damage: CC", "2", "G"),
        ("C; sacrifice creature: BB, [creature] none", "1", "B"),
        ("Forest, {1}: WU", "1", "W"),
    ] {
        let (board, wanted, kept) = (board(sources), cost(wanted), cost(kept));
        let kept = [Spell::new(&kept)];
        let query = board.query(&wanted).keep(&kept);
        let payment = query.pay().unwrap();
        assert_eq!((query.kept(&payment), payment.life()), (Ok(vec![true]), 0), "{sources}");
    }
}

#[test]
fn a_known_payment_outlives_any_budget() {
    for (sources, wanted) in [("1 life: U, tap creature: any, [creature] G", "U"), ("W, U, B, R", "2")] {
        let (board, wanted) = (board(sources), cost(wanted));
        for budget in (0..5000).step_by(50) {
            let query = board.payer().budget(budget).query(&wanted);
            assert!(query.pay().is_ok() && query.colors(Colors::Most).pay().is_ok(), "{sources} in {budget}");
        }
    }
}

#[test]
fn keep_protects_the_colors_of_a_spell_that_is_not_castable_yet() {
    let pay = |sources, kept| {
        tapped(&board(sources).query(&cost("1")).keep(&[Spell::new(&cost(kept))]).pay().unwrap())
    };
    assert_eq!(pay("Plains, Plains, Forest", "2WW"), [2]);
    assert_eq!(pay("Plains, Plains, 1 life: G", "2WW"), [0]);
}

#[test]
fn alternatives_see_the_pool_and_what_floats() {
    let floating = |sources, pool: &str| {
        let (board, pool) = (board(sources), pool.parse().unwrap());
        let payments = board
            .query(&cost("1"))
            .pool(&pool)
            .payments()
            .map(|it| it.unwrap().floating().to_string())
            .collect::<BTreeSet<_>>();
        Vec::from_iter(payments)
    };
    assert_eq!(floating("", "WU"), ["U", "W"]);
    assert_eq!(floating("WU", ""), ["U", "W"]);
    assert_eq!(floating("Island", "W"), ["", "W"]);
    assert_eq!(floating("W|U", "W, W"), ["W"]);
}

#[test]
fn a_spend_names_its_part_of_the_pool() {
    let mut pool: Pool = "WG, nothing, G".parse().unwrap();
    assert_eq!(pool.add_part(ManaType::Green.into(), 1, &Restriction::default(), &Tags::default()), Ok(3));
    let payment = board("").query(&cost("GGG")).pool(&pool).pay().unwrap();
    let spent =
        payment.spends().filter(|spend| spend.to != Target::Floating).map(|spend| spend.part.unwrap());
    assert_eq!(BTreeSet::from_iter(spent), [0, 2, 3].into());
    assert_eq!(pool.to_string(), "WG, nothing, G, G");
}

#[test]
fn the_best_subset_counts_only_mana_that_can_be_used() {
    let colors = ["G", "U", "B"];
    let pairs = colors.iter().flat_map(|a| colors.map(|b| format!("{{{a}}}{{{b}}}")));
    let hand: Vec<_> =
        pairs.flat_map(|pair| (0..3).map(move |generic| cost(&format!("{{{generic}}}{pair}")))).collect();
    let weighted: Vec<_> = hand.iter().map(|cost| (Spell::new(cost), 1)).collect();
    let best = board("9 G, 8 U, 8 B, 10 covers G only convoke").payer().best_subset(&weighted).unwrap();
    assert_eq!((best.weight, best.payment.is_proved_best()), (11, true));
}

#[test]
fn a_search_that_is_cut_off_says_so() {
    let lands = "W|U, U|B, B|R, R|G, G|W, W|B, U|R, B|G, R|W, G|U, 1 life: any, CC, {1}: WU, {1}: BR";
    let (board, wanted, hand) = (board(lands), cost("8WB"), ["WWUU", "BBRR", "GGGG"].map(cost));
    let kept = hand.each_ref().map(Spell::new);
    let query = board.query(&wanted).keep(&kept);
    let (hurried, best) = (query.effort(0).pay().unwrap(), query.effort(u64::MAX).pay().unwrap());
    assert_eq!((hurried.is_proved_best(), hurried.life(), best.is_proved_best()), (false, 0, true));
    assert!(query.kept(&best).unwrap().contains(&true));
    let mut payments = query.effort(0).payments();
    assert!(payments.by_ref().count() > 1 && !payments.is_complete());
}
