//! The first try: paying from the [singles](super::source::Source::single) alone.
//!
//! The cost is read backward, colored symbols first, and each takes the single that will be missed least.

use super::source::{first_type, usefulness};
use super::{Answer, PHYREXIAN_LIFE, Question, Tap, count};
use crate::rules::mana::ManaCounts;
use crate::{ManaTypes, SymbolKind};

/// The payment from singles, unless there is none or the search might do better.
pub(super) fn pay(question: &Question<'_>) -> Option<Answer> {
    if question.is_modified() || count(question.cost, SymbolKind::Snow) > 0 {
        return None;
    }
    let mut pass = Pass { untapped: Vec::new(), tapped: Vec::new(), accepted: ManaTypes::empty() };
    let mut others = Vec::new();
    for (entry, details) in question.board.iter().enumerate() {
        match details.source.single().filter(|_| details.count == 1) {
            Some(types) => pass.untapped.push(Single { entry, types, is_snow: details.source.is_snow }),
            None => others.push(details.source),
        }
    }
    let colored = Colored::best(question, &pass.untapped)?;
    if pass.pay_colored_symbols(question, colored.phyrexians)? != colored {
        return None;
    }
    let doubled = count(question.cost, SymbolKind::TwoHybrid) - colored.two_hybrids;
    for _ in 0..generic_mana(question) + 2 * doubled {
        pass.take(ManaTypes::all());
    }
    let life = PHYREXIAN_LIFE * (count(question.cost, SymbolKind::Phyrexian) - colored.phyrexians);
    let most_useful = pass.tapped.iter().map(|paid| usefulness(paid.single.types)).max().unwrap_or(0);
    let has_rival = others.iter().any(|other| !other.is_last_resort() && other.usefulness() < most_useful);
    let is_ideal = others.is_empty() || (life == 0 && doubled == 0 && !has_rival);
    let tap = |Paid { single, symbol }: &Paid| Tap {
        entry: single.entry,
        adds: ManaCounts::of(first_type(single.types & *symbol), 1),
        ..Tap::default()
    };
    is_ideal.then(|| Answer { taps: pass.tapped.iter().map(tap).collect(), life })
}

/// The numbers of the cost, and X.
fn generic_mana(question: &Question<'_>) -> u32 {
    let numbers: u32 = question.cost.iter().map(|symbol| symbol.number()).sum();
    numbers + question.x * count(question.cost, SymbolKind::X)
}

#[derive(Clone, Copy)]
struct Single {
    entry: usize,
    types: ManaTypes,
    is_snow: bool,
}

/// How many of the symbols with another way to be paid get one mana of their color.
#[derive(Default, PartialEq)]
struct Colored {
    phyrexians: u32,
    two_hybrids: u32,
}

impl Colored {
    /// The counts that take the least life and then the least mana, if the singles can pay at all.
    fn best(question: &Question<'_>, singles: &[Single]) -> Option<Self> {
        use SymbolKind::{Phyrexian, TwoHybrid, Typed};
        let count = |kind| i64::from(count(question.cost, kind));
        let numbers: i64 = question.cost.iter().map(|symbol| i64::from(symbol.number())).sum();
        // By Hall's theorem, how many symbols of these kinds must go without their color.
        let shortage = |kinds: &[SymbolKind]| {
            let in_set = |set: ManaTypes| {
                let symbols = question.cost.iter().filter(|symbol| kinds.contains(&symbol.kind()));
                let demand = symbols.filter(|symbol| set.contains(symbol.types())).count() as i64;
                let supply = singles.iter().filter(|single| single.types.intersects(set)).count() as i64;
                demand + if set.is_all() { numbers } else { 0 } - supply
            };
            (1..64).map(ManaTypes::from_bits_retain).map(in_set).fold(0, i64::max)
        };
        if shortage(&[Typed]) > 0 {
            return None;
        }
        let most_phyrexians = count(Phyrexian) - shortage(&[Typed, Phyrexian]);
        let most_two_hybrids = count(TwoHybrid) - shortage(&[Typed, TwoHybrid]);
        let most_of_both = count(Phyrexian) + count(TwoHybrid) - shortage(&[Typed, Phyrexian, TwoHybrid]);
        let two_hybrids_beside = |phyrexians: i64| most_two_hybrids.min(most_of_both - phyrexians);
        // The mana that is left if every Phyrexian symbol takes life, and every `{2/W}` two mana.
        let spare =
            singles.len() as i64 - i64::from(generic_mana(question)) - count(Typed) - 2 * count(TwoHybrid);
        let fewest = (count(Phyrexian) - i64::from(question.spare_life / PHYREXIAN_LIFE)).max(0);
        if fewest > most_phyrexians || spare - fewest + two_hybrids_beside(fewest) < 0 {
            return None;
        }
        let phyrexians = most_phyrexians.min(spare + most_two_hybrids).min((spare + most_of_both) / 2);
        Some(Self { phyrexians: phyrexians as u32, two_hybrids: two_hybrids_beside(phyrexians) as u32 })
    }
}

/// A tapped single, and the types that its symbol accepts.
struct Paid {
    single: Single,
    symbol: ManaTypes,
}

struct Pass {
    untapped: Vec<Single>,
    tapped: Vec<Paid>,
    /// Every type that the symbols tried so far accept.
    accepted: ManaTypes,
}

impl Pass {
    fn pay_colored_symbols(&mut self, question: &Question<'_>, most_phyrexians: u32) -> Option<Colored> {
        let backward = |kind| {
            question
                .cost
                .iter()
                .rev()
                .filter(move |symbol| symbol.kind() == kind)
                .map(|symbol| symbol.types())
        };
        if !backward(SymbolKind::Typed).all(|symbol| self.pay_symbol(symbol)) {
            return None;
        }
        let mut colored = Colored::default();
        for symbol in backward(SymbolKind::Phyrexian) {
            colored.phyrexians += u32::from(colored.phyrexians < most_phyrexians && self.pay_symbol(symbol));
        }
        for symbol in backward(SymbolKind::TwoHybrid) {
            colored.two_hybrids += u32::from(self.pay_symbol(symbol));
        }
        Some(colored)
    }

    fn pay_symbol(&mut self, symbol: ManaTypes) -> bool {
        let may_do_better = self.least_usefulness(self.accepted) < self.least_usefulness(symbol);
        self.accepted |= symbol;
        if may_do_better { self.pay_by_chain(symbol) } else { self.take(symbol) }
    }

    /// Of the untapped singles that make one of these types. It is the largest number if there are none.
    fn least_usefulness(&self, types: ManaTypes) -> u32 {
        let able = self.untapped.iter().filter(|single| single.types.intersects(types));
        able.map(|single| usefulness(single.types)).min().unwrap_or(u32::MAX)
    }

    /// Taps the least useful single that a chain of paid symbols allows, in which each hands its own single on.
    fn pay_by_chain(&mut self, symbol: ManaTypes) -> bool {
        /// A symbol that needs a single: the new one, or one that would give `tapped[paid]` to `chain[heir]`.
        struct Link {
            symbol: ManaTypes,
            paid: usize,
            heir: usize,
        }
        let mut chain = vec![Link { symbol, paid: 0, heir: 0 }];
        let mut reach = symbol;
        let mut heir = 0;
        while heir < chain.len() {
            for (paid, &Paid { single, symbol }) in self.tapped.iter().enumerate() {
                if single.types.intersects(chain[heir].symbol) && !reach.contains(symbol) {
                    reach |= symbol;
                    chain.push(Link { symbol, paid, heir });
                }
            }
            heir += 1;
        }
        let mut at = (0..chain.len()).min_by_key(|&at| self.least_usefulness(chain[at].symbol)).unwrap_or(0);
        if !self.take(chain[at].symbol) {
            return false;
        }
        while at > 0 {
            let Link { paid, heir, .. } = chain[at];
            self.tapped[paid].symbol = chain[heir].symbol;
            at = heir;
        }
        true
    }

    /// Taps the least useful single for a symbol. Among equals, one that leaves a twin behind goes first.
    fn take(&mut self, symbol: ManaTypes) -> bool {
        let order = |&at: &usize| {
            let Single { entry, types, is_snow } = self.untapped[at];
            let is_last = self.untapped.iter().filter(|other| other.types == types).count() == 1;
            (usefulness(types), is_last, types.bits(), is_snow, entry)
        };
        let able = (0..self.untapped.len()).filter(|&at| self.untapped[at].types.intersects(symbol));
        let Some(at) = able.min_by_key(order) else { return false };
        self.tapped.push(Paid { single: self.untapped.remove(at), symbol });
        true
    }
}
