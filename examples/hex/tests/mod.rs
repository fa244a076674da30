mod commands;
mod files;
mod levels;
mod nature;
mod settlements;
mod turns;

use crate::campaign;
use crate::cards::{Ability, Face};
use crate::file::Document;
use crate::game::{Action, Data, HAND, Setup, Solitaire};
use crate::grid::Cell;
use crate::laws::{Chance, Laws};
use crate::level::Level;
use crate::world::Terrain::*;
use crate::world::{Terrain, Tile, Village};
use manasolve::framework::{Game, Outcome, Player, Session, State, conform};

type Match = Session<Solitaire>;

const WON: Option<Outcome> = Some(Outcome::Won(Player::FIRST));
/// For a level that is to go on.
const OUT_OF_REACH: &str = "objectives: [Tiles(91)]";

/// The built-in laws, but nothing spawns by chance.
fn still_laws() -> Laws {
    let mut laws = Laws::built_in().unwrap();
    laws.disasters.values_mut().for_each(|law| law.chance = Chance(0));
    laws.villages.chance = Chance(0);
    laws
}

/// A level's text, from tiles such as `f6 Water, water: 1` and the other fields.
fn level_text(tiles: &[&str], fields: &str) -> String {
    let plot = |tile: &&str| tile.split_once(' ').map(|(at, rest)| format!("(at: {at:?}, terrain: {rest})"));
    let world: Vec<_> = tiles.iter().filter_map(plot).collect();
    format!("(version: 1, name: \"test\",\nworld: [{}],\n{fields})", world.join(", "))
}

fn start_with(laws: Laws, tiles: &[&str], fields: &str) -> Match {
    let level = Level::parse("test.ron", &level_text(tiles, fields)).unwrap();
    Session::new(Solitaire::new(Setup { laws, level }).unwrap(), 0)
}

fn start(tiles: &[&str], fields: &str) -> Match {
    start_with(still_laws(), tiles, fields)
}

fn built_in(name: &str) -> Solitaire {
    Solitaire::new(Setup { laws: Laws::built_in().unwrap(), level: campaign::level(name).unwrap() }).unwrap()
}

fn cell(name: &str) -> Cell {
    name.to_owned().try_into().unwrap()
}

fn tile(game: &Match, at: &str) -> Tile {
    *game.state().data.world.tile(cell(at)).unwrap()
}

fn hand(game: &Match) -> Vec<Face> {
    game.state().table.pile(HAND.area()).map(Face::of).collect()
}

fn outcome(game: &Match) -> Option<Outcome> {
    game.state().table.outcome()
}

fn place(game: &mut Match, terrain: Terrain, at: &str) {
    game.apply(Action::Play(Face::Terrain(terrain), cell(at))).unwrap();
}

fn wait(game: &mut Match, years: usize) {
    (0..years).for_each(|_| game.apply(Action::EndYear).unwrap());
}

/// A world left to itself.
fn after(years: usize, tiles: &[&str]) -> Match {
    let mut game = start(tiles, OUT_OF_REACH);
    wait(&mut game, years);
    game
}

#[test]
fn every_level_conforms() {
    for mut level in campaign::levels().unwrap() {
        // Random play would never leave the sandbox.
        if level.limits.years.is_none() {
            (level.modes, level.limits.years) = (Vec::new(), Some(8));
            level.objectives = campaign::level("demo").unwrap().objectives;
        }
        conform(&Solitaire::new(Setup { laws: Laws::built_in().unwrap(), level }).unwrap(), 0..4).unwrap();
    }
}

#[test]
fn a_state_is_small_plain_data() {
    fn size<T: Copy>() -> usize {
        size_of::<T>()
    }
    assert!(size::<State<Data>>() <= 3 << 10, "{}", size::<State<Data>>());
}
