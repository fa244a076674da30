//! Checks against real card data, which is not part of the project. CI runs them where it has the data:
//!
//!     MANASOLVE_DATA=FOLDER cargo test --test real_data -- --ignored

use manasolve::ManaTypes;
use manasolve::cards::{Catalog, Decklist, Facts};
use manasolve::odds::{self, Options};
use serde_json::Value;
use snapbox::cmd::{Command, cargo_bin};

fn read(name: &str) -> String {
    std::fs::read_to_string(std::path::Path::new(&std::env::var("MANASOLVE_DATA").unwrap()).join(name))
        .unwrap()
}

/// Each row of a table, with the reply to its first column.
fn costs(table: &str, arguments: &[&str]) -> Vec<(Vec<String>, Value)> {
    let rows: Vec<Vec<String>> =
        read(table).lines().skip(1).map(|line| line.split('\t').map(Into::into).collect()).collect();
    let input: String = rows.iter().map(|row| format!("{}\n", row[0])).collect();
    let run = Command::new(cargo_bin!("manasolve"))
        .args(["cost", "--json"])
        .args(arguments)
        .stdin(input)
        .assert()
        .success();
    let replies: Vec<_> = serde_json::Deserializer::from_slice(&run.get_output().stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert!(replies.len() == rows.len() && rows.len() > 500);
    rows.into_iter().zip(replies).collect()
}

#[test]
#[ignore = "needs MANASOLVE_DATA"]
fn every_printed_cost() {
    for (row, reply) in costs("costs.tsv", &[]) {
        assert_eq!(reply["cost"], row[0]);
        assert!(row[1].is_empty() || reply["mana_value"].as_f64() == row[1].parse().ok(), "{row:?}: {reply}");
        assert!(row[2].is_empty() || reply["colors"] == row[2].trim_matches('-'), "{row:?}: {reply}");
    }
}

#[test]
#[ignore = "needs MANASOLVE_DATA"]
fn every_forge_cost() {
    let normalized = |text: &str| text.parse::<manasolve::Cost>().unwrap().normalized();
    for (row, reply) in [&["--notation", "spaced"][..], &[]]
        .into_iter()
        .flat_map(|arguments| costs("forge-costs.tsv", arguments))
    {
        assert_eq!(normalized(reply["cost"].as_str().unwrap()), normalized(&row[2]), "{row:?}");
    }
}

#[test]
#[ignore = "needs MANASOLVE_DATA"]
fn mana_abilities_are_understood_and_agree_with_produced_mana() {
    let file = read("cards.jsonl");
    let catalog = Catalog::read(file.as_bytes()).unwrap();
    let (mut all, mut understood, mut compared, mut wrong) = ([0.0; 2], [0.0; 2], 0, Vec::new());
    for card in file.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let faces = catalog.card(card["name"].as_str().unwrap()).unwrap().into_faces();
        let read: Vec<_> =
            faces.iter().filter_map(|face| face.mana().ok()).filter(|mana| !mana.is_empty()).collect();
        let (is_land, is_understood) = (
            card["type_line"].to_string().contains("Land"),
            read.iter().all(|mana| mana.unread().is_empty()),
        );
        for group in (0..=usize::from(is_land)).filter(|_| !read.is_empty()) {
            all[group] += 1.0;
            understood[group] += f64::from(is_understood);
        }
        let Some(produced) = card["produced_mana"].as_array().filter(|_| is_understood && !read.is_empty())
        else {
            continue;
        };
        let produced: ManaTypes =
            produced.iter().filter_map(|letter| ManaTypes::from_name(letter.as_str()?)).collect();
        let facts = |holds| Facts {
            amount: Some(2),
            condition: Some(holds),
            colors: Some(ManaTypes::COLORS),
            chosen_type: Some("Elf".into()),
        };
        let sources =
            read.iter().flat_map(|mana| [true, false].map(|holds| mana.source(&facts(holds)).unwrap()));
        let ours: ManaTypes =
            sources.flat_map(|source| source.abilities().to_vec()).map(|ability| ability.types()).collect();
        compared += 1;
        // `produced_mana` also counts what a card makes without a mana ability of its own, and at
        // times colorless for "any type".
        let text = card.to_string();
        let has_more_ways = ["Treasure", "\\\"", ", add ", "may add ", "]: Add", "any type"]
            .iter()
            .any(|way| text.contains(way));
        wrong.extend(
            (!produced.contains(ours) || ours != produced && !has_more_ways)
                .then(|| format!("{}: {ours} against {produced}", card["name"])),
        );
    }
    println!("{understood:?} of {all:?} cards and lands understood; {compared} compared with produced_mana");
    assert!(understood[0] / all[0] >= 0.80 && understood[1] / all[1] >= 0.95 && compared > 1000);
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn json(arguments: &[&str]) -> Value {
    let cards = std::path::Path::new(&std::env::var("MANASOLVE_DATA").unwrap()).join("cards.jsonl");
    let run =
        Command::new(cargo_bin!("manasolve")).args(arguments).arg("--json").env("MANASOLVE_CARDS", cards);
    serde_json::from_slice(&run.output().unwrap().stdout).unwrap()
}

#[test]
#[ignore = "needs MANASOLVE_DATA"]
fn karstens_table_by_count_and_by_simulation() {
    let (table, mut outside) = (read("karsten.tsv"), 0);
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    for row in &rows {
        let &[cost, _, _, size, lands, _, published, least, at_published, below_it] = &row[..] else {
            panic!("{row:?}")
        };
        let needed = json(&["sources", cost, "--deck-size", size, "--lands", lands]);
        let [size, lands, published, least] =
            [size, lands, published, least].map(|text| text.parse::<usize>().unwrap());
        let chances = &needed["colors"][0]["probabilities"];
        assert_eq!((&needed["sources"], &needed["probability"]), (&least.into(), &chances[least]), "{row:?}");
        let exact = [published, published - 1].map(|sources| chances[sources].as_f64().unwrap());
        assert_eq!(exact.map(|chance| format!("{:.4}", 100.0 * chance)), [at_published, below_it], "{row:?}");

        let card = |name, types, cost, text| {
            format!(
                r#"{{"name":"{name}","type_line":"{types}","mana_cost":"{cost}","oracle_text":"{text}"}}"#
            )
        };
        let cards = card("Hit", "Land", "", "{T}: Add {C}.")
            + &card("Miss", "Land", "", "{T}: Add {G}.")
            + &card("Spell", "Sorcery", cost, "");
        let list = format!("{published} Hit\n{} Miss\n{} Spell", lands - published, size - lands);
        let deck = Decklist::read(&list, &Catalog::read(cards.as_bytes()).unwrap()).unwrap();
        let options = Options { seed: (size * 1000 + lands * 31 + published) as u64, ..Options::default() };
        let spell = &odds::rate(&deck, &options, |_, _| {}).unwrap().spells[0];
        let (low, high) = spell.given_lands_interval;
        assert!((spell.given_lands - exact[0]).abs() <= high - low, "{row:?}: {spell:?}");
        outside += usize::from(!(low - 1e-12..=high + 1e-12).contains(&exact[0]));
    }
    println!("{outside} of {} intervals miss the exact chance", rows.len());
    // One in twenty should, and twice as many would be a surprise.
    assert!(rows.len() == 114 && outside <= rows.len() / 10);
}

#[test]
#[ignore = "needs MANASOLVE_DATA"]
fn every_real_deck_has_its_size_and_is_decided() {
    let folder = std::path::Path::new(&std::env::var("MANASOLVE_DATA").unwrap()).join("decks");
    let list = read("decks/SOURCES.tsv");
    let files: Vec<_> = list
        .lines()
        .skip(1)
        .filter_map(|row| row.split('\t').next())
        .filter(|file| !file.contains("fixture"))
        .collect();
    for file in &files {
        let odds = json(&["odds", folder.join(file).to_str().unwrap(), "--hands", "10000"]);
        let (size, out) = (
            odds["deck_size"].as_u64().unwrap_or_else(|| panic!("{file}: {odds}")),
            odds["left_out"].as_u64().unwrap(),
        );
        // Each count in the file, whatever it belongs to.
        let text = read(&format!("decks/{file}"));
        let is_xml = text.contains("</");
        let starts = text.lines().flat_map(|line| match is_xml {
            true => line.split_once("number=").or(line.split_once("Quantity=")).map(|(_, rest)| &rest[1..]),
            false => Some(line.trim_start_matches("SB:").trim_start()),
        });
        let all: u64 = starts
            .filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u64>().ok())
            .sum();
        assert!(
            size + out == all && out <= 16 && [60, 80, 99, 100, 101].contains(&size),
            "{file}: {size} and {out} of {all}"
        );
        assert!(odds["spells"].as_array().unwrap().iter().all(|spell| spell["undecided"] == 0), "{file}");
    }
    assert!(files.len() > 30);
}
