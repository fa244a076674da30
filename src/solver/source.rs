//! A permanent or card that can help to pay.

use super::ability::{self, Ability, Units};
use super::singles::{self, Single};
use super::{Supply, Tags};
use crate::cost::Table;
use crate::{Limit, ManaType, ManaTypes, SymbolKind};
use alloc::{borrow::Cow, sync::Arc, vec, vec::Vec};

/// Something that makes mana or stands in for it. Each copy is used at most once in a payment: one
/// ability, one option.
///
/// A source reads from text, and prints back:
///
/// | Text | Meaning |
/// |---|---|
/// | `G`, `Forest`, `Snow-Covered Island`, `Treasure` | The usual |
/// | `W\|U`, `any` | One mana of one of these types, or of any color |
/// | `CC`, `G*20` | Several mana at once |
/// | `WWW\|UUU` | Alternatives |
/// | `(W\|U)*3` | Three mana, each white or blue |
/// | `C; 1 life: W\|U` | Several abilities |
/// | `{1} + 2 life + consume: WU` | What an ability costs: mana, life, the source itself |
/// | `CC only eldrazi\|colorless&creature` | For a spell with the first tag, or with both of the others |
/// | `C only artifact\|ability:*` | For artifact spells, and for any ability |
/// | `WUBRG nongeneric` | Not for generic costs |
/// | `covers G\|W`, `covers 1` | Convoke, delve and improvise |
/// | `3 snow G` | A count, and snow |
/// | `[artifact] {1}: WU` | The source's tags, which decide what restricted mana can fund it |
///
/// ```
/// use manasolve::Source;
///
/// let filter: Source = "c; {w/u}: ww|wu|uu".parse()?;
/// assert_eq!(filter.to_string(), "C; {W/U}: WW|WU|UU");
/// # Ok::<(), manasolve::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    /// What one copy makes, where that is one mana with no strings attached.
    pub(super) single: Option<Single>,
    pub(super) snow: bool,
    pub(super) count: u32,
    /// Present exactly where `single` is not.
    pub(super) details: Option<Arc<Details>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Details {
    /// What one copy makes for certain, whatever is being paid for.
    pub(super) floor: Supply,
    /// For each set of types, the most that one copy can add, net of what it takes.
    pub(super) ceiling: Supply,
    /// Whether the floor is all there is to know about what can be paid.
    pub(super) is_plain: bool,
    /// How much the source will be missed. See [`singles::usefulness`].
    pub(super) usefulness: u8,
    /// The most mana that one activation adds or costs.
    pub(super) bulk: u32,
    pub(super) abilities: Vec<Ability>,
    pub(super) tags: Tags,
}

impl Source {
    /// A source with these abilities.
    pub fn new(abilities: impl IntoIterator<Item = Ability>) -> Result<Self, Limit> {
        let abilities: Vec<_> = abilities.into_iter().collect();
        Limit::Abilities.check(abilities.len())?;
        Ok(Self::described(abilities, Tags::default()))
    }

    /// A source that makes one mana of any one of these types, as most lands do.
    #[inline]
    pub fn one_of(types: ManaTypes) -> Self {
        match Single::new(types) {
            Some(single) => Self { single: Some(single), snow: false, count: 1, details: None },
            None => Self::described(Vec::new(), Tags::default()),
        }
    }

    fn described(abilities: Vec<Ability>, tags: Tags) -> Self {
        if let [ability] = &abilities[..]
            && let [option] = &ability.options[..]
            && let [Units { types, amount: 1 }] = option[..]
            && ability.is_unconditional()
            && !ability.consumes
            && tags.is_empty()
        {
            return Self::one_of(types);
        }
        Self { single: None, snow: false, count: 1, details: Some(Arc::new(Details::new(abilities, tags))) }
    }

    /// Makes this a snow source, whose mana pays `{S}`.
    pub fn snow(mut self) -> Self {
        self.snow = true;
        self
    }

    /// Makes this stand for `count` identical sources. They are never listed one by one, except where abilities
    /// that cost mana have to be activated one after another.
    pub fn times(mut self, count: u32) -> Self {
        self.count = count;
        self
    }

    /// Gives the source tags, which decide what restricted mana can pay for its abilities.
    pub fn tagged(self, tags: impl Into<Tags>) -> Self {
        Self {
            snow: self.snow,
            count: self.count,
            ..Self::described(self.abilities().into_owned(), tags.into())
        }
    }

    /// The abilities, in the order in which an [`Activation`](crate::Activation) counts them.
    pub fn abilities(&self) -> Cow<'_, [Ability]> {
        match (&self.details, self.single) {
            (Some(details), _) => Cow::Borrowed(&details.abilities),
            (None, single) => Cow::Owned(single.map_or(Vec::new(), |one| vec![Ability::single(one.types())])),
        }
    }

    /// Whether this is a snow source.
    pub fn is_snow(&self) -> bool {
        self.snow
    }

    /// How many identical sources this stands for.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The tags that decide what restricted mana can pay for its abilities.
    pub fn tags(&self) -> &Tags {
        self.details.as_ref().map_or(Tags::NONE, |details| &details.tags)
    }

    pub(super) fn usefulness(&self) -> u8 {
        let one = || singles::usefulness(self.single.map_or(ManaTypes::empty(), Single::types));
        self.details.as_ref().map_or_else(one, |details| details.usefulness)
    }

    /// What one copy makes for certain, and at most.
    pub(super) fn bounds(&self) -> (Supply, Supply) {
        let one = Supply::one(self.single.map_or(ManaTypes::empty(), Single::types));
        self.details.as_ref().map_or((one, one), |details| (details.floor, details.ceiling))
    }

    /// The same as two tables, each with its total.
    #[cfg(feature = "odds")]
    pub(crate) fn tables(&self) -> (Table, Table) {
        let (floor, Supply { table: mut ceiling, total }) = self.bounds();
        ceiling.set_total(total);
        (floor.table, ceiling)
    }

    /// Whether every use of the source costs life or the source itself.
    pub(super) fn is_last_resort(&self) -> bool {
        self.details
            .as_ref()
            .is_some_and(|details| details.abilities.iter().all(|a| a.life > 0 || a.consumes))
    }

    /// Whether the ability with this index uses the source up.
    #[cfg(feature = "rules")]
    pub(crate) fn consumes(&self, ability: usize) -> bool {
        self.details
            .as_ref()
            .and_then(|details| details.abilities.get(ability))
            .is_some_and(|used| used.consumes)
    }

    pub(crate) fn bulk(&self) -> u64 {
        u64::from(self.count) * u64::from(self.details.as_ref().map_or(1, |details| details.bulk.max(1)))
    }

    /// Whether a copy of one source is as good as a copy of the other.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.single == other.single && self.snow == other.snow && self.details == other.details
    }
}

impl Details {
    fn new(abilities: Vec<Ability>, tags: Tags) -> Self {
        let (mut floor, mut ceiling, mut bulk) = (Supply::ZERO, Supply::ZERO, 0);
        for ability in &abilities {
            let typed = ability.fee.iter().filter(|symbol| symbol.kind() == SymbolKind::Typed);
            let fee = typed.fold(Table::ZERO, |sum, symbol| sum.plus(Table::demand(symbol.types())));
            for option in &ability.options {
                let made = Supply { table: ability::supply(option), total: ability::size(option) as u32 };
                // A lane that has saturated stands for any amount, so nothing may be taken from it.
                let net = if made.total < 255 { made.table.minus(&fee) } else { made.table };
                ceiling.table = ceiling.table.max(&net);
                ceiling.total = ceiling.total.max(made.total.saturating_sub(ability.fee_size()));
                bulk = bulk.max(made.total).max(ability.fee_size());
                if ability.is_unconditional() && made.total >= floor.total && floor.table.fits(&made.table) {
                    floor = made;
                }
            }
        }
        let free = abilities.iter().filter(|ability| ability.restriction.is_free());
        let usefulness = singles::usefulness(free.map(Ability::types).collect());
        Self { floor, ceiling, is_plain: floor == ceiling, usefulness, bulk, abilities, tags }
    }
}

impl From<ManaType> for Source {
    #[inline]
    fn from(mana: ManaType) -> Self {
        Self::one_of(mana.into())
    }
}

impl From<Ability> for Source {
    fn from(ability: Ability) -> Self {
        Self::described(vec![ability], Tags::default())
    }
}

impl core::fmt::Debug for Source {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Source({self})")
    }
}
