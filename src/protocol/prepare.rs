//! From a request's text to the solver's types, with each error traced to its field.

use super::request::{
    AbilityRequest, ActionRequest, CardFacts, FrequencyRequest, PermanentsRequest, SourceRequest,
    SpellFields, SpellRequest, SpendAsRequest,
};
use super::{Problem, TextOr, names};
use crate::{
    Ability, Amounts, Board, Cost, Limit, ManaTypes, Modifiers, Notation, ParseError, PermanentCost,
    Restriction, Source, Spell, SpendAs, Symbol, SymbolKind, Tags, Target,
};
use alloc::{string::String, vec::Vec};
use core::str::FromStr;

/// The most spells in one list, which leaves room to ask about every card that there is.
const MAX_SPELLS: u64 = 100_000;

/// A source that is named as a card looks at each tag of each spell. This is the most such pairs.
const MAX_PAIRS: u64 = 50_000_000;

/// The cards that a request may name. [`Catalog`](../cards/struct.Catalog.html) is one such.
pub trait Cards {
    /// A card as a spell.
    fn spell(&self, name: &str) -> Result<NamedSpell, Problem>;

    /// A permanent as a source, while paying for spells with these tags.
    fn source(&self, name: &str, facts: &CardFacts, spells: &[&Tags]) -> Result<Source, Problem>;

    /// Whether some card has this name.
    fn contains(&self, name: &str) -> bool {
        !self.source(name, &CardFacts::default(), &[]).is_err_and(|problem| problem.code == "unknown_card")
    }
}

/// What a card says about paying for it.
#[derive(Clone, Debug, Default)]
pub struct NamedSpell {
    /// The printed cost.
    pub cost: Cost,
    /// The tags that restricted mana looks for.
    pub tags: Tags,
    /// The only types of mana that may be spent on X.
    pub spend_on_x: Option<ManaTypes>,
}

fn loaded(cards: Option<&dyn Cards>) -> Result<&dyn Cards, Problem> {
    cards.ok_or_else(|| Problem::new("no_cards", "no card file is loaded").within("card"))
}

pub(super) fn parse<T: FromStr<Err = ParseError>>(text: &str, field: &str) -> Result<T, Problem> {
    text.parse().map_err(|error| Problem::from(error).within(field))
}

/// Converts each item of a list, and names the one that fails.
pub(super) fn each<T, U>(
    items: &[T],
    field: &str,
    convert: impl Fn(&T) -> Result<U, Problem>,
) -> Result<Vec<U>, Problem> {
    let mut converted = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        converted.push(convert(item).map_err(|error| error.within(format_args!("{field}[{index}]")))?);
    }
    Ok(converted)
}

fn tags(tags: &[String]) -> Tags {
    tags.iter().map(String::as_str).collect()
}

/// What a [`Spell`] borrows.
pub(super) struct Prepared {
    pub(super) cost: Cost,
    pub(super) tags: Tags,
    modifiers: Modifiers,
    variables: [u32; 3],
    is_ability: bool,
}

impl Prepared {
    pub(super) fn new(
        fields: &SpellFields<'_>,
        notation: Option<Notation>,
        cards: Option<&dyn Cards>,
    ) -> Result<Self, Problem> {
        let read = |text: &str, field: &str| {
            let cost = notation.map_or_else(|| text.parse(), |notation| Cost::parse(text, notation));
            cost.map_err(|error| Problem::from(error).within(field))
        };
        let NamedSpell { cost, tags: own_tags, spend_on_x } = match (fields.cost, fields.card) {
            (Some(cost), None) => NamedSpell { cost: read(cost, "cost")?, ..NamedSpell::default() },
            (None, Some(name)) => loaded(cards)?.spell(name).map_err(|error| error.within("card"))?,
            (None, None) => return Err(Problem::invalid("`cost` is missing")),
            (Some(_), Some(_)) => return Err(Problem::invalid("give `cost` or `card`, not both")),
        };
        if fields.ability.is_some() && (!fields.spell.is_empty() || fields.card.is_some()) {
            return Err(Problem::invalid("`ability` goes with neither `spell` nor `card`"));
        }
        for (&value, field) in
            fields.variables.iter().chain([&fields.minimum]).zip(["x", "y", "z", "minimum"])
        {
            Limit::Mana.check(value).map_err(|limit| Problem::from(limit).within(field))?;
        }
        let mut modifiers =
            Modifiers::new().increase(read(fields.increase, "increase")?)?.minimum(fields.minimum);
        for (by, reduction) in
            each(fields.reduce, "reduce", |r| read(&r.by, "by"))?.into_iter().zip(fields.reduce)
        {
            modifiers = if reduction.colored_only {
                modifiers.reduce_colored_only(by)
            } else {
                modifiers.reduce(by)
            }?;
        }
        modifiers = match fields.spend_as {
            Some(SpendAsRequest::AnyColor) => modifiers.spend_as(SpendAs::AnyColor),
            Some(SpendAsRequest::AnyType) => modifiers.spend_as(SpendAs::AnyType),
            None => modifiers,
        };
        if let Some(increase) = fields.tagged_increase {
            let tagged =
                modifiers.increase_tagged(read(&increase.by, "tagged_increase.by")?, tags(&increase.tags));
            modifiers = tagged.map_err(|limit| Problem::from(limit).within("tagged_increase"))?;
        }
        if !fields.spend_only_from.is_empty() {
            Limit::Tags
                .check(fields.spend_only_from.len())
                .map_err(|it| Problem::from(it).within("spend_only_from"))?;
            modifiers = modifiers.spend_only_from(tags(fields.spend_only_from));
        }
        if fields.spend_no_mana {
            modifiers = modifiers.spend_no_mana();
        }
        let asked = fields.spend_on_x.map(|types| parse::<Amounts>(types, "spend_on_x")).transpose()?;
        let limits_on_x = asked.map(|mana| mana.types()).into_iter().chain(spend_on_x);
        if let Some(types) = limits_on_x.reduce(ManaTypes::intersection) {
            modifiers = modifiers.spend_on_x(types);
        }
        let tags = own_tags
            .iter()
            .chain(fields.ability.unwrap_or(fields.spell).iter().map(String::as_str))
            .collect();
        Ok(Self { cost, tags, modifiers, variables: fields.variables, is_ability: fields.ability.is_some() })
    }

    pub(super) fn list(
        spells: &[TextOr<SpellRequest>],
        field: &str,
        notation: Option<Notation>,
        cards: Option<&dyn Cards>,
    ) -> Result<Vec<Self>, Problem> {
        Problem::unless_within(MAX_SPELLS, spells.len() as u64, "spells in a list", field)?;
        each(spells, field, |spell| match spell {
            TextOr::Text(cost) => {
                Self::new(&SpellFields { cost: Some(cost), ..SpellFields::default() }, notation, cards)
            }
            TextOr::Full(spell) if spell.weight.is_some() && field != "best" => {
                Err(Problem::invalid("`weight` goes with `best`"))
            }
            TextOr::Full(spell) => Self::new(&spell.spell_fields(), notation, cards),
        })
    }

    pub(super) fn spell(&self) -> Spell<'_> {
        let [x, y, z] = self.variables;
        let spell = Spell::new(&self.cost).x(x).y_and_z(y, z).tags(&self.tags).modifiers(&self.modifiers);
        if self.is_ability { spell.as_ability() } else { spell }
    }

    pub(super) fn has_x(&self) -> bool {
        self.cost.has(SymbolKind::X) || self.modifiers.increases().has(SymbolKind::X)
    }

    pub(super) fn symbol(&self, target: Target) -> Option<Symbol> {
        match target {
            Target::Symbol(index) => self.cost.symbols().get(index).copied(),
            Target::Increase(index) => self.modifiers.increases().symbols().get(index).copied(),
            _ => None,
        }
    }
}

/// Reads a request's `sources`. `spells` holds the tags of all that is being paid for.
pub fn read_board(
    sources: &[TextOr<SourceRequest>],
    cards: Option<&dyn Cards>,
    spells: &[&Tags],
) -> Result<Board, Problem> {
    let too_large = |limit| Problem::from(limit).within("sources");
    let count = u64::from(Limit::Sources.check(sources.len()).map_err(too_large)?);
    let pairs = spells.iter().map(|tags| count * tags.len() as u64).sum();
    Problem::unless_within(MAX_PAIRS, pairs, "pairs of a source and a spell's tag", "sources")?;
    Board::new(&each(sources, "sources", |source| read_source(source, cards, spells))?).map_err(too_large)
}

/// Reads one entry of `sources`.
pub fn read_source(
    source: &TextOr<SourceRequest>,
    cards: Option<&dyn Cards>,
    spells: &[&Tags],
) -> Result<Source, Problem> {
    let request = match source {
        TextOr::Text(text) => return read_text(text, cards, spells),
        TextOr::Full(request) => request,
    };
    let mut source = match (&request.abilities, &request.card) {
        (Some(_), None) if request.facts.is_some() => {
            return Err(Problem::invalid("`facts` goes with `card`"));
        }
        (Some(abilities), None) => Source::new(each(abilities, "abilities", ability)?)?,
        (None, Some(name)) => {
            let facts = request.facts.clone().unwrap_or_default();
            loaded(cards)?.source(name, &facts, spells).map_err(|error| error.within("card"))?
        }
        _ => return Err(Problem::invalid("a source has exactly one of `abilities` and `card`")),
    };
    if !request.tags.is_empty() {
        source = source.tagged(tags(&request.tags));
    }
    if request.utility {
        source = source.utility();
    }
    let count = source.count().saturating_mul(request.count.unwrap_or(1));
    Ok(if request.snow { source.snow() } else { source }.times(count))
}

/// The notation or, with cards, a card's name after any count.
fn read_text(text: &str, cards: Option<&dyn Cards>, spells: &[&Tags]) -> Result<Source, Problem> {
    let parsed = text.parse::<Source>();
    let Some(cards) = cards else { return Ok(parsed?) };
    let (count, name) = names::split_count(text.trim(), Some(cards));
    if !names::is_name(name, parsed.is_ok(), cards) {
        return Ok(parsed?);
    }
    let source = cards.source(name, &CardFacts::default(), spells)?;
    let count = source.count().saturating_mul(count.unwrap_or(1));
    Ok(source.times(count))
}

fn ability(request: &AbilityRequest) -> Result<Ability, Problem> {
    let ability = match (&request.adds, &request.covers) {
        (Some(adds), None) => {
            Ability::parse_adds(adds).map_err(|error| Problem::from(error).within("adds"))?
        }
        (None, Some(covers)) => {
            Ability::parse_covers(covers).map_err(|error| Problem::from(error).within("covers"))?
        }
        _ => return Err(Problem::invalid("an ability has exactly one of `adds` and `covers`")),
    };
    let ability = ability.costing(&parse(&request.cost, "cost")?);
    let ability = ability.map_err(|error| Problem::new("unpayable_symbol", error).within("cost"))?;
    let is_limited = request.only.is_some() || request.only_abilities.is_some();
    let mut restriction = if is_limited { Restriction::nothing() } else { Restriction::default() };
    restriction = request.only.iter().flatten().fold(restriction, |all, needed| all.or_spells(tags(needed)));
    restriction = request
        .only_abilities
        .iter()
        .flatten()
        .fold(restriction, |all, needed| all.or_abilities(tags(needed)));
    restriction = if request.nongeneric { restriction.nongeneric() } else { restriction };
    let mut ability =
        ability.paying_life(request.life).map_err(|limit| Problem::from(limit).within("life"))?;
    let within = |field| move |error| Problem::from(error).within(field);
    if request.damage > 0 {
        ability = ability.dealing_damage(request.damage).map_err(within("damage"))?;
    }
    if request.gain > 0 {
        ability = ability.gaining_life(request.gain).map_err(within("gain"))?;
    }
    for cost in each(&request.permanents, "permanents", permanents)? {
        ability = ability.using(cost).map_err(within("permanents"))?;
    }
    let ability = match request.frequency {
        Some(FrequencyRequest::Once) => ability.once(),
        Some(FrequencyRequest::Repeat) => ability.repeating(),
        None => Ok(ability),
    };
    let ability = ability.map_err(within("frequency"))?;
    Ok(if request.consumes { ability.consuming() } else { ability }.restricted(restriction))
}

fn permanents(request: &PermanentsRequest) -> Result<PermanentCost, Problem> {
    let any = [Vec::new()];
    let mut kinds = request.tags.as_deref().unwrap_or(&any).iter().map(|kind| tags(kind));
    let first = kinds.next().ok_or_else(|| Problem::invalid("no permanent could pay this").within("tags"))?;
    let new = match request.action {
        ActionRequest::Tap => PermanentCost::tap,
        ActionRequest::Sacrifice => PermanentCost::sacrifice,
        ActionRequest::SacrificeOther => PermanentCost::sacrifice_other,
    };
    Ok(kinds.fold(new(request.count.unwrap_or(1), first), PermanentCost::or))
}
