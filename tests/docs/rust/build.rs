//! Makes tests of the manual's Rust blocks.

use manasolve_docs::{Block, FILES, PAGES, ROOT, blocks};
use std::{env, fs, path::Path};

fn name(Block { page, line, .. }: &Block) -> String {
    format!("{page}_{line}").to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_")
}

fn doctest(block: &Block) -> String {
    let setup = format!("std::env::set_current_dir({FILES:?}).unwrap();\n");
    let doc = format!("```\n{}{}```", if block.text.contains("fn main(") { "" } else { &setup }, block.text);
    format!("#[cfg(doctest)] #[doc = {doc:?}] mod {} {{}}\n", name(block))
}

/// Where a block has a `#[test]`, the page's blocks are one program.
fn tests(page: &[Block]) -> String {
    if !page.iter().any(|block| block.text.contains("#[test]")) {
        return page.iter().map(doctest).collect();
    }
    let program: String = page.iter().map(|block| &*block.text).collect();
    format!("#[cfg(test)] mod {} {{\n{program}}}\n", name(&page[0]))
}

fn main() {
    for pattern in PAGES {
        println!("cargo::rerun-if-changed={ROOT}/{}", pattern.trim_end_matches("/*.md"));
    }
    let code: String = blocks("rust").chunk_by(|a, b| a.page == b.page).map(tests).collect();
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("tests.rs"), code).unwrap();
}
