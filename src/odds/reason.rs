//! Why a spell fails when there are lands enough.

use super::goal::Goal;
use super::hand::{Hand, bits};

use super::model::Model;

use super::position::Position;
use super::purse::BUDGET;
use crate::{ManaTypes, SymbolKind};
use std::collections::BTreeMap;
use std::{format, string::String, vec::Vec};

/// What the lands lack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    /// The source of these types that would follow those there are.
    Source(u32, ManaTypes),
    Snow(u32),
    Mana,
    /// They would pay, if they could all be untapped in time.
    Time,
}

/// The reason that the solver gives for most of these hands.
pub(super) fn commonest(model: &Model, goal: &Goal, failures: &[Hand]) -> Option<String> {
    let mut counts = BTreeMap::<Lack, u32>::new();
    failures
        .iter()
        .filter_map(|hand| lack(model, goal, hand))
        .for_each(|lack| *counts.entry(lack).or_default() += 1);
    Some(match counts.into_iter().rev().max_by_key(|&(_, count)| count)?.0 {
        Lack::Source(known, types) => format!("{} {} source", ordinal(known), names(types)),
        Lack::Snow(known) => format!("{} snow source", ordinal(known)),
        Lack::Mana => "land that makes mana".into(),
        Lack::Time => match goal.spell.typed_mana().next() {
            Some(types) if goal.spell.most_mana() == 1 => format!("untapped {} source", names(types)),
            _ => "untapped land".into(),
        },
    })
}

/// "white or blue".
pub(super) fn names(types: ManaTypes) -> String {
    types.types().map(|mana| mana.name()).collect::<Vec<_>>().join(" or ")
}

fn ordinal(before: u32) -> String {
    const WORDS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    WORDS.get(before as usize).map_or_else(|| format!("{}th", before + 1), |&word| word.into())
}

/// Asks the solver about all the hand's lands at once, each with everything that it could be.
fn lack(model: &Model, goal: &Goal, hand: &Hand) -> Option<Lack> {
    let (turn, start) = (goal.spell.turn(), Position::new(hand.as_of(goal.spell.turn(), goal.own)));
    let lands = bits(start.hand).filter(|&slot| model.kind(start.cards.0[slot]).piece.is_land);
    let played = lands
        .clone()
        .fold(start, |at, slot| start.ways(slot, model).next().map_or(at, |way| at.after(slot, way)));
    let variant = |id| played.variant(id, turn, model);
    let board = start
        .all_at_once(lands.fold(0, |set, slot| set | 1 << slot), model, |id| variant(id)..=variant(id))?;
    Some(match board.payer().budget(BUDGET).query(goal.spell.spell()).explain().ok()? {
        None => Lack::Time,
        Some(short) if short.symbols.iter().all(|symbol| symbol.kind() == SymbolKind::Snow) => {
            Lack::Snow(short.available)
        }
        Some(short) if short.types.is_all() || short.types.is_empty() => Lack::Mana,
        Some(short) => Lack::Source(short.available, short.types),
    })
}
