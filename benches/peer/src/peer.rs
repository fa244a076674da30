//! Asking landlord whether a cost can be paid, and comparing with its time.

use crate::support::measure::nanos_each;
use landlord::card::{Card, CardKind, ManaCost};
use landlord::hand::{Hand, PlayOrder, SimCard};
use landlord::parse_mana_costs;

/// landlord knows only lands that make one mana, so each source is a land of the colors in its text.
pub(crate) fn hand(sources: &[String]) -> Hand {
    let land = |text: &String| {
        let [r, g, b, u, w] = ['R', 'G', 'B', 'U', 'W'].map(|color| u8::from(text.contains(color)));
        Card {
            kind: CardKind::OtherLand,
            mana_cost: ManaCost::from_rgbuwc(r, g, b, u, w, 0),
            hash: 1,
            ..Card::new()
        }
    };
    let lands: Vec<_> = sources.iter().map(land).collect();
    let lands: Vec<_> = lands.iter().collect();
    let (opening, draws) = lands.split_at(lands.len().min(7));
    Hand::from_opening_and_draws(opening, draws)
}

pub(crate) struct Question<'a> {
    hand: &'a Hand,
    /// One for each way to announce the hybrids, which is how landlord's own simulation asks.
    goals: Vec<SimCard>,
}

/// Late enough that every land has been drawn.
const TURN: usize = 100;

impl<'a> Question<'a> {
    pub(crate) fn new(hand: &'a Hand, cost: &str) -> Self {
        let goal = |mana_cost| SimCard { mana_cost, ..SimCard::new() };
        Self { hand, goals: parse_mana_costs(cost).into_iter().map(goal).collect() }
    }
}

/// Answers questions with one buffer for them all, as landlord's simulation does.
fn asker<'a>() -> impl FnMut(&Question<'a>) -> bool {
    let mut scratch = Vec::new();
    move |&Question { hand, ref goals }| {
        goals.iter().any(|goal| hand.auto_tap_with_scratch(goal, TURN, PlayOrder::Second, &mut scratch).paid)
    }
}

pub(crate) fn nanos(set: &str, questions: &[Question<'_>]) -> f64 {
    nanos_each(&format!("{set}: landlord"), questions, asker())
}

/// A line that says how landlord's answers compare with ours.
pub(crate) fn agreement(set: &str, questions: &[Question<'_>], answers: &[bool]) -> String {
    assert_eq!(questions.len(), answers.len());
    let payable = answers.iter().filter(|&&answer| answer).count();
    let different =
        questions.iter().map(asker()).zip(answers).filter(|(theirs, ours)| theirs != *ours).count();
    format!("{set:<13}{} queries, {payable} payable; landlord answers {different} differently", answers.len())
}

pub(crate) fn ratio_heading() -> String {
    format!("{:<13}{:<32}{:>12}{:>10}{:>9}{:>8}", "set", "job", "landlord ns", "ours ns", "ratio", "target")
}

/// A line with how many times as fast as landlord we are, which should be `target` or more.
pub(crate) fn ratio_line(set: &str, job: &str, theirs: f64, ours: f64, target: u32) -> String {
    let ratio = theirs / ours;
    let verdict = if ratio >= f64::from(target) { "" } else { "  missed" };
    format!("{set:<13}{job:<32}{theirs:>12.1}{ours:>10.1}{ratio:>8.1}x{target:>7}x{verdict}")
}
