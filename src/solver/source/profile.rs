//! All that can be worked out about a source before any question is asked.

use super::ability::{self, Ability, Bundle};
use crate::solver::pay::offer::Offers;
use crate::{ManaTable, ManaTypes, SymbolKind, Tags};
use alloc::vec::Vec;

/// One copy of a source, apart from whether it is snow.
#[derive(Debug)]
pub(in crate::solver) struct Profile {
    /// What it makes for certain: for any spell, at no cost in mana or life.
    pub(in crate::solver) floor: ManaTable,
    /// The mana of the floor, which its table stops counting at 255.
    pub(in crate::solver) floor_mana: u32,
    /// How much more mana than that it can add, net of what it takes.
    pub(in crate::solver) headroom: u32,
    /// The most mana that one activation adds or costs, and at least 1.
    pub(in crate::solver) bulk: u32,
    /// See [`usefulness`].
    pub(in crate::solver) usefulness: u8,
    /// How many of its restrictions name abilities, of which a board may have only so many.
    pub(in crate::solver) ability_restrictions: u8,
    pub(in crate::solver) has_upgrades: bool,
    /// The abilities that can do more than the floor. Without any, the floor is the whole truth.
    pub(in crate::solver) upgrades: Vec<Upgrade>,
    /// Its modes as the planner takes them, unless they are too many or too large for that.
    pub(in crate::solver) offers: Option<Offers>,
    pub(in crate::solver) abilities: Vec<Ability>,
    pub(in crate::solver) tags: Tags,
}

/// An ability that can do more than its source's floor.
#[derive(Debug)]
pub(in crate::solver) struct Upgrade {
    /// For each set of types, the most that it adds beyond the floor, net of its fee.
    pub(in crate::solver) gain: ManaTable,
    pub(in crate::solver) ability: usize,
    /// Whether tables can follow what it does, which they cannot for `{S}` or for mana that pays no generic cost.
    pub(in crate::solver) is_tabular: bool,
}

/// How much a source that offers these types will be missed: by its colors first, then by colorless.
pub(in crate::solver) const fn usefulness(types: ManaTypes) -> u8 {
    types.intersection(ManaTypes::COLORS).count() as u8 * 2 + types.contains(ManaTypes::C) as u8
}

impl Profile {
    pub(super) fn new(abilities: Vec<Ability>, tags: Tags) -> Self {
        let (floor, floor_mana) = floor(&abilities);
        let mut upgrades = Vec::new();
        let mut headroom = 0;
        let mut bulk = 1;
        for (index, ability) in abilities.iter().enumerate() {
            let made = ability.options.iter().map(|option| ability::size(option) as u32).max().unwrap_or(0);
            let more = made.saturating_sub(ability.fee_size()).saturating_sub(floor_mana);
            headroom = more.max(headroom);
            bulk = made.max(ability.fee_size()).max(bulk);
            let gain = ceiling(ability).minus(&floor).with(ManaTypes::all(), more);
            // Even a converter that gains nothing can turn mana that pays only fees into mana for a spell.
            if !gain.is_zero() || !ability.fee.is_empty() {
                let has_snow_fee = ability.fee.iter().any(|symbol| symbol.kind() == SymbolKind::Snow);
                let is_tabular = !has_snow_fee && !ability.restriction.nongeneric;
                upgrades.push(Upgrade { gain, ability: index, is_tabular });
            }
        }
        let free = abilities.iter().filter(|ability| ability.restriction.is_free());
        let usefulness = usefulness(free.map(Ability::types).collect());
        let ability_restrictions = abilities.iter().filter(|ability| ability.restriction.names_abilities()).count() as u8;
        let has_upgrades = !upgrades.is_empty();
        let offers = Offers::new(&abilities, usefulness);
        Self { offers, floor, floor_mana, headroom, bulk, usefulness, ability_restrictions, has_upgrades, upgrades, abilities, tags }
    }

    /// The most tags in any one of its lists.
    pub(in crate::solver) fn most_tags(&self) -> usize {
        self.abilities.iter().map(|ability| ability.restriction.size()).fold(self.tags.len(), usize::max)
    }
}

/// The largest unconditional option, as a table and an amount. Options of one mana count together.
fn floor(abilities: &[Ability]) -> (ManaTable, u32) {
    let unconditional = abilities.iter().filter(|ability| ability.is_unconditional());
    let options = unconditional.flat_map(|ability| &ability.options);
    match options.clone().max_by_key(|option| ability::size(option)) {
        Some(largest) if ability::size(largest) > 1 => (ability::supply(largest), ability::size(largest) as u32),
        _ => {
            let types: ManaTypes = options.flatten().map(|units| units.types).collect();
            (*ManaTable::supply(types), (!types.is_empty()).into())
        }
    }
}

/// For each set of types, the most that an ability adds, less the part of its fee that only those types pay.
fn ceiling(ability: &Ability) -> ManaTable {
    let fee = ability.fee.iter().fold(ManaTable::ZERO, |sum, symbol| sum.plus(ManaTable::demand(symbol.types())));
    let net = |option: &Bundle| match ability::supply(option) {
        // A count that has stopped at 255 stands for any amount, so nothing may be taken from it.
        made if made.total() == u8::MAX => made,
        made => made.minus(&fee),
    };
    ability.options.iter().fold(ManaTable::ZERO, |most, option| most.max(&net(option)))
}
