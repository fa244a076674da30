//! The mana that one activation adds, in the form that the tables take.

use crate::{ManaTable, ManaType, ManaTypes};
use smallvec::{SmallVec, smallvec};

/// Some mana, each of which is any one of `types`, chosen independently of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::solver) struct Units {
    pub(in crate::solver) types: ManaTypes,
    pub(in crate::solver) amount: u32,
}

/// The mana that one activation adds together.
pub(in crate::solver) type Bundle = SmallVec<[Units; 2]>;

#[inline]
pub(in crate::solver) fn size(bundle: &[Units]) -> u64 {
    bundle.iter().map(|units| u64::from(units.amount)).sum()
}

#[inline]
pub(in crate::solver) fn supply(bundle: &[Units]) -> ManaTable {
    let of_units = |units: &Units| ManaTable::supply(units.types).times(units.amount);
    bundle.iter().fold(ManaTable::ZERO, |sum, units| sum.plus(&of_units(units)))
}

/// The same mana with one entry for each set of types, in a fixed order.
pub(super) fn sorted(bundle: &[Units]) -> Bundle {
    let mut merged = Bundle::new();
    for &units in bundle.iter().filter(|units| units.amount > 0 && !units.types.is_empty()) {
        let at = merged.iter().position(|other| other.types >= units.types).unwrap_or(merged.len());
        match merged.get_mut(at) {
            Some(same) if same.types == units.types => same.amount += units.amount,
            _ => merged.insert(at, units),
        }
    }
    merged
}

/// Options such as `W|U` and `WW|WU|UU` are one bundle whose mana is chosen independently. Hall's
/// theorem covers that form, so it needs no search.
pub(super) fn independent(options: &[Bundle]) -> Option<Bundle> {
    let total = size(options.first()?);
    if options.len() < 2 || options.iter().any(|option| size(option) != total) {
        return None;
    }
    if total == 1 {
        return Some(smallvec![Units { types: options.iter().map(|o| o[0].types).collect(), amount: 1 }]);
    }
    if options.iter().flatten().any(|units| units.types.count() > 1) {
        return None;
    }
    let (mut merged, mut varying) = (Bundle::new(), ManaTypes::empty());
    for types in ManaType::ALL.map(ManaTypes::of) {
        let of_type = |option: &Bundle| option.iter().find(|u| u.types == types).map_or(0, |u| u.amount);
        let always = options.iter().map(of_type).min()?;
        merged.push(Units { types, amount: always });
        varying.set(types, options.iter().any(|option| of_type(option) > always));
    }
    let amount = total - size(&merged);
    let combinations =
        (1..varying.count().into()).try_fold(1u64, |ways, k| Some(ways.checked_mul(amount + k)? / k))?;
    merged.push(Units { types: varying, amount: amount as u32 });
    (combinations == options.len() as u64).then(|| sorted(&merged))
}
