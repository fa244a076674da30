//! Every reader, given input that is empty, cut short, huge, deep or endless, under a cap on memory.

#![cfg(target_os = "linux")]

use manasolve::framework::fingerprint;
use std::io::{self, BufWriter, Write};
use std::process::{Command, Stdio};

const MEMORY_KIB: u32 = 600_000;
/// Far more than any case takes. It only turns a hang into a failure.
const HANG_SECONDS: u32 = 300;
/// A refusal is for a person to read.
const MOST_OUTPUT: usize = 300_000;

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;
const ENDLESS: usize = usize::MAX;

/// A start, a part that is repeated for so many bytes, and an end. `#` in the part counts the repeats.
#[derive(Clone, Copy)]
struct Input<'a>(&'a str, &'a str, usize, &'a str);

fn text(text: &str) -> Input<'_> {
    Input(text, "", 0, "")
}

impl Input<'_> {
    fn write(self, to: impl Write) -> io::Result<()> {
        let (Self(start, part, bytes, end), mut to) = (self, BufWriter::new(to));
        to.write_all(start.as_bytes())?;
        let is_counted = part.contains('#');
        let run = part.repeat(if is_counted || part.is_empty() { 1 } else { KIB.div_ceil(part.len()) });
        let (mut written, mut count) = (0, 0);
        while written < bytes {
            let next = if is_counted { &run.replace('#', &count.to_string()) } else { &run };
            to.write_all(next.as_bytes())?;
            (written, count) = (written + next.len(), count + 1);
        }
        to.write_all(end.as_bytes())?;
        to.flush()
    }
}

/// Gives each input to the command, which has to end with this status and say these words.
fn check(command: &str, status: i32, cases: &[(Input<'_>, &str)]) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("spaces"), " ".repeat(4 * MIB)).unwrap();
    std::fs::write(folder.path().join("deck"), "mod: Horde\n".repeat(100) + "20 Ant").unwrap();
    std::fs::write(
        folder.path().join("cards"),
        r#"{"name": "Well", "type_line": "Land", "oracle_text": ""}"#,
    )
    .unwrap();
    for &(input, expected) in cases {
        let mut child = Command::new("sh")
            .arg("-c")
            .arg(format!(
                "ulimit -v {MEMORY_KIB} && exec timeout {HANG_SECONDS} \"$0\" {command} >output 2>&1"
            ))
            .arg(snapbox::cmd::cargo_bin!("manasolve"))
            .current_dir(&folder)
            .env_remove("MANASOLVE_CARDS")
            .env("XDG_CACHE_HOME", folder.path())
            .env("NO_COLOR", "1")
            // Each thread reserves address space, which would tie the cap to the number of cores.
            .env("RAYON_NUM_THREADS", "1")
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        if let Err(error) = input.write(child.stdin.take().unwrap()) {
            assert_eq!(error.kind(), io::ErrorKind::BrokenPipe);
        }
        let ended = child.wait().unwrap();
        let output = std::fs::read_to_string(folder.path().join("output")).unwrap();
        assert!(
            ended.code() == Some(status) && output.contains(expected) && output.len() < MOST_OUTPUT,
            "`{command}` should say `{expected}`. With {ended}, it said {} bytes: {output:.1000}",
            output.len()
        );
    }
}

#[test]
fn costs() {
    check("cost", 0, &[(text("\n"), "no cost")]);
    check(
        "cost",
        2,
        &[
            (text("W\n{2}{W"), "2 | {2}{W"),
            (Input("", "{", 3 * MIB, ""), "`{` has no closing brace"),
            (Input("", "W", 3 * MIB, ""), "past the limit of 255 symbols"),
            (Input("", "9", 3 * MIB, ""), "past the limit of 100000000 mana"),
            (Input("", "W//", 3 * MIB, ""), "past the limit of 32 costs of a split card"),
            (Input("W\n", "W", 40 * MIB, ""), "line 2 is past the limit of 4194304 bytes"),
            (Input("W\n", "\0", ENDLESS, ""), "line 2 has no end"),
        ],
    );
}

#[test]
fn sources_and_pools() {
    check(
        "pay 1 --with \"$(cat)\"",
        2,
        &[
            (text("W|"), "the text ends too soon"),
            (Input("", "(", 100 * KIB, ""), "unexpected `(`"),
            (Input("", "G,", 100 * KIB, ""), "past the limit of 10000 entries"),
        ],
    );
    check(
        "pay 1 --pool \"$(cat)\"",
        2,
        &[
            (text("G only"), "the text ends too soon"),
            (Input("", "G,", 100 * KIB, ""), "past the limit of 10000 entries"),
        ],
    );
    let source = |part, end| Input(r#"{"cost": "1", "sources": ["G"#, part, 3 * MIB, end);
    check(
        "batch",
        0,
        &[
            (text(r#"{"cost": "1", "sources": [""]}"#), "sources[0]: the text ends too soon"),
            (source(";G", r#""]}"#), "past the limit of 32 abilities"),
            (source("|G*#W", r#""]}"#), "past the limit of 256 options"),
            (
                Input(r#"{"cost": "1", "sources": ["G only "#, "t#&", 3 * MIB, r#"t"]}"#),
                "past the limit of 256 tags",
            ),
            (
                Input(r#"{"cost": "1", "pool": ""#, "G only t#,", 3 * MIB, r#""}"#),
                "pool: `G only t10000` is past",
            ),
        ],
    );
}

#[test]
fn requests() {
    let list = |start, item| Input(start, item, 4 * MIB - 2 * KIB, r#""1"]}"#);
    check(
        "batch",
        0,
        &[
            (text("{}"), "`cost` is missing"),
            (text(r#"{"cost": "1", "sour"#), "EOF while parsing a string at line 1 column 19"),
            (Input(r#"{"sources": "#, "[", 3 * MIB, ""), "sources[0]: invalid type: sequence"),
            (Input(r#"{""#, "k", 3 * MIB, r#"": 1}"#), "kkk`, expected one of `cost`"),
            (Input(r#"{"x": ""#, "k", 3 * MIB, r#""}"#), "x: invalid type: string"),
            (list(r#"{"cost": "1", "sources": ["#, r#""G","#), "sources: past the limit of 10000 entries"),
            (list(r#"{"hand": ["#, r#""1","#), "hand: past the limit of 100000 spells"),
            (list(r#"{"all": ["#, r#""1","#), "all: past the limit of 100000 spells"),
            (list(r#"{"cost": "1", "keep": ["#, r#""1","#), "keep: past the limit of 100000 spells"),
            (Input("", " ", 40 * MIB, ""), "past the limit of 4194304 bytes"),
        ],
    );
    check("batch", 2, &[(Input("", "\0", ENDLESS, ""), "line 1 has no end")]);
    let wells = format!(r#"{{"cost": "1", "sources": [{}"G"], "spell": ["#, r#""Well","#.repeat(9999));
    check(
        "batch --cards cards",
        0,
        &[
            (Input(&wells, r#""t#","#, 3 * MIB, r#""t"]}"#), "sources: past the limit of 50000000 pairs"),
            (Input(r#"{"card": ""#, "a", 3 * MIB, r#""}"#), "card: no card is named `aaa"),
        ],
    );
}

#[test]
fn scryfall_cards() {
    let wordy = format!(r##"{{"name": "#", "oracle_text": "{}"}}"##, "a".repeat(16_000));
    let too_long = "card 1 is past the limit of 4194304 bytes in a card";
    check(
        "cards --cards /dev/stdin",
        2,
        &[
            (text(""), "/dev/stdin: the file holds no cards"),
            (text("[{\"name\": \"A\"},\n{\"name"), "EOF while parsing a string at line 2"),
            (Input("", "\0", ENDLESS, ""), "expected value at line 1 column 1"),
            (Input("", "[", ENDLESS, ""), "recursion limit exceeded at line 1"),
            (Input("\"", "a", 3 * MIB, "\""), "expected a card or an array of cards at line 1"),
            (Input("", " ", ENDLESS, ""), too_long),
            (Input("", "[]", ENDLESS, ""), too_long),
            (Input(r#"{"name": ""#, "a", ENDLESS, ""), too_long),
            (Input(r#"{"name": "A", "other": "#, "[", ENDLESS, ""), too_long),
            (
                Input(r#"{"name": "A"} {"name": "B", "oracle_text": ""#, r"{T}: Add {G}.\n", MIB, r#""}"#),
                "card 2 is past the limit of 16384 bytes",
            ),
            (Input("", r#"{"name":""}"#, ENDLESS, ""), "card 5000001 is past the limit of 5000000 printings"),
            (
                Input("", r##"{"name":"#"}"##, ENDLESS, ""),
                "card 500001 is past the limit of 500000 different cards",
            ),
            (
                Input("", r##"{"name":"A","printed_name":"#"}"##, ENDLESS, ""),
                "card 1000000 is past the limit of 1000000 different names",
            ),
            (Input("", &wordy, ENDLESS, ""), "past the limit of 134217728 bytes"),
        ],
    );
    // A token's list of related cards can be long, and none of it is kept.
    let related = Input(
        r#"{"name": "Food", "type_line": "Artifact", "all_parts": ["#,
        r#"{"name": "A"},"#,
        4 * MIB - 2 * KIB,
        "{}]}",
    );
    check("cards --cards /dev/stdin food", 0, &[(related, "Food")]);
}

#[test]
fn card_sets() {
    const CARDS: &str = "(version: 1, cards: [";
    let on_play = format!(r#"{CARDS}(name: "A", type: "unit", abilities: [OnPlay(do: ["#);
    let (filter, many) = (format!("{on_play}Tap(\""), "reading stopped at 1000 mistakes");
    check(
        "duel check /dev/stdin",
        2,
        &[
            (text(""), "/dev/stdin:1:1"),
            (text("(version: 1,\ncards: [(name:"), "/dev/stdin:2:"),
            (Input("", "\n", 4 * MIB, ""), "expected opening `(`"),
            (Input("", "\0", ENDLESS, ""), "/dev/stdin: such a file has at most 4194304 bytes"),
            (Input(CARDS, "[", 3 * MIB, ""), "nested too deeply"),
            (Input(&on_play, "May([", 3 * MIB, ""), "nested too deeply"),
            (Input("", "/*", 3 * MIB, ""), "unclosed block comment"),
            (Input("(", "a", 3 * MIB, ": 1)"), "unknown field `aaa"),
            (Input(CARDS, "a,\n", 3 * MIB, "])"), many),
            (Input(&filter, "a ", 3 * MIB, "\")])])])"), many),
            (Input(CARDS, r##"(name: "#", type: "unit"),"##, MIB, "])"), "at most 20000 cards"),
            (Input(&on_play, "Shuffle,", MIB, "])])])"), "at most 65535 effects"),
        ],
    );
    check("duel check $(yes spaces | head -n 1000)", 2, &[(text(""), "a set has at most 4194304 bytes")]);
    let ants =
        format!(r#"{CARDS}(name: "Ant", type: "unit", tags: "basic")], mods: [(name: "Horde", start: ["#);
    let horde = Input(&ants, r#""Ant","#, 3 * MIB, "])])");
    check("duel play --cards /dev/stdin --deck deck --ai-deck deck", 2, &[(horde, "at most 255 cards")]);
    let changes = r#"(version: 1, mods: [(name: "Vast", changes: ["#;
    let gift = format!(r#"{changes}(on: "card", abilities: [Triggered(do: [], when: Summoned(""#);
    check(
        "duel deck --add /dev/stdin --mod Vast",
        2,
        &[
            (Input(&gift, "new ", MIB, r#""))])])])"#), "the mods and environments are too large"),
            (Input(changes, r#"(on: "red"),"#, MIB, "])])"), "the mods and environments are too large"),
        ],
    );
}

#[test]
fn decks() {
    check(
        "duel play --deck /dev/stdin",
        2,
        &[
            (text(""), "/dev/stdin: a deck has 20 to 60 cards, not 0"),
            (text("version: 1\n4 Old Gro"), "line 2: unknown card `Old Gro`"),
            (Input("", "(", 60 * KIB, ""), "line 1: unknown card `((("),
            (Input("", "9", 60 * KIB, " Old Grove"), "999 copies of a card"),
            (Input("", "a\n", 60 * KIB, ""), "line 100: unknown card `a`"),
            (Input("20 Old Grove\n", "mod: Thick Plating\n", 60 * KIB, ""), "at most 100 mods"),
            (Input("", "Old Grove\n", ENDLESS, ""), "/dev/stdin: such a file has at most 65536 bytes"),
        ],
    );
}

/// A record with a checksum that fits, so that the reader goes on to what it holds.
fn signed(setup: &str, actions: &str) -> String {
    let checksum = fingerprint(format!(r#"["duel","",{setup},"1",{actions},""]"#));
    format!(
        r#"{{"format": "manasolve record", "version": 1, "game": "duel", "cards": "", "setup": {setup}, "seed": "1",
        "actions": {actions}, "table": "", "checksum": "{checksum:016x}"}}"#
    )
}

#[test]
fn records_and_saves() {
    let save = include_str!("../../tests/fixtures/save-1.json");
    let at = save.find(r#""actions":["#).unwrap() + r#""actions":["#.len();
    let actions = |part| Input(&save[..at], part, 15 * MIB, &save[at..]);
    let seats = signed(&format!(r#"{{"seats":[{}{{}}]}}"#, "{},".repeat(MIB)), "[]");
    let strange = signed(&format!(r#"{{"{}":0}}"#, "k".repeat(3 * MIB)), "[]");
    let deep = signed(&("[".repeat(MIB) + &"]".repeat(MIB)), "[]");
    let cases = [
        (text(""), "/dev/stdin: this is not a record of a game"),
        (text(&save[..1000]), "the record is damaged: EOF while parsing"),
        (Input("", "\0", ENDLESS, ""), "/dev/stdin: such a file has at most 16777216 bytes"),
        (Input(&save[..at], "[", 15 * MIB, ""), "the record is damaged: EOF while parsing a list"),
        (text(&deep), "recursion limit exceeded at line 1"),
        (Input(&save[..1], "\"k#\":0,", 15 * MIB, &save[1..]), "unknown field `k0`"),
        (text(&seats), "the game takes 2 players"),
        (text(&strange), "of its `setup`"),
    ];
    check("duel replay /dev/stdin", 2, &cases);
    check("duel play --resume /dev/stdin", 2, &cases);
    check(
        "duel replay /dev/stdin",
        2,
        &["0,", r#"{"":0},"#].map(|part| (actions(part), "do not match its checksum")),
    );
}

#[test]
fn typed_moves() {
    let play = "duel play --seed 1 --ai random";
    check(
        play,
        0,
        &[(text(""), "The game was not saved"), (Input("", "z ", 60 * KIB, ""), "No action has those words")],
    );
    check(
        play,
        2,
        &[(Input("list\n", "\0", ENDLESS, ""), "line 2 of the input is past the limit of 65536 bytes")],
    );
}

#[test]
fn decklists() {
    check(
        "odds /dev/stdin --cards cards",
        2,
        &[
            (text(""), "the decklist has no cards"),
            (text("4 Well\n4 We"), "line 2: no card is named `We`"),
            (text("<Deck>\n<Cards Quantity='4' Name='Well'/>"), "line 2: the XML is cut off"),
            (Input("", "<a>", MIB - 2 * KIB, ""), "the XML is cut off"),
            (Input("<a ", "a#='' ", MIB - 2 * KIB, "/>"), "the decklist has no cards"),
            (Input("1 Wel", " (", MIB - 2 * KIB, ""), "line 1: no card is named `Wel ("),
            (Input("", "\n", MIB - 2 * KIB, ""), "the decklist has no cards"),
            (Input("", "1 Well\n", MIB - 2 * KIB, ""), "past the limit of 10000 cards"),
            (Input("", "1 Card #\n", 100 * KIB, ""), "line 10: no card is named `Card 9`"),
            (Input("", "1 Well\n", ENDLESS, ""), "at most 1048576 bytes"),
        ],
    );
}
