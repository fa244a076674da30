//! The sorts of cards in a deck, prepared for the search.

use super::condition::Condition;
use super::goal::Demand;
use super::piece::{self, Form, Piece};
use super::purse::{Maker, Ramp};
use super::random::{self, Random, Rng};
use crate::cost::Table;
use crate::{Ability, Cost, Limit, ManaTypes, Source};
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
    /// The part of each that may pay for ramp: what is not restricted, and is there again next turn.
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
}

impl Keys {
    pub(super) fn new() -> Self {
        Self { random: random::stream(0, 0), of_source: HashMap::new() }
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
        let ramp = piece.price.as_ref().map(|price| self.ramp(price, &forms)).transpose()?;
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

    fn permanent(&mut self, form: &Form) -> Result<Permanent, Limit> {
        let sources = [&form.mana, form.instead.as_ref().map_or(&form.mana, |(_, source)| source)];
        let [plain, instead] = sources.map(|source| {
            let lasts = |ability: &Ability| !ability.consumes && ability.restriction.is_free();
            piece::source(
                source.abilities().iter().filter(|ability| lasts(ability)).cloned(),
                source.is_snow(),
            )
        });
        let lasting = [self.maker(plain?, false), self.maker(instead?, false)];
        let mana = sources.map(|source| self.maker(source.clone(), false));
        let ceiling = mana[0].ceiling.max(&mana[1].ceiling);
        Ok(Permanent { ceiling, form: form.clone(), mana, lasting, key: self.random.next_u64() })
    }

    fn ramp(&mut self, price: &Cost, forms: &[Permanent]) -> Result<Ramp, Limit> {
        // Where a choice or a condition bears on the mana, it waits a turn.
        let at_once = forms.first().filter(|only| forms.len() == 1 && only.form.ready == Condition::Always);
        let priced = |maker: Option<&Maker>, more: Option<Ability>| {
            let own = maker.iter().flat_map(|maker| maker.source.abilities().into_owned());
            let source = Source::new(own.chain(more).map(|mut ability| {
                ability.fee.extend(price.symbols().iter().filter(|symbol| symbol.mana_value() > 0.0));
                ability
            }))?;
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

/// The most that any one of these makes.
pub(super) fn most<'a>(forms: impl IntoIterator<Item = &'a Permanent>) -> Table {
    forms.into_iter().fold(Table::ZERO, |most, one| most.max(&one.ceiling))
}
