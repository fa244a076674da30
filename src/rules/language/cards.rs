//! Files, and the cards and mods in them.

use super::Mistakes;
use super::abilities::{PAYABLE, sentence};
use super::reader::{Reader, Scope};
use super::syntax::{self, Node};
use super::values::listed;
use crate::framework::{Stage, fingerprint};
use crate::rules::code::{
    self, Address, Amount, Deed, Happening, Op, Role, Rule, Selector, Side, Subject, Test,
};
use crate::rules::set::{Change, Contents};
use crate::rules::{CardSet, Definition, Effect, Mod, Stat, Vocabulary};
use crate::{ManaType, ManaTypes, SymbolKind};
use nom::Parser;
use std::sync::Arc;

const VERSION: i16 = 1;
/// The most cards, and the most different tags.
const NAMES: usize = 20_000;

pub(in crate::rules) fn compile(
    vocabulary: &'static Vocabulary,
    files: &[(&str, &str)],
) -> Result<Contents, Mistakes> {
    let mut reader = Reader::new(vocabulary, files);
    let contents = reader.contents(files);
    let mistakes = reader.mistakes();
    contents.filter(|_| mistakes.is_empty()).ok_or(Mistakes(mistakes))
}

impl<'a> Reader<'a> {
    fn contents(&mut self, files: &[(&'a str, &'a str)]) -> Option<Contents> {
        if let Some(flaw) = self.vocabulary.flaw() {
            return self.fail(
                "",
                format!("the game's vocabulary is flawed: {flaw}"),
                "correct the game's code",
            );
        }
        if files.iter().map(|(_, text)| text.len()).sum::<usize>() > CardSet::BYTES {
            return self.fail(
                "",
                "this set is too large",
                format!("a set has at most {} bytes", CardSet::BYTES),
            );
        }
        self.code.extend(code::PRELUDE);
        for effect in (0..self.vocabulary.effects.len() as u8).map(Effect) {
            self.code.extend([
                Op::Act(Selector::Target, Deed::Own(effect, Amount::Given)),
                Op::End(code::address_of(effect)),
            ]);
        }
        // Every name and tag is known before any ability is compiled, so that cards can come in any order.
        let (mut cards, mut mods) = (Vec::new(), Vec::new());
        for (index, (_, text)) in files.iter().enumerate() {
            self.file = index;
            let Some(file) = self.read_file(text.trim_start_matches('\u{feff}')) else { continue };
            cards.extend(file.cards.into_iter().filter_map(|node| Some((index, node, self.declare(node)?))));
            mods.extend(file.mods.into_iter().map(|node| (index, node, false)));
            mods.extend(file.environments.into_iter().map(|node| (index, node, true)));
        }
        if self.names.written.len().max(self.tags.written.len()) > NAMES {
            return self.fail(
                "",
                "this set is too large",
                format!("a set has at most {NAMES} cards, and as many tags"),
            );
        }
        let cards = self.each(cards, |reader, (file, node, (card, name, tags))| {
            reader.file = file;
            reader.definition(node, card, name, tags).map(Arc::new)
        });
        let mut names = super::reader::Names::default();
        let mods = self.each(mods, |reader, (file, node, is_environment)| {
            reader.file = file;
            reader.deck_mod(node, is_environment, &mut names)
        });
        if self.code.len() > Address::MAX.into() {
            return self.fail(
                "",
                "this set is too large",
                format!("a set has at most {} effects", Address::MAX),
            );
        }
        let (code, indices) = (std::mem::take(&mut self.code), std::mem::take(&mut self.names.indices));
        let (cards, mods) = (cards?, mods?);
        let mod_indices = mods.iter().map(|found| found.name.to_lowercase()).zip(0..).collect();
        Some(Contents { vocabulary: self.vocabulary, code, cards, indices, mods, mod_indices })
    }

    fn read_file(&mut self, text: &'a str) -> Option<syntax::File<'a>> {
        let file: syntax::File<'_> = self.parse_text(text)?;
        let Some(version) = file.version else {
            let opening = text.trim_start();
            self.fail::<()>(
                &opening[..opening.ceil_char_boundary(1)],
                "`version` is missing",
                "start with `(version: 1,`",
            );
            return Some(file);
        };
        match self.parse(version)? {
            VERSION => Some(file),
            other => self.fail_at(
                version,
                format!("this file has format version {other}"),
                "this program reads version 1",
            ),
        }
    }

    /// A name that nothing else has, and that is safe to print.
    fn name(&mut self, node: Node<'a>, is_new: impl FnOnce(&mut Self, &str) -> bool) -> Option<String> {
        let name = self.parse::<String>(node)?.trim().to_owned();
        if name.is_empty() || name.chars().count() > 100 || name.contains(char::is_control) {
            self.fail_at(node, "this cannot be a name", "a name has 1 to 100 characters, on one line")
        } else if !is_new(self, &name) {
            self.fail_at(
                node,
                format!("`{name}` is defined twice"),
                "names must differ in more than letter case",
            )
        } else {
            Some(name)
        }
    }

    /// Enters a card's name and tags. The tags come back as their indices and their text.
    fn declare(&mut self, node: Node<'a>) -> Option<(syntax::Card<'a>, Option<String>, Option<Vec<u16>>)> {
        let card: syntax::Card<'_> = self.parse(node)?;
        let name = self.name(card.name, |reader, name| reader.names.enter(name).1);
        let first_type = words(card.r#type.trim().get_ron().trim_matches('"')).next().unwrap_or_default();
        let is_action = self
            .vocabulary
            .types
            .iter()
            .any(|kind| kind.zone.is_none() && kind.name.eq_ignore_ascii_case(first_type));
        self.actions.extend(name.as_deref().filter(|_| is_action).and_then(|name| self.names.get(name)));
        let tags = self.optional(card.tags, Self::parse::<&str>).and_then(|tags| {
            self.each(words(tags.unwrap_or_default()), |reader, tag| {
                let lower = tag.to_lowercase();
                let is_plain = tag.chars().all(|letter| letter.is_alphanumeric() || "-_'".contains(letter));
                match is_plain && !reader.reserved_words().any(|word| word == lower) {
                    true => Some(reader.tags.enter(&lower).0),
                    false => reader.fail(
                        tag,
                        format!("`{tag}` cannot be a tag"),
                        "a tag is a plain word with no other meaning in a filter",
                    ),
                }
            })
        });
        Some((card, name, tags))
    }

    fn definition(
        &mut self,
        node: Node<'a>,
        card: syntax::Card<'a>,
        name: Option<String>,
        tags: Option<Vec<u16>>,
    ) -> Option<Definition> {
        let types = self.types(card.r#type);
        let cost = self
            .optional(card.cost, |reader, cost| reader.cost(cost, PAYABLE))
            .map(Option::unwrap_or_default);
        let (colors, rarity) =
            (self.optional(card.colors, Self::colors), self.optional(card.rarity, Self::parse));
        let stats = self.optional(card.stats, |reader, stats| reader.by_stat(stats, Self::parse::<i16>));
        let has_x = cost.as_ref().is_none_or(|cost| cost.has(SymbolKind::X));
        let abilities = self.each(card.abilities, |reader, node| Some((node, reader.ability(node, has_x)?)));
        let (types, tags, cost, abilities) = (types?, tags?, cost?, abilities?);

        let kinds = types.iter().map(|&card_type| self.vocabulary.types[usize::from(card_type)]);
        let mut made = Definition::blank(name?, kinds.clone().next()?);
        made.marks = types.iter().fold(0, |marks, card_type| marks | 1 << Role::COUNT << card_type);
        let tag_names = tags.iter().map(|&tag| self.tags.written[usize::from(tag)].as_str());
        made.words = kinds.map(|kind| -> &str { kind.name }).chain(tag_names).collect();
        // A card with no cost has the colors of its mana.
        let mana =
            abilities.iter().filter(|_| cost.is_absent()).flat_map(|(_, ability)| match &ability.rule {
                Rule::Mana(source) => source.abilities().iter().map(crate::Ability::types).collect(),
                _ => Vec::new(),
            });
        let implied =
            cost.symbols().iter().map(|symbol| symbol.colors()).chain(mana).flat_map(|colors| colors.types());
        made.colors = distinct(
            colors?.unwrap_or_else(|| implied.filter(|&color| color != ManaType::Colorless).collect()),
        );
        made.color_set = made.colors.iter().copied().map(ManaTypes::of).collect();
        (made.mana_value, made.rarity) = (cost.mana_value() as i16, rarity?.unwrap_or_default());
        (made.tag_ids, made.cost, made.fingerprint) = (tags, cost, essence(node));
        for (stat, amount) in stats?.unwrap_or_default() {
            made.add_stat(stat, amount);
            let is_word = self.vocabulary.is_keyword(stat) || stat == Stat::RESTORE;
            made.text.extend(is_word.then(|| sentence(&self.change_text(stat, &amount.to_string()))));
        }
        for (node, ability) in abilities {
            let needs_play = needs_play(&ability.rule, made.types());
            if needs_play && made.kind.zone.is_none() {
                let message = format!("a card of type `{}` does not stay in play", made.kind.name);
                self.fail_at::<()>(node, message, "this ability works only on a card that does");
            }
            made.attach(&ability).map_or_else(|message| self.fail_at(node, message, "remove some"), Some)?;
        }
        Some(made)
    }

    fn types(&mut self, node: Node<'a>) -> Option<Vec<u8>> {
        let names: &str = self.parse(node)?;
        let types = distinct(self.each(words(names), Self::card_type)?);
        if types.is_empty() {
            self.fail_at(node, "a card needs a type", "the first says how it is played")
        } else {
            Some(types)
        }
    }

    fn colors(&mut self, node: Node<'a>) -> Option<Vec<ManaType>> {
        let letters: &str = self.parse(node)?;
        let color = |letter| ManaType::from_letter(letter).filter(|&color| color != ManaType::Colorless);
        let colors = words(letters).flat_map(str::chars).map(color).collect::<Option<_>>();
        colors.or_else(|| {
            self.fail(
                letters,
                format!("`{letters}` are not colors"),
                r#"write some of W, U, B, R and G, or "" for none"#,
            )
        })
    }

    fn deck_mod(
        &mut self,
        node: Node<'a>,
        is_environment: bool,
        names: &mut super::reader::Names,
    ) -> Option<Mod> {
        let written: syntax::Mod<'_> = self.parse(node)?;
        let name = self.name(written.name, |_, name| names.enter(name).1);
        let start = self.each(written.start, Self::permanent);
        let (changes, mut text): (_, Vec<_>) = self.each(written.changes, Self::change)?.into_iter().unzip();
        let started: Vec<_> =
            start.iter().flatten().map(|&card| self.names.written[usize::from(card)].clone()).collect();
        text.splice(
            0..0,
            (!started.is_empty()).then(|| format!("Start with {} in play.", listed(started, "and"))),
        );
        Some(Mod { name: name?, is_environment, start: start?, changes, text, fingerprint: essence(node) })
    }

    fn change(&mut self, node: Node<'a>) -> Option<(Change, String)> {
        let written: syntax::Change<'_> = self.parse(node)?;
        self.scope = Scope::default();
        let on = self.filter(written.on).and_then(|(on, phrase)| {
            let is_state = |(test, _): &(Test, bool)| {
                matches!(test, Test::Damaged | Test::Tapped | Test::Spawned | Test::New)
            };
            match on.tests.iter().flatten().any(is_state)
                || on.zone.is_some()
                || on.relation.is_some()
                || on.is_other
                || on.side != Side::Any
            {
                true => self.fail_at(
                    written.on,
                    "a mod changes cards before they are anywhere",
                    "name only types, tags, colors and stats",
                ),
                false => Some((on, phrase)),
            }
        });
        let stats = self.optional(written.stats, |reader, stats| reader.by_stat(stats, Self::parse::<i16>));
        let abilities = self.each(written.abilities, |reader, node| reader.ability(node, false));
        let ((on, phrase), stats, abilities) = (on?, stats?.unwrap_or_default(), abilities?);
        let gains = stats.iter().map(|(stat, amount)| self.change_text(*stat, &amount.to_string()));
        let gains = gains.chain(abilities.iter().map(|ability| format!("[{}]", ability.text))).collect();
        Some((
            Change { on, stats, abilities },
            format!("Each {} has {}.", phrase.bare(""), listed(gains, "and")),
        ))
    }
}

/// Whether an ability works only while a card of these types is in play.
fn needs_play(rule: &Rule, types: u8) -> bool {
    match rule {
        Rule::Activated(..) | Rule::Aura(_) | Rule::Mana(_) | Rule::OwnMana(..) => true,
        Rule::Keyword(stat, _) => *stat == Stat::RESTORE,
        Rule::OnPlay(_) => false,
        Rule::Triggered(trigger) => trigger.stage == Stage::Play,
        Rule::CostChange(change) => change.on.is_some(),
        Rule::Replacement(replacement) => {
            !matches!((&replacement.subject, replacement.happening), (Subject::This, Happening::Discarded))
        }
        Rule::Forms(forms) => {
            forms.iter().any(|(card_type, form)| types >> card_type & 1 != 0 && needs_play(&form.rule, types))
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty())
}

fn distinct<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut kept, item| {
        kept.extend((!kept.contains(&item)).then_some(item));
        kept
    })
}

/// A fingerprint that layout, commas and comments do not change. Records store it.
fn essence(node: Node<'_>) -> u64 {
    use nom::bytes::complete::{is_a, is_not, tag, take_till, take_until};
    use nom::character::complete::anychar;
    use nom::combinator::{recognize, value};
    let within = nom::multi::many0_count(is_not::<_, _, ()>("\\\"").or(recognize((tag("\\"), anychar))));
    let quoted = recognize((tag("\""), within, tag("\"")));
    let comment = value("", (tag("//"), take_till(|letter| letter == '\n')))
        .or(value("", (tag("/*"), take_until("*/"), tag("*/"))));
    let token = quoted.or(comment).or(value("", is_a(" \t\r\n,"))).or(recognize(anychar));
    fingerprint(nom::combinator::iterator(node.get_ron(), token).collect::<String>())
}
