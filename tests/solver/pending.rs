//! Paying by hand, against the reference.

use crate::reference::case::{Level, Spec};
use crate::reference::{Unit, spend, totals};
use crate::{check, cost};
use manasolve::{Mana, ManaType, ManaType::*, NotNeeded, PayError, PendingCost, Tender};

fn add(pending: &mut PendingCost, tender: Tender) -> bool {
    match tender {
        Tender::Mana(mana) => pending.add_mana(mana).is_ok(),
        Tender::Life => pending.pay_life().is_ok(),
    }
}

/// Whether some of these tenders pay the cost.
fn suffice(tenders: &[Tender], spec: &Spec) -> bool {
    let unit = |tender: &Tender| match *tender {
        Tender::Mana(Mana { kind, snow }) => Some(Unit { types: kind.to_string(), snow, ..Unit::default() }),
        Tender::Life => None,
    };
    let pool: Vec<_> = tenders.iter().filter_map(unit).collect();
    let life = 2 * (tenders.len() - pool.len()) as u32;
    totals(spec, "").iter().any(|(needs, needed)| *needed <= life && !spend(&pool, needs, spec).is_empty())
}

/// Whether there is a way to go on that pays with `next` and would not without it.
fn can_matter(held: &mut Vec<Tender>, next: Tender, choices: &[Tender], spec: &Spec, most: usize) -> bool {
    if suffice(held, spec) {
        return false;
    }
    suffice(&[&held[..], &[next]].concat(), spec)
        || (0..choices.len()).filter(|_| most > 0).any(|first| {
            held.push(choices[first]);
            let matters = can_matter(held, next, &choices[first..], spec, most - 1);
            held.pop();
            matters
        })
}

#[test]
fn agrees_with_the_reference() {
    let mana = |kind: ManaType, snow| Tender::Mana(Mana { kind, snow });
    let tenders = [
        mana(White, false),
        mana(Blue, false),
        mana(Black, false),
        mana(Colorless, false),
        mana(Green, false),
        mana(White, true),
        mana(Red, true),
        Tender::Life,
    ];
    check(|dice| {
        let spec = Spec { y: 0, x: dice.below(2), ..dice.spec(Level::Singles, 3) };
        let largest = totals(&spec, "").iter().map(|(needs, _)| needs.len()).max().unwrap();
        if largest > 4 {
            return;
        }
        let mut pending = PendingCost::with_x(&spec.prepare().cost, spec.x).unwrap();
        let (mut offered, mut held) = (Vec::new(), Vec::new());
        for _ in 0..6 {
            let (next, before) = (dice.pick(&tenders), pending.to_string());
            let is_needed = can_matter(&mut held, next, &tenders, &spec, largest.saturating_sub(1));
            assert_eq!(add(&mut pending, next), is_needed, "{next:?} after {held:?} for {spec:?}");
            offered.push(next);
            if is_needed {
                assert_eq!((pending.undo(), pending.to_string()), (Some(next), before));
                assert!(add(&mut pending, next));
                held.push(next);
            }
            // What was refused is never missed, so the order cannot matter.
            assert_eq!(pending.is_paid(), suffice(&offered, &spec), "{offered:?} for {spec:?}");
            assert_eq!(pending.is_paid(), pending.remaining() == cost("0"));
            // What is shown as left does pay the rest.
            let mut rest = held.clone();
            for symbol in pending.remaining().symbols() {
                let kind = symbol.types().types().next().unwrap_or(Red);
                rest.extend(
                    (0..symbol.number().max(symbol.mana_value().min(1.0) as u32))
                        .map(|_| mana(kind, kind == Red)),
                );
            }
            assert!(suffice(&rest, &spec), "{pending} after {held:?} for {spec:?}");
        }
    });
}

/// What is shown after each mana, or `-` where it is refused.
fn shown(wanted: &str, mana: &[ManaType]) -> Vec<String> {
    let mut pending = PendingCost::new(&cost(wanted)).unwrap();
    mana.iter().map(|&mana| pending.add_mana(mana).map_or("-".into(), |()| pending.to_string())).collect()
}

#[test]
fn shows_what_is_left() {
    assert_eq!(shown("2 W W", &[White, White, Blue, Blue, Blue]), ["2 W", "2", "1", "0", "-"]);
    assert_eq!(shown("2/B 2/B 2/B", &[Blue, Black, Blue, Black]), ["1 2/B 2/B", "1 2/B", "2/B", "0"]);
    assert_eq!(shown("WU WB", &[White, Green, Blue]), ["W/B", "-", "0"]);
    assert_eq!(shown("W WU", &[White]), ["W/U"]);
}

#[test]
fn refusals_say_why() {
    let mut pending = PendingCost::new(&cost("W")).unwrap();
    assert_eq!(pending.add_mana(Blue), Err(NotNeeded(Tender::Mana(Blue.into()))));
    assert_eq!((pending.is_life_needed(), pending.undo()), (false, None));
    assert_eq!(PendingCost::new(&cost("")).err(), Some(PayError::NoCost));
    assert!(PendingCost::with_x(&cost("XX"), u32::MAX).is_err());
}
