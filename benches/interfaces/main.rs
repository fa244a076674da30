//! Times every feature through every interface that has it, at its usual size and at ten times that. It builds
//! them all first, and checks that they give the same answers.
//!
//! An argument that ends in `.svg` is a chart to write. Any other chooses the features whose names hold it.

mod chart;
mod jobs;
mod solver;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../support/mod.rs"]
mod support;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use support::measure::nanos_each;

const INTERFACES: [&str; 4] = ["Rust", "C", "JavaScript", "Command line"];
const SCALES: [usize; 2] = [1, 10];

/// One feature at one size.
#[derive(Clone, Copy, Default)]
struct Timing {
    /// For each interface that has the feature.
    nanos: [Option<f64>; 4],
    /// The command line's peak, by GNU time.
    megabytes: f64,
}

struct Row {
    name: &'static str,
    timings: [Timing; 2],
}

/// The built programs, and a folder to work in.
struct Programs {
    folder: PathBuf,
    manasolve: PathBuf,
}

fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command:?}");
    String::from_utf8(output.stdout).unwrap()
}

impl Programs {
    fn build() -> Self {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let (folder, release) = (scratch.join("interfaces"), scratch.join("../release"));
        std::fs::create_dir_all(&folder).unwrap();
        output(
            Command::new(env!("CARGO")).args("build --release -p manasolve-cli -p manasolve-capi".split(' ')),
        );
        output(Command::new("npm").args(["--prefix", "wasm", "run", "build"]));
        let mut cc = Command::new("cc");
        cc.args(["-O2", "-Icapi/include", "benches/interfaces/solver.c"])
            .arg(release.join("libmanasolve_c.a"));
        output(cc.args(["-lm", "-o"]).arg(folder.join("solver")));
        Self { folder, manasolve: release.join("manasolve") }
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.join(name), text).unwrap();
    }

    /// The nanoseconds that a program in another language reports, once its answer is found to be the same.
    fn ask(&self, command: &mut Command, answer: usize) -> f64 {
        let report = output(command.current_dir(&self.folder));
        let (nanos, own) = report.trim().split_once(' ').unwrap();
        assert_eq!(own, answer.to_string(), "{command:?}");
        nanos.parse().unwrap()
    }

    fn in_c(&self, job: &str, answer: usize) -> f64 {
        self.ask(Command::new(self.folder.join("solver")).arg(job), answer)
    }

    fn in_javascript(&self, job: &str, scale: usize, answer: usize) -> f64 {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/wasm/bench/interfaces.js");
        self.ask(Command::new("node").args([script, job, &scale.to_string()]), answer)
    }

    /// The nanoseconds of a whole run on one thread, its megabytes, and its output. It reads the file `input`.
    fn run(&self, arguments: &str, is_cached: bool) -> (f64, f64, String) {
        let (cache, mut printed) = (self.folder.join("cache"), String::new());
        let nanos = nanos_each(&format!("manasolve {arguments}"), &[()], |()| {
            if !is_cached && cache.exists() {
                std::fs::remove_dir_all(&cache).unwrap();
            }
            let mut command = Command::new("time");
            command.args(["-f", "%M", "-o", "memory"]).arg(&self.manasolve).args(arguments.split(' '));
            command.env("RAYON_NUM_THREADS", "1").env("XDG_CACHE_HOME", &cache).env_remove("MANASOLVE_CARDS");
            printed = output(
                command.current_dir(&self.folder).stdin(File::open(self.folder.join("input")).unwrap()),
            );
        });
        let kilobytes: f64 =
            std::fs::read_to_string(self.folder.join("memory")).unwrap().trim().parse().unwrap();
        (nanos, kilobytes / 1e3, printed)
    }
}

/// To two figures or more, with a unit.
fn duration(nanos: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| nanos >= size * 0.9995).unwrap_or((1.0, "ns"));
    format!("{:.*} {unit}", usize::from(nanos < 9.95 * size), nanos / size)
}

fn print(Row { name, timings: [usual, large] }: &Row) {
    let cell = |at: usize| match usual.nanos[at].zip(large.nanos[at]) {
        Some((usual, large)) => format!("{}; {}", duration(usual), duration(large)),
        None => String::new(),
    };
    let memory = if usual.megabytes > 0.0 {
        format!("{:.0}; {:.0}", usual.megabytes, large.megabytes)
    } else {
        String::new()
    };
    println!("| {name} | {} | {memory} |", [0, 1, 2, 3].map(cell).join(" | "));
}

fn main() {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (charts, filters): (Vec<_>, Vec<_>) = arguments.partition(|argument| argument.ends_with(".svg"));
    let is_wanted = |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let programs = Programs::build();
    let solver = solver::FEATURES.iter().filter(|feature| is_wanted(feature.name));
    let solver = solver.map(|feature| Row {
        name: feature.name,
        timings: SCALES.map(|scale| feature.time(&programs, scale)),
    });
    let jobs = jobs::JOBS.iter().filter(|(name, _)| is_wanted(name));
    let jobs = jobs.map(|(name, time)| Row { name, timings: SCALES.map(|scale| time(&programs, scale)) });
    let rows: Vec<_> = solver.chain(jobs).collect();
    println!("| Usual; ten times | {} | Its MB |\n|---|---|---|---|---|---|", INTERFACES.join(" | "));
    rows.iter().for_each(print);
    charts.iter().for_each(|file| chart::draw(file, &rows).unwrap());
}
