//! Prepares a piece as a kind: its sources for each use, and the keys that the memo knows them by.

use super::condition::Condition;
use super::kind::{Hope, Id, Kind, Permanent, Way, most};
use super::piece::{self, Form, Piece};
use super::purse::{Maker, Ramp};
use super::random::{self, Random, Rng};
use crate::{Ability, Cost, Limit, ManaTable, ManaTypes, Purpose, Source, Tags};
use std::collections::HashMap;
use std::{format, vec::Vec};

pub(super) struct Workshop {
    random: Random,
    /// Equal sources get the same key.
    of_source: HashMap<(Source, bool), u64>,
    /// The tags of the ramp that restricted mana can pay for.
    ramp_tags: Vec<Tags>,
}

impl Workshop {
    pub(super) fn new(ramp_tags: Vec<Tags>) -> Self {
        Self { random: random::stream(0, 0), of_source: HashMap::new(), ramp_tags }
    }

    pub(super) fn key(&mut self) -> u64 {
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
            Some(ramp) => ramp.at_last.as_ref().map_or(ManaTable::ZERO, |maker| maker.source.ceiling()),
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
            key: if id == 0 { 0 } else { self.key() },
        };
        permanents.extend(forms);
        Ok(kind)
    }

    fn maker(&mut self, source: Source, is_spell: bool) -> Maker {
        let key = *self.of_source.entry((source.clone(), is_spell)).or_insert_with(|| self.random.next_u64());
        Maker { source, key }
    }

    /// A source, and the part of it that lasts. To the solver ramp is an ability, so mana that may pay for it as a
    /// spell is let pay for that.
    fn makers(&mut self, source: &Source) -> Result<(Maker, Maker), Limit> {
        let widened = source.abilities().iter().map(|ability| {
            let limit = ability.restriction();
            let pays_ramp = self.ramp_tags.iter().any(|tags| limit.allows(Purpose::Spell, tags));
            let uses = limit.uses().unwrap_or_default().iter();
            let uses = uses.filter(|(purpose, _)| pays_ramp && *purpose == Purpose::Spell);
            let restriction =
                uses.fold(limit.clone(), |limit, (_, tags)| limit.or_abilities(as_ability(tags)));
            ability.clone().restricted(restriction)
        });
        let all: Vec<_> = widened.collect();
        let lasts = |ability: &&Ability| {
            let limit = ability.restriction();
            !ability.consumes() && (limit.uses().is_none() || piece::names_abilities(limit))
        };
        let lasting = piece::source(all.iter().filter(lasts).cloned(), source.is_snow())?;
        Ok((self.maker(piece::source(all, source.is_snow())?, false), self.maker(lasting, false)))
    }

    fn permanent(&mut self, form: &Form) -> Result<Permanent, Limit> {
        let [plain, instead] = form.sources().map(|source| self.makers(source));
        let ((plain, plain_lasting), (instead, instead_lasting)) = (plain?, instead?);
        let (mana, lasting) = ([plain, instead], [plain_lasting, instead_lasting]);
        let ceiling = mana[0].source.ceiling().max(&mana[1].source.ceiling());
        Ok(Permanent { ceiling, form: form.clone(), mana, lasting, key: self.random.next_u64() })
    }

    fn ramp(&mut self, price: &Cost, tags: &Tags, forms: &[Permanent]) -> Result<Ramp, Limit> {
        // Where a choice or a condition bears on the mana, it waits a turn.
        let at_once = forms.first().filter(|only| forms.len() == 1 && only.form.ready == Condition::Always);
        // Mana that may pay only for the spell must not pay the fee of its ability too.
        let has_fee =
            |form: &&Permanent| form.form.mana.abilities().iter().any(|ability| !ability.fee().is_empty());
        let at_once = at_once.filter(|form| tags.is_empty() || !has_fee(form));
        let priced = |maker: Option<&Maker>, more: Option<Ability>| {
            let own = maker.iter().flat_map(|maker| maker.source.abilities().iter().cloned());
            let abilities = own.chain(more).map(|ability| with_price(ability, price));
            let source = Source::new(abilities.collect::<Result<Vec<_>, _>>()?)?;
            let source = if tags.is_empty() { source } else { source.tagged(as_ability(tags)) };
            Ok(if maker.is_some_and(|maker| maker.source.is_snow()) { source.snow() } else { source })
        };
        let (mana, lasting) = at_once.map(|form| (&form.mana[0], &form.lasting[0])).unzip();
        Ok(Ramp {
            price: price.clone(),
            casting: self.maker(priced(lasting, Some(Ability::adds(ManaTypes::empty(), 0)?))?, true),
            at_last: mana.map(|_| priced(mana, None)).transpose()?.map(|source| self.maker(source, false)),
        })
    }
}

/// The ability, with the price of its spell added to its fee.
fn with_price(ability: Ability, price: &Cost) -> Result<Ability, Limit> {
    let fee = Cost::from_symbols(ability.fee().iter().chain(price.symbols()).copied())?;
    Ok(ability.costing(&fee).expect("a price, like a fee, has no symbol that leaves a choice"))
}

/// Tags that no real ability's restriction asks for.
fn as_ability(tags: &Tags) -> Tags {
    tags.iter().chain(["a spell"]).map(|tag| format!("cast {tag}")).collect()
}
