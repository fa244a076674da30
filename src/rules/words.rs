//! Cards, actions and events in English, for any game on the engine.

use super::{Action, Data, Definition, Match, Question, Stat, Stats, Variant, Vocabulary};
use crate::framework::{Card, Event, Game, Note, Place, Player, Slot, Stage, State, Transition};

impl Vocabulary {
    /// The stats and keywords that are not 0, such as `attack 2, health 3, flying`.
    pub fn describe_stats(&self, stats: &Stats) -> String {
        let word = |(stat, name): (Stat, &str)| match self.is_keyword(stat) {
            true => stats.has(stat).then(|| name.replace('_', " ")),
            false => (stats[stat] != 0).then(|| format!("{name} {}", stats[stat])),
        };
        self.all_stats().filter_map(word).collect::<Vec<_>>().join(", ")
    }

    /// A whole card on one line.
    pub fn describe(&self, card: &Definition) -> String {
        let mut numbers = Stats::default();
        let is_number = |&(stat, _): &(Stat, _)| !self.is_keyword(stat) && stat != Stat::RESTORE;
        self.all_stats().filter(is_number).for_each(|(stat, _)| numbers.add(stat, card.stats[stat]));
        let title = format!("{} {}", card.name(), card.cost());
        let kind = card.type_names().chain(card.tags()).collect::<Vec<_>>().join(" ");
        let parts = [title.trim_end().into(), kind, self.describe_stats(&numbers), card.text().join(" ")];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" | ")
    }
}

impl<V: Variant> Match<V> {
    /// What a player is being asked in the middle of something, if anything.
    pub fn prompt(&self, state: &State<Data<V>>) -> Option<String> {
        let (question, card) = self.scene(state).question()?;
        let question = match question {
            Question::Place => "where does it go?",
            Question::Target => "which card?",
            Question::Keep => "which card stays on top?",
            Question::Options(_) => "which do you choose?",
        };
        Some(format!("{}: {question}", self.name(card)))
    }

    /// A legal action of this state.
    pub fn describe(&self, state: &State<Data<V>>, action: Action<V::Move>) -> String {
        let scene = self.scene(state);
        let value_of = |x: u8, has_x: bool| if has_x { format!(" with X = {x}") } else { String::new() };
        match (action, scene.question().map(|(question, _)| question)) {
            (Action::Play { card, x } | Action::PlayWith { card, x, .. }, _) => {
                let card = self.definition(card);
                let title = format!("Play {} {}", card.name(), card.cost());
                title.trim_end().to_owned() + &value_of(x, card.cost().has(crate::SymbolKind::X))
            }
            (Action::Activate { slot, ability, x } | Action::ActivateWith { slot, ability, x, .. }, _) => {
                let text =
                    state.table.card(slot).and_then(|card| self.definition(card).activated_text(ability));
                let text = text.unwrap_or_default();
                format!(
                    "Use {}{}: {text}",
                    self.describe_slot(state, slot),
                    value_of(x, text.contains("{X}"))
                )
            }
            (Action::Pass, None) => format!("End the {} step", self.step(state).name),
            (Action::Pass, Some(Question::Keep)) => "Leave them all".into(),
            (Action::Pass, _) => "Choose nothing".into(),
            (Action::Slot(slot), _) => self.describe_slot(state, slot),
            (Action::Card(card), _) => self.name(Some(card)).into(),
            (Action::Option(option), Some(Question::Options(texts))) if usize::from(option) < texts.len() => {
                texts[usize::from(option)].clone()
            }
            (Action::Option(option), _) => format!("Option {}", u16::from(option) + 1),
            (Action::Own(own), _) => V::describe(&scene, own),
        }
    }

    /// A line for each different card that is face up in a state, such as the visible part of a view.
    pub fn describe_cards(&self, state: &State<Data<V>>) -> std::collections::BTreeSet<String> {
        let cards = self.layout().areas().flat_map(|area| state.table.cards(self.layout(), area));
        let face_up = cards.filter(|(_, card)| !card.is_hidden());
        face_up.map(|(_, card)| V::VOCABULARY.describe(self.definition(card))).collect()
    }

    fn describe_slot(&self, state: &State<Data<V>>, slot: Slot) -> String {
        let (place, active) = (V::slot_name(&self.scene(state), slot), self.to_act(state));
        match state.table.card(slot) {
            None => place,
            Some(card) if card.owner().is_none() || card.owner() == active => {
                format!("{} ({place})", self.name(Some(card)))
            }
            Some(card) if let (Some(owner), 3..) = (card.owner(), self.layout().players().len()) => {
                format!("{owner}'s {} ({place})", self.name(Some(card)))
            }
            Some(card) => format!("enemy {} ({place})", self.name(Some(card))),
        }
    }

    fn name(&self, card: Option<Card>) -> &str {
        card.map_or("a card", |card| self.definition(card).name())
    }

    /// A line for a log, as a player may know the event. Some events have none.
    pub fn narrate(&self, event: Event, viewer: Option<Player>) -> Option<String> {
        let owned = |card: Card| match card.owner() {
            _ if card.is_hidden() => "a card".into(),
            Some(owner) if Some(owner) == viewer => format!("your {}", self.name(Some(card))),
            Some(owner) => format!("{owner}'s {}", self.name(Some(card))),
            None => self.name(Some(card)).to_owned(),
        };
        let line = match viewer.map_or(event, |viewer| event.seen_by(viewer)) {
            Event::Turn { turn, player } => format!("turn {turn}: {player}"),
            Event::Moved { card, from, to, transition, .. } => {
                self.movement(owned(card), from, to, transition)?
            }
            Event::Revealed { card, .. } if !card.is_hidden() => format!("{} is seen", owned(card)),
            Event::Secured { card, .. } => format!("{} stays in play", owned(card)),
            Event::Note(Note { what, player, by, card, amount }) => {
                let [by, card] = [by, card].map(|card| card.map(owned));
                let own = V::VOCABULARY.events.iter().find(|event| event.0 == what);
                match (what, by, card) {
                    ("damage", Some(by), Some(card)) => format!("{by} deals {amount} to {card}"),
                    ("damage", None, Some(card)) => format!("{card} takes {amount} damage"),
                    ("heal", _, Some(card)) => format!("{card} heals {amount}"),
                    ("pay_life", _, Some(card)) => format!("{card} pays {amount} life"),
                    ("boost", Some(by), Some(card)) => format!("{by} changes {card}"),
                    ("trigger", Some(by), _) => format!("{by} triggers"),
                    ("activate", Some(by), _) => format!("{by} is used"),
                    ("extra_play", ..) => format!("{} gets an extra play", player?),
                    (_, Some(by), card) if let Some(own) = own => {
                        own.1.replace("{cards}", &by) + &card.map_or(String::new(), |card| format!(" {card}"))
                    }
                    (_, _, card) => {
                        let amount = (amount != 0).then(|| amount.to_string());
                        let words =
                            [player.map(|player| player.to_string()), Some(what.into()), amount, card];
                        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
                    }
                }
            }
            _ => return None,
        };
        Some(super::language::sentence(&line))
    }

    fn movement(
        &self,
        card: String,
        from: Option<Place>,
        to: Option<Place>,
        transition: Option<Transition>,
    ) -> Option<String> {
        let layout = self.layout();
        let zone = to.and_then(|to| layout.zone(to.area));
        Some(match (transition, zone) {
            (Some(Transition::Draw), _) => match card.strip_prefix("your ") {
                Some(name) => format!("you draw {name}"),
                None => format!(
                    "{} draws {}",
                    layout.holder(to?.area)?,
                    card.split_once("'s ").map_or(&*card, |(_, name)| name)
                ),
            },
            (Some(Transition::Play), _) if from.is_none() => format!("{card} is spawned"),
            (Some(Transition::Play), _) => format!("{card} is played"),
            (Some(Transition::Destroy), _) => format!("{card} is destroyed"),
            // An action that has resolved.
            (Some(Transition::Discard), _)
                if from.is_some_and(|from| from.slot.is_none() && layout.stage(from.area) == Stage::Play) =>
            {
                return None;
            }
            (_, None) => format!("{card} vanishes"),
            (None, Some(zone)) if zone.stage() != Stage::Discard && from?.slot.is_none() => return None,
            (_, Some(zone)) => format!("{card} goes to the {}", zone.name()),
        })
    }
}
