//! What is wrong in a card file, and where.

use crate::abridge::abridged;
use std::fmt;
use std::ops::Range;

/// One mistake in a card file.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Mistake {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The bytes of the file that are at fault.
    pub span: Range<usize>,
    /// What is wrong.
    pub message: String,
    /// How to put it right.
    pub hint: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {} ({})", self.file, self.line, self.message, self.hint)
    }
}

/// The mistakes in a card set, by file and line. There is at least one, and reading stops at the thousandth.
#[derive(Clone, PartialEq, Eq)]
pub struct Mistakes(pub Vec<Mistake>);

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n"))
    }
}

// This is what `?` in `main` and `unwrap` show.
impl fmt::Debug for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Mistakes {}

/// The nearest of the known names, or else the first few.
pub(super) fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 30;
    let (known, wanted): (Vec<_>, _) = (known.into_iter().collect(), name.to_lowercase());
    let most = (wanted.len() / 3).clamp(1, 4);
    let near = known.iter().filter(|known| wanted.len() <= 100 && known.len().abs_diff(wanted.len()) <= most);
    match near.map(|known| (strsim::osa_distance(&known.to_lowercase(), &wanted), known)).min() {
        Some((edits, nearest)) if edits <= most => format!("did you mean `{nearest}`?"),
        _ if known.is_empty() => "there are none".into(),
        _ if known.len() > LISTED => format!("there are {}, such as {}", known.len(), known[..5].join(", ")),
        _ => format!("there are {}", known.join(", ")),
    }
}

/// A whole message for a name that is not known.
pub(in crate::rules) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    abridged(format!("unknown {what} `{name}`: {}", hint(name, known)))
}
