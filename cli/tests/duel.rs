//! `manasolve duel`, as a person or a script drives it.

use serde_json::Value;
use snapbox::cmd::{Command, cargo_bin};
use std::fs;
use tempfile::TempDir;

/// The exit status, and standard output followed by standard error.
fn duel(folder: &TempDir, arguments: &str, input: &str) -> (i32, String) {
    let command =
        Command::new(cargo_bin!("manasolve")).current_dir(folder).arg("duel").args(arguments.split(' '));
    let output = command.stdin(input).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn ok(folder: &TempDir, arguments: &str, input: &str) -> String {
    let (status, output) = duel(folder, arguments, input);
    assert_eq!(status, 0, "{output}");
    output
}

fn refusal(folder: &TempDir, arguments: &str) -> String {
    let (status, output) = duel(folder, arguments, "");
    assert_eq!(status, 2, "{output}");
    output
}

#[test]
fn a_simulation_is_the_same_on_any_threads_and_in_any_parts() {
    let folder = TempDir::new().unwrap();
    let run = |options: &str| {
        let report: Value = serde_json::from_str(&ok(
            &folder,
            &format!("simulate --seed 4 --players greedy,random --json {options}"),
            "",
        ))
        .unwrap();
        assert!(report["seconds"].as_f64().unwrap() > 0.0);
        [&report["games"], &report["wins"][0], &report["wins"][1], &report["draws"], &report["decisions"]]
            .map(|count| count.as_u64().unwrap())
    };
    let (whole, first, rest) = (
        run("--games 60 --threads 1"),
        run("--games 25 --threads 2"),
        run("--games 35 --first 25 --threads 3"),
    );
    assert_eq!(std::array::from_fn(|index| first[index] + rest[index]), whole);
    assert!(whole[0] == 60 && whole[1] > whole[2] && whole[1] + whole[2] + whole[3] == 60, "{whole:?}");
    let text = ok(&folder, "simulate --games 60 --lifecycle --sides", "");
    for part in [
        "95% interval",
        "WU",
        "Recover per game",
        "average card lifespan",
        "cards in play, after",
        "total power, after",
        "██",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(refusal(&folder, "simulate --players random").contains("the number of players must be 2, not 1"));
    assert!(
        refusal(&folder, "simulate --games 1000000000000 --environment Sandstrom")
            .contains("did you mean `Sandstorm`?")
    );
}

#[test]
fn a_person_plays_undoes_saves_and_resumes() {
    let (folder, start) = (TempDir::new().unwrap(), "play --ai greedy --seed 3 --colors G");
    let actions = |file: &str| {
        serde_json::from_slice::<Value>(&fs::read(folder.path().join(file)).unwrap()).unwrap()["actions"]
            .as_array()
            .unwrap()
            .len()
    };
    let output = ok(
        &folder,
        &format!("{start} --save a.json"),
        "keep\nundo\nnonsense\n99\ncards\nplay old grove\nquit\n",
    );
    for part in [
        "lane 7",
        "Hand (",
        "Nothing can be undone",
        "No action has those words",
        "The actions are 1 to",
        "Stronghold | base",
        "saved in a.json",
    ] {
        assert!(output.contains(part), "{part}: {output}");
    }
    assert!(refusal(&folder, &format!("{start} --save a.json")).contains("a.json: it exists"));
    let before = actions("a.json");
    ok(&folder, "play --resume a.json", "undo\n");
    assert_eq!(actions("a.json"), before - 1);
    assert!(
        ok(&folder, "play --ai greedy --resume a.json", &"1\n".repeat(2000)).contains("Game over: player")
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let (all, mine) = (ok(&folder, "replay a.json", ""), ok(&folder, "replay a.json --as 1", ""));
    assert!(
        all.contains("won.") && !all.contains("draws a card") && mine.contains("Player 2 draws a card"),
        "{all}"
    );
}

#[test]
fn a_save_keeps_the_persons_seat_and_the_opponent() {
    let folder = TempDir::new().unwrap();
    ok(&folder, "play --second --ai mcts:7 --seed 3 --save a.json", "");
    let greeting = |options: &str, input: &str| {
        ok(&folder, &format!("play --resume a.json{options}"), input)
            .lines()
            .take(2)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(greeting("", ""), "You are player 2. Your opponent is mcts:7.");
    assert_eq!(greeting(" --ai greedy", &"1\n".repeat(2000)), "You are player 2. Your opponent is greedy.");
    let finished = ok(&folder, "play --resume a.json", "");
    assert!(
        finished.starts_with("You are player 2.\nYour opponent is greedy.") && finished.contains("Game over")
    );
}

#[test]
fn a_file_of_version_1_names_no_seat() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("cards.ron", include_str!("../../tests/fixtures/cards-1.ron"));
    write("over.json", include_str!("../../tests/fixtures/record-1.json"));
    let over = ok(&folder, "play --resume over.json --cards cards.ron", "");
    assert!(
        over.starts_with("The file does not say which seat") && over.ends_with("player 1 won.\n"),
        "{over}"
    );
    assert!(!over.contains("You") && !over.contains("Enemy"), "{over}");

    write("open.json", include_str!("../../tests/fixtures/save-1.json"));
    let first = ok(&folder, "play --resume open.json --ai random", "");
    assert!(first.contains("so you take the one that has to act.\nYou are player 1."), "{first}");
    assert!(
        ok(&folder, "play --resume open.json", "").starts_with("You are player 1.\nYour opponent is random.")
    );
}

#[test]
fn a_person_can_choose_the_sources_that_pay() {
    let folder = TempDir::new().unwrap();
    let cards = r#"(version: 1, cards: [(name: "Keep", type: "base", stats: {"health": 9}),
        (name: "Nap", type: "action", tags: "basic", cost: "1"),
        (name: "Sun", type: "source", abilities: [Mana("W")]), (name: "Sea", type: "source", abilities: [Mana("U")]),
    ], mods: [(name: "Shore", start: ["Sun", "Sea"])])"#;
    fs::write(folder.path().join("c.ron"), cards).unwrap();
    fs::write(folder.path().join("d"), "mod: Shore\n20 Nap").unwrap();
    let output = ok(
        &folder,
        "play --cards c.ron --deck d --ai-deck d --ai greedy",
        "keep\nnap using 3\nnap using 2\nnap using 2\n",
    );
    assert!(
        ["from 1 to 2", "1[W], 2(U)", "cannot be done that way"].iter().all(|part| output.contains(part)),
        "{output}"
    );
}

#[test]
fn own_cards_and_decks_are_checked_played_and_recorded() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let cards = r#"(version: 1, cards: [
        (name: "Bee", type: "unit", tags: "basic", cost: "G", stats: {"attack": 1, "health": 1}),
        (name: "Hive", type: "source", tags: "basic", abilities: [Mana("G")]),
    ])"#;
    write("bad.ron", &cards.replace("unit", "unti").replace("Mana", "Manna"));
    let report = refusal(&folder, "check bad.ron");
    assert!(
        ["bad.ron:2:", "bad.ron:3:", "did you mean `Mana`?", "2 mistakes"]
            .iter()
            .all(|part| report.contains(part)),
        "{report}"
    );
    write("bees.ron", cards);
    assert!(ok(&folder, "check --list bees.ron", "").contains("Bee {G} | unit basic"));
    let generated = ok(&folder, "deck --colors green --cards bees.ron", "");
    assert!(
        generated.contains("38 Bee\n22 Hive\n") && generated.contains("note: the set lacks"),
        "{generated}"
    );
    write("bees.deck", "12 Bee\n8 Hive");
    ok(&folder, "simulate --games 2 --add bees.ron --deck bees.deck --record r.json", "");
    assert!(ok(&folder, "replay r.json --add bees.ron", "").contains("Bee is played"));
    assert!(refusal(&folder, "replay r.json").contains("unknown card `Bee`"));
    write("bees.ron", &cards.replace("\"attack\": 1", "\"attack\": 2"));
    assert!(refusal(&folder, "replay r.json --add bees.ron").contains("made with other cards"));
    assert!(refusal(&folder, "replay r.json").contains("with --cards or --add"));
    let no_record = refusal(&folder, "replay bees.deck");
    assert!(no_record.contains("bees.deck: this is not a record") && !no_record.contains("--cards"));
    assert!(refusal(&folder, "play --deck bees.deck").contains("bees.deck: line 2: unknown card `Hive`"));
}
