//! Answers standard input line by line.

use encoding_rs_io::DecodeReaderBytesBuilder;
use manasolve::protocol::MAX_REQUEST_BYTES;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

/// Calls `answer` with each line and its number. Output is flushed whenever no whole line waits, so a
/// program can converse over the pipes. A line past the limit is cut just past it, and the rest skipped.
pub(crate) fn each(
    output: impl Write,
    mut answer: impl FnMut(&[u8], usize, &mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin().lock());
    let mut input = BufReader::with_capacity(1 << 16, decoded);
    let (mut output, mut line) = (BufWriter::with_capacity(1 << 16, output), Vec::new());
    for number in 1.. {
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        line.clear();
        if input.by_ref().take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let is_cut = line.len() > MAX_REQUEST_BYTES && !line.ends_with(b"\n");
        answer(if is_cut { &line } else { line.trim_ascii_end() }, number, &mut output)?;
        if is_cut {
            output.flush()?;
            input.skip_until(b'\n')?;
        }
    }
    output.flush()
}
