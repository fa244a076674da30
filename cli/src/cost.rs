//! `manasolve cost`

use crate::{Failure, Status, lines};
use manasolve::protocol::{self, CostReply, MAX_REQUEST_BYTES, Reply};
use manasolve::{Cost, Notation};
use std::io::{self, Write};

const EXAMPLES: &str = r#"Examples:
  manasolve cost 2WW "{1}{R} // {1}{U}"
  manasolve cost --notation spaced --json < forge-costs.txt

With no notation named, text with spaces between bare tokens is spaced. A lone GW is the hybrid
symbol, and a lone 2W, WW or 1GW is compact."#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The costs to read [default: one on each line of standard input]
    #[arg(value_name = "COST")]
    costs: Vec<String>,
    /// The notation that the costs are written in
    #[arg(long, value_enum)]
    notation: Option<NotationName>,
    /// Print a line of JSON for each cost
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum NotationName {
    /// {2}{W}{U/P}
    Braces,
    /// 2 W U/P, or as Forge writes it, 2 W PU
    Spaced,
    /// 2WU/P
    Compact,
}

impl From<NotationName> for Notation {
    fn from(name: NotationName) -> Self {
        [Self::Braces, Self::Spaced, Self::Compact][name as usize]
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let mut status = Status::Yes;
    let mut answer = |line: &[u8], number: usize, output: &mut dyn Write| match read(line, number, arguments)
    {
        Ok(halves) if arguments.json => writeln!(output, "{}", protocol::to_json(&CostReply::new(&halves))),
        Ok(halves) => writeln!(output, "{}", describe(&halves)),
        Err(Failure::Input(diagnosis)) if arguments.json => {
            status = Status::BadInput;
            writeln!(output, "{}", protocol::to_json(&Reply::from(diagnosis.error)))
        }
        Err(failure) => {
            output.flush()?;
            status = failure.on_line(number).report();
            Ok(())
        }
    };
    let (mut output, mut numbers) = (io::BufWriter::new(io::stdout().lock()), 1..);
    if arguments.costs.is_empty() {
        lines::as_they_arrive(|lines| {
            lines
                .iter()
                .zip(&mut numbers)
                .try_for_each(|(line, number)| answer(line, number, &mut output))?;
            output.flush()
        })?;
    }
    arguments.costs.iter().try_for_each(|cost| answer(cost.as_bytes(), 1, &mut output))?;
    output.flush()?;
    Ok(status)
}

fn read(line: &[u8], number: usize, arguments: &Arguments) -> Result<Vec<Cost>, Failure> {
    if line.len() > MAX_REQUEST_BYTES {
        return Err(Failure::new(
            "limit",
            format_args!("line {number} is past the limit of {MAX_REQUEST_BYTES} bytes"),
        ));
    }
    let text = String::from_utf8_lossy(line);
    Cost::parse_split(&text, arguments.notation.map(Notation::from))
        .map_err(|error| Failure::parse(error, &text, 0))
}

fn describe(halves: &[Cost]) -> String {
    if halves.iter().all(Cost::is_absent) {
        return "no cost".into();
    }
    let CostReply { cost, mana_value, colors } = CostReply::new(halves);
    let written = |notation| {
        halves.iter().map(|half| half.display(notation).to_string()).collect::<Vec<_>>().join(" // ")
    };
    format!(
        "{cost}  mana value {}, {}, spaced `{}`, compact `{}`",
        mana_value.map_or("∞".into(), |value| value.to_string()),
        if colors.is_empty() { "colorless".into() } else { format!("colors {colors}") },
        written(Notation::Spaced),
        written(Notation::Compact),
    )
}
