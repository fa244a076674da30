//! The manual's examples of the command line.

use manasolve_docs::{FILES, ROOT, blocks};
use snapbox::cmd::{Command, cargo_bin};
use std::collections::BTreeSet;

/// `TRYCMD=overwrite cargo test --workspace --test docs` renews the outputs.
#[test]
fn the_console_blocks() {
    std::env::set_current_dir(FILES).unwrap();
    let cases = trycmd::TestCases::new();
    cases.env("MANASOLVE_CARDS", "oracle-cards.jsonl").env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    let pages: BTreeSet<_> = blocks("console").into_iter().map(|block| block.page).collect();
    for page in pages {
        cases.case(format!("{ROOT}/{page}"));
    }
}

#[test]
fn the_requests_and_replies() {
    let blocks = blocks("text");
    let marked = |mark| {
        let lines = blocks.iter().flat_map(|block| block.text.lines());
        lines.filter_map(|line| Some(format!("{}\n", line.strip_prefix(mark)?))).collect::<String>()
    };
    assert!(marked("→ ").lines().count() > 5);
    let batch = Command::new(cargo_bin!("manasolve")).arg("batch").env_remove("MANASOLVE_CARDS");
    batch.stdin(marked("→ ")).assert().success().stdout_eq(snapbox::Data::text(marked("← ")).raw());
}
