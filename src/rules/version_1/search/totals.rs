//! The totals that a cost can come to: each way to announce its symbols, with the cost changes applied.

use super::Plan;
use super::allowance::UNLIMITED;
use super::model::Model;
use super::sorts::{ManaSet, Want};
use super::table::Table;
use crate::rules::version_1::work::OutOfWork;
use crate::rules::version_1::{PHYREXIAN_LIFE, Question};
use crate::{ManaTypes, Symbol, SymbolKind};

/// Some mana of one need.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Part {
    pub(super) want: Want,
    pub(super) need: ManaSet,
    pub(super) amount: u32,
}

/// One way to pay a symbol.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Mana(Part),
    Life,
}

/// A total is *partial* while some symbols are not announced. It is then no harder to pay than any that it leads to.
#[derive(Clone, Default)]
pub(super) struct Total {
    pub(super) parts: Vec<Part>,
    pub(super) life: u32,
    /// The symbols that are not announced: those that can take life, and the others.
    open_phyrexians: u32,
    open_others: u32,
    /// The reductions that have found nothing to take yet.
    unused_reductions: u32,
}

impl Total {
    fn size(&self) -> u32 {
        self.parts.iter().map(|part| part.amount).sum()
    }

    /// The least mana that it can come to, with no more than `life` paid in all.
    fn least_size(&self, life: u32) -> u32 {
        let by_life = life.saturating_sub(self.life) / PHYREXIAN_LIFE;
        let more = self.open_others + self.open_phyrexians.saturating_sub(by_life);
        self.size() + more.saturating_sub(self.unused_reductions)
    }

    /// Takes up to `amount` from the parts with this want, and returns the rest.
    fn reduce(&mut self, want: Want, mut amount: u32) -> u32 {
        for part in self.parts.iter_mut().filter(|part| part.want == want) {
            let taken = amount.min(part.amount);
            part.amount -= taken;
            amount -= taken;
        }
        amount
    }
}

#[derive(Default)]
pub(super) struct Totals {
    /// The ways to pay each symbol of the cost and of its increases.
    symbols: Vec<Vec<Way>>,
    reductions: Vec<Symbol>,
    is_modified: bool,
}

/// For each symbol, the number of its way once it is announced.
type Picks = Vec<Option<usize>>;

impl Totals {
    pub(super) fn new(question: &Question<'_>, need: impl Fn(Want) -> ManaSet) -> Self {
        let reduced: ManaTypes = question.reductions.iter().map(|symbol| symbol.types()).collect();
        let mana = |want, amount| Way::Mana(Part { want, need: need(want), amount });
        let ways = |&symbol: &Symbol| {
            let mut ways = match symbol.kind() {
                SymbolKind::X => vec![mana(Want::Generic, question.x)],
                SymbolKind::Generic => vec![mana(Want::Generic, symbol.number())],
                // The half of a hybrid matters only where a reduction can remove it.
                _ if symbol.types().intersects(reduced) => {
                    symbol.types().types().map(|half| mana(Want::Typed(half.into()), 1)).collect()
                }
                _ => vec![mana(Want::of(symbol), 1)],
            };
            match symbol.kind() {
                SymbolKind::TwoHybrid => ways.push(mana(Want::Generic, 2)),
                SymbolKind::Phyrexian => ways.push(Way::Life),
                _ => {}
            }
            ways
        };
        let symbols = question.cost.iter().chain(&question.increases).map(ways).collect();
        Self { symbols, reductions: question.reductions.clone(), is_modified: question.is_modified() }
    }

    pub(super) fn needs(&self) -> impl Iterator<Item = ManaSet> {
        self.symbols.iter().flatten().filter_map(|way| match way {
            Way::Mana(part) => Some(part.need),
            Way::Life => None,
        })
    }

    pub(super) fn has_choices(&self) -> bool {
        self.symbols.iter().any(|ways| ways.len() > 1)
    }

    /// No total with at most `life` is smaller than this. `found` is any one of them.
    pub(super) fn least_size(&self, found: &Total, life: u32) -> u32 {
        if !self.has_choices() {
            found.size()
        } else if self.reductions.is_empty() {
            self.total(&self.first_picks()).least_size(life)
        } else {
            0
        }
    }

    fn first_picks(&self) -> Picks {
        self.symbols.iter().map(|ways| (ways.len() == 1).then_some(0)).collect()
    }

    fn total(&self, picks: &Picks) -> Total {
        let mut total = Total::default();
        for (ways, pick) in self.symbols.iter().zip(picks) {
            match pick.map(|pick| ways[pick]) {
                Some(Way::Mana(part)) => total.parts.push(part),
                Some(Way::Life) => total.life += PHYREXIAN_LIFE,
                None if ways.contains(&Way::Life) => total.open_phyrexians += 1,
                None => total.open_others += 1,
            }
        }
        for &symbol in &self.reductions {
            let generic = match Want::of(symbol) {
                Want::Generic => symbol.number(),
                typed => total.reduce(typed, 1),
            };
            total.unused_reductions += total.reduce(Want::Generic, generic);
        }
        total
    }

    /// The operations that were counted for looking at one total.
    fn work(&self, picks: &Picks) -> usize {
        let steps = usize::from(self.is_modified) + self.symbols.len() + self.reductions.len();
        let announced = picks.iter().flatten().count();
        2 + steps + if self.reductions.is_empty() { 0 } else { steps * announced / 8 }
    }
}

/// What a total must stay within.
pub(super) struct Means<'a> {
    pub(super) have: &'a Table,
    pub(super) mana: u32,
    pub(super) life: u32,
}

type Found = Result<Option<Plan>, OutOfWork>;

impl Model<'_> {
    pub(super) fn demand(&self, total: &Total) -> Table {
        self.demand_of(total.parts.iter().map(|part| (part.need, part.amount)))
    }

    /// Offers `visit` each total that is within the means, until it makes a plan of one.
    pub(super) fn find_total(&self, means: &Means<'_>, visit: &mut dyn FnMut(&Total) -> Found) -> Found {
        self.announce(&mut self.totals.first_picks(), means, visit)
    }

    /// Tries each way for the first symbol that is not announced.
    fn announce(
        &self,
        picks: &mut Picks,
        means: &Means<'_>,
        visit: &mut dyn FnMut(&Total) -> Found,
    ) -> Found {
        let Some(next) = picks.iter().position(Option::is_none) else {
            return self.total_within(picks, means)?.map_or(Ok(None), |total| visit(&total));
        };
        let open = picks.iter().filter(|pick| pick.is_none()).count();
        if open > 2 && self.total_within(picks, means)?.is_none() {
            return Ok(None);
        }
        // Among equal symbols only the counts matter, so none takes an earlier way than the one before it.
        let symbols = &self.totals.symbols;
        let twin = symbols[..next].iter().rposition(|ways| *ways == symbols[next]);
        for way in twin.and_then(|twin| picks[twin]).unwrap_or(0)..symbols[next].len() {
            picks[next] = Some(way);
            if let Some(plan) = self.announce(picks, means, visit)? {
                return Ok(Some(plan));
            }
        }
        picks[next] = None;
        Ok(None)
    }

    fn total_within(
        &self,
        picks: &Picks,
        &Means { have, mana, life }: &Means<'_>,
    ) -> Result<Option<Total>, OutOfWork> {
        self.spend(self.totals.work(picks))?;
        let total = self.totals.total(picks);
        let is_loose = mana != UNLIMITED && !self.totals.reductions.is_empty();
        let least = if is_loose { total.size() } else { total.least_size(life) };
        let is_small_enough = total.life <= life && least <= mana.min(have.0[self.top] as u32);
        Ok((is_small_enough && have.covers(&self.demand(&total))).then_some(total))
    }
}
