//! Reads standard input as lines.

use encoding_rs_io::DecodeReaderBytesBuilder;
use manasolve::protocol::MAX_REQUEST_BYTES;
use std::io::{self, BufRead, BufReader, Read};

/// A line that is still going after this many bytes is taken to have no end.
const ENDLESS: u64 = 256 << 20;

/// One line, without its end. A line past the limit is cut just past it.
pub(crate) type Line = Vec<u8>;

/// Calls `answer` with the lines that have arrived, and again whenever more do. It never waits for input
/// while it holds a whole line, so a program can converse over the pipes.
pub(crate) fn as_they_arrive(mut answer: impl FnMut(&[Line]) -> io::Result<()>) -> io::Result<()> {
    let decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin().lock());
    let (mut input, mut lines) = (BufReader::with_capacity(1 << 20, decoded), Vec::new());
    let (mut line, mut count) = (Line::new(), 0);
    loop {
        line.clear();
        if input.by_ref().take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let is_cut = line.len() > MAX_REQUEST_BYTES && !line.ends_with(b"\n");
        if is_cut {
            lines.push(line.clone());
        } else {
            // A carriage return by itself ends a line too.
            let content = line.strip_suffix(b"\n").unwrap_or(&line);
            let parts = content.strip_suffix(b"\r").unwrap_or(content).split(|&byte| byte == b'\r');
            lines.extend(parts.map(|part| part.trim_ascii_end().to_vec()));
        }
        if is_cut || !input.buffer().contains(&b'\n') {
            answer(&lines)?;
            count += lines.len() as u64;
            lines.clear();
        }
        if is_cut && input.by_ref().take(ENDLESS).skip_until(b'\n')? as u64 == ENDLESS {
            return Err(io::Error::other(format!("line {count} has no end within {ENDLESS} bytes")));
        }
    }
}
