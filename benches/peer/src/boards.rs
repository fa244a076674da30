//! Boards as games have them, with rocks, Signets and restricted mana. Each time is a mean over all queries.

use crate::Table;
use crate::peer::{self, Question};
use crate::support::measure::nanos_each;
use crate::support::positions::{self, Case, FORMATS, Format, Position, Prepared, checked_answer};
use crate::support::realistic;
use manasolve::Modifiers;

/// How many times as long a query may take with a reduction, a tax or ranks.
const MOST_SLOWDOWN: f64 = 2.0;

/// A figure for each of the three jobs.
struct Jobs<T> {
    can_pay: T,
    from_list: T,
    pay: T,
}

fn targets(format: Format) -> Jobs<u32> {
    match format {
        Format::Constructed => Jobs { can_pay: 15, from_list: 6, pay: 2 },
        Format::Commander => Jobs { can_pay: 25, from_list: 9, pay: 2 },
    }
}

fn read(file: &str) -> Vec<Position> {
    let text = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{file}: {error}"));
    let positions = serde_json::Deserializer::from_str(&text).into_iter();
    positions.collect::<Result<_, _>>().unwrap_or_else(|error| panic!("{file}: {error}"))
}

pub(crate) fn table(file: Option<&str>) -> Table {
    let all = file.map_or_else(|| FORMATS.into_iter().flat_map(realistic::positions).collect(), read);
    let mut ratios = vec![peer::ratio_heading()];
    let mut multiples = vec![format!(
        "\n{:<13}{:<32}{:>12}{:>10}{:>9}{:>8}",
        "set", "job", "without ns", "with ns", "multiple", "at most"
    )];
    for format in FORMATS {
        let set = &format!("{format:?}");
        let positions: Vec<_> = all.iter().filter(|position| position.format == format).collect();
        let prepared: Vec<_> =
            positions.iter().map(|position| Prepared::new(&position.sources, &position.hand)).collect();
        let cases = positions::cases(&prepared);
        if cases.is_empty() {
            ratios.push(format!("{set:<13}no queries"));
            continue;
        }
        let answers: Vec<_> = cases.iter().map(Case::checked_answer).collect();
        let hands: Vec<_> = positions.iter().map(|position| peer::hand(&position.sources)).collect();
        let mut questions = Vec::new();
        for (hand, position) in hands.iter().zip(&positions) {
            questions.extend(position.hand.iter().map(|spell| Question::new(hand, &spell.cost)));
        }

        let theirs = peer::nanos(set, &questions);
        let ours = measure(set, &cases);
        let targets = targets(format);
        ratios.extend([
            peer::ratio_line(set, "can_pay, prepared", theirs, ours.can_pay, targets.can_pay),
            peer::ratio_line(set, "Board::new, then can_pay", theirs, ours.from_list, targets.from_list),
            peer::ratio_line(set, "pay", theirs, ours.pay, targets.pay),
            peer::agreement(set, &questions, &answers),
        ]);
        multiples.extend(with_modifiers(set, &cases, &ours));
        multiples.extend(with_ranks(set, &cases, &answers, &ours));
        multiples.extend(with_counts(set, &prepared, &answers, &ours));
    }
    [ratios, multiples].concat()
}

fn measure(set: &str, cases: &[Case<'_>]) -> Jobs<f64> {
    Jobs {
        can_pay: nanos_each(&format!("{set}: can_pay"), cases, |case| case.query().can_pay()),
        from_list: nanos_each(&format!("{set}: Board::new"), cases, Case::can_pay_from_list),
        pay: nanos_each(&format!("{set}: pay"), cases, |case| case.query().pay()),
    }
}

fn with_modifiers(set: &str, cases: &[Case<'_>], without: &Jobs<f64>) -> Table {
    let one = || "{1}".parse().unwrap();
    let reduction = Modifiers::new().reduce(one()).unwrap();
    let tax = Modifiers::new().increase(one()).unwrap();
    for case in cases {
        let reduced = checked_answer(&case.query().modifiers(&reduction));
        let taxed = checked_answer(&case.query().modifiers(&tax));
        assert!([taxed, case.checked_answer(), reduced].is_sorted(), "a cheaper cost is no harder to pay");
    }
    let mut lines = Vec::new();
    for (name, modifiers) in [("reduced by {1}", &reduction), ("taxed by {1}", &tax)] {
        lines.push(slowdown(set, &format!("can_pay, {name}"), without.can_pay, cases, |case| {
            case.query().modifiers(modifiers).can_pay()
        }));
        lines.push(slowdown(set, &format!("pay, {name}"), without.pay, cases, |case| {
            case.query().modifiers(modifiers).pay()
        }));
    }
    lines
}

fn with_ranks(set: &str, cases: &[Case<'_>], answers: &[bool], without: &Jobs<f64>) -> Table {
    let most_sources = cases.iter().map(|case| case.sources.len()).max().unwrap_or(0);
    let modulo_3: Vec<i32> = (0..3).cycle().take(most_sources).collect();
    let mut lines = Vec::new();
    for (job, ranks) in
        [("pay, sparing the first source", &[1][..]), ("pay, ranks of index modulo 3", &modulo_3)]
    {
        let pay = |case: &Case<'_>| case.query().rank(&ranks[..ranks.len().min(case.sources.len())]).pay();
        assert!(cases.iter().map(|case| pay(case).is_ok()).eq(answers.iter().copied()), "{job}");
        lines.push(slowdown(set, job, without.pay, cases, pay));
    }
    lines
}

fn with_counts(set: &str, prepared: &[Prepared], answers: &[bool], without: &Jobs<f64>) -> Table {
    let merged: Vec<_> = prepared.iter().map(Prepared::merged).collect();
    let cases = positions::cases(&merged);
    assert!(cases.iter().map(Case::checked_answer).eq(answers.iter().copied()));
    let with = measure(&format!("{set} as counts"), &cases);
    vec![
        multiple_line(set, "can_pay, as counts", without.can_pay, with.can_pay),
        multiple_line(set, "Board::new, can_pay, as counts", without.from_list, with.from_list),
        multiple_line(set, "pay, as counts", without.pay, with.pay),
    ]
}

/// Times a job, and holds it to [`MOST_SLOWDOWN`].
fn slowdown<T, U>(set: &str, job: &str, without: f64, cases: &[T], ask: impl FnMut(&T) -> U) -> String {
    let with = nanos_each(&format!("{set}: {job}"), cases, ask);
    let verdict = if with / without <= MOST_SLOWDOWN { "" } else { "  missed" };
    format!("{}{MOST_SLOWDOWN:>7}x{verdict}", multiple_line(set, job, without, with))
}

fn multiple_line(set: &str, job: &str, without: f64, with: f64) -> String {
    format!("{set:<13}{job:<32}{without:>12.1}{with:>10.1}{:>8.2}x", with / without)
}
