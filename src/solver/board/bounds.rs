//! Deciding on the tables. What fits the floor can be paid, and what does not fit the ceiling cannot. Between the
//! two, the upgrades that could help are tried.

use crate::solver::source::bundle::{self, Bundle};
use crate::solver::source::profile::Profile;
use crate::{Ability, Board, ManaTable, ManaTypes, Modifiers, Payer, Spell, SymbolKind};
use arrayvec::ArrayVec;

/// How many abilities that cost mana are tried. More are left to the planner.
const MOST_CONVERTERS: usize = 8;

impl Payer<'_> {
    /// The answer to the usual question, if the board's sums give it.
    #[inline(always)]
    pub(in crate::solver) fn quick_verdict(&self, spell: &Spell<'_>) -> Option<bool> {
        if !self.pool.is_empty()
            || spell.variables != [0; 3]
            || !spell.cost.is_simple()
            || !self.life_colors.is_empty()
        {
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
        let is_too_much = u32::from(mana) > u32::from(board.floor.total()) + board.headroom;
        (fits || is_too_much & !board.is_intricate).then_some(fits)
    }

    /// The answer to any question about spells that are cast together, if the tables give it.
    #[inline]
    pub(in crate::solver) fn table_verdict(&self, spells: &[Spell<'_>]) -> Option<bool> {
        if self.tables_pay(spells) { Some(true) } else { self.tables_refuse(spells).then_some(false) }
    }

    /// Whether the floor pays, with one upgrade of each source that helps.
    #[inline]
    fn tables_pay(&self, spells: &[Spell<'_>]) -> bool {
        let (mut demand, mut mana, mut life) = (ManaTable::ZERO, 0, self.spare_life());
        for spell in spells {
            // The tables know nothing of snow, so they cannot promise it.
            if !spell.modifiers.is_none_or(Modifiers::is_generic) || spell.cost.has(SymbolKind::Snow) {
                return false;
            }
            let (own, by_symbols) = spell.plainest_total();
            let Some(left) = life.checked_sub(by_symbols) else { return false };
            demand = demand.plus(&spell.demand(own));
            mana += own;
            life = left;
        }
        let pool = if self.pool.is_restricted { &ManaTable::ZERO } else { &self.pool.supply };
        let mut attempt = Attempt::new(self.board.floor.plus(pool), demand);
        if attempt.shortage.is_zero() || mana > 255 {
            // The demands of several spells can pass what a table holds in any set.
            let is_whole = mana <= 255 || spells.len() == 1;
            return attempt.shortage.is_zero() && is_whole && mana <= self.floor_mana();
        }
        for (profile, mut copies) in self.board.upgradable() {
            for upgrade in &profile.upgrades {
                let ability = &profile.abilities[upgrade.ability];
                let helps = upgrade.is_tabular
                    && !upgrade.gain.min(&attempt.shortage).is_zero()
                    && spells.iter().all(|spell| ability.restriction.allows(spell.purpose, spell.tags));
                while helps
                    && copies > 0
                    && ability.loss() <= life
                    && attempt.activate(ability, &profile.floor)
                {
                    life -= ability.loss();
                    copies -= 1;
                }
            }
        }
        demand.fits(&attempt.finish())
    }

    /// Whether the spells together are past the ceiling.
    #[inline]
    pub(in crate::solver) fn tables_refuse(&self, spells: &[Spell<'_>]) -> bool {
        let (mut demand, mut mana) = (ManaTable::ZERO, 0);
        for spell in spells {
            mana += self.least_mana(spell);
            demand = demand.plus(&self.least_demand(spell));
        }
        let reach = self.reach(spells);
        mana > reach.mana() || !demand.fits(&reach.ceiling)
    }

    /// No total of the spell that this player can pay has less mana.
    #[inline]
    pub(in crate::solver) fn least_mana(&self, spell: &Spell<'_>) -> u64 {
        let life = if self.board.is_intricate { u32::MAX } else { self.spare_life() };
        if self.life_colors.is_empty() { spell.least_mana(life) } else { 0 }
    }

    /// Nor does any demand less.
    #[inline]
    pub(in crate::solver) fn least_demand(&self, spell: &Spell<'_>) -> ManaTable {
        let mana = self.least_mana(spell);
        if spell.modifiers.is_none_or(Modifiers::is_generic) && self.life_colors.is_empty() {
            spell.demand(mana)
        } else {
            ManaTable::ZERO.with(ManaTypes::all(), mana.min(255) as u32)
        }
    }

    /// The most that there can be for these spells.
    #[inline]
    pub(in crate::solver) fn reach(&self, spells: &[Spell<'_>]) -> Reach {
        if !self.life_colors.is_empty() || self.board.is_intricate {
            return self.unusual_reach(spells);
        }
        Reach { ceiling: self.tap_ceiling(spells), most_mana: self.tap_mana() }
    }

    #[inline(never)]
    fn unusual_reach(&self, spells: &[Spell<'_>]) -> Reach {
        let (board, sharing) = (self.board, self.board.sharing());
        let mut reach = Reach { ceiling: self.tap_ceiling(spells), most_mana: self.tap_mana() };
        if !self.life_colors.is_empty() {
            // The tables count fees as paid with mana.
            reach = Reach {
                ceiling: ManaTable::filled(u8::MAX),
                most_mana: (board.bulk + self.pool.total).into(),
            };
        }
        for (source, &entry) in board.entries().iter().enumerate() {
            let profile = board.profile(entry);
            let abilities = profile.abilities.iter().enumerate();
            for (index, ability) in
                abilities.filter(|(_, it)| profile.is_intricate && !it.is_self_contained())
            {
                let uses = sharing.most_uses(source, index);
                let floor = if ability.taps() { &profile.floor } else { &ManaTable::ZERO };
                let net = ability.net_mana();
                let gain = ability.ceiling().with(ManaTypes::all(), net).minus(floor);
                reach.ceiling = reach.ceiling.plus(&gain.times(uses));
                reach.most_mana += u64::from(ability.most_mana()) * u64::from(uses);
            }
        }
        reach
    }

    /// The floor and the pool, with the most that each source's upgrades could gain for these spells.
    pub(in crate::solver) fn tap_ceiling(&self, spells: &[Spell<'_>]) -> ManaTable {
        let has_fees = core::cell::LazyCell::new(|| {
            self.board.is_intricate || self.board.upgradable().any(|(profile, _)| profile.has_fees())
        });
        let mut ceiling = self.board.floor.plus(&self.pool.supply);
        for (profile, copies) in self.board.upgradable() {
            let usable = profile.upgrades.iter().filter(|upgrade| {
                let restriction = &profile.abilities[upgrade.ability].restriction;
                spells.iter().any(|spell| spell.may_be_paid_with(restriction))
                    || restriction.names_abilities() && *has_fees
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

    /// The most mana that the pool and the self-contained abilities can come to, of all types together.
    #[inline]
    fn tap_mana(&self) -> u64 {
        (self.board.sure_mana() + self.board.headroom + self.pool.total).into()
    }
}

/// Upper bounds on a player's mana.
pub(in crate::solver) struct Reach {
    pub(in crate::solver) ceiling: ManaTable,
    /// Of all types together, which a table stops counting at 255.
    most_mana: u64,
}

impl Reach {
    pub(in crate::solver) fn mana(&self) -> u64 {
        match self.ceiling.total() {
            u8::MAX => self.most_mana,
            total => total.into(),
        }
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
            self.free = self.free.plus(&bundle::supply(option));
        } else {
            self.for_spell_only = self.for_spell_only.plus(&bundle::supply(option));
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
