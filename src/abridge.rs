//! Keeps a message readable when it quotes input of any size.

use alloc::{format, string::String, string::ToString};

/// A long message without its middle. The cause is at its start, and the place and the hint at its end.
pub(crate) fn abridged(message: impl ToString) -> String {
    const LONGEST: usize = 1000;
    const START: usize = 100;
    const END: usize = 600;
    let text = message.to_string();
    if text.len() <= LONGEST {
        return text;
    }
    let (start, end) = (text.floor_char_boundary(START), text.ceil_char_boundary(text.len() - END));
    format!("{}…{}", &text[..start], &text[end..])
}
