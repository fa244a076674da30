//! The greedy pass: it builds a payment from the pool and the sources that make one mana.
//!
//! The cost is read backward, colored symbols first, and each takes the source that will be missed
//! least. Where a symbol finds none, or only one that is worth more than need be, the pass backtracks
//! along a chain of symbols that can hand their sources on. That makes it exact.

use super::board::FEW;
use super::payment::{From, Row, Rows, Sink};
use super::pool::Entry;
use super::singles::{self, Link, Shelves};
use super::slot::Slot;
use super::supply::{Colored, PHYREXIAN_LIFE};
use super::{Board, Payment, Pool, Spell};
use crate::{Cost, ManaType, ManaTypes, Symbol, SymbolKind};
use arrayvec::ArrayVec;
use core::hint::select_unpredictable;
use smallvec::SmallVec;

/// Pays a cost that the singles and the pool are known to afford, with `colored` of its flexible
/// symbols taking their color. Returns the usefulness of the most useful source that it taps, or `None`
/// if this order of symbols cannot reach those counts.
#[inline]
pub(super) fn pay(
    board: &Board,
    pool: &Pool,
    spell: &Spell<'_>,
    colored: Colored,
    payment: &mut Payment,
) -> Option<u8> {
    let symbols = spell.cost.symbols();
    let mut links = Links::new();
    let mut pass = Pass::new(board, Some(pool), symbols, &mut payment.rows, &mut links);
    let mut others = Positions::default();
    payment.life = pass.pay_flexible(colored, &mut others)?;
    for index in others {
        let symbol = symbols[index];
        let amount = if symbol.kind() == SymbolKind::TwoHybrid { 2 } else { symbol.number() };
        pass.pay_generic(index, symbol.variable().map_or(amount, |variable| spell.variables[variable]));
    }
    Some(pass.finish())
}

/// The same for a simple cost with this [layout](Cost::layout), X as 0 and no pool. It is one loop, since
/// the end of each loop is a branch that the processor cannot predict.
pub(super) fn pay_simple(board: &Board, cost: &Cost, (mut typed, number): (u32, u32), rows: &mut Rows) {
    let mut links = Links::new();
    let mut pass = Pass::new(board, None, cost.symbols(), rows, &mut links);
    for _ in 0..cost.fixed_mana() {
        let last = (typed | 1).ilog2();
        let symbol = select_unpredictable(typed != 0, last, number) as usize;
        pass.pay_one(
            symbol,
            select_unpredictable(typed != 0, pass.symbols[symbol].types(), ManaTypes::all()),
        );
        typed &= !(1 << last);
    }
}

/// Room for the shelves' lists. The usual board clears only the few that it needs.
struct Links {
    first: [Link; 64],
    few: [Link; FEW + 1],
    many: Option<SmallVec<[Link; 512]>>,
}

impl Links {
    #[inline(always)]
    fn new() -> Self {
        Self { first: [0; 64], few: [0; FEW + 1], many: None }
    }

    #[inline(always)]
    fn for_slots(&mut self, count: usize) -> (&mut [Link; 64], &mut [Link]) {
        (
            &mut self.first,
            if count <= FEW { &mut self.few } else { self.many.insert(SmallVec::from_elem(0, count + 1)) },
        )
    }
}

/// A set of positions in a cost.
#[derive(Default)]
struct Positions([u64; 4]);

impl Iterator for Positions {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (word, bits) = self.0.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let index = word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(index)
    }
}

struct Pass<'a> {
    slots: &'a [Slot],
    symbols: &'a [Symbol],
    rows: &'a mut Rows,
    shelves: Shelves<'a>,
    /// The classes that have been tapped from.
    tapped: u64,
    pool: &'a [Entry],
    /// The unspent mana of each of the pool's entries, and the types of which any is left.
    floating: [u32; 12],
    floating_types: ManaTypes,
    /// Every type that the sources tapped so far offer, and that the symbols paid so far accept.
    offered: ManaTypes,
    accepted: ManaTypes,
}

impl<'a> Pass<'a> {
    #[inline(always)]
    fn new(
        board: &'a Board,
        pool: Option<&'a Pool>,
        symbols: &'a [Symbol],
        rows: &'a mut Rows,
        links: &'a mut Links,
    ) -> Self {
        let (pool, none) = (pool.map_or(&[][..], |pool| &pool.entries), ManaTypes::empty());
        let mut pass = Self {
            slots: &board.slots,
            symbols,
            rows,
            shelves: Shelves::new(&board.slots, board.has_snow_singles, links.for_slots(board.len())),
            tapped: 0,
            pool,
            floating: [0; 12],
            floating_types: none,
            offered: none,
            accepted: none,
        };
        // An unrestricted pool has at most one entry for each type, snow or not.
        for (entry, floating) in pool.iter().zip(&mut pass.floating) {
            *floating = entry.amount;
            pass.floating_types |= entry.mana.kind.into();
        }
        pass
    }

    /// Pays the colored symbols of any cost, notes the rest in `generic`, and returns the life paid.
    fn pay_flexible(&mut self, colored: Colored, generic: &mut Positions) -> Option<u32> {
        let symbols = self.symbols;
        let of_kind = |kind| (0..symbols.len()).rev().filter(move |&index| symbols[index].kind() == kind);
        of_kind(SymbolKind::Typed).try_for_each(|index| self.pay_colored(index).then_some(()))?;
        let (mut paid, mut by_life) = (Colored::default(), Positions::default());
        for index in of_kind(SymbolKind::Phyrexian) {
            let has_color = paid.phyrexian < colored.phyrexian && self.pay_colored(index);
            paid.phyrexian += u32::from(has_color);
            by_life.0[index / 64] |= u64::from(!has_color) << (index % 64);
        }
        for (index, symbol) in symbols.iter().enumerate().rev() {
            let is_generic = match symbol.kind() {
                SymbolKind::TwoHybrid if self.pay_colored(index) => {
                    paid.two_hybrid += 1;
                    false
                }
                kind => !matches!(kind, SymbolKind::Typed | SymbolKind::Phyrexian),
            };
            generic.0[index / 64] |= u64::from(is_generic) << (index % 64);
        }
        let mut life = 0;
        for index in by_life {
            self.rows.push(Row { amount: PHYREXIAN_LIFE, ..row(From::Life, 0, ManaType::Colorless, index) });
            life += PHYREXIAN_LIFE;
        }
        (paid == colored).then_some(life)
    }

    fn pay_colored(&mut self, symbol: usize) -> bool {
        self.pay_one(symbol, self.symbols[symbol].types())
    }

    #[inline(always)]
    fn pay_one(&mut self, symbol: usize, types: ManaTypes) -> bool {
        let direct = self.shelves.stocked & singles::offering(types);
        let less_useful = self.shelves.stocked & singles::offering(self.accepted) & singles::below(direct);
        let may_do_better = (less_useful != 0) | self.floating_types.intersects(self.accepted);
        let found = if may_do_better & self.offered.intersects(types) {
            self.backtrack(symbol)
        } else {
            self.take(types, symbol)
        };
        self.accepted |= types;
        found
    }

    /// Finds the least useful source that some chain of paid symbols can pass down to this one.
    fn backtrack(&mut self, symbol: usize) -> bool {
        /// A symbol that needs a source: the new one, or one that would give its own to `heir`.
        struct Needy {
            symbol: usize,
            row: usize,
            heir: usize,
        }
        let accepts = |symbol: usize| self.symbols[symbol].types();
        // Each symbol in the chain accepts a type that none before it does, so there are at most six.
        let mut chain = ArrayVec::<Needy, 6>::from_iter([Needy { symbol, row: 0, heir: 0 }]);
        let (mut reach, mut heir) = (accepts(symbol), 0);
        while let Some(wanted) = chain.get(heir).map(|needy| accepts(needy.symbol)) {
            for (row, paid) in self.rows.iter().enumerate() {
                let symbol = usize::from(paid.target);
                if self.offers(paid).intersects(wanted) & !reach.contains(accepts(symbol)) {
                    reach |= accepts(symbol);
                    chain.push(Needy { symbol, row, heir });
                }
            }
            heir += 1;
        }
        let worth = |needy: &Needy| match self.floating_types.intersects(accepts(needy.symbol)) {
            true => 0,
            false => singles::below(self.shelves.stocked & singles::offering(accepts(needy.symbol))),
        };
        let mut at = (0..chain.len()).min_by_key(|&at| worth(&chain[at])).unwrap_or(0);
        if !self.take(accepts(chain[at].symbol), chain[at].symbol) {
            return false;
        }
        while at > 0 {
            let Needy { row, heir, .. } = chain[at];
            let mana = (self.offers(&self.rows[row]) & self.symbols[chain[heir].symbol].types()).first();
            (self.rows[row].target, self.rows[row].mana) = (chain[heir].symbol as u16, mana);
            at = heir;
        }
        true
    }

    #[inline]
    fn offers(&self, row: &Row) -> ManaTypes {
        let source = (row.from == From::Source).then(|| self.slots[usize::from(row.source)].single());
        source.flatten().map_or(row.mana.into(), |single| single.types())
    }

    /// Spends one mana of these types on a symbol: from the pool, or else from the least useful source.
    #[inline(always)]
    fn take(&mut self, types: ManaTypes, symbol: usize) -> bool {
        if self.floating_types.intersects(types) {
            return self.take_floating(types, symbol, 1) == 1;
        }
        let classes = self.shelves.stocked & singles::offering(types);
        if classes == 0 {
            return false;
        }
        // Of equally useful sources, one of which a twin stays behind keeps the most colors open.
        let classes = singles::least_useful(classes);
        let twins = classes & self.shelves.spare;
        let class = select_unpredictable(twins != 0, twins, classes).trailing_zeros() as usize % 64;
        let source = self.shelves.take(class);
        self.tapped |= 1 << class;
        self.offered |= singles::types_of(class);
        let mana = (singles::types_of(class) & types).first();
        self.rows.push(Row { copies: 1, ..row(From::Source, source, mana, symbol) });
        true
    }

    /// Spends up to `most` floating mana of these types on a symbol, and returns how much that was.
    fn take_floating(&mut self, types: ManaTypes, symbol: usize, most: u32) -> u32 {
        let mut taken = 0;
        self.floating_types = ManaTypes::empty();
        for (index, (entry, left)) in self.pool.iter().zip(&mut self.floating).enumerate() {
            let kind = entry.mana.kind;
            let amount = if types.contains(kind.into()) { (most - taken).min(*left) } else { 0 };
            if amount > 0 {
                self.rows.push(Row { amount, ..row(From::Pool, index, kind, symbol) });
                self.offered |= kind.into();
                (*left, taken) = (*left - amount, taken + amount);
            }
            self.floating_types |= if *left > 0 { kind.into() } else { ManaTypes::empty() };
        }
        taken
    }

    #[inline(always)]
    fn pay_generic(&mut self, symbol: usize, mut amount: u32) {
        if !self.floating_types.is_empty() {
            amount -= self.take_floating(ManaTypes::all(), symbol, amount);
        }
        for _ in 0..amount {
            self.take(ManaTypes::all(), symbol);
        }
    }

    #[inline]
    fn finish(self) -> u8 {
        for (index, (entry, &amount)) in self.pool.iter().zip(&self.floating).enumerate() {
            if amount > 0 {
                self.rows.push(Row {
                    amount,
                    sink: Sink::Floating,
                    ..row(From::Pool, index, entry.mana.kind, 0)
                });
            }
        }
        singles::usefulness(singles::types_of((self.tapped | 1).ilog2() as usize))
    }
}

#[inline]
fn row(from: From, source: usize, mana: ManaType, symbol: usize) -> Row {
    Row {
        amount: 1,
        copies: 0,
        source: source as u16,
        ability: 0,
        from,
        mana,
        sink: Sink::Symbol,
        target: symbol as u16,
    }
}
