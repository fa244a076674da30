//! The sorts of cards in a deck, prepared for the search.

use super::condition::Condition;
use super::goal::Demand;
use super::piece::{self, Form, Piece};
use super::purse::{Maker, Ramp};
use super::random::{self, Random, Rng};
use crate::cost::Table;
use crate::solver::Purpose;
use crate::{Ability, Cost, Limit, ManaTypes, Source, Tags};
use std::collections::HashMap;
use std::vec::Vec;

/// The index of a kind, or of a permanent.
pub(super) type Id = u8;

/// The cards that do the same for mana.
pub(super) struct Kind {
    pub(super) hope: Hope,
    /// The same, if it is played on the last turn.
    pub(super) late_hope: Hope,
    /// Whether it may enter tapped.
    pub(super) is_slow: bool,
    /// Whether it makes the turns on which the cards were drawn matter.
    pub(super) is_timed: bool,
    /// Whether it returns a land, which may then come down as another of its forms.
    pub(super) returns: bool,
    /// Whether it may gain from a land drop that is passed up.
    pub(super) likes_waiting: bool,
    pub(super) piece: Piece,
    pub(super) copies: u32,
    pub(super) permanents: core::ops::Range<usize>,
    /// The kinds that it can find.
    pub(super) targets: Vec<Id>,
    /// Its own forms, then those of its targets.
    pub(super) ways: Vec<Way>,
    pub(super) ramp: Option<Ramp>,
    pub(super) key: u64,
}

/// One way to put a card on the battlefield.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// What the card is from then on.
    pub(super) kind: Id,
    pub(super) permanent: Id,
    pub(super) ready: Condition,
}

/// A form, prepared.
pub(super) struct Permanent {
    pub(super) ceiling: Table,
    pub(super) form: Form,
    /// Its mana, and its mana while the form's condition holds.
    pub(super) mana: [Maker; 2],
    /// The part of each that may pay for ramp: what is there again next turn.
    pub(super) lasting: [Maker; 2],
    pub(super) key: u64,
}

/// A bound on the mana that some cards can make.
#[derive(Clone, Copy)]
pub(super) struct Hope {
    pub(super) all: Table,
    /// What they make beyond one mana for each land drop.
    beyond: Table,
}

impl Hope {
    pub(super) const NONE: Self = Self { all: Table::ZERO, beyond: Table::ZERO };

    #[inline]
    pub(super) fn new(ceiling: Table, is_land: bool) -> Self {
        let one = Table::supply(if is_land { ManaTypes::all() } else { ManaTypes::empty() });
        Self { all: ceiling, beyond: ceiling.minus(one) }
    }

    #[inline(always)]
    pub(super) fn plus(&self, other: &Self) -> Self {
        Self { all: self.all.plus(&other.all), beyond: self.beyond.plus(&other.beyond) }
    }

    /// For a tapped land that takes others, each of which would have made a mana.
    pub(super) fn taking(mut self, count: u32, returns: bool) -> Self {
        let less = |table: &mut Table, count| {
            table.set_total(u32::from(table.get(ManaTypes::all())).saturating_sub(count))
        };
        less(&mut self.beyond, count);
        less(&mut self.all, if returns { 0 } else { count });
        self
    }

    #[inline(always)]
    pub(super) fn with_drops(&self, drops: u32) -> Table {
        self.all.min(&self.beyond.plus(&Table::filled(drops as u8)))
    }
}

impl Permanent {
    /// The types of which it is sure to make one mana, whatever its condition.
    pub(super) fn sure_types(&self) -> ManaTypes {
        self.mana[0].floor.min(&self.mana[1].floor).types()
    }
}

/// Hands out random keys, and the same one for equal sources.
pub(super) struct Keys {
    random: Random,
    of_source: HashMap<(Source, bool), u64>,
    /// The tags of the ramp that restricted mana can pay for.
    ramp_tags: Vec<Tags>,
}

impl Keys {
    pub(super) fn new(ramp_tags: Vec<Tags>) -> Self {
        Self { random: random::stream(0, 0), of_source: HashMap::new(), ramp_tags }
    }

    pub(super) fn next(&mut self) -> u64 {
        self.random.next_u64()
    }

    /// The kind with this id, before it has copies or targets. Its forms join `permanents`.
    pub(super) fn kind(
        &mut self,
        id: Id,
        piece: &Piece,
        permanents: &mut Vec<Permanent>,
    ) -> Result<Kind, Limit> {
        let forms = piece.forms.iter().map(|form| self.permanent(form)).collect::<Result<Vec<_>, _>>()?;
        let ramp = piece.price.as_ref().map(|price| self.ramp(price, &piece.tags, &forms)).transpose()?;
        let late = match &ramp {
            Some(ramp) => ramp.at_last.as_ref().map_or(Table::ZERO, |maker| maker.ceiling),
            None => most(forms.iter().filter(|one| one.form.ready != Condition::Never)),
        };
        let own = permanents.len()..permanents.len() + forms.len();
        Limit::Kinds.check(own.end)?;
        let any = |holds: fn(&Form) -> bool| piece.forms.iter().any(holds);
        let way = |(at, form): (usize, &Form)| Way { kind: id, permanent: at as Id, ready: form.ready };
        let kind = Kind {
            hope: Hope::new(most(&forms), piece.is_land),
            late_hope: Hope::new(late, piece.is_land),
            is_slow: piece.fetch.is_some_and(|fetch| fetch.ready.is_some())
                || any(|form| form.ready != Condition::Always),
            is_timed: ramp.is_some() || any(|form| form.takes > 0),
            returns: any(|form| form.returns),
            likes_waiting: any(|form| matches!(form.ready, Condition::Reveals(_) | Condition::AtMost(_))),
            piece: piece.clone(),
            copies: 0,
            ways: own.clone().zip(&piece.forms).map(way).collect(),
            permanents: own,
            targets: Vec::new(),
            ramp,
            // Blank cards must not count in a sum of keys.
            key: if id == 0 { 0 } else { self.next() },
        };
        permanents.extend(forms);
        Ok(kind)
    }

    fn maker(&mut self, source: Source, is_spell: bool) -> Maker {
        let key = *self.of_source.entry((source.clone(), is_spell)).or_insert_with(|| self.random.next_u64());
        let (floor, ceiling) = source.tables();
        Maker { floor, ceiling, source, key }
    }

    /// A source, and the part of it that lasts. To the solver ramp is an ability, so mana that may pay for it as a
    /// spell is let pay for that.
    fn makers(&mut self, source: &Source) -> Result<(Maker, Maker), Limit> {
        let widened = source.abilities().into_owned().into_iter().map(|ability| {
            let allowed =
                self.ramp_tags.iter().filter(|tags| ability.restriction.allows(Purpose::Spell, tags));
            let restriction =
                allowed.fold(ability.restriction.clone(), |limit, tags| limit.or_abilities(as_ability(tags)));
            ability.restricted(restriction)
        });
        let all: Vec<_> = widened.collect();
        let lasts = |ability: &&Ability| {
            !ability.consumes && (ability.restriction.uses.is_none() || ability.restriction.names_abilities())
        };
        let lasting = piece::source(all.iter().filter(lasts).cloned(), source.is_snow())?;
        Ok((self.maker(piece::source(all, source.is_snow())?, false), self.maker(lasting, false)))
    }

    fn permanent(&mut self, form: &Form) -> Result<Permanent, Limit> {
        let sources = [&form.mana, form.instead.as_ref().map_or(&form.mana, |(_, source)| source)];
        let [plain, instead] = sources.map(|source| self.makers(source));
        let ((plain, plain_lasting), (instead, instead_lasting)) = (plain?, instead?);
        let (mana, lasting) = ([plain, instead], [plain_lasting, instead_lasting]);
        let ceiling = mana[0].ceiling.max(&mana[1].ceiling);
        Ok(Permanent { ceiling, form: form.clone(), mana, lasting, key: self.random.next_u64() })
    }

    fn ramp(&mut self, price: &Cost, tags: &Tags, forms: &[Permanent]) -> Result<Ramp, Limit> {
        // Where a choice or a condition bears on the mana, it waits a turn.
        let at_once = forms.first().filter(|only| forms.len() == 1 && only.form.ready == Condition::Always);
        // Mana that may pay only for the spell must not pay the fee of its ability too.
        let has_fee =
            |form: &&Permanent| form.form.mana.abilities().iter().any(|ability| !ability.fee.is_empty());
        let at_once = at_once.filter(|form| tags.is_empty() || !has_fee(form));
        let priced = |maker: Option<&Maker>, more: Option<Ability>| {
            let own = maker.iter().flat_map(|maker| maker.source.abilities().into_owned());
            let source = Source::new(own.chain(more).map(|mut ability| {
                ability.fee.extend(price.symbols().iter().filter(|symbol| symbol.mana_value() > 0.0));
                ability
            }))?;
            let source = if tags.is_empty() { source } else { source.tagged(as_ability(tags)) };
            Ok(if maker.is_some_and(|maker| maker.source.is_snow()) { source.snow() } else { source })
        };
        let (mana, lasting) = at_once.map(|form| (&form.mana[0], &form.lasting[0])).unzip();
        Ok(Ramp {
            price: Demand::of(price),
            casting: self.maker(priced(lasting, Some(Ability::adds(ManaTypes::empty(), 0)?))?, true),
            gives_at_once: lasting.map_or(Table::ZERO, |maker| maker.ceiling),
            at_last: mana.map(|_| priced(mana, None)).transpose()?.map(|source| self.maker(source, false)),
        })
    }
}

/// Tags that no real ability's restriction asks for.
fn as_ability(tags: &Tags) -> Tags {
    tags.iter().map(|tag| std::format!("cast {tag}")).collect()
}

/// The most that any one of these makes.
pub(super) fn most<'a>(forms: impl IntoIterator<Item = &'a Permanent>) -> Table {
    forms.into_iter().fold(Table::ZERO, |most, one| most.max(&one.ceiling))
}
