//! The kinds of ability.

use super::Worded;
use super::reader::{Reader, Scope};
use super::syntax::{self, Event, Node, Pairs, Whereabouts, Whose};
use super::values::{MANA, is_filter};
use crate::framework::{Stage, Transition};
use crate::rules::code::{
    Ability, Amount, Aura, Condition, CostChange, Filter, Happening, Instead, Op, Program, Replacement, Rule,
    Selector, Side, Subject, Trigger,
};
use crate::rules::{Occasion, Stat};
use crate::{Cost, Source, SymbolKind};

/// The symbols that a cost which is paid may have, besides numbers and types.
pub(super) const PAYABLE: &[SymbolKind] =
    &[SymbolKind::X, SymbolKind::Phyrexian, SymbolKind::TwoHybrid, SymbolKind::Snow];

/// Whether one use adds or costs too much mana.
fn is_too_large(ability: &crate::Ability) -> bool {
    let fee: u64 = ability.fee().iter().map(|symbol| u64::from(symbol.number().max(1))).sum();
    let added = ability.options().map(|option| option.map(|(_, amount)| u64::from(amount)).sum());
    added.chain([fee]).any(|mana| mana > MANA.into())
}

pub(in crate::rules) fn mana_text(source: &Source) -> String {
    format!("Mana: {source}.")
}

impl<'a> Reader<'a> {
    /// `has_x` says whether the card's own cost has an X.
    pub(super) fn ability(&mut self, node: Node<'a>, has_x: bool) -> Option<Ability> {
        self.scope = Scope::default();
        let (rule, text) = match self.parse(node)? {
            syntax::Ability::Keyword(name) => self.keyword(name)?,
            syntax::Ability::Restore(times) => {
                self.scope.lifecycle.extend([Transition::Secure]);
                (Rule::Keyword(Stat::RESTORE, times.into()), format!("Restore {times}."))
            }
            syntax::Ability::OnPlay { target, r#do } => {
                self.scope.has_x = has_x;
                self.program(target, r#do)
                    .map(|(program, text)| (Rule::OnPlay(program), format!("On play: {text}.")))?
            }
            syntax::Ability::Activated { cost, target, r#do } => {
                let cost = self
                    .optional(cost, |reader, cost| reader.cost(cost, PAYABLE))
                    .map(Option::unwrap_or_default);
                self.scope.has_x = cost.as_ref().is_none_or(|cost| cost.has(SymbolKind::X));
                let ((program, text), cost) = (self.program(target, r#do)?, cost?);
                let price = if cost.is_absent() { "Tap".into() } else { format!("{cost}, tap") };
                (Rule::Activated(cost.into(), program), format!("{price}: {text}."))
            }
            syntax::Ability::Triggered { when, r#in, r#if, r#do } => self.trigger(when, r#in, r#if, r#do)?,
            syntax::Ability::Aura { on, r#if, stats } => self.aura(on, r#if, stats)?,
            syntax::Ability::Cheaper { on, by, times, r#if } => {
                self.cost_change([on, by], times, r#if, true)?
            }
            syntax::Ability::Dearer { on, by, times, r#if } => {
                self.cost_change([on, by], times, r#if, false)?
            }
            syntax::Ability::Instead { when, r#if, then } => self.replacement(when, r#if, then)?,
            syntax::Ability::Mana(text) => self.mana(text)?,
            syntax::Ability::OwnMana(first, second)
                if (1..=MANA).contains(&(u32::from(first) + u32::from(second))) =>
            {
                (
                    Rule::OwnMana(first, second),
                    format!("Mana: {first} of its first color and {second} of its second."),
                )
            }
            syntax::Ability::OwnMana(..) => {
                return self.fail_at(
                    node,
                    format!("this must make 1 to {MANA} mana"),
                    "write `OwnMana(2, 1)`",
                );
            }
            syntax::Ability::Forms(Pairs(forms)) => {
                let forms = self.each(forms, |reader, (name, form)| {
                    let (card_type, ability) = (reader.card_type(name), reader.ability(form, has_x));
                    Some((format!("As {name}: {}", ability.as_ref()?.text), (card_type?, ability?)))
                })?;
                let (texts, forms): (Vec<_>, _) = forms.into_iter().unzip();
                (Rule::Forms(forms), texts.join(" "))
            }
        };
        let Scope { lifecycle, spawns, .. } = std::mem::take(&mut self.scope);
        Some(Ability { rule, text, lifecycle, spawns })
    }

    fn keyword(&mut self, name: &str) -> Option<Worded<Rule>> {
        let stat = self.stat(name)?;
        if !self.vocabulary.is_keyword(stat) {
            let hint =
                if stat == Stat::RESTORE { "write `Restore(1)`" } else { "give it a number in `stats`" };
            return self.fail(name, format!("`{name}` is a number, not a keyword"), hint);
        }
        self.scope.lifecycle.extend((stat == Stat::RECOVER).then_some(Transition::Recover));
        Some((Rule::Keyword(stat, 1), sentence(self.change_text(stat, "1").trim_matches('"'))))
    }

    fn mana(&mut self, text: &str) -> Option<Worded<Rule>> {
        let source: Source = text.parse().map_or_else(|error| self.misnotated(text, &error), Some)?;
        if source.count() != 1 || source.abilities().iter().any(is_too_large) {
            return self.fail(
                text,
                format!("a card is one source, of up to {MANA} mana"),
                r#"for several mana, write "GG""#,
            );
        }
        let text = mana_text(&source);
        Some((Rule::Mana(source), text))
    }

    fn program(&mut self, target: Option<Node<'a>>, effects: Vec<Node<'a>>) -> Option<Worded<Program>> {
        let hint = "a target is in play; use `Choose` for a card in a pile";
        let (start, aimed) =
            (self.here(), self.optional(target, |reader, node| reader.filter_in_play(node, hint)));
        let noun = aimed.iter().flatten().map(|(_, phrase)| phrase.noun()).next().unwrap_or_default();
        self.scope.target = target.map(|_| (Stage::Play, format!("that {noun}")));
        let opening = target.map(|_| (self.reserve(), self.reserve()));
        let (text, end) = (self.effects(effects), self.here());
        self.code.push(Op::End(start));
        let Some(((choice, test), (filter, phrase))) = opening.zip(aimed?) else {
            return Some((Program { target: None, start }, text?));
        };
        self.code[choice] = Op::Choose(filter.clone());
        self.code[test] = Op::Unless(Condition::Exists(Selector::Target), end);
        Some((Program { target: Some(filter), start }, format!("target {}; {}", phrase.one(), text?)))
    }

    /// The card itself, as `None`, or a filter with its English for one card and for all.
    fn this_or_filter(&mut self, node: Node<'a>, hint: &str) -> Option<(Option<Filter>, [String; 2])> {
        if is_filter(node) {
            let (filter, phrase) = self.filter_in_play(node, hint)?;
            let all = self.all_of(&filter, &phrase);
            return Some((Some(filter), [phrase.one(), all]));
        }
        match self.parse(node)? {
            syntax::Selector::This => Some((None, ["this".into(), "this".into()])),
            _ => self.fail_at(
                node,
                "this must be `This` or a filter",
                r#"a filter is in quotes, such as "friendly unit""#,
            ),
        }
    }

    /// An event, and its English after "when". This brings the event's cards into scope.
    fn event(&mut self, node: Node<'a>) -> Option<Worded<(Happening, Subject)>> {
        let anything = Some((Stage::Play, String::new()));
        let lenient = Scope {
            it: anything.clone(),
            target: anything.clone(),
            source: anything,
            has_that: true,
            ..Scope::default()
        };
        // What follows is not blamed for a mistake in the event.
        let read = self.known_event(node);
        self.scope = if read.is_some() { std::mem::take(&mut self.scope) } else { lenient };
        read
    }

    fn known_event(&mut self, node: Node<'a>) -> Option<Worded<(Happening, Subject)>> {
        let turn = |happening, whose, verb| {
            let (side, whose) = match whose {
                Whose::Yours => (Side::Friendly, "your"),
                Whose::Enemy => (Side::Enemy, "an enemy's"),
                Whose::Any => (Side::Any, "any"),
            };
            Some(((happening, Subject::Player(side)), format!("{whose} turn {verb}")))
        };
        let (happening, cards, wording) = match self.parse(node)? {
            Event::TurnStart(whose) => return turn(Happening::TurnStart, whose, "starts"),
            Event::TurnEnd(whose) => return turn(Happening::TurnEnd, whose, "ends"),
            Event::Played(cards) => (Happening::Played, cards, "{cards} is played"),
            Event::AfterPlayed(cards) => (Happening::AfterPlayed, cards, "{cards} has been played"),
            Event::Summoned(cards) => (Happening::Summoned, cards, "{cards} enters play"),
            Event::Damaged(cards) => (Happening::Damaged, cards, "{cards} takes damage"),
            Event::Destroyed(cards) => (Happening::Died, cards, "{cards} is destroyed"),
            Event::Drawn(cards) => (Happening::Drawn, cards, "{cards} is drawn"),
            Event::Discarded(cards) => (Happening::Discarded, cards, "{cards} is discarded"),
            Event::Own(name, cards) => {
                let events = self.vocabulary.events;
                let index = self.find("event of this game", name, events.iter().map(|event| event.0))?;
                (Happening::Own(Occasion(index)), cards, events[usize::from(index)].1)
            }
        };
        let (filter, [text, _]) = self.this_or_filter(cards, "the event says where the card is")?;
        if matches!(happening, Happening::Drawn | Happening::Discarded)
            && filter.as_ref().is_some_and(Filter::needs_slot)
        {
            return self.fail_at(
                cards,
                "a card that is drawn or discarded lies in no slot",
                "leave out the zone and the position",
            );
        }
        let is_own = matches!(happening, Happening::Own(_));
        let is_aimed = is_own || matches!(happening, Happening::Played | Happening::AfterPlayed);
        self.scope.it = Some((Stage::Play, "it".into()));
        self.scope.target = is_aimed.then(|| (Stage::Play, "its target".into()));
        self.scope.source = (happening == Happening::Damaged).then(|| (Stage::Play, "the source".into()));
        self.scope.has_that = is_own || happening == Happening::Damaged;
        Some(((happening, filter.map_or(Subject::This, Subject::Card)), wording.replace("{cards}", &text)))
    }

    fn trigger(
        &mut self,
        when: Node<'a>,
        whereabouts: Option<Whereabouts>,
        condition: Option<Node<'a>>,
        effects: Vec<Node<'a>>,
    ) -> Option<Worded<Rule>> {
        let event = self.event(when);
        let (happening, is_about_this) =
            event.as_ref().map_or((Happening::Played, false), |((happening, subject), _)| {
                (*happening, matches!(subject, Subject::This))
            });
        let afterward = match happening {
            Happening::Drawn => Stage::Hand,
            Happening::Died | Happening::Discarded => Stage::Discard,
            _ => Stage::Play,
        };
        let (stage, place) = match whereabouts {
            None | Some(Whereabouts::Play) if is_about_this && happening != Happening::Died => {
                (afterward, "")
            }
            None | Some(Whereabouts::Play) => (Stage::Play, ""),
            Some(_) if is_about_this => {
                return self.fail_at(when, "the event says where this card is", "leave out `in`");
            }
            Some(Whereabouts::Hand) => (Stage::Hand, " while this is in your hand"),
            Some(Whereabouts::Deck) => (Stage::Deck, " while this is in your deck"),
            Some(Whereabouts::Discard) => (Stage::Discard, " while this is in your discard pile"),
        };
        if is_about_this && matches!(happening, Happening::Played | Happening::AfterPlayed) {
            return self.fail_at(when, "a card is not present when its own play begins", "use `OnPlay`");
        }
        let proviso = self.proviso(condition);
        self.scope.it.iter_mut().for_each(|it| it.0 = afterward);
        self.scope.this = Some(if is_about_this { afterward } else { stage });
        (self.scope.uses_event, self.scope.uses_this) = (false, false);
        let start = self.here();
        self.code.push(Op::Note("trigger"));
        let text = self.effects(effects);
        self.code.push(Op::End(start));
        let (((_, subject), event), (condition, proviso)) = (event?, proviso?);
        let trigger = Trigger {
            role: happening.role(),
            key: happening.key(),
            subject,
            stage,
            condition,
            start,
            is_blind: !self.scope.uses_event,
            uses_this: self.scope.uses_this,
        };
        Some((Rule::Triggered(trigger), format!("When {event}{place}{proviso}: {}.", text?)))
    }

    fn aura(&mut self, on: Node<'a>, condition: Option<Node<'a>>, stats: Node<'a>) -> Option<Worded<Rule>> {
        (self.scope.is_static, self.scope.it) = (true, Some((Stage::Play, "it".into())));
        let on = self.this_or_filter(on, "an aura works on cards in play");
        let (proviso, stats) = (self.proviso(condition), self.changes(stats));
        let ((on, [_, whom]), (condition, proviso), (stats, what)) = (on?, proviso?, stats?);
        let buckets = stats.iter().fold(0, |buckets, (stat, _)| buckets | stat.bucket());
        Some((
            Rule::Aura(Aura { on, condition, stats, buckets }),
            sentence(&format!("{whom} has {what}{proviso}")),
        ))
    }

    fn cost_change(
        &mut self,
        [whom, by]: [Node<'a>; 2],
        times: Option<Node<'a>>,
        condition: Option<Node<'a>>,
        is_reduction: bool,
    ) -> Option<Worded<Rule>> {
        self.scope.is_static = true;
        let (on, cost) =
            (self.this_or_filter(whom, "a cost change works on cards that are played"), self.cost(by, &[]));
        let cost = cost.and_then(|cost: Cost| {
            match cost.is_absent()
                || cost
                    .symbols()
                    .iter()
                    .any(|symbol| symbol.kind() == SymbolKind::Typed && symbol.types().count() > 1)
            {
                true => self.fail_at(
                    by,
                    "a cost changes by plain mana",
                    r#"write numbers and colors, such as "1" or "W""#,
                ),
                false => Some(cost),
            }
        });
        if on.as_ref().is_some_and(|(filter, _)| filter.as_ref().is_some_and(Filter::needs_slot)) {
            return self.fail_at(
                whom,
                "a card that is being paid for lies in no slot",
                "leave out the zone and the position",
            );
        }
        let (times, proviso) = (self.optional(times, Self::amount), self.proviso(condition));
        let ((on, [_, whom]), by, (condition, proviso)) = (on?, cost?, proviso?);
        let (times, factor) =
            times?.map_or((Amount::Fixed(1), String::new()), |(times, text)| (times, format!(" × {text}")));
        let text =
            format!("{whom} costs {by}{factor} {}{proviso}", if is_reduction { "less" } else { "more" });
        Some((
            Rule::CostChange(CostChange { on, condition, by, times, is_reduction }.into()),
            sentence(&text),
        ))
    }

    fn replacement(
        &mut self,
        when: Node<'a>,
        condition: Option<Node<'a>>,
        then: Node<'a>,
    ) -> Option<Worded<Rule>> {
        let (event, proviso) = (self.event(when), self.proviso(condition));
        let instead = self.parse(then).and_then(|form| match form {
            syntax::Instead::Prevent => Some((Instead::Prevent, "prevent that".into())),
            syntax::Instead::Move(to) => self
                .destination(to, "its owner's")
                .map(|(to, text)| (Instead::Move(to), text.replace("{cards}", "it"))),
            syntax::Instead::Add(amount) => self
                .amount(amount)
                .map(|(amount, text)| (Instead::Add(amount), format!("change the damage by {text}"))),
        });
        let (((happening, subject), event), (condition, proviso), (instead, text)) =
            (event?, proviso?, instead?);
        let transition = match (happening, &instead) {
            (Happening::Damaged, Instead::Prevent | Instead::Add(_)) => None,
            (Happening::Died | Happening::Discarded, Instead::Prevent) => Some(Transition::Secure),
            (Happening::Died | Happening::Discarded, Instead::Move(to)) if to.stage() != Stage::Play => {
                Transition::between(Stage::Discard, to.stage(), false)
            }
            _ => {
                let hint = "`Damaged` takes `Prevent` or `Add`; `Destroyed` and `Discarded` take `Prevent`, or `Move` to a pile";
                return self.fail_at(then, "this cannot replace that event", hint);
            }
        };
        self.scope.lifecycle.extend(transition);
        let text = format!("When {event}{proviso}, instead {text}.");
        Some((Rule::Replacement(Replacement { happening, subject, condition, instead }), text))
    }
}

pub(in crate::rules) fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}
