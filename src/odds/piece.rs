//! A card, as far as it bears on mana.

use super::condition::{Condition, LandTypes};
use crate::{Ability, Cost, Limit, ManaType, ManaTypes, Purpose, Restriction, Source, Tags};
use std::{vec, vec::Vec};

/// The default is a card that does nothing for mana.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    /// Whether it can be played as a land.
    pub(super) is_land: bool,
    /// Its types in the hand and the library.
    pub(super) types: LandTypes,
    /// What it costs, if it is *ramp*: a spell that makes mana, or finds a land.
    pub(super) price: Option<Cost>,
    /// The tags of ramp, by which restricted mana may pay for it.
    pub(super) tags: Tags,
    /// What it can be on the battlefield: one for each face, or for each color that can be chosen.
    pub(super) forms: Vec<Form>,
    /// The land that it can be traded for.
    pub(super) fetch: Option<Fetch>,
}

/// A permanent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Form {
    /// Empty unless it is a land.
    pub(super) types: LandTypes,
    pub(super) mana: Source,
    /// What it makes instead, while a condition holds.
    pub(super) instead: Option<(Condition, Source)>,
    /// Whether it makes mana on the turn that it enters.
    pub(super) ready: Condition,
    /// How many other lands leave the battlefield as it enters.
    pub(super) takes: u32,
    /// Whether those go to the hand.
    pub(super) returns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fetch {
    pub(super) any_of: LandTypes,
    pub(super) is_basic_only: bool,
    /// Whether the land is untapped, unless that is left to the land.
    pub(super) ready: Option<Condition>,
}

impl Piece {
    pub(super) fn basic(color: ManaType, is_snow: bool) -> Self {
        let types = LandTypes::LAND | LandTypes::BASIC | LandTypes::from_bits_retain(1 << color as u16);
        let mana = if is_snow { Source::from(color).snow() } else { color.into() };
        let form = Form { types, mana, instead: None, ready: Condition::Always, takes: 0, returns: false };
        Self { is_land: true, types, forms: vec![form], ..Self::default() }
    }
}

impl Form {
    /// Its mana, and its mana while its condition holds.
    pub(super) fn sources(&self) -> [&Source; 2] {
        [&self.mana, self.instead.as_ref().map_or(&self.mana, |(_, source)| source)]
    }
}

impl Fetch {
    pub(super) fn finds(self, card: &Piece) -> bool {
        let is_plain_land = card.fetch.is_none() && card.forms.iter().all(|form| form.takes == 0);
        is_plain_land
            && card.types.intersects(self.any_of)
            && (!self.is_basic_only || card.types.contains(LandTypes::BASIC))
    }
}

/// A source with these abilities. Life is never short here, so a pain land becomes one choice among three types,
/// which the tables can answer for.
pub(super) fn source(abilities: impl IntoIterator<Item = Ability>, is_snow: bool) -> Result<Source, Limit> {
    let (mut single, mut others) = (ManaTypes::empty(), Vec::new());
    for ability in abilities.into_iter().filter(|ability| !ability.types().is_empty()) {
        let ability = ability.paying_life(0)?;
        if ability == Ability::adds(ability.types(), 1)? {
            single |= ability.types();
        } else if !others.contains(&ability) {
            others.push(ability);
        }
    }
    let single = (!single.is_empty()).then(|| Ability::adds(single, 1)).transpose()?;
    let source = Source::new(single.into_iter().chain(others))?;
    Ok(if is_snow { source.snow() } else { source })
}

/// Whether the mana is restricted, and still pays for some abilities.
pub(super) fn names_abilities(restriction: &Restriction) -> bool {
    restriction.uses().unwrap_or_default().iter().any(|(purpose, _)| *purpose == Purpose::Ability)
}
