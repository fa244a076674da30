//! `manasolve duel check`.

use super::files;
use crate::Failure;
use manasolve::duel::VOCABULARY;
use std::io::Write;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  manasolve duel check my-cards.ron
  manasolve duel check --built-in extra.ron
  manasolve duel check --list";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The files of one set. With none, the built-in set is checked
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check them together with the built-in cards, as --add uses them
    #[arg(long)]
    built_in: bool,
    /// Show every card and mod in English
    #[arg(long)]
    list: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let set = files::load_set(&arguments.files, arguments.built_in || arguments.files.is_empty())?;
    let mut out = std::io::stdout().lock();
    if arguments.list {
        set.cards().try_for_each(|card| writeln!(out, "{}", VOCABULARY.describe(card)))?;
        for found in set.mods() {
            let kind = if found.is_environment() { "environment" } else { "mod" };
            writeln!(out, "{} | {kind} | {}", found.name(), found.text().join(" "))?;
        }
    }
    let environments = set.mods().iter().filter(|found| found.is_environment()).count();
    let (cards, mods) = (set.cards().len(), set.mods().len() - environments);
    Ok(writeln!(out, "No mistakes. Cards: {cards}. Mods: {mods}. Environments: {environments}.")?)
}
