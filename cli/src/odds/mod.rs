//! `manasolve odds`

pub(crate) mod sources;
mod table;

use crate::cards::CardFile;
use crate::{Failure, Status, progress};
use manasolve::cards::{DeckError, Decklist};
use manasolve::odds::{self, Format, Mulligan, OddsError, Options};
use manasolve::{protocol, terminal};
use std::io::Write;
use std::path::PathBuf;

const EXAMPLES: &str = r#"Examples:
  manasolve odds deck.txt --cards oracle-cards.jsonl.gz
  manasolve odds deck.dek --cards oracle-cards.jsonl.gz --draw --suggest
  manasolve odds deck.txt --cards oracle-cards.jsonl.gz --commander "Brago, King Eternal" --json

It reads the lists of Arena, Magic Online, Moxfield, Archidekt, Forge, XMage, Cockatrice and
Magic Workstation, and .dec files."#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The decklist
    deck: PathBuf,
    #[command(flatten)]
    cards: CardFile,
    /// A commander, where the list does not mark one. Repeat it for a partner
    #[arg(long, value_name = "NAME")]
    commander: Vec<String>,
    /// The rules [default: commander for a deck with one, or of 98 to 101 cards]
    #[arg(long, value_enum)]
    format: Option<FormatName>,
    /// Draw no card on the first turn, which is the default outside Commander
    #[arg(long, conflicts_with = "draw")]
    play: bool,
    /// Draw a card on the first turn
    #[arg(long)]
    draw: bool,
    /// karsten, never, or the lands to keep with seven cards, six and so on, such as 2-5,2-4
    #[arg(long, default_value = "karsten", value_name = "POLICY")]
    mulligan: Mulligan,
    /// The value of X
    #[arg(short, default_value_t = Options::default().x)]
    x: u32,
    /// List the swaps of one basic land for another that help most
    #[arg(long)]
    suggest: bool,
    /// How many hands to deal
    #[arg(long, default_value_t = Options::default().hands)]
    hands: u64,
    /// The result depends on this, and not on the threads
    #[arg(long, default_value_t = Options::default().seed)]
    seed: u64,
    /// How many threads. By default there is one for each core
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// Two players, in Constructed or Limited
    Constructed,
    /// Several opponents, a free mulligan and a draw on the first turn
    Commander,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        [Self::Constructed, Self::Commander][name as usize]
    }
}

impl From<OddsError> for Failure {
    fn from(error: OddsError) -> Self {
        Self::new(error.code(), error)
    }
}

impl Arguments {
    fn deck(&self) -> Result<Decklist, Failure> {
        let (text, catalog) = (terminal::read(&self.deck, Decklist::BYTES)?, self.cards.require()?);
        let within = |place: String| {
            move |error: DeckError| {
                let lines: Vec<_> = error.0.iter().map(|mistake| format!("{place}: {mistake}")).collect();
                Failure::new(error.code(), lines.join("\n"))
            }
        };
        let mut deck = Decklist::read(&text, &catalog).map_err(within(self.deck.display().to_string()))?;
        for name in &self.commander {
            deck.set_commander(name, &catalog).map_err(within("--commander".into()))?;
        }
        Ok(deck)
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let &Arguments { hands, seed, x, suggest, play, draw, .. } = arguments;
    let (threads, format) = (arguments.threads.map_or(0, usize::from), arguments.format.map(Format::from));
    let (draw, mulligan) = ((play || draw).then_some(draw), arguments.mulligan.clone());
    let options = Options { hands, seed, threads, format, draw, mulligan, x, suggest };
    let odds = arguments.deck().and_then(|deck| {
        let bar = progress::bar(hands, "hands");
        Ok(odds::rate(&deck, &options, |done, all| {
            bar.set_length(all);
            bar.set_position(done);
        })?)
    });
    answer(odds, arguments.json, table::render)
}

/// Prints a result for a person, or else the result or its error as JSON.
fn answer<T: serde::Serialize>(
    result: Result<T, Failure>,
    is_json: bool,
    render: fn(&T) -> String,
) -> Result<Status, Failure> {
    let mut output = anstream::stdout().lock();
    match result {
        Ok(value) if is_json => writeln!(output, "{}", protocol::to_json(&value))?,
        Ok(value) => write!(output, "{}", render(&value))?,
        Err(failure) => {
            if let (Failure::Input(diagnosis), true) = (&failure, is_json) {
                writeln!(output, "{}", protocol::to_json(&protocol::Reply::from(diagnosis.error.clone())))?;
            }
            return Err(failure);
        }
    }
    Ok(Status::Yes)
}
