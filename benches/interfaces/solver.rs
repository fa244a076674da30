//! The solver's features, each on many boards of 8 sources or of 80.

use crate::support::measure::nanos_each;
use crate::support::{boards, lands};
use crate::{Programs, Timing};
use manasolve::{Activation, Board, Colors, Cost, ManaType, Modifiers, PendingCost, Source, Spell, protocol};
use serde_json::{Value, json};
use std::sync::LazyLock;

const HAND: [&str; 7] = ["1W", "UU", "2B", "1RG", "G", "3WU", "2"];
static COSTS: LazyLock<[Cost; 7]> = LazyLock::new(|| HAND.map(|cost| cost.parse().unwrap()));
static SPELLS: LazyLock<[Spell<'static>; 7]> = LazyLock::new(|| COSTS.each_ref().map(Spell::new));
static DISCOUNT: LazyLock<Modifiers> =
    LazyLock::new(|| Modifiers::new().reduce("{1}{W}".parse().unwrap()).unwrap());

struct Case {
    board: Board,
    cost: Cost,
    text: String,
    sources: Vec<String>,
    /// The best payment and its life, if there is one.
    payment: (Vec<Activation>, u32),
    request: String,
}

struct Benchmark<'a> {
    name: String,
    cases: &'a [Case],
}

pub(crate) struct Feature {
    pub(crate) name: &'static str,
    /// Its name in `solver.c` and `interfaces.js`. C asks what it has no function for as a request.
    job: &'static str,
    is_on_lands: bool,
    /// Sources that every board has besides its own.
    extra: &'static [&'static str],
    /// The cost, in place of the board's own.
    cost: Option<&'static str>,
    /// The request but for the sources, or null if the command line has no such question.
    request: fn(&Case) -> Value,
    /// Times the cases, and counts the answers that are "yes".
    in_rust: fn(&Benchmark) -> (f64, usize),
}

#[inline(always)]
fn each(Benchmark { name, cases }: &Benchmark, job: impl Fn(&Case) -> bool) -> (f64, usize) {
    (nanos_each(name, cases, &job), cases.iter().filter(|case| job(case)).count())
}

const fn feature(
    name: &'static str,
    job: &'static str,
    request: fn(&Case) -> Value,
    in_rust: fn(&Benchmark) -> (f64, usize),
) -> Feature {
    Feature { name, job, is_on_lands: false, extra: &[], cost: None, request, in_rust }
}

fn plain(case: &Case) -> Value {
    json!({"cost": case.text})
}

fn board(sources: &[String]) -> Board {
    Board::new(&sources.iter().map(|text| text.parse().unwrap()).collect::<Vec<Source>>()).unwrap()
}

fn is_yes(reply: &str) -> bool {
    [
        r#"{"payable":true"#,
        r#"{"valid":true"#,
        r#"{"castable":[true"#,
        r#"{"cost":"#,
        r#"{"paid":false,"can_finish":true"#,
    ]
    .iter()
    .any(|start| reply.starts_with(start))
}

fn verification(case: &Case) -> Value {
    let step = |step: &Activation| {
        let mut json = json!({"source": step.source, "ability": step.ability, "count": step.count});
        (step.adds.total() > 0).then(|| json["adds"] = step.adds.to_string().into());
        json
    };
    json!({"cost": case.text, "verify": {"activations": Value::from_iter(case.payment.0.iter().map(step)), "life": case.payment.1}})
}

const CAN_PAY: Feature = feature("Can it be paid?", "can_pay", plain, |cases| {
    each(cases, |case| case.board.query(&case.cost).can_pay().unwrap())
});
const PAY: Feature = feature("What to tap", "pay", plain, |cases| {
    each(cases, |case| std::hint::black_box(&case.board.pay(&case.cost)).is_ok())
});

pub(crate) const FEATURES: [Feature; 19] = [
    feature(
        "Parse a cost",
        "parse",
        |_| Value::Null,
        |cases| each(cases, |case| std::hint::black_box(&case.text.parse::<Cost>()).is_ok()),
    ),
    feature(
        "Parse a board",
        "board",
        |_| Value::Null,
        |cases| each(cases, |case| !board(&case.sources).is_empty()),
    ),
    Feature { name: "Can it be paid, on lands?", is_on_lands: true, ..CAN_PAY },
    Feature { name: "What to tap, on lands", is_on_lands: true, ..PAY },
    CAN_PAY,
    PAY,
    Feature {
        name: "What to tap, with a Drum and an Altar",
        extra: &[
            "tap creature: any",
            "repeat + sacrifice creature: CC",
            "utility [creature] G",
            "utility [creature] none",
        ],
        ..PAY
    },
    Feature {
        cost: Some("XXW"),
        ..feature("The largest X", "max_x", plain, |cases| {
            each(cases, |case| case.board.query(&case.cost).max_x().unwrap().is_some())
        })
    },
    feature("Why not", "explain", plain, |cases| {
        each(cases, |case| case.board.explain(&case.cost).unwrap().is_none())
    }),
    feature(
        "With a reduction",
        "options",
        |case| json!({"cost": case.text, "reduce": [{"by": "{1}{W}"}]}),
        |cases| each(cases, |case| case.board.query(&case.cost).modifiers(&DISCOUNT).pay().is_ok()),
    ),
    feature("Verify a payment", "verify", verification, |cases| {
        each(cases, |case| case.board.query(&case.cost).verify(&case.payment.0, case.payment.1).is_ok())
    }),
    feature(
        "Castable, of 7",
        "castable",
        |_| json!({"hand": HAND}),
        |cases| {
            each(cases, |case| {
                let castable = COSTS.each_ref().map(|cost| case.board.query(cost).can_pay().unwrap());
                std::hint::black_box(castable)[0]
            })
        },
    ),
    feature(
        "The best of 7 together",
        "request",
        |_| json!({"best": HAND}),
        |cases| each(cases, |case| case.board.payer().best_subset(&SPELLS.map(|spell| (spell, 1))).is_ok()),
    ),
    Feature {
        cost: Some("3"),
        ..feature(
            "Pay, keeping 7",
            "options",
            |case| json!({"cost": case.text, "keep": HAND}),
            |cases| each(cases, |case| case.board.query(&case.cost).keep(&*SPELLS).pay().is_ok()),
        )
    },
    Feature {
        cost: Some("3"),
        ..feature(
            "Pay with the most colors",
            "options",
            |case| json!({"cost": case.text, "colors": "most"}),
            |cases| each(cases, |case| case.board.query(&case.cost).colors(Colors::Most).pay().is_ok()),
        )
    },
    Feature {
        cost: Some("3"),
        ..feature(
            "List 2 payments",
            "options",
            |case| json!({"cost": case.text, "alternatives": 2}),
            |cases| {
                each(cases, |case| {
                    case.board.query(&case.cost).payments().take(2).filter(Result::is_ok).count() > 0
                })
            },
        )
    },
    Feature {
        cost: Some("3W"),
        ..feature(
            "The moves of a payment by hand",
            "by_hand",
            |case| json!({"cost": case.text, "by_hand": {}}),
            |cases| {
                each(cases, |case| {
                    let pending = case.board.query(&case.cost).by_hand();
                    std::hint::black_box((
                        pending.can_finish_after(&pending.moves().unwrap()),
                        pending.finish(),
                    ))
                    .1
                    .is_ok()
                        && pending.status().unwrap().can_finish
                })
            },
        )
    },
    feature(
        "Pay 6 mana by hand",
        "pending",
        |_| Value::Null,
        |cases| {
            each(cases, |case| {
                let mut pending = PendingCost::new(&case.cost).unwrap();
                ManaType::ALL.map(|mana| pending.add_mana(mana).is_ok())[5]
            })
        },
    ),
    feature("A whole request", "solve", plain, |cases| {
        each(cases, |case| is_yes(&protocol::solve_json(case.request.as_bytes(), Default::default())))
    }),
];

impl Feature {
    fn cases(&self, scale: usize) -> Vec<Case> {
        let size = 8 * scale;
        let listed: Vec<_> = match self.is_on_lands {
            true => lands::queries(lands::Set::Plain, size..=size)
                .into_iter()
                .map(|query| (query.cost, query.lands))
                .collect(),
            false => boards::mixed(size, if self.job == "by_hand" { 400 } else { 4000 } / scale)
                .into_iter()
                .map(|case| (case.cost.to_string(), case.sources))
                .collect(),
        };
        let case = |(text, mut sources): (String, Vec<String>)| {
            sources.extend(self.extra.iter().copied().map(String::from));
            let (text, board) = (self.cost.map_or(text, String::from), board(&sources));
            let cost = text.parse().unwrap();
            let payment =
                board.pay(&cost).map(|paid| (paid.activations().collect(), paid.life())).unwrap_or_default();
            let mut case = Case { board, cost, text, sources, payment, request: String::new() };
            let mut request = (self.request)(&case);
            request["sources"] = case.sources.clone().into();
            case.request = request.to_string();
            case
        };
        listed.into_iter().map(case).collect()
    }

    pub(crate) fn time(&self, programs: &Programs, scale: usize) -> Timing {
        let cases = self.cases(scale);
        let (in_rust, yes) =
            (self.in_rust)(&Benchmark { name: format!("{}, {scale}x", self.name), cases: &cases });
        let line = |case: &Case| {
            format!(
                "{}\t{}\t{}\t{}\n",
                case.text,
                (self.request)(case),
                case.request,
                case.sources.join("\t")
            )
        };
        programs.write("cases", &cases.iter().map(line).collect::<String>());
        let others = [programs.in_c(self.job, yes), programs.in_javascript(self.job, scale, yes)];

        let is_cost = self.job == "parse";
        let line = |case: &Case| format!("{}\n", if is_cost { &case.text } else { &case.request });
        // Enough that starting the program does not count.
        const REPEATS: usize = 5;
        programs.write("input", &cases.iter().map(line).collect::<String>().repeat(REPEATS));
        let run = (is_cost || !(self.request)(&cases[0]).is_null()).then(|| {
            let (nanos, megabytes, replies) =
                programs.run(if is_cost { "cost --json" } else { "batch" }, false);
            assert_eq!(replies.lines().filter(|reply| is_yes(reply)).count(), REPEATS * yes, "{}", self.name);
            (nanos / (REPEATS * cases.len()) as f64, megabytes)
        });
        let (in_terminal, megabytes) = run.unzip();
        Timing {
            nanos: [Some(in_rust), Some(others[0]), Some(others[1]), in_terminal],
            megabytes: megabytes.unwrap_or(0.0),
        }
    }
}
