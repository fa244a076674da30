//! Choosing a deck's mana sources with the solver, so that its spells are cast on time.
//!
//! A choice is scored on a fixed sample of draws. In each, one source is played a turn, and the solver says
//! which spells can be paid for on the first turn with enough mana, and on the next.

use super::deck::copies_allowed;
use crate::framework::Random;
use crate::rules::{CardSet, Definition};
use crate::{Ability, Board, Cost, ManaType, ManaTypes, Source};

const DRAWS: usize = 48;
const TURNS: usize = 6;
/// The most different sources that are tried. A large set's best come first.
const CANDIDATES: usize = 12;

struct Candidate<'a> {
    card: &'a Definition,
    source: &'a Source,
    /// Whether it makes no mana, or takes as much, on the turn that it is played.
    is_slow: bool,
}

struct Trial<'a> {
    candidates: Vec<Candidate<'a>>,
    /// For each turn, the costs that first have enough mana then, and how many cards have each.
    due: [Vec<(&'a Cost, usize)>; TURNS],
    /// Which of the deck's sources come, by their position.
    draws: Vec<Vec<usize>>,
    base: Board,
}

/// Returns up to `count` sources, and the share of spells that they pay for on time.
pub(super) fn choose<'a>(
    set: &CardSet,
    sources: impl Iterator<Item = &'a Definition>,
    spells: impl Iterator<Item = (&'a Definition, usize)>,
    colors: ManaTypes,
    (count, energy): (usize, usize),
    random: &mut Random,
) -> (Vec<(&'a Definition, usize)>, f64) {
    let mut trial = Trial::new(candidates(set, sources, colors, random), spells, energy);
    // The start: the candidates in turn, the basic ones alone if they are enough.
    let (mut deck, all) = (Vec::new(), 0..trial.candidates.len());
    let has_room = |deck: &[usize], kind: usize| {
        deck.iter().filter(|&&other| other == kind).count() < copies_allowed(trial.candidates[kind].card)
    };
    let basics = all.clone().take_while(|&kind| copies_allowed(trial.candidates[kind].card) >= count).count();
    for kind in (0..if basics > 0 { basics } else { all.end }).cycle().take(count * all.end) {
        deck.extend((deck.len() < count && has_room(&deck, kind)).then_some(kind));
    }
    let mut positions: Vec<_> = (0..deck.len()).collect();
    let draw = |_| {
        let drawn = random.pick_some(&mut positions, TURNS);
        positions[..drawn].to_vec()
    };
    trial.draws = (0..DRAWS).map(draw).collect();
    let mut scores: Vec<_> = (0..DRAWS).map(|draw| trial.score(&deck, draw)).collect();
    let total = |scores: &[[usize; 2]], part: usize| scores.iter().map(|score| score[part]).sum::<usize>();
    // Each candidate takes the place of others for as long as that helps. The basic ones settle last.
    for kind in all.clone().skip(basics).chain(0..basics) {
        while has_room(&deck, kind) {
            let others = if basics > 0 { 0..basics } else { all.clone() }.filter(|&other| other != kind);
            // The basic sources try several places each, so that one unlucky sample does not stop them.
            let places = |other| {
                (0..deck.len())
                    .rev()
                    .filter(|&place| deck[place] == other)
                    .take(if kind < basics { 3 } else { 1 })
                    .collect::<Vec<_>>()
            };
            let swaps = others.flat_map(places).map(|position| {
                let (mut changed, mut scores) = (deck.clone(), scores.clone());
                changed[position] = kind;
                for (draw, score) in
                    scores.iter_mut().enumerate().filter(|&(draw, _)| trial.draws[draw].contains(&position))
                {
                    *score = trial.score(&changed, draw);
                }
                (total(&scores, 0), changed, scores)
            });
            let Some(better) = swaps.max().filter(|better| better.0 > total(&scores, 0)) else { break };
            (_, deck, scores) = better;
        }
    }
    let copies = |kind| deck.iter().filter(|&&held| held == kind).count();
    let chosen =
        all.map(|kind| (trial.candidates[kind].card, copies(kind))).filter(|&(_, copies)| copies > 0);
    let asked: usize = trial.due.iter().flatten().map(|(_, cards)| cards * DRAWS).sum();
    (chosen.collect(), if asked == 0 { 1.0 } else { total(&scores, 1) as f64 / asked as f64 })
}

/// The sources that make a color of the deck, or else any mana: the basic ones first, then by how many colors.
fn candidates<'a>(
    set: &CardSet,
    sources: impl Iterator<Item = &'a Definition>,
    colors: ManaTypes,
    random: &mut Random,
) -> Vec<Candidate<'a>> {
    let candidate = |card: &'a Definition| {
        Some(Candidate {
            card,
            source: card.mana()?,
            is_slow: set.enters_tapped(card) || card.cost().mana_value() > 0.0,
        })
    };
    let useful = |candidate: &Candidate<'_>| {
        (candidate.source.abilities().iter().map(Ability::types).collect::<ManaTypes>() & colors).count()
    };
    let mut all: Vec<_> =
        sources.filter_map(candidate).map(|candidate| (useful(&candidate), candidate)).collect();
    random.shuffle(&mut all);
    let is_basic = |candidate: &Candidate<'_>| super::deck::is_basic(candidate.card);
    all.sort_by_key(|(useful, candidate)| (*useful == 0, !is_basic(candidate), std::cmp::Reverse(*useful)));
    // Beside basic sources of every color, one that makes fewer than all of them has nothing to add.
    let basics = all.iter().filter(|(useful, candidate)| *useful > 0 && is_basic(candidate)).count() as u32;
    all.retain(|(useful, candidate)| {
        basics < colors.count() || (*useful > 0 && is_basic(candidate)) || *useful == colors.count()
    });
    all.into_iter().map(|(_, candidate)| candidate).take(CANDIDATES).collect()
}

impl<'a> Trial<'a> {
    fn new(
        candidates: Vec<Candidate<'a>>,
        spells: impl Iterator<Item = (&'a Definition, usize)>,
        energy: usize,
    ) -> Self {
        let mut due: [Vec<(&Cost, usize)>; TURNS] = Default::default();
        for (cost, copies) in
            spells.map(|(card, copies)| (card.cost(), copies)).filter(|(cost, _)| !cost.is_absent())
        {
            // The base's mana is colorless, so each colored symbol needs a source.
            let sources = (cost.mana_value() as usize)
                .saturating_sub(energy)
                .max(cost.devotion(ManaTypes::COLORS) as usize);
            let Some(turn) = due.get_mut(sources.saturating_sub(1)) else { continue };
            match turn.iter_mut().find(|(known, _)| *known == cost) {
                Some((_, cards)) => *cards += copies,
                None => turn.push((cost, copies)),
            }
        }
        let base = Board::new(&vec![ManaType::Colorless.into(); energy.min(TURNS)]).unwrap_or_default();
        Self { candidates, due, draws: Vec::new(), base }
    }

    /// In one draw, the spells that are paid for on time plus those that are by a turn later; and the former.
    fn score(&self, deck: &[usize], draw: usize) -> [usize; 2] {
        let paid = |board: &Board, turn: usize| -> usize {
            let answers = self.due[turn].iter().map(|(cost, _)| board.query(cost).can_pay() == Ok(true));
            answers.zip(&self.due[turn]).map(|(is_paid, (_, cards))| usize::from(is_paid) * cards).sum()
        };
        let (mut board, mut late, mut on_time, mut next_turn) = (self.base.clone(), None, 0, 0);
        for (turn, &position) in self.draws[draw].iter().enumerate() {
            let Candidate { card, source, is_slow } = self.candidates[deck[position]];
            let is_affordable =
                card.cost().mana_value() as usize <= board.len() + usize::from(late.is_some());
            // A player can lay a slow source on a turn with mana to spare, about two times in three.
            let is_late = is_slow && (draw + turn).is_multiple_of(3);
            let (now, later) = if is_late { (None, Some(source)) } else { (Some(source), None) };
            let arriving = std::mem::replace(&mut late, later.filter(|_| is_affordable)).into_iter();
            arriving.chain(now.filter(|_| is_affordable)).for_each(|source| _ = board.add(source));
            on_time += paid(&board, turn);
            next_turn += turn.checked_sub(1).map_or(0, |before| paid(&board, before));
        }
        [on_time + next_turn, on_time]
    }
}
