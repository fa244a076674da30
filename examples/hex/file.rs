//! Reading the game's RON files.

use enum_map::{EnumArray, EnumMap};
use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, Deserializer, Error};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::Path;

const VERSION: u32 = 1;
const BYTES: usize = 1 << 20;

macro_rules! ensure {
    ($holds:expr, $($mistake:tt)*) => {
        if !$holds {
            return Err(format!($($mistake)*));
        }
    };
}
pub(crate) use ensure;

/// What a file holds. An error names the file, and then the line or the field.
pub(crate) trait Document: DeserializeOwned {
    /// Finds the mistakes that no single value shows.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    fn parse(name: &str, text: &str) -> Result<Self, String> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let document: Self = options.from_str(text).map_err(|error| {
            let cause = match error.code {
                ron::Error::ExceededRecursionLimit => "this is nested too deeply".into(),
                cause => cause.to_string(),
            };
            // It can quote a word of any length.
            format!("{name}:{}: {cause:.500}", error.span.start)
        })?;
        document.check().map_err(|mistake| format!("{name}: {mistake}"))?;
        Ok(document)
    }

    fn read(file: &Path) -> Result<Self, String> {
        let text = manasolve::terminal::read(file, BYTES).map_err(|error| error.to_string())?;
        Self::parse(&file.display().to_string(), &text)
    }
}

/// Reads a map that has every key. Unlike that of `EnumMap`, its error names the one that is missing.
pub(crate) fn complete<'de, D, K, V>(deserializer: D) -> Result<EnumMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: EnumArray<V> + Deserialize<'de> + Ord + Debug,
    V: Deserialize<'de>,
{
    let mut given = BTreeMap::<K, V>::deserialize(deserializer)?;
    Ok(enum_map::enum_map! {
        key => given.remove(&key).ok_or_else(|| D::Error::custom(format!("{key:?} is missing")))?
    })
}

/// The format's version, which reads only if it is this program's.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        ensure!(
            version == VERSION,
            "the file has version {version}, and this program reads version {VERSION}"
        );
        Ok(Self)
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}
