//! Writing costs in the three notations.

use super::{Notation, Symbol, SymbolKind};
use core::fmt::{self, Display, Write};

pub(super) fn write(symbols: &[Symbol], notation: Notation, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if symbols.is_empty() && notation == Notation::Spaced {
        return f.write_str("no cost");
    }
    let mut follows_digit = false;
    for (index, symbol) in symbols.iter().enumerate() {
        let needs_braces = match notation {
            Notation::Braces => true,
            Notation::Spaced => false,
            Notation::Compact => is_ambiguous(symbols, index, follows_digit),
        };
        if notation == Notation::Spaced && index > 0 {
            f.write_char(' ')?;
        }
        if needs_braces { symbol.fmt(f) } else { symbol.write_bare(f) }?;
        follows_digit = !needs_braces && symbol.kind() == SymbolKind::Generic;
    }
    Ok(())
}

/// Whether a symbol would run into its neighbor, whether or not the reader is told the notation.
fn is_ambiguous(symbols: &[Symbol], index: usize, follows_digit: bool) -> bool {
    let is_letter = |symbol: &Symbol| symbol.kind() == SymbolKind::Typed && symbol.types().count() == 1;
    match symbols[index].kind() {
        SymbolKind::Generic | SymbolKind::TwoHybrid => follows_digit,
        SymbolKind::Half => !symbols[index].types().is_empty(),
        SymbolKind::AnyPhyrexian => true,
        // A lone `GW` reads as the hybrid symbol.
        _ => index == 1 && matches!(symbols, [a, b] if a != b && is_letter(a) && is_letter(b)),
    }
}
