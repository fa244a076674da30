//! Deciding on the tables. What fits the floor can be paid, and what does not fit the ceiling cannot. Between the
//! two, the upgrades that could help are tried.

use crate::solver::source::ability::{self, Bundle};
use crate::{Ability, ManaTable, ManaTypes, Payer, Spell, SymbolKind};
use arrayvec::ArrayVec;

/// How many abilities that cost mana are tried. More are left to the planner.
const MOST_CONVERTERS: usize = 8;

impl Payer<'_> {
    /// The answer to the usual question, if the board's sums give it.
    #[inline(always)]
    pub(in crate::solver) fn quick_verdict(&self, spell: &Spell<'_>) -> Option<bool> {
        if !self.pool.is_empty() || spell.variables != [0; 3] || !spell.cost.is_simple() {
            return None;
        }
        let (board, demand) = (self.board, spell.cost.demand());
        let (fits, mana) = match spell.modifiers {
            None => (demand.fits(&board.floor), demand.total()),
            Some(modifiers) if modifiers.is_generic() => {
                let generic = u64::from(spell.cost.generic());
                let mana = u64::from(demand.total()) - generic + modifiers.change_generic(generic);
                let mana = u8::try_from(mana.max(modifiers.minimum.into())).ok()?;
                let colors_fit = demand.with(ManaTypes::all(), 0).fits(&board.floor);
                (colors_fit & (mana <= board.floor.total()), mana)
            }
            Some(_) => return None,
        };
        let is_out_of_reach = u32::from(mana) > u32::from(board.floor.total()) + board.headroom;
        (fits | is_out_of_reach | !board.may_have_upgrades).then_some(fits)
    }

    /// The answer to any question, if the tables give it.
    pub(in crate::solver) fn table_verdict(&self, spell: &Spell<'_>) -> Option<bool> {
        let least = spell.least_mana(self.spare_life());
        if least > self.most_mana() {
            return Some(false);
        } else if spell.modifiers.is_some_and(|modifiers| !modifiers.is_generic()) {
            return None;
        }
        let (most, by_symbols) = spell.plainest_total();
        let colors = spell.cost.demand().with(ManaTypes::empty(), 0);
        let demand = |mana: u64| colors.with(ManaTypes::all(), mana.min(255) as u32);
        let floor = &self.board.floor;
        let free_pool = if self.pool.is_restricted { &ManaTable::ZERO } else { &self.pool.supply };
        let mut attempt = Attempt::new(floor.plus(free_pool), demand(most));
        // The tables know nothing of snow, so they cannot promise it.
        let life = self.spare_life().checked_sub(by_symbols).filter(|_| !spell.cost.has(SymbolKind::Snow));
        if life.is_some() && attempt.shortage.is_zero() && (most <= 255 || most <= self.floor_mana()) {
            return Some(true);
        }
        let gain = self.try_upgrades(spell, life.unwrap_or(0), &mut attempt);
        if !demand(least).fits(&floor.plus(&self.pool.supply).plus(&gain)) {
            return Some(false);
        }
        (life.is_some() && most <= 255 && demand(most).fits(&attempt.finish())).then_some(true)
    }

    /// Adds to the attempt one upgrade of each source that helps, within `life`. Returns the most that all the
    /// upgrades could gain for this spell.
    #[inline]
    fn try_upgrades<'a>(&'a self, spell: &Spell<'_>, mut life: u32, attempt: &mut Attempt<'a>) -> ManaTable {
        let mut for_spell = ManaTable::ZERO;
        let mut for_fees = ManaTable::ZERO;
        let mut has_fees = false;
        for &entry in self.board.entries.iter().filter(|entry| entry.has_upgrades()) {
            let profile = self.board.profile(entry);
            let mut best = ManaTable::ZERO;
            let mut copies = entry.untapped;
            for upgrade in &profile.upgrades {
                let ability = &profile.abilities[upgrade.ability];
                has_fees |= !ability.fee.is_empty();
                if !ability.restriction.allows(spell.purpose, spell.tags) {
                    if ability.restriction.names_abilities() {
                        for_fees = for_fees.plus(&upgrade.gain.times(entry.untapped.into()));
                    }
                    continue;
                }
                best = best.max(&upgrade.gain);
                let helps = upgrade.is_tabular && !upgrade.gain.min(&attempt.shortage).is_zero();
                while helps && copies > 0 && ability.life <= life && attempt.activate(ability, &profile.floor) {
                    life -= ability.life;
                    copies -= 1;
                }
            }
            for_spell = for_spell.plus(&best.times(entry.untapped.into()));
        }
        if has_fees { for_spell.plus(&for_fees) } else { for_spell }
    }

    /// The mana that there is for certain, of all types together.
    fn floor_mana(&self) -> u64 {
        self.board_floor_mana() + if self.pool.is_restricted { 0 } else { self.pool.total.into() }
    }

    /// The most mana that there can be, of all types together.
    #[inline]
    pub(in crate::solver) fn most_mana(&self) -> u64 {
        self.board_floor_mana() + u64::from(self.board.headroom + self.pool.total)
    }

    #[inline]
    fn board_floor_mana(&self) -> u64 {
        let board = self.board;
        match board.floor.total() {
            u8::MAX => (0..board.len()).map(|at| u64::from(board.profile(board.entries[at]).floor_mana * board.untapped(at))).sum(),
            total => total.into(),
        }
    }
}

/// One way to use the upgrades. If it falls short, that proves nothing.
struct Attempt<'a> {
    /// What the floor lacks of the demand.
    shortage: ManaTable,
    /// The mana that can pay fees too.
    free: ManaTable,
    for_spell_only: ManaTable,
    /// They wait until every source that gives up its floor has done so, since that floor cannot pay a fee.
    converters: ArrayVec<(&'a Ability, &'a Bundle), MOST_CONVERTERS>,
}

impl<'a> Attempt<'a> {
    #[inline]
    fn new(floor: ManaTable, demand: ManaTable) -> Self {
        let shortage = demand.minus(&floor);
        Self { shortage, free: floor, for_spell_only: ManaTable::ZERO, converters: ArrayVec::new() }
    }

    /// Uses an ability in place of its source's floor, and says whether there was room for it.
    #[inline]
    fn activate(&mut self, ability: &'a Ability, floor: &ManaTable) -> bool {
        let is_lacking = |option: &&Bundle| option.iter().any(|units| self.shortage.get(units.types) > 0);
        let option = match &ability.options[..] {
            [only] => only,
            options => options.iter().find(is_lacking).unwrap_or(&options[0]),
        };
        if ability.fee.is_empty() {
            self.add(ability, option);
        } else if self.converters.try_push((ability, option)).is_err() {
            return false;
        }
        self.free = self.free.minus(floor);
        true
    }

    #[inline]
    fn add(&mut self, ability: &Ability, option: &Bundle) {
        if ability.covers {
            let colors = ManaTable::supply(option[0].types & ManaTypes::COLORS);
            self.for_spell_only = self.for_spell_only.plus(&colors.with(ManaTypes::all(), 1));
        } else if ability.restriction.is_free() {
            self.free = self.free.plus(&ability::supply(option));
        } else {
            self.for_spell_only = self.for_spell_only.plus(&ability::supply(option));
        }
    }

    /// Runs each converter that can be funded, and returns what there then is for the spell.
    #[inline]
    fn finish(&mut self) -> ManaTable {
        for at in 0..self.converters.len() {
            let (ability, option) = self.converters[at];
            let funded = ability.fee.iter().try_fold(self.free, |left, symbol| match symbol.number() {
                0 => left.after_paying(symbol.types()),
                generic => left.after_paying_generic(generic),
            });
            if let Some(left) = funded {
                self.free = left;
                self.add(ability, option);
            }
        }
        self.free.plus(&self.for_spell_only)
    }
}
