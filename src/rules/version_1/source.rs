//! A card's mana abilities, as version 1 saw them.

use crate::{ManaType, ManaTypes, Restriction, Symbol, Tags};

#[derive(PartialEq)]
pub(super) struct Source {
    pub(super) abilities: Vec<Ability>,
    pub(super) is_snow: bool,
    pub(super) tags: Tags,
}

#[derive(Default, PartialEq)]
pub(super) struct Ability {
    /// Each option is some amounts that are added together, with the types among which each mana is chosen.
    pub(super) options: Vec<Vec<(ManaTypes, u32)>>,
    pub(super) fee: Vec<Symbol>,
    pub(super) life: u32,
    pub(super) consumes: bool,
    pub(super) is_stand_in: bool,
    pub(super) restriction: Restriction,
}

impl Source {
    pub(super) fn new(source: &crate::Source) -> Self {
        let copy = |ability: &crate::Ability| Ability {
            options: ability.options().map(Iterator::collect).collect(),
            fee: ability.fee().to_vec(),
            life: ability.life(),
            consumes: ability.consumes(),
            is_stand_in: ability.is_stand_in(),
            restriction: ability.restriction().clone(),
        };
        let abilities = source.abilities().iter().map(copy).collect();
        Self { abilities, is_snow: source.is_snow(), tags: source.tags().clone() }
    }

    pub(super) fn floating(mana: ManaType) -> Self {
        let ability = Ability { options: vec![vec![(mana.into(), 1)]], ..Ability::default() };
        Self { abilities: vec![ability], is_snow: false, tags: Tags::default() }
    }

    /// The types of a *single*: a source that makes one mana, with no cost and no restriction.
    pub(super) fn single(&self) -> Option<ManaTypes> {
        let [ability] = &self.abilities[..] else { return None };
        let [option] = &ability.options[..] else { return None };
        let [(types, 1)] = option[..] else { return None };
        let is_free = ability.fee.is_empty() && ability.life == 0 && !ability.consumes;
        (is_free && ability.makes_plain_mana() && self.tags.is_empty()).then_some(types)
    }

    pub(super) fn usefulness(&self) -> u32 {
        let plain = self.abilities.iter().filter(|ability| ability.makes_plain_mana());
        usefulness(
            plain.flat_map(|ability| ability.options.iter().flatten()).map(|&(types, _)| types).collect(),
        )
    }

    /// Whether every use costs life or the source itself.
    pub(super) fn is_last_resort(&self) -> bool {
        self.abilities.iter().all(|ability| ability.life > 0 || ability.consumes)
    }
}

impl Ability {
    pub(super) fn makes_plain_mana(&self) -> bool {
        !self.is_stand_in && self.restriction.is_free()
    }
}

/// How much a source of these types will be missed: by its colors first, then by colorless.
pub(super) fn usefulness(types: ManaTypes) -> u32 {
    2 * (types & ManaTypes::COLORS).count() + u32::from(types.contains(ManaTypes::C))
}

/// The type that a mana takes where any of these would do.
pub(super) fn first_type(types: ManaTypes) -> ManaType {
    types.types().next().unwrap_or(ManaType::Colorless)
}
