//! Timing, by criterion. One iteration is a pass over many distinct items, so that the branch predictor cannot
//! learn them.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use std::fs;
use std::hint::black_box;
use std::time::Duration;

#[inline(always)]
fn pass<T, U>(items: &[T], job: &mut impl FnMut(&T) -> U) {
    for item in items {
        black_box(&job(item));
    }
}

/// Adds a benchmark to an ordinary group. Its throughput is in items a second.
pub(crate) fn bench_each<T, U>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    items: &[T],
    mut job: impl FnMut(&T) -> U,
) {
    group.throughput(Throughput::Elements(items.len() as u64));
    group.bench_function(name, |bencher| bencher.iter(|| pass(items, &mut job)));
}

/// The mean nanoseconds for an item, in criterion's median pass, for a program that prints a table. It takes
/// about a second. Criterion prints as it goes, so the table is best printed last.
pub(crate) fn nanos_each<T, U>(name: &str, items: &[T], mut job: impl FnMut(&T) -> U) -> f64 {
    let results = tempfile::tempdir().unwrap();
    Criterion::default()
        .output_directory(results.path())
        .without_plots()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(10)
        .nresamples(2000)
        .bench_function(name, |bencher| bencher.iter(|| pass(items, &mut job)));

    let benchmark = fs::read_dir(&results).unwrap().next().expect("criterion saves its results").unwrap();
    let estimates = fs::read(benchmark.path().join("new/estimates.json")).unwrap();
    let estimates: serde_json::Value = serde_json::from_slice(&estimates).unwrap();
    estimates["median"]["point_estimate"].as_f64().unwrap() / items.len() as f64
}
