//! How names are compared.

use std::{string::String, vec::Vec};

/// A name as it is looked up: in lower case, without accents, and with `/` between its faces.
pub(super) fn key(name: &str) -> String {
    let mut plain = String::with_capacity(name.len());
    for character in name.chars() {
        if character.is_ascii() || is_east_asian(character) {
            plain.push(character);
        } else {
            plain.push_str(deunicode::deunicode_char(character).unwrap_or("?"));
        }
    }
    plain.make_ascii_lowercase();
    let halves = plain.split('/').filter(|half| !half.is_empty());
    halves.map(|half| half.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("/")
}

/// In Latin letters, different Chinese, Japanese or Korean names would be spelled alike.
fn is_east_asian(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}')
}
