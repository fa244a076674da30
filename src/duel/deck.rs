//! A deck, its rules, and its text form.

use super::board::{BASE, DECK, HOME, RESERVE};
use crate::abridge::abridged;
use crate::rules::{CardSet, Definition, Placement, Rarity, Seat};
use std::fmt;

const VERSION: u32 = 1;

/// A player's cards for the duel. It prints as the text that [`Self::parse`] reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    /// Each card's name, and its number of copies.
    pub cards: Vec<(String, u8)>,
    /// A card with the tag `leader`, which waits in the reserve.
    pub leader: Option<String>,
    /// A card with the tag `mercenary`, which waits in the reserve.
    pub mercenary: Option<String>,
    /// A card of the type `base`. By default it is the first of the set.
    pub base: Option<String>,
    /// The names of its deck mods.
    pub mods: Vec<String>,
    /// From 0 to [`Self::HARDEST`]. It raises the stats of the base.
    pub difficulty: u8,
}

/// The mistakes in a deck, each with its line if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckError(pub Vec<(Option<usize>, String)>);

impl fmt::Display for DeckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |(line, message): &(Option<usize>, String)| {
            line.map_or(message.clone(), |line| format!("line {line}: {message}"))
        };
        f.write_str(&self.0.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for DeckError {}

/// Where in a deck a card can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Post {
    Main,
    Leader,
    Mercenary,
    Base,
    Token,
}

impl Post {
    pub(super) fn of(card: &Definition) -> Self {
        let has = |tag| card.tags().any(|own| own == tag);
        match () {
            () if card.rarity() == Rarity::Token => Self::Token,
            () if card.is(HOME) => Self::Base,
            () if has("leader") => Self::Leader,
            () if has("mercenary") => Self::Mercenary,
            () => Self::Main,
        }
    }

    /// The card with this name, if it can have this post.
    fn find<'a>(self, set: &'a CardSet, name: &str) -> Result<&'a Definition, String> {
        let card = set.card(name)?;
        let word =
            |post| ["a card for the deck", "a leader", "a mercenary", "a base", "a token"][post as usize];
        match Self::of(card) {
            post if post == self => Ok(card),
            post => Err(format!("`{}` is {}, not {}", card.name(), word(post), word(self))),
        }
    }
}

/// How many copies of a card a deck may have.
pub(super) fn copies_allowed(card: &Definition) -> usize {
    if is_basic(card) { Deck::LARGEST } else { 4 }
}

pub(super) fn is_basic(card: &Definition) -> bool {
    card.tags().any(|tag| tag == "basic")
}

impl Deck {
    /// The fewest cards in a deck.
    pub const SMALLEST: usize = 20;
    /// The most cards in a deck.
    pub const LARGEST: usize = 60;
    /// The highest difficulty.
    pub const HARDEST: u8 = 9;
    /// The most bytes in a deck's text.
    pub const BYTES: usize = 1 << 16;

    /// Reads a deck, and checks it against a set. `docs/duel.md` has the format.
    pub fn parse(text: &str, set: &CardSet) -> Result<Self, DeckError> {
        if text.len() > Self::BYTES {
            return Err(DeckError(vec![(None, format!("a deck's text has at most {} bytes", Self::BYTES))]));
        }
        let (mut deck, text) = (Self::default(), text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
        let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
        let lines =
            lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//"));
        let mistakes = lines
            .filter_map(|(number, line)| Some((Some(number), abridged(deck.read_line(line, set).err()?))));
        let mistakes: Vec<_> = mistakes.take(100).collect();
        if mistakes.is_empty() { deck.seat(set).map(|_| deck) } else { Err(DeckError(mistakes)) }
    }

    fn read_line(&mut self, line: &str, set: &CardSet) -> Result<(), String> {
        let (key, value) = line
            .split_once(':')
            .map_or((String::new(), ""), |(key, value)| (key.trim().to_lowercase(), value.trim()));
        let fill = |place: &mut Option<String>, post: Post| match place
            .replace(post.find(set, value)?.name().into())
        {
            Some(_) => Err(format!("a deck has one {key}")),
            None => Ok(()),
        };
        match key.as_str() {
            "version" if value.parse() == Ok(VERSION) => Ok(()),
            "version" => {
                Err(format!("this deck has format version {value}, and this program reads version {VERSION}"))
            }
            "leader" => fill(&mut self.leader, Post::Leader),
            "mercenary" => fill(&mut self.mercenary, Post::Mercenary),
            "base" => fill(&mut self.base, Post::Base),
            "mod" => set.find_mod(value).map(|found| self.mods.push(found.name().into())),
            "difficulty" if self.difficulty > 0 => Err("a deck has one difficulty".into()),
            "difficulty" => value
                .parse()
                .map(|difficulty| self.difficulty = difficulty)
                .map_err(|_| bad_difficulty(value)),
            _ => self.read_cards(line, set),
        }
    }

    /// Such as `4 Name`, `4x Name` or `Name`.
    fn read_cards(&mut self, line: &str, set: &CardSet) -> Result<(), String> {
        let rest = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let digits = &line[..line.len() - rest.len()];
        let is_gap = |letter: char| letter.is_whitespace() || ",;".contains(letter);
        let named = [rest.trim_start().strip_prefix(['x', 'X', '×']), Some(rest)]
            .into_iter()
            .flatten()
            .find(|name| name.starts_with(is_gap));
        let (count, name) = match named.filter(|_| !digits.is_empty() && set.card(line).is_err()) {
            Some(name) => {
                (digits.parse().ok().filter(|&count: &u8| count > 0), name.trim_start_matches(is_gap))
            }
            None => (Some(1), line),
        };
        let count = count.ok_or_else(|| format!("a deck cannot have {digits} copies of a card"))?;
        let name = Post::Main.find(set, name)?.name();
        match self.cards.iter_mut().find(|(known, _)| known == name) {
            Some((_, copies)) => *copies = copies.saturating_add(count),
            None => self.cards.push((name.into(), count)),
        }
        Ok(())
    }

    /// How many cards it has, without the leader, the mercenary and the base.
    pub fn size(&self) -> usize {
        self.cards.iter().map(|(_, copies)| usize::from(*copies)).sum()
    }

    /// Checks the deck against the rules, and lays it out for a match.
    pub fn seat(&self, set: &CardSet) -> Result<Seat, DeckError> {
        let (mut seat, mut mistakes) = (Seat { cards: Vec::new(), mods: self.mods.clone() }, Vec::new());
        let first_base = set.cards().find(|card| Post::of(card) == Post::Base).map(Definition::name);
        let outside = [(self.leader.as_deref(), Post::Leader), (self.mercenary.as_deref(), Post::Mercenary)];
        let outside = outside.into_iter().filter_map(|(name, post)| Some((name?, post, RESERVE, 1)));
        let base = (self.base.as_deref().or(first_base).unwrap_or("base"), Post::Base, BASE, 1);
        let main = self.cards.iter().map(|(name, copies)| (name.as_str(), Post::Main, DECK, *copies));
        for (name, post, zone, copies) in [base].into_iter().chain(outside).chain(main) {
            let known = seat.cards.iter().filter(|known| known.card.eq_ignore_ascii_case(name.trim()));
            let copies_in_all =
                known.map(|known| usize::from(known.count)).sum::<usize>() + usize::from(copies);
            match post.find(set, name) {
                Ok(card) if copies_in_all <= copies_allowed(card) => {
                    seat.cards.push(Placement::new(zone, card.name(), copies))
                }
                Ok(card) => mistakes.push(format!(
                    "a deck has at most {} copies of `{}`",
                    copies_allowed(card),
                    card.name()
                )),
                Err(mistake) => mistakes.push(mistake),
            }
        }
        if !(Self::SMALLEST..=Self::LARGEST).contains(&self.size()) {
            mistakes.push(format!(
                "a deck has {} to {} cards, not {}",
                Self::SMALLEST,
                Self::LARGEST,
                self.size()
            ));
        }
        mistakes.extend(self.mods.iter().filter_map(|name| match set.find_mod(name) {
            Ok(found) => {
                found.is_environment().then(|| format!("`{name}` is an environment, not a deck mod"))
            }
            Err(unknown) => Some(unknown),
        }));
        mistakes.extend((self.difficulty > Self::HARDEST).then(|| bad_difficulty(self.difficulty)));
        if !mistakes.is_empty() {
            return Err(DeckError(mistakes.into_iter().map(|mistake| (None, mistake)).collect()));
        }
        seat.cards[0].boosts = self.bonuses().map(|(stat, amount)| (stat.into(), amount)).collect();
        Ok(seat)
    }

    /// What the difficulty adds to the base. Each level adds health, and some add one of the other stats.
    fn bonuses(&self) -> impl Iterator<Item = (&'static str, i16)> {
        let level = i16::from(self.difficulty);
        let from = |first: i16| i16::from(level >= first);
        let bonuses = [
            ("health", 3 * level),
            ("mitigation", from(2)),
            ("repair", from(3) + from(8)),
            ("retaliation", from(5)),
            ("energy", from(6) + from(9)),
            ("resistance", from(7)),
        ];
        bonuses.into_iter().filter(|&(_, amount)| amount > 0)
    }
}

pub(super) fn bad_difficulty(given: impl fmt::Display) -> String {
    format!("the difficulty is from 0 to {}, not {given}", Deck::HARDEST)
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version: {VERSION}")?;
        let difficulty = (self.difficulty > 0).then(|| self.difficulty.to_string());
        let single = [
            ("difficulty", &difficulty),
            ("base", &self.base),
            ("leader", &self.leader),
            ("mercenary", &self.mercenary),
        ];
        let single = single.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
        single
            .chain(self.mods.iter().map(|name| ("mod", name)))
            .try_for_each(|(key, value)| writeln!(f, "{key}: {value}"))?;
        writeln!(f)?;
        self.cards.iter().try_for_each(|(name, copies)| writeln!(f, "{copies} {name}"))
    }
}
