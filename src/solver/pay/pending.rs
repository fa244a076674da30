//! Paying by hand, one mana at a time.

use super::matching::Matching;
use crate::{Cost, Limit, Mana, ManaType, Notation, PayError, Spell, Symbol, SymbolKind};
use alloc::vec::Vec;
use core::fmt;

/// A cost that a player pays one mana at a time.
///
/// Colored symbols are paid first, but no mana is committed to a symbol, so the order never matters.
/// `Display` shows what is left in the spaced notation.
///
/// ```
/// use manasolve::{ManaType::{Blue, White}, PendingCost};
///
/// let mut pending = PendingCost::new(&"2 W W".parse()?)?;
/// pending.add_mana(White)?;
/// assert_eq!(pending.to_string(), "2 W");
/// pending.add_mana(Blue)?;
/// pending.add_mana(Blue)?;
/// assert!(!pending.is_needed(Blue));
/// pending.add_mana(White)?;
/// assert!(pending.is_paid());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PendingCost {
    /// The generic mana, with X, Y and Z.
    generic: u32,
    /// All other symbols.
    symbols: Vec<Symbol>,
    history: Vec<Tender>,
    held: Held,
}

/// One thing that a player hands over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tender {
    /// One mana.
    Mana(Mana),
    /// 2 life, for a Phyrexian symbol.
    Life,
}

/// The mana or life cannot help to pay what is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotNeeded(pub Tender);

impl fmt::Display for NotNeeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Tender::Mana(mana) => write!(f, "{} mana cannot help to pay what is left", mana.kind.name()),
            Tender::Life => f.write_str("life cannot help to pay what is left"),
        }
    }
}

impl core::error::Error for NotNeeded {}

/// How much has been handed over: life first, then each type, then each type as snow.
type Held = [u32; 13];

fn place(tender: Tender) -> usize {
    match tender {
        Tender::Life => 0,
        Tender::Mana(Mana { kind, snow }) => 1 + kind as usize + 6 * usize::from(snow),
    }
}

fn accepts(symbol: Symbol, place: usize) -> bool {
    match (place.checked_sub(1), symbol.kind()) {
        (None, kind) => kind == SymbolKind::Phyrexian,
        (Some(mana), SymbolKind::Snow) => mana >= 6,
        (Some(mana), _) => symbol.types().contains(ManaType::ALL[mana % 6].into()),
    }
}

/// The best use of what has been handed over.
struct Progress {
    /// The symbols that did not get one mana of their own, in the cost's order.
    open: Vec<Symbol>,
    /// How many of those no generic mana can pay.
    open_colored: usize,
    /// The mana that is left over for generic costs.
    surplus: u32,
    /// The generic mana that the cost takes, with two for each open `{2/W}`.
    generic: u32,
}

impl PendingCost {
    /// Starts to pay a cost, with X as 0.
    ///
    /// # Errors
    /// The cost is absent, has a joke symbol, or is too large.
    pub fn new(cost: &Cost) -> Result<Self, PayError> {
        Self::with_variables(cost, [0; 3])
    }

    /// Starts to pay a cost with this value of X.
    ///
    /// # Errors
    /// The cost is absent, has a joke symbol, or is too large.
    pub fn with_x(cost: &Cost, x: u32) -> Result<Self, PayError> {
        Self::with_variables(cost, [x, 0, 0])
    }

    /// Starts to pay a cost with these values of X, Y and Z.
    ///
    /// # Errors
    /// The cost is absent, has a joke symbol, or is too large.
    pub fn with_variables(cost: &Cost, values: [u32; 3]) -> Result<Self, PayError> {
        Spell::new(cost).check()?;
        let amount = |symbol: &Symbol| u64::from(symbol.variable().map_or(symbol.number(), |at| values[at]));
        let generic: u64 = cost.symbols().iter().map(amount).sum();
        let symbols: Vec<_> =
            cost.symbols().iter().copied().filter(|s| s.kind() > SymbolKind::Generic).collect();
        Limit::Mana.check(generic + symbols.len() as u64)?;
        Ok(Self { generic: generic as u32, symbols, history: Vec::new(), held: Held::default() })
    }

    /// Whether this mana can help to pay what is left.
    pub fn is_needed(&self, mana: impl Into<Mana>) -> bool {
        self.needs(Tender::Mana(mana.into()))
    }

    /// Whether 2 life can help to pay what is left.
    #[must_use]
    pub fn is_life_needed(&self) -> bool {
        self.needs(Tender::Life)
    }

    /// Hands over one mana.
    ///
    /// # Errors
    /// It is not needed. Then nothing changes.
    pub fn add_mana(&mut self, mana: impl Into<Mana>) -> Result<(), NotNeeded> {
        self.add(Tender::Mana(mana.into()))
    }

    /// Pays 2 life for a Phyrexian symbol.
    ///
    /// # Errors
    /// That is not needed. Then nothing changes.
    pub fn pay_life(&mut self) -> Result<(), NotNeeded> {
        self.add(Tender::Life)
    }

    /// Takes back the last thing that was handed over.
    pub fn undo(&mut self) -> Option<Tender> {
        self.history.pop().inspect(|&tender| self.held[place(tender)] -= 1)
    }

    /// Whether nothing is left to pay.
    #[must_use]
    pub fn is_paid(&self) -> bool {
        let progress = self.progress(&self.held);
        progress.open_colored == 0 && progress.surplus >= progress.generic
    }

    /// What is left to pay, with the generic mana first. It is `{0}` once the cost is paid.
    ///
    /// Where the mana so far could have paid either of two symbols, this shows one of them, and
    /// [`is_needed`](Self::is_needed) still accepts mana for both.
    #[must_use]
    pub fn remaining(&self) -> Cost {
        let Progress { mut open, surplus, .. } = self.progress(&self.held);
        let (mut generic, mut surplus) =
            (self.generic.saturating_sub(surplus), surplus.saturating_sub(self.generic));
        open.retain(|symbol| {
            let paid = if symbol.kind() == SymbolKind::TwoHybrid { surplus.min(2) } else { 0 };
            generic += paid % 2;
            surplus -= paid;
            paid == 0
        });
        let number = (generic > 0 || open.is_empty()).then_some(Symbol::generic(generic));
        Cost::from_symbols(number.into_iter().chain(open)).expect("what is left is no larger than the cost")
    }

    fn add(&mut self, tender: Tender) -> Result<(), NotNeeded> {
        if !self.needs(tender) {
            return Err(NotNeeded(tender));
        }
        self.history.push(tender);
        self.held[place(tender)] += 1;
        Ok(())
    }

    /// Something is needed exactly when there is a way to finish that would fail without it.
    fn needs(&self, tender: Tender) -> bool {
        let phyrexians = self.symbols.iter().filter(|symbol| symbol.kind() == SymbolKind::Phyrexian).count();
        if tender == Tender::Life && self.held[place(tender)] as usize == phyrexians {
            return false;
        }
        let mut more = self.held;
        more[place(tender)] += 1;
        let now = self.progress(&self.held);
        now.surplus < now.generic || self.progress(&more).open_colored < now.open_colored
    }

    fn progress(&self, held: &Held) -> Progress {
        let mut matching = Matching::new(held.iter().copied());
        let fits = |symbol: usize, place| accepts(self.symbols[symbol], place);
        // The symbols that are hardest to pay go first, so that the easiest are shown as left.
        let ease = |symbol: Symbol| match symbol.kind() {
            SymbolKind::TwoHybrid => 3,
            SymbolKind::Phyrexian => 2,
            _ => symbol.types().count() / 2,
        };
        let mut is_open = [false; Limit::Symbols.max() as usize];
        for level in 0..4 {
            for (index, _) in self.symbols.iter().enumerate().filter(|&(_, &symbol)| ease(symbol) == level) {
                is_open[index] = matching.place(index, 1, &fits) > 0;
            }
        }
        let open: Vec<_> =
            self.symbols.iter().zip(is_open).filter_map(|(&s, open)| open.then_some(s)).collect();
        let two_hybrids = open.iter().filter(|symbol| symbol.kind() == SymbolKind::TwoHybrid).count();
        Progress {
            open_colored: open.len() - two_hybrids,
            // Life is never left over: it is the first choice of each Phyrexian symbol.
            surplus: matching.room.iter().sum(),
            generic: self.generic + 2 * two_hybrids as u32,
            open,
        }
    }
}

impl fmt::Display for PendingCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.remaining().display(Notation::Spaced).fmt(f)
    }
}
