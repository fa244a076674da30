//! `manasolve sources`

use super::{FormatName, answer, table};
use crate::style::{BOLD, DIM, colored};
use crate::{Failure, Status};
use manasolve::odds::{self, Format, SourcesNeeded};

const EXAMPLES: &str = "Examples:
  manasolve sources 1WW
  manasolve sources 2GGU --deck-size 99 --lands 41 --json

This is Frank Karsten's method, with every hand counted: the fewest sources that pay the colored
symbols on curve 89% plus the mana value of the time, when there are lands enough. Each color is
judged by itself, and no land enters tapped.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The cost, such as 1WW
    cost: String,
    /// The cards in the library
    #[arg(long, default_value_t = 60)]
    deck_size: u32,
    /// The lands among them [default: five twelfths, as in 17 of 40, 25 of 60 and 41 of 99]
    #[arg(long)]
    lands: Option<u32>,
    /// The rules [default: commander for 99 cards]
    #[arg(long, value_enum)]
    format: Option<FormatName>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let &Arguments { ref cost, deck_size, lands, format, json } = arguments;
    let needed = cost
        .parse()
        .map_err(|error| Failure::parse(error, cost, 0))
        .and_then(|cost| Ok(odds::sources_needed(&cost, deck_size, lands, format.map(Format::from))?));
    answer(needed, json, render)
}

fn render(needed: &SourcesNeeded) -> String {
    let SourcesNeeded { cost, deck_size, lands, .. } = needed;
    let rules = if needed.format == Format::Commander { "in Commander" } else { "on the play" };
    let mut lines = vec![format!(
        "{BOLD}{}{BOLD:#} with {lands} lands in {deck_size} cards, {rules}, {:.0}% of the time:",
        colored(cost),
        100.0 * needed.target
    )];
    lines.extend(needed.colors.is_empty().then(|| "\nAny lands will do.".into()));
    for color in &needed.colors {
        let sources = color.sources as usize;
        lines.push(format!("\n{BOLD}{sources} {} sources{BOLD:#}", color.color));
        for (count, &chance) in
            color.probabilities.iter().enumerate().take(sources + 3).skip(sources.saturating_sub(3))
        {
            let style = if count < sources { DIM } else { anstyle::Style::new() };
            lines.push(format!(
                "{style}  {count:>3}  {}  {:>5.1}%{style:#}",
                table::bar(chance),
                100.0 * chance
            ));
        }
    }
    let is_gold = needed.colors.len() > 1;
    lines.extend(
        is_gold.then(|| {
            "\nEach color is judged by itself. Karsten adds a source to each for a gold card.".into()
        }),
    );
    lines.join("\n") + "\n"
}
