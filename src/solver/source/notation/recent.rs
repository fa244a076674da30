//! The sources that this thread has read lately. Boards that come as text repeat the same few, and building one
//! takes several allocations.

use crate::{ParseError, Source};
use arrayvec::ArrayString;
use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::vec::Vec;

const ENTRIES: usize = 512;

type Slot = Option<(ArrayString<60>, Source)>;

std::thread_local! {
    static RECENT: RefCell<Vec<Slot>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn or_read(
    text: &str,
    read: impl Fn() -> Result<Source, ParseError>,
) -> Result<Source, ParseError> {
    let Ok(key) = ArrayString::from(text) else { return read() };
    let remembered = RECENT.try_with(|recent| {
        let mut recent = recent.borrow_mut();
        recent.resize(ENTRIES, None);
        match &mut recent[BuildHasherDefault::<DefaultHasher>::new().hash_one(text) as usize % ENTRIES] {
            Some((known, source)) if *known == key => Ok(source.clone()),
            entry => Ok(entry.insert((key, read()?)).1.clone()),
        }
    });
    // The thread may be ending.
    remembered.unwrap_or_else(|_| read())
}
