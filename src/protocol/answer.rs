//! Puts a request's question to the solver.

use super::prepare::{Prepared, each, parse, read_board};
use super::request::{ColorsRequest, SpellFields, VerifyRequest};
use super::{
    Context, DEFAULT_BUDGET, Paid, PaymentReply, Problem, Reason, Refused, Reply, Request, SpendReply, TextOr,
};
use crate::{
    Activation, Amounts, Board, Colors, Fault, Limit, Payer, Payment, Pool, Query, Spell, Spend, Unpaid,
};
use alloc::{borrow::Cow, string::ToString, vec, vec::Vec};

const DEFAULT_LIFE: u32 = 20;

/// The most payments that `alternatives` may ask for.
const MAX_ALTERNATIVES: u64 = 10_000;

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
    let board = &*without(board, if question == Question::One { &[] } else { &request.exclude })?;
    let pool: Pool = parse(&request.pool, "pool")?;
    let payer = payer(request, board, 0).pool(&pool);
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

/// The player with an empty pool, once this much life is paid.
fn payer<'a>(request: &Request, board: &'a Board, life_paid: u32) -> Payer<'a> {
    let life = request.life.unwrap_or(DEFAULT_LIFE) - life_paid;
    board.payer().life(life).lethal(request.lethal).budget(request.budget.unwrap_or(DEFAULT_BUDGET).into())
}

/// The board with every copy of these sources tapped.
fn without<'a>(board: &'a Board, excluded: &[usize]) -> Result<Cow<'a, Board>, Problem> {
    let mut board = Cow::Borrowed(board);
    for &index in excluded {
        let copies = board.untapped(index);
        board.to_mut().tap_each([(index, copies)])?;
    }
    Ok(board)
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
    let Request { rank, require, exclude, keep, colors, alternatives, .. } = request;
    let has_wishes =
        !(rank.is_empty() && require.is_empty() && keep.is_empty()) || colors.is_some() || *alternatives > 0;
    match given.next() {
        None if (has_wishes || !exclude.is_empty()) && request.verify.is_some() => {
            Err(Problem::invalid("`verify` takes no choices, as it finds no payment"))
        }
        None => Ok((Question::One, vec![Prepared::new(&request.spell_fields(), notation, context.cards)?])),
        Some(_) if given.next().is_some() || request.spell_fields() != SpellFields::default() => {
            Err(Problem::invalid(
                "give exactly one of `cost`, `card`, `hand`, `all` and `best`, with a spell's fields on that spell",
            ))
        }
        Some(_) if has_wishes || request.verify.is_some() => {
            Err(Problem::invalid("`verify`, and all choices but `exclude`, go with `cost` or `card`"))
        }
        Some((question, field, list)) => {
            Ok((question, Prepared::list(list, field, notation, context.cards)?))
        }
    }
}

impl Asked<'_> {
    fn one(&self, keep: &[Spell<'_>]) -> Result<Reply, Problem> {
        let (request, spell) = (self.request, &self.spells[0]);
        let mut query = self.payer.query(spell.spell());
        if let Some(claim) = &request.verify {
            return self.verify(&query, claim);
        }
        query = query.rank(&request.rank).require(&request.require).exclude(&request.exclude).keep(keep);
        query = match request.colors {
            Some(ColorsRequest::Most) => query.colors(Colors::Most),
            Some(ColorsRequest::Fewest) => query.colors(Colors::Fewest),
            None => query,
        };
        let outcome = query.pay_or_explain();
        let max_x = || spell.has_x().then(|| query.max_x()).transpose();
        let payment = match outcome {
            Ok(payment) => payment,
            Err(unpaid) if unpaid.error.is_refusal() => return Ok(refused(reason(unpaid), max_x()?)),
            Err(unpaid) => return Err(unpaid.error.into()),
        };
        let mut paid = Paid { max_x: max_x()?.flatten(), ..self.paid(&payment)? };
        if !keep.is_empty() {
            let mut board = self.board.clone();
            board.tap_for(&payment)?;
            let later = payer(request, &board, payment.life());
            paid.kept = Some(later.castable(keep.iter().copied()).collect::<Result<_, _>>()?);
        }
        Problem::unless_within(MAX_ALTERNATIVES, request.alternatives.into(), "payments", "alternatives")?;
        if request.alternatives > 0 {
            let payments = query.payments().take(request.alternatives as usize);
            paid.alternatives =
                Some(payments.map(|payment| self.describe(&payment?)).collect::<Result<_, _>>()?);
        }
        Ok(Reply::Paid(paid))
    }

    fn verify(&self, query: &Query<'_>, claim: &VerifyRequest) -> Result<Reply, Problem> {
        let activations = each(&claim.activations, "verify.activations", |step| {
            let adds = if step.adds.is_empty() { Amounts::default() } else { parse(&step.adds, "adds")? };
            Ok(Activation {
                source: step.source,
                ability: step.ability,
                count: step.count.unwrap_or(1),
                adds,
            })
        })?;
        match query.verify(&activations, claim.life) {
            Ok(payment) => {
                Ok(Reply::Verified { valid: true, payment: Some(self.describe(&payment)?), fault: None })
            }
            Err(Fault::Unchecked(error)) if !error.is_refusal() => Err(error.into()),
            Err(fault) => Ok(Reply::Verified { valid: false, payment: None, fault: Some(fault.into()) }),
        }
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
            chosen: None,
        })
    }

    fn describe(&self, payment: &Payment) -> Result<PaymentReply, Problem> {
        let mut reply = PaymentReply::from(payment);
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

fn refused(reason: Reason, max_x: Option<Option<u32>>) -> Reply {
    Reply::Refused(Refused { payable: false, reason, max_x })
}

fn reason(unpaid: Unpaid) -> Reason {
    unpaid.shortfall.map_or_else(|| unpaid.error.into(), Reason::from)
}
