//! The limits of a card file, checked as it streams by.

use crate::cards::CardError;
use core::cell::Cell;
use std::io::{self, Read};

/// The most of something, and what that is.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub(super) most: u64,
    what: &'static str,
}

// Scryfall's largest file unpacks to about 2.5 GB, with 500,000 printings of 35,000 cards.
pub(super) const FILE: Bound = Bound { most: 16 << 30, what: "bytes in a file" };
const ENTRY: Bound = Bound { most: 4 << 20, what: "bytes in a card" };
const PRINTINGS: Bound = Bound { most: 5_000_000, what: "printings" };
pub(super) const CARDS: Bound = Bound { most: 500_000, what: "different cards" };
pub(super) const NAMES: Bound = Bound { most: 1_000_000, what: "different names" };
pub(super) const TEXT: Bound = Bound { most: 16 << 10, what: "bytes in the fields of a card that are kept" };
pub(super) const ALL_TEXT: Bound =
    Bound { most: 128 << 20, what: "bytes in the fields of all cards that are kept" };

/// How far a file has been read. The stream and the parser share it.
#[derive(Default)]
pub(super) struct Gauge {
    bytes: Cell<u64>,
    bytes_at_last_card: Cell<u64>,
    printings: Cell<u64>,
    passed: Cell<Option<Bound>>,
}

impl Gauge {
    /// The error only stops the parser, which cannot carry one of ours. [`Self::verdict`] has the cause.
    pub(super) fn check(&self, bound: Bound, size: u64) -> io::Result<()> {
        if size <= bound.most {
            return Ok(());
        }
        self.passed.set(Some(bound));
        Err(io::ErrorKind::FileTooLarge.into())
    }

    pub(super) fn count_card(&self) -> io::Result<()> {
        self.check(PRINTINGS, self.printings.get() + 1)?;
        self.printings.update(|count| count + 1);
        self.bytes_at_last_card.set(self.bytes.get());
        Ok(())
    }

    /// Why the parser stopped with this error.
    pub(super) fn verdict(&self, error: serde_json::Error) -> CardError {
        match self.passed.get() {
            Some(Bound { most, what }) => CardError::TooLarge { card: self.printings.get() + 1, most, what },
            None if error.is_io() => CardError::Io(error.into()),
            None => CardError::Json(error),
        }
    }
}

/// A stream that fails past the limits in bytes.
pub(super) struct Gauged<'a, R>(pub(super) R, pub(super) &'a Gauge);

impl<R: Read> Read for Gauged<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(stream, gauge) = self;
        // All that was counted has been parsed by now, so reading ahead never refuses a file.
        gauge.check(FILE, gauge.bytes.get())?;
        gauge.check(ENTRY, gauge.bytes.get() - gauge.bytes_at_last_card.get())?;
        stream.read(buffer).inspect(|&count| gauge.bytes.update(|bytes| bytes + count as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The other limits are quick to reach, so the command line's tests do.
    #[test]
    fn a_file_is_read_up_to_its_limit() {
        let gauge =
            Gauge { bytes: FILE.most.into(), bytes_at_last_card: FILE.most.into(), ..Gauge::default() };
        assert_eq!(Gauged(io::empty(), &gauge).read_to_end(&mut Vec::new()).unwrap(), 0);
        let error = Gauged(&b" "[..], &gauge).read_to_end(&mut Vec::new()).unwrap_err();
        assert_eq!(
            gauge.verdict(serde_json::Error::io(error)).to_string(),
            "card 1 is past the limit of 17179869184 bytes in a file"
        );
    }
}
