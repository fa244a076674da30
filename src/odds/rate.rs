//! Rates a deck: reads it, runs it, and writes up the counts.

use super::goal::Rated;
use super::model::Model;
use super::reading::{self, Reading};
use super::setting::Setting;
use super::tally::{Count, Tally};
use super::{Format, Odds, OddsError, Options, SpellOdds, reason, swaps};
use crate::cards::Decklist;
use crate::interval::wilson;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{format, string::String, string::ToString, vec::Vec};

/// Rates every spell of a deck. `progress` is told the hands dealt so far and in all, from any thread.
pub fn rate(
    deck: &Decklist,
    options: &Options,
    progress: impl Fn(u64, u64) + Sync,
) -> Result<Odds, OddsError> {
    if !(1..=Options::HANDS).contains(&options.hands) {
        return Err(OddsError::Option(format!(
            "the hands are from 1 to {}, not {}",
            Options::HANDS,
            options.hands
        )));
    }
    let setting = Setting::new(deck, options);
    let commanders = deck.commanders().iter().map(|card| reading::read(card, 1, true, &setting));
    let library = deck.library().iter().map(|(card, copies)| reading::read(card, *copies, false, &setting));
    let cards: Vec<_> = commanders.chain(library).collect();

    let trials = if options.suggest { swaps::trials(&cards, setting.colors) } else { Vec::new() };
    let (done, all) = (AtomicU64::new(0), options.hands * (1 + trials.len() as u64));
    let run = |model: &Model| {
        Tally::of(model, options, &setting, &|hands| progress(done.fetch_add(hands, Relaxed) + hands, all))
    };
    let model = Model::new(&cards)?;
    let tally = run(&model);
    let tried = trials
        .iter()
        .map(|trial| Ok(trial.swap(&cards, &tally.scores, &run(&Model::new(&trial.deck(&cards))?).scores)));
    let tried = tried.collect::<Result<_, OddsError>>()?;

    let spells = spells(&cards, &model, &tally, options.hands);
    let weighted = spells.iter().map(|spell| f64::from(spell.copies) * spell.on_curve).sum::<f64>();
    let count = |is_counted: fn(&Reading) -> bool| {
        cards.iter().filter(|card| is_counted(card)).map(|card| card.copies).sum()
    };
    Ok(Odds {
        deck_size: deck.size(),
        lands: count(|card| !card.piece.types.is_empty()),
        modal_lands: count(|card| card.piece.is_land && card.piece.types.is_empty()),
        commanders: deck.commanders().iter().map(|card| card.name().into()).collect(),
        left_out: deck.left_out(),
        format: if setting.is_commander { Format::Commander } else { Format::Constructed },
        draw: setting.draws_first,
        mulligan: options.mulligan.to_string(),
        hands: options.hands as u32,
        on_curve: weighted / f64::from(spells.iter().map(|spell| spell.copies).sum::<u32>().max(1)),
        spells,
        remarks: remarks(deck, &setting),
        notes: cards.into_iter().flat_map(|card| card.notes).collect(),
        swaps: options.suggest.then(|| swaps::best(tried)),
    })
}

fn remarks(deck: &Decklist, setting: &Setting) -> Vec<String> {
    let titles = deck
        .titles()
        .iter()
        .map(|title| format!("`{title}` is not a card, and is taken as the list's title"));
    let unnamed = (setting.is_commander && deck.commanders().is_empty())
        .then(|| format!("the list names no commander, so all {} cards are shuffled", deck.size()));
    titles.chain(unnamed).collect()
}

fn spells(cards: &[Reading], model: &Model, tally: &Tally, hands: u64) -> Vec<SpellOdds> {
    let explain = |(goal, count): (_, &Count)| {
        reason::commonest(model, goal, &count.failures)
            .or_else(|| (count.paid + count.undecided < hands).then(|| "lands".into()))
    };
    let reasons: Vec<_> = model.goals.iter().zip(&tally.counts).map(explain).collect();
    let free = Count { paid: hands, had_lands: hands, paid_with_lands: hands, ..Count::default() };
    let mut spells = Vec::new();
    for (card, goals) in cards.iter().zip(&model.goal_of) {
        for (spell, goal) in card.spells.iter().zip(goals) {
            let (count, reason) =
                goal.map_or((&free, None), |goal| (&tally.counts[goal], reasons[goal].clone()));
            spells.push(spell_odds(card, spell, count, hands, reason));
        }
    }
    spells.sort_by(|a, b| a.on_curve.total_cmp(&b.on_curve).then_with(|| a.name.cmp(&b.name)));
    spells
}

fn spell_odds(card: &Reading, spell: &Rated, count: &Count, hands: u64, reason: Option<String>) -> SpellOdds {
    let estimate = |paid: u64, among: u64| {
        let share = |part: u64| part.min(among) as f64 / among.max(1) as f64;
        let interval = |part| wilson(share(part), among as f64);
        (share(paid), (interval(paid).0, interval(paid + count.undecided).1))
    };
    let (on_curve, on_curve_interval) = estimate(count.paid, hands);
    let (given_lands, given_lands_interval) = estimate(count.paid_with_lands, count.had_lands);
    SpellOdds {
        name: spell.name.clone(),
        card: card.name.clone(),
        copies: card.copies,
        cost: spell.printed.to_string(),
        turn: spell.turn(),
        on_curve,
        on_curve_interval,
        given_lands,
        given_lands_interval,
        reason,
        undecided: count.undecided as u32,
    }
}
