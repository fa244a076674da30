//! The totals that a cost can come to: every announcement of its hybrid and Phyrexian symbols, with the
//! modifiers applied to each (Comprehensive Rules 601.2b and 601.2f).

use super::lanes::Lanes;
use super::sorts::{ManaSet, Sorts, Want};
use crate::solver::choose::Preferences;
use crate::solver::life::LIFE_FOR_MANA;
use crate::solver::pay::payment::Payee;
use crate::{ManaTypes, PayError, Spell, Symbol, SymbolKind};
use alloc::vec::Vec;
use core::ops::Range;
use smallvec::SmallVec;

/// More mana than any board and pool hold together. Such a total is passed over.
pub(super) const UNREACHABLE: u64 = 1 << 28;

/// A part of a total: some mana of one need, or a symbol that takes life.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// `None` for life.
    pub(super) want: Option<Want>,
    pub(super) need: u32,
    pub(super) amount: u32,
    pub(super) payee: Payee,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Total {
    pub(super) parts: Vec<Part>,
    /// The life that its symbols take.
    pub(super) life: u32,
    /// The mana of the parts, or [`UNREACHABLE`] where the choices do not fit together.
    pub(super) size: u64,
    /// In a partial total, how many more symbols are sure to take mana, and how many take mana or life.
    unannounced: u32,
    unannounced_phyrexian: u32,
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
        let by_life = life.saturating_sub(self.life) / LIFE_FOR_MANA;
        let more = self.unannounced + self.unannounced_phyrexian.saturating_sub(by_life);
        self.size + u64::from(more.saturating_sub(self.unused))
    }

    /// Takes up to `amount` from the parts of one spell that `wanted` accepts, and returns the rest.
    fn remove(&mut self, from: usize, mut amount: u32, wanted: impl Fn(Want) -> bool) -> u32 {
        for part in self.parts[from..].iter_mut().filter(|part| part.want.is_some_and(&wanted)) {
            let taken = amount.min(part.amount);
            part.amount -= taken;
            amount -= taken;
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
    /// The start of a spell's stages.
    Spell,
    Pay,
    Reduce {
        spills: bool,
    },
    Minimum,
    /// One mana has to be of a required color. Each of its parts narrows one of the needs to that color.
    Color,
}

/// A step in working out a total, with the parts among which the payer chooses.
#[derive(Clone, Debug)]
struct Stage {
    role: Role,
    parts: Range<u32>,
}

/// What decides how a spell's symbols can be announced.
#[derive(Clone, Copy)]
struct Terms<'a> {
    spell: &'a Spell<'a>,
    /// The types that a reduction can remove, and those that life can pay.
    reduced: ManaTypes,
    life_colors: ManaTypes,
    x_types: Option<ManaTypes>,
}

#[derive(Default)]
pub(super) struct Totals {
    stages: Vec<Stage>,
    parts: Vec<Part>,
    /// The stages with a choice, in the order of deciding, each with the earlier one that is its twin.
    open: Vec<(u32, Option<u32>)>,
    /// For each of the last parts, those of required colors: the need that it is taken from.
    wide_needs: Vec<u32>,
    has_reductions: bool,
}

/// The need of a part that is life or a reduction. A color that life pays keeps its want until the total is whole,
/// since it can be reduced, and counts toward a minimum.
const NO_NEED: u32 = u32::MAX;
const UNDECIDED: u8 = u8::MAX;

impl Totals {
    pub(super) fn has_choices(&self) -> bool {
        !self.open.is_empty()
    }

    /// The work of arriving at a total. A reduction looks at every part.
    pub(super) fn work(&self, total: &Total) -> usize {
        self.stages.len() + if self.has_reductions { self.stages.len() * total.parts.len() / 8 } else { 0 }
    }

    /// At least the size of any total.
    pub(super) fn bulk(&self) -> u64 {
        self.parts.iter().map(|part| u64::from(part.amount)).sum()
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
        let mut picks = SmallVec::from_elem(0, self.stages.len());
        self.open.iter().for_each(|&(stage, _)| picks[stage as usize] = UNDECIDED);
        picks
    }

    pub(super) fn build(
        &mut self,
        spells: &[Spell<'_>],
        life_colors: ManaTypes,
        preferences: &Preferences<'_>,
        sorts: &Sorts<'_>,
        present: ManaSet,
        lanes: &mut Lanes,
    ) {
        let symbols: usize = spells.iter().map(|spell| spell.cost.symbols().len() + 1).sum();
        self.stages.reserve(symbols);
        self.parts.reserve(2 * symbols);
        let allowed = present & !sorts.mana_of(preferences.barred_colors);
        for (index, spell) in spells.iter().enumerate() {
            let mut last = None;
            let mut need = |want, is_tagged| match last {
                Some((known, need)) if known == (want, is_tagged) => need,
                _ => {
                    last.insert((
                        (want, is_tagged),
                        lanes.need(sorts.paying(index, want, is_tagged) & allowed),
                    ))
                    .1
                }
            };
            self.add_spell(index as u8, spell, life_colors, &mut need);
        }
        let paid = self.parts.len();
        for mana in preferences.reserve.iter().flat_map(|reserve| reserve.spending_order()) {
            let need = lanes.need(sorts.reserving(mana.part, mana.kind.into()) & present);
            let want = Some(Want::Typed(mana.kind.into()));
            self.parts.push(Part { want, need, amount: mana.amount, payee: Payee::Floating });
            self.close(Role::Pay, self.parts.len() - 1);
        }
        let first_color = self.parts.len();
        for color in preferences.required_colors.types() {
            let start = self.parts.len();
            for part in 0..paid {
                let Part { want, need, payee, .. } = self.parts[part];
                let narrowed = want
                    .and(lanes.needs.get(need as usize))
                    .map_or(0, |mana| mana & sorts.mana_of(color.into()));
                if narrowed != 0 && !self.wide_needs[start - first_color..].contains(&need) {
                    self.parts.push(Part { want, need: lanes.need(narrowed), amount: 1, payee });
                    self.wide_needs.push(need);
                }
            }
            self.close(Role::Color, start);
        }
        // Reductions are decided first: until they are, a partial total says nothing about the whole.
        for reductions in [true, false] {
            for (index, stage) in self.stages.iter().enumerate() {
                let is_open = stage.parts.len() > 1 || stage.role == Role::Color;
                if is_open && matches!(stage.role, Role::Reduce { .. }) == reductions {
                    let twin = self
                        .open
                        .iter()
                        .rev()
                        .map(|open| open.0)
                        .find(|&o| self.are_twins(stage, &self.stages[o as usize]));
                    self.open.push((index as u32, twin));
                }
            }
        }
    }

    fn add_spell(
        &mut self,
        index: u8,
        spell: &Spell<'_>,
        life_colors: ManaTypes,
        need: &mut impl FnMut(Want, bool) -> u32,
    ) {
        let reductions = spell.modifiers.map_or(&[][..], |modifiers| &modifiers.reductions);
        let reducers =
            || reductions.iter().flat_map(|r| r.by.symbols().iter().map(|&symbol| (symbol, !r.colored_only)));
        let reduced = reducers().map(|(symbol, _)| symbol.types()).collect();
        self.has_reductions |= !reductions.is_empty();
        self.close(Role::Spell, self.parts.len());
        let x_types = spell.modifiers.and_then(|modifiers| modifiers.x_types);
        let terms = Terms { spell, reduced, life_colors, x_types };
        for (at, &symbol) in (0..=u8::MAX).zip(spell.cost.symbols()) {
            self.add_symbol(&terms, symbol, Payee::Symbol { spell: index, index: at }, |want| {
                need(want, false)
            });
        }
        let Some(modifiers) = spell.modifiers else { return };
        // Reductions take the earliest parts, and the tagged ones are the easiest to pay.
        let tagged = modifiers.tagged.as_ref().map_or(0..0, |tagged| tagged.symbols.clone());
        for (is_tagged, terms) in [(false, terms), (true, Terms { x_types: None, ..terms })] {
            for (at, &symbol) in (0..=u8::MAX).zip(modifiers.increase.symbols()) {
                if tagged.contains(&at.into()) == is_tagged {
                    let payee = Payee::Increase { spell: index, index: at };
                    self.add_symbol(&terms, symbol, payee, |want| need(want, is_tagged));
                }
            }
        }
        let payee = Payee::Minimum { spell: index };
        // The cheapest order: a reduction that can spill into generic mana waits for those that cannot.
        for spills in [false, true] {
            for (symbol, _) in reducers().filter(|reducer| reducer.1 == spills) {
                let by = |want, amount| Part { want: Some(want), need: NO_NEED, amount, payee };
                let start = self.parts.len();
                self.parts.extend(symbol.types().types().map(|mana| by(Want::Typed(mana.into()), 1)));
                match symbol.kind() {
                    SymbolKind::Generic => self.parts.push(by(Want::Generic, symbol.number())),
                    SymbolKind::TwoHybrid => self.parts.push(by(Want::Generic, 2)),
                    SymbolKind::Snow => self.parts.push(by(Want::Generic, 1)),
                    _ => {}
                }
                self.close(Role::Reduce { spills }, start);
            }
        }
        if modifiers.minimum > 0 {
            let want = Want::Generic;
            self.parts.push(Part {
                want: Some(want),
                need: need(want, false),
                amount: modifiers.minimum,
                payee,
            });
            self.close(Role::Minimum, self.parts.len() - 1);
        }
    }

    fn add_symbol(
        &mut self,
        terms: &Terms<'_>,
        symbol: Symbol,
        payee: Payee,
        mut need: impl FnMut(Want) -> u32,
    ) {
        let Terms { spell, reduced, life_colors, x_types } = *terms;
        let start = self.parts.len();
        let mut offer =
            |want, amount| self.parts.push(Part { want: Some(want), need: need(want), amount, payee });
        let x_types = x_types.filter(|_| symbol.kind() == SymbolKind::X);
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
                self.parts.push(Part { want: None, need: NO_NEED, amount: LIFE_FOR_MANA, payee })
            }
            _ => {}
        }
        for color in (symbol.types() & life_colors).types() {
            self.parts.push(Part { want: Some(Want::Typed(color.into())), need: NO_NEED, amount: 1, payee });
        }
        self.close(Role::Pay, start);
    }

    fn close(&mut self, role: Role, start: usize) {
        self.stages.push(Stage { role, parts: start as u32..self.parts.len() as u32 });
    }

    fn parts(&self, stage: &Stage) -> &[Part] {
        &self.parts[stage.parts.start as usize..stage.parts.end as usize]
    }

    /// Whether two stages of one spell offer the same choice, so that only the counts matter.
    fn are_twins(&self, a: &Stage, b: &Stage) -> bool {
        let key = |part: &Part| (part.want, part.need, part.amount, part.payee.spell());
        a.role == b.role
            && a.role != Role::Color
            && self.parts(a).iter().map(key).eq(self.parts(b).iter().map(key))
    }

    /// Works out the total for these picks. Leaving an undecided stage out only makes it easier to pay.
    fn work_out(&self, picks: &[u8], is_partial: bool, total: &mut Total) {
        total.parts.clear();
        total.parts.reserve(self.stages.len());
        total.life = 0;
        total.unannounced = 0;
        total.unannounced_phyrexian = 0;
        total.unused = 0;
        let mut spell_start = 0;
        for (stage, &pick) in self.stages.iter().zip(picks) {
            let choice = self.parts(stage).get(usize::from(pick)).copied();
            match (stage.role, choice) {
                (Role::Spell, _) => spell_start = total.parts.len(),
                (Role::Pay, Some(part)) => {
                    total.life += if part.want.is_none() { part.amount } else { 0 };
                    total.parts.push(part);
                }
                (Role::Pay, None) if self.parts(stage).iter().any(|part| part.need == NO_NEED) => {
                    total.unannounced_phyrexian += 1
                }
                (Role::Pay, None) => total.unannounced += 1,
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
                (Role::Color, Some(Part { need: narrowed, .. })) => {
                    let first = self.parts.len() - self.wide_needs.len();
                    let need = self.wide_needs[stage.parts.start as usize + usize::from(pick) - first];
                    let is_wide = |part: &&mut Part| {
                        part.need == need && part.amount > 0 && part.payee != Payee::Floating
                    };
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
        for part in total.parts.iter_mut().filter(|part| part.need == NO_NEED && part.want.is_some()) {
            *part = Part { want: None, amount: part.amount * LIFE_FOR_MANA, ..*part };
            total.life += part.amount;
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
            let next = self.open.get(depth).map(|&(stage, twin)| (stage as usize, twin));
            let role = next.map(|(stage, _)| self.stages[stage].role);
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
                Some((stage, twin)) if is_promising && !self.stages[stage].parts.is_empty() => {
                    picks[stage] = twin.map_or(0, |twin| picks[twin as usize]);
                    depth += 1;
                    continue;
                }
                _ => {}
            }
            loop {
                let Some(&(stage, _)) = depth.checked_sub(1).map(|last| &self.open[last]) else {
                    return Ok(false);
                };
                picks[stage as usize] += 1;
                if usize::from(picks[stage as usize]) < self.stages[stage as usize].parts.len() {
                    break;
                }
                picks[stage as usize] = UNDECIDED;
                depth -= 1;
            }
        }
    }
}
