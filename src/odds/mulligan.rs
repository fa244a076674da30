//! Which opening hands are kept.

use super::OddsError;
use core::{fmt, ops::RangeInclusive, str::FromStr};
use std::{format, string::String, vec, vec::Vec};

/// The cards that are drawn for each opening hand.
pub(super) const DRAWN: u32 = 7;

/// A policy for the London mulligan: the lands with which each size of hand is kept.
///
/// As text it is a range for seven cards, one for six, and so on. The hand after the last range is always kept.
/// `free:` begins the range for Commander's free first hand, which otherwise is the one for seven cards.
/// Cards go to the bottom so as to leave as near to three lands as possible, and are not counted.
///
/// ```
/// use manasolve::odds::Mulligan;
///
/// assert_eq!("karsten".parse::<Mulligan>()?, Mulligan::default());
/// assert_eq!(Mulligan::default().to_string(), "free:3-5,2-5,2-4,2-4");
/// assert_eq!("never".parse::<Mulligan>()?.to_string(), "never");
/// # Ok::<(), manasolve::odds::OddsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mulligan {
    free: Option<RangeInclusive<u32>>,
    keeps: Vec<RangeInclusive<u32>>,
}

/// One look at seven cards.
#[derive(Clone, Debug)]
pub(super) struct Look {
    bottom: u32,
    keeps: RangeInclusive<u32>,
}

impl Look {
    /// How many lands and how many other cards go to the bottom, if a hand with this many lands is kept.
    #[inline]
    pub(super) fn keep(&self, lands: u32) -> Option<(u32, u32)> {
        // Under three cards, there is no room for three lands.
        let spare = lands.saturating_sub((DRAWN - self.bottom).min(3)).min(self.bottom);
        self.keeps.contains(&(lands - spare)).then_some((spare, self.bottom - spare))
    }
}

impl Mulligan {
    /// The last look keeps anything.
    pub(super) fn looks(&self, has_free_one: bool) -> Vec<Look> {
        let free = self.free.as_ref().or(self.keeps.first()).filter(|_| has_free_one);
        let paid = (0..).zip(self.keeps.iter().cloned().chain([0..=DRAWN]));
        free.map(|keeps| (0, keeps.clone()))
            .into_iter()
            .chain(paid)
            .map(|(bottom, keeps)| Look { bottom, keeps })
            .collect()
    }
}

/// Frank Karsten's policy.
impl Default for Mulligan {
    fn default() -> Self {
        Self { free: Some(3..=5), keeps: vec![2..=5, 2..=4, 2..=4] }
    }
}

impl FromStr for Mulligan {
    type Err = OddsError;

    fn from_str(text: &str) -> Result<Self, OddsError> {
        let text = text.to_lowercase().replace(char::is_whitespace, "");
        let mut policy = Self { free: None, keeps: Vec::new() };
        match &*text {
            "karsten" => return Ok(Self::default()),
            "never" => return Ok(policy),
            _ => {}
        }
        for (at, part) in text.split(',').enumerate() {
            let free = part.strip_prefix("free:").filter(|_| at == 0);
            let range = free.unwrap_or(part);
            let (least, most) = range.split_once('-').unwrap_or((range, range));
            let lands = least
                .parse()
                .ok()
                .zip(most.parse().ok())
                .filter(|&(least, most)| least <= most && most <= DRAWN);
            let Some((least, most)) = lands.filter(|_| policy.keeps.len() < DRAWN as usize) else {
                let forms =
                    "`karsten`, `never`, or up to seven ranges of 0 to 7 lands to keep, such as `2-5,2-4`";
                return Err(OddsError::Option(format!(
                    "`{part:.40}` is not part of a mulligan policy: write {forms}"
                )));
            };
            match free {
                Some(_) => policy.free = Some(least..=most),
                None => policy.keeps.push(least..=most),
            }
        }
        Ok(policy)
    }
}

impl fmt::Display for Mulligan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges =
            self.free.iter().map(|range| ("free:", range)).chain(self.keeps.iter().map(|range| ("", range)));
        let parts: Vec<String> =
            ranges.map(|(label, range)| format!("{label}{}-{}", range.start(), range.end())).collect();
        if parts.is_empty() { f.write_str("never") } else { f.write_str(&parts.join(",")) }
    }
}
