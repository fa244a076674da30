use super::*;

fn mistake(text: &str) -> String {
    let level = Level::parse("test.ron", text);
    let game = level.and_then(|level| {
        Solitaire::new(Setup { laws: still_laws(), level }).map_err(|error| error.to_string())
    });
    game.unwrap_err()
}

#[test]
fn a_mistake_in_a_level_is_named_with_its_place() {
    let tile = |tile| level_text(&["f5 Forest", tile], OUT_OF_REACH);
    let fields = |fields: &str| level_text(&["f6 Forest"], fields);
    let besides = |field| fields(&format!("{OUT_OF_REACH}, {field}"));
    let cases = [
        (besides("").replace("version: 1", "version: 2"), "test.ron:1:", "reads version 1"),
        (tile("f6 Swamp"), "test.ron:2:", "`Swamp`"),
        (tile("a1 Forest"), "test.ron:2:", "no cell `a1`"),
        (tile("f5 Water"), "`world`", "two tiles at f5"),
        (tile("f6 Water, water: 5"), "`world` at f6", "from 1 to 4, not 5"),
        (tile("f6 Forest, water: 1"), "`world` at f6", "only Water"),
        (tile("f6 Forest, village: (Lodge, 0)"), "`world` at f6", "1 to 12 houses"),
        (level_text(&[], OUT_OF_REACH), "test.ron: `world`", "needs a tile"),
        (fields(""), "test.ron: `objectives`", "not 0"),
        (fields("objectives: [Green(NaN)]"), "test.ron:3:", "not NaN"),
        (fields("objectives: [Restore, Together([Tiles(92)])]"), "test.ron: objective 2", "room for 91"),
        (fields("objectives: [Together([])]"), "test.ron: objective 1", "empty"),
        (besides("turns: 3"), "test.ron:3:", "`turns`"),
        (besides("hand: (plays: 0)"), "test.ron: `hand`", "at least 1"),
        (besides("modes: [FaceUp]"), "test.ron: FaceUp", "needs `years`"),
        (besides("modes: [Sandbox]"), "test.ron: Sandbox", "no `objectives`"),
        (besides("deck: [(255, Ability(Sow)), (1, Ability(Sow))]"), "`deck`", "not 256"),
    ];
    for (text, place, cause) in cases {
        let mistake = mistake(&text);
        assert!(mistake.starts_with(place) && mistake.contains(cause), "{mistake}");
    }
}

#[test]
fn a_level_that_is_empty_cut_short_deep_or_huge_is_refused() {
    let fields = |fields: String| level_text(&["f6 Forest"], &fields);
    let crowded = format!(
        "{OUT_OF_REACH}, modes: [{}], deck: [{}]",
        "LimitedTerrain([]),".repeat(25_000),
        "(255,Ability(Sow)),".repeat(25_000)
    );
    for (text, cause) in [
        (String::new(), "test.ron:1:1: Expected opening `(`"),
        ("(version: 1,\nname: \"A".into(), "test.ron:2:"),
        (fields(format!("objectives: [{}", "Together([".repeat(100_000))), "nested too deeply"),
        (fields(format!("{}: 1", "k".repeat(1_000_000))), "Unexpected field named `kkk"),
        (fields(crowded), "`deck` must have 1 to 255 cards, not 6375000"),
    ] {
        let mistake = mistake(&text);
        assert!(mistake.contains(cause) && mistake.len() < 1000, "{mistake:.1000}");
    }
}

#[test]
fn a_mistake_in_the_laws_is_named_with_its_place() {
    let cases = [
        ("chance: 6", "chance: 101", "laws.ron:21:", "not 101"),
        ("gauge: 20", "gauge: 0", "laws.ron: `villages`", "`gauge`"),
        ("(-1.0, Desert)", "(1.0, Desert)", "laws.ron: `terrain`", "Scrub would both rise and fall"),
        ("[Sow, Build, Rain]", "[Sow, Sow]", "laws.ron: `villages`", "Farm has an ability twice"),
        ("Mine: [Build, Calm, Rain],", "", "laws.ron:", "Mine is missing"),
    ];
    for (sound, unsound, place, cause) in cases {
        let mistake =
            Laws::parse("laws.ron", &include_str!("../laws.ron").replace(sound, unsound)).unwrap_err();
        assert!(mistake.starts_with(place) && mistake.contains(cause), "{mistake}");
    }
}

#[test]
fn the_levels_in_the_manual_load() {
    for block in manasolve_docs::blocks("ron level") {
        let level = Level::parse(&block.page, &block.text).unwrap();
        let game = Solitaire::new(Setup { laws: still_laws(), level }).unwrap();
        assert!(!hand(&Session::new(game, 0)).is_empty());
    }
}
