//! Effects. Compiling one appends its instructions to the set's code, and gives its English.

use super::Worded;
use super::reader::Reader;
use super::syntax::{self, Effect, Node};
use super::values::{MANA, listed};
use crate::framework::{Stage, Transition};
use crate::rules::code::{Address, Condition, Deed, Destination, Op, Selector, Side, Who};
use crate::rules::{self, Until};
use crate::{ManaType, Pool};

impl<'a> Reader<'a> {
    pub(super) fn effects(&mut self, nodes: Vec<Node<'a>>) -> Option<String> {
        self.scope.is_effect = true;
        let is_open = |node: &Node<'_>| {
            ["If", "May", "OneOf", "Repeat"].iter().any(|word| node.trim().get_ron().starts_with(word))
        };
        let joint = if nodes.iter().rev().skip(1).any(is_open) { "; then " } else { ", then " };
        let texts = self.each(nodes, Self::effect)?;
        Some(if texts.is_empty() { "do nothing".into() } else { texts.join(joint) })
    }

    fn effect(&mut self, node: Node<'a>) -> Option<String> {
        let (op, text) = match self.parse(node)? {
            Effect::Damage(cards, amount) => {
                self.measured(cards, amount, Deed::Damage, "deal {amount} damage to {cards}")?
            }
            Effect::Heal(cards, amount) => {
                self.measured(cards, amount, Deed::Heal, "heal {cards} by {amount}")?
            }
            Effect::Do(name, cards, amount) => {
                let effects = self.vocabulary.effects;
                let index = self.find("effect of this game", name, effects.iter().map(|effect| effect.0));
                let wording = index.map_or("", |index| effects[usize::from(index)].1);
                let deed = |amount| Deed::Own(rules::Effect(index.unwrap_or(0)), amount);
                self.measured(cards, amount, deed, wording).filter(|_| index.is_some())?
            }
            Effect::Destroy(cards) => {
                self.movement(cards, Some((Destination::Destroyed, "destroy {cards}".into())), false)?
            }
            Effect::Discard(cards) => {
                self.movement(cards, Some((Destination::Discard, "discard {cards}".into())), false)?
            }
            Effect::Exile(cards) => {
                let exile = self.exile(node);
                self.movement(cards, exile, false)?
            }
            Effect::Move(cards, to) => {
                let to = self.destination(to, "its owner's");
                self.movement(cards, to, false)?
            }
            Effect::Take(cards, to) => {
                let to = self.destination(to, "your").map(|(to, text)| (to, format!("{text} as yours")));
                self.movement(cards, to, true)?
            }
            Effect::Give(cards, stats, until) => {
                let (cards, stats) = (self.in_play(cards), self.changes(stats));
                let ((cards, whom), (stats, what)) = (cards?, stats?);
                let duration = match until {
                    Until::Always => "",
                    Until::ThisTurn => " this turn",
                    Until::NextTurn => " through its owner's next turn",
                };
                (Op::Act(cards, Deed::Give(stats, until)), format!("give {whom} {what}{duration}"))
            }
            Effect::Tap(cards) => self
                .in_play(cards)
                .map(|(cards, text)| (Op::Act(cards, Deed::Tap(true)), format!("tap {text}")))?,
            Effect::Untap(cards) => self
                .in_play(cards)
                .map(|(cards, text)| (Op::Act(cards, Deed::Tap(false)), format!("untap {text}")))?,
            Effect::Reveal(cards) => self
                .selector(cards)
                .map(|(cards, (_, text))| (Op::Act(cards, Deed::Reveal), format!("reveal {text}")))?,
            Effect::Copy(cards) => {
                let (cards, (_, text)) = self.selector(cards)?;
                self.scope.lifecycle.extend([Transition::Play]);
                (Op::Act(cards, Deed::Copy), format!("spawn a copy of {text}"))
            }
            Effect::Draw(amount) => {
                self.scope.lifecycle.extend([Transition::Draw]);
                self.quantity(amount, u8::MAX.into())
                    .map(|(amount, text)| (Op::Draw(amount), format!("draw {text}")))?
            }
            Effect::Look(amount) => {
                let (amount, text) = self.quantity(amount, u8::MAX.into())?;
                (Op::Look(amount), format!("look at your top {text} cards, and keep one or all on top"))
            }
            Effect::Shuffle => (Op::Shuffle, "shuffle your deck".into()),
            Effect::Spawn(name) => {
                let card = self.permanent(name)?;
                self.scope.spawns.push(card);
                self.scope.lifecycle.extend([Transition::Play]);
                (Op::Spawn(card), format!("spawn {}", self.names.written[usize::from(card)]))
            }
            Effect::AddMana(mana) => self.added_mana(mana)?,
            Effect::ExtraPlay(name) => {
                let allowance = self.vocabulary.types[usize::from(self.card_type(name)?)].allowance;
                let unlimited = || format!("there is no limit on playing a card of type `{name}`");
                let allowance =
                    allowance.or_else(|| self.fail(name, unlimited(), "leave this effect out"))?;
                self.scope.lifecycle.extend([Transition::Play]);
                (Op::ExtraPlay(allowance), format!("you may play an extra {name} this turn"))
            }
            Effect::Choose(filter) => {
                // So that what follows is not blamed for a mistake in the filter.
                (self.scope.target, self.scope.source) = (Some((Stage::Play, String::new())), None);
                self.scope.is_target_chosen = true;
                let (filter, phrase) = self.filter(filter)?;
                self.scope.target = Some((filter.stage(), format!("that {}", phrase.noun())));
                (Op::Choose(filter), format!("choose {}", phrase.one()))
            }
            Effect::OneOf(options) if (2..=16).contains(&options.len()) => {
                return self.options(options).map(|texts| format!("either {}", listed(texts, "or")));
            }
            Effect::OneOf(_) => {
                return self.fail_at(node, "`OneOf` needs 2 to 16 options", "each is a list of effects");
            }
            Effect::May(effects) => {
                return self.options(vec![effects, Vec::new()]).map(|texts| format!("you may {}", texts[0]));
            }
            Effect::If(condition, then) => return self.branches(condition, then, None),
            Effect::IfElse(condition, then, otherwise) => {
                return self.branches(condition, then, Some(otherwise));
            }
            Effect::Repeat(times, effects) => {
                let (times, text) = self.quantity(times, u8::MAX.into()).unzip();
                let body = self.subprogram(effects, |after| Some(Op::Repeat(times?, after)));
                return Some(format!("{} times, {}", text?, body?));
            }
            Effect::For(who, effects) => {
                let (who, text) = self.who(who).unzip();
                let body = self.subprogram(effects, |after| Some(Op::For(who?, after)));
                return Some(format!("{} is told \"{}\"", text?, body?));
            }
        };
        self.code.push(op);
        Some(text)
    }

    /// Cards that an effect can act on only while they are in play.
    fn in_play(&mut self, node: Node<'a>) -> Option<Worded<Selector>> {
        match self.selector(node)? {
            (cards, (Stage::Play, text)) => Some((cards, text)),
            (_, (stage, _)) => self.fail_at(
                node,
                format!("this is in the {stage:?} stage"),
                "the effect works only on cards in play",
            ),
        }
    }

    fn measured(
        &mut self,
        cards: Node<'a>,
        amount: Node<'a>,
        deed: impl FnOnce(rules::code::Amount) -> Deed,
        wording: &str,
    ) -> Option<Worded<Op>> {
        let is_signed =
            wording.is_empty() || self.vocabulary.effects.iter().any(|effect| effect.1 == wording);
        let (cards, amount) = (
            self.in_play(cards),
            if is_signed { self.amount(amount) } else { self.quantity(amount, i16::MAX) },
        );
        let ((cards, whom), (amount, how_much)) = (cards?, amount?);
        Some((Op::Act(cards, deed(amount)), wording.replace("{cards}", &whom).replace("{amount}", &how_much)))
    }

    fn movement(
        &mut self,
        cards: Node<'a>,
        to: Option<Worded<Destination>>,
        is_taken: bool,
    ) -> Option<Worded<Op>> {
        let is_destroyed = matches!(to, Some((Destination::Destroyed, _)));
        let cards = match is_destroyed {
            true => self.in_play(cards).map(|(cards, text)| (cards, (Stage::Play, text))),
            false => self.selector(cards),
        };
        let ((cards, (from, whom)), (to, wording)) = (cards?, to?);
        if !(is_destroyed && matches!(cards, Selector::This)) {
            self.scope.lifecycle.extend(Transition::between(from, to.stage(), is_destroyed));
        }
        // What follows finds the card where it went.
        let scope = &mut self.scope;
        match cards {
            Selector::This => scope.this = Some(to.stage()),
            Selector::It => scope.it.iter_mut().for_each(|it| it.0 = to.stage()),
            Selector::Target => {
                scope.target.iter_mut().chain(&mut scope.source).for_each(|card| card.0 = to.stage())
            }
            _ => {}
        }
        Some((Op::Act(cards, Deed::Move { to, is_taken }), wording.replace("{cards}", &whom)))
    }

    /// A destination, and the English for sending `{cards}` there.
    pub(super) fn destination(&mut self, node: Node<'a>, whose: &str) -> Option<Worded<Destination>> {
        Some(match self.parse(node)? {
            syntax::Destination::Hand => (Destination::Hand, format!("put {{cards}} in {whose} hand")),
            syntax::Destination::Top => (Destination::Top, format!("put {{cards}} on top of {whose} deck")),
            syntax::Destination::Bottom => (Destination::Bottom, format!("put {{cards}} under {whose} deck")),
            syntax::Destination::Deck => (Destination::Deck, format!("shuffle {{cards}} into {whose} deck")),
            syntax::Destination::Play => (Destination::Play, "put {cards} into play".into()),
            syntax::Destination::Exile => self.exile(node)?,
            syntax::Destination::Zone(name) => {
                let mut piles = self.vocabulary.plan.zones.iter().filter(|zone| !zone.has_slots());
                let zone =
                    *piles.nth(self.find("pile", name, piles.clone().map(|zone| zone.name()))?.into())?;
                (Destination::Zone(zone), format!("put {{cards}} in {whose} {}", zone.name()))
            }
        })
    }

    fn exile(&mut self, node: Node<'a>) -> Option<Worded<Destination>> {
        match self.vocabulary.plan.zones.iter().any(|zone| zone.is_exile()) {
            true => Some((Destination::Exile, "exile {cards}".into())),
            false => self.fail_at(node, "this game has no exile", "discard the card instead"),
        }
    }

    fn added_mana(&mut self, text: &str) -> Option<Worded<Op>> {
        let pool: Pool = text.parse().map_or_else(|error| self.misnotated(text, &error), Some)?;
        let amounts = pool.amounts();
        if pool.to_string() != amounts.to_string() && pool.to_string().contains(char::is_lowercase)
            || amounts.total() > MANA.into()
        {
            return self.fail(
                text,
                "this mana cannot float",
                format!(r#"write up to {MANA} plain mana, such as "RRG""#),
            );
        }
        Some((Op::AddMana(ManaType::ALL.map(|mana| amounts[mana] as u8)), format!("add {amounts} this turn")))
    }

    fn who(&mut self, node: Node<'a>) -> Option<Worded<Who>> {
        Some(match self.parse(node)? {
            syntax::Who::Enemies => (Who::Side(Side::Enemy), "each enemy".into()),
            syntax::Who::Everyone => (Who::Side(Side::Any), "each player".into()),
            syntax::Who::Owner(cards) => self
                .observed(cards)
                .map(|(cards, text)| (Who::Owner(cards), format!("the owner of {text}")))?,
        })
    }

    /// Reserves an instruction whose addresses are not known yet.
    pub(super) fn reserve(&mut self) -> usize {
        self.code.push(Op::Jump(0));
        self.code.len() - 1
    }

    /// Effects that may not happen, or that happen apart. What they choose or move is not known afterward.
    fn aside(&mut self, effects: Vec<Node<'a>>) -> Option<String> {
        let (before, is_several) = (self.scope.clone(), effects.len() > 1);
        let text = self.effects(effects).map(|text| if is_several { format!("[{text}]") } else { text });
        let scope = &mut self.scope;
        scope.is_target_chosen = before.is_target_chosen;
        let source = before.source.filter(|_| scope.source.is_some());
        (scope.this, scope.it, scope.target, scope.source) = (before.this, before.it, before.target, source);
        text
    }

    fn subprogram(
        &mut self,
        effects: Vec<Node<'a>>,
        opening: impl FnOnce(Address) -> Option<Op>,
    ) -> Option<String> {
        let (first, start) = (self.reserve(), self.here());
        let text = self.aside(effects);
        self.code.push(Op::End(start));
        self.code[first] = opening(self.here())?;
        text
    }

    fn branches(
        &mut self,
        condition: Node<'a>,
        then: Vec<Node<'a>>,
        otherwise: Option<Vec<Node<'a>>>,
    ) -> Option<String> {
        let (condition, test) = (self.condition(condition), self.reserve());
        let then = self.aside(then);
        let (skip, after_then) = (otherwise.as_ref().map(|_| self.reserve()), self.here());
        let otherwise = otherwise
            .map_or(Some(String::new()), |effects| Some(format!("; if not, {}", self.aside(effects)?)));
        skip.inspect(|&skip| self.code[skip] = Op::Jump(self.here()));
        let (condition, text): (Condition, _) = condition?;
        self.code[test] = Op::Unless(condition, after_then);
        Some(format!("if {text}, {}{}", then?, otherwise?))
    }

    fn options(&mut self, options: Vec<Vec<Node<'a>>>) -> Option<Vec<String>> {
        let (choice, mut exits) = (self.reserve(), Vec::new());
        let options = self.each(options, |reader, effects| {
            let (start, text) = (reader.here(), reader.aside(effects));
            exits.push(reader.reserve());
            Some((text?, start))
        })?;
        exits.into_iter().for_each(|exit| self.code[exit] = Op::Jump(self.here()));
        let (texts, starts): (Vec<_>, _) = options.into_iter().unzip();
        self.code[choice] = Op::OneOf(texts.clone(), starts);
        Some(texts)
    }
}
