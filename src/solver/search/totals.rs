//! The totals that a cost can come to: every announcement of its hybrid and Phyrexian symbols, with the
//! modifiers applied to each (Comprehensive Rules 601.2b and 601.2f).

use super::Goal;
use super::lanes::Lanes;
use super::sorts::{Atoms, Sorts, Want};
use crate::solver::payment::Sink;
use crate::solver::supply::PHYREXIAN_LIFE;
use crate::{ManaTypes, PayError, Spell, Symbol, SymbolKind};
use core::ops::Range;
use smallvec::SmallVec;

/// More mana than any board and pool hold together. Such a total is passed over.
pub(super) const UNREACHABLE: u64 = 1 << 28;

/// A part of a total: some mana of one need, or a Phyrexian symbol that takes life.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// `None` for life.
    pub(super) want: Option<Want>,
    pub(super) need: u32,
    pub(super) amount: u32,
    pub(super) sink: Sink,
    /// The spell's index times 256, plus the symbol's.
    pub(super) target: u16,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Total {
    pub(super) parts: SmallVec<[Part; 16]>,
    /// The life that Phyrexian symbols take.
    pub(super) life: u32,
    /// The mana of the parts, or [`UNREACHABLE`] where the choices do not fit together.
    pub(super) size: u64,
    /// In a partial total, how many more symbols are sure to take mana, and how many take mana or life.
    unannounced: [u32; 2],
    /// The reductions that have found nothing to take yet, and might take those.
    unused: u32,
}

impl Total {
    /// The parts that take mana.
    pub(super) fn mana(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| part.want.is_some() && part.amount > 0)
    }

    /// The least mana that this total can come to, with no more than `life` paid in all.
    #[inline]
    pub(super) fn least_size(&self, life: u32) -> u64 {
        let [others, phyrexian] = self.unannounced;
        let more = others + phyrexian.saturating_sub(life.saturating_sub(self.life) / PHYREXIAN_LIFE);
        self.size + u64::from(more.saturating_sub(self.unused))
    }

    /// Takes up to `amount` from the parts of one spell that `wanted` accepts, and returns the rest.
    fn remove(&mut self, from: usize, mut amount: u32, wanted: impl Fn(Want) -> bool) -> u32 {
        for part in self.parts[from..].iter_mut().filter(|part| part.want.is_some_and(&wanted)) {
            let taken = amount.min(part.amount);
            (part.amount, amount) = (part.amount - taken, amount - taken);
        }
        amount
    }

    /// Generic reductions go to a restricted X first, which is the harder to pay.
    fn remove_generic(&mut self, from: usize, amount: u32) -> u32 {
        let rest = self.remove(from, amount, |want| matches!(want, Want::X(_)));
        self.remove(from, rest, |want| want == Want::Generic)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// The start of a spell's entries.
    Spell,
    Pay,
    Reduce {
        spills: bool,
    },
    Minimum,
    /// One mana of a need has to be of a given color, which is the narrower need in `amount`.
    Color,
}

/// A step in working out a total, with the parts among which the payer chooses.
#[derive(Clone, Debug)]
struct Entry {
    role: Role,
    choices: Range<u32>,
}

pub(super) struct Totals {
    entries: SmallVec<[Entry; 24]>,
    choices: SmallVec<[Part; 32]>,
    /// The entries with a choice, in the order of deciding, each with the earlier one that is its twin.
    open: SmallVec<[(u32, Option<u32>); 8]>,
    has_reductions: bool,
}

const UNDECIDED: u8 = u8::MAX;

impl Totals {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            entries: SmallVec::new(),
            choices: SmallVec::new(),
            open: SmallVec::new(),
            has_reductions: false,
        }
    }

    pub(super) fn has_reductions(&self) -> bool {
        self.has_reductions
    }

    pub(super) fn has_choices(&self) -> bool {
        !self.open.is_empty()
    }

    /// The work of arriving at a total. A reduction looks at every part.
    pub(super) fn work(&self, total: &Total) -> usize {
        self.entries.len() + if self.has_reductions { self.entries.len() * total.parts.len() / 8 } else { 0 }
    }

    /// At least the size of any total.
    pub(super) fn bulk(&self) -> u64 {
        self.choices.iter().map(|part| u64::from(part.amount)).sum()
    }

    /// No total with at most `life` is smaller than this. `found` is any one of them.
    pub(super) fn least_size(&self, found: &Total, life: u32) -> u32 {
        if !self.has_choices() {
            return found.size as u32;
        } else if self.has_reductions {
            return 0;
        }
        let mut unannounced = Total::default();
        self.work_out(&self.first_picks(), true, &mut unannounced);
        unannounced.least_size(life) as u32
    }

    fn first_picks(&self) -> SmallVec<[u8; 64]> {
        let mut picks = SmallVec::from_elem(0, self.entries.len());
        self.open.iter().for_each(|&(entry, _)| picks[entry as usize] = UNDECIDED);
        picks
    }

    pub(super) fn build(
        &mut self,
        spells: &[Spell<'_>],
        goal: &Goal<'_>,
        sorts: &Sorts<'_>,
        present: Atoms,
        lanes: &mut Lanes,
    ) {
        let allowed = present & !sorts.mana_of(goal.barred_colors);
        for (index, spell) in spells.iter().enumerate() {
            let mut last = None;
            let mut need = |want| match last {
                Some((known, need)) if known == want => need,
                _ => last.insert((want, lanes.need(sorts.paying(index, want) & allowed))).1,
            };
            self.add_spell(index, spell, &mut need);
        }
        let paid = self.choices.len();
        for color in goal.required_colors.types() {
            let start = self.choices.len();
            for part in 0..paid {
                let part = self.choices[part];
                let atoms =
                    part.want.map_or(0, |_| lanes.needs.get(part.need as usize).copied().unwrap_or(0));
                let narrowed = atoms & sorts.mana_of(color.into());
                if narrowed != 0 && self.choices[start..].iter().all(|known| known.need != part.need) {
                    self.choices.push(Part { amount: lanes.need(narrowed), ..part });
                }
            }
            self.close(Role::Color, start);
        }
        // Reductions are decided first: until they are, a partial total says nothing about the whole.
        for reductions in [true, false] {
            for (index, entry) in self.entries.iter().enumerate() {
                let is_open = entry.choices.len() > 1 || entry.role == Role::Color;
                if is_open && matches!(entry.role, Role::Reduce { .. }) == reductions {
                    let twin = self
                        .open
                        .iter()
                        .rev()
                        .map(|open| open.0)
                        .find(|&o| self.are_twins(entry, &self.entries[o as usize]));
                    self.open.push((index as u32, twin));
                }
            }
        }
    }

    fn add_spell(&mut self, index: usize, spell: &Spell<'_>, need: &mut impl FnMut(Want) -> u32) {
        let target = (index as u16) << 8;
        let Some(modifiers) = spell.modifiers else {
            for (at, &symbol) in spell.cost.symbols().iter().enumerate() {
                self.add_symbol(spell, symbol, ManaTypes::empty(), Sink::Symbol, target | at as u16, need);
            }
            return;
        };
        self.close(Role::Spell, self.choices.len());
        self.has_reductions |= !modifiers.reductions.is_empty();
        let reducers =
            || modifiers.reductions.iter().flat_map(|r| r.by.symbols().iter().map(|&s| (s, !r.colored_only)));
        let reduced = reducers().map(|(symbol, _)| symbol.types()).collect();
        for (sink, cost) in [(Sink::Symbol, spell.cost), (Sink::Increase, &modifiers.increase)] {
            for (at, &symbol) in cost.symbols().iter().enumerate() {
                self.add_symbol(spell, symbol, reduced, sink, target | at as u16, need);
            }
        }
        // The cheapest order: a reduction that can spill into generic mana waits for those that cannot.
        for spills in [false, true] {
            for (symbol, _) in reducers().filter(|reducer| reducer.1 == spills) {
                let part = |want, amount| Part {
                    want: Some(want),
                    need: u32::MAX,
                    amount,
                    sink: Sink::Symbol,
                    target,
                };
                let start = self.choices.len();
                self.choices.extend(symbol.types().types().map(|mana| part(Want::Typed(mana.into()), 1)));
                match symbol.kind() {
                    SymbolKind::Generic => self.choices.push(part(Want::Generic, symbol.number())),
                    SymbolKind::TwoHybrid => self.choices.push(part(Want::Generic, 2)),
                    SymbolKind::Snow => self.choices.push(part(Want::Generic, 1)),
                    _ => {}
                }
                self.close(Role::Reduce { spills }, start);
            }
        }
        if modifiers.minimum > 0 {
            let (want, amount) = (Want::Generic, modifiers.minimum);
            self.choices.push(Part {
                want: Some(want),
                need: need(want),
                amount,
                sink: Sink::Minimum,
                target,
            });
            self.close(Role::Minimum, self.choices.len() - 1);
        }
    }

    fn add_symbol(
        &mut self,
        spell: &Spell<'_>,
        symbol: Symbol,
        reduced: ManaTypes,
        sink: Sink,
        target: u16,
        need: &mut impl FnMut(Want) -> u32,
    ) {
        let start = self.choices.len();
        let mut offer = |want, amount| {
            self.choices.push(Part { want: Some(want), need: need(want), amount, sink, target })
        };
        let x_types = spell
            .modifiers
            .and_then(|modifiers| modifiers.x_types)
            .filter(|_| symbol.kind() == SymbolKind::X);
        match symbol.variable() {
            Some(variable) => offer(x_types.map_or(Want::Generic, Want::X), spell.variables[variable]),
            None if symbol.kind() == SymbolKind::Generic => offer(Want::Generic, symbol.number()),
            // The half of a hybrid matters only where a reduction can remove it.
            None if symbol.types().intersects(reduced) => {
                symbol.types().types().for_each(|t| offer(Want::Typed(t.into()), 1))
            }
            None => offer(Want::of(symbol), 1),
        }
        match symbol.kind() {
            SymbolKind::TwoHybrid => offer(Want::Generic, 2),
            SymbolKind::Phyrexian => {
                self.choices.push(Part { want: None, need: 0, amount: PHYREXIAN_LIFE, sink, target })
            }
            _ => {}
        }
        self.close(Role::Pay, start);
    }

    fn close(&mut self, role: Role, start: usize) {
        self.entries.push(Entry { role, choices: start as u32..self.choices.len() as u32 });
    }

    fn choices(&self, entry: &Entry) -> &[Part] {
        &self.choices[entry.choices.start as usize..entry.choices.end as usize]
    }

    /// Whether two entries of one spell offer the same choice, so that only the counts matter.
    fn are_twins(&self, a: &Entry, b: &Entry) -> bool {
        let key = |part: &Part| (part.want, part.need, part.amount, part.target >> 8);
        a.role == b.role
            && a.role != Role::Color
            && self.choices(a).iter().map(key).eq(self.choices(b).iter().map(key))
    }

    /// Works out the total for these picks. Leaving an undecided entry out only makes it easier to pay.
    fn work_out(&self, picks: &[u8], is_partial: bool, total: &mut Total) {
        total.parts.clear();
        (total.life, total.unannounced, total.unused) = (0, [0; 2], 0);
        let mut spell_start = 0;
        for (entry, &pick) in self.entries.iter().zip(picks) {
            let choice = self.choices(entry).get(usize::from(pick)).copied();
            match (entry.role, choice) {
                (Role::Spell, _) => spell_start = total.parts.len(),
                (Role::Pay, Some(part)) => {
                    total.life += if part.want.is_none() { part.amount } else { 0 };
                    total.parts.push(part);
                }
                (Role::Pay, None) => {
                    total.unannounced
                        [usize::from(self.choices(entry).iter().any(|part| part.want.is_none()))] += 1;
                }
                (Role::Reduce { spills }, Some(Part { want: Some(by), amount, .. })) => {
                    let is_generic = by == Want::Generic;
                    let rest = if is_generic {
                        amount
                    } else {
                        total.remove(spell_start, amount, |want| want == by)
                    };
                    let unused =
                        if is_generic || spills { total.remove_generic(spell_start, rest) } else { rest };
                    total.unused = total.unused.saturating_add(unused);
                }
                (Role::Minimum, Some(part)) if !is_partial => {
                    let mana = total.parts[spell_start..].iter().filter(|part| part.want.is_some());
                    total.parts.push(Part {
                        amount: mana.fold(part.amount, |left, p| left.saturating_sub(p.amount)),
                        ..part
                    });
                }
                (Role::Color, Some(Part { need, amount: narrowed, .. })) => {
                    let is_wide =
                        |part: &&mut Part| part.want.is_some() && part.need == need && part.amount > 0;
                    let Some(wide) = total.parts.iter_mut().find(is_wide) else {
                        total.size = UNREACHABLE;
                        return;
                    };
                    wide.amount -= 1;
                    let part = Part { need: narrowed, amount: 1, ..*wide };
                    total.parts.push(part);
                }
                _ => {}
            }
        }
        total.size = total.mana().map(|part| u64::from(part.amount)).sum();
    }

    /// Offers each total to `visit`, until that accepts a whole one. On the way it offers partial totals,
    /// which are no harder to pay than any that they lead to; refusing one skips all of those.
    pub(super) fn find(
        &self,
        total: &mut Total,
        visit: &mut dyn FnMut(&Total, bool) -> Result<bool, PayError>,
    ) -> Result<bool, PayError> {
        let mut picks = self.first_picks();
        let mut depth = 0;
        loop {
            let next = self.open.get(depth).map(|&(entry, twin)| (entry as usize, twin));
            let role = next.map(|(entry, _)| self.entries[entry].role);
            let is_promising = match role {
                Some(Role::Reduce { .. }) => true,
                // With so few totals left, trying each costs less than looking ahead.
                Some(Role::Pay) if self.open.len() - depth <= 2 => true,
                _ => {
                    self.work_out(&picks, role == Some(Role::Pay), total);
                    visit(total, next.is_none())?
                }
            };
            match next {
                None if is_promising => return Ok(true),
                Some((entry, twin)) if is_promising && !self.entries[entry].choices.is_empty() => {
                    picks[entry] = twin.map_or(0, |twin| picks[twin as usize]);
                    depth += 1;
                    continue;
                }
                _ => {}
            }
            loop {
                let Some(&(entry, _)) = depth.checked_sub(1).map(|last| &self.open[last]) else {
                    return Ok(false);
                };
                picks[entry as usize] += 1;
                if usize::from(picks[entry as usize]) < self.entries[entry as usize].choices.len() {
                    break;
                }
                picks[entry as usize] = UNDECIDED;
                depth -= 1;
            }
        }
    }
}
