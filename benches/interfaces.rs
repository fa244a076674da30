//! Times the C library beside Rust, and the command line from end to end. It builds both first.

#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use manasolve::{Board, Cost, Source};
use serde_json::json;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use support::{boards, lands, time};

/// A cost, and its sources.
type Query = (String, Vec<String>);

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn compare_c(name: &str, queries: &[Query], program: &Path, input: &Path) {
    fs::write(
        input,
        queries.iter().map(|(cost, sources)| format!("{cost}\t{}\n", sources.join("\t"))).collect::<String>(),
    )
    .unwrap();
    let in_c = output(Command::new(program).stdin(File::open(input).unwrap()));
    let in_c: Vec<f64> = in_c.split_whitespace().map(|number| number.parse().unwrap()).collect();
    let board = |(_, sources): &Query| {
        Board::new(&sources.iter().map(|text| text.parse().unwrap()).collect::<Vec<Source>>()).unwrap()
    };
    let (boards, costs): (Vec<_>, Vec<Cost>) =
        queries.iter().map(|query| (board(query), query.0.parse().unwrap())).unzip();
    let prepared: Vec<_> = boards.iter().zip(&costs).collect();
    let payable = prepared.iter().filter(|(board, cost)| board.can_pay(cost)).count() as f64;
    assert_eq!([in_c[1], in_c[3]], [payable; 2]);
    let in_rust = [
        time(&prepared, 200, |(board, cost)| board.can_pay(cost)),
        time(&prepared, 20, |(board, cost)| board.pay(cost)),
    ];
    for (job, rust, c) in [("can_pay", in_rust[0], in_c[0]), ("pay", in_rust[1], in_c[2])] {
        println!("{name:<20}{job:<10}Rust {rust:>9.1} ns, C {c:>9.1} ns: {:+.1} ns", c - rust);
    }
}

fn time_batch(name: &str, queries: &[Query], program: &Path, input: &Path, repeats: usize) {
    let requests: String = queries
        .iter()
        .map(|(cost, sources)| format!("{}\n", json!({"cost": cost, "sources": sources})))
        .collect();
    fs::write(input, requests.repeat(repeats)).unwrap();
    let count = queries.len() * repeats;
    let nanos = time(&[()], 3, |()| {
        let replies = output(Command::new(program).arg("batch").stdin(File::open(input).unwrap()));
        assert_eq!(replies.matches("\"payable\"").count(), count);
    });
    println!("{name:<20}{:<10}{:.2} µs a request, over {count}", "batch", nanos / 1e3 / count as f64);
}

fn main() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (release, input, in_c) =
        (scratch.join("../release"), scratch.join("input"), scratch.join("interface"));
    output(Command::new(env!("CARGO")).args([
        "build",
        "--release",
        "-p",
        "manasolve-cli",
        "-p",
        "manasolve-capi",
    ]));
    output(
        Command::new("cc")
            .args(["-O2", "-Icapi/include", "benches/interface.c"])
            .arg(release.join("libmanasolve_c.a"))
            .arg("-lm")
            .arg("-o")
            .arg(&in_c),
    );
    let plain = lands::queries(lands::Set::Plain, 3..=10)
        .into_iter()
        .map(|query| (query.cost, query.lands))
        .collect();
    let mixed = |size, count| {
        boards::mixed(size, count).into_iter().map(|case| (case.cost.to_string(), case.sources)).collect()
    };
    let workloads: [(_, Vec<Query>); 3] =
        [("3 to 10 lands", plain), ("6 mixed sources", mixed(6, 4000)), ("60 mixed sources", mixed(60, 400))];
    println!("The target: on lands, can_pay in C is within 3 ns of Rust.");
    let manasolve = release.join("manasolve");
    for (name, queries) in &workloads {
        compare_c(name, queries, &in_c, &input);
        [1, 10].into_iter().for_each(|repeats| time_batch(name, queries, &manasolve, &input, repeats));
    }
    let nanos = time(&[()], 50, |()| {
        output(Command::new(&manasolve).args(["pay", "1W", "--with", "Plains, Island"]))
    });
    println!("one run of `pay`: {:.2} ms", nanos / 1e6);
}
