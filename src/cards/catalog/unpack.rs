//! The bytes of a card file, unpacked if it is a gzip archive.

use flate2::read::MultiGzDecoder;
use std::io::{self, Chain, Cursor, ErrorKind, Read};
use std::{boxed::Box, format, vec::Vec};

const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

/// A file with its first bytes put back, after they have been looked at.
type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;

pub(super) enum Unpacked<R> {
    Plain(Rewound<R>),
    Gzip { archive: Box<MultiGzDecoder<Rewound<R>>>, bytes_read: u64 },
}

impl<R: Read> Unpacked<R> {
    /// Goes by the contents, since a stream has no name, and a browser may unpack a download and keep its name.
    pub(super) fn new(mut file: R) -> io::Result<Self> {
        let mut start = Vec::new();
        file.by_ref().take(GZIP_SIGNATURE.len() as u64).read_to_end(&mut start)?;
        let is_gzip = start == GZIP_SIGNATURE;
        let file = Cursor::new(start).chain(file);
        if is_gzip {
            Ok(Self::Gzip { archive: Box::new(MultiGzDecoder::new(file)), bytes_read: 0 })
        } else {
            Ok(Self::Plain(file))
        }
    }

    /// Reads an archive on to its checksum, which is at the end. Until then, damage only looks like bad JSON.
    pub(super) fn verify(self, most_bytes: u64) -> io::Result<()> {
        if let Self::Gzip { .. } = self {
            io::copy(&mut self.take(most_bytes), &mut io::sink())?;
        }
        Ok(())
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(file) => file.read(buffer),
            Self::Gzip { archive, bytes_read } => {
                let count = archive.read(buffer).map_err(|error| explained(error, *bytes_read))?;
                *bytes_read += count as u64;
                Ok(count)
            }
        }
    }
}

fn explained(error: io::Error, bytes_read: u64) -> io::Error {
    let fault = match error.kind() {
        ErrorKind::UnexpectedEof => "is cut off".into(),
        ErrorKind::InvalidInput | ErrorKind::InvalidData => format!("is damaged ({error})"),
        _ => return error,
    };
    let message = format!("the gzip archive {fault}, after {bytes_read} unpacked bytes; download it again");
    io::Error::new(error.kind(), message)
}
