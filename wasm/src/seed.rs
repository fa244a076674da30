//! A seed within JSON, where it is text: a number would be rounded.

use serde::Deserialize;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Seed(pub(crate) u64);

impl TryFrom<String> for Seed {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        digits.parse().map(Self)
    }
}
