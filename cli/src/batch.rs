//! `manasolve batch`

use crate::cards::CardFile;
use crate::lines::{self, Line};
use crate::{Failure, Status};
use manasolve::protocol::{self, Cards, Context};
use rayon::prelude::*;
use std::io::{self, Write};

/// Fewer requests than this are not worth a second thread.
const REQUESTS_PER_TASK: usize = 64;

const EXAMPLES: &str = r#"Examples:
  echo '{"cost": "{1}{U}", "sources": ["G", "W|U"]}' | manasolve batch
  echo '{"hand": ["UU", "1G"], "sources": ["Forest", "Island"]}' | manasolve batch
  manasolve batch --cards oracle-cards.jsonl.gz < requests.jsonl

Each request gets one line in reply, an error included. Blank lines are skipped. Replies come in
order, though many waiting requests are shared among all cores, or RAYON_NUM_THREADS of them."#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    cards: CardFile,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let catalog = arguments.cards.open()?;
    let answer = |requests: &[Line]| {
        let context = Context { cards: catalog.as_ref().map(|catalog| catalog as &dyn Cards), board: None };
        let replies = requests
            .iter()
            .filter(|line| !line.is_empty())
            .map(|request| protocol::solve_json(request, context));
        replies.fold(String::new(), |all, reply| all + &reply + "\n")
    };
    let mut output = io::stdout().lock();
    lines::as_they_arrive(|requests| {
        let replies = match requests.len() {
            ..=REQUESTS_PER_TASK => vec![answer(requests)],
            _ => requests.par_chunks(REQUESTS_PER_TASK).map(answer).collect(),
        };
        output.write_all(replies.concat().as_bytes())
    })?;
    Ok(Status::Yes)
}
