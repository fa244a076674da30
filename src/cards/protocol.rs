//! Lets the protocol name cards.

use super::{CardError, Catalog, Facts};
use crate::protocol::{CardFacts, Cards, NamedSpell, Problem};
use crate::{Amounts, ManaTypes, Source, Tags};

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
    fn contains(&self, name: &str) -> bool {
        Catalog::contains(self, name)
    }

    fn spell(&self, name: &str) -> Result<NamedSpell, Problem> {
        let face = Catalog::spell(self, name)?;
        Ok(NamedSpell { cost: face.cost()?, tags: face.tags()?, spend_on_x: face.spend_on_x()? })
    }

    fn source(&self, name: &str, facts: &CardFacts, spells: &[&Tags]) -> Result<Source, Problem> {
        let face = self.permanent(name)?;
        let mana = face.mana()?;
        if spells.len() > 1 && mana.depends_on_spell() && facts.condition == Some(true) {
            let advice = "with several spells, write it as a source that is `only` for a tag of your own";
            return Err(Problem::new(
                "needs_fact",
                format_args!("the condition of {name} is about one spell: {advice}"),
            ));
        }
        let stand_ins = face.stand_ins(&spells.iter().flat_map(|tags| tags.iter()).collect())?;
        Ok(mana.source_with(&facts.try_into()?, stand_ins)?)
    }
}
