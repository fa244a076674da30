use super::*;
use crate::objective::Objective;
use manasolve::ai::{Agent, Deal, Simulation};

/// It stays as it is.
const VILLAGES: [&str; 3] =
    ["a6 Mountain, village: (Mine, 3)", "f6 Jungle, village: (Lodge, 4)", "k1 Forest"];

fn wins(level: &str, agent: Agent, games: u64) -> u64 {
    let deal = |_, _: &mut _| Ok(Deal { game: built_in(level), sides: Vec::new() });
    Simulation { threads: 1, ..Simulation::new(vec![agent], games) }.run(deal, |_| {}).unwrap().players[0]
        .wins
}

#[test]
fn each_objective_is_met_at_its_number_and_not_before() {
    let pairs = [
        ("Survive(1)", "Survive(2)"),
        ("Houses(7)", "Houses(8)"),
        ("Villages(2)", "Villages(3)"),
        ("VillagesOf(Mine, 1)", "VillagesOf(Mine, 2)"),
        ("Tiles(3)", "Tiles(4)"),
        ("TilesOf(Forest, 1)", "TilesOf(Forest, 2)"),
        ("Green(1.66)", "Green(1.67)"),
        (r#"Picture([("k1", Forest), ("f6", Jungle)])"#, r#"Picture([("k1", Forest), ("a6", Jungle)])"#),
        ("Together([Tiles(3), Houses(7)])", "Together([Tiles(3), Houses(8)])"),
    ];
    for (met, unmet) in pairs {
        for (objective, expected) in [(met, WON), (unmet, None)] {
            let mut game = start(&VILLAGES, &format!("objectives: [{objective}]"));
            wait(&mut game, 1);
            assert_eq!(outcome(&game), expected, "{objective}");
        }
    }
}

#[test]
fn a_world_is_restored_when_it_is_calm_and_no_longer_barren() {
    let fields = "deck: [(1, Terrain(Forest)), (1, Ability(Calm))], objectives: [Restore]";
    let moves = [
        Action::Play(Face::Terrain(Forest), cell("f7")),
        Action::Play(Face::Ability(Ability::Calm), cell("f6")),
    ];
    for order in [[0, 1], [1, 0]] {
        let mut game = start(&["f6 Desert, disaster: Smog"], fields);
        let outcomes = order.map(|index| game.apply(moves[index]).map(|()| outcome(&game)).unwrap());
        assert_eq!(outcomes, [None, WON]);
    }
}

#[test]
fn objectives_are_met_in_any_order_unless_they_are_together() {
    let (forest, grassland) = ("TilesOf(Forest, 1)", "TilesOf(Grassland, 1)");
    let cases = [
        (format!("{forest}, {grassland}"), WON),
        (format!("{grassland}, {forest}"), WON),
        (format!("Together([{forest}, {grassland}])"), None),
    ];
    for (objectives, expected) in cases {
        // The forest falls to grassland in its first year.
        let mut game =
            start(&["f6 Mountain"], &format!("deck: [(1, Terrain(Forest))], objectives: [{objectives}]"));
        place(&mut game, Forest, "f7");
        assert_eq!(outcome(&game), None);
        wait(&mut game, 1);
        assert_eq!(outcome(&game), expected, "{objectives}");
    }
}

#[test]
fn the_demo_starts_as_a_flower_and_asks_for_three_things() {
    let game = Session::new(built_in("demo"), 0);
    let map = crate::map::draw(&game.state().data.world);
    let rows: Vec<_> = map.lines().step_by(2).collect();
    assert_eq!(
        rows,
        [
            "          ·d6·    ·d7·    ·d8·",
            "      ·e5·   e6 Mou  e7 ~2~   ·e8·",
            "  ·f4·   f5 For  f6 Gra  f7 Des   ·f8·",
            "      ·g4·   g5 For  g6 Des   ·g7·",
            "          ·h4·    ·h5·    ·h6·",
        ]
    );
    let Setup { laws, level } = game.game().setup();
    assert_eq!(laws.water.capacity, 4);
    assert!(matches!(
        level.objectives[..],
        [Objective::Tiles(30), Objective::Green(green), Objective::Houses(50)] if f64::from(green) == 1.5
    ));
}

#[test]
fn the_ai_wins_the_demo_and_random_play_seldom_does() {
    assert!(wins("demo", Agent::Greedy, 60) >= 36);
    assert!(wins("demo", Agent::mcts(200), 4) >= 1);
    assert!(wins("demo", Agent::Random, 500) <= 15);
}

#[test]
fn the_ai_can_win_the_levels_of_chance() {
    for level in ["outpost", "wasteland", "lakes"] {
        assert!(wins(level, Agent::Greedy, 30) > 0, "{level}");
    }
}

#[test]
fn the_puzzle_has_a_solution() {
    let level = campaign::level("garden").unwrap();
    let mut game = Session::new(Solitaire::new(Setup { laws: still_laws(), level }).unwrap(), 0);
    let years = [
        [(Water, "e6"), (Water, "f7")],
        [(Water, "g5"), (Grassland, "e7")],
        [(Grassland, "f5"), (Grassland, "g6")],
    ];
    for plays in years {
        plays.into_iter().for_each(|(terrain, at)| place(&mut game, terrain, at));
        wait(&mut game, 1);
    }
    assert_eq!(outcome(&game), WON);
}
