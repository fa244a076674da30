//! Building a deck from whatever cards a set has.

use super::board::{ACTION, ENERGY, SOURCE, STRUCTURE, UNIT};
use super::deck::{self, Post, copies_allowed};
use super::{Deck, mana_base};
use crate::framework::{Random, SetupError};
use crate::rules::{CardSet, Definition, Rarity, Type};
use crate::{Board, ManaType, ManaTypes, Source};

/// What a deck sets out to do. It sets the quota of each type and subtype.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// Mostly fighters.
    Units,
    /// Guardians and defenses.
    Defensive,
    /// Support, engines and removal.
    Control,
    /// Some of each.
    Balanced,
}

/// Each type and subtype, with its share in a hundred cards that are not sources, for each tactic.
const QUOTAS: [(Type, &str, &str, [usize; 4]); 7] = [
    (UNIT, "unit", "fighter", [52, 22, 22, 34]),
    (UNIT, "unit", "guardian", [10, 28, 12, 15]),
    (UNIT, "unit", "support", [14, 12, 20, 15]),
    (STRUCTURE, "structure", "defense", [2, 15, 5, 6]),
    (STRUCTURE, "structure", "engine", [5, 8, 10, 8]),
    (ACTION, "action", "removal", [9, 10, 20, 13]),
    (ACTION, "action", "trick", [8, 5, 11, 9]),
];

/// In a hundred cards.
const SOURCES: usize = 37;
const MAJOR: usize = 60;
const COMMONEST: usize = 24;

impl Tactic {
    /// Every tactic.
    pub const ALL: [Self; 4] = [Self::Units, Self::Defensive, Self::Control, Self::Balanced];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["units", "defensive", "control", "balanced"][self as usize]
    }
}

impl std::str::FromStr for Tactic {
    type Err = SetupError;

    fn from_str(name: &str) -> Result<Self, SetupError> {
        let found = Self::ALL.into_iter().find(|tactic| tactic.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            SetupError::new(format!(
                "unknown tactic `{name}`: there are {}",
                Self::ALL.map(Self::name).join(", ")
            ))
        })
    }
}

/// Reads a major and a minor color, such as `RG`, `red/green`, or `R` for one color.
pub fn parse_colors(text: &str) -> Result<[ManaType; 2], SetupError> {
    let named = |word: &str| ManaType::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(word));
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let colors = words.flat_map(|word| {
        named(word)
            .map_or_else(|| word.chars().map(ManaType::from_letter).collect(), |color| vec![Some(color)])
    });
    match colors
        .map(|color| color.filter(|&color| color != ManaType::Colorless))
        .collect::<Option<Vec<_>>>()
        .as_deref()
    {
        Some(&[only]) => Ok([only; 2]),
        Some(&[major, minor]) => Ok([major, minor]),
        _ => Err(SetupError::new(format!(
            "`{text}` is not one or two colors: write some of W, U, B, R and G, such as RG"
        ))),
    }
}

/// What to generate. The same recipe and set give the same deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The color of about 60% of the cards.
    pub major: ManaType,
    /// The color of the rest. It is the same for a deck of one color.
    pub minor: ManaType,
    /// The tactic.
    pub tactic: Tactic,
    /// From 0 to [`Deck::HARDEST`]. It favors rarer cards, and raises the stats of the base.
    pub difficulty: u8,
    /// The seed.
    pub seed: u64,
    /// How many cards, from [`Deck::SMALLEST`] to [`Deck::LARGEST`].
    pub size: usize,
}

/// A generated deck.
#[derive(Clone, Debug, PartialEq)]
pub struct Generated {
    /// The deck, which is legal.
    pub deck: Deck,
    /// Each way in which the set was too thin for the recipe.
    pub notes: Vec<String>,
    /// How often a spell can be paid for on the first turn that has enough sources, by the solver's estimate.
    pub on_time: f64,
}

impl Recipe {
    /// A deck of 60 cards, at difficulty 0 and from seed 0.
    pub const fn new(major: ManaType, minor: ManaType, tactic: Tactic) -> Self {
        Self { major, minor, tactic, difficulty: 0, seed: 0, size: Deck::LARGEST }
    }

    /// The colors in the order `WUBRG`, such as `RG`.
    pub fn colors(&self) -> ManaTypes {
        ManaTypes::of(self.major) | self.minor.into()
    }

    /// How likely a card is to be picked, out of [`COMMONEST`]. Rarer cards grow likelier with the difficulty.
    fn weight(&self, card: &Definition) -> usize {
        let level = usize::from(self.difficulty);
        [COMMONEST - 2 * level, 14, 6 + 2 * level, 2 + 2 * level, 0][card.rarity() as usize]
    }

    /// Builds the deck, or the nearest legal one that the set allows.
    pub fn generate(&self, set: &CardSet) -> Result<Generated, SetupError> {
        SetupError::unless(self.difficulty <= Deck::HARDEST, || deck::bad_difficulty(self.difficulty))?;
        SetupError::unless((Deck::SMALLEST..=Deck::LARGEST).contains(&self.size), || {
            format!("a deck has {} to {} cards, not {}", Deck::SMALLEST, Deck::LARGEST, self.size)
        })?;
        let mut draft = Draft::new(self, set);
        let spells = self.size - (self.size * SOURCES + 50) / 100;
        let major = (spells * MAJOR + 50) / 100;
        draft.fill([(self.major, major), (self.minor, spells - major)]);
        let [leader, mercenary] = [Post::Leader, Post::Mercenary].map(|post| draft.outsider(post));
        let Draft { mut chosen, mut notes, mut random, playable, .. } = draft;
        let found: usize = chosen.iter().map(|(_, copies)| copies).sum();
        SetupError::unless(found > 0, || {
            format!("the set has no card for a deck of the colors {}", self.colors())
        })?;

        // With too few spells, the deck shrinks rather than drown in sources.
        let size =
            if found == spells { self.size } else { (found * 100 / (100 - SOURCES)).max(Deck::SMALLEST) };
        let energy = set
            .cards()
            .find(|card| Post::of(card) == Post::Base)
            .map_or(0, |base| base.stats()[ENERGY].max(0));
        let mut sources: Vec<_> =
            playable.into_iter().filter(|card| card.is(SOURCE) && Post::of(card) == Post::Main).collect();
        // Where basic sources can fill the deck, those that are not common are on offer only as often as their rarity says.
        let basics = sources
            .iter()
            .filter(|card| deck::is_basic(card))
            .map(|card| card.colors())
            .collect::<ManaTypes>();
        if basics.contains(self.colors()) {
            sources.retain(|card| {
                deck::is_basic(card)
                    || card.rarity() == Rarity::Common
                    || random.below(COMMONEST) < self.weight(card)
            });
        }
        let costs = chosen.iter().copied().chain(leader.map(|leader| (leader, 2)));
        let (sources, on_time) = mana_base::choose(
            set,
            sources.into_iter(),
            costs,
            self.colors(),
            (size - found, energy as usize),
            &mut random,
        );
        chosen.sort_by_key(|(card, _)| {
            (
                [UNIT, STRUCTURE, ACTION].map(|kind| !card.is(kind)),
                card.cost().mana_value() as u32,
                card.name(),
            )
        });
        let cards = chosen
            .into_iter()
            .chain(sources)
            .map(|(card, copies)| (card.name().into(), copies as u8))
            .collect();
        let [leader, mercenary] = [leader, mercenary].map(|card| card.map(|card| card.name().into()));
        let deck = Deck { cards, leader, mercenary, difficulty: self.difficulty, ..Deck::default() };
        SetupError::unless(deck.size() >= Deck::SMALLEST, || {
            let (colors, sources) = (self.colors(), deck.size() - found);
            format!(
                "the set is too thin: for the colors {colors} it gives {found} spells and {sources} sources, and a deck needs {} cards",
                Deck::SMALLEST
            )
        })?;
        notes.extend(
            (deck.size() < self.size)
                .then(|| format!("the set gives only {} cards, not {}", deck.size(), self.size)),
        );
        Ok(Generated { deck, notes, on_time })
    }
}

/// A deck while its spells are being picked.
struct Draft<'a> {
    recipe: &'a Recipe,
    random: Random,
    /// The cards that the deck's colors can pay for, without life.
    playable: Vec<&'a Definition>,
    chosen: Vec<(&'a Definition, usize)>,
    notes: Vec<String>,
}

impl<'a> Draft<'a> {
    fn new(recipe: &'a Recipe, set: &'a CardSet) -> Self {
        let plenty = [Source::one_of(recipe.colors()).times(10), Source::from(ManaType::Colorless)];
        let board = Board::new(&plenty).unwrap_or_default();
        let is_playable = |card: &&Definition| {
            let is_affordable =
                || card.cost().is_absent() || board.query(card.cost()).life(0).can_pay() == Ok(true);
            (card.colors().is_empty() || card.colors().intersects(recipe.colors())) && is_affordable()
        };
        let playable = set.cards().filter(is_playable).collect();
        Self { recipe, random: Random::new(recipe.seed), playable, chosen: Vec::new(), notes: Vec::new() }
    }

    /// Builds each part-deck to the tactic's quotas. What one lacks comes from ever further afield.
    fn fill(&mut self, parts: [(ManaType, usize); 2]) {
        let mut wanted = Vec::new();
        for (color, size) in parts {
            let (mut share, mut given) = (0, 0);
            for quota @ (.., shares) in &QUOTAS {
                share += shares[self.recipe.tactic as usize];
                let count = (size * share + 50) / 100 - given;
                given += count;
                wanted.push((color, quota, count));
            }
        }
        for distance in 0..4 {
            for (color, (card_type, type_name, subtype, _), count) in &mut wanted {
                if distance == 1 && *count > 0 {
                    self.notes.push(format!(
                        "the set lacks {count} of the {} {subtype} {type_name}s; others stand in",
                        color.name()
                    ));
                }
                self.pick(count, |card| {
                    let has_color = card.colors().is_empty() || card.colors().contains((*color).into());
                    let has_subtype = card.tags().any(|tag| tag == *subtype);
                    [
                        has_subtype && card.is(*card_type) && has_color,
                        card.is(*card_type) && has_color,
                        has_color,
                        true,
                    ][distance]
                });
            }
        }
    }

    /// Picks as many of `count` cards as it can, and leaves in `count` how many it could not.
    fn pick(&mut self, count: &mut usize, suits: impl Fn(&Definition) -> bool) {
        if *count == 0 {
            return;
        }
        let is_spell = |card: &&Definition| !card.is(SOURCE) && suits(card) && Post::of(card) == Post::Main;
        let mut candidates: Vec<_> = self.playable.iter().copied().filter(is_spell).collect();
        while let Some(index) = self.weighted(&candidates).filter(|_| *count > 0) {
            let card = candidates[index];
            let known =
                self.chosen.iter().position(|(known, _)| std::ptr::eq(*known, card)).unwrap_or_else(|| {
                    self.chosen.push((card, 0));
                    self.chosen.len() - 1
                });
            match &mut self.chosen[known].1 {
                copies if *copies < copies_allowed(card) => (*copies, *count) = (*copies + 1, *count - 1),
                _ => _ = candidates.swap_remove(index),
            }
        }
    }

    fn outsider(&mut self, post: Post) -> Option<&'a Definition> {
        let all: Vec<_> = self.playable.iter().copied().filter(|card| Post::of(card) == post).collect();
        let major: Vec<_> =
            all.iter().copied().filter(|card| card.colors().contains(self.recipe.major.into())).collect();
        let candidates = if major.is_empty() { all } else { major };
        self.weighted(&candidates).map(|index| candidates[index])
    }

    /// Colorless cards are half as likely as their rarity says.
    fn weighted(&mut self, cards: &[&Definition]) -> Option<usize> {
        let recipe = self.recipe;
        let weight = |card: &Definition| recipe.weight(card) << u8::from(!card.colors().is_empty());
        let mut mark = self.random.below(cards.iter().map(|card| weight(card)).sum());
        cards.iter().position(|card| mark.checked_sub(weight(card)).map(|rest| mark = rest).is_none())
    }
}
