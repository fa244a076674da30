//! The built-in cards, decks, the generator, the AI and simulation.

use manasolve::ManaType::{self, Blue, Green, Red, White};
use manasolve::ai::{Agent, Budget, Report, Simulation};
use manasolve::duel::{self, Dealing, Deck, Recipe, Tactic, VOCABULARY};
use manasolve::framework::{Event, Game, Player, Random, Session, Transition, conform};
use manasolve::rules::{Definition, Match, Rarity};
use manasolve::{ManaTypes, SymbolKind};
use std::collections::BTreeSet;
use std::time::Duration;

fn cards_of(deck: &Deck) -> impl Iterator<Item = &'static Definition> {
    deck.cards
        .iter()
        .flat_map(|(name, copies)| vec![duel::built_in_cards().card(name).unwrap(); usize::from(*copies)])
}

fn generate(recipe: Recipe) -> Deck {
    recipe.generate(duel::built_in_cards()).unwrap().deck
}

fn simulate(dealing: &Dealing, simulation: &Simulation) -> Report {
    Report { seconds: 0.0, ..simulation.run(|_, random| dealing.deal(random), |_| {}).unwrap() }
}

#[test]
fn the_set_has_every_kind_of_cost_ability_source_and_mod() {
    let (set, text) =
        (duel::built_in_cards(), duel::BUILT_IN_FILES.iter().map(|(_, text)| *text).collect::<String>());
    assert!(set.cards().filter(|card| card.rarity() != Rarity::Token).count() >= 100);
    for kind in [
        "OnPlay",
        "Activated",
        "Triggered",
        "Keyword",
        "Restore",
        "Aura",
        "Instead",
        "Mana",
        "OwnMana",
        "Cheaper",
        "Dearer",
        "Forms",
    ] {
        assert!(text.contains(&format!("[{kind}(")) || text.contains(&format!(" {kind}(")), "{kind}");
    }
    let symbols: Vec<_> = set.cards().flat_map(|card| card.cost().symbols()).collect();
    assert!(
        [SymbolKind::TwoHybrid, SymbolKind::Phyrexian, SymbolKind::X]
            .iter()
            .all(|kind| symbols.iter().any(|symbol| symbol.kind() == *kind))
    );
    assert!(symbols.iter().any(|symbol| symbol.kind() == SymbolKind::Typed && symbol.types().count() == 2));
    let tags: BTreeSet<_> = set.cards().flat_map(Definition::tags).collect();
    assert!(["dual", "triple", "converter", "leader", "mercenary"].iter().all(|tag| tags.contains(tag)));
    let mods = |words: &str| {
        set.mods()
            .iter()
            .filter(|found| !found.is_environment() && found.text()[0].starts_with(words))
            .count()
    };
    assert!(
        [
            mods("Start with"),
            mods("Each") - mods("Each base"),
            mods("Each base has [When"),
            mods("Each base has +")
        ]
        .iter()
        .all(|&count| count >= 3)
    );
    assert!(set.mods().iter().filter(|found| found.is_environment()).count() >= 3);
}

#[test]
fn the_duel_conforms() {
    let dealing = Dealing::new(duel::built_in_cards());
    (0..40).for_each(|seed| {
        conform(&dealing.deal(&mut Random::new(seed)).unwrap().game, seed..seed + 1).unwrap()
    });
}

#[test]
fn random_games_end_and_play_every_card() {
    play_at_random(600, 5, [0, 9]);
}

#[test]
#[ignore = "it takes a minute"]
fn a_million_random_games_end_and_play_every_card() {
    play_at_random(1000, 1000, [0, 0]);
}

fn play_at_random(deals: u64, games: u64, difficulties: [u8; 2]) {
    let (set, mut played, mut actions) = (duel::built_in_cards(), BTreeSet::new(), Vec::new());
    for seed in 0..deals {
        let (mut random, mut events) = (Random::new(seed), Vec::new());
        let game = Dealing { difficulties, ..Dealing::new(set) }.deal(&mut random).unwrap().game;
        for _ in 0..games {
            let mut state = game.start(random.bits(), &mut events);
            while game
                .advance(&mut state, &mut actions, |_, actions| random.below(actions.len()), &mut events)
                .is_ok()
            {}
            assert!(
                game.outcome(&state).is_some_and(|outcome| outcome != manasolve::framework::Outcome::Endless)
            );
        }
        let plays =
            events.iter().filter_map(Event::transition).filter(|(_, class)| *class == Transition::Play);
        let cards: BTreeSet<_> = plays.map(|(card, _)| card).collect();
        played.extend(cards.into_iter().map(|card| game.definition(card).name().to_owned()));
    }
    let unplayed: Vec<_> = set
        .cards()
        .filter(|card| card.rarity() != Rarity::Token && !played.contains(card.name()))
        .map(Definition::name)
        .collect();
    assert_eq!(unplayed, ["Stronghold"]);
}

#[test]
fn the_first_mulligan_is_free_and_the_second_costs_a_card() {
    let deck = generate(Recipe::new(Red, Green, Tactic::Units));
    let mut session = Session::new(duel::matchup(duel::built_in_cards(), [&deck; 2], None).unwrap(), 1);
    let mulligan = manasolve::rules::Action::Own(duel::Move::Mulligan);
    let sizes = [(); 3].map(|()| {
        session.apply(mulligan).ok().map(|()| session.state().table.pile(duel::HAND.of(Player::FIRST)).len())
    });
    assert_eq!(sizes, [Some(6), Some(5), None]);
    assert_eq!(session.state().table.pile(duel::RESERVE.of(Player::FIRST)).len(), 2);
}

#[test]
fn a_deck_follows_its_recipe() {
    let share = |recipe: Recipe, counts: &dyn Fn(&Definition) -> bool| {
        let decks: Vec<_> = (0..20).map(|seed| generate(Recipe { seed, ..recipe })).collect();
        let spells: Vec<_> =
            decks.iter().flat_map(cards_of).filter(|card| !card.is(VOCABULARY.card_type("source"))).collect();
        assert!(decks.iter().all(|deck| deck.size() == 60
            && deck.seat(duel::built_in_cards()).is_ok()
            && deck.leader.is_some()));
        100 * spells.iter().filter(|card| counts(card)).count() / spells.len()
    };
    let recipe = Recipe::new(Red, Blue, Tactic::Balanced);
    let [red, blue] = [ManaTypes::R, ManaTypes::U].map(|color| share(recipe, &|card| card.colors() == color));
    assert!((55..=65).contains(&(100 * red / (red + blue))), "{red} {blue}");
    assert_eq!(
        share(recipe, &|card| !card.colors().is_empty() && !card.colors().intersects(recipe.colors())),
        0
    );
    let tagged = |tactic, tag| share(Recipe { tactic, ..recipe }, &|card| card.tags().any(|own| own == tag));
    for (tag, keenest) in
        [("fighter", Tactic::Units), ("guardian", Tactic::Defensive), ("removal", Tactic::Control)]
    {
        assert_eq!(Tactic::ALL.into_iter().max_by_key(|&tactic| tagged(tactic, tag)), Some(keenest));
    }
    let rare = [0, 4, 9]
        .map(|difficulty| share(Recipe { difficulty, ..recipe }, &|card| card.rarity() >= Rarity::Rare));
    assert!(rare[0] < rare[1] && rare[1] < rare[2], "{rare:?}");
    assert_eq!(generate(recipe), generate(recipe));
    assert_ne!(generate(recipe), generate(Recipe { seed: 1, ..recipe }));
}

const THIN: &str = r#"(version: 1, cards: [
    (name: "Knight", type: "unit", tags: "basic", cost: "WWW", stats: {"attack": 2, "health": 2}),
    (name: "Sprite", type: "unit", tags: "basic", cost: "4U", stats: {"attack": 1, "health": 1}),
    (name: "Imp", type: "unit", cost: "R", stats: {"attack": 1, "health": 1}),
    (name: "Field", type: "source", tags: "basic", abilities: [Mana("W")]),
    (name: "Pond", type: "source", tags: "basic", abilities: [Mana("U")]),
    (name: "Vent", type: "source", tags: "basic", abilities: [Mana("R")]),
    (name: "Shore", type: "source", abilities: [Mana("W|U")]),
])"#;

#[test]
fn sources_follow_what_the_costs_need_and_not_the_count_of_cards() {
    let set = duel::load_cards(&[("thin.ron", THIN)]).unwrap();
    let deck = Recipe::new(Blue, White, Tactic::Units).generate(&set).unwrap().deck;
    let copies = |name| deck.cards.iter().find(|(card, _)| card == name).map_or(0, |(_, copies)| *copies);
    assert!(
        copies("Sprite") > copies("Knight") && copies("Field") > copies("Pond") && copies("Shore") == 4,
        "{deck}"
    );
}

#[test]
fn a_thin_set_gets_the_nearest_deck_or_a_clear_error() {
    let set = duel::load_cards(&[("thin.ron", THIN)]).unwrap();
    let made = Recipe::new(Red, Red, Tactic::Units).generate(&set).unwrap();
    assert_eq!(
        (&made.deck.cards[..], made.notes.last().unwrap().as_str()),
        (&[("Imp".into(), 4), ("Vent".into(), 16)][..], "the set gives only 20 cards, not 60")
    );
    let error = Recipe::new(Green, Green, Tactic::Units).generate(&set).unwrap_err();
    assert_eq!(error.to_string(), "the set has no card for a deck of the colors G");
    assert_eq!(simulate(&Dealing::new(&set), &Simulation::new(vec![Agent::Random; 2], 64)).games, 64);
}

#[test]
fn a_deck_reads_back_however_it_is_typed() {
    let (set, deck) = (
        duel::built_in_cards(),
        generate(Recipe { difficulty: 3, ..Recipe::new(White, Green, Tactic::Control) }),
    );
    let deck = Deck { mods: vec!["Thick Plating".into()], ..deck };
    let text = deck.to_string();
    let typed = format!(
        "\u{feff}# Mine\n{}\n\n",
        text.to_uppercase().replace("\n2 ", "\n  2x\t").replace("\n3 ", "\n3,")
    );
    for text in [&text, &typed, &typed.replace('\n', "\r\n"), &typed.replace('\n', "\r")] {
        assert_eq!(Deck::parse(text, set).as_ref(), Ok(&deck));
    }
}

#[test]
fn a_bad_deck_names_each_cause_and_line() {
    let refusal = |text: &str| Deck::parse(text, duel::built_in_cards()).unwrap_err().to_string();
    let expected = "line 1: unknown card `Moss Stalkr`: did you mean `Moss Stalker`?\nline 3: `Militia` is a token, not a card for the deck\n\
        line 4: `Old Grove` is a card for the deck, not a leader\nline 5: a deck cannot have 999 copies of a card";
    assert_eq!(refusal("4 Moss Stalkr\n\nMilitia\nleader: Old Grove\n999 Old Grove"), expected);
    assert_eq!(
        refusal("3 Moss Stalker\n2 moss stalker\n20 Old Grove"),
        "a deck has at most 4 copies of `Moss Stalker`"
    );
    assert_eq!(refusal(""), "a deck has 20 to 60 cards, not 0");
    assert_eq!(
        refusal("version: 2"),
        "line 1: this deck has format version 2, and this program reads version 1"
    );
}

#[test]
fn difficulty_raises_the_base_and_changes_no_card() {
    let [easy, hard] =
        [0, 9].map(|difficulty| Deck { difficulty, ..generate(Recipe::new(Red, Red, Tactic::Units)) });
    let game = duel::matchup(duel::built_in_cards(), [&easy, &hard], None).unwrap();
    let (scene, printed) = (game.scene(game.position()), duel::built_in_cards());
    let [easy, hard] =
        [Player::FIRST, Player::SECOND].map(|player| scene.stats(scene.life_card(player).unwrap()));
    let stats = ["health", "resistance", "repair", "retaliation", "mitigation", "energy"]
        .map(|name| VOCABULARY.stat(name));
    assert!(stats.into_iter().all(|stat| hard[stat] > easy[stat]));
    let mut cards =
        game.position().table.pile(duel::DECK.of(Player::SECOND)).map(|card| game.definition(card));
    assert!(cards.all(|card| std::ptr::eq(card, printed.card(card.name()).unwrap())));
}

#[test]
fn a_game_depends_only_on_the_seed_and_its_number() {
    let dealing = Dealing::new(duel::built_in_cards());
    let whole = Simulation {
        seed: 9,
        threads: 1,
        lifecycle: true,
        ..Simulation::new(vec![Agent::Greedy, Agent::Random], 150)
    };
    let (report, part) = (simulate(&dealing, &whole), |games| {
        simulate(&dealing, &Simulation { games, threads: 3, ..whole.clone() })
    });
    assert_eq!(part(0..37).merged(part(37..150)), report);
    assert_ne!(simulate(&dealing, &Simulation { seed: 10, ..whole.clone() }), report);
    assert_eq!(report.players[0].wins + report.players[1].wins + report.draws, 150);
    // In an odd game, the first player sits second.
    let replayed = whole.replay(41, |_, random| dealing.deal(random)).unwrap().state().table.outcome();
    assert_eq!(
        replayed,
        Some(manasolve::framework::Outcome::Won(Player::ALL[part(41..42).players[0].wins as usize]))
    );
}

#[test]
fn stronger_players_and_harder_decks_win_more() {
    let rate = |agents: [Agent; 2], difficulties, games| {
        let report = simulate(
            &Dealing { difficulties, ..Dealing::new(duel::built_in_cards()) },
            &Simulation::new(agents.to_vec(), games),
        );
        report.players[0].interval().0
    };
    assert!(rate([Agent::Greedy, Agent::Random], [0; 2], 100) > 0.7);
    assert!(rate([Agent::mcts(200), Agent::Random], [0; 2], 40) > 0.7);
    let wins = [0, 3, 9].map(|difficulty| {
        let deck =
            |difficulty| Some(generate(Recipe { difficulty, ..Recipe::new(Red, Green, Tactic::Balanced) }));
        let dealing = Dealing { decks: [deck(difficulty), deck(0)], ..Dealing::new(duel::built_in_cards()) };
        simulate(&dealing, &Simulation::new(vec![Agent::Greedy; 2], 200)).sides[0].wins
    });
    assert!(wins[0] < wins[1] && wins[1] < wins[2], "{wins:?}");
}

#[test]
fn a_player_sees_no_secret_and_leaves_the_games_chance_alone() {
    let deck = generate(Recipe::new(Blue, ManaType::Black, Tactic::Control));
    let game: Match<_> = duel::matchup(duel::built_in_cards(), [&deck; 2], None).unwrap();
    let (mut session, mut random) = (Session::new(game.clone(), 3), Random::new(1));
    let timed = Agent::Mcts { budget: Budget::Time(Duration::from_millis(1)), threads: 2 };
    while let Some(player) = session.to_act().filter(|_| session.actions().len() < 40) {
        let (view, seed) = (session.view(player), random.bits());
        let other_secrets = game.view(&game.sample(&view, seed), player);
        for agent in [Agent::Random, Agent::Greedy, Agent::mcts(50), Agent::mcts(50).on_threads(3)] {
            assert_eq!(
                agent.choose(&game, &view, &mut Random::new(seed)),
                agent.choose(&game, &other_secrets, &mut Random::new(seed))
            );
            assert_eq!(
                agent.choose(&game, &session.view(Player::ALL[1 - player.index()]), &mut random),
                None
            );
        }
        session.apply(timed.choose(&game, &view, &mut random).unwrap()).unwrap();
    }
    assert_eq!(Session::resume(game, &session.record()).unwrap().state(), session.state());
}

#[test]
fn players_read_from_their_names() {
    for name in ["random", "greedy", "mcts:1000", "mcts:250ms"] {
        assert_eq!(name.to_uppercase().parse::<Agent>().unwrap().to_string(), name);
    }
    assert!(["mcts", "mcts:0", "mcts:-1", "smart", ""].iter().all(|name| name.parse::<Agent>().is_err()));
}

#[test]
fn the_deal_sets_off_no_trigger() {
    let deck =
        Deck::parse("mod: Standing Army\n4 Sleeper Under Ice\n16 Tide Pool", duel::built_in_cards()).unwrap();
    let game = duel::matchup(duel::built_in_cards(), [&deck; 2], None).unwrap();
    let is_trigger = |event: &Event| matches!(event, Event::Note(note) if note.what == "trigger");
    assert!(!(0..10).any(|seed| Session::new(game.clone(), seed).events().iter().any(is_trigger)));
}

/// Equal decks win half of their games, and the luck of a few deals must not hide that.
#[test]
fn intervals_cover_the_true_rate() {
    let dealing = Dealing::new(duel::built_in_cards());
    let decks =
        [generate(Recipe::new(Red, Green, Tactic::Units)), generate(Recipe::new(Red, Green, Tactic::Units))]
            .map(Some);
    let covers = |seed| {
        let report = simulate(
            &Dealing { decks: decks.clone(), ..dealing.clone() },
            &Simulation { seed, ..Simulation::new(vec![Agent::Random; 2], 1280) },
        );
        let (low, high) = report.sides[0].interval();
        assert!(high - low < 0.15);
        (low..high).contains(&0.5)
    };
    assert!((0..10).filter(|&seed| covers(seed)).count() >= 8);
}

#[test]
fn progress_counts_every_game_once() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    let dealing = Dealing::new(duel::built_in_cards());
    for (agent, games) in [(Agent::Random, 20_001), (Agent::Greedy, 9)] {
        let (simulation, told) = (Simulation::new(vec![agent; 2], games), AtomicU64::new(0));
        simulation.run(|_, random| dealing.deal(random), |more| _ = told.fetch_add(more, Relaxed)).unwrap();
        assert_eq!(told.into_inner(), games);
    }
}
