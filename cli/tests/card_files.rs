//! The card file, as the command line is given it. Every card here is made up.

use flate2::Compression;
use flate2::write::GzEncoder;
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use tempfile::TempDir;

const FILE: &str = "oracle-cards.jsonl.gz";
const CARDS: &str = r#"
{"name": "Treasure", "layout": "front_card", "type_line": "Card", "mana_cost": "", "oracle_text": ""}
{"name": "Islands", "layout": "front_card", "type_line": "Card", "mana_cost": "", "oracle_text": ""}
{"name": "Riddle", "promo_types": ["playtest"], "type_line": "Instant", "mana_cost": "{9}", "oracle_text": ""}
{"name": "Riddle", "flavor_name": "Enigma", "type_line": "Instant", "mana_cost": "{1}{U}{U}", "oracle_text": ""}
"#;

fn folder_with(cards: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut archive =
        GzEncoder::new(fs::File::create(folder.path().join(FILE)).unwrap(), Compression::fast());
    archive.write_all(cards.as_bytes()).unwrap();
    archive.finish().unwrap();
    folder
}

fn manasolve(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(snapbox::cmd::cargo_bin!("manasolve"));
    command.args(arguments).args(["--cards", FILE]).current_dir(folder);
    command.env("XDG_CACHE_HOME", folder.path()).env("NO_COLOR", "1");
    command
}

#[track_caller]
fn check(command: Command, input: &str, status: i32, words: &str) {
    let output = snapbox::cmd::Command::from_std(command).stdin(input).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code() == Some(status) && printed.contains(words), "{}: {printed}", output.status);
}

#[test]
fn every_command_reads_the_archive_and_finds_the_real_cards() {
    let folder = folder_with(CARDS);
    check(manasolve(&folder, &["pay", "Riddle", "--with", "2 Islands, Treasure"]), "", 0, "Treasure");
    check(manasolve(&folder, &["cards", "Treasure"]), "", 0, "consume: W|U|B|R|G");
    check(manasolve(&folder, &["odds", "/dev/stdin", "--hands", "9"]), "40 Enigma", 0, "Riddle");
    let request = r#"{"card": "Enigma", "sources": ["U", "Treasure", {"card": "Treasure"}]}"#;
    check(manasolve(&folder, &["batch"]), request, 0, r#"{"payable":true"#);
}

#[test]
fn an_archive_that_is_cut_off_is_an_error() {
    let folder = folder_with(CARDS);
    let archive = fs::read(folder.path().join(FILE)).unwrap();
    fs::write(folder.path().join(FILE), &archive[..archive.len() - 1]).unwrap();
    check(
        manasolve(&folder, &["cards", "Riddle"]),
        "",
        2,
        "oracle-cards.jsonl.gz: the gzip archive is cut off",
    );
}

#[test]
fn part_of_a_list_gets_a_warning() {
    let folder = folder_with(
        r#"{"object": "list", "has_more": true, "data": [{"name": "Riddle", "type_line": "Instant"}]}"#,
    );
    check(manasolve(&folder, &["batch"]), "", 0, "has only some pages of a Scryfall list");
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_leaves_nothing_that_the_next_run_does_not_replace() {
    let text = "a".repeat(2000);
    let card = |number| format!(r#"{{"name": "Moth {number}", "oracle_text": "{text}"}}"#);
    let folder = folder_with(&(0..5000).map(card).collect::<String>());
    let files = || fs::read_dir(folder.path().join("manasolve")).map_or(0, Iterator::count);

    // The kill comes as soon as there is a file, which is while the cache is being written.
    let mut child = manasolve(&folder, &["batch"]).stdin(Stdio::piped()).spawn().unwrap();
    drop(child.stdin.take());
    while files() == 0 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();

    check(manasolve(&folder, &["cards", "Moth 4999"]), "", 0, "Moth 4999");
    assert_eq!(files(), 1);
}
