//! Two sets of sums over a hand: one that proves that a goal is paid, and one without which it is not.
//!
//! The first is Hall's condition on what the lands are sure to make. One card is drawn a turn, so any of the lands
//! can be the ones that are played, and all that is left to ask is that the last enters untapped. If the lands pay
//! at all, any land that pays some part of the cost can be swapped in among them. So one such land is enough.
//!
//! The second is Hall's condition on the most that every card could make.

use super::condition::Condition;
use super::goal::Goal;
use super::hand::Hand;
use super::kind::Kind;
use super::model::Model;
use super::piece;
use crate::{Ability, ManaTable, ManaTypes, Purpose, Restriction, Source, SymbolKind};
use std::{vec, vec::Vec};

/// A test of a hand: its cards' weights come to at least so much. No hand's come to more than 127.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Sum {
    /// For each kind: its weight if it is seen before the goal's turn, and if it is drawn on it.
    pub(super) weights: Vec<[u8; 2]>,
    pub(super) least: u8,
}

pub(super) struct Bounds {
    pub(super) sufficient: Vec<Sum>,
    pub(super) necessary: Vec<Sum>,
    /// As many lands as the mana value.
    pub(super) lands: Sum,
}

/// What one card gives toward one goal.
#[derive(Clone, Copy)]
struct Share {
    floor: ManaTable,
    /// When it has that floor at once.
    ready: Condition,
    ceiling: ManaTable,
    /// The ceiling, if it is played on the goal's turn.
    late_ceiling: ManaTable,
    /// Without this, it has no late ceiling.
    may_be_ready: Condition,
    /// Whether it can give more than one mana for a land drop.
    is_fast: bool,
    is_land: bool,
}

impl Share {
    const NONE: Self = Self {
        floor: ManaTable::ZERO,
        ready: Condition::Never,
        ceiling: ManaTable::ZERO,
        late_ceiling: ManaTable::ZERO,
        may_be_ready: Condition::Always,
        is_fast: false,
        is_land: false,
    };
}

impl Bounds {
    pub(super) fn new(model: &Model, goal: &Goal) -> Self {
        let (turn, demand, all) = (goal.spell.turn(), &goal.demand, ManaTypes::all());
        let share = |(id, kind)| {
            if goal.own.map(usize::from) == Some(id) { Share::NONE } else { share(model, kind, goal) }
        };
        let shares: Vec<_> = model.kinds.iter().enumerate().map(share).collect();
        let heaviest = 127 / (Hand::draw(turn) as u8 + 1);
        let sum = |least: u8, weight: &dyn Fn(&Share) -> [u8; 2]| {
            let weights =
                shares.iter().map(|share| weight(share).map(|weight| weight.min(least).min(heaviest)));
            Sum { weights: weights.collect(), least }
        };

        let takes_every_drop = u32::from(demand.most.get(all)) == turn;
        let has_full_board = takes_every_drop && shares.iter().all(|share| share.floor.get(all) <= 1);
        let is_ready =
            |share: &Share| share.ready.is_sure_on(turn, if has_full_board { turn - 1 } else { 0 });
        let typed = || goal.spell.typed_mana();
        let has_generic = typed().count() < usize::from(demand.most.get(all));
        let accepts = if has_generic { all } else { typed().collect() };

        // Hall's condition has to be checked only for the unions of the symbols' types.
        let mut sets = vec![all];
        for types in typed() {
            sets.extend(sets.clone().into_iter().map(|set| set | types).chain([types]));
            sets.sort_unstable();
            sets.dedup();
        }
        let floor = |&set| {
            sum(demand.most.get(set), &|share| [1, is_ready(share).into()].map(|n| n * share.floor.get(set)))
        };
        let mut sufficient: Vec<_> = sets.iter().map(floor).collect();
        sufficient.extend(
            takes_every_drop
                .then(|| sum(1, &|share| [share.floor.get(accepts) * u8::from(is_ready(share)); 2])),
        );
        sufficient.extend(goal.spell.cost.has(SymbolKind::Snow).then(|| sum(1, &|_| [0; 2])));

        // Without fast mana, the last land comes down beside one for each earlier turn.
        let needs_every_drop = u32::from(demand.least.get(all)) == turn;
        let is_forced = turn == 1 || needs_every_drop && !shares.iter().any(|share| share.is_fast);
        let beside_all = |share: &Share| {
            if share.may_be_ready.is_possible_on(turn) { share.late_ceiling } else { ManaTable::ZERO }
        };
        let late = |share: &Share| if is_forced { beside_all(share) } else { share.late_ceiling };
        let early = |share: &Share| if turn == 1 { late(share) } else { share.ceiling };
        let ceiling =
            |&set| sum(demand.least.get(set), &|share| [early(share).get(set), late(share).get(set)]);
        let is_whole = |&&set: &&ManaTypes| {
            shares.iter().all(|share| share.ceiling.get(set).min(demand.least.get(set)) <= heaviest)
        };
        let mut necessary: Vec<_> = sets.iter().filter(is_whole).map(ceiling).collect();
        let may_be_last =
            |share: &Share| [beside_all(share).get(accepts) | u8::from(share.is_fast && turn > 1); 2];
        necessary.extend(needs_every_drop.then(|| sum(1, &may_be_last)));
        Self { sufficient, necessary, lands: sum(turn as u8, &|share| [share.is_land.into(); 2]) }
    }
}

fn share(model: &Model, kind: &Kind, goal: &Goal) -> Share {
    let (forms, is_land) = (model.forms(kind), kind.piece.is_land);
    let mut share =
        Share { ceiling: kind.hope.all, late_ceiling: kind.late_hope.all, is_land, ..Share::NONE };
    match forms {
        [only] if kind.piece.fetch.is_none() => {
            // Mana that can only cast ramp adds nothing to that ramp's own ceiling, unless that is net of its price.
            let is_net = |kind: &Kind| {
                !kind.piece.tags.is_empty() && kind.ramp.as_ref().is_some_and(|ramp| ramp.at_last.is_some())
            };
            let sources = match model.kinds.iter().any(is_net) {
                true => only.mana.each_ref().map(|maker| &maker.source),
                false => only.form.sources(),
            };
            let [plain, instead] = sources.map(|source| tables(source, goal));
            let ceiling = plain.1.max(&instead.1);
            (share.ceiling, share.late_ceiling) =
                (share.ceiling.min(&ceiling), share.late_ceiling.min(&ceiling));
            share.may_be_ready = only.form.ready;
            // The least of two floors is one itself only if it is one of them.
            let floor = plain.0.min(&instead.0);
            if is_land && only.form.takes == 0 && (floor == plain.0 || floor == instead.0) {
                (share.floor, share.ready) = (floor, only.form.ready);
            }
        }
        _ if is_land => (share.floor, share.ready) = one_mana(model, kind, goal),
        _ => {}
    }

    let most = (0..64).map(|set| share.ceiling.get(ManaTypes::from_bits_retain(set))).fold(0, u8::max);
    share.is_fast = most > u8::from(is_land) || forms.iter().any(|one| one.form.takes > 0);
    share
}

/// A source's floor and ceiling, once it is known which of its restrictions the spell meets.
fn tables(source: &Source, goal: &Goal) -> (ManaTable, ManaTable) {
    let abilities = source.abilities();
    let judge = |ability: &Ability| match ability.restriction() {
        limit if limit.is_nongeneric() => Some(ability.clone()),
        limit if limit.allows(Purpose::Spell, &goal.spell.tags) => {
            Some(ability.clone().restricted(Restriction::default()))
        }
        limit => piece::names_abilities(limit).then(|| ability.clone()),
    };
    let is_restricted = abilities.iter().any(|ability| !ability.restriction().is_free());
    let judged =
        is_restricted.then(|| piece::source(abilities.iter().filter_map(judge), false).ok()).flatten();
    let source = judged.as_ref().unwrap_or(source);
    (*source.floor(), source.ceiling())
}

/// The one mana that a land with a choice is sure of, and when it has that at once.
///
/// A fetch land is sure of a color if the deck has an untapped land of it for each colored symbol, and one in all
/// for each mana. Then one is always free, and if that has been drawn, it is played instead.
fn one_mana(model: &Model, kind: &Kind, goal: &Goal) -> (ManaTable, Condition) {
    let own = model.forms(kind).iter().filter(|one| one.form.takes == 0);
    let mut choices: Vec<_> =
        own.map(|one| (one.sure_types(), one.form.ready)).filter(|(types, _)| !types.is_empty()).collect();
    let found = kind.targets.iter().map(|&target| model.kind(target)).filter_map(|target| {
        match model.forms(target) {
            [only] if only.form.ready == Condition::Always => Some((only.sure_types(), target.copies)),
            _ => None,
        }
    });
    let copies = |wanted| {
        found.clone().filter(|(types, _)| types.intersects(wanted)).map(|(_, copies)| copies).sum::<u32>()
    };
    if let Some(fetch) =
        kind.piece.fetch.filter(|_| copies(ManaTypes::all()) >= goal.demand.most.get(ManaTypes::all()).into())
    {
        let symbols = goal.spell.typed_mana().count() as u32;
        let types = ManaTypes::all().iter().filter(|&one| copies(one) >= symbols.max(1)).collect();
        choices.push((types, fetch.ready.unwrap_or(Condition::Always)));
    }
    let floor = ManaTable::supply(choices.iter().map(|&(types, _)| types).collect());
    let floor = floor.with(ManaTypes::all(), (!choices.is_empty()).into());
    let shared = choices
        .first()
        .map(|&(_, ready)| ready)
        .filter(|&ready| choices.iter().all(|choice| choice.1 == ready));
    (floor, shared.unwrap_or(Condition::Never))
}
