//! The code blocks of the manual, for the tests that run them. `docs/contributing.md` has the rules.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// The repository.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// The pages of the manual.
pub const PAGES: [&str; 3] = ["README.md", "wasm/README.md", "docs/*.md"];
/// The folder in which examples run. It has the files that they name.
pub const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/files");

/// A fenced block of a page.
pub struct Block {
    /// The page's path from the root.
    pub page: String,
    /// The line of the opening fence.
    pub line: usize,
    /// What is between the fences.
    pub text: String,
    language: String,
}

/// Every block in this language. It panics if there is none, since a test of them would pass in silence.
pub fn blocks(language: &str) -> Vec<Block> {
    let found: Vec<_> = all().filter(|block| block.language == language).collect();
    assert!(!found.is_empty(), "the manual has no `{language}` block");
    found
}

fn all() -> impl Iterator<Item = Block> {
    let root = glob::Pattern::escape(ROOT);
    let paths = PAGES.into_iter().flat_map(move |pattern| glob::glob(&format!("{root}/{pattern}")).unwrap());
    paths.flat_map(|path| read(path.unwrap().strip_prefix(ROOT).unwrap().to_str().unwrap()))
}

fn read(page: &str) -> Vec<Block> {
    let markdown = std::fs::read_to_string(format!("{ROOT}/{page}")).unwrap();
    let (mut events, mut blocks) = (Parser::new(&markdown).into_offset_iter(), Vec::new());
    while let Some((event, span)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event else { continue };
        let text = events.by_ref().map_while(|(event, _)| match event {
            Event::Text(text) => Some(text.into_string()),
            _ => None,
        });
        let line = 1 + markdown[..span.start].matches('\n').count();
        blocks.push(Block {
            page: page.into(),
            line,
            text: text.collect(),
            language: language.into_string(),
        });
    }
    blocks
}

#[test]
fn every_block_has_a_test_that_runs_it() {
    for Block { page, line, text, language } in all() {
        let is_run = match &*language {
            "rust" | "sh" | "js" | "ron" | "ron level" | "text" => true,
            // trycmd skips a program that it does not know.
            "console" => {
                let mut commands = text.lines().filter(|line| line.starts_with("$ "));
                text.starts_with("$ ") && commands.all(|line| line.starts_with("$ manasolve "))
            }
            _ => false,
        };
        assert!(is_run, "{page}:{line}: no test runs this `{language}` block; see docs/contributing.md");
    }
}
