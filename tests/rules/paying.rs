//! Costs, which all go through the solver.

use crate::stage::*;
use manasolve::duel::{DISCARD, SOURCES};
use manasolve::framework::{IllegalAction, Random, Slots};
use manasolve::{Board, Cost, Source};

pub(crate) fn source(name: &str, mana: &str) -> String {
    format!(r#"(name: "{name}", type: "source", abilities: [Mana("{mana}")]),"#)
}

/// The reference is the solver itself, asked afresh. So this checks all that the engine puts around it.
#[test]
fn legal_plays_and_payments_are_the_solvers() {
    let sources = [
        "W",
        "U",
        "B",
        "W|U",
        "U|B",
        "CC",
        "{1}: WU",
        "C; 1 life: W|B",
        "snow U",
        "any",
        "WW|UU",
        "C; {1}: any",
        "R",
        "G",
        "R|G",
        "G|W",
        "BB",
        "B|R",
    ];
    let costs = ["W", "2U", "WWU", "1 W/B W/B", "2/W 2/U", "1 B/P", "X U", "S 1", "C C", "WUB", "6"];
    let name = |mana: &str| format!("s{}", sources.iter().position(|other| *other == mana).unwrap());
    let cards = sources.map(|mana| source(&name(mana), mana)).concat()
        + &costs.map(|cost| spell(&format!("c {cost}."), cost, "")).concat();
    let mut random = Random::new(5);
    for _ in 0..150 {
        // With every source in the match, some are of classes that no signature can count.
        let known = if random.below(2) == 0 { &sources[..] } else { &sources[..12] };
        let field: Vec<_> = (0..random.below(9)).map(|_| known[random.below(known.len())]).collect();
        let list = |names: Vec<String>| names.join(", ");
        let hand: Vec<_> = (0..8).map(|_| costs[random.below(costs.len())]).collect();
        let exile = list(known.iter().map(|mana| name(mana)).collect());
        let in_play = if field.is_empty() {
            String::new()
        } else {
            format!("field: {}", list(field.iter().map(|mana| name(mana)).collect()))
        };
        let mine = format!(
            "exile: {exile}; {in_play}; hand: {}",
            list(hand.iter().map(|cost| format!("c {cost}.")).collect())
        );
        let board =
            Board::new(&field.iter().map(|mana| mana.parse().unwrap()).collect::<Vec<Source>>()).unwrap();
        let start = stage(&cards, &mine, "").session;
        // The second round is answered from memory.
        for text in hand.iter().chain(&hand) {
            let (cost, mut stage): (Cost, _) = (text.parse().unwrap(), Stage::of(start.clone()));
            let offered =
                stage.labels().iter().filter(|label| label.starts_with(&format!("Play c {text}."))).count()
                    as u32;
            assert_eq!(offered.checked_sub(1), board.query(&cost).max_x().unwrap(), "{text} on {field:?}");
            if let Ok(payment) = board.pay(&cost) {
                stage.act(&format!("Play c {text}."));
                let tapped = stage.scene().tapped().map(|slot| {
                    stage
                        .scene()
                        .definition(stage.scene().table().card(slot).unwrap())
                        .mana()
                        .unwrap()
                        .clone()
                });
                assert!(
                    Board::new(&tapped.collect::<Vec<_>>())
                        .unwrap()
                        .query(&cost)
                        .life(payment.life() + 1)
                        .can_pay()
                        .unwrap()
                );
                assert_eq!(stage.life(ME), 20 - payment.life() as i16, "{text} on {field:?}");
            }
        }
    }
}

#[test]
fn x_is_chosen_with_the_play() {
    let mut stage = stage(
        &spell("Blast", "X U", r#"OnPlay(do: [Damage("enemy base", X)])"#),
        "hand: Blast; field: U, W, W",
        "",
    );
    assert_eq!(stage.labels()[..3], [0, 1, 2].map(|x| format!("Play Blast {{X}}{{U}} with X = {x}")));
    assert_eq!((stage.act("X = 2").life(YOU), stage.tapped().len()), (18, 3));
}

#[test]
fn a_player_can_pay_their_own_way() {
    let cards = spell("Hymn", "1 B/P", "") + &source("Rock", "CC");
    let start = stage(&cards, "hand: Hymn; field: W, U, B, Rock", "field: B");
    let pay = |names: &[&str], theirs: Slots| {
        let mut stage = Stage::of(start.session.clone());
        let sources = names.iter().map(|name| stage.slot(ME, name)).collect::<Slots>() | theirs;
        let outcome = stage.session.apply(stage.find("Play Hymn").unwrap().paid_with(sources).unwrap());
        assert!(outcome.is_ok() || stage.session.state() == start.session.state());
        let replayed =
            manasolve::framework::Session::resume(stage.session.game().clone(), &stage.session.record());
        assert_eq!(replayed.unwrap().state(), stage.session.state());
        outcome.map(|()| (stage.tapped().join(" "), stage.life(ME), stage.scene().pool(ME).to_string()))
    };
    assert_eq!(pay(&["U", "B"], Slots::NONE), Ok(("U B".into(), 20, "".into())));
    assert_eq!(pay(&["U"], Slots::NONE), Ok(("U".into(), 18, "".into())));
    assert_eq!(pay(&["B", "Rock"], Slots::NONE), Ok(("B Rock".into(), 20, "C".into())));
    assert_eq!(pay(&[], Slots::NONE), Err(IllegalAction));
    assert_eq!(pay(&["W"], start.slot(YOU, "B").into()), Err(IllegalAction));
}

#[test]
fn cost_changes_are_abilities() {
    let cards = unit("Patron", r#"Cheaper(on: "friendly action", by: "U")"#)
        + &unit("Tax", r#"Dearer(on: "enemy card", by: "1", times: Count("friendly unit"))"#)
        + &spell("Plain", "1U", "")
        + &spell("Late", "4", r#"Cheaper(on: This, by: "1", times: Count("friendly discard"))"#);
    let taps = |mine: &str, yours, card: &str| {
        let mut stage = stage(&cards, &format!("hand: {card}; field: W, W, W; {mine}"), yours);
        stage.find("Play").map(|_| stage.act("Play").tapped().len())
    };
    assert_eq!(
        [taps("", "", "Plain"), taps("lane: Patron", "", "Plain"), taps("", "lane: Patron", "Plain")],
        [None, Some(1), None]
    );
    assert_eq!(
        [taps("lane: Patron", "lane: Tax, Ox", "Plain"), taps("lane: Patron", "lane: Tax, Tax", "Plain")],
        [Some(3), None]
    );
    assert_eq!(
        [taps("", "", "Late"), taps("discard: Ox, Ox", "", "Late"), taps("", "lane: Tax", "W")],
        [None, Some(2), Some(0)]
    );
}

#[test]
fn floating_mana_lasts_the_turn_and_a_consumed_source_is_discarded() {
    let cards =
        source("Cell", "consume: BBB") + &spell("One", "B", "") + &doing("Ritual", r#"AddMana("UU")"#);
    let mut stage = stage(&cards, "hand: One, One, Ritual; field: Cell", "");
    assert_eq!(stage.act("Play One > Play Ritual > Play One").scene().pool(ME).to_string(), "UUB");
    assert_eq!((stage.names(ME, SOURCES).len(), stage.names(ME, DISCARD)[0]), (0, "Cell"));
    assert_eq!(stage.act("End").scene().pool(ME).total(), 0);
}

#[test]
fn restricted_mana_goes_by_types_and_tags_and_does_not_float() {
    let cards = source("Den", "CC only beast")
        + &spell("Plain", "1", "")
        + r#"(name: "Cub", type: "unit", tags: "beast", cost: "1"),"#;
    let mut stage = stage(&cards, "hand: Plain, Cub; field: Den", "");
    assert_eq!(stage.find("Plain"), None);
    assert_eq!(stage.act("Play Cub > lane 1").scene().pool(ME).total(), 0);
}

#[test]
fn a_source_cannot_pay_for_its_own_ability_and_one_is_played_a_turn() {
    let cards = r#"(name: "Mill", type: "source", abilities: [Mana("W"), Activated(cost: "1", do: [ExtraPlay("source")])]),"#;
    let mut stage = stage(cards, "hand: U, B; field: Mill", "");
    assert_eq!(stage.find("Use"), None);
    assert_eq!(stage.act("Play U").find("Play"), None);
    assert_eq!(stage.act("Use Mill > Play B").tapped(), ["Mill", "U"]);
}

#[test]
fn life_is_never_paid_down_to_nothing() {
    let cards = doing("Bleed", r#"Damage("friendly base", 17)"#) + &spell("Pact", "B/P", "");
    let mut stage = stage(&cards, "hand: Bleed, Pact, Pact", "");
    assert_eq!((stage.act("Play Bleed > Play Pact").life(ME), stage.find("Pact")), (1, None));
}

#[test]
fn a_unit_is_tapped_for_mana_only_if_nothing_else_will_do() {
    let cards = unit("Elf", r#"Mana("W")"#) + &source("Dual", "W|U") + &spell("Two", "2", "");
    let mut stage = stage(&cards, "lane: Elf, Elf; hand: Two, Two; field: W, Dual, Dual", "");
    assert!(!stage.act("Play Two").tapped().contains(&"Elf"));
    assert_eq!(stage.act("Play Two").tapped(), ["Elf", "W", "Dual", "Dual"]);
}

#[test]
fn a_consumed_sources_aura_ends_before_the_card_asks_anything() {
    let cards = r#"(name: "Well", type: "source", abilities: [Mana("consume: W"), Aura(on: "friendly unit", stats: {"health": 3})]),
        (name: "Cub", type: "unit", cost: "W"),"#;
    let mut stage = stage(cards, "lane: Pawn; hand: Zap, Cub; field: Well", "");
    assert_eq!(stage.act("Play Zap > Pawn > Play Cub").names(ME, manasolve::duel::LANES), [""; 0]);
}
