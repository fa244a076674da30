use super::*;
use crate::world::VillageKind;

const FARM: [&str; 2] = ["f6 Grassland, village: (Farm, 8)", "f7 Grassland"];

fn village(game: &Match) -> Option<Village> {
    tile(game, "f6").village
}

fn usable(game: &Match) -> Vec<Ability> {
    let ability = |action| if let Action::Use(ability, _) = action { Some(ability) } else { None };
    game.legal_actions().into_iter().filter_map(ability).collect()
}

#[test]
fn villages_spawn_apart_on_fit_land_in_green_surroundings() {
    let mut laws = still_laws();
    laws.villages.chance = Chance(100);
    let tiles = ["f5 Grassland", "f6 Grassland", "f7 Mountain", "f8 Water", "a6 Mountain", "a7 Desert"];
    let mut game = start_with(laws, &tiles, OUT_OF_REACH);
    wait(&mut game, 1);
    let villages = game.state().data.world.villages().map(|(at, village)| (at, village.kind));
    assert_eq!(Vec::from_iter(villages), [(cell("f5"), VillageKind::Farm), (cell("f7"), VillageKind::Mine)]);
}

#[test]
fn a_village_grows_up_to_its_limit_if_its_surroundings_are_green() {
    assert_eq!([1, 2, 3].map(|years| village(&after(years, &FARM)).unwrap().houses), [10, 12, 12]);
    assert_eq!(village(&after(1, &[FARM[0], "f7 Mountain"])).unwrap().houses, 8);
}

#[test]
fn a_village_dies_of_bad_land_or_a_disaster() {
    for place in ["f6 Desert, village: (Farm, 4)", "f6 Mountain, village: (Mine, 2), disaster: Smog"] {
        assert!(village(&after(1, &[place])).is_some());
        assert_eq!(village(&after(2, &[place])), None);
    }
}

#[test]
fn each_full_gauge_gives_a_level_and_the_use_of_an_ability() {
    let mut game = after(1, &FARM);
    assert_eq!((village(&game).unwrap().points, usable(&game)), (10, vec![]));
    wait(&mut game, 3);
    assert_eq!((village(&game).unwrap().level, usable(&game)), (1, vec![Ability::Sow]));
    for level in [2, 3, 3] {
        game.apply(Action::Use(Ability::Sow, cell("f6"))).unwrap();
        assert_eq!(usable(&game), []);
        wait(&mut game, 2);
        assert_eq!((village(&game).unwrap().level, usable(&game).len()), (level, level.into()));
    }
}

#[test]
fn a_village_ability_works_around_the_village_and_costs_no_play() {
    let mut game = after(2, &["f6 Mountain, village: (Lodge, 12)", "f7 Mountain, disaster: Smog"]);
    game.apply(Action::Use(Ability::Calm, cell("f6"))).unwrap();
    assert_eq!((tile(&game, "f7").disaster, game.state().table.plays_left(crate::game::PLAYS)), (None, 2));
}

#[test]
fn the_sandbox_unlocks_every_ability() {
    let mut game = start(&FARM, "modes: [Sandbox]");
    wait(&mut game, 2);
    assert_eq!(usable(&game), [Ability::Sow, Ability::Build, Ability::Rain]);
}
