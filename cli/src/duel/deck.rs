//! `manasolve duel deck`.

use super::files::SetFiles;
use crate::Failure;
use manasolve::ManaType;
use manasolve::duel::{Deck, Recipe, Tactic, parse_colors};
use std::io::Write;

const EXAMPLES: &str = "Examples:
  manasolve duel deck --colors RG --tactic units --difficulty 3 --seed 7
  manasolve duel deck --colors B --mod \"Thick Plating\" > black.deck";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The major and the minor color, or one color, from W, U, B, R and G
    #[arg(long, default_value = "WU", value_parser = parse_colors)]
    colors: [ManaType; 2],
    /// units, defensive, control or balanced
    #[arg(long, default_value = "balanced")]
    tactic: Tactic,
    /// From 0 to 9. It favors rarer cards, and raises the stats of the base
    #[arg(long, default_value_t = 0)]
    difficulty: u8,
    /// The same seed gives the same deck
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many cards, from 20 to 60
    #[arg(long, default_value_t = Deck::LARGEST)]
    size: usize,
    /// A deck mod to add. Repeat it for more
    #[arg(long = "mod", value_name = "NAME")]
    mods: Vec<String>,
    #[command(flatten)]
    set: SetFiles,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (set, &Arguments { colors: [major, minor], tactic, difficulty, seed, size, .. }) =
        (arguments.set.load()?, arguments);
    let made = Recipe { major, minor, tactic, difficulty, seed, size }.generate(&set)?;
    let deck = Deck { mods: arguments.mods.clone(), ..made.deck };
    manasolve::duel::matchup(&set, [&deck; 2], None)?;
    made.notes.iter().try_for_each(|note| writeln!(anstream::stderr(), "note: {note}"))?;
    let (mut out, on_time) = (std::io::stdout().lock(), 100.0 * made.on_time);
    let colors =
        if major == minor { major.name().into() } else { format!("{} and {}", major.name(), minor.name()) };
    writeln!(
        out,
        "# {colors}, {}, seed {seed}: its sources pay for {on_time:.0}% of spells on time",
        tactic.name()
    )?;
    Ok(write!(out, "{deck}")?)
}
