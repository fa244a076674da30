//! Puts a request's question to the solver.

use super::prepare::{Prepared, each, parse, read_board};
use super::request::{ColorsRequest, SpellFields, VerifyRequest};
use super::{
    Context, DEFAULT_BUDGET, MoveReply, Paid, PaymentReply, PendingReply, Problem, Reason, Refused, Reply,
    Request, SpendReply, TextOr,
};
use crate::{
    Activation, Amounts, Board, Colors, Fault, Limit, Move, PayError, Payer, Payment, Pool, Query, Spell,
    Spend, Step, Unpaid,
};
use alloc::{borrow::Cow, format, string::ToString, vec, vec::Vec};

const DEFAULT_LIFE: i64 = 20;

/// The most payments that `alternatives` may ask for.
const MAX_ALTERNATIVES: u64 = 10_000;

/// As much as every symbol of a cost and of its increase could take.
const MAX_LIFE_FOR_SYMBOLS: u64 = 2 * (Move::LIFE * Limit::Symbols.max()) as u64;

#[derive(Clone, Copy, PartialEq)]
enum Question {
    One,
    Hand,
    All,
    Best,
}

struct Asked<'a> {
    request: &'a Request,
    board: &'a Board,
    payer: Payer<'a>,
    spells: &'a [Prepared],
    question: Question,
}

pub(super) fn answer(request: &Request, context: Context<'_>) -> Result<Reply, Problem> {
    let (question, spells) = read_spells(request, context)?;
    let keep = Prepared::list(&request.keep, "keep", request.notation.map(Into::into), context.cards)?;
    let listed;
    let board = match context.board {
        Some(_) if !request.sources.is_empty() => {
            return Err(Problem::invalid("the board already has its sources"));
        }
        Some(board) => board,
        None => {
            let tags: Vec<_> = context
                .cards
                .iter()
                .flat_map(|_| spells.iter().chain(&keep))
                .map(|spell| &spell.tags)
                .collect();
            listed = read_board(&request.sources, context.cards, &tags)?;
            &listed
        }
    };
    // With one spell, the excluded sources can still pay for those that are kept.
    let board =
        &*if question == Question::One { Cow::Borrowed(board) } else { without_excluded(board, request)? };
    let pool: Pool = parse(&request.pool, "pool")?;
    let payer = payer(request, board)?.pool(&pool);
    let asked = Asked { request, board, payer, spells: &spells, question };
    match question {
        Question::One => asked.one(&keep.iter().map(Prepared::spell).collect::<Vec<_>>()),
        Question::Hand => Ok(Reply::Hand {
            castable: payer.castable(spells.iter().map(Prepared::spell)).collect::<Result<_, _>>()?,
        }),
        Question::All => asked.all(),
        Question::Best => asked.best(),
    }
}

/// The player, with an empty pool.
fn payer<'a>(request: &Request, board: &'a Board) -> Result<Payer<'a>, Problem> {
    let life = request.life.unwrap_or(DEFAULT_LIFE);
    Problem::unless_within(u32::MAX.into(), life.max(0).unsigned_abs(), "life", "life")?;
    let payer = board.payer().life(life).lethal(request.lethal);
    let payer = payer.budget(request.budget.unwrap_or(DEFAULT_BUDGET).into());
    let payer = request.effort.map_or(payer, |effort| payer.effort(effort.into()));
    Ok(payer.life_for(mana(&request.life_for, "life_for")?.types()))
}

/// Mana of known types, where empty text is none.
fn mana(text: &str, field: &str) -> Result<Amounts, Problem> {
    if text.is_empty() { Ok(Amounts::default()) } else { parse(text, field) }
}

fn without_excluded<'a>(board: &'a Board, request: &Request) -> Result<Cow<'a, Board>, Problem> {
    let mut board = Cow::Borrowed(board);
    request.exclude.iter().try_for_each(|&source| board.to_mut().exclude(source))?;
    request
        .exclude_abilities
        .iter()
        .try_for_each(|it| board.to_mut().exclude_ability(it.source, it.ability))?;
    if request.exclude_sacrifices {
        board.to_mut().exclude_sacrifices();
    }
    Ok(board)
}

/// Reads the activations of `verify` or of `by_hand`.
fn steps(moves: &VerifyRequest, field: &str) -> Result<Vec<Step>, Problem> {
    each(&moves.activations, &format!("{field}.activations"), |given| {
        let (source, ability, count) = (given.source, given.ability, given.count.unwrap_or(1));
        let mut step = Step::from(Activation { source, ability, count, adds: mana(&given.adds, "adds")? });
        step.taps.clone_from(&given.taps);
        step.sacrifices.clone_from(&given.sacrifices);
        step.life_for.clone_from(&given.life_for);
        Ok(step)
    })
}

/// The question, and its spells. A field that the question would ignore is an error.
fn read_spells(request: &Request, context: Context<'_>) -> Result<(Question, Vec<Prepared>), Problem> {
    let lists = [
        (Question::Hand, "hand", &request.hand),
        (Question::All, "all", &request.all),
        (Question::Best, "best", &request.best),
    ];
    let mut given =
        lists.into_iter().filter_map(|(question, field, list)| Some((question, field, list.as_ref()?)));
    let notation = request.notation.map(Into::into);
    let Request {
        rank, rank_abilities, require, exclude, exclude_abilities, keep, colors, alternatives, ..
    } = request;
    let has_wishes = rank.len() + rank_abilities.len() + require.len() + keep.len() > 0
        || colors.is_some()
        || *alternatives > 0;
    let has_exclusions = exclude.len() + exclude_abilities.len() > 0 || request.exclude_sacrifices;
    match given.next() {
        None if (has_wishes || has_exclusions) && request.verify.is_some() => {
            Err(Problem::invalid("`verify` takes no choices, as it finds no payment"))
        }
        None if request.by_hand.is_some() && (request.verify.is_some() || *alternatives > 0) => {
            Err(Problem::invalid("`by_hand` goes with neither `verify` nor `alternatives`"))
        }
        None => Ok((Question::One, vec![Prepared::new(&request.spell_fields(), notation, context.cards)?])),
        Some(_) if given.next().is_some() || request.spell_fields() != SpellFields::default() => {
            Err(Problem::invalid(
                "give exactly one of `cost`, `card`, `hand`, `all` and `best`, with a spell's fields on that spell",
            ))
        }
        Some(_) if has_wishes || request.verify.is_some() || request.by_hand.is_some() => {
            Err(Problem::invalid(
                "`verify`, `by_hand`, and all choices but the exclusions, go with `cost` or `card`",
            ))
        }
        Some((question, field, list)) => {
            Ok((question, Prepared::list(list, field, notation, context.cards)?))
        }
    }
}

/// Leaves a part of a reply out if the budget did not reach, and notes that.
fn unless_out_of_budget<T>(
    part: Result<Option<T>, PayError>,
    is_complete: &mut bool,
) -> Result<Option<T>, PayError> {
    let is_missing = matches!(part, Err(PayError::OutOfBudget));
    *is_complete &= !is_missing;
    if is_missing { Ok(None) } else { part }
}

impl Asked<'_> {
    fn one(&self, keep: &[Spell<'_>]) -> Result<Reply, Problem> {
        let (request, spell) = (self.request, &self.spells[0]);
        let mut query = self.payer.query(spell.spell());
        if let Some(claim) = &request.verify {
            return self.verify(&query, claim);
        }
        let abilities: Vec<_> = request.exclude_abilities.iter().map(|it| (it.source, it.ability)).collect();
        query = query.rank(&request.rank).rank_abilities(&request.rank_abilities).keep(keep);
        query = query.require(&request.require).exclude(&request.exclude).exclude_abilities(&abilities);
        query = if request.exclude_sacrifices { query.exclude_sacrifices() } else { query };
        query = match request.colors {
            Some(ColorsRequest::Most) => query.colors(Colors::Most),
            Some(ColorsRequest::Fewest) => query.colors(Colors::Fewest),
            None => query,
        };
        if let Some(moves) = &request.by_hand {
            return self.by_hand(&query, moves);
        }
        let outcome = query.pay_or_explain();
        let max_x = || spell.has_x().then(|| query.max_x()).transpose();
        let payment = match outcome {
            Ok(payment) => payment,
            Err(unpaid) if unpaid.error.is_refusal() => return Ok(refused(reason(unpaid), max_x()?)),
            Err(unpaid) => return Err(unpaid.error.into()),
        };
        // A payment is not lost because another part of the reply runs out of budget.
        let mut is_complete = true;
        let max_x = unless_out_of_budget(max_x(), &mut is_complete)?.flatten();
        let kept = (!keep.is_empty()).then(|| query.kept(&payment)).transpose();
        let kept = unless_out_of_budget(kept, &mut is_complete)?;
        let mut paid = Paid { max_x, kept, ..self.paid(&payment)? };
        Problem::unless_within(MAX_ALTERNATIVES, request.alternatives.into(), "payments", "alternatives")?;
        if request.alternatives > 0 {
            let (mut payments, mut listed) = (query.payments(), Vec::new());
            for payment in payments.by_ref().take(request.alternatives as usize) {
                match payment {
                    Err(PayError::OutOfBudget) => break,
                    other => listed.push(self.describe(&other?)?),
                }
            }
            is_complete &= listed.len() == request.alternatives as usize || payments.is_complete();
            if listed.is_empty() {
                listed.push(self.describe(&payment)?);
            }
            paid.alternatives = Some(listed);
        }
        paid.complete = (!is_complete).then_some(false);
        Ok(Reply::Paid(paid))
    }

    fn verify(&self, query: &Query<'_>, claim: &VerifyRequest) -> Result<Reply, Problem> {
        match query.verify_steps(&steps(claim, "verify")?, claim.life) {
            Ok(payment) => {
                Ok(Reply::Verified { valid: true, payment: Some(self.describe(&payment)?), fault: None })
            }
            Err(fault) => faulted(fault, "verify"),
        }
    }

    fn by_hand(&self, query: &Query<'_>, made: &VerifyRequest) -> Result<Reply, Problem> {
        if !made.life.is_multiple_of(Move::LIFE) {
            return Err(Problem::invalid("a symbol takes 2 life").within("by_hand.life"));
        }
        Problem::unless_within(MAX_LIFE_FOR_SYMBOLS, made.life.into(), "life for symbols", "by_hand.life")?;
        let life = core::iter::repeat_n(Move::PayLife, (made.life / Move::LIFE) as usize);
        let mut pending = query.by_hand();
        if let Err(fault) = pending.make_all(steps(made, "by_hand")?.into_iter().map(Move::from).chain(life))
        {
            return faulted(fault, "by_hand");
        }
        let (status, moves) = (pending.status()?, pending.moves()?);
        let can_finish = pending.can_finish_after(&moves)?;
        let describe = |(next, can_finish)| match next {
            Move::Activate(step) => MoveReply { activation: Some(step.into()), life: None, can_finish },
            Move::PayLife => MoveReply { activation: None, life: Some(Move::LIFE), can_finish },
        };
        let finish = match pending.finish() {
            Err(refusal) if refusal.is_refusal() => None,
            other => Some(self.describe(&other?)?),
        };
        Ok(Reply::Pending(PendingReply {
            paid: status.is_paid,
            can_finish: status.can_finish,
            floating: status.floating.to_string(),
            remaining: status.remaining.to_string(),
            moves: moves.into_iter().zip(can_finish).map(describe).collect(),
            finish,
        }))
    }

    fn all(&self) -> Result<Reply, Problem> {
        match self.payer.pay_all(&self.spells.iter().map(Prepared::spell).collect::<Vec<_>>()) {
            Ok(payment) => Ok(Reply::Paid(self.paid(&payment)?)),
            Err(refusal) if refusal.is_refusal() => Ok(refused(refusal.into(), None)),
            Err(error) => Err(error.into()),
        }
    }

    fn best(&self) -> Result<Reply, Problem> {
        Limit::Spells.check(self.spells.len()).map_err(|limit| Problem::from(limit).within("best"))?;
        let weights = self.request.best.iter().flatten().map(|spell| match spell {
            TextOr::Text(_) => 1,
            TextOr::Full(spell) => spell.weight.unwrap_or(1),
        });
        let selection = self
            .payer
            .best_subset(&self.spells.iter().map(Prepared::spell).zip(weights).collect::<Vec<_>>())?;
        Ok(Reply::Paid(Paid { chosen: Some(selection.spells), ..self.paid(&selection.payment)? }))
    }

    fn paid(&self, payment: &Payment) -> Result<Paid, Problem> {
        Ok(Paid {
            payable: true,
            payment: self.describe(payment)?,
            max_x: None,
            kept: None,
            alternatives: None,
            complete: None,
            chosen: None,
        })
    }

    fn describe(&self, payment: &Payment) -> Result<PaymentReply, Problem> {
        let mut reply = PaymentReply::new(payment, self.board);
        if self.request.details {
            let symbol =
                |spend: &Spend| self.spells.get(spend.spell).and_then(|spell| spell.symbol(spend.to));
            reply.spends = Some(
                payment
                    .spends()
                    .map(|s| SpendReply::new(s, symbol(&s), self.question != Question::One))
                    .collect(),
            );
            reply.floating = Some(self.payer.pool_after(payment)?.to_string());
        }
        Ok(reply)
    }
}

/// A fault is an answer, unless it says that there is none.
fn faulted(fault: Fault, field: &str) -> Result<Reply, Problem> {
    match fault {
        Fault::Unchecked(error) if !error.is_refusal() => Err(error.into()),
        _ => {
            Ok(Reply::Verified { valid: false, payment: None, fault: Some(Problem::of_fault(&fault, field)) })
        }
    }
}

fn refused(reason: Reason, max_x: Option<Option<u32>>) -> Reply {
    Reply::Refused(Refused { payable: false, reason, max_x })
}

fn reason(unpaid: Unpaid) -> Reason {
    unpaid.shortfall.map_or_else(|| unpaid.error.into(), Reason::from)
}
