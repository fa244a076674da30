//! A board with a hand, as text and as the solver takes it. Each spell of a hand is one query.

use manasolve::{Board, Cost, Query, Source, Tags};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    Constructed,
    Commander,
}

pub(crate) const FORMATS: [Format; 2] = [Format::Constructed, Format::Commander];

/// One line of a file of boards.
#[derive(Deserialize)]
pub(crate) struct Position {
    pub(crate) format: Format,
    /// Each in the notation.
    pub(crate) sources: Vec<String>,
    pub(crate) hand: Vec<Spell>,
}

#[derive(Deserialize)]
pub(crate) struct Spell {
    pub(crate) cost: String,
    #[serde(rename = "spell", default)]
    pub(crate) tags: Vec<String>,
}

pub(crate) struct Prepared {
    sources: Vec<Source>,
    board: Board,
    hand: Vec<(Cost, Tags)>,
}

impl Prepared {
    pub(crate) fn new(sources: &[String], hand: &[Spell]) -> Self {
        let sources: Vec<Source> = sources.iter().map(|text| text.parse().expect(text)).collect();
        let spell = |spell: &Spell| (spell.cost.parse().expect(&spell.cost), spell.tags.iter().collect());
        Self { board: Board::new(&sources).unwrap(), sources, hand: hand.iter().map(spell).collect() }
    }

    /// The same position with equal sources as one entry: `2 W` for `W, W`.
    pub(crate) fn merged(&self) -> Self {
        let one_of = |source: &Source| source.clone().times(1);
        let mut sources: Vec<Source> = Vec::new();
        for source in &self.sources {
            match sources.iter_mut().find(|known| one_of(known) == one_of(source)) {
                Some(known) => *known = one_of(known).times(known.count() + source.count()),
                None => sources.push(source.clone()),
            }
        }
        Self { board: Board::new(&sources).unwrap(), sources, hand: self.hand.clone() }
    }
}

pub(crate) struct Case<'a> {
    pub(crate) sources: &'a [Source],
    board: &'a Board,
    cost: &'a Cost,
    tags: &'a Tags,
}

pub(crate) fn cases(positions: &[Prepared]) -> Vec<Case<'_>> {
    let mut cases = Vec::new();
    for Prepared { sources, board, hand } in positions {
        cases.extend(hand.iter().map(|(cost, tags)| Case { sources, board, cost, tags }));
    }
    cases
}

impl<'a> Case<'a> {
    #[inline(always)]
    pub(crate) fn query(&self) -> Query<'a> {
        self.board.query(self.cost).tags(self.tags)
    }

    /// Builds the board anew, and asks it once.
    #[inline(always)]
    pub(crate) fn can_pay_from_list(&self) -> bool {
        let board = Board::new(self.sources).unwrap();
        std::hint::black_box(&board).query(self.cost).tags(self.tags).can_pay().unwrap()
    }

    /// Whether the cost can be paid, once every way to ask has given the same answer.
    pub(crate) fn checked_answer(&self) -> bool {
        let is_payable = checked_answer(&self.query());
        assert_eq!(self.can_pay_from_list(), is_payable, "{} with {:?}", self.cost, self.sources);
        is_payable
    }
}

/// Whether the cost can be paid. `can_pay` and `pay` have to agree, and the payment has to verify.
pub(crate) fn checked_answer(query: &Query<'_>) -> bool {
    let payment = query.pay();
    assert_eq!(query.can_pay(), Ok(payment.is_ok()));
    if let Ok(payment) = &payment {
        let activations: Vec<_> = payment.activations().collect();
        assert_eq!(query.verify(&activations, payment.life()).err(), None);
    }
    payment.is_ok()
}
