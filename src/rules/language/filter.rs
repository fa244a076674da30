//! Filters: the words in quotes that say which cards, such as `"other friendly unit attack<=2"`.

use super::reader::Reader;
use super::syntax::Node;
use crate::framework::Stage;
use crate::rules::code::{Filter, Side, Test};
use crate::{ManaType, ManaTypes};

const STATES: [(&str, Test); 4] =
    [("damaged", Test::Damaged), ("tapped", Test::Tapped), ("spawned", Test::Spawned), ("new", Test::New)];
const FRAMING: [&str; 5] = ["friendly", "enemy", "other", "card", "cost"];

/// A filter's English, in parts.
#[derive(Default)]
pub(super) struct Phrase {
    before: Vec<String>,
    noun: Option<String>,
    after: Vec<String>,
}

impl Phrase {
    /// The type, if there is just one.
    pub(super) fn noun(&self) -> &str {
        self.noun.as_deref().filter(|noun| !noun.contains(' ')).unwrap_or("card")
    }

    /// Such as "enemy unit with flying", with `ending` on the noun.
    pub(super) fn bare(&self, ending: &str) -> String {
        [&self.before[..], &[format!("{}{ending}", self.noun.as_deref().unwrap_or("card"))], &self.after]
            .concat()
            .join(" ")
    }

    pub(super) fn one(&self) -> String {
        let bare = self.bare("");
        let has_vowel = bare.starts_with(['a', 'e', 'i', 'o', 'u']) && !bare.starts_with("uni");
        match bare.strip_prefix("other ") {
            Some(rest) => format!("another {rest}"),
            None => format!("{} {bare}", if has_vowel { "an" } else { "a" }),
        }
    }
}

impl Filter {
    pub(super) fn needs_slot(&self) -> bool {
        self.relation.is_some() || self.zone.is_some_and(|zone| zone.has_slots())
    }

    pub(super) fn stage(&self) -> Stage {
        self.zone.map_or(Stage::Play, |zone| zone.stage())
    }
}

impl<'a> Reader<'a> {
    pub(super) fn filter(&mut self, node: Node<'a>) -> Option<(Filter, Phrase)> {
        let text: &str = self.parse(node)?;
        let (mut filter, mut phrase) = (Filter::default(), Phrase::default());
        if text.trim().is_empty() {
            return self.fail_at(node, "this filter is empty", r#"write "card" for any card in play"#);
        }
        self.each(text.split_whitespace(), |reader, word| reader.word(word, &mut filter, &mut phrase))?;
        if filter.relation.is_some() && filter.pile().is_some() {
            return self.fail(text, "cards in a pile lie in no slot", "leave out the zone or the position");
        }
        let is_secret = filter.zone.is_some_and(|zone| !zone.is_public());
        if self.scope.is_static && is_secret && (filter.types != 0 || !filter.tests.is_empty()) {
            let hint = "an aura or a cost change can count a hidden zone, but only as a whole";
            return self.fail(text, "this would give hidden cards away", hint);
        }
        let side = ["", "friendly", "enemy"][filter.side as usize];
        match filter.zone {
            Some(zone) => phrase.after.push(format!(
                "in {} {}",
                ["a", "your", "an enemy's"][filter.side as usize],
                zone.name()
            )),
            None if side.is_empty() => {}
            None => phrase.before.insert(0, side.into()),
        }
        phrase.before.splice(0..0, filter.is_other.then(|| "other".into()));
        Some((filter, phrase))
    }

    /// A filter of cards in play, as a target's is.
    pub(super) fn filter_in_play(&mut self, node: Node<'a>, hint: &str) -> Option<(Filter, Phrase)> {
        let (filter, phrase) = self.filter(node)?;
        match filter.pile() {
            Some(zone) => {
                self.fail_at(node, format!("the zone `{}` cannot be named here", zone.name()), hint)
            }
            None => Some((filter, phrase)),
        }
    }

    fn word(&mut self, word: &str, filter: &mut Filter, phrase: &mut Phrase) -> Option<()> {
        let (lower, relations) = (word.to_lowercase(), self.vocabulary.relations);
        let is_repeated = match lower.as_str() {
            "friendly" => std::mem::replace(&mut filter.side, Side::Friendly) != Side::Any,
            "enemy" => std::mem::replace(&mut filter.side, Side::Enemy) != Side::Any,
            "other" => std::mem::replace(&mut filter.is_other, true),
            "card" => false,
            _ if let Some(zone) = self.vocabulary.find_zone(word) => filter.zone.replace(zone).is_some(),
            _ if let Some(index) = relations.iter().position(|relation| relation.name == lower) => {
                phrase.after.push(relations[index].text.into());
                filter.relation.replace(index as u8).is_some()
            }
            _ => return self.alternatives(word, filter, phrase),
        };
        match is_repeated {
            true => self.fail(
                word,
                format!("`{word}` is one too many"),
                "a filter has one side, one zone and one position",
            ),
            false => Some(()),
        }
    }

    fn alternatives(&mut self, word: &str, filter: &mut Filter, phrase: &mut Phrase) -> Option<()> {
        if word.split('|').any(|part| part.trim_start_matches('!').is_empty()) {
            return self.fail(
                word,
                format!("`{word}` lacks a word"),
                "write `unit|structure` or `!damaged`, with no spaces",
            );
        }
        let read = self.each(word.split('|'), |reader, part| {
            let name = part.strip_prefix('!');
            reader.test(name.unwrap_or(part)).map(|(test, text)| ((test, name.is_none()), text))
        })?;
        let is_stat = |test: &Test| matches!(test, Test::Stat(..) | Test::Cost(..));
        let is_suffix = read.iter().any(|((test, _), _)| is_stat(test));
        let texts = read.iter().map(|((test, wanted), text)| match (is_stat(test), wanted) {
            (true, _) => format!("{} {text}", if *wanted { "with" } else { "without" }),
            (false, true) if is_suffix => format!("that is {text}"),
            (false, true) => text.clone(),
            (false, false) => format!("non-{text}"),
        });
        let text = texts.collect::<Vec<_>>().join(" or ");
        let types = read.iter().try_fold(0, |types, (test, _)| match test {
            (Test::Type(card_type), true) => Some(types | 1 << card_type),
            _ => None,
        });
        match types.filter(|_| filter.types == 0) {
            Some(types) => (filter.types, phrase.noun) = (types, Some(text)),
            None => {
                filter.tests.push(read.into_iter().map(|(test, _)| test).collect());
                if is_suffix { &mut phrase.after } else { &mut phrase.before }.push(text);
            }
        }
        Some(())
    }

    fn test(&mut self, word: &str) -> Option<(Test, String)> {
        if let Some(at) = word.find(['<', '>', '=']) {
            return self.comparison(word, at);
        }
        let lower = word.to_lowercase();
        let test = self.built_in_test(&lower).or_else(|| self.tags.get(word).map(Test::Tag));
        test.map(|test| (test, lower)).or_else(|| {
            let hint =
                self.hint(word, self.reserved_words().chain(self.tags.written.iter().map(String::as_str)));
            self.fail(word, format!("unknown word `{word}` in a filter"), hint)
        })
    }

    fn built_in_test(&self, word: &str) -> Option<Test> {
        let color = ManaType::ALL.into_iter().find(|color| color.name() == word);
        let card_type = self.vocabulary.types.iter().position(|kind| kind.name == word);
        (card_type.map(|index| Test::Type(index as u8)))
            .or(color.map(|color| Test::Color(ManaTypes::of(color) & ManaTypes::COLORS)))
            .or(STATES.iter().find(|(name, _)| *name == word).map(|&(_, test)| test))
            .or(self.vocabulary.find_stat(word).map(|stat| Test::Stat(stat, 1, i16::MAX)))
    }

    fn comparison(&mut self, word: &str, at: usize) -> Option<(Test, String)> {
        let (name, rest) = word.split_at(at);
        let (sign, number) = rest.split_at(rest.len() - rest.trim_start_matches(['<', '>', '=']).len());
        let (least, most, text) = match (sign, number.parse::<i16>()) {
            ("<=", Ok(most)) if at > 0 => (i16::MIN, most, " or less"),
            (">=", Ok(least)) if at > 0 => (least, i16::MAX, " or more"),
            ("=", Ok(exact)) if at > 0 => (exact, exact, ""),
            _ => {
                return self.fail(
                    word,
                    format!("`{word}` is no comparison"),
                    "write `cost<=2`, `health>=3` or `health=1`",
                );
            }
        };
        let test = match name.eq_ignore_ascii_case("cost") {
            true => Test::Cost(least, most),
            false => Test::Stat(self.stat(name)?, least, most),
        };
        Some((test, format!("{} {number}{text}", name.to_lowercase())))
    }

    /// The words that mean something in a filter whatever the cards are, so that no tag may be one.
    pub(super) fn reserved_words<'w>(&self) -> impl Iterator<Item = &'w str> + use<'w> {
        let vocabulary = self.vocabulary;
        (FRAMING.into_iter().chain(STATES.map(|(name, _)| name)).chain(ManaType::ALL.map(ManaType::name)))
            .chain(vocabulary.types.iter().map(|kind| kind.name))
            .chain(vocabulary.all_stats().map(|(_, name)| name))
            .chain(vocabulary.plan.zones.iter().map(|zone| zone.name()))
            .chain(vocabulary.relations.iter().map(|relation| relation.name))
            .map(|word| -> &'w str { word })
    }
}
