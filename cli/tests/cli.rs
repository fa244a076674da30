//! The command line, as a shell or another program drives it.

use serde_json::{Value, json};
use snapbox::cmd::{Command, cargo_bin};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

fn manasolve(arguments: &[&str]) -> Command {
    Command::new(cargo_bin!("manasolve")).args(arguments).env_remove("MANASOLVE_CARDS").env_remove("NO_COLOR")
}

/// The exit status, and standard output followed by standard error.
fn run(command: Command) -> (i32, String) {
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_help_has_examples() {
    for command in [
        &[][..],
        &["pay"],
        &["cost"],
        &["batch"],
        &["cards"],
        &["odds"],
        &["sources"],
        &["duel"],
        &["duel", "play"],
        &["duel", "deck"],
        &["duel", "check"],
        &["duel", "replay"],
        &["duel", "simulate"],
    ] {
        let (status, help) = run(manasolve(command).arg("--help"));
        let examples = help.split_once("Examples:").map_or("", |(_, examples)| examples);
        assert!(status == 0 && examples.contains(&format!("manasolve {}", command.join(" "))), "{help}");
    }
}

#[test]
fn the_exit_status_is_the_answer() {
    let status = |arguments: &[&str]| {
        [&[][..], &["--json"]].map(|json| run(manasolve(&["pay"]).args(arguments).args(json)).0)
    };
    assert_eq!(status(&["1W", "--with", "Plains,, Island,"]), [0, 0]);
    assert_eq!(status(&["1W", "--with", "Plains"]), [1, 1]);
    assert_eq!(status(&["no cost"]), [1, 1]);
    assert_eq!(status(&["1W", "--with", "Plain Wrong"]), [2, 2]);
    assert_eq!(status(&["{HW}", "--with", "Plains"]), [2, 2]);
    assert_eq!(status(&["W", "--with", "Plains", "--exclude", "Island"]), [2, 2]);
    assert_eq!(status(&["G W U", "--with", "G, {1}: WU, {1}: BR", "--budget", "1"]), [3, 3]);
}

/// The rows of the table of `pay`, and the lines after it, with single spaces.
fn shown(arguments: &[&str]) -> Vec<String> {
    let (_, text) = run(manasolve(&["pay"]).args(arguments));
    let lines =
        text.lines().skip_while(|line| !line.contains("Pays")).skip(1).filter(|line| !line.is_empty());
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn each_row_of_the_table_counts_its_own_copies() {
    assert_eq!(shown(&["W B U", "-w", "2 W|U, Swamp"]), ["2 W|U {W}{U} {U}, {W}", "Swamp {B} {B}"]);
    let rows = shown(&["GGGG", "-w", "W, 2 {W}: UU, 3 {U}: WG, {U}: G"]);
    let copies = |label: &str| -> u32 {
        let rows = rows.iter().filter_map(|row| row.split_once(label)).filter(|(before, _)| before.len() < 3);
        rows.map(|(count, _)| count.trim().parse().unwrap_or(1)).sum()
    };
    assert_eq!((copies("{W}: UU"), copies("{U}: WG")), (2, 3), "{rows:?}");
}

#[test]
fn the_table_says_what_is_sacrificed() {
    let last = |cost| shown(&[cost, "-w", "G; consume: any, 3 Treasure"]).pop().unwrap();
    assert_eq!(last("UUG"), "Sacrificed or exiled: 2 Treasure");
    assert_eq!(last("UUUU"), "Sacrificed or exiled: G; consume: any, 3 Treasure");
    assert!(!last("G").contains("Sacrificed"));
}

#[test]
fn the_table_says_what_else_a_payment_takes() {
    let sources = "tap elf: U, [elf] none, repeat + sacrifice elf + gain 1 life: CC, 2 damage: B";
    let lines = shown(&["2 U B PG", "-w", sources]);
    let expected = [
        "Tapped for abilities: [elf] none",
        "Sacrificed or exiled: [elf] none",
        "Life paid: 2",
        "Damage: 2",
        "Life gained: 1",
    ];
    assert_eq!(lines[lines.len() - 5..], expected);
    assert!(lines.contains(&"2 damage: B {B} {B}".into()), "{lines:?}");
    let hurried = shown(&["1", "-w", "W, U", "--keep", "W", "--effort", "0"]);
    assert!(hurried.iter().any(|line| line.starts_with("Not proved best")), "{hurried:?}");
}

#[test]
fn the_table_names_an_activation_that_adds_nothing() {
    let lines = shown(&["G", "-w", "gain 1 life: nothing, 1 life: G", "--life", "1"]);
    assert!(lines.contains(&"Activated for no mana: gain 1 life: nothing".into()), "{lines:?}");
    let lines = shown(&["G", "-w", "covers G"]);
    assert!(!lines.iter().any(|line| line.contains("no mana")), "{lines:?}");
}

#[test]
fn each_rule_and_choice_has_an_option() {
    let status = |arguments: &[&str]| run(manasolve(&["pay"]).args(arguments)).0;
    assert_eq!(status(&["B", "--life-for", "B"]), 0);
    assert_eq!(status(&["B", "-w", "1 damage: B", "--life", "-2", "--lethal"]), 0);
    assert_eq!(status(&["1", "-w", "G, [elf] nothing", "--spend-only-from", "elf"]), 1);
    assert_eq!(status(&["1", "-w", "G", "--spend-no-mana"]), 1);
    assert_eq!(status(&["0", "-w", "covers 1 only bend", "--increase-tagged", "1=bend"]), 0);
    assert_eq!(status(&["0", "--increase-tagged", "1"]), 2);
    let vein = |choice: &[&str]| status(&[&["CC", "-w", "C; consume: CC"], choice].concat());
    assert_eq!([vein(&["--exclude", "C; consume: CC#1"]), vein(&["--exclude", "C; consume: CC #2"])], [0, 1]);
    assert_eq!([vein(&["--exclude-sacrifices"]), vein(&["--exclude", "C; consume: CC#3"])], [1, 2]);
    let spared = shown(&["2", "-w", "C; consume: CC, Treasure", "--spare", "C; consume: CC#2"]);
    assert_eq!(spared.last().unwrap(), "Sacrificed or exiled: Treasure");
}

#[test]
fn a_choice_takes_a_source_as_it_was_written() {
    for island in ["2x Island", "2x  island", "Island"] {
        assert!(shown(&["2", "-w", "CC, 2x Island", "--require", island])[0].starts_with("2 Island"));
    }
    assert_eq!(run(manasolve(&["pay", "2", "-w", "2x Island", "--require", "3 Island"])).0, 2);
}

#[test]
fn batch_reads_a_name_as_pay_does() {
    let cards = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/docs/files/oracle-cards.jsonl");
    let reply = |source: &str| {
        let request = json!({"cost": "UUR", "sources": [source]}).to_string();
        json_lines(&run(manasolve(&["batch", "--cards", cards]).stdin(request)).1).remove(0)
    };
    for source in ["3 Mystic Gate", " 3x mystic gate", "3 U|R"] {
        assert_eq!(reply(source)["payable"], true, "{source}");
    }
    assert_eq!(reply("2 Mystic Gate")["payable"], false);
    for source in ["Mystic Gaet", "3 Mystic Gaet"] {
        assert!(reply(source)["error"]["message"].as_str().unwrap().contains("did you mean `Mystic Gate`"));
    }
    assert_eq!(reply("U|Q")["error"]["code"], "syntax");
}

#[test]
fn every_option_of_pay_reaches_the_solver() {
    let taps = |arguments: &[&str]| {
        let reply = json_lines(&run(manasolve(&["pay", "--json"]).args(arguments)).1).remove(0);
        let steps = reply["activations"].as_array()?;
        let mut sources: Vec<_> = steps.iter().map(|step| step["source"].as_u64().unwrap()).collect();
        sources.sort_unstable();
        Some(sources)
    };
    for (arguments, expected) in [
        (&["XYZ", "-w", "C, W", "-w", "W|U", "-x", "1", "-y", "1", "-z", "1"][..], &[0, 1, 2][..]),
        (&["2B", "--notation", "spaced", "-w", "B"], &[0]),
        (&["PG G", "--pool", "G", "--life", "2", "--lethal"], &[]),
        (&["1", "-w", "C only a&b", "--spell", "a, b"], &[0]),
        (&["1", "-w", "C only ability:*", "--ability"], &[0]),
        (&["1G", "-w", "C, W", "--increase", "1", "--reduce", "1", "--reduce-colored", "GG"], &[0]),
        (&["0", "-w", "C, W", "--minimum", "2"], &[0, 1]),
        (&["C", "-w", "W", "--spend-as", "any-type"], &[0]),
        (&["X", "-x", "1", "-w", "C, B", "--spend-on-x", "B"], &[1]),
        (&["2", "-w", "C, W, U", "--colors", "most"], &[1, 2]),
        (&["1", "-w", "Wastes, 2 Plains", "--require", "wastes"], &[0]),
        (&["1", "-w", "Wastes, 2 Plains", "--exclude", "wastes"], &[1]),
        (&["2", "-w", "C, W, U", "--spare", "C", "--spare", "W"], &[1, 2]),
    ] {
        assert_eq!(taps(arguments).as_deref(), Some(expected), "{arguments:?}");
    }
}

#[test]
fn color_follows_the_environment() {
    let pay = || manasolve(&["pay", "W", "--with", "Plains"]).env("CLICOLOR_FORCE", "1");
    assert!(run(pay()).1.contains('\x1b'));
    assert!(!run(pay().env("NO_COLOR", "1")).1.contains('\x1b'));
    let (_, shown) =
        run(manasolve(&["pay", "W", "--with", "W only \"\x1b]0;x\x07\"|*"]).env("CLICOLOR_FORCE", "1"));
    assert!(shown.contains("only") && !shown.contains("\x1b]"));
}

#[test]
fn cost_answers_every_line_in_order() {
    let (status, output) =
        run(manasolve(&["cost", "--json"]).stdin("\u{feff}2 w u\r\n\r\n{Q}\r{∞}\n{HW} // 1".as_bytes()));
    let replies = json_lines(&output);
    assert_eq!((status, &replies[2]["error"]["code"]), (2, &json!("unknown_symbol")));
    assert_eq!(replies[0], json!({"cost": "{2}{W}{U}", "mana_value": 4, "colors": "WU"}));
    assert_eq!(replies[1], json!({"cost": "", "mana_value": 0, "colors": ""}));
    assert_eq!(replies[3], json!({"cost": "{∞}", "mana_value": null, "colors": ""}));
    assert_eq!(replies[4], json!({"cost": "{HW} // {1}", "mana_value": 1.5, "colors": "W"}));
    assert!(run(manasolve(&["cost"]).stdin("W\n{Q}\n")).1.contains("2 | {Q}"));
}

#[test]
fn batch_goes_on_after_any_bad_line() {
    let good = br#"{"cost": "0"}"#.to_vec();
    let lines = [b"{".to_vec(), b"\xff".to_vec(), b" \r".to_vec(), vec![b'['; 5 << 20], good];
    let (status, output) = run(manasolve(&["batch"]).stdin(lines.join(&b'\n')));
    let codes: Vec<_> = json_lines(&output).iter().map(|reply| reply["error"]["code"].clone()).collect();
    assert_eq!((status, Value::from(codes)), (0, json!(["invalid_json", "invalid_json", "limit", null])));
}

#[test]
fn batch_keeps_the_order_of_many_requests() {
    let requests: String = (0..5000)
        .map(|count| format!("{}\n", json!({"cost": "X", "sources": [format!("{count} G")]})))
        .collect();
    let replies = json_lines(&run(manasolve(&["batch"]).stdin(requests)).1);
    assert!(replies.iter().map(|reply| reply["max_x"].as_u64().unwrap()).eq(0..5000));
}

#[test]
fn batch_converses_and_ends_quietly_when_its_reader_leaves() {
    let mut batch = std::process::Command::new(cargo_bin!("manasolve"));
    let piped = batch.arg("batch").env_remove("MANASOLVE_CARDS").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for (cost, is_payable) in [("0", true), ("1", false)] {
        let mut reply = String::new();
        writeln!(input, "{}", json!({"cost": cost})).unwrap();
        output.read_line(&mut reply).unwrap();
        assert_eq!(json_lines(&reply)[0]["payable"], is_payable);
    }
    drop(output);
    // A process that another test is starting can hold the pipe open for a moment, so one request may not do.
    while writeln!(input, "{}", json!({"cost": "0"})).is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
fn cards_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let card = |name, cost, kind, text| json!({"name": name, "mana_cost": cost, "type_line": kind, "oracle_text": text});
    let cards = json!([
        card(
            "Ülo, Last Harbor",
            "",
            "Legendary Land",
            "{T}: Add {U}. Spend this mana only to cast creature spells."
        ),
        card("Moss Well", "", "Land", "{T}: Add {G} for each Moth you control."),
        card("Odd Well", "", "Land", "{T}, Hum: Add {G}."),
        card("Sip", "{X}", "Sorcery", "Spend only black mana on X."),
        card("Crown", "", "Land", "{T}: Add {U}. Spend this mana only to cast your commander."),
        card("Grub", "{1}{U}{G}", "Creature — Moth", "Convoke"),
    ]);
    std::fs::write(folder.path().join("cards.json"), cards.to_string()).unwrap();
    let with_cards = |arguments: &[&str]| {
        manasolve(arguments)
            .env("MANASOLVE_CARDS", folder.path().join("cards.json"))
            .env("XDG_CACHE_HOME", folder.path())
            .env("HOME", folder.path())
    };
    for (arguments, status, words) in [
        (&["pay", "grub", "-w", "ulo, last harbor, Moss Well (amount=1), 2 Grub"][..], 0, "Grub {1}{U}{G}"),
        (&["pay", "Sip", "-w", "B, 3 R"], 0, "Largest X: 1"),
        (&["pay", "U", "-w", "Crown (condition=yes)"], 0, "Crown"),
        (&["pay", "U", "-w", "Crown (condition=yes)", "--keep", "G"], 2, "is about one spell"),
        (&["cards", "Moss Well (amount=2)"], 0, "source  GG"),
        (&["pay", "GRUB", "-w", "GRUB"], 0, "{G}{R}{U}{B}"),
        (&["pay", "U", "-w", "Ulo, Last Harbor, Grub"], 1, "Grub has no mana ability"),
        (&["pay", "G", "-w", "Moss Wel"], 2, "did you mean `Moss Well`?"),
        (&["pay", "G", "-w", "Moss Well"], 2, "needs the fact `amount`"),
        (&["pay", "G", "-w", "Moss Well (amount=few)"], 2, "is not a fact"),
        (&["pay", "G", "-w", "Odd Well"], 2, "Odd Well has an ability that is not understood"),
        (&["cards", "ulo, last harbor"], 0, "source  U only creature"),
        (&["cards"], 0, "Lands with a mana ability: 3 of 4"),
        (&["cards"], 0, "(1):\n  Odd Well"),
        (&["pay", "G", "--cards", "absent.json"], 2, "absent.json"),
    ] {
        let outcome = run(with_cards(arguments));
        assert!(outcome.0 == status && outcome.1.contains(words), "{arguments:?}: {outcome:?}");
    }
    let request = json!({"card": "Grub", "sources": [{"card": "Grub", "count": 1}, "Ulo, Last Harbor", {"card": "Moss Well", "facts": {"amount": 1}}]});
    assert_eq!(json_lines(&run(with_cards(&["batch"]).stdin(request.to_string())).1)[0]["payable"], true);
}

#[test]
fn odds_as_json_and_their_errors() {
    let (folder, files) =
        (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/docs/files"));
    let odds = |list: &[u8], options: &[&str]| {
        std::fs::write(folder.path().join("list.txt"), list).unwrap();
        let command = manasolve(&[
            "odds",
            "list.txt",
            "--hands",
            "500",
            "--cards",
            &format!("{files}/oracle-cards.jsonl"),
        ]);
        run(command.args(options).current_dir(folder.path()).env("XDG_CACHE_HOME", folder.path()))
    };
    let list = "40 Plains\r\n60 Dawn Marshal\r\n";
    let wide: Vec<u8> = format!("\u{FEFF}{list}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let report = &json_lines(&odds(&wide, &["--json", "--play", "--commander", "dawn marshal"]).1)[0];
    assert_eq!(
        ["deck_size", "lands", "commanders", "format", "draw"].map(|field| report[field].clone()),
        [json!(100), json!(40), json!(["Dawn Marshal"]), json!("commander"), json!(false)]
    );
    assert_eq!(report["spells"][0]["given_lands"], 1.0);
    for (list, options, status, words) in [
        (list, &[][..], 0, "Give one with --commander."),
        ("My\tdeck\n40 Plains", &[], 0, "not as cards: `My\u{FFFD}deck`"),
        (
            "4 Plains\n4 Forrest",
            &[],
            2,
            "list.txt: line 2: no card is named `Forrest`; did you mean `Forest`?",
        ),
        ("4 Plains\n4 Forrest", &["--json"], 2, r#"{"error":{"code":"unknown_card""#),
        (list, &["--commander", "Nobody"], 2, "--commander: no card is named `Nobody`"),
        (list, &["--mulligan", "often"], 2, "`often` is not part of a mulligan policy"),
    ] {
        let outcome = odds(list.as_bytes(), options);
        assert!(outcome.0 == status && outcome.1.contains(words), "{list}: {outcome:?}");
    }
}
