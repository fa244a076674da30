//! Plays every order of activations out, with each copy of each source followed by itself.

use super::case::{Case, Spec, Sym, Takes};
use super::{Unit, spend, totals};
use std::collections::BTreeSet;

/// One copy of a source.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Permanent {
    pub source: usize,
    pub is_tapped: bool,
    pub is_gone: bool,
    /// It stands in for mana, which happens after all mana abilities. So it has to stay.
    pub must_stay: bool,
    /// A bit for each ability that it has used once.
    pub used_once: u8,
}

/// The game in the course of a payment or after it, and what it took to get there.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub pool: Vec<Unit>,
    pub permanents: Vec<Permanent>,
    pub life_total: i32,
    pub sacrificed: u32,
    pub life: u32,
    pub by_symbols: u32,
    pub consumed: u32,
    pub made: u32,
    pub utility: u32,
    /// Each use of a source: for one of its abilities, or to pay for another's.
    pub uses: Vec<(usize, Option<usize>)>,
    /// How often each source was tapped, used each ability once, and was given up.
    pub spent: Vec<[u32; 4]>,
    pub colors: u8,
}

/// What paid for an activation besides mana.
#[derive(Clone, Debug, Default)]
pub struct Paid {
    pub taps: Vec<usize>,
    pub sacrifices: Vec<usize>,
    pub life_for: Vec<usize>,
}

const TAPPED: usize = 0;
const GIVEN_UP: usize = 3;

impl State {
    pub fn floating(&self) -> Vec<char> {
        let mana = self.pool.iter().filter(|unit| !unit.is_cover);
        super::audit::sorted(mana.flat_map(|unit| unit.types.chars()))
    }

    pub fn activations_of(&self, source: usize) -> usize {
        self.uses.iter().filter(|(used, ability)| *used == source && ability.is_some()).count()
    }

    /// Where the next payment starts.
    pub fn afterward(&self) -> Self {
        let mana = self.pool.iter().filter(|unit| !unit.is_cover);
        Self {
            pool: super::audit::sorted(mana.map(|unit| Unit { part: None, ..unit.clone() })),
            permanents: self
                .permanents
                .iter()
                .map(|it| Permanent { must_stay: false, ..it.clone() })
                .collect(),
            life_total: self.life_total,
            spent: vec![[0; 4]; self.spent.len()],
            ..Self::default()
        }
    }

    fn give_up(&mut self, permanent: usize) {
        let source = self.permanents[permanent].source;
        self.permanents[permanent] = Permanent { source, is_gone: true, ..Permanent::default() };
        self.spent[source][GIVEN_UP] += 1;
    }

    fn tap(&mut self, permanent: usize) {
        self.permanents[permanent].is_tapped = true;
        self.spent[self.permanents[permanent].source][TAPPED] += 1;
    }
}

impl Case {
    pub fn start(&self) -> State {
        let copies = |(source, land): (usize, &super::case::Land)| {
            vec![Permanent { source, ..Permanent::default() }; land.count as usize]
        };
        State {
            pool: self.pool.clone(),
            permanents: self.sources.iter().enumerate().flat_map(copies).collect(),
            life_total: self.life,
            spent: vec![[0; 4]; self.sources.len()],
            ..State::default()
        }
    }

    /// Every state after one activation.
    pub fn activate(&self, state: &State, source: usize, ability: usize, option: &str) -> Vec<(State, Paid)> {
        let (land, mut results) = (&self.sources[source], Vec::new());
        let price = &land.abilities[ability];
        for (own, permanent) in state.permanents.iter().enumerate() {
            let is_used = match price.untapped {
                None => permanent.is_tapped,
                Some(how) => how == "once" && permanent.used_once >> ability & 1 != 0,
            };
            if permanent.source != source
                || permanent.is_gone
                || is_used
                || price.consumes && permanent.must_stay
            {
                continue;
            }
            let mut state = state.clone();
            match price.untapped {
                None => state.tap(own),
                Some("once") => {
                    state.permanents[own].used_once |= 1 << ability;
                    state.spent[source][1 + ability] += 1;
                }
                _ => {}
            }
            state.permanents[own].must_stay |= price.is_cover;
            if price.consumes {
                state.give_up(own);
            }
            state.uses.push((source, Some(ability)));
            state.consumed += u32::from(price.consumes);
            state.utility += u32::from(land.is_utility);
            let each_permanent = price.takes.iter().flat_map(|takes| std::iter::repeat_n(takes, takes.count));
            let ways = each_permanent.fold(vec![(state, Paid::default(), Vec::new())], |ways, takes| {
                ways.iter()
                    .flat_map(|(state, paid, taken)| self.take(state, paid, taken, own, takes))
                    .collect()
            });
            for (state, paid, _) in ways {
                self.pay_fee(&state, &paid, (source, ability, option), &mut results);
            }
        }
        results
    }

    /// Each way to take one more permanent for an ability of `own`. Those that are `taken` pay for it already.
    fn take(
        &self,
        state: &State,
        paid: &Paid,
        taken: &[usize],
        own: usize,
        takes: &Takes,
    ) -> Vec<(State, Paid, Vec<usize>)> {
        let mut ways = Vec::new();
        for (payer, permanent) in state.permanents.iter().enumerate() {
            let land = &self.sources[permanent.source];
            let is_of_a_kind = takes.kinds.iter().any(|kind| kind.iter().all(|tag| land.tags.contains(tag)));
            let is_free = if takes.sacrifices { !permanent.must_stay } else { !permanent.is_tapped };
            let is_barred = permanent.is_gone || taken.contains(&payer) || takes.is_other && payer == own;
            if land.tags.is_empty() || !is_of_a_kind || !is_free || is_barred {
                continue;
            }
            let (mut state, mut paid) = (state.clone(), paid.clone());
            if takes.sacrifices {
                state.give_up(payer);
                state.sacrificed += 1;
                paid.sacrifices.push(permanent.source);
            } else {
                state.tap(payer);
                state.utility += 1;
                paid.taps.push(permanent.source);
            }
            if payer != own || !takes.sacrifices {
                state.uses.push((permanent.source, None));
                state.utility += u32::from(land.is_utility);
            }
            ways.push((state, paid, [taken, &[payer]].concat()));
        }
        ways
    }

    fn pay_fee(
        &self,
        state: &State,
        paid: &Paid,
        (source, ability, option): (usize, usize, &str),
        results: &mut Vec<(State, Paid)>,
    ) {
        let land = &self.sources[source];
        let price = &land.abilities[ability];
        let (covers, mana): (Vec<_>, Vec<_>) = state.pool.iter().cloned().partition(|unit| unit.is_cover);
        for choice in 0..1 << price.fee.len() {
            let (life_for, by_mana): (Vec<_>, Vec<_>) =
                (0..price.fee.len()).partition(|at| choice >> at & 1 != 0);
            let takes_life = |&at: &usize| matches!(price.fee[at], Sym::Typed(it) if it.contains(|c| self.life_colors.contains(c)));
            let life = price.life + 2 * life_for.len() as u32;
            if !life_for.iter().all(takes_life) || life > 0 && state.life_total < life as i32 {
                continue;
            }
            let cost = by_mana.iter().map(|&at| price.fee[at]).collect();
            let payee = Spec { cost, is_ability: true, tags: land.tags.clone(), ..Spec::default() };
            for (needs, _) in totals(&payee, "") {
                for (pool, _) in spend(&mana, &needs, &payee) {
                    let made = price.units(option, land);
                    let mut state = State { pool, ..state.clone() };
                    state.life += life + price.damage;
                    state.life_total += price.gain as i32 - (life + price.damage) as i32;
                    state.made += made.len().saturating_sub(needs.len()) as u32;
                    state.pool.extend(made.into_iter().chain(covers.clone()));
                    state.pool.sort();
                    state.permanents.sort();
                    state.uses.sort();
                    results.push((state, Paid { life_for: life_for.clone(), ..paid.clone() }));
                }
            }
        }
    }

    /// Whether a player who began with `start` life can pay this much for symbols, and end the payment there.
    pub fn can_end(&self, state: &State, by_symbols: u32) -> bool {
        let left = state.life_total - by_symbols as i32;
        (by_symbols == 0 || left >= 0) && (self.lethal || left >= self.life.min(1))
    }

    /// Every way to pay for all of the spells out of a state's pool.
    pub fn finish(&self, state: State, spells: &[Spec]) -> Vec<State> {
        let start = BTreeSet::from([(state.pool.clone(), 0, 0)]);
        let paid = spells.iter().fold(start, |ways, spec| {
            let mut next = BTreeSet::new();
            for (needs, more) in totals(spec, self.life_colors) {
                for (pool, life, _) in ways.iter().filter(|way| self.can_end(&state, way.1 + more)) {
                    next.extend(
                        spend(pool, &needs, spec)
                            .into_iter()
                            .map(|(pool, colors)| (pool, life + more, colors)),
                    );
                }
            }
            next
        });
        let end = |(pool, by_symbols, colors): (_, u32, _)| {
            let (life, life_total) = (state.life + by_symbols, state.life_total - by_symbols as i32);
            State { pool, life, life_total, by_symbols, colors, ..state.clone() }
        };
        paid.into_iter().filter(|way| self.can_end(&state, way.1)).map(end).collect()
    }

    /// Every activation that a state allows, with its ability and its option.
    pub fn next(&self, state: &State) -> Vec<(State, Paid, (usize, usize, &'static str))> {
        let mut next = Vec::new();
        for (source, land) in self.sources.iter().enumerate() {
            for (ability, price) in land.abilities.iter().enumerate() {
                for &option in &price.options {
                    let ways = self.activate(state, source, ability, option).into_iter();
                    next.extend(ways.map(|(state, paid)| (state, paid, (source, ability, option))));
                }
            }
        }
        next
    }

    /// Every state that some activations lead to.
    pub fn states_from(&self, start: impl IntoIterator<Item = State>) -> BTreeSet<State> {
        let (mut seen, mut stack) = (BTreeSet::new(), Vec::from_iter(start));
        while let Some(state) = stack.pop() {
            if !seen.contains(&state) {
                stack.extend(self.next(&state).into_iter().map(|(state, ..)| state));
                seen.insert(state);
            }
        }
        seen
    }

    pub fn states(&self) -> BTreeSet<State> {
        self.states_from([self.start()])
    }

    /// Every way to pay for all of the spells.
    pub fn outcomes(&self, spells: &[Spec]) -> Vec<State> {
        self.states().into_iter().flat_map(|state| self.finish(state, spells)).collect()
    }
}
