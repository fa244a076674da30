//! Plays a hand in every way, one action and one mana at a time. It shares nothing with the library.

use super::cards::{Card, Color, Sort::*, cost};
use std::collections::BTreeSet;

const COLORLESS: Color = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mana {
    color: Color,
    is_snow: bool,
    is_for_creatures: bool,
}

/// A card on the battlefield, with the color or face that was chosen for it.
type Permanent = (Card, Color);

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    hand: Vec<Card>,
    library: Vec<Card>,
    battlefield: Vec<Permanent>,
    /// The abilities that can still be used this turn: for each permanent, its fees and what they give.
    untapped: Vec<Vec<(String, Vec<Mana>)>>,
    pool: Vec<Mana>,
}

fn is_land(card: Card) -> bool {
    card.0 < Dork
}

fn has_type((sort, a, b): Card, color: Color) -> bool {
    matches!(sort, Basic | SnowBasic) && a == color
        || matches!(sort, Shock | Tango) && (a == color || b == color)
}

fn is_basic(card: Card) -> bool {
    matches!(card.0, Basic | SnowBasic)
}

fn without<T: Clone>(items: &[T], at: usize) -> Vec<T> {
    [&items[..at], &items[at + 1..]].concat()
}

/// Each pool that can be left after paying these symbols, which stand without their braces.
fn pay(pool: &[Mana], symbols: &[&str], is_creature: bool) -> BTreeSet<Vec<Mana>> {
    let Some((&first, rest)) = symbols.split_first() else { return [pool.to_vec()].into() };
    let instead = |symbols: &[&str]| pay(pool, &[symbols, rest].concat(), is_creature);
    match first.split_once('/') {
        Some((_, "P")) => return instead(&[]),
        Some((one, other)) => return &instead(&[one]) | &instead(&[other]),
        None if let Ok(number) = first.parse() => return instead(&vec!["any"; number]),
        None => {}
    }
    let pays = |mana: &Mana| {
        (first == "any" || first == "S" && mana.is_snow || first == &"WUBRGC"[mana.color..=mana.color])
            && (is_creature || !mana.is_for_creatures)
    };
    (0..pool.len())
        .filter(|&at| pays(&pool[at]))
        .flat_map(|at| pay(&without(pool, at), rest, is_creature))
        .collect()
}

pub(super) fn pools_after(pool: &[Mana], cost: &str, is_creature: bool) -> BTreeSet<Vec<Mana>> {
    pay(pool, &cost.split(['{', '}']).filter(|symbol| !symbol.is_empty()).collect::<Vec<_>>(), is_creature)
}

impl State {
    fn lands(&self) -> impl Iterator<Item = Card> {
        self.battlefield.iter().map(|&(card, _)| card).filter(|&card| is_land(card))
    }

    fn abilities(&self, ((sort, a, b), chosen): Permanent, is_last: bool) -> Vec<(String, Vec<Mana>)> {
        let plain = |color| Mana { color, is_snow: sort == SnowBasic, is_for_creatures: false };
        let paid =
            |fee: &str, colors: &[Color]| (fee.to_owned(), colors.iter().copied().map(plain).collect());
        let either = |colors: &[Color]| colors.iter().map(|&color| paid("", &[color])).collect::<Vec<_>>();
        let two = || paid("", &[COLORLESS; 2]);
        let hybrid = format!("{}/{}", &"WUB"[a..=a], &"WUB"[b..=b]);
        match sort {
            Basic | SnowBasic | Dork | Mox | Diamond | Modal => either(&[a]),
            Verge if !self.lands().any(|land| has_type(land, a) || has_type(land, b)) => either(&[a]),
            Tapland | Shock | Tango | Check | Fast | Slow | Snarl | Verge => either(&[a, b]),
            Pain => either(&[a, b, COLORLESS]),
            Filter => vec![
                paid("", &[COLORLESS]),
                paid(&hybrid, &[a, a]),
                paid(&hybrid, &[a, b]),
                paid(&hybrid, &[b, b]),
            ],
            Bounce => vec![paid("", &[a, b])],
            Pathway => either(&[chosen]),
            Thriving => either(&[a, chosen]),
            Tomb | Ring => vec![two()],
            Temple if self.lands().count() >= 3 => vec![two()],
            Vein if is_last => vec![two()],
            Cavern if is_last => {
                let limited = |color| (String::new(), vec![Mana { is_for_creatures: true, ..plain(color) }]);
                (0..3).map(limited).chain(either(&[COLORLESS])).collect()
            }
            Vein | Cavern | Landscape => either(&[COLORLESS]),
            Field => (0..3).map(|color| paid("", &[color; 3])).collect(),
            Signet => vec![paid("1", &[a, b])],
            Petal if is_last => either(&[0, 1, 2]),
            Prism => (0..3).map(|color| paid("1", &[color])).collect(),
            _ => Vec::new(),
        }
    }

    fn enters_untapped(&self, (sort, a, b): Card) -> bool {
        let is_named = |card: Card| has_type(card, a) || has_type(card, b);
        match sort {
            Tapland | Bounce | Thriving | Field | Modal | Dork | Diamond => false,
            Tango => self.lands().filter(|&land| is_basic(land)).count() >= 2,
            Check => self.lands().any(is_named),
            Fast => self.lands().count() <= 2,
            Slow => self.lands().count() >= 2,
            Snarl => self.hand.iter().copied().any(is_named),
            _ => true,
        }
    }

    /// Each permanent that a card can become, with whether it is untapped, and the state that it then enters.
    fn arrivals(&self, at: usize) -> Vec<(Self, Permanent, bool)> {
        let (card @ (sort, a, b), rest) =
            (self.hand[at], Self { hand: without(&self.hand, at), ..self.clone() });
        let choices = match sort {
            Pathway => vec![a, b],
            Thriving => vec![0, 1, 2],
            Fetch | Wilds | Passage | Growth | Blank => vec![],
            _ => vec![a],
        };
        let mut arrivals: Vec<_> = choices
            .iter()
            .map(|&chosen| (rest.clone(), (card, chosen), rest.enters_untapped(card)))
            .collect();
        for (at, &land) in self.library.iter().enumerate() {
            let is_untapped = match sort {
                Fetch if has_type(land, a) || has_type(land, b) => rest.enters_untapped(land),
                Wilds | Landscape | Growth if is_basic(land) => false,
                Passage if is_basic(land) => rest.lands().count() + 1 >= 3,
                _ => continue,
            };
            arrivals.push((
                Self { library: without(&self.library, at), ..rest.clone() },
                (land, land.1),
                is_untapped,
            ));
        }
        arrivals
    }

    /// The states after this turn's land, or after none.
    fn land_drops(&self, is_last: bool) -> Vec<Self> {
        let untap = |state: &Self, count: usize| {
            let untapped =
                state.battlefield[..count].iter().map(|&one| state.abilities(one, is_last)).collect();
            Self { untapped, pool: Vec::new(), ..state.clone() }
        };
        let (mut states, before) = (vec![untap(self, self.battlefield.len())], self.battlefield.len());
        for at in (0..self.hand.len()).filter(|&at| is_land(self.hand[at])) {
            for (mut state, land @ ((sort, ..), _), is_untapped) in self.arrivals(at) {
                state.battlefield.push(land);
                let mut after = vec![untap(&state, before + usize::from(is_untapped))];
                for _ in 0..usize::from(sort == Bounce) + 2 * usize::from(sort == Field) {
                    after = after.iter().flat_map(|state| state.losing_a_land(sort == Bounce)).collect();
                }
                states.extend(after);
            }
        }
        states
    }

    /// The land is tapped first, so its ability stays for this turn.
    fn losing_a_land(&self, returns: bool) -> Vec<Self> {
        let others = (0..self.battlefield.len() - 1).filter(|&at| is_land(self.battlefield[at].0));
        let lose = |at: usize| Self {
            hand: self.hand.iter().copied().chain(returns.then_some(self.battlefield[at].0)).collect(),
            battlefield: without(&self.battlefield, at),
            ..self.clone()
        };
        others.map(lose).collect()
    }

    /// The states after one activation or one spell.
    fn actions(&self, is_last: bool) -> Vec<Self> {
        let mut states = Vec::new();
        let spells = (0..self.hand.len()).filter(|&at| !is_land(self.hand[at]) && self.hand[at].0 != Blank);
        let has_use = is_last || spells.clone().next().is_some();
        for (at, abilities) in self.untapped.iter().enumerate().filter(|_| has_use) {
            for (fee, mana) in abilities {
                let pools =
                    pools_after(&self.pool, fee, false).into_iter().map(|pool| [&pool[..], mana].concat());
                states.extend(pools.map(|pool| Self {
                    pool,
                    untapped: without(&self.untapped, at),
                    ..self.clone()
                }));
            }
        }
        for at in spells {
            for pool in pools_after(&self.pool, &cost(self.hand[at]).unwrap(), false) {
                for (mut state, permanent, is_untapped) in self.arrivals(at) {
                    state.untapped.extend(is_untapped.then(|| state.abilities(permanent, is_last)));
                    state.battlefield.push(permanent);
                    states.push(Self { pool: pool.clone(), ..state });
                }
            }
        }
        states
    }

    fn sorted(mut self) -> Self {
        (
            self.hand.sort(),
            self.library.sort(),
            self.battlefield.sort(),
            self.untapped.sort(),
            self.pool.sort(),
        );
        self
    }
}

/// Every pool that there can be on the last turn. `draws` has a card for each turn.
pub(super) fn pools(opening: &[Card], draws: &[Card], library: &[Card]) -> BTreeSet<Vec<Mana>> {
    let mut states =
        BTreeSet::from([State { hand: opening.to_vec(), library: library.to_vec(), ..State::default() }]);
    for (turn, &drawn) in (1..).zip(draws) {
        let is_last = turn == draws.len();
        let draw = |state: State| {
            State { hand: [&state.hand[..], &[drawn]].concat(), untapped: vec![], pool: vec![], ..state }
                .sorted()
        };
        let starts: BTreeSet<_> = std::mem::take(&mut states).into_iter().map(draw).collect();
        let mut waiting: Vec<_> = starts.iter().flat_map(|state| state.land_drops(is_last)).collect();
        while let Some(state) = waiting.pop().map(State::sorted) {
            if states.insert(state.clone()) {
                waiting.extend(state.actions(is_last));
            }
        }
    }
    states.into_iter().map(|state| state.pool).collect()
}
