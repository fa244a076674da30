//! Working out filters, selectors, amounts and conditions.

use super::code::{Amount, Condition, Filter, Selector, Side, Subject, Test};
use super::frame::{Frame, Ref};
use super::{Definition, Scene};
use crate::framework::{Area, Card, Player, Players, Slot, Slots, Spot, Table, Zone};
use arrayvec::ArrayVec;

pub(super) type Refs = ArrayVec<Ref, { Table::CARDS }>;

impl Side {
    #[inline]
    pub(super) fn holds(self, owner: Option<Player>, you: Player) -> bool {
        match self {
            Self::Any => true,
            Self::Friendly => owner == Some(you),
            Self::Enemy => owner.is_some_and(|owner| owner != you),
        }
    }
}

impl Filter {
    #[inline]
    fn is_passed(&self, passes: impl Fn(Test) -> bool) -> bool {
        self.tests.iter().all(|tests| tests.iter().any(|&(test, wanted)| passes(test) == wanted))
    }

    #[inline]
    fn has_type_of(&self, definition: &Definition) -> bool {
        self.types == 0 || self.types & definition.types() != 0
    }

    fn is_whole_pile(&self) -> bool {
        self.types == 0
            && self.tests.is_empty()
            && !self.is_other
            && self.zone.is_some_and(|zone| !zone.is_shared())
    }

    /// Whether a card that is nowhere yet has the types, tags and stats.
    pub(super) fn suits(&self, definition: &Definition) -> bool {
        self.has_type_of(definition) && self.is_passed(|test| definition.passes(test))
    }
}

impl Scene<'_> {
    /// The cards in play that pass all of a filter but its tests.
    #[inline(always)]
    pub(super) fn reach(&self, filter: &Filter, frame: &Frame) -> Slots {
        let (mut slots, mut types) = (self.table.occupied(), filter.types);
        if types != 0 {
            slots = Slots::NONE;
            while types != 0 {
                slots |= self.live.of_type(types.trailing_zeros());
                types &= types - 1;
            }
        }
        match filter.side {
            Side::Any => {}
            Side::Friendly => slots &= self.owned(frame.player),
            Side::Enemy => slots -= self.owned(frame.player) | self.live.owned[Player::MOST],
        }
        let this = frame.this.slot();
        if let Some(relation) = filter.relation {
            slots &= this.map_or(Slots::NONE, |this| self.related(relation.into(), this));
        }
        if let Some(zone) = &filter.zone {
            slots &= self.slots_of(zone);
        }
        slots - this.filter(|_| filter.is_other)
    }

    fn slots_of(&self, zone: &Zone) -> Slots {
        let areas = self.layout().areas_of(*zone, self.layout().players());
        areas.fold(Slots::NONE, |all, area| all | self.layout().slots(area))
    }

    /// The cards in these slots that pass a filter.
    #[inline(always)]
    pub(super) fn among(&self, filter: &Filter, frame: &Frame, slots: Slots) -> Slots {
        let slots = self.reach(filter, frame) & slots;
        if filter.tests.is_empty() | slots.is_empty() { slots } else { self.tested(filter, slots) }
    }

    fn tested(&self, filter: &Filter, slots: Slots) -> Slots {
        slots.such_that(|slot| filter.is_passed(|test| self.passes(slot, test)))
    }

    #[inline]
    fn passes(&self, slot: Slot, test: Test) -> bool {
        match test {
            Test::Stat(stat, least, most) => (least..=most).contains(&self.stat(slot, stat)),
            Test::Damaged => self.damage(slot) > 0,
            Test::Tapped => self.live.tapped.contains(slot),
            Test::New => self.live.new.contains(slot),
            Test::Spawned => self.table.slot(slot).is_spawned(),
            _ => self.original(slot).passes(test),
        }
    }

    /// Whether a card passes a filter, wherever the card is unless the filter names a zone.
    #[inline]
    pub(super) fn matches(&self, filter: &Filter, frame: &Frame, place: Ref, card: Card) -> bool {
        if let Some(slot) = place.slot() {
            return !self.among(filter, frame, slot.into()).is_empty();
        }
        let definition = self.definition(card);
        let holder = || place.pile().and_then(|area| self.layout().holder(area));
        filter.has_type_of(definition)
            && filter.side.holds(card.owner().or_else(holder), frame.player)
            && filter.relation.is_none()
            && filter.zone.is_none_or(|zone| place.pile().is_some_and(|area| area.is(zone)))
            && !(filter.is_other && place.is(frame.this))
            && filter.is_passed(|test| {
                if let Test::Spawned = test { card.is_spawned() } else { definition.passes(test) }
            })
    }

    /// Whether an event is about what an ability listens for.
    #[inline]
    pub(super) fn concerns(&self, subject: &Subject, frame: &Frame, card: Card) -> bool {
        match subject {
            Subject::This => frame.it.is(frame.this),
            Subject::Card(filter) => self.matches(filter, frame, frame.it, card),
            Subject::Player(side) => side.holds(Some(self.table.active()), frame.player),
        }
    }

    pub(super) fn players(&self, side: Side, you: Player) -> Players {
        self.layout().players().iter().filter(|&player| side.holds(Some(player), you)).collect()
    }

    /// The piles that a filter looks in.
    pub(super) fn piles(&self, filter: &Filter, frame: &Frame) -> impl Iterator<Item = Area> + use<> {
        let areas =
            filter.pile().map(|zone| self.layout().areas_of(zone, self.players(filter.side, frame.player)));
        areas.into_iter().flatten()
    }

    /// Adds the cards that pass a filter: those in play, or at most `most` from the top of each pile.
    pub(super) fn gather(&self, filter: &Filter, frame: &Frame, most: usize, found: &mut Refs) {
        found.extend(self.among(filter, frame, Slots::ALL).map(Ref::from));
        // "Other" leaves out one copy of this card, and not all.
        let (any, mut is_skipping) = (Frame::new(Ref::NONE, frame.player), filter.is_other);
        for area in self.piles(filter, frame) {
            let cards = self.table.pile(area).enumerate().rev();
            let places = cards.map(|(index, card)| (self.reference(Spot::Pile(area, index as u8)), card));
            let passing = places.filter(|&(place, card)| {
                self.matches(filter, &any, place, card)
                    && !(place.is(frame.this) && std::mem::take(&mut is_skipping))
            });
            found.extend(passing.take(most).map(|(place, _)| place));
        }
    }

    /// Adds the cards that a selector speaks of. A random one gives all that it might pick.
    pub(super) fn select(&self, selector: &Selector, frame: &Frame, found: &mut Refs) {
        match selector {
            Selector::All(filter) | Selector::Random(_, filter) => {
                self.gather(filter, frame, usize::MAX, found)
            }
            Selector::Top(count, filter) => self.gather(filter, frame, (*count).into(), found),
            _ => found.extend(register(selector, frame).filter(|&card| card != Ref::NONE)),
        }
    }

    /// The same for those that are in play.
    #[inline]
    pub(super) fn select_slots(&self, selector: &Selector, frame: &Frame) -> Slots {
        match selector {
            Selector::All(filter) | Selector::Random(_, filter) => self.among(filter, frame, Slots::ALL),
            _ => register(selector, frame).and_then(Ref::slot).into(),
        }
    }

    fn with_cards<T>(&self, selector: &Selector, frame: &Frame, job: impl FnOnce(&[Ref]) -> T) -> T {
        let mut found = Refs::new();
        self.select(selector, frame, &mut found);
        job(&found)
    }

    fn count(&self, selector: &Selector, frame: &Frame) -> usize {
        match selector {
            Selector::All(filter) if filter.pile().is_none() => self.among(filter, frame, Slots::ALL).len(),
            Selector::All(filter) if filter.is_whole_pile() => {
                self.piles(filter, frame).map(|area| self.table.pile(area).len()).sum()
            }
            Selector::All(_) | Selector::Top(..) => self.with_cards(selector, frame, <[_]>::len),
            _ => register(selector, frame).and_then(|card| self.locate(card)).is_some().into(),
        }
    }

    #[inline]
    pub(super) fn amount(&self, amount: &Amount, frame: &Frame) -> i16 {
        if let Amount::Fixed(number) = amount { *number } else { self.worked_out(amount, frame) }
    }

    fn worked_out(&self, amount: &Amount, frame: &Frame) -> i16 {
        let each = |parts| <[_]>::iter(parts).map(|part| self.amount(part, frame));
        match amount {
            Amount::Fixed(number) => *number,
            Amount::Given => frame.amount,
            Amount::Count(cards) => self.count(cards, frame) as i16,
            Amount::Stat(cards, stat) => self.with_cards(cards, frame, |cards| {
                cards.iter().map(|&card| self.stat_of(card, *stat)).fold(0, i16::saturating_add)
            }),
            Amount::Sum(parts) => each(parts).fold(0, i16::saturating_add),
            Amount::Product(parts) => each(parts).fold(1, i16::saturating_mul),
        }
    }

    #[inline]
    pub(super) fn allows(&self, condition: &Option<Condition>, frame: &Frame) -> bool {
        condition.as_ref().is_none_or(|condition| self.holds(condition, frame))
    }

    pub(super) fn holds(&self, condition: &Condition, frame: &Frame) -> bool {
        match condition {
            Condition::Exists(cards) => self.count(cards, frame) > 0,
            Condition::Is(cards, filter) => self.with_cards(cards, frame, |cards| {
                let passes = |&place: &Ref| {
                    self.identify(place).is_some_and(|card| self.matches(filter, frame, place, card))
                };
                !cards.is_empty() && cards.iter().all(passes)
            }),
            Condition::AtLeast(amount, least) => self.amount(amount, frame) >= self.amount(least, frame),
            Condition::YourTurn => self.table.active() == frame.player,
            Condition::Not(inner) => !self.holds(inner, frame),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, frame)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part, frame)),
        }
    }

    /// The owners of the cards that a selector speaks of.
    pub(super) fn owners(&self, selector: &Selector, frame: &Frame) -> Players {
        self.with_cards(selector, frame, |cards| {
            cards.iter().filter_map(|&card| self.identify(card)?.owner()).collect()
        })
    }
}

#[inline]
fn register(selector: &Selector, frame: &Frame) -> Option<Ref> {
    match selector {
        Selector::This => Some(frame.this),
        Selector::It => Some(frame.it),
        Selector::Target => Some(frame.target),
        _ => None,
    }
}
