//! Keeps the catalog's text on disk, so that only the first run has to parse a card file.
//!
//! A cache goes by a hash of the file's contents, so it cannot be stale. It is written in place, and ends with a
//! checksum: a program that is killed leaves no temporary file, only a cache that the next run makes anew.

use super::{Catalog, gauge};
use crate::cards::CardError;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::{format, string::String, vec::Vec};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

/// A cache of any other version is made anew.
const FORMAT: &str = concat!("manasolve ", env!("CARGO_PKG_VERSION"), " cards 3");
const PREFIX: &str = "cards-";
/// Enough to go back and forth among a few card files.
const MOST_CACHES: usize = 4;

impl Catalog {
    /// [Reads](Self::read) a card file through a cache in `folder`, which keeps those of the last four files.
    ///
    /// If the cache cannot be written, the cards are still returned, along with the reason.
    ///
    /// # Errors
    /// The file cannot be opened, or [`Self::read`] refuses it.
    pub fn open(file: &Path, folder: &Path) -> Result<(Self, Option<io::Error>), CardError> {
        let mut file = File::open(file)?;
        let metadata = file.metadata()?;
        // A pipe can be read only once, and a file past the limit is not worth hashing.
        if !metadata.is_file() || metadata.len() > gauge::FILE.most {
            return Ok((Self::read(file)?, None));
        }
        let mut contents = Hashing::new(&file);
        io::copy(&mut BufReader::with_capacity(1 << 17, &mut contents), &mut io::sink())?;
        if let Some(text) = contents.cache_in(folder).load() {
            return Ok((Self::from_text(text), None));
        }
        // The file may have changed since, so the new cache goes by the very bytes that are parsed.
        file.rewind()?;
        let mut contents = Hashing::new(&file);
        let catalog = Self::read(&mut contents)?;
        let failure = contents.cache_in(folder).store(&catalog.text).err();
        Ok((catalog, failure))
    }
}

/// Hashes a file as it is read.
struct Hashing<'a> {
    file: &'a File,
    hasher: Xxh3,
}

impl<'a> Hashing<'a> {
    fn new(file: &'a File) -> Self {
        Self { file, hasher: Xxh3::new() }
    }

    fn cache_in<'f>(&self, folder: &'f Path) -> Cache<'f> {
        Cache { folder, file_hash: self.hasher.digest128() }
    }
}

impl Read for Hashing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.hasher.update(&buffer[..count]);
        Ok(count)
    }
}

/// The cache of one card file.
struct Cache<'a> {
    folder: &'a Path,
    file_hash: u128,
}

impl Cache<'_> {
    fn path(&self) -> PathBuf {
        self.folder.join(format!("{PREFIX}{:016x}", self.file_hash as u64))
    }

    /// The last line, which ties the cache to the card file and to its own text.
    fn seal(&self, text: &str) -> String {
        format!("{FORMAT} {:032x} {:016x}", self.file_hash, xxh3_64(text.as_bytes()))
    }

    fn load(&self) -> Option<String> {
        let mut text = fs::read_to_string(self.path()).ok()?;
        let seal = text.split_off(text.rfind('\n')? + 1);
        (seal == self.seal(&text)).then_some(text)
    }

    fn store(&self, text: &str) -> io::Result<()> {
        fs::create_dir_all(self.folder)?;
        self.remove_oldest()?;
        write!(File::create(self.path())?, "{text}{}", self.seal(text))
    }

    /// Makes room for this cache. Another program may be removing the same ones.
    fn remove_oldest(&self) -> io::Result<()> {
        let paths = fs::read_dir(self.folder)?.map(|entry| entry.map(|entry| entry.path()));
        let mut others = paths.collect::<io::Result<Vec<_>>>()?;
        others.retain(|path| is_cache(path) && *path != self.path());
        others.sort_by_cached_key(|path| path.metadata().and_then(|metadata| metadata.modified()).ok());
        for path in others.iter().rev().skip(MOST_CACHES - 1) {
            match fs::remove_file(path) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}

/// The folder may hold other files too.
fn is_cache(path: &Path) -> bool {
    let hash = path.file_name().and_then(|name| name.to_str()?.strip_prefix(PREFIX));
    hash.is_some_and(|hash| hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()))
}
