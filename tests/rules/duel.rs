//! The duel's own rules.

use crate::stage::*;
use manasolve::duel::{DECK, HAND, LANES};
use manasolve::framework::Outcome;

fn with(name: &str, stats: &str) -> String {
    format!(r#"(name: "{name}", type: "unit", cost: "0", stats: {{"attack": 4, "health": 4, {stats}}}),"#)
}

#[test]
fn a_unit_reaches_three_lanes_and_past_an_empty_one() {
    let cards = with("Bird", r#""flying": 1"#) + &with("Archer", r#""ranged": 1"#);
    let targets = |attacker: &str, yours| {
        let labels = stage(&cards, &format!("lane: Pawn, {attacker}"), yours).labels();
        let labels =
            labels.iter().filter_map(|label| label.strip_suffix(&format!(") with {attacker} (lane 2)")));
        labels.map(|label| label.split_once('(').unwrap().1).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(targets("Ox", "lane: Ox, Ox, Ox, Ox"), "lane 1, lane 2, lane 3");
    assert_eq!(targets("Ox", "lane: Ox"), "base, lane 1");
    assert_eq!(targets("Ox", "works: Wall, Wall"), "behind lane 2");
    assert_eq!(targets("Bird", "lane: Ox, Ox; works: Wall"), "base, lane 1, lane 2, behind lane 2");
    assert_eq!(targets("Bird", "lane: Ox, Archer; works: Wall"), "lane 1, lane 2");
}

#[test]
fn a_unit_attacks_once_a_turn_and_not_as_it_arrives_unless_swift() {
    let mut stage = stage(&with("Hare", r#""swift": 1"#), "hand: Ox, Hare", "");
    assert_eq!(stage.act("Play Ox > lane 1").find("Attack"), None);
    assert_eq!(stage.act("Play Hare > lane 2 > with Hare").find("Attack"), None);
    assert_eq!(stage.act("End > End > with Hare > with Ox").life(YOU), 10);
}

#[test]
fn each_stat_and_keyword_in_combat() {
    // The attacker's health, the defender's, and the two bases', after a 4/4 attacks a 2/3 with these.
    for (ours, theirs, expected) in [
        ("", "", (2, 0, 15, 20)),
        ("", r#""resistance": 2"#, (2, 1, 15, 20)),
        (r#""resistance": 1"#, r#""mitigation": 2, "retaliation": 1"#, (2, 0, 15, 20)),
        (r#""ranged": 1"#, "", (4, 0, 15, 20)),
        (r#""pierce": 1"#, "", (2, 0, 15, 19)),
        (r#""drain": 1"#, "", (2, 0, 19, 20)),
        ("", r#""venom": 1"#, (0, 0, 15, 20)),
    ] {
        let defender =
            format!(r#"(name: "D", type: "unit", stats: {{"attack": 2, "health": 3, {theirs}}}),"#);
        let mut stage = stage(
            &(with("A", ours) + &defender + &doing("Hurt", r#"Damage("friendly base", 5)"#)),
            "lane: A; hand: Hurt",
            "lane: D",
        );
        stage.act("Play Hurt > Attack D");
        let left =
            |player, name| if stage.names(player, LANES).is_empty() { 0 } else { stage.body(player, name).1 };
        assert_eq!(
            (left(ME, "A"), left(YOU, "D"), stage.life(ME), stage.life(YOU)),
            expected,
            "{ours} against {theirs}"
        );
    }
}

#[test]
fn a_base_has_all_its_stats() {
    let mods = r#"(name: "Fort", changes: [(on: "base", stats: {"resistance": 1, "repair": 2, "retaliation": 3, "mitigation": 1, "energy": 2})])"#;
    let mut stage = with_mods("", mods, "lane: Ox; hand: Zap", "mod: Fort");
    assert_eq!((stage.act("Attack Keep").life(YOU), stage.body(ME, "Ox")), (19, (2, 2)));
    assert_eq!(stage.act("Play Zap > enemy Keep").life(YOU), 17);
    assert_eq!((stage.act("End").life(YOU), stage.scene().pool(YOU).to_string()), (19, "CC".into()));
}

#[test]
fn an_empty_deck_hurts_more_each_time() {
    let mut stage = stage(&doing("Binge", "Draw(6)"), "hand: Binge", "");
    assert_eq!(
        (stage.act("Play Binge").life(ME), stage.names(ME, DECK).len(), stage.names(ME, HAND).len()),
        (14, 0, 3)
    );
}

#[test]
fn a_game_ends_with_a_base() {
    for (whose, outcome) in
        [("enemy", Outcome::Won(ME)), ("friendly", Outcome::Won(YOU)), ("card", Outcome::Draw)]
    {
        let mut stage =
            stage(&doing("Doom", &format!(r#"Damage("{whose} base", 20), Draw(1)"#)), "hand: Doom", "");
        assert_eq!(
            (stage.act("Play Doom").session.state().table.outcome(), stage.names(ME, HAND).len()),
            (Some(outcome), 0)
        );
    }
}
