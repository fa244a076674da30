//! The state of a compilation: it parses parts of a file, and collects the mistakes.

use super::mistake::{self, Mistake};
use super::syntax::{Form, Node};
use crate::abridge::abridged;
use crate::framework::{Stage, Transitions};
use crate::rules::code::{Address, Op};
use crate::rules::{Stat, Vocabulary};
use ron::error::{Position, SpannedError};
use std::collections::{HashMap, HashSet};

/// How deep RON may go. It counts each bracket about twice.
const NESTING: usize = 64;
/// Past this many mistakes, hints no longer search for the name that was meant.
const HINTS: usize = 200;
/// At this many, the rest is not read.
const MISTAKES: usize = 1000;

pub(super) struct Reader<'a> {
    pub(super) vocabulary: &'static Vocabulary,
    pub(super) file: usize,
    files: &'a [(&'a str, &'a str)],
    mistakes: Vec<(usize, Mistake)>,
    pub(super) code: Vec<Op>,
    /// The names of the cards and the tags of all files, and their indices by name in lower case.
    pub(super) names: Names,
    pub(super) tags: Names,
    /// The cards that do not stay in play.
    pub(super) actions: HashSet<u16>,
    pub(super) scope: Scope,
}

#[derive(Default)]
pub(super) struct Names {
    pub(super) written: Vec<String>,
    pub(super) indices: HashMap<String, u16>,
}

impl Names {
    /// Returns the name's index, and whether it is new.
    pub(super) fn enter(&mut self, name: &str) -> (u16, bool) {
        let next = self.written.len();
        let index = *self.indices.entry(name.to_lowercase()).or_insert(next as u16);
        let is_new = self.indices.len() > next;
        self.written.extend(is_new.then(|| name.into()));
        (index, is_new)
    }

    pub(super) fn get(&self, name: &str) -> Option<u16> {
        self.indices.get(&name.trim().to_lowercase()).copied()
    }
}

/// A card that the words of an ability can refer to: its stage, and its English.
pub(super) type Referent = (Stage, String);

/// What the ability that is being compiled can speak of, and what it has been found to do.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub(super) this: Option<Stage>,
    pub(super) it: Option<Referent>,
    /// These two share a register.
    pub(super) target: Option<Referent>,
    pub(super) source: Option<Referent>,
    pub(super) has_x: bool,
    pub(super) has_that: bool,
    /// Whether this is an effect. All else is worked out at any time, so it cannot draw on chance.
    pub(super) is_effect: bool,
    /// Whether this is always current, so that it must not depend on what hidden cards are.
    pub(super) is_static: bool,
    pub(super) is_target_chosen: bool,
    pub(super) uses_event: bool,
    pub(super) uses_this: bool,
    pub(super) lifecycle: Transitions,
    pub(super) spawns: Vec<u16>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(vocabulary: &'static Vocabulary, files: &'a [(&'a str, &'a str)]) -> Self {
        let (mistakes, code, names, tags, actions, scope) = Default::default();
        Self { vocabulary, file: 0, files, mistakes, code, names, tags, actions, scope }
    }

    /// The mistakes, in the order of the files.
    pub(super) fn mistakes(&mut self) -> Vec<Mistake> {
        self.mistakes.sort_by_key(|(file, mistake)| (*file, mistake.span.start));
        let (mut counted, mut line) = ((usize::MAX, 0), 1);
        for (file, mistake) in &mut self.mistakes {
            (counted, line) = if counted.0 == *file { (counted, line) } else { ((*file, 0), 1) };
            let text = self.files.get(*file).map_or("", |(_, text)| text);
            line += text[counted.1..mistake.span.start].matches('\n').count();
            (counted.1, mistake.line) = (mistake.span.start, line);
        }
        let is_cut_short = self.has_given_up();
        let mut mistakes: Vec<_> = self.mistakes.drain(..).map(|(_, mistake)| mistake).collect();
        if let Some(last) = mistakes.last_mut().filter(|_| is_cut_short) {
            last.hint += &format!("; reading stopped at {MISTAKES} mistakes");
        }
        mistakes
    }

    fn has_given_up(&self) -> bool {
        self.mistakes.len() >= MISTAKES
    }

    /// Notes a mistake in `part`, which is a slice of the current file.
    pub(super) fn fail<T>(
        &mut self,
        part: &str,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Option<T> {
        if self.has_given_up() {
            return None;
        }
        let (name, text) = self.files.get(self.file).copied().unwrap_or_default();
        let start = part.as_bytes().first().and_then(|first| text.as_bytes().element_offset(first));
        let span = start.map_or(0..0, |start| start..start + part.len());
        let [message, hint] = [message.into(), hint.into()].map(abridged);
        self.mistakes.push((self.file, Mistake { file: name.into(), line: 1, span, message, hint }));
        None
    }

    pub(super) fn fail_at<T>(&mut self, node: Node<'a>, message: impl Into<String>, hint: &str) -> Option<T> {
        self.fail(node.trim().get_ron(), message, hint)
    }

    /// The hint for a name that is not known, unless there have been too many mistakes to search for each.
    pub(super) fn hint<'n>(&self, name: &str, known: impl IntoIterator<Item = &'n str>) -> String {
        if self.mistakes.len() < HINTS { mistake::hint(name, known) } else { "check its spelling".into() }
    }

    /// The index of a name among the known ones, in any letter case.
    pub(super) fn find<'n>(
        &mut self,
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'n str> + Clone,
    ) -> Option<u8> {
        match known.clone().position(|known| known.eq_ignore_ascii_case(name.trim())) {
            Some(index) => Some(index as u8),
            None => self.fail(name, format!("unknown {what} `{name}`"), self.hint(name, known)),
        }
    }

    pub(super) fn stat(&mut self, name: &str) -> Option<Stat> {
        self.find("stat or keyword", name, self.vocabulary.all_stats().map(|(_, name)| name)).map(Stat)
    }

    pub(super) fn card_type(&mut self, name: &str) -> Option<u8> {
        self.find("type", name, self.vocabulary.types.iter().map(|kind| kind.name))
    }

    /// The index of the card that a node names, which must be one that stays in play.
    pub(super) fn permanent(&mut self, node: Node<'a>) -> Option<u16> {
        let name: String = self.parse(node)?;
        if self.names.get(&name).is_some_and(|index| self.actions.contains(&index)) {
            return self.fail_at(
                node,
                format!("`{name}` does not stay in play"),
                "only a card that does can be spawned",
            );
        }
        self.names.get(&name).or_else(|| {
            let hint = self.hint(&name, self.names.written.iter().map(String::as_str));
            self.fail_at(node, format!("unknown card `{name}`"), &hint)
        })
    }

    pub(super) fn parse<T: Form<'a>>(&mut self, node: Node<'a>) -> Option<T> {
        self.parse_text(node.get_ron())
    }

    pub(super) fn parse_text<T: Form<'a>>(&mut self, text: &'a str) -> Option<T> {
        if self.has_given_up() {
            return None;
        }
        let options = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
            .with_recursion_limit(NESTING);
        options.from_str(text).map_or_else(|error| self.misread(text, error, T::EXAMPLE), Some)
    }

    fn misread<T>(
        &mut self,
        text: &str,
        SpannedError { code, span }: SpannedError,
        example: &str,
    ) -> Option<T> {
        let (start, end) = (offset(text, span.start), offset(text, span.end));
        // RON marks the last token that it read, or the white space before the one that it cannot.
        let marked = text[start..end.max(start)].trim();
        let rest = text[end..].trim_start();
        let next = &rest[..rest.ceil_char_boundary(1)];
        let last = text
            .trim_end()
            .get(text.trim_end().floor_char_boundary(text.trim_end().len().saturating_sub(1))..);
        let part =
            [marked, next, last.unwrap_or(text)].into_iter().find(|part| !part.is_empty()).unwrap_or(text);
        let (message, hint) = match code {
            ron::Error::NoSuchEnumVariant { expected, found, outer } => {
                let what = outer.map_or("word".into(), |outer| outer.to_lowercase());
                (format!("unknown {what} `{found}`"), self.hint(&found, expected.iter().copied()))
            }
            ron::Error::NoSuchStructField { expected, found, .. } => {
                (format!("unknown field `{found}`"), self.hint(&found, expected.iter().copied()))
            }
            ron::Error::MissingStructField { field, .. } => (format!("`{field}` is missing"), example.into()),
            ron::Error::ExceededRecursionLimit => {
                ("this is nested too deeply".into(), "brackets can go about 30 deep".into())
            }
            code => {
                let message = code.to_string();
                (message[..1].to_lowercase() + &message[1..], example.into())
            }
        };
        self.fail(part, message, hint)
    }

    /// Compiles every node, so that each reports its mistakes, and succeeds if all do.
    #[expect(clippy::manual_try_fold, reason = "it must not stop at a mistake")]
    pub(super) fn each<N, T>(
        &mut self,
        nodes: impl IntoIterator<Item = N>,
        mut compile: impl FnMut(&mut Self, N) -> Option<T>,
    ) -> Option<Vec<T>> {
        nodes.into_iter().fold(Some(Vec::new()), |all, node| {
            let (one, mut all) = (compile(self, node)?, all?);
            all.push(one);
            Some(all)
        })
    }

    /// Compiles a node that may be left out.
    pub(super) fn optional<T>(
        &mut self,
        node: Option<Node<'a>>,
        compile: impl FnOnce(&mut Self, Node<'a>) -> Option<T>,
    ) -> Option<Option<T>> {
        node.map_or(Some(None), |node| compile(self, node).map(Some))
    }

    /// Where the next instruction goes. It wraps in a set that is too large, which is then refused.
    pub(super) fn here(&self) -> Address {
        self.code.len() as Address
    }
}

fn offset(text: &str, Position { line, col }: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text[start..].char_indices().nth(col.saturating_sub(1)).map_or(text.len(), |(at, _)| start + at)
}
