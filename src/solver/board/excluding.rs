//! Keeping sources and abilities out of payments.

use super::{Asset, Board};
use crate::{Ability, PayError};

impl Board {
    /// Takes every copy of a source out of use, so that it is not even sacrificed. [`Self::untap_all`] brings it back.
    ///
    /// # Errors
    /// There is no such source.
    pub fn exclude(&mut self, source: usize) -> Result<(), PayError> {
        self.entries().get(source).ok_or(PayError::NoSuchSource(source))?;
        self.take(source, Asset::Sacrifice, self.left(source, Asset::Sacrifice));
        self.set_untapped(source, 0);
        self.settle();
        Ok(())
    }

    /// Makes one ability of a source unusable for good. The others keep their indices.
    ///
    /// # Errors
    /// There is no such source or ability.
    pub fn exclude_ability(&mut self, source: usize, ability: usize) -> Result<(), PayError> {
        self.check_ability(source, ability)?;
        self.exclude_where(source, |index, _| index == ability);
        Ok(())
    }

    /// Does so for each ability that consumes its source or sacrifices a permanent.
    pub fn exclude_sacrifices(&mut self) {
        for source in 0..self.len() {
            self.exclude_where(source, |_, ability| ability.consumes || ability.sacrifices_permanents());
        }
    }

    pub(in crate::solver) fn check_ability(&self, source: usize, ability: usize) -> Result<(), PayError> {
        self.entries().get(source).ok_or(PayError::NoSuchSource(source))?;
        self.abilities(source).get(ability).map(drop).ok_or(PayError::NoSuchAbility { source, ability })
    }

    fn exclude_where(&mut self, index: usize, is_excluded: impl Fn(usize, &Ability) -> bool) {
        let has_any = self.abilities(index).iter().enumerate().any(|(at, ability)| is_excluded(at, ability));
        let Some(source) = has_any.then(|| self.source(index)).flatten() else { return };
        let narrower = source.redefined(|definition| {
            for (at, ability) in definition.abilities.iter_mut().enumerate() {
                if is_excluded(at, ability) {
                    *ability = Ability::unusable();
                }
            }
        });
        let untapped = self.untapped(index);
        self.set_untapped(index, 0);
        let entry = self.entry_for(&narrower);
        *self.entry_mut(index) = entry;
        self.entry_mut(index).untapped = 0;
        self.set_untapped(index, untapped);
        self.settle();
    }
}
