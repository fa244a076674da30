//! Reading cards. Every card here is made up for these tests.

#![cfg(feature = "cards")]
#![allow(missing_docs)]

use manasolve::cards::{CardError, Catalog, Cause, Face, Fact, Facts, ManaAbilities};
use manasolve::{ManaTypes, Tags};
use serde_json::json;

fn abilities(type_line: &str, text: &str) -> ManaAbilities {
    let card = json!({"name": "Orrin, the Test", "type_line": type_line, "oracle_text": text});
    Catalog::read(card.to_string().as_bytes()).unwrap().permanent("orrin, the test").unwrap().mana().unwrap()
}

/// The source's text, without its tags.
fn source(text: &str, facts: &Facts) -> String {
    abilities("Land", text)
        .source(facts)
        .unwrap_or_else(|error| panic!("{error}"))
        .tagged([""; 0])
        .to_string()
}

#[test]
fn abilities_that_need_no_facts() {
    for (text, expected) in [
        ("{T}: Add {W}, {U}, or {B}.\nThis land enters tapped.", "W|U|B"),
        (
            "{T}: Add {C}. (A reminder: add {G}.)\n{B/R}, {T}: Add {B}{B}, {B}{R}, or {R}{R}.",
            "C; {B/R}: BB|BR|RR",
        ),
        ("{T}: Add {G}. Orrin deals 2 damage to you.", "2 life: G"),
        ("Whenever this land becomes tapped, it deals 1 damage to you.\n{T}: Add {R}.", "1 life: R"),
        (
            "{2}, {T}, Pay 3 life, Sacrifice this land: Add two mana of any one color.",
            "{2} + 3 life + consume: WW|UU|BB|RR|GG",
        ),
        ("{T}: Add three mana in any combination of {R} and/or {G}. You gain 1 life.", "(R|G)*3"),
        ("Odd Old Words — {T}: Add {U}.", "U"),
        ("{T}: Add seven {U}.", "U*7"),
        ("{T}: Add {W}. Spend this mana only to cast instant or sorcery spells.", "W only instant|sorcery"),
        ("{T}: Add {C}. This mana can't be spent to cast a nonartifact spell.", "C only artifact|ability:*"),
        ("{T}: Add {G}{G}. This mana can't be spent to pay generic mana costs.", "GG nongeneric"),
        (
            "{T}: Add {G}. Spend this mana only to cast legendary Elf spells or activate abilities of Elves.",
            "G only legendary&elf|legendary&changeling|ability:elf|ability:changeling",
        ),
        ("+1: Add {R}{R}.\n{T}: Exile target card. Add {B}.\nWhen this land enters, add {G}.", "none"),
    ] {
        assert_eq!(source(text, &Facts::default()), expected, "{text}");
    }
    assert_eq!(
        abilities("Snow Land — Forest Island", "").source(&Facts::default()).unwrap().to_string(),
        "snow U|G"
    );
}

#[test]
fn abilities_that_depend_on_the_game() {
    let facts = Facts {
        amount: Some(3),
        condition: Some(true),
        colors: Some(ManaTypes::W | ManaTypes::C),
        chosen_type: Some("Aura".into()),
    };
    for (text, fact, expected) in [
        ("{T}: Add {G}{G} for each Moth you control.", Fact::Amount, "GGGGGG"),
        (
            "{T}: Add X mana in any combination of colors, where X is your speed.",
            Fact::Amount,
            "(W|U|B|R|G)*3",
        ),
        (
            "{T}, Remove any number of moss counters from this land: Add {U} for each moss counter removed this way.",
            Fact::Amount,
            "consume: UUU",
        ),
        ("{1}: Add {B}.", Fact::Amount, "3 {1}: B"),
        ("{T}: Add {R}. Activate only if you control a Moth.", Fact::Condition, "R"),
        ("{T}: Add {C}. If you control a Moth, add {C}{C} instead.", Fact::Condition, "CC"),
        ("{T}, Sacrifice a Moth: Add {B}{B}.", Fact::Condition, "consume: BB"),
        ("Exile this card from your graveyard: Add {B}.", Fact::Condition, "consume: B"),
        ("LEVEL 3+\n{T}: Add {G}.", Fact::Condition, "G"),
        ("Max speed — {T}: Add {G}.", Fact::Condition, "G"),
        ("{T}: Add {U}. Spend this mana only to cast foretold spells.", Fact::Condition, "U only *"),
        ("{T}: Add one mana of any color that a Moth you control could produce.", Fact::Colors, "W"),
        ("{T}: Add one mana of any type that a Moth you control could produce.", Fact::Colors, "W|C"),
        ("{T}: Add {G} or one mana of the chosen color.", Fact::Colors, "W|G"),
        (
            "{T}: Add {B}. Spend this mana only to cast a spell of the chosen type.",
            Fact::ChosenType,
            "B only aura",
        ),
    ] {
        assert_eq!(source(text, &facts), expected, "{text}");
        let unanswered = abilities("Land", text).source(&Facts::default());
        assert!(
            matches!(&unanswered, Err(CardError::NeedsFact { question, .. }) if question.fact == fact),
            "{text}: {unanswered:?}"
        );
    }
    let failed = Facts { condition: Some(false), ..Facts::default() };
    assert_eq!(
        source("{T}: Add {R}. Activate only if you control a Moth.\n{T}: Add {C}.", &failed),
        "nothing; C"
    );
}

#[test]
fn what_is_not_understood_never_becomes_mana() {
    for (text, cause) in [
        ("{T}, Hum a tune: Add {G}.", Cause::Cost),
        ("{G/P}, {T}: Add {G}{G}.", Cause::Cost),
        ("{T}: Add {G} unless any player pays {1}.", Cause::Mana),
        ("{T}: Add {G}. Spend this mana only to pay upkeep costs.", Cause::Restriction),
        ("{T}: Add {G}. Sacrifice all lands.", Cause::SideEffect),
        ("{T}: Add {G}.\nWhenever you tap this land for mana, discard your hand.", Cause::SideEffect),
        ("{T}: Add {G}.\nWhenever you tap a Forest for mana, add an additional {G}.", Cause::Triggered),
        ("Lands you control have \"{T}: Add {U}.\"", Cause::Granted),
        ("All lands are Forests in addition to their other types.", Cause::Granted),
        ("You may have this land enter as a copy of any Moth.", Cause::Granted),
        ("Whenever you tap a Moth for {C}, add an additional {C}.", Cause::Triggered),
        ("{3}, {T}: Double the amount of each type of unspent mana you have.", Cause::Mana),
        ("{T}: Add {C}.\nYou may spend mana as though it were mana of any color.", Cause::SideEffect),
        ("{T}: Add {G}.\nSacrifice this land: Add {G}.", Cause::Concurrent),
        ("{T}: Add {G} for each Moth.\n{T}: Add {U} for each Newt.", Cause::SecondFact),
    ] {
        let read = abilities("Land", text);
        assert_eq!(read.unread().iter().map(|unread| unread.cause).collect::<Vec<_>>(), [cause], "{text}");
        let error = read
            .source(&Facts { amount: Some(1), condition: Some(true), ..Facts::default() })
            .unwrap_err()
            .to_string();
        assert!(error.contains("Orrin, the Test") && error.contains(text.lines().last().unwrap()), "{error}");
    }
    let partial = abilities("Land", "{T}: Add {C}.\n{T}, Hum a tune: Add {G}.").without_unread();
    assert_eq!(partial.source(&Facts::default()).unwrap().to_string(), "C");
}

fn sample() -> Vec<serde_json::Value> {
    let face = |name, cost, kind, text| json!({"name": name, "mana_cost": cost, "type_line": kind, "oracle_text": text});
    vec![
        json!({"name": "Æsa’s Café", "layout": "token", "type_line": "Token", "oracle_text": ""}),
        face("Æsa’s Café", "", "Land", "{T}: Add {W}."),
        face(
            "Moth Chorus",
            "{X}{W/U}",
            "Kindred Instant — Moth",
            "Convoke (Creatures can help.)\nDraw X cards.",
        ),
        face("Tin Moth", "{G}", "Artifact Creature — Moth", "Devoid\n{T}: Add {G}."),
        json!({"name": "Ebb // Flow", "layout": "split", "card_faces": [face("Ebb", "{U}", "Instant", ""), face("Flow", "{2}{G}", "Sorcery", "")]}),
        json!({"name": "Dig In // Dugout", "layout": "modal_dfc", "card_faces": [face("Dig In", "{R}", "Sorcery", ""), face("Dugout", "", "Land", "{T}: Add {R}.")]}),
        json!({"name": "Blank Slate", "type_line": "Land", "prices": {"usd": null}}),
    ]
}

fn catalog() -> Catalog {
    Catalog::read(serde_json::to_string_pretty(&sample()).unwrap().as_bytes()).unwrap()
}

#[test]
fn names_and_faces() {
    let catalog = catalog();
    assert!(!catalog.permanent("  aesa's   CAFE ").unwrap().mana().unwrap().is_empty());
    assert_eq!(catalog.spell("flow").unwrap().cost().unwrap().to_string(), "{2}{G}");
    assert_eq!(
        catalog.spell("Ebb/Flow").unwrap_err().to_string(),
        "`Ebb/Flow` has several faces: name one of `Ebb`, `Flow`"
    );
    assert_eq!(
        (catalog.spell("Dig In // Dugout").unwrap().name(), catalog.permanent("Dig In").unwrap().name()),
        ("Dig In", "Dugout")
    );
    assert_eq!(
        catalog.card("Moth Chrous").unwrap_err().to_string(),
        "no card is named `Moth Chrous`; did you mean `Moth Chorus`?"
    );
    assert!(matches!(
        catalog.spell("Blank Slate").unwrap().cost(),
        Err(CardError::MissingField { field: "mana_cost", .. })
    ));
    assert!(matches!(
        catalog.spell("Blank Slate").unwrap().mana(),
        Err(CardError::MissingField { field: "oracle_text", .. })
    ));
}

#[test]
fn tags_and_stand_ins() {
    let (catalog, join) = (catalog(), |tags: Tags| tags.iter().collect::<Vec<_>>().join(" "));
    let (chorus, moth) = (catalog.spell("Moth Chorus").unwrap(), catalog.spell("Tin Moth").unwrap());
    assert_eq!(
        join(chorus.tags().unwrap()),
        "kindred instant moth noncreature nonartifact white blue multicolored convoke x"
    );
    assert_eq!(join(moth.tags().unwrap()), "artifact creature moth colorless devoid");
    let source = moth
        .mana()
        .unwrap()
        .source_with(&Facts::default(), moth.stand_ins(&chorus.tags().unwrap()).unwrap())
        .unwrap();
    assert_eq!(source.to_string(), "G; covers 1 only convoke");
}

fn face(type_line: Option<&str>, cost: &str, text: &str) -> Face {
    let card = json!({"name": "Orrin", "mana_cost": cost, "type_line": type_line, "oracle_text": text});
    Catalog::read(card.to_string().as_bytes()).unwrap().spell("Orrin").unwrap()
}

#[test]
fn a_spell_limits_what_pays_for_it() {
    let limit = |cost, text| face(Some("Sorcery"), cost, text).spend_on_x().map_err(|error| error.code());
    assert_eq!(
        limit("{X}", "Draw X cards.\nSpend only blue and/or red mana on X."),
        Ok(Some(ManaTypes::U | ManaTypes::R))
    );
    assert_eq!(limit("{1}", "{X}: Draw X cards. Spend only blue mana on X."), Ok(None));
    for text in [
        "Spend only mana produced by Moths to cast this spell.",
        "You can't spend mana to cast this spell.",
        "Spend only colored mana on X.",
    ] {
        assert_eq!(limit("{X}", text), Err("not_understood"), "{text}");
    }
}

#[test]
fn what_the_file_leaves_out_is_not_guessed() {
    assert!(matches!(face(None, "{1}", "").tags(), Err(CardError::MissingField { field: "type_line", .. })));
    let convoked = face(Some("Creature"), "", "").stand_ins(&["convoke"].into());
    assert!(matches!(convoked, Err(CardError::MissingField { field: "colors", .. })));
    let blank = Facts { chosen_type: Some(" ".into()), ..Facts::default() };
    assert!(
        abilities("Land", "{T}: Add {B}. Spend this mana only to cast a spell of the chosen type.")
            .source(&blank)
            .is_err()
    );
}

#[test]
fn types_and_keywords_in_the_text_are_tags() {
    let has = |text, tag| face(Some("Creature"), "{1}", text).tags().unwrap().iter().any(|own| own == tag);
    assert!(has("Flash; convoke", "convoke") && has("Orrin is also a Moth, Newt, and Toad.", "toad"));
    assert!(
        has("This creature is every creature type (even there).", "changeling")
            && !has("Moths have convoke.", "convoke")
    );
}

#[test]
fn files_as_people_save_them() {
    let lines = sample().iter().map(|card| format!("{card}\r\n\r\n")).collect::<String>();
    let utf16: Vec<u8> = format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [lines.as_bytes(), format!("\u{feff}{lines}").as_bytes(), &utf16] {
        assert!(
            Catalog::read(file)
                .unwrap()
                .cards()
                .map(Result::unwrap)
                .eq(catalog().cards().map(Result::unwrap))
        );
    }
    for (file, words) in [
        ("", "no cards"),
        ("[]", "no cards"),
        ("[{\"name\": \"A\"},\n{\"name\":", "line 2"),
        ("{\"data\": []}", "missing field `name`"),
        ("name,cost", "line 1"),
        (&"[".repeat(9999), "recursion limit"),
    ] {
        let error = Catalog::read(file.as_bytes()).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}
