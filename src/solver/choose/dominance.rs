//! Which holdings can do strictly less than others, so that a player would never use the others in their place.

use super::holdings::{Holding, Holdings};
use super::regions::Region;
use crate::solver::meter::Meter;
use crate::solver::source::bundle::{self, Bundle};
use crate::solver::source::intern::SINGLE_TYPES;
use crate::solver::source::pool::{PoolLot, Traits};
use crate::{Ability, ManaTypes, PayError, Payer, Source, Spell, Symbol, SymbolKind};
use alloc::vec::Vec;

/// For each holding, those that can do strictly less.
pub(super) struct Dominance(Vec<Vec<Weaker>>);

struct Weaker {
    holding: usize,
    /// The most copies of the stronger holding that can have work which this one could not take over.
    irreplaceable: u32,
}

/// A holding, as far as it can be swapped. Shared sources never are.
enum Swappable {
    Source(Source),
    Pool(PoolLot),
    No,
}

impl Dominance {
    pub(super) fn new(
        holdings: &Holdings,
        payer: &Payer<'_>,
        spell: &Spell<'_>,
        meter: &Meter,
    ) -> Result<Self, PayError> {
        let swappable = |holding: &Holding| match holding {
            Holding::Sources { is_shared: true, .. } => Swappable::No,
            Holding::Sources { entries, .. } => {
                payer.board.source(entries[0]).map_or(Swappable::No, Swappable::Source)
            }
            Holding::Pool(lot) => Swappable::Pool(*lot),
        };
        let all: Vec<_> = holdings.list.iter().map(swappable).collect();
        // Every symbol that mana may be spent on, with how often.
        let mut needs: Vec<_> = spell.symbols().map(|symbol| (symbol, 1)).collect();
        let mut options = all.len();
        for (ability, uses) in payer.board.sharing().uses() {
            needs.extend(ability.fee.iter().map(|&symbol| (symbol, uses)));
            options += ability.options.len().saturating_sub(1);
        }
        meter.spend(options.saturating_pow(2).saturating_add(all.len() * needs.len()))?;
        meter.hold(all.len().saturating_pow(2), size_of::<Weaker>())?;
        let is_x_limited = spell.modifiers.is_some_and(|modifiers| modifiers.x_types.is_some());
        let weaker = |strong: &Swappable, weak: &Swappable| match (strong, weak) {
            (Swappable::Source(strong), Swappable::Source(weak)) => (can_replace(strong, weak)
                && !can_replace(weak, strong))
            .then(|| irreplaceable(strong, weak, &needs).filter(|_| !is_x_limited).unwrap_or(u32::MAX)),
            (Swappable::Source(source), &Swappable::Pool(lot)) => {
                can_make(source, lot, payer.pool.traits(lot)).then_some(u32::MAX)
            }
            // Of equal mana, the earlier part is spent.
            (&Swappable::Pool(strong), &Swappable::Pool(weak)) => {
                let is_as_good = |a, b| payer.pool.traits(a).is_as_good_as(&payer.pool.traits(b));
                let is_better =
                    is_as_good(strong, weak) && (!is_as_good(weak, strong) || strong.part > weak.part);
                (strong.kind == weak.kind && is_better).then_some(u32::MAX)
            }
            _ => None,
        };
        let of = |strong| {
            let found = |(holding, weak)| Some(Weaker { holding, irreplaceable: weaker(strong, weak)? });
            all.iter().enumerate().filter_map(found).collect()
        };
        Ok(Self(all.iter().map(of).collect()))
    }

    pub(super) fn weaker(&self, holding: usize) -> impl Iterator<Item = usize> {
        self.0[holding].iter().map(|weak| weak.holding)
    }

    pub(super) fn is_weaker(&self, weak: usize, strong: usize) -> bool {
        self.weaker(strong).any(|holding| holding == weak)
    }

    /// Cuts from a region the payments that are sure to be dominated, and says whether any are left.
    pub(super) fn tighten(&self, region: &mut Region, whole: &Region) -> bool {
        for (holding, weaker) in self.0.iter().enumerate().filter(|&(holding, _)| whole.least[holding] == 0) {
            for weak in weaker {
                if region.most[weak.holding] < whole.most[weak.holding] {
                    region.most[holding] = region.most[holding].min(weak.irreplaceable);
                } else if region.least[holding] > weak.irreplaceable {
                    region.least[weak.holding] = whole.most[weak.holding];
                }
            }
        }
        region.least.iter().zip(&region.most).all(|(least, most)| least <= most)
    }
}

/// For two singles, how many of the needs only the stronger one pays.
fn irreplaceable(strong: &Source, weak: &Source, needs: &[(Symbol, u32)]) -> Option<u32> {
    let types = |source: &Source| SINGLE_TYPES.get(usize::from(source.entry.id())).copied();
    let more_types = types(strong)? - types(weak)?;
    let more_snow = strong.is_snow() & !weak.is_snow();
    let is_its_own = |symbol: &Symbol| {
        symbol.types().intersects(more_types) || more_snow && symbol.kind() == SymbolKind::Snow
    };
    Some(
        needs.iter().filter(|(symbol, _)| is_its_own(symbol)).fold(0, |all, need| need.1.saturating_add(all)),
    )
}

/// Whether a source could make mana like some of the pool's. The pool's will not last, so it is the weaker.
fn can_make(source: &Source, lot: PoolLot, traits: Traits<'_>) -> bool {
    source.abilities().iter().any(|ability| {
        let own = Traits { snow: source.is_snow(), restriction: &ability.restriction, origin: source.tags() };
        ability.types().contains(lot.kind.into()) && own.is_as_good_as(&traits)
    })
}

/// Whether `strong` can do everything that `weak` can. A source that is used up is never swapped for
/// one that is only tapped, nor the other way around: that is for the player to weigh.
fn can_replace(strong: &Source, weak: &Source) -> bool {
    let matches = |a: &Ability, b: &Ability| {
        let has_same_fee = a.fee == b.fee && (a.fee.is_empty() || strong.tags() == weak.tags());
        let is_as_free = a.restriction == b.restriction || a.restriction.is_free();
        let is_as_cheap = a.life <= b.life && a.loss() <= b.loss() && a.gain >= b.gain;
        has_same_fee && is_as_free && is_as_cheap && (a.covers, a.consumes) == (b.covers, b.consumes)
    };
    let includes = |ability: &Ability, a: &Bundle, b: &Bundle| match ability.covers {
        true => a[0].types.contains(b[0].types & ManaTypes::COLORS),
        false => bundle::size(b) <= bundle::size(a).min(254) && bundle::supply(b).fits(&bundle::supply(a)),
    };
    let abilities = strong.abilities();
    let is_matched = |b: &Ability, option: &Bundle| {
        abilities.iter().any(|a| matches(a, b) && a.options.iter().any(|own| includes(a, own, option)))
    };
    strong.is_snow() >= weak.is_snow()
        && strong.is_utility() >= weak.is_utility()
        && weak.abilities().iter().all(|b| b.options.iter().all(|option| is_matched(b, option)))
}
