//! Turns a solution's counts into activations of the board's own entries, in order, with the permanents that pay.

use super::model::{Model, Role, Share, Timing};
use super::order::Uses;
use crate::solver::life::LIFE_FOR_MANA;
use crate::solver::pay::payment::{Payee, Row, Spent};
use crate::{Activation, Limit, PayError};
use alloc::{collections::VecDeque, vec, vec::Vec};
use smallvec::SmallVec;

/// Some copies of one source, used at once.
#[derive(Clone)]
pub(super) struct Use {
    pub(super) mode: u32,
    pub(super) source: u16,
    pub(super) ability: u8,
    pub(super) copies: u32,
    /// The rows of what pays for it besides mana. With any, it is of one copy.
    pub(super) costs: Vec<Row>,
}

/// The steps that are done, and then the solution's activations.
pub(super) fn schedule(model: &Model<'_>, uses: &Uses) -> Result<Vec<Use>, PayError> {
    let mut named = name_sources(model, uses);
    if model.payer.board.is_intricate || !model.payer.life_colors.is_empty() {
        named = add_costs(model, named)?;
    }
    let Some(progress) = model.progress else { return Ok(named) };
    let done = progress.steps.iter().zip(model.done()).map(|(step, mode)| {
        let Activation { source, ability, count, .. } = step.activation;
        let taps = step.taps.iter().map(|&payer| permanent(Spent::Tapped, payer as u16));
        let sacrifices = step.sacrifices.iter().map(|&payer| permanent(Spent::Sacrificed, payer as u16));
        let life = step.life_for.iter().map(|&symbol| life_for(symbol, source as u16));
        let costs = taps.chain(sacrifices).chain(life).collect();
        Use { mode: mode as u32, source: source as u16, ability: ability as u8, copies: count, costs }
    });
    Ok(done.chain(named).collect())
}

fn permanent(spent: Spent, source: u16) -> Row {
    Row { amount: 0, source, ..Row::one(spent) }
}

fn life_for(symbol: usize, source: u16) -> Row {
    Row { amount: LIFE_FOR_MANA, source: symbol as u16, payee: Payee::fee(source), ..Row::one(Spent::Life) }
}

/// Shares each group's uses out among its sources, the earliest first.
fn name_sources(model: &Model<'_>, uses: &Uses) -> Vec<Use> {
    let mut named = Vec::with_capacity(model.shares.len());
    let Uses { mut counts, mut sequence } = uses.clone();
    // The uses that have to wait, each with its place in the sequence.
    let mut ordered = SmallVec::<[(usize, Use); 8]>::new();
    for &Share { source, group, copies: mut left } in &model.shares {
        let mut take = |mode: usize, wanted: &mut u32| {
            let copies = left.min(*wanted);
            left -= copies;
            *wanted -= copies;
            let ability =
                if let Role::Activate { ability, .. } = model.modes[mode].role { ability } else { 0 };
            (copies > 0).then(|| Use { mode: mode as u32, source, ability, copies, costs: Vec::new() })
        };
        for mode in model.groups[group as usize].modes() {
            if !model.modes[mode].is_ordered {
                named.extend(take(mode, &mut counts[mode]));
                continue;
            }
            for (place, (_, wanted)) in
                sequence.iter_mut().enumerate().filter(|(_, it)| it.0 as usize == mode)
            {
                ordered.extend(take(mode, wanted).map(|taken| (place, taken)));
            }
        }
    }
    ordered.sort_by_key(|&(place, _)| place);
    named.extend(ordered.into_iter().map(|(_, taken)| taken));
    named
}

/// Puts the early uses first, and turns the bookkeeping into the costs of the activations.
fn add_costs(model: &Model<'_>, mut uses: Vec<Use>) -> Result<Vec<Use>, PayError> {
    let mode = |used: &Use| &model.modes[used.mode as usize];
    // The offers are read in the solution's order. Only then do uses move, which is safe for those that are early.
    let mut offers = offers(model, &uses);
    uses.retain(|used| matches!(mode(used).role, Role::Activate { .. }));
    uses.sort_by_key(|used| mode(used).timing != Timing::Early);
    let mut activations = Vec::with_capacity(uses.len());
    let mut with_costs = 0u32;
    for used in uses {
        let Role::Activate { own_cost, by_life, .. } = mode(&used).role else { continue };
        let ability = &model.payer.board.abilities(used.source.into())[usize::from(used.ability)];
        if ability.permanents.is_empty() && by_life == 0 {
            activations.push(used);
            continue;
        }
        with_costs = Limit::Activations.check(with_costs + used.copies)?;
        for _ in 0..used.copies {
            let mut costs = Vec::new();
            for (at, cost) in (0..).zip(&ability.permanents) {
                let claim =
                    model.claim(cost, mode(&used).timing).expect("every usable ability has its claims");
                let own = (own_cost == Some(at)).then_some(used.source);
                let payers = own.into_iter().chain(core::iter::from_fn(|| next_offer(&mut offers[claim])));
                let spent = if cost.is_sacrifice() { Spent::Sacrificed } else { Spent::Tapped };
                costs.extend(payers.take(cost.count as usize).map(|payer| permanent(spent, payer)));
            }
            costs.extend(
                model.payer.chosen_for_life(ability, by_life).map(|symbol| life_for(symbol, used.source)),
            );
            activations.push(Use { copies: 1, costs, ..used.clone() });
        }
    }
    Ok(activations)
}

/// Some copies of each of some sources.
type Offers = VecDeque<(u16, u32)>;

/// For each claim, the copies that pay it, in the order in which they do.
fn offers(model: &Model<'_>, uses: &[Use]) -> Vec<Offers> {
    let mut offers = vec![Offers::new(); model.counters.claims.len()];
    let mut returned = offers.clone();
    for used in uses {
        match model.modes[used.mode as usize].role {
            Role::Pay(claim) => offers[claim as usize].push_back((used.source, used.copies)),
            Role::Return(claim) => returned[claim as usize].push_back((used.source, used.copies)),
            _ => {}
        }
    }
    // A copy that is sacrificed after it is tapped has to be tapped sooner than those that stay.
    for (offers, returned) in offers.iter_mut().zip(returned) {
        for &(source, copies) in returned.iter().rev() {
            offers
                .iter_mut()
                .rfind(|offer| offer.0 == source)
                .into_iter()
                .for_each(|offer| offer.1 -= copies);
            offers.push_front((source, copies));
        }
    }
    offers
}

fn next_offer(offers: &mut Offers) -> Option<u16> {
    while offers.front()?.1 == 0 {
        offers.pop_front();
    }
    offers[0].1 -= 1;
    Some(offers[0].0)
}
