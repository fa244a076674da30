//! Each of the caller's choices on large Commander boards, in multiples of the mean `pay` of a family of requests.

use crate::commander::{Collection, Game, HAND};
use crate::support::Dice;
use crate::{Table, families};
use manasolve::cards::Catalog;
use manasolve::protocol::DEFAULT_BUDGET;
use manasolve::{Colors, PayError, Payment, Query, Spell};

const GAMES: usize = 3000;
const PASSES: usize = 3;
/// The most that the slowest question may take.
const TARGET: f64 = 300.0;

struct Asked<'a> {
    game: &'a Game,
    query: Query<'a>,
    hand: Vec<Spell<'a>>,
}

/// Answers a question, and says whether the answer is proved best.
type Job = fn(&Asked<'_>) -> Result<bool, PayError>;

fn proved(payment: Result<Payment, PayError>) -> Result<bool, PayError> {
    payment.map(|payment| payment.is_proved_best())
}

const JOBS: [(&str, Job); 10] = [
    ("pay", |it| proved(it.query.pay())),
    ("max_x", |it| it.query.max_x().map(|_| true)),
    ("rank, 0 to 3", |it| proved(it.query.rank(&it.game.ranks).pay())),
    ("no sacrifices", |it| proved(it.query.exclude_sacrifices().pay()).or_else(refusal)),
    ("keep 1", |it| proved(it.query.keep(&it.hand[..1]).pay())),
    ("keep 6", |it| proved(it.query.keep(&it.hand[..6]).pay())),
    ("most colors", |it| proved(it.query.colors(Colors::Most).pay())),
    ("fewest colors", |it| proved(it.query.colors(Colors::Fewest).pay())),
    ("10 alternatives", |it| {
        it.query.payments().take(10).try_fold(true, |all, next| Ok(all & proved(next)?))
    }),
    ("best of 30", |it| {
        let weighted: Vec<_> =
            (0..HAND).map(|at| (it.hand[at], it.game.hand[at].0.mana_value() as u32)).collect();
        proved(
            it.game
                .board
                .payer()
                .budget(DEFAULT_BUDGET.into())
                .best_subset(&weighted)
                .map(|best| best.payment),
        )
    }),
];

fn refusal(error: PayError) -> Result<bool, PayError> {
    if error.is_refusal() { Ok(true) } else { Err(error) }
}

fn ask(game: &Game) -> Option<Asked<'_>> {
    let query = game.board.query(&game.cost).tags(&game.tags).budget(DEFAULT_BUDGET.into());
    let x = query.max_x().unwrap_or_else(|error| panic!("{error}: {} on {:?}", game.cost, game.board))?;
    let hand = game.hand.iter().map(|(cost, tags)| Spell::new(cost).tags(tags)).collect();
    Some(Asked { game, query: query.x(x * game.share_for_x / 100), hand })
}

pub(crate) fn table(cards: &str, requests: &str, seed: u64) -> Table {
    let collection = Collection::new(&Catalog::read(std::fs::File::open(cards).expect(cards)).expect(cards));
    let mut dice = Dice::new(seed);
    let games = std::iter::repeat_with(|| collection.game(&mut dice));
    let games: Vec<_> = games.filter(|game| ask(game).is_some()).take(GAMES).collect();
    let asked: Vec<_> = games.iter().filter_map(ask).collect();
    let unit = families::mean_pay(requests);
    let mut table = vec![
        format!(
            "{GAMES} Commander boards, in units of {:.1} µs. Target: none past {TARGET}, and no error.",
            unit / 1e3
        ),
        format!(
            "{:<20}{:>10}{:>10}{:>10}{:>10}{:>10}{:>10}",
            "question", "mean", "median", "99th", "worst", "cut off", "errors"
        ),
    ];
    for (name, job) in JOBS {
        let answers: Vec<_> = asked.iter().map(job).collect();
        let times = families::sorted_times(PASSES, &asked, job);
        let mean = times.iter().sum::<f64>() / times.len() as f64 / unit;
        let [median, high, worst] = families::spread_of(&times).map(|nanos| nanos / unit);
        let cut_off =
            100.0 * answers.iter().filter(|&&answer| answer == Ok(false)).count() as f64 / GAMES as f64;
        let errors = answers.iter().filter(|answer| answer.is_err()).count();
        let verdict = if worst > TARGET || errors > 0 { "  missed" } else { "" };
        table.push(format!("{name:<20}{mean:>10.1}{median:>10.1}{high:>10.1}{worst:>10.1}{cut_off:>9.1}%{errors:>10}{verdict}"));
    }
    table
}
