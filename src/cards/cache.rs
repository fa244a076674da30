//! Keeps a digest of a card file, so that only the first run has to read all of it.

use super::{CardError, Catalog};
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;
use std::{format, fs, string::String};
use xxhash_rust::xxh64::Xxh64;

/// A cache of any other version is made anew.
const FORMAT: &str = "manasolve cards 1";

fn digest(value: impl Hash) -> u64 {
    let mut hasher = Xxh64::new(0);
    value.hash(&mut hasher);
    hasher.finish()
}

/// The last line of a cache, which ties it to the state of the card file and to its own text.
fn seal(file: &fs::Metadata, text: &str) -> io::Result<String> {
    Ok(format!("{FORMAT} {:016x}", digest((file.len(), file.modified()?, text))))
}

impl Catalog {
    /// Reads a card file through a cache in `folder`, which is made anew whenever the file has changed.
    ///
    /// If the cache cannot be written, the cards are still returned, along with the reason.
    pub fn open(file: &Path, folder: &Path) -> Result<(Self, Option<io::Error>), CardError> {
        let source = fs::File::open(file)?;
        let state = source.metadata()?;
        if !state.is_file() {
            return Ok((Self::read(source)?, None));
        }
        let cache = folder.join(format!("cards-{:016x}", digest(file.canonicalize()?)));
        if let Ok(mut text) = fs::read_to_string(&cache)
            && let Some(end) = text.rfind('\n').map(|newline| newline + 1)
            && text[end..] == seal(&state, &text[..end])?
        {
            text.truncate(end);
            return Ok((Self::from_text(text), None));
        }
        let catalog = Self::read(source)?;
        let store = || {
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            write!(draft, "{}{}", catalog.text, seal(&state, &catalog.text)?)?;
            draft.persist(&cache).map(drop).map_err(|failure| failure.error)
        };
        let failure = store().err();
        Ok((catalog, failure))
    }
}
