//! `manasolve batch`

use crate::cards::CardFile;
use crate::{Failure, Status, lines};
use manasolve::protocol::{self, Cards, Context};
use std::io;

const EXAMPLES: &str = r#"Examples:
  echo '{"cost": "{1}{U}", "sources": ["G", "W|U"]}' | manasolve batch
  echo '{"hand": ["UU", "1G"], "sources": ["Forest", "Island"]}' | manasolve batch
  manasolve batch --cards oracle-cards.json < requests.jsonl

Each request gets one line in reply, an error included. Blank lines are skipped."#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    cards: CardFile,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let catalog = arguments.cards.open()?;
    let context = Context { cards: catalog.as_ref().map(|catalog| catalog as &dyn Cards), board: None };
    lines::each(io::stdout().lock(), |line, _, output| match line {
        [] => Ok(()),
        request => writeln!(output, "{}", protocol::solve_json(request, context)),
    })?;
    Ok(Status::Yes)
}
