//! Setting duels up: from two decks, or at random for a simulation.

use super::{Deck, Duel, Recipe, Tactic};
use crate::ManaType;
use crate::ai::Deal;
use crate::framework::{Random, SetupError};
use crate::rules::{CardSet, Match, Setup};

/// A duel between two decks, of which the first takes the first turn.
pub fn matchup(
    set: &CardSet,
    decks: [&Deck; 2],
    environment: Option<&str>,
) -> Result<Match<Duel>, SetupError> {
    let seats =
        decks.into_iter().map(|deck| deck.seat(set).map_err(|error| SetupError::new(error.to_string())));
    let (seats, environments) =
        (seats.collect::<Result<_, _>>()?, environment.into_iter().map(Into::into).collect());
    Match::new(set, Setup { seats, environments, ..Setup::default() })
}

/// How duels are dealt. What is not set is drawn at random, from all that the set has.
#[derive(Clone, Debug)]
pub struct Dealing {
    /// The cards.
    pub set: CardSet,
    /// Each side's deck, if it is not to be generated.
    pub decks: [Option<Deck>; 2],
    /// The major and the minor color of each generated deck.
    pub colors: [Option<[ManaType; 2]>; 2],
    /// The tactic of each generated deck.
    pub tactics: [Option<Tactic>; 2],
    /// The difficulty of each generated deck.
    pub difficulties: [u8; 2],
    /// The environment.
    pub environment: Option<String>,
    /// Whether half of the generated decks get a mod, and half of the duels without an environment get one.
    pub has_extras: bool,
    /// Whether the two sides take the first turn by chance. If not, the first always does.
    pub is_tossed: bool,
}

impl Dealing {
    /// Generated decks of any colors and tactic, at difficulty 0, with mods and environments.
    pub fn new(set: &CardSet) -> Self {
        let (decks, colors, tactics, difficulties, environment) = Default::default();
        Self {
            set: set.clone(),
            decks,
            colors,
            tactics,
            difficulties,
            environment,
            has_extras: true,
            is_tossed: true,
        }
    }

    /// One duel. A side is named `deck 1` or `deck 2` if its deck was given, by its difficulty if those differ,
    /// and otherwise by its colors.
    pub fn deal(&self, random: &mut Random) -> Result<Deal<Match<Duel>>, SetupError> {
        let lead = if self.is_tossed { random.below(2) } else { 0 };
        let (first, second) = (self.side(lead, random)?, self.side(1 - lead, random)?);
        let environment = self.environment.clone().or(self.extra(true, random));
        Ok(Deal {
            game: matchup(&self.set, [&first.0, &second.0], environment.as_deref())?,
            sides: vec![first.1, second.1],
        })
    }

    fn side(&self, seat: usize, random: &mut Random) -> Result<(Deck, String), SetupError> {
        if let Some(deck) = &self.decks[seat] {
            return Ok((deck.clone(), format!("deck {}", seat + 1)));
        }
        let colors = &ManaType::ALL[..5];
        let mut pairs: Vec<_> =
            colors.iter().flat_map(|&major| colors.iter().map(move |&minor| [major, minor])).collect();
        random.shuffle(&mut pairs);
        let tactic = self.tactics[seat].unwrap_or(Tactic::ALL[random.below(Tactic::ALL.len())]);
        let (difficulty, seed, mods) = (self.difficulties[seat], random.bits(), self.extra(false, random));
        let generate = |[major, minor]: [ManaType; 2]| {
            let recipe = Recipe { difficulty, seed, ..Recipe::new(major, minor, tactic) };
            Ok((
                Deck { mods: mods.iter().cloned().collect(), ..recipe.generate(&self.set)?.deck },
                if self.difficulties[0] == self.difficulties[1] {
                    recipe.colors().to_string()
                } else {
                    format!("difficulty {difficulty}")
                },
            ))
        };
        match self.colors[seat] {
            Some(colors) => generate(colors),
            // A set need not have every color.
            None => pairs[1..]
                .iter()
                .fold(generate(pairs[0]), |made, &pair| made.or_else(|error| generate(pair).or(Err(error)))),
        }
    }

    fn extra(&self, is_environment: bool, random: &mut Random) -> Option<String> {
        let all: Vec<_> =
            self.set.mods().iter().filter(|found| found.is_environment() == is_environment).collect();
        all.get(random.below(2 * all.len())).filter(|_| self.has_extras).map(|found| found.name().into())
    }
}
