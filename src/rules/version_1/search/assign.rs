//! Turns a plan into an answer: which sources are tapped, which mana pays what, and so which mana is left.

use super::Plan;
use super::model::{Lot, Model};
use super::order::{Batch, Uses};
use super::sorts::{ManaSet, Want, types_in};
use crate::rules::mana::ManaCounts;
use crate::rules::version_1::source::first_type;
use crate::rules::version_1::work::{OutOfWork, Work};
use crate::rules::version_1::{Answer, Tap};

/// Some copies of one entry of the board, activated at once.
struct Activation {
    entry: usize,
    batch: Batch,
}

/// Mana is spent in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    StandIn,
    Required,
    Restricted,
    Plain,
}

/// Mana from the activation with the number `step`.
struct Offer {
    lot: Lot,
    step: usize,
    urgency: Urgency,
}

/// A need that mana from before `step` can pay, and how much of it is not paid yet.
struct Claim {
    need: ManaSet,
    step: usize,
    unpaid: u32,
}

/// Some of an offer that pays a claim.
#[derive(Clone, Copy)]
struct Spend {
    offer: usize,
    claim: usize,
    amount: u32,
}

#[derive(Default)]
struct Matching {
    offers: Vec<Offer>,
    claims: Vec<Claim>,
    spends: Vec<Spend>,
}

impl Model<'_> {
    pub(super) fn assign(&self, plan: &Plan) -> Result<Answer, OutOfWork> {
        let activations = self.activations(&plan.uses);
        let mut matching = self.offers_and_claims(plan, &activations);
        let mut urgent_first: Vec<_> = (0..matching.offers.len()).collect();
        urgent_first.sort_by_key(|&offer| matching.offers[offer].urgency);
        for offer in urgent_first {
            matching.place(offer, self.work)?;
        }

        let mut answer = Answer { taps: Vec::new(), life: plan.total.life };
        for &Activation { entry, batch } in &activations {
            let mode = &self.modes[batch.mode];
            answer.life += mode.life * batch.copies;
            answer.taps.push(Tap { entry, ability: mode.ability, ..Tap::default() });
        }
        for (index, &Offer { lot, step, urgency }) in matching.offers.iter().enumerate() {
            let tap = &mut answer.taps[step];
            let mut spent = ManaCounts::default();
            let mut left = lot.amount;
            for spend in matching.spends.iter().filter(|spend| spend.offer == index) {
                let types = lot.types & types_in(matching.claims[spend.claim].need, lot.sort);
                spent = spent.plus(ManaCounts::of(first_type(types), spend.amount));
                left -= spend.amount;
            }
            if urgency == Urgency::StandIn {
                tap.is_idle = left > 0;
            } else {
                let unspent = ManaCounts::of(first_type(lot.types), left);
                tap.adds = tap.adds.plus(spent).plus(unspent);
                tap.unspent = tap.unspent.plus(unspent);
            }
        }
        Ok(answer)
    }

    /// Shares each group's uses out among its entries, the earliest first. Those without a fee come in the order
    /// of the board, and then the others in the order of the sequence.
    fn activations(&self, uses: &Uses) -> Vec<Activation> {
        let mut untapped: Vec<_> = self.question.board.iter().map(|entry| entry.count).collect();
        let mut placed = Vec::new();
        for (mode, details) in self.modes.iter().enumerate() {
            let ordered = uses.sequence.iter().enumerate().filter(|(_, batch)| batch.mode == mode);
            let mut batches: Vec<_> = ordered.map(|(place, batch)| (Some(place), batch.copies)).collect();
            batches.extend((!details.has_fee()).then_some((None, uses.counts[mode])));
            for (place, mut wanted) in batches {
                for &entry in &self.group(mode).entries {
                    let copies = wanted.min(untapped[entry]);
                    wanted -= copies;
                    untapped[entry] -= copies;
                    placed.extend(
                        (copies > 0).then_some((place, Activation { entry, batch: Batch { mode, copies } })),
                    );
                }
            }
        }
        placed.sort_by_key(|(place, activation)| (*place, activation.entry));
        placed.into_iter().map(|(_, activation)| activation).collect()
    }

    fn offers_and_claims(&self, plan: &Plan, activations: &[Activation]) -> Matching {
        let mut matching = Matching::default();
        for (step, &Activation { entry, batch: Batch { mode, copies } }) in activations.iter().enumerate() {
            let entry = &self.question.board[entry];
            let mode = &self.modes[mode];
            let urgency = match &entry.source.abilities[mode.ability] {
                ability if ability.is_stand_in => Urgency::StandIn,
                _ if entry.is_required => Urgency::Required,
                ability if !ability.restriction.is_free() => Urgency::Restricted,
                _ => Urgency::Plain,
            };
            let offer = |&lot: &Lot| Offer { lot: Lot { amount: lot.amount * copies, ..lot }, step, urgency };
            matching.offers.extend(mode.lots.iter().map(offer));
            matching.claims.extend(mode.fees.iter().map(|fee| Claim {
                need: fee.need,
                step,
                unpaid: fee.amount * copies,
            }));
        }
        let mut generic_last = plan.total.parts.clone();
        generic_last.sort_by_key(|part| part.want == Want::Generic);
        let step = activations.len();
        matching.claims.extend(generic_last.iter().map(|part| Claim {
            need: part.need,
            step,
            unpaid: part.amount,
        }));
        matching
    }
}

/// How a search for room came to a claim.
#[derive(Clone, Copy)]
enum Mover {
    /// The offer that is being placed can pay it.
    New,
    /// The spend with this number can move to it.
    Spend(usize),
}

impl Matching {
    fn fits(&self, offer: usize, claim: usize) -> bool {
        let offer = &self.offers[offer];
        offer.lot.mana() & self.claims[claim].need != 0 && offer.step < self.claims[claim].step
    }

    /// Spends as much of an offer as can be. An earlier offer may be moved to make room, but is never put out.
    fn place(&mut self, offer: usize, work: &Work) -> Result<(), OutOfWork> {
        let mut left = self.offers[offer].lot.amount;
        while left > 0
            && let Some(chain) = self.shortest_chain(offer, work)?
        {
            let end = chain[0].0;
            let mut amount = left.min(self.claims[end].unpaid);
            for &(_, mover) in &chain {
                if let Mover::Spend(spend) = mover {
                    amount = amount.min(self.spends[spend].amount);
                }
            }
            left -= amount;
            self.claims[end].unpaid -= amount;
            for (claim, mover) in chain {
                let offer = self.offer_of(mover, offer);
                match self.spends.iter_mut().find(|spend| spend.offer == offer && spend.claim == claim) {
                    Some(known) => known.amount += amount,
                    None => self.spends.push(Spend { offer, claim, amount }),
                }
                if let Mover::Spend(spend) = mover {
                    self.spends[spend].amount -= amount;
                }
            }
        }
        Ok(())
    }

    fn offer_of(&self, mover: Mover, new: usize) -> usize {
        match mover {
            Mover::New => new,
            Mover::Spend(spend) => self.spends[spend].offer,
        }
    }

    /// The moves that make room for an offer, each with the claim that it goes to. The first claim is unpaid.
    fn shortest_chain(&self, offer: usize, work: &Work) -> Result<Option<Vec<(usize, Mover)>>, OutOfWork> {
        let mut reached_by = vec![None; self.claims.len()];
        let mut queue = std::collections::VecDeque::from([Mover::New]);
        while let Some(mover) = queue.pop_front() {
            work.spend(1 + (self.claims.len() + self.spends.len()) / 8)?;
            for claim in 0..self.claims.len() {
                if reached_by[claim].is_some() || !self.fits(self.offer_of(mover, offer), claim) {
                    continue;
                }
                reached_by[claim] = Some(mover);
                if self.claims[claim].unpaid > 0 {
                    let earlier = |&(_, mover): &(usize, Mover)| {
                        let Mover::Spend(spend) = mover else { return None };
                        let claim = self.spends[spend].claim;
                        Some((claim, reached_by[claim]?))
                    };
                    return Ok(Some(std::iter::successors(Some((claim, mover)), earlier).collect()));
                }
                let held = self
                    .spends
                    .iter()
                    .enumerate()
                    .filter(|(_, spend)| spend.claim == claim && spend.amount > 0);
                queue.extend(held.map(|(spend, _)| Mover::Spend(spend)));
            }
        }
        Ok(None)
    }
}
