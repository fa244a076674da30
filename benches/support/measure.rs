//! Timing, by criterion. One iteration is a pass over many distinct items, so that the branch predictor cannot
//! learn them.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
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

/// The mean nanoseconds for an item, in criterion's fastest sample, for a program that prints a table. Other work on
/// the machine only ever adds time, and would skew a ratio of two medians. It takes about a second. Criterion prints as it goes, so the table is best printed last.
pub(crate) fn nanos_each<T, U>(name: &str, items: &[T], mut job: impl FnMut(&T) -> U) -> f64 {
    let results = tempfile::tempdir().unwrap();
    let mut criterion = Criterion::default()
        .output_directory(results.path())
        .without_plots()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .nresamples(2000);
    let mut group = criterion.benchmark_group("table");
    group
        .sampling_mode(SamplingMode::Flat)
        .bench_function(name, |bencher| bencher.iter(|| pass(items, &mut job)));
    group.finish();

    let benchmark = fs::read_dir(results.path().join("table"))
        .unwrap()
        .next()
        .expect("criterion saves its results")
        .unwrap();
    let samples = fs::read(benchmark.path().join("new/sample.json")).unwrap();
    let Samples { iters, times } = serde_json::from_slice(&samples).unwrap();
    let passes = times.iter().zip(&iters).map(|(time, iterations)| time / iterations);
    passes.fold(f64::INFINITY, f64::min) / items.len() as f64
}

/// Criterion's record of a benchmark: how many iterations each sample had, and its nanoseconds.
#[derive(serde::Deserialize)]
struct Samples {
    iters: Vec<f64>,
    times: Vec<f64>,
}
