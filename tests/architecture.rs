//! Imports run one way, as the table in `docs/architecture.md` says.

use std::path::{Path, PathBuf};

fn files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then(|| path.into()))
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn each_module_uses_only_those_that_the_manual_allows() {
    let rows =
        include_str!("../docs/architecture.md").lines().filter_map(|line| line.strip_prefix("| `src/"));
    let table: Vec<(&str, Vec<&str>)> = rows
        .map(|row| (row.split('`').next().unwrap(), words(row.rsplit('|').nth(1).unwrap()).collect()))
        .collect();
    let name = |path: &'static str| path.trim_end_matches(".rs");
    // The crate's root has the public types of these two.
    let exported = |file: &str| {
        std::fs::read_to_string(file)
            .unwrap()
            .split("pub use ")
            .skip(1)
            .flat_map(|item| words(item.split(';').next().unwrap()))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let roots = [("cost", exported("src/cost/mod.rs")), ("solver", exported("src/solver/mod.rs"))];
    let owner = |item: &str| {
        let by_root = roots
            .iter()
            .find(|(_, items)| item.starts_with(char::is_uppercase) && items.iter().any(|own| own == item));
        by_root
            .map(|(module, _)| *module)
            .or(table.iter().map(|(path, _)| name(path)).find(|module| *module == item))
    };
    let mut imports = 0;
    for (at, (path, allowed)) in table.iter().enumerate() {
        assert!(
            allowed.iter().all(|used| table[..at].iter().any(|(earlier, _)| name(earlier) == *used)),
            "{path} uses a later module"
        );
        for file in files(&Path::new("src").join(path)) {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<String>();
            for path_of_use in code.split("crate::").skip(1) {
                let group = path_of_use.strip_prefix('{').and_then(|group| group.split('}').next());
                for used in words(group.unwrap_or(path_of_use))
                    .take(if group.is_some() { usize::MAX } else { 1 })
                    .filter_map(owner)
                {
                    assert!(used == name(path) || allowed.contains(&used), "{} uses {used}", file.display());
                    imports += 1;
                }
            }
        }
    }
    assert!(table.len() == 10 && imports > 100);
}
