//! Reading card sets, decks and records.

use crate::Failure;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use manasolve::duel::{self, Deck, Duel};
use manasolve::framework::Session;
use manasolve::rules::{CardSet, Match, Mistakes};
use manasolve::terminal;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Past this many mistakes, each gets one line instead of an excerpt.
const EXCERPTS: usize = 20;

#[derive(clap::Args)]
#[group(id = "set")]
pub(super) struct SetFiles {
    /// A card file to use in place of the built-in cards. Repeat it for a set of several files
    #[arg(long, value_name = "FILE")]
    cards: Vec<PathBuf>,
    /// A card file to use besides the others
    #[arg(long, value_name = "FILE")]
    add: Vec<PathBuf>,
}

impl SetFiles {
    pub(super) fn load(&self) -> Result<CardSet, Failure> {
        load_set(&[&self.cards[..], &self.add].concat(), self.cards.is_empty())
    }
}

pub(super) fn load_set(paths: &[PathBuf], with_built_in: bool) -> Result<CardSet, Failure> {
    let built_in = duel::BUILT_IN_FILES.iter().filter(|_| with_built_in);
    let mut files: Vec<(String, String)> = built_in.map(|&(name, text)| (name.into(), text.into())).collect();
    for path in paths {
        files.push((path.display().to_string(), terminal::read(path, CardSet::BYTES)?));
        // The set is refused as too large, whatever the rest holds.
        if files.iter().map(|(_, text)| text.len()).sum::<usize>() > CardSet::BYTES {
            break;
        }
    }
    duel::load_cards(&files).map_err(|mistakes| report(&mistakes, &files))
}

fn report(Mistakes(mistakes): &Mistakes, files: &[(String, String)]) -> Failure {
    for (index, mistake) in mistakes.iter().enumerate() {
        let text = files.iter().rfind(|(name, _)| *name == mistake.file).map(|(_, text)| text);
        let shown = match text.filter(|_| index < EXCERPTS) {
            Some(text) => {
                let (lines, span) = lines_of(text, &mistake.span);
                let excerpt = Snippet::source(lines)
                    .line_start(mistake.line)
                    .path(&mistake.file)
                    .annotation(AnnotationKind::Primary.span(span));
                let title = Level::ERROR.primary_title(&mistake.message);
                Renderer::styled()
                    .render(&[title.element(excerpt).element(Level::HELP.message(&mistake.hint))])
                    + "\n"
            }
            None => format!("error: {}", mistake.to_string().escape_debug()),
        };
        let _ = writeln!(anstream::stderr(), "{shown}");
    }
    let count = mistakes.len();
    Failure::new(
        "invalid_cards",
        format!("the cards have {count} mistake{}", if count == 1 { "" } else { "s" }),
    )
}

/// The first lines of a span, and the span within them. The renderer takes a hundred bytes for each that it gets.
fn lines_of<'a>(text: &'a str, span: &Range<usize>) -> (&'a str, Range<usize>) {
    const MARKED: usize = 2000;
    let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    let marked = text.floor_char_boundary(span.end.min(span.start + MARKED));
    let end = text[marked..].find('\n').map_or(text.len(), |end| marked + end);
    (&text[start..end], span.start - start..marked - start)
}

pub(super) fn load_deck(path: &Path, set: &CardSet) -> Result<Deck, Failure> {
    Deck::parse(&terminal::read(path, Deck::BYTES)?, set).map_err(|error| {
        let lines: Vec<_> =
            error.to_string().lines().map(|line| format!("{}: {line}", path.display())).collect();
        Failure::new("invalid_deck", lines.join("\n"))
    })
}

pub(super) fn load_session(path: &Path, set: &CardSet) -> Result<Session<Match<Duel>>, Failure> {
    const HELP: &str = "a game with cards of your own needs their files again, with --cards or --add";
    // No cards would help a file that is damaged, or is not a record.
    let mut is_record = false;
    let session = terminal::resume(path, |setup| {
        is_record = true;
        Match::new(set, setup)
    });
    session.map_err(|error| if is_record { Failure::from(error).help(HELP) } else { error.into() })
}
