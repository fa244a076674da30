//! The built-in levels, and which of them a player has unlocked.

use crate::file::{Document, Version};
use crate::level::Level;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;

const FILES: [(&str, &str); 6] = [
    ("demo.ron", include_str!("levels/demo.ron")),
    ("outpost.ron", include_str!("levels/outpost.ron")),
    ("wasteland.ron", include_str!("levels/wasteland.ron")),
    ("lakes.ron", include_str!("levels/lakes.ron")),
    ("garden.ron", include_str!("levels/garden.ron")),
    ("sandbox.ron", include_str!("levels/sandbox.ron")),
];

pub(crate) fn levels() -> Result<Vec<Level>, String> {
    FILES.iter().map(|(name, text)| Level::parse(name, text)).collect()
}

pub(crate) fn level(name: &str) -> Result<Level, String> {
    let levels = levels()?;
    levels.iter().find(|level| level.name.eq_ignore_ascii_case(name)).cloned().ok_or_else(|| {
        let names: Vec<_> = levels.iter().map(|level| level.name.as_str()).collect();
        format!("there is no level or file `{name}`: the levels are {}", names.join(", "))
    })
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Progress {
    version: Version,
    unlocked: BTreeSet<String>,
}

impl Document for Progress {}

impl Progress {
    /// A player with no file has won nothing yet.
    pub(crate) fn load(file: &Path) -> Result<Self, String> {
        if file.exists() { Self::read(file) } else { Ok(Self::default()) }
    }

    /// The level that has to be won before this one can be played, if there is one.
    pub(crate) fn obstacle<'a>(&self, levels: &'a [Level], name: &String) -> Option<&'a Level> {
        levels.iter().find(|level| level.unlocks.contains(name)).filter(|_| !self.unlocked.contains(name))
    }

    pub(crate) fn record_win(file: &Path, level: &Level) -> crate::support::Result {
        let mut progress = Self::load(file)?;
        progress.unlocked.extend(level.unlocks.iter().cloned());
        Ok(manasolve::terminal::write(file, &(ron::to_string(&progress)? + "\n"))?)
    }
}
