//! The sources of a board that are not singles, and the bounds on what they make.

use super::{Restriction, Source, Supply};
use crate::{Limit, SymbolKind};
use alloc::vec::Vec;
use smallvec::SmallVec;

#[derive(Clone, Debug)]
pub(super) struct Others {
    /// What the untapped copies make for certain, and at most.
    pub(super) floor: Supply,
    pub(super) ceiling: Supply,
    /// Whether floor and ceiling agree for every untapped source.
    pub(super) is_plain: bool,
    /// The least [usefulness](super::singles::usefulness) of a source that a payment might prefer.
    pub(super) least_useful: u8,
    /// Whether any ability costs mana, and whether any costs `{S}`.
    pub(super) has_fees: bool,
    pub(super) has_snow_fees: bool,
    pub(super) entries: SmallVec<[Other; 12]>,
    /// The most mana that all the copies, tapped or not, add or cost.
    pub(super) bulk: u64,
    /// Each restriction that names abilities, with whether it is on a snow source.
    ability_restrictions: Vec<(bool, Restriction)>,
}

#[derive(Clone, Debug)]
pub(super) struct Other {
    pub(super) source: Source,
    pub(super) untapped: u32,
    /// The first entry that is identical to this one.
    pub(super) class: u16,
}

impl Others {
    /// Adds a source and returns its place. The bounds are stale until [`Self::recount`].
    pub(super) fn enter(&mut self, source: &Source) -> Result<usize, Limit> {
        let (abilities, known) =
            (source.details.as_ref().map_or(&[][..], |d| &d.abilities), self.ability_restrictions.len());
        Limit::Tags.check(
            abilities.iter().map(|ability| ability.restriction.size()).fold(source.tags().len(), usize::max),
        )?;
        for ability in abilities.iter().filter(|ability| ability.restriction.names_abilities()) {
            let sort = (source.snow, ability.restriction.clone());
            if !self.ability_restrictions.contains(&sort) {
                self.ability_restrictions.push(sort);
            }
        }
        let count = self.ability_restrictions.len();
        Limit::AbilityRestrictions.check(count).inspect_err(|_| self.ability_restrictions.truncate(known))?;
        let place = self.entries.len();
        let class = self.entries.iter().position(|other| other.source.is_like(source)).unwrap_or(place);
        self.entries.push(Other { source: source.clone(), untapped: source.count, class: class as u16 });
        self.bulk += source.bulk();
        for symbol in abilities.iter().flat_map(|ability| &ability.fee) {
            self.has_fees = true;
            self.has_snow_fees |= symbol.kind() == SymbolKind::Snow;
        }
        Ok(place)
    }

    pub(super) fn recount(&mut self) {
        (self.floor, self.ceiling, self.is_plain, self.least_useful) =
            (Supply::ZERO, Supply::ZERO, true, u8::MAX);
        for Other { source, untapped, .. } in self.entries.iter().filter(|other| other.untapped > 0) {
            let (floor, ceiling) = source.bounds();
            self.floor = self.floor.plus(&floor.times(*untapped));
            self.ceiling = self.ceiling.plus(&ceiling.times(*untapped));
            self.is_plain &= source.details.as_ref().is_none_or(|details| details.is_plain);
            if !source.is_last_resort() {
                self.least_useful = self.least_useful.min(source.usefulness());
            }
        }
    }
}

impl Default for Others {
    fn default() -> Self {
        Self {
            floor: Supply::ZERO,
            ceiling: Supply::ZERO,
            is_plain: true,
            least_useful: u8::MAX,
            has_fees: false,
            has_snow_fees: false,
            entries: SmallVec::new(),
            bulk: 0,
            ability_restrictions: Vec::new(),
        }
    }
}
