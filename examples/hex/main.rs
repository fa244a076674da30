//! A hex-terrain solitaire, straight on the framework. `docs/examples.md` has the rules and the level format.

mod campaign;
mod cards;
mod climate;
mod disasters;
mod file;
mod game;
mod green;
mod grid;
mod laws;
mod level;
mod map;
mod news;
mod objective;
mod screen;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;
mod villages;
mod world;

use campaign::Progress;
use clap::Parser;
use file::Document;
use game::{Setup, Solitaire};
use laws::Laws;
use level::Level;
use manasolve::ai::Deal;
use manasolve::framework::{Game, Outcome};
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use support::{Play, Result, Simulate};

/// Grow a world of hexes, in which each tile follows its neighbors
#[derive(Parser)]
#[command(name = "hex", args_conflicts_with_subcommands = true)]
#[command(mut_arg("resume", |resume| resume.conflicts_with_all(["level", "laws"])))]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    play: Play,
    /// Where the levels that you have unlocked are kept
    #[arg(long, global = true, value_name = "FILE", default_value = "hex-progress.ron")]
    progress: PathBuf,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Have the AI play a level many times, locked or not, and print its win rate
    Simulate {
        #[command(flatten)]
        choice: Choice,
        #[command(flatten)]
        options: Simulate,
    },
    /// List the built-in levels
    Levels,
}

#[derive(clap::Args)]
struct Choice {
    /// A built-in level, or a level file
    #[arg(long, value_name = "NAME|FILE", default_value = "demo")]
    level: String,
    /// A file to use in place of the built-in thresholds and chances
    #[arg(long, value_name = "FILE")]
    laws: Option<PathBuf>,
}

impl Choice {
    fn is_file(&self) -> bool {
        Path::new(&self.level).is_file()
    }

    fn game(&self) -> Result<Solitaire> {
        let laws = self.laws.as_deref().map_or_else(Laws::built_in, Laws::read)?;
        let level =
            if self.is_file() { Level::read(self.level.as_ref()) } else { campaign::level(&self.level) }?;
        Ok(Solitaire::new(Setup { laws, level }).map_err(|error| format!("{}: {error}", self.level))?)
    }
}

fn main() -> ExitCode {
    support::exit(run(&Arguments::parse(), io::stdin().lock(), io::stdout().lock()))
}

fn run(arguments: &Arguments, input: impl BufRead, output: impl Write) -> Result {
    match &arguments.command {
        Some(Command::Simulate { choice, options }) => simulate(&choice.game()?, options, output),
        Some(Command::Levels) => list_levels(&Progress::load(&arguments.progress)?, output),
        None => play(arguments, input, output),
    }
}

fn play(arguments: &Arguments, input: impl BufRead, mut output: impl Write) -> Result {
    let Arguments { choice, play, progress: file, .. } = arguments;
    let (progress, levels) = (Progress::load(file)?, campaign::levels()?);
    let deal = |_: &mut _| {
        let setup = choice.game()?.setup().clone();
        match progress.obstacle(&levels, &setup.level.name).filter(|_| !choice.is_file()) {
            Some(earlier) => {
                Err(format!("`{}` is locked: win `{}` first", choice.level, earlier.name).into())
            }
            None => Ok(setup),
        }
    };
    let mut session = play.open(deal, Solitaire::new)?;
    if play.seats(&session)?.iter().any(Option::is_some) {
        check_that_it_ends(session.game())?;
    }
    play.run(&mut session, screen::Screen, input, &mut output)?;
    let level = &session.game().setup().level;
    if matches!(session.state().table.outcome(), Some(Outcome::Won(_))) && !level.unlocks.is_empty() {
        Progress::record_win(file, level)?;
        writeln!(output, "Unlocked: {}.", level.unlocks.join(", "))?;
    }
    Ok(())
}

fn simulate(game: &Solitaire, options: &Simulate, mut output: impl Write) -> Result {
    check_that_it_ends(game)?;
    let report =
        options.simulation(1).run(|_, _| Ok(Deal { game: game.clone(), sides: Vec::new() }), |_| {})?;
    Ok(write!(output, "{report}")?)
}

fn check_that_it_ends(game: &Solitaire) -> Result {
    let Level { name, limits, .. } = &game.setup().level;
    match limits.years {
        Some(_) => Ok(()),
        None => Err(format!("`{name}` has no limit on years, so the AI might never finish it").into()),
    }
}

fn list_levels(progress: &Progress, mut output: impl Write) -> Result {
    let levels = campaign::levels()?;
    for Level { name, .. } in &levels {
        let obstacle = progress.obstacle(&levels, name);
        let status = obstacle.map_or("open".into(), |earlier| format!("locked: win {} first", earlier.name));
        writeln!(output, "{name:10} {status}")?;
    }
    Ok(())
}
