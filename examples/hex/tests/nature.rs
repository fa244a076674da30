use super::*;
use crate::laws::Behavior;
use crate::world::DisasterKind::{self, *};

fn disaster(game: &Match, at: &str) -> Option<DisasterKind> {
    tile(game, at).disaster.map(|disaster| disaster.kind)
}

#[test]
fn a_tile_follows_the_average_of_its_neighbors_at_exact_thresholds() {
    let middle = |tiles: &[&str]| tile(&after(1, tiles), "f6").terrain;
    assert_eq!(middle(&["f6 Desert", "f5 Forest", "f7 Mountain"]), Scrub);
    assert_eq!(middle(&["f6 Desert", "f5 Forest", "f7 Mountain", "e6 Mountain"]), Desert);
    assert_eq!(middle(&["f6 Scrub", "f5 Desert", "f7 Mountain"]), Scrub);
    assert_eq!(middle(&["f6 Scrub", "f5 Desert", "f7 Scrub"]), Desert);
    assert_eq!(middle(&["f6 Forest", "f8 Desert"]), Forest, "the void has no green level");
}

#[test]
fn all_tiles_change_at_once() {
    // Whichever changed first would keep the other from changing.
    let game = after(1, &["f6 Grassland", "f7 Scrub"]);
    assert_eq!(["f6", "f7"].map(|at| tile(&game, at).terrain), [Scrub, Grassland]);
}

#[test]
fn water_fills_to_its_capacity_and_drains_to_a_playa() {
    let lake = |years, neighbor| tile(&after(years, &["f6 Water, water: 2", neighbor]), "f6");
    assert_eq!([1, 2, 3].map(|years| lake(years, "f7 Forest").water), [3, 4, 4]);
    assert_eq!(lake(1, "f7 Mountain").water, 2);
    assert_eq!(lake(1, "f7 Desert").water, 1);
    assert_eq!(lake(2, "f7 Desert").terrain, Playa);
}

#[test]
fn a_tile_under_a_disaster_skips_the_normal_change() {
    let game = after(1, &["f6 Desert, disaster: Smog", "f7 Water, water: 2, disaster: Smog"]);
    assert_eq!((tile(&game, "f6").terrain, tile(&game, "f7").water), (Desert, 2));
}

#[test]
fn each_disaster_spawns_only_where_it_can() {
    let mut laws = still_laws();
    laws.disasters.values_mut().for_each(|law| law.chance = Chance(100));
    let tiles = [
        "a6 Forest",
        "a8 Desert",
        "f1 Water, water: 4",
        "f2 Mountain",
        "k1 Mountain, village: (Mine, 10)",
        "f10 Water, water: 3",
        "f11 Mountain, village: (Mine, 9)",
    ];
    let mut game = start_with(laws, &tiles, OUT_OF_REACH);
    wait(&mut game, 1);
    assert_eq!(
        ["a6", "a8", "f2", "k1"].map(|at| disaster(&game, at)),
        [Wildfire, Sandstorm, Flood, Smog].map(Some)
    );
    assert_eq!(["f1", "f10", "f11"].map(|at| disaster(&game, at)), [None; 3]);
}

#[test]
fn a_disaster_changes_its_tile_and_expires_if_it_has_a_lifetime() {
    let tiles = ["f6 Jungle, disaster: Wildfire", "a6 Mountain, disaster: Smog"];
    let game = after(1, &tiles);
    assert_eq!((tile(&game, "f6").terrain, disaster(&game, "f6")), (Forest, Some(Wildfire)));
    assert_eq!(disaster(&after(2, &tiles), "f6"), None);
    assert_eq!(disaster(&after(300, &tiles), "a6"), Some(Smog));
}

#[test]
fn a_wildfire_spreads_one_step_a_year_through_woods() {
    let mut laws = still_laws();
    laws.disasters[Wildfire].behavior = Behavior::Spreads(Chance(100));
    let tiles = ["f5 Mountain", "f6 Forest, disaster: Wildfire", "f7 Forest", "f8 Forest"];
    let mut game = start_with(laws, &tiles, OUT_OF_REACH);
    wait(&mut game, 1);
    assert_eq!(["f5", "f7", "f8"].map(|at| disaster(&game, at)), [None, Some(Wildfire), None]);
}

#[test]
fn a_sandstorm_drifts() {
    let ring: Vec<_> = cell("f6").neighbors().map(|at| format!("{at} Mountain")).collect();
    let game =
        after(1, &Vec::from_iter(ring.iter().map(String::as_str).chain(["f6 Desert, disaster: Sandstorm"])));
    assert_eq!(disaster(&game, "f6"), None);
    assert_eq!(game.state().data.world.around(cell("f6")).filter(|tile| tile.disaster.is_some()).count(), 1);
}
