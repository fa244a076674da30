//! An exhaustive reference for the solver. It shares no logic with the library: it has its own data,
//! commits every mana at once, and tries everything.

pub mod audit;
pub mod case;
pub mod laws;
pub mod play;

use case::{Limits, Spec, Sym};
use std::collections::BTreeSet;

pub const COLORS: &str = "WUBRG";

/// One mana in the pool, or one stand-in for a mana.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unit {
    /// One letter for mana. For a stand-in, the colors that it covers.
    pub types: String,
    pub is_cover: bool,
    pub snow: bool,
    pub limits: Limits,
    /// The tags of its source, and its index if it was in the pool from the start.
    pub origin: Vec<&'static str>,
    pub part: Option<usize>,
}

/// One mana of a total cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Type(char),
    Snow,
    X,
    Generic,
    /// Generic, in the increase that has a tag of its own.
    Tagged,
}

/// Whether a unit pays a need of a spell or an ability.
pub fn pays(unit: &Unit, need: Need, spec: &Spec) -> bool {
    let counts_as = |wanted: char| match spec.spend_as {
        Some(true) => true,
        Some(false) if wanted != 'C' => true,
        _ => unit.types.contains(wanted),
    };
    let fits = match need {
        Need::Generic | Need::X | Need::Tagged if unit.limits.nongeneric => false,
        Need::Generic | Need::Tagged => true,
        Need::X => unit.is_cover || spec.x_types.is_none_or(|types| types.chars().any(counts_as)),
        Need::Snow => unit.snow && !unit.is_cover,
        Need::Type(wanted) if unit.is_cover => unit.types.contains(wanted),
        Need::Type(wanted) => counts_as(wanted),
    };
    let is_allowed = |(of_ability, tags): &(bool, Vec<&str>)| {
        *of_ability == spec.is_ability
            && tags.iter().all(|tag| spec.tags.contains(tag) || (need, *tag) == (Need::Tagged, "b"))
    };
    let is_accepted = unit.is_cover || spec.accepts.iter().all(|tag| unit.origin.contains(tag));
    fits && is_accepted && unit.limits.only.as_ref().is_none_or(|uses| uses.iter().any(is_allowed))
}

/// Each way to announce a symbol, as its mana and its life.
pub fn announcements(symbol: &Sym, spec: &Spec) -> Vec<(Vec<Need>, u32)> {
    let each = |types: &str| types.chars().map(|kind| (vec![Need::Type(kind)], 0)).collect::<Vec<_>>();
    match *symbol {
        Sym::Generic(number) => vec![(vec![Need::Generic; number as usize], 0)],
        Sym::X => vec![(vec![Need::X; spec.x as usize], 0)],
        Sym::Y => vec![(vec![Need::Generic; spec.y as usize], 0)],
        Sym::Snow => vec![(vec![Need::Snow], 0)],
        Sym::Typed(types) => each(types),
        Sym::Two(color) => [each(color), vec![(vec![Need::Generic; 2], 0)]].concat(),
        Sym::Phyrexian(types) => [each(types), vec![(vec![], 2)]].concat(),
    }
}

type Totals = BTreeSet<(Vec<Need>, u32)>;

fn announce<'a>(symbols: impl Iterator<Item = &'a Sym>, spec: &Spec) -> Totals {
    symbols.fold(Totals::from([(vec![], 0)]), |totals, symbol| {
        let mut longer = Totals::new();
        for ((needs, life), (more, more_life)) in
            totals.iter().flat_map(|t| announcements(symbol, spec).into_iter().map(move |a| (t, a)))
        {
            let mut needs = [needs.clone(), more].concat();
            needs.sort();
            longer.insert((needs, life + more_life));
        }
        longer
    })
}

/// Every result of taking one mana of a reduction off a total.
fn reduce_by(needs: &[Need], by: Need, colored_only: bool) -> Vec<Vec<Need>> {
    let without =
        |need| needs.iter().position(|&n| n == need).map(|at| [&needs[..at], &needs[at + 1..]].concat());
    let generic: Vec<_> = [Need::X, Need::Generic, Need::Tagged].into_iter().filter_map(without).collect();
    match by {
        Need::Type(_) if needs.contains(&by) => without(by).into_iter().collect(),
        Need::Type(_) if colored_only => vec![needs.to_vec()],
        _ if generic.is_empty() => vec![needs.to_vec()],
        _ => generic,
    }
}

fn reduce(needs: Vec<Need>, reductions: &[(Vec<Sym>, bool)], spec: &Spec) -> BTreeSet<Vec<Need>> {
    let mut results = BTreeSet::from_iter(reductions.is_empty().then(|| needs.clone()));
    for (first, (by, colored_only)) in reductions.iter().enumerate() {
        let rest = [&reductions[..first], &reductions[first + 1..]].concat();
        for (units, _) in announce(by.iter(), spec).into_iter().filter(|(_, life)| *life == 0) {
            let step =
                |all: Vec<Vec<Need>>, &by| all.iter().flat_map(|n| reduce_by(n, by, *colored_only)).collect();
            units
                .iter()
                .fold(vec![needs.clone()], step)
                .into_iter()
                .for_each(|left| results.extend(reduce(left, &rest, spec)));
        }
    }
    results
}

/// The mana of the increase that has a tag of its own.
pub fn tagged_needs(spec: &Spec) -> Vec<Need> {
    spec.tagged
        .iter()
        .flat_map(|symbol| announcements(symbol, spec).remove(0).0)
        .map(|_| Need::Tagged)
        .collect()
}

/// Every total that a spell can come to, with the life that its symbols take.
pub fn totals(spec: &Spec, life_colors: &str) -> Totals {
    let mut totals = Totals::new();
    for (needs, life) in announce(spec.cost.iter().chain(&spec.increase), spec) {
        for mut needs in reduce([needs, tagged_needs(spec)].concat(), &spec.reductions, spec) {
            needs.resize(needs.len().max(spec.minimum as usize), Need::Generic);
            let mut ways = vec![(Vec::new(), life)];
            for need in needs {
                let by_life = matches!(need, Need::Type(color) if life_colors.contains(color));
                let with_life =
                    ways.iter().filter(|_| by_life).map(|(needs, life)| (needs.clone(), life + 2));
                let with_life: Vec<_> = with_life.collect();
                ways.iter_mut().for_each(|(needs, _)| needs.push(need));
                ways.extend(with_life);
            }
            totals.extend(ways);
        }
    }
    totals
}

/// Every pool that can be left after paying, with the colors spent as bits.
pub fn spend(pool: &[Unit], needs: &[Need], spec: &Spec) -> BTreeSet<(Vec<Unit>, u8)> {
    let start = BTreeSet::from_iter((needs.len() <= pool.len()).then(|| (pool.to_vec(), 0)));
    needs.iter().fold(start, |states, &need| {
        let mut next = BTreeSet::new();
        for (pool, colors) in &states {
            for (at, unit) in pool.iter().enumerate().filter(|(_, unit)| pays(unit, need, spec)) {
                let color = COLORS.find(&unit.types).filter(|_| !unit.is_cover).map_or(0, |index| 1 << index);
                next.insert(([&pool[..at], &pool[at + 1..]].concat(), colors | color));
            }
        }
        next
    })
}
