//! The results of a simulation, as numbers, JSON and text.

use crate::framework::{Metrics, Outcome, Transition};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fmt::{self, Display};

/// The results of a simulation. All but `seconds` is the same on every run.
///
/// It serializes with `games`, `wins` (by player), `draws`, `decisions` and `seconds`, then the details.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// How many games were played.
    pub games: u64,
    /// The games that no player won or lost, the next two sorts included.
    pub draws: u64,
    /// The games that were stopped at a limit.
    pub endless: u64,
    /// The games that could not go on, because no action was legal. That is a fault of the game.
    pub stalled: u64,
    /// The moves that were chosen among two or more.
    pub decisions: u64,
    /// The time that the run took, dealing included.
    pub seconds: f64,
    /// The results of each player, in the order given.
    pub players: Vec<Standing>,
    /// The results of each side, by name.
    pub sides: Vec<Standing>,
}

/// How one player or side did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// How many games it played. Against itself, a game counts twice.
    pub games: u64,
    /// How many it won.
    pub wins: u64,
    /// Its lifecycle metrics, if they were asked for.
    pub metrics: Metrics,
    /// Its games and its wins in each deal.
    deals: BTreeMap<u64, [u64; 2]>,
}

impl Standing {
    pub(super) fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    #[inline]
    pub(super) fn count(&mut self, has_won: bool, metrics: Option<&Metrics>) {
        (self.games, self.wins) = (self.games + 1, self.wins + u64::from(has_won));
        metrics.inspect(|metrics| self.metrics.merge(metrics));
    }

    /// All its games so far were of the deal with this number.
    pub(super) fn close_deal(&mut self, number: u64) {
        self.deals.insert(number, [self.games, self.wins]);
    }

    fn merge(&mut self, other: &Self) {
        for (&number, [games, wins]) in &other.deals {
            let known = self.deals.entry(number).or_default();
            *known = [known[0] + games, known[1] + wins];
        }
        (self.games, self.wins) = (self.games + other.games, self.wins + other.wins);
        self.metrics.merge(&other.metrics);
    }

    /// The share of its games that it won.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// How many independent games its own are worth. Those of one deal share its luck, and the spread between
    /// deals shows how much.
    fn effective_games(&self) -> f64 {
        let (games, rate, deals) = (self.games as f64, self.win_rate(), self.deals.len() as f64);
        let surprise = |&[games, wins]: &[u64; 2]| (wins as f64 - rate * games as f64).powi(2);
        let variance = self.deals.values().map(surprise).sum::<f64>() / (games * games);
        let estimate = if variance > 0.0 { rate * (1.0 - rate) / variance } else { games };
        // A spread is itself unsure when there are few deals.
        (estimate * (deals - 1.0) / (deals + 1.0)).max(deals).min(games)
    }

    /// The 95% Wilson interval of the win rate, with the games of each deal as a cluster.
    pub fn interval(&self) -> (f64, f64) {
        crate::interval::wilson(self.win_rate(), self.effective_games())
    }

    fn json(&self) -> Value {
        let Self { name, games, wins, metrics, .. } = self;
        let mut value = json!({ "name": name, "games": games, "wins": wins, "interval": self.interval() });
        if metrics.games() > 0 {
            let transitions = Transition::ALL
                .map(|class| (format!("{class:?}").to_lowercase(), metrics.transitions(class)));
            let by_turn = metrics.gauges().iter().enumerate();
            let by_turn = by_turn
                .map(|(gauge, name)| (*name, Value::from_iter(metrics.by_turn(gauge).map(|(_, mean)| mean))));
            value["lifecycle"] = json!({
                "transitions": Value::from_iter(transitions),
                "lifespan": metrics.lifespan(),
                "by_turn": Value::from_iter(by_turn),
            });
        }
        value
    }
}

impl Report {
    #[inline]
    pub(super) fn count(&mut self, outcome: Option<Outcome>, decisions: u64) {
        (self.games, self.decisions) = (self.games + 1, self.decisions + decisions);
        self.draws += u64::from(!matches!(outcome, Some(Outcome::Won(_) | Outcome::Lost)));
        self.endless += u64::from(outcome == Some(Outcome::Endless));
        self.stalled += u64::from(outcome.is_none());
    }

    /// This report with that of other games of the same simulation.
    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        (self.games, self.decisions) = (self.games + other.games, self.decisions + other.decisions);
        (self.draws, self.endless) = (self.draws + other.draws, self.endless + other.endless);
        (self.stalled, self.seconds) = (self.stalled + other.stalled, self.seconds + other.seconds);
        self.players.iter_mut().zip(&other.players).for_each(|(standing, more)| standing.merge(more));
        for side in other.sides {
            match self.sides.binary_search_by(|known| known.name.cmp(&side.name)) {
                Ok(known) => self.sides[known].merge(&side),
                Err(place) => self.sides.insert(place, side),
            }
        }
        self
    }

    /// A table of win rates with their intervals.
    pub fn win_rates(standings: &[Standing]) -> impl Display {
        fmt::from_fn(move |f| {
            let width = standings.iter().map(|standing| standing.name.chars().count()).max().unwrap_or(0);
            writeln!(f, "  {:width$}  {:>9}  {:>6}  95% interval", "", "wins", "rate")?;
            standings.iter().try_for_each(|standing @ Standing { name, wins, .. }| {
                let ((low, high), rate) = (standing.interval(), standing.win_rate());
                let [rate, low, high] = [rate, low, high].map(|share| 100.0 * share);
                writeln!(f, "  {name:width$}  {wins:9}  {rate:5.1}%  {low:.1} to {high:.1}%")
            })
        })
    }

    /// A table of lifecycle metrics, and a chart by turn of each gauge.
    pub fn lifecycle(standings: &[Standing]) -> impl Display {
        fmt::from_fn(move |f| {
            let gauges = standings.first().map_or(&[][..], |standing| standing.metrics.gauges());
            let width = gauges.iter().map(|name| name.len() + 9).fold(24, usize::max);
            let row = |f: &mut fmt::Formatter<'_>, title: &str, cell: &dyn Fn(&Standing) -> String| {
                let cells = standings
                    .iter()
                    .map(|standing| format!("{:>1$}", cell(standing), standing.name.len().max(8) + 2));
                writeln!(f, "  {title:width$}{}", cells.collect::<String>())
            };
            row(f, "", &|standing| standing.name.clone())?;
            for class in Transition::ALL {
                row(f, &format!("{class:?} per game"), &|standing| {
                    format!("{:.2}", standing.metrics.transitions(class))
                })?;
            }
            row(f, "average card lifespan", &|standing| format!("{:.2}", standing.metrics.lifespan()))?;
            for (gauge, name) in gauges.iter().enumerate() {
                row(f, &format!("{name} per turn"), &|standing| {
                    format!("{:.2}", standing.metrics.average(gauge))
                })?;
            }
            gauges.iter().enumerate().try_for_each(|(gauge, name)| chart(f, standings, gauge, name))
        })
    }
}

/// Bars for the turns that at least one game in twenty reached.
fn chart(f: &mut fmt::Formatter<'_>, standings: &[Standing], gauge: usize, name: &str) -> fmt::Result {
    const ROWS: usize = 20;
    let common = |standing: &Standing| -> Vec<f64> {
        let turns = standing.metrics.by_turn(gauge).take_while(|(games, _)| games * 20 >= standing.games);
        turns.map(|(_, mean)| mean).collect()
    };
    let columns: Vec<_> = standings.iter().map(common).collect();
    let (turns, width) =
        (columns.iter().map(Vec::len).max().unwrap_or(0), (72 / columns.len().max(1)).clamp(12, 40));
    let highest = columns.iter().flatten().copied().fold(f64::MIN_POSITIVE, f64::max);
    let titles: String = standings.iter().map(|standing| format!("  {:width$}", standing.name)).collect();
    writeln!(f, "\n{name}, after each own turn\n  turn{}", titles.trim_end())?;
    for turn in (0..turns).step_by(turns.div_ceil(ROWS).max(1)) {
        let bar = |&mean: &f64| {
            format!("{mean:5.1} {}", "█".repeat((mean / highest * (width - 6) as f64).round() as usize))
        };
        let bars: String = columns
            .iter()
            .map(|column| format!("  {:width$}", column.get(turn).map_or(String::new(), bar)))
            .collect();
        writeln!(f, "  {:4}{}", turn + 1, bars.trim_end())?;
    }
    Ok(())
}

/// The totals, and the players' win rates.
impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, draws, endless, stalled, decisions, seconds, .. } = self;
        let [games_a_second, decisions_a_second] =
            [games, decisions].map(|&count| count as f64 / seconds.max(1e-9));
        writeln!(
            f,
            "{games} games in {seconds:.2} s: {games_a_second:.0} games and {decisions_a_second:.0} decisions a second"
        )?;
        write!(f, "\n{}", Self::win_rates(&self.players))?;
        let oddities =
            [(draws, "drawn"), (endless, "of them stopped at a limit"), (stalled, "of them stalled")];
        oddities
            .into_iter()
            .filter(|(count, _)| **count > 0)
            .try_for_each(|(count, what)| writeln!(f, "  {count} {what}"))
    }
}

impl Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let details = |standings: &[Standing]| Value::from_iter(standings.iter().map(Standing::json));
        serializer.collect_map([
            ("games", json!(self.games)),
            ("wins", Value::from_iter(self.players.iter().map(|player| player.wins))),
            ("draws", json!(self.draws)),
            ("decisions", json!(self.decisions)),
            ("seconds", json!(self.seconds)),
            ("endless", json!(self.endless)),
            ("stalled", json!(self.stalled)),
            ("players", details(&self.players)),
            ("sides", details(&self.sides)),
        ])
    }
}
