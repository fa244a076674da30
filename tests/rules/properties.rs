//! What holds for any cards and any play.

use crate::random_cards::{match_of, random_file};
use manasolve::duel::{self, Dealing, Duel, VOCABULARY};
use manasolve::framework::{Game, Random, State, conform};
use manasolve::rules::{Data, Match, Placement, Seat, Setup};
use proptest::prelude::*;

fn random_match(seed: u64) -> Match<Duel> {
    let file = random_file(seed, &[]);
    match_of(
        &duel::load_cards(&[("random.ron", &file)]).unwrap_or_else(|mistakes| panic!("{mistakes}\n{file}")),
    )
    .unwrap()
}

fn play(game: &Match<Duel>, seed: u64, mut visit: impl FnMut(&State<Data<Duel>>)) {
    let (mut state, mut random, mut actions) = (game.start(seed, &mut ()), Random::new(seed), Vec::new());
    while game.advance(&mut state, &mut actions, |_, actions| random.below(actions.len()), &mut ()).is_ok() {
        visit(&state);
    }
    assert!(game.outcome(&state).is_some());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: prop::test_runner::RngSeed::Fixed(1), max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_sets_conform(seed: u64) {
        prop_assert_eq!(conform(&random_match(seed), 0..1), Ok(()), "{}", random_file(seed, &[]));
    }

    /// The reference for what the engine keeps by slot is the table itself.
    #[test]
    fn the_engines_sets_agree_with_the_table_and_no_dead_card_lingers(seed: u64) {
        let game = random_match(seed);
        for seed in 0..20 {
            play(&game, seed, |state| {
                let (scene, table) = (game.scene(state), &state.table);
                let card = |slot| table.card(slot).unwrap();
                for player in game.layout().players().iter() {
                    assert_eq!(scene.owned(player), table.occupied().such_that(|slot| card(slot).owner() == Some(player)));
                }
                for card_type in ["unit", "structure", "source"].map(|name| VOCABULARY.card_type(name)) {
                    assert_eq!(scene.of_type(card_type), table.occupied().such_that(|slot| scene.definition(card(slot)).is(card_type)));
                }
                assert_eq!(scene.damaged(), table.occupied().such_that(|slot| scene.damage(slot) > 0));
                assert!(((scene.tapped() | scene.newcomers()) - table.occupied()).is_empty());
                if game.chooser(state).is_none() && game.outcome(state).is_none() {
                    assert!(scene.of_type(VOCABULARY.card_type("unit")).all(|unit| scene.health_left(unit) > 0));
                }
            });
        }
    }

    /// The reference is a fresh match that starts from the same cards, and so has no history to get wrong.
    #[test]
    fn auras_depend_on_the_position_alone(seed: u64) {
        // A setup has no boosts that end, no new cards, and no cards with another player's mods.
        let file = random_file(seed, &["Give(", "new", "Restore", "restore", "Take("]);
        let set = duel::load_cards(&[("random.ron", &file)]).unwrap();
        let game = match_of(&set).unwrap();
        play(&game, seed, |state| {
            if game.chooser(state).is_none() && game.outcome(state).is_none() && state.table.turn() % 3 == 1 {
                let fresh = Match::new(&set, setup_of(&game, state)).unwrap();
                let (old, new) = (game.scene(state), fresh.scene(fresh.position()));
                state.table.occupied().for_each(|slot| assert_eq!(old.stats(slot), new.stats(slot), "{file}"));
            }
        });
    }
}

fn setup_of(game: &Match<Duel>, state: &State<Data<Duel>>) -> Setup<Duel> {
    let (layout, scene) = (game.layout(), game.scene(state));
    let mut seats: Vec<_> =
        game.setup().seats.iter().map(|seat| Seat { cards: Vec::new(), ..seat.clone() }).collect();
    for (area, (spot, card)) in
        layout.areas().flat_map(|area| state.table.cards(layout, area).map(move |card| (area, card)))
    {
        let mut placement = Placement::new(layout.zone(area).unwrap(), game.definition(card).name(), 1);
        if let Some(slot) = spot.slot() {
            (placement.slot, placement.damage) = (Some(layout.rank(slot) as u8), scene.damage(slot));
            (placement.tapped, placement.spawned) = (scene.tapped().contains(slot), card.is_spawned());
        }
        seats[layout.holder(area).unwrap().index()].cards.push(placement);
    }
    Setup { seats, turn: state.table.turn(), active: state.table.active().index(), ..Setup::default() }
}

#[test]
fn a_state_is_plain_data_of_at_most_2_kib() {
    fn size_if_copy<T: Copy + 'static>() -> usize {
        size_of::<T>()
    }
    assert!(size_if_copy::<State<Data<Duel>>>() <= 2048, "{}", size_of::<State<Data<Duel>>>());
}

/// Each match is new, so the solver has answered nothing about it yet.
#[test]
fn starting_listing_and_applying_allocate_nothing() {
    let dealing = Dealing { difficulties: [0, 5], ..Dealing::new(duel::built_in_cards()) };
    for seed in 0..60 {
        let game = dealing.deal(&mut Random::new(seed)).unwrap().game;
        let (mut random, mut actions) = (Random::new(seed), Vec::with_capacity(256));
        let counted = allocation_counter::measure(|| {
            for _ in 0..30 {
                let mut state = game.start(random.bits(), &mut ());
                while game.outcome(&state).is_none() {
                    game.legal_actions(&state, &mut actions);
                    game.apply(&mut state, actions[random.below(actions.len())], &mut ()).unwrap();
                }
            }
        });
        assert_eq!(counted.count_total, 0, "deal {seed}");
    }
}
