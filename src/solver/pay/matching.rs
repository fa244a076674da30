//! Bipartite matching with amounts: which mana pays which need.

use alloc::vec::Vec;
use smallvec::SmallVec;

/// Some of a seeker's amount, placed with a holder. Later moves may leave none.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Edge {
    pub(in crate::solver) seeker: u32,
    pub(in crate::solver) holder: u32,
    pub(in crate::solver) amount: u32,
}

/// Seekers are placed one after another, and an earlier one may be moved but is never put out. So the
/// result is the largest matching, and the best one for the seekers in the order of placing.
#[derive(Clone, Debug)]
pub(in crate::solver) struct Matching {
    pub(in crate::solver) edges: Vec<Edge>,
    /// What each holder can still take.
    pub(in crate::solver) room: Vec<u32>,
    total_room: u64,
    /// No holder before this one has room.
    first_open: usize,
    /// About how many holders and edges have been looked at.
    pub(in crate::solver) looks: usize,
}

impl Matching {
    #[inline(always)]
    pub(in crate::solver) fn new(capacities: impl Iterator<Item = u32>) -> Self {
        let room: Vec<_> = capacities.collect();
        Self {
            edges: Vec::with_capacity(4 * room.len()),
            total_room: room.iter().copied().map(u64::from).sum(),
            room,
            first_open: 0,
            looks: 0,
        }
    }

    /// Places as much of a seeker as can be, with the earliest holders first, and returns the rest.
    #[inline]
    pub(in crate::solver) fn place(
        &mut self,
        seeker: usize,
        mut amount: u32,
        fits: &impl Fn(usize, usize) -> bool,
    ) -> u32 {
        let room = &mut self.room[..];
        self.looks += room.len() - self.first_open;
        self.first_open += room[self.first_open..].iter().take_while(|&&room| room == 0).count();
        for (holder, room) in room.iter_mut().enumerate().skip(self.first_open) {
            if (*room > 0) & fits(seeker, holder) {
                let placed = amount.min(*room);
                self.edges.push(Edge { seeker: seeker as u32, holder: holder as u32, amount: placed });
                *room -= placed;
                amount -= placed;
                self.total_room -= u64::from(placed);
                if amount == 0 {
                    return 0;
                }
            }
        }
        while amount > 0 && self.total_room > 0 {
            match self.make_room(seeker, amount, fits) {
                Some(placed) => amount -= placed,
                None => break,
            }
        }
        amount
    }

    /// Finds a shortest chain of moves that ends at a holder with room, and makes them.
    fn make_room(&mut self, seeker: usize, most: u32, fits: &impl Fn(usize, usize) -> bool) -> Option<u32> {
        const UNSEEN: u32 = u32::MAX;
        const START: u32 = u32::MAX - 1;
        // For each holder, the edge whose seeker would move there.
        let mut moved: SmallVec<[u32; 24]> = SmallVec::from_elem(UNSEEN, self.room.len());
        let mut queue: SmallVec<[u32; 24]> = SmallVec::from_elem(START, 1);
        let mover =
            |edges: &[Edge], edge: u32| edges.get(edge as usize).map_or(seeker as u32, |edge| edge.seeker);
        let mut next = 0;
        let end = 'search: loop {
            let edge = *queue.get(next)?;
            next += 1;
            for holder in 0..moved.len() {
                if moved[holder] == UNSEEN && fits(mover(&self.edges, edge) as usize, holder) {
                    moved[holder] = edge;
                    self.looks += self.edges.len() + moved.len();
                    if self.room[holder] > 0 {
                        break 'search holder;
                    }
                    let held = (0..)
                        .zip(&self.edges)
                        .filter(|(_, edge)| (edge.holder == holder as u32) & (edge.amount > 0));
                    held.for_each(|(edge, _)| queue.push(edge));
                }
            }
        };
        let (mut amount, mut holder) = (most.min(self.room[end]), end);
        while let Some(edge) = self.edges.get(moved[holder] as usize) {
            amount = amount.min(edge.amount);
            holder = edge.holder as usize;
        }
        self.room[end] -= amount;
        self.total_room -= u64::from(amount);
        holder = end;
        loop {
            let (edge, to) = (moved[holder], holder as u32);
            let seeker = mover(&self.edges, edge);
            match self.edges.iter_mut().find(|edge| (edge.seeker, edge.holder) == (seeker, to)) {
                Some(existing) => existing.amount += amount,
                None => self.edges.push(Edge { seeker, holder: to, amount }),
            }
            let Some(left) = self.edges.get_mut(edge as usize) else { break };
            left.amount -= amount;
            holder = left.holder as usize;
        }
        Some(amount)
    }
}
