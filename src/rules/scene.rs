//! Reading a state: the cards in play, with their stats as they are now.

use super::code::{Aura, Role};
use super::frame::{Frame, Ref};
use super::live::{Boost, Live};
use super::rulebook::Rulebook;
use super::{Data, Definition, Stat, Stats, Type};
use crate::framework::{Card, Layout, Player, Slot, Slots, Spot, State, Table};
use crate::{Amounts, ManaType};

/// A state with its match's rules, for reading.
///
/// Stats are worked out when they are asked for, so auras are always current.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(super) rules: &'a Rulebook,
    pub(super) table: &'a Table,
    pub(super) live: &'a Live,
    /// An aura sees stats as they are before any aura, so that none depends on another.
    pub(super) is_in_aura: bool,
}

impl<V> State<Data<V>> {
    /// Notes which stats of these cards the auras in play may change.
    #[inline]
    pub(super) fn spread_auras(&mut self, rules: &Rulebook, cards: Slots) {
        for source in self.data.live.with(Role::Aura) {
            let (mut buckets, mut reached) = (0, Slots::NONE);
            Scene::new(rules, self).each_aura(source.into(), |aura, reach| {
                (buckets, reached) = (buckets | aura.buckets, reached | reach)
            });
            (reached & cards).for_each(|slot| self.data.live.alter(slot, buckets));
        }
    }
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub(super) fn new<V>(rules: &'a Rulebook, state: &'a State<Data<V>>) -> Self {
        Self { rules, table: &state.table, live: &state.data.live, is_in_aura: false }
    }

    /// The table.
    #[inline]
    pub fn table(&self) -> &'a Table {
        self.table
    }

    /// The zones.
    #[inline]
    pub fn layout(&self) -> &'a Layout {
        &self.rules.layout
    }

    /// A card's original: as printed, and changed by its deck's mods unless it was spawned.
    #[inline]
    pub fn definition(&self, card: Card) -> &'a Definition {
        self.rules.definition(card)
    }

    /// A player's cards in play.
    #[inline]
    pub fn owned(&self, player: Player) -> Slots {
        self.live.owned[player.index()]
    }

    /// The cards in play of a type.
    #[inline]
    pub fn of_type(&self, card_type: Type) -> Slots {
        self.live.of_type(card_type.0.into())
    }

    /// The tapped cards.
    #[inline]
    pub fn tapped(&self) -> Slots {
        self.live.tapped
    }

    /// The cards with damage.
    #[inline]
    pub fn damaged(&self) -> Slots {
        self.live.damaged
    }

    /// The cards that entered play this turn.
    #[inline]
    pub fn newcomers(&self) -> Slots {
        self.live.new
    }

    /// The slots that lie to this one in a [relation](super::Vocabulary::relation), whether occupied or not.
    #[inline]
    pub fn related(&self, relation: usize, slot: Slot) -> Slots {
        self.rules.relations.get(relation).map_or(Slots::NONE, |related| related[slot.index()])
    }

    /// The damage on a card.
    #[inline]
    pub fn damage(&self, slot: Slot) -> i16 {
        self.live.damage(slot)
    }

    /// A card's health less its damage.
    #[inline]
    pub fn health_left(&self, slot: Slot) -> i16 {
        self.stat(slot, Stat::HEALTH).saturating_sub(self.damage(slot))
    }

    /// The slot of the card that is a player's [life](super::Vocabulary::life), while it is in play.
    #[inline]
    pub fn life_card(&self, player: Player) -> Option<Slot> {
        (self.rules.lives[player.index()] & self.table.occupied()).first()
    }

    /// The mana that a player has floating. It lasts to the end of the turn.
    pub fn pool(&self, player: Player) -> Amounts {
        let pool = if player == self.table.active() { self.live.pool } else { [0; 6] };
        ManaType::ALL.into_iter().zip(pool.map(u32::from)).collect()
    }

    /// One stat of the card in a slot, or 0 if there is none.
    #[inline(always)]
    pub fn stat(&self, slot: Slot, stat: Stat) -> i16 {
        match self.live.is_altered(slot, stat.bucket()) {
            true => self.altered_stat(slot, stat),
            false => self.original(slot).stats[stat],
        }
    }

    /// Whether the card in a slot has a keyword, or a stat above 0.
    #[inline(always)]
    pub fn has(&self, slot: Slot, stat: Stat) -> bool {
        self.stat(slot, stat) > 0
    }

    /// Every stat of the card in a slot.
    pub fn stats(&self, slot: Slot) -> Stats {
        let mut stats = Stats::default();
        self.rules.vocabulary.all_stats().for_each(|(stat, _)| stats.add(stat, self.stat(slot, stat)));
        stats
    }

    #[inline(never)]
    fn altered_stat(&self, slot: Slot, stat: Stat) -> i16 {
        let original = self.original(slot);
        let boost = |boost: &Boost| {
            i32::from(boost.amount) * i32::from((boost.slot == slot) & (boost.stat() == stat))
        };
        let mut value = i32::from(original.stats[stat]) + self.live.boosts.iter().map(boost).sum::<i32>();
        if !self.is_in_aura {
            value += self.by_auras(&original.own_auras, slot, slot, stat);
            for source in self.live.with(Role::Aura) {
                value += self.by_auras(&self.original(source).auras, source, slot, stat);
            }
        }
        value.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }

    #[inline(always)]
    fn by_auras(&self, auras: &[Aura], source: Slot, slot: Slot, stat: Stat) -> i32 {
        let mut sum = 0;
        for aura in auras.iter().filter(|aura| aura.buckets & stat.bucket() != 0) {
            let (within, frame) =
                (Self { is_in_aura: true, ..*self }, Frame { it: slot.into(), ..self.frame_of(source) });
            let covers = aura.on.as_ref().is_none_or(|on| !within.among(on, &frame, slot.into()).is_empty());
            if covers
                && let Some((_, amount)) = aura.stats.iter().find(|(changed, _)| *changed == stat)
                && within.allows(&aura.condition, &frame)
            {
                sum += i32::from(within.amount(amount, &frame));
            }
        }
        sum
    }

    /// Gives each aura of these cards, with the cards that it can apply to as long as none of them moves.
    #[inline]
    pub(super) fn each_aura(&self, sources: Slots, mut visit: impl FnMut(&Aura, Slots)) {
        for source in sources {
            // The sides of a card with no owner change with the turn.
            let (frame, is_neutral) = (self.frame_of(source), self.live.owned[Player::MOST].contains(source));
            for aura in &self.original(source).auras {
                let on = aura.on.as_ref().filter(|_| !is_neutral);
                visit(aura, on.map_or(self.table.occupied(), |on| self.reach(on, &frame)));
            }
        }
    }

    /// These cards, and those that their auras can apply to.
    #[inline]
    pub(super) fn with_reach(&self, sources: Slots) -> Slots {
        let mut cards = sources;
        self.each_aura(sources, |_, reach| cards |= reach);
        cards
    }

    /// An empty slot holds a blank.
    #[inline(always)]
    pub(super) fn original(&self, slot: Slot) -> &'a Definition {
        self.definition(self.table.slot(slot))
    }

    /// The registers of a card's ability. A card with no owner acts for the player whose turn it is.
    #[inline]
    pub(super) fn frame_of(&self, slot: Slot) -> Frame {
        Frame::new(slot, self.table.slot(slot).owner().unwrap_or(self.table.active()))
    }

    /// The first of these cards in the order of triggers: by owner, and then the oldest first.
    #[inline(always)]
    pub(super) fn foremost(&self, slots: Slots) -> Option<Slot> {
        let rank = |slot: Slot| {
            let owner = self.table.slot(slot).owner().map_or(Player::MOST, Player::index);
            (owner << 16) + (usize::from(self.live.ages[slot.index()]) << 8) + slot.index()
        };
        slots.only().or_else(|| slots.map(rank).min().map(Slot::wrapping))
    }

    /// All of them in that order.
    #[inline]
    pub(super) fn in_order(&self, mut slots: Slots) -> impl Iterator<Item = Slot> + use<'a> {
        let scene = *self;
        std::iter::from_fn(move || scene.foremost(slots).inspect(|&first| slots -= first))
    }

    #[inline(always)]
    pub(super) fn reference(&self, spot: Spot) -> Ref {
        match (spot, self.table.card(spot)) {
            (Spot::Slot(slot), _) => slot.into(),
            (Spot::Pile(area, _), Some(card)) => {
                Ref::piled(area, card, self.table.seen_by(spot) != self.layout().players())
            }
            (Spot::Pile(..), None) => Ref::NONE,
        }
    }

    /// Where a card is, if it is still there.
    #[inline]
    pub(super) fn locate(&self, card: Ref) -> Option<Spot> {
        match card.slot() {
            Some(slot) => Some(slot.into()),
            None => self.table.find(self.layout(), card.pile()?, card.face()?),
        }
    }

    /// What a card is, or last was. Outside play, it lacks its owner.
    #[inline]
    pub(super) fn glimpse(&self, card: Ref) -> Option<Card> {
        card.slot().map(|slot| self.table.slot(slot)).or_else(|| card.face())
    }

    /// The same, with its owner if it is still there.
    pub(super) fn identify(&self, card: Ref) -> Option<Card> {
        self.locate(card).and_then(|spot| self.table.card(spot)).or_else(|| card.face())
    }

    /// A stat of a card that may have left play.
    #[inline(always)]
    pub(super) fn stat_of(&self, card: Ref, stat: Stat) -> i16 {
        let original = || card.face().map_or(0, |card| self.definition(card).stats[stat]);
        card.slot().map_or_else(original, |slot| self.stat(slot, stat))
    }
}
