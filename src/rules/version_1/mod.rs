//! The payments that a record of format version 1 leaves out.
//!
//! Such a record has only the actions, and relied on release 0.1.0 to choose each payment again. This module makes
//! the very same choices, without the solver. Only the reader of those records uses it.
//!
//! **It is frozen.** Every order, tie and count of work here decides some stored game, so none of it can be improved.

mod greedy;
mod search;
mod source;
mod work;

use super::mana::{Charge, ManaCounts, Payment, Use};
use super::rulebook::Rulebook;
use super::{Definition, Scene};
use crate::framework::{Card, Slot, Slots};
use crate::{ManaType, Purpose, Symbol, SymbolKind, Tags};
use source::Source;
use work::{OutOfWork, Work};

/// Up to this much floating mana of one type is one entry of the board for each mana.
const LISTED_POOL: u8 = 8;
const PHYREXIAN_LIFE: u32 = 2;

/// Works out the payments of one record.
pub(super) struct Payer {
    /// The different mana cards of the match, in the order in which a board lists them.
    classes: Vec<Class>,
    floating: [Source; 6],
    /// Life above this was not counted.
    life_cap: u32,
    work: Work,
}

struct Class {
    source: Source,
    is_spared: bool,
    cards: Vec<Card>,
}

/// One cost, and all that there is to pay it with.
struct Question<'a> {
    board: Vec<Entry<'a>>,
    cost: &'a [Symbol],
    x: u32,
    increases: Vec<Symbol>,
    reductions: Vec<Symbol>,
    purpose: Purpose,
    tags: &'a Tags,
    /// The most life that can be paid.
    spare_life: u32,
}

/// An untapped card, or some floating mana of one type.
struct Entry<'a> {
    source: &'a Source,
    count: u32,
    /// `None` for floating mana.
    slot: Option<Slot>,
    /// Whether it has something better to tap for.
    is_spared: bool,
    /// Whether the player named it.
    is_required: bool,
}

struct Answer {
    taps: Vec<Tap>,
    life: u32,
}

/// The use of an entry of the board.
#[derive(Default)]
struct Tap {
    entry: usize,
    ability: usize,
    adds: ManaCounts,
    unspent: ManaCounts,
    /// Whether it is a stand-in that found nothing to cover.
    is_idle: bool,
}

impl Payer {
    pub(super) fn new(rules: &Rulebook) -> Self {
        let kinds = (0..Card::HIDDEN).map(|kind| Card::new(kind, None));
        let cards = kinds.flat_map(|card| [card, card.spawned()]);
        let mut classes: Vec<Class> = Vec::new();
        for card in cards.clone() {
            let definition = rules.definition(card);
            let Some(source) = definition.mana().map(Source::new) else { continue };
            let is_spared = definition.kind.is_spared || !definition.activated.is_empty();
            match classes.iter_mut().find(|class| class.is_spared == is_spared && class.source == source) {
                Some(class) => class.cards.push(card),
                None => classes.push(Class { source, is_spared, cards: vec![card] }),
            }
        }
        classes.sort_by_key(|class| class.is_spared);
        let life_cap = life_cap(cards.map(|card| rules.definition(card)), &classes);
        Self { classes, floating: ManaType::ALL.map(Source::floating), life_cap, work: Work::for_a_record() }
    }

    /// The payment that version 1 made, if it found one. With `own` sources, the player named those.
    pub(super) fn pay(
        &self,
        scene: &Scene<'_>,
        charge: &Charge,
        own: Option<Slots>,
    ) -> Result<Option<Payment>, OutOfWork> {
        let question = self.question(scene, charge, own);
        Ok(question.answer(&self.work)?.map(|answer| question.payment(answer, scene.live.pool)))
    }

    fn question<'a>(&'a self, scene: &Scene<'a>, charge: &Charge, own: Option<Slots>) -> Question<'a> {
        let player = scene.table.active();
        let mut board = Vec::new();
        for (source, amount) in self.floating.iter().zip(scene.live.pool) {
            let counts = if amount > LISTED_POOL { vec![amount.into()] } else { vec![1; amount.into()] };
            let entry = |count| Entry { source, count, slot: None, is_spared: false, is_required: false };
            board.extend(counts.into_iter().map(entry));
        }
        let usable = (scene.owned(player) - scene.tapped() - charge.busy) & own.unwrap_or(Slots::ALL);
        for Class { source, is_spared, cards } in &self.classes {
            for slot in usable.filter(|&slot| cards.contains(&scene.table.slot(slot).owned_by(None))) {
                let is_required = own.is_some();
                board.push(Entry { source, count: 1, slot: Some(slot), is_spared: *is_spared, is_required });
            }
        }
        let definition = scene.definition(charge.card);
        let ability = charge.ability.map(|ability| &definition.activated[usize::from(ability)]);
        let life = scene.life_card(player).map_or(0, |slot| scene.health_left(slot).max(0) as u32);
        Question {
            board,
            cost: ability.map_or(definition.cost(), |ability| &ability.cost).symbols(),
            x: charge.x.into(),
            increases: charge.change.increases().collect(),
            reductions: charge.change.reductions().collect(),
            purpose: if ability.is_some() { Purpose::Ability } else { Purpose::Spell },
            tags: &definition.words,
            spare_life: life.min(self.life_cap).saturating_sub(1),
        }
    }
}

/// One more than the most life that any payment of the match could take.
fn life_cap<'a>(cards: impl Iterator<Item = &'a Definition>, classes: &[Class]) -> u32 {
    const MOST_SOURCES: u32 = 64;
    let costs =
        cards.flat_map(|card| card.activated.iter().map(|ability| &ability.cost).chain([card.cost()]));
    let phyrexians = costs.map(|cost| count(cost.symbols(), SymbolKind::Phyrexian)).max().unwrap_or(0);
    let abilities = classes.iter().flat_map(|class| &class.source.abilities);
    let dearest = abilities.map(|ability| ability.life).max().unwrap_or(0);
    dearest.saturating_mul(MOST_SOURCES).saturating_add(PHYREXIAN_LIFE * phyrexians + 1)
}

fn count(symbols: &[Symbol], kind: SymbolKind) -> u32 {
    symbols.iter().filter(|symbol| symbol.kind() == kind).count() as u32
}

impl Question<'_> {
    fn answer(&self, work: &Work) -> Result<Option<Answer>, OutOfWork> {
        if self.board.iter().any(|entry| entry.is_required) {
            return search::pay(self, false, work);
        }
        let first = match greedy::pay(self) {
            None => search::pay(self, false, work)?,
            found => found,
        };
        let taps_spared =
            first.iter().flat_map(|answer| &answer.taps).any(|tap| self.board[tap.entry].is_spared);
        if taps_spared { search::pay(self, true, work) } else { Ok(first) }
    }

    fn is_modified(&self) -> bool {
        !self.increases.is_empty() || !self.reductions.is_empty()
    }

    fn payment(&self, Answer { taps, life }: Answer, pool: [u8; 6]) -> Payment {
        let mut payment = Payment { life, ..Payment::default() };
        let mut floats = ManaCounts::default();
        for Tap { entry, ability, adds, unspent, is_idle } in taps {
            let Entry { source, slot, .. } = self.board[entry];
            let details = &source.abilities[ability];
            if slot.is_some() && details.restriction.is_free() {
                floats = floats.plus(unspent);
            }
            match slot {
                None => payment.from_pool = payment.from_pool.plus(adds.minus(unspent)),
                Some(_) if is_idle && details.life == 0 && details.fee.is_empty() => {}
                Some(slot) => {
                    payment.sources.push(Use { slot, ability: ability as u8, adds, unspent, idle: is_idle });
                }
            }
        }
        payment.pool = ManaCounts(pool).minus(payment.from_pool).plus(floats);
        payment
    }
}
