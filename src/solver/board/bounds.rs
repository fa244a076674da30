//! Deciding on the tables. What fits the floor can be paid, and what does not fit the ceiling cannot. Between the
//! two, the upgrades that could help are tried.

use crate::solver::source::ability::{self, Bundle};
use crate::solver::source::profile::Profile;
use crate::{Ability, Board, ManaTable, ManaTypes, Modifiers, Payer, Spell, SymbolKind};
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
        // Plain boards leave before any branch that depends on the cost, which could not be predicted.
        if board.floor.get(ManaTypes::empty()) == 0 {
            return Some(fits);
        }
        (fits || u32::from(mana) > u32::from(board.floor.total()) + board.headroom).then_some(fits)
    }

    /// The answer to any question, if the tables give it.
    pub(in crate::solver) fn table_verdict(&self, spell: &Spell<'_>) -> Option<bool> {
        if self.tables_pay(spell) { Some(true) } else { self.tables_refuse(spell).then_some(false) }
    }

    /// Whether the floor pays, with one upgrade of each source that helps.
    #[inline]
    fn tables_pay(&self, spell: &Spell<'_>) -> bool {
        // The tables know nothing of snow, so they cannot promise it.
        if spell.modifiers.is_some_and(|modifiers| !modifiers.is_generic())
            || spell.cost.has(SymbolKind::Snow)
        {
            return false;
        }
        let (mana, by_symbols) = spell.plainest_total();
        let Some(mut life) = self.spare_life().checked_sub(by_symbols) else { return false };
        let demand = spell.demand(mana);
        let pool = if self.pool.is_restricted { &ManaTable::ZERO } else { &self.pool.supply };
        let mut attempt = Attempt::new(self.board.floor.plus(pool), demand);
        if attempt.shortage.is_zero() || mana > 255 {
            return attempt.shortage.is_zero() && mana <= self.floor_mana();
        }
        for (profile, mut copies) in self.board.upgradable() {
            for upgrade in &profile.upgrades {
                let ability = &profile.abilities[upgrade.ability];
                let helps = upgrade.is_tabular
                    && !upgrade.gain.min(&attempt.shortage).is_zero()
                    && ability.restriction.allows(spell.purpose, spell.tags);
                while helps && copies > 0 && ability.life <= life && attempt.activate(ability, &profile.floor)
                {
                    life -= ability.life;
                    copies -= 1;
                }
            }
        }
        demand.fits(&attempt.finish())
    }

    /// Whether the spell is past the ceiling.
    pub(in crate::solver) fn tables_refuse(&self, spell: &Spell<'_>) -> bool {
        let mana = spell.least_mana(self.spare_life());
        let has_own_colors = spell.modifiers.is_none_or(Modifiers::is_generic);
        mana > self.most_mana() || has_own_colors && !spell.demand(mana).fits(&self.ceiling(spell))
    }

    /// The floor and the pool, with the most that each source's upgrades could gain for this spell.
    pub(in crate::solver) fn ceiling(&self, spell: &Spell<'_>) -> ManaTable {
        let has_fees =
            core::cell::LazyCell::new(|| self.board.upgradable().any(|(profile, _)| profile.has_fees()));
        let mut ceiling = self.board.floor.plus(&self.pool.supply);
        for (profile, copies) in self.board.upgradable() {
            let usable = profile.upgrades.iter().filter(|upgrade| {
                let restriction = &profile.abilities[upgrade.ability].restriction;
                restriction.allows(spell.purpose, spell.tags) || restriction.names_abilities() && *has_fees
            });
            ceiling = ceiling
                .plus(&usable.fold(ManaTable::ZERO, |most, upgrade| most.max(&upgrade.gain)).times(copies));
        }
        ceiling
    }

    /// The mana that there is for certain, of all types together.
    fn floor_mana(&self) -> u64 {
        (self.board.sure_mana() + if self.pool.is_restricted { 0 } else { self.pool.total }).into()
    }

    /// The most mana that there can be, of all types together.
    #[inline]
    pub(in crate::solver) fn most_mana(&self) -> u64 {
        (self.board.sure_mana() + self.board.headroom + self.pool.total).into()
    }
}

impl Board {
    /// The sources that can do more than their floors, each with its untapped copies.
    #[inline]
    pub(in crate::solver) fn upgradable(&self) -> impl Iterator<Item = (&Profile, u32)> {
        let entries = self.entries().iter().filter(|entry| entry.has_upgrades());
        entries.map(|&entry| (self.profile(entry), entry.untapped.into()))
    }

    /// The mana of the floor, which its table stops counting at 255.
    #[inline]
    pub(in crate::solver) fn sure_mana(&self) -> u32 {
        let of_entry = |(index, &entry)| self.profile(entry).floor_mana * self.untapped(index);
        match self.floor.total() {
            u8::MAX => self.entries().iter().enumerate().map(of_entry).sum(),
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
