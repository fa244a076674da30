//! The sets of needs that Hall's theorem has to check.

use super::sorts::Atoms;
use crate::PayError;
use crate::solver::meter::Meter;
use smallvec::SmallVec;

/// Every union of the needs in a query, each as the mana that pays one of them. Lane 0 is the empty union.
pub(super) struct Lanes {
    /// Each distinct need, as the mana that pays it.
    pub(super) needs: SmallVec<[Atoms; 16]>,
    pub(super) sets: SmallVec<[Atoms; 64]>,
    /// The lane that is the union of all.
    pub(super) top: usize,
    /// A hash table of the lanes but the first, with 0 for an empty place.
    places: SmallVec<[u32; 256]>,
}

impl Lanes {
    #[inline]
    pub(super) fn new() -> Self {
        Self { needs: SmallVec::new(), sets: SmallVec::new(), top: 0, places: SmallVec::new() }
    }

    /// The index of the need that this mana pays.
    #[inline]
    pub(super) fn need(&mut self, atoms: Atoms) -> u32 {
        let known = self.needs.iter().position(|&need| need == atoms);
        known.unwrap_or_else(|| {
            self.needs.push(atoms);
            self.needs.len() - 1
        }) as u32
    }

    /// Lays the lanes out, once all needs are known.
    pub(super) fn build(&mut self, meter: &Meter) -> Result<(), PayError> {
        let Self { needs, sets, places, .. } = self;
        sets.push(0);
        for &need in needs.iter() {
            let known = sets.len();
            meter.spend(known)?;
            meter.hold(known, 96)?;
            // A need at most doubles the lanes, and the table stays at most half full.
            if places.len() < 4 * known {
                *places = SmallVec::from_elem(0, (4 * known).next_power_of_two().max(64));
                for lane in 1..known {
                    let place = locate(places, sets, sets[lane]);
                    places[place] = lane as u32;
                }
            }
            let places = &mut places[..];
            for lane in 0..known {
                let union = sets[lane] | need;
                if union != sets[lane]
                    && let place = locate(places, sets, union)
                    && places[place] == 0
                {
                    places[place] = sets.len() as u32;
                    sets.push(union);
                }
            }
        }
        self.top = self.find(self.needs.iter().fold(0, |all, need| all | need));
        Ok(())
    }

    /// The lane that is this union of needs.
    #[inline]
    pub(super) fn find(&self, atoms: Atoms) -> usize {
        if atoms == 0 { 0 } else { self.places[locate(&self.places, &self.sets, atoms)] as usize }
    }
}

/// The place in the hash table where a set is, or would be.
#[inline]
fn locate(places: &[u32], sets: &[Atoms], set: Atoms) -> usize {
    let folded = set as u64 ^ ((set >> 64) as u64).rotate_left(31);
    let mut place = (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - places.len().ilog2())) as usize;
    while places[place] != 0 && sets[places[place] as usize] != set {
        place = (place + 1) & (places.len() - 1);
    }
    place
}
