//! A deck, compiled for dealing and judging hands.

use super::condition::{Condition, LandTypes};
use super::goal::{Demand, Goal, LAST_TURN};
use super::piece::{self, Form, Piece};
use super::purse::{Maker, Ramp};
use super::reading::Reading;
use crate::cost::Table;
use crate::random::Random;
use crate::solver::Purpose;
use crate::{Ability, Cost, Limit, ManaTypes, Source};
use core::ops::Range;
use std::collections::HashMap;
use std::{vec, vec::Vec};

/// The kind of every card that does nothing for mana.
pub(super) const BLANK: u16 = 0;

pub(super) struct Model {
    pub(super) kinds: Vec<Kind>,
    pub(super) permanents: Vec<Permanent>,
    /// In the order of their turns.
    pub(super) goals: Vec<Goal>,
    pub(super) rounds: Vec<Round>,
    /// The kind of each card, in the order of the list.
    pub(super) library: Vec<u16>,
    pub(super) commanders: [u16; 2],
    /// For each spell of each card, its goal. One that takes no mana has none.
    pub(super) goal_of: Vec<Vec<Option<usize>>>,
}

/// Up to 32 goals of one turn, which are judged together.
pub(super) struct Round {
    pub(super) turn: u32,
    pub(super) goals: Range<usize>,
    /// A bit for each goal whose card is also a land.
    pub(super) modal: u32,
}

/// The cards that do the same for mana.
pub(super) struct Kind {
    pub(super) hope: Hope,
    /// The same, if it is played on the last turn.
    pub(super) late_hope: Hope,
    /// What its own forms are sure to do.
    pub(super) sure: Sure,
    pub(super) piece: Piece,
    pub(super) copies: u32,
    pub(super) permanents: Range<u16>,
    /// The kinds that it can find.
    pub(super) targets: Vec<u16>,
    pub(super) ramp: Option<Ramp>,
    pub(super) key: u64,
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
    all: Table,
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

/// One mana that a land is sure to make, with no effect on other lands.
#[derive(Clone, Copy, Default)]
pub(super) struct Sure {
    /// Any one of these.
    pub(super) types: ManaTypes,
    /// A byte for each turn, full if the land would enter untapped. The last is for all later turns too.
    pub(super) ready: u64,
}

impl Sure {
    pub(super) fn ready_turns(condition: Condition) -> u64 {
        let is_sure =
            |turn| (turn..=if turn < 8 { turn } else { LAST_TURN }).all(|turn| condition.is_sure_on(turn));
        u64::from_le_bytes(core::array::from_fn(|at| if is_sure(at as u32 + 1) { u8::MAX } else { 0 }))
    }
}

/// Hands out random keys, and the same one for equal sources.
struct Keys {
    random: Random,
    of_source: HashMap<(Source, bool), u64>,
}

impl Keys {
    fn maker(&mut self, source: Source, is_spell: bool) -> Maker {
        let key = *self.of_source.entry((source.clone(), is_spell)).or_insert_with(|| self.random.bits());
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
        Ok(Permanent { ceiling, form: form.clone(), mana, lasting, key: self.random.bits() })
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

impl Model {
    pub(super) fn new(cards: &[Reading]) -> Result<Self, Limit> {
        let mut keys = Keys { random: Random::new(0), of_source: HashMap::new() };
        let mut model = Self {
            kinds: Vec::new(),
            permanents: Vec::new(),
            goals: Vec::new(),
            rounds: Vec::new(),
            library: Vec::new(),
            commanders: [BLANK; 2],
            goal_of: Vec::new(),
        };
        let blank = Piece::default();
        let mut shared = HashMap::from([(&blank, model.add_kind(&blank, &mut keys)?)]);
        let (mut own_cards, mut commanders) = (Vec::new(), 0);
        for card in cards {
            // One copy of a spell that makes mana is the one that is rated, and so a kind of its own.
            let is_both = card.piece != blank && !card.spells.is_empty();
            let own = is_both.then(|| model.add_kind(&card.piece, &mut keys)).transpose()?;
            let mut copies = Vec::from_iter(own);
            if copies.len() < card.copies as usize {
                let kind = shared
                    .get(&card.piece)
                    .copied()
                    .map_or_else(|| model.add_kind(&card.piece, &mut keys), Ok)?;
                shared.insert(&card.piece, kind);
                copies.resize(card.copies as usize, kind);
            }
            if card.is_commander {
                (model.commanders[commanders], commanders) = (copies[0], commanders + 1);
            } else {
                copies.iter().for_each(|&kind| model.kinds[usize::from(kind)].copies += 1);
                model.library.extend(copies);
            }
            own_cards.push(own);
        }
        model.link_fetches();
        model.add_goals(cards, &own_cards, &mut keys.random);
        Ok(model)
    }

    fn add_kind(&mut self, piece: &Piece, keys: &mut Keys) -> Result<u16, Limit> {
        let forms = piece.forms.iter().map(|form| keys.permanent(form)).collect::<Result<Vec<_>, _>>()?;
        let ramp = piece.price.as_ref().map(|price| keys.ramp(price, &forms)).transpose()?;
        let late = match &ramp {
            Some(ramp) => ramp.at_last.as_ref().map_or(Table::ZERO, |maker| maker.ceiling),
            None => most(forms.iter().filter(|one| one.form.ready != Condition::Never)),
        };
        let mut sure = Sure { types: ManaTypes::empty(), ready: u64::MAX };
        for one in forms.iter().filter(|one| piece.is_land && one.form.takes == 0) {
            sure.types |= one.mana[0].floor.min(&one.mana[1].floor).types();
            sure.ready &= Sure::ready_turns(one.form.ready);
        }
        let index = |length: usize| Limit::Sources.check(length).map(|_| length as u16);
        let permanents = index(self.permanents.len())?..index(self.permanents.len() + forms.len())?;
        let (hope, late_hope) = (Hope::new(most(&forms), piece.is_land), Hope::new(late, piece.is_land));
        let (piece, key) = (piece.clone(), keys.random.bits());
        self.kinds.push(Kind {
            hope,
            late_hope,
            sure,
            piece,
            copies: 0,
            permanents,
            targets: Vec::new(),
            ramp,
            key,
        });
        self.permanents.extend(forms);
        index(self.kinds.len() - 1)
    }

    fn link_fetches(&mut self) {
        for at in 0..self.kinds.len() {
            let Some(fetch) = self.kinds[at].piece.fetch else { continue };
            let is_target =
                |&kind: &u16| self.kind(kind).piece.is_land && fetch.finds(&self.kind(kind).piece);
            let targets: Vec<_> = (0..self.kinds.len() as u16).filter(is_target).collect();
            let (own, is_land) = (self.forms_of(at as u16), self.kinds[at].piece.is_land);
            let found = || targets.iter().flat_map(|&kind| self.forms_of(kind));
            let at_once =
                found().filter(|one| is_land && fetch.ready.unwrap_or(one.form.ready) != Condition::Never);
            let own_at_once = own.iter().filter(|one| one.form.ready != Condition::Never);
            let hopes = [most(found().chain(own)), most(at_once.chain(own_at_once))]
                .map(|most| Hope::new(most, is_land));
            let kind = &mut self.kinds[at];
            (kind.hope, kind.late_hope, kind.targets) = (hopes[0], hopes[1], targets);
        }
    }

    fn add_goals(&mut self, cards: &[Reading], own_cards: &[Option<u16>], random: &mut Random) {
        let mut restrictions = Vec::new();
        for maker in self.permanents.iter().flat_map(|permanent| &permanent.mana) {
            let own: Vec<_> =
                maker.source.abilities().iter().map(|ability| ability.restriction.clone()).collect();
            restrictions.extend(own.into_iter().filter(|restriction| !restriction.is_free()));
        }
        let mut spells: Vec<_> = (0..cards.len())
            .flat_map(|card| (0..cards[card].spells.len()).map(move |at| (card, at)))
            .collect();
        spells.sort_by_key(|&(card, at)| cards[card].spells[at].turn());
        self.goal_of = cards.iter().map(|card| vec![None; card.spells.len()]).collect();
        let (mut goals, mut questions) = (HashMap::new(), HashMap::new());
        for (card, at) in spells {
            let (spell, own) = (&cards[card].spells[at], own_cards[card]);
            if spell.cost.mana_value() == 0.0 {
                continue;
            }
            let allowed: Vec<_> =
                restrictions.iter().map(|one| one.allows(Purpose::Spell, &spell.tags)).collect();
            let key = *questions.entry((&spell.cost, allowed)).or_insert_with(|| random.bits());
            let goal = *goals.entry((key, spell.turn(), own)).or_insert(self.goals.len());
            if goal == self.goals.len() {
                self.add_goal(Goal::new(spell, own, key));
            }
            self.goals[goal].copies += cards[card].copies;
            self.goal_of[card][at] = Some(goal);
        }
    }

    fn add_goal(&mut self, goal: Goal) {
        let (turn, index) = (goal.spell.turn(), self.goals.len());
        let is_modal = goal.own.is_some_and(|kind| self.kind(kind).piece.is_land);
        match self.rounds.last_mut().filter(|round| round.turn == turn && round.goals.len() < 32) {
            Some(round) => {
                round.modal |= u32::from(is_modal) << round.goals.len();
                round.goals.end += 1;
            }
            None => self.rounds.push(Round { turn, goals: index..index + 1, modal: is_modal.into() }),
        }
        self.goals.push(goal);
    }

    #[inline(always)]
    pub(super) fn kind(&self, kind: u16) -> &Kind {
        &self.kinds[usize::from(kind)]
    }

    #[inline(always)]
    pub(super) fn permanent(&self, permanent: u16) -> &Permanent {
        &self.permanents[usize::from(permanent)]
    }

    fn forms_of(&self, kind: u16) -> &[Permanent] {
        let Range { start, end } = self.kind(kind).permanents;
        &self.permanents[start.into()..end.into()]
    }

    #[inline]
    pub(super) fn types_in_hand(&self, kind: u16) -> LandTypes {
        self.kind(kind).piece.types
    }
}

/// The most that any one of these makes.
pub(super) fn most<'a>(forms: impl IntoIterator<Item = &'a Permanent>) -> Table {
    forms.into_iter().fold(Table::ZERO, |most, one| most.max(&one.ceiling))
}
