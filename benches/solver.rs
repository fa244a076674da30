//! Parsing, and the solver's three usual questions, on plain lands and on realistic boards.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use manasolve::{Cost, Source};
use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::time::Duration;
use support::measure::bench_each;
use support::positions::{self, FORMATS, Format, Prepared, Spell};
use support::{lands, realistic};

fn parsing(criterion: &mut Criterion) {
    let positions = realistic::positions(Format::Commander);
    let costs = positions.iter().flat_map(|position| &position.hand).map(|spell| &spell.cost);
    parse_each::<Cost>(criterion, "cost", costs.collect());
    let sources = positions.iter().flat_map(|position| &position.sources);
    parse_each::<Source>(criterion, "source", sources.collect());
}

fn parse_each<T>(criterion: &mut Criterion, name: &str, texts: Vec<&String>)
where
    T: FromStr<Err: Debug> + Display + Debug + PartialEq,
{
    for text in &texts {
        let parsed: T = text.parse().unwrap();
        assert_eq!(parsed.to_string().parse::<T>().unwrap(), parsed, "{text}");
    }
    bench_each(&mut criterion.benchmark_group("parse"), name, &texts, |text| text.parse::<T>());
}

fn plain_lands(criterion: &mut Criterion) {
    let prepare =
        |query: lands::Query| Prepared::new(&query.lands, &[Spell { cost: query.cost, tags: Vec::new() }]);
    let positions: Vec<_> = lands::queries(lands::Set::Plain, 3..=10).into_iter().map(prepare).collect();
    questions(criterion, "lands", &positions);
}

fn realistic_boards(criterion: &mut Criterion) {
    for format in FORMATS {
        let positions = realistic::positions(format);
        let prepared: Vec<_> =
            positions.iter().map(|position| Prepared::new(&position.sources, &position.hand)).collect();
        questions(criterion, &format!("{format:?}").to_lowercase(), &prepared);
    }
}

fn questions(criterion: &mut Criterion, name: &str, positions: &[Prepared]) {
    let cases = positions::cases(positions);
    let payable = cases.iter().filter(|case| case.checked_answer()).count();
    let percent = 100 * payable / cases.len();
    assert!(
        (20..=90).contains(&percent),
        "{name}: {percent}% are payable, but both answers should be common"
    );

    let mut group = criterion.benchmark_group(name);
    bench_each(&mut group, "can_pay", &cases, |case| case.query().can_pay());
    bench_each(&mut group, "new_then_can_pay", &cases, |case| case.can_pay_from_list());
    bench_each(&mut group, "pay", &cases, |case| case.query().pay());
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_secs(1)).sample_size(30);
    targets = parsing, plain_lands, realistic_boards
}
criterion_main!(benches);
