//! Shows a deck's odds to a person.

use crate::style::{BOLD, DIM, aligned, printable};
use manasolve::odds::{Format, NoteKind, Odds, SpellOdds};

const BAR: usize = 12;

/// A bar in eighths of a cell.
pub(super) fn bar(share: f64) -> String {
    let eighths = (share * 8.0 * BAR as f64) as usize;
    let part = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("{:<BAR$}", "█".repeat(eighths / 8) + part)
}

pub(super) fn render(odds: &Odds) -> String {
    let mut lines = heading(odds);
    if odds.spells.is_empty() {
        lines.push("\nThe deck has no spells to rate.".into());
    } else {
        let header = ["Spell", "Cost", "Turn", "On curve", "", "Given lands", "Then most often lacks"]
            .map(String::from);
        lines.extend(aligned(&header, &odds.spells.iter().map(row).collect::<Vec<_>>()));
        lines.push(format!(
            "All spells: {:.1}% on curve. {DIM}The intervals are at 95%.{DIM:#}",
            100.0 * odds.on_curve
        ));
    }
    for spell in odds.spells.iter().filter(|spell| spell.undecided > 0) {
        lines.push(format!(
            "{}: {} hands were undecided, and count as failures.",
            printable(&spell.name),
            spell.undecided
        ));
    }
    if let Some(swaps) = &odds.swaps {
        lines.push(format!("\n{BOLD}Swaps{BOLD:#}"));
        lines.extend(
            swaps.is_empty().then(|| "  No swap of one basic land for another is sure to help.".into()),
        );
        lines.extend(swaps.iter().map(|swap| {
            let (gain, reach) = (100.0 * swap.gain, 100.0 * (swap.gain_interval.1 - swap.gain));
            format!("  {gain:+.2} ±{reach:.2} points: -1 {}, +1 {}", printable(&swap.remove), swap.add)
        }));
    }
    for (kind, title) in
        [(NoteKind::NotUnderstood, "Not understood"), (NoteKind::Approximated, "Approximated")]
    {
        let mut notes = odds.notes.iter().filter(|note| note.kind == kind).peekable();
        lines.extend(notes.peek().map(|_| format!("\n{BOLD}{title}{BOLD:#}")));
        lines.extend(notes.map(|note| printable(&format!("  {}: {}", note.card, note.message))));
    }
    lines.join("\n") + "\n"
}

fn heading(odds: &Odds) -> Vec<String> {
    let mut deck = format!("{BOLD}{} cards, {} lands{BOLD:#}", odds.deck_size, odds.lands);
    if odds.modal_lands > 0 {
        deck += &format!(", and {} spells that can be lands", odds.modal_lands);
    }
    if !odds.commanders.is_empty() {
        deck += &format!(", led by {}", printable(&odds.commanders.join(" and ")));
    }
    if odds.left_out > 0 {
        deck += &format!("; {} more of the list left out", odds.left_out);
    }
    let rules = if odds.format == Format::Commander { " of Commander" } else { "" };
    let seat = if odds.draw { "draw" } else { "play" };
    let run = format!("{} hands{rules} on the {seat}, mulligan {}", odds.hands, odds.mulligan);
    let remarks = odds.remarks.iter().map(|remark| format!("Note: {}.", printable(remark)));
    let lacks_commander = odds.format == Format::Commander && odds.commanders.is_empty();
    [deck, run]
        .into_iter()
        .chain(remarks)
        .chain(lacks_commander.then(|| "Give one with --commander.".into()))
        .collect()
}

fn row(spell: &SpellOdds) -> [String; 7] {
    let chance = |chance: f64, (low, high): (f64, f64)| match high - low {
        1.0.. => "    -".into(),
        _ => format!("{:>5.1}% ±{:.1}", 100.0 * chance, 100.0 * (chance - low).max(high - chance)),
    };
    [
        printable(&spell.name),
        spell.cost.clone(),
        format!("{:>4}", spell.turn),
        bar(spell.on_curve),
        chance(spell.on_curve, spell.on_curve_interval),
        chance(spell.given_lands, spell.given_lands_interval),
        spell.reason.clone().unwrap_or_default(),
    ]
}
