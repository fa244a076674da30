//! Lets the protocol name cards.

use super::{CardError, Catalog, Face, Facts};
use crate::protocol::{CardFacts, Cards, Problem};
use crate::{Amounts, Cost, ManaTypes, Source, Tags};

impl From<CardError> for Problem {
    fn from(error: CardError) -> Self {
        Self::new(error.code(), error)
    }
}

impl TryFrom<&CardFacts> for Facts {
    type Error = Problem;

    fn try_from(facts: &CardFacts) -> Result<Self, Problem> {
        let types = |text: &str| {
            if text.is_empty() {
                Ok(ManaTypes::empty())
            } else {
                text.parse().map(|mana: Amounts| mana.types())
            }
        };
        let colors = facts
            .colors
            .as_deref()
            .map(types)
            .transpose()
            .map_err(|error| Problem::from(error).within("facts.colors"))?;
        Ok(Self {
            amount: facts.amount,
            condition: facts.condition,
            colors,
            chosen_type: facts.chosen_type.clone(),
        })
    }
}

impl Cards for Catalog {
    fn spell(&self, name: &str) -> Result<(Cost, Tags), Problem> {
        let face = Catalog::spell(self, name)?;
        Ok((face.cost()?, face.tags()))
    }

    fn source(&self, name: &str, facts: &CardFacts, spells: &Tags) -> Result<Source, Problem> {
        let face: Face = self.permanent(name)?;
        Ok(face.mana()?.source_with(&facts.try_into()?, face.stand_ins(spells))?)
    }
}
