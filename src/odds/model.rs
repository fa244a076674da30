//! A deck, compiled for dealing and judging hands.

use super::condition::{Condition, LandTypes};
use super::goal::Goal;
use super::kind::{Hope, Id, Kind, Permanent, Way, most, types_in};
use super::piece::{Form, Piece};
use super::reading::Reading;
use super::workshop::Workshop;
use crate::{Ability, Limit, Purpose, Restriction, Source, Tags};
use core::cmp::Reverse;
use std::collections::HashMap;
use std::{vec, vec::Vec};

/// The kind of every card that does nothing for mana.
pub(super) const BLANK: Id = 0;

pub(super) struct Model {
    pub(super) kinds: Vec<Kind>,
    pub(super) permanents: Vec<Permanent>,
    /// In the order of their turns.
    pub(super) goals: Vec<Goal>,
    /// The kind of each card, in the order of the list.
    pub(super) library: Vec<Id>,
    pub(super) commanders: [Id; 2],
    /// For each spell of each card, its goal. One that takes no mana has none.
    pub(super) goal_of: Vec<Vec<Option<usize>>>,
}

impl Model {
    pub(super) fn new(cards: &[Reading]) -> Result<Self, Limit> {
        let sources = cards.iter().flat_map(|card| &card.piece.forms).flat_map(Form::sources);
        let mut restrictions = Vec::new();
        for restriction in sources.flat_map(Source::abilities).map(Ability::restriction) {
            if restriction.uses().is_some() && !restrictions.contains(restriction) {
                restrictions.push(restriction.clone());
            }
        }
        // Tags that nothing looks for would only keep kinds apart.
        let is_sought = |tags: &Tags| {
            !tags.is_empty() && restrictions.iter().any(|limit| limit.allows(Purpose::Spell, tags))
        };
        let plain = |piece: &Piece| Piece {
            tags: Some(piece.tags.clone()).filter(is_sought).unwrap_or_default(),
            ..piece.clone()
        };
        let pieces: Vec<_> = cards.iter().map(|card| plain(&card.piece)).collect();
        let mut workshop = Workshop::new(
            pieces.iter().map(|piece| piece.tags.clone()).filter(|tags| !tags.is_empty()).collect(),
        );
        let mut model = Self {
            kinds: Vec::new(),
            permanents: Vec::new(),
            goals: Vec::new(),
            library: Vec::new(),
            commanders: [BLANK; 2],
            goal_of: Vec::new(),
        };
        let blank = Piece::default();
        let mut shared = HashMap::from([(&blank, model.add_kind(&blank, &mut workshop)?)]);
        let (mut own_cards, mut commanders) = (Vec::new(), 0);
        for (card, piece) in cards.iter().zip(&pieces) {
            // One copy of a spell that makes mana is the one that is rated, and so a kind of its own.
            let is_both = *piece != blank && !card.spells.is_empty();
            let own = is_both.then(|| model.add_kind(piece, &mut workshop)).transpose()?;
            let mut copies = Vec::from_iter(own);
            if copies.len() < card.copies as usize {
                let kind =
                    shared.get(piece).copied().map_or_else(|| model.add_kind(piece, &mut workshop), Ok)?;
                shared.insert(piece, kind);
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
        model.share_keys();
        model.add_goals(cards, &own_cards, &restrictions, &mut workshop);
        Ok(model)
    }

    fn add_kind(&mut self, piece: &Piece, workshop: &mut Workshop) -> Result<Id, Limit> {
        let id = Limit::Kinds.check(self.kinds.len())? as Id;
        self.kinds.push(workshop.kind(id, piece, &mut self.permanents)?);
        Ok(id)
    }

    fn link_fetches(&mut self) {
        for at in 0..self.kinds.len() {
            let Some(fetch) = self.kinds[at].piece.fetch else { continue };
            let is_target = |&kind: &Id| self.kind(kind).piece.is_land && fetch.finds(&self.kind(kind).piece);
            let targets: Vec<_> = (0..self.kinds.len()).map(|kind| kind as Id).filter(is_target).collect();
            let (own, is_land) = (self.forms(&self.kinds[at]), self.kinds[at].piece.is_land);
            let found = || targets.iter().flat_map(|&kind| self.forms(self.kind(kind)));
            let at_once =
                found().filter(|one| is_land && fetch.ready.unwrap_or(one.form.ready) != Condition::Never);
            let own_at_once = own.iter().filter(|one| one.form.ready != Condition::Never);
            let hopes = [most(found().chain(own)), most(at_once.chain(own_at_once))]
                .map(|most| Hope::new(most, is_land));
            let found = targets.iter().flat_map(|&kind| &self.kind(kind).ways);
            let mut found: Vec<_> =
                found.map(|&way| Way { ready: fetch.ready.unwrap_or(way.ready), ..way }).collect();
            // The search tries the likeliest first.
            found.sort_by_key(|way| {
                (
                    way.ready != Condition::Always,
                    Reverse(types_in(&self.permanent(way.permanent).ceiling).count()),
                )
            });
            let kind = &mut self.kinds[at];
            kind.ways.extend(found);
            (kind.hope, kind.late_hope, kind.targets) = (hopes[0], hopes[1], targets);
        }
    }

    /// Fetch lands that find the same lands are alike in this deck, and so are the copies of a rock.
    fn share_keys(&mut self) {
        let mut keys = HashMap::new();
        for kind in &mut self.kinds {
            let likeness = (
                Piece { fetch: None, ..kind.piece.clone() },
                kind.targets.clone(),
                kind.piece.fetch.map(|fetch| fetch.ready),
            );
            kind.key = *keys.entry(likeness).or_insert(kind.key);
        }
    }

    fn add_goals(
        &mut self,
        cards: &[Reading],
        own_cards: &[Option<Id>],
        restrictions: &[Restriction],
        workshop: &mut Workshop,
    ) {
        let mut spells: Vec<_> = (0..cards.len())
            .flat_map(|card| (0..cards[card].spells.len()).map(move |at| (card, at)))
            .collect();
        spells.sort_by_key(|&(card, at)| cards[card].spells[at].turn());
        self.goal_of = cards.iter().map(|card| vec![None; card.spells.len()]).collect();
        let (mut goals, mut questions) = (HashMap::new(), HashMap::new());
        for (card, at) in spells {
            let (spell, own) = (&cards[card].spells[at], own_cards[card]);
            if spell.most_mana() == 0 {
                continue;
            }
            let allowed: Vec<_> =
                restrictions.iter().map(|one| one.allows(Purpose::Spell, &spell.tags)).collect();
            let key = *questions
                .entry((&spell.cost, spell.restricted_x, allowed))
                .or_insert_with(|| workshop.key());
            let goal = *goals.entry((key, spell.turn(), own)).or_insert(self.goals.len());
            if goal == self.goals.len() {
                self.goals.push(Goal::new(spell, own, key));
            }
            self.goals[goal].copies += cards[card].copies;
            self.goal_of[card][at] = Some(goal);
        }
    }

    #[inline(always)]
    pub(super) fn kind(&self, kind: Id) -> &Kind {
        &self.kinds[usize::from(kind)]
    }

    #[inline(always)]
    pub(super) fn permanent(&self, permanent: Id) -> &Permanent {
        &self.permanents[usize::from(permanent)]
    }

    pub(super) fn forms(&self, kind: &Kind) -> &[Permanent] {
        &self.permanents[kind.permanents.clone()]
    }

    #[inline]
    pub(super) fn types_in_hand(&self, kind: Id) -> LandTypes {
        self.kind(kind).piece.types
    }
}
