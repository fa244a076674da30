//! All that a payment can use up, as a list of counts: the taps of each class of sources, the other assets of each
//! shared source, and each lot of the pool.

use super::regions::{Counts, Region};
use super::{Preferences, RankScale};
use crate::solver::board::Asset;
use crate::solver::classes::Classes;
use crate::solver::error::unless_refused;
use crate::solver::meter::Meter;
use crate::solver::pay::payment::{Payee, Row, Spent};
use crate::solver::source::ability::Frequency;
use crate::solver::source::pool::{PoolLot, Traits};
use crate::solver::source::profile::Profile;
use crate::{Board, ManaTable, ManaType, PayError, Payer, Payment, Pool, Spell, Tags};
use alloc::{vec, vec::Vec};

/// The most different kinds of floating mana that are told apart.
const MOST_FLOATS: usize = 32;

/// Finds the best payment for a payer, in which any reserve floats.
pub(super) type Pay<'p> = dyn Fn(&Payer<'_>, Option<&Pool>) -> Result<Payment, PayError> + 'p;

pub(super) enum Holding {
    /// An asset of some entries that are alike. A shared one is by itself, and its holdings are adjacent.
    Sources {
        entries: Vec<usize>,
        asset: Asset,
        is_shared: bool,
    },
    Pool(PoolLot),
}

pub(super) struct Holdings {
    pub(super) list: Vec<Holding>,
    /// The required ones are used in every region.
    pub(super) whole: Region,
    /// For each entry, the holding of its taps.
    taps: Vec<usize>,
    /// How many steps of a payment were taken before the board came to this.
    done: usize,
}

/// One mana that a payment might leave floating.
pub(super) type Float<'a> = (ManaType, Traits<'a>);

/// Each list of floats that has one more than this one, the last kind first. Lists ascend, so that each comes up once.
pub(super) fn with_one_more(floats: &[usize], kinds: usize) -> impl Iterator<Item = Vec<usize>> {
    let first = floats.last().copied().unwrap_or(0);
    (first..kinds).rev().map(|kind| floats.iter().copied().chain([kind]).collect())
}

impl Holdings {
    pub(super) fn new(
        payer: &Payer<'_>,
        preferences: &Preferences<'_>,
        meter: &Meter,
    ) -> Result<Self, PayError> {
        let board = payer.board;
        let classes =
            Classes::new(board, &board.sharing(), preferences, &RankScale::new(preferences), meter)?;
        let done = preferences.progress.map_or(0, |progress| progress.steps.len());
        let mut holdings =
            Self { list: Vec::new(), whole: Region::default(), taps: vec![0; board.len()], done };
        for class in classes.iter() {
            let (likeness, entries) =
                (class[0].likeness, Vec::from_iter(class.iter().map(|it| it.source.into())));
            entries.iter().for_each(|&entry: &usize| holdings.taps[entry] = holdings.list.len());
            let abilities = (0..).zip(board.abilities(entries[0]));
            let once =
                abilities.filter(|(_, it)| it.frequency == Frequency::Once).map(|(at, _)| Asset::Once(at));
            let others = once.chain([Asset::Sacrifice]).filter(|_| likeness.is_shared);
            for asset in [Asset::Tap].into_iter().chain(others) {
                let count = entries.iter().map(|&entry| board.left(entry, asset)).sum();
                let holding =
                    Holding::Sources { entries: entries.clone(), asset, is_shared: likeness.is_shared };
                holdings.add(holding, count, likeness.is_required && asset == Asset::Tap);
            }
        }
        // Steps that are done may have spent any of the pool, so none of it can be held back.
        for lot in payer.pool.spending_order() {
            holdings.add(Holding::Pool(lot), lot.amount, preferences.progress.is_some());
        }
        Ok(holdings)
    }

    fn add(&mut self, holding: Holding, count: u32, is_required: bool) {
        self.list.push(holding);
        self.whole.least.push(if is_required { count } else { 0 });
        self.whole.most.push(count);
    }

    /// The profile of a holding's sources.
    pub(super) fn profile<'b>(&self, holding: usize, board: &'b Board) -> Option<&'b Profile> {
        let Holding::Sources { entries, .. } = &self.list[holding] else { return None };
        Some(board.profile_at(entries[0]))
    }

    /// The most mana that one of a holding is worth.
    pub(super) fn worth(&self, holding: usize, board: &Board) -> ManaTable {
        match (&self.list[holding], self.profile(holding, board)) {
            (Holding::Pool(lot), _) => *ManaTable::supply(lot.kind.into()),
            (_, profile) => profile.map_or(ManaTable::ZERO, Profile::ceiling),
        }
    }

    /// The least that one of a holding adds to the most mana that there can be.
    pub(super) fn sure_mana(&self, holding: usize, board: &Board) -> u32 {
        match (&self.list[holding], self.profile(holding, board)) {
            (Holding::Sources { asset: Asset::Tap, .. }, Some(profile)) => profile.floor_mana,
            _ => 0,
        }
    }

    /// Whether a payment that needs a holding might still leave some of its mana, or of its uses.
    pub(super) fn can_leave_some(&self, holding: usize, board: &Board) -> bool {
        let is_large = |profile: &Profile| profile.bulk > 1 || board.is_intricate;
        self.whole.least[holding] > 0 || self.profile(holding, board).is_some_and(is_large)
    }

    /// How much a payment uses of each holding.
    pub(super) fn used(&self, payment: &Payment, board: &Board) -> Counts {
        let mut used = vec![0; self.list.len()];
        let mut take = |entry: usize, wanted: Asset, copies: u32| {
            let own = self.list[self.taps[entry]..].iter().map_while(|holding| match holding {
                Holding::Sources { entries, asset, .. } if entries.contains(&entry) => Some(*asset),
                _ => None,
            });
            own.zip(self.taps[entry]..)
                .filter(|(asset, _)| *asset == wanted)
                .for_each(|(_, at)| used[at] += copies);
        };
        for step in payment.steps().skip(self.done) {
            let (source, index, copies) =
                (step.activation.source, step.activation.ability, step.activation.count);
            let ability = &board.abilities(source)[index];
            take(source, if ability.taps() { Asset::Tap } else { Asset::Once(index as u8) }, copies);
            take(source, Asset::Sacrifice, copies * u32::from(ability.consumes));
            step.taps.iter().for_each(|&payer| take(payer, Asset::Tap, 1));
            step.sacrifices.iter().for_each(|&payer| take(payer, Asset::Sacrifice, 1));
        }
        for row in payment.mana().filter(|row| row.spent == Spent::Pool && row.payee != Payee::Floating) {
            let is_it = |it: &Holding| matches!(it, Holding::Pool(lot) if (lot.part, lot.kind) == (row.source, row.mana));
            self.list.iter().rposition(is_it).into_iter().for_each(|holding| used[holding] += row.amount);
        }
        used.iter().zip(&self.whole.least).map(|(&used, &required)| used.max(required)).collect()
    }

    /// The board with `change` applied to each entry and the share of `counts` that falls to it, the earliest entries
    /// of a holding first.
    fn apportion(&self, board: &Board, counts: &[u32], change: fn(&mut Board, usize, Asset, u32)) -> Board {
        let mut changed = board.clone();
        for (holding, mut left) in self.list.iter().zip(counts.iter().copied()) {
            let Holding::Sources { entries, asset, .. } = holding else { continue };
            for &entry in entries {
                let share = left.min(changed.left(entry, *asset));
                change(&mut changed, entry, *asset, share);
                left -= share;
            }
        }
        changed.settle();
        changed
    }

    /// The lots of the pool, each with the amount that `amount` makes of its own and of its count.
    fn lots(&self, counts: &[u32], amount: fn(u32, u32) -> u32) -> impl Iterator<Item = PoolLot> {
        self.list.iter().zip(counts).filter_map(move |(holding, &count)| match *holding {
            Holding::Pool(lot) => Some(PoolLot { amount: amount(lot.amount, count), ..lot }),
            Holding::Sources { .. } => None,
        })
    }

    /// Asks a question of a payer who has only this much of each holding.
    fn with_only<T>(
        &self,
        payer: &Payer<'_>,
        counts: &[u32],
        meter: &Meter,
        ask: impl FnOnce(&Payer<'_>) -> Result<T, PayError>,
    ) -> Result<T, PayError> {
        meter.spend(40 + 4 * payer.board.len() + 4 * payer.pool.parts.len())?;
        let board = self.apportion(payer.board, counts, Board::limit);
        let pool = payer.pool.with_only(self.lots(counts, |_, count| count));
        ask(&Payer { board: &board, pool: &pool, ..*payer })
    }

    /// The most mana that this much of each holding could leave over after a spell.
    pub(super) fn surplus(
        &self,
        payer: &Payer<'_>,
        counts: &[u32],
        spell: &Spell<'_>,
        meter: &Meter,
    ) -> Result<u64, PayError> {
        let most = self.with_only(payer, counts, meter, |payer| Ok(payer.reach(&[*spell]).mana()))?;
        Ok(most.saturating_sub(payer.least_mana(spell)))
    }

    /// The board and the pool, less this much of each holding.
    pub(super) fn without(&self, payer: &Payer<'_>, counts: &[u32]) -> (Board, Pool) {
        let board = self
            .apportion(payer.board, counts, |board, entry, asset, share| _ = board.take(entry, asset, share));
        (board, payer.pool.with_only(self.lots(counts, |all, count| all - count)))
    }

    /// The best payment with only this much of each holding, in which these mana float.
    pub(super) fn best_within(
        &self,
        payer: &Payer<'_>,
        counts: &[u32],
        floats: &[Float<'_>],
        meter: &Meter,
        pay: &Pay<'_>,
    ) -> Result<Option<Payment>, PayError> {
        let mut reserve = Pool::new();
        floats.iter().try_for_each(|&(kind, traits)| reserve.join(kind, 1, traits))?;
        let reserve = Some(&reserve).filter(|reserve| !reserve.is_empty());
        let payment = unless_refused(self.with_only(payer, counts, meter, |payer| pay(payer, reserve)))?;
        Ok(payment.map(|mut payment| {
            let held_back = self.lots(counts, |all, count| all - count).filter(|lot| lot.amount > 0);
            let row = |lot: PoolLot| Row {
                amount: lot.amount,
                source: lot.part,
                mana: lot.kind,
                ..Row::one(Spent::Pool)
            };
            payment.rows.extend(held_back.map(row));
            payment
        }))
    }

    /// The different mana that could float where this much is used. Origins are told apart only if asked.
    pub(super) fn floats<'b>(
        &self,
        payer: &Payer<'b>,
        before: &'b Board,
        used: &[u32],
        has_origins: bool,
    ) -> Vec<Float<'b>> {
        let mut floats = Vec::new();
        let mut add = |float: Float<'b>| {
            if floats.len() < MOST_FLOATS && !floats.contains(&float) {
                floats.push(float);
            }
        };
        let mut entries = Vec::new();
        for (index, holding) in
            self.list.iter().enumerate().filter(|&(at, _)| self.can_leave_some(at, payer.board))
        {
            match holding {
                Holding::Pool(lot) => add((lot.kind, payer.pool.traits(*lot))),
                Holding::Sources { entries: own, is_shared, .. } if used[index] > 0 || *is_shared => {
                    entries.push(own[0])
                }
                Holding::Sources { .. } => {}
            }
        }
        entries.extend(
            (0..before.len())
                .filter(|&entry| self.done > 0 && before.untapped(entry) > payer.board.untapped(entry)),
        );
        for entry in entries.into_iter().map(|index| before.entries()[index]) {
            let profile = before.profile(entry);
            for ability in &profile.abilities {
                let origin = if has_origins { &profile.tags } else { Tags::NONE };
                let traits = Traits { snow: entry.is_snow(), restriction: &ability.restriction, origin };
                ability.types().types().for_each(|kind| add((kind, traits)));
            }
        }
        floats
    }
}
