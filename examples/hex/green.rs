//! Green levels, and their averages.

use serde::{Deserialize, Serialize};
use std::fmt;

const MOST: f64 = 100.0;

/// A green level in hundredths, so that a state can be hashed and a threshold is met exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Green(i16);

impl Green {
    pub(crate) const NEUTRAL: Self = Self(0);

    /// It rounds down, so it reaches a threshold only if the exact average does.
    pub(crate) fn average(levels: impl Iterator<Item = Self>) -> Option<Self> {
        let (sum, count) = levels.fold((0, 0), |(sum, count), level| (sum + i32::from(level.0), count + 1));
        sum.checked_div_euclid(count).map(|average| Self(average as i16))
    }
}

impl TryFrom<f64> for Green {
    type Error = String;

    fn try_from(level: f64) -> Result<Self, String> {
        match level.abs() <= MOST {
            true => Ok(Self((level * 100.0).round() as i16)),
            false => Err(format!("a green level is from -{MOST} to {MOST}, not {level}")),
        }
    }
}

impl From<Green> for f64 {
    fn from(level: Green) -> Self {
        Self::from(level.0) / 100.0
    }
}

impl fmt::Display for Green {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.2}", f64::from(*self))
    }
}
