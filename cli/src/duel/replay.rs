//! `manasolve duel replay`.

use super::files::{self, SetFiles};
use super::screen::Screen;
use crate::Failure;
use manasolve::framework::Player;
use manasolve::terminal::Presenter;
use std::io::Write;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  manasolve duel replay game.json
  manasolve duel replay game.json --as 1 --cards my-cards.ron";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A record or a save
    file: PathBuf,
    /// Show only what this player saw: 1 or 2. By default every card is named
    #[arg(long = "as", value_name = "PLAYER", value_parser = clap::value_parser!(u8).range(1..=2))]
    viewer: Option<u8>,
    #[command(flatten)]
    set: SetFiles,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let set = arguments.set.load()?;
    let session = files::load_session(&arguments.file, &set)?;
    let (game, viewer) = (session.game(), arguments.viewer.map(|seat| Player::ALL[usize::from(seat) - 1]));
    let mut out = std::io::stdout().lock();
    for line in session.events().iter().filter_map(|&event| game.narrate(event, viewer)) {
        writeln!(out, "{}{line}", if line.starts_with("Turn ") { "" } else { "  " })?;
    }
    writeln!(out, "\n{}", Screen { set }.board(game, &session.view(viewer.unwrap_or_default())))?;
    let actions = session.actions().len();
    Ok(match session.state().table.outcome() {
        Some(outcome) => writeln!(out, "After {actions} actions, {outcome}."),
        None => writeln!(out, "After {actions} actions, the game goes on."),
    }?)
}
