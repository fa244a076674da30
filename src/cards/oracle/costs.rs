//! What comes before an ability's colon.

use super::words::{number, whole};
use super::{Cause, Draft};
use crate::{Cost, Notation, SymbolKind};
use nom::bytes::complete::tag;
use nom::sequence::delimited;
use std::format;

/// The costs that use the source up.
const SPENDS_SOURCE: [&str; 6] = [
    "Sacrifice ~",
    "Exile ~",
    "Exile ~ from your hand",
    "Exile ~ from your graveyard",
    "Discard ~",
    "Return ~ to its owner's hand",
];

/// How the costs begin that only the game can judge, each with whether it uses something up.
const NEEDS_GAME: [(&str, bool); 10] = [
    ("Sacrifice ", true),
    ("Discard ", true),
    ("Exile ", true),
    ("Remove ", true),
    ("Mill ", true),
    ("Pay {E}", true),
    ("Collect evidence ", true),
    ("Forage", true),
    ("Put a ", true),
    ("Tap ", false),
];

pub(super) fn read(cost: &str, draft: &mut Draft) -> Result<(), Cause> {
    let template = &mut draft.template;
    for part in cost.split(", ") {
        if part == "{T}" {
            template.taps = true;
        } else if part.starts_with('{') && template.fee.is_absent() {
            let is_fixed = |kind| matches!(kind, SymbolKind::Generic | SymbolKind::Typed | SymbolKind::Snow);
            let is_payable = |fee: &Cost| fee.symbols().iter().all(|symbol| is_fixed(symbol.kind()));
            template.fee = Cost::parse(part, Notation::Braces).ok().filter(is_payable).ok_or(Cause::Cost)?;
        } else if let Some(life) = whole(delimited(tag("Pay "), number, tag(" life")), part) {
            template.life = template.life.saturating_add(life);
        } else if SPENDS_SOURCE.contains(&part) {
            (template.is_spent, template.consumes) = (true, true);
            let zone = part
                .split_once(" from your ")
                .map(|(_, zone)| zone)
                .or((part == "Discard ~").then_some("hand"));
            template.is_elsewhere = zone.is_some();
            draft.conditions.extend(zone.map(|zone| format!("~ is in your {zone}")));
        } else if part == "Exert ~" {
            template.consumes = true;
        } else {
            let (_, consumes) =
                NEEDS_GAME.iter().find(|(start, _)| part.starts_with(start)).ok_or(Cause::Cost)?;
            template.consumes |= consumes;
            draft.other_costs.push(part.into());
        }
    }
    Ok(())
}
