use super::*;
use manasolve::framework::Event;

fn with_forests(fields: &str) -> Match {
    start(&["f6 Mountain"], &format!("deck: [(9, Terrain(Forest))], {OUT_OF_REACH}, {fields}"))
}

fn play_all(game: &mut Match) -> usize {
    let mut plays = 0;
    while let Some(&action @ Action::Play(..)) = game.legal_actions().last() {
        game.apply(action).unwrap();
        plays += 1;
    }
    plays
}

#[test]
fn two_of_three_cards_are_played_and_the_third_carries_over() {
    let mut game = Session::new(built_in("demo"), 1);
    assert_eq!((hand(&game).len(), play_all(&mut game)), (3, 2));
    let (kept, known) = (hand(&game), game.events().len());
    wait(&mut game, 1);
    let draws = game.events()[known..].iter().filter_map(Event::transition);
    assert_eq!(draws.filter(|(_, class)| *class == manasolve::framework::Transition::Draw).count(), 2);
    assert!(hand(&game).len() == 3 && hand(&game).contains(&kept[0]));
}

#[test]
fn the_hand_size_and_the_plays_are_tunable() {
    let mut game = with_forests("hand: (size: 5, plays: 4)");
    assert_eq!((hand(&game).len(), play_all(&mut game)), (5, 4));
}

#[test]
fn played_cards_come_back_when_the_deck_runs_out() {
    let mut game = with_forests("");
    for _ in 0..10 {
        assert_eq!(play_all(&mut game), 2);
        wait(&mut game, 1);
    }
}

#[test]
fn a_year_has_its_phases_in_order() {
    let game = after(1, &["f6 Mountain"]);
    let steps = game.events().iter().filter_map(|event| match event {
        Event::Step { name, .. } => Some(*name),
        _ => None,
    });
    assert_eq!(
        Vec::from_iter(steps).join(" "),
        "input averages water change disasters villages points review input"
    );
}

#[test]
fn terrain_goes_in_the_void_next_to_a_tile() {
    let mut game = with_forests("");
    assert_eq!(game.legal_actions().len(), 1 + 6);
    for at in ["f6", "f8"] {
        assert!(game.apply(Action::Play(Face::Terrain(Forest), cell(at))).is_err());
    }
    place(&mut game, Forest, "f7");
    place(&mut game, Forest, "f8");
    assert_eq!(tile(&game, "f8").terrain, Forest);
}

#[test]
fn ability_cards_change_their_tiles() {
    let tiles = ["f6 Desert", "f7 Playa, disaster: Smog", "e7 Water, water: 1", "f5 Forest", "f8 Desert"];
    let played = |ability: Ability, at| {
        let mut game = start(&tiles, &format!("deck: [(1, Ability({ability:?}))], {OUT_OF_REACH}"));
        game.apply(Action::Play(Face::Ability(ability), cell(at))).map(|()| game)
    };
    let rain = played(Ability::Rain, "f6").unwrap();
    assert_eq!((tile(&rain, "e7").water, tile(&rain, "f7").terrain), (2, Water));
    let sow = played(Ability::Sow, "f6").unwrap();
    assert_eq!(["f6", "f5", "f8"].map(|at| tile(&sow, at).terrain), [Scrub, Forest, Desert]);
    assert_eq!(tile(&played(Ability::Calm, "f6").unwrap(), "f7").disaster, None);
    assert_eq!(tile(&played(Ability::Build, "f5").unwrap(), "f5").village.unwrap().houses, 2);
    assert_eq!(tile(&played(Ability::Clear, "f5").unwrap(), "f5").terrain, Grassland);
    assert!(played(Ability::Build, "f6").is_err(), "a card needs a tile that it changes");
}

#[test]
fn the_level_is_lost_when_its_years_run_out() {
    let mut game = with_forests("limits: (years: 2)");
    wait(&mut game, 1);
    assert_eq!(outcome(&game), None);
    wait(&mut game, 1);
    assert_eq!(outcome(&game), Some(Outcome::Lost));
}

#[test]
fn a_limit_on_cards_holds_over_the_years() {
    let mut game = with_forests("limits: (cards: 3)");
    assert_eq!(play_all(&mut game), 2);
    wait(&mut game, 1);
    assert_eq!(play_all(&mut game), 1);
}

#[test]
fn a_limit_on_card_types_allows_more_of_those_played() {
    let mut game = Session::new(built_in("garden"), 0);
    place(&mut game, Water, "f7");
    place(&mut game, Mountain, "f5");
    wait(&mut game, 1);
    assert!(game.apply(Action::Play(Face::Terrain(Forest), cell("f8"))).is_err());
    place(&mut game, Water, "f8");
}

#[test]
fn a_face_up_deck_starts_in_hand_and_is_not_refilled() {
    let mut game = with_forests("modes: [FaceUp], limits: (years: 9)");
    for held in [9, 7, 5, 3, 1, 0] {
        assert_eq!((hand(&game).len(), play_all(&mut game)), (held, held.min(2)));
        wait(&mut game, 1);
    }
}

#[test]
fn limited_terrain_leaves_out_the_other_terrain_cards() {
    let Setup { laws, level } = built_in("lakes").setup().clone();
    let mut faces = level.deck(&laws).unwrap();
    faces.dedup();
    assert_eq!(
        faces[..4],
        [
            Face::Terrain(Grassland),
            Face::Terrain(Water),
            Face::Terrain(Mountain),
            Face::Ability(Ability::Rain)
        ]
    );
}

#[test]
fn the_sandbox_has_every_card_and_no_end() {
    let mut game = Session::new(built_in("sandbox"), 0);
    let Setup { laws, level } = game.game().setup();
    assert!(Face::all().all(|face| level.deck(laws).unwrap().contains(&face)));
    for _ in 0..1100 {
        play_all(&mut game);
        wait(&mut game, 1);
    }
    assert_eq!((outcome(&game), game.state().data.world.frontier().count()), (None, 0));
}
