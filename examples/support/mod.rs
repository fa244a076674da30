//! The command-line options that both games share, and what they do.

mod play;
mod simulate;

pub(crate) use play::Play;
pub(crate) use simulate::Simulate;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Reports an error, unless it is only that the reader of a pipe has had enough.
pub(crate) fn exit(result: Result) -> ExitCode {
    match result {
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
