//! Text for a terminal: colors, columns, and other people's words made safe.

use anstyle::{AnsiColor, Style};
use manasolve::ManaType;
use unicode_width::UnicodeWidthStr;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();

/// A card file or an argument may hold escape codes, which must not reach the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|character| if character.is_control() { '\u{FFFD}' } else { character }).collect()
}

/// The lines of a table, with a blank one on each side.
pub(crate) fn aligned<const N: usize>(header: &[String; N], rows: &[[String; N]]) -> Vec<String> {
    let width = |column: usize| rows.iter().chain([header]).map(|row| row[column].width()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("  {cell}{}", " ".repeat(width - cell.width())));
        cells.collect::<String>().trim_end().to_owned()
    };
    let body = rows.iter().map(|row| colored(&line(row)));
    [format!("\n{DIM}{}{DIM:#}", line(header))].into_iter().chain(body).chain([String::new()]).collect()
}

/// Gives each letter within braces its color.
pub(crate) fn colored(text: &str) -> String {
    let mut is_in_braces = false;
    let paint = |character: char| {
        is_in_braces = character == '{' || is_in_braces && character != '}';
        let color = match ManaType::from_letter(character).filter(|_| is_in_braces) {
            Some(ManaType::White) => AnsiColor::Yellow,
            Some(ManaType::Blue) => AnsiColor::BrightBlue,
            Some(ManaType::Black) => AnsiColor::Magenta,
            Some(ManaType::Red) => AnsiColor::Red,
            Some(ManaType::Green) => AnsiColor::Green,
            _ => return character.to_string(),
        };
        let style = color.on_default().bold();
        format!("{style}{character}{style:#}")
    };
    text.chars().map(paint).collect()
}
