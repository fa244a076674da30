//! Reading a state: the cards in play, with their stats as they are now.

use super::code::{Aura, Role};
use super::frame::{Frame, Ref};
use super::live::Live;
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
        ManaType::ALL.into_iter().zip(self.live.pools[player.index()].map(u32::from)).collect()
    }

    /// One stat of the card in a slot, or 0 if there is none.
    #[inline]
    pub fn stat(&self, slot: Slot, stat: Stat) -> i16 {
        let Some(card) = self.table.card(slot) else { return 0 };
        let mut value = self.definition(card).stats[stat];
        if self.live.altered.contains(slot) {
            self.changes(slot, stat.bit(), |changed, amount| {
                value = value.saturating_add(if changed == stat { amount } else { 0 });
            });
        }
        value
    }

    /// Every stat of the card in a slot.
    #[inline]
    pub fn stats(&self, slot: Slot) -> Stats {
        let Some(card) = self.table.card(slot) else { return Stats::default() };
        let mut stats = self.definition(card).stats;
        if self.live.altered.contains(slot) {
            self.changes(slot, u32::MAX, |stat, amount| stats.add(stat, amount));
        }
        stats
    }

    /// Gives every change to the wanted stats of a card, and perhaps some to others.
    #[inline(never)]
    fn changes(&self, slot: Slot, wanted: u32, mut add: impl FnMut(Stat, i16)) {
        for boost in &self.live.boosts {
            add(boost.stat(), if boost.slot == slot { boost.amount } else { 0 });
        }
        if self.is_in_aura || self.rules.aura_stats & wanted == 0 {
            return;
        }
        let within = Self { is_in_aura: true, ..*self };
        let mut apply = |source: Slot, auras: &[Aura]| {
            for aura in auras.iter().filter(|aura| aura.touches & wanted != 0) {
                let frame = Frame { it: slot.into(), ..self.frame_of(source) };
                let covers =
                    aura.on.as_ref().is_none_or(|on| !within.among(on, &frame, slot.into()).is_empty());
                if covers && within.allows(&aura.condition, &frame) {
                    aura.stats.iter().for_each(|(stat, amount)| add(*stat, within.amount(amount, &frame)));
                }
            }
        };
        apply(slot, &self.original(slot).own_auras);
        self.live.with(Role::Aura).for_each(|source| apply(source, &self.original(source).auras));
    }

    /// The cards that the auras of these cards can apply to, as long as none of them moves.
    pub(super) fn reach_of(&self, sources: Slots) -> Slots {
        sources.fold(Slots::NONE, |reached, source| {
            let (filters, frame) =
                (self.original(source).auras.iter().flat_map(|aura| &aura.on), self.frame_of(source));
            // The sides of a card with no owner change with the turn.
            let is_neutral = self.table.slot(source).owner().is_none();
            let reach = |on| if is_neutral { self.table.occupied() } else { self.reach(on, &frame) };
            filters.fold(reached, |reached, on| reached | reach(on))
        })
    }

    /// For a slot that is occupied.
    #[inline]
    pub(super) fn original(&self, slot: Slot) -> &'a Definition {
        self.definition(self.table.slot(slot))
    }

    /// The registers of a card's ability. A card with no owner acts for the player whose turn it is.
    #[inline]
    pub(super) fn frame_of(&self, slot: Slot) -> Frame {
        Frame::new(slot, self.table.slot(slot).owner().unwrap_or(self.table.active()))
    }

    /// The cards of a set in the order in which they trigger: by owner, and then the oldest first.
    #[inline]
    pub(super) fn in_order(&self, mut slots: Slots) -> impl Iterator<Item = Slot> + use<'a> {
        let (table, live) = (self.table, self.live);
        std::iter::from_fn(move || {
            let owner = |slot| table.slot(slot).owner().map_or(Player::MOST, Player::index);
            let first =
                slots.only().or_else(|| slots.min_by_key(|&slot| (owner(slot), live.ages[slot.index()])))?;
            slots -= first;
            Some(first)
        })
    }

    #[inline]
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
    pub(super) fn stat_of(&self, card: Ref, stat: Stat) -> i16 {
        let original = || card.face().map_or(0, |card| self.definition(card).stats[stat]);
        card.slot().map_or_else(original, |slot| self.stat(slot, stat))
    }
}
