//! Telling a card's name from the notation, where one text may be either.

use super::Cards;

/// Whether a text that is no notation looks like a name, rather than a slip in the notation.
#[must_use]
pub fn is_wordy(text: &str) -> bool {
    !text.contains(['{', '|', ';', '*']) && text.chars().filter(|c| c.is_alphabetic()).count() > 3
}

/// Whether a text is meant as a card's name, though perhaps a misspelled one. `GRUB` is mana, and `Grub` may be a card.
#[must_use]
pub fn is_name(text: &str, is_notation: bool, cards: &dyn Cards) -> bool {
    let could_be_name = !is_notation || text.contains(char::is_lowercase);
    !is_notation && is_wordy(text) || could_be_name && cards.contains(text)
}

/// `3 Island` and `3x Island`, as their two parts. A card's name that starts with a number stays whole.
#[must_use]
pub fn split_count<'a>(text: &'a str, cards: Option<&dyn Cards>) -> (Option<u32>, &'a str) {
    let count = |word: &str| word.trim_end_matches(['x', 'X']).parse().ok();
    match text.split_once(' ').and_then(|(word, rest)| Some((count(word)?, rest))) {
        Some((count, rest)) if !cards.is_some_and(|cards| cards.contains(text)) => {
            (Some(count), rest.trim_start())
        }
        _ => (None, text),
    }
}
