//! Checks against real card data, which is not part of the project. CI runs them where it has the data:
//!
//!     MANASOLVE_DATA=FOLDER cargo test --test real_data -- --ignored

use manasolve::ManaTypes;
use manasolve::cards::{Catalog, Facts};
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
        let ours: ManaTypes = sources
            .flat_map(|source| source.abilities().into_owned())
            .map(|ability| ability.types())
            .collect();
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
